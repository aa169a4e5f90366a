#include "base/bounds.h"

static vec3 absolute(vec3 v) {
    return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

box box_transform(const transform *t, box b) {
    if (box_is_empty(b))
        return b;
    vec3 center = transform_point(t, box_center(b));
    vec3 half = box_half_size(b);
    vec3 reach = vec3_scale(absolute(transform_column(t, 0)), half.x);
    reach = vec3_add_scaled(reach, absolute(transform_column(t, 1)), half.y);
    reach = vec3_add_scaled(reach, absolute(transform_column(t, 2)), half.z);
    return (box){vec3_sub(center, reach), vec3_add(center, reach)};
}

struct sphere sphere_around_box(box b) {
    if (box_is_empty(b))
        return (struct sphere){0};
    return (struct sphere){box_center(b), vec3_length(box_half_size(b))};
}

/* Each plane is a sum of two rows of the matrix (Gribb and Hartmann). */
struct sphere sphere_around_triangle(const vec3 corners[3]) {
    vec3 center = vec3_scale(vec3_add(corners[0], vec3_add(corners[1], corners[2])), 1 / 3.0F);
    float square = 0;
    for (int c = 0; c < 3; c++) {
        vec3 offset = vec3_sub(corners[c], center);
        square = max_float(vec3_dot(offset, offset), square);
    }
    return (struct sphere){center, sqrtf(square)};
}

void frustum_set_plane(struct frustum *frustum, int index, vec3 normal, float offset) {
    float length = vec3_length(normal);
    if (!(length > 0))
        return;
    frustum->x[index] = normal.x / length;
    frustum->y[index] = normal.y / length;
    frustum->z[index] = normal.z / length;
    frustum->w[index] = offset / length;
}

struct frustum frustum_of(const mat4 *view_projection) {
    static const struct {
        int row;
        float sign, w_share;
    } planes[6] = {{0, 1, 1}, {0, -1, 1}, {1, 1, 1}, {1, -1, 1}, {2, 1, 0}, {2, -1, 1}};
    struct frustum frustum = {0};
    vec4 w = mat4_row(view_projection, 3);
    for (int i = 0; i < 6; i++) {
        vec4 row = mat4_row(view_projection, planes[i].row);
        vec3 normal = vec3_add_scaled(vec3_scale(vec3_of_vec4(row), planes[i].sign),
                                      vec3_of_vec4(w), planes[i].w_share);
        frustum_set_plane(&frustum, i, normal, row.w * planes[i].sign + w.w * planes[i].w_share);
    }
    return frustum;
}

bool frustum_meets_box(const struct frustum *frustum, box b) {
    vec3 center = box_center(b);
    vec3 half = box_half_size(b);
    int failed = 0;
    FOR_EACH_LANE(i, 8) {
        vec3 normal = {frustum->x[i], frustum->y[i], frustum->z[i]};
        failed += vec3_dot(normal, center) + frustum->w[i] < -vec3_dot(absolute(normal), half);
    }
    return failed == 0 && !box_is_empty(b);
}
