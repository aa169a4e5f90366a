#include "draw/camera.h"

#include <string.h>

#define DEFAULT_HFOV_DEG 50.0F

static bool has_view_plane(const w3dr_camera *camera) {
    return camera->left != 0 || camera->right != 0 || camera->bottom != 0 || camera->top != 0;
}

static struct lens lens_of(const w3dr_camera *camera, float aspect) {
    struct lens lens = {{camera->left, camera->bottom},
                        {camera->right, camera->top},
                        camera->near_plane != 0 ? camera->near_plane : 1,
                        camera->far_plane != 0 ? camera->far_plane : 1000,
                        camera->orthographic};
    if (!has_view_plane(camera)) {
        float half = tanf(radians(camera->hfov_deg != 0 ? camera->hfov_deg : DEFAULT_HFOV_DEG) / 2);
        lens.high = (vec2){half, half / aspect};
        lens.low = vec2_scale(lens.high, -1);
    }
    return lens;
}

static bool is_span(float low, float high) {
    return high > low && isfinite(high - low) && isfinite(1 / (high - low));
}

bool camera_is_sound(const w3dr_camera *camera) {
    struct lens lens = lens_of(camera, 1);
    return is_span(0, vec3_distance(camera->eye, camera->target)) && vec3_is_finite(camera->up) &&
           (has_view_plane(camera) ||
            (!lens.orthographic && camera->hfov_deg >= 0 && camera->hfov_deg < 180)) &&
           is_span(lens.low.x, lens.high.x) && is_span(lens.low.y, lens.high.y) &&
           is_span(lens.near_plane, lens.far_plane) && (lens.orthographic || lens.near_plane > 0);
}

transform camera_view(const w3dr_camera *camera) {
    vec3 back = vec3_normalize(vec3_sub(camera->eye, camera->target));
    vec3 right =
        vec3_normalize(vec3_cross(vec3_is_zero(camera->up) ? (vec3){0, 0, 1} : camera->up, back));
    if (vec3_is_zero(right)) /* it looks along `up`; put north, or else the sky, at the top */
        right = vec3_normalize(
            vec3_cross(fabsf(back.z) > 0.5F ? (vec3){0, 1, 0} : (vec3){0, 0, 1}, back));
    vec3 up = vec3_cross(back, right);
    return (transform){{{right.x, right.y, right.z, -vec3_dot(right, camera->eye)},
                        {up.x, up.y, up.z, -vec3_dot(up, camera->eye)},
                        {back.x, back.y, back.z, -vec3_dot(back, camera->eye)}}};
}

static mat4 projection_of(const struct lens *lens, vec2 pixel_shift) {
    vec2 size = vec2_sub(lens->high, lens->low);
    vec2 sum = vec2_add(lens->high, lens->low);
    vec2 shift = vec2_sub(pixel_shift, (vec2){sum.x / size.x, sum.y / size.y});
    float range = lens->near_plane - lens->far_plane;
    if (lens->orthographic)
        return (mat4){{{2 / size.x, 0, 0, shift.x},
                       {0, 2 / size.y, 0, shift.y},
                       {0, 0, 1 / range, lens->near_plane / range},
                       {0, 0, 0, 1}}};
    float depth = lens->far_plane / range;
    return (mat4){{{2 / size.x, 0, -shift.x, 0},
                   {0, 2 / size.y, -shift.y, 0},
                   {0, 0, depth, depth * lens->near_plane},
                   {0, 0, -1, 0}}};
}

static vec3 row_of(const transform *t, int row) {
    return (vec3){t->m[row][0], t->m[row][1], t->m[row][2]};
}

static void set_view(struct viewpoint *from, transform view) {
    from->view = view;
    from->right = row_of(&view, 0);
    from->up = row_of(&view, 1);
    from->forward = vec3_scale(row_of(&view, 2), -1);
    from->view_projection = mat4_times_transform(&from->projection, &view);
    from->frustum = frustum_of(&from->view_projection);
}

struct viewpoint viewpoint_of_camera(const w3dr_camera *camera, float width, float height,
                                     bool d3d8_centers) {
    struct viewpoint from = {VIEW_OF_CAMERA, camera->eye, .lens = lens_of(camera, width / height)};
    if (d3d8_centers)
        from.pixel_shift = (vec2){1 / width, -1 / height};
    from.projection = projection_of(&from.lens, from.pixel_shift);
    set_view(&from, camera_view(camera));
    return from;
}

struct viewpoint viewpoint_in_mirror(const struct viewpoint *camera, float level) {
    const transform mirror = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 2 * level}}};
    struct viewpoint from = *camera;
    from.kind = VIEW_IN_MIRROR;
    from.position = transform_point(&mirror, camera->position);
    set_view(&from, transform_multiply(&camera->view, &mirror));
    /* Depth becomes the height over the water, divided by the distance, so the near plane cuts off
     * what is under it. The cosine of the view's widest angle keeps that depth below 1. */
    const struct lens *lens = &from.lens;
    float scale = 1 / vec3_length((vec3){max_float(-lens->low.x, lens->high.x),
                                         max_float(-lens->low.y, lens->high.y), 1.01F});
    const float depth_row[4] = {0, 0, scale, -level * scale};
    memcpy(from.view_projection.m[2], depth_row, sizeof depth_row);
    from.frustum = frustum_of(&from.view_projection);
    return from;
}

vec3 viewpoint_point(const struct viewpoint *from, vec2 in_window, float depth) {
    vec2 aside = vec2_scale(in_window, lens_spread(&from->lens, depth));
    vec3 ahead = vec3_add_scaled(from->position, from->forward, depth);
    return vec3_add_scaled(vec3_add_scaled(ahead, from->right, aside.x), from->up, aside.y);
}

float viewpoint_coverage(const struct viewpoint *from, struct sphere sphere) {
    vec2 window = vec2_sub(from->lens.high, from->lens.low);
    float radius =
        sphere.radius / lens_spread(&from->lens, vec3_distance(sphere.center, from->position));
    return PI * radius * radius / (window.x * window.y);
}

w3dr_camera w3dr_camera_at(const w3dr_transform *place) {
    transform at = place ? *place : TRANSFORM_IDENTITY;
    vec3 eye = transform_origin(&at);
    /* A target as far as the eye is from the origin loses no digits of the direction. */
    float reach = max_float(vec3_length(eye), 1);
    return (w3dr_camera){eye, vec3_add_scaled(eye, transform_column(&at, 2), -reach),
                         transform_column(&at, 1)};
}

void w3dr_camera_matrix(const w3dr_camera *camera, float aspect, float matrix[16]) {
    if (!camera || !matrix)
        return;
    struct viewpoint from = viewpoint_of_camera(camera, aspect, 1, false);
    memcpy(matrix, from.view_projection.m, sizeof from.view_projection.m);
}

static bool can_project(const w3dr_camera *camera, float width, float height, vec3 given,
                        const vec3 *result) {
    return camera && result && camera_is_sound(camera) && is_span(0, width) && is_span(0, height) &&
           vec3_is_finite(given);
}

w3dr_result w3dr_camera_project(const w3dr_camera *camera, float width, float height,
                                w3dr_vec3 point, w3dr_vec3 *pixel) {
    if (!can_project(camera, width, height, point, pixel))
        return W3DR_ERROR_ARGUMENT;
    struct lens lens = lens_of(camera, width / height);
    transform view = camera_view(camera);
    vec3 at = transform_vector(&view, vec3_sub(point, camera->eye));
    float spread = lens_spread(&lens, -at.z);
    if (!(spread > 0))
        return W3DR_ERROR_NOT_FOUND;
    *pixel = (vec3){width * (at.x / spread - lens.low.x) / (lens.high.x - lens.low.x),
                    height * (lens.high.y - at.y / spread) / (lens.high.y - lens.low.y), -at.z};
    return W3DR_OK;
}

w3dr_result w3dr_camera_unproject(const w3dr_camera *camera, float width, float height,
                                  w3dr_vec3 pixel, w3dr_vec3 *point) {
    if (!can_project(camera, width, height, pixel, point))
        return W3DR_ERROR_ARGUMENT;
    struct viewpoint from = viewpoint_of_camera(camera, width, height, false);
    vec2 in_window = {lerp(from.lens.low.x, from.lens.high.x, pixel.x / width),
                      lerp(from.lens.high.y, from.lens.low.y, pixel.y / height)};
    *point = viewpoint_point(&from, in_window, pixel.z);
    return W3DR_OK;
}
