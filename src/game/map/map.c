/* Loading, replacing and reloading a scene's map. A new map is built whole beside the old one,
 * which goes only once that has worked. */
#include "game/map/map.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "game/map/ground.h"
#include "game/map/missing.h"
#include "game/map/preview.h"
#include "game/map/stand_ins.h"
#include "game/map_objects.h"
#include "game/world.h"

#include <stdio.h>
#include <string.h>

enum { ALL_LAYERS = 2 * W3DR_LAYER_STAND_INS - 1 };

static void sibling_name(const char *map, const char *extension, char name[FILE_PATH_SIZE]) {
    const char *base = path_base_name(map);
    const char *dot = strrchr(base, '.');
    snprintf(name, FILE_PATH_SIZE, "%.*s%s", (int)(dot ? (size_t)(dot - base) : strlen(base)), base,
             extension);
}

/* Changes when anything does that the map was built from, but for textures, which it only points
 * to. */
static w3dr_result stamp_sources(const struct scene_map *map, uint64_t *stamp) {
    w3dr_assets *assets = map->assets;
    char waves[FILE_PATH_SIZE];
    sibling_name(map->desc.file, ".wak", waves);
    char preview[FILE_PATH_SIZE];
    sibling_name(map->desc.file, ".tga", preview);
    const char *siblings[] = {waves, preview, "map.ini", "solo.ini"};
    uint64_t stamps[3 + COUNT_OF(siblings)] = {
        search_path_stamp(assets->search, map->desc.file, NAMED_BY_USER), game_data_serial(assets),
        0};
    for (uint32_t i = 0; i < map->watched.by_slot.count; i++)
        stamps[2] += map->watched.by_slot.items[i]->serial;
    for (size_t i = 0; i < COUNT_OF(siblings); i++)
        stamps[3 + i] =
            search_path_stamp_beside(assets->search, map->desc.file, NAMED_BY_USER, siblings[i]);
    *stamp = hash_bytes(stamps, sizeof stamps);
    return W3DR_OK;
}

static w3dr_result read_map(struct scene_map *map, const char *name) {
    const struct host *host = &map->assets->host;
    struct file file;
    w3dr_result result = search_path_read(map->assets->search, name, NAMED_BY_USER, &file);
    if (result == W3DR_ERROR_NOT_FOUND)
        return report(host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
                      "there is no such map on disk or in the assets; check its name");
    TRY(result);
    result = map_parse(host, file.path, file.bytes, file.size, &map->file);
    if (result == W3DR_OK) {
        map->ground.name = ARENA_STRING(&map->file.arena, file.path);
        map->desc.file = ARENA_STRING(&map->file.arena, name);
        result = map->ground.name && map->desc.file ? W3DR_OK : W3DR_ERROR_MEMORY;
    }
    file_free(host, &file);
    return result;
}

static w3dr_result read_waves(struct scene_map *map) {
    char name[FILE_PATH_SIZE];
    sibling_name(map->desc.file, ".wak", name);
    struct file file;
    w3dr_result result =
        search_path_read_beside(map->assets->search, map->desc.file, NAMED_BY_USER, name, &file);
    if (result != W3DR_OK)
        return result == W3DR_ERROR_NOT_FOUND ? W3DR_OK : result;
    result = wak_parse(&map->file.arena, file.path, file.bytes, file.size, &map->shores.waves);
    file_free(&map->assets->host, &file);
    return result;
}

static void describe_ground(struct scene_map *map) {
    struct ground *ground = &map->ground;
    ground->width = map->file.width;
    ground->height = map->file.height;
    ground->shows_terrain = map->layers & W3DR_LAYER_TERRAIN;
    ground->shows_water = map->layers & W3DR_LAYER_WATER;
    ground->reflects = map->layers & W3DR_LAYER_REFLECTION;
    ground->ambient = map->lighting.terrain[0].ambient;
    for (int i = 0; i < GROUND_LIGHTS; i++)
        ground->lights[i] = (struct ground_light){map->lighting.terrain[i].direction,
                                                  map->lighting.terrain[i].diffuse};
}

static w3dr_result build(struct scene_map *map) {
    TRY(game_overrides_read(map->assets, map->desc.file, NAMED_BY_USER, &map->overrides));
    const struct game_definitions *definitions = NULL;
    TRY(game_data_need(map->assets, map->overrides, GAME_SETTINGS | GAME_GROUND, &definitions));
    map->settings = *game_settings(definitions);
    map->layers = map->desc.layers ? map->desc.layers : ALL_LAYERS;
    map->time_of_day = map->desc.time_of_day != W3DR_TIME_OF_MAP
                           ? map->desc.time_of_day
                           : (w3dr_time_of_day)map->file.time_of_day;
    map->lighting = map->file.lighting[map->time_of_day - W3DR_MORNING];
    describe_ground(map);

    TRY(terrain_build(map, definitions));
    if (map->layers & W3DR_LAYER_ROADS)
        TRY(roads_build(map, definitions));
    if (map->layers & W3DR_LAYER_BRIDGES)
        TRY(bridges_build(map, definitions));
    if (map->layers & W3DR_LAYER_SHORE_WAVES)
        TRY(read_waves(map));
    TRY(water_build(map, definitions));
    char preview[FILE_PATH_SIZE];
    sibling_name(map->desc.file, ".tga", preview);
    TRY(preview_color_ground(map, preview));
    if (map->layers & W3DR_LAYER_CLOUDS && map->settings.use_cloud_map &&
        map->time_of_day != W3DR_NIGHT)
        TRY(surface_find(map->assets, &map->ground.resource.uses, "TSCloudMed.tga", STAND_IN_WHITE,
                         &map->ground.clouds));
    if (map->layers & W3DR_LAYER_MACRO_TEXTURE && map->settings.use_light_map)
        TRY(surface_find(map->assets, &map->ground.resource.uses, "TSNoiseUrb.tga", STAND_IN_WHITE,
                         &map->ground.macro));
    return scorches_build(map);
}

static void clean_up(struct resource *resource) {
    struct scene_map *map = (struct scene_map *)resource;
    const struct host *host = &map->assets->host;
    ground_free(&map->ground);
    bridges_free(host, &map->bridges);
    memory_free(host, map->shores.body_over);
    memory_free(host, map->water_grid.vertices);
    holdings_drop(host, &map->watched);
    array_free(host, &map->scorches.marks);
    array_free(host, &map->lights);
    game_overrides_free(map->assets, map->overrides);
    map_file_free(&map->file);
}

static w3dr_result add_static_light(w3dr_scene *scene, const struct map_object *object) {
    struct map_properties properties = object->properties;
    float outer = clamp(map_real(properties, "lightOuterRadius", 0), 0, MAP_FARTHEST);
    w3dr_light_desc desc = {
        .type = W3DR_LIGHT_GLOW,
        .position = object->position,
        .color =
            color_of_vec3(map_color((uint32_t)map_integer(properties, "lightDiffuseColor", 0))),
        .ambient =
            color_of_vec3(map_color((uint32_t)map_integer(properties, "lightAmbientColor", 0))),
        .inner_radius = clamp(map_real(properties, "lightInnerRadius", 0), 0, outer),
        .outer_radius = outer};
    if (outer == 0)
        return W3DR_OK;
    if (desc.position.z < 0)
        desc.position.z = ground_height(&map_of(scene)->file, desc.position.x, desc.position.y) +
                          map_real(properties, "lightHeightAboveTerrain", 0);
    struct scene_map *map = map_of(scene);
    if (!array_reserve(scene->host, &map->lights, map->lights.count + 1))
        return W3DR_ERROR_MEMORY;
    TRY(w3dr_light_create(scene, &desc, &map->lights.items[map->lights.count]));
    map->lights.count++;
    return W3DR_OK;
}

static w3dr_result light_scene(w3dr_scene *scene) {
    const struct scene_map *map = map_of(scene);
    struct light_rig *lighting = &scene->lights.rig;
    scene->lights.has_rig = true;
    lighting->ambient = map->lighting.objects[0].ambient;
    vec3 usual = map_color(0xA0A0A0);
    lighting->shadow_tint = vec3_scale(vec3_sub(map->file.shadow_color, usual), 1 / (1 - usual.x));
    lighting->infantry_scale = map->settings.infantry_light_scale[map->time_of_day - W3DR_MORNING];
    for (int i = 0; i < RIG_LIGHTS; i++) {
        lighting->directions[i] = map->lighting.objects[i].direction;
        lighting->colors[i] = map->lighting.objects[i].diffuse;
    }
    for (uint32_t i = 0; i < map->file.object_count && map->layers & W3DR_LAYER_LIGHTS; i++)
        if (map->file.objects[i].kind == MAP_LIGHT)
            TRY(add_static_light(scene, &map->file.objects[i]));
    return W3DR_OK;
}

void scene_map_free(w3dr_scene *scene) {
    struct scene_map *map = map_of(scene);
    map_objects_remove(scene);
    for (uint32_t i = 0; i < map->lights.count; i++)
        w3dr_light_destroy(scene, map->lights.items[i]);
    scene->lights.has_rig = false;
    if (marks_of(scene)) {
        shadow_decals_advance(scene);
        tracks_erase(marks_of(scene));
    }
    assets_unwatch(scene->assets, &map->watcher);
    resource_drop(map);
    world_of(scene)->map = NULL;
}

static w3dr_result set_map(w3dr_scene *scene, const w3dr_map_desc *desc, bool is_reload);

static w3dr_result reload(void *user, bool *changed) {
    w3dr_scene *scene = user;
    uint64_t stamp = 0;
    TRY(stamp_sources(map_of(scene), &stamp));
    if (stamp == map_of(scene)->stamp)
        return W3DR_OK;
    /* A file that no longer parses is reported once, and the old map stays. */
    map_of(scene)->stamp = stamp;
    w3dr_map_desc desc = map_of(scene)->desc;
    w3dr_result result = set_map(scene, &desc, true);
    *changed |= result == W3DR_OK || !map_of(scene);
    return result == W3DR_ERROR_MEMORY ? result : W3DR_OK;
}

static w3dr_result populate(w3dr_scene *scene) {
    struct scene_map *map = map_of(scene);
    map->watcher = (struct assets_watcher){reload, scene};
    assets_watch(scene->assets, &map->watcher);
    TRY(light_scene(scene));
    TRY(water_grid_start(scene));
    TRY(map_objects_place(scene));
    return stamp_sources(map, &map->stamp);
}

static w3dr_result replace(w3dr_scene *scene, const w3dr_map_desc *desc, bool is_reload) {
    struct scene_map *map =
        world_start(scene)
            ? resource_create(&scene->assets->resources, RESOURCE_GROUND, sizeof *map, clean_up)
            : NULL;
    if (!map)
        return W3DR_ERROR_MEMORY;
    map->assets = scene->assets;
    map->desc = *desc;
    w3dr_result result = read_map(map, desc->file);
    if (result == W3DR_OK)
        result = build(map);
    if (result == W3DR_OK && is_reload)
        result = scorches_inherit(map, map_of(scene));
    if (result != W3DR_OK) {
        resource_drop(map);
        return result;
    }
    if (map_of(scene))
        scene_map_free(scene);
    world_of(scene)->map = map;
    result = populate(scene);
    if (result != W3DR_OK)
        scene_map_free(scene);
    return result;
}

static w3dr_result set_map(w3dr_scene *scene, const w3dr_map_desc *desc, bool is_reload) {
    struct missing missing;
    missing_begin(&missing, scene->assets);
    w3dr_result result = replace(scene, desc, is_reload);
    w3dr_result summary =
        missing_end(&missing, result == W3DR_OK ? map_of(scene)->ground.name : NULL);
    return result != W3DR_OK ? result : summary;
}

w3dr_result w3dr_scene_set_map(w3dr_scene *scene, const w3dr_map_desc *desc) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!desc) {
        if (map_of(scene))
            scene_map_free(scene);
        return W3DR_OK;
    }
    TRY(CHECK_RESERVED(scene->host, desc));
    if (!desc->file || (uint32_t)desc->time_of_day > W3DR_NIGHT || desc->layers > ALL_LAYERS)
        return bad_argument(scene->host, "a map needs a file, a w3dr_time_of_day and bits of "
                                         "w3dr_map_layer");
    return set_map(scene, desc, false);
}

w3dr_result scene_map_tick(w3dr_scene *scene) {
    TRY(water_grid_tick(scene));
    if (!marks_of(scene))
        return W3DR_OK;
    shadow_decals_advance(scene);
    return tracks_advance(scene);
}

void scene_map_submit(w3dr_scene *scene, struct draw_list *list) {
    const struct scene_map *map = map_of(scene);
    struct pass_ground *ground = &list->pass->ground;
    struct ground_mesh *strips = &list->ground.strips;
    list_set_ground(list, &map->ground);
    scorches_submit(&map->scorches, list);
    if (marks_of(scene) && map->layers & W3DR_LAYER_DECALS && map->settings.use_shadow_decals)
        shadow_decals_submit(scene, list);
    ground->tracks.first = strips->parts.count;
    if (marks_of(scene))
        list_fail(list, tracks_add_to_mesh(scene, strips));
    ground->tracks.count = strips->parts.count - ground->tracks.first;
    ground->waves.first = strips->parts.count;
    water_grid_submit(scene, list);
    list_fail(list, waves_add_to_mesh(map, scene->time, strips));
    ground->waves.count = strips->parts.count - ground->waves.first;
}

w3dr_result w3dr_map_get_info(const w3dr_scene *scene, w3dr_map_info *info) {
    if (!scene || !info)
        return W3DR_ERROR_ARGUMENT;
    if (!map_of(scene))
        return W3DR_ERROR_NOT_FOUND;
    const struct map_file *file = &map_of(scene)->file;
    *info = (w3dr_map_info){.width = file->width,
                            .height = file->height,
                            .border = file->border,
                            .objects = file->stored_object_count,
                            .road_segments = file->road_count,
                            .bridges = file->bridge_count,
                            .water_polygons = file->water_count,
                            .rivers = file->river_count,
                            .time_of_day = map_of(scene)->time_of_day,
                            .bounds = ground_bounds(&map_of(scene)->ground)};
    for (uint32_t i = 0; i < file->object_count; i++) {
        const char *name = map_text(file->objects[i].properties, "waypointName", "");
        info->player_starts += name_starts_with(name, "Player_") && name_ends_with(name, "_Start");
    }
    return W3DR_OK;
}
