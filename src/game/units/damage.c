/* The smoke and fire of a damaged unit: GameData's, which any damage brings, and its own
 * TransitionDamageFX, which only a hit does. */
#include "game/game.h"

enum { MOST_NUMBERED_BONES = 32 };

const char *const damage_flags[GAME_DAMAGE_STATES] = {"", "DAMAGED", "REALLYDAMAGED", "RUBBLE"};

/* At the bone's rest position, with the unit's axes. */
static struct particle_source source_at(const w3dr_scene *scene, const struct unit *unit,
                                        struct unit_bone bone, vec3 otherwise) {
    struct particle_source source = {transform_at(otherwise), unit->root, .of_map = unit->of_map};
    if (!bone.object.generation)
        return source;
    vec3 at = transform_origin(
        &scene->objects.placements.items[bone.object.index].model->rest_pose[bone.index]);
    for (uint32_t i = 0; i < unit->modules.count; i++)
        if (same_object(unit->modules.items[i].object, bone.object))
            source.emitter = transform_at(vec3_add(at, unit->modules.items[i].offset));
    return source;
}

static w3dr_result start_smokes(w3dr_scene *scene, struct unit *unit) {
    const struct game_damage_smoke *smokes =
        game_settings(game_of(scene)->definitions)->damage_smokes;
    for (const struct game_damage_smoke *smoke = smokes; smoke < smokes + GAME_DAMAGE_SMOKES;
         smoke++)
        for (uint32_t number = 1; number <= MIN(smoke->most, MOST_NUMBERED_BONES); number++) {
            struct unit_bone bone = unit_find_bone(scene, unit->root, smoke->bone, number);
            if (!bone.object.generation)
                break;
            struct particle_source source = source_at(scene, unit, bone, (vec3){0, 0, 0});
            if (!array_push(scene->host, &unit->smokes, (w3dr_particle_system){0}))
                return W3DR_ERROR_MEMORY;
            TRY(particle_system_start_named(scene, smoke->system, "GameData", &source,
                                            &unit->smokes.items[unit->smokes.count - 1]));
        }
    return W3DR_OK;
}

w3dr_result unit_follow_damage(w3dr_scene *scene, struct unit *unit) {
    enum game_damage damage = GAME_RUBBLE;
    while (damage > GAME_INTACT && !unit_has_flag(unit, damage_flags[damage]))
        damage--;
    if (damage == unit->damage)
        return W3DR_OK;
    unit->damage = damage;
    while (unit->smokes.count > 0)
        particle_system_finish(scene, unit->smokes.items[--unit->smokes.count]);
    while (unit->wounds.count > 0)
        particle_system_finish(scene, unit->wounds.items[--unit->wounds.count]);
    return unit->root.generation && unit->layers & W3DR_LAYER_PARTICLES ? start_smokes(scene, unit)
                                                                        : W3DR_OK;
}

static struct unit_bone bone_of(w3dr_scene *scene, const struct unit *unit,
                                const struct game_damage_effect *effect) {
    uint32_t count = 0;
    while (effect->random_bone && count < MOST_NUMBERED_BONES &&
           unit_find_bone(scene, unit->root, effect->bone, count + 1).object.generation)
        count++;
    uint32_t number = count > 0 ? 1 + random_u32(&game_of(scene)->units.random) % count : 0;
    return unit_find_bone(scene, unit->root, effect->bone, number);
}

static w3dr_result start_wound(w3dr_scene *scene, struct unit *unit,
                               const struct game_damage_effect *effect) {
    struct particle_source source =
        source_at(scene, unit, bone_of(scene, unit, effect), effect->offset);
    if (effect->is_fx_list) {
        transform world = object_to_world(&scene->objects, unit->root.index, &source.emitter);
        return fx_play(scene, effect->name, unit->name,
                       &(w3dr_fx_desc){transform_at(transform_origin(&world))});
    }
    if (!array_push(scene->host, &unit->wounds, (w3dr_particle_system){0}))
        return W3DR_ERROR_MEMORY;
    return particle_system_start_named(scene, effect->name, unit->name, &source,
                                       &unit->wounds.items[unit->wounds.count - 1]);
}

w3dr_result unit_hit(w3dr_scene *scene, struct unit *unit, enum game_damage damage) {
    bool is_worse = damage > unit->damage;
    for (int level = GAME_DAMAGED; level < GAME_DAMAGE_STATES; level++)
        TRY(unit_put_flag(scene, unit, damage_flags[level], level == (int)damage));
    TRY(unit_match_states(scene, unit, NULL));
    for (uint32_t i = 0; i < unit->object->behavior_count && is_worse; i++) {
        const struct game_behavior *behavior = unit->object->behaviors[i];
        for (int n = 0; n < GAME_DAMAGE_EFFECTS && behavior->type == BEHAVIOR_DAMAGE_FX; n++)
            if (behavior->damage_fx->effects[damage][n])
                TRY(start_wound(scene, unit, behavior->damage_fx->effects[damage][n]));
    }
    return W3DR_OK;
}
