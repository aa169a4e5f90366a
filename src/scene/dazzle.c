#include "scene/dazzle.h"

#include "base/diagnostic.h"
#include "scene/scene.h"

struct dazzle_curve dazzle_curve_of(const w3dr_dazzle_type *type) {
    return (struct dazzle_curve){.glare_intensity = type->glare_intensity,
                                 .glare_intensity_pow = type->glare_intensity_pow,
                                 .glare_size_pow = type->glare_size_pow,
                                 .glare_area = type->glare_area,
                                 .direction_area = type->direction_area,
                                 .halo_intensity = type->halo_intensity,
                                 .halo_intensity_pow = type->halo_intensity_pow,
                                 .fade_start = type->fades ? type->fadeout_start : FLT_MAX,
                                 .fade_end = type->fades ? type->fadeout_end : FLT_MAX};
}

bool dazzle_is_on(const w3dr_dazzle_type *type, uint64_t age_ms) {
    return type->blink_period <= 0 ||
           (float)(fmod((double)age_ms, as_written(type->blink_period) * 1000) / 1000) <=
               type->blink_on_time;
}

w3dr_dazzle_intensity w3dr_dazzle_evaluate(const w3dr_dazzle_type *type, w3dr_vec3 look,
                                           w3dr_vec3 offset, w3dr_vec3 beam) {
    float span = vec3_length(offset);
    if (!type || !(span > 0))
        return (w3dr_dazzle_intensity){0};
    vec3 result = dazzle_intensities(dazzle_curve_of(type), span, vec3_dot(offset, look) / span,
                                     -vec3_dot(look, beam));
    return (w3dr_dazzle_intensity){result.x, result.y, result.z};
}

w3dr_result object_match_dazzles(w3dr_scene *scene, uint32_t object, uint32_t count) {
    struct objects *objects = &scene->objects;
    /* With the room made first, `link` stays good. */
    if (count > 0 && !array_reserve(scene->host, &objects->dazzles,
                                    (size_t)objects->dazzle_handles.generations.count + count))
        return W3DR_ERROR_MEMORY;
    uint32_t *link = &objects->placements.items[object].first_dazzle;
    for (; count > 0; count--, link = &objects->dazzles.items[*link].next) {
        uint32_t index;
        uint32_t generation;
        if (*link != NO_DAZZLE)
            continue;
        if (!handles_take(scene->host, &objects->dazzle_handles, &index, &generation))
            return W3DR_ERROR_MEMORY;
        objects->dazzles.count = objects->dazzle_handles.generations.count;
        objects->dazzles.items[index] = (struct dazzle){scene->time, NO_DAZZLE, DAZZLE_UNTINTED};
        *link = index;
    }
    for (uint32_t spare = *link; spare != NO_DAZZLE; spare = objects->dazzles.items[spare].next)
        handles_release(&objects->dazzle_handles, spare);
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
    if (!tint || !vec3_is_finite(vec3_of_color(tint->glare)) ||
        !vec3_is_finite(vec3_of_color(tint->halo)) || !isfinite(tint->scale) ||
        !isfinite(tint->lensflare))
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
