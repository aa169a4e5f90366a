/* The blocks Object and ObjectReskin, as far as they tell how a thing looks at rest.
 *
 * Objects start as copies of objects, and states as copies of states. So that a copy costs nothing,
 * whatever accumulates is a list that runs from the newest entry and shares its older ones. */
#ifndef FORMATS_GAME_INI_OBJECTS_H
#define FORMATS_GAME_INI_OBJECTS_H

#include "formats/game_ini.h"

/* The conditions that can hold when a match begins. */
enum game_condition {
    CONDITION_NIGHT = 1 << 0,
    CONDITION_SNOW = 1 << 1,
    CONDITION_DAMAGED = 1 << 2,
    CONDITION_REALLY_DAMAGED = 1 << 3,
    CONDITION_RUBBLE = 1 << 4
};

enum { GAME_LIST_LENGTH = 256, GAME_DRAW_MODULES = 64, GAME_WEAPON_SLOTS = 3, GAME_TURRETS = 2 };

struct game_entry {
    const struct game_entry *older;
    uint32_t length; /* of the list from here on; at most GAME_LIST_LENGTH */
    const char *name;
    const char *bone; /* of a particle system; "" for the origin */
    uint32_t weight;  /* of an animation; at least 1 */
    bool idle;        /* an animation: another follows it */
    bool hidden;      /* a sub-object */
};

enum game_animation_mode {
    ANIMATE_ONCE,
    ANIMATE_LOOP,
    ANIMATE_PING_PONG,
    ANIMATE_LOOP_BACKWARDS,
    ANIMATE_ONCE_BACKWARDS,
    ANIMATE_MANUAL
};

enum game_start_flag { START_AT_RANDOM = 1 << 0, START_AT_FIRST = 1 << 1, START_AT_LAST = 1 << 2 };

struct game_turret {
    const char *yaw_bone, *pitch_bone;
    float yaw_deg, pitch_deg;
};

struct game_state {
    const char *model; /* "" for none */
    const struct game_entry *animations, *sub_objects, *particle_systems;
    uint32_t mode, start_flags; /* game_animation_mode, game_start_flag */
    struct game_range speed;
    const char *muzzle_flashes[GAME_WEAPON_SLOTS];
    struct game_turret turrets[GAME_TURRETS];
};

/* A set of conditions, and the state that it selects. */
struct game_condition_set {
    const struct game_condition_set *older;
    uint32_t conditions;
    uint32_t other_count; /* of the conditions that arise only in play */
    const struct game_state *state;
};

enum game_draw_type { DRAWS_NOTHING, DRAWS_MODEL, DRAWS_POLICE_CAR, DRAWS_TREE, DRAWS_PROP };

struct game_draw {
    enum game_draw_type type;
    const char *tag;
    bool inheritable;

    const struct game_condition_set *sets;
    uint32_t ignored_conditions;
    const char *tracks, *bone_in_other_module;
    bool receives_lights, particles_follow_bones;

    const char *model, *texture; /* of a tree or a prop */
    bool tree_shadow;
};

enum game_kind_of { KIND_INFANTRY = 1 << 0, KIND_PROP = 1 << 1, KIND_STICKS_TO_SLOPE = 1 << 2 };
enum game_shadow { SHADOW_DECAL = 1 << 0, SHADOW_VOLUME = 1 << 1, SHADOW_PROJECTION = 1 << 2 };
enum game_geometry { GEOMETRY_SPHERE, GEOMETRY_CYLINDER, GEOMETRY_BOX };

struct game_object {
    float scale;
    uint32_t kinds, shadow, geometry; /* game_kind_of, game_shadow, game_geometry */
    const char *shadow_texture;       /* a file's whole name, or "" */
    vec2 shadow_size, shadow_offset;
    const char *unknown_ancestor; /* that it is a reskin of; or NULL */
    const struct game_entry *variations;
    const struct game_draw **draws;
    uint32_t draw_count; /* at most GAME_DRAW_MODULES */
};

/* The state that best suits these game_condition bits. NULL if the module has none. */
const struct game_state *game_choose_state(const struct game_draw *draw, uint32_t conditions);

#endif
