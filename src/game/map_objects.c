#include "game/map_objects.h"

#include "game/game.h"
#include "game/map/map.h"
#include "game/map/stand_in_objects.h"

#include <stdio.h>
#include <string.h>

/* The values of "objectTime" and "objectWeather". */
enum { FORCED_OFF = 1, FORCED_ON = 2 };

struct placer {
    w3dr_scene *scene;
    const struct map_file *file;
    const struct game_definitions *definitions;
    vec3 *colors;       /* of the players */
    struct table teams; /* each name leads to one of them */
    struct state_cache cache;
    struct unseen_objects unseen;
    uint32_t other_objects; /* of the scene, before the map came */
};

static const char *modern_name(const char *name) {
    if (strcmp(name, "AmericaTankLeopard") == 0)
        return "AmericaTankCrusader";
    return strcmp(name, "AmericaVehicleHumVee") == 0 ? "AmericaVehicleHumvee" : name;
}

static vec3 color_of_player(const struct placer *placer, struct map_properties player) {
    const struct map_property *color = map_property(player, "playerNightColor", MAP_INTEGER);
    if (!color || map_of(placer->scene)->time_of_day != W3DR_NIGHT)
        color = map_property(player, "playerColor", MAP_INTEGER);
    if (color)
        return map_color((uint32_t)color->integer);
    const struct game_faction *faction =
        game_faction(placer->definitions, map_text(player, "playerFaction", ""));
    return faction ? vec3_of_vec4(faction->color) : (vec3){1, 1, 1};
}

static w3dr_result index_teams(struct placer *placer) {
    const struct host *host = placer->scene->host;
    const struct map_file *file = placer->file;
    struct table players = {.case_sensitive = true};
    placer->colors = ALLOCATE(host, vec3, file->player_count);
    bool complete = placer->colors && table_reserve(host, &players, file->player_count) &&
                    table_reserve(host, &placer->teams, file->team_count);
    for (uint32_t i = 0; complete && i < file->player_count; i++)
        placer->colors[i] = color_of_player(placer, file->players[i]);
    /* Backwards, so that the first of a name wins. */
    for (uint32_t i = file->player_count; complete && i-- > 0;)
        table_set(host, &players, map_text(file->players[i], "playerName", ""), &placer->colors[i]);
    for (uint32_t i = file->team_count; complete && i-- > 0;)
        table_set(host, &placer->teams, map_text(file->teams[i], "teamName", ""),
                  table_find(&players, map_text(file->teams[i], "teamOwner", "")));
    table_free(host, &players);
    return complete ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static vec3 house_color(const struct placer *placer, const struct map_object *entry) {
    const vec3 *color =
        table_find(&placer->teams, map_text(entry->properties, "originalOwner", ""));
    return color ? *color : (vec3){1, 1, 1};
}

static bool is_forced(int32_t setting, bool otherwise) {
    return setting == FORCED_ON || (setting != FORCED_OFF && otherwise);
}

static void write_conditions(const struct scene_map *map, const struct map_object *entry,
                             const struct game_object *object, char *text, size_t size) {
    struct map_properties own =
        object->kinds & KIND_PROP ? (struct map_properties){0} : entry->properties;
    snprintf(
        text, size, "%s %s %s",
        is_forced(map_integer(own, "objectTime", 0), map->time_of_day == W3DR_NIGHT) ? "NIGHT" : "",
        is_forced(map_integer(own, "objectWeather", 0), map->file.snowy) ? "SNOW" : "",
        damage_flags[game_damage_at(&map->settings, map_integer(own, "objectInitialHealth", 100))]);
}

static transform place_of(const w3dr_scene *scene, const struct map_object *entry, bool on_slope) {
    vec3 at = entry->position;
    at.z = w3dr_ground_height(scene, at.x, at.y) + (on_slope ? 0 : at.z);
    vec3 up = on_slope ? w3dr_ground_normal(scene, at.x, at.y) : (vec3){0, 0, 1};
    vec2 heading = vec2_rotate((vec2){1, 0}, entry->angle);
    vec3 ahead = vec3_normalize(
        (vec3){heading.x * up.z, heading.y * up.z, -(heading.x * up.x + heading.y * up.y)});
    return transform_of_axes(ahead, vec3_cross(up, ahead), up, at);
}

static w3dr_result place_entry(struct placer *placer, const struct map_object *entry, vec3 color) {
    w3dr_scene *scene = placer->scene;
    const char *name = modern_name(entry->name);
    char conditions[32];
    struct unit_desc desc = {.object = game_object(placer->definitions, name),
                             .conditions = conditions,
                             .layers = map_of(scene)->layers,
                             .of_map = true,
                             .only_if_seen = true,
                             .cache = &placer->cache};
    if (!desc.object) {
        assets_note_missing(scene->assets, "objects", name);
        return stand_ins_note(scene, &placer->unseen, name, place_of(scene, entry, false), color);
    }
    desc.object = unit_variation(scene, desc.object);
    desc.place = place_of(scene, entry, desc.object->kinds & KIND_STICKS_TO_SLOPE);
    write_conditions(map_of(scene), entry, desc.object, conditions, sizeof conditions);
    /* To an object, black means no house colour at all. */
    desc.house_color = vec3_is_zero(color) ? (vec3){0.004F, 0.004F, 0.004F} : color;

    struct game *game = game_of(scene);
    if (!array_reserve(scene->host, &game->placed, game->placed.count + 1))
        return W3DR_ERROR_MEMORY;
    TRY(unit_create(scene, &desc, &game->placed.items[game->placed.count++]));
    if (!object_exists(scene, game->placed.items[game->placed.count - 1]))
        TRY(stand_ins_note(scene, &placer->unseen, name, desc.place, color));
    return CHECK_LIMIT(scene->host, IN_FILE(map_of(scene)->ground.name), "objects",
                       handles_count(&scene->objects.handles) - placer->other_objects, map_objects);
}

static w3dr_result place_base(struct placer *placer, uint32_t player) {
    const struct map_build_list *list = &placer->file->build_lists[player];
    for (uint32_t i = 0; i < list->count; i++) {
        const struct map_building *building = &list->buildings[i];
        struct map_property health = {"objectInitialHealth", MAP_INTEGER,
                                      .integer = building->health_percent};
        struct map_object entry = {.name = building->name,
                                   .position = {building->position.x, building->position.y, 0},
                                   .angle = building->angle,
                                   .properties = {1, &health}};
        TRY(place_entry(placer, &entry, placer->colors[player]));
    }
    return W3DR_OK;
}

static w3dr_result place_entries(struct placer *placer) {
    TRY(game_update(placer->scene));
    placer->definitions = game_of(placer->scene)->definitions;
    TRY(index_teams(placer));
    placer->other_objects = handles_count(&placer->scene->objects.handles);
    for (uint32_t i = 0; i < placer->file->object_count; i++) {
        const struct map_object *entry = &placer->file->objects[i];
        if (entry->kind == MAP_THING)
            TRY(place_entry(placer, entry, house_color(placer, entry)));
    }
    for (uint32_t i = 0; i < placer->file->player_count; i++)
        TRY(place_base(placer, i));
    TRY(stand_ins_place(placer->scene, &placer->unseen));
    return particles_warm_up(placer->scene);
}

static w3dr_result start_snow(w3dr_scene *scene) {
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS, &definitions));
    const struct game_weather *weather = game_weather(definitions);
    if (!weather->snow || weather->box_side <= 0 || weather->density <= 0)
        return W3DR_OK;
    struct snow *snow = &game_of(scene)->snow;
    snow->weather = *weather;
    snow->weather.snow_texture = NULL;
    snow->texture =
        game_sprite(scene, weather->snow_texture, PARTICLES_BLENDED, map_of(scene)->ground.name);
    return snow->texture ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result map_objects_place(w3dr_scene *scene) {
    TRY(game_start(scene));
    if (map_of(scene)->layers & W3DR_LAYER_WEATHER)
        TRY(start_snow(scene));
    if (game_of(scene)->sky_box.is_shown)
        TRY(game_update(scene));
    if (!(map_of(scene)->layers & W3DR_LAYER_OBJECTS))
        return W3DR_OK;
    struct placer placer = {scene, &map_of(scene)->file, .teams.case_sensitive = true,
                            .cache.arena.host = scene->host};
    w3dr_result result = place_entries(&placer);
    table_free(scene->host, &placer.teams);
    table_free(scene->host, &placer.cache.states);
    arena_free(&placer.cache.arena);
    array_free(scene->host, &placer.unseen.list);
    memory_free(scene->host, placer.colors);
    return result;
}

void map_objects_remove(w3dr_scene *scene) {
    struct game *game = game_of(scene);
    if (!game)
        return;
    while (game->placed.count > 0) {
        w3dr_object object = game->placed.items[--game->placed.count];
        if (object_exists(scene, object))
            w3dr_object_destroy(scene, object);
    }
    shroud_thaw(scene, true);
    particles_remove_of_map(scene);
    game->snow.texture = NULL;
}
