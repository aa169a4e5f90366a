/* The Draw modules of an Object block, and their condition states. Speeds are in units a second.
 *
 * Objects start as copies of objects, and states as copies of states. So that a copy costs nothing,
 * whatever accumulates is a list that runs from the newest entry and shares its older ones. */
#ifndef FORMATS_GAME_INI_DRAWS_H
#define FORMATS_GAME_INI_DRAWS_H

#include "formats/game_ini_conditions.h"

enum { GAME_LIST_LENGTH = 256, GAME_WEAPON_SLOTS = 3, GAME_TURRETS = 2 };

struct game_entry {
    const struct game_entry *older;
    uint32_t length; /* of the list from here on; at most GAME_LIST_LENGTH */
    const char *name;
    const char *bone; /* of a particle system; "" for the origin */
    uint32_t weight;  /* of an animation; at least 1 */
    float distance;   /* that one cycle of an animation covers; or 0 */
    bool idle;        /* an animation: another follows it */
    bool hidden;      /* a sub-object */
};

/* Every kind of module begins with this. */
struct game_module {
    const char *tag;
    bool inheritable;
};

enum game_animation_mode {
    ANIMATE_ONCE,
    ANIMATE_LOOP,
    ANIMATE_PING_PONG,
    ANIMATE_LOOP_BACKWARDS,
    ANIMATE_ONCE_BACKWARDS,
    ANIMATE_MANUAL
};

enum game_animation_flag {
    START_AT_RANDOM = 1 << 0,
    START_AT_FIRST = 1 << 1,
    START_AT_LAST = 1 << 2,
    RESTART_WHEN_COMPLETE = 1 << 3,
    MAINTAIN_FRAME = 15 << 4 /* four flags, of which two states must share one */
};

struct game_turret {
    const char *yaw_bone, *pitch_bone;
    float yaw_deg, pitch_deg;
};

enum game_weapon_bone {
    WEAPON_FX_BONE,
    WEAPON_RECOIL_BONE,
    WEAPON_FLASH_BONE,
    WEAPON_LAUNCH_BONE,
    WEAPON_HIDE_SHOW_BONE,
    WEAPON_BONES
};

struct game_state {
    int32_t number;    /* among its module's states; -1 for a transition */
    const char *model; /* "" for none */
    const struct game_entry *animations, *sub_objects, *particle_systems;
    uint32_t mode, animation_flags; /* game_animation_mode, game_animation_flag */
    struct game_range speed;
    const char *weapon_bones[GAME_WEAPON_SLOTS][WEAPON_BONES];
    struct game_turret turrets[GAME_TURRETS];
    const char *transition_key, *waits_for;
};

struct game_transition {
    const struct game_transition *older;
    const char *from, *to; /* transition keys */
    const struct game_state *state;
};

struct game_recoil {
    float speed, distance, damping, settle_speed;
};

struct game_treads {
    float rate, pivot_fraction, drive_fraction;
    const char *debris[2];
};

enum { GAME_TIRES = 10, GAME_STEERING_TIRES = 4 }; /* those that steer come first */

struct game_wheels {
    const char *tires[GAME_TIRES], *cab, *trailer;
    float roll_factor, cab_factor, trailer_factor, damping;
    const char *dust, *dirt_spray, *powerslide_spray;
};

/* A laser, or a stream of projectiles, which has only some of these. */
struct game_beam {
    const char *texture;
    uint32_t beam_count, segments;
    float inner_width, outer_width;
    vec4 inner_color, outer_color;
    bool tiled;
    float tiling, scroll_rate, arc_height, overlap;
};

enum game_draw_type {
    DRAWS_NOTHING,
    DRAWS_MODEL,
    DRAWS_DEPENDENT_MODEL, /* of a rider; on a map it shows only while it rides */
    DRAWS_POLICE_CAR,
    DRAWS_TREE,
    DRAWS_PROP,
    DRAWS_LASER,
    DRAWS_STREAM
};

struct game_draw {
    struct game_module module;
    enum game_draw_type type;

    const struct game_condition_set *sets; /* each selects a game_state */
    const struct game_transition *transitions;
    struct game_flags ignored_conditions;
    const char *tracks, *bone_in_other_module, *bone_in_carrier;
    const struct game_entry *public_bones; /* that the game's logic may ask for */
    bool receives_lights, particles_follow_bones;
    struct game_recoil recoil;
    uint32_t rack_slots; /* a bit for each weapon slot whose missiles show until fired */

    /* Each is NULL unless the module is of a type that has it. */
    const struct game_treads *treads;
    const struct game_wheels *wheels;
    const struct game_beam *beam;

    const char *model, *texture; /* of a tree or a prop */
    bool tree_shadow;
};

/* The state that best suits these flags. NULL if the module has none. */
const struct game_state *game_choose_state(const struct game_draw *draw, struct game_flags flags);
/* NULL if there is none between the two. */
const struct game_state *game_transition(const struct game_draw *draw,
                                         const struct game_state *from,
                                         const struct game_state *to);

#endif
