#include "draw/ribbon.h"

#define MAX_MITRE 2.0F /* in half widths */

/* Draws the segment up to the last point, whose left edge lies at `left` half widths from it.
 * As in the original, each edge then slides along its line of sight to where that is nearest to
 * the point. `lean` leads from the segment's line to the eye, and is 1 / that distance long. */
static void settle_last_point(struct ribbon *ribbon, vec3 left, vec3 lean) {
    const struct ribbon_point *point = &ribbon->last;
    float square = point->half_width * point->half_width;
    float share = 1 / (1 + square * vec3_dot(lean, lean));
    vec3 middle = vec3_add_scaled(point->position, lean, square * share);
    vec3 aside = vec3_scale(left, point->half_width * share);
    struct flat_point corners[4] = {
        ribbon->behind[1],
        flat_corner(vec3_sub(middle, aside), (vec2){ribbon->right_u, point->v}, point->color),
        flat_corner(vec3_add(middle, aside), (vec2){ribbon->left_u, point->v}, point->color),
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

static vec3 lean_of(const struct viewpoint *from, vec3 point, vec3 along, vec3 left) {
    if (from->lens.orthographic)
        return (vec3){0};
    vec3 across = vec3_normalize(vec3_cross(along, left));
    float distance = vec3_dot(viewpoint_toward(from, point), across);
    return fabsf(distance) > 1e-3F ? vec3_scale(across, 1 / distance) : (vec3){0};
}

void ribbon_add(struct ribbon *ribbon, struct ribbon_point point) {
    if (ribbon->point_count > 0) {
        vec3 along = vec3_sub(point.position, ribbon->last.position);
        vec3 left =
            vec3_normalize(vec3_cross(viewpoint_toward(ribbon->from, point.position), along));
        if (vec3_is_zero(left) || !vec3_is_finite(left))
            return;
        vec3 lean = lean_of(ribbon->from, point.position, along, left);
        if (ribbon->point_count > 1)
            settle_last_point(ribbon, mitre(ribbon->last_left, left),
                              vec3_lerp(ribbon->last_lean, lean, 0.5F));
        else
            settle_last_point(ribbon, left, lean);
        ribbon->last_left = left;
        ribbon->last_lean = lean;
    }
    ribbon->last = point;
    ribbon->point_count++;
}

void ribbon_end(struct ribbon *ribbon) {
    if (ribbon->point_count > 1)
        settle_last_point(ribbon, ribbon->last_left, ribbon->last_lean);
    ribbon->point_count = 0;
}
