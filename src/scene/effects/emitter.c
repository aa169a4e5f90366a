/* When an emitter fires, and from where. */
#include "scene/effects/emitter.h"

#include <string.h>

enum { MAX_BURSTS_RESERVED = 1024 };

/* A burst goes when it dies, or when newer ones fill the emitter's capacity. */
static void drop_old_bursts(struct emitter *emitter, const struct emitter_step *step) {
    const struct w3d_emitter *definition = emitter->definition;
    for (; emitter->first_alive < emitter->bursts.count; emitter->first_alive++) {
        const struct burst *burst = &emitter->bursts.items[emitter->first_alive];
        if (step->time - burst->birth < definition->lifetime_ms &&
            emitter->particle_count - burst->count < definition->capacity)
            break;
        emitter->particle_count -= burst->count;
    }
    uint32_t alive = emitter->bursts.count - emitter->first_alive;
    if (emitter->first_alive > alive) {
        memmove(emitter->bursts.items, emitter->bursts.items + emitter->first_alive,
                alive * sizeof(struct burst));
        emitter->bursts.count = alive;
        emitter->first_alive = 0;
    }
}

/* The list is at its longest when half of it is dead. */
static size_t steady_burst_count(const struct w3d_emitter *definition, uint32_t tick_ms) {
    uint64_t alive = ((uint64_t)definition->lifetime_ms + tick_ms) / definition->interval_ms + 2;
    return (size_t)MIN(2 * alive, MAX_BURSTS_RESERVED);
}

static quat rotation_between(quat from, quat to, float share) {
    quat q = quat_slerp(from, to, share);
    float length = sqrtf(vec4_dot(q, q));
    return length > 0 ? vec4_of(vec3_scale(vec3_of_vec4(q), 1 / length), q.w / length)
                      : QUAT_IDENTITY;
}

static bool is_spent(const struct emitter *emitter) {
    return emitter->definition->total && emitter->fired_since_start >= emitter->definition->total;
}

/* Each burst is dated to its own instant, on the straight line between the two ticks' places. */
static w3dr_result fire(const struct host *host, struct emitter *emitter,
                        const struct emitter_step *step, quat rotation, bool *starved) {
    const struct w3d_emitter *definition = emitter->definition;
    float elapsed = (float)(step->time - emitter->ticked);
    vec3 origin = transform_origin(&step->world);
    vec3 inherited = vec3_scale(vec3_sub(origin, emitter->origin),
                                definition->inherited_share * 1000 / max_float(elapsed, 1));
    uint32_t room = step->room;
    uint64_t waited = emitter->waited_ms + (step->time - emitter->ticked);
    while (waited > definition->interval_ms && !is_spent(emitter)) {
        waited -= definition->interval_ms;
        uint32_t count = definition->burst_size;
        if (definition->total) {
            count = MIN(count, definition->total - emitter->fired_since_start);
            emitter->fired_since_start += count;
        }
        if (waited >= definition->lifetime_ms)
            continue;
        count = MIN(count, definition->capacity);
        *starved |= count > room;
        count = MIN(count, room);
        if (count == 0)
            continue;
        float share = 1 - (float)waited / elapsed;
        struct burst burst = {.birth = step->time - waited,
                              .origin = vec3_lerp(emitter->origin, origin, share),
                              .inherited_velocity = inherited,
                              .rotation = rotation_between(emitter->rotation, rotation, share),
                              .first_serial = emitter->next_serial,
                              .count = count,
                              .restarts = emitter->restarted};
        if (!array_reserve(host, &emitter->bursts, steady_burst_count(definition, step->tick_ms)) ||
            !array_push(host, &emitter->bursts, burst))
            return W3DR_ERROR_MEMORY;
        emitter->restarted = false;
        emitter->next_serial += count;
        emitter->particle_count += count;
        room -= count;
    }
    emitter->waited_ms = (uint32_t)MIN(waited, definition->interval_ms);
    return W3DR_OK;
}

w3dr_result emitter_tick(const struct host *host, struct emitter *emitter,
                         const struct emitter_step *step, bool *starved) {
    quat rotation = quat_of_transform(&step->world);
    if (!emitter->placed) {
        emitter->placed = true;
        emitter->origin = transform_origin(&step->world);
        emitter->rotation = rotation;
        emitter->running = step->shows && !step->starts_late;
    }
    struct emitter_step roomier = *step;
    roomier.room += emitter->particle_count;
    drop_old_bursts(emitter, step);
    roomier.room -= emitter->particle_count;

    /* The time up to this tick still belongs to the old state. */
    w3dr_result result =
        emitter->running ? fire(host, emitter, &roomier, rotation, starved) : W3DR_OK;
    if (step->shows && !emitter->running) {
        emitter->restarted = true;
        emitter->fired_since_start = 0;
    }
    emitter->running = step->shows;
    emitter->origin = transform_origin(&step->world);
    emitter->rotation = rotation;
    emitter->scale = transform_scale(&step->world);
    emitter->ticked = step->time;
    return result;
}

bool emitter_feeds_ribbon(const struct emitter *emitter, uint64_t time, uint32_t tick_ms) {
    const struct burst *bursts = emitter->bursts.items;
    for (uint32_t i = emitter->bursts.count;
         i > emitter->first_alive && !burst_shows_yet(&bursts[i - 1], time, tick_ms); i--)
        if (bursts[i - 1].restarts)
            return false;
    return emitter->running && !emitter->restarted && !is_spent(emitter);
}

void emitter_free(const struct host *host, struct emitter *emitter) {
    array_free(host, &emitter->bursts);
}
