#include "draw/mirror_mask.h"

#include "base/host.h"
#include "base/lanes.h"

#include <string.h>

struct cells {
    uint64_t columns;
    uint32_t first_row, last_row;
};

/* Left, bottom, right and top, in clip space. */
static inline struct cells cells_within(lanes sides) {
    sides = lanes_mul(lanes_add(sides, lanes_all(1)), lanes_all(MIRROR_MASK_SIDE / 2.0F));
    uint32_t bytes = lanes_to_bytes(lanes_clamp(sides, 0, MIRROR_MASK_SIDE - 1));
    return (struct cells){UINT64_MAX << (bytes & 255) &
                              UINT64_MAX >> (MIRROR_MASK_SIDE - 1 - (bytes >> 16 & 255)),
                          bytes >> 8 & 255, bytes >> 24};
}

void mirror_mask_fill(struct mirror_mask *mask) {
    memset(mask, 0xFF, sizeof *mask);
}

void mirror_mask_add(struct mirror_mask *mask, const struct viewpoint *camera, box water,
                     float margin) {
    box seen = BOX_EMPTY;
    for (int corner = 0; corner < 8; corner++) {
        vec4 clip = mat4_project(&camera->view_projection, box_corner(water, corner));
        if (!(clip.w > 0)) {
            mirror_mask_fill(mask);
            return;
        }
        seen = box_with_point(seen, vec3_scale(vec3_of_vec4(clip), 1 / clip.w));
    }
    struct cells cells = cells_within(lanes_of(seen.min.x - 2 * margin, seen.min.y - 2 * margin,
                                               seen.max.x + 2 * margin, seen.max.y + 2 * margin));
    for (uint32_t row = cells.first_row; row <= cells.last_row; row++)
        mask->rows[row] |= cells.columns;
}

/* The pixels, of `size`, that the cells from the lowest bit to the highest touch. */
static void span_of(uint64_t cells, int32_t size, int32_t *first, int32_t *count) {
    int32_t low = 0;
    int32_t end = MIRROR_MASK_SIDE;
    while (low + 1 < end && !(cells >> low & 1))
        low++;
    while (low + 1 < end && !(cells >> (end - 1) & 1))
        end--;
    *first = low * size / MIRROR_MASK_SIDE;
    *count = (end * size + MIRROR_MASK_SIDE - 1) / MIRROR_MASK_SIDE - *first;
}

w3dr_rectangle mirror_mask_bounds(const struct mirror_mask *mask, int32_t width, int32_t height) {
    uint64_t columns = 0;
    uint64_t rows = 0; /* from the top */
    for (uint32_t row = 0; row < MIRROR_MASK_SIDE; row++) {
        columns |= mask->rows[row];
        rows = rows << 1 | (mask->rows[row] != 0);
    }
    w3dr_rectangle bounds;
    span_of(columns, width, &bounds.x, &bounds.width);
    span_of(rows, height, &bounds.y, &bounds.height);
    return bounds;
}

/* Along each axis, the planes through the eye that touch a sphere at x and a depth d have the
 * slopes (x d +- r sqrt(x x + d d - r r)) / (d d - r r). */
bool mirror_mask_meets(const struct mirror_mask *mask, const struct viewpoint *mirror,
                       const struct sphere *sphere) {
    vec3 at = transform_point(&mirror->view, sphere->center);
    float depth = -at.z;
    float r = sphere->radius;
    if (!(depth > r))
        return true;
    lanes across = lanes_of(at.x, at.y, at.x, at.y);
    lanes beyond = lanes_all((depth - r) * (depth + r));
    lanes tangents = lanes_sqrt(lanes_add(lanes_mul(across, across), beyond));
    lanes slopes = lanes_div(
        lanes_add(lanes_mul(across, lanes_all(depth)), lanes_mul(tangents, lanes_of(-r, -r, r, r))),
        beyond);
    const float(*lens)[4] = mirror->projection.m;
    struct cells cells = cells_within(
        lanes_sub(lanes_mul(slopes, lanes_of(lens[0][0], lens[1][1], lens[0][0], lens[1][1])),
                  lanes_of(lens[0][2], lens[1][2], lens[0][2], lens[1][2])));
    uint64_t wet = 0;
    /* Most take one round, so that its end is not guessed wrong. */
    for (uint32_t row = cells.first_row; row <= cells.last_row;)
        for (int i = 0; i < 6; i++, row++)
            wet |= mask->rows[MIN(row, cells.last_row)];
    return wet & cells.columns;
}
