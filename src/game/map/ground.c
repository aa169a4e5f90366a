/* A host that simulates the game must get the game's own answers, so their oddities are kept. */
#include "game/map/ground.h"

#include "game/map/map.h"
#include "game/world.h"

/* A cell, and how far into it a place lies. */
struct cell_place {
    int i, j;
    float east, north;
    bool on_rim; /* where the game does not interpolate */
};

static struct cell_place cell_place_of(const struct map_file *file, float x, float y) {
    x *= 1 / MAP_CELL_SIZE;
    y *= 1 / MAP_CELL_SIZE;
    int i = grid_line(file, floorf(x));
    int j = grid_line(file, floorf(y));
    bool on_rim = i < 1 || j < 1 || i > (int)file->width - 3 || j > (int)file->height - 3;
    return (struct cell_place){i, j, x - floorf(x), y - floorf(y), on_rim};
}

/* Even a flipped cell is split from corner 0 to corner 2 here. */
float ground_height(const struct map_file *file, float x, float y) {
    struct cell_place at = cell_place_of(file, x, y);
    float first = (float)grid_height(file, at.i, at.j);
    if (at.on_rim)
        return first * MAP_HEIGHT_STEP;
    bool northern = at.north > at.east;
    float side = (float)grid_height(file, at.i + !northern, at.j + northern);
    float opposite = (float)grid_height(file, at.i + 1, at.j + 1);
    return MAP_HEIGHT_STEP * (first + max_float(at.east, at.north) * (side - first) +
                              min_float(at.east, at.north) * (opposite - side));
}

/* Not the bilinear blend of the corners: the game mixes two of them up. */
vec3 ground_normal(const struct map_file *file, float x, float y) {
    struct cell_place at = cell_place_of(file, x, y);
    if (at.on_rim)
        return (vec3){0, 0, 1};
    vec3 south_west = grid_normal(file, at.i, at.j);
    vec3 south_east = grid_normal(file, at.i + 1, at.j);
    vec3 north_east = grid_normal(file, at.i + 1, at.j + 1);
    vec3 north_west = grid_normal(file, at.i, at.j + 1);
    vec3 south = vec3_lerp(south_west, (vec3){south_east.x, north_west.y, north_west.z}, at.east);
    return vec3_normalize(vec3_lerp(south, vec3_lerp(south_east, north_east, at.east), at.north));
}

/* Unlike the height, this rounds toward zero. */
static uint32_t cell_under(const struct map_file *file, float x, float y) {
    int i = grid_line(file, truncf(x / MAP_CELL_SIZE));
    int j = grid_line(file, truncf(y / MAP_CELL_SIZE));
    return grid_sample(file, MIN(i, (int)file->width - 2), MIN(j, (int)file->height - 2));
}

bool ground_is_cliff(const struct map_file *file, float x, float y) {
    return file->cells[cell_under(file, x, y)].is_cliff;
}

float ground_highest_corner(const struct map_file *file, float x, float y) {
    const uint8_t *south = &file->heights[cell_under(file, x, y)];
    const uint8_t *north = south + file->width;
    return MAP_HEIGHT_STEP * (float)MAX(MAX(south[0], south[1]), MAX(north[0], north[1]));
}

float w3dr_ground_height(const w3dr_scene *scene, float x, float y) {
    return scene && map_of(scene) ? ground_height(&map_of(scene)->file, x, y) : 0;
}

w3dr_vec3 w3dr_ground_normal(const w3dr_scene *scene, float x, float y) {
    return scene && map_of(scene) ? ground_normal(&map_of(scene)->file, x, y) : (vec3){0, 0, 1};
}

bool w3dr_ground_is_cliff_cell(const w3dr_scene *scene, float x, float y) {
    return scene && map_of(scene) && ground_is_cliff(&map_of(scene)->file, x, y);
}
