#include "render/viewpoint.h"

#include "scene/camera.h"

#include <string.h>

vec2 frame_pixel_shift(const struct frame *frame) {
    return frame->desc.d3d8_pixel_centers == W3DR_ON
               ? (vec2){1 / (float)frame->width, -1 / (float)frame->height}
               : (vec2){0, 0};
}

static vec3 row_of(const transform *t, int row) {
    return (vec3){t->m[row][0], t->m[row][1], t->m[row][2]};
}

static mat4 projection_of(const struct frame *frame) {
    mat4 projection =
        camera_projection(&frame->desc.camera, (float)frame->width / (float)frame->height);
    vec2 shift = frame_pixel_shift(frame);
    projection.m[0][2] = -shift.x;
    projection.m[1][2] = -shift.y;
    return projection;
}

static struct viewpoint viewpoint_of(const struct frame *frame, enum pass_kind kind, vec3 position,
                                     transform view) {
    mat4 projection = projection_of(frame);
    struct viewpoint from = {kind,
                             position,
                             row_of(&view, 0),
                             row_of(&view, 1),
                             vec3_scale(row_of(&view, 2), -1),
                             view,
                             mat4_times_transform(&projection, &view)};
    from.frustum = frustum_of(&from.view_projection);
    return from;
}

struct viewpoint viewpoint_of_camera(const struct frame *frame) {
    return viewpoint_of(frame, PASS_MAIN, frame->desc.camera.eye, camera_view(&frame->desc.camera));
}

struct viewpoint viewpoint_in_mirror(const struct frame *frame, float level) {
    const transform mirror = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 2 * level}}};
    struct viewpoint from =
        viewpoint_of(frame, PASS_MIRROR, transform_point(&mirror, frame->camera.position),
                     transform_multiply(&frame->camera.view, &mirror));
    /* Depth becomes the height over the water, divided by the distance, so the near plane cuts off
     * what is under it. The cosine of the view's widest angle keeps that depth below 1. */
    mat4 projection = projection_of(frame);
    float scale = 1 / vec3_length((vec3){1 / projection.m[0][0], 1 / projection.m[1][1], 1.01F});
    const float depth_row[4] = {0, 0, scale, -level * scale};
    memcpy(from.view_projection.m[2], depth_row, sizeof depth_row);
    from.frustum = frustum_of(&from.view_projection);
    return from;
}

struct frame_constants constants_from(const struct frame *frame, const struct viewpoint *from,
                                      uint32_t width, uint32_t height) {
    struct frame_constants constants = frame->constants;
    memcpy(constants.view_projection, &from->view_projection, sizeof constants.view_projection);
    /* A mesh that faces the camera casts its shadow as the camera sees it. */
    const struct viewpoint *viewer = from->kind == PASS_SHADOW ? &frame->camera : from;
    memcpy(constants.view, &viewer->view, sizeof constants.view);
    constants.eye = viewer->position;
    constants.target_size = (vec2){(float)width, (float)height};
    constants.pixel_size = (vec2){1 / (float)width, 1 / (float)height};
    return constants;
}
