/* A pass's lights on the GPU. The directional ones are constants. Any number of local ones
 * are listed in a grid over the ground, so that a vertex meets only those that are near it. */
#ifndef RENDER_LIGHTS_H
#define RENDER_LIGHTS_H

#include "render/frame.h"

struct light_grid {
    const struct local_light *lights; /* the pass's */
    uint32_t light_count;
    ARRAY(uint32_t) cells; /* as light_grid in frame.hlsli */
    struct gpu_buffer *light_stream, *cell_stream;
};

void lights_prepare(struct frame *frame);
/* Fills the slots of the shadow map and the local lights. Not for the sun's viewpoint. */
void frame_bind_lighting(const struct frame *frame, struct gpu_bindings *bindings);
/* For a pass that has local lights. */
bool lights_may_reach(const struct frame *frame, struct sphere bounds);
void light_grid_free(const struct host *host, struct gpu *gpu, struct light_grid *grid);

#endif
