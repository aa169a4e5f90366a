/* The dazzle layer. A dazzle is a bright light drawn as additive sprites of a fixed size on the
 * screen: a halo, a glare that depends on where the camera looks, and a chain of lens flares.
 *
 * The scene is walked once a frame for them, whatever passes there are, and each that is in view is
 * queued as 32 bytes. When the world has been drawn a compute shader does the rest: brightness,
 * occlusion by the depth buffer, afterglow, and the quads. Nothing is read back, so nothing stalls.
 * Every quad's place in their buffer is known beforehand, and those of one texture lie together. */
#ifndef RENDER_DAZZLES_H
#define RENDER_DAZZLES_H

#include "dazzle_constants.h"
#include "render/frame.h"
#include "scene/ray.h"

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
    ARRAY(uint32_t) type_counts;
    ARRAY(float) simple_reaches; /* squared, by type; 0 for one that takes the general way */
    ARRAY(struct layer_type) types;
    ARRAY(struct layer_tint) tints;
    ARRAY(struct layer_flare) flares;
    ARRAY(struct quad_batch) batches;
    uint32_t count;
    bool tests_depth;
    struct ray_index rays;

    struct gpu_buffer *dazzle_stream, *type_stream, *tint_stream, *flare_stream;
    struct gpu_buffer *quads, *quad_indices;
    uint32_t quad_capacity;
};

/* What a view remembers of each dazzle. */
struct afterglows {
    struct gpu_buffer *buffer;
    uint32_t capacity;
    uint64_t time; /* of its last frame */
};

/* Before the world's pass. False if there is none to draw. */
bool dazzles_queue(struct frame *frame);
/* Between the passes. */
void dazzles_make_quads(struct frame *frame, struct gpu_texture *depth);
void dazzles_draw(struct frame *frame);

void dazzle_layer_free(const struct host *host, struct gpu *gpu, struct dazzle_layer *layer);
/* Leaves them empty and usable. */
void afterglows_free(struct gpu *gpu, struct afterglows *afterglows);

#endif
