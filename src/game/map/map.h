/* A scene's map: the parsed file, the ground that is built from it once, and what the game keeps
 * beside that. */
#ifndef GAME_MAP_MAP_H
#define GAME_MAP_MAP_H

#include "assets/game_data.h"
#include "game/map/bridges.h"
#include "game/map/marks.h"
#include "game/map/terrain.h"
#include "game/map/water.h"
#include "game/map/water_grid.h"

#include <w3dr/map.h>

struct scene_map {
    struct ground ground; /* so a map is a resource, and outlasts a frame that draws it */
    w3dr_assets *assets;
    w3dr_map_desc desc;      /* as given, to load it again */
    uint64_t stamp;          /* of all that it was built from */
    struct holdings watched; /* models and animations that it copied from, or sought in vain */
    struct assets_watcher watcher;
    struct map_file file;
    struct game_overrides *overrides;
    struct game_settings settings;

    w3dr_time_of_day time_of_day;  /* never W3DR_TIME_OF_MAP */
    uint32_t layers;               /* w3dr_map_layer bits; never 0 */
    struct map_light_set lighting; /* at that time */

    struct bridges bridges;
    struct shores shores;
    struct water_grid water_grid;
    struct scorches scorches;
    ARRAY(w3dr_light) lights; /* the static ones that it added to the scene */
};

w3dr_result roads_build(struct scene_map *map, const struct game_definitions *definitions);

#endif
