/* What the dazzle shaders read and write, for C and HLSL alike. */
#ifndef SHADERS_DAZZLE_CONSTANTS_H
#define SHADERS_DAZZLE_CONSTANTS_H

#include "dazzle_math.h"

#define DAZZLE_GROUP_SIZE 64

/* Indices into the buffers of struct gpu_bindings. */
#define SLOT_DAZZLES 0
#define SLOT_DAZZLE_TYPES 1
#define SLOT_DAZZLE_TINTS 2
#define SLOT_FLARES 3
#define SLOT_QUADS 4

/* One dazzle on the layer. */
struct queued_dazzle {
    float3 position;
    float facing;             /* its beam's length against the view axis */
    uint type_and_generation; /* 16 bits each; the generation tells it from earlier users of */
    uint memory;              /* this entry of the view's afterglow */
    uint rank;                /* among those of its type */
    uint tint_and_visibility; /* an index in 24 bits, and 0 to 255 */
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

struct layer_tint {
    float3 glare;
    float scale;
    float3 halo;
    float lensflare;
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
    uint generation, unused;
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
    float2 target_size;
    float near_plane, far_plane;
    uint tests_depth;
    uint unused;
};

struct quad_constants {
    uint first, is_upright;
    float2 unused;
};

#endif
