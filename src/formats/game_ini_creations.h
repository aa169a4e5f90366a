/* The block ObjectCreationList, as far as it makes things at once: wrecks, debris and riders. Times
 * are in milliseconds, angles in degrees, and an absent name is "". */
#ifndef FORMATS_GAME_INI_CREATIONS_H
#define FORMATS_GAME_INI_CREATIONS_H

#include "formats/game_ini_draws.h"

enum game_disposition {
    PUT_LIKE_EXISTING = 1 << 0,
    PUT_ON_GROUND = 1 << 1,
    SENT_FLYING = 1 << 2,
    SENT_UP = 1 << 3,
    SENT_OUT = 1 << 4,
    SENT_BY_FORCE = 1 << 5,
    INHERITS_VELOCITY = 1 << 6
};

/* A CreateObject or a CreateDebris. */
struct game_creation {
    const struct game_creation *next;
    bool is_debris;
    const struct game_entry *names; /* of objects, or of debris' models; each copy picks one */
    uint32_t count, disposition;    /* game_disposition */
    vec3 offset;
    float intensity, mass;
    struct game_range force, force_pitch, lifetime; /* these may be reversed */
    float spin_rate, turn_rates[3];                 /* a second, about x, y and z; or below 0 */
    const char *particle_system, *landing_fx;
    bool takes_house_color, casts_shadow, faces_force;
    bool rides; /* on what made it */
};

struct game_creation_list {
    const struct game_creation *first;
};

/* NULL for an unknown name. */
const struct game_creation_list *game_creation_list(const struct game_definitions *definitions,
                                                    const char *name);

#endif
