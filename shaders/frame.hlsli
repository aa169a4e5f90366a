// The frame's constants, and the light, shadow and fog that all shaders share. A draw whose shader
// calls sun_visibility or add_local_lights needs frame_bind_lighting.
#ifndef SHADERS_FRAME_HLSLI
#define SHADERS_FRAME_HLSLI

#include "frame_constants.h"

CONSTANTS(b0, frame_constants, frame)

Texture2D<float> shadow_map : AT_TEXTURE(SLOT_SHADOW_MAP);
SamplerComparisonState shadow_sampler : AT_SAMPLER(SLOT_SHADOW_SAMPLER);
StructuredBuffer<local_light> local_lights : AT_BUFFER(SLOT_LOCAL_LIGHTS);
// Where each cell's list begins, one more than there are cells; and then the lists.
StructuredBuffer<uint> light_grid : AT_BUFFER(SLOT_LIGHT_GRID);

// The original keeps 96/255 and above.
#define ALPHA_TEST_THRESHOLD (95.5 / 255)

// Three rows of an affine transform.
float3 apply(float4 x, float4 y, float4 z, float4 v) {
    return float3(dot(x, v), dot(y, v), dot(z, v));
}

float4 to_clip(float3 world) {
    float4 p = float4(world, 1);
    return float4(dot(frame.view_projection[0], p), dot(frame.view_projection[1], p),
                  dot(frame.view_projection[2], p), dot(frame.view_projection[3], p));
}

float4 unpack_color(uint rgba) {
    return float4(rgba & 255, (rgba >> 8) & 255, (rgba >> 16) & 255, rgba >> 24) * (1.0 / 255);
}

// It is affine, so a vertex shader can call it and the result can be interpolated.
float3 to_sun(float3 world) {
    return apply(frame.sun_view[0], frame.sun_view[1], frame.sun_view[2], float4(world, 1));
}

// The finest cascade that holds the place is used.
float sample_shadow(float3 sun) {
    float4 cascade = frame.cascades[0];
    float4 area = frame.cascade_areas[0];
    float2 uv = sun.xy * cascade.x + cascade.yz;
    [unroll] for (uint i = 1; i < SHADOW_CASCADES; i++) {
        [branch] if (i < frame.cascade_count && any(abs(uv) > area.zw)) {
            cascade = frame.cascades[i];
            area = frame.cascade_areas[i];
            uv = sun.xy * cascade.x + cascade.yz;
        }
    }
    bool is_held = all(abs(uv) <= area.zw);
    uv += area.xy;
    // Four bilinear comparisons make a tent three texels wide.
    float depth = saturate(sun.z) - cascade.w;
    float h = frame.shadow_texel * 0.5;
    float sum = shadow_map.SampleCmpLevelZero(shadow_sampler, uv + float2(-h, -h), depth) +
                shadow_map.SampleCmpLevelZero(shadow_sampler, uv + float2(h, -h), depth) +
                shadow_map.SampleCmpLevelZero(shadow_sampler, uv + float2(-h, h), depth) +
                shadow_map.SampleCmpLevelZero(shadow_sampler, uv + float2(h, h), depth);
    return is_held ? sum * 0.25 : 1;
}

// From 0 in shadow to 1 in the sun, for a place given by to_sun.
float sun_visibility(float3 sun) {
    float visibility = 1;
    [branch] if (frame.cascade_count > 0)
        visibility = sample_shadow(sun);
    return visibility;
}

// The factor for the sun's diffuse light.
float3 sunlit_share(float3 sun) {
    return lerp(1 - frame.shadow_strength, 1, sun_visibility(sun));
}

float point_attenuation(float span, float inner, float outer) {
    float middle = inner > 0 && inner != outer ? 0.1 * span / inner : 0;
    return 1 / (1 + middle + 8 * (span / outer) * (span / outer));
}

// How much of a light arrives at `span` from it; `toward` is the unit vector that leads to it.
float attenuation(local_light light, float span, float3 toward) {
    float outer = light.outer_radius;
    float inner = light.inner_radius;
    if (span > outer)
        return 0;
    if (light.falloff == FALLOFF_POINT)
        return point_attenuation(span, inner, outer);
    float range = saturate(1 - (span - inner) / max(outer - inner, 1e-6));
    if (light.cos_rim >= -1)
        range *= saturate((-dot(toward, light.axis) - light.cos_rim) / max(1 - light.cos_rim, 1e-6));
    return range;
}

// Adds the point, spot and glow lights that reach a place.
void add_local_lights(float3 world, float3 normal, inout float3 ambient, inout float3 diffuse) {
    [branch] if (frame.light_grid_side == 0)
        return;
    float2 place = (world.xy - frame.light_grid_origin) * frame.light_grid_scale;
    uint2 square = (uint2)clamp(place, 0, frame.light_grid_side - 1.0);
    uint cell = square.y * frame.light_grid_side + square.x;
    uint end = light_grid[cell + 1];
    [loop] for (uint i = light_grid[cell]; i < end; i++) {
        local_light light = local_lights[light_grid[i]];
        float3 toward = light.position - world;
        float span = length(toward);
        toward /= max(span, 1e-6);
        float share = attenuation(light, span, toward);
        ambient += light.ambient * share;
        diffuse += light.color * (share * max(dot(normal, toward), 0));
    }
}

// The alpha of a black film that takes as much light as multiplying by this colour does.
float darkness(float3 factor) {
    return 1 - (factor.r + factor.g + factor.b) / 3;
}

// From 1 in clear air to 0 in full fog.
float fog_clearness(float3 world) {
    if (frame.fog_scale == 0)
        return 1;
    return saturate((frame.fog_end - distance(world, frame.eye)) * frame.fog_scale);
}

#endif
