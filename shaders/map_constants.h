/* What the shaders of a map find at b1 and in their slots. */
#ifndef SHADERS_MAP_CONSTANTS_H
#define SHADERS_MAP_CONSTANTS_H

#include "shared_types.h"
#include "terrain_layout.h"

/* Indices into struct gpu_bindings, for the ground and all that lies on it. */
#define GROUND_SLOT_SURFACE 0
#define GROUND_SLOT_CLOUDS 1
#define GROUND_SLOT_MACRO 2
#define GROUND_SLOT_SURFACE_SAMPLER 0
#define GROUND_SLOT_OVERLAY_SAMPLER 1
#define GROUND_SLOT_SAMPLES 0
#define GROUND_SLOT_CELLS 1
#define GROUND_SLOT_MAPPINGS 2
#define GROUND_SLOT_INSTANCES 3

#define WATER_SLOT_SURFACE 0
#define WATER_SLOT_BUBBLES 1
#define WATER_SLOT_NOISE 2
#define WATER_SLOT_RIVER_EDGE 3
#define WATER_SLOT_REFLECTION 5
#define WATER_SLOT_TOP_LEVEL_SAMPLER 1

/* Clouds and the macro texture repeat after this distance. */
#define GROUND_OVERLAY_SIZE 315

#define GROUND_CLOUDS 1
#define GROUND_MACRO 2
#define GROUND_UNLIT 4      /* it shows its texture as it is */
#define GROUND_MULTIPLIES 8 /* it darkens what is there, so fog turns it white */
#define GROUND_ADDS 16      /* it brightens what is there, whatever its texture's alpha */

struct terrain_grid {
    float2 origin; /* of sample 0 */
    uint width;
    uint height;
};

struct ground_constants {
    struct terrain_grid grid;
    float4 tint;
    float3 ambient;
    uint flags;
    float4 to_light[GROUND_LIGHTS]; /* the first is the sun; not always of length 1 */
    float4 light_color[GROUND_LIGHTS];
    float2 cloud_shift;
    float cell_in_layer; /* a cell's side in the terrain's texture coordinates */
    float uv_reach;      /* a decal is cut off this far from its centre */
    float2 eye_cell;     /* the column and row that the eye is over, or nearest to */
    float2 unused;
};

/* One cell of the ground under a decal or a scorch mark. */
struct decal_cell {
    float2 offset; /* in the texture, from the decal's centre to the cell's first corner */
    float2 center;
    float2 east_step;
    float2 north_step;
    uint column;
    uint row;
    float lowest;
    float lift;
};

#define WATER_RIVER 1
#define WATER_SOFT_SHORES 2
#define WATER_SPARKLES 4
#define WATER_REFLECTS 8
#define WATER_ENDS_WITH_MAP 16
#define WATER_ADDITIVE 32

struct water_constants {
    struct terrain_grid grid;
    float4 color;
    float2 sway;       /* of a lake's ripples, along x and y */
    float lake_phase;  /* radians */
    float river_phase; /* radians */
    float drift;       /* in repeats of a texture */
    float opaque_depth;
    float deep_opacity;
    uint flags;
};

#endif
