/* What the game's INI files define. Each topic is read when it is first needed, so a picture of
 * bare terrain never opens the object files. With no files there are only the retail settings.
 *
 * Definitions last until the assets are next reloaded or unloaded, or a need fails: copy what must
 * last longer. */
#ifndef ASSETS_GAME_DATA_H
#define ASSETS_GAME_DATA_H

#include "assets/assets.h"
#include "formats/game_ini.h"

/* The map.ini and solo.ini of one map. Whoever holds the map owns this. */
struct game_overrides;

/* Reads those beside a map. Gives NULL, which is valid everywhere, if there are none. */
w3dr_result game_overrides_read(w3dr_assets *assets, const char *map, enum name_origin origin,
                                struct game_overrides **overrides);
void game_overrides_free(w3dr_assets *assets, struct game_overrides *overrides);

/* Gives definitions that hold at least these game_topic bits. */
w3dr_result game_data_need(w3dr_assets *assets, struct game_overrides *overrides, uint32_t topics,
                           const struct game_definitions **definitions);

/* Changes when a reload or a failed need has ended the definitions. 0 before the first need. */
uint64_t game_data_serial(const w3dr_assets *assets);

#endif
