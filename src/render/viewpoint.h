/* What the passes look through, and the constants that go with it. */
#ifndef RENDER_VIEWPOINT_H
#define RENDER_VIEWPOINT_H

#include "render/frame.h"

/* Direct3D 8 samples a pixel at its corner, so its picture lies this far right and down. */
vec2 frame_pixel_shift(const struct frame *frame);

struct viewpoint viewpoint_of_camera(const struct frame *frame);
struct viewpoint viewpoint_in_mirror(const struct frame *frame, float level);

/* The main pass's constants, as they are from another viewpoint. */
struct frame_constants constants_from(const struct frame *frame, const struct viewpoint *from,
                                      uint32_t width, uint32_t height);

#endif
