/* From a map's heights and tiles to the terrain that is drawn. */
#ifndef GAME_MAP_TERRAIN_H
#define GAME_MAP_TERRAIN_H

#include "formats/game_ini.h"
#include "formats/map.h"
#include "resources/ground.h"

struct scene_map;

/* Also sets the map's bounds. */
w3dr_result terrain_build(struct scene_map *map, const struct game_definitions *definitions);
/* The part of that which makes the cells, their mappings and their textures. */
w3dr_result terrain_build_cells(struct scene_map *map, const struct game_definitions *definitions);

/* Stretches the texture of a steep cell, as the game does where the map's author has not. The
 * corners count in cells, within a texture that is `side` cells wide. False if the cell is not
 * steep enough, and they are as they were. */
bool terrain_stretch(const int heights[4], float side, vec2 corners[4]);

#endif
