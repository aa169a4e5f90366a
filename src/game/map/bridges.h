/* Bridges that stretch between two points of a map, built from the three parts of a model. */
#ifndef GAME_MAP_BRIDGES_H
#define GAME_MAP_BRIDGES_H

#include "base/box_tree.h"
#include "formats/game_ini.h"
#include "resources/ground_mesh.h"

struct scene_map;

struct bridge_deck {
    vec3 from, to;
    float half_width;
};

struct bridges {
    ARRAY(struct bridge_deck) decks;
    ARRAY(struct box_node) deck_tree; /* of their outlines on the plane z = 0 */
};

w3dr_result bridges_build(struct scene_map *map, const struct game_definitions *definitions);
void bridges_free(const struct host *host, struct bridges *bridges);

/* The height of the highest deck that something at this place stands on. False if it is on none, or
 * drives beneath. */
bool bridges_deck_under(const struct bridges *bridges, vec3 place, float *height);

#endif
