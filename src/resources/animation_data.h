/* An animation as plain data. A parser decodes every encoding into one kind of channel. */
#ifndef RESOURCES_ANIMATION_DATA_H
#define RESOURCES_ANIMATION_DATA_H

#include "base/vector.h"

enum w3d_channel_type {
    W3D_CHANNEL_X,
    W3D_CHANNEL_Y,
    W3D_CHANNEL_Z,
    W3D_CHANNEL_ROTATION,   /* four floats a value */
    W3D_CHANNEL_VISIBILITY, /* 0 or 1, never interpolated */
    W3D_CHANNEL_TYPES
};

/* In a key's frame: the value before it holds until this key. */
#define W3D_KEY_STEP 0x80000000U

struct w3d_channel {
    uint32_t pivot; /* under 65,537 */
    enum w3d_channel_type type;
    uint32_t count; /* of values; at least 1 */
    float *values;
    uint32_t *keys;       /* the frame of each value, never falling; NULL if every frame has one */
    uint32_t first_frame; /* without keys. It is 0 but in a raw animation */
    uint8_t visible_outside; /* what a raw visibility channel gives outside its frames, if not 0 */
    bool is_motion;          /* stored as BFME's motion channel */
    bool is_fade;            /* BFME's kind of visibility, which gives way to the older kind */
};

enum w3d_animation_kind {
    W3D_ANIMATION_RAW,        /* outside its frames a channel gives 0 or the identity */
    W3D_ANIMATION_COMPRESSED, /* outside them it holds its end value */
    W3D_ANIMATION_MORPH
};

struct w3d_morph_key {
    uint32_t frame, pose_frame;
};

struct w3d_morph_channel {
    const char *poses;  /* an animation, as "HIERARCHY.NAME" */
    uint32_t key_count; /* at least 1; frames never fall */
    struct w3d_morph_key *keys;
};

struct w3d_animation {
    const char *name; /* "HIERARCHY.NAME" */
    const char *hierarchy;
    enum w3d_animation_kind kind;
    uint32_t frame_count;    /* at least 1 */
    float frames_per_second; /* not negative */
    uint32_t channel_count;
    struct w3d_channel *channels; /* a later one replaces an earlier of its pivot and type */

    uint32_t morph_channel_count, morph_pivot_count;
    struct w3d_morph_channel *morph_channels;
    uint32_t *morph_channel_of_pivot;
};

#endif
