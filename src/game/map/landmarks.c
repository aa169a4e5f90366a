/* What a map's author has marked, and what its players look for first. */
#include "base/diagnostic.h"
#include "base/text.h"
#include "game/game.h"
#include "game/map/map.h"
#include "game/world.h"

#include <string.h>
#include <w3dr/overview.h>

w3dr_result w3dr_map_get_playable_area(const w3dr_scene *scene, w3dr_box *area) {
    if (!scene || !area)
        return W3DR_ERROR_ARGUMENT;
    if (!map_of(scene))
        return W3DR_ERROR_NOT_FOUND;
    *area = ground_bounds(&map_of(scene)->ground);
    vec2 corner = map_of(scene)->file.playable_corner;
    corner = (vec2){min_float(corner.x, area->max.x), min_float(corner.y, area->max.y)};
    if (corner.x > 0 && corner.y > 0)
        *area = (box){{0, 0, area->min.z}, {corner.x, corner.y, area->max.z}};
    return W3DR_OK;
}

w3dr_result w3dr_camera_over_playable_area(const w3dr_scene *scene, w3dr_camera *camera) {
    enum { HEADROOM = 500 }; /* for what stands on the highest ground */
    box area;
    if (!camera)
        return W3DR_ERROR_ARGUMENT;
    TRY(w3dr_map_get_playable_area(scene, &area));
    vec3 center = box_center(area);
    vec3 half = box_half_size(area);
    /* From afar, since the water's shine depends on where the eye is. */
    float distance = 4 * max_float(half.x, half.y) + 2 * HEADROOM;
    *camera = (w3dr_camera){.eye = {center.x, center.y, area.max.z + distance},
                            .target = center,
                            .up = {0, 1, 0},
                            .near_plane = distance - HEADROOM,
                            .far_plane = distance + 2 * half.z + HEADROOM,
                            .left = -half.x,
                            .right = half.x,
                            .bottom = -half.y,
                            .top = half.y,
                            .orthographic = true};
    return W3DR_OK;
}

/* The N of Player_N_Start, or 0. */
static uint32_t player_of(const char *waypoint) {
    static const char prefix[] = "Player_";
    if (!name_starts_with(waypoint, prefix))
        return 0;
    uint32_t player = 0;
    for (waypoint += strlen(prefix); *waypoint >= '0' && *waypoint <= '9' && player < 100;
         waypoint++)
        player = player * 10 + (uint32_t)(*waypoint - '0');
    return name_equals(waypoint, "_Start") ? player : 0;
}

static uint32_t kinds_of(const struct game_definitions *definitions, const char *name) {
    const struct game_object *object = game_object(definitions, name);
    if (object)
        return object->kinds;
    return name_starts_with(name, "Tech")     ? KIND_TECH_BUILDING
           : name_starts_with(name, "Supply") ? KIND_SUPPLY_SOURCE_ON_PREVIEW
                                              : 0;
}

/* False if it is no landmark. */
static bool describe(const struct game_definitions *definitions, const struct map_object *object,
                     w3dr_landmark *landmark) {
    *landmark =
        (w3dr_landmark){.name = object->name, .point_count = 1, .points = &object->position};
    if (object->kind == MAP_WAYPOINT) {
        landmark->name = map_text(object->properties, "waypointName", "");
        landmark->player = player_of(landmark->name);
        landmark->kind = landmark->player ? W3DR_LANDMARK_START : W3DR_LANDMARK_WAYPOINT;
        return true;
    }
    uint32_t kinds = object->kind == MAP_THING ? kinds_of(definitions, object->name) : 0;
    landmark->kind = kinds & KIND_TECH_BUILDING ? W3DR_LANDMARK_TECH : W3DR_LANDMARK_SUPPLIES;
    return kinds & (KIND_TECH_BUILDING | KIND_SUPPLY_SOURCE_ON_PREVIEW);
}

w3dr_result w3dr_map_list_landmarks(w3dr_scene *scene, w3dr_landmark_visitor visit, void *user) {
    if (!scene || !visit)
        return W3DR_ERROR_ARGUMENT;
    if (!map_of(scene))
        return W3DR_ERROR_NOT_FOUND;
    const struct game_definitions *definitions = NULL;
    TRY(game_need(scene, GAME_OBJECTS, &definitions));
    const struct map_file *file = &map_of(scene)->file;
    for (uint32_t i = 0; i < file->trigger_count; i++)
        visit(user, &(w3dr_landmark){.kind = W3DR_LANDMARK_TRIGGER,
                                     .name = file->triggers[i].name,
                                     .point_count = file->triggers[i].point_count,
                                     .points = file->triggers[i].points});
    for (uint32_t i = 0; i < file->link_count; i++)
        visit(user, &(w3dr_landmark){.kind = W3DR_LANDMARK_LINK,
                                     .name = "",
                                     .point_count = 2,
                                     .points = file->links[i].ends});
    for (uint32_t i = 0; i < file->object_count; i++) {
        w3dr_landmark landmark;
        if (describe(definitions, &file->objects[i], &landmark))
            visit(user, &landmark);
    }
    return W3DR_OK;
}
