/* A prototype, flattened: one list of pivots and one list of parts, however deeply its file nests
 * other models. Every render object is one, down to a lone dazzle.
 *
 * A model keeps its address until the assets are unloaded. A reload builds all of them anew in
 * place and raises `model_revision`; whatever they pointed to before is then gone. */
#ifndef ASSETS_MODEL_H
#define ASSETS_MODEL_H

#include "assets/mesh.h"

#include <w3dr/object.h>

struct pivot {
    const char *name;
    uint32_t parent; /* an earlier pivot; 0 for the root itself */
    transform rest;  /* relative to it */
};

struct part {
    const char *name;  /* in full */
    const char *group; /* the model's own entry that brought it: itself, or a nested model */
    const char *file;
    const struct w3d_object *object;
    const struct mesh *mesh; /* if it is one */
    w3dr_class class_id;
    uint32_t pivot; /* that carries it */
    uint32_t bone;  /* the model's own bone that it hangs from, and hides with */
    uint32_t skin_root, skin_bone_count; /* a skin's bone n is pivot `skin_root + n` */
    uint32_t first_lod, last_lod;
    bool detail_follows_lod; /* a sphere's or ring's detail level is the object's level */
    box bounds;              /* in its pivot's space; empty for a skin */
    uint32_t dazzle_type;    /* see model_find_dazzle_types */
};

struct model {
    const char *name, *hierarchy;
    w3dr_class class_id;
    uint32_t index; /* counts the models from 0, for caches */
    uint64_t serial;

    /* The first `bone_count` pivots are its own skeleton; those of nested models follow. */
    uint32_t bone_count, pivot_count;
    struct pivot *pivots;
    transform *rest_pose; /* of each pivot, in model space */
    uint32_t *carriers;   /* the pivots on which some part depends, in rising order */
    uint32_t carrier_count;

    struct part *parts;
    uint32_t part_count;
    uint32_t *dazzle_parts;
    uint32_t dazzle_count;
    uint64_t dazzle_types_serial;
    bool has_meshes, has_effects, stops_projectiles;

    uint32_t lod_count; /* at least 1 */
    float *max_screen_sizes;
    box bounds;        /* of all that can be drawn, at rest */
    box stated_bounds; /* its BOUNDINGBOX, by which a level is chosen; or empty */
};

/* Finds a model, loading it if need be. An unknown name gives W3DR_ERROR_NOT_FOUND with no
 * diagnostic. */
w3dr_result model_find(w3dr_assets *assets, const char *name, struct model **model);
/* The same, and reports an unknown name. */
w3dr_result model_require(w3dr_assets *assets, const char *name, struct model **model);
/* The first mesh of a model as the game draws trees, with `texture` for its material. */
w3dr_result model_find_tree(w3dr_assets *assets, const char *name, const char *texture,
                            struct model **model);
/* A lone dazzle. */
w3dr_result model_find_dazzle(w3dr_assets *assets, const char *type, struct model **model);

/* Brings each part's `dazzle_type` up to date with the types in force. */
w3dr_result model_find_dazzle_types(w3dr_assets *assets, struct model *model);

/* The lowest level that is fine enough for a model that covers this share of the picture. */
uint32_t model_lod_for_size(const struct model *model, float screen_size);

static inline bool part_in_lod(const struct part *part, uint32_t lod) {
    return part->first_lod <= lod && lod <= part->last_lod;
}

/* Whether its bounds are those of something that is drawn. */
static inline bool part_has_extent(const struct part *part) {
    return part->mesh ? part->mesh->surface_count > 0 : part->class_id == W3DR_CLASS_DAZZLE;
}

/* Such a part blocks a dazzle's ray. */
static inline bool part_stops_projectiles(const struct part *part) {
    return part->mesh ? part->mesh->source->stops_projectiles
                      : part->class_id == W3DR_CLASS_BOX && part->object->box->stops_projectiles;
}

/* A bone that the skeleton lacks is its root. */
static inline uint32_t part_skin_pivot(const struct part *part, uint32_t bone) {
    return part->skin_root + (bone < part->skin_bone_count ? bone : 0);
}

/* In model space, given every pivot's transform. Empty for a part with no extent. */
box part_bounds(const struct part *part, const transform *pose);

#endif
