/* The meshes of a pass. An instance is prepared once, by the first viewpoint that sees it: it gets
 * a palette, and a class, which is all those that can be drawn with it. Each viewpoint then gathers
 * the instances that it sees into a bucket for each class, and a batch of a bucket is one draw. */
#ifndef RENDER_MESHES_H
#define RENDER_MESHES_H

#include "render/gpu_model.h"

enum instance_trait {
    /* Instances that differ in these are drawn apart, since they make every one dearer. */
    TRAIT_FADED = 1 << 0,
    TRAIT_RECOLORED = 1 << 1, /* it has a house colour */
    TRAIT_TINTED = 1 << 2,
    TRAIT_INFANTRY = 1 << 3,
    TRAIT_IGNORES_LOCAL_LIGHTS = 1 << 4,
    /* A bucket has these if any of its instances has. */
    TRAIT_SHOWS_HIDDEN = 1 << 5, /* it may show parts that their file hides */
    TRAIT_OWN_LIGHTS = 1 << 6,
    TRAIT_SHROUDED = 1 << 7,
    TRAIT_NEAR_LIGHTS = 1 << 8 /* local lights may reach it */
};

struct mesh_class {
    struct gpu_model *model;
    uint32_t lod, traits, variant;
    uint64_t key; /* those three in one */

    const struct batch *batches; /* the model's, or its variant's */
    uint32_t batch_count;
    bool passes_need_full_shader;
    uint32_t in_shadow; /* the class that it has there, counted from 1 once known */
    struct stamped bucket;
};

struct bucket {
    uint32_t class_index;
    uint32_t traits;
    uint64_t scrolled_parts; /* by part_bit: those to which some instance gives a UV offset */
    struct range instances;
    struct range culled_draws; /* see triangle_culling.h */
};

struct prepared_instance {
    uint32_t class_number; /* counted from 1, and 0 until it is prepared */
    uint32_t traits;
    uint32_t first_entry, extras; /* as a mesh_instance's */
};

struct meshes {
    ARRAY(struct prepared_instance) prepared; /* as the pass's instances */
    ARRAY(struct mesh_class) classes;
    struct key_index class_index;
    ARRAY(struct choice) choices;
    ARRAY(struct bucket) buckets;
    ARRAY(uint32_t) flush_ends; /* of the camera's buckets, which are the first */
    uint64_t round;             /* rises with each choice of buckets */

    ARRAY(uint32_t) sources; /* the list's instance for each record, bucket by bucket */
    ARRAY(vec4) extras;
    struct gpu_buffer *record_stream, *extra_stream;
    struct gpu_buffer *faded_stream; /* the records of faded instances again, run by run */

    ARRAY(struct batch) variant_batches;
    ARRAY(struct material) variant_materials;
};

/* Before any pass of the GPU's, in this order. The bools are false after failing the frame. */
bool meshes_begin_pass(struct frame *frame);
/* Gives a box round what the camera sees, if the pass has shadows. */
box meshes_choose_for_camera(struct frame *frame);
/* Gives buckets. */
struct range meshes_choose(struct frame *frame, const struct viewpoint *from);
/* Of what the camera sees, those with this instance_flag. */
struct range meshes_choose_flagged(struct frame *frame, uint32_t flag);
bool meshes_upload(struct frame *frame);

/* Round all instances of the pass. */
box meshes_bounds(const struct frame *frame);

struct mesh_draw;
/* Every instance of the bucket, with a draw that material.h has prepared. */
void meshes_draw_batch(struct frame *frame, const struct bucket *bucket, const struct batch *batch,
                       struct mesh_draw *mesh);
void meshes_draw_casters(struct frame *frame, struct range buckets);
void meshes_draw_opaque(struct frame *frame, struct range buckets);
/* Faded instances, and then the sort levels from 32 to 1. */
void meshes_draw_layered(struct frame *frame, const struct viewpoint *from, struct range buckets);
void meshes_add_sorted(struct frame *frame, struct range buckets);

void meshes_free(const struct host *host, struct gpu *gpu, struct meshes *meshes);

/* Between the files of this module. */

/* Steps through a bucket's draws in the shadow map, from a `next` of 0. Solid batches that lie side
 * by side are one. */
bool meshes_next_caster(const struct mesh_class *class, const struct bucket *bucket, uint32_t *next,
                        struct batch *caster);

/* Gives every class its batches. */
bool classes_find_batches(struct frame *frame);

/* Leaves the faded instances that have meshes of this sort level as the runs of the sorted pool,
 * whose ranges are of `faded_stream`. False if there are none. */
bool meshes_sort_faded(struct frame *frame, const struct viewpoint *from, struct range buckets,
                       uint32_t level);

/* Records are kept nowhere, but written straight to the GPU's memory. */
void meshes_write_record(const struct frame *frame, uint32_t index, struct mesh_instance *record);

static inline const struct mesh_class *class_of(const struct meshes *meshes,
                                                const struct bucket *bucket) {
    return &meshes->classes.items[bucket->class_index];
}

static inline bool batch_shows(const struct batch *batch, const struct mesh_class *class,
                               const struct bucket *bucket) {
    return batch->traits.first_lod <= class->lod && class->lod <= batch->traits.last_lod &&
           (!batch->traits.hidden_by_file || bucket->traits & TRAIT_SHOWS_HIDDEN);
}

static inline bool batch_is_in_level(const struct batch *batch, uint32_t level) {
    return batch->traits.sort_level == level && !batch->shapes;
}

#endif
