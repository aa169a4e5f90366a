/* What the shader that poses models reads, for C and HLSL alike. */
#ifndef SHADERS_POSE_CONSTANTS_H
#define SHADERS_POSE_CONSTANTS_H

#include "shared_types.h"

#define POSE_GROUP_SIZE 32
#define POSE_NONE 0xFFFFFFFF

/* Indices into struct gpu_bindings and gpu_dispatch. */
#define SLOT_POSE_JOBS 0
#define SLOT_POSTURES 1
#define SLOT_RIG_BONES 2
#define SLOT_CLIP_SPANS 3
#define SLOT_BONE_OFFSETS 4
#define SLOT_HIDDEN_PARTS 5
#define SLOT_MADE_PALETTE 0

/* A model's rig is one of these for each palette entry, and then one for each pivot. An entry's
 * parent carries it, its bone says whether it shows, and it rests in the model's space. */
struct rig_bone {
    float4 rest[3];
    uint parent; /* within the rig; POSE_NONE above the root */
    uint bone;   /* of the model's own skeleton; or POSE_NONE */
    uint part, is_hidden_by_file;
};

/* One bone of an animation, from one frame to the next. */
struct clip_span {
    float3 from_translation;
    uint shows;
    float4 from_rotation;
    float3 to_translation;
    uint moves;
    float4 to_rotation;
};

struct bone_offset {
    float4 rows[3];
    uint bone;
    uint unused_y, unused_z, unused_w;
};

#define POSTURE_AT_REST 0
#define POSTURE_PLAYS 1
#define POSTURE_BLENDS 2
#define POSTURE_GIVEN 3 /* its offsets are its entries, as the CPU has posed them */

struct gpu_posture {
    uint first_span, first_tracks; /* of the first animation at its frame, and their number */
    uint second_span, second_tracks;
    float first_weight, second_weight; /* toward the next frame */
    float blend;
    uint mode;
    uint first_offset, offset_count;
    uint hidden; /* where its set of parts begins, counted from 1 */
    uint unused;
};

/* One instance. */
struct pose_job {
    float4 world[3];
    uint first_bone, entry_count;
    uint first_entry;
    uint posture; /* or POSE_NONE */
};

struct pose_constants {
    uint job_count, group_count;
    uint unused_z, unused_w;
};

#endif
