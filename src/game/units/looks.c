/* Which sub-objects a module shows: by its state, its unit's upgrades, its shots and the night. */
#include "base/text.h"
#include "game/game.h"

#include <stdio.h>

enum { LONGEST_RACK = 99 };

static w3dr_result hide_part(w3dr_scene *scene, const struct module *module, uint32_t part,
                             bool hidden) {
    if (object_part_hidden(scene, module->object.index, part) == hidden)
        return W3DR_OK;
    return object_switch_part(scene, module->object.index, part, hidden);
}

/* The first sub-object on the bone, with every part that it brought. */
w3dr_result module_show_flash(w3dr_scene *scene, const struct module *module,
                              const struct barrel *barrel) {
    const struct model *model = module_model(scene, module);
    const char *group = NULL;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        if (part->bone == barrel->bones[WEAPON_FLASH_BONE] &&
            (!group || name_equals(group, part->group))) {
            group = part->group;
            TRY(hide_part(scene, module, i, !barrel->flashes));
        }
    }
    return W3DR_OK;
}

static bool hangs_below(const struct model *model, uint32_t bone, uint32_t ancestor) {
    while (bone > ancestor && model->pivots[bone].parent != ancestor)
        bone = model->pivots[bone].parent;
    return bone > ancestor;
}

/* It reaches whatever hangs below the bone of the first sub-object of that name. */
static w3dr_result hide_branch(w3dr_scene *scene, const struct module *module, const char *name,
                               bool hidden) {
    const struct model *model = module_model(scene, module);
    uint32_t named = 0;
    while (named < model->part_count && !part_answers_to(&model->parts[named], name))
        named++;
    for (uint32_t i = 0; i < model->part_count && named < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        uint32_t bone = model->parts[named].bone;
        if ((part->bone == bone && part_answers_to(part, name)) ||
            hangs_below(model, part->bone, bone))
            TRY(hide_part(scene, module, i, hidden));
    }
    return W3DR_OK;
}

/* A name acts where it was first mentioned, as it was last mentioned. */
static w3dr_result apply_list(w3dr_scene *scene, const struct module *module,
                              const struct game_entry *list) {
    const struct game_entry *entries[GAME_LIST_LENGTH];
    uint32_t count = 0;
    for (; list; list = list->older)
        entries[count++] = list;
    while (count-- > 0) {
        const struct game_entry *first = entries[count];
        bool hidden = first && first->hidden;
        for (uint32_t later = count; first && later-- > 0;) {
            if (entries[later] && name_equals(entries[later]->name, first->name)) {
                hidden = entries[later]->hidden;
                entries[later] = NULL;
            }
        }
        if (first)
            TRY(hide_branch(scene, module, first->name, hidden));
    }
    return W3DR_OK;
}

w3dr_result module_show_rack(w3dr_scene *scene, const struct unit *unit,
                             const struct module *module, uint32_t slot) {
    if (!(module->draw->rack_slots >> slot & 1))
        return W3DR_OK;
    const char *const *bones = module->shown->weapon_bones[slot];
    uint32_t fired = unit->guns[slot].fired_of_clip;
    if (*bones[WEAPON_HIDE_SHOW_BONE])
        return hide_branch(scene, module, bones[WEAPON_HIDE_SHOW_BONE], fired > 0);
    const struct game_weapon *weapon =
        game_weapon(game_of(scene)->definitions, unit_weapon_name(unit, slot));
    for (uint32_t i = 0; weapon && i < MIN(weapon->clip_size, LONGEST_RACK); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s%02u", bones[WEAPON_LAUNCH_BONE], (unsigned)i + 1);
        TRY(hide_branch(scene, module, name, i < fired));
    }
    return W3DR_OK;
}

w3dr_result module_show_parts(w3dr_scene *scene, const struct unit *unit,
                              const struct module *module) {
    const struct model *model = module_model(scene, module);
    if (!model || module_is_plain(unit, module))
        return W3DR_OK;
    for (uint32_t i = 0; i < module->barrels.count; i++)
        TRY(module_show_flash(scene, module, &module->barrels.items[i]));
    TRY(apply_list(scene, module, module->shown->sub_objects));
    for (uint32_t i = 0; i < unit->object->behavior_count; i++) {
        const struct game_behavior *behavior = unit->object->behaviors[i];
        if (behavior->type == BEHAVIOR_UPGRADE && unit_has_triggered(unit, behavior))
            TRY(apply_list(scene, module, behavior->upgrade.sub_objects));
    }
    for (uint32_t slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
        if (unit->guns[slot].fired > 0)
            TRY(module_show_rack(scene, unit, module, slot));
    for (uint32_t i = 0; i < model->part_count; i++)
        if (strstr(model->parts[i].group, "HEADLIGHT")) /* in capitals only, as in the game */
            TRY(hide_part(scene, module, i, !unit->is_night));
    return W3DR_OK;
}
