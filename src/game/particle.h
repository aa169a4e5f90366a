/* One particle of a ParticleSystem block: its birth, and a tick of its life. */
#ifndef GAME_PARTICLE_H
#define GAME_PARTICLE_H

#include "base/random.h"
#include "formats/game_ini_particles.h"

#include <w3dr/particles.h>

struct game_particle {
    vec3 position, color;
    float size, angle, alpha;
    uint32_t number; /* counts the births of its system */

    vec3 velocity;
    float velocity_damping, size_rate, size_damping, spin, spin_damping;
    float color_step, wind_factor;
    uint32_t age, lifetime;
    uint8_t alpha_key, color_key; /* that it is heading for; PARTICLE_KEYS after the last */
    float alphas[PARTICLE_KEYS];
    vec2 birthplace;               /* of its emitter */
    w3dr_particle_system attached; /* follows it, if not zero */
};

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
                                    const transform *emitter, float scale, struct random *random);
/* False once it has died. */
bool particle_tick(struct game_particle *particle, const struct game_particle_system *rules,
                   const struct wind *wind);

#endif
