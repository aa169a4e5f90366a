/* What an application can ask of an object and its sub-objects. */
#include "base/diagnostic.h"
#include "scene/scene.h"

static uint32_t triangles_of(const struct part *part) {
    return part->mesh ? part->mesh->source->triangle_count : 0;
}

box object_bounds(w3dr_scene *scene, uint32_t object) {
    const struct placement *placement = &scene->objects.placements.items[object];
    const struct model *model = placement->model;
    struct pose pose = object_pose_of_parts(scene, object);
    uint32_t lod = object_lod(scene, object);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        if (part_has_extent(part) && part_in_lod(part, lod) && !pose_hides(pose, part) &&
            !object_part_hidden(scene, object, i))
            bounds = box_union(bounds, part_bounds(part, pose.pivots));
    }
    transform world = object_world(&scene->objects, object);
    bounds = box_transform(&world, bounds);
    return model->has_effects && scene->effects ? box_union(bounds, effects_bounds(scene, object))
                                                : bounds;
}

w3dr_result object_check_query(w3dr_scene *scene, w3dr_object object, const void *result) {
    TRY(object_check(scene, object));
    return result ? objects_update(scene)
                  : bad_argument(scene->host, "there is nowhere to put the result");
}

static box or_point(box bounds, vec3 point) {
    return box_is_empty(bounds) ? box_around(point, 0) : bounds;
}

w3dr_result w3dr_object_get_info(w3dr_scene *scene, w3dr_object object, w3dr_object_info *info) {
    TRY(object_check_query(scene, object, info));
    const struct placement *placement = &scene->objects.placements.items[object.index];
    const struct model *model = placement->model;
    *info = (w3dr_object_info){
        .name = model->name,
        .hierarchy = model->hierarchy,
        .class_id = model->class_id,
        .bone_count = model->bone_count,
        .sub_object_count = model->part_count,
        .lod_count = model->lod_count,
        .lod = object_lod(scene, object.index),
        .frame = playback_frame(scene->objects.details.items[object.index].playbacks, scene->time),
        .transform = object_unscaled_world(&scene->objects, object.index),
        .bounds = or_point(object_bounds(scene, object.index), placement->position),
        .rest_bounds = or_point(model->bounds, (vec3){0})};
    for (uint32_t i = 0; i < model->part_count; i++)
        if (part_in_lod(&model->parts[i], info->lod))
            info->triangle_count += triangles_of(&model->parts[i]);
    return W3DR_OK;
}

static w3dr_result find_part(w3dr_scene *scene, w3dr_object object, uint32_t index,
                             const void *result, const struct part **part) {
    TRY(object_check_query(scene, object, result));
    const struct model *model = scene->objects.placements.items[object.index].model;
    if (index >= model->part_count)
        return bad_argument(scene->host, "the object has no sub-object of that number");
    *part = &model->parts[index];
    return W3DR_OK;
}

w3dr_result w3dr_object_get_sub_object(w3dr_scene *scene, w3dr_object object, uint32_t index,
                                       w3dr_sub_object_info *info) {
    const struct part *part;
    TRY(find_part(scene, object, index, info, &part));
    struct pose pose = object_pose_of_parts(scene, object.index);
    bool is_skin = part->mesh && part->mesh->source->influences;
    *info = (w3dr_sub_object_info){
        .name = part->name,
        .class_id = part->class_id,
        .bone = part->bone,
        .first_lod = part->first_lod,
        .last_lod = part->last_lod,
        .hidden = object_part_hidden(scene, object.index, index),
        .triangle_count = triangles_of(part),
        .surface_count = part->mesh ? part->mesh->surface_count : 0,
        .dazzle_type =
            part->class_id == W3DR_CLASS_DAZZLE ? part_definition(part)->object->dazzle_type : "",
        .bounds = or_point(is_skin ? part_bounds(part, pose.pivots) : part->bounds, (vec3){0}),
        .transform = object_to_world(&scene->objects, object.index,
                                     &pose.pivots[is_skin ? 0 : part->pivot])};
    return W3DR_OK;
}

static const char *blend_name(const struct w3d_shader *shader) {
    static const char *const by_target[] = {"other",  "additive", "multiply",
                                            "screen", "other",    "alpha"};
    return shader_blends(shader) ? by_target[shader->target] : "opaque";
}

w3dr_result w3dr_object_get_surface(w3dr_scene *scene, w3dr_object object, uint32_t sub_object,
                                    uint32_t index, w3dr_surface_info *info) {
    const struct part *part;
    TRY(find_part(scene, object, sub_object, info, &part));
    if (!part->mesh || index >= part->mesh->surface_count)
        return bad_argument(scene->host, "the sub-object has no surface of that number");
    const struct surface *surface = &part->mesh->surfaces[index];
    const struct material *material = surface->material;
    *info = (w3dr_surface_info){.pass = material->pass,
                                .triangle_count = surface->triangle_count,
                                .blend = blend_name(&material->shader),
                                .alpha_test = material->shader.alpha_test,
                                .two_sided = material->two_sided,
                                .sorted = material->sorted};
    for (int s = 0; s < W3D_STAGES; s++) {
        const struct texture *texture = material->textures[s];
        if (s == 1 && !texture)
            texture = material->normal_map;
        info->textures[s] = texture ? texture->name : "";
        info->texture_missing[s] = texture && texture->missing;
        const struct w3d_mapper *mapper = &material->mappers[s];
        info->animated |= mapper->speed != 0 || mapper->rate.x != 0 || mapper->rate.y != 0;
    }
    return W3DR_OK;
}
