/* The running systems of ParticleSystem.ini. A finished system keeps its slot and its memory for
 * the next one, since some start a system for every particle. */
#ifndef GAME_PARTICLE_SYSTEMS_H
#define GAME_PARTICLE_SYSTEMS_H

#include "assets/texture.h"
#include "game/particle.h"
#include "game/world.h"

/* A definition with its names looked up. When the definitions change it is read again in place, so
 * that running systems follow an edit. */
struct particle_kind {
    const char *name;
    struct game_particle_system rules; /* its strings are NULL */
    bool defined;
    const struct texture *texture; /* NULL if it is not drawn */
    struct particle_kind *slave, *attached;
};

/* What starts a system. Those that it starts in turn inherit the last three. */
struct particle_source {
    transform emitter;
    uint32_t depth;   /* of systems that started systems */
    uint32_t warm_up; /* ticks that particles_warm_up runs it for */
    bool of_map;
};

enum emission { EMITTING, PAUSED, ENSLAVED, FINISHED };

struct particle_system {
    const struct particle_kind *kind;
    struct particle_source source;
    enum emission emission;
    bool destroyed; /* by the application */
    w3dr_particle_system slave;

    uint32_t delay, burst_timer, age, births;
    float size_bonus;
    vec3 last_origin;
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
    struct random random;
    bool budget_reported;
};

/* An unknown name gives a kind that is not `defined`, and no diagnostic. */
w3dr_result particle_kind_find(w3dr_scene *scene, const char *name, struct particle_kind **kind);
w3dr_result particle_kinds_update(w3dr_scene *scene);

w3dr_result particle_system_start(w3dr_scene *scene, const struct particle_kind *kind,
                                  struct particle_source source, w3dr_particle_system *system);
/* NULL for a stale handle. */
struct particle_system *particle_system_of(const w3dr_scene *scene, w3dr_particle_system system);
/* Its particles live out their time. The handle may be stale. */
void particle_system_finish(w3dr_scene *scene, w3dr_particle_system system);

w3dr_result particles_tick(w3dr_scene *scene);
/* Runs the map's endless systems until they are steady, so that the first picture has its smoke. */
w3dr_result particles_warm_up(w3dr_scene *scene);
void particles_remove_of_map(w3dr_scene *scene);
void particles_free(const struct host *host, struct particle_systems *systems);

#endif
