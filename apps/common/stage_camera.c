/* A stage's camera, and the default lighting that goes with it. */
#include "common/stage.h"

#include "base/bounds.h"
#include "base/diagnostic.h"

#define MODEL_YAW_DEG (-38.0F)
#define MODEL_PITCH_DEG 24.0F

static float or_else(float given, float fallback) {
    return is_given(given) ? given : fallback;
}

static vec3 turned(vec3 v, float angle) {
    vec2 flat = vec2_rotate((vec2){v.x, v.y}, angle);
    return (vec3){flat.x, flat.y, v.z};
}

/* A warm key light from the upper left, a cool fill from the right, and a rim from behind. */
w3dr_result stage_follow_camera(struct stage *stage) {
    static const struct {
        vec3 direction; /* for a camera that looks along +X */
        w3dr_color color;
    } lights[STUDIO_LIGHTS] = {{{0.42F, -0.58F, -0.80F}, {0.86F, 0.82F, 0.74F}},
                               {{0.55F, 0.80F, -0.10F}, {0.22F, 0.24F, 0.29F}},
                               {{-0.90F, 0.25F, -0.30F}, {0.20F, 0.20F, 0.22F}}};
    vec3 look = vec3_sub(stage->frame.camera.target, stage->frame.camera.eye);
    for (int i = 0; i < STUDIO_LIGHTS && stage->studio_lights[i].generation; i++)
        TRY(w3dr_light_set(
            stage->scene, stage->studio_lights[i],
            &(w3dr_light_desc){.direction = turned(lights[i].direction, atan2f(look.y, look.x)),
                               .color = lights[i].color}));
    return W3DR_OK;
}

static void fit_depth_range(w3dr_camera *camera, struct sphere contents) {
    float distance = vec3_distance(camera->eye, contents.center);
    camera->far_plane = max_float((distance + contents.radius * 4) * 1.5F, 1000);
    camera->near_plane = max_float(
        min_float(vec3_distance(camera->eye, camera->target), distance + contents.radius) / 100,
        1e-3F);
}

static void leave_room_all_round(w3dr_camera *camera, struct sphere contents, float aspect) {
    vec3 back = vec3_normalize(vec3_sub(camera->eye, camera->target));
    float slope = tanf(radians(camera->hfov_deg) / 2) / max_float(aspect, 1);
    camera->target = contents.center;
    camera->eye = vec3_add_scaled(contents.center, back, contents.radius / sinf(atanf(slope)));
    fit_depth_range(camera, contents);
}

static w3dr_result game_camera(const struct stage *stage, w3dr_camera *camera) {
    const struct camera_entry *asked = &stage->file.camera;
    vec3 at = {asked->at.x, asked->at.y, 0};
    char start[32];
    snprintf(start, sizeof start, "Player_%u_Start", (unsigned)asked->player);
    if (asked->player && !w3dr_map_find_waypoint(stage->scene, start, &at))
        return report(&stage->workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(stage->name),
                      "there is no start for player %u", (unsigned)asked->player);
    *camera =
        w3dr_camera_of_game(stage->scene, at.x, at.y, or_else(asked->yaw_deg, 0), asked->height);
    return W3DR_OK;
}

static w3dr_result choose_camera(const struct stage *stage, float aspect, bool all_round,
                                 struct sphere contents, w3dr_camera *camera) {
    const struct camera_entry *asked = &stage->file.camera;
    bool has_angles = is_given(asked->yaw_deg) || is_given(asked->pitch_deg);
    if (is_given(asked->eye.x)) {
        *camera =
            (w3dr_camera){asked->eye, is_given(asked->target.x) ? asked->target : contents.center,
                          asked->up, or_else(asked->hfov_deg, 50)};
        fit_depth_range(camera, contents);
    } else if (is_given(asked->at.x) || asked->player) {
        return game_camera(stage, camera);
    } else if (stage->file.map && !has_angles) {
        *camera = w3dr_camera_over_map(stage->scene, aspect);
    } else {
        float yaw = stage->file.map ? or_else(asked->yaw_deg, 0) - 90
                                    : or_else(asked->yaw_deg, MODEL_YAW_DEG);
        *camera =
            w3dr_camera_framing(stage->scene, aspect, yaw,
                                or_else(asked->pitch_deg, stage->file.map ? 45 : MODEL_PITCH_DEG));
        if (all_round && contents.radius > 0)
            leave_room_all_round(camera, contents, aspect);
    }
    return W3DR_OK;
}

w3dr_result stage_aim(struct stage *stage, float aspect, bool all_round) {
    const struct camera_entry *asked = &stage->file.camera;
    w3dr_camera *camera = &stage->frame.camera;
    box bounds = {0};
    w3dr_scene_bounds(stage->scene, &bounds);
    stage->frame.floor_z = bounds.min.z;
    TRY(choose_camera(stage, aspect, all_round, sphere_around_box(bounds), camera));

    /* A shadow on the floor needs room too. */
    float zoom = asked->zoom * (stage->frame.floor && !is_given(asked->eye.x) ? 0.85F : 1);
    if (zoom != 1) {
        camera->eye = vec3_lerp(camera->target, camera->eye, 1 / zoom);
        camera->near_plane /= max_float(zoom * zoom, 1);
        camera->far_plane /= min_float(zoom, 1);
    }
    camera->hfov_deg = or_else(asked->hfov_deg, camera->hfov_deg);
    camera->near_plane = or_else(asked->near_plane, camera->near_plane);
    camera->far_plane = or_else(asked->far_plane, camera->far_plane);
    if (!(zoom > 0) || !(vec3_distance(camera->eye, camera->target) > 0) ||
        !vec3_is_finite(camera->eye) || camera->hfov_deg < 0 || camera->hfov_deg >= 180 ||
        camera->near_plane < 0 || !(camera->far_plane > camera->near_plane) ||
        !isfinite(camera->far_plane))
        return report(&stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                      "the camera needs an eye apart from its target, a zoom above 0, a field of "
                      "view under 180 degrees, and 0 < near < far");
    return stage_follow_camera(stage);
}

w3dr_result stage_orbit(struct stage *stage, float degrees) {
    w3dr_camera *camera = &stage->frame.camera;
    camera->eye =
        vec3_add(camera->target, turned(vec3_sub(camera->eye, camera->target), radians(degrees)));
    camera->up = turned(camera->up, radians(degrees));
    return stage_follow_camera(stage);
}
