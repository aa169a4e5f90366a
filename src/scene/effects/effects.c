#include "scene/effects/effects.h"

#include "assets/texture.h"
#include "base/diagnostic.h"
#include "base/random.h"
#include "scene/effects/keys.h"

enum { STEPS_AN_EFFECT = 8 };

w3dr_result effect_find_texture(w3dr_assets *assets, struct model *model, const struct part *part,
                                const struct texture **texture) {
    const struct w3d_object *definition = part_definition(part)->object;
    const char *name = part->class_id == W3DR_CLASS_EMITTER ? definition->emitter->texture
                                                            : definition->shape->texture;
    *texture = *name ? texture_require(assets, &model->resource.uses, name, part->file) : NULL;
    return *texture || !*name ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result start_effect(w3dr_scene *scene, struct model *model, struct effect *effect) {
    const struct part *part = &model->parts[effect->part];
    const struct w3d_object *definition = part_definition(part)->object;
    bool is_emitter = part->class_id == W3DR_CLASS_EMITTER;
    effect->start_time = scene->time;
    if (is_emitter) {
        struct random random = random_seeded(scene->seed, scene->effects->emitters_made++);
        effect->emitter = (struct emitter){definition->emitter, random_u32(&random), scene->time};
    }
    return effect_find_texture(scene->assets, model, part, &effect->texture);
}

w3dr_result effects_add(w3dr_scene *scene, uint32_t object) {
    if (!scene->effects)
        scene->effects = ALLOCATE(scene->host, struct effects, 1);
    struct effects *effects = scene->effects;
    if (!effects || (object >= effects->by_object.count &&
                     !array_resize(scene->host, &effects->by_object, (size_t)object + 1)))
        return W3DR_ERROR_MEMORY;
    effects_remove(scene, object);

    struct model *model = scene->objects.placements.items[object].model;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++)
        count += part_is_effect(&model->parts[i]);
    struct effect_list *list = &effects->by_object.items[object];
    list->items = ALLOCATE(scene->host, struct effect, count);
    w3dr_result result = list->items ? W3DR_OK : W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < model->part_count && result == W3DR_OK; i++) {
        if (!part_is_effect(&model->parts[i]))
            continue;
        list->items[list->count].part = i;
        result = start_effect(scene, model, &list->items[list->count++]);
    }
    if (result != W3DR_OK)
        effects_remove(scene, object);
    return result;
}

static struct effect_list effects_of(const w3dr_scene *scene, uint32_t object) {
    const struct effects *effects = scene->effects;
    return effects && object < effects->by_object.count ? effects->by_object.items[object]
                                                        : (struct effect_list){0};
}

void effects_remove(w3dr_scene *scene, uint32_t object) {
    struct effect_list list = effects_of(scene, object);
    if (!list.items)
        return;
    for (uint32_t i = 0; i < list.count; i++) {
        scene->particle_count -= list.items[i].emitter.particle_count;
        emitter_free(scene->host, &list.items[i].emitter);
    }
    memory_free(scene->host, list.items);
    scene->effects->by_object.items[object] = (struct effect_list){0};
}

void effects_free(w3dr_scene *scene) {
    for (uint32_t object = 0; object < scene->effects->by_object.count; object++)
        effects_remove(scene, object);
    array_free(scene->host, &scene->effects->by_object);
    memory_free(scene->host, scene->effects);
    scene->effects = NULL;
}

struct effect_place effect_locate(w3dr_scene *scene, uint32_t object, uint32_t lod,
                                  const struct effect *effect) {
    const struct placement *placement = &scene->objects.placements.items[object];
    const struct part *part = &placement->model->parts[effect->part];
    struct pose pose = object_pose(scene, object);
    return (struct effect_place){
        part, object_to_world(&scene->objects, object, &pose.pivots[part->pivot]),
        object_part_shows(scene, object, effect->part, lod, pose)};
}

static w3dr_result tick_emitter(w3dr_scene *scene, uint32_t object, struct emitter *emitter,
                                const struct effect_place *place) {
    uint32_t budget = scene->host->limits.particles;
    const struct model *model = scene->objects.placements.items[object].model;
    struct emitter_step step = {.time = scene->time,
                                .tick_ms = scene->tick_ms,
                                .world = place->world,
                                .shows = place->shows,
                                .starts_late = model->class_id != W3DR_CLASS_EMITTER,
                                .room = budget - MIN(scene->particle_count, budget)};
    bool starved = false;
    scene->particle_count -= emitter->particle_count;
    w3dr_result result = emitter_tick(scene->host, emitter, &step, &starved);
    scene->particle_count += emitter->particle_count;
    if (starved && !scene->effects->budget_reported) {
        scene->effects->budget_reported = true;
        report(scene->host, DIAGNOSTIC_PARTICLE_BUDGET, IN_FILE(place->part->file),
               "the emitter %s was cut short at %u particles in the scene; raise the limit "
               "\"particles\" to see them all",
               place->part->name, budget);
    }
    return result;
}

w3dr_result effects_tick(w3dr_scene *scene) {
    for (uint32_t object = 0; object < scene->effects->by_object.count; object++) {
        struct effect_list list = scene->effects->by_object.items[object];
        TRY(scene_spend(scene, (uint64_t)list.count * STEPS_AN_EFFECT));
        for (uint32_t i = 0; i < list.count; i++) {
            struct effect *effect = &list.items[i];
            struct effect_place place =
                effect_locate(scene, object, object_lod(scene, object), effect);
            if (effect->emitter.definition) {
                TRY(tick_emitter(scene, object, &effect->emitter, &place));
                continue;
            }
            if (effect->was_hidden)
                effect->start_time = scene->time;
            effect->was_hidden = !place.shows;
        }
    }
    return W3DR_OK;
}

float shape_phase(const struct w3d_shape *shape, const struct effect *effect, uint64_t time) {
    if (shape->duration <= 0)
        return 1;
    if (effect->was_hidden)
        return 0;
    double phase = (double)(time - effect->start_time) / 1000 / as_written(shape->duration);
    if (shape->loops && phase > 1)
        phase -= ceil(phase) - 1;
    return (float)fmin(phase, FLT_MAX);
}

static float longest(vec3 radii, vec3 scale) {
    vec3 v = vec3_mul(radii, scale);
    return max_float(fabsf(v.x), max_float(fabsf(v.y), fabsf(v.z)));
}

float shape_radius(const struct w3d_object *object, float phase) {
    const struct w3d_shape *shape = object->shape;
    if (object->kind == W3D_SPHERE)
        return longest(shape->radii, keys_vector(&shape->scale, phase));
    return max_float(longest((vec3){shape->inner_radii.x, shape->inner_radii.y, 0},
                             keys_vector(&shape->inner_scale, phase)),
                     longest((vec3){shape->outer_radii.x, shape->outer_radii.y, 0},
                             keys_vector(&shape->outer_scale, phase)));
}

static box particle_bounds(const w3dr_scene *scene, const struct emitter *emitter) {
    box bounds = BOX_EMPTY;
    struct particle_walk walk = particles_begin(emitter, scene->time, scene->tick_ms);
    for (struct particle particle; particles_next(&walk, &particle);) {
        float radius = particle_radius(emitter->definition, &particle);
        bounds = box_union(bounds, box_around(particle.position, radius));
        if (emitter->definition->mode >= W3D_PARTICLE_TETRAHEDRA)
            bounds = box_union(bounds, box_around(particle.tail, radius));
    }
    return bounds;
}

box effects_bounds(w3dr_scene *scene, uint32_t object) {
    box bounds = BOX_EMPTY;
    struct effect_list list = effects_of(scene, object);
    for (uint32_t i = 0; i < list.count; i++) {
        const struct effect *effect = &list.items[i];
        struct effect_place place = effect_locate(scene, object, object_lod(scene, object), effect);
        if (effect->emitter.definition) {
            bounds = box_union(bounds, particle_bounds(scene, &effect->emitter));
        } else if (place.shows) {
            const struct w3d_object *shape = part_definition(place.part)->object;
            float radius = shape_radius(shape, shape_phase(shape->shape, effect, scene->time)) *
                           transform_scale(&place.world);
            if (isfinite(radius))
                bounds = box_union(bounds, box_around(transform_origin(&place.world), radius));
        }
    }
    return bounds;
}
