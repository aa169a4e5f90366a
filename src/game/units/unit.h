/* A unit is what the game makes of an Object block. Its flags choose a state for each draw module,
 * and each module whose state has a model shows a render object.
 *
 * One object, the root, stands for the whole and lasts as long as it. It shows the model of one
 * module, or an empty one. The others hang from it; except in a unit that a map placed, whose
 * objects are placed one by one, which spares every frame the following. */
#ifndef GAME_UNITS_UNIT_H
#define GAME_UNITS_UNIT_H

#include "base/diagnostic.h"
#include "base/random.h"
#include "formats/game_ini_objects.h"
#include "formats/game_ini_weapons.h"
#include "game/world.h"

#include <w3dr/appearance.h>
#include <w3dr/map.h>
#include <w3dr/particles.h>
#include <w3dr/unit.h>

#define NO_BONE UINT32_MAX

enum { UNIT_MOST_FLAGS = 128, MOST_TREADS = 4, DUSTS = 5 };

struct animation_choice {
    const struct animation *animation;
    uint32_t weight;
    float distance;
    bool idle;
};

struct barrel {
    uint32_t slot;
    uint32_t bones[WEAPON_HIDE_SHOW_BONE]; /* by game_weapon_bone; or NO_BONE */
    float shift, speed;
    bool kicks, flashes;
};

struct tread {
    uint32_t part;
    float side; /* 1 on the left, -1 on the right, or 0 */
    float u;
};

struct module {
    const struct game_draw *draw;
    /* NULL if it has no states. The match for its flags is pending while another is shown. */
    const struct game_state *match, *shown, *pending;
    const struct game_state *left; /* while `is_entering` */
    bool is_entering, has_new_model;
    w3dr_object object; /* zero while it shows nothing */
    uint64_t model_serial;
    vec3 offset; /* from the unit's origin, before its scale */

    struct holdings uses;
    ARRAY(struct animation_choice) animations;
    uint32_t playing;
    float progress; /* through the animation of the state that it left, or -1 */
    ARRAY(w3dr_particle_system) emitters;

    ARRAY(struct barrel) barrels; /* by rising slot */
    ARRAY(uint32_t) controlled;   /* the bones that it has turned */
    struct tread treads[MOST_TREADS];
    uint32_t tread_count;
    float wheel_roll, cab_turn, trailer_turn;
    w3dr_particle_system dusts[DUSTS];
    bool has_dusts;
};

struct spring {
    float angle, rate;
};

/* Speeds and turns are for a tick, and angles in radians. */
struct unit_motion {
    struct game_locomotor locomotor;
    bool is_driven, in_place;
    float drive_speed, drive_turn;

    bool has_ticked; /* so the next two are where it was */
    vec3 position;
    float heading;
    float speed, turn, steering;
    struct spring lean[2], rock[2]; /* pitch, then roll */

    bool sways;
    float sway_lean, sway_swing, sway_rate;
};

enum gun_phase { GUN_IDLE, GUN_PREPARING, GUN_FIRING, GUN_BETWEEN_SHOTS, GUN_RELOADING };

struct gun {
    w3dr_fire_desc order; /* its `shots` count down */
    enum gun_phase phase;
    uint32_t wait; /* ticks until the next phase */
    uint32_t fired, fired_of_clip;
};

/* Its times are in ticks since the unit died. */
struct death {
    bool has_begun, is_gone;
    const struct game_death *slow; /* the module that is playing; or NULL */
    uint32_t slow_index;           /* among its behaviours */
    uint32_t age, phase_ages[DEATH_PHASES], sink_age;
    float sink_speed, sink_acceleration, depth, deepest;
    bool has_collapsed;
};

/* Each part of it is a function of the time since it began. */
struct appearance {
    bool is_styled; /* it has a flash, a tint or stealth, or had one at the last tick */
    vec3 flash;     /* at its fullest */
    uint64_t flash_start;
    w3dr_tint tint;
    vec3 tint_from, tint_to;
    uint32_t tint_frames;
    uint64_t tint_start;
    bool is_stealthy, shows_heat;
    w3dr_stealth_desc stealth;
    float least_opacity, pulse_phase;
    uint64_t stealth_start;
    w3dr_marker_role marker_role;
};

struct unit {
    const char *name; /* by game_keep_name */
    const struct game_object *object;
    bool is_overridden; /* by the map's INI files */
    uint32_t index;     /* among the scene's */
    w3dr_object root;
    bool root_is_taken, of_map;
    transform place; /* if `of_map`; of any other, only where it was made */
    float scale;
    float least_sun_slope; /* for its shadow; or 0 */
    uint32_t layers;       /* w3dr_map_layer */
    ARRAY(struct module) modules;

    ARRAY(uint32_t) flags, upgrades; /* that it was given, by hash_name */
    bool is_night;
    enum game_damage damage;
    ARRAY(w3dr_particle_system) smokes, wounds; /* of GameData, and of TransitionDamageFX */

    vec2 aims[GAME_TURRETS]; /* yaw and pitch, in radians */
    struct gun guns[GAME_WEAPON_SLOTS];
    struct unit_motion motion;
    struct death death;
    bool pose_is_stale;
    bool has_changed_in_fog; /* so it is not known to be there, even on a map */
    struct appearance appearance;

    w3dr_object rider; /* zero or stale if it carries none */
    bool is_rider;
    w3dr_object left_by;  /* the unit whose death it is a wreck of; or zero */
    uint32_t pieces_left; /* by its own death so far */
};

struct police_car {
    w3dr_object object;
    w3dr_light light; /* zero if the map's lights are off */
    float counter;    /* the frame of its animation, and its place in the cycle of colours */
    bool of_map;
};

struct ropes {
    w3dr_object unit;
    struct game_rope rules;
    float length;
    uint64_t birth;
};

struct units {
    ARRAY(struct unit *) all;
    ARRAY(struct unit *)
    spares; /* destroyed, and kept with the room for their modules, since projectiles come and go */
    ARRAY(struct unit *) owners;  /* by the index of an object; NULL for most */
    ARRAY(w3dr_object) unsettled; /* vehicles that have yet to tick */
    ARRAY(struct police_car) police_cars;
    ARRAY(struct ropes) ropes;
    const struct material *heat; /* NULL until it is needed */
    struct random random;
};

/* The states already chosen for a crowd of units, so that a module with many states is searched
 * once for each set of flags. It must not outlive the definitions. */
struct state_cache {
    struct arena arena;
    struct table states; /* by the module's address and the flags, as text */
};

struct unit_desc {
    const struct game_object *object;
    transform place;        /* without the template's scale */
    const char *conditions; /* all of them */
    vec3 house_color;       /* black for none */
    uint32_t layers;        /* w3dr_map_layer */
    bool of_map, is_rider;
    bool only_if_seen;         /* one that shows no model is not made, and its root is zero */
    struct state_cache *cache; /* or NULL */
};

/* All these need game_update to have been called, and none calls it. */

/* unit.c: its life, and its objects. */
/* What is missing goes to assets_note_missing, or else is a warning. */
w3dr_result unit_create(w3dr_scene *scene, const struct unit_desc *desc, w3dr_object *root);
/* One of the template's BuildVariations, or the template itself. */
const struct game_object *unit_variation(w3dr_scene *scene, const struct game_object *object);
/* Of any of its objects. NULL for another, or for a stale handle. */
struct unit *unit_of(const w3dr_scene *scene, w3dr_object object);
/* These two are without its scale and its lean. */
transform unit_place(const w3dr_scene *scene, const struct unit *unit);
w3dr_result unit_move(w3dr_scene *scene, struct unit *unit, transform place);
/* Black for none. */
vec3 unit_house_color(const w3dr_scene *scene, const struct unit *unit);
/* Leans, sways and sinks it as its motion says. This reads no definitions. */
w3dr_result unit_show_stance(w3dr_scene *scene, const struct unit *unit);
/* Drops all that it shows, and shows its present match with no transition. */
w3dr_result unit_rebuild(w3dr_scene *scene, struct unit *unit);
/* `kind` is a plural, such as "models". */
void unit_lacks(w3dr_scene *scene, const struct unit *unit, enum diagnostic diagnostic,
                const char *kind, const char *name);
w3dr_result units_reread(w3dr_scene *scene, bool data_changed);
w3dr_result units_tick(w3dr_scene *scene);
/* Whether any is firing or dying. */
bool units_playing(const struct units *units);
void units_free(const struct host *host, struct units *units);

/* models.c: a module's render object. */
/* Makes it anew. An empty name, or a missing model, leaves it with none. */
w3dr_result module_set_model(w3dr_scene *scene, struct unit *unit, struct module *module,
                             const char *name);
/* After that: gives the unit a root if no module has, and puts the new objects in their places. */
w3dr_result unit_join_models(w3dr_scene *scene, struct unit *unit);
const char *shadow_decal_texture(const struct game_object *object, const struct game_draw *draw);
/* Trees and props have a model, and nothing else. */
bool module_is_plain(const struct unit *unit, const struct module *module);

static inline const struct model *module_model(const w3dr_scene *scene,
                                               const struct module *module) {
    return module->object.generation ? scene->objects.placements.items[module->object.index].model
                                     : NULL;
}

/* states.c: flags, and the states that they choose. */
bool unit_has_flag(const struct unit *unit, const char *flag);
w3dr_result unit_put_flag(w3dr_scene *scene, struct unit *unit, const char *flag, bool set);
/* Those that it was given, and those of what it is doing. */
struct game_flags unit_flags(const struct unit *unit, uint32_t storage[2 * UNIT_MOST_FLAGS]);
/* Whether it owns what triggers the behaviour, and nothing that conflicts. */
bool unit_has_triggered(const struct unit *unit, const struct game_behavior *behavior);
/* Call after anything has changed its flags. `cache` may be NULL. */
w3dr_result unit_match_states(w3dr_scene *scene, struct unit *unit, struct state_cache *cache);
/* Moves on from animations that have ended. */
w3dr_result unit_tick_states(w3dr_scene *scene, struct unit *unit);

/* animations.c */
/* From 0 to 1, or -1 with no animation. */
float module_progress(const w3dr_scene *scene, const struct module *module);
w3dr_result module_start_animation(w3dr_scene *scene, struct unit *unit, struct module *module);
/* True with none too; never true of a loop. */
bool module_animation_ended(const w3dr_scene *scene, const struct module *module);
void module_tick_animation(w3dr_scene *scene, const struct unit *unit, struct module *module);

/* looks.c: which sub-objects show. */
w3dr_result module_show_parts(w3dr_scene *scene, const struct unit *unit,
                              const struct module *module);
w3dr_result module_show_flash(w3dr_scene *scene, const struct module *module,
                              const struct barrel *barrel);
w3dr_result module_show_rack(w3dr_scene *scene, const struct unit *unit,
                             const struct module *module, uint32_t slot);

/* bones.c: turrets, barrels and wheels. */
/* `number` is appended as 01, 02 and so on, unless it is 0. A sub-object stands for its bone. */
uint32_t model_numbered_bone(const struct model *model, const char *name, uint32_t number);

struct unit_bone {
    w3dr_object object; /* zero if there is none */
    uint32_t index;
};

/* In the first of a unit's models that has it; or in `object` alone, if that is of no unit. */
struct unit_bone unit_find_bone(const w3dr_scene *scene, w3dr_object object, const char *name,
                                uint32_t number);
w3dr_result module_find_barrels(w3dr_scene *scene, struct module *module);
w3dr_result module_pose(w3dr_scene *scene, const struct unit *unit, struct module *module);

/* motion.c and running_gear.c */
void unit_start_motion(w3dr_scene *scene, struct unit *unit);
/* Leans it with the ground at once. */
w3dr_result unit_settle(w3dr_scene *scene, struct unit *unit);
w3dr_result unit_tick_motion(w3dr_scene *scene, struct unit *unit);
transform unit_stance(const w3dr_scene *scene, const struct unit *unit);
w3dr_result module_find_treads(w3dr_scene *scene, struct module *module);
/* `speeding_up` is since the last tick. */
w3dr_result module_run_gear(w3dr_scene *scene, struct unit *unit, struct module *module,
                            bool speeding_up);

/* weapons.c */
/* The name of the weapon in that slot of its present set; or "". */
const char *unit_weapon_name(const struct unit *unit, uint32_t slot);
/* Its rules. One that is not defined is a warning, and only flashes and recoils. NULL for "". */
const struct game_weapon *unit_weapon(w3dr_scene *scene, const struct unit *unit, uint32_t slot);
void unit_aim_at(const w3dr_scene *scene, struct unit *unit, uint32_t slot, vec3 target);
w3dr_result unit_tick_weapons(w3dr_scene *scene, struct unit *unit);

/* damage.c and deaths.c */
/* Restarts its smoke if its flags say that its damage has changed. */
w3dr_result unit_follow_damage(w3dr_scene *scene, struct unit *unit);
w3dr_result unit_hit(w3dr_scene *scene, struct unit *unit, enum game_damage damage);
w3dr_result unit_die(w3dr_scene *scene, struct unit *unit, const char *death_type);
/* As unit_place, but an aircraft has fallen. */
transform unit_place_of_death(const w3dr_scene *scene, const struct unit *unit);
/* After its definition has changed. A death whose module is no longer there ends at once. */
void unit_reread_death(struct unit *unit);
w3dr_result unit_tick_death(w3dr_scene *scene, struct unit *unit);
/* The flag of each game_damage; "" for none. */
extern const char *const damage_flags[GAME_DAMAGE_STATES];

/* api.c. For a public call that changes a unit: it does call game_update. */
w3dr_result unit_begin_change(w3dr_scene *scene, w3dr_object object, struct unit **unit);
/* game/shroud.c */
w3dr_result unit_freeze_in_fog(w3dr_scene *scene, struct unit *unit);

/* appearance.c and shadows.c */
/* Gives its objects the flags that follow from its appearance, its kind and its death. */
void unit_show_appearance(w3dr_scene *scene, const struct unit *unit);
void unit_tick_appearance(w3dr_scene *scene, struct unit *unit);
void unit_submit_with_shadow(const w3dr_scene *scene, struct draw_list *list,
                             const struct unit *unit, const struct submission *submission);

/* riders.c */
/* Call after anything that may bring or end its rider. It destroys units, so not in units_tick. */
w3dr_result unit_choose_rider(w3dr_scene *scene, struct unit *unit);
/* Call after its flags or its models have changed. */
w3dr_result unit_seat_rider(w3dr_scene *scene, const struct unit *unit);

/* ropes.c */
void ropes_tick(w3dr_scene *scene);
void ropes_submit(w3dr_scene *scene, struct draw_list *list);

/* police_car.c */
w3dr_result police_car_add(w3dr_scene *scene, const struct unit *unit, w3dr_object object);
void police_cars_tick(w3dr_scene *scene);
void police_cars_follow(w3dr_scene *scene);
void police_car_remove(w3dr_scene *scene, uint32_t object);

#endif
