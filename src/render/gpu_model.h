/* A model as the GPU draws it. All of its surfaces that share a material are one batch, whichever
 * meshes and bones they belong to: each vertex names an entry in its instance's palette. */
#ifndef RENDER_GPU_MODEL_H
#define RENDER_GPU_MODEL_H

#include "mesh_constants.h"
#include "render/frame.h"

/* A palette entry: one for a rigid part, and one for each bone of a skin. */
struct palette_source {
    uint32_t part, pivot;
};

/* What surfaces must share to be drawn together. It is compared as bytes. */
struct batch_key {
    struct material material;
    uint32_t first_lod, last_lod;
    uint8_t facing; /* w3d_facing */
    bool hidden_by_file, is_skin, has_two_bones, has_more_passes;
};

struct index_range {
    uint32_t first, count;
};

/* What it takes to put a triangle in order. */
struct sort_shape {
    struct sphere bounds; /* in the space of its entry, if all corners share one */
    uint32_t entries[3];
    vec3 corners[3];
};

struct batch {
    struct batch_key key;
    struct index_range indices;
    struct index_range *surfaces; /* its parts, as the old engines would draw them */
    uint32_t surface_count;
    struct sort_shape *shapes; /* by triangle, if it is sorted */
};

/* Instances that differ in these are drawn apart. */
enum instance_kind {
    KIND_FADED = 1,
    KIND_SHOWS_HIDDEN = 2, /* it may show parts that their file hides */
    KIND_RECOLORED = 4,    /* it has a house colour */
    KIND_TINTED = 8,
    KIND_INFANTRY = 16,
    KIND_NEAR_LIGHTS = 32, /* local lights may reach it */
    KIND_POSED_BY_GPU = 64,
    INSTANCE_KINDS = 128
};

/* Valid while `round` is the current one. */
struct stamped {
    uint64_t round;
    uint32_t value;
};

struct gpu_model {
    struct arena arena;
    uint64_t serial;
    struct gpu_buffer *vertices, *indices, *second_bones;
    struct gpu_buffer *pulled_indices; /* a copy that a shader can read; only for sorted batches */
    uint32_t vertex_count;
    struct batch *batches; /* in the order of drawing */
    uint32_t batch_count;
    struct palette_source *entries;
    uint32_t entry_count;
    uint32_t kinds;       /* the instance_kind bits that matter to it */
    uint64_t sort_levels; /* a bit for each that it uses */

    struct stamped rest_palette, first_clip;
    struct stamped *buckets; /* by detail level and instance_kind */
};

struct model_cache {
    ARRAY(struct gpu_model *) by_index;
};

/* Made when first wanted. NULL after failing the frame. */
struct gpu_model *gpu_model_of(struct frame *frame, const struct model *model);
/* Leaves it empty and usable. */
void model_cache_free(const struct host *host, struct gpu *gpu, struct model_cache *cache);

#endif
