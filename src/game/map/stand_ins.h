/* What a map is drawn with where the game's own art is missing, as on a site that has only the
 * .map file. Colours and sizes are guessed from words in the names. */
#ifndef GAME_MAP_STAND_INS_H
#define GAME_MAP_STAND_INS_H

#include "assets/texture.h"
#include "resources/ground.h"

enum stand_in {
    STAND_IN_WHITE,
    STAND_IN_ROAD,
    STAND_IN_WATER,
    STAND_IN_RIVER_EDGE,
    STAND_IN_WAVE,
    STAND_IN_SCORCH,
    STAND_IN_SHADOW,
    STAND_IN_TRACK
};

/* Finds the texture of this name, which may be empty. If it is missing, this notes or reports that
 * and paints the stand-in. */
w3dr_result surface_find(w3dr_assets *assets, struct holdings *holder, const char *name,
                         enum stand_in stand_in, struct ground_surface *surface);

vec3 stand_in_ground_color(const char *name);
/* For `grain` of struct ground. NULL when out of memory. */
struct texture *stand_in_grain(w3dr_assets *assets, struct holdings *holder);

struct road_guess {
    vec4 color;
    float width;
};

struct road_guess stand_in_road(const char *name);
struct road_guess stand_in_bridge(const char *name);

#endif
