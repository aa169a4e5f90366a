#include "base/diagnostic.h"
#include "game/game.h"
#include "game/map/map.h"

#define DEFINING_FILE "ParticleSystem.ini"

/* A new kind is only listed here, and read later: a chain of names then needs no recursion. */
static w3dr_result list_kind(w3dr_scene *scene, const char *name, struct particle_kind **kind) {
    struct particle_systems *systems = &game_of(scene)->particles;
    *kind = table_find(&systems->kinds, name);
    if (*kind)
        return W3DR_OK;
    struct particle_kind *added = ARENA_NEW(&systems->arena, struct particle_kind, 1);
    if (!added)
        return W3DR_ERROR_MEMORY;
    added->index = systems->kind_list.count;
    added->name = ARENA_STRING(&systems->arena, name);
    if (!added->name ||
        !array_reserve(scene->host, &systems->kind_list, systems->kind_list.count + 1) ||
        !table_set(scene->host, &systems->kinds, added->name, added))
        return W3DR_ERROR_MEMORY;
    *kind = systems->kind_list.items[systems->kind_list.count++] = added;
    return W3DR_OK;
}

static w3dr_result link_kind(w3dr_scene *scene, const struct game_definitions *definitions,
                             const char *from, const char *name, struct particle_kind **kind) {
    *kind = NULL;
    if (*name && game_particle_system(definitions, name))
        return list_kind(scene, name, kind);
    if (*name && !assets_note_missing(scene->assets, "particle systems", name))
        report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, IN_FILE(DEFINING_FILE),
               "the particle system \"%s\" starts \"%s\", which is not defined", from, name);
    return W3DR_OK;
}

static w3dr_result read_kind(w3dr_scene *scene, const struct game_definitions *definitions,
                             struct particle_kind *kind) {
    const struct game_particle_system *rules = game_particle_system(definitions, kind->name);
    *kind = (struct particle_kind){kind->name, kind->index, .defined = rules != NULL};
    kind->keys = particle_keys_of(rules ? rules : &kind->rules);
    if (!rules)
        return W3DR_OK;
    kind->rules = *rules;
    kind->is_haze = game_particles_are_haze(rules);
    kind->rules.texture = kind->rules.slave = kind->rules.attached = NULL;
    if (game_particles_are_sprites(rules)) {
        kind->texture = game_sprite(scene, rules->texture, rules->blend, DEFINING_FILE);
        if (!kind->texture)
            return W3DR_ERROR_MEMORY;
        kind->material = particle_material(kind->texture, rules->blend);
    }
    TRY(link_kind(scene, definitions, kind->name, rules->slave, &kind->slave));
    return link_kind(scene, definitions, kind->name, rules->attached, &kind->attached);
}

w3dr_result particle_kinds_update(w3dr_scene *scene) {
    struct particle_systems *systems = &game_of(scene)->particles;
    uint64_t map_serial = map_of(scene) ? map_of(scene)->ground.resource.serial : 0;
    if (systems->data_serial != game_data_serial(scene->assets) ||
        systems->map_serial != map_serial)
        systems->kinds_read = 0;
    if (systems->kinds_read == systems->kind_list.count)
        return W3DR_OK;

    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS | GAME_PARTICLES, &definitions));
    systems->data_serial = game_data_serial(scene->assets);
    systems->map_serial = map_serial;
    systems->scale = game_settings(definitions)->particle_scale;
    for (; systems->kinds_read < systems->kind_list.count; systems->kinds_read++)
        TRY(read_kind(scene, definitions, systems->kind_list.items[systems->kinds_read]));
    return W3DR_OK;
}

w3dr_result particle_kind_find(w3dr_scene *scene, const char *name, struct particle_kind **kind) {
    TRY(list_kind(scene, name, kind));
    TRY(particle_kinds_update(scene));
    if ((*kind)->defined)
        return W3DR_OK;
    /* Mods keep some in the files of their objects, which may not have been read. */
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_OBJECTS, &definitions));
    TRY(read_kind(scene, definitions, *kind));
    return particle_kinds_update(scene);
}
