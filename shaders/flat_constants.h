/* The constants of the small shaders: sprites, the floor and the overlay. */
#ifndef SHADERS_FLAT_CONSTANTS_H
#define SHADERS_FLAT_CONSTANTS_H

#include "shared_types.h"

struct sprite_constants {
    float3 fog_target;
    float fogged; /* 0 or 1 */
    /* The colour is texel * (texel_factor + vertex * product_factor) + vertex * vertex_factor. */
    float texel_factor, product_factor, vertex_factor;
    float alpha_threshold;
    float least_alpha;
    float darkens; /* 0 or 1 */
    float unused_z, unused_w;
};

struct floor_constants {
    float4 corners; /* low x and y, high x and y */
    float height, darkness;
    float2 unused;
};

#endif
