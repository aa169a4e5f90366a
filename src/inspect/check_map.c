/* The INI blocks that a map names, and the art of its ground. */
#include "assets/game_data.h"
#include "formats/map.h"
#include "inspect/checker.h"

static void report_undefined(struct w3dr_checker *checker,
                             const struct game_definitions *definitions, enum game_kind kind,
                             const char *block, const char *name) {
    const char *near = NULL;
    for (; definitions && !near; definitions = definitions->below)
        near = catalog_near_key(&checker->catalog, &definitions->tables[kind], name);
    report(checker_host(checker), DIAGNOSTIC_MISSING_DEFINITION, IN_FILE(checker->file),
           "no INI file defines the %s '%s'; %s%s%s", block, name,
           near ? "did you mean " : "give the game's folder with --assets", near ? near : "",
           near ? "?" : "");
}

static void check_placed(struct w3dr_checker *checker, const struct game_definitions *definitions,
                         const struct map_object *object) {
    const char *name = object->name;
    if (object->kind == MAP_THING && checker_first_mention(checker, "Object", name)) {
        if (!game_object(definitions, name))
            report_undefined(checker, definitions, GAME_KIND_OBJECT, "Object", name);
    } else if (object->kind == MAP_ROAD && checker_first_mention(checker, "Road", name)) {
        const struct game_road *road = game_road(definitions, name);
        if (road)
            need_texture(checker, road->texture, 0, name);
        else
            report_undefined(checker, definitions, GAME_KIND_ROAD, "Road", name);
    } else if (object->kind == MAP_BRIDGE && checker_first_mention(checker, "Bridge", name)) {
        const struct game_bridge *bridge = game_bridge(definitions, name);
        if (!bridge) {
            report_undefined(checker, definitions, GAME_KIND_BRIDGE, "Bridge", name);
            return;
        }
        need_texture(checker, bridge->textures[GAME_INTACT], 0, name);
        if (*bridge->models[GAME_INTACT])
            need_definition(checker, DEFINES_OBJECT, DIAGNOSTIC_MISSING_MODEL,
                            bridge->models[GAME_INTACT], 0, name);
    }
}

static void check_names(struct w3dr_checker *checker, const struct game_definitions *definitions,
                        const struct map_file *map) {
    for (uint32_t i = 0; i < map->class_count; i++) {
        const char *name = map->classes[i].name;
        const struct game_terrain *terrain = game_terrain(definitions, name);
        if (terrain)
            need_tiled_texture(checker, terrain->texture, 0, map->classes[i].width);
        else
            report_undefined(checker, definitions, GAME_KIND_TERRAIN, "Terrain", name);
    }
    for (uint32_t i = 0; i < map->object_count; i++)
        check_placed(checker, definitions, &map->objects[i]);
}

void check_map(struct w3dr_checker *checker, const struct file *file, const char *name,
               enum name_origin origin) {
    w3dr_assets *assets = checker->catalog.assets;
    struct map_file map;
    if (!checker_passed(checker,
                        map_parse(&assets->host, file->path, file->bytes, file->size, &map)))
        return;
    /* The faults of the game's INI files are not the map's. */
    struct host host = assets->host;
    assets->host.report = NULL;
    struct game_overrides *overrides = NULL;
    const struct game_definitions *definitions = NULL;
    w3dr_result result = game_overrides_read(assets, name, origin, &overrides);
    if (result == W3DR_OK)
        result = game_data_need(assets, overrides, GAME_GROUND | GAME_OBJECTS, &definitions);
    assets->host = host;
    if (checker_passed(checker, result))
        check_names(checker, definitions, &map);
    else
        report(&host, DIAGNOSTIC_MISSING_DEFINITION, IN_FILE(file->path),
               "its names were not checked, because an INI file cannot be read; check those first");
    game_overrides_free(assets, overrides);
    map_file_free(&map);
}
