/* Deaths. Every module that suits the kind of death plays its first lists at once, except that of
 * the slow ones only one is chosen. That one then has a timetable of later lists, and of sinking.
 */
#include "game/game.h"

enum { LONGEST_FALL = 900 }; /* ticks */

static bool applies(const struct unit *unit, const struct game_behavior *behavior,
                    const char *death_type) {
    const struct game_death *death = &behavior->death;
    if (behavior->type != BEHAVIOR_DEATH || *death->required_status ||
        !game_filter_passes(death->death_types, death_type) ||
        !game_filter_passes(death->veterancy_levels, "REGULAR"))
        return false;
    for (const struct game_entry *entry = behavior->conflicts; entry; entry = entry->older)
        if (game_flags_have((struct game_flags){unit->upgrades.items, unit->upgrades.count},
                            hash_name(entry->name)))
            return false;
    return death->starts_active || unit_has_triggered(unit, behavior);
}

transform unit_place_of_death(const w3dr_scene *scene, const struct unit *unit) {
    transform place = unit_place(scene, unit);
    if (unit->death.slow && unit->death.slow->type == DEATH_CRASH) /* only its picture falls */
        place.m[2][3] -= unit->death.depth;
    return place;
}

/* It goes off where the unit is. */
static w3dr_result fire_weapon(w3dr_scene *scene, const struct unit *unit, const char *name) {
    const struct game_weapon *weapon = game_weapon(game_of(scene)->definitions, name);
    if (!weapon)
        return *name ? game_lacks(scene, "weapons", name, unit->name) : W3DR_OK;
    return fx_play(scene, *weapon->projectile ? weapon->detonation_fx : weapon->fire_fx, name,
                   &(w3dr_fx_desc){unit_place_of_death(scene, unit), .radius = weapon->radius});
}

static w3dr_result play_phase(w3dr_scene *scene, struct unit *unit, const struct game_death *death,
                              int phase) {
    struct random *random = &game_of(scene)->units.random;
    transform place = unit_place_of_death(scene, unit);
    w3dr_fx_desc desc = {transform_at(transform_origin(&place)),
                         death->oriented ? unit->root : (w3dr_object){0}};
    if (death->type == DEATH_CRASH && phase != PHASE_INITIAL)
        desc = (w3dr_fx_desc){place};
    TRY(fx_play(scene, pick_name(random, death->lists[DEATH_FX_LISTS][phase]), unit->name, &desc));
    TRY(fire_weapon(scene, unit, pick_name(random, death->lists[DEATH_WEAPONS][phase])));
    TRY(remains_of_list(scene, unit, pick_name(random, death->lists[DEATH_CREATION_LISTS][phase])));
    return phase == PHASE_FINAL ? remains_of_object(scene, unit, death->rubble) : W3DR_OK;
}

static w3dr_result vanish(w3dr_scene *scene, struct unit *unit) {
    unit->death.is_gone = true;
    unit->death.slow = NULL;
    particles_leave_carrier(scene, unit->root);
    return unit_rebuild(scene, unit);
}

static uint32_t ticks_to_fall(const struct death *death) {
    float ticks =
        death->sink_acceleration > 0 ? sqrtf(2 * death->deepest / death->sink_acceleration) : 0;
    return (uint32_t)min_float(ceilf(ticks), LONGEST_FALL);
}

static void plan(w3dr_scene *scene, struct unit *unit, const struct game_death *rules) {
    struct random *random = &game_of(scene)->units.random;
    struct death *death = &unit->death;
    float gravity = gravity_a_tick(scene);
    float longest = max_float(rules->delay + rules->delay_variance, rules->longest_delay);
    uint32_t delay = ticks_of_ms(draw_from(random, (struct game_range){rules->delay, longest}));
    uint32_t aftermath = ticks_of_ms(rules->aftermath);
    death->slow = rules;
    if (rules->type == DEATH_CRASH) {
        transform place = unit_place(scene, unit);
        vec3 at = transform_origin(&place);
        death->deepest = max_float(at.z - w3dr_ground_height(scene, at.x, at.y), 0);
        death->sink_acceleration = gravity;
        delay = ticks_to_fall(death);
    } else if (rules->type == DEATH_COLLAPSE) {
        death->sink_age = delay;
        death->deepest = max_float(unit->object->height, 0);
        death->sink_acceleration = gravity * (1 - rules->collapse_damping);
        aftermath = ticks_to_fall(death);
    } else {
        death->sink_age = ticks_of_ms(rules->sink_delay);
        death->deepest = 1e6F;
        death->sink_speed = per_tick(rules->sink_rate);
    }
    death->phase_ages[PHASE_MIDPOINT] =
        (uint32_t)((float)delay * random_between(random, 0.35F, 0.65F));
    death->phase_ages[PHASE_IMPACT] = delay;
    death->phase_ages[PHASE_FINAL] = delay + aftermath;
}

w3dr_result unit_die(w3dr_scene *scene, struct unit *unit, const char *death_type) {
    unit->death.has_begun = true;
    TRY(unit_choose_rider(scene, unit));
    unit_show_appearance(scene, unit);
    unit->motion.is_driven = false;
    for (int slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
        unit->guns[slot] = (struct gun){0};
    const struct game_death *slow = NULL;
    uint64_t weights = 0;
    bool is_instant = false;
    /* Before the model changes, since lists are played at the bones of the living one. */
    for (uint32_t i = 0; i < unit->object->behavior_count; i++) {
        const struct game_death *death = &unit->object->behaviors[i]->death;
        if (!applies(unit, unit->object->behaviors[i], death_type))
            continue;
        is_instant |= death->type == DEATH_INSTANT;
        if (death->type <= DEATH_INSTANT) {
            TRY(play_phase(scene, unit, death, PHASE_INITIAL));
        } else {
            weights += MAX(death->weight, 1);
            if (random_u32(&game_of(scene)->units.random) % weights < MAX(death->weight, 1)) {
                slow = death;
                unit->death.slow_index = i;
            }
        }
    }
    if (slow) {
        plan(scene, unit, slow);
        TRY(play_phase(scene, unit, slow, PHASE_INITIAL));
    }
    TRY(unit_hit(scene, unit, GAME_RUBBLE));
    return is_instant ? vanish(scene, unit) : W3DR_OK;
}

void unit_reread_death(struct unit *unit) {
    struct death *death = &unit->death;
    if (!death->slow)
        return;
    const struct game_behavior *behavior = death->slow_index < unit->object->behavior_count
                                               ? unit->object->behaviors[death->slow_index]
                                               : NULL;
    death->is_gone =
        !behavior || behavior->type != BEHAVIOR_DEATH || behavior->death.type <= DEATH_INSTANT;
    death->slow = death->is_gone ? NULL : &behavior->death;
}

w3dr_result unit_tick_death(w3dr_scene *scene, struct unit *unit) {
    struct death *death = &unit->death;
    const struct game_death *rules = death->slow;
    if (!rules)
        return W3DR_OK;
    uint32_t age = death->age++;
    if (age >= death->sink_age) {
        float ticks = (float)(age - death->sink_age + 1);
        death->depth = clamp(ticks * (death->sink_speed + ticks * death->sink_acceleration / 2), 0,
                             death->deepest);
        TRY(unit_show_stance(scene, unit));
    }
    for (int phase = PHASE_MIDPOINT; phase < DEATH_PHASES; phase++)
        if (age == death->phase_ages[phase])
            TRY(play_phase(scene, unit, rules, phase));
    if (age < death->phase_ages[PHASE_FINAL])
        return W3DR_OK;
    if (rules->type == DEATH_SLOW || rules->type == DEATH_CRASH)
        return vanish(scene, unit);
    *death = (struct death){.has_begun = true, .has_collapsed = true};
    TRY(unit_put_flag(scene, unit, damage_flags[GAME_RUBBLE], false));
    TRY(unit_show_stance(scene, unit));
    return unit_match_states(scene, unit, NULL);
}
