/* Units: what the game makes of an `Object` block, be it a tank, a building or a tree.
 *
 * A unit is known by a render object, which you move, hide and destroy like any other; the rest of
 * the unit follows, a rider too. The handle stays good while states change its model. Its transform
 * starts out holding the block's `Scale`. The library plays what shows and none of the game's
 * logic: nothing is hit, and nothing moves or fires unless it is told to.
 *
 * Units follow w3dr_assets_reload. Names that these calls give last until the next one, or the next
 * change of map. */
#ifndef W3DR_UNIT_H
#define W3DR_UNIT_H

#include <w3dr/object.h>
#include <w3dr/scene.h>

typedef struct w3dr_unit_desc {
    const char *name;       /* of an Object block; letter case counts */
    const char *conditions; /* as for w3dr_unit_set_conditions, but no transition plays */
    bool no_variation;      /* the block itself, and not one of its BuildVariations */
    uint64_t reserved[8];
} w3dr_unit_desc;

/* At the origin. Missing art is a warning, and a unit may show nothing at all. */
W3DR_API w3dr_result w3dr_unit_create(w3dr_scene *scene, const w3dr_unit_desc *desc,
                                      w3dr_object *unit);

enum { W3DR_TURRETS = 2, W3DR_WEAPON_SLOTS = 3 };

typedef struct w3dr_unit_info {
    const char *name;
    w3dr_object unit, rider; /* the second is a unit that it carries, or zero */
    uint32_t module_count;
    bool has_turret[W3DR_TURRETS];          /* in the states that it shows now */
    bool dead, gone;                        /* gone: its death has left nothing to see */
    const char *weapons[W3DR_WEAPON_SLOTS]; /* empty for none */
    float top_speed;                        /* units a second; 0 if it has no Locomotor */
    w3dr_box bounds;                        /* in the world, of all its models as posed now */
    w3dr_box projectiles;                   /* round those of its own in flight; or all zero */
    uint32_t shots;                         /* that it has fired in this life */
    bool flashes;                           /* a muzzle flash shows */
    uint64_t reserved[3];
} w3dr_unit_info;

/* `object` may be any render object of a unit, or of something that a map placed. Any other gives
 * W3DR_ERROR_NOT_FOUND, with no diagnostic. */
W3DR_API w3dr_result w3dr_unit_get_info(w3dr_scene *scene, w3dr_object object,
                                        w3dr_unit_info *info);

/* One `Draw` module. */
typedef struct w3dr_module_info {
    const char *tag;
    int32_t state;          /* the match, from 0 over its [Default]ConditionStates; -1 for none */
    const char *conditions; /* the flags of that state; empty for none */
    const char *model;      /* that the state names; empty for none */
    bool in_transition;     /* another state shows until its animation ends */
    w3dr_object object;     /* zero while it shows nothing */
    uint64_t reserved[4];
} w3dr_module_info;

W3DR_API w3dr_result w3dr_unit_get_module(w3dr_scene *scene, w3dr_object unit, uint32_t index,
                                          w3dr_module_info *info);

typedef enum w3dr_unit_names {
    W3DR_UNIT_CONDITIONS, /* each flag that one of its states names */
    W3DR_UNIT_STATES,     /* each set of flags that has a state, such as "DAMAGED NIGHT" */
    W3DR_UNIT_UPGRADES,   /* each upgrade that changes its looks or its weapons */
    W3DR_UNIT_DEATHS      /* each death type that one of its modules names */
} w3dr_unit_names;

/* Each name once, in alphabetical order. */
W3DR_API w3dr_result w3dr_unit_list(w3dr_scene *scene, w3dr_object unit, w3dr_unit_names which,
                                    w3dr_name_visitor visit, void *user);

/* Replaces its flags by these, such as "DAMAGED,GARRISONED", in any letter case and with commas or
 * spaces between. NIGHT and SNOW are added as the map has them, unless the list has NONE. A flag
 * that no state of any object names is a warning. Driving, firing, upgrades and death add flags of
 * their own. A flag of damage brings its smoke. */
W3DR_API w3dr_result w3dr_unit_set_conditions(w3dr_scene *scene, w3dr_object unit,
                                              const char *conditions);
/* Sets or clears one, and leaves the others. */
W3DR_API w3dr_result w3dr_unit_set_condition(w3dr_scene *scene, w3dr_object unit, const char *flag,
                                             bool set);

/* From 0 to 1. It sets DAMAGED, REALLYDAMAGED or RUBBLE. Above 0 it also undoes a death. */
W3DR_API w3dr_result w3dr_unit_set_health(w3dr_scene *scene, w3dr_object unit, float health);

/* An upgrade that changes nothing of this unit is a warning. */
W3DR_API w3dr_result w3dr_unit_set_upgrade(w3dr_scene *scene, w3dr_object unit, const char *upgrade,
                                           bool owned);

/* Turns turret 0 or 1 (`AltTurret`) at once: counter-clockwise from ahead, and upwards. */
W3DR_API w3dr_result w3dr_unit_aim(w3dr_scene *scene, w3dr_object unit, uint32_t turret,
                                   float yaw_deg, float pitch_deg);

#define W3DR_KEEP_FIRING 0xFFFFFFFFU

typedef struct w3dr_fire_desc {
    uint32_t slot;  /* 0 for PRIMARY, 1 for SECONDARY, 2 for TERTIARY */
    uint32_t shots; /* at the weapon's own rate; 0 means 1 */
    /* With a target the slot's turret turns to it. Without, the shot goes where the barrel faces,
     * to the ground at `distance`; 0 means the weapon's range, up to 150. */
    bool has_target;
    w3dr_vec3 target;
    float distance;
    uint64_t reserved[4];
} w3dr_fire_desc;

/* The first shot leaves in the next tick, or after the weapon's PreAttackDelay. NULL ceases fire.
 * An empty slot is a warning. */
W3DR_API w3dr_result w3dr_unit_fire(w3dr_scene *scene, w3dr_object unit,
                                    const w3dr_fire_desc *desc);

typedef struct w3dr_drive_desc {
    float speed;    /* units a second, negative in reverse; see w3dr_unit_info.top_speed */
    float turn_deg; /* a second, counter-clockwise */
    bool in_place;  /* it looks as if it drove, and moving it is left to you */
    uint64_t reserved[4];
} w3dr_drive_desc;

/* Sets MOVING, and drives it over the ground. NULL stops it. The treads, wheels and dust of a unit
 * that is not driven follow the moves that you make. */
W3DR_API w3dr_result w3dr_unit_drive(w3dr_scene *scene, w3dr_object unit,
                                     const w3dr_drive_desc *desc);

/* Lets down the ropes of its ChinookAIUpdate this far, from the bones RopeStart01 and so on. They
 * end at the ground, and 0 takes them in. A unit that has none is a warning. */
W3DR_API w3dr_result w3dr_unit_set_ropes(w3dr_scene *scene, w3dr_object unit, float length);

/* Sets DYING and RUBBLE, and plays the FX lists and creation lists of its modules for this death
 * type, such as "CRUSHED". NULL means "NORMAL", and one that the game lacks is a warning. The
 * handle stays good until you destroy it, and its wrecks and debris go then. */
W3DR_API w3dr_result w3dr_unit_die(w3dr_scene *scene, w3dr_object unit, const char *death_type);

/* As w3dr_camera_framing, for one unit or other object with all that is attached to it, and for a
 * box in the world; not for its smoke or its shots. The object may be zero, and `room` NULL. */
W3DR_API w3dr_camera w3dr_camera_framing_object(w3dr_scene *scene, w3dr_object object,
                                                const w3dr_box *room, float aspect, float yaw_deg,
                                                float pitch_deg);

#endif
