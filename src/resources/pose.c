#include "resources/pose.h"

#include <assert.h>

bool pose_buffer_reserve(const struct host *host, struct pose_buffer *buffer,
                         const struct model *model) {
    return array_reserve(host, &buffer->pivots, model->pivot_count) &&
           array_reserve(host, &buffer->hidden, model->pivot_count) &&
           array_reserve(host, &buffer->reaches, model->pivot_count);
}

void pose_buffer_free(const struct host *host, struct pose_buffer *buffer) {
    array_free(host, &buffer->pivots);
    array_free(host, &buffer->hidden);
    array_free(host, &buffer->reaches);
}

static const struct animation *playing(const struct posture *posture, int which) {
    static const struct animation rest = {.frame_count = 1};
    return posture->animations[which] ? posture->animations[which] : &rest;
}

static bool moves(const struct posture *posture, uint32_t bone) {
    return animation_moves(playing(posture, 0), bone) || animation_moves(playing(posture, 1), bone);
}

static transform motion_of(const struct posture *posture, uint32_t bone) {
    struct motion motion = animation_motion(playing(posture, 0), bone, posture->frames[0]);
    if (posture_blends(posture))
        motion =
            motion_blend(motion, animation_motion(playing(posture, 1), bone, posture->frames[1]),
                         posture->weight);
    return transform_of_pose(motion.translation, motion.rotation);
}

static bool shows(const struct posture *posture, uint32_t bone) {
    return animation_shows(playing(posture, 0), bone, posture->frames[0]) ||
           (posture_blends(posture) &&
            animation_shows(playing(posture, 1), bone, posture->frames[1]));
}

/* Controls and the pivots that are asked about both rise, so one cursor finds them all. */
static const transform *control_of(const struct posture *posture, uint32_t bone, uint32_t *cursor) {
    while (*cursor < posture->control_count && posture->controls[*cursor].bone < bone)
        ++*cursor;
    return *cursor < posture->control_count && posture->controls[*cursor].bone == bone
               ? &posture->controls[*cursor].offset
               : NULL;
}

struct pose pose_of(struct pose_buffer *buffer, const struct model *model,
                    const struct posture *posture, struct pivot_set wanted) {
    if (posture_is_rest(posture))
        return (struct pose){model->rest_pose};
    assert(buffer->pivots.capacity >= model->pivot_count);
    transform *pivots = buffer->pivots.items;
    bool *hidden = buffer->hidden.items;
    bool hides = playing(posture, 0)->hides || playing(posture, 1)->hides;
    uint32_t cursor = 0;
    for (uint32_t n = 0; n < wanted.count; n++) {
        uint32_t i = wanted.pivots ? wanted.pivots[n] : n;
        const struct pivot *pivot = &model->pivots[i];
        transform place =
            i ? transform_multiply(&pivots[pivot->parent], &pivot->rest) : pivot->rest;
        bool is_bone = i < model->bone_count;
        if (is_bone && moves(posture, i)) {
            transform motion = motion_of(posture, i);
            place = transform_multiply(&place, &motion);
        }
        const transform *offset = is_bone ? control_of(posture, i, &cursor) : NULL;
        pivots[i] = offset ? transform_multiply(&place, offset) : place;
        hidden[i] = hides && is_bone && !shows(posture, i);
    }
    return (struct pose){pivots, hides ? hidden : NULL};
}

static float track_reach(const struct animation *animation, uint32_t bone) {
    return animation && animation_moves(animation, bone) ? animation->tracks[bone].reach : 0;
}

static float part_reach(const struct part *part, const float *reaches) {
    float reach = box_is_empty(part->bounds) ? 0 : reaches[part->pivot] + box_reach(part->bounds);
    for (uint32_t b = 0; part->mesh && b < part->mesh->bone_count; b++) {
        const struct skin_bone *bone = &part->mesh->bones[b];
        reach =
            max_float(reaches[part_skin_pivot(part, bone->bone)] + box_reach(bone->bounds), reach);
    }
    return reach;
}

/* However its bones turn, a pivot is no farther from the root than the sum of their lengths. */
struct reach model_reach(struct pose_buffer *buffer, const struct model *model,
                         const struct animation *const animations[2]) {
    assert(buffer->reaches.capacity >= model->pivot_count);
    float *reaches = buffer->reaches.items;
    for (uint32_t n = 0; n < model->used_pivots.count; n++) {
        uint32_t i = model->used_pivots.pivots[n];
        const struct pivot *pivot = &model->pivots[i];
        reaches[i] = (i ? reaches[pivot->parent] : 0) +
                     vec3_length(transform_origin(&pivot->rest)) +
                     max_float(track_reach(animations[0], i), track_reach(animations[1], i));
    }
    struct reach reach = {0};
    for (const struct part *part = model->parts; part < model->parts + model->part_count; part++) {
        float own = part_reach(part, reaches);
        reach.drawn = max_float(part_has_extent(part) ? own : 0, reach.drawn);
        reach.solid = max_float(part_is_solid(part) ? own : 0, reach.solid);
    }
    return reach;
}
