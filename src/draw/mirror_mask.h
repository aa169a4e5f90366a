/* The parts of the picture in which water may show the mirror. Most of a battle is far from water,
 * and what is reflected elsewhere need not be drawn into the mirror at all. */
#ifndef DRAW_MIRROR_MASK_H
#define DRAW_MIRROR_MASK_H

#include "draw/camera.h"

#include <w3dr/resources.h>

enum { MIRROR_MASK_SIDE = 64 };

struct mirror_mask {
    uint64_t rows[MIRROR_MASK_SIDE]; /* a bit for each cell of the picture */
};

void mirror_mask_fill(struct mirror_mask *mask);
/* Adds where the camera sees some water, and `margin` round that, as a share of the picture. */
void mirror_mask_add(struct mirror_mask *mask, const struct viewpoint *camera, box water,
                     float margin);
/* Round all of it, in a picture of this size. */
w3dr_rectangle mirror_mask_bounds(const struct mirror_mask *mask, int32_t width, int32_t height);
/* It may say yes in error, and never no. */
bool mirror_mask_meets(const struct mirror_mask *mask, const struct viewpoint *mirror,
                       const struct sphere *sphere);

#endif
