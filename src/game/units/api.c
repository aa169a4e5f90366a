/* The public calls on units. */
#include "base/text.h"
#include "game/game.h"
#include "game/map/map.h"
#include "game/name_list.h"

#include <stdio.h>

enum { LONGEST_FLAG = 64 };

/* A change of map that has yet to be followed may take a rider away. */
static w3dr_result begin_call_on(w3dr_scene *scene, const struct unit *unit) {
    w3dr_object root = unit->root;
    TRY(game_begin_call(scene));
    return object_check(scene, root);
}

static w3dr_result find_unit(w3dr_scene *scene, w3dr_object object, struct unit **unit) {
    TRY(object_check(scene, object));
    *unit = unit_of(scene, object);
    if (!*unit)
        return bad_argument(scene->host, "the object is no unit; make one with w3dr_unit_create");
    return begin_call_on(scene, *unit);
}

w3dr_result unit_begin_change(w3dr_scene *scene, w3dr_object object, struct unit **unit) {
    TRY(find_unit(scene, object, unit));
    return unit_freeze_in_fog(scene, *unit);
}

static void check_flag(w3dr_scene *scene, const char *flag) {
    static const char *const of_the_library[] = {"NONE",          "NIGHT",  "SNOW",  "DAMAGED",
                                                 "REALLYDAMAGED", "RUBBLE", "BURNED"};
    for (size_t i = 0; i < COUNT_OF(of_the_library); i++)
        if (name_equals(flag, of_the_library[i]))
            return;
    if (!game_knows_flag(game_of(scene)->definitions, flag) &&
        !name_starts_with(flag, "WEAPONSET_") && game_is_news(scene, "flag", flag))
        report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, NOWHERE,
               "no state of any object has the condition flag %s, so it changes nothing", flag);
}

/* Warns of what it does not know. `out` gets the list with the map's flags. */
static w3dr_result complete_conditions(w3dr_scene *scene, const char *conditions, char *out,
                                       size_t size) {
    const struct scene_map *map = map_of(scene);
    conditions = conditions ? conditions : "";
    char flag[LONGEST_FLAG];
    for (const char *list = conditions; game_next_word(&list, flag, sizeof flag);) {
        check_flag(scene, flag);
        map = name_equals(flag, "NONE") ? NULL : map;
    }
    int length = snprintf(out, size, "%s %s %s", conditions,
                          map && map->time_of_day == W3DR_NIGHT ? "NIGHT" : "",
                          map && map->file.snowy ? "SNOW" : "");
    return (size_t)length < size ? W3DR_OK
                                 : bad_argument(scene->host, "the list of conditions is too long");
}

static w3dr_result create(w3dr_scene *scene, const w3dr_unit_desc *given, bool only_if_seen,
                          w3dr_object *unit) {
    if (!given || !given->name || !unit)
        return bad_argument(scene->host,
                            "a unit needs the name of an Object block, and a place for the handle");
    *unit = (w3dr_object){0};
    TRY(CHECK_RESERVED(scene->host, given));
    TRY(game_update(scene));
    const struct game_object *object = game_object(game_of(scene)->definitions, given->name);
    if (!object)
        return game_report_unknown(scene, GAME_KIND_OBJECT, given->name);
    char conditions[UNIT_MOST_FLAGS * 32];
    TRY(complete_conditions(scene, given->conditions, conditions, sizeof conditions));
    struct unit_desc desc = {.object = given->no_variation ? object : unit_variation(scene, object),
                             .place = TRANSFORM_IDENTITY,
                             .conditions = conditions,
                             .layers = UINT32_MAX,
                             .only_if_seen = only_if_seen};
    return unit_create(scene, &desc, unit);
}

w3dr_result w3dr_unit_create(w3dr_scene *scene, const w3dr_unit_desc *desc, w3dr_object *unit) {
    return scene ? create(scene, desc, false, unit) : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_object_create_from_template(w3dr_scene *scene, const char *name,
                                             w3dr_object *object) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    TRY(create(scene, &(w3dr_unit_desc){name}, true, object));
    if (object->generation == 0)
        return report(scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                      "the object %s shows no model at rest, or none that is in the assets", name);
    return W3DR_OK;
}

static bool has_turret(const w3dr_scene *scene, const struct unit *unit, uint32_t turret) {
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        const struct module *module = &unit->modules.items[i];
        const struct model *model = module_model(scene, module);
        if (model && module->shown &&
            model_numbered_bone(model, module->shown->turrets[turret].yaw_bone, 0) != NO_BONE)
            return true;
    }
    return false;
}

/* Adds to what `info` has, so that a rider counts with its carrier. */
static void describe_arms(w3dr_scene *scene, const struct unit *unit, w3dr_unit_info *info) {
    for (uint32_t slot = 0; slot < GAME_WEAPON_SLOTS; slot++) {
        if (!*info->weapons[slot])
            info->weapons[slot] = unit_weapon_name(unit, slot);
        info->shots += unit->guns[slot].fired;
    }
    if (unit->guns[0].fired || unit->guns[1].fired || unit->guns[2].fired)
        info->projectiles = box_union(info->projectiles, flights_bounds(scene, unit->root));
    for (uint32_t turret = 0; turret < GAME_TURRETS; turret++)
        info->has_turret[turret] |= has_turret(scene, unit, turret);
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        const struct module *module = &unit->modules.items[i];
        const struct model *model = module_model(scene, module);
        if (model)
            info->bounds = box_union(info->bounds, object_bounds(scene, module->object.index));
        for (uint32_t n = 0; n < module->barrels.count; n++)
            info->flashes |= module->barrels.items[n].flashes &&
                             module->barrels.items[n].bones[WEAPON_FLASH_BONE] != NO_BONE;
    }
}

w3dr_result w3dr_unit_get_info(w3dr_scene *scene, w3dr_object object, w3dr_unit_info *info) {
    TRY(object_check_query(scene, object, info));
    struct unit *unit = unit_of(scene, object);
    if (!unit)
        return W3DR_ERROR_NOT_FOUND;
    TRY(begin_call_on(scene, unit));
    *info = (w3dr_unit_info){.name = unit->name,
                             .unit = unit->root,
                             .module_count = unit->modules.count,
                             .dead = unit->death.has_begun,
                             .gone = unit->death.is_gone,
                             .weapons = {"", "", ""},
                             .top_speed = unit->motion.locomotor.speed,
                             .bounds = BOX_EMPTY,
                             .projectiles = BOX_EMPTY};
    describe_arms(scene, unit, info);
    if (unit_of(scene, unit->rider)) {
        info->rider = unit->rider;
        describe_arms(scene, unit_of(scene, unit->rider), info);
    }
    info->bounds = box_is_empty(info->bounds) ? (box){0} : info->bounds;
    info->projectiles = box_is_empty(info->projectiles) ? (box){0} : info->projectiles;
    return W3DR_OK;
}

w3dr_result w3dr_unit_get_module(w3dr_scene *scene, w3dr_object unit, uint32_t index,
                                 w3dr_module_info *info) {
    struct unit *found;
    TRY(find_unit(scene, unit, &found));
    if (!info || index >= found->modules.count)
        return bad_argument(
            scene->host,
            "the unit has no module of that number, or there is no place for the result");
    const struct module *module = &found->modules.items[index];
    *info = (w3dr_module_info){.tag = module->draw->module.tag,
                               .state = module->match ? module->match->number : -1,
                               .conditions = "",
                               .model = module->match ? module->match->model : module->draw->model,
                               .in_transition = module->pending != NULL,
                               .object = module->object};
    for (const struct game_condition_set *set = module->draw->sets; set; set = set->older)
        if (set->choice == module->match)
            info->conditions = set->text;
    return W3DR_OK;
}

static void list_words(struct name_list *names, const char *list) {
    char word[LONGEST_FLAG];
    while (game_next_word(&list, word, sizeof word))
        if (!name_equals(word, "ALL") && !name_equals(word, "NONE"))
            name_list_add(names, word + (*word == '+' || *word == '-'));
}

w3dr_result w3dr_unit_list(w3dr_scene *scene, w3dr_object unit, w3dr_unit_names which,
                           w3dr_name_visitor visit, void *user) {
    struct unit *found;
    TRY(find_unit(scene, unit, &found));
    if (!visit || (unsigned)which > W3DR_UNIT_DEATHS)
        return bad_argument(scene->host, "a listing needs one of w3dr_unit_names, and a visitor");
    struct name_list names = {.arena.host = scene->host};
    for (uint32_t i = 0; i < found->modules.count; i++)
        for (const struct game_condition_set *set = found->modules.items[i].draw->sets; set;
             set = set->older) {
            if (which == W3DR_UNIT_CONDITIONS)
                list_words(&names, set->text);
            else if (which == W3DR_UNIT_STATES)
                name_list_add(&names, set->text);
        }
    for (uint32_t i = 0; i < found->object->behavior_count; i++) {
        const struct game_behavior *behavior = found->object->behaviors[i];
        for (const struct game_entry *entry = behavior->triggers;
             entry && which == W3DR_UNIT_UPGRADES; entry = entry->older)
            name_list_add(&names, entry->name);
        if (which == W3DR_UNIT_DEATHS && behavior->type == BEHAVIOR_DEATH)
            list_words(&names, behavior->death.death_types);
    }
    return name_list_finish(&names, visit, user);
}

w3dr_result w3dr_unit_set_conditions(w3dr_scene *scene, w3dr_object unit, const char *conditions) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    char all[UNIT_MOST_FLAGS * 32];
    char flag[LONGEST_FLAG];
    TRY(complete_conditions(scene, conditions, all, sizeof all));
    found->flags.count = 0;
    for (const char *list = all; game_next_word(&list, flag, sizeof flag);)
        TRY(unit_put_flag(scene, found, flag, true));
    return unit_match_states(scene, found, NULL);
}

w3dr_result w3dr_unit_set_condition(w3dr_scene *scene, w3dr_object unit, const char *flag,
                                    bool set) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (!flag || !*flag || strpbrk(flag, " ,\t"))
        return bad_argument(scene->host, "a condition flag is one word");
    check_flag(scene, flag);
    TRY(unit_put_flag(scene, found, flag, set));
    return unit_match_states(scene, found, NULL);
}

w3dr_result w3dr_unit_set_health(w3dr_scene *scene, w3dr_object unit, float health) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (!(health >= 0 && health <= 1))
        return bad_argument(scene->host, "health runs from 0 to 1");
    bool revives = health > 0 && found->death.has_begun;
    if (revives) {
        found->death = (struct death){0};
        found->pieces_left = 0;
        remains_remove(scene, found->root);
    }
    int32_t percent = health > 0 ? MAX((int32_t)roundf(health * 100), 1) : 0;
    TRY(unit_hit(scene, found,
                 game_damage_at(game_settings(game_of(scene)->definitions), percent)));
    if (!revives)
        return W3DR_OK;
    found->damage = GAME_INTACT; /* so that its smoke starts on the new model */
    TRY(unit_rebuild(scene, found));
    return unit_choose_rider(scene, found);
}

static bool is_triggered_by(const struct game_object *object, const char *upgrade) {
    for (uint32_t i = 0; i < object->behavior_count; i++)
        for (int side = 0; side < 2; side++)
            for (const struct game_entry *entry = side ? object->behaviors[i]->conflicts
                                                       : object->behaviors[i]->triggers;
                 entry; entry = entry->older)
                if (name_equals(entry->name, upgrade))
                    return true;
    return false;
}

static uint32_t count_triggered(const struct unit *unit) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < unit->object->behavior_count; i++)
        count += unit_has_triggered(unit, unit->object->behaviors[i]);
    return count;
}

w3dr_result w3dr_unit_set_upgrade(w3dr_scene *scene, w3dr_object unit, const char *upgrade,
                                  bool owned) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (!upgrade)
        return bad_argument(scene->host, "an upgrade needs a name");
    if (!is_triggered_by(found->object, upgrade))
        return report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, NOWHERE,
                      "the upgrade %s changes nothing that shows of %s", upgrade, found->name);
    bool had_any = count_triggered(found) > 0;
    uint32_t hash = hash_name(upgrade);
    uint32_t at = 0;
    while (at < found->upgrades.count && found->upgrades.items[at] != hash)
        at++;
    if (owned == (at < found->upgrades.count))
        return W3DR_OK;
    if (!owned)
        array_remove_unordered(&found->upgrades, at);
    else if (!array_push(scene->host, &found->upgrades, hash))
        return W3DR_ERROR_MEMORY;
    TRY(unit_choose_rider(scene, found));
    if (had_any) /* one may have ended, and only a new model is free of what it switched */
        return unit_rebuild(scene, found);
    TRY(unit_match_states(scene, found, NULL));
    for (uint32_t i = 0; i < found->modules.count; i++)
        TRY(module_show_parts(scene, found, &found->modules.items[i]));
    return W3DR_OK;
}

static w3dr_result pose(w3dr_scene *scene, struct unit *unit) {
    for (uint32_t i = 0; i < unit->modules.count; i++)
        TRY(module_pose(scene, unit, &unit->modules.items[i]));
    return W3DR_OK;
}

w3dr_result w3dr_unit_aim(w3dr_scene *scene, w3dr_object unit, uint32_t turret, float yaw_deg,
                          float pitch_deg) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (turret >= GAME_TURRETS || !isfinite(yaw_deg) || !isfinite(pitch_deg))
        return bad_argument(scene->host, "a turret is 0 or 1, and its angles are finite");
    found->aims[turret] = (vec2){radians(fmodf(yaw_deg, 360)), radians(fmodf(pitch_deg, 360))};
    struct unit *rider = unit_of(scene, found->rider);
    if (rider && !has_turret(scene, found, turret)) /* or it would turn twice */
        TRY(w3dr_unit_aim(scene, rider->root, turret, yaw_deg, pitch_deg));
    return pose(scene, found);
}

static void cease_fire(struct unit *unit) {
    for (struct gun *gun = unit->guns; gun < unit->guns + GAME_WEAPON_SLOTS; gun++) {
        gun->order.shots = 0;
        gun->wait = gun->phase == GUN_PREPARING ? 0 : gun->wait;
    }
}

static w3dr_result open_fire(w3dr_scene *scene, struct unit *unit, const w3dr_fire_desc *desc) {
    if (!unit_weapon(scene, unit, desc->slot) || unit->death.has_begun)
        return W3DR_OK;
    unit->guns[desc->slot].order = *desc;
    unit->guns[desc->slot].order.shots = MAX(desc->shots, 1);
    if (desc->has_target)
        unit_aim_at(scene, unit, desc->slot, desc->target);
    return pose(scene, unit);
}

w3dr_result w3dr_unit_fire(w3dr_scene *scene, w3dr_object unit, const w3dr_fire_desc *desc) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    struct unit *rider = unit_of(scene, found->rider);
    if (!desc) {
        cease_fire(found);
        if (rider)
            cease_fire(rider);
        return W3DR_OK;
    }
    TRY(CHECK_RESERVED(scene->host, desc));
    if (desc->slot >= GAME_WEAPON_SLOTS || !vec3_is_finite(desc->target) ||
        !isfinite(desc->distance))
        return bad_argument(scene->host, "a weapon's slot is 0, 1 or 2, and its target is finite");
    if (!*unit_weapon_name(found, desc->slot) && !(rider && *unit_weapon_name(rider, desc->slot)))
        return report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, NOWHERE,
                      "the object %s has no %s weapon to fire", found->name,
                      (const char *[]){"PRIMARY", "SECONDARY", "TERTIARY"}[desc->slot]);
    TRY(open_fire(scene, found, desc));
    return rider ? open_fire(scene, rider, desc) : W3DR_OK;
}

w3dr_result w3dr_unit_drive(w3dr_scene *scene, w3dr_object unit, const w3dr_drive_desc *desc) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (desc) {
        TRY(CHECK_RESERVED(scene->host, desc));
        if (!(fabsf(desc->speed) <= 1e6F && fabsf(desc->turn_deg) <= 1e6F))
            return bad_argument(scene->host, "a speed and a turn lie within a million of 0");
        found->motion.drive_speed = per_tick(desc->speed);
        found->motion.drive_turn = per_tick(radians(desc->turn_deg));
        found->motion.in_place = desc->in_place;
    }
    found->motion.is_driven = desc && !found->death.has_begun;
    return unit_match_states(scene, found, NULL);
}

/* One of the game's, or one that the object names. */
static bool is_death_type(const struct game_object *object, const char *type) {
    static const char *const of_the_game[] = {"NORMAL",    "CRUSHED",   "BURNED",   "EXPLODED",
                                              "POISONED*", "TOPPLED",   "FLOODED",  "SUICIDED",
                                              "LASERED",   "DETONATED", "SPLATTED", "EXTRA_?"};
    for (size_t i = 0; i < COUNT_OF(of_the_game); i++)
        if (name_matches(type, of_the_game[i]))
            return true;
    for (uint32_t i = 0; i < object->behavior_count; i++) {
        const struct game_behavior *behavior = object->behaviors[i];
        char word[LONGEST_FLAG];
        for (const char *list = behavior->type == BEHAVIOR_DEATH ? behavior->death.death_types : "";
             game_next_word(&list, word, sizeof word);)
            if (name_equals(word + (*word == '+' || *word == '-'), type))
                return true;
    }
    return false;
}

w3dr_result w3dr_unit_die(w3dr_scene *scene, w3dr_object unit, const char *death_type) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (death_type && !is_death_type(found->object, death_type))
        report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, NOWHERE,
               "%s is no death type, so %s dies by its modules for all types; the usual ones are "
               "NORMAL, CRUSHED, BURNED, EXPLODED and POISONED",
               death_type, found->name);
    return found->death.has_begun ? W3DR_OK
                                  : unit_die(scene, found, death_type ? death_type : "NORMAL");
}
