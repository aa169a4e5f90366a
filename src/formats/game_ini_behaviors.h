/* The Behavior and ClientUpdate modules of an Object block, as far as they show. Times are in
 * milliseconds, speeds in units a second, and an absent name is "". */
#ifndef FORMATS_GAME_INI_BEHAVIORS_H
#define FORMATS_GAME_INI_BEHAVIORS_H

#include "formats/game_ini_draws.h"

enum game_behavior_type {
    BEHAVIOR_NONE, /* never kept */
    BEHAVIOR_AI,
    BEHAVIOR_ARC, /* DumbProjectileBehavior */
    BEHAVIOR_CARRIER,
    BEHAVIOR_DAMAGE_FX,
    BEHAVIOR_DEATH,
    BEHAVIOR_LASER,
    BEHAVIOR_LIFETIME,
    BEHAVIOR_SWAY,
    BEHAVIOR_UPGRADE
};

struct game_rope {
    uint32_t count;
    float width, wobble_length, wobble_amplitude, wobble_rate_deg;
    vec4 color;
};

struct game_ai {
    uint32_t turret_slots[GAME_TURRETS]; /* a bit for each weapon slot that the turret aims */
    bool turret_pitches[GAME_TURRETS];
    const char *ignition_fx; /* of a missile */
    struct game_rope rope;   /* of a Chinook */
};

/* The two inner points of a Bezier curve. */
struct game_arc {
    float heights[2], indents_percent[2];
};

struct game_damage_effect {
    const char *name, *bone; /* without a bone it is at `offset` */
    bool is_fx_list, random_bone;
    vec3 offset;
};

enum { GAME_DAMAGE_EFFECTS = 24 }; /* 12 particle systems, then 12 lists */

struct game_damage_fx {
    const struct game_damage_effect *effects[GAME_DAMAGE_STATES][GAME_DAMAGE_EFFECTS]; /* or NULL */
};

enum game_death_type {
    DEATH_EFFECTS_ONLY,
    DEATH_INSTANT,
    DEATH_SLOW,  /* of those that apply, one is picked by weight */
    DEATH_CRASH, /* an aircraft's slow death */
    DEATH_COLLAPSE,
    DEATH_TOPPLE
};

enum game_death_phase { PHASE_INITIAL, PHASE_MIDPOINT, PHASE_IMPACT, PHASE_FINAL, DEATH_PHASES };

enum game_death_list { DEATH_FX_LISTS, DEATH_CREATION_LISTS, DEATH_WEAPONS, DEATH_LISTS };

/* The impact comes after the delay, and the final phase after the aftermath. */
struct game_death {
    enum game_death_type type;
    const char *death_types, *veterancy_levels; /* for game_filter_passes */
    const char *required_status;
    bool starts_active, oriented;
    uint32_t weight;
    /* Of each list of a phase, one plays. */
    const struct game_entry *lists[DEATH_LISTS][DEATH_PHASES];
    const char *rubble; /* an object that it leaves at the end */
    float delay, delay_variance, longest_delay, aftermath;
    float sink_delay, sink_rate, collapse_damping;
};

struct game_laser_ends {
    const char *muzzle_system, *target_system;
};

struct game_lifetime {
    struct game_range span; /* it may be reversed */
    bool deletes;           /* at its end the object goes with no death */
};

struct game_upgrade {
    const struct game_entry *sub_objects;
    const char *flag; /* a condition that it sets */
    const char *creation_list;
};

struct game_behavior {
    struct game_module module;
    enum game_behavior_type type;
    const struct game_entry *triggers, *conflicts; /* names of upgrades */
    bool needs_all_triggers;
    union {
        struct game_ai ai;
        struct game_arc arc;
        struct game_damage_fx *damage_fx;
        struct game_death death;
        struct game_laser_ends laser;
        struct game_lifetime lifetime;
        const char *payload; /* the object that a carrier starts with */
        struct game_upgrade upgrade;
    };
};

#endif
