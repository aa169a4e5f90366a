/* The running systems of ParticleSystem.ini.
 *
 * As in the game, each takes its whole turn, emitting and stepping, before the next, in the order
 * in which they started. Much follows from that order: a slave starts before its master, so its
 * particles are first drawn as they were born; an attached system starts after its particle, so it
 * emits where that has moved to.
 *
 * An ended system keeps its slot and its memory for the next one, since some start a system for
 * every particle. */
#ifndef GAME_PARTICLE_SYSTEMS_H
#define GAME_PARTICLE_SYSTEMS_H

#include "assets/texture.h"
#include "draw/flat.h"
#include "game/particle.h"
#include "game/world.h"

/* A definition with its names looked up. When the definitions change it is read again in place, so
 * that running systems follow an edit. */
struct particle_kind {
    const char *name;
    uint32_t index;                    /* in the list of kinds */
    struct game_particle_system rules; /* its strings are NULL */
    struct particle_keys keys;
    bool defined, is_haze;
    const struct texture *texture; /* NULL if it has no sprites */
    struct flat_material material; /* of its sprites */
    struct particle_kind *slave, *attached;
};

/* What starts a system. Those that it starts in turn inherit the last three. */
struct particle_source {
    transform emitter; /* in the world; or in the space of `carrier`, or of its `bone` */
    /* If not zero, the system rides on it, pauses while it is hidden, and ends with it. */
    w3dr_object carrier;
    uint32_t bone;
    uint32_t depth;   /* of systems that started systems */
    uint32_t warm_up; /* ticks that particles_warm_up runs it for */
    bool of_map;
};

struct particle_system {
    const struct particle_kind *kind;
    const struct particle_kind *master; /* if it is a slave, which never emits by itself */
    w3dr_particle_system handle, slave;
    struct particle_source source;
    struct particle_tuning tuning;
    bool paused;    /* by its owner */
    bool finished;  /* it ends with its last particle */
    bool destroyed; /* by the application */

    transform emitter; /* in the world */
    vec3 anchor;       /* whose movement a burst is spread along */
    uint32_t clock;    /* counts its turns */
    uint32_t age;      /* counts those after its delay */
    uint32_t delay, burst_timer, births;
    float size_bonus;
    struct wind wind;
    ARRAY(struct game_particle) particles; /* oldest first */
    box bounds;
};

struct particle_systems {
    struct arena arena; /* of kinds and systems, which never move */
    struct table kinds;
    ARRAY(struct particle_kind *) kind_list;
    uint32_t kinds_read; /* so many of the list are up to date */
    uint64_t data_serial, map_serial;
    float scale;

    struct handles handles;
    ARRAY(struct particle_system *) slots;
    ARRAY(struct particle_system *) running; /* in the order of their turns */
    struct random random;
    bool budget_reported;
};

/* For a walk that has come to one running system. Each has few particles, in a block of its own, so
 * the processor would not fetch the next one's in time by itself. */
static inline void particle_systems_prefetch(const struct particle_systems *systems, uint32_t at) {
    enum { MOST_PARTICLES = 24 };
    if (at + 2 >= systems->running.count)
        return;
    const struct particle_system *next = systems->running.items[at + 1];
    prefetch_bytes(systems->running.items[at + 2], sizeof *next);
    prefetch_bytes(next->particles.items,
                   MIN(next->particles.count, MOST_PARTICLES) * sizeof *next->particles.items);
}

/* An unknown name gives a kind that is not `defined`, and no diagnostic. */
w3dr_result particle_kind_find(w3dr_scene *scene, const char *name, struct particle_kind **kind);
w3dr_result particle_kinds_update(w3dr_scene *scene);

w3dr_result particle_system_start(w3dr_scene *scene, const struct particle_kind *kind,
                                  const struct particle_source *source,
                                  w3dr_particle_system *system);
/* For a name from an INI file. An empty one starts nothing, and gives zero; so does an unknown one,
 * which is a warning. */
w3dr_result particle_system_start_named(w3dr_scene *scene, const char *name, const char *wanted_by,
                                        const struct particle_source *source,
                                        w3dr_particle_system *system);
/* NULL for a stale handle. */
struct particle_system *particle_system_of(const w3dr_scene *scene, w3dr_particle_system system);
/* Its particles live out their time. The handle may be stale. */
void particle_system_finish(w3dr_scene *scene, w3dr_particle_system system);

w3dr_result particles_tick(w3dr_scene *scene);
/* Runs the map's endless systems until they are steady, so that the first picture has its smoke. */
w3dr_result particles_warm_up(w3dr_scene *scene);
/* Whether any system has particles, or is set to make some. */
bool particles_playing(const w3dr_scene *scene);
/* Of all that is drawn. */
box particles_bounds(const w3dr_scene *scene);
/* Finishes the systems that ride on it. */
void particles_leave_carrier(w3dr_scene *scene, w3dr_object carrier);
void particles_remove_of_map(w3dr_scene *scene);
void particles_free(const struct host *host, struct particle_systems *systems);

/* particle_sprites.c */
struct flat_material particle_material(const struct texture *texture, uint32_t blend);
void particles_submit(const w3dr_scene *scene, struct draw_list *list);
void snow_submit(const w3dr_scene *scene, struct draw_list *list);

#endif
