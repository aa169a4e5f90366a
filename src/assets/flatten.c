#include "assets/flatten.h"

#include "assets/mesh.h"
#include "base/diagnostic.h"
#include "base/text.h"

/* A run of the flat model's pivots. */
struct skeleton {
    uint32_t root, count;
};

/* Where an object goes in the model that is being built. */
struct site {
    const struct site *outer; /* NULL for the model itself */
    const struct definition *definition;
    uint32_t depth;
    const char *group; /* NULL while this is still the model itself, under another name */
    uint32_t pivot, bone;
    struct skeleton skeleton; /* of the container */
    bool shares_skeleton, follows_lod;
    uint32_t first_lod, last_lod;
};

struct flattener {
    w3dr_assets *assets;
    struct build *build;
    struct flat_model *flat;
    const char *file;
    uint64_t visited, elements;
};

static w3dr_result add_object(struct flattener *flattener, struct definition *definition,
                              struct site site, struct skeleton *skeleton);

w3dr_class class_of(const struct w3d_object *object) {
    static const w3dr_class classes[] = {
        [W3D_NULL_OBJECT] = W3DR_CLASS_NULL, [W3D_MESH] = W3DR_CLASS_MESH,
        [W3D_COMPOSITE] = W3DR_CLASS_HLOD,   [W3D_BOX] = W3DR_CLASS_BOX,
        [W3D_DAZZLE] = W3DR_CLASS_DAZZLE,    [W3D_EMITTER] = W3DR_CLASS_EMITTER,
        [W3D_SPHERE] = W3DR_CLASS_SPHERE,    [W3D_RING] = W3DR_CLASS_RING};
    bool is_collection = object->kind == W3D_COMPOSITE && object->composite->is_collection;
    return is_collection ? W3DR_CLASS_COLLECTION : classes[object->kind];
}

/* What is missing is a warning, and gives NULL. */
static w3dr_result find_named(struct flattener *flattener, const struct site *site,
                              const char *name, struct definition **found) {
    w3dr_assets *assets = flattener->assets;
    *found = NULL;
    TRY(CHECK_LIMIT(&assets->host, IN_FILE(flattener->file), "sub-objects", ++flattener->visited,
                    model_parts));
    if (name_equals(name, "NULL"))
        return W3DR_OK;
    w3dr_result result = library_find(assets, flattener->build, DEFINES_OBJECT, name, found);
    if (result == W3DR_OK || result == W3DR_ERROR_MEMORY)
        return result;
    if (!assets_note_missing(assets, "models", name))
        report(&assets->host, DIAGNOSTIC_MISSING_SUB_OBJECT,
               IN_FILE(definition_path(site->definition)),
               "'%s' needs '%s', which is in no file of the asset path",
               site->definition->object->name, name);
    return W3DR_OK;
}

static w3dr_result add_skeleton(struct flattener *flattener, const struct site *site,
                                const char *name, struct skeleton *skeleton) {
    w3dr_assets *assets = flattener->assets;
    struct flat_model *flat = flattener->flat;
    struct definition *found = NULL;
    w3dr_result result =
        *name ? library_find(assets, flattener->build, DEFINES_HIERARCHY, name, &found) : W3DR_OK;
    const struct w3d_hierarchy *hierarchy = found ? found->hierarchy : NULL;
    if (result == W3DR_ERROR_MEMORY)
        return result;
    if (result != W3DR_OK && !assets_note_missing(assets, "skeletons", name))
        report(
            &assets->host, DIAGNOSTIC_MISSING_SKELETON, IN_FILE(definition_path(site->definition)),
            "the skeleton '%s' is not in the asset path, so every part lies at the origin", name);

    *skeleton = (struct skeleton){flat->pivots.count, hierarchy ? hierarchy->pivot_count : 1};
    TRY(CHECK_LIMIT(&assets->host, IN_FILE(flattener->file), "bones",
                    (uint64_t)skeleton->root + skeleton->count, model_parts));
    if (!array_resize(&assets->host, &flat->pivots, skeleton->root + skeleton->count))
        return W3DR_ERROR_MEMORY;
    struct pivot *pivots = flat->pivots.items + skeleton->root;
    pivots[0] = (struct pivot){hierarchy ? hierarchy->pivots->name : "RootTransform", site->pivot,
                               TRANSFORM_IDENTITY};
    for (uint32_t i = 1; hierarchy && i < skeleton->count; i++) {
        const struct w3d_pivot *pivot = &hierarchy->pivots[i];
        pivots[i] = (struct pivot){pivot->name, skeleton->root + pivot->parent,
                                   transform_of_pose(pivot->translation, pivot->rotation)};
    }
    if (skeleton->root == 0) {
        flat->hierarchy = name;
        flat->bone_count = skeleton->count;
    }
    return W3DR_OK;
}

static w3dr_result add_part(struct flattener *flattener, struct definition *definition,
                            const struct site *site) {
    w3dr_assets *assets = flattener->assets;
    const struct w3d_object *object = definition->object;
    struct part part = {.name = object->name,
                        .group = site->group ? site->group : object->name,
                        .file = definition_path(definition),
                        .definition = definition,
                        .class_id = class_of(object),
                        .pivot = site->pivot,
                        .bone = site->bone,
                        .skin_root = site->skeleton.root,
                        .skin_bone_count = site->skeleton.count,
                        .first_lod = site->first_lod,
                        .last_lod = site->last_lod,
                        .detail_follows_lod = site->follows_lod && site->group,
                        .bounds = BOX_EMPTY};
    if (object->kind == W3D_MESH) {
        flattener->elements += MAX(object->mesh->vertex_count, object->mesh->triangle_count);
        TRY(CHECK_LIMIT(&assets->host, IN_FILE(flattener->file), "vertices or triangles",
                        flattener->elements, elements));
        if (!definition->mesh)
            definition->mesh = mesh_build(assets, &definition->file->contents.parsed.arena,
                                          &definition->file->resource.uses, object, part.file);
        if (!definition->mesh)
            return W3DR_ERROR_MEMORY;
        part.mesh = definition->mesh;
        part.bounds = part.mesh->bounds;
        part.collisions = object->mesh->collisions;
    } else if (object->kind == W3D_BOX) {
        part.bounds = (box){vec3_sub(object->box->center, object->box->half_size),
                            vec3_add(object->box->center, object->box->half_size)};
        part.collisions = object->box->collisions;
        part.keeps_world_axes = !object->box->oriented;
    } else if (object->kind == W3D_DAZZLE) {
        part.bounds = (box){0};
    }
    return array_push(&assets->host, &flattener->flat->parts, part) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static uint32_t bone_of(const struct flat_model *flat, struct skeleton skeleton,
                        const struct w3d_entry *entry) {
    for (uint32_t i = 0; entry->bone_name && i < skeleton.count; i++)
        if (name_equals(flat->pivots.items[skeleton.root + i].name, entry->bone_name))
            return i;
    return entry->bone;
}

/* `inner` holds what the entries have in common. */
static w3dr_result add_entries(struct flattener *flattener, const struct w3d_level *level,
                               struct site inner, bool are_attachments) {
    const struct site *container = inner.outer;
    for (uint32_t i = 0; i < level->entry_count; i++) {
        struct definition *definition;
        TRY(find_named(flattener, container, level->entries[i].name, &definition));
        uint32_t bone = bone_of(flattener->flat, inner.skeleton, &level->entries[i]);
        if (!definition)
            continue;
        if (bone >= inner.skeleton.count && are_attachments) {
            report(&flattener->assets->host, DIAGNOSTIC_NOT_DRAWN,
                   IN_FILE(definition_path(container->definition)),
                   "'%s' is left out, since the skeleton lacks its bone", definition->object->name);
            continue;
        }
        if (bone >= inner.skeleton.count && inner.skeleton.count > 1)
            report(&flattener->assets->host, DIAGNOSTIC_BAD_INDEX,
                   IN_FILE(definition_path(container->definition)),
                   "'%s' hangs from bone %u, which its skeleton lacks", definition->object->name,
                   (unsigned)bone);
        inner.pivot = inner.skeleton.root + (bone < inner.skeleton.count ? bone : 0);
        inner.bone = inner.skeleton.root == 0 ? inner.pivot : container->bone;
        inner.group = container->group ? container->group : definition->object->name;
        struct skeleton unused;
        TRY(add_object(flattener, definition, inner, &unused));
    }
    return W3DR_OK;
}

/* The level at which the engine starts a model. A nested one stays there. */
static uint32_t starting_level(const struct w3d_composite *composite) {
    uint32_t level = 0;
    while (level + 1 < composite->level_count && composite->levels[level].max_screen_size < 1)
        level++;
    return level;
}

static struct site site_within(const struct site *site, struct skeleton skeleton) {
    return (struct site){site, .depth = site->depth + 1, .skeleton = skeleton,
                         .first_lod = site->first_lod, .last_lod = site->last_lod};
}

static w3dr_result add_levels(struct flattener *flattener, const struct w3d_composite *composite,
                              const struct site *site, struct skeleton skeleton) {
    struct site inner = site_within(site, skeleton);
    inner.shares_skeleton = composite->is_lod_model;
    if (!site->follows_lod && composite->level_count > 0)
        return add_entries(flattener, &composite->levels[starting_level(composite)], inner, false);
    for (uint32_t level = 0; level < composite->level_count; level++) {
        inner.first_lod = MAX(site->first_lod, level);
        inner.last_lod =
            MIN(site->last_lod, level + 1 < composite->level_count ? level : UINT32_MAX);
        if (inner.first_lod <= inner.last_lod)
            TRY(add_entries(flattener, &composite->levels[level], inner, false));
    }
    return W3DR_OK;
}

/* A LOD model moves by the skeleton of its finest level. */
static w3dr_result hierarchy_of(struct flattener *flattener, const struct site *site,
                                const char **name) {
    const struct w3d_composite *composite = site->definition->object->composite;
    *name = composite->hierarchy;
    if (!composite->is_lod_model || composite->level_count == 0 ||
        composite->levels[composite->level_count - 1].entry_count == 0)
        return W3DR_OK;
    struct definition *finest;
    w3dr_result result =
        library_find(flattener->assets, flattener->build, DEFINES_OBJECT,
                     composite->levels[composite->level_count - 1].entries->name, &finest);
    if (result == W3DR_OK && finest->object->kind == W3D_COMPOSITE)
        *name = finest->object->composite->hierarchy;
    return result == W3DR_ERROR_MEMORY ? result : W3DR_OK;
}

static w3dr_result add_composite(struct flattener *flattener, const struct site *site,
                                 struct skeleton *skeleton) {
    const struct w3d_composite *composite = site->definition->object->composite;
    if (composite->base) {
        struct definition *base;
        struct site same = *site;
        same.outer = site;
        same.depth++;
        TRY(find_named(flattener, site, composite->base, &base));
        if (!base)
            return site->group ? W3DR_OK : add_skeleton(flattener, site, "", skeleton);
        TRY(add_object(flattener, base, same, skeleton));
    } else {
        const char *hierarchy;
        TRY(hierarchy_of(flattener, site, &hierarchy));
        if (!site->shares_skeleton)
            TRY(add_skeleton(flattener, site, hierarchy, skeleton));
        if (!site->group)
            flattener->flat->levels = composite;
        TRY(add_levels(flattener, composite, site, *skeleton));
    }
    struct site inner = site_within(site, *skeleton);
    inner.follows_lod = composite->attachments_follow_lod && site->follows_lod;
    return add_entries(flattener, &composite->attachments, inner, true);
}

/* Gives the skeleton that attachments to this object hang from. */
static w3dr_result add_object(struct flattener *flattener, struct definition *definition,
                              struct site site, struct skeleton *skeleton) {
    const struct host *host = &flattener->assets->host;
    for (const struct site *outer = site.outer; outer; outer = outer->outer)
        if (outer->definition == definition)
            return report(host, DIAGNOSTIC_CYCLE, IN_FILE(definition_path(definition)),
                          "'%s' contains itself", definition->object->name);
    TRY(CHECK_LIMIT(host, IN_FILE(flattener->file), "nested models", site.depth, nesting));
    site.definition = definition;
    *skeleton = site.shares_skeleton ? site.skeleton : (struct skeleton){site.pivot, 1};
    if (definition->object->kind == W3D_COMPOSITE)
        return add_composite(flattener, &site, skeleton);
    if (!site.group)
        TRY(add_skeleton(flattener, &site, "", &site.skeleton));
    return add_part(flattener, definition, &site);
}

w3dr_result flatten(w3dr_assets *assets, struct build *build, struct definition *definition,
                    struct flat_model *flat) {
    struct flattener flattener = {assets, build, flat, definition_path(definition)};
    struct skeleton skeleton;
    return add_object(&flattener, definition,
                      (struct site){.follows_lod = true, .last_lod = UINT32_MAX}, &skeleton);
}
