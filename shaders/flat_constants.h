/* The constants of the small shaders: flat things, 2D and the floor. */
#ifndef SHADERS_FLAT_CONSTANTS_H
#define SHADERS_FLAT_CONSTANTS_H

#include "shared_types.h"

/* Indices into struct gpu_bindings. */
#define SLOT_FLAT_IMAGE 0
#define SLOT_FLAT_POINTS 0
#define SLOT_FLAT_ORDER 1

#define FLAT_TRIANGLES 0
#define FLAT_SPRITES 1
#define FLAT_LEVEL_SPRITES 2 /* as the game's: twice as large, and mirrored from above */

/* A triangle's corner, or a whole sprite. */
struct flat_point {
    float3 position; /* in the world */
    uint color;
    float2 uv; /* a sprite's size and angle */
    uint cell; /* of a sprite's atlas */
    uint unused;
};

struct flat_constants {
    float3 fog_target;
    float fogged; /* 0 or 1 */
    /* The colour is texel * (texel_factor + vertex * product_factor) + vertex * vertex_factor. */
    float texel_factor, product_factor, vertex_factor;
    float alpha_threshold;
    float least_alpha;
    float darkens; /* 0 or 1 */
    uint form, atlas_side;
    uint first; /* point; or entry of the order, which gives a shape's first point */
    uint is_sorted;
    uint unused_z, unused_w;
};

struct constants_2d {
    float2 pixel_size;
    uint is_grey, unused;
};

struct floor_constants {
    float4 corners; /* low x and y, high x and y */
    float height, darkness;
    float2 unused;
};

#endif
