#include "scene/scene.h"

void object_posture(const w3dr_scene *scene, uint32_t object, struct posture *posture) {
    *posture = (struct posture){0};
    if (!(scene->objects.placements.items[object].flags & OBJECT_POSED))
        return;
    const struct object *details = &scene->objects.details.items[object];
    const struct playback *playbacks = details->playbacks;
    posture->animations[0] = playbacks[0].animation;
    posture->animations[1] = playbacks[1].animation;
    posture->weight = details->blend_weight;
    posture->control_count = details->controls.count;
    posture->controls = details->controls.items;
    for (int i = 0; i < 2; i++)
        if (playbacks[i].animation)
            posture_set_frame(posture, i, playback_frame(&playbacks[i], scene->time),
                              playbacks[i].whole_frames);
}

static struct pose find_pose(w3dr_scene *scene, uint32_t object, bool whole) {
    const struct model *model = scene->objects.placements.items[object].model;
    struct pose_cache *cache = &scene->pose_cache;
    if (cache->holds_pose && cache->object == object && cache->time == scene->time &&
        (cache->is_whole || !whole))
        return cache->pose;
    struct posture posture;
    object_posture(scene, object, &posture);
    if (posture_is_rest(&posture))
        return (struct pose){model->rest_pose};
    cache->holds_pose = true;
    cache->is_whole = whole;
    cache->object = object;
    cache->time = scene->time;
    cache->pose =
        pose_of(&cache->buffer, model, &posture, whole ? all_pivots(model) : model->used_pivots);
    return cache->pose;
}

struct pose object_pose(w3dr_scene *scene, uint32_t object) {
    return find_pose(scene, object, true);
}

struct pose object_pose_of_parts(w3dr_scene *scene, uint32_t object) {
    return find_pose(scene, object, false);
}

bool object_part_shows(const w3dr_scene *scene, uint32_t object, uint32_t part, uint32_t lod,
                       struct pose pose) {
    const struct placement *placement = &scene->objects.placements.items[object];
    const struct part *shown = &placement->model->parts[part];
    return placement_shows(placement) && part_in_lod(shown, lod) && !pose_hides(pose, shown) &&
           !part_is_hidden(placement->model, object_hidden_parts(&scene->objects, object), part);
}

void object_controls_changed(w3dr_scene *scene, uint32_t object) {
    struct placement *placement = &scene->objects.placements.items[object];
    struct object *details = &scene->objects.details.items[object];
    const struct animation *const plays[2] = {details->playbacks[0].animation,
                                              details->playbacks[1].animation};
    bool is_posed = plays[0] || plays[1] || details->controls.count > 0;
    if (is_posed && !(placement->flags & OBJECT_POSED))
        details->reach = model_reach(&scene->pose_cache.buffer, placement->model, plays);
    placement_set_flag(placement, OBJECT_POSED, is_posed);
    details->bounds = is_posed ? sphere_of_reach(details->reach.drawn, details->controls.items,
                                                 details->controls.count)
                               : sphere_around_box(placement->model->bounds);
    scene->pose_cache.holds_pose = false;
    scene->objects.current = 0;
}

void object_measure(w3dr_scene *scene, uint32_t object) {
    scene->objects.placements.items[object].flags &= ~(uint32_t)OBJECT_POSED;
    object_controls_changed(scene, object);
}

void object_set_playbacks(w3dr_scene *scene, uint32_t object, const struct playback playbacks[2],
                          float weight) {
    struct object *details = &scene->objects.details.items[object];
    const struct animation *before[2] = {details->playbacks[0].animation,
                                         details->playbacks[1].animation};
    details->blend_weight = weight;
    for (int i = 0; i < 2; i++) {
        resource_hold(playbacks[i].animation);
        details->playbacks[i] = playbacks[i];
    }
    if (before[0] == playbacks[0].animation && before[1] == playbacks[1].animation)
        object_controls_changed(scene, object);
    else
        object_measure(scene, object);
    resource_drop(before[0]);
    resource_drop(before[1]);
}
