/* An object's condition states: the rules that the game stops for, and what each state asks of its
 * model.
 *
 * A state starts as a copy of the default one, so a new model inherits the old one's bones. Such a
 * name is wanted only where its absence shows: a wreck needs no turret, and what is not there needs
 * no hiding. */
#include "base/text.h"
#include "formats/game_ini_objects.h"
#include "formats/game_ini_reader.h"
#include "formats/game_ini_weapons.h"
#include "inspect/checker.h"
#include "inspect/near_miss.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct state_check {
    struct w3dr_checker *checker;
    const struct game_state *state, *first; /* the module's */
    uint32_t line;                          /* what was read before it is inherited */
    bool is_active;                         /* it may aim, fire and drive */
};

static void report_missing_part(struct w3dr_checker *checker, const char *owner,
                                enum part_kind kind, const char *name, const char *near,
                                uint32_t line, const char *advice) {
    char subject[CATALOG_NAME_SIZE];
    snprintf(subject, sizeof subject, "%.100s %.100s", owner, name);
    if (checker_first_mention(checker, kind == PART_SUB_OBJECT ? "part" : "bone", subject))
        report(checker_host(checker),
               kind == PART_SUB_OBJECT ? DIAGNOSTIC_MISSING_SUB_OBJECT : DIAGNOSTIC_MISSING_BONE,
               AT_LINE(checker->file, line), "%s has no %s '%s'; %s%s%s", owner,
               kind == PART_SUB_OBJECT ? "sub-object" : "bone", name,
               near ? "did you mean " : advice, near ? near : "", near ? "?" : "");
}

/* The model's names of that kind if it surely lacks this one, and otherwise NULL. */
static const struct table *lacking(struct w3dr_checker *checker, const char *model,
                                   enum part_kind kind, const char *name) {
    const struct table *parts = catalog_parts(&checker->catalog, model);
    return parts && !table_find(&parts[kind], name) ? &parts[kind] : NULL;
}

/* SMOKE, where the game wants SMOKE01 in full, is as likely as a slip. */
static const char *near_part(const struct table *parts, const char *name) {
    char numbered[CATALOG_NAME_SIZE];
    snprintf(numbered, sizeof numbered, "%.200s01", name);
    const char *near = table_spelling(parts, numbered);
    return near ? near : near_miss(parts, name);
}

static void need_part(const struct state_check *check, enum part_kind kind, const char *name,
                      bool matters_if_inherited) {
    const char *model = check->state->model;
    const struct table *parts = *name ? lacking(check->checker, model, kind, name) : NULL;
    if (!parts)
        return;
    if (game_line_of(name) > check->line)
        report_missing_part(check->checker, model, kind, name, near_part(parts, name),
                            game_line_of(name), "'w3dr info' lists those that it has");
    else if (matters_if_inherited && !lacking(check->checker, check->first->model, kind, name))
        report_missing_part(
            check->checker, model, kind, name, NULL, game_line_of(model),
            "this state inherits the name, so add that to the model, or name another");
}

/* The game gives a channel to the bone of its number, whatever that is called. */
static void check_animation(const struct state_check *check, const char *name) {
    struct w3dr_checker *checker = check->checker;
    struct catalog *catalog = &checker->catalog;
    const char *model = check->state->model;
    const struct catalog_entry *animation = catalog_find(catalog, NULL, DEFINES_ANIMATION, name);
    const struct catalog_entry *made_for = catalog_skeleton_of(catalog, DEFINES_ANIMATION, name);
    const struct catalog_entry *played_on = catalog_skeleton_of(catalog, DEFINES_OBJECT, model);
    if (!made_for || !played_on)
        return;
    for (uint32_t i = 0; i < animation->moved.count; i++) {
        uint32_t bone = animation->moved.items[i];
        if (bone >= made_for->members.count)
            continue;
        const char *meant = made_for->members.items[bone];
        const char *moved = bone < played_on->members.count ? played_on->members.items[bone] : NULL;
        if (moved && name_equals(meant, moved))
            continue;
        char pair[CATALOG_NAME_SIZE];
        snprintf(pair, sizeof pair, "%.100s %.100s", played_on->name, name);
        if (checker_first_mention(checker, "played", pair))
            report(checker_host(checker), DIAGNOSTIC_WRONG_SKELETON,
                   AT_LINE(checker->file, MAX(game_line_of(name), game_line_of(model))),
                   "the animation '%s' is not for the skeleton of %s: its keys for %s move %s; use "
                   "one made for %s",
                   name, model, meant, moved ? moved : "nothing", played_on->name);
        return;
    }
}

static void check_state(const struct state_check *check) {
    const struct game_state *state = check->state;
    if (!*state->model)
        return;
    for (int i = 0; i < GAME_TURRETS; i++) {
        need_part(check, PART_BONE, state->turrets[i].yaw_bone, check->is_active);
        need_part(check, PART_BONE, state->turrets[i].pitch_bone, check->is_active);
    }
    for (int slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
        for (int bone = 0; bone < WEAPON_BONES; bone++)
            need_part(check, bone == WEAPON_HIDE_SHOW_BONE ? PART_SUB_OBJECT : PART_SERIES,
                      state->weapon_bones[slot][bone], check->is_active);
    for (const struct game_entry *entry = state->sub_objects; entry; entry = entry->older)
        need_part(check, PART_SUB_OBJECT, entry->name, false);
    for (const struct game_entry *entry = state->particle_systems; entry; entry = entry->older)
        need_part(check, PART_BONE, entry->bone, true);
    for (const struct game_entry *entry = state->animations; entry; entry = entry->older)
        if (*entry->name)
            check_animation(check, entry->name);
}

static bool is_active(struct game_flags flags) {
    static const char *const idle[] = {"RUBBLE",
                                       "DYING",
                                       "POST_COLLAPSE",
                                       "SOLD",
                                       "AWAITING_CONSTRUCTION",
                                       "PARTIALLY_CONSTRUCTED",
                                       "ACTIVELY_BEING_CONSTRUCTED",
                                       "FRONTCRUSHED",
                                       "BACKCRUSHED",
                                       "SPECIAL_DAMAGED"};
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        if (game_flags_have(flags, hash_name(idle[i])))
            return false;
    return true;
}

static int compare_flags(const void *left, const void *right) {
    return memcmp(left, right, sizeof(uint32_t));
}

/* `sets` has those that came before, by their flags in any order. */
static void check_unique(struct w3dr_checker *checker, struct table *sets,
                         const struct game_condition_set *set) {
    enum { DIGITS = 8 };
    uint32_t count = set->flags.count;
    uint32_t *flags = arena_copy(&checker->scratch, set->flags.items, count, sizeof *flags);
    char *key = ARENA_NEW(&checker->scratch, char, DIGITS *(size_t)count + 1);
    if (!catalog_had_room(&checker->catalog, flags && key))
        return;
    qsort(flags, count, sizeof *flags, compare_flags);
    for (size_t i = 0; i < count; i++)
        snprintf(key + DIGITS * i, DIGITS + 1, "%08x", (unsigned)flags[i]);
    const struct game_condition_set *earlier = table_find(sets, key);
    if (earlier)
        CHECKER_STOP(checker, INI_DUPLICATE, set->line,
                     "the state on line %u is for %s too, and the game stops at that; remove one",
                     (unsigned)earlier->line, count ? set->text : "NONE");
    else
        catalog_had_room(&checker->catalog,
                         table_set(checker_host(checker), sets, key, (void *)set));
}

static void check_transitions(struct w3dr_checker *checker, const struct game_draw *draw,
                              const struct game_state *first, const struct table *keys) {
    for (const struct game_transition *next = draw->transitions; next; next = next->older) {
        if (!*next->from || !*next->to)
            continue;
        uint32_t line = game_line_of(next->from);
        const char *unknown = table_find(keys, next->from) ? next->to : next->from;
        if (!table_find(keys, unknown))
            report(checker_host(checker), DIAGNOSTIC_INI_BAD_VALUE, AT_LINE(checker->file, line),
                   "no state of this module has the TransitionKey '%s', so this transition never "
                   "plays",
                   unknown);
        if (next->state->mode != ANIMATE_ONCE && next->state->mode != ANIMATE_ONCE_BACKWARDS)
            CHECKER_STOP(checker, INI_BAD_VALUE, line,
                         "the game stops at a transition that never ends; give it the "
                         "AnimationMode ONCE or ONCE_BACKWARDS");
        check_state(&(struct state_check){checker, next->state, first, line});
    }
}

static void check_wheels(const struct state_check *check, const struct game_wheels *wheels) {
    for (int i = 0; i < GAME_TIRES; i++)
        need_part(check, PART_BONE, wheels->tires[i], true);
    need_part(check, PART_BONE, wheels->cab, true);
    need_part(check, PART_BONE, wheels->trailer, true);
}

static void check_draw(struct w3dr_checker *checker, const struct game_draw *draw) {
    const struct host *host = checker_host(checker);
    ARRAY(const struct game_condition_set *) newest_first = {0};
    for (const struct game_condition_set *set = draw->sets; set; set = set->older)
        catalog_had_room(&checker->catalog, array_push(host, &newest_first, set));
    const struct game_condition_set *first =
        newest_first.count ? newest_first.items[newest_first.count - 1] : NULL;
    if (!first || first->flags.count > 0)
        CHECKER_STOP(checker, INI_SYNTAX, first ? first->line : game_line_of(draw->module.tag),
                     "%s does not begin with a default state, and the game stops at that; put "
                     "DefaultConditionState first",
                     draw->module.tag);
    struct table sets = {0};
    struct table keys = {0};
    const struct game_state *last = NULL;
    for (uint32_t i = newest_first.count; i-- > 0;) {
        const struct game_condition_set *set = newest_first.items[i];
        const struct game_state *state = set->choice;
        check_unique(checker, &sets, set);
        catalog_had_room(&checker->catalog,
                         table_set(host, &keys, state->transition_key, (void *)state));
        if (state != last) /* not an alias */
            check_state(&(struct state_check){checker, state, first->choice, set->line,
                                              is_active(set->flags)});
        last = state;
    }
    if (first) {
        check_transitions(checker, draw, first->choice, &keys);
        if (draw->wheels)
            check_wheels(&(struct state_check){checker, first->choice, first->choice},
                         draw->wheels);
    }
    table_free(host, &keys);
    table_free(host, &sets);
    array_free(host, &newest_first);
}

/* A name that any one of an object's models may have. */
static void need_part_somewhere(struct w3dr_checker *checker, const struct game_object *object,
                                const struct table *models, enum part_kind kind, const char *name,
                                uint32_t line) {
    const char *near = NULL;
    if (!*name || models->count == 0)
        return;
    for (uint32_t i = 0; i < models->capacity; i++)
        if (models->entries[i].name && !lacking(checker, models->entries[i].name, kind, name))
            return;
    for (uint32_t i = 0; i < models->capacity && !near; i++)
        if (models->entries[i].name)
            near = near_part(lacking(checker, models->entries[i].name, kind, name), name);
    char owner[CATALOG_NAME_SIZE];
    snprintf(owner, sizeof owner, "the object %.200s", object->name);
    report_missing_part(checker, owner, kind, name, near, line, "it is in none of its models");
}

static void check_behavior(struct w3dr_checker *checker, const struct game_object *object,
                           const struct table *models, const struct game_behavior *behavior) {
    if (behavior->type == BEHAVIOR_UPGRADE)
        for (const struct game_entry *entry = behavior->upgrade.sub_objects; entry;
             entry = entry->older)
            need_part_somewhere(checker, object, models, PART_SUB_OBJECT, entry->name,
                                game_line_of(entry->name));
    for (int level = 0; behavior->type == BEHAVIOR_DAMAGE_FX && level < GAME_DAMAGE_STATES; level++)
        for (int i = 0; i < GAME_DAMAGE_EFFECTS; i++) {
            const struct game_damage_effect *effect = behavior->damage_fx->effects[level][i];
            if (effect && *effect->bone)
                need_part_somewhere(checker, object, models,
                                    effect->random_bone ? PART_SERIES : PART_BONE, effect->bone,
                                    game_line_of(effect->bone));
        }
}

static void check_lasers(struct w3dr_checker *checker, const struct game_object *object,
                         const struct table *models) {
    const struct game_definitions *game =
        object->weapon_sets ? checker_definitions(checker, NULL) : NULL;
    for (const struct game_condition_set *set = object->weapon_sets; set && game; set = set->older)
        for (int slot = 0; slot < GAME_WEAPON_SLOTS; slot++) {
            const char *name = ((const struct game_weapon_set *)set->choice)->weapons[slot];
            const struct game_weapon *weapon = *name ? game_weapon(game, name) : NULL;
            if (weapon && *weapon->laser)
                need_part_somewhere(checker, object, models, PART_BONE, weapon->laser_bone,
                                    game_line_of(name));
        }
}

/* A module that a reskin shares with its parent is checked once. */
static bool is_new(struct w3dr_checker *checker, const struct game_module *module) {
    char line[16];
    snprintf(line, sizeof line, "%u", *module->tag ? (unsigned)game_line_of(module->tag) : 0);
    return *module->tag && checker_first_mention(checker, "module", line);
}

void check_states(struct w3dr_checker *checker, const struct game_object *object, bool is_whole,
                  const struct named_bone *bones) {
    const struct host *host = checker_host(checker);
    struct table models = {0};
    for (uint32_t i = 0; i < object->draw_count; i++) {
        const struct game_draw *draw = object->draws[i];
        bool has_states = draw->type == DRAWS_MODEL || draw->type == DRAWS_DEPENDENT_MODEL ||
                          draw->type == DRAWS_POLICE_CAR;
        if (has_states && is_new(checker, &draw->module))
            check_draw(checker, draw);
        for (const struct game_condition_set *set = draw->sets; set && is_whole; set = set->older) {
            const struct game_state *state = set->choice;
            if (*state->model)
                catalog_had_room(&checker->catalog,
                                 table_set(host, &models, state->model, (void *)state));
        }
    }
    for (uint32_t i = 0; i < object->draw_count; i++) {
        const char *bone = object->draws[i]->bone_in_other_module;
        if (*bone)
            need_part_somewhere(checker, object, &models, PART_BONE, bone, game_line_of(bone));
        for (const struct game_entry *entry = object->draws[i]->public_bones; entry;
             entry = entry->older)
            need_part_somewhere(checker, object, &models, PART_SERIES, entry->name,
                                game_line_of(entry->name));
    }
    for (; bones; bones = bones->older)
        need_part_somewhere(checker, object, &models, PART_SERIES, bones->name, bones->line);
    check_lasers(checker, object, &models);
    for (uint32_t i = 0; i < object->behavior_count; i++)
        if (is_new(checker, &object->behaviors[i]->module))
            check_behavior(checker, object, &models, object->behaviors[i]);
    table_free(host, &models);
}
