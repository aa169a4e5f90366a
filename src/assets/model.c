#include "assets/model.h"

#include "assets/dazzle_types.h"
#include "assets/flatten.h"
#include "base/diagnostic.h"
#include "base/text.h"

#include <stdio.h>

enum recipe { RECIPE_OBJECT, RECIPE_TREE, RECIPE_DAZZLE };

/* A model, how to build it again, and the little that it points to while it is empty. */
struct stored_model {
    struct model model;
    enum recipe recipe;
    const char *source, *tree_texture;
    bool is_built, had_objects;
    w3dr_result refusal; /* which has been reported, and holds until a reload */
    struct pivot root;
    float max_screen_size;
    struct w3d_object made_up;
};

static void clear(w3dr_assets *assets, struct stored_model *stored) {
    stored->is_built = false;
    stored->refusal = W3DR_OK;
    stored->root = (struct pivot){"RootTransform", 0, TRANSFORM_IDENTITY};
    stored->max_screen_size = FLT_MAX;
    stored->model = (struct model){.name = stored->source,
                                   .hierarchy = "",
                                   .index = stored->model.index,
                                   .serial = assets_next_serial(assets),
                                   .bone_count = 1,
                                   .pivot_count = 1,
                                   .pivots = &stored->root,
                                   .rest_pose = &stored->root.rest,
                                   .lod_count = 1,
                                   .max_screen_sizes = &stored->max_screen_size,
                                   .bounds = BOX_EMPTY,
                                   .stated_bounds = BOX_EMPTY};
}

box part_bounds(const struct part *part, const transform *pose) {
    const transform *place = &pose[part->pivot];
    if (part->mesh && part->mesh->source->influences) {
        box bounds = BOX_EMPTY;
        for (uint32_t i = 0; i < part->mesh->bone_count; i++) {
            const struct skin_bone *bone = &part->mesh->bones[i];
            bounds = box_union(
                bounds, box_transform(&pose[part_skin_pivot(part, bone->bone)], bone->bounds));
        }
        return bounds;
    }
    if (!part->mesh || part->mesh->source->facing == W3D_FACING_FIXED || box_is_empty(part->bounds))
        return box_transform(place, part->bounds);
    return box_around(transform_origin(place), box_reach(part->bounds) * transform_scale(place));
}

static bool find_carriers(struct arena *arena, struct model *model) {
    uint32_t *marks = model->carriers = ARENA_NEW(arena, uint32_t, model->pivot_count);
    if (!marks)
        return false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        marks[part->pivot] = true;
        for (uint32_t b = 0; part->mesh && b < part->mesh->bone_count; b++)
            marks[part_skin_pivot(part, part->mesh->bones[b].bone)] = true;
    }
    for (uint32_t i = model->pivot_count; i-- > 0;)
        marks[model->pivots[i].parent] |= marks[i];
    for (uint32_t i = 0; i < model->pivot_count; i++)
        if (marks[i])
            model->carriers[model->carrier_count++] = i;
    return true;
}

static void take_part(struct model *model, struct part part) {
    part.last_lod = MIN(part.last_lod, model->lod_count - 1);
    if (part.first_lod > part.last_lod)
        return;
    if (part.class_id == W3DR_CLASS_DAZZLE)
        model->dazzle_parts[model->dazzle_count++] = model->part_count;
    model->has_meshes |= part.mesh && part.mesh->surface_count > 0;
    model->has_effects |= part.class_id >= W3DR_CLASS_EMITTER;
    model->stops_projectiles |= part_stops_projectiles(&part);
    if (part_has_extent(&part))
        model->bounds = box_union(model->bounds, part_bounds(&part, model->rest_pose));
    if (part.class_id == W3DR_CLASS_BOX && part.object->box->oriented &&
        part.last_lod == model->lod_count - 1 &&
        name_equals(name_after_dot(part.name), "BOUNDINGBOX"))
        model->stated_bounds = box_transform(&model->rest_pose[part.pivot], part.bounds);
    model->parts[model->part_count++] = part;
}

static bool assemble(struct arena *arena, const struct flat_model *flat, struct model *model) {
    model->hierarchy = flat->hierarchy;
    model->bone_count = flat->bone_count;
    model->pivot_count = flat->pivots.count;
    model->lod_count = flat->levels ? MAX(flat->levels->level_count, 1) : 1;
    model->pivots = arena_copy(arena, flat->pivots.items, model->pivot_count, sizeof(struct pivot));
    model->rest_pose = ARENA_NEW(arena, transform, model->pivot_count);
    model->parts = ARENA_NEW(arena, struct part, flat->parts.count);
    model->dazzle_parts = ARENA_NEW(arena, uint32_t, flat->parts.count);
    model->max_screen_sizes = ARENA_NEW(arena, float, model->lod_count);
    if (!model->pivots || !model->rest_pose || !model->parts || !model->dazzle_parts ||
        !model->max_screen_sizes)
        return false;
    for (uint32_t i = 0; flat->levels && i < flat->levels->level_count; i++)
        model->max_screen_sizes[i] = flat->levels->levels[i].max_screen_size;
    model->rest_pose[0] = TRANSFORM_IDENTITY;
    for (uint32_t i = 1; i < model->pivot_count; i++)
        model->rest_pose[i] =
            transform_multiply(&model->rest_pose[model->pivots[i].parent], &model->pivots[i].rest);
    for (uint32_t i = 0; i < flat->parts.count; i++)
        take_part(model, flat->parts.items[i]);
    return find_carriers(arena, model);
}

/* The game keeps a tree's first mesh, moved but not turned by its bone. */
static w3dr_result prune_to_tree(w3dr_assets *assets, const char *texture_name,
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
    if (*texture_name && !(texture = texture_require(assets, texture_name, part->file)))
        return W3DR_ERROR_MEMORY;
    part->mesh = mesh_as_tree(&assets->library->derived, part->mesh, texture);
    return part->mesh ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result build(w3dr_assets *assets, struct stored_model *stored) {
    static const struct library_file no_file = {.path = ""};
    struct definition made_up = {&stored->made_up, &no_file};
    struct definition *definition = &made_up;
    if (!stored->made_up.name)
        TRY(library_object(assets, stored->source, &definition));
    struct flat_model flat = {0};
    struct model model = stored->model;
    w3dr_result result = flatten(assets, definition, &flat);
    if (result == W3DR_OK && stored->recipe == RECIPE_TREE)
        result = prune_to_tree(assets, stored->tree_texture, &flat);
    if (result == W3DR_OK && !assemble(&assets->library->derived, &flat, &model))
        result = W3DR_ERROR_MEMORY;
    array_free(&assets->host, &flat.pivots);
    array_free(&assets->host, &flat.parts);
    TRY(result);
    model.name = definition->object->name;
    model.class_id = class_of(definition->object);
    model.serial = assets_next_serial(assets);
    stored->model = model;
    stored->is_built = true;
    return W3DR_OK;
}

static struct stored_model *add_model(w3dr_assets *assets, const char *key, enum recipe recipe,
                                      const char *source, const char *tree_texture) {
    struct w3d_library *library = assets->library;
    struct arena *arena = &library->lasting;
    struct stored_model *stored = ARENA_NEW(arena, struct stored_model, 1);
    key = ARENA_STRING(arena, key);
    source = ARENA_STRING(arena, source);
    tree_texture = ARENA_STRING(arena, tree_texture);
    if (!stored || !key || !source || !tree_texture ||
        !array_reserve(&assets->host, &library->model_list, library->model_list.count + 1) ||
        !table_set(&assets->host,
                   recipe == RECIPE_DAZZLE ? &library->lone_dazzles : &library->models, key,
                   stored))
        return NULL;
    *stored =
        (struct stored_model){{.index = library->model_list.count}, recipe, source, tree_texture};
    if (recipe == RECIPE_DAZZLE)
        stored->made_up = (struct w3d_object){W3D_DAZZLE, source, .dazzle_type = source};
    else if (name_equals(source, "NULL"))
        stored->made_up = (struct w3d_object){W3D_NULL_OBJECT, source};
    clear(assets, stored);
    library->model_list.items[library->model_list.count++] = &stored->model;
    return stored;
}

/* It may not be built yet. NULL when out of memory. */
static struct stored_model *store(w3dr_assets *assets, const char *key, enum recipe recipe,
                                  const char *source, const char *tree_texture) {
    struct w3d_library *library = library_of(assets);
    if (!library)
        return NULL;
    struct stored_model *stored =
        table_find(recipe == RECIPE_DAZZLE ? &library->lone_dazzles : &library->models, key);
    return stored ? stored : add_model(assets, key, recipe, source, tree_texture);
}

static w3dr_result make_ready(w3dr_assets *assets, struct stored_model *stored,
                              struct model **model) {
    if (!stored)
        return W3DR_ERROR_MEMORY;
    if (!stored->is_built) {
        TRY(stored->refusal);
        w3dr_result result = build(assets, stored);
        if (result == W3DR_ERROR_BAD_FILE || result == W3DR_ERROR_LIMIT)
            stored->refusal = result;
        TRY(result);
        assets->model_revision += stored->had_objects; /* they have shown it empty so far */
    }
    stored->had_objects = true;
    *model = &stored->model;
    return W3DR_OK;
}

w3dr_result model_find(w3dr_assets *assets, const char *name, struct model **model) {
    return make_ready(assets, store(assets, name, RECIPE_OBJECT, name, ""), model);
}

w3dr_result model_require(w3dr_assets *assets, const char *name, struct model **model) {
    struct stored_model *stored = store(assets, name, RECIPE_OBJECT, name, "");
    if (stored)
        stored->refusal = W3DR_OK; /* whoever asks by name is told the cause each time */
    w3dr_result result = make_ready(assets, stored, model);
    if (result == W3DR_ERROR_NOT_FOUND)
        report(&assets->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
               "no file of the asset path defines the model '%s'", name);
    return result;
}

w3dr_result model_find_tree(w3dr_assets *assets, const char *name, const char *texture,
                            struct model **model) {
    char key[FILE_PATH_SIZE];
    snprintf(key, sizeof key, "<tree>%s\n%s", name, texture ? texture : "");
    return make_ready(assets, store(assets, key, RECIPE_TREE, name, texture ? texture : ""), model);
}

w3dr_result model_find_dazzle(w3dr_assets *assets, const char *type, struct model **model) {
    return make_ready(assets, store(assets, type, RECIPE_DAZZLE, type, ""), model);
}

void models_clear(w3dr_assets *assets) {
    for (uint32_t i = 0; i < assets->library->model_list.count; i++)
        clear(assets, (struct stored_model *)assets->library->model_list.items[i]);
}

/* A model that no longer builds has been reported, and stays empty until its file is mended. */
w3dr_result models_rebuild(w3dr_assets *assets) {
    for (uint32_t i = 0; i < assets->library->model_list.count; i++) {
        struct stored_model *stored = (struct stored_model *)assets->library->model_list.items[i];
        if (stored->had_objects && build(assets, stored) == W3DR_ERROR_MEMORY)
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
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
        part->dazzle_type = dazzle_type_index(assets, part->object->dazzle_type, part->file);
        TRY(dazzle_type_load_textures(assets, &types->items[part->dazzle_type]));
    }
    model->dazzle_types_serial = types->serial;
    return W3DR_OK;
}

uint32_t model_lod_for_size(const struct model *model, float screen_size) {
    uint32_t lod = 0;
    while (lod + 1 < model->lod_count && model->max_screen_sizes[lod] < screen_size)
        lod++;
    return lod;
}
