#include "base/diagnostic.h"
#include "game/game.h"
#include "game/name_list.h"

#include <stdlib.h>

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
    if (!kind->texture && !kind->is_haze && !kind->slave && !kind->attached)
        report(scene->host, DIAGNOSTIC_NOT_DRAWN, NOWHERE,
               "the particle system %s is a DRAWABLE, or has no Shader", name);
    return particle_system_start(scene, kind, &(struct particle_source){*place}, system);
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

/* Sums in doubles, since the mean of many far particles would lose its fraction. */
struct tally {
    const char *name; /* NULL unless a system of it runs */
    uint32_t count;
    double x, y, z, size, angle, alpha, red, green, blue, prominence;
};

#define FAINTEST 0.02F
#define SMOKE_BESIDE_FIRE 0.1F /* how much it catches the eye */

/* From 0 for one that leaves the picture as it is, to 1. */
static float strength_of(const struct game_particle *particle, const struct particle_kind *kind) {
    vec3 color = particle->color;
    if (!kind->texture)
        return kind->is_haze ? 2 * FAINTEST * saturate(particle->alpha) : 0;
    if (kind->rules.blend == PARTICLES_MULTIPLIED)
        return saturate(1 - min_float(color.x, min_float(color.y, color.z)));
    return saturate(kind->rules.blend == PARTICLES_ADDED
                        ? max_float(color.x, max_float(color.y, color.z))
                        : particle->alpha);
}

/* Closer than a system's own bounds, which must hold every corner of every square. */
box particles_bounds(const w3dr_scene *scene) {
    const struct particle_systems *systems = &game_of(scene)->particles;
    box bounds = BOX_EMPTY;
    for (uint32_t s = 0; s < systems->running.count; s++) {
        const struct particle_system *system = systems->running.items[s];
        for (uint32_t i = 0; i < system->particles.count; i++) {
            const struct game_particle *particle = &system->particles.items[i];
            float size = fabsf(particle->size);
            vec3 half = system->kind->rules.ground_aligned ? (vec3){size, size, 0}
                                                           : (vec3){size / 2, size / 2, size / 2};
            if (strength_of(particle, system->kind) > FAINTEST)
                bounds = box_union(bounds, (box){vec3_sub(particle->position, half),
                                                 vec3_add(particle->position, half)});
        }
    }
    return bounds;
}

static void count_system(struct tally *tally, const struct particle_system *system) {
    tally->name = system->kind->name;
    tally->count += system->particles.count;
    for (uint32_t i = 0; i < system->particles.count; i++) {
        const struct game_particle *particle = &system->particles.items[i];
        tally->x += particle->position.x;
        tally->y += particle->position.y;
        tally->z += particle->position.z;
        tally->size += particle->size;
        tally->angle += particle->angle;
        tally->alpha += particle->alpha;
        tally->red += particle->color.x;
        tally->green += max_float(particle->color.y, 0);
        tally->blue += particle->color.z;
        tally->prominence += particle->size * particle->size * strength_of(particle, system->kind) *
                             (system->kind->rules.blend == PARTICLES_ADDED ? 1 : SMOKE_BESIDE_FIRE);
    }
}

static w3dr_particle_census census_of(const struct tally *tally) {
    double count = MAX(tally->count, 1);
    return (w3dr_particle_census){.system = tally->name,
                                  .count = tally->count,
                                  .position = {(float)(tally->x / count), (float)(tally->y / count),
                                               (float)(tally->z / count)},
                                  .size = (float)(tally->size / count),
                                  .angle = (float)(tally->angle / count),
                                  .alpha = (float)(tally->alpha / count),
                                  .color = {(float)(tally->red / count),
                                            (float)(tally->green / count),
                                            (float)(tally->blue / count)},
                                  .prominence = (float)tally->prominence};
}

static int by_name(const void *a, const void *b) {
    return alphabetical(((const struct tally *)a)->name, ((const struct tally *)b)->name);
}

w3dr_result w3dr_scene_list_particles(w3dr_scene *scene, w3dr_particle_visitor visit, void *user) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!visit)
        return bad_argument(scene->host, "a listing needs a visitor");
    if (!game_of(scene))
        return W3DR_OK;
    const struct particle_systems *systems = &game_of(scene)->particles;
    struct tally *tallies = ALLOCATE(scene->host, struct tally, systems->kind_list.count);
    if (!tallies)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < systems->running.count; i++)
        count_system(&tallies[systems->running.items[i]->kind->index], systems->running.items[i]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < systems->kind_list.count; i++)
        if (tallies[i].name)
            tallies[count++] = tallies[i];
    qsort(tallies, count, sizeof *tallies, by_name);
    for (uint32_t i = 0; i < count; i++) {
        w3dr_particle_census census = census_of(&tallies[i]);
        visit(user, &census);
    }
    memory_free(scene->host, tallies);
    return W3DR_OK;
}
