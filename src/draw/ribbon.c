#include "draw/ribbon.h"

#define MAX_MITRE 2.0F /* in half widths */

/* Draws the segment up to the last point, whose left edge lies at `left` half widths from it. */
static void settle_last_point(struct ribbon *ribbon, vec3 left) {
    const struct ribbon_point *point = &ribbon->last;
    vec3 aside = vec3_scale(left, point->half_width);
    struct flat_point corners[4] = {ribbon->behind[1],
                                    flat_corner(vec3_sub(point->position, aside),
                                                (vec2){ribbon->right_u, point->v}, point->color),
                                    flat_corner(vec3_add(point->position, aside),
                                                (vec2){ribbon->left_u, point->v}, point->color),
                                    ribbon->behind[0]};
    ribbon->behind[0] = corners[2];
    ribbon->behind[1] = corners[1];
    if (ribbon->point_count == 1)
        return;
    struct flat_point *to = list_add_flat(ribbon->list, ribbon->from, ribbon->material, 2);
    if (to)
        flat_quad(to, corners);
}

static vec3 mitre(vec3 before, vec3 after) {
    vec3 sum = vec3_add(before, after);
    float length = vec3_length(sum);
    if (length < 1e-3F)
        return after;
    return vec3_scale(sum, min_float(2 / length, MAX_MITRE) / length);
}

void ribbon_add(struct ribbon *ribbon, struct ribbon_point point) {
    if (ribbon->point_count > 0) {
        vec3 left = vec3_normalize(vec3_cross(viewpoint_toward(ribbon->from, point.position),
                                              vec3_sub(point.position, ribbon->last.position)));
        if (vec3_is_zero(left) || !vec3_is_finite(left))
            return;
        settle_last_point(ribbon, ribbon->point_count > 1 ? mitre(ribbon->last_left, left) : left);
        ribbon->last_left = left;
    }
    ribbon->last = point;
    ribbon->point_count++;
}

void ribbon_end(struct ribbon *ribbon) {
    if (ribbon->point_count > 1)
        settle_last_point(ribbon, ribbon->last_left);
    ribbon->point_count = 0;
}
