/* The game's own triangles for water. Ripples are worked out at the vertices, and the parts of a
 * concave lake overlap, so a tidier mesh would give another picture. */
#include "base/diagnostic.h"
#include "game/map/map.h"

enum { MOST_STEPS = 50 };
#define STEP_LENGTH 40.0F

static float plan_distance(vec3 a, vec3 b) {
    return vec2_length((vec2){a.x - b.x, a.y - b.y});
}

static uint32_t steps_for(float side, float opposite_side) {
    return (uint32_t)clamp((side + opposite_side) / (2 * STEP_LENGTH), 1, MOST_STEPS);
}

static w3dr_result add_patch(struct scene_map *map, vec3 a, vec3 b, vec3 c, vec3 d) {
    const struct host *host = &map->assets->host;
    struct ground_mesh *mesh = &map->ground.water.mesh;
    uint32_t columns = steps_for(plan_distance(a, b), plan_distance(d, c));
    uint32_t rows = steps_for(plan_distance(a, d), plan_distance(b, c));
    TRY(CHECK_LIMIT(host, IN_FILE(map->ground.name), "vertices of water", mesh->vertices.count,
                    elements));
    for (uint32_t row = 0; row <= rows; row++)
        for (uint32_t column = 0; column <= columns; column++) {
            float across = (float)column / (float)columns;
            vec3 position = vec3_lerp(vec3_lerp(a, b, across), vec3_lerp(d, c, across),
                                      (float)row / (float)rows);
            uint32_t at = mesh->vertices.count;
            if (!array_push(host, &mesh->vertices, (struct ground_vertex){.position = position}))
                return W3DR_ERROR_MEMORY;
            if (row > 0 && column > 0 &&
                !ground_mesh_add_quad(host, mesh, at - columns - 1, at, at - 1, at - columns - 2))
                return W3DR_ERROR_MEMORY;
        }
    return W3DR_OK;
}

w3dr_result water_add_lake(struct scene_map *map, const struct map_water *polygon) {
    const vec3 *points = polygon->points;
    uint32_t last = polygon->point_count - 1;
    for (uint32_t i = 1; i < last; i += 2)
        TRY(add_patch(map, points[0], points[i], points[i + 1], points[MIN(i + 2, last)]));
    return W3DR_OK;
}

w3dr_result water_add_river(struct scene_map *map, const struct map_water *polygon) {
    const vec3 *points = polygon->points;
    uint32_t count = polygon->point_count;
    uint32_t start = polygon->river_start;
    uint32_t sections = count / 2;
    if (count < 4 || start >= count - 1)
        return W3DR_OK;
    float outline = 0;
    for (uint32_t i = 0; i + 1 < count; i++)
        outline += plan_distance(points[i], points[i + 1]);
    /* The texture repeats about once for each width of the upstream end. */
    float width = max_float(plan_distance(points[start], points[start + 1]), 1);
    float step = (outline / 2 - width) / (width * (float)(sections - 1));

    for (uint32_t i = 0; i < sections; i++) {
        float v = (float)i * step;
        struct ground_vertex one = {points[(start + 1 + i) % count], {1, v}};
        struct ground_vertex other = {points[(start + count - i) % count], {0, v}};
        if (!ground_mesh_add_rung(&map->assets->host, &map->ground.water.mesh, one, other, i == 0))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}
