/* The sun's shadow map. It covers only what the camera sees of what can receive a shadow. A deep
 * view is cut into up to four cascades, each about as much coarser as it is farther. A cascade's
 * texel changes in steps and its place by whole texels, so edges stand still while the camera
 * moves. Each takes only as much of the atlas as it needs, and only the casters whose shadows can
 * show. */
#ifndef RENDER_SHADOWS_H
#define RENDER_SHADOWS_H

#include "render/frame.h"

#define SHADOW_MAP_FORMAT GPU_FORMAT_DEPTH16

struct cascade {
    struct viewpoint from;
    struct gpu_rectangle area; /* in the atlas */
    vec2 center;               /* in the sun's axes */
    float texel;               /* its side in the world */
    struct frustum reach; /* where a caster must be for its shadow to fall in the camera's view */
    /* From its area's corner, in texels: the part that the finer cascade alone shadows. */
    vec2 spared_low, spared_high;
};

static inline const struct cascade *cascade_of(const struct viewpoint *of_sun) {
    return (const struct cascade *)of_sun;
}

/* Sets the frame's shadow map and constants, and gives `cascade_count` cascades. */
void shadows_fit(struct frame *frame, box receivers, box casters,
                 struct cascade cascades[SHADOW_CASCADES]);
/* Whether a cascade, whose viewpoint this is, needs a caster that lies in its frustum. */
bool shadows_need(const struct viewpoint *from, struct sphere caster);
/* Of the atlas, round all of them. */
struct gpu_rectangle shadows_area(const struct cascade *cascades, uint32_t count);

/* A box round the casters, and round their shadows on the frame's floor. */
box shadows_on_floor(const struct frame *frame, box casters);
void shadows_draw_floor(struct frame *frame, box extent);

#endif
