// The triangles of a struct ground_mesh.
#ifndef SHADERS_GROUND_MESH_HLSLI
#define SHADERS_GROUND_MESH_HLSLI

#include "ground.hlsli"

Texture2D surface : AT_TEXTURE(GROUND_SLOT_SURFACE);

struct ground_vertex {
    float3 position : ATTRIBUTE0;
    float2 uv : ATTRIBUTE1;
    float4 normal_and_opacity : ATTRIBUTE2;
};

struct varyings {
    float4 position : SV_Position;
    float4 light : LIGHT;
    float4 world_and_opacity : WORLD;
    float3 normal : NORMAL;
    float2 uv : UV;
};

varyings vs_main(ground_vertex input) {
    varyings result;
    result.position = to_clip(input.position);
    result.normal = input.normal_and_opacity.xyz;
    result.light = light_vertex(result.normal);
    result.world_and_opacity = float4(input.position, input.normal_and_opacity.w);
    result.uv = input.uv;
    return result;
}

float4 shade_mesh(varyings input) {
    float4 color = surface.Sample(surface_sampler, input.uv) * ground.tint;
    return float4(shade_ground(color.rgb, input.light, input.world_and_opacity.xyz, input.normal),
                  color.a * saturate(input.world_and_opacity.w));
}

#endif
