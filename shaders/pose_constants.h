/* What the shader that poses models reads, for C and HLSL alike. */
#ifndef SHADERS_POSE_CONSTANTS_H
#define SHADERS_POSE_CONSTANTS_H

#include "shared_types.h"

#define POSE_GROUP_SIZE 32
#define NO_TRACK 0xFFFFFFFF

/* Indices into the buffers of struct gpu_bindings. */
#define SLOT_POSE_JOBS 0
#define SLOT_CLIP_BONES 1
#define SLOT_CLIP_SPANS 2

/* A clip's bones begin with one for each palette entry. That one has no rest pose of its own: its
 * parent carries it, and its track says only whether it shows. */
struct clip_bone {
    float4 rest[3];
    uint parent; /* within the clip; NO_TRACK above the root */
    uint track;  /* or NO_TRACK */
    uint unused_z, unused_w;
};

/* One track from one frame to the next. */
struct clip_span {
    float3 from_translation;
    uint shows;
    float4 from_rotation;
    float3 to_translation;
    uint unused;
    float4 to_rotation;
};

/* One object. */
struct pose_job {
    uint first_bone, first_span;
    float weight;
    uint first_entry;
    uint entry_count;
    uint unused_y, unused_z, unused_w;
};

#endif
