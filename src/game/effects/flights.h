/* Things that an effect makes and takes away again: projectiles, and the ribbons through those of
 * a jet of flame or poison. Nothing is hit, so a flight is a curve that is fixed at its launch. */
#ifndef GAME_EFFECTS_FLIGHTS_H
#define GAME_EFFECTS_FLIGHTS_H

#include "formats/game_ini_weapons.h"
#include "game/effects/lasers.h"

struct flight {
    w3dr_object object, shooter; /* the second may be zero */
    vec3 curve[4];               /* Bezier points */
    uint32_t age, ticks;
    const char *weapon, *burst_fx; /* by game_keep_name */
    float speed, radius;
};

enum { STREAM_POINTS = 19 };

struct stream {
    w3dr_object shooter;
    uint32_t slot;
    vec3 target;
    struct beam beam;
    w3dr_object projectiles[STREAM_POINTS]; /* the newest last; any that is stale is a gap */
};

struct flights {
    ARRAY(struct flight) items;
    ARRAY(struct stream) streams;
};

struct launch {
    const char *name; /* of the weapon */
    const struct game_weapon *weapon;
    w3dr_object shooter;
    uint32_t slot;
    vec3 start, target;
};

/* Does nothing for a weapon with no projectile. */
w3dr_result flight_launch(w3dr_scene *scene, const struct launch *launch);
/* Shows the object of this name at one place, for its lifetime or else for a second. */
w3dr_result flight_hover(w3dr_scene *scene, const char *name, const char *wanted_by, vec3 at);
w3dr_result flights_tick(w3dr_scene *scene);
/* Round the origins of its projectiles. */
box flights_bounds(const w3dr_scene *scene, w3dr_object shooter);
void streams_submit(w3dr_scene *scene, struct draw_list *list, const struct viewpoint *from);
void flights_free(const struct host *host, struct flights *flights);

#endif
