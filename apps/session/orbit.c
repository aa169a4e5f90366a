#include "session/orbit.h"

#include "base/bounds.h"

#define DEGREES_PER_WIDTH 400.0F

static vec3 direction(float yaw_deg, float pitch_deg) {
    float yaw = radians(yaw_deg);
    float pitch = radians(pitch_deg);
    return (vec3){cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)};
}

static float limit_pitch(float degrees) {
    return clamp(degrees, -89.5F, 89.5F);
}

static float width_at(const struct orbit *orbit, float depth) {
    return 2 * depth * tanf(radians(orbit->hfov_deg) / 2);
}

struct orbit orbit_from(w3dr_scene *scene, const w3dr_camera *camera, float back) {
    vec3 out = vec3_sub(camera->eye, camera->target);
    float level = hypotf(out.x, out.y);
    box all = {camera->target, camera->target};
    w3dr_scene_bounds(scene, &all);
    struct sphere around = sphere_around_box(all);
    return (struct orbit){
        .target = camera->target,
        /* From straight above, north is up. */
        .yaw_deg = level > vec3_length(out) * 1e-3F ? atan2f(out.y, out.x) / radians(1) : -90,
        .pitch_deg = limit_pitch(atan2f(out.z, level) / radians(1)),
        .distance = max_float(vec3_length(out) * back, 0.01F),
        .hfov_deg = camera->hfov_deg > 0 ? camera->hfov_deg : 50,
        .middle = around.center,
        .reach = around.radius};
}

void orbit_widen_to(struct orbit *orbit, float hfov_deg) {
    float width = width_at(orbit, orbit->distance);
    orbit->hfov_deg = max_float(orbit->hfov_deg, hfov_deg);
    orbit->distance = width / width_at(orbit, 1);
}

void orbit_look_at(struct orbit *orbit, box bounds) {
    struct sphere around = sphere_around_box(bounds);
    orbit->target = around.center;
    orbit->distance = max_float(around.radius, 0.5F) * 4.4F / width_at(orbit, 1);
    orbit->game_height = 0;
}

void orbit_use_game_camera(struct orbit *orbit, w3dr_scene *scene, bool on) {
    if (on) {
        w3dr_camera usual = w3dr_camera_of_game(scene, orbit->target.x, orbit->target.y, 0, 0);
        orbit->target = usual.target;
        orbit->game_height = max_float(usual.eye.z - usual.target.z, 1);
    } else if (orbit->game_height > 0) {
        w3dr_camera now = orbit_camera(orbit, scene, 0);
        *orbit = orbit_from(scene, &now, 1);
    }
}

void orbit_follow(struct orbit *orbit, vec3 anchor) {
    vec3 step = vec3_sub(anchor, orbit->anchor);
    orbit->target = vec3_add(orbit->target, step);
    orbit->middle = vec3_add(orbit->middle, step);
    orbit->anchor = anchor;
}

void orbit_turn(struct orbit *orbit, float right, float down) {
    orbit->yaw_deg -= right * DEGREES_PER_WIDTH;
    orbit->pitch_deg = limit_pitch(orbit->pitch_deg + down * DEGREES_PER_WIDTH);
}

/* On a map it slides over the ground. */
void orbit_pan(struct orbit *orbit, const w3dr_scene *scene, float right, float down) {
    w3dr_map_info map;
    bool on_map = w3dr_map_get_info(scene, &map) == W3DR_OK;
    w3dr_camera now = orbit_camera(orbit, scene, 0);
    float width = width_at(orbit, vec3_distance(now.eye, now.target));
    vec3 upward = direction(orbit->yaw_deg, on_map ? 180 : orbit->pitch_deg + 90);
    vec3 target = vec3_add_scaled(orbit->target, direction(orbit->yaw_deg - 90, 0), right * width);
    orbit->target = vec3_add_scaled(target, upward, down * width);
    if (on_map)
        orbit->target.z = w3dr_ground_height(scene, orbit->target.x, orbit->target.y);
}

void orbit_zoom(struct orbit *orbit, float notches) {
    float factor = powf(0.87F, notches);
    if (orbit->game_height > 0)
        orbit->game_height = clamp(orbit->game_height * factor, 20, 3000);
    else
        orbit->distance = clamp(orbit->distance * factor, 0.01F, 1e6F);
}

w3dr_camera orbit_camera(const struct orbit *orbit, const w3dr_scene *scene, float aside) {
    if (orbit->game_height > 0) {
        w3dr_camera camera = w3dr_camera_of_game(scene, orbit->target.x, orbit->target.y,
                                                 orbit->yaw_deg + 90, orbit->game_height);
        return w3dr_camera_shaken(scene, &camera);
    }
    /* Shots, animations and particles stray beyond the bounds that the scene had at first. */
    enum { LONGEST_SHOT = 500 };
    vec3 aim = vec3_add_scaled(orbit->target, direction(orbit->yaw_deg - 90, 0),
                               aside * width_at(orbit, orbit->distance));
    vec3 eye = vec3_add_scaled(aim, direction(orbit->yaw_deg, orbit->pitch_deg), orbit->distance);
    float farthest = vec3_distance(eye, orbit->middle) + max_float(2 * orbit->reach, LONGEST_SHOT);
    return (w3dr_camera){.eye = eye,
                         .target = aim,
                         .hfov_deg = orbit->hfov_deg,
                         .near_plane = orbit->distance / 40,
                         .far_plane = max_float(farthest, 3 * orbit->distance)};
}
