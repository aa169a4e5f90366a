/* Units behind buildings, without a stencil buffer.
 *
 * When only the ground is in the depth buffer, the units are drawn against it into a mask, flat and
 * in their players' colours. After the opaque meshes the buildings are drawn again, and where one
 * is still in front it shows the mask. So hills, trees and other units mark nothing. */
#ifndef RENDER_MARKERS_H
#define RENDER_MARKERS_H

#include "render/frame.h"

struct markers {
    struct range units, buildings; /* of the buckets; there are both or neither */
    struct gpu_texture *mask;      /* once it is drawn */
};

/* While the pass's viewpoints choose their meshes. */
struct markers markers_choose(struct frame *frame);
/* Closes the canvas. */
void markers_draw_mask(struct frame *frame, struct markers *markers, struct gpu_viewport viewport);
void markers_draw(struct frame *frame, const struct markers *markers);

#endif
