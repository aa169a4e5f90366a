/* What the shader that mixes materials in one draw reads, for C and HLSL alike. */
#ifndef SHADERS_MIXED_CONSTANTS_H
#define SHADERS_MIXED_CONSTANTS_H

#include "shared_types.h"

/* A draw's images lie in the slots that the shadow map and the shroud leave: 0 to 3, and these. */
#define MIXED_IMAGES 6
#define SLOT_FIFTH_IMAGE 5
#define SLOT_SIXTH_IMAGE 7
#define SLOT_MIXED_POINTS 2 /* that of second bones, which it does not take */

/* The form of a mesh's triangle, beside those of flat things. */
#define MIXED_MESH 3

/* A material's `look`. */
#define MIXED_WHITE 0x1 /* the vertex's colour and light do not count */
#define MIXED_ONE_SIDED 0x2
#define MIXED_ALPHA_TEST 0x4
#define MIXED_OPAQUE 0x8
#define MIXED_DARKENS 0x10
#define MIXED_TIMES_ALPHA 0x20
#define MIXED_ADDS 0x40 /* it takes nothing from what is behind it */
#define MIXED_FOGGED 0x80
#define MIXED_SHROUDED 0x100
#define MIXED_LIT 0x200
#define MIXED_SLOT_SHIFT 16 /* the vertex shader adds which of the draw's images it has */

/* Materials and then triangles lie in one buffer, as rows, since there is no slot for another. */
#define MIXED_MATERIAL_ROWS 7

struct mixed_material {
    uint form, look, image, atlas_side;
    float3 fog_target;
    uint mesh_flags;
    float3 ambient;
    float opacity;
    float3 diffuse;
    uint source;
    float3 emissive;
    float unused;
    float4 u_row, v_row;
};

struct mixed_triangle {
    uint instance;
    uint first; /* of its corners, or its points */
    uint material;
    uint is_second_half; /* of a sprite */
};

struct mixed_constants {
    uint first;                     /* row */
    uint first_images, last_images; /* a byte for each slot: which of the mix's images it holds */
    uint unused;
};

#endif
