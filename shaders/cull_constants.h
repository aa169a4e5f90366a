/* What the shaders that cull triangles read, for C and HLSL alike. See render/triangle_culling.h.
 */
#ifndef SHADERS_CULL_CONSTANTS_H
#define SHADERS_CULL_CONSTANTS_H

#include "frame_constants.h"

/* Indices into struct gpu_bindings. */
#define SLOT_CULL_INSTANCES 0
#define SLOT_CULL_PALETTE 1
#define SLOT_CULL_JOBS 2
#define SLOT_CULL_CORNERS 3
#define SLOT_CULL_TALLIES 4
#define SLOT_CULL_STARTS 5
/* Indices into a dispatch's writable buffers. */
#define SLOT_MADE_TALLIES 0
#define SLOT_MADE_STARTS 1
#define SLOT_MADE_DRAWS 0

#define CULL_RUN 32 /* triangles a thread, which has a bit for each */
#define CULL_GROUP_SIZE 64
#define CULL_VIEWS (SHADOW_CASCADES + 2)
#define CULL_ARGUMENT_WORDS 5

struct cull_corner {
    float3 position;
    uint entry_and_vertex; /* the second above 16 bits */
};

/* One draw. It has whole groups, whose threads take its instances in order, run by run. */
struct cull_job {
    uint first_corner, triangle_count;
    uint first_instance, instance_count;
    uint first_group, group_count;
    uint view, is_two_sided;
    uint vertex_bits;
    uint spare_room; /* the word from which its indices would lie if it were drawn whole */
    float2 unused;
};

struct cull_view {
    float4 x, y, w; /* rows of the view and projection */
    float2 size;
    float front;   /* the sign of a front face's area */
    float samples; /* a pixel; 0 where their places are not known */
    /* As in struct cascade, and zero for other views: four planes by columns, and a rectangle. */
    float4 reach[4];
    float2 spared_low, spared_high;
};

struct cull_constants {
    struct cull_view views[CULL_VIEWS];
    uint job_count, group_count;
    uint first_survivor; /* a word */
    uint room;           /* for surviving triangles */
    float slack;         /* how far the rasteriser's corners may lie from ours, in pixels */
    float unused_y, unused_z, unused_w;
};

#endif
