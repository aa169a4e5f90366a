/* Facts about a map's ground at chosen points. */
#include "base/diagnostic.h"
#include "cli/info.h"

static w3dr_result describe_points(struct workspace *workspace, const w3dr_scene *scene,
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

w3dr_result describe_ground(struct workspace *workspace, const char *input, json_t *facts) {
    /* Ground queries need no art, and this layer brings none. */
    w3dr_map_desc bare = {.file = input, .layers = W3DR_LAYER_TRACKS};
    w3dr_scene *scene;
    TRY(w3dr_scene_create(workspace->assets, NULL, &scene));
    w3dr_result result = w3dr_scene_set_map(scene, &bare);
    if (result == W3DR_OK)
        result = describe_points(workspace, scene, add_list(facts, "ground"));
    w3dr_scene_destroy(scene);
    return result;
}
