/* Places on a map, and the cameras that look at it. */
#include "base/text.h"
#include "game/map/map.h"
#include "game/world.h"

/* Narrow, so that the picture is nearly a plan. */
#define OVERVIEW_HALF_ANGLE_DEG 10.0F
/* The game's camera looks at no point higher than this, and clears the ground this far around. */
#define HIGHEST_TARGET 120.0F
#define CLEARED_REACH 40.0F

bool w3dr_map_find_waypoint(const w3dr_scene *scene, const char *name, w3dr_vec3 *position) {
    if (!scene || !map_of(scene) || !name || !position)
        return false;
    const struct map_file *file = &map_of(scene)->file;
    for (uint32_t i = 0; i < file->object_count; i++) {
        const struct map_object *object = &file->objects[i];
        if (object->kind != MAP_WAYPOINT ||
            !name_equals(map_text(object->properties, "waypointName", ""), name))
            continue;
        *position = object->position;
        position->z = w3dr_ground_height(scene, position->x, position->y);
        return true;
    }
    return false;
}

w3dr_camera w3dr_camera_over_map(const w3dr_scene *scene, float aspect) {
    box bounds = scene && map_of(scene) ? ground_bounds(&map_of(scene)->ground)
                                        : box_around((vec3){0, 0, 0}, 100);
    aspect = aspect > 0 ? clamp(aspect, 1e-4F, 1e4F) : 1;
    vec3 half = box_half_size(bounds);
    float half_width = max_float(half.x, half.y * aspect);
    /* The longer side of the picture gets the angle. */
    float tangent = tanf(radians(OVERVIEW_HALF_ANGLE_DEG)) * min_float(aspect, 1);
    float distance = half_width / tangent;
    vec3 center = box_center(bounds);
    return (w3dr_camera){.eye = {center.x, center.y, bounds.max.z + distance},
                         .target = center,
                         .up = {0, 1, 0},
                         .hfov_deg = 2 * atanf(tangent) / radians(1),
                         .near_plane = max_float(distance - 500, distance / 4),
                         .far_plane = distance + 2 * half.z + 200};
}

w3dr_camera w3dr_camera_of_game(const w3dr_scene *scene, float x, float y, float yaw_deg,
                                float height) {
    struct game_definitions none = {0};
    const struct game_settings *settings =
        scene && map_of(scene) ? &map_of(scene)->settings : game_settings(&none);
    float ground = w3dr_ground_height(scene, x, y);
    float highest = ground;
    for (int corner = 0; corner < 4; corner++)
        highest = max_float(
            highest, w3dr_ground_height(scene, x + (corner & 1 ? CLEARED_REACH : -CLEARED_REACH),
                                        y + (corner & 2 ? CLEARED_REACH : -CLEARED_REACH)));

    vec3 target = {x, y, min_float(ground, HIGHEST_TARGET)};
    float eye_z = highest + (height > 0 ? height : max_float(settings->max_camera_height, 1));
    float behind = (eye_z - target.z) / tanf(radians(clamp(settings->camera_pitch_deg, 1, 89)));
    vec2 back = vec2_rotate((vec2){0, -behind}, radians(settings->camera_yaw_deg + yaw_deg));
    return (w3dr_camera){.eye = {x + back.x, y + back.y, eye_z},
                         .target = target,
                         .up = {0, 0, 1},
                         .hfov_deg = 50,
                         .near_plane = min_float(10, (eye_z - highest) / 4),
                         .far_plane = max_float(12000, 8 * eye_z)};
}
