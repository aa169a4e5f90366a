#include "base/text.h"
#include "game/game.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"

enum { VERTICES_A_STEP = 256 };
#define WATER_CLOCK_MS 16500.0 /* in which the game's water clock gains 1 */

static uint32_t vertex_count(const struct water_grid *grid) {
    return (grid->rules.columns + 1) * (grid->rules.rows + 1);
}

static const struct game_water_grid *rules_for(const w3dr_scene *scene,
                                               const struct game_settings *settings) {
    vec3 place;
    for (int i = 0; i < GAME_WATER_GRIDS; i++) {
        const struct game_water_grid *rules = &settings->water_grids[i];
        if (rules->map && rules->cell_size >= 0.01F &&
            name_equals(path_base_name(rules->map), path_base_name(map_of(scene)->desc.file)))
            return w3dr_map_find_waypoint(scene, "WaveGuide1", &place) ? rules : NULL;
    }
    return NULL;
}

w3dr_result water_grid_start(w3dr_scene *scene) {
    struct scene_map *map = map_of(scene);
    struct water_grid *grid = &map->water_grid;
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS, &definitions));
    const struct game_water_grid *rules = rules_for(scene, game_settings(definitions));
    if (!rules)
        return W3DR_OK;
    TRY(CHECK_LIMIT(scene->host, IN_FILE(map->ground.name), "vertices of the water grid",
                    (rules->columns + 1ULL) * (rules->rows + 1ULL), elements));
    const struct game_water_set *set =
        game_water_set(definitions, (uint32_t)map->time_of_day - W3DR_MORNING);
    *grid = (struct water_grid){.rules = *rules,
                                .color = set->diffuse,
                                .uv_step = set->repeat_count * rules->cell_size / 6400,
                                .shows = map->file.river_count == 0};
    grid->rules.map = NULL;
    grid->color.w = saturate(grid->color.w - 32 / 255.0F);
    TRY(surface_find(map->assets, &map->ground.resource.uses, game_water(definitions)->texture,
                     STAND_IN_WATER, &grid->surface));
    grid->vertices = ALLOCATE(scene->host, struct water_vertex, vertex_count(grid));
    return grid->vertices ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result water_grid_tick(w3dr_scene *scene) {
    struct water_grid *grid = &map_of(scene)->water_grid;
    if (!grid->moves)
        return W3DR_OK;
    float pull = 3 * per_tick(per_tick(fabsf(map_of(scene)->settings.gravity)));
    grid->moves = false;
    for (struct water_vertex *at = grid->vertices; at < grid->vertices + vertex_count(grid); at++) {
        if (at->speed == 0 && at->height == at->resting_height)
            continue;
        at->speed = 0.93F * at->speed + (at->height < at->resting_height ? pull : -pull);
        at->height += at->speed;
        if (fabsf(at->height - at->resting_height) < 1 && fabsf(at->speed) < 1)
            *at = (struct water_vertex){at->resting_height, at->resting_height};
        grid->moves = true;
    }
    return scene_spend(scene, vertex_count(grid) / VERTICES_A_STEP);
}

/* `east` is a step along a row. */
static vec3 position_of(const struct water_grid *grid, vec2 east, uint32_t i, uint32_t j) {
    vec2 place = vec2_add(vec2_scale(east, (float)i), vec2_scale(vec2_left(east), (float)j));
    return vec3_add(
        grid->rules.corner,
        (vec3){place.x, place.y, grid->vertices[j * (grid->rules.columns + 1) + i].height});
}

static float v_of_row(const struct water_grid *grid, uint32_t j, double clock) {
    double ripple =
        0.02 * cos(3 * clock) * sin(25 * clock + PI * (double)j * grid->rules.cell_size / 80);
    return (float)j * grid->uv_step + (float)(fmod(clock, 1) + ripple);
}

/* Of cells, if it is in sight. False when out of memory. */
static bool add_row(const struct water_grid *grid, struct draw_list *list, uint32_t j,
                    double clock) {
    struct ground_mesh *mesh = &list->ground.strips;
    vec2 east = vec2_rotate((vec2){grid->rules.cell_size, 0}, radians(grid->rules.angle_deg));
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i <= grid->rules.columns; i++)
        bounds = box_with_point(box_with_point(bounds, position_of(grid, east, i, j)),
                                position_of(grid, east, i, j + 1));
    if (!frustum_meets_box(&list->pass->camera.frustum, bounds))
        return true;
    const float v[2] = {v_of_row(grid, j, clock), v_of_row(grid, j + 1, clock)};
    for (uint32_t i = 0; i <= grid->rules.columns; i++) {
        struct ground_vertex ends[2];
        for (uint32_t n = 0; n < 2; n++)
            ends[n] = (struct ground_vertex){position_of(grid, east, i, j + n),
                                             {(float)i * grid->uv_step, v[n]},
                                             AXIS_Z,
                                             grid->color.w};
        if (!ground_mesh_add_rung(list->host, mesh, ends[0], ends[1], i == 0))
            return false;
    }
    return true;
}

void water_grid_submit(const w3dr_scene *scene, struct draw_list *list) {
    const struct water_grid *grid = &map_of(scene)->water_grid;
    if (!grid->vertices || !grid->shows || !map_of(scene)->ground.shows_water)
        return;
    list->pass->ground.hides_rivers = true;
    /* Only a stand-in has a colour, so the texture goes as one. */
    struct ground_surface surface = {
        NULL, surface_texture(&grid->surface),
        vec4_of(vec3_mul(vec3_of_vec4(surface_tint(&grid->surface)), vec3_of_vec4(grid->color)),
                1)};
    bool has_room = ground_mesh_begin_part(list->host, &list->ground.strips, surface);
    for (uint32_t j = 0; j < grid->rules.rows && has_room; j++)
        has_room = add_row(grid, list, j, (double)scene->time / WATER_CLOCK_MS);
    list_check(list, has_room);
}

/* Of the vertices along one axis that are within `reach` of `place`, all in cells. */
static struct range vertices_near(float place, float reach, uint32_t cells) {
    float first = clamp(ceilf(place - reach), 0, (float)cells + 1);
    float end = clamp(floorf(place + reach) + 1, first, (float)cells + 1);
    return (struct range){(uint32_t)first, (uint32_t)(end - first)};
}

w3dr_result w3dr_map_push_water(w3dr_scene *scene, float x, float y, float height, float speed) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!(fabsf(x) + fabsf(y) + fabsf(height) + fabsf(speed) < 1e9F))
        return bad_argument(scene->host, "a push of the water needs numbers within a billion");
    struct water_grid *grid = map_of(scene) ? &map_of(scene)->water_grid : NULL;
    if (!grid || !grid->vertices)
        return report(
            scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
            "there is no water grid; it needs a map that has the waypoint WaveGuide1, and "
            "is named by one of GameData's VertexWaterAvailableMaps1 to 4");
    const struct game_water_grid *rules = &grid->rules;
    vec2 place =
        vec2_rotate((vec2){x - rules->corner.x, y - rules->corner.y}, -radians(rules->angle_deg));
    float reach = rules->push_reach / rules->cell_size;
    struct range columns = vertices_near(place.x / rules->cell_size, reach, rules->columns);
    struct range rows = vertices_near(place.y / rules->cell_size, reach, rules->rows);
    for (uint32_t j = rows.first; j < range_end(rows); j++)
        for (uint32_t i = columns.first; i < range_end(columns); i++) {
            struct water_vertex *vertex = &grid->vertices[j * (rules->columns + 1) + i];
            vertex->resting_height = height;
            vertex->speed += per_tick(speed);
        }
    grid->shows = grid->moves = true;
    return W3DR_OK;
}
