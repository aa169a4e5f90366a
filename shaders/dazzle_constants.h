/* What the dazzle shaders read and write, for C and HLSL alike. */
#ifndef SHADERS_DAZZLE_CONSTANTS_H
#define SHADERS_DAZZLE_CONSTANTS_H

#include "dazzle_math.h"

#define DAZZLE_GROUP_SIZE 64
#define AFTERGLOW_GROUP_SIZE 128

/* Indices into struct gpu_bindings and gpu_dispatch. */
#define SLOT_DAZZLE_IMAGE 0 /* or the depth buffer */
#define SLOT_DAZZLES 0
#define SLOT_DAZZLE_TYPES 1
#define SLOT_DAZZLE_DETAILS 2
#define SLOT_FLARES 3
#define SLOT_QUADS 4
#define SLOT_OLD_AFTERGLOWS 0
#define SLOT_MADE_QUADS 0
#define SLOT_AFTERGLOWS 1

/* An afterglow's name is an index, and above that a generation. */
#define AFTERGLOW_INDEX_BITS 22
#define AFTERGLOW_INDEX_MASK 0x3FFFFF
#define NO_AFTERGLOW 0xFFFFFFFF

#define DAZZLE_RANK_BITS 22
#define DAZZLE_PLAIN_TYPES 512
#define DAZZLE_DETAILED 0x80000000U

struct queued_dazzle {
    float x, y, z;
    uint afterglow;
    uint identity; /* its rank, and above that its type; or DAZZLE_DETAILED and a detail's index */
};

struct dazzle_detail {
    float3 glare;
    float scale;
    float3 halo;
    float lensflare;
    float facing; /* its beam's length against the view axis */
    float shown;
    uint type;
    uint rank; /* among those of its type in its pass */
};

#define NO_QUAD 0xFFFFFFFF

struct layer_type {
    dazzle_curve curve;
    float3 glare_color;
    float kept_afterglow; /* in this frame */
    float3 halo_color;
    float radius;
    float2 glare_scale, halo_scale;
    uint first_halo, first_glare, first_flare; /* among the quads; or NO_QUAD */
    uint flares;                               /* the first of them << 9, and their number */
};

struct layer_flare {
    float4 uv;
    float3 color;
    float location;
    float size;
    float unused_y, unused_z, unused_w;
};

struct afterglow {
    float glare, size;
    uint name, unused;
};

struct afterglow_copy_constants {
    uint count;
    uint unused_y, unused_z, unused_w;
};

/* In normalised device coordinates. */
struct dazzle_quad {
    float3 center;
    uint color;
    float2 half_size;
    uint flare; /* or NO_QUAD */
    uint unused;
};

struct layer_constants {
    float4 view_projection[4];
    float3 eye;
    uint count;
    float3 look;
    uint is_billboard;
    float2 screen_unit; /* half the picture's longer side */
    float2 pixel_shift;
    float2 zoom; /* from view space, at distance 1 */
    float2 viewport_size;
    float2 viewport_origin;
    float2 depth_range;       /* of the viewport */
    float4 depth_of_distance; /* in clip space it is (x d + y) / (z d + w) */
    float near_plane;
    uint tests_depth;
    uint first; /* queued dazzle */
    uint unused;
};

struct quad_constants {
    uint first, is_upright;
    float2 unused;
};

#endif
