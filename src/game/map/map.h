/* A scene's map: the parsed file, and what is built from it once to be drawn. Nothing here changes
 * after loading but the scorch marks, so a renderer keeps its copy for as long as the serial holds.
 */
#ifndef GAME_MAP_MAP_H
#define GAME_MAP_MAP_H

#include "assets/game_data.h"
#include "game/map/bridges.h"
#include "game/map/marks.h"
#include "game/map/terrain.h"
#include "game/map/water.h"

#include <w3dr/map.h>

struct scene_map {
    w3dr_assets *assets;
    uint64_t serial;
    const char *name;   /* of its file, to show to a person */
    w3dr_map_desc desc; /* as given, to load it again */
    uint64_t stamp;     /* of all that it was built from */
    struct assets_watcher watcher;
    struct map_file file;
    struct game_overrides *overrides;
    struct game_settings settings;

    w3dr_time_of_day time_of_day;  /* never W3DR_TIME_OF_MAP */
    uint32_t layers;               /* w3dr_map_layer bits; never 0 */
    struct map_light_set lighting; /* at that time */
    box bounds;                    /* of the ground */

    struct terrain terrain;
    struct ground_mesh roads;
    struct bridges bridges;
    struct water water;
    struct scorches scorches;
    struct ground_surface clouds, macro; /* each multiplies the ground's colour */
    ARRAY(w3dr_light) lights;            /* the static ones that it added to the scene */
};

w3dr_result roads_build(struct scene_map *map, const struct game_definitions *definitions);

#endif
