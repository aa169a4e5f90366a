/* A running W3D emitter. It stores no particles, only the bursts that it has fired: a particle is a
 * function of its burst, its number and its age, so a tick costs the same however large the bursts
 * are, and a frame between two ticks is exact. */
#ifndef SCENE_EFFECTS_EMITTER_H
#define SCENE_EFFECTS_EMITTER_H

#include "base/array.h"
#include "formats/w3d_effects.h"

struct burst {
    uint64_t birth;
    vec3 origin, inherited_velocity;
    quat rotation;
    uint32_t first_serial, count; /* serials count the emitter's particles */
    bool restarts;                /* the first since the emitter was switched on */
};

/* Zero but for the first three fields is a new one. */
struct emitter {
    const struct w3d_emitter *definition;
    uint32_t seed;
    uint64_t ticked; /* when it was made, and then the time of its last tick */

    bool placed, running, restarted;
    vec3 origin;
    quat rotation;
    float scale;
    uint32_t waited_ms, fired_since_start, next_serial;

    ARRAY(struct burst) bursts; /* oldest first */
    uint32_t first_alive;
    uint32_t particle_count; /* in the bursts from there on */
};

struct emitter_step {
    uint64_t time;
    uint32_t tick_ms;
    transform world;
    bool shows;
    bool starts_late; /* as one inside a model does, by a tick */
    uint32_t room;    /* for more particles in the scene */
};

/* As in the original, a burst shows only once it is more than a tick old. */
static inline bool burst_shows_yet(const struct burst *burst, uint64_t time, uint32_t tick_ms) {
    return time - burst->birth > tick_ms;
}

/* Drops the dead and fires what is due. Sets `*starved` if a burst was cut for lack of room. */
w3dr_result emitter_tick(const struct host *host, struct emitter *emitter,
                         const struct emitter_step *step, bool *starved);
/* Whether it is still firing the run to which the newest particle that shows belongs. */
bool emitter_feeds_ribbon(const struct emitter *emitter, uint64_t time, uint32_t tick_ms);
void emitter_free(const struct host *host, struct emitter *emitter);

struct particle {
    uint64_t birth;
    vec3 position, tail;
    uint32_t color; /* by pack_color */
    float size, frame;
    uint8_t angle; /* 256ths of a turn */
    bool starts_ribbon;
};

/* Steps through the particles that show, oldest first. */
struct particle_walk {
    const struct emitter *emitter;
    uint64_t time;
    uint32_t left; /* at most this many are still to come */
    uint32_t burst, in_burst;
    struct particle common; /* the properties at this burst's age, before any spread */
    vec3 color;
    float opacity, turns, tail_seconds;
    transform place;
};

struct particle_walk particles_begin(const struct emitter *emitter, uint64_t time,
                                     uint32_t tick_ms);
bool particles_next(struct particle_walk *walk, struct particle *particle);

/* How far what is drawn for a particle can reach from its position or its tail. */
float particle_radius(const struct w3d_emitter *definition, const struct particle *particle);

#endif
