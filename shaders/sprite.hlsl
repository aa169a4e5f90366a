// Unlit triangles in the world: particles, ribbons, spheres and rings.
#include "flat_constants.h"
#include "frame.hlsli"

CONSTANTS(b1, sprite_constants, sprite)

Texture2D image : register(t0);
SamplerState image_sampler : register(s0);

struct vertex_input {
    float3 position : ATTRIBUTE0;
    float2 uv : ATTRIBUTE1;
    float4 color : ATTRIBUTE2;
};

struct varyings {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float3 uv_and_clearness : TEXCOORD0;
};

varyings vs_main(vertex_input vertex) {
    varyings result;
    result.position = to_clip(vertex.position);
    result.color = vertex.color;
    result.uv_and_clearness = float3(vertex.uv, lerp(1, fog_clearness(vertex.position), sprite.fogged));
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    float4 texel = image.Sample(image_sampler, pixel.uv_and_clearness.xy);
    float3 color = texel.rgb * (sprite.texel_factor + pixel.color.rgb * sprite.product_factor) +
                   pixel.color.rgb * sprite.vertex_factor;
    float alpha = texel.a * (sprite.product_factor + sprite.vertex_factor > 0 ? pixel.color.a : 1);
    clip(alpha - sprite.alpha_threshold);
    color = lerp(sprite.fog_target, saturate(color), pixel.uv_and_clearness.z);
    return float4(color, lerp(max(alpha, sprite.least_alpha), darkness(color), sprite.darkens));
}
