/* An object's sub-objects: describing them, and hiding them by name. */
#include "base/diagnostic.h"
#include "base/text.h"
#include "scene/scene.h"

#include <string.h>

static bool hidden_by_file(const struct part *part) {
    return part->mesh && part->mesh->source->hidden;
}

static uint32_t triangles_of(const struct part *part) {
    return part->mesh ? part->mesh->source->triangle_count : 0;
}

bool object_part_hidden(const w3dr_scene *scene, uint32_t object, uint32_t part) {
    const struct placement *placement = &scene->objects.placements.items[object];
    return placement->flags & OBJECT_PARTS_SWITCHED
               ? scene->objects.details.items[object].hidden_parts.items[part]
               : hidden_by_file(&placement->model->parts[part]);
}

bool object_part_shows(const w3dr_scene *scene, uint32_t object, uint32_t part, uint32_t lod,
                       struct pose pose) {
    const struct placement *placement = &scene->objects.placements.items[object];
    const struct part *shown = &placement->model->parts[part];
    return placement_shows(placement) && part_in_lod(shown, lod) && !pose_hides(pose, shown) &&
           !object_part_hidden(scene, object, part);
}

static bool is_called(const char *full_name, const char *name) {
    return name_equals(full_name, name) || name_equals(name_after_dot(full_name), name);
}

bool part_answers_to(const struct part *part, const char *name) {
    return is_called(part->name, name) || is_called(part->group, name);
}

w3dr_result object_apply_switches(w3dr_scene *scene, uint32_t object) {
    struct placement *placement = &scene->objects.placements.items[object];
    struct object *details = &scene->objects.details.items[object];
    const struct model *model = placement->model;
    placement->flags &= ~(uint32_t)OBJECT_PARTS_SWITCHED;
    if (details->switches.count == 0)
        return W3DR_OK;
    if (!array_resize(scene->host, &details->hidden_parts, model->part_count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t p = 0; p < model->part_count; p++) {
        const struct part *part = &model->parts[p];
        bool hidden = hidden_by_file(part);
        for (uint32_t i = 0; i < details->switches.count; i++) {
            const struct part_switch *setting = &details->switches.items[i];
            /* Showing a nested model does not show what its own file hides. */
            if (part_answers_to(part, setting->name))
                hidden = setting->hidden ||
                         (hidden_by_file(part) && !is_called(part->name, setting->name));
        }
        details->hidden_parts.items[p] = hidden;
        if (hidden != hidden_by_file(part))
            placement->flags |= OBJECT_PARTS_SWITCHED;
    }
    return W3DR_OK;
}

static bool add_switch(const struct host *host, struct object *details, const char *name,
                       bool hidden) {
    char *copy = ALLOCATE(host, char, strlen(name) + 1);
    if (copy && array_push(host, &details->switches, (struct part_switch){copy, hidden}))
        return text_copy(copy, strlen(name) + 1, name);
    memory_free(host, copy);
    return false;
}

w3dr_result object_switch_part(w3dr_scene *scene, uint32_t object, uint32_t part, bool hidden) {
    struct placement *placement = &scene->objects.placements.items[object];
    struct object *details = &scene->objects.details.items[object];
    if (!add_switch(scene->host, details, placement->model->parts[part].name, hidden))
        return W3DR_ERROR_MEMORY;
    if (!(placement->flags & OBJECT_PARTS_SWITCHED))
        return object_apply_switches(scene, object);
    details->hidden_parts.items[part] = hidden;
    return W3DR_OK;
}

/* The latest switch goes last, so that it wins. */
static bool note_switch(const struct host *host, struct object *details, const char *name,
                        bool hidden) {
    struct part_switch *switches = details->switches.items;
    for (uint32_t i = 0; i < details->switches.count; i++)
        if (name_equals(switches[i].name, name)) {
            char *kept = switches[i].name;
            memmove(&switches[i], &switches[i + 1],
                    (details->switches.count - 1 - i) * sizeof *switches);
            switches[details->switches.count - 1] = (struct part_switch){kept, hidden};
            return true;
        }
    return add_switch(host, details, name, hidden);
}

w3dr_result w3dr_object_set_sub_object_hidden(w3dr_scene *scene, w3dr_object object,
                                              const char *name, bool hidden) {
    TRY(object_check(scene, object));
    TRY(assets_check_name(scene->assets, name));
    const struct model *model = scene->objects.placements.items[object.index].model;
    bool known = false;
    for (uint32_t i = 0; i < model->part_count && !known; i++)
        known = part_answers_to(&model->parts[i], name);
    if (!known)
        return W3DR_ERROR_NOT_FOUND;
    if (!note_switch(scene->host, &scene->objects.details.items[object.index], name, hidden))
        return W3DR_ERROR_MEMORY;
    return object_apply_switches(scene, object.index);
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
        .transform = object_world(&scene->objects, object.index),
        .bounds = or_point(object_bounds(scene, object.index), placement->position)};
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
        .dazzle_type = part->class_id == W3DR_CLASS_DAZZLE ? part->object->dazzle_type : "",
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
    const struct material *material = &surface->material;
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
