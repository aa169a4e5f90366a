/* An animation, with its channels arranged by pivot. A reload builds it anew in place. */
#ifndef RESOURCES_ANIMATION_H
#define RESOURCES_ANIMATION_H

#include "resources/animation_data.h"
#include "resources/resource.h"

struct pivot_track {
    const struct w3d_channel *channels[W3D_CHANNEL_TYPES]; /* any may be NULL */
    bool moves;
    float reach; /* at least its longest translation */
};

struct animation {
    struct resource resource;
    const char *name;
    enum w3d_animation_kind kind;
    uint32_t frame_count; /* at least 1 */
    float frames_per_second;
    struct pivot_track *tracks;
    uint32_t track_count;
    bool hides; /* some pivot has a visibility channel */

    const struct w3d_animation *morph;
    const struct animation **morph_poses; /* for each of its channels; NULL where missing */
};

/* A frame, split into the two whole frames round it. */
struct frame_pair {
    uint32_t first, second;
    float weight;
};

/* `whole_frames` rounds the frame of a raw animation, as Zero Hour does. */
struct frame_pair animation_frames(const struct animation *animation, float frame,
                                   bool whole_frames);

/* Relative to the pivot's rest pose. */
struct motion {
    vec3 translation;
    quat rotation;
};

static inline bool animation_moves(const struct animation *animation, uint32_t pivot) {
    return pivot < animation->track_count && animation->tracks[pivot].moves;
}

struct motion animation_motion(const struct animation *animation, uint32_t pivot,
                               struct frame_pair frames);
bool animation_shows(const struct animation *animation, uint32_t pivot, struct frame_pair frames);
struct motion motion_blend(struct motion from, struct motion to, float weight);

#endif
