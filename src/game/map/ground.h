/* Questions about a map's ground, answered as the game answers them. Any place may be asked about,
 * however far off the map. */
#ifndef GAME_MAP_GROUND_H
#define GAME_MAP_GROUND_H

#include "formats/map.h"

/* The column or row of the grid that lies a whole number of cells from the world's origin. It may
 * be off the grid. */
static inline int grid_line(const struct map_file *file, float cells) {
    return (int)clamp(cells, -MAP_FARTHEST, MAP_FARTHEST) + (int)file->border;
}

static inline float grid_position(const struct map_file *file, uint32_t line) {
    return ((float)line - (float)file->border) * MAP_CELL_SIZE;
}

/* The index of the nearest sample that exists. */
static inline uint32_t grid_sample(const struct map_file *file, int i, int j) {
    return MIN((uint32_t)MAX(j, 0), file->height - 1) * file->width +
           MIN((uint32_t)MAX(i, 0), file->width - 1);
}

static inline int grid_height(const struct map_file *file, int i, int j) {
    return file->heights[grid_sample(file, i, j)];
}

/* The normal at a sample, in whole numbers and not of length 1. */
static inline vec3 grid_normal(const struct map_file *file, int i, int j) {
    return (vec3){(float)(grid_height(file, i - 1, j) - grid_height(file, i + 1, j)),
                  (float)(grid_height(file, i, j - 1) - grid_height(file, i, j + 1)),
                  2 * MAP_CELL_SIZE / MAP_HEIGHT_STEP};
}

float ground_height(const struct map_file *file, float x, float y);
vec3 ground_normal(const struct map_file *file, float x, float y);
bool ground_is_cliff(const struct map_file *file, float x, float y);
/* Of the cell at a place. */
float ground_highest_corner(const struct map_file *file, float x, float y);

#endif
