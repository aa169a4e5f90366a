/* One particle of a ParticleSystem block: its birth, and the ticks of its life. */
#ifndef GAME_PARTICLE_H
#define GAME_PARTICLE_H

#include "base/bounds.h"
#include "base/random.h"
#include "formats/game_ini_particles.h"

#include <w3dr/particles.h>

struct game_particle {
    vec3 position, color; /* green may be below 0 */
    float alpha, size, angle;
    uint32_t number; /* counts the births of its system */

    vec3 velocity;
    float velocity_damping, size_rate, size_damping, spin, spin_damping;
    float color_step, wind_factor;
    float alpha_step, alpha_goal;
    uint32_t birth;                /* by its system's clock */
    uint32_t ticks_left;           /* 0 for no end */
    uint8_t alpha_key, color_key;  /* that it is heading for */
    vec2 birthplace;               /* of its emitter */
    w3dr_particle_system attached; /* follows it, if not zero */
};

/* A block's keys, as a tick wants them. Past the last key the age is never reached. */
struct particle_keys {
    uint32_t alpha_ages[PARTICLE_KEYS + 1], color_ages[PARTICLE_KEYS + 1];
    vec3 color_steps[PARTICLE_KEYS + 1];
};

struct particle_keys particle_keys_of(const struct game_particle_system *rules);

/* What its owner changes of a system's births. The factors are 1 for no change. */
struct particle_tuning {
    float radius; /* of its sphere or cylinder, if not 0 */
    vec3 speed;
    float size, count;
};

#define UNTUNED ((struct particle_tuning){0, {1, 1, 1}, 1, 1})

/* The wind round one emitter. */
struct wind {
    float angle, step, low, high;
    bool falling;
    vec3 center;
    vec2 push;
};

struct wind wind_start(const struct game_particle_system *rules, struct random *random);
void wind_tick(struct wind *wind, const struct game_particle_system *rules, vec3 center,
               struct random *random);

/* `scale` is the game's ParticleScale. */
struct game_particle particle_birth(const struct game_particle_system *rules,
                                    const struct particle_tuning *tuning, const transform *emitter,
                                    float scale, struct random *random);

/* What one tick is to all the particles of a system. */
struct particle_step {
    const struct game_particle_system *rules;
    const struct particle_keys *keys;
    const struct wind *wind;
    struct random *random;
    uint32_t clock;
    bool up_towards_emitter;
    /* Hears of each particle that has an attached system, after its step. */
    void (*lead)(void *user, const struct game_particle *particle, bool alive);
    void *user;
};

/* Keeps the living in their order, and gives their number. */
uint32_t particles_step(struct game_particle *particles, uint32_t count,
                        const struct particle_step *step, box *bounds);

/* Holds it however it is drawn. */
static inline box particle_bounds(const struct game_particle *particle,
                                  const struct game_particle_system *rules) {
    return box_around(particle->position,
                      fabsf(particle->size) * (rules->ground_aligned ? 1.5F : 1));
}

#endif
