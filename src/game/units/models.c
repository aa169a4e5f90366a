/* The render object of a module: making it, and how it is lit and casts its shadow. */
#include "game/game.h"
#include "game/map/map.h"

bool module_is_plain(const struct unit *unit, const struct module *module) {
    return module->draw->type == DRAWS_TREE || module->draw->type == DRAWS_PROP ||
           (unit->object->kinds & KIND_PROP);
}

static w3dr_result find_model(w3dr_assets *assets, struct holdings *holder,
                              const struct game_draw *draw, const char *name,
                              struct model **model) {
    return draw->type == DRAWS_TREE ? model_find_tree(assets, holder, name, draw->texture, model)
                                    : model_find(assets, holder, name, model);
}

static w3dr_result add_object(w3dr_scene *scene, struct unit *unit, struct model *model,
                              w3dr_object *object) {
    struct units *units = &game_of(scene)->units;
    uint32_t total = MAX(units->owners.count, handles_next(&scene->objects.handles) + 1);
    if (!array_resize(scene->host, &units->owners, total))
        return W3DR_ERROR_MEMORY;
    TRY(object_create(scene, model, object));
    units->owners.items[object->index] = unit;
    return W3DR_OK;
}

static w3dr_result set_root_model(w3dr_scene *scene, struct unit *unit, struct model *model) {
    return unit->root.generation ? object_set_model(scene, unit->root.index, model)
                                 : add_object(scene, unit, model, &unit->root);
}

static void drop_object(w3dr_scene *scene, struct unit *unit, struct module *module) {
    w3dr_object object = module->object;
    module->object = (w3dr_object){0};
    for (uint32_t i = 0; i < DUSTS; i++)
        particle_system_finish(scene, module->dusts[i]);
    module->has_dusts = false;
    module->animations.count = module->barrels.count = module->controlled.count =
        module->tread_count = 0;
    if (!object.generation)
        return;
    police_car_remove(scene, object.index);
    if (!same_object(object, unit->root)) {
        game_of(scene)->units.owners.items[object.index] = NULL;
        if (object_exists(scene, object))
            w3dr_object_destroy(scene, object);
        return;
    }
    unit->root_is_taken = false;
    if (object_exists(scene, object))
        marks_remove_decals(scene, object);
}

const char *shadow_decal_texture(const struct game_object *object, const struct game_draw *draw) {
    if (draw->type != DRAWS_TREE && *object->shadow_texture)
        return object->shadow_texture;
    return draw->type != DRAWS_TREE && object->geometry == GEOMETRY_BOX ? "shadows.tga"
                                                                        : "shadow.tga";
}

static w3dr_result add_decal(w3dr_scene *scene, const struct game_object *object,
                             const struct module *module) {
    box bounds = module_model(scene, module)->bounds;
    if (box_is_empty(bounds))
        return W3DR_OK;
    vec3 size = vec3_sub(bounds.max, bounds.min);
    struct decal_desc decal = {.texture = shadow_decal_texture(object, module->draw)};
    if (module->draw->type == DRAWS_TREE) {
        decal.size.x = decal.size.y = (size.x + size.y) / 2;
        decal.unturned = decal.only_without_sun_shadows = true;
    } else {
        decal.size.x = object->shadow_size.x != 0 ? object->shadow_size.x : size.x;
        decal.size.y = object->shadow_size.y != 0 ? object->shadow_size.y : size.y;
        decal.offset = object->shadow_offset;
    }
    return marks_add_decal(scene, module->object, &decal);
}

/* A tree takes the shroud by its material. A map's building was there before anyone looked. */
static w3dr_shroud_rule shroud_rule_of(const struct unit *unit, const struct game_draw *draw) {
    if (draw->type == DRAWS_TREE)
        return W3DR_SHROUD_IGNORED;
    if (draw->type == DRAWS_PROP || unit->object->kinds & KIND_PROP)
        return W3DR_SHROUD_PROP;
    if (unit->object->kinds & KIND_IMMOBILE)
        return unit->of_map && !unit->has_changed_in_fog ? W3DR_SHROUD_LANDMARK
                                                         : W3DR_SHROUD_BUILDING;
    return W3DR_SHROUD_MOBILE;
}

static w3dr_result set_lighting(w3dr_scene *scene, const struct unit *unit,
                                const struct module *module) {
    const struct game_settings *settings = game_settings(game_of(scene)->definitions);
    bool plain = module_is_plain(unit, module);
    bool tree_shadow = module->draw->type == DRAWS_TREE && module->draw->tree_shadow;
    uint32_t shadow = plain ? 0 : unit->object->shadow;
    bool casts = tree_shadow || shadow == SHADOW_PROJECTION ||
                 (shadow == SHADOW_VOLUME && settings->use_shadow_volumes);
    struct placement *placement = &scene->objects.placements.items[module->object.index];
    placement_set_flag(placement, OBJECT_IGNORES_LOCAL_LIGHTS,
                       plain || !module->draw->receives_lights);
    placement_set_flag(placement, OBJECT_INFANTRY, (unit->object->kinds & KIND_INFANTRY) != 0);
    placement_set_flag(placement, OBJECT_CASTS_NO_SHADOW, !casts);
    placement_set_flag(placement, OBJECT_HAS_STEEP_SHADOW, casts && unit->least_sun_slope > 0);
    TRY(w3dr_object_set_shroud_rule(scene, module->object, shroud_rule_of(unit, module->draw),
                                    clamp(game_footprint_radius(unit->object), 0, FLT_MAX)));
    return (tree_shadow || shadow == SHADOW_DECAL) && settings->use_shadow_decals
               ? add_decal(scene, unit->object, module)
               : W3DR_OK;
}

w3dr_result module_set_model(w3dr_scene *scene, struct unit *unit, struct module *module,
                             const char *name) {
    drop_object(scene, unit, module);
    if (!*name)
        return W3DR_OK;
    struct model *model;
    w3dr_result result = find_model(scene->assets, NULL, module->draw, name, &model);
    if (result == W3DR_ERROR_NOT_FOUND && unit->of_map)
        result = find_model(scene->assets, &map_of(scene)->watched, module->draw, name, &model);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    if (result != W3DR_OK) {
        unit_lacks(scene, unit, DIAGNOSTIC_MISSING_MODEL, "models", name);
        return W3DR_OK;
    }
    bool is_new_object = unit->root_is_taken || !unit->root.generation;
    if (unit->root_is_taken) {
        TRY(add_object(scene, unit, model, &module->object));
    } else {
        TRY(set_root_model(scene, unit, model));
        module->object = unit->root;
        unit->root_is_taken = true;
    }
    module->model_serial = model->resource.serial;
    if (is_new_object && *module->draw->tracks && !unit->of_map &&
        game_settings(game_of(scene)->definitions)->make_track_marks)
        TRY(w3dr_object_set_tracks(scene, module->object, module->draw->tracks));
    return set_lighting(scene, unit, module);
}

static vec3 offset_of(const w3dr_scene *scene, const struct unit *unit,
                      const struct module *module) {
    const char *name = module->draw->bone_in_other_module;
    for (uint32_t i = 0; i < unit->modules.count && *name; i++) {
        const struct model *model = module_model(scene, &unit->modules.items[i]);
        uint32_t bone = model ? model_bone_named(model, name) : NO_BONE;
        if (bone != NO_BONE)
            return transform_origin(&model->rest_pose[bone]);
    }
    return (vec3){0, 0, 0};
}

w3dr_result unit_join_models(w3dr_scene *scene, struct unit *unit) {
    if (!unit->root_is_taken) {
        struct model *empty;
        TRY(model_find(scene->assets, NULL, "NULL", &empty));
        TRY(set_root_model(scene, unit, empty));
    }
    vec3 of_root = {0, 0, 0};
    for (uint32_t i = 0; i < unit->modules.count; i++) {
        struct module *module = &unit->modules.items[i];
        module->offset = offset_of(scene, unit, module);
        if (same_object(module->object, unit->root))
            of_root = module->offset;
    }
    for (uint32_t i = 0; i < unit->modules.count && !unit->of_map; i++) {
        const struct module *module = &unit->modules.items[i];
        transform local = transform_at(vec3_sub(module->offset, of_root));
        if (!module->object.generation || same_object(module->object, unit->root))
            continue;
        TRY(w3dr_object_attach(scene, module->object, unit->root, 0));
        TRY(w3dr_object_set_transform(scene, module->object, &local));
    }
    game_share_house_color(scene, unit->root.index);
    unit_show_appearance(scene, unit);
    return unit_show_stance(scene, unit);
}
