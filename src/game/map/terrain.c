#include "game/map/terrain.h"

#include "game/map/ground.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"

#include <stdlib.h>

static void pack_samples(struct scene_map *map) {
    const struct map_file *file = &map->file;
    uint32_t *sample = map->ground.terrain.samples;
    for (int j = 0; j < (int)file->height; j++)
        for (int i = 0; i < (int)file->width; i++, sample++) {
            vec3 normal = grid_normal(file, i, j);
            uint32_t slopes = (uint32_t)(normal.x + TERRAIN_SLOPE_BIAS) |
                              (uint32_t)(normal.y + TERRAIN_SLOPE_BIAS) << TERRAIN_SLOPE_BITS;
            *sample = (uint32_t)grid_height(file, i, j) | slopes << 8;
        }
}

static struct terrain_patch measure_patch(const struct map_file *file, uint32_t column,
                                          uint32_t row) {
    uint32_t last_column = MIN(column + TERRAIN_PATCH_CELLS, file->width - 1);
    uint32_t last_row = MIN(row + TERRAIN_PATCH_CELLS, file->height - 1);
    int lowest = UINT8_MAX;
    int highest = 0;
    int steepest = 0; /* squared */
    for (uint32_t j = row; j < last_row; j++)
        for (uint32_t i = column; i < last_column; i++) {
            const uint8_t *south = &file->heights[j * file->width + i];
            const uint8_t *north = south + file->width;
            lowest = MIN(lowest, MIN(MIN(south[0], south[1]), MIN(north[0], north[1])));
            highest = MAX(highest, MAX(MAX(south[0], south[1]), MAX(north[0], north[1])));
            int east = MAX(abs(south[1] - south[0]), abs(north[1] - north[0]));
            int up = MAX(abs(north[0] - south[0]), abs(north[1] - south[1]));
            steepest = MAX(steepest, east * east + up * up);
        }
    box bounds = {
        {grid_position(file, column), grid_position(file, row), (float)lowest * MAP_HEIGHT_STEP},
        {grid_position(file, last_column), grid_position(file, last_row),
         (float)highest * MAP_HEIGHT_STEP}};
    return (struct terrain_patch){column, row, bounds,
                                  sqrtf((float)steepest) * MAP_HEIGHT_STEP / MAP_CELL_SIZE};
}

w3dr_result terrain_build(struct scene_map *map, const struct game_definitions *definitions) {
    const struct host *host = &map->assets->host;
    const struct map_file *file = &map->file;
    struct terrain *terrain = &map->ground.terrain;
    terrain->samples = ALLOCATE(host, uint32_t, file->width * file->height);
    map->ground.grain = stand_in_grain(map->assets, &map->ground.resource.uses);
    if (!terrain->samples || !map->ground.grain)
        return W3DR_ERROR_MEMORY;
    pack_samples(map);

    map->ground.bounds = BOX_EMPTY;
    terrain->patch_columns = (file->width - 2) / TERRAIN_PATCH_CELLS + 1;
    for (uint32_t row = 0; row + 1 < file->height; row += TERRAIN_PATCH_CELLS)
        for (uint32_t column = 0; column + 1 < file->width; column += TERRAIN_PATCH_CELLS) {
            struct terrain_patch patch = measure_patch(file, column, row);
            map->ground.bounds = box_union(map->ground.bounds, patch.bounds);
            if (!array_push(host, &terrain->patches, patch))
                return W3DR_ERROR_MEMORY;
        }
    return terrain_build_cells(map, definitions);
}
