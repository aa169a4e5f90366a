/* The sun's shadow map. It covers only what the camera sees of what can receive a shadow. A deep
 * view is cut into up to four cascades, each about as much coarser as it is farther. A cascade's
 * size moves in steps and its place in whole texels, so edges stand still while the camera moves.
 */
#ifndef RENDER_SHADOWS_H
#define RENDER_SHADOWS_H

#include "render/frame.h"

/* Sets the frame's shadow map and constants, and gives `cascade_count` viewpoints. */
void shadows_fit(struct frame *frame, box receivers, box casters,
                 struct viewpoint cascades[SHADOW_CASCADES]);
struct gpu_rectangle shadows_tile(const struct frame *frame, uint32_t cascade);

/* A box round the casters, and round their shadows on the frame's floor. */
box shadows_on_floor(const struct frame *frame, box casters);
void shadows_draw_floor(struct frame *frame, box extent);

#endif
