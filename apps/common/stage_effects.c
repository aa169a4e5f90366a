/* When and where effects can be seen. At time 0 they have no particles, so there is nothing to aim
 * a camera at, and the clock cannot go back. So they are first played through in a scene of their
 * own, with the same seed. */
#include "common/stage.h"

enum {
    STEP_MS = 50,
    LONGEST_LIFE_MS = 30000, /* what lasts longer is taken to be endless */
    LONGEST_PAUSE_MS = 3000, /* what is gone for longer is taken to have ended */
    MOST_OBJECTS = 64
};

static bool holds(const struct stage *stage, w3dr_class lowest, w3dr_class highest) {
    for (uint32_t a = 0; a < stage->actors.count; a++) {
        w3dr_object object = stage->actors.items[a].object;
        w3dr_object_info info = {0};
        w3dr_sub_object_info part;
        w3dr_object_get_info(stage->scene, object, &info);
        for (uint32_t i = 0; i < info.sub_object_count; i++)
            if (w3dr_object_get_sub_object(stage->scene, object, i, &part) == W3DR_OK &&
                lowest <= part.class_id && part.class_id <= highest)
                return true;
    }
    return false;
}

static void add_prominence(void *sum, const w3dr_particle_census *census) {
    *(float *)sum += census->prominence;
}

float stage_prominence(const struct stage *stage) {
    float sum = 0;
    w3dr_scene_list_particles(stage->scene, add_prominence, &sum);
    return sum;
}

struct sighting {
    box reach, early_reach;
    uint32_t first_ms, last_ms, last_change_ms;
    double particles, particle_times; /* sums over the steps, whose ratio is the mean time */
    float most_prominence;
    uint32_t peak_ms;
};

static w3dr_result watch(struct stage *trial, uint32_t longest_ms, struct sighting *seen) {
    box before = BOX_EMPTY;
    for (uint32_t time = 0;
         time <= longest_ms && seen->particles < MOST_TRIAL_WORK &&
         (time <= seen->last_ms + LONGEST_PAUSE_MS || trial->next_cue < trial->cues.count);
         time += STEP_MS) {
        box now;
        if (w3dr_scene_subject_bounds(trial->scene, &now)) {
            if (box_is_empty(before))
                seen->first_ms = time;
            if (vec3_distance(now.min, before.min) > 0 || vec3_distance(now.max, before.max) > 0)
                seen->last_change_ms = time;
            seen->last_ms = time;
            seen->reach = box_union(seen->reach, before = now);
        }
        if (time <= ENDLESS_FILM_MS)
            seen->early_reach = seen->reach;
        double particles = w3dr_scene_particle_count(trial->scene);
        seen->particles += particles;
        seen->particle_times += particles * time;
        float prominence = stage_prominence(trial);
        if (prominence > seen->most_prominence) {
            seen->most_prominence = prominence;
            seen->peak_ms = time;
        }
        TRY(stage_advance(trial, STEP_MS));
    }
    return W3DR_OK;
}

static struct effect_life judge(const struct sighting *seen, uint32_t watched_ms, bool is_alone) {
    bool emits = seen->particles > 0;
    uint32_t end = emits ? seen->last_ms : seen->last_change_ms;
    struct effect_life life = {
        .reach = seen->early_reach, .first_ms = seen->first_ms, .is_alone = is_alone};
    if (is_alone && end > 0 && end + STEP_MS < watched_ms) {
        life.reach = seen->reach;
        life.end_ms = end + STEP_MS;
        life.best_ms =
            emits ? (uint32_t)(seen->particle_times / seen->particles) : (seen->first_ms + end) / 2;
    } else if (emits) {
        life.best_ms = seen->first_ms / 1000 * 1000 + SETTLING_MS;
    } else if (is_alone) {
        life.best_ms = SETTLING_MS / 5; /* a shape that keeps its size may still begin unseen */
    }
    return life;
}

w3dr_result stage_preview_effects(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    stage->effects = (struct effect_life){.reach = BOX_EMPTY};
    if (file->map || file->objects.count > MOST_OBJECTS ||
        (file->particle_systems.count == 0 && file->fx_lists.count == 0 &&
         !(file->is_lone && file->lasers.count > 0) &&
         !holds(stage, W3DR_CLASS_EMITTER, W3DR_CLASS_RING)))
        return W3DR_OK;
    bool is_alone = !holds(stage, W3DR_CLASS_MESH, W3DR_CLASS_MESH);
    uint32_t watched_ms = is_alone ? LONGEST_LIFE_MS : SETTLING_MS;
    struct sighting seen = {.reach = BOX_EMPTY, .early_reach = BOX_EMPTY};
    struct stage trial;
    w3dr_result result = stage_build_trial(stage, &trial);
    if (result == W3DR_OK)
        result = watch(&trial, watched_ms, &seen);
    stage_close(&trial);
    bool is_flood = seen.particles >= MOST_TRIAL_WORK;
    struct effect_life *life = &stage->effects;
    *life = judge(&seen, is_flood ? 0 : watched_ms, is_alone);
    /* Most of an explosion's life is its smoke. */
    if (file->is_lone && seen.peak_ms && (life->end_ms || file->fx_lists.count > 0))
        life->best_ms = life->end_ms ? seen.peak_ms : MIN(seen.peak_ms, ENDLESS_FILM_MS);
    if (is_flood)
        life->best_ms = MIN(life->best_ms, seen.last_ms);
    /* Debris falls on and on, since in the game the ground hides it. */
    vec3 half = box_half_size(life->reach);
    if (file->is_lone && file->fx_lists.count > 0 && life->reach.max.z > 0)
        life->reach.min.z =
            max_float(life->reach.min.z, -max_float(life->reach.max.z, max_float(half.x, half.y)));
    return result;
}
