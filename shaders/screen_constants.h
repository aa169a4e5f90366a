/* The constants of the shaders that read the picture so far: filters and heat haze. */
#ifndef SHADERS_SCREEN_CONSTANTS_H
#define SHADERS_SCREEN_CONSTANTS_H

#include "shared_types.h"

/* Indices into struct gpu_bindings. */
#define SLOT_PICTURE 2 /* a mesh's own textures come before it */
#define SLOT_HAZES 0

/* Its stages act in this order. Places are in the target, from 0 to 1. */
struct screen_filter {
    float2 center;
    float zoom; /* the share of the picture, about `center`, that fills it; 1 for all */
    uint echoes;
    float2 echo_zoom; /* each echo is zoomed by this much more than the last */
    float echo_alpha;
    float echo_cover; /* `echo_alpha` to blend them, or 0 to add them */
    float3 grey_color;
    float greyness;
    float2 pixel_size; /* of the target */
    float subtracted;
    float unused;
};

/* A square that faces the camera, and shows the picture behind it bent. */
struct haze {
    float3 position;
    float size; /* of its side */
    float3 tint;
    float alpha; /* at its centre; its corners have none */
    float shift; /* of what its centre shows, right and down, as a share of its side */
    float unused_y, unused_z, unused_w;
};

struct haze_constants {
    float2 pixel_size; /* of the target */
    uint first;
    float least_alpha; /* 0 if the picture's alpha is coverage, and else 1 */
};

#endif
