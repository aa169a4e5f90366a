/* Which sub-objects a state shows, and how its turrets stand. */
#include "base/text.h"
#include "game/things.h"

#include <stdio.h>

enum { MOST_BARRELS = 99 };

struct subject {
    w3dr_scene *scene;
    w3dr_object object;
    const struct model *model;
};

static w3dr_result hide_part(const struct subject *subject, const struct part *part, bool hidden) {
    uint32_t index = (uint32_t)(part - subject->model->parts);
    if (object_part_hidden(subject->scene, subject->object.index, index) == hidden)
        return W3DR_OK;
    return object_switch_part(subject->scene, subject->object.index, index, hidden);
}

/* The first sub-object on the bone, with every part that it brought. */
static w3dr_result hide_flash(const struct subject *subject, const char *bone_name, bool *found) {
    uint32_t bone;
    *found = w3dr_object_find_bone(subject->scene, subject->object, bone_name, &bone) == W3DR_OK;
    const char *group = NULL;
    for (uint32_t i = 0; i < subject->model->part_count && *found; i++) {
        const struct part *part = &subject->model->parts[i];
        if (part->bone == bone && (!group || name_equals(group, part->group))) {
            group = part->group;
            TRY(hide_part(subject, part, true));
        }
    }
    return W3DR_OK;
}

static w3dr_result hide_flashes(const struct subject *subject, const char *name) {
    bool found = true;
    int barrels = 0;
    for (; barrels < MOST_BARRELS && found; barrels += found) {
        char numbered[64];
        snprintf(numbered, sizeof numbered, "%s%02d", name, barrels + 1);
        TRY(hide_flash(subject, numbered, &found));
    }
    return barrels == 0 ? hide_flash(subject, name, &found) : W3DR_OK;
}

static bool hangs_below(const struct model *model, uint32_t bone, uint32_t ancestor) {
    while (bone > ancestor && model->pivots[bone].parent != ancestor)
        bone = model->pivots[bone].parent;
    return bone > ancestor;
}

/* It reaches whatever hangs below that sub-object's bone, unless that is the root. */
static w3dr_result hide_branch(const struct subject *subject, const char *name, bool hidden) {
    const struct model *model = subject->model;
    const struct part *named = model->parts;
    while (named < model->parts + model->part_count && !part_answers_to(named, name))
        named++;
    for (uint32_t i = 0; i < model->part_count && named < model->parts + model->part_count; i++) {
        const struct part *part = &model->parts[i];
        if (part_answers_to(part, name) ||
            (named->bone && hangs_below(model, part->bone, named->bone)))
            TRY(hide_part(subject, part, hidden));
    }
    return W3DR_OK;
}

/* A name acts where it was first mentioned, as it was last mentioned. */
static w3dr_result apply_list(const struct subject *subject, const struct game_entry *list) {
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
            TRY(hide_branch(subject, first->name, hidden));
    }
    return W3DR_OK;
}

static w3dr_result turn_bone(const struct subject *subject, const char *name, vec3 axis,
                             float degrees) {
    uint32_t bone;
    if (degrees == 0 ||
        w3dr_object_find_bone(subject->scene, subject->object, name, &bone) != W3DR_OK)
        return W3DR_OK;
    float half = radians(degrees) / 2;
    transform turn =
        transform_of_pose((vec3){0, 0, 0}, vec4_of(vec3_scale(axis, sinf(half)), cosf(half)));
    return w3dr_object_control_bone(subject->scene, subject->object, bone, &turn);
}

w3dr_result thing_show_state(w3dr_scene *scene, w3dr_object object, const struct game_state *state,
                             uint32_t conditions) {
    struct subject subject = {scene, object, scene->objects.placements.items[object.index].model};
    for (int slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
        if (*state->weapon_bones[slot][WEAPON_FLASH_BONE])
            TRY(hide_flashes(&subject, state->weapon_bones[slot][WEAPON_FLASH_BONE]));
    TRY(apply_list(&subject, state->sub_objects));
    for (uint32_t i = 0; i < subject.model->part_count; i++)
        if (strstr(subject.model->parts[i].group,
                   "HEADLIGHT")) /* in capitals only, as in the game */
            TRY(hide_part(&subject, &subject.model->parts[i], !(conditions & CONDITION_NIGHT)));

    for (int i = 0; i < GAME_TURRETS; i++) {
        const struct game_turret *turret = &state->turrets[i];
        TRY(turn_bone(&subject, turret->yaw_bone, (vec3){0, 0, 1}, turret->yaw_deg));
        TRY(turn_bone(&subject, turret->pitch_bone, (vec3){0, 1, 0}, -turret->pitch_deg));
    }
    return W3DR_OK;
}
