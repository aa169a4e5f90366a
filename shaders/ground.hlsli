// The light on the ground and on all that lies on it.
#ifndef SHADERS_GROUND_HLSLI
#define SHADERS_GROUND_HLSLI

#include "map_constants.h"
#include "shroud.hlsli"

CONSTANTS(b1, ground_constants, ground)

Texture2D clouds : AT_TEXTURE(GROUND_SLOT_CLOUDS);
Texture2D macro_texture : AT_TEXTURE(GROUND_SLOT_MACRO);
SamplerState surface_sampler : AT_SAMPLER(GROUND_SLOT_SURFACE_SAMPLER);
SamplerState overlay_sampler : AT_SAMPLER(GROUND_SLOT_OVERLAY_SAMPLER);

// The map's light at a vertex, and in alpha how many times the sun's colour is in it. The game cuts
// it to a byte there. Where a shadow may yet take the sun away, what is over 1 must be kept.
float4 light_vertex(float3 normal) {
    if (ground.flags & GROUND_UNLIT)
        return float4(1, 1, 1, 0);
    float sun = saturate(dot(ground.to_light[0].xyz, normal));
    float3 light = ground.ambient + ground.light_color[0].rgb * sun;
    [unroll] for (uint i = 1; i < GROUND_LIGHTS; i++)
        light += ground.light_color[i].rgb * saturate(dot(ground.to_light[i].xyz, normal));
    if (frame.cascade_count == 0)
        light = floor(saturate(light) * 255) / 255;
    return float4(light, sun);
}

// `light` is from light_vertex.
float3 shade_ground(float3 color, float4 light, float3 world, float3 normal) {
    float2 uv = world.xy * (1.0 / GROUND_OVERLAY_SIZE);
    if (ground.flags & GROUND_CLOUDS)
        color *= clouds.Sample(overlay_sampler, uv + ground.cloud_shift).rgb;
    if (ground.flags & GROUND_MACRO)
        color *= macro_texture.Sample(overlay_sampler, uv).rgb;

    float3 ambient = light.rgb;
    float3 diffuse = 0;
    [branch] if ((ground.flags & GROUND_UNLIT) == 0) {
        [branch] if (frame.cascade_count > 0 && light.a > 0)
            ambient -= ground.light_color[0].rgb * (light.a * (1 - sunlit_share(to_sun(world))));
        add_local_lights(world, normal, ambient, diffuse);
    }
    float3 fog = ground.flags & GROUND_MULTIPLIES ? float3(1, 1, 1) : frame.fog_color;
    fog = ground.flags & GROUND_ADDS ? float3(0, 0, 0) : fog;
    return lerp(fog, color * saturate(ambient + diffuse), fog_clearness(world)) * shroud_at(world.xy);
}

// Two interpolated numbers are enough for a normal that points up.
float3 upward_normal(float2 xy) {
    return float3(xy, sqrt(saturate(1 - dot(xy, xy))));
}

#endif
