/* Meshes in a frame. Every pass culls one list of candidates for itself, and gathers those it keeps
 * into buckets of like instances; each batch of a bucket is then one instanced draw. An object's
 * palette is made once a frame, by the first pass that keeps it, and objects at rest share one. */
#ifndef RENDER_MESHES_H
#define RENDER_MESHES_H

#include "render/gpu_model.h"

enum { MESH_LISTS = 2 + SHADOW_CASCADES };

struct bucket {
    const struct gpu_model *model;
    uint32_t lod, kind;
    struct index_range instances;
};

struct candidate {
    struct sphere bounds;
    float inverse_scale;
    uint32_t object;
    uint32_t first_entry; /* of its palette, once it has one */
    uint32_t kind;        /* instance_kind bits, from then on */
};

struct meshes {
    ARRAY(struct candidate) candidates;
    ARRAY(struct bucket) buckets;
    struct index_range lists[MESH_LISTS]; /* of the buckets */
    ARRAY(struct mesh_instance) instances;
    ARRAY(transform) palette;
    uint64_t frame_round, list_round;
    struct gpu_buffer *instance_stream, *palette_stream;
};

/* Before any pass, in this order. The first two give a box round what they have kept. */
box meshes_gather(struct frame *frame);
box meshes_list(struct frame *frame, uint32_t list, const struct viewpoint *from);
void meshes_upload(struct frame *frame);

/* The detail level that suits the camera. Every pass takes it, so that a shadow fits its caster. */
uint32_t meshes_lod(const struct frame *frame, uint32_t object);

void meshes_draw_casters(struct frame *frame, uint32_t list);
void meshes_draw_solid(struct frame *frame, uint32_t list);
/* Faded objects, and then the sort levels from 32 to 1. */
void meshes_draw_layered(struct frame *frame, uint32_t list);
void meshes_queue_sorted(struct frame *frame, uint32_t list);

void meshes_free(const struct host *host, struct gpu *gpu, struct meshes *meshes);

#endif
