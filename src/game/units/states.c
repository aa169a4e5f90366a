/* From flags to states. A module goes to the state that matches best: at once, by way of a
 * transition, or when its present animation has ended. */
#include "base/text.h"
#include "game/game.h"

#include <stdio.h>

bool unit_has_flag(const struct unit *unit, const char *flag) {
    return game_flags_have((struct game_flags){unit->flags.items, unit->flags.count},
                           hash_name(flag));
}

w3dr_result unit_put_flag(w3dr_scene *scene, struct unit *unit, const char *flag, bool set) {
    uint32_t hash = hash_name(flag);
    for (uint32_t i = unit->flags.count; i-- > 0;)
        if (unit->flags.items[i] == hash)
            array_remove_unordered(&unit->flags, i);
    if (!set || !*flag || name_equals(flag, "NONE"))
        return W3DR_OK;
    if (unit->flags.count == UNIT_MOST_FLAGS)
        return bad_argument(scene->host, "a unit has at most 128 condition flags");
    return array_push(scene->host, &unit->flags, hash) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static uint32_t count_owned(const struct unit *unit, const struct game_entry *upgrades) {
    uint32_t count = 0;
    for (; upgrades; upgrades = upgrades->older)
        count += game_flags_have((struct game_flags){unit->upgrades.items, unit->upgrades.count},
                                 hash_name(upgrades->name));
    return count;
}

bool unit_has_triggered(const struct unit *unit, const struct game_behavior *behavior) {
    if (unit->upgrades.count == 0 || !behavior->triggers ||
        count_owned(unit, behavior->conflicts) > 0)
        return false;
    return count_owned(unit, behavior->triggers) >=
           (behavior->needs_all_triggers ? behavior->triggers->length : 1);
}

static void hold(uint32_t *storage, struct game_flags *flags, const char *flag) {
    if (*flag && !game_flags_have(*flags, hash_name(flag)) && flags->count < 2 * UNIT_MOST_FLAGS)
        storage[flags->count++] = hash_name(flag);
}

struct game_flags unit_flags(const struct unit *unit, uint32_t storage[2 * UNIT_MOST_FLAGS]) {
    static const char *const of_phase[] = {[GUN_IDLE] = "USING_WEAPON",
                                           [GUN_PREPARING] = "PREATTACK",
                                           [GUN_FIRING] = "FIRING",
                                           [GUN_BETWEEN_SHOTS] = "BETWEEN_FIRING_SHOTS",
                                           [GUN_RELOADING] = "RELOADING"};
    struct game_flags flags = {storage, unit->flags.count};
    for (uint32_t i = 0; i < flags.count; i++)
        storage[i] = unit->flags.items[i];
    for (uint32_t slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
        for (int both = 0; both < 2 && unit->guns[slot].phase != GUN_IDLE; both++) {
            char flag[32];
            snprintf(flag, sizeof flag, "%s_%c", of_phase[both ? unit->guns[slot].phase : GUN_IDLE],
                     (int)('A' + slot));
            hold(storage, &flags, flag);
            hold(storage, &flags, "ATTACKING");
        }
    hold(storage, &flags, unit->motion.is_driven ? "MOVING" : "");
    hold(storage, &flags,
         unit->death.has_collapsed ? "POST_COLLAPSE"
         : unit->death.has_begun   ? "DYING"
                                   : "");
    for (uint32_t i = 0; i < unit->object->behavior_count; i++) {
        const struct game_behavior *behavior = unit->object->behaviors[i];
        if (behavior->type == BEHAVIOR_UPGRADE && unit_has_triggered(unit, behavior))
            hold(storage, &flags, behavior->upgrade.flag);
    }
    return flags;
}

static const struct game_state *choose_state(const struct game_draw *draw, struct game_flags flags,
                                             struct state_cache *cache) {
    if (!cache || !draw->sets || !draw->sets->older)
        return game_choose_state(draw, flags);
    char key[48];
    snprintf(key, sizeof key, "%p %x", (const void *)draw,
             (unsigned)hash_bytes(flags.items, flags.count * sizeof *flags.items));
    const struct game_state *state = table_find(&cache->states, key);
    if (!state) {
        state = game_choose_state(draw, flags);
        const char *kept = ARENA_STRING(&cache->arena, key);
        if (kept)
            table_set(cache->arena.host, &cache->states, kept, (void *)state);
    }
    return state;
}

static void head_for(const w3dr_scene *scene, struct module *module,
                     const struct game_state *goal) {
    const struct game_state *shown = module->shown;
    if (goal == (module->pending ? module->pending : shown))
        return;
    const struct game_state *next = goal;
    if (shown && goal != shown) {
        bool waits = *goal->waits_for && name_equals(goal->waits_for, shown->transition_key) &&
                     !module_animation_ended(scene, module);
        module->pending = goal;
        if (waits)
            return;
        const struct game_state *transition = game_transition(module->draw, shown, goal);
        next = transition ? transition : goal;
    }
    module->pending = next == goal ? NULL : goal;
    module->left = shown;
    module->shown = next;
    module->is_entering = true;
}

static const char *model_name(const struct unit *unit, const struct module *module) {
    enum game_draw_type type = module->draw->type;
    if (unit->death.is_gone)
        return "";
    if (type == DRAWS_TREE || type == DRAWS_PROP)
        return module->draw->model;
    bool shows = type == DRAWS_MODEL || type == DRAWS_POLICE_CAR ||
                 (type == DRAWS_DEPENDENT_MODEL && !unit->of_map);
    return module->shown && shows ? module->shown->model : "";
}

static bool keeps_model(const struct module *module) {
    const struct game_state *left = module->left;
    bool same = left && name_equals(left->model, module->shown->model);
    for (int i = 0; i < GAME_TURRETS && same; i++)
        same = name_equals(left->turrets[i].yaw_bone, module->shown->turrets[i].yaw_bone) &&
               name_equals(left->turrets[i].pitch_bone, module->shown->turrets[i].pitch_bone);
    return same;
}

/* Of a bone that it does not follow, an emitter takes only the turn about z. */
static struct particle_source source_on_bone(w3dr_scene *scene, const struct unit *unit,
                                             const struct module *module, const char *name) {
    struct particle_source source = {TRANSFORM_IDENTITY, module->object, .of_map = unit->of_map};
    uint32_t bone = model_bone_named(module_model(scene, module), name);
    if (bone == NO_BONE || bone == 0)
        return source;
    if (module->draw->particles_follow_bones) {
        source.bone = bone;
        return source;
    }
    const transform *pivot = &object_pose(scene, module->object.index).pivots[bone];
    source.emitter = turned(transform_at(transform_origin(pivot)), AXIS_Z, heading_of(pivot));
    return source;
}

static w3dr_result start_emitters(w3dr_scene *scene, const struct unit *unit,
                                  struct module *module) {
    const struct game_entry *entry =
        unit->layers & W3DR_LAYER_PARTICLES ? module->shown->particle_systems : NULL;
    if (entry && !array_reserve(scene->host, &module->emitters, entry->length))
        return W3DR_ERROR_MEMORY;
    for (; entry; entry = entry->older) {
        struct particle_source source = source_on_bone(scene, unit, module, entry->bone);
        TRY(particle_system_start_named(scene, entry->name, unit->name, &source,
                                        &module->emitters.items[module->emitters.count]));
        module->emitters.count++;
    }
    return W3DR_OK;
}

static w3dr_result start_state(w3dr_scene *scene, struct unit *unit, struct module *module) {
    TRY(module_find_barrels(scene, module));
    TRY(module_show_parts(scene, unit, module));
    TRY(module_pose(scene, unit, module));
    TRY(module_start_animation(scene, unit, module));
    if (module->has_new_model)
        TRY(module_find_treads(scene, module));
    if (module->has_new_model && module->draw->type == DRAWS_POLICE_CAR)
        TRY(police_car_add(scene, unit, module->object));
    return start_emitters(scene, unit, module);
}

/* All models come first, since a module may hang from a bone of another. */
static w3dr_result enter_states(w3dr_scene *scene, struct unit *unit) {
    bool models_changed = false;
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        if (!module->is_entering)
            continue;
        while (module->emitters.count > 0)
            particle_system_finish(scene, module->emitters.items[--module->emitters.count]);
        module->progress = module_progress(scene, module);
        module->has_new_model = !keeps_model(module);
        if (module->has_new_model)
            TRY(module_set_model(scene, unit, module, model_name(unit, module)));
        models_changed |= module->has_new_model;
    }
    if (models_changed && unit->root.generation)
        TRY(unit_join_models(scene, unit));
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        bool starts =
            module->is_entering && module->object.generation && !module_is_plain(unit, module);
        module->is_entering = false;
        if (starts)
            TRY(start_state(scene, unit, module));
    }
    return unit_seat_rider(scene, unit);
}

w3dr_result unit_match_states(w3dr_scene *scene, struct unit *unit, struct state_cache *cache) {
    uint32_t storage[2 * UNIT_MOST_FLAGS];
    struct game_flags flags = unit_flags(unit, storage);
    bool was_night = unit->is_night;
    unit->is_night = unit_has_flag(unit, "NIGHT");
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        module->match = choose_state(module->draw, flags, cache);
        if (module->match)
            head_for(scene, module, module->match);
        if (was_night != unit->is_night && !module->is_entering)
            TRY(module_show_parts(scene, unit, module));
    }
    TRY(enter_states(scene, unit));
    return unit_follow_damage(scene, unit);
}

w3dr_result unit_tick_states(w3dr_scene *scene, struct unit *unit) {
    bool any_enters = false;
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        const struct game_state *goal = module->pending;
        if (goal && module_animation_ended(scene, module)) {
            module->pending = NULL;
            head_for(scene, module, goal);
            any_enters = true;
        } else if (module->animations.count > 0) {
            module_tick_animation(scene, unit, module);
        }
    }
    return any_enters ? enter_states(scene, unit) : W3DR_OK;
}
