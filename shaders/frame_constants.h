/* What every shader finds at b0, written once a pass, and the slots of lights, shadows and shroud.
 */
#ifndef SHADERS_FRAME_CONSTANTS_H
#define SHADERS_FRAME_CONSTANTS_H

#include "shared_types.h"

#define DIRECTIONAL_LIGHTS 4
#define SHADOW_CASCADES 4

/* Indices into struct gpu_bindings. */
#define SLOT_SHADOW_MAP 4
#define SLOT_SHADOW_SAMPLER 2
#define SLOT_SHROUD 6
#define SLOT_CLAMPED_SAMPLER 3 /* bilinear, with no mip maps */
#define SLOT_LOCAL_LIGHTS 6
#define SLOT_LIGHT_GRID 7

struct frame_constants {
    float4 view_projection[4]; /* rows */
    float4 view[3];            /* the camera looks along -Z */
    float3 eye;
    float seconds;
    float2 viewport_origin;
    float2 pixel_size; /* 1 / the viewport's size */

    /* The first directional light is the sun. */
    float3 ambient;
    uint directional_count;
    float4 to_light[DIRECTIONAL_LIGHTS];
    float4 light_color[DIRECTIONAL_LIGHTS];
    float4 infantry_light_color[DIRECTIONAL_LIGHTS];

    float2 light_grid_origin;
    float light_grid_scale; /* cells a unit */
    uint light_grid_side;   /* 0 when there is no local light */

    float3 fog_color;
    float fog_end;
    float fog_scale; /* 1 / (end - start), or 0 for no fog */

    uint cascade_count; /* 0 for no shadows */
    float shadow_texel; /* in the atlas, from 0 to 1 */
    float unused_before_shadow;
    float3 shadow_strength; /* the share of the sun that a shadow takes away */
    float unused_after_shadow;
    float4 sun_view[3]; /* x and y in world units, and z as in the shadow map */
    /* From sun_view's x and y to the atlas, about a cascade's middle: a scale and two offsets. Then
     * a bias. */
    float4 cascades[SHADOW_CASCADES];
    float4 cascade_areas[SHADOW_CASCADES]; /* that middle, and how far from it a place may lie */

    float2 shroud_origin;
    float2 shroud_cells; /* along x and y */
    float3 shroud_border;
    float shroud_scale; /* cells a unit */
};

#define FALLOFF_POINT 0
#define FALLOFF_EVEN 1

/* A point, spot or glow light. */
struct local_light {
    float3 position;
    float outer_radius;
    float3 color;
    float inner_radius;
    float3 ambient;
    uint falloff;
    float3 axis;
    float cos_rim; /* below -1 for a light that shines all round */
};

#endif
