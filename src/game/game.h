/* What a scene holds because of the game's INI files: units, effects, particle systems and snow.
 *
 * Only units point into the definitions, which a reload or another map replaces. So whatever reads
 * them begins with game_update, and drawing never reads them. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "game/effects/flights.h"
#include "game/effects/fx.h"
#include "game/particle_systems.h"
#include "game/places.h"
#include "game/radius_decals.h"
#include "game/screen.h"
#include "game/sky_box.h"
#include "game/units/remains.h"
#include "game/units/unit.h"

struct snow {
    struct game_weather weather;
    const struct texture *texture; /* NULL while none falls */
};

struct game {
    const struct game_definitions *definitions; /* as of game_update; NULL before the first */
    uint64_t data_serial, map_serial;
    struct assets_watcher watcher;

    struct particle_systems particles;
    struct units units;
    struct remains remains;
    struct fx fx;
    struct lasers lasers;
    struct flights flights;
    ARRAY(w3dr_object) placed; /* by the map */
    struct snow snow;
    struct sky_box sky_box;
    struct radius_decals radius_decals;
    struct screen screen;

    struct arena arena;
    struct table names; /* of game_keep_name */
};

/* Makes `game_of(scene)` if need be. */
w3dr_result game_start(w3dr_scene *scene);
/* The game's definitions, under those of the scene's map. */
w3dr_result game_need(w3dr_scene *scene, uint32_t topics,
                      const struct game_definitions **definitions);
/* Starts the game, sets its `definitions`, and has units and lasers follow any change of them. */
w3dr_result game_update(w3dr_scene *scene);
/* The same for a public call that plays something where objects are now. */
w3dr_result game_begin_call(w3dr_scene *scene);

/* A copy that lasts as long as the scene. NULL when out of memory. */
const char *game_keep_name(w3dr_scene *scene, const char *name);
/* True only the first time, so that what recurs in every tick is reported once. */
bool game_is_news(w3dr_scene *scene, const char *topic, const char *name);
/* Warns, once, of a block that an INI file names and none defines. `kind` is a plural. */
w3dr_result game_lacks(w3dr_scene *scene, const char *kind, const char *name,
                       const char *wanted_by);
/* The error for an object, an FX list or a particle system that the application asked for in vain.
 */
w3dr_result game_report_unknown(w3dr_scene *scene, enum game_kind kind, const char *name);

/* The texture of that name, or a soft spot that suits the particle_blend if it is missing. NULL
 * when out of memory. */
const struct texture *game_sprite(w3dr_scene *scene, const char *name, uint32_t blend,
                                  const char *wanted_by);

/* The ticks that a LifetimeUpdate gives the object; at least 1. */
uint32_t game_lifetime(w3dr_scene *scene, const struct game_object *object, uint32_t otherwise);

/* Of the game's own clock, by which INI files are written. */
enum { TICKS_A_SECOND = 30 };

static inline float per_tick(float a_second) {
    return a_second / TICKS_A_SECOND;
}

/* Downwards. */
static inline float gravity_a_tick(const w3dr_scene *scene) {
    return -per_tick(per_tick(game_settings(game_of(scene)->definitions)->gravity));
}

static inline uint32_t ticks_of_ms(float milliseconds) {
    return (uint32_t)ceil((double)clamp(milliseconds, 0, 1e9F) * TICKS_A_SECOND / 1000);
}

/* For what is worked out from the clock, and so need not tick. */
static inline uint64_t frames_since(const w3dr_scene *scene, uint64_t time) {
    return ((scene->time - time) * TICKS_A_SECOND + 500) / 1000;
}

static inline float draw_from(struct random *random, struct game_range range) {
    return range.high > range.low ? random_between(random, range.low, range.high) : range.high;
}

/* "" if the list is empty. */
static inline const char *pick_name(struct random *random, const struct game_entry *list) {
    for (uint32_t skip = list ? random_u32(random) % list->length : 0; skip > 0; skip--)
        list = list->older;
    return list ? list->name : "";
}

#endif
