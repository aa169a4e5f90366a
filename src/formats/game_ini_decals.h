/* The blocks that describe a radius decal: in InGameUI, in creation lists and in behaviours. */
#ifndef FORMATS_GAME_INI_DECALS_H
#define FORMATS_GAME_INI_DECALS_H

#include "formats/game_ini.h"

/* Those of behaviours, in the order of `decals` in struct game_object. */
#define GAME_DECAL_KEYS "DeliveryDecal AttackAreaDecal TargetingReticleDecal GridDecalTemplate"
enum { GAME_OBJECT_DECALS = 4 };

struct game_decal {
    const char *texture; /* a file's whole name, or "" */
    bool additive;
    vec4 color; /* black for the owner's */
    float min_opacity_percent, max_opacity_percent, throb_ms;
};

/* By a cursor's key, a creation list's name, "OBJECT" or "OBJECT.KEY". NULL if there is none. */
const struct game_decal *game_decal(const struct game_definitions *definitions, const char *name);

#endif
