/* Finds which samples of the ground lie under which polygon. That gives the soft shores, the level
 * of the waves, and the water that a camera sees most of. */
#include "game/map/water.h"

#include "base/diagnostic.h"
#include "game/map/ground.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"

#include <string.h>

/* The oldest maps lie on a sheet that reaches this far beyond the game's WaterExtent. */
#define IMPLIED_MARGIN 300.0F
enum { STEPS_FOR_AN_ELEMENT = 128 };

struct flooding {
    struct scene_map *map;
    bool *crossings; /* of one row: whether the outline crosses it just before each sample */
    uint64_t steps;
};

/* The first column or row at or beyond a coordinate, from 0 to `count`. */
static uint32_t line_from(const struct map_file *file, float coordinate, uint32_t count) {
    return MIN((uint32_t)MAX(grid_line(file, ceilf(coordinate / MAP_CELL_SIZE)), 0), count);
}

static void mark_crossings(const struct flooding *flooding, const struct map_water *polygon,
                           float y) {
    const struct map_file *file = &flooding->map->file;
    vec3 a = polygon->points[polygon->point_count - 1];
    for (uint32_t i = 0; i < polygon->point_count; a = polygon->points[i++]) {
        vec3 b = polygon->points[i];
        if ((a.y < y) == (b.y < y))
            continue;
        float x = clamp(lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), MIN(a.x, b.x), MAX(a.x, b.x));
        bool *crossing = &flooding->crossings[line_from(file, x, file->width)];
        *crossing = !*crossing;
    }
}

static struct wet_patch *patch_at(const struct scene_map *map, uint32_t i, uint32_t j) {
    return &map->ground.water.patches[j / TERRAIN_PATCH_CELLS * map->ground.terrain.patch_columns +
                                      i / TERRAIN_PATCH_CELLS];
}

/* Whether it is inside the outline does not count, since the fan of a concave lake reaches beyond.
 */
static void add_wet_sample(struct scene_map *map, const struct water_body *body, uint32_t i,
                           uint32_t j) {
    const struct map_file *file = &map->file;
    box cells =
        box_around((vec3){grid_position(file, i), grid_position(file, j), 0}, MAP_CELL_SIZE);
    cells.min.z = body->bounds.min.z;
    cells.max.z = body->bounds.max.z;
    struct wet_patch *patch = patch_at(map, MIN(i, file->width - 2), MIN(j, file->height - 2));
    patch->bounds = box_union(patch->bounds, cells);
}

/* Claims the samples inside the last body, by the even-odd rule. */
static w3dr_result flood(struct flooding *flooding, const struct map_water *polygon) {
    struct scene_map *map = flooding->map;
    const struct map_file *file = &map->file;
    struct water *water = &map->ground.water;
    struct water_body *body = &water->bodies.items[water->bodies.count - 1];
    uint32_t first_column = line_from(file, body->bounds.min.x, file->width);
    uint32_t end_column = line_from(file, body->bounds.max.x, file->width);
    uint32_t first_row = line_from(file, body->bounds.min.y, file->height);
    uint32_t end_row = line_from(file, body->bounds.max.y + 1, file->height);
    flooding->steps +=
        (uint64_t)(end_row - first_row) * (end_column - first_column + polygon->point_count);
    if (flooding->steps > (uint64_t)map->assets->host.limits.elements * STEPS_FOR_AN_ELEMENT)
        return report(&map->assets->host, DIAGNOSTIC_OVER_LIMIT, IN_FILE(map->ground.name),
                      "its water covers the ground too many times over; remove some, or raise the "
                      "limit 'elements'");

    for (uint32_t j = first_row; j < end_row; j++) {
        memset(&flooding->crossings[first_column], 0, (end_column - first_column) * sizeof(bool));
        mark_crossings(flooding, polygon, grid_position(file, j));
        bool inside = false;
        for (uint32_t i = first_column; i < end_column; i++) {
            uint32_t *over = &flooding->map->shores.body_over[j * file->width + i];
            inside = inside != flooding->crossings[i];
            if (inside && body->level > (*over ? water->bodies.items[*over - 1].level : 0))
                *over = water->bodies.count;
            if (body->bounds.max.z > (float)file->heights[j * file->width + i] * MAP_HEIGHT_STEP)
                add_wet_sample(map, body, i, j);
        }
    }
    return W3DR_OK;
}

static bool rises_above_ground(const struct terrain *terrain, box bounds) {
    for (uint32_t i = 0; i < terrain->patches.count; i++) {
        box ground = terrain->patches.items[i].bounds;
        if (bounds.max.z > ground.min.z && bounds.min.x < ground.max.x &&
            bounds.max.x > ground.min.x && bounds.min.y < ground.max.y &&
            bounds.max.y > ground.min.y)
            return true;
    }
    return false;
}

static w3dr_result add_body(struct flooding *flooding, const struct map_water *polygon) {
    struct scene_map *map = flooding->map;
    struct water *water = &map->ground.water;
    struct water_body body = {.is_river = polygon->is_river,
                              .first = water->mesh.indices.count,
                              .level = polygon->points[0].z,
                              .bounds = BOX_EMPTY};
    TRY(polygon->is_river ? water_add_river(map, polygon) : water_add_lake(map, polygon));
    body.count = water->mesh.indices.count - body.first;
    for (uint32_t i = 0; i < polygon->point_count; i++)
        body.bounds = box_with_point(body.bounds, polygon->points[i]);
    body.shows = body.count > 0 && rises_above_ground(&map->ground.terrain, body.bounds);
    flooding->steps += map->ground.terrain.patches.count;
    if (!array_push(&map->assets->host, &water->bodies, body))
        return W3DR_ERROR_MEMORY;
    return flood(flooding, polygon);
}

static w3dr_result add_bodies(struct flooding *flooding) {
    const struct scene_map *map = flooding->map;
    if (map->file.implied_water) {
        float east = clamp(map->settings.water_extent_x, 0, MAP_FARTHEST) + IMPLIED_MARGIN;
        float north = clamp(map->settings.water_extent_y, 0, MAP_FARTHEST) + IMPLIED_MARGIN;
        float z = clamp(map->settings.water_position_z, 0, MAP_FARTHEST);
        vec3 corners[] = {{-IMPLIED_MARGIN, -IMPLIED_MARGIN, z},
                          {east, -IMPLIED_MARGIN, z},
                          {east, north, z},
                          {-IMPLIED_MARGIN, north, z}};
        TRY(add_body(flooding, &(struct map_water){.point_count = 4, .points = corners}));
    }
    for (uint32_t i = 0; i < map->file.water_count; i++)
        TRY(add_body(flooding, &map->file.waters[i]));
    return W3DR_OK;
}

static float level_over(const struct scene_map *map, uint32_t sample) {
    uint32_t body = map->shores.body_over[sample];
    return body ? map->ground.water.bodies.items[body - 1].level : 0;
}

static void survey_cell(struct scene_map *map, uint32_t i, uint32_t j) {
    const struct map_file *file = &map->file;
    struct water *water = &map->ground.water;
    uint32_t at = j * file->width + i;
    float level = level_over(map, at);
    if (level == 0)
        return;
    if (level_over(map, at + 1) > 0 && level_over(map, at + file->width) > 0 &&
        level_over(map, at + file->width + 1) > 0)
        map->ground.terrain.cells[at].flags |= TERRAIN_SOFT_SHORE;
    if (level <= (float)file->heights[at] * MAP_HEIGHT_STEP)
        return;
    struct wet_patch *patch = patch_at(map, i, j);
    if (patch->samples++ == 0 || level > water->bodies.items[patch->body].level)
        patch->body = map->shores.body_over[at] - 1;
}

static vec4 color_of(const struct scene_map *map, const struct game_definitions *definitions) {
    vec3 color = vec3_of_vec4(game_water(definitions)->color);
    vec4 diffuse = game_water_set(definitions, (uint32_t)map->time_of_day - W3DR_MORNING)->diffuse;
    if (vec3_is_zero(color)) {
        color = (vec3){1, 1, 1};
    } else if (color.x >= 1 && color.y >= 1 && color.z >= 1) {
        const struct map_light *lights = map->lighting.terrain;
        color = lights[0].ambient;
        for (int i = 0; i < MAP_SET_LIGHTS; i++)
            color = vec3_add_scaled(color, lights[i].diffuse, max_float(-lights[i].direction.z, 0));
        color = vec3_mul(color, vec3_of_vec4(diffuse));
    }
    return unpack_color(pack_color(color, diffuse.w));
}

/* Most maps have water that lies wholly under the ground, and nobody misses its textures. */
static w3dr_result find_surfaces(struct scene_map *map, const char *texture) {
    struct water *water = &map->ground.water;
    bool shows = false;
    for (uint32_t i = 0; i < water->bodies.count; i++)
        shows |= water->bodies.items[i].shows;
    const struct texture *real = texture_find(map->assets, &map->ground.resource.uses, texture);
    if (!real)
        return W3DR_ERROR_MEMORY;
    TRY(surface_find(map->assets, &map->ground.resource.uses,
                     shows || !real->missing ? texture : "", STAND_IN_WATER, &water->surface));
    if (shows) {
        TRY(surface_find(map->assets, &map->ground.resource.uses, "WaterSurfaceBubbles.tga",
                         STAND_IN_WHITE, &water->bubbles));
        TRY(surface_find(map->assets, &map->ground.resource.uses, "Noise0000.tga", STAND_IN_WHITE,
                         &water->noise));
    }
    if (map->file.river_count > 0)
        TRY(surface_find(map->assets, &map->ground.resource.uses, "TWAlphaEdge.tga",
                         STAND_IN_RIVER_EDGE, &water->river_edge));
    return W3DR_OK;
}

w3dr_result water_build(struct scene_map *map, const struct game_definitions *definitions) {
    const struct host *host = &map->assets->host;
    const struct map_file *file = &map->file;
    const struct game_water *definition = game_water(definitions);
    struct water *water = &map->ground.water;
    water->color = color_of(map, definitions);
    water->additive = definition->additive;
    water->soft_shores = map->settings.soft_water_edge && definition->transparent_depth > 0;
    water->deep_opacity = saturate(definition->min_opacity);
    water->opaque_depth = max_float(definition->transparent_depth * water->deep_opacity, 0.001F);

    map->shores.body_over = ALLOCATE(host, uint32_t, file->width * file->height);
    water->patches = ALLOCATE(host, struct wet_patch, map->ground.terrain.patches.count);
    if (!map->shores.body_over || !water->patches ||
        !ground_mesh_begin_part(host, &water->mesh, water->surface))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < map->ground.terrain.patches.count; i++)
        water->patches[i].bounds = BOX_EMPTY;
    struct flooding flooding = {map, ALLOCATE(host, bool, file->width + 1)};
    w3dr_result result = flooding.crossings ? add_bodies(&flooding) : W3DR_ERROR_MEMORY;
    memory_free(host, flooding.crossings);
    TRY(result);
    for (uint32_t j = 0; j + 1 < file->height; j++)
        for (uint32_t i = 0; i + 1 < file->width; i++)
            survey_cell(map, i, j);

    if (!water->soft_shores)
        map->shores.waves.count = 0;
    if (map->shores.waves.count > 0)
        TRY(surface_find(map->assets, &map->ground.resource.uses, "wave256.tga", STAND_IN_WAVE,
                         &map->shores.wave));
    if (map->layers & W3DR_LAYER_WATER && water->bodies.count > 0)
        TRY(find_surfaces(map, definition->texture));
    return W3DR_OK;
}

float water_level_at(const struct scene_map *map, float x, float y) {
    const struct map_file *file = &map->file;
    return level_over(map, grid_sample(file, grid_line(file, roundf(x / MAP_CELL_SIZE)),
                                       grid_line(file, roundf(y / MAP_CELL_SIZE))));
}
