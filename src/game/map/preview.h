/* The picture that WorldBuilder saves beside a map.
 *
 * It is computed, not rendered. Each pixel stands for one height sample, and is the mean colour of
 * the ground tiles round it, made lighter above the mean height and darker below. Since that is
 * linear in the tiles' colours, it also runs backwards: a map that comes without the game still
 * tells, through its preview, what colour each of its missing textures has. */
#ifndef GAME_MAP_PREVIEW_H
#define GAME_MAP_PREVIEW_H

#include "game/map/map.h"

#include <w3dr/overview.h>

/* Gives stand-in ground the colours that best explain `file`, a picture beside the map. One that is
 * absent, or is not this map's preview, changes nothing. Call after water_build. */
w3dr_result preview_color_ground(struct scene_map *map, const char *file);

#endif
