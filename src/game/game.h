/* What a scene holds because of the game's INI files: things made from templates, particle
 * systems, and snow. It keeps no pointer into the definitions, so they may change under it. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "game/particle_systems.h"
#include "game/things.h"

struct snow {
    struct game_weather weather;
    const struct texture *texture; /* NULL while none falls */
};

struct game {
    struct particle_systems particles;
    struct things things;
    ARRAY(w3dr_object) placed; /* by the map */
    struct snow snow;
    struct table reported; /* for game_is_news; its names are in the arena of the particles */
};

/* Makes `game_of(scene)` if need be. */
w3dr_result game_start(w3dr_scene *scene);
/* The game's definitions, under those of the scene's map. */
w3dr_result game_need(w3dr_scene *scene, uint32_t topics,
                      const struct game_definitions **definitions);

/* The error for an object or a particle system that the application asked for in vain. */
w3dr_result game_report_unknown(w3dr_scene *scene, enum game_kind kind, const char *name);

/* True only the first time, so that what recurs in every tick is reported once. */
bool game_is_news(w3dr_scene *scene, const char *topic, const char *name);
/* Warns, once, of a block that an INI file names and none defines. `kind` is a plural. */
w3dr_result game_lacks(w3dr_scene *scene, const char *kind, const char *name,
                       const char *wanted_by);

/* The texture of that name, or a soft spot that suits the particle_blend if it is missing. NULL
 * when out of memory. */
const struct texture *game_sprite(w3dr_scene *scene, const char *name, uint32_t blend,
                                  const char *wanted_by);

static inline transform unscaled(transform place) {
    return transform_of_axes(vec3_normalize(transform_column(&place, 0)),
                             vec3_normalize(transform_column(&place, 1)),
                             vec3_normalize(transform_column(&place, 2)), transform_origin(&place));
}

static inline float draw_from(struct random *random, struct game_range range) {
    return range.high > range.low ? random_between(random, range.low, range.high) : range.high;
}

#endif
