#include "draw/mirror_mask.h"

#include <string.h>

struct cells {
    uint64_t columns;
    uint32_t first_row, last_row;
};

static uint32_t cell_at(float clip) {
    return (uint32_t)clamp((clip + 1) * MIRROR_MASK_SIDE / 2, 0, MIRROR_MASK_SIDE - 1);
}

/* The corners are in clip space. */
static inline struct cells cells_between(vec2 low, vec2 high) {
    return (struct cells){UINT64_MAX << cell_at(low.x) &
                              UINT64_MAX >> (MIRROR_MASK_SIDE - 1 - cell_at(high.x)),
                          cell_at(low.y), cell_at(high.y)};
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
    struct cells cells = cells_between((vec2){seen.min.x - 2 * margin, seen.min.y - 2 * margin},
                                       (vec2){seen.max.x + 2 * margin, seen.max.y + 2 * margin});
    for (uint32_t row = cells.first_row; row <= cells.last_row; row++)
        mask->rows[row] |= cells.columns;
}

/* It takes the cube round the sphere that is square to the view. */
bool mirror_mask_meets(const struct mirror_mask *mask, const struct viewpoint *mirror,
                       struct sphere sphere) {
    vec3 at = transform_point(&mirror->view, sphere.center);
    float radius = sphere.radius;
    if (!(-at.z > radius))
        return true;
    vec2 spreads = {1 / (-at.z - radius), 1 / (-at.z + radius)};
    vec2 low = {min_float((at.x - radius) * spreads.x, (at.x - radius) * spreads.y),
                min_float((at.y - radius) * spreads.x, (at.y - radius) * spreads.y)};
    vec2 high = {max_float((at.x + radius) * spreads.x, (at.x + radius) * spreads.y),
                 max_float((at.y + radius) * spreads.x, (at.y + radius) * spreads.y)};
    const float(*lens)[4] = mirror->projection.m;
    struct cells cells =
        cells_between((vec2){low.x * lens[0][0] - lens[0][2], low.y * lens[1][1] - lens[1][2]},
                      (vec2){high.x * lens[0][0] - lens[0][2], high.y * lens[1][1] - lens[1][2]});
    uint64_t wet = 0;
    for (uint32_t row = cells.first_row; row <= cells.last_row; row++)
        wet |= mask->rows[row];
    return wet & cells.columns;
}
