#include "scene/scene.h"

bool pose_cache_reserve(const struct host *host, struct pose_cache *cache, uint32_t pivot_count) {
    cache->holds_pose = false;
    return array_reserve(host, &cache->pivots, pivot_count) &&
           array_reserve(host, &cache->hidden, pivot_count) &&
           array_reserve(host, &cache->reaches, pivot_count);
}

void pose_cache_free(const struct host *host, struct pose_cache *cache) {
    array_free(host, &cache->pivots);
    array_free(host, &cache->hidden);
    array_free(host, &cache->reaches);
}

/* What an object plays, at this moment. An absent animation is the rest pose. */
struct mix {
    const struct animation *animations[2];
    struct frame_pair frames[2];
    float weight;
    bool blends;
};

static struct mix mix_of(const struct object *object, uint64_t time) {
    static const struct animation rest = {.frame_count = 1};
    struct mix mix = {{&rest, &rest}, .weight = object->blend_weight};
    mix.blends = object->playbacks[1].animation || mix.weight > 0;
    for (int i = 0; i < 2; i++) {
        const struct playback *playback = &object->playbacks[i];
        if (playback->animation) {
            mix.animations[i] = playback->animation;
            mix.frames[i] = animation_frames(playback->animation, playback_frame(playback, time),
                                             playback->whole_frames && !mix.blends);
        }
    }
    return mix;
}

static bool mix_moves(const struct mix *mix, uint32_t bone) {
    return animation_moves(mix->animations[0], bone) || animation_moves(mix->animations[1], bone);
}

static transform mix_motion(const struct mix *mix, uint32_t bone) {
    struct motion motion = animation_motion(mix->animations[0], bone, mix->frames[0]);
    if (mix->blends)
        motion = motion_blend(motion, animation_motion(mix->animations[1], bone, mix->frames[1]),
                              mix->weight);
    return transform_of_pose(motion.translation, motion.rotation);
}

static bool mix_shows(const struct mix *mix, uint32_t bone) {
    return animation_shows(mix->animations[0], bone, mix->frames[0]) ||
           (mix->blends && animation_shows(mix->animations[1], bone, mix->frames[1]));
}

/* Controls and the pivots that are asked about both rise, so one cursor finds them all. */
static const transform *control_of(const struct object *object, uint32_t bone, uint32_t *cursor) {
    const struct bone_control *controls = object->controls.items;
    while (*cursor < object->controls.count && controls[*cursor].bone < bone)
        ++*cursor;
    return *cursor < object->controls.count && controls[*cursor].bone == bone
               ? &controls[*cursor].offset
               : NULL;
}

/* `wanted` is NULL for every pivot. */
static struct pose work_out(w3dr_scene *scene, uint32_t index, const uint32_t *wanted,
                            uint32_t count) {
    const struct model *model = scene->objects.placements.items[index].model;
    const struct object *object = &scene->objects.details.items[index];
    transform *pivots = scene->pose_cache.pivots.items;
    bool *hidden = scene->pose_cache.hidden.items;
    struct mix mix = mix_of(object, scene->time);
    bool hides = mix.animations[0]->hides || mix.animations[1]->hides;
    uint32_t cursor = 0;
    for (uint32_t n = 0; n < count; n++) {
        uint32_t i = wanted ? wanted[n] : n;
        const struct pivot *pivot = &model->pivots[i];
        transform place =
            i ? transform_multiply(&pivots[pivot->parent], &pivot->rest) : pivot->rest;
        if (i < model->bone_count && mix_moves(&mix, i)) {
            transform motion = mix_motion(&mix, i);
            place = transform_multiply(&place, &motion);
        }
        const transform *offset = i < model->bone_count ? control_of(object, i, &cursor) : NULL;
        pivots[i] = offset ? transform_multiply(&place, offset) : place;
        hidden[i] = hides && i < model->bone_count && !mix_shows(&mix, i);
    }
    return (struct pose){pivots, hides ? hidden : NULL};
}

static struct pose find_pose(w3dr_scene *scene, uint32_t object, bool whole) {
    const struct placement *placement = &scene->objects.placements.items[object];
    const struct model *model = placement->model;
    struct pose_cache *cache = &scene->pose_cache;
    if (!(placement->flags & OBJECT_POSED))
        return (struct pose){model->rest_pose};
    if (cache->holds_pose && cache->object == object && cache->time == scene->time &&
        (cache->is_whole || !whole))
        return cache->pose;
    cache->holds_pose = true;
    cache->is_whole = whole;
    cache->object = object;
    cache->time = scene->time;
    cache->pose = whole ? work_out(scene, object, NULL, model->pivot_count)
                        : work_out(scene, object, model->carriers, model->carrier_count);
    return cache->pose;
}

struct pose object_pose(w3dr_scene *scene, uint32_t object) {
    return find_pose(scene, object, true);
}

struct pose object_pose_of_parts(w3dr_scene *scene, uint32_t object) {
    return find_pose(scene, object, false);
}

static float track_reach(const struct playback *playback, uint32_t bone) {
    return playback->animation && animation_moves(playback->animation, bone)
               ? playback->animation->tracks[bone].reach
               : 0;
}

/* However its bones turn, a pivot is no farther from the root than the sum of their lengths. */
struct sphere object_reach(w3dr_scene *scene, uint32_t object) {
    const struct placement *placement = &scene->objects.placements.items[object];
    const struct object *details = &scene->objects.details.items[object];
    const struct model *model = placement->model;
    if (!(placement->flags & OBJECT_POSED))
        return sphere_around_box(model->bounds);
    float *reaches = scene->pose_cache.reaches.items;
    float growth = 1;
    uint32_t cursor = 0;
    for (uint32_t n = 0; n < model->carrier_count; n++) {
        uint32_t i = model->carriers[n];
        const struct pivot *pivot = &model->pivots[i];
        const transform *offset = control_of(details, i, &cursor);
        reaches[i] = (i ? reaches[pivot->parent] : 0) +
                     vec3_length(transform_origin(&pivot->rest)) +
                     max_float(track_reach(&details->playbacks[0], i),
                               track_reach(&details->playbacks[1], i)) +
                     (offset ? vec3_length(transform_origin(offset)) : 0);
        growth *= offset ? max_float(transform_scale(offset), 1) : 1;
    }
    float radius = 0;
    for (uint32_t p = 0; p < model->part_count; p++) {
        const struct part *part = &model->parts[p];
        if (!box_is_empty(part->bounds) && part_has_extent(part))
            radius = max_float(reaches[part->pivot] + box_reach(part->bounds), radius);
        for (uint32_t b = 0; part->mesh && b < part->mesh->bone_count; b++) {
            const struct skin_bone *bone = &part->mesh->bones[b];
            radius = max_float(reaches[part_skin_pivot(part, bone->bone)] + box_reach(bone->bounds),
                               radius);
        }
    }
    return (struct sphere){{0, 0, 0}, radius * growth};
}

void object_pose_changed(w3dr_scene *scene, uint32_t object) {
    struct object *details = &scene->objects.details.items[object];
    placement_set_flag(&scene->objects.placements.items[object], OBJECT_POSED,
                       details->playbacks[0].animation || details->playbacks[1].animation ||
                           details->controls.count > 0);
    placement_set_flag(&scene->objects.placements.items[object], OBJECT_PLAYS_ONE,
                       details->playbacks[0].animation && !details->playbacks[1].animation &&
                           details->blend_weight == 0 && details->controls.count == 0);
    scene->pose_cache.holds_pose = false;
    scene->objects.attachments_current = false;
    details->bounds = object_reach(scene, object);
}
