/* Things: what the game makes of an Object block. Each draw module that shows a model becomes a
 * render object, and the first of them stands for the whole. */
#ifndef GAME_THINGS_H
#define GAME_THINGS_H

#include "base/diagnostic.h"
#include "base/random.h"
#include "formats/game_ini_objects.h"
#include "game/world.h"

#include <w3dr/map.h>
#include <w3dr/particles.h>

enum game_condition {
    CONDITION_NIGHT = 1 << 0,
    CONDITION_SNOW = 1 << 1,
    CONDITION_DAMAGED = 1 << 2,
    CONDITION_REALLY_DAMAGED = 1 << 3,
    CONDITION_RUBBLE = 1 << 4
};

/* The states already chosen for a crowd of things, so that a module with many states is searched
 * once for each set of conditions. It must not outlive the definitions. */
struct state_cache {
    struct arena arena;
    struct table states; /* by the module's address and the conditions, as text */
};

struct thing_desc {
    const char *name;
    const struct game_object *object;
    transform place;           /* without the template's scale */
    uint32_t conditions;       /* game_condition */
    vec3 house_color;          /* black for none */
    uint32_t layers;           /* w3dr_map_layer */
    bool of_map;               /* it never moves */
    struct state_cache *cache; /* or NULL */
};

struct animation_choice {
    const struct animation *animation;
    uint32_t weight;
    bool idle;
};

/* What a module adds to its render object. */
struct module {
    w3dr_object next; /* of the same thing */

    struct holdings uses;
    ARRAY(struct animation_choice) animations;
    uint32_t playing, mode, start_flags;
    struct game_range speed;

    ARRAY(w3dr_particle_system) emitters;
    bool emitters_follow_bones;
};

struct police_car {
    w3dr_object object;
    w3dr_light light; /* zero if the map's lights are off */
    float counter;    /* the frame of its animation, and its place in the cycle of colours */
    bool of_map;
};

struct things {
    ARRAY(struct module) modules; /* by the index of the object; all zero for any other object */
    ARRAY(struct police_car) police_cars;
    struct random random;
};

/* Gives zero if nothing of it shows. What is missing goes to assets_note_missing, or else is a
 * warning. After an error nothing of it is left. */
w3dr_result thing_create(w3dr_scene *scene, const struct thing_desc *desc, w3dr_object *object);
/* One of the template's BuildVariations, or the template itself. */
const struct game_object *thing_variation(w3dr_scene *scene,
                                          const struct game_definitions *definitions,
                                          const struct game_object *object);
/* NIGHT and SNOW, as the scene's map has them. */
uint32_t thing_conditions(const w3dr_scene *scene);
/* `kind` is a plural, such as "models". */
void thing_lacks(w3dr_scene *scene, const struct thing_desc *desc, enum diagnostic diagnostic,
                 const char *kind, const char *name);

/* Hides sub-objects and turns turrets as the state says (thing_looks.c). */
w3dr_result thing_show_state(w3dr_scene *scene, w3dr_object object, const struct game_state *state,
                             uint32_t conditions);

/* Starts the state's animation and particles, and a police car's light (thing_life.c). */
w3dr_result thing_start_state(w3dr_scene *scene, const struct thing_desc *desc, w3dr_object object,
                              const struct game_draw *draw, const struct game_state *state);
w3dr_result things_tick(w3dr_scene *scene);
void things_free(const struct host *host, struct things *things);

/* police_car.c */
w3dr_result police_car_add(w3dr_scene *scene, const struct thing_desc *desc, w3dr_object object);
w3dr_result police_cars_tick(w3dr_scene *scene);
void police_car_remove(w3dr_scene *scene, uint32_t object);

#endif
