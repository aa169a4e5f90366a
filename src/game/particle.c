#include "game/particle.h"

#include "game/game.h"

/* A damping above 1 runs away. Such a particle ends before its numbers stop being finite. */
#define FARTHEST 1.0e7F

#define NEVER UINT32_MAX

#define WIND_FULL_WITHIN 75.0F
#define WIND_NONE_BEYOND 200.0F

/* What is damped for long enough becomes subnormal, which processors handle many times slower. */
static float settled(float rate) {
    return fabsf(rate) < 1e-12F ? 0 : rate;
}

static vec3 point_in_cube(struct random *random) {
    vec3 point;
    point.x = random_between(random, -1, 1);
    point.y = random_between(random, -1, 1);
    point.z = random_between(random, -1, 1);
    return point;
}

static vec3 any_direction(struct random *random) {
    return vec3_normalize(point_in_cube(random));
}

static vec3 on_circle(struct random *random, float radius) {
    vec2 point = vec2_rotate((vec2){radius, 0}, random_between(random, 0, 2 * PI));
    return (vec3){point.x, point.y, 0};
}

static vec3 birth_position(const struct game_particle_system *rules, float radius,
                           struct random *random) {
    float share = random_between(random, 0, 1);
    float reach = rules->hollow ? 1 : share;
    vec3 point = {0, 0, 0};
    switch (rules->volume) {
    case BORN_ON_LINE:
        return vec3_lerp(rules->line_start, rules->line_end, share);
    case BORN_IN_BOX:
        point = point_in_cube(random);
        if (rules->hollow) {
            float *onto_face = share < 1.0F / 3 ? &point.x : share < 2.0F / 3 ? &point.y : &point.z;
            *onto_face = copysignf(1, *onto_face);
        }
        return vec3_mul(point, rules->box_half_size);
    case BORN_IN_SPHERE:
        return vec3_scale(any_direction(random),
                          (radius != 0 ? radius : rules->sphere_radius) * reach);
    case BORN_IN_CYLINDER:
        point = on_circle(random, (radius != 0 ? radius : rules->cylinder_radius) * reach);
        point.z = rules->cylinder_length * random_between(random, -0.5F, 0.5F);
        return point;
    default:
        return point;
    }
}

static vec3 outward_velocity(const struct game_particle_system *rules, vec3 from,
                             struct random *random) {
    float outward = draw_from(random, rules->outward_speed);
    float other = draw_from(random, rules->other_speed);
    switch (rules->volume) {
    case BORN_AT_POINT:
        return vec3_scale(any_direction(random), outward);
    case BORN_ON_LINE: {
        vec3 along = vec3_normalize(vec3_sub(rules->line_end, rules->line_start));
        vec3 across = vec3_cross((vec3){0, 0, 1}, along);
        return vec3_add_scaled(vec3_scale(across, outward), vec3_cross(along, across), other);
    }
    case BORN_IN_CYLINDER: {
        vec2 level = vec2_scale(vec2_normalize((vec2){from.x, from.y}), outward);
        return (vec3){level.x, level.y, other};
    }
    default:
        return vec3_scale(vec3_normalize(from), outward);
    }
}

static vec3 birth_velocity(const struct game_particle_system *rules, vec3 from,
                           struct random *random) {
    vec3 velocity = {0, 0, 0};
    switch (rules->velocity) {
    case THROWN_BY_AXES:
        velocity.x = draw_from(random, rules->speed_x);
        velocity.y = draw_from(random, rules->speed_y);
        velocity.z = draw_from(random, rules->speed_z);
        return velocity;
    case THROWN_ANY_WAY:
        velocity = any_direction(random);
        return vec3_scale(velocity, draw_from(random, rules->spherical_speed));
    case THROWN_UPWARDS:
        velocity = any_direction(random);
        velocity.z = fabsf(velocity.z);
        return vec3_scale(velocity, draw_from(random, rules->hemispherical_speed));
    case THROWN_IN_CYLINDER:
        velocity = on_circle(random, draw_from(random, rules->radial_speed));
        velocity.z = draw_from(random, rules->axial_speed);
        return velocity;
    case THROWN_OUTWARDS:
        return outward_velocity(rules, from, random);
    default:
        return velocity;
    }
}

/* The share of the way between two keys that one tick covers. */
static float key_step(uint32_t from, uint32_t to) {
    return to > from ? 1 / (float)(to - from) : 0;
}

struct particle_keys particle_keys_of(const struct game_particle_system *rules) {
    struct particle_keys keys = {0};
    for (int key = 0; key <= PARTICLE_KEYS; key++)
        keys.alpha_ages[key] = keys.color_ages[key] = NEVER;
    for (int key = 1; key < PARTICLE_KEYS && rules->alphas[key].tick; key++)
        keys.alpha_ages[key] = rules->alphas[key].tick;
    for (int key = 1; key < PARTICLE_KEYS && rules->colors[key].tick; key++) {
        const struct game_color_key *to = &rules->colors[key];
        keys.color_ages[key] = to->tick;
        keys.color_steps[key] =
            vec3_scale(vec3_sub(to->value, to[-1].value), key_step(to[-1].tick, to->tick));
    }
    return keys;
}

/* Arrives at one alpha key and heads for the next, whose value is only now drawn. */
static void pass_alpha_key(struct game_particle *particle, const struct game_alpha_key *keys,
                           struct random *random) {
    int key = ++particle->alpha_key;
    particle->alpha = particle->alpha_goal;
    particle->alpha_step = 0;
    if (key == PARTICLE_KEYS || !keys[key].tick)
        return;
    particle->alpha_goal = draw_from(random, keys[key].value);
    particle->alpha_step =
        (particle->alpha_goal - particle->alpha) * key_step(keys[key - 1].tick, keys[key].tick);
}

/* Each number is drawn in a statement of its own: C leaves the order open inside an expression, and
 * a seed must give the same picture with every compiler. */
struct game_particle particle_birth(const struct game_particle_system *rules,
                                    const struct particle_tuning *tuning, const transform *emitter,
                                    float scale, struct random *random) {
    vec3 position = birth_position(rules, tuning->radius, random);
    vec3 velocity = vec3_mul(birth_velocity(rules, position, random), tuning->speed);
    struct game_particle particle = {
        .position = transform_point(emitter, vec3_scale(position, (1 + scale) / 2)),
        .velocity = transform_vector(emitter, vec3_scale(velocity, (1 + scale) / 2)),
        .birthplace = {emitter->m[0][3], emitter->m[1][3]},
        .color = rules->colors[0].value,
        .color_key = 1,
    };
    particle.ticks_left = (uint32_t)max_float(draw_from(random, rules->lifetime), 0);
    particle.size = draw_from(random, rules->size) * scale * tuning->size;
    particle.size_rate = draw_from(random, rules->size_rate) * scale * tuning->size;
    particle.size_damping = draw_from(random, rules->size_damping);
    particle.angle = draw_from(random, rules->angle);
    particle.spin = draw_from(random, rules->spin);
    particle.spin_damping = draw_from(random, rules->spin_damping);
    particle.velocity_damping = draw_from(random, rules->velocity_damping);
    particle.color_step = draw_from(random, rules->color_scale) / 255;
    particle.wind_factor = rules->wind > WIND_UNUSED ? random_between(random, 0.7F, 1.3F) : 1;
    particle.alpha_goal = draw_from(random, rules->alphas[0].value);
    pass_alpha_key(&particle, rules->alphas, random);
    return particle;
}

static void move(struct game_particle *particle, const struct particle_step *step) {
    const struct game_particle_system *rules = step->rules;
    particle->velocity.z += rules->gravity;
    vec3 damped = vec3_scale(particle->velocity, particle->velocity_damping);
    particle->velocity = (vec3){settled(damped.x), settled(damped.y), settled(damped.z)};
    particle->position = vec3_add(particle->position, vec3_add(particle->velocity, rules->drift));
    if (rules->wind > WIND_UNUSED) {
        float distance = vec3_distance(particle->position, step->wind->center);
        float force = particle->wind_factor * saturate((WIND_NONE_BEYOND - distance) /
                                                       (WIND_NONE_BEYOND - WIND_FULL_WITHIN));
        particle->position.x += step->wind->push.x * force;
        particle->position.y += step->wind->push.y * force;
    }
    particle->angle += particle->spin;
    particle->spin = settled(particle->spin * particle->spin_damping);
    if (step->up_towards_emitter)
        particle->angle = PI + atan2f(particle->position.x - particle->birthplace.x,
                                      particle->position.y - particle->birthplace.y);
    particle->size += particle->size_rate;
    particle->size_rate = settled(particle->size_rate * particle->size_damping);
}

static void fade(struct game_particle *particle, const struct particle_step *step) {
    uint32_t age = step->clock - particle->birth;
    if (step->rules->blend != PARTICLES_ADDED) {
        particle->alpha += particle->alpha_step;
        if (age >= step->keys->alpha_ages[particle->alpha_key])
            pass_alpha_key(particle, step->rules->alphas, step->random);
        particle->alpha = saturate(particle->alpha);
    }
    /* Unlike alpha, a colour is not set to its key on arriving. The game lets green fall below 0,
     * which ends some additive particles sooner. */
    vec3 color = vec3_add(particle->color, step->keys->color_steps[particle->color_key]);
    if (age >= step->keys->color_ages[particle->color_key])
        particle->color_key++;
    particle->color = (vec3){saturate(color.x + particle->color_step),
                             min_float(color.y + particle->color_step, 1),
                             saturate(color.z + particle->color_step)};
}

static bool can_be_seen(const struct game_particle *particle, const struct particle_step *step) {
    vec3 color = particle->color;
    bool changing = step->keys->color_ages[particle->color_key] != NEVER;
    switch (step->rules->blend) {
    case PARTICLES_ADDED:
        return changing || color.x + color.y + color.z > 0.06F;
    case PARTICLES_BLENDED:
        return particle->alpha >= 0.02F;
    case PARTICLES_MULTIPLIED:
        return changing || color.x * color.y * color.z <= 0.95F;
    default:
        return step->rules->blend == PARTICLES_ALPHA_TESTED;
    }
}

static bool has_run_away(const struct game_particle *particle) {
    vec3 at = particle->position;
    return !(fabsf(at.x) + fabsf(at.y) + fabsf(at.z) + fabsf(particle->size) +
                 fabsf(particle->angle) <
             FARTHEST);
}

uint32_t particles_step(struct game_particle *particles, uint32_t count,
                        const struct particle_step *step, box *bounds) {
    uint32_t kept = 0;
    box all = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        struct game_particle *particle = &particles[kept];
        if (kept != i)
            *particle = particles[i];
        move(particle, step);
        fade(particle, step);
        bool alive =
            --particle->ticks_left != 0 && can_be_seen(particle, step) && !has_run_away(particle);
        if (particle->attached.generation)
            step->lead(step->user, particle, alive);
        if (alive) {
            all = box_union(all, particle_bounds(particle, step->rules));
            kept++;
        }
    }
    *bounds = all;
    return kept;
}

static void draw_limits(struct wind *wind, const struct game_particle_system *rules,
                        struct random *random) {
    wind->low = draw_from(random, rules->wind_start);
    wind->high = draw_from(random, rules->wind_end);
}

struct wind wind_start(const struct game_particle_system *rules, struct random *random) {
    struct wind wind = {.step = 0.15F};
    draw_limits(&wind, rules, random);
    wind.angle = random_between(random, wind.low, wind.high);
    return wind;
}

/* It swings fastest half way between its limits. */
static void swing(struct wind *wind, const struct game_particle_system *rules,
                  struct random *random) {
    float half = (wind->high - wind->low) / 2;
    float off_center = half != 0 ? fabsf(wind->angle - wind->low - half) / half : 1;
    float step = max_float(wind->step * (1 - off_center), 0.005F);
    wind->angle += wind->falling ? -step : step;
    if (wind->falling ? wind->angle <= wind->low : wind->angle >= wind->high) {
        wind->falling = !wind->falling;
        wind->step = draw_from(random, rules->wind_step);
        draw_limits(wind, rules, random);
    }
}

void wind_tick(struct wind *wind, const struct game_particle_system *rules, vec3 center,
               struct random *random) {
    if (rules->wind <= WIND_UNUSED)
        return;
    if (rules->wind == WIND_CIRCULAR)
        wind->angle = fmodf(wind->angle + wind->step, 2 * PI);
    else
        swing(wind, rules, random);
    wind->center = center;
    wind->push = vec2_rotate((vec2){2, 0}, wind->angle);
}
