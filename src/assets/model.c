#include "assets/model.h"

#include "assets/dazzle_types.h"
#include "assets/flatten.h"
#include "assets/mesh.h"
#include "base/diagnostic.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum recipe { RECIPE_OBJECT, RECIPE_TREE, RECIPE_DAZZLE };

/* A model, and how to build it again. */
struct stored_model {
    struct model model;
    struct build build;
    enum recipe recipe;
    bool is_built, is_outdated;
    w3dr_result refusal; /* which has been reported, and holds until it is outdated */
    struct w3d_object made_up;
    struct definition made_up_definition;
    const char *source, *tree_texture; /* these follow the key */
    char key[];
};

static void clear(struct stored_model *stored) {
    build_forget(&stored->build);
    stored->is_built = false;
    stored->refusal = W3DR_OK;
    model_clear(&stored->model, stored->source);
}

static bool states_bounds(const struct model *model, const struct part *part) {
    return part->class_id == W3DR_CLASS_BOX && !part->keeps_world_axes &&
           part->last_lod == model->lod_count - 1 &&
           name_equals(name_after_dot(part->name), "BOUNDINGBOX");
}

static bool assemble(struct arena *arena, const struct flat_model *flat, struct model *model) {
    model->hierarchy = flat->hierarchy;
    model->bone_count = flat->bone_count;
    model->pivot_count = flat->pivots.count;
    model->lod_count = flat->levels ? MAX(flat->levels->level_count, 1) : 1;
    model->pivots = arena_copy(arena, flat->pivots.items, model->pivot_count, sizeof(struct pivot));
    model->parts = ARENA_NEW(arena, struct part, flat->parts.count);
    float *sizes = ARENA_NEW(arena, float, model->lod_count);
    if (!model->pivots || !model->parts || !sizes)
        return false;
    for (uint32_t i = 0; flat->levels && i < flat->levels->level_count; i++)
        sizes[i] = flat->levels->levels[i].max_screen_size;
    model->max_screen_sizes = sizes;
    for (uint32_t i = 0; i < flat->parts.count; i++) {
        struct part part = flat->parts.items[i];
        part.last_lod = MIN(part.last_lod, model->lod_count - 1);
        if (part.first_lod <= part.last_lod)
            model->parts[model->part_count++] = part;
    }
    if (!model_complete(arena, model))
        return false;
    for (const struct part *part = model->parts; part < model->parts + model->part_count; part++)
        if (states_bounds(model, part))
            model->stated_bounds = box_transform(&model->rest_pose[part->pivot], part->bounds);
    return true;
}

/* The game keeps a tree's first mesh, moved but not turned by its bone. */
static w3dr_result prune_to_tree(w3dr_assets *assets, struct build *build, const char *texture_name,
                                 struct flat_model *flat) {
    uint32_t first = 0;
    while (first < flat->parts.count && !flat->parts.items[first].mesh)
        first++;
    if (first == flat->parts.count)
        return W3DR_OK;
    struct part *part = flat->parts.items;
    *part = flat->parts.items[first];
    vec3 origin = {0, 0, 0};
    for (uint32_t i = part->pivot; i > 0; i = flat->pivots.items[i].parent)
        origin = transform_point(&flat->pivots.items[i].rest, origin);
    if (part->pivot > 0)
        flat->pivots.items[1] = (struct pivot){"Tree", 0, transform_of_pose(origin, QUAT_IDENTITY)};
    part->pivot = part->bone = MIN(part->pivot, 1);
    part->skin_root = part->skin_bone_count = part->first_lod = 0;
    flat->bone_count = flat->pivots.count = part->pivot + 1;
    flat->parts.count = 1;
    flat->levels = NULL;

    char in_terrain[FILE_PATH_SIZE];
    snprintf(in_terrain, sizeof in_terrain, "Art/Terrain/%s", texture_name);
    if (*texture_name && search_path_stamp(assets->search, in_terrain, NAMED_BY_FILE))
        texture_name = in_terrain;
    struct texture *texture = NULL;
    if (*texture_name &&
        !(texture = texture_require(assets, build->holder, texture_name, part->file)))
        return W3DR_ERROR_MEMORY;
    part->mesh = mesh_as_tree(&build->arena, part->mesh, texture);
    return part->mesh ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result build(w3dr_assets *assets, struct stored_model *stored) {
    struct definition *definition = &stored->made_up_definition;
    clear(stored);
    stored->is_outdated = false;
    if (!stored->made_up.name)
        TRY(library_find(assets, &stored->build, DEFINES_OBJECT, stored->source, &definition));
    struct flat_model flat = {0};
    struct model model = stored->model;
    w3dr_result result = flatten(assets, &stored->build, definition, &flat);
    if (result == W3DR_OK && stored->recipe == RECIPE_TREE)
        result = prune_to_tree(assets, &stored->build, stored->tree_texture, &flat);
    if (result == W3DR_OK && !assemble(&stored->build.arena, &flat, &model))
        result = W3DR_ERROR_MEMORY;
    array_free(&assets->host, &flat.pivots);
    array_free(&assets->host, &flat.parts);
    if (result == W3DR_ERROR_BAD_FILE || result == W3DR_ERROR_LIMIT)
        stored->refusal = result;
    TRY(result);
    model.name = definition->name;
    model.class_id = class_of(definition->object);
    model.resource = stored->model.resource;
    model.resource.serial = next_serial(&assets->resources);
    assets->resources.models_rebuilt += model.resource.holders > 0; /* they had it empty so far */
    stored->model = model;
    stored->is_built = true;
    return W3DR_OK;
}

static void clean_up(struct resource *resource) {
    build_forget(&((struct stored_model *)resource)->build);
}

static struct table *table_for(w3dr_assets *assets, enum recipe recipe) {
    return recipe == RECIPE_DAZZLE ? &assets->library->lone_dazzles : &assets->library->models;
}

/* It may not be built yet. NULL when out of memory. */
static struct stored_model *store(w3dr_assets *assets, const char *key, enum recipe recipe,
                                  const char *source, const char *tree_texture) {
    if (!library_of(assets))
        return NULL;
    struct stored_model *stored = table_find(table_for(assets, recipe), key);
    if (stored)
        return stored;
    const size_t sizes[] = {strlen(key) + 1, strlen(source) + 1, strlen(tree_texture) + 1};
    stored = resource_create(&assets->resources, RESOURCE_MODEL,
                             sizeof *stored + sizes[0] + sizes[1] + sizes[2], clean_up);
    if (!stored)
        return NULL;
    memcpy(stored->key, key, sizes[0]);
    source = stored->source = memcpy(stored->key + sizes[0], source, sizes[1]);
    stored->tree_texture = memcpy(stored->key + sizes[0] + sizes[1], tree_texture, sizes[2]);
    stored->recipe = recipe;
    stored->build = (struct build){{&assets->host}, .holder = &stored->model.resource.uses};
    if (recipe == RECIPE_DAZZLE)
        stored->made_up = (struct w3d_object){W3D_DAZZLE, source, .dazzle_type = source};
    else if (name_equals(source, "NULL"))
        stored->made_up = (struct w3d_object){W3D_NULL_OBJECT, source};
    stored->made_up_definition =
        (struct definition){DEFINES_OBJECT, source, .object = &stored->made_up};
    model_clear(&stored->model, source);
    bool entered = stored->model.resource.cached =
        table_set(&assets->host, table_for(assets, recipe), stored->key, stored);
    resource_drop(stored);
    return entered ? stored : NULL;
}

static w3dr_result make_ready(w3dr_assets *assets, struct holdings *holder,
                              struct stored_model *stored, struct model **model) {
    if (!stored)
        return W3DR_ERROR_MEMORY;
    w3dr_result result = stored->refusal;
    if (!stored->is_built && result == W3DR_OK)
        result = build(assets, stored);
    *model = &stored->model;
    return holdings_add(holder, stored) ? result : W3DR_ERROR_MEMORY;
}

w3dr_result model_find(w3dr_assets *assets, struct holdings *holder, const char *name,
                       struct model **model) {
    return make_ready(assets, holder, store(assets, name, RECIPE_OBJECT, name, ""), model);
}

w3dr_result model_require(w3dr_assets *assets, struct holdings *holder, const char *name,
                          struct model **model) {
    struct stored_model *stored = store(assets, name, RECIPE_OBJECT, name, "");
    if (stored)
        stored->refusal = W3DR_OK; /* whoever asks by name is told the cause each time */
    w3dr_result result = make_ready(assets, holder, stored, model);
    if (result == W3DR_ERROR_NOT_FOUND)
        report(&assets->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
               "no file of the asset path defines the model '%s'", name);
    return result;
}

w3dr_result model_find_tree(w3dr_assets *assets, struct holdings *holder, const char *name,
                            const char *texture, struct model **model) {
    char key[FILE_PATH_SIZE];
    snprintf(key, sizeof key, "<tree>%s\n%s", name, texture);
    return make_ready(assets, holder, store(assets, key, RECIPE_TREE, name, texture), model);
}

w3dr_result model_find_dazzle(w3dr_assets *assets, const char *type, struct model **model) {
    return make_ready(assets, NULL, store(assets, type, RECIPE_DAZZLE, type, ""), model);
}

static struct stored_model *next_stored(const w3dr_assets *assets, uint32_t *slot) {
    return next_cached(&assets->resources, RESOURCE_MODEL, slot);
}

void models_clear_outdated(w3dr_assets *assets) {
    uint32_t slot = 0;
    for (struct stored_model *stored; (stored = next_stored(assets, &slot));) {
        if (build_is_current(assets, &stored->build))
            continue;
        clear(stored);
        stored->is_outdated = true;
        stored->model.resource.serial = next_serial(&assets->resources);
        assets->resources.models_rebuilt++;
    }
}

/* One that nothing holds waits until it is wanted. One that no longer builds has been reported, and
 * stays empty until its file is mended. */
w3dr_result models_rebuild(w3dr_assets *assets) {
    uint32_t slot = 0;
    for (struct stored_model *stored; (stored = next_stored(assets, &slot));)
        if (stored->is_outdated && stored->model.resource.holders > 0 &&
            build(assets, stored) == W3DR_ERROR_MEMORY)
            return W3DR_ERROR_MEMORY;
    return W3DR_OK;
}

void models_reindex(w3dr_assets *assets) {
    table_clear(&assets->library->models);
    table_clear(&assets->library->lone_dazzles);
    uint32_t slot = 0;
    for (struct stored_model *stored; (stored = next_stored(assets, &slot));)
        table_set(&assets->host, table_for(assets, stored->recipe), stored->key, stored);
}

w3dr_result model_find_dazzle_types(w3dr_assets *assets, struct model *model) {
    if (model->dazzle_count == 0)
        return W3DR_OK;
    const struct dazzle_types *types = dazzle_types_get(assets);
    if (!types)
        return W3DR_ERROR_MEMORY;
    if (model->dazzle_types_serial == types->serial)
        return W3DR_OK;
    for (uint32_t i = 0; i < model->dazzle_count; i++) {
        struct part *part = &model->parts[model->dazzle_parts[i]];
        part->dazzle_type =
            dazzle_type_index(assets, part_definition(part)->object->dazzle_type, part->file);
        TRY(dazzle_type_load_textures(assets, &types->items[part->dazzle_type]));
    }
    model->dazzle_types_serial = types->serial;
    return W3DR_OK;
}
