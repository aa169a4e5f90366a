/* Shapes a map in memory. map_writer.c turns it into a file. */
#include "forge/map_writer.h"

#include <stdlib.h>
#include <string.h>

enum { SW = 1, SE = 2, NE = 4, NW = 8, LEVEL_HEIGHT = 16 };

#define PUSH(map, array, ...)                                                                      \
    do {                                                                                           \
        if (!array_push(&(map)->host, &(map)->array, __VA_ARGS__))                                 \
            abort();                                                                               \
    } while (0)

static void *allocate(struct map_draft *map, size_t count, size_t size) {
    /* A draft is passed by value, so its host may have moved. */
    map->arena.host = &map->host;
    void *memory = arena_allocate(&map->arena, count, size);
    if (!memory)
        abort();
    return memory;
}

struct map_draft map_draft_new(uint32_t width, uint32_t height, uint32_t border,
                               const char *ground) {
    struct map_draft map = {.host = host_with_defaults(NULL),
                            .versions = {4, 8, 3, 3, 4, 3},
                            .width = width,
                            .height = height,
                            .border = border,
                            .time_of_day = 2};
    size_t count = (size_t)width * height;
    map.heights = memset(allocate(&map, count, 1), LEVEL_HEIGHT, count);
    map.cells = allocate(&map, count, sizeof *map.cells);
    map.arena.host = NULL;
    PUSH(&map, blends, (struct map_blend_record){0});
    PUSH(&map, cliff_mappings, (struct map_cliff_mapping){0});
    map_class(&map, ground, 2);
    for (uint32_t n = 0; n < count; n++)
        map.cells[n].tile = map_tile(&map, 0, n % width, n / width);
    map_set_sun(&map, (vec3){1, 1, 1}, (vec3){0, 0, 0}, (vec3){0, 0, -1});
    return map;
}

void map_draft_free(struct map_draft *map) {
    map->arena.host = &map->host;
    arena_free(&map->arena);
    array_free(&map->host, &map->classes);
    array_free(&map->host, &map->blends);
    array_free(&map->host, &map->cliff_mappings);
    array_free(&map->host, &map->objects);
    array_free(&map->host, &map->players);
    array_free(&map->host, &map->teams);
    array_free(&map->host, &map->build_lists);
    array_free(&map->host, &map->polygons);
    array_free(&map->host, &map->waves);
}

static float world_of(const struct map_draft *map, uint32_t index) {
    return ((float)index - (float)map->border) * MAP_CELL_SIZE;
}

void map_shape(struct map_draft *map, float (*height)(void *user, float x, float y), void *user) {
    for (uint32_t j = 0; j < map->height; j++)
        for (uint32_t i = 0; i < map->width; i++) {
            float steps = height(user, world_of(map, i), world_of(map, j)) / MAP_HEIGHT_STEP;
            map->heights[j * map->width + i] = (uint8_t)clamp(roundf(steps), 0, 255);
        }
    for (uint32_t j = 0; j + 1 < map->height; j++)
        for (uint32_t n = j * map->width; n + 1 < (j + 1) * map->width; n++)
            map->cells[n].is_cliff = map_cell_is_steep(&map->heights[n], map->width);
}

uint32_t map_class(struct map_draft *map, const char *ground, uint32_t width) {
    uint32_t first_tile = 0;
    for (uint32_t i = 0; i < map->classes.count; i++) {
        if (strcmp(map->classes.items[i].name, ground) == 0)
            return i;
        first_tile += map->classes.items[i].tile_count;
    }
    PUSH(map, classes, (struct map_texture_class){ground, first_tile, width * width, width});
    return map->classes.count - 1;
}

int16_t map_tile(const struct map_draft *map, uint32_t class_number, uint32_t i, uint32_t j) {
    const struct map_texture_class *class = &map->classes.items[class_number];
    uint32_t column = i % (2 * class->width);
    uint32_t row = j % (2 * class->width);
    uint32_t tile = class->first_tile + row / 2 * class->width + column / 2;
    return (int16_t)(tile * 4 + column % 2 + row % 2 * 2);
}

/* No blend covers two opposite corners, so those take a third along. */
static struct map_blend_record blend_over(uint32_t corners, int32_t tile) {
    static const struct {
        uint32_t corners;
        enum map_blend_shape shape;
        bool inverted, long_diagonal;
    } shapes[] = {{NE, BLEND_RIGHT},
                  {SE, BLEND_RIGHT, true},
                  {NW, BLEND_LEFT},
                  {SW, BLEND_LEFT, true},
                  {SE | NE, BLEND_HORIZONTAL},
                  {SW | NW, BLEND_HORIZONTAL, true},
                  {NE | NW, BLEND_VERTICAL},
                  {SW | SE, BLEND_VERTICAL, true},
                  {SE | NE | NW, BLEND_RIGHT, false, true},
                  {SW | SE | NE, BLEND_RIGHT, true, true},
                  {SW | NE | NW, BLEND_LEFT, false, true},
                  {SW | SE | NW, BLEND_LEFT, true, true}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(shapes) && (shapes[i].corners & corners) != corners)
        i++;
    return (struct map_blend_record){.tile = tile,
                                     .shape = shapes[i].shape,
                                     .inverted = shapes[i].inverted,
                                     .long_diagonal = shapes[i].long_diagonal};
}

static uint16_t find_blend(struct map_draft *map, struct map_blend_record blend) {
    for (uint32_t i = 1; i < map->blends.count; i++)
        if (memcmp(&map->blends.items[i], &blend, sizeof blend) == 0)
            return (uint16_t)i;
    PUSH(map, blends, blend);
    return (uint16_t)(map->blends.count - 1);
}

void map_paint(struct map_draft *map, const char *ground, uint32_t width,
               bool (*covers)(void *user, float x, float y), void *user) {
    uint32_t class_number = map_class(map, ground, width);
    uint32_t row = map->width;
    bool *covered = allocate(map, (size_t)row * map->height, sizeof *covered);
    for (uint32_t n = 0; n < row * map->height; n++)
        covered[n] = covers(user, world_of(map, n % row), world_of(map, n / row));

    for (uint32_t j = 0; j + 1 < map->height; j++)
        for (uint32_t i = 0; i + 1 < row; i++) {
            const bool *at = &covered[j * row + i];
            int corners = at[0] * SW | at[1] * SE | at[row + 1] * NE | at[row] * NW;
            struct map_cell *cell = &map->cells[j * row + i];
            int16_t tile = map_tile(map, class_number, i, j);
            if (corners == (SW | SE | NE | NW))
                *cell = (struct map_cell){.tile = tile, .is_cliff = cell->is_cliff};
            else if (corners != 0)
                cell->blends[cell->blends[0] != 0] =
                    find_blend(map, blend_over((uint32_t)corners, tile));
        }
}

void map_set_sun(struct map_draft *map, vec3 ambient, vec3 diffuse, vec3 direction) {
    for (int time = 0; time < MAP_TIMES_OF_DAY; time++)
        map->lighting[time].terrain[0] = map->lighting[time].objects[0] =
            (struct map_light){ambient, diffuse, vec3_normalize(direction)};
}

struct map_object *map_add_object(struct map_draft *map, const char *name, float x, float y,
                                  float yaw_deg) {
    PUSH(map, objects,
         (struct map_object){.name = name, .position = {x, y, 0}, .angle = radians(yaw_deg)});
    return &map->objects.items[map->objects.count - 1];
}

void map_add_property(struct map_draft *map, struct map_properties *to,
                      struct map_property property) {
    struct map_property *items = allocate(map, to->count + 1, sizeof *items);
    for (uint32_t i = 0; i < to->count; i++)
        items[i] = to->items[i];
    items[to->count++] = property;
    to->items = items;
}

void map_add_player(struct map_draft *map, const char *player, const char *team, uint32_t color) {
    struct map_properties properties = {0};
    map_add_property(map, &properties, TEXT_PROPERTY("playerName", player));
    map_add_property(map, &properties, INTEGER_PROPERTY("playerColor", (int32_t)color));
    PUSH(map, players, properties);
    properties = (struct map_properties){0};
    map_add_property(map, &properties, TEXT_PROPERTY("teamName", team));
    map_add_property(map, &properties, TEXT_PROPERTY("teamOwner", player));
    PUSH(map, teams, properties);
}

void map_add_waypoint(struct map_draft *map, const char *name, float x, float y) {
    struct map_properties *to = &map_add_object(map, "*Waypoints/Waypoint", x, y, 0)->properties;
    map_add_property(map, to, INTEGER_PROPERTY("waypointID", (int32_t)map->objects.count));
    map_add_property(map, to, TEXT_PROPERTY("waypointName", name));
}

void map_add_scorch(struct map_draft *map, float x, float y, float radius, int32_t type) {
    struct map_properties *to = &map_add_object(map, "Scorch", x, y, 0)->properties;
    map_add_property(map, to, INTEGER_PROPERTY("scorchType", type));
    map_add_property(map, to, REAL_PROPERTY("objectRadius", radius));
}

void map_add_light(struct map_draft *map, float x, float y, float height, uint32_t color,
                   float inner_radius, float outer_radius) {
    struct map_object *light = map_add_object(map, "*Lights/Light", x, y, 0);
    struct map_properties *to = &light->properties;
    light->position.z = -1; /* asks for the height above the ground */
    map_add_property(map, to, REAL_PROPERTY("lightHeightAboveTerrain", height));
    map_add_property(map, to, INTEGER_PROPERTY("lightDiffuseColor", (int32_t)color));
    map_add_property(map, to, REAL_PROPERTY("lightInnerRadius", inner_radius));
    map_add_property(map, to, REAL_PROPERTY("lightOuterRadius", outer_radius));
}

void map_add_road(struct map_draft *map, const char *type, const vec2 *points, uint32_t count,
                  uint32_t flags) {
    for (uint32_t i = 0; i + 1 < count; i++) {
        map_add_object(map, type, points[i].x, points[i].y, 0)->flags = flags | MAP_ROAD_START;
        map_add_object(map, type, points[i + 1].x, points[i + 1].y, 0)->flags =
            flags | MAP_ROAD_END;
    }
}

void map_add_bridge(struct map_draft *map, const char *type, vec2 from, vec2 to) {
    map_add_object(map, type, from.x, from.y, 0)->flags = MAP_BRIDGE_START;
    map_add_object(map, type, to.x, to.y, 0)->flags = MAP_BRIDGE_END;
}

static vec3 *add_polygon(struct map_draft *map, uint32_t count, bool is_river) {
    vec3 *points = allocate(map, count, sizeof *points);
    PUSH(map, polygons, (struct map_polygon){{is_river, 0, count, points}, true});
    return points;
}

void map_add_water(struct map_draft *map, const vec2 *outline, uint32_t count, float level) {
    vec3 *points = add_polygon(map, count, false);
    for (uint32_t i = 0; i < count; i++)
        points[i] = (vec3){outline[i].x, outline[i].y, level};
}

void map_add_lake(struct map_draft *map, vec2 south_west, vec2 north_east, float level) {
    vec2 outline[] = {
        south_west, {north_east.x, south_west.y}, north_east, {south_west.x, north_east.y}};
    map_add_water(map, outline, COUNT_OF(outline), level);
}

void map_add_river(struct map_draft *map, const vec2 *course, uint32_t count, float width,
                   float level) {
    /* Down the right bank from point 1, and back up the left one to point 0. */
    vec3 *points = add_polygon(map, 2 * count, true);
    for (uint32_t i = 0; i < count; i++) {
        vec2 flow = vec2_sub(course[MIN(i + 1, count - 1)], course[MAX(i, 1) - 1]);
        vec2 left = vec2_scale(vec2_left(vec2_normalize(flow)), width / 2);
        points[1 + i] = (vec3){course[i].x - left.x, course[i].y - left.y, level};
        points[i == 0 ? 0 : 2 * count - i] =
            (vec3){course[i].x + left.x, course[i].y + left.y, level};
    }
}

void map_add_wave(struct map_draft *map, vec2 shore, vec2 direction, uint32_t type) {
    PUSH(map, waves, (struct wak_wave){shore, vec2_normalize(direction), type});
}
