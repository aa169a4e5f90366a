/* What a scene file says is to happen, and when: orders to units, FX lists and the like. */
#include "common/stage.h"

#include "base/diagnostic.h"

#include <stdlib.h>

#define SPEED_WITHOUT_LOCOMOTOR 30.0F

w3dr_result join_conditions(const struct host *host, struct list flags, char out[CONDITIONS_SIZE]) {
    size_t length = 0;
    *out = '\0';
    for (uint32_t i = 0; i < flags.count && length < CONDITIONS_SIZE; i++)
        length += (size_t)snprintf(out + length, CONDITIONS_SIZE - length, "%s ",
                                   ((const char **)flags.items)[i]);
    return length < CONDITIONS_SIZE ? W3DR_OK : bad_argument(host, "there are too many conditions");
}

static bool aims(vec2 angles) {
    return is_given(angles.x) || is_given(angles.y);
}

static bool gives_orders(const struct action_entry *action) {
    return action->conditions.count > 0 || action->from_conditions.count > 0 ||
           action->upgrades.count > 0 || is_given(action->health) || aims(action->turrets_deg[0]) ||
           aims(action->turrets_deg[1]) || action->fire || action->drive || action->die ||
           action->flash || action->tint || action->stealth || is_given(action->rope_length);
}

bool is_ordered_about(const struct object_entry *entry) {
    return gives_orders(&entry->start) || entry->actions.count > 0;
}

static w3dr_result fire(w3dr_scene *scene, w3dr_object unit, const struct action_entry *action) {
    w3dr_fire_desc desc = {.slot = action->weapon == FIRST_WEAPON ? 0 : action->weapon,
                           .shots = action->shots ? action->shots : W3DR_KEEP_FIRING,
                           .has_target = is_given(action->target.x),
                           .distance = action->distance};
    w3dr_unit_info info;
    TRY(w3dr_unit_get_info(scene, unit, &info));
    for (uint32_t slot = W3DR_WEAPON_SLOTS; action->weapon == FIRST_WEAPON && slot-- > 0;)
        if (*info.weapons[slot])
            desc.slot = slot;
    if (desc.has_target)
        desc.target = action->target;
    if (!is_given(desc.target.z))
        desc.target.z = w3dr_ground_height(scene, desc.target.x, desc.target.y);
    return w3dr_unit_fire(scene, unit, action->fire == W3DR_ON ? &desc : NULL);
}

static w3dr_result drive(w3dr_scene *scene, w3dr_object unit, const struct action_entry *action) {
    w3dr_unit_info info;
    TRY(w3dr_unit_get_info(scene, unit, &info));
    w3dr_drive_desc desc = {action->speed, action->turn_deg, action->in_place};
    if (!is_given(desc.speed))
        desc.speed = info.top_speed > 0 ? info.top_speed : SPEED_WITHOUT_LOCOMOTOR;
    return w3dr_unit_drive(scene, unit, action->drive == W3DR_ON ? &desc : NULL);
}

static w3dr_result change_appearance(w3dr_scene *scene, w3dr_object unit,
                                     const struct action_entry *action) {
    w3dr_stealth_desc stealth = {action->stealth >= STEALTH_ENEMY,
                                 action->stealth == STEALTH_FRIENDLY_DETECTED ||
                                     action->stealth == STEALTH_ENEMY_DETECTED};
    if (action->flash)
        TRY(w3dr_unit_flash(scene, unit));
    if (action->tint)
        TRY(w3dr_unit_set_tint(scene, unit, (w3dr_tint)(action->tint - 1)));
    if (action->stealth)
        TRY(w3dr_unit_set_stealth(scene, unit, action->stealth == STEALTH_OFF ? NULL : &stealth));
    return is_given(action->rope_length) ? w3dr_unit_set_ropes(scene, unit, action->rope_length)
                                         : W3DR_OK;
}

static w3dr_result give_orders(const struct stage *stage, w3dr_object unit,
                               const struct action_entry *action) {
    w3dr_scene *scene = stage->scene;
    char conditions[CONDITIONS_SIZE];
    TRY(join_conditions(&stage->workspace->host, action->conditions, conditions));
    if (*conditions || action->from_conditions.count > 0)
        TRY(w3dr_unit_set_conditions(scene, unit, conditions));
    for (uint32_t i = 0; i < action->upgrades.count; i++)
        TRY(w3dr_unit_set_upgrade(scene, unit, ((const char **)action->upgrades.items)[i], true));
    if (is_given(action->health))
        TRY(w3dr_unit_set_health(scene, unit, action->health));
    for (uint32_t i = 0; i < W3DR_TURRETS; i++) {
        vec2 angles = action->turrets_deg[i];
        if (aims(angles))
            TRY(w3dr_unit_aim(scene, unit, i, is_given(angles.x) ? angles.x : 0,
                              is_given(angles.y) ? angles.y : 0));
    }
    TRY(change_appearance(scene, unit, action));
    if (action->drive)
        TRY(drive(scene, unit, action));
    if (action->fire)
        TRY(fire(scene, unit, action));
    return action->die ? w3dr_unit_die(scene, unit, action->death_type) : W3DR_OK;
}

static w3dr_result play_list(const struct stage *stage, const struct fx_list_entry *entry) {
    w3dr_fx_desc desc = {.place = stage_place(stage, &entry->location),
                         .has_target = is_given(entry->target.x),
                         .speed = entry->speed,
                         .radius = entry->radius};
    if (desc.has_target)
        desc.target = entry->target;
    return w3dr_fx_play(stage->scene, entry->name, &desc);
}

static int by_time(const void *a, const void *b) {
    const struct cue *first = a;
    const struct cue *second = b;
    if (first->at_ms != second->at_ms)
        return first->at_ms < second->at_ms ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

static w3dr_result add_cue(struct stage *stage, struct cue cue) {
    cue.number = stage->cues.count;
    return array_push(&stage->workspace->host, &stage->cues, cue) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result add_script_cues(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    const struct fade_entry *fades = file->fades.items;
    const struct screen_filter_entry *filters = file->screen_filters.items;
    const struct water_push_entry *pushes = file->water_pushes.items;
    for (uint32_t i = 0; i < file->fades.count; i++)
        TRY(add_cue(stage, (struct cue){fades[i].at_ms, .fade = &fades[i]}));
    for (uint32_t i = 0; i < file->screen_filters.count; i++)
        TRY(add_cue(stage, (struct cue){filters[i].at_ms, .filter = &filters[i]}));
    for (uint32_t i = 0; i < file->water_pushes.count; i++)
        TRY(add_cue(stage, (struct cue){pushes[i].at_ms, .push = &pushes[i]}));
    return W3DR_OK;
}

w3dr_result stage_schedule(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    for (uint32_t i = 0; i < file->objects.count; i++) {
        const struct actor *actor = &stage->actors.items[i];
        const struct action_entry *actions = actor->entry->actions.items;
        if (!is_ordered_about(actor->entry))
            continue;
        if (actor->entry->model)
            return report(&stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                          "objects[%u] is the model %s; only a 'template' has conditions, or can "
                          "aim, fire, drive and die",
                          (unsigned)i, actor->entry->model);
        TRY(add_cue(stage, (struct cue){.unit = actor->object, .action = &actor->entry->start}));
        for (uint32_t n = 0; n < actor->entry->actions.count; n++)
            TRY(add_cue(stage, (struct cue){actions[n].at_ms, .unit = actor->object,
                                            .action = &actions[n]}));
    }
    for (uint32_t i = 0; i < file->fx_lists.count; i++) {
        const struct fx_list_entry *entry = (const struct fx_list_entry *)file->fx_lists.items + i;
        if (!entry->name)
            return stage_lacks(stage, "fx_lists", i, "name");
        if (stage_should_play(stage, W3DR_DEFINES_FX_LIST, entry->name))
            TRY(add_cue(stage, (struct cue){entry->at_ms, .fx_list = entry}));
    }
    TRY(add_script_cues(stage));
    if (stage->cues.count > 0)
        qsort(stage->cues.items, stage->cues.count, sizeof(struct cue), by_time);
    return stage_play_cues(stage);
}

uint32_t stage_ms_to_next_cue(const struct stage *stage) {
    return stage->next_cue < stage->cues.count
               ? (uint32_t)(stage->cues.items[stage->next_cue].at_ms -
                            w3dr_scene_time(stage->scene))
               : UINT32_MAX;
}

w3dr_result stage_play_cues(struct stage *stage) {
    while (stage->next_cue < stage->cues.count &&
           stage->cues.items[stage->next_cue].at_ms <= w3dr_scene_time(stage->scene)) {
        const struct cue *cue = &stage->cues.items[stage->next_cue++];
        TRY(cue->action    ? give_orders(stage, cue->unit, cue->action)
            : cue->fx_list ? play_list(stage, cue->fx_list)
                           : stage_play_script(stage, cue));
    }
    return W3DR_OK;
}
