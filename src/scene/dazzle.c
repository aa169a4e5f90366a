/* The dazzles of objects: their tints and their ages. */
#include "base/diagnostic.h"
#include "draw/dazzles.h"
#include "scene/scene.h"

w3dr_result object_match_dazzles(w3dr_scene *scene, uint32_t object, uint32_t count) {
    struct objects *objects = &scene->objects;
    /* With the room made first, `link` stays good. */
    if (count > 0 && !array_reserve(scene->host, &objects->dazzles,
                                    (size_t)objects->dazzle_handles.generations.count + count))
        return W3DR_ERROR_MEMORY;
    struct resources *resources = &scene->assets->resources;
    struct placement *placement = &objects->placements.items[object];
    uint32_t *link = &placement->first_dazzle;
    for (; count > 0; count--, link = &objects->dazzles.items[*link].next) {
        uint32_t index;
        uint32_t generation;
        if (*link != NO_DAZZLE)
            continue;
        w3dr_afterglow afterglow;
        TRY(afterglow_take(resources, &afterglow));
        if (!handles_take(scene->host, &objects->dazzle_handles, &index, &generation)) {
            handles_release(&resources->afterglows, afterglow.index);
            return W3DR_ERROR_MEMORY;
        }
        objects->dazzles.count = objects->dazzle_handles.generations.count;
        objects->dazzles.items[index] =
            (struct dazzle){scene->time, NO_DAZZLE, afterglow, DAZZLE_UNTINTED};
        if (link == &placement->first_dazzle)
            placement->afterglow = afterglow_name(afterglow.index, afterglow.generation);
        *link = index;
    }
    for (uint32_t spare = *link; spare != NO_DAZZLE; spare = objects->dazzles.items[spare].next) {
        handles_release(&resources->afterglows, objects->dazzles.items[spare].afterglow.index);
        handles_release(&objects->dazzle_handles, spare);
    }
    *link = NO_DAZZLE;
    return W3DR_OK;
}

w3dr_result w3dr_dazzle_create(w3dr_scene *scene, const char *type, w3dr_object *object) {
    if (object)
        *object = (w3dr_object){0};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    TRY(assets_check_name(scene->assets, type));
    struct model *model;
    TRY(model_find_dazzle(scene->assets, type, &model));
    return object_create(scene, model, object);
}

w3dr_result w3dr_dazzle_set_tint(w3dr_scene *scene, w3dr_object object, const char *sub_object,
                                 const w3dr_dazzle_tint *tint) {
    TRY(object_check(scene, object));
    if (!tint || !dazzle_tint_is_sound(tint))
        return bad_argument(scene->host, "a tint must be given, and be finite");
    struct placement *placement = &scene->objects.placements.items[object.index];
    const struct model *model = placement->model;
    w3dr_result result = sub_object ? W3DR_ERROR_NOT_FOUND : W3DR_OK;
    uint32_t index = placement->first_dazzle;
    for (uint32_t i = 0; i < model->dazzle_count; i++) {
        struct dazzle *dazzle = &scene->objects.dazzles.items[index];
        if (!sub_object || part_answers_to(&model->parts[model->dazzle_parts[i]], sub_object)) {
            dazzle->tint = *tint;
            placement->flags |= OBJECT_TINTED;
            result = W3DR_OK;
        }
        index = dazzle->next;
    }
    return result;
}

w3dr_result w3dr_scene_set_dazzle_options(w3dr_scene *scene, const w3dr_dazzle_options *options) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    w3dr_dazzle_options given = options ? *options : (w3dr_dazzle_options){0};
    TRY(CHECK_RESERVED(scene->host, &given));
    if ((unsigned)given.style > W3DR_DAZZLE_BILLBOARD ||
        (unsigned)given.occlusion > W3DR_OCCLUSION_DEPTH)
        return bad_argument(scene->host, "there is no such dazzle style or occlusion");
    scene->dazzle_options = given;
    return W3DR_OK;
}
