/* What a death's creation lists make: wrecks, which are units, and debris, which is bare models.
 * Each is thrown, bounces and comes to rest. Nothing but the ground is in its way.
 *
 * All of it belongs to the unit that died first, and goes when that is revived or destroyed. */
#ifndef GAME_UNITS_REMAINS_H
#define GAME_UNITS_REMAINS_H

#include "game/units/unit.h"

/* Speeds and turns are for a tick. */
struct piece {
    w3dr_object object, owner;
    transform place;
    vec3 velocity, spin; /* the second is in radians, about its own axes */
    uint32_t age, rest_age;
    uint32_t life; /* in ticks; 0 for no end */
    bool is_moving;
    const char *landing_fx; /* by game_keep_name */
};

struct remains {
    ARRAY(struct piece) pieces;
};

/* An empty name makes nothing, and an unknown one is a warning. */
w3dr_result remains_of_list(w3dr_scene *scene, struct unit *dead, const char *list);
w3dr_result remains_of_object(w3dr_scene *scene, struct unit *dead, const char *object);
void remains_remove(w3dr_scene *scene, w3dr_object owner);
w3dr_result remains_tick(w3dr_scene *scene);
/* Whether any moves, or has an end to come. */
bool remains_playing(const w3dr_scene *scene);

#endif
