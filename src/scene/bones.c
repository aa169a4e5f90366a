/* Bones from outside: asking about them, turning them, and hanging objects from them. */
#include "base/diagnostic.h"
#include "scene/scene.h"

#include <string.h>

static const struct model *model_of(const w3dr_scene *scene, w3dr_object object) {
    return scene->objects.placements.items[object.index].model;
}

static w3dr_result check_bone(w3dr_scene *scene, w3dr_object object, uint32_t bone) {
    TRY(object_check(scene, object));
    return bone < model_of(scene, object)->bone_count
               ? W3DR_OK
               : bad_argument(scene->host, "the object has no bone of that number");
}

w3dr_result w3dr_object_find_bone(w3dr_scene *scene, w3dr_object object, const char *name,
                                  uint32_t *bone) {
    TRY(object_check(scene, object));
    if (!name || !bone)
        return bad_argument(scene->host, "finding a bone needs a name, and a place for the result");
    uint32_t found = model_bone_named(model_of(scene, object), name);
    *bone = found == UINT32_MAX ? 0 : found;
    return found == UINT32_MAX ? W3DR_ERROR_NOT_FOUND : W3DR_OK;
}

w3dr_result w3dr_object_get_bone(w3dr_scene *scene, w3dr_object object, uint32_t bone,
                                 w3dr_bone_info *info) {
    TRY(check_bone(scene, object, bone));
    TRY(object_check_query(scene, object, info));
    const struct pivot *pivot = &model_of(scene, object)->pivots[bone];
    struct pose pose = object_pose(scene, object.index);
    *info = (w3dr_bone_info){pivot->name, bone ? (int32_t)pivot->parent : -1,
                             !pose.hidden || !pose.hidden[bone],
                             object_to_world(&scene->objects, object.index, &pose.pivots[bone])};
    return W3DR_OK;
}

w3dr_result w3dr_object_control_bone(w3dr_scene *scene, w3dr_object object, uint32_t bone,
                                     const w3dr_transform *offset) {
    TRY(check_bone(scene, object, bone));
    if (offset && !transform_is_finite(offset))
        return bad_argument(scene->host, "a bone's offset must be finite");
    struct object *details = &scene->objects.details.items[object.index];
    if (!offset && details->controls.count == 0)
        return W3DR_OK;
    if (!array_reserve(scene->host, &details->controls, details->controls.count + 1))
        return W3DR_ERROR_MEMORY;
    w3dr_bone_control *at = details->controls.items;
    w3dr_bone_control *end = at + details->controls.count;
    while (at < end && at->bone < bone)
        at++;
    w3dr_bone_control *later = at + (at < end && at->bone == bone);
    w3dr_bone_control *moved = at + (offset != NULL);
    memmove(moved, later, (size_t)(end - later) * sizeof *at);
    details->controls.count = (uint32_t)(moved - details->controls.items + (end - later));
    if (offset)
        *at = (w3dr_bone_control){bone, *offset};
    object_controls_changed(scene, object.index);
    return W3DR_OK;
}

static void detach(w3dr_scene *scene, uint32_t object) {
    scene->objects.placements.items[object].flags &=
        ~(uint32_t)(OBJECT_ATTACHED | OBJECT_HIDDEN_WITH_PARENT);
    scene->objects.details.items[object].parent = (w3dr_object){0};
}

/* Parents first. `depth` guards the stack against a chain that was joined from long pieces. */
static void follow(w3dr_scene *scene, uint32_t object, uint32_t depth) {
    struct objects *objects = &scene->objects;
    struct placement *placement = &objects->placements.items[object];
    struct object *details = &objects->details.items[object];
    if (!(placement->flags & OBJECT_ATTACHED) || details->followed_in == objects->follow_round ||
        depth > scene->host->limits.nesting)
        return;
    details->followed_in = objects->follow_round;
    if (!object_exists(scene, details->parent)) {
        detach(scene, object);
        return;
    }
    follow(scene, details->parent.index, depth + 1);
    const struct placement *parent = &objects->placements.items[details->parent.index];
    uint32_t bone = details->parent_bone < parent->model->bone_count ? details->parent_bone : 0;
    struct pose pose = object_pose(scene, details->parent.index);
    transform on_bone = transform_multiply(&pose.pivots[bone], &details->local);
    transform world = object_to_world(objects, details->parent.index, &on_bone);
    object_set_world(objects, object, &world);
    placement_set_flag(placement, OBJECT_HIDDEN_WITH_PARENT,
                       !placement_shows(parent) || (pose.hidden && pose.hidden[bone]));
}

void objects_follow_parents(w3dr_scene *scene) {
    struct objects *objects = &scene->objects;
    objects->follow_round++;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < objects->attached.count; i++) {
        w3dr_object object = objects->attached.items[i];
        if (!object_exists(scene, object))
            continue;
        follow(scene, object.index, 0);
        bool attached = objects->placements.items[object.index].flags & OBJECT_ATTACHED;
        objects->details.items[object.index].is_listed_as_attached = attached;
        if (attached)
            objects->attached.items[kept++] = object;
    }
    objects->attached.count = kept;
    objects->current |= DERIVED_ATTACHMENTS;
}

static w3dr_result check_ancestors(w3dr_scene *scene, w3dr_object object, w3dr_object parent) {
    for (uint32_t depth = 1; object_exists(scene, parent); depth++) {
        if (parent.index == object.index)
            return bad_argument(scene->host, "an object cannot hang from itself or its own child");
        TRY(CHECK_LIMIT(scene->host, NOWHERE, "attached objects in a chain", depth, nesting));
        parent = scene->objects.details.items[parent.index].parent;
    }
    return W3DR_OK;
}

w3dr_result w3dr_object_attach(w3dr_scene *scene, w3dr_object object, w3dr_object parent,
                               uint32_t bone) {
    TRY(object_check(scene, object));
    struct objects *objects = &scene->objects;
    if (parent.index == 0 && parent.generation == 0) {
        TRY(objects_update(scene));
        detach(scene, object.index);
        objects->current = 0;
        return W3DR_OK;
    }
    TRY(check_bone(scene, parent, bone));
    TRY(check_ancestors(scene, object, parent));
    struct placement *placement = &objects->placements.items[object.index];
    struct object *details = &objects->details.items[object.index];
    if (!details->is_listed_as_attached && !array_push(scene->host, &objects->attached, object))
        return W3DR_ERROR_MEMORY;
    if (!(placement->flags & OBJECT_ATTACHED))
        details->local = object_unscaled_world(objects, object.index);
    placement->flags |= OBJECT_ATTACHED;
    details->is_listed_as_attached = true;
    details->parent = parent;
    details->parent_bone = bone;
    objects->details.items[parent.index].has_had_children = true;
    objects->current = 0;
    return W3DR_OK;
}
