/* The INI blocks that a map names, and the art of its ground. */
#include "assets/game_data.h"
#include "formats/map.h"
#include "inspect/checker.h"

static void check_placed(struct w3dr_checker *checker, const struct game_definitions *definitions,
                         const struct map_object *object) {
    const char *name = object->name;
    if (object->kind == MAP_THING && checker_first_mention(checker, "placed object", name)) {
        if (!game_object(definitions, name))
            need_reference(checker, GAME_NAMES_OBJECT, name, 0);
    } else if (object->kind == MAP_ROAD && checker_first_mention(checker, "placed road", name)) {
        const struct game_road *road = game_road(definitions, name);
        if (road)
            need_texture(checker, road->texture, 0, name);
        else
            need_reference(checker, GAME_NAMES_ROAD, name, 0);
    } else if (object->kind == MAP_BRIDGE &&
               checker_first_mention(checker, "placed bridge", name)) {
        const struct game_bridge *bridge = game_bridge(definitions, name);
        if (!bridge) {
            need_reference(checker, GAME_NAMES_BRIDGE, name, 0);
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
            need_reference(checker, GAME_NAMES_TERRAIN, name, 0);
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
    struct game_overrides *overrides = NULL;
    const struct game_definitions *definitions =
        checker_passed(checker, game_overrides_read(assets, name, origin, &overrides))
            ? checker_definitions(checker, overrides)
            : NULL;
    if (definitions)
        check_names(checker, definitions, &map);
    else
        report(&assets->host, DIAGNOSTIC_MISSING_DEFINITION, IN_FILE(file->path),
               "its names were not checked, because an INI file cannot be read; check those first");
    game_overrides_free(assets, overrides);
    map_file_free(&map);
}
