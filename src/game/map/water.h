/* Lakes, rivers and the waves that break on their shores. */
#ifndef GAME_MAP_WATER_H
#define GAME_MAP_WATER_H

#include "formats/game_ini.h"
#include "formats/map.h"
#include "game/map/surface.h"

struct scene_map;

/* One polygon of the map. A river's vertices hold the bank in u and the way downstream in v. */
struct water_body {
    bool is_river;
    bool shows;            /* somewhere it lies above the ground */
    uint32_t first, count; /* of the mesh's indices */
    float level;
    box bounds;
};

/* How much of a terrain patch lies under water, and the highest body there. */
struct wet_patch {
    uint32_t body;
    uint32_t samples;
};

struct water {
    struct ground_mesh mesh;
    ARRAY(struct water_body) bodies; /* in the order of drawing */
    uint32_t *body_over;             /* by sample: 1 + the highest body, or 0 for none */
    struct wet_patch *patches;       /* as the terrain's */

    struct ground_surface surface, bubbles, noise, river_edge, wave;
    vec4 color;
    bool additive, soft_shores;
    float opaque_depth, deep_opacity;
    struct wak_file waves;
};

/* Call after terrain_build, whose cells it marks, and after reading the waves. */
w3dr_result water_build(struct scene_map *map, const struct game_definitions *definitions);
void water_free(const struct host *host, struct water *water);

/* The level at the nearest sample, or 0 where there is no water. */
float water_level_at(const struct scene_map *map, float x, float y);

/* Adds a polygon's triangles to the map's water. */
w3dr_result water_add_lake(struct scene_map *map, const struct map_water *polygon);
w3dr_result water_add_river(struct scene_map *map, const struct map_water *polygon);

/* Replaces the mesh by the shore waves at this time. */
w3dr_result waves_build_mesh(const struct scene_map *map, uint64_t time_ms,
                             struct ground_mesh *mesh);

#endif
