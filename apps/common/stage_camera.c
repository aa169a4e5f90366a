/* A stage's camera, and the default lighting that goes with it. */
#include "common/stage.h"

#include "base/bounds.h"
#include "base/diagnostic.h"
#include "base/text.h"

enum { FILM_POSES = 32, FILM_SIDES = 12 };

/* What the camera must have room for. */
struct shot {
    uint32_t poses, sides;
    bool is_film;
};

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

static w3dr_camera framing(const struct stage *stage, float aspect, float turn_deg, bool is_film) {
    const struct camera_entry *asked = &stage->file.camera;
    float yaw =
        stage->file.map ? or_else(asked->yaw_deg, 0) - 90 : or_else(asked->yaw_deg, MODEL_YAW_DEG);
    float pitch = or_else(asked->pitch_deg, stage->file.map ? 45 : MODEL_PITCH_DEG);
    if (!stage->unit.object.generation)
        return w3dr_camera_framing(stage->scene, aspect, yaw + turn_deg, pitch);
    box room = stage_room_of_unit(stage, is_film);
    return w3dr_camera_framing_object(stage->scene, stage->unit.object, &room, aspect,
                                      yaw + turn_deg, pitch);
}

static vec3 back_of(const w3dr_camera *camera) {
    return vec3_normalize(vec3_sub(camera->eye, camera->target));
}

/* How far from `center` a parallel camera that looks at it must stand, to see all that this does.
 */
static float distance_to_match(const w3dr_camera *camera, vec3 center, float aspect) {
    vec3 back = back_of(camera);
    vec3 right = vec3_normalize(vec3_cross(camera->up, back));
    vec3 offset = vec3_sub(camera->eye, center);
    float aside = max_float(fabsf(vec3_dot(offset, right)),
                            fabsf(vec3_dot(offset, vec3_cross(back, right))) * aspect);
    return vec3_dot(offset, back) + aside / tanf(radians(camera->hfov_deg) / 2);
}

/* Steps back until every sampled pose fits from every sampled side. */
static w3dr_result leave_room(struct stage *stage, float aspect, uint32_t poses, uint32_t sides) {
    box all = BOX_EMPTY;
    for (uint32_t pose = 0; pose <= poses; pose++) {
        box bounds;
        TRY(stage_try_pose(stage, pose, poses));
        if (pose < poses && w3dr_scene_subject_bounds(stage->scene, &bounds))
            all = box_union(all, bounds);
    }
    struct sphere contents = sphere_around_box(all);
    if (!(contents.radius > 0))
        return W3DR_OK;
    float distance = 0;
    for (uint32_t pose = 0; pose <= poses; pose++) {
        box bounds;
        TRY(stage_try_pose(stage, pose, poses));
        if (pose == poses || !w3dr_scene_bounds(stage->scene, &bounds))
            continue;
        for (uint32_t side = 0; side < sides; side++) {
            w3dr_camera close = framing(stage, aspect, 360 * (float)side / (float)sides, true);
            distance = max_float(distance_to_match(&close, contents.center, aspect), distance);
        }
    }
    w3dr_camera *camera = &stage->frame.camera;
    camera->eye = vec3_add_scaled(contents.center, back_of(camera), distance);
    camera->target = contents.center;
    fit_depth_range(camera, contents);
    return W3DR_OK;
}

static void make_room_for(w3dr_camera *camera, struct sphere reach, float aspect) {
    float slope = tanf(radians(camera->hfov_deg) / 2) / max_float(aspect, 1);
    /* The sphere goes round a box, whose corners are mostly empty. */
    camera->eye = vec3_add_scaled(reach.center, back_of(camera), reach.radius * 0.85F / slope);
    camera->target = reach.center;
    fit_depth_range(camera, reach);
}

static w3dr_result game_camera(const struct stage *stage, w3dr_camera *camera) {
    const struct camera_entry *asked = &stage->file.camera;
    vec3 at = {asked->at.x, asked->at.y, 0};
    char start[32];
    snprintf(start, sizeof start, "Player_%u_Start", (unsigned)asked->player);
    /* A mission has no starts, but a place for its one player's camera. */
    if (asked->player && !w3dr_map_find_waypoint(stage->scene, start, &at) &&
        !(asked->player == 1 && w3dr_map_find_waypoint(stage->scene, "InitialCameraPosition", &at)))
        return report(&stage->workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(stage->name),
                      "there is no start for player %u", (unsigned)asked->player);
    *camera =
        w3dr_camera_of_game(stage->scene, at.x, at.y, or_else(asked->yaw_deg, 0), asked->height);
    return W3DR_OK;
}

static w3dr_result choose_camera(struct stage *stage, float aspect, struct shot shot,
                                 struct sphere contents) {
    const struct camera_entry *asked = &stage->file.camera;
    w3dr_camera *camera = &stage->frame.camera;
    bool has_angles = is_given(asked->yaw_deg) || is_given(asked->pitch_deg);
    if (stage->is_plan)
        return w3dr_camera_over_playable_area(stage->scene, camera);
    if (is_given(asked->eye.x)) {
        *camera =
            (w3dr_camera){asked->eye, is_given(asked->target.x) ? asked->target : contents.center,
                          asked->up, or_else(asked->hfov_deg, 50)};
        fit_depth_range(camera, contents);
    } else if (is_given(asked->at.x) || asked->player) {
        return game_camera(stage, camera);
    } else if (stage->file.map && !has_angles) {
        *camera = w3dr_camera_over_map(stage->scene, aspect);
    } else if (stage->unit.object.generation) {
        *camera = framing(stage, aspect, 0, shot.is_film);
        struct sphere room = sphere_around_box(stage_room_of_unit(stage, true));
        if (shot.sides > 1 && room.radius > 0)
            make_room_for(camera, room, aspect);
    } else {
        *camera = framing(stage, aspect, 0, shot.is_film);
        struct sphere reach = sphere_around_box(stage->effects.reach);
        /* A particle system is framed over its life, so that any two of its moments compare. */
        bool whole_life = (shot.is_film && shot.poses == 1) || !(contents.radius > 0) ||
                          (stage->effects.is_alone &&
                           stage->file.particle_systems.count + stage->file.fx_lists.count > 0);
        if (whole_life && reach.radius > 0)
            make_room_for(camera, reach, aspect);
        else if (shot.poses * shot.sides > 1)
            return leave_room(stage, aspect, shot.poses, shot.sides);
    }
    return W3DR_OK;
}

/* Not what is blended, such as a headlight's beam or a flame. */
static bool can_stand_on(w3dr_scene *scene, w3dr_object object, uint32_t part) {
    w3dr_surface_info surface;
    return w3dr_object_get_surface(scene, object, part, 0, &surface) == W3DR_OK &&
           (name_equals(surface.blend, "opaque") || surface.alpha_test);
}

static box solid_bounds(w3dr_scene *scene, w3dr_object object) {
    box solid = BOX_EMPTY;
    w3dr_object_info info = {0};
    w3dr_object_get_info(scene, object, &info);
    for (uint32_t i = 0; i < info.sub_object_count; i++) {
        w3dr_sub_object_info part;
        if (w3dr_object_get_sub_object(scene, object, i, &part) == W3DR_OK && !part.hidden &&
            part.surface_count > 0 && part.first_lod <= info.lod && info.lod <= part.last_lod &&
            can_stand_on(scene, object, i))
            solid = box_union(solid, box_transform(&part.transform, part.bounds));
    }
    return solid;
}

/* As near to the game's ground, at 0, as it can be while it cuts nothing solid and touches
 * `bounds`. */
static float floor_level(const struct stage *stage, box bounds) {
    box solid = BOX_EMPTY;
    for (uint32_t i = 0; i < stage->actors.count && stage->actors.items[i].entry; i++)
        solid = box_union(solid, solid_bounds(stage->scene, stage->actors.items[i].object));
    solid = box_overlap(solid, bounds);
    return box_is_empty(solid) ? bounds.min.z : max_float(min_float(solid.min.z, 0), bounds.min.z);
}

#define SKY_BOX_REACH 10000.0F

static w3dr_result aim(struct stage *stage, float aspect, struct shot shot) {
    const struct camera_entry *asked = &stage->file.camera;
    w3dr_camera *camera = &stage->frame.camera;
    box bounds = {0};
    w3dr_scene_subject_bounds(stage->scene, &bounds);
    stage->frame.floor_z = floor_level(stage, bounds);
    TRY(choose_camera(stage, aspect, shot, sphere_around_box(bounds)));
    if (is_given(asked->target.x) && !is_given(asked->eye.x)) {
        camera->eye = vec3_add(camera->eye, vec3_sub(asked->target, camera->target));
        camera->target = asked->target;
    }

    bool is_fitted = !stage->file.map && !is_given(asked->eye.x) && !is_given(asked->at.x);
    stage->fitted_distance = is_fitted ? vec3_distance(camera->eye, camera->target) : 0;

    /* A shadow on the floor needs room too. */
    float zoom = asked->zoom * (stage->frame.floor && !is_given(asked->eye.x) ? 0.85F : 1);
    if (is_fitted && asked->distance > 0)
        zoom *= stage->fitted_distance / asked->distance;
    if (zoom != 1) {
        camera->eye = vec3_lerp(camera->target, camera->eye, 1 / zoom);
        camera->near_plane /= max_float(zoom * zoom, 1);
        camera->far_plane /= min_float(zoom, 1);
    }
    if (stage->file.sky_box)
        camera->far_plane = max_float(camera->far_plane, SKY_BOX_REACH);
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

w3dr_result stage_aim(struct stage *stage, float aspect) {
    return aim(stage, aspect, (struct shot){1, 1});
}

w3dr_result stage_aim_for_film(struct stage *stage, float aspect, bool orbits) {
    bool animated = false;
    for (uint32_t i = 0; i < stage->actors.count; i++)
        animated |= stage->actors.items[i].entry && stage->actors.items[i].entry->animation;
    return aim(stage, aspect,
               (struct shot){animated ? FILM_POSES : 1, orbits ? FILM_SIDES : 1, true});
}

w3dr_result stage_cut_to_playable(struct stage *stage) {
    uint32_t *size = stage->file.size;
    box area;
    TRY(w3dr_map_get_playable_area(stage->scene, &area));
    vec3 half = box_half_size(area);
    double shape = half.x / half.y;
    if (size[0] > size[1] * shape)
        size[0] = (uint32_t)fmax(round(size[1] * shape), 1);
    else
        size[1] = (uint32_t)fmax(round(size[0] / shape), 1);
    stage->is_plan = true;
    return W3DR_OK;
}

w3dr_result stage_orbit(struct stage *stage, float degrees) {
    w3dr_camera *camera = &stage->frame.camera;
    camera->eye =
        vec3_add(camera->target, turned(vec3_sub(camera->eye, camera->target), radians(degrees)));
    camera->up = turned(camera->up, radians(degrees));
    return stage_follow_camera(stage);
}
