/* Sorted materials that can share a draw. Nearly all are one texture times the vertex's light, and
 * one shader draws those of meshes, flat triangles and sprites alike: each triangle names its
 * material, which names one of the few textures that the draw binds. Adding and alpha blending are
 * both one premultiplied blend.
 *
 * What a shader cannot change divides them into mixes: any other blend, the depth state and the
 * sampler. The corners of the meshes' triangles are copied into one buffer for all models. */
#ifndef RENDER_MIXES_H
#define RENDER_MIXES_H

#include "mixed_constants.h"
#include "render/gpu_model.h"
#include "render/pool.h"

enum { IMAGES_A_MIX = 64 };

struct mix {
    struct gpu_state state;
    struct gpu_sampler sampler;
    uint32_t image_count;
    struct gpu_texture *images[IMAGES_A_MIX];
};

/* A shape's first corner or point is `first + step * index`. */
struct mixed_source {
    uint32_t first, step;
};

struct mixes {
    struct pool corners;

    /* Of the sorted pool as it is now. The last two are by group, or empty if nothing is mixed. */
    ARRAY(struct mix) items;
    struct key_index index;
    ARRAY(struct mixed_material) materials;
    ARRAY(struct mixed_source) sources;
};

void mixes_begin_frame(struct frame *frame);
/* Copies the corners that the pass's meshes need. Not inside a pass of the GPU's. */
void mixes_upload(struct frame *frame);
/* Gives the sorted pool's groups their mixes. False after failing the frame. */
bool mixes_find(struct frame *frame);
/* `stream` holds the materials, and then the triangles. `images` are bits, of the mix's. */
void mixes_draw(struct frame *frame, uint32_t mix, uint64_t images, struct gpu_buffer *stream,
                struct range triangles);
void mixes_free(const struct host *host, struct gpu *gpu, struct mixes *mixes);

#endif
