#include "game/game.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "game/map/map.h"

#include <stdio.h>

enum {
    SPOT_SIDE = 32,
    PARTICLE_STREAM = 0x47500000,
    UNIT_STREAM = 0x47540000,
    FX_STREAM = 0x47460000
};

static w3dr_result follow_reload(void *user, bool *changed) {
    w3dr_scene *scene = user;
    const struct game *game = game_of(scene);
    if (!game->definitions || game->data_serial == game_data_serial(scene->assets))
        return W3DR_OK;
    *changed = true;
    return game_update(scene);
}

w3dr_result game_start(w3dr_scene *scene) {
    if (game_of(scene))
        return W3DR_OK;
    struct world *world = world_start(scene);
    if (!world || !(world->game = ALLOCATE(scene->host, struct game, 1)))
        return W3DR_ERROR_MEMORY;
    *world->game =
        (struct game){.watcher = {follow_reload, scene},
                      .particles = {.arena.host = scene->host,
                                    .kinds.case_sensitive = true,
                                    .random = random_seeded(scene->seed, PARTICLE_STREAM)},
                      .units.random = random_seeded(scene->seed, UNIT_STREAM),
                      .fx.random = random_seeded(scene->seed, FX_STREAM),
                      .arena.host = scene->host,
                      .names.case_sensitive = true};
    assets_watch(scene->assets, &world->game->watcher);
    return W3DR_OK;
}

w3dr_result game_need(w3dr_scene *scene, uint32_t topics,
                      const struct game_definitions **definitions) {
    return game_data_need(scene->assets, map_of(scene) ? map_of(scene)->overrides : NULL, topics,
                          definitions);
}

w3dr_result game_update(w3dr_scene *scene) {
    TRY(game_start(scene));
    struct game *game = game_of(scene);
    TRY(game_need(scene, GAME_SETTINGS | GAME_OBJECTS, &game->definitions));
    uint64_t map_serial = map_of(scene) ? map_of(scene)->ground.resource.serial : 0;
    bool data_changed = game->data_serial != game_data_serial(scene->assets);
    if (!data_changed && game->map_serial == map_serial)
        return W3DR_OK;
    TRY(lasers_reread(scene));
    TRY(sky_box_reread(scene));
    TRY(units_reread(scene, data_changed));
    game->data_serial = game_data_serial(scene->assets);
    game->map_serial = map_serial;
    return W3DR_OK;
}

w3dr_result game_begin_call(w3dr_scene *scene) {
    scene->steps = 0;
    TRY(game_update(scene));
    return objects_update(scene);
}

w3dr_result game_report_unknown(w3dr_scene *scene, enum game_kind kind, const char *name) {
    bool object = kind == GAME_KIND_OBJECT;
    const char *block = object ? "Object" : kind == GAME_KIND_FX_LIST ? "FXList" : "ParticleSystem";
    const struct game_definitions *definitions;
    TRY(game_need(scene, 0, &definitions));
    for (; definitions; definitions = definitions->below) {
        const struct table *table = &definitions->tables[kind];
        for (uint32_t i = 0; i < table->capacity; i++)
            if (table->entries[i].name && name_equals(table->entries[i].name, name))
                return report(scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                              "there is no %s \"%s\"; letter case counts, so write \"%s\"", block,
                              name, table->entries[i].name);
    }
    return report(scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                  "there is no %s \"%s\"; add the game or mod that has it in Data/INI/%s%s to the "
                  "assets",
                  block, name, block, object ? "" : ".ini");
}

const char *game_keep_name(w3dr_scene *scene, const char *name) {
    struct game *game = game_of(scene);
    const char *kept = table_find(&game->names, name);
    if (kept)
        return kept;
    kept = ARENA_STRING(&game->arena, name);
    return kept && table_set(scene->host, &game->names, kept, (void *)kept) ? kept : NULL;
}

bool game_is_news(w3dr_scene *scene, const char *topic, const char *name) {
    char key[256];
    snprintf(key, sizeof key, "%s: %s", topic, name);
    if (table_find(&game_of(scene)->names, key))
        return false;
    game_keep_name(scene, key);
    return true;
}

w3dr_result game_lacks(w3dr_scene *scene, const char *kind, const char *name,
                       const char *wanted_by) {
    if (assets_note_missing(scene->assets, kind, name) || !game_is_news(scene, kind, name))
        return W3DR_OK;
    return report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, NOWHERE,
                  "%s wants \"%s\", which is not among the %s in the assets", wanted_by, name,
                  kind);
}

static float spot(float u, float v) {
    float inside =
        saturate(1 - 4 * vec2_dot((vec2){u - 0.5F, v - 0.5F}, (vec2){u - 0.5F, v - 0.5F}));
    return inside * inside;
}

static uint32_t paint_bright_spot(float u, float v) {
    float level = spot(u, v) / 2;
    return pack_color((vec3){level, level, level}, 1);
}

static uint32_t paint_dark_spot(float u, float v) {
    float level = 1 - spot(u, v) / 2;
    return pack_color((vec3){level, level, level}, 1);
}

static uint32_t paint_opaque_spot(float u, float v) {
    return pack_color((vec3){1, 1, 1}, spot(u, v));
}

const struct texture *game_sprite(w3dr_scene *scene, const char *name, uint32_t blend,
                                  const char *wanted_by) {
    w3dr_assets *assets = scene->assets;
    if (*name) {
        const struct texture *texture = texture_require(assets, &scene->kept, name, wanted_by);
        if (!texture || !texture->missing)
            return texture;
    }
    if (blend == PARTICLES_ADDED)
        return texture_generate(assets, &scene->kept, "<bright spot>", SPOT_SIDE,
                                paint_bright_spot);
    if (blend == PARTICLES_MULTIPLIED)
        return texture_generate(assets, &scene->kept, "<dark spot>", SPOT_SIDE, paint_dark_spot);
    return texture_generate(assets, &scene->kept, "<opaque spot>", SPOT_SIDE, paint_opaque_spot);
}

uint32_t game_lifetime(w3dr_scene *scene, const struct game_object *object, uint32_t otherwise) {
    const struct game_behavior *update = game_behavior_of(object, BEHAVIOR_LIFETIME);
    uint32_t ticks = update
                         ? ticks_of_ms(draw_from(&game_of(scene)->fx.random, update->lifetime.span))
                         : otherwise;
    return MAX(ticks, 1);
}

/* What a step starts has its first turn in the same tick. */
w3dr_result game_tick(w3dr_scene *scene) {
    struct game *game = game_of(scene);
    if (game->definitions) {
        TRY(game_update(scene));
        TRY(units_tick(scene));
        TRY(remains_tick(scene));
        TRY(flights_tick(scene));
        tracers_tick(&game->fx);
        TRY(objects_update(scene));
        lasers_tick(scene);
    }
    return particles_tick(scene);
}

void game_submit_ground(w3dr_scene *scene, struct draw_list *list) {
    radius_decals_submit(scene, list);
    sky_box_submit(scene, list);
}

void game_submit_effects(w3dr_scene *scene, struct draw_list *list) {
    particles_submit(scene, list);
    for (const struct viewpoint *from = NULL; (from = list_next_viewpoint(list, from));) {
        lasers_submit(scene, list, from);
        streams_submit(scene, list, from);
    }
    tracers_submit(&game_of(scene)->fx, list);
    ropes_submit(scene, list);
    snow_submit(scene, list);
}

box game_bounds(const w3dr_scene *scene) {
    const struct game *game = game_of(scene);
    return box_union(particles_bounds(scene),
                     box_union(lasers_bounds(&game->lasers), tracers_bounds(&game->fx)));
}

bool w3dr_scene_effects_playing(const w3dr_scene *scene) {
    const struct game *game = scene ? game_of(scene) : NULL;
    return game &&
           (particles_playing(scene) || units_playing(&game->units) || remains_playing(scene) ||
            lasers_playing(&game->lasers) || game->fx.tracers.count > 0 ||
            game->flights.items.count > 0 || scene->time < game->fx.pulses_end);
}

void game_free(w3dr_scene *scene) {
    struct game *game = game_of(scene);
    assets_unwatch(scene->assets, &game->watcher);
    units_free(scene->host, &game->units);
    array_free(scene->host, &game->remains.pieces);
    particles_free(scene->host, &game->particles);
    lasers_free(scene->host, &game->lasers);
    flights_free(scene->host, &game->flights);
    array_free(scene->host, &game->fx.tracers);
    array_free(scene->host, &game->placed);
    radius_decals_free(scene->host, &game->radius_decals);
    table_free(scene->host, &game->names);
    arena_free(&game->arena);
    memory_free(scene->host, game);
    world_of(scene)->game = NULL;
}
