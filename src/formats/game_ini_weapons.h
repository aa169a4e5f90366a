/* The blocks Weapon and Locomotor, as far as they show. Times are in milliseconds, speeds in units
 * a second, and an absent name is "". */
#ifndef FORMATS_GAME_INI_WEAPONS_H
#define FORMATS_GAME_INI_WEAPONS_H

#include "formats/game_ini.h"

enum game_pre_attack { PRE_ATTACK_PER_SHOT, PRE_ATTACK_PER_ATTACK, PRE_ATTACK_PER_CLIP };

struct game_weapon {
    const char *fire_fx, *detonation_fx, *exhaust;
    const char *projectile, *laser, *stream; /* objects */
    const char *laser_bone;
    float speed, range, radius;
    float recoil_deg; /* of the hull, a frame */
    struct game_range shot_delay;
    float reload_ms, pre_attack_ms;
    uint32_t pre_attack;       /* game_pre_attack */
    uint32_t clip_size;        /* 0 for no end */
    uint32_t shots_per_barrel; /* 0 counts as 1 */
};

struct game_spring {
    float stiffness, damping;
};

struct game_locomotor {
    bool leans; /* it runs on treads or wheels */
    bool has_suspension;
    float speed, wheel_turn_deg;
    struct game_spring pitch, roll;
};

/* It stands in for one that no file defines: a shot a second, and no effects. */
extern const struct game_weapon game_unknown_weapon;
extern const struct game_locomotor game_default_locomotor;

#endif
