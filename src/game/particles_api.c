#include "base/diagnostic.h"
#include "game/game.h"

static w3dr_result check_transform(const w3dr_scene *scene, const transform *emitter) {
    if (emitter && transform_is_finite(emitter))
        return W3DR_OK;
    return bad_argument(scene->host, "a particle system needs a transform of finite numbers");
}

w3dr_result w3dr_particle_system_create(w3dr_scene *scene, const char *name,
                                        const w3dr_transform *place, w3dr_particle_system *system) {
    w3dr_particle_system unwanted;
    system = system ? system : &unwanted;
    *system = (w3dr_particle_system){0};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!name)
        return bad_argument(scene->host, "a particle system needs a name");
    TRY(check_transform(scene, place));
    TRY(game_start(scene));
    struct particle_kind *kind;
    TRY(particle_kind_find(scene, name, &kind));
    if (!kind->defined)
        return game_report_unknown(scene, GAME_KIND_PARTICLE_SYSTEM, name);
    if (!kind->texture && !kind->slave && !kind->attached)
        report(scene->host, DIAGNOSTIC_NOT_DRAWN, NOWHERE,
               "the particle system %s is heat haze, a DRAWABLE, or has no Shader", name);
    return particle_system_start(scene, kind, (struct particle_source){*place}, system);
}

/* To the application, a system that it has destroyed is gone. */
static w3dr_result find_system(const w3dr_scene *scene, w3dr_particle_system handle,
                               struct particle_system **system) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    *system = particle_system_of(scene, handle);
    if (*system && !(*system)->destroyed)
        return W3DR_OK;
    stale_handle(scene->host, "particle system");
    return W3DR_ERROR_STALE_HANDLE;
}

w3dr_result w3dr_particle_system_set_transform(w3dr_scene *scene, w3dr_particle_system system,
                                               const w3dr_transform *place) {
    struct particle_system *found;
    TRY(find_system(scene, system, &found));
    TRY(check_transform(scene, place));
    found->source.emitter = *place;
    return W3DR_OK;
}

w3dr_result w3dr_particle_system_destroy(w3dr_scene *scene, w3dr_particle_system system) {
    struct particle_system *found;
    TRY(find_system(scene, system, &found));
    found->destroyed = true;
    particle_system_finish(scene, system);
    return W3DR_OK;
}

uint32_t w3dr_scene_particle_count(const w3dr_scene *scene) {
    return scene ? scene->particle_count : 0;
}
