/* Firing. Each slot's gun runs through the phases of its weapon, which are condition flags. A shot
 * kicks a barrel, and starts the weapon's effects there. */
#include "game/game.h"

#include <stdio.h>

#define FARTHEST_AIMLESS_SHOT 150.0F
#define SLOWEST_KICK 0.01F

const char *unit_weapon_name(const struct unit *unit, uint32_t slot) {
    /* A set's own conditions have these names, and the flags that show them are prefixed. */
    static const char *const conditions[] = {
        "VETERAN", "ELITE", "HERO", "PLAYER_UPGRADE", "CRATEUPGRADE_ONE", "CRATEUPGRADE_TWO"};
    uint32_t storage[2 * UNIT_MOST_FLAGS];
    struct game_flags flags = unit_flags(unit, storage);
    uint32_t held[COUNT_OF(conditions)];
    struct game_flags of_set = {held};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        char flag[32];
        snprintf(flag, sizeof flag, "WEAPONSET_%s", conditions[i]);
        if (game_flags_have(flags, hash_name(flag)))
            held[of_set.count++] = hash_name(conditions[i]);
    }
    const struct game_condition_set *set =
        game_best_match(unit->object->weapon_sets, of_set, (struct game_flags){0});
    return set ? ((const struct game_weapon_set *)set->choice)->weapons[slot] : "";
}

const struct game_weapon *unit_weapon(w3dr_scene *scene, const struct unit *unit, uint32_t slot) {
    const char *name = unit_weapon_name(unit, slot);
    const struct game_weapon *weapon = game_weapon(game_of(scene)->definitions, name);
    if (weapon || !*name)
        return weapon;
    game_lacks(scene, "weapons", name, unit->name);
    return &game_unknown_weapon;
}

/* GAME_TURRETS if the weapon is fixed to the hull. */
static uint32_t turret_of(const struct unit *unit, uint32_t slot) {
    const struct game_behavior *ai = game_behavior_of(unit->object, BEHAVIOR_AI);
    uint32_t turret = 0;
    while (turret < GAME_TURRETS && !(ai && ai->ai.turret_slots[turret] >> slot & 1))
        turret++;
    return turret;
}

static vec3 seen_from(const transform *place, vec3 point) {
    vec3 offset = vec3_sub(point, transform_origin(place));
    return (vec3){vec3_dot(offset, transform_column(place, 0)),
                  vec3_dot(offset, transform_column(place, 1)),
                  vec3_dot(offset, transform_column(place, 2))};
}

void unit_aim_at(const w3dr_scene *scene, struct unit *unit, uint32_t slot, vec3 target) {
    uint32_t turret = turret_of(unit, slot);
    transform place = unit_place(scene, unit);
    vec3 way = seen_from(&place, target);
    if (turret == GAME_TURRETS || !vec3_is_finite(way))
        return;
    unit->aims[turret].x = atan2f(way.y, way.x);
    if (game_behavior_of(unit->object, BEHAVIOR_AI)->ai.turret_pitches[turret])
        unit->aims[turret].y = atan2f(way.z - unit->object->height / 2, hypotf(way.x, way.y));
    unit->pose_is_stale = true;
}

static vec3 target_of(const w3dr_scene *scene, const struct unit *unit, uint32_t slot,
                      const struct game_weapon *weapon) {
    const w3dr_fire_desc *order = &unit->guns[slot].order;
    if (order->has_target)
        return order->target;
    uint32_t turret = turret_of(unit, slot);
    transform place =
        turned(unit_place(scene, unit), AXIS_Z, turret < GAME_TURRETS ? unit->aims[turret].x : 0);
    float distance = order->distance > 0 ? order->distance
                     : weapon->range > 0 ? min_float(weapon->range, FARTHEST_AIMLESS_SHOT)
                                         : FARTHEST_AIMLESS_SHOT;
    vec3 target = transform_point(&place, (vec3){distance, 0, 0});
    target.z = w3dr_ground_height(scene, target.x, target.y);
    return target;
}

/* The barrel whose turn it is; or NULL. */
static struct barrel *barrel_of(const struct module *module, uint32_t slot, uint32_t turn) {
    uint32_t first = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->barrels.count; i++) {
        first += module->barrels.items[i].slot < slot;
        count += module->barrels.items[i].slot == slot;
    }
    return count > 0 ? &module->barrels.items[first + turn % count] : NULL;
}

/* On the first module that has that bone; or else the unit's own place. */
static transform muzzle_of(w3dr_scene *scene, const struct unit *unit, uint32_t slot, uint32_t turn,
                           enum game_weapon_bone which) {
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        const struct barrel *barrel = barrel_of(&unit->modules.items[i], slot, turn);
        if (barrel && barrel->bones[which] != NO_BONE)
            return bone_in_world(scene, unit->modules.items[i].object, barrel->bones[which]);
    }
    return unit_place(scene, unit);
}

static w3dr_result fire_laser(w3dr_scene *scene, const struct launch *launch,
                              uint32_t usual_ticks) {
    const char *name = launch->weapon->laser;
    const struct game_object *object = game_object(game_of(scene)->definitions, name);
    if (!object || !game_draw_of(object, DRAWS_LASER))
        return *name ? game_lacks(scene, "lasers", name, launch->name) : W3DR_OK;
    struct unit_bone bone = unit_find_bone(scene, launch->shooter, launch->weapon->laser_bone, 0);
    struct laser_desc desc = {launch->start, launch->target, bone.object, bone.index,
                              game_lifetime(scene, object, usual_ticks)};
    if (bone.object.generation) {
        transform muzzle = bone_in_world(scene, bone.object, bone.index);
        desc.start = transform_origin(&muzzle);
    }
    return laser_start(scene, object, &desc, NULL);
}

static void rock(const w3dr_scene *scene, struct unit *unit, const struct launch *launch) {
    transform place = unit_place(scene, unit);
    vec3 way = seen_from(&place, launch->target);
    vec2 push =
        vec2_scale(vec2_normalize((vec2){way.x, way.y}), radians(launch->weapon->recoil_deg));
    if (!unit->motion.locomotor.leans || !isfinite(push.x + push.y))
        return;
    unit->motion.rock[0].rate -= push.x;
    unit->motion.rock[1].rate += push.y;
}

static w3dr_result shoot(w3dr_scene *scene, struct unit *unit, uint32_t slot,
                         const struct game_weapon *weapon) {
    struct launch launch = {unit_weapon_name(unit, slot), weapon, unit->root, slot};
    struct gun *gun = &unit->guns[slot];
    uint32_t turn = gun->fired++ / MAX(weapon->shots_per_barrel, 1);
    gun->fired_of_clip += weapon->clip_size > 0;
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        struct barrel *barrel = barrel_of(module, slot, turn);
        TRY(module_pose(scene, unit, module));
        if (barrel) {
            barrel->kicks = true;
            barrel->speed = per_tick(module->draw->recoil.speed);
        }
    }
    TRY(objects_update(scene));
    transform start = muzzle_of(scene, unit, slot, turn, WEAPON_LAUNCH_BONE);
    launch.start = transform_origin(&start);
    launch.target = target_of(scene, unit, slot, weapon);
    if (!vec3_is_finite(vec3_sub(launch.target, launch.start)))
        return W3DR_OK;
    rock(scene, unit, &launch);
    w3dr_fx_desc flash = {muzzle_of(scene, unit, slot, turn, WEAPON_FX_BONE), .has_target = true,
                          .target = launch.target, .speed = weapon->speed,
                          .radius = weapon->radius};
    TRY(fx_play(scene, weapon->fire_fx, launch.name, &flash));
    TRY(fire_laser(scene, &launch, ticks_of_ms(weapon->shot_delay.low)));
    return flight_launch(scene, &launch);
}

static bool prepares(const struct gun *gun, const struct game_weapon *weapon) {
    if (weapon->pre_attack_ms <= 0 || gun->phase == GUN_PREPARING)
        return false;
    if (weapon->pre_attack == PRE_ATTACK_PER_CLIP)
        return gun->fired_of_clip == 0;
    return weapon->pre_attack == PRE_ATTACK_PER_SHOT || gun->phase == GUN_IDLE;
}

/* A shot takes one tick of the delay that follows it. */
static void begin_next_phase(struct random *random, struct gun *gun,
                             const struct game_weapon *weapon) {
    if (gun->phase == GUN_FIRING) {
        bool is_empty = weapon->clip_size > 0 && gun->fired_of_clip >= weapon->clip_size;
        uint32_t ticks =
            ticks_of_ms(is_empty ? weapon->reload_ms : draw_from(random, weapon->shot_delay));
        gun->phase = is_empty ? GUN_RELOADING : GUN_BETWEEN_SHOTS;
        gun->wait = MAX(ticks, 1) - 1;
        if (gun->wait > 0)
            return;
    }
    if (gun->phase == GUN_RELOADING)
        gun->fired_of_clip = 0;
    gun->phase = gun->order.shots == 0   ? GUN_IDLE
                 : prepares(gun, weapon) ? GUN_PREPARING
                                         : GUN_FIRING;
    gun->wait = gun->phase == GUN_PREPARING ? ticks_of_ms(weapon->pre_attack_ms) : 0;
}

static w3dr_result tick_gun(w3dr_scene *scene, struct unit *unit, uint32_t slot) {
    struct gun *gun = &unit->guns[slot];
    if (gun->order.has_target && gun->order.shots > 0)
        unit_aim_at(scene, unit, slot, gun->order.target);
    if ((gun->phase == GUN_IDLE && gun->order.shots == 0) || (gun->wait > 0 && --gun->wait > 0))
        return W3DR_OK;
    const struct game_weapon *weapon = unit_weapon(scene, unit, slot);
    if (weapon)
        begin_next_phase(&game_of(scene)->units.random, gun, weapon);
    else
        *gun = (struct gun){0};
    TRY(unit_match_states(scene, unit, NULL));
    if (gun->phase == GUN_FIRING) {
        gun->order.shots -= gun->order.shots != W3DR_KEEP_FIRING;
        TRY(shoot(scene, unit, slot, weapon));
    }
    for (uint32_t i = 0; i < unit->modules.count; i++)
        if (unit->modules.items[i].object.generation &&
            !module_is_plain(unit, &unit->modules.items[i]))
            TRY(module_show_rack(scene, unit, &unit->modules.items[i], slot));
    return W3DR_OK;
}

static void recoil(struct barrel *barrel, const struct game_recoil *rules) {
    if (barrel->bones[WEAPON_RECOIL_BONE] == NO_BONE) {
        barrel->kicks = false;
    } else if (barrel->kicks) {
        barrel->shift = clamp(barrel->shift + barrel->speed, -1e6F, rules->distance);
        barrel->speed = clamp(barrel->speed * rules->damping, -1e6F, 1e6F);
        barrel->kicks = barrel->shift < rules->distance && fabsf(barrel->speed) >= SLOWEST_KICK;
    } else {
        barrel->shift = clamp(barrel->shift - per_tick(rules->settle_speed), 0, 1e6F);
    }
}

w3dr_result unit_tick_weapons(w3dr_scene *scene, struct unit *unit) {
    for (uint32_t slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
        TRY(tick_gun(scene, unit, slot));
    for (uint32_t m = 0; m < unit->modules.count; m++) {
        struct module *module = &unit->modules.items[m];
        for (uint32_t i = 0; i < module->barrels.count; i++) {
            struct barrel *barrel = &module->barrels.items[i];
            if (barrel->flashes != barrel->kicks) {
                barrel->flashes = barrel->kicks;
                TRY(module_show_flash(scene, module, barrel));
            }
            if (barrel->kicks || barrel->shift != 0) {
                recoil(barrel, &module->draw->recoil);
                unit->pose_is_stale = true;
            }
        }
    }
    return W3DR_OK;
}
