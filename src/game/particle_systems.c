#include "game/particle_systems.h"

#include "base/diagnostic.h"
#include "game/game.h"

#include <w3dr/map.h>

/* Slaves and attached systems can name each other in a ring. */
enum { DEEPEST = 4, LONGEST_WARM_UP = 300, STEPS_A_BIRTH = 8, STEPS_A_SYSTEM = 8 };
#define LARGEST_SIZE_BONUS 50.0F

static uint32_t draw_ticks(struct random *random, struct game_range range) {
    return (uint32_t)max_float(draw_from(random, range), 0);
}

struct particle_system *particle_system_of(const w3dr_scene *scene, w3dr_particle_system system) {
    const struct particle_systems *systems = game_of(scene) ? &game_of(scene)->particles : NULL;
    return systems && handles_valid(&systems->handles, system.index, system.generation)
               ? systems->slots.items[system.index]
               : NULL;
}

void particle_system_finish(w3dr_scene *scene, w3dr_particle_system system) {
    for (struct particle_system *next; (next = particle_system_of(scene, system));) {
        next->emission = FINISHED;
        system = next->slave;
    }
}

static w3dr_result take_slot(w3dr_scene *scene, w3dr_particle_system *handle) {
    struct particle_systems *systems = &game_of(scene)->particles;
    if (handles_next(&systems->handles) == systems->slots.count) {
        struct particle_system *added = ARENA_NEW(&systems->arena, struct particle_system, 1);
        if (!added || !array_push(scene->host, &systems->slots, added))
            return W3DR_ERROR_MEMORY;
    }
    bool taken = handles_take(scene->host, &systems->handles, &handle->index, &handle->generation);
    systems->slots.count = systems->handles.generations.count;
    return taken ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result particle_system_start(w3dr_scene *scene, const struct particle_kind *kind,
                                  struct particle_source source, w3dr_particle_system *system) {
    struct random *random = &game_of(scene)->particles.random;
    const struct handles *handles = &game_of(scene)->particles.handles;
    if (source.depth == 0)
        TRY(CHECK_LIMIT(scene->host, NOWHERE, "particle systems", handles_count(handles),
                        particles));
    TRY(take_slot(scene, system));
    struct particle_system *started = game_of(scene)->particles.slots.items[system->index];
    *started = (struct particle_system){
        .kind = kind, .source = source, .particles = started->particles, .bounds = BOX_EMPTY};
    started->delay = draw_ticks(random, kind->rules.initial_delay);
    started->wind = wind_start(&kind->rules, random);
    if (!kind->slave || ++source.depth > DEEPEST)
        return W3DR_OK;

    w3dr_result result = particle_system_start(scene, kind->slave, source, &started->slave);
    struct particle_system *slave = particle_system_of(scene, started->slave);
    if (result == W3DR_OK) {
        slave->emission = ENSLAVED;
        slave->delay = 0;
    } else {
        started->emission = FINISHED;
    }
    return result;
}

/* Systems count too, or a particle that dies at once could leave any number of them behind. */
static uint32_t room_for(w3dr_scene *scene, const struct particle_system *system, uint32_t wanted) {
    struct particle_systems *systems = &game_of(scene)->particles;
    uint32_t budget = scene->host->limits.particles;
    uint32_t used = MAX(scene->particle_count, handles_count(&systems->handles) - 1);
    uint32_t room = budget - MIN(used, budget);
    if (wanted > room && !systems->budget_reported) {
        systems->budget_reported = true;
        report(scene->host, DIAGNOSTIC_PARTICLE_BUDGET, NOWHERE,
               "the particle system %s was cut short at %u particles in the scene; raise the limit "
               "\"particles\" to see them all",
               system->kind->name, (unsigned)budget);
    }
    return MIN(wanted, room);
}

static w3dr_result add_particle(w3dr_scene *scene, struct particle_system *system,
                                struct game_particle particle) {
    if (room_for(scene, system, 1) == 0)
        return W3DR_OK;
    if (!array_reserve(scene->host, &system->particles, system->particles.count + 1))
        return W3DR_ERROR_MEMORY;
    struct particle_source source = system->source;
    if (system->kind->attached && ++source.depth <= DEEPEST) {
        source.emitter = transform_of_pose(particle.position, QUAT_IDENTITY);
        TRY(particle_system_start(scene, system->kind->attached, source, &particle.attached));
    }
    particle.number = system->births++;
    system->particles.items[system->particles.count++] = particle;
    scene->particle_count++;
    return W3DR_OK;
}

static struct game_particle draw_particle(w3dr_scene *scene, struct particle_system *system) {
    struct particle_systems *systems = &game_of(scene)->particles;
    const struct game_particle_system *rules = &system->kind->rules;
    struct game_particle particle =
        particle_birth(rules, &system->source.emitter, systems->scale, &systems->random);
    particle.size += system->size_bonus;
    system->size_bonus =
        min_float(system->size_bonus + draw_from(&systems->random, rules->start_size_rate),
                  LARGEST_SIZE_BONUS);
    return particle;
}

/* It looks as the slave says, and moves as a fresh particle of the master. */
static struct game_particle draw_slave_particle(w3dr_scene *scene, struct particle_system *master,
                                                struct particle_system *slave) {
    struct game_particle leader = draw_particle(scene, master);
    struct game_particle particle = draw_particle(scene, slave);
    particle.position = vec3_add(leader.position, slave->kind->rules.slave_offset);
    particle.velocity = leader.velocity;
    particle.velocity_damping = leader.velocity_damping;
    particle.size *= leader.size;
    particle.size_rate *= leader.size_rate;
    particle.size_damping *= leader.size_damping;
    return particle;
}

static w3dr_result burst(w3dr_scene *scene, struct particle_system *system, vec3 moved) {
    const struct game_particle_system *rules = &system->kind->rules;
    struct particle_system *slave = particle_system_of(scene, system->slave);
    uint32_t count =
        room_for(scene, system, draw_ticks(&game_of(scene)->particles.random, rules->burst_count));
    TRY(scene_spend(scene, (uint64_t)count * STEPS_A_BIRTH));
    for (uint32_t i = 0; i < count; i++) {
        /* A burst is spread along the emitter's last step, which evens out a trail. */
        vec3 back = vec3_scale(moved, (float)i / (float)count - 1);
        struct game_particle particle = draw_particle(scene, system);
        vec3 at = particle.position = vec3_add(particle.position, back);
        if (rules->above_ground_only && at.z < w3dr_ground_height(scene, at.x, at.y))
            continue;
        TRY(add_particle(scene, system, particle));
        if (slave) {
            particle = draw_slave_particle(scene, system, slave);
            particle.position = vec3_add(particle.position, back);
            TRY(add_particle(scene, slave, particle));
        }
    }
    return W3DR_OK;
}

static w3dr_result emit(w3dr_scene *scene, struct particle_system *system) {
    if (system->delay > 0) {
        system->delay--;
        return W3DR_OK;
    }
    const struct game_particle_system *rules = &system->kind->rules;
    vec3 origin = transform_origin(&system->source.emitter);
    vec3 moved = system->age > 0 ? vec3_sub(origin, system->last_origin) : (vec3){0, 0, 0};
    system->last_origin = origin;
    struct particle_system *slave = particle_system_of(scene, system->slave);
    if (slave)
        slave->source.emitter = system->source.emitter;

    if (system->emission == EMITTING && system->burst_timer-- == 0) {
        system->burst_timer = draw_ticks(&game_of(scene)->particles.random, rules->burst_delay);
        TRY(burst(scene, system, moved));
    }
    system->age++;
    if (system->emission != ENSLAVED && rules->system_lifetime &&
        system->age >= rules->system_lifetime) {
        system->emission = FINISHED;
        particle_system_finish(scene, system->slave);
    }
    return W3DR_OK;
}

static void age_particles(w3dr_scene *scene, struct particle_system *system) {
    const struct game_particle_system *rules = &system->kind->rules;
    wind_tick(&system->wind, rules, transform_origin(&system->source.emitter),
              &game_of(scene)->particles.random);
    uint32_t alive = 0;
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < system->particles.count; i++) {
        struct game_particle *particle = &system->particles.items[i];
        if (!particle_tick(particle, rules, &system->wind)) {
            particle_system_finish(scene, particle->attached);
            continue;
        }
        struct particle_system *attached = particle_system_of(scene, particle->attached);
        if (attached)
            attached->source.emitter = transform_of_pose(particle->position, QUAT_IDENTITY);
        float reach = fabsf(particle->size) * (rules->ground_aligned ? 1.5F : 1);
        bounds = box_union(bounds, box_around(particle->position, reach));
        system->particles.items[alive++] = *particle;
    }
    scene->particle_count -= system->particles.count - alive;
    system->particles.count = alive;
    system->bounds = bounds;
}

/* Of the systems that warm up for at least `warm_up` ticks. All emit before any ages, so that a
 * slave's particles are as old as its master's wherever their slots lie. */
static w3dr_result tick_systems(w3dr_scene *scene, uint32_t warm_up) {
    struct particle_systems *systems = &game_of(scene)->particles;
    TRY(scene_spend(scene, (uint64_t)systems->slots.count * STEPS_A_SYSTEM));
    for (uint32_t i = 0; i < systems->slots.count; i++)
        if (handles_in_use(&systems->handles, i) &&
            systems->slots.items[i]->source.warm_up >= warm_up)
            TRY(emit(scene, systems->slots.items[i]));
    for (uint32_t i = 0; i < systems->slots.count; i++) {
        struct particle_system *system = systems->slots.items[i];
        if (!handles_in_use(&systems->handles, i) || system->source.warm_up < warm_up)
            continue;
        TRY(scene_spend(scene, system->particles.count));
        age_particles(scene, system);
        if (system->emission == FINISHED && system->particles.count == 0)
            handles_release(&systems->handles, i);
    }
    return W3DR_OK;
}

w3dr_result particles_tick(w3dr_scene *scene) {
    TRY(particle_kinds_update(scene));
    return tick_systems(scene, 0);
}

static uint32_t ticks_until_steady(const struct particle_system *system) {
    const struct game_particle_system *rules = &system->kind->rules;
    float lifetime = rules->lifetime.high >= 1 ? rules->lifetime.high : LONGEST_WARM_UP;
    return rules->system_lifetime
               ? 0
               : (uint32_t)min_float((float)system->delay + lifetime, LONGEST_WARM_UP);
}

w3dr_result particles_warm_up(w3dr_scene *scene) {
    struct particle_systems *systems = &game_of(scene)->particles;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < systems->slots.count; i++) {
        struct particle_system *system = systems->slots.items[i];
        if (!handles_in_use(&systems->handles, i) || !system->source.of_map ||
            system->source.depth > 0)
            continue;
        uint32_t ticks = ticks_until_steady(system);
        longest = MAX(longest, ticks);
        for (; system; system = particle_system_of(scene, system->slave))
            system->source.warm_up = ticks;
    }
    scene->steps = 0;
    for (uint32_t left = longest; left > 0; left--)
        TRY(tick_systems(scene, left));
    return W3DR_OK;
}

void particles_remove_of_map(w3dr_scene *scene) {
    struct particle_systems *systems = &game_of(scene)->particles;
    for (uint32_t i = 0; i < systems->slots.count; i++) {
        struct particle_system *system = systems->slots.items[i];
        if (handles_in_use(&systems->handles, i) && system->source.of_map) {
            scene->particle_count -= system->particles.count;
            system->particles.count = 0;
            handles_release(&systems->handles, i);
        }
    }
}

void particles_free(const struct host *host, struct particle_systems *systems) {
    for (uint32_t i = 0; i < systems->slots.count; i++)
        array_free(host, &systems->slots.items[i]->particles);
    array_free(host, &systems->slots);
    array_free(host, &systems->kind_list);
    table_free(host, &systems->kinds);
    handles_free(host, &systems->handles);
    arena_free(&systems->arena);
}

box game_bounds(const w3dr_scene *scene) {
    const struct particle_systems *systems = &game_of(scene)->particles;
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < systems->slots.count; i++)
        if (systems->slots.items[i]->particles.count > 0 && systems->slots.items[i]->kind->texture)
            bounds = box_union(bounds, systems->slots.items[i]->bounds);
    return bounds;
}
