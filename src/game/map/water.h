/* Lakes, rivers and the waves that break on their shores. */
#ifndef GAME_MAP_WATER_H
#define GAME_MAP_WATER_H

#include "formats/game_ini.h"
#include "formats/map.h"
#include "resources/ground.h"

struct scene_map;

/* What the game knows of its water, beyond what is drawn as it stands. */
struct shores {
    uint32_t *body_over; /* by sample: 1 + the highest body, or 0 for none */
    struct ground_surface wave;
    struct wak_file waves;
};

/* Call after terrain_build, whose cells it marks, and after reading the waves. */
w3dr_result water_build(struct scene_map *map, const struct game_definitions *definitions);

/* The level at the nearest sample, or 0 where there is no water. */
float water_level_at(const struct scene_map *map, float x, float y);

/* Adds a polygon's triangles to the map's water. */
w3dr_result water_add_lake(struct scene_map *map, const struct map_water *polygon);
w3dr_result water_add_river(struct scene_map *map, const struct map_water *polygon);

/* Adds a part with the shore waves at this time. */
w3dr_result waves_add_to_mesh(const struct scene_map *map, uint64_t time_ms,
                              struct ground_mesh *mesh);

#endif
