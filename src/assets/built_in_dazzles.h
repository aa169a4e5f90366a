/* What stands in where a game has no Dazzle.INI, or a type has no texture. */
#ifndef ASSETS_BUILT_IN_DAZZLES_H
#define ASSETS_BUILT_IN_DAZZLES_H

#include "assets/texture.h"

/* The types that the exporters offer, in the syntax of Dazzle.INI. */
extern const char built_in_dazzle_ini[];

enum dazzle_sprite { SPRITE_HALO, SPRITE_GLARE, SPRITE_FLARE, DAZZLE_SPRITES };

/* NULL when out of memory. */
struct texture *built_in_sprite(w3dr_assets *assets, struct holdings *holder,
                                enum dazzle_sprite sprite);

#endif
