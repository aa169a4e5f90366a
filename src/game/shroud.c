/* What the game adds to a scene's shroud: its grid and colours, and units that change in fog. */
#include "game/game.h"
#include "game/map/map.h"

static uint32_t cells_over(uint32_t samples, uint32_t border, float cell_size) {
    float span = MAP_CELL_SIZE * ((float)samples - 1 - 2 * (float)border);
    return (uint32_t)max_float(ceilf(span / cell_size), 1);
}

w3dr_result w3dr_shroud_of_game(w3dr_scene *scene, w3dr_cells_desc *cells,
                                w3dr_shroud_colors *colors) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!cells || !colors)
        return bad_argument(scene->host, "w3dr_shroud_of_game needs somewhere to put its results");
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS, &definitions));
    const struct game_settings *settings = game_settings(definitions);
    *colors = (w3dr_shroud_colors){.color = color_of_vec3(vec3_of_vec4(settings->shroud_color))};
    for (size_t i = 0; i < COUNT_OF(colors->levels); i++)
        colors->levels[i] = (uint8_t)MIN(settings->shroud_levels[i], 255);
    *cells =
        (w3dr_cells_desc){.cell_size = max_float(settings->shroud_cell_size, 1), .colors = colors};
    if (map_of(scene)) {
        const struct map_file *file = &map_of(scene)->file;
        cells->columns = cells_over(file->width, file->border, cells->cell_size);
        cells->rows = cells_over(file->height, file->border, cells->cell_size);
    }
    return W3DR_OK;
}

w3dr_result unit_freeze_in_fog(w3dr_scene *scene, struct unit *unit) {
    uint32_t before = scene->shroud.frozen_copies.count;
    for (uint32_t i = 0; i < unit->modules.count; i++)
        if (unit->modules.items[i].object.generation)
            TRY(shroud_freeze(scene, unit->modules.items[i].object));
    unit->has_changed_in_fog |= scene->shroud.frozen_copies.count > before;
    return W3DR_OK;
}

w3dr_result w3dr_object_freeze_in_fog(w3dr_scene *scene, w3dr_object object) {
    TRY(object_check(scene, object));
    TRY(objects_update(scene));
    struct unit *unit = unit_of(scene, object);
    return unit ? unit_freeze_in_fog(scene, unit) : shroud_freeze(scene, object);
}
