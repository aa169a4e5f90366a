/* The public calls that browse what the game's INI files define. */
#include "assets/game_data.h"
#include "game/game.h"
#include "game/name_list.h"

#include <w3dr/definitions.h>

static const enum game_kind kinds[] = {[W3DR_DEFINES_OBJECT] = GAME_KIND_OBJECT,
                                       [W3DR_DEFINES_FX_LIST] = GAME_KIND_FX_LIST,
                                       [W3DR_DEFINES_PARTICLE_SYSTEM] = GAME_KIND_PARTICLE_SYSTEM,
                                       [W3DR_DEFINES_WEAPON] = GAME_KIND_WEAPON};

static w3dr_result check_arguments(w3dr_assets *assets, w3dr_definition_kind kind,
                                   bool has_argument) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    if (!has_argument || (unsigned)kind >= COUNT_OF(kinds))
        return bad_argument(&assets->host,
                            "this needs a w3dr_definition_kind, and no null pointer");
    return W3DR_OK;
}

static w3dr_result find_table(w3dr_assets *assets, w3dr_definition_kind kind, bool has_argument,
                              const struct table **table) {
    TRY(check_arguments(assets, kind, has_argument));
    const struct game_definitions *definitions;
    TRY(game_data_need(assets, NULL, GAME_OBJECTS, &definitions));
    *table = &definitions->tables[kinds[kind]];
    return W3DR_OK;
}

w3dr_result w3dr_assets_list_definitions(w3dr_assets *assets, w3dr_definition_kind kind,
                                         w3dr_name_visitor visit, void *user) {
    const struct table *table;
    TRY(find_table(assets, kind, visit != NULL, &table));
    struct name_list names = {.arena.host = &assets->host};
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            name_list_add(&names, table->entries[i].name);
    return name_list_finish(&names, visit, user);
}

w3dr_result w3dr_assets_find_definition(w3dr_assets *assets, w3dr_definition_kind kind,
                                        const char *name) {
    const struct table *table;
    TRY(find_table(assets, kind, name != NULL, &table));
    return table_find(table, name) ? W3DR_OK : W3DR_ERROR_NOT_FOUND;
}

w3dr_result w3dr_scene_find_definition(w3dr_scene *scene, w3dr_definition_kind kind,
                                       const char *name) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    TRY(check_arguments(scene->assets, kind, name != NULL));
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_PARTICLES, &definitions));
    if (!game_find(definitions, kinds[kind], name)) /* the objects take far longer to read */
        TRY(game_need(scene, GAME_OBJECTS, &definitions));
    return game_find(definitions, kinds[kind], name) ? W3DR_OK : W3DR_ERROR_NOT_FOUND;
}

static w3dr_template_class class_of(const struct game_object *object) {
    if (game_draw_of(object, DRAWS_LASER))
        return W3DR_TEMPLATE_LASER;
    if (object->kinds & KIND_PROJECTILE)
        return W3DR_TEMPLATE_PROJECTILE;
    if (object->kinds & KIND_STRUCTURE)
        return W3DR_TEMPLATE_STRUCTURE;
    if (object->kinds & KIND_AIRCRAFT) /* which are vehicles too */
        return W3DR_TEMPLATE_AIRCRAFT;
    if (object->kinds & KIND_VEHICLE)
        return W3DR_TEMPLATE_VEHICLE;
    return object->kinds & KIND_INFANTRY ? W3DR_TEMPLATE_INFANTRY : W3DR_TEMPLATE_OTHER;
}

w3dr_result w3dr_assets_get_template(w3dr_assets *assets, const char *name,
                                     w3dr_template_info *info) {
    const struct table *table;
    TRY(find_table(assets, W3DR_DEFINES_OBJECT, name && info, &table));
    const struct game_object *object = table_find(table, name);
    if (!object)
        return W3DR_ERROR_NOT_FOUND;
    *info = (w3dr_template_info){class_of(object), object->label, object->side, .model = ""};
    for (uint32_t i = 0; i < object->draw_count && !*info->model; i++) {
        const struct game_state *state =
            game_choose_state(object->draws[i], (struct game_flags){0});
        info->model = state ? state->model : object->draws[i]->model;
    }
    return W3DR_OK;
}
