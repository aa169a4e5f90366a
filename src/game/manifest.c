#include "game/manifest.h"

#include "formats/game_ini_creations.h"
#include "game/game.h"
#include "game/map/marks.h"

#include <stdio.h>

static void want_exactly(struct manifest *manifest, struct wanted wanted) {
    struct arena *arena = &manifest->arena;
    char key[FILE_PATH_SIZE];
    snprintf(key, sizeof key, "%d %d %s\n%s", wanted.kind, wanted.is_required, wanted.name,
             wanted.tree_texture);
    manifest->listed.case_sensitive = true;
    if (table_find(&manifest->listed, key))
        return;
    char *kept = ARENA_STRING(arena, key);
    wanted.name = ARENA_STRING(arena, wanted.name);
    wanted.tree_texture = ARENA_STRING(arena, wanted.tree_texture);
    manifest->is_incomplete |=
        !kept || !wanted.name || !wanted.tree_texture ||
        !table_set(arena->host, &manifest->listed, kept, kept) ||
        !(wanted.kind < WANTED_OBJECT ? array_push(arena->host, &manifest->items, wanted)
                                      : array_push(arena->host, &manifest->blocks, wanted));
}

static void want(struct manifest *manifest, enum wanted_kind kind, const char *name) {
    if (name && *name)
        want_exactly(manifest, (struct wanted){kind, name, ""});
}

static void want_all(struct manifest *manifest, enum wanted_kind kind,
                     const struct game_entry *entry) {
    for (; entry; entry = entry->older)
        want(manifest, kind, entry->name);
}

static void follow_state(struct manifest *manifest, const struct game_state *state) {
    want(manifest, WANTED_MODEL, state->model);
    want_all(manifest, WANTED_ANIMATION, state->animations);
    want_all(manifest, WANTED_PARTICLE_SYSTEM, state->particle_systems);
}

static void follow_draw(struct manifest *manifest, const struct game_draw *draw) {
    for (const struct game_condition_set *set = draw->sets; set; set = set->older)
        follow_state(manifest, set->choice);
    for (const struct game_transition *way = draw->transitions; way; way = way->older)
        follow_state(manifest, way->state);
    if (draw->type == DRAWS_TREE && *draw->model)
        want_exactly(manifest, (struct wanted){WANTED_TREE, draw->model, draw->texture});
    else
        want(manifest, WANTED_MODEL, draw->model);
    want(manifest, WANTED_TEXTURE, draw->tracks);
    if (draw->beam)
        want(manifest, WANTED_TEXTURE, draw->beam->texture);
    for (size_t i = 0; draw->treads && i < COUNT_OF(draw->treads->debris); i++)
        want(manifest, WANTED_PARTICLE_SYSTEM, draw->treads->debris[i]);
    if (!draw->wheels)
        return;
    want(manifest, WANTED_PARTICLE_SYSTEM, draw->wheels->dust);
    want(manifest, WANTED_PARTICLE_SYSTEM, draw->wheels->dirt_spray);
    want(manifest, WANTED_PARTICLE_SYSTEM, draw->wheels->powerslide_spray);
}

static void follow_damage(struct manifest *manifest, const struct game_damage_fx *damage) {
    for (int state = 0; state < GAME_DAMAGE_STATES; state++)
        for (int i = 0; i < GAME_DAMAGE_EFFECTS; i++) {
            const struct game_damage_effect *effect = damage->effects[state][i];
            if (effect)
                want(manifest, effect->is_fx_list ? WANTED_FX_LIST : WANTED_PARTICLE_SYSTEM,
                     effect->name);
        }
}

static void follow_behavior(struct manifest *manifest, const struct game_behavior *behavior) {
    switch (behavior->type) {
    case BEHAVIOR_AI:
        want(manifest, WANTED_FX_LIST, behavior->ai.ignition_fx);
        break;
    case BEHAVIOR_CARRIER:
        want(manifest, WANTED_OBJECT, behavior->payload);
        break;
    case BEHAVIOR_DAMAGE_FX:
        follow_damage(manifest, behavior->damage_fx);
        break;
    case BEHAVIOR_DEATH:
        for (int phase = 0; phase < DEATH_PHASES; phase++) {
            want_all(manifest, WANTED_FX_LIST, behavior->death.lists[DEATH_FX_LISTS][phase]);
            want_all(manifest, WANTED_WEAPON, behavior->death.lists[DEATH_WEAPONS][phase]);
            want_all(manifest, WANTED_CREATION_LIST,
                     behavior->death.lists[DEATH_CREATION_LISTS][phase]);
        }
        want(manifest, WANTED_OBJECT, behavior->death.rubble);
        break;
    case BEHAVIOR_LASER:
        want(manifest, WANTED_PARTICLE_SYSTEM, behavior->laser.muzzle_system);
        want(manifest, WANTED_PARTICLE_SYSTEM, behavior->laser.target_system);
        break;
    case BEHAVIOR_UPGRADE:
        want(manifest, WANTED_CREATION_LIST, behavior->upgrade.creation_list);
        break;
    case BEHAVIOR_NONE:
    case BEHAVIOR_ARC:
    case BEHAVIOR_LIFETIME:
    case BEHAVIOR_SWAY:
        break;
    }
}

static void follow_object(struct manifest *manifest, const struct game_settings *settings,
                          const struct game_object *object) {
    if (!object)
        return;
    want_all(manifest, WANTED_OBJECT, object->variations);
    for (uint32_t i = 0; i < object->draw_count; i++) {
        follow_draw(manifest, object->draws[i]);
        if (object->shadow == SHADOW_DECAL || object->draws[i]->tree_shadow)
            want(manifest, WANTED_TEXTURE, shadow_decal_texture(object, object->draws[i]));
    }
    for (uint32_t i = 0; i < object->behavior_count; i++)
        follow_behavior(manifest, object->behaviors[i]);
    for (const struct game_condition_set *set = object->weapon_sets; set; set = set->older)
        for (int slot = 0; slot < GAME_WEAPON_SLOTS; slot++)
            want(manifest, WANTED_WEAPON,
                 ((const struct game_weapon_set *)set->choice)->weapons[slot]);
    for (int i = 0; i < GAME_DAMAGE_SMOKES; i++)
        want(manifest, WANTED_PARTICLE_SYSTEM, settings->damage_smokes[i].system);
}

static void follow_fx_list(struct manifest *manifest, const struct game_fx_list *list) {
    for (const struct fx_nugget *nugget = list ? list->first : NULL; nugget; nugget = nugget->next)
        if (nugget->type == NUGGET_PARTICLES)
            want(manifest, WANTED_PARTICLE_SYSTEM, nugget->name);
        else if (nugget->type == NUGGET_AT_BONES)
            want(manifest, WANTED_FX_LIST, nugget->name);
        else if (nugget->type == NUGGET_RAY)
            want(manifest, WANTED_OBJECT, nugget->name);
        else if (nugget->type == NUGGET_SCORCH)
            want(manifest, WANTED_TEXTURE, SCORCH_TEXTURE);
}

static void follow_system(struct manifest *manifest, const struct game_particle_system *system) {
    if (!system)
        return;
    if (game_particles_are_sprites(system))
        want(manifest, WANTED_TEXTURE, system->texture);
    want(manifest, WANTED_PARTICLE_SYSTEM, system->slave);
    want(manifest, WANTED_PARTICLE_SYSTEM, system->attached);
}

static void follow_weapon(struct manifest *manifest, const struct game_weapon *weapon) {
    if (!weapon)
        return;
    want(manifest, WANTED_FX_LIST, weapon->fire_fx);
    want(manifest, WANTED_FX_LIST, weapon->detonation_fx);
    want(manifest, WANTED_PARTICLE_SYSTEM, weapon->exhaust);
    want(manifest, WANTED_OBJECT, weapon->projectile);
    want(manifest, WANTED_OBJECT, weapon->laser);
    want(manifest, WANTED_OBJECT, weapon->stream);
}

static void follow_creations(struct manifest *manifest, const struct game_creation_list *list) {
    for (const struct game_creation *made = list ? list->first : NULL; made; made = made->next) {
        want_all(manifest, made->is_debris ? WANTED_MODEL : WANTED_OBJECT, made->names);
        want(manifest, WANTED_PARTICLE_SYSTEM, made->particle_system);
        want(manifest, WANTED_FX_LIST, made->landing_fx);
    }
}

static void follow(struct manifest *manifest, const struct game_definitions *definitions,
                   struct wanted block) {
    if (block.kind == WANTED_OBJECT)
        follow_object(manifest, game_settings(definitions), game_object(definitions, block.name));
    else if (block.kind == WANTED_FX_LIST)
        follow_fx_list(manifest, game_fx_list(definitions, block.name));
    else if (block.kind == WANTED_PARTICLE_SYSTEM)
        follow_system(manifest, game_particle_system(definitions, block.name));
    else if (block.kind == WANTED_WEAPON)
        follow_weapon(manifest, game_weapon(definitions, block.name));
    else
        follow_creations(manifest, game_creation_list(definitions, block.name));
}

static w3dr_result add_block(struct manifest *manifest, w3dr_scene *scene, enum wanted_kind kind,
                             const char *name) {
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS | GAME_OBJECTS, &definitions));
    if (kind == WANTED_OBJECT && !game_object(definitions, name))
        return game_report_unknown(scene, GAME_KIND_OBJECT, name);
    if (kind == WANTED_FX_LIST && !game_fx_list(definitions, name))
        return game_report_unknown(scene, GAME_KIND_FX_LIST, name);
    if (kind == WANTED_PARTICLE_SYSTEM && !game_particle_system(definitions, name))
        return game_report_unknown(scene, GAME_KIND_PARTICLE_SYSTEM, name);
    want(manifest, kind, name);
    while (manifest->blocks.count > 0)
        follow(manifest, definitions, manifest->blocks.items[--manifest->blocks.count]);
    return W3DR_OK;
}

w3dr_result manifest_add(struct manifest *manifest, w3dr_scene *scene, enum wanted_kind kind,
                         const char *name) {
    if (kind < WANTED_OBJECT)
        want_exactly(manifest, (struct wanted){kind, name, "", .is_required = true});
    else
        TRY(add_block(manifest, scene, kind, name));
    return manifest->is_incomplete ? W3DR_ERROR_MEMORY : W3DR_OK;
}

void manifest_free(struct manifest *manifest) {
    const struct host *host = manifest->arena.host;
    table_free(host, &manifest->listed);
    array_free(host, &manifest->items);
    array_free(host, &manifest->blocks);
    arena_free(&manifest->arena);
}
