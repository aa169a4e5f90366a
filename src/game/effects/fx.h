/* FX lists, and what their nuggets leave running that is not a particle system or a light. */
#ifndef GAME_EFFECTS_FX_H
#define GAME_EFFECTS_FX_H

#include "base/random.h"
#include "formats/game_ini_fx.h"
#include "game/world.h"

#include <w3dr/effects.h>

struct tracer {
    transform place; /* where it started; +x is its way */
    vec3 color;
    float length, width, speed; /* the last is for a tick */
    uint32_t age, ticks;
};

/* A plain box of square section, from its place's origin along +x. */
struct bar {
    transform place;
    float length, width;
};

struct shake {
    vec2 center, direction;
    float strength, range, strongest;
    uint64_t tick;
};

enum { REMEMBERED_SHAKES = 32 };

struct fx {
    ARRAY(struct tracer) tracers;
    struct shake shakes[REMEMBERED_SHAKES]; /* a ring */
    uint64_t shake_count;                   /* of all time */
    uint64_t pulses_end;                    /* the time at which the last light pulse does */
    struct random random;
};

/* For a name from an INI file: an empty one plays nothing, and an unknown one is a warning. The
 * desc's `place` is set unless its `object` is. */
w3dr_result fx_play(w3dr_scene *scene, const char *name, const char *wanted_by,
                    const w3dr_fx_desc *desc);

/* tracers.c */
w3dr_result tracer_start(w3dr_scene *scene, const struct fx_tracer *rules, vec3 start,
                         const w3dr_fx_desc *desc);
void tracers_tick(struct fx *fx);
box tracers_bounds(const struct fx *fx);
void tracers_submit(const struct fx *fx, struct draw_list *list);
void bar_submit(struct draw_list *list, const struct bar *bar, w3dr_blend blend, uint32_t color);

/* shakes.c. `type` is less than GAME_SHAKES. */
void shake_start(w3dr_scene *scene, uint32_t type, vec3 center);

#endif
