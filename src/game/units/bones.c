/* The bones that a module moves by itself: turrets, barrels and wheels. */
#include "game/game.h"

#include <stdio.h>

enum { MOST_BARRELS = 99, MOST_CONTROLS = 64 };

uint32_t model_numbered_bone(const struct model *model, const char *name, uint32_t number) {
    if (!*name)
        return NO_BONE;
    char numbered[64];
    if (number > 0) {
        snprintf(numbered, sizeof numbered, "%s%02u", name, (unsigned)number);
        name = numbered;
    }
    uint32_t bone = model_bone_named(model, name);
    for (uint32_t i = 0; i < model->part_count && bone == NO_BONE; i++)
        if (part_answers_to(&model->parts[i], name))
            bone = model->parts[i].bone;
    return bone;
}

struct unit_bone unit_find_bone(const w3dr_scene *scene, w3dr_object object, const char *name,
                                uint32_t number) {
    const struct unit *unit = unit_of(scene, object);
    for (uint32_t i = 0; i < (unit ? unit->modules.count : 1); i++) {
        struct unit_bone bone = {unit ? unit->modules.items[i].object : object, NO_BONE};
        if (bone.object.generation)
            bone.index = model_numbered_bone(
                scene->objects.placements.items[bone.object.index].model, name, number);
        if (bone.index != NO_BONE)
            return bone;
    }
    return (struct unit_bone){{0}, NO_BONE};
}

/* False if it has none of its bones. */
static bool find_barrel(const struct model *model, const struct game_state *state, uint32_t number,
                        struct barrel *barrel) {
    uint32_t earlier_fx_bone = barrel->bones[WEAPON_FX_BONE];
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(barrel->bones); i++) {
        barrel->bones[i] = model_numbered_bone(model, state->weapon_bones[barrel->slot][i], number);
        found |= barrel->bones[i] != NO_BONE;
    }
    if (barrel->bones[WEAPON_FX_BONE] == NO_BONE && barrel->bones[WEAPON_FLASH_BONE] != NO_BONE)
        barrel->bones[WEAPON_FX_BONE] = earlier_fx_bone;
    return found;
}

w3dr_result module_find_barrels(w3dr_scene *scene, struct module *module) {
    const struct model *model = module_model(scene, module);
    for (uint32_t i = 0; i < module->barrels.count;
         i++) { /* the new state may not know the flash */
        module->barrels.items[i].flashes = false;
        TRY(module_show_flash(scene, module, &module->barrels.items[i]));
    }
    module->barrels.count = 0;
    for (uint32_t slot = 0; slot < GAME_WEAPON_SLOTS; slot++) {
        struct barrel barrel = {slot, .bones[WEAPON_FX_BONE] = NO_BONE};
        uint32_t number = 1;
        for (; number <= MOST_BARRELS && find_barrel(model, module->shown, number, &barrel);
             number++)
            if (!array_push(scene->host, &module->barrels, barrel))
                return W3DR_ERROR_MEMORY;
        if (number == 1 && find_barrel(model, module->shown, 0, &barrel) &&
            !array_push(scene->host, &module->barrels, barrel))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

struct controls {
    const struct model *model;
    w3dr_bone_control items[MOST_CONTROLS];
    uint32_t count;
};

static uint32_t find_control(const struct controls *controls, uint32_t bone) {
    uint32_t i = 0;
    while (i < controls->count && controls->items[i].bone != bone)
        i++;
    return i;
}

/* One bone may have several jobs, as a barrel that both rises and recoils. The root's is to lean.
 */
static void add_control(struct controls *controls, uint32_t bone, transform offset) {
    uint32_t i = find_control(controls, bone);
    if (bone == 0 || bone >= controls->model->bone_count || i == MOST_CONTROLS)
        return;
    if (i == controls->count)
        controls->items[controls->count++] = (w3dr_bone_control){bone, offset};
    else
        controls->items[i].offset = transform_multiply(&controls->items[i].offset, &offset);
}

static void turn_bone(struct controls *controls, const char *name, vec3 axis, float angle) {
    if (angle != 0)
        add_control(controls, model_numbered_bone(controls->model, name, 0),
                    turned(TRANSFORM_IDENTITY, axis, angle));
}

static void turn_wheels(struct controls *controls, const struct module *module, float steering) {
    const struct game_wheels *wheels = module->draw->wheels;
    for (int i = 0; i < GAME_TIRES; i++) {
        turn_bone(controls, wheels->tires[i], AXIS_Z, i < GAME_STEERING_TIRES ? steering : 0);
        turn_bone(controls, wheels->tires[i], AXIS_Y, module->wheel_roll);
    }
    turn_bone(controls, wheels->cab, AXIS_Z, module->cab_turn);
    turn_bone(controls, wheels->trailer, AXIS_Z, module->trailer_turn);
}

/* It leaves alone the bones that the application controls, unless it needs them. */
w3dr_result module_pose(w3dr_scene *scene, const struct unit *unit, struct module *module) {
    struct controls controls;
    controls.model = module_model(scene, module);
    controls.count = 0;
    if (!controls.model || module_is_plain(unit, module))
        return W3DR_OK;
    for (int i = 0; i < GAME_TURRETS; i++) {
        const struct game_turret *turret = &module->shown->turrets[i];
        turn_bone(&controls, turret->yaw_bone, AXIS_Z, radians(turret->yaw_deg) + unit->aims[i].x);
        turn_bone(&controls, turret->pitch_bone, AXIS_Y,
                  -radians(turret->pitch_deg) - unit->aims[i].y);
    }
    if (module->draw->wheels)
        turn_wheels(&controls, module, unit->motion.steering);
    for (uint32_t i = 0; i < module->barrels.count; i++) {
        const struct barrel *barrel = &module->barrels.items[i];
        if (barrel->shift != 0)
            add_control(&controls, barrel->bones[WEAPON_RECOIL_BONE],
                        transform_at((vec3){-barrel->shift, 0, 0}));
    }

    for (uint32_t i = 0; i < controls.count; i++)
        TRY(w3dr_object_control_bone(scene, module->object, controls.items[i].bone,
                                     &controls.items[i].offset));
    for (uint32_t i = 0; i < module->controlled.count; i++) {
        uint32_t bone = module->controlled.items[i];
        if (find_control(&controls, bone) == controls.count && bone < controls.model->bone_count)
            TRY(w3dr_object_control_bone(scene, module->object, bone, NULL));
    }
    if (!array_resize(scene->host, &module->controlled, controls.count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < controls.count; i++)
        module->controlled.items[i] = controls.items[i].bone;
    return W3DR_OK;
}
