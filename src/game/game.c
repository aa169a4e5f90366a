#include "game/game.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "game/map/map.h"

#include <stdio.h>

enum { SPOT_SIDE = 32, PARTICLE_STREAM = 0x47500000, THING_STREAM = 0x47540000 };

w3dr_result game_start(w3dr_scene *scene) {
    if (game_of(scene))
        return W3DR_OK;
    struct world *world = world_start(scene);
    if (!world || !(world->game = ALLOCATE(scene->host, struct game, 1)))
        return W3DR_ERROR_MEMORY;
    game_of(scene)->particles = (struct particle_systems){
        .arena.host = scene->host,
        .kinds.case_sensitive = true,
        .random = random_seeded(scene->seed, PARTICLE_STREAM),
    };
    game_of(scene)->things.random = random_seeded(scene->seed, THING_STREAM);
    return W3DR_OK;
}

w3dr_result game_need(w3dr_scene *scene, uint32_t topics,
                      const struct game_definitions **definitions) {
    return game_data_need(scene->assets, map_of(scene) ? map_of(scene)->overrides : NULL, topics,
                          definitions);
}

w3dr_result game_report_unknown(w3dr_scene *scene, enum game_kind kind, const char *name) {
    bool object = kind == GAME_KIND_OBJECT;
    const char *block = object ? "Object" : "ParticleSystem";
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
                  "there is no %s \"%s\"; add the game or mod that has it in Data/INI/%s to the "
                  "assets",
                  block, name, object ? "Object" : "ParticleSystem.ini");
}

bool game_is_news(w3dr_scene *scene, const char *topic, const char *name) {
    struct game *game = game_of(scene);
    char key[256];
    snprintf(key, sizeof key, "%s %s", topic, name);
    if (table_find(&game->reported, key))
        return false;
    const char *kept = ARENA_STRING(&game->particles.arena, key);
    if (kept)
        table_set(scene->host, &game->reported, kept, game);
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

w3dr_result game_tick(w3dr_scene *scene) {
    TRY(things_tick(scene));
    return particles_tick(scene);
}

void game_free(w3dr_scene *scene) {
    things_free(scene->host, &game_of(scene)->things);
    particles_free(scene->host, &game_of(scene)->particles);
    table_free(scene->host, &game_of(scene)->reported);
    array_free(scene->host, &game_of(scene)->placed);
    memory_free(scene->host, game_of(scene));
    world_of(scene)->game = NULL;
}
