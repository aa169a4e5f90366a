/* The ground of a pass: terrain, roads, bridges, what lies on them, and water. */
#ifndef RENDER_GROUND_GROUND_H
#define RENDER_GROUND_GROUND_H

#include "render/frame.h"

/* Both are NULL for an empty mesh. */
struct mesh_buffers {
    struct gpu_buffer *vertices, *indices;
};

struct ground_renderer {
    struct gpu_ground *current; /* of the pass */
    struct gpu_buffer *patch_indices;
    struct gpu_buffer *patch_stream, *decal_stream;
    struct mesh_buffers strip_streams;
};

void ground_begin_frame(struct frame *frame);

/* The rest are for a pass that has a ground. This comes before any pass of the GPU's, and is false
 * after failing the frame. */
bool ground_prepare(struct frame *frame);
/* Round the terrain and the bridges that the camera sees, to fit the shadow map to. */
box ground_visible_bounds(const struct frame *frame);
void ground_draw_shadow(struct frame *frame, const struct viewpoint *from);
/* A rectangle of the viewport in which the terrain covers every sample. It may be empty. */
struct gpu_rectangle terrain_cover(const struct frame *frame);
/* All but the water, in the game's order. */
void ground_draw(struct frame *frame, const struct viewpoint *from);
/* `reflection` is the mirror's picture, to be read at the pixel's own place in the viewport:
 * premultiplied, and clear where there is only sky. It may be NULL. */
void water_draw(struct frame *frame, struct gpu_texture *reflection);

void ground_renderer_free(struct gpu *gpu, struct ground_renderer *renderer);

#endif
