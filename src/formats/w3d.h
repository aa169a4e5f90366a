/* A W3D file as checked plain data. Every float is finite, every index into the same object is in
 * range, no name is NULL, and old versions are brought up to date. What refers to another object (a
 * bone number, a name) is checked by whoever joins the two. */
#ifndef FORMATS_W3D_H
#define FORMATS_W3D_H

#include "base/arena.h"
#include "base/bounds.h"
#include "resources/animation_data.h"
#include "resources/mesh_data.h"

struct w3d_pivot {
    const char *name;
    uint32_t parent; /* an earlier pivot; 0 for the root itself */
    vec3 translation;
    quat rotation;
};

struct w3d_hierarchy {
    const char *name;
    uint32_t pivot_count; /* at least 1 */
    struct w3d_pivot *pivots;
};

struct w3d_entry {
    const char *name; /* of a render object, in full */
    uint32_t bone;
    const char *bone_name; /* in an aggregate, in place of `bone`; otherwise NULL */
};

struct w3d_level {
    float max_screen_size;
    uint32_t entry_count;
    struct w3d_entry *entries;
};

/* An HLOD, an HModel, a LOD model, a collection or an aggregate: a model made of other objects. */
struct w3d_composite {
    bool is_collection;
    const char *hierarchy; /* may be empty */
    const char *base;      /* the model that an aggregate adds to, in place of levels; or NULL */
    bool attachments_follow_lod;
    uint32_t level_count;
    struct w3d_level *levels;     /* coarsest first; each of a LOD model's is one whole model */
    struct w3d_level attachments; /* drawn at every level */
    bool is_lod_model;
};

struct w3d_box {
    bool oriented;
    uint32_t collisions; /* w3dr_collision bits */
    vec3 color, center, half_size;
};

enum w3d_object_kind {
    W3D_NULL_OBJECT, /* also sound objects */
    W3D_MESH,
    W3D_COMPOSITE,
    W3D_BOX,
    W3D_DAZZLE,
    W3D_EMITTER,
    W3D_SPHERE,
    W3D_RING
};

struct w3d_object {
    enum w3d_object_kind kind;
    const char *name; /* in full: "CONTAINER.MESH" */
    union {
        struct w3d_mesh *mesh;
        struct w3d_composite *composite;
        struct w3d_box *box;
        const char *dazzle_type;
        struct w3d_emitter *emitter; /* these are in w3d_effects.h */
        struct w3d_shape *shape;     /* a sphere or a ring */
    };
};

enum w3d_light_type { W3D_LIGHT_POINT = 1, W3D_LIGHT_DIRECTIONAL, W3D_LIGHT_SPOT };

struct w3d_light {
    enum w3d_light_type type;
    vec3 ambient, diffuse;
    float intensity;
    vec3 spot_axis;
    float spot_angle; /* radians from the axis to the rim */
    bool has_range;
    float range_start, range_end;
};

/* Each list is in the order of the file. */
struct w3d_file {
    struct arena arena;
    uint32_t object_count, hierarchy_count, animation_count, light_count;
    struct w3d_object *objects;
    struct w3d_hierarchy *hierarchies;
    struct w3d_animation *animations;
    struct w3d_light *lights;
};

/* `name` is for diagnostics. The result keeps no pointer into `bytes`. On failure it is empty. */
w3dr_result w3d_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct w3d_file *file);
void w3d_free(struct w3d_file *file);

#endif
