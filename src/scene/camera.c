#include "scene/camera.h"

#include "scene/scene.h"

#include <string.h>

w3dr_camera camera_with_defaults(const w3dr_camera *camera) {
    w3dr_camera filled = *camera;
    if (vec3_is_zero(filled.up))
        filled.up.z = 1;
    filled.hfov_deg = filled.hfov_deg != 0 ? filled.hfov_deg : 50;
    filled.near_plane = filled.near_plane != 0 ? filled.near_plane : 1;
    filled.far_plane = filled.far_plane != 0 ? filled.far_plane : 1000;
    return filled;
}

bool camera_is_sound(const w3dr_camera *camera) {
    float distance = vec3_distance(camera->eye, camera->target);
    return distance > 0 && isfinite(distance) && vec3_is_finite(camera->up) &&
           camera->hfov_deg > 0 && camera->hfov_deg < 180 && camera->near_plane > 0 &&
           camera->far_plane > camera->near_plane && isfinite(camera->far_plane);
}

transform camera_view(const w3dr_camera *camera) {
    vec3 back = vec3_normalize(vec3_sub(camera->eye, camera->target));
    vec3 right = vec3_normalize(vec3_cross(camera->up, back));
    if (vec3_is_zero(right)) /* it looks along `up`; put north, or else the sky, at the top */
        right = vec3_normalize(
            vec3_cross(fabsf(back.z) > 0.5F ? (vec3){0, 1, 0} : (vec3){0, 0, 1}, back));
    vec3 up = vec3_cross(back, right);
    return (transform){{{right.x, right.y, right.z, -vec3_dot(right, camera->eye)},
                        {up.x, up.y, up.z, -vec3_dot(up, camera->eye)},
                        {back.x, back.y, back.z, -vec3_dot(back, camera->eye)}}};
}

mat4 camera_projection(const w3dr_camera *camera, float aspect) {
    float zoom = 1 / tanf(radians(camera->hfov_deg) / 2);
    float depth = camera->far_plane / (camera->near_plane - camera->far_plane);
    return (mat4){{{zoom, 0, 0, 0},
                   {0, zoom * aspect, 0, 0},
                   {0, 0, depth, depth * camera->near_plane},
                   {0, 0, -1, 0}}};
}

void w3dr_camera_matrix(const w3dr_camera *camera, float aspect, float matrix[16]) {
    if (!camera || !matrix)
        return;
    w3dr_camera filled = camera_with_defaults(camera);
    transform view = camera_view(&filled);
    mat4 projection = camera_projection(&filled, aspect);
    mat4 product = mat4_times_transform(&projection, &view);
    memcpy(matrix, product.m, sizeof product.m);
}
