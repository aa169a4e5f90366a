/* A model: one list of pivots and one list of parts, however deeply its file nests other models.
 * Every render object is one, down to a lone dazzle.
 *
 * A reload builds a model anew in place, with a new serial; whatever it pointed to is then gone. */
#ifndef RESOURCES_MODEL_H
#define RESOURCES_MODEL_H

#include "resources/mesh.h"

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
    const void *definition;  /* what a layer above made it from; or NULL */
    const struct mesh *mesh; /* if it is one */
    w3dr_class class_id;
    uint32_t pivot; /* that carries it */
    uint32_t bone;  /* the model's own bone that it hangs from, and hides with */
    uint32_t skin_root, skin_bone_count; /* a skin's bone n is pivot `skin_root + n` */
    uint32_t first_lod, last_lod;
    bool detail_follows_lod; /* a sphere's or ring's detail level is the object's level */
    bool keeps_world_axes;   /* a box that does not turn with its bone */
    uint32_t collisions;     /* w3dr_collision bits */
    box bounds;              /* in its pivot's space; empty for a skin */
    uint32_t dazzle_type;    /* among the types of the model's `dazzle_types_serial` */
};

/* Some pivots in rising order, with their parents among them. */
struct pivot_set {
    const uint32_t *pivots; /* NULL for the first `count` */
    uint32_t count;
};

struct model {
    struct resource resource;
    const char *name, *hierarchy;
    w3dr_class class_id;
    bool is_from_memory; /* its meshes may be edited, and its materials are shared */

    /* The first `bone_count` pivots are its own skeleton; those of nested models follow. */
    uint32_t bone_count, pivot_count;
    const struct pivot *pivots;
    const transform *rest_pose;                  /* of each pivot, in model space */
    struct pivot_set used_pivots, dazzle_pivots; /* on which some part depends; some dazzle */

    struct part *parts;
    uint32_t part_count;
    uint32_t *hidden_parts; /* the set that their files hide */
    uint32_t *dazzle_parts;
    uint32_t dazzle_count;
    uint64_t dazzle_types_serial;
    bool has_meshes, has_effects;
    uint32_t collisions; /* of all its parts */

    uint32_t lod_count;            /* at least 1 */
    const float *max_screen_sizes; /* by level; not read if there is one */
    box bounds;                    /* of all that can be drawn, at rest */
    box solid_bounds;              /* of all that a ray can meet, at rest */
    box stated_bounds;             /* its BOUNDINGBOX, by which a level is chosen; or empty */
};

/* Given a model's pivots, parts and levels, works out all the rest. False when out of memory. */
bool model_complete(struct arena *arena, struct model *model);
/* Those on which the wanted parts depend; NULL wants all parts. False when out of memory. */
bool model_find_pivots(struct arena *arena, const struct model *model,
                       bool (*is_wanted)(const struct part *part), struct pivot_set *set);
/* The share of model_complete that an edit of a mesh outdates. */
void model_measure(struct model *model);
/* Leaves a model with a root and no parts, and allocates nothing. */
void model_clear(struct model *model, const char *name);

/* Both give UINT32_MAX for an unknown name. */
uint32_t model_bone_named(const struct model *model, const char *name);
uint32_t model_part_named(const struct model *model, const char *name);
/* Whether this is its name, with or without the "MODEL." before it. */
bool part_is_called(const struct part *part, const char *name);
/* The same, or the name of the nested model that brought it. */
bool part_answers_to(const struct part *part, const char *name);

/* The lowest level that is fine enough for a model that covers this share of the picture. */
uint32_t model_lod_for_size(const struct model *model, float screen_size);

static inline bool part_in_lod(const struct part *part, uint32_t lod) {
    return part->first_lod <= lod && lod <= part->last_lod;
}

/* Whether its bounds are those of something that is drawn. */
static inline bool part_has_extent(const struct part *part) {
    return part->mesh ? part->mesh->surface_count > 0 : part->class_id == W3DR_CLASS_DAZZLE;
}

/* Whether a ray can meet it. */
static inline bool part_is_solid(const struct part *part) {
    return part->mesh || part->class_id == W3DR_CLASS_BOX;
}

static inline bool part_hidden_by_file(const struct part *part) {
    return part->mesh && part->mesh->source->hidden;
}

/* A set of parts has a bit for each. */
static inline uint32_t part_set_words(const struct model *model) {
    return (model->part_count + 31) / 32;
}

static inline bool part_set_has(const uint32_t *set, uint32_t part) {
    return set[part / 32] >> part % 32 & 1;
}

static inline void part_set_put(uint32_t *set, uint32_t part, bool member) {
    set[part / 32] = (set[part / 32] & ~(1U << part % 32)) | (uint32_t)member << part % 32;
}

/* `set` may be NULL, for the model's own. */
static inline bool part_is_hidden(const struct model *model, const uint32_t *set, uint32_t part) {
    return part_set_has(set ? set : model->hidden_parts, part);
}

/* A bone that the skeleton lacks is its root. */
static inline uint32_t part_skin_pivot(const struct part *part, uint32_t bone) {
    return part->skin_root + (bone < part->skin_bone_count ? bone : 0);
}

/* In model space, given every pivot's transform. Empty for a part with no extent. */
box part_bounds(const struct part *part, const transform *pose);

#endif
