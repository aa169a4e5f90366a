/* A unit that is the whole input. Nobody has said when or where to look, so it is first put through
 * its orders in a scene of its own, as effects are. That tells the moment of its flash, the length
 * of its death, and how far from it things happen. */
#include "common/stage.h"

#include "base/diagnostic.h"

enum {
    TICK_MS = 33,
    VOLLEY_MS = 400,         /* from the first shot, within which the still is taken */
    LONGEST_WAIT_MS = 15000, /* for a shot, or for the end of a transition */
    SHOT_FILM_MS = 4000,     /* from the first shot */
    LONGEST_DEATH_MS = 10000,
    PAUSE_MS = 500,      /* before a death and after it */
    LAST_STAND_MS = 2000 /* for one that fires or drives before it dies */
};

/* In radii of its body: the distance to its target, and how much of its effects a picture takes in.
 */
#define SHOT_DISTANCE 4.0F
#define ROOM_FOR_SMOKE 0.3F
#define ROOM_FOR_FLASH 0.5F
#define ROOM_FOR_DEATH 0.6F
#define MOST_ROOM_FOR_BLAST 8.0F
#define MOST_ROOM_FOR_ARC 12.0F
#define BLAST_CORE 0.6F /* of its width; the rest is faint */

static box moved(box bounds, vec3 by) {
    return box_is_empty(bounds) ? bounds
                                : (box){vec3_add(bounds.min, by), vec3_add(bounds.max, by)};
}

static box grown(box bounds, float by) {
    return (box){vec3_sub(bounds.min, (vec3){by, by, 0}), vec3_add(bounds.max, (vec3){by, by, by})};
}

static const struct action_entry *death_of(const struct object_entry *entry) {
    return entry->start.die ? &entry->start : entry->actions.items;
}

static w3dr_result check_turret(const struct stage *stage, const struct action_entry *orders) {
    w3dr_unit_info info;
    TRY(w3dr_unit_get_info(stage->scene, stage->unit.object, &info));
    if (!is_given(orders->turrets_deg[0].x) || info.has_turret[0] ||
        orders->from_conditions.count > 0)
        return W3DR_OK;
    return report(&stage->workspace->host, DIAGNOSTIC_MISSING_SUB_OBJECT, NOWHERE,
                  "the object %s has no Turret in this state, or its model lacks that bone",
                  info.name);
}

w3dr_result stage_direct_unit(struct stage *stage) {
    struct object_entry *entry = stage->file.objects.items;
    struct action_entry *orders = &entry->start;
    stage->unit = (struct lone_unit){stage->actors.items[0].object, .blast = stage->unit.blast,
                                     .shot_height = stage->unit.shot_height};
    w3dr_scene_subject_bounds(stage->scene, &stage->unit.body);
    TRY(check_turret(stage, orders));
    orders->die |= orders->death_type != NULL;
    if (orders->weapon != FIRST_WEAPON)
        orders->fire = W3DR_ON;
    orders->distance = SHOT_DISTANCE * max_float(sphere_around_box(stage->unit.body).radius, 10);
    if (!orders->die || stage->file.time_ms != NO_TIME) /* a given time counts from the death */
        return W3DR_OK;
    struct action_entry death = default_action;
    death.at_ms = orders->fire || orders->drive ? LAST_STAND_MS : PAUSE_MS;
    death.die = true;
    death.death_type = orders->death_type;
    orders->die = false;
    orders->death_type = NULL; /* a rewind comes here again */
    entry->actions = (struct list){arena_copy(&stage->file.arena, &death, 1, sizeof death), 1};
    return entry->actions.items ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result stage_follow_unit(struct stage *stage) {
    const struct object_entry *entry = stage->file.objects.items;
    const struct camera_entry *asked = &stage->file.camera;
    w3dr_object_info info;
    if (!entry->start.drive)
        return W3DR_OK;
    TRY(w3dr_object_get_info(stage->scene, stage->unit.object, &info));
    vec3 step = vec3_sub(transform_origin(&info.transform), stage->unit.travel);
    stage->unit.travel = transform_origin(&info.transform);
    if (!is_given(asked->eye.x) && !is_given(asked->target.x)) {
        stage->frame.camera.eye = vec3_add(stage->frame.camera.eye, step);
        stage->frame.camera.target = vec3_add(stage->frame.camera.target, step);
    }
    return W3DR_OK;
}

/* Each time is that of the best picture so far. */
struct sighting {
    uint32_t shots, first_shot_ms, shot_ms, flash_ms;
    float most_prominence;
    uint32_t transition_ms; /* its end */
    uint32_t blast_ms, last_stir_ms, last_sight_ms;
    box body;
};

static void note_shots(const w3dr_unit_info *unit, uint32_t time, struct sighting *seen) {
    bool has_shot = unit->shots > seen->shots;
    if (has_shot && seen->shots == 0)
        seen->first_shot_ms = time;
    seen->shots = MAX(unit->shots, seen->shots);
    if (seen->shots == 0 || time > seen->first_shot_ms + VOLLEY_MS)
        return;
    if (has_shot) /* a flash of particles needs a moment to grow */
        seen->shot_ms = time + (seen->shots == 1 ? 2U : 1U) * TICK_MS;
    if (unit->flashes)
        seen->flash_ms = time;
}

static void note_death(struct stage *trial, const w3dr_unit_info *unit, uint32_t time,
                       struct sighting *seen) {
    float prominence = stage_prominence(trial);
    if (prominence > seen->most_prominence) {
        seen->most_prominence = prominence;
        seen->blast_ms = time;
        w3dr_scene_subject_bounds(trial->scene, &trial->unit.blast);
    }
    if (w3dr_scene_effects_playing(trial->scene) ||
        vec3_distance(unit->bounds.min, seen->body.min) > 0 ||
        vec3_distance(unit->bounds.max, seen->body.max) > 0)
        seen->last_stir_ms = time;
    seen->body = unit->bounds;
}

static bool is_in_transition(w3dr_scene *scene, const w3dr_unit_info *unit) {
    w3dr_module_info module;
    for (uint32_t i = 0; i < unit->module_count; i++)
        if (w3dr_unit_get_module(scene, unit->unit, i, &module) == W3DR_OK && module.in_transition)
            return true;
    return false;
}

static uint32_t time_to_watch(const struct object_entry *entry, const struct sighting *seen) {
    const struct action_entry *death = death_of(entry);
    if (death)
        return MIN(MAX(seen->last_stir_ms, death->at_ms) + PAUSE_MS,
                   death->at_ms + LONGEST_DEATH_MS);
    if (entry->start.fire)
        return seen->shots > 0 ? seen->first_shot_ms + SHOT_FILM_MS : LONGEST_WAIT_MS;
    return MIN(seen->transition_ms, LONGEST_WAIT_MS) + SETTLING_MS;
}

static w3dr_result watch(struct stage *trial, struct effect_life *life) {
    const struct object_entry *entry = trial->file.objects.items;
    struct sighting seen = {0};
    uint64_t particles = 0;
    uint32_t time = 0;
    for (; time < time_to_watch(entry, &seen) && particles < MOST_TRIAL_WORK; time += TICK_MS) {
        w3dr_unit_info unit;
        box bounds;
        TRY(w3dr_unit_get_info(trial->scene, trial->unit.object, &unit));
        note_shots(&unit, time, &seen);
        trial->unit.shot_height = max_float(unit.projectiles.max.z, trial->unit.shot_height);
        if (entry->start.from_conditions.count > 0 && is_in_transition(trial->scene, &unit))
            seen.transition_ms = time;
        if (unit.dead)
            note_death(trial, &unit, time, &seen);
        particles += w3dr_scene_particle_count(trial->scene);
        if (w3dr_scene_subject_bounds(trial->scene, &bounds)) {
            life->reach = box_union(life->reach, moved(bounds, vec3_scale(trial->unit.travel, -1)));
            seen.last_sight_ms = time;
        }
        TRY(stage_advance(trial, TICK_MS));
    }
    if (death_of(entry))
        life->best_ms = seen.most_prominence > 0
                            ? seen.blast_ms
                            : MIN(death_of(entry)->at_ms + PAUSE_MS, seen.last_sight_ms);
    else if (seen.shots > 0)
        life->best_ms = seen.flash_ms ? seen.flash_ms : seen.shot_ms;
    else if (seen.transition_ms > 0)
        life->best_ms = seen.transition_ms / 2;
    else if (particles > 0 || entry->start.drive)
        life->best_ms = MIN(time, SETTLING_MS);
    life->end_ms =
        death_of(entry) || seen.shots > 0 || entry->start.from_conditions.count > 0 ? time : 0;
    return W3DR_OK;
}

w3dr_result stage_preview_unit(struct stage *stage) {
    struct stage trial;
    stage->effects = (struct effect_life){.reach = BOX_EMPTY};
    w3dr_result result = stage_build_trial(stage, &trial);
    if (result == W3DR_OK) {
        trial.unit.object = trial.actors.items[0].object;
        trial.unit.blast = BOX_EMPTY;
        result = watch(&trial, &stage->effects);
        stage->unit.shot_height = trial.unit.shot_height;
        stage->unit.blast = moved(trial.unit.blast, vec3_scale(trial.unit.travel, -1));
    }
    stage_close(&trial);
    return result;
}

box stage_room_of_unit(const struct stage *stage, bool is_film) {
    const struct object_entry *entry = stage->file.objects.items;
    const struct action_entry *orders = &entry->start;
    bool dies = death_of(entry) != NULL;
    box body = moved(stage->unit.body, stage->unit.travel);
    box seen = moved(stage->effects.reach, stage->unit.travel);
    float radius = sphere_around_box(body).radius;
    if (!is_film && !w3dr_scene_subject_bounds(stage->scene, &seen))
        return body;
    if (!(radius > 0)) /* it is all effects */
        return seen;
    if (!is_film && !dies && !orders->fire &&
        (!is_ordered_about(entry) || w3dr_scene_particle_count(stage->scene) == 0))
        return BOX_EMPTY;
    box within = grown(body, radius * (dies           ? ROOM_FOR_DEATH
                                       : orders->fire ? ROOM_FOR_FLASH
                                                      : ROOM_FOR_SMOKE));
    if (dies && !box_is_empty(stage->unit.blast)) {
        box blast = moved(stage->unit.blast, stage->unit.travel);
        vec3 core = vec3_scale(box_half_size(blast), BLAST_CORE);
        blast = (box){vec3_sub(box_center(blast), core), vec3_add(box_center(blast), core)};
        within = box_union(within, box_overlap(blast, grown(body, radius * MOST_ROOM_FOR_BLAST)));
    }
    if (is_film && orders->fire && !dies) {
        float turn = orders->turrets_deg[0].x;
        vec2 way = vec2_rotate((vec2){orders->distance, 0}, is_given(turn) ? radians(turn) : 0);
        vec3 target = vec3_add(stage->unit.travel, (vec3){way.x, way.y, 0});
        within = box_union(within, grown(box_around(target, 0), radius * ROOM_FOR_FLASH));
        within.max.z =
            max_float(within.max.z, min_float(stage->unit.shot_height, radius * MOST_ROOM_FOR_ARC) +
                                        radius * ROOM_FOR_SMOKE);
    }
    return box_union(box_overlap(seen, within), dies ? body : BOX_EMPTY);
}
