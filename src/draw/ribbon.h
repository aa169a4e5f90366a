/* A ribbon: a strip through some points, which faces one viewpoint. It streams, so that it needs no
 * memory: each point is held until the next one settles the mitre of its joint. */
#ifndef DRAW_RIBBON_H
#define DRAW_RIBBON_H

#include "draw/list.h"

struct ribbon_point {
    vec3 position;
    float half_width;
    float v;
    uint32_t color;
};

/* Set the first five fields, and leave the rest zero. */
struct ribbon {
    struct draw_list *list;
    const struct viewpoint *from;
    const struct flat_material *material;
    float left_u, right_u;

    uint32_t point_count;
    struct ribbon_point last;
    vec3 last_left, last_lean;   /* of the segment that ends there */
    struct flat_point behind[2]; /* the left and right of the point before */
};

/* A point that is seen in line with the last one is passed over. */
void ribbon_add(struct ribbon *ribbon, struct ribbon_point point);
/* Another may then begin. */
void ribbon_end(struct ribbon *ribbon);

#endif
