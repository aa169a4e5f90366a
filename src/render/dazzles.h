/* The dazzle layer. A dazzle is a bright light drawn as additive sprites of a fixed size on the
 * screen: a halo, a glare that depends on where the camera looks, and a chain of lens flares.
 *
 * When the world of a pass has been drawn, a compute shader takes each queued dazzle and works out
 * its brightness, its occlusion by the depth buffer, its afterglow and its quads. Nothing is read
 * back, so nothing stalls. Every quad's place in their buffer is known beforehand, and those of one
 * texture lie together. */
#ifndef RENDER_DAZZLES_H
#define RENDER_DAZZLES_H

#include "dazzle_constants.h"
#include "render/frame.h"

enum dazzle_part { PART_HALO, PART_GLARE, PART_FLARES };

/* The quads of one part of one type. */
struct quad_batch {
    bool tests_depth;
    const struct texture *texture;
    uint32_t type;
    enum dazzle_part part;
    uint32_t first, count;
};

struct dazzle_layer {
    ARRAY(struct layer_type) types;
    ARRAY(struct layer_flare) flares;
    ARRAY(struct quad_batch) batches;

    struct gpu_buffer *dazzle_stream, *detail_stream, *type_stream, *flare_stream;
    struct gpu_buffer *quads, *quad_indices;
    uint32_t quad_capacity;
};

void dazzles_begin_frame(struct frame *frame);
/* Between the GPU's passes, after the world's. */
void dazzles_make_quads(struct frame *frame, const struct step *step);
void dazzles_draw(struct frame *frame);

void dazzle_layer_free(const struct host *host, struct gpu *gpu, struct dazzle_layer *layer);

#endif
