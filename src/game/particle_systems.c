#include "game/particle_systems.h"

#include "base/diagnostic.h"
#include "game/game.h"

#include <w3dr/map.h>

/* Attached systems can name each other in a ring. */
enum { DEEPEST = 4, LONGEST_WARM_UP = 300, STEPS_A_BIRTH = 8, STEPS_A_SYSTEM = 8 };
enum { MOST_FIRST_ROOM = 64, MOST_KEPT_ROOM = 8192 }; /* particles */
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
        next->finished = true;
        system = next->slave;
    }
}

static bool has_ended(const struct particle_system *system) {
    return system->finished && system->particles.count == 0;
}

/* NULL when out of memory. */
static struct particle_system *add_system(w3dr_scene *scene, const struct particle_kind *kind,
                                          const struct particle_source *source) {
    struct particle_systems *systems = &game_of(scene)->particles;
    if (!array_reserve(scene->host, &systems->running, systems->running.count + 1))
        return NULL;
    if (handles_next(&systems->handles) == systems->slots.count) {
        struct particle_system *added = ARENA_NEW(&systems->arena, struct particle_system, 1);
        if (!added || !array_push(scene->host, &systems->slots, added))
            return NULL;
    }
    w3dr_particle_system handle;
    bool taken = handles_take(scene->host, &systems->handles, &handle.index, &handle.generation);
    systems->slots.count = systems->handles.generations.count;
    if (!taken)
        return NULL;
    struct particle_system *system = systems->slots.items[handle.index];
    *system = (struct particle_system){.kind = kind,
                                       .handle = handle,
                                       .source = *source,
                                       .tuning = UNTUNED,
                                       .particles = system->particles,
                                       .bounds = BOX_EMPTY};
    system->delay = draw_ticks(&systems->random, kind->rules.initial_delay);
    system->wind = wind_start(&kind->rules, &systems->random);
    return systems->running.items[systems->running.count++] = system;
}

w3dr_result particle_system_start(w3dr_scene *scene, const struct particle_kind *kind,
                                  const struct particle_source *source,
                                  w3dr_particle_system *system) {
    if (source->depth == 0)
        TRY(CHECK_LIMIT(scene->host, NOWHERE, "particle systems",
                        handles_count(&game_of(scene)->particles.handles), particles));
    /* A slave's own slave would never get a particle. */
    w3dr_particle_system slave = {0};
    if (kind->slave == kind && game_is_news(scene, "slave", kind->name))
        report(
            scene->host, DIAGNOSTIC_EFFECT_LIMIT, NOWHERE,
            "the particle system %s is its own SlaveSystem; slaves go 1 deep, which is the limit",
            kind->name);
    if (kind->slave) {
        struct particle_system *added = add_system(scene, kind->slave, source);
        if (!added)
            return W3DR_ERROR_MEMORY;
        added->master = kind;
        slave = added->handle;
    }
    struct particle_system *master = add_system(scene, kind, source);
    if (!master) {
        particle_system_finish(scene, slave);
        return W3DR_ERROR_MEMORY;
    }
    master->slave = slave;
    *system = master->handle;
    return W3DR_OK;
}

w3dr_result particle_system_start_named(w3dr_scene *scene, const char *name, const char *wanted_by,
                                        const struct particle_source *source,
                                        w3dr_particle_system *system) {
    *system = (w3dr_particle_system){0};
    if (!*name)
        return W3DR_OK;
    struct particle_kind *kind;
    TRY(particle_kind_find(scene, name, &kind));
    return kind->defined ? particle_system_start(scene, kind, source, system)
                         : game_lacks(scene, "particle systems", name, wanted_by);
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

static w3dr_result start_attached(w3dr_scene *scene, const struct particle_system *system,
                                  struct game_particle *particle) {
    struct particle_source source = {
        transform_of_pose(particle->position, QUAT_IDENTITY), .depth = system->source.depth + 1,
        .warm_up = system->source.warm_up, .of_map = system->source.of_map};
    if (source.depth <= DEEPEST)
        return particle_system_start(scene, system->kind->attached, &source, &particle->attached);
    if (game_is_news(scene, "depth", system->kind->name))
        report(
            scene->host, DIAGNOSTIC_EFFECT_LIMIT, NOWHERE,
            "the particle system %s is attached %d deep, which is the limit, and starts no more; "
            "does a PerParticleAttachedSystem lead back to itself?",
            system->kind->name, DEEPEST);
    return W3DR_OK;
}

/* A small system's count wavers so much that it could outgrow its array long after it has become
 * steady. So it gets room for its peak at once, unless it is one of the many that particles start.
 */
static uint32_t first_room(const struct particle_system *system) {
    const struct game_particle_system *emits =
        &(system->master ? system->master : system->kind)->rules;
    float bursts =
        system->kind->rules.lifetime.high / (max_float(emits->burst_delay.low, 0) + 1) + 1;
    bool is_lasting = system->source.depth == 0 && emits->system_lifetime == 0;
    return is_lasting ? (uint32_t)clamp(bursts * emits->burst_count.high, 1, MOST_FIRST_ROOM) : 1;
}

static w3dr_result add_particle(w3dr_scene *scene, struct particle_system *system,
                                struct game_particle *particle) {
    if (room_for(scene, system, 1) == 0)
        return W3DR_OK;
    uint32_t room = system->births == 0 ? first_room(system) : system->particles.count + 1;
    if (!array_reserve(scene->host, &system->particles, room))
        return W3DR_ERROR_MEMORY;
    if (system->master) /* it has had its turn */
        system->bounds = box_union(system->bounds, particle_bounds(particle, &system->kind->rules));
    else if (system->kind->attached)
        TRY(start_attached(scene, system, particle));
    particle->number = system->births++;
    particle->birth = system->clock;
    system->particles.items[system->particles.count++] = *particle;
    scene->particle_count++;
    return W3DR_OK;
}

static struct game_particle draw_particle(w3dr_scene *scene, struct particle_system *system,
                                          const transform *emitter) {
    struct particle_systems *systems = &game_of(scene)->particles;
    const struct game_particle_system *rules = &system->kind->rules;
    struct game_particle particle =
        particle_birth(rules, &system->tuning, emitter, systems->scale, &systems->random);
    particle.size += system->size_bonus;
    system->size_bonus =
        min_float(system->size_bonus + draw_from(&systems->random, rules->start_size_rate),
                  LARGEST_SIZE_BONUS);
    return particle;
}

/* It looks as the slave says, and moves as a fresh particle of the master. */
static struct game_particle draw_slave_particle(w3dr_scene *scene, struct particle_system *master,
                                                struct particle_system *slave) {
    struct game_particle leader = draw_particle(scene, master, &master->emitter);
    struct game_particle particle = draw_particle(scene, slave, &master->emitter);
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
    if (slave && has_ended(slave))
        slave = NULL;
    uint32_t count = draw_ticks(&game_of(scene)->particles.random, rules->burst_count);
    count = room_for(scene, system, (uint32_t)((double)count * system->tuning.count));
    TRY(scene_spend(scene, (uint64_t)count * STEPS_A_BIRTH));
    for (uint32_t i = 0; i < count; i++) {
        /* A burst is spread along the emitter's last step, which evens out a trail. */
        struct game_particle particle = draw_particle(scene, system, &system->emitter);
        vec3 at = vec3_add_scaled(particle.position, moved, (float)i / (float)count - 1);
        particle.position = at;
        if (rules->above_ground_only && at.z < w3dr_ground_height(scene, at.x, at.y))
            continue;
        TRY(add_particle(scene, system, &particle));
        if (slave) {
            particle = draw_slave_particle(scene, system, slave);
            TRY(add_particle(scene, slave, &particle));
        }
    }
    return W3DR_OK;
}

static bool carrier_shows(const w3dr_scene *scene, const struct particle_system *system) {
    w3dr_object carrier = system->source.carrier;
    return !carrier.generation ||
           (object_exists(scene, carrier) &&
            placement_shows(&scene->objects.placements.items[carrier.index]) &&
            object_is_in_sight(scene, carrier.index));
}

/* Gives how far it has moved. Of a carrier's movement, that of its bones does not count. */
static vec3 place_emitter(w3dr_scene *scene, struct particle_system *system) {
    const struct particle_source *source = &system->source;
    vec3 before = system->anchor;
    if (!source->carrier.generation) {
        system->emitter = source->emitter;
        system->anchor = transform_origin(&source->emitter);
    } else if (object_exists(scene, source->carrier)) {
        const struct placement *placement = &scene->objects.placements.items[source->carrier.index];
        transform local = source->emitter;
        if (source->bone > 0 && source->bone < placement->model->bone_count)
            local = transform_multiply(
                &object_pose(scene, source->carrier.index).pivots[source->bone], &local);
        /* The object's scale moves an emitter, but does not enlarge what it emits. */
        system->emitter = unscaled(object_to_world(&scene->objects, source->carrier.index, &local));
        system->anchor = placement->position;
    } else {
        particle_system_finish(scene, system->handle);
    }
    return system->births > 0 ? vec3_sub(system->anchor, before) : (vec3){0, 0, 0};
}

static void lead_attached(void *user, const struct game_particle *particle, bool alive) {
    struct particle_system *attached = particle_system_of(user, particle->attached);
    if (attached && alive)
        attached->source.emitter = transform_of_pose(particle->position, QUAT_IDENTITY);
    else
        particle_system_finish(user, particle->attached);
}

static void step_particles(w3dr_scene *scene, struct particle_system *system) {
    const struct particle_kind *kind = system->kind;
    struct particle_step step = {
        .rules = &kind->rules,
        .keys = &kind->keys,
        .wind = &system->wind,
        .random = &game_of(scene)->particles.random,
        .clock = system->clock,
        .up_towards_emitter = (system->master ? system->master : kind)->rules.up_towards_emitter,
        .lead = lead_attached,
        .user = scene};
    uint32_t alive =
        particles_step(system->particles.items, system->particles.count, &step, &system->bounds);
    scene->particle_count -= system->particles.count - alive;
    system->particles.count = alive;
}

static w3dr_result take_turn(w3dr_scene *scene, struct particle_system *system) {
    system->clock++;
    if (system->delay > 0) {
        system->delay--;
        return W3DR_OK;
    }
    const struct game_particle_system *rules = &system->kind->rules;
    struct random *random = &game_of(scene)->particles.random;
    vec3 moved = system->master ? (vec3){0, 0, 0} : place_emitter(scene, system);
    if (!system->master && !system->finished && !system->paused && carrier_shows(scene, system) &&
        system->burst_timer-- == 0) {
        system->burst_timer = draw_ticks(random, rules->burst_delay);
        TRY(burst(scene, system, moved));
    }
    struct particle_system *slave = particle_system_of(scene, system->slave);
    if (slave)
        slave->emitter = system->emitter; /* the centre of its wind */
    wind_tick(&system->wind, rules, transform_origin(&system->emitter), random);
    TRY(scene_spend(scene, system->particles.count));
    step_particles(scene, system);
    if (++system->age >= rules->system_lifetime && rules->system_lifetime)
        particle_system_finish(scene, system->handle);
    return W3DR_OK;
}

static void remove_ended(struct particle_systems *systems) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < systems->running.count; i++) {
        struct particle_system *system = systems->running.items[i];
        if (has_ended(system))
            handles_release(&systems->handles, system->handle.index);
        else
            systems->running.items[kept++] = system;
    }
    systems->running.count = kept;
}

/* Or systems that take the whole budget in turn would each keep room for all of it. */
static void shed_room(const struct host *host, struct particle_system *system) {
    if (system->particles.count == 0 && system->particles.capacity > MOST_KEPT_ROOM)
        array_free(host, &system->particles);
}

/* Of the systems that warm up for at least `warm_up` ticks. The list grows meanwhile. */
static w3dr_result tick_systems(w3dr_scene *scene, uint32_t warm_up) {
    struct particle_systems *systems = &game_of(scene)->particles;
    TRY(scene_spend(scene, (uint64_t)systems->running.count * STEPS_A_SYSTEM));
    for (uint32_t i = 0; i < systems->running.count; i++) {
        particle_systems_prefetch(systems, i);
        if (systems->running.items[i]->source.warm_up >= warm_up)
            TRY(take_turn(scene, systems->running.items[i]));
        shed_room(scene->host, systems->running.items[i]);
    }
    remove_ended(systems);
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
    for (uint32_t i = 0; i < systems->running.count; i++) {
        struct particle_system *system = systems->running.items[i];
        if (!system->source.of_map || system->master)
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

bool particles_playing(const w3dr_scene *scene) {
    const struct particle_systems *systems = &game_of(scene)->particles;
    for (uint32_t i = 0; i < systems->running.count; i++) {
        const struct particle_system *system = systems->running.items[i];
        if (system->particles.count > 0 || (!system->master && !system->finished &&
                                            !system->paused && carrier_shows(scene, system)))
            return true;
    }
    return false;
}

void particles_leave_carrier(w3dr_scene *scene, w3dr_object carrier) {
    const struct particle_systems *systems = &game_of(scene)->particles;
    for (uint32_t i = 0; i < systems->running.count; i++)
        systems->running.items[i]->finished |=
            same_object(systems->running.items[i]->source.carrier, carrier);
}

void particles_remove_of_map(w3dr_scene *scene) {
    struct particle_systems *systems = &game_of(scene)->particles;
    for (uint32_t i = 0; i < systems->running.count; i++) {
        struct particle_system *system = systems->running.items[i];
        if (system->source.of_map) {
            scene->particle_count -= system->particles.count;
            system->particles.count = 0;
            system->finished = true;
        }
    }
    remove_ended(systems);
}

void particles_free(const struct host *host, struct particle_systems *systems) {
    for (uint32_t i = 0; i < systems->slots.count; i++)
        array_free(host, &systems->slots.items[i]->particles);
    array_free(host, &systems->slots);
    array_free(host, &systems->running);
    array_free(host, &systems->kind_list);
    table_free(host, &systems->kinds);
    handles_free(host, &systems->handles);
    arena_free(&systems->arena);
}
