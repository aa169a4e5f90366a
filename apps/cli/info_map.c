/* Facts about a map, and about its ground at chosen points. */
#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/info.h"
#include "formats/map.h"

static void describe_contents(const struct map_file *map, json_t *facts) {
    static const char *const wrappers[] = {"none", "refpack", "zlib"};
    static const char *const times[] = {"morning", "afternoon", "evening", "night"};
    add_name(facts, "compression", wrappers[map->wrapper]);
    add_count(facts, "width", map->width);
    add_count(facts, "height", map->height);
    add_count(facts, "border", map->border);
    add_count(facts, "objects", map->stored_object_count);
    add_count(facts, "road_segments", map->road_count);
    add_count(facts, "bridges", map->bridge_count);
    add_count(facts, "water_polygons", map->implied_water ? 0 : map->water_count);
    add_count(facts, "rivers", map->river_count);
    add_name(facts, "time_of_day", times[map->time_of_day - 1]);
    json_object_set_new(facts, "snowy", json_boolean(map->snowy));
    json_t *list = add_list(facts, "terrain");
    for (uint32_t i = 0; i < map->class_count; i++)
        json_array_append_new(list, json_of_name(map->classes[i].name));
    list = add_list(facts, "player_starts");
    for (uint32_t i = 0; i < map->object_count; i++) {
        const struct map_object *object = &map->objects[i];
        const char *name = map_text(object->properties, "waypointName", "");
        if (object->kind == MAP_WAYPOINT && name_starts_with(name, "Player_") &&
            name_ends_with(name, "_Start"))
            json_array_append_new(list, json_pack("{so so so}", "name", json_of_name(name), "x",
                                                  json_of_number(object->position.x), "y",
                                                  json_of_number(object->position.y)));
    }
}

static w3dr_result describe_ground(struct workspace *workspace, const w3dr_scene *scene,
                                   json_t *list) {
    uint32_t position = 0;
    for (const char *text; (text = arguments_next(workspace->arguments, "--at", &position));) {
        double point[2];
        if (parse_numbers(text, point, 2) != 2 || !(fabs(point[0]) + fabs(point[1]) < FLT_MAX))
            return report(&workspace->host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                          "--at takes a point such as 120,-35.5, and not '%s'", text);
        float x = (float)point[0];
        float y = (float)point[1];
        json_array_append_new(list,
                              json_pack("{sf sf so so sb}", "x", point[0], "y", point[1], "height",
                                        json_of_number(w3dr_ground_height(scene, x, y)), "normal",
                                        json_of_vec3(w3dr_ground_normal(scene, x, y)), "cliff",
                                        w3dr_ground_is_cliff_cell(scene, x, y)));
    }
    return W3DR_OK;
}

w3dr_result describe_map(struct workspace *workspace, const char *input, const struct file *file,
                         json_t *facts) {
    struct map_file map;
    TRY(map_parse(&workspace->host, file->path, file->bytes, file->size, &map));
    describe_contents(&map, facts);
    map_file_free(&map);
    if (!arguments_find(workspace->arguments, "--at"))
        return W3DR_OK;

    /* Ground queries need no art, and this layer brings none. */
    w3dr_map_desc bare = {.file = input, .layers = W3DR_LAYER_TRACKS};
    w3dr_scene *scene;
    TRY(w3dr_scene_create(workspace->assets, NULL, &scene));
    w3dr_result result = w3dr_scene_set_map(scene, &bare);
    if (result == W3DR_OK)
        result = describe_ground(workspace, scene, add_list(facts, "ground"));
    w3dr_scene_destroy(scene);
    return result;
}
