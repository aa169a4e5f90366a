/* Where the particles of an emitter's bursts are, and how they look. */
#include "base/random.h"
#include "scene/effects/emitter.h"
#include "scene/effects/keys.h"

static float random_signed(struct random *random) {
    return random_between(random, -1, 1);
}

static float spread_by(struct random *random, float spread) {
    return spread == 0 ? 0 : spread * random_signed(random);
}

static vec3 spread_each_by(struct random *random, vec3 spread) {
    vec3 offset;
    offset.x = spread_by(random, spread.x);
    offset.y = spread_by(random, spread.y);
    offset.z = spread_by(random, spread.z);
    return offset;
}

/* A point of the unit ball, or of the unit disc in YZ. */
static vec3 random_within_unit(struct random *random, bool flat) {
    for (;;) {
        vec3 point = spread_each_by(random, (vec3){flat ? 0.0F : 1.0F, 1, 1});
        if (vec3_dot(point, point) <= 1)
            return point;
    }
}

static vec3 random_in_volume(struct random *random, const struct w3d_volume *volume) {
    if (vec3_is_zero(volume->size))
        return volume->size;
    switch (volume->kind) {
    case W3D_VOLUME_BALL:
        return vec3_scale(random_within_unit(random, false), volume->size.x);
    case W3D_VOLUME_SHELL:
        return vec3_scale(vec3_normalize(random_within_unit(random, false)), volume->size.x);
    case W3D_VOLUME_CYLINDER: {
        vec3 point = vec3_scale(random_within_unit(random, true), volume->size.y);
        point.x = spread_by(random, volume->size.x);
        return point;
    }
    default:
        return spread_each_by(random, volume->size);
    }
}

/* The integral of the spin. */
static float turns_made(const struct w3d_keys *spin, float age_ms) {
    struct key_span span = keys_find(spin, age_ms);
    float rate = lerp(span.from->value.x, span.to->value.x, span.share);
    return span.from->value.y + (span.from->value.x + rate) * (age_ms - span.from->time) / 2000;
}

static void enter_burst(struct particle_walk *walk) {
    const struct w3d_emitter *definition = walk->emitter->definition;
    const struct burst *burst = &walk->emitter->bursts.items[walk->burst];
    float age_ms = (float)(walk->time - burst->birth);
    walk->common = (struct particle){.birth = burst->birth,
                                     .size = keys_number(&definition->size.keys, age_ms),
                                     .frame = keys_number(&definition->frame.keys, age_ms)};
    walk->color = keys_vector(&definition->color.keys, age_ms);
    walk->opacity = keys_number(&definition->opacity.keys, age_ms);
    walk->turns = turns_made(&definition->spin.keys, age_ms);
    walk->tail_seconds = keys_number(&definition->tail_seconds.keys, age_ms);
    walk->place = transform_of_pose(burst->origin, burst->rotation);
}

struct particle_walk particles_begin(const struct emitter *emitter, uint64_t time,
                                     uint32_t tick_ms) {
    const struct burst *bursts = emitter->bursts.items;
    uint32_t count = emitter->particle_count;
    uint32_t first = emitter->first_alive;
    uint32_t end = emitter->bursts.count;
    while (end > first && !burst_shows_yet(&bursts[end - 1], time, tick_ms))
        count -= bursts[--end].count;
    while (first < end && time - bursts[first].birth >= emitter->definition->lifetime_ms)
        count -= bursts[first++].count;

    struct particle_walk walk = {
        .emitter = emitter, .time = time, .left = MIN(count, emitter->definition->capacity)};
    uint32_t replaced = count - walk.left;
    while (replaced > 0 && replaced >= bursts[first].count)
        replaced -= bursts[first++].count;
    walk.burst = first;
    walk.in_burst = replaced;
    if (walk.left > 0)
        enter_burst(&walk);
    return walk;
}

static struct particle particle_of(const struct particle_walk *walk, const struct burst *burst) {
    const struct w3d_emitter *definition = walk->emitter->definition;
    float scale = walk->emitter->scale;
    float age = (float)(walk->time - burst->birth) / 1000;
    struct random random = random_seeded(walk->emitter->seed, burst->first_serial + walk->in_burst);

    vec3 start = random_in_volume(&random, &definition->position_volume);
    vec3 velocity =
        vec3_add(definition->velocity, random_in_volume(&random, &definition->velocity_volume));
    if (definition->outward_speed != 0) {
        vec3 outward = vec3_is_zero(start) ? (vec3){1, 0, 0} : vec3_normalize(start);
        velocity = vec3_add_scaled(velocity, outward, definition->outward_speed);
    }
    velocity =
        vec3_add_scaled(burst->inherited_velocity, transform_vector(&walk->place, velocity), scale);
    vec3 gained = vec3_scale(definition->acceleration, scale * age);

    struct particle particle = walk->common;
    particle.position = vec3_add_scaled(transform_point(&walk->place, vec3_scale(start, scale)),
                                        vec3_add_scaled(velocity, gained, 0.5F), age);
    float tail_seconds = walk->tail_seconds + spread_by(&random, definition->tail_seconds.spread.x);
    particle.tail = vec3_add_scaled(particle.position, vec3_add(velocity, gained), -tail_seconds);

    vec3 color = vec3_add(walk->color, spread_each_by(&random, definition->color.spread));
    particle.color =
        pack_color(color, walk->opacity + spread_by(&random, definition->opacity.spread.x));
    particle.size =
        max_float(particle.size + spread_by(&random, definition->size.spread.x), 0) * scale;
    particle.frame += spread_by(&random, definition->frame.spread.x);
    float turns = walk->turns + spread_by(&random, definition->spin.spread.x) * age;
    turns += spread_by(&random, definition->angle_spread);
    particle.angle = (uint8_t)(int32_t)clamp(turns * 256, -1e9F, 1e9F);
    particle.starts_ribbon = burst->restarts && walk->in_burst == 0;
    return particle;
}

bool particles_next(struct particle_walk *walk, struct particle *particle) {
    while (walk->left > 0) {
        const struct burst *burst = &walk->emitter->bursts.items[walk->burst];
        *particle = particle_of(walk, burst);
        walk->left--;
        if (++walk->in_burst == burst->count && walk->left > 0) {
            walk->burst++;
            walk->in_burst = 0;
            enter_burst(walk);
        }
        /* Finite numbers in a file can still overflow. */
        if (vec3_is_finite(particle->tail) && isfinite(particle->size + particle->frame))
            return true;
    }
    return false;
}

float particle_radius(const struct w3d_emitter *definition, const struct particle *particle) {
    static const float per_size[] = {[W3D_PARTICLE_TRIANGLES] = 2,
                                     [W3D_PARTICLE_QUADS] = 0.7072F,
                                     [W3D_PARTICLE_RIBBON] = 0.5F,
                                     [W3D_PARTICLE_TETRAHEDRA] = 1,
                                     [W3D_PARTICLE_PRISMS] = 1};
    return per_size[definition->mode] * particle->size;
}
