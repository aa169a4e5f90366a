/* Flat things in the world, and 2D. The points of a whole frame are uploaded once, and a draw names
 * some of them: a run as they were given, or a list in the order of depth. */
#ifndef RENDER_FLAT_H
#define RENDER_FLAT_H

#include "render/frame.h"

struct flat_streams {
    struct gpu_buffer *points, *vertices_2d;
};

void flat_begin_frame(struct frame *frame);

/* These take those of some spans that the viewpoint sees. */
void flat_draw_unsorted(struct frame *frame, const struct viewpoint *from, struct range spans);
void flat_add_sorted(struct frame *frame, const struct viewpoint *from, struct range spans);

struct flat_constants flat_constants_of(const struct frame *frame,
                                        const struct flat_material *material);
/* `shapes` begins at an entry of `order`; or if that is NULL, at a point. */
void flat_draw(struct frame *frame, uint32_t material_index, struct gpu_buffer *order,
               struct range shapes);
void flat_draw_2d(struct frame *frame, const struct batch_2d *batch);

void flat_streams_free(struct gpu *gpu, struct flat_streams *streams);

#endif
