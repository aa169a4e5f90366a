/* What an animation gives one pivot at one frame. */
#include "resources/animation.h"

struct frame_pair animation_frames(const struct animation *animation, float frame,
                                   bool whole_frames) {
    uint32_t count = animation->frame_count;
    frame = clamp(frame, 0, (float)count);
    if (animation->kind != W3D_ANIMATION_RAW)
        return (struct frame_pair){(uint32_t)frame, (uint32_t)frame + 1,
                                   frame - (float)(uint32_t)frame};
    if (whole_frames)
        frame = rintf(frame);
    uint32_t first = (uint32_t)frame;
    return (struct frame_pair){first < count ? first : 0, first + 1 < count ? first + 1 : 0,
                               frame - (float)first};
}

/* Two values of a channel, and how far the frame has gone from one to the other. */
struct span {
    const float *from, *to;
    float weight;
};

static uint32_t key_frame(const struct w3d_channel *channel, uint32_t key) {
    return channel->keys[key] & ~W3D_KEY_STEP;
}

static struct span keyed_span(const struct w3d_channel *channel, size_t floats,
                              struct frame_pair frames) {
    uint32_t key = 0;
    for (uint32_t end = channel->count; end - key > 1;) {
        uint32_t middle = key + (end - key) / 2;
        *(key_frame(channel, middle) <= frames.first ? &key : &end) = middle;
    }
    const float *value = channel->values + key * floats;
    uint32_t start = key_frame(channel, key);
    if (key + 1 == channel->count || start > frames.first || channel->keys[key + 1] & W3D_KEY_STEP)
        return (struct span){value, value, 0};
    return (struct span){value, value + floats,
                         ((float)(frames.first - start) + frames.weight) /
                             (float)(key_frame(channel, key + 1) - start)};
}

static const float *value_at(const struct w3d_channel *channel, size_t floats, uint32_t frame,
                             const float *outside) {
    uint32_t index = frame - channel->first_frame;
    return index < channel->count ? channel->values + index * floats : outside;
}

/* `neutral` is what a raw channel gives outside its frames. */
static inline struct span span_of(const struct animation *animation,
                                  const struct w3d_channel *channel, size_t floats,
                                  struct frame_pair frames, const float *neutral) {
    if (channel->keys)
        return keyed_span(channel, floats, frames);
    if (animation->kind != W3D_ANIMATION_RAW)
        neutral = channel->values + (channel->count - 1) * floats;
    return (struct span){value_at(channel, floats, frames.first, neutral),
                         value_at(channel, floats, frames.second, neutral), frames.weight};
}

static quat quat_at(const float *values) {
    return (quat){values[0], values[1], values[2], values[3]};
}

static struct motion pose_motion(const struct animation *poses, uint32_t pivot, uint32_t frame) {
    return animation_motion(poses, pivot, animation_frames(poses, (float)frame, true));
}

static struct motion morph_motion(const struct animation *animation, uint32_t pivot,
                                  struct frame_pair frames) {
    uint32_t index = animation->morph->morph_channel_of_pivot[pivot];
    const struct w3d_morph_channel *channel = &animation->morph->morph_channels[index];
    const struct animation *poses = animation->morph_poses[index];
    uint32_t found = 0;
    for (uint32_t end = channel->key_count; end - found > 1;) {
        uint32_t middle = found + (end - found) / 2;
        *(channel->keys[middle].frame <= frames.first ? &found : &end) = middle;
    }
    const struct w3d_morph_key *key = &channel->keys[found];
    struct motion from = pose_motion(poses, pivot, key->pose_frame);
    if (found + 1 == channel->key_count || key->frame > frames.first)
        return from;
    return motion_blend(from, pose_motion(poses, pivot, key[1].pose_frame),
                        ((float)(frames.first - key->frame) + frames.weight) /
                            (float)(key[1].frame - key->frame));
}

struct motion animation_motion(const struct animation *animation, uint32_t pivot,
                               struct frame_pair frames) {
    static const float neutral[4] = {0, 0, 0, 1};
    if (!animation_moves(animation, pivot))
        return (struct motion){.rotation = QUAT_IDENTITY};
    if (animation->morph)
        return morph_motion(animation, pivot, frames);

    const struct w3d_channel *const *channels = animation->tracks[pivot].channels;
    float move[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        if (channels[axis]) {
            struct span span = span_of(animation, channels[axis], 1, frames, neutral);
            move[axis] = lerp(*span.from, *span.to, span.weight);
        }
    struct motion motion = {{move[0], move[1], move[2]}, QUAT_IDENTITY};
    if (channels[W3D_CHANNEL_ROTATION]) {
        struct span span = span_of(animation, channels[W3D_CHANNEL_ROTATION], 4, frames, neutral);
        motion.rotation = span.weight == 0
                              ? quat_at(span.from)
                              : quat_slerp(quat_at(span.from), quat_at(span.to), span.weight);
    }
    return motion;
}

bool animation_shows(const struct animation *animation, uint32_t pivot, struct frame_pair frames) {
    const struct w3d_channel *channel =
        pivot < animation->track_count ? animation->tracks[pivot].channels[W3D_CHANNEL_VISIBILITY]
                                       : NULL;
    if (!channel)
        return true;
    float outside = channel->visible_outside != 0;
    return *span_of(animation, channel, 1, frames, &outside).from != 0;
}

struct motion motion_blend(struct motion from, struct motion to, float weight) {
    return (struct motion){vec3_lerp(from.translation, to.translation, weight),
                           quat_slerp(from.rotation, to.rotation, weight)};
}
