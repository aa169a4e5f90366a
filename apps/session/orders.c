#include "session/state.h"

#include "base/text.h"

#include <string.h>

/* False when there are no more. */
static bool next_word(const char **list, struct words *word) {
    *list += strspn(*list, " ,");
    int length = (int)strcspn(*list, " ,");
    snprintf(word->text, sizeof word->text, "%.*s", length, *list);
    *list += length;
    return length > 0;
}

bool words_have(const struct words *words, const char *word) {
    struct words each;
    for (const char *list = words->text; next_word(&list, &each);)
        if (name_equals(each.text, word))
            return true;
    return false;
}

static void append(struct words *words, const char *word) {
    size_t used = strlen(words->text);
    if (used + strlen(word) + 1 < sizeof words->text)
        snprintf(words->text + used, sizeof words->text - used, "%s%s", used ? " " : "", word);
}

void words_put(struct words *words, const char *word, bool present) {
    struct words others = {""};
    struct words each;
    for (const char *list = words->text; next_word(&list, &each);)
        if (!name_equals(each.text, word))
            append(&others, each.text);
    if (present)
        append(&others, word);
    *words = others;
}

void orders_choose_state(struct orders *orders, const char *state) {
    text_copy(orders->conditions.text, sizeof orders->conditions.text, state);
    words_put(&orders->conditions, "NONE", false);
    orders->health = 1;
    orders->is_dead = false;
}

int unit_first_weapon(const w3dr_unit_info *unit) {
    for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++)
        if (*unit->weapons[slot])
            return slot;
    return -1;
}

bool unit_can_obey(const w3dr_unit_info *unit, enum unit_command command) {
    return command == COMMAND_DIE ||
           (!unit->dead && (command == COMMAND_DRIVE || unit_first_weapon(unit) >= 0));
}

bool orders_add_command(struct orders *orders, const w3dr_unit_info *unit,
                        enum unit_command command) {
    if (!unit_can_obey(unit, command))
        return false;
    if (command == COMMAND_FIRE)
        orders->triggers[unit_first_weapon(unit)] = TRIGGER_ONCE;
    orders->drives ^= command == COMMAND_DRIVE;
    orders->is_dead ^= command == COMMAND_DIE;
    return true;
}

static void put_all(struct words *words, struct list names) {
    for (uint32_t i = 0; i < names.count; i++)
        words_put(words, ((const char **)names.items)[i], true);
}

void orders_note_action(struct orders *orders, const struct action_entry *action) {
    if (action->conditions.count > 0)
        orders->conditions = (struct words){""};
    put_all(&orders->conditions, action->conditions);
    put_all(&orders->upgrades, action->upgrades);
    if (is_given(action->health))
        orders->health = action->health;
    for (int i = 0; i < W3DR_TURRETS; i++) {
        vec2 angles = action->turrets_deg[i];
        if (is_given(angles.x) || is_given(angles.y)) {
            orders->turrets[i].yaw_deg = is_given(angles.x) ? angles.x : 0;
            orders->turrets[i].pitch_deg = is_given(angles.y) ? angles.y : 0;
        }
    }
    if (action->fire == W3DR_ON)
        orders->range = action->distance;
    if (action->fire == W3DR_OFF)
        memset(orders->triggers, 0, sizeof orders->triggers);
    if (action->fire == W3DR_ON && action->shots == 0 && action->weapon < W3DR_WEAPON_SLOTS)
        orders->triggers[action->weapon] = TRIGGER_HELD;
    if (action->drive) {
        orders->drives = action->drive == W3DR_ON;
        orders->turn_deg = action->turn_deg;
    }
}

/* Those of `these` that `others` lacks. */
static void set_upgrades(w3dr_scene *scene, w3dr_object unit, const struct words *these,
                         const struct words *others, bool owned) {
    struct words upgrade;
    for (const char *list = these->text; next_word(&list, &upgrade);)
        if (!words_have(others, upgrade.text))
            w3dr_unit_set_upgrade(scene, unit, upgrade.text, owned);
}

/* Health and conditions each replace the flags of damage, so the one that is to win comes last. */
static void set_state(w3dr_scene *scene, w3dr_object unit, const struct orders *before,
                      const struct orders *after) {
    bool revives = before->is_dead && !after->is_dead;
    bool new_health = revives || after->health != before->health;
    bool new_flags = strcmp(after->conditions.text, before->conditions.text) != 0;
    bool is_whole = after->health >= 1;
    if (revives || (new_health && is_whole))
        w3dr_unit_set_health(scene, unit, 1);
    if (revives || new_flags || (new_health && is_whole))
        w3dr_unit_set_conditions(scene, unit, after->conditions.text);
    if (!is_whole && (new_health || new_flags))
        w3dr_unit_set_health(scene, unit, saturate(after->health));
}

static void pull_triggers(w3dr_scene *scene, const w3dr_unit_info *info,
                          const struct orders *before, const struct orders *after) {
    bool starts_over = before->is_dead || after->range != before->range;
    for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++)
        starts_over |=
            before->triggers[slot] == TRIGGER_HELD && after->triggers[slot] != TRIGGER_HELD;
    if (starts_over)
        w3dr_unit_fire(scene, info->unit, NULL);
    for (uint32_t slot = 0; slot < W3DR_WEAPON_SLOTS; slot++) {
        enum trigger trigger = after->triggers[slot];
        if (trigger && *info->weapons[slot] && (starts_over || trigger != before->triggers[slot]))
            w3dr_unit_fire(scene, info->unit,
                           &(w3dr_fire_desc){slot, trigger == TRIGGER_HELD ? W3DR_KEEP_FIRING : 1,
                                             .distance = after->range});
    }
}

/* Each call reports its own failure, which need not stop the others. */
void orders_carry_out(const struct stage *stage, w3dr_object unit, const struct orders *before,
                      const struct orders *after) {
    enum { SPEED_WITHOUT_LOCOMOTOR = 30 };
    w3dr_scene *scene = stage->scene;
    set_state(scene, unit, before, after);
    set_upgrades(scene, unit, &before->upgrades, &after->upgrades, false);
    set_upgrades(scene, unit, &after->upgrades, &before->upgrades, true);
    for (uint32_t i = 0; i < W3DR_TURRETS; i++)
        if (after->turrets[i].yaw_deg != before->turrets[i].yaw_deg ||
            after->turrets[i].pitch_deg != before->turrets[i].pitch_deg)
            w3dr_unit_aim(scene, unit, i, after->turrets[i].yaw_deg, after->turrets[i].pitch_deg);
    w3dr_unit_info info;
    if (w3dr_unit_get_info(scene, unit, &info) != W3DR_OK)
        return;
    w3dr_drive_desc drive = {info.top_speed > 0 ? info.top_speed : SPEED_WITHOUT_LOCOMOTOR,
                             after->turn_deg, .in_place = !stage->unit.object.generation};
    if (after->drives != before->drives ||
        (after->drives && (before->is_dead || after->turn_deg != before->turn_deg)))
        w3dr_unit_drive(scene, unit, after->drives ? &drive : NULL);
    if (after->is_dead)
        w3dr_unit_die(scene, unit, *after->death_type ? after->death_type : NULL);
    else
        pull_triggers(scene, &info, before, after);
}
