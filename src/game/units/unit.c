#include "game/units/unit.h"

#include "game/game.h"

enum { MODULES_A_STEP = 16 };

void unit_lacks(w3dr_scene *scene, const struct unit *unit, enum diagnostic diagnostic,
                const char *kind, const char *name) {
    if (!assets_note_missing(scene->assets, kind, name) && game_is_news(scene, kind, name))
        report(scene->host, diagnostic, NOWHERE,
               "the object %s wants \"%s\", which is not among the %s in the assets", unit->name,
               name, kind);
}

const struct game_object *unit_variation(w3dr_scene *scene, const struct game_object *object) {
    const struct game_entry *entry = object->variations;
    if (!entry || (object->kinds & KIND_PROP) ||
        (object->draw_count > 0 && object->draws[0]->type == DRAWS_TREE))
        return object;
    const struct game_object *variation =
        game_object(game_of(scene)->definitions, pick_name(&game_of(scene)->units.random, entry));
    return variation ? variation : object;
}

struct unit *unit_of(const w3dr_scene *scene, w3dr_object object) {
    const struct units *units = game_of(scene) ? &game_of(scene)->units : NULL;
    return units && object.index < units->owners.count && object_exists(scene, object)
               ? units->owners.items[object.index]
               : NULL;
}

transform unit_place(const w3dr_scene *scene, const struct unit *unit) {
    return unit->of_map ? unit->place : unscaled(object_world(&scene->objects, unit->root.index));
}

vec3 unit_house_color(const w3dr_scene *scene, const struct unit *unit) {
    return vec3_of_vec4(unpack_color(scene->objects.details.items[unit->root.index].house_color));
}

static transform enlarged(const transform *place, float scale, vec3 offset) {
    transform local = transform_scaled_at(scale, vec3_scale(offset, scale));
    return transform_multiply(place, &local);
}

w3dr_result unit_move(w3dr_scene *scene, struct unit *unit, transform place) {
    if (!transform_is_finite(&place))
        return W3DR_OK;
    if (unit->of_map) {
        unit->place = place;
        return unit_show_stance(scene, unit);
    }
    transform before = object_unscaled_world(&scene->objects, unit->root.index);
    transform world = enlarged(&place, transform_scale(&before), (vec3){0, 0, 0});
    return w3dr_object_set_transform(scene, unit->root, &world);
}

/* The transform of an application's unit is the application's, so there the root bone leans. */
w3dr_result unit_show_stance(w3dr_scene *scene, const struct unit *unit) {
    transform stance = unit_stance(scene, unit);
    if (!unit->of_map) {
        bool upright = stance.m[0][2] == 0 && stance.m[1][2] == 0 && stance.m[2][3] == 0;
        stance.m[2][3] /= max_float(fabsf(unit->scale), 1e-3F);
        return w3dr_object_control_bone(scene, unit->root, 0, upright ? NULL : &stance);
    }
    stance = transform_multiply(&unit->place, &stance);
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        const struct module *module = &unit->modules.items[i];
        transform world = enlarged(&stance, unit->scale, module->offset);
        if (module->object.generation)
            TRY(w3dr_object_set_transform(scene, module->object, &world));
    }
    return W3DR_OK;
}

static void free_modules(const struct host *host, struct unit *unit) {
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        holdings_drop(host, &module->uses);
        array_free(host, &module->animations);
        array_free(host, &module->emitters);
        array_free(host, &module->barrels);
        array_free(host, &module->controlled);
    }
    unit->modules.count = 0;
}

static void empty_unit(const struct host *host, struct unit *unit) {
    free_modules(host, unit);
    array_free(host, &unit->flags);
    array_free(host, &unit->upgrades);
    array_free(host, &unit->smokes);
    array_free(host, &unit->wounds);
}

static void free_unit(const struct host *host, struct unit *unit) {
    empty_unit(host, unit);
    array_free(host, &unit->modules);
    memory_free(host, unit);
}

/* This reads no definitions, which may be gone. */
static void drop_modules(w3dr_scene *scene, struct unit *unit) {
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        const struct module *module = &unit->modules.items[i];
        for (uint32_t n = 0; n < module->emitters.count; n++)
            particle_system_finish(scene, module->emitters.items[n]);
        module_set_model(scene, unit, &unit->modules.items[i], "");
    }
    free_modules(scene->host, unit);
}

static void destroy_unit(w3dr_scene *scene, struct unit *unit) {
    struct units *units = &game_of(scene)->units;
    if (object_exists(scene, unit->rider))
        w3dr_object_destroy(scene, unit->rider);
    if (unit->pieces_left > 0)
        remains_remove(scene, unit->root);
    drop_modules(scene, unit);
    if (unit->root.generation)
        units->owners.items[unit->root.index] = NULL;
    if (object_exists(scene, unit->root))
        w3dr_object_destroy(scene, unit->root);
    units->all.items[units->all.count - 1]->index = unit->index;
    array_remove_unordered(&units->all, unit->index);
    empty_unit(scene->host, unit);
    if (unit->of_map || !array_push(scene->host, &units->spares, unit))
        free_unit(scene->host, unit);
}

void game_forget_object(w3dr_scene *scene, uint32_t object) {
    struct units *units = &game_of(scene)->units;
    struct unit *unit = object < units->owners.count ? units->owners.items[object] : NULL;
    if (unit && unit->root.index == object) {
        destroy_unit(scene, unit);
        return;
    }
    for (uint32_t i = 0; unit && i < unit->modules.count; i++)
        if (unit->modules.items[i].object.index == object)
            module_set_model(scene, unit, &unit->modules.items[i], "");
}

static w3dr_result build(w3dr_scene *scene, struct unit *unit, struct state_cache *cache) {
    const struct game_object *object = unit->object;
    const struct game_definitions *below = game_of(scene)->definitions->below;
    unit->is_overridden = below && game_object(below, unit->name) != object;
    uint32_t count = object->kinds & KIND_PROP ? MIN(object->draw_count, 1) : object->draw_count;
    if (!array_resize(scene->host, &unit->modules, count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        unit->modules.items[i] = (struct module){.draw = object->draws[i], .is_entering = true};
    unit->least_sun_slope =
        object->shadow == SHADOW_VOLUME ? tanf(radians(clamp(object->shadow_size.x, 0, 89.9F))) : 0;
    unit_start_motion(scene, unit);
    return unit_match_states(scene, unit, cache);
}

w3dr_result unit_rebuild(w3dr_scene *scene, struct unit *unit) {
    drop_modules(scene, unit);
    TRY(build(scene, unit, NULL));
    return unit_join_models(scene, unit);
}

static w3dr_result fill_in(w3dr_scene *scene, struct unit *unit, const struct unit_desc *desc) {
    char flag[64];
    for (const char *list = desc->conditions; game_next_word(&list, flag, sizeof flag);)
        TRY(unit_put_flag(scene, unit, flag, true));
    TRY(build(scene, unit, desc->cache));
    if (!unit->root_is_taken && desc->only_if_seen)
        return W3DR_OK;
    if (!unit->root_is_taken)
        TRY(unit_join_models(scene, unit));
    TRY(w3dr_object_set_house_color(scene, unit->root, color_of_vec3(desc->house_color)));
    TRY(unit_choose_rider(scene, unit));
    if (unit->of_map)
        return unit_settle(scene, unit);
    transform world = enlarged(&desc->place, unit->scale, (vec3){0, 0, 0});
    TRY(w3dr_object_set_transform(scene, unit->root, &world));
    return !unit->motion.locomotor.leans ||
                   array_push(scene->host, &game_of(scene)->units.unsettled, unit->root)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

w3dr_result unit_create(w3dr_scene *scene, const struct unit_desc *desc, w3dr_object *root) {
    struct units *units = &game_of(scene)->units;
    *root = (w3dr_object){0};
    const char *name = game_keep_name(scene, desc->object->name);
    if (!name || !array_reserve(scene->host, &units->all, units->all.count + 1))
        return W3DR_ERROR_MEMORY;
    struct unit *unit = units->spares.count > 0 ? units->spares.items[--units->spares.count]
                                                : ALLOCATE(scene->host, struct unit, 1);
    if (!unit)
        return W3DR_ERROR_MEMORY;
    units->all.items[units->all.count++] = unit;
    *unit = (struct unit){.name = name,
                          .object = desc->object,
                          .index = units->all.count - 1,
                          .of_map = desc->of_map,
                          .is_rider = desc->is_rider,
                          .place = desc->place,
                          .scale = desc->object->scale,
                          .layers = desc->layers,
                          .modules = unit->modules};
    w3dr_result result = fill_in(scene, unit, desc);
    if (result == W3DR_OK && (unit->root_is_taken || !desc->only_if_seen))
        *root = unit->root;
    else
        destroy_unit(scene, unit);
    return result;
}

static w3dr_result reread(w3dr_scene *scene, struct unit *unit, bool data_changed) {
    static const struct game_object undefined = {
        .name = "", .label = "", .side = "", .scale = 1, .shadow_texture = "", .locomotor = ""};
    const struct game_object *object = game_object(game_of(scene)->definitions, unit->name);
    if (!data_changed && !unit->is_overridden && object == unit->object)
        return W3DR_OK;
    unit->object = object ? object : &undefined;
    if (!unit->of_map && unit->object->scale != unit->scale && unit->scale != 0) {
        transform before = object_unscaled_world(&scene->objects, unit->root.index);
        transform world = enlarged(&before, unit->object->scale / unit->scale, (vec3){0, 0, 0});
        if (!(scene->objects.placements.items[unit->root.index].flags & OBJECT_ATTACHED))
            TRY(w3dr_object_set_transform(scene, unit->root, &world));
    }
    unit->scale = unit->object->scale;
    unit_reread_death(unit);
    return unit_rebuild(scene, unit);
}

w3dr_result units_reread(w3dr_scene *scene, bool data_changed) {
    struct game *game = game_of(scene);
    /* Riders come first, since a carrier that is rebuilt reads its rider's definition. */
    for (int riders = 1; riders >= 0; riders--)
        for (uint32_t i = 0; i < game->units.all.count; i++)
            if (game->units.all.items[i]->is_rider == riders)
                TRY(reread(scene, game->units.all.items[i], data_changed));
    for (uint32_t i = game->units.all.count; i-- > 0;) /* backwards, as riders come and go */
        TRY(unit_choose_rider(scene, game->units.all.items[i]));
    return W3DR_OK;
}

/* A reload may have renumbered a model's bones and parts. */
static w3dr_result follow_models(w3dr_scene *scene, struct unit *unit) {
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        const struct model *model = module_model(scene, module);
        if (!model || model->resource.serial == module->model_serial ||
            module_is_plain(unit, module))
            continue;
        module->model_serial = model->resource.serial;
        TRY(module_find_barrels(scene, module));
        TRY(module_find_treads(scene, module));
        unit->pose_is_stale = true;
    }
    return W3DR_OK;
}

static w3dr_result tick_unit(w3dr_scene *scene, struct unit *unit) {
    TRY(follow_models(scene, unit));
    TRY(unit_tick_death(scene, unit));
    TRY(unit_tick_motion(scene, unit));
    TRY(unit_tick_states(scene, unit));
    TRY(unit_tick_weapons(scene, unit));
    if (unit->appearance.is_styled)
        unit_tick_appearance(scene, unit);
    for (uint32_t i = 0; i < unit->modules.count && unit->pose_is_stale; i++)
        TRY(module_pose(scene, unit, &unit->modules.items[i]));
    unit->pose_is_stale = false;
    return W3DR_OK;
}

/* A unit's tick may add units, and takes none away. */
w3dr_result units_tick(w3dr_scene *scene) {
    struct units *units = &game_of(scene)->units;
    units->unsettled.count = 0;
    police_cars_tick(scene);
    ropes_tick(scene);
    uint64_t modules = 0;
    for (uint32_t i = 0, count = units->all.count; i < count; i++) {
        modules += units->all.items[i]->modules.count;
        TRY(tick_unit(scene, units->all.items[i]));
    }
    return scene_spend(scene, modules / MODULES_A_STEP);
}

void game_follow_objects(w3dr_scene *scene) {
    const struct units *units = &game_of(scene)->units;
    police_cars_follow(scene);
    bool has_leant = false;
    for (uint32_t i = 0; i < units->unsettled.count && map_of(scene); i++) {
        struct unit *unit = unit_of(scene, units->unsettled.items[i]);
        transform place = unit ? unit_place(scene, unit) : TRANSFORM_IDENTITY;
        if (unit && (vec3_distance(transform_origin(&place), unit->motion.position) > 0 ||
                     heading_of(&place) != unit->motion.heading))
            has_leant |= unit_settle(scene, unit) == W3DR_OK;
    }
    if (has_leant)
        objects_follow_parents(scene);
}

void game_share_house_color(w3dr_scene *scene, uint32_t object) {
    const struct unit *unit = unit_of(scene, object_handle(scene, object));
    struct object *details = scene->objects.details.items;
    for (uint32_t i = 0; unit && unit->root.index == object && i < unit->modules.count; i++)
        if (unit->modules.items[i].object.generation)
            details[unit->modules.items[i].object.index].house_color = details[object].house_color;
    if (unit && unit->root.index == object && object_exists(scene, unit->rider)) {
        details[unit->rider.index].house_color = details[object].house_color;
        game_share_house_color(scene, unit->rider.index);
    }
}

bool units_playing(const struct units *units) {
    for (uint32_t i = 0; i < units->all.count; i++) {
        const struct unit *unit = units->all.items[i];
        bool playing = unit->death.slow != NULL;
        for (uint32_t slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
            playing |= unit->guns[slot].order.shots > 0;
        if (playing)
            return true;
    }
    return false;
}

void units_free(const struct host *host, struct units *units) {
    for (uint32_t i = 0; i < units->all.count; i++)
        free_unit(host, units->all.items[i]);
    for (uint32_t i = 0; i < units->spares.count; i++)
        free_unit(host, units->spares.items[i]);
    array_free(host, &units->all);
    array_free(host, &units->spares);
    array_free(host, &units->owners);
    array_free(host, &units->unsettled);
    array_free(host, &units->police_cars);
    array_free(host, &units->ropes);
}
