// The quads that dazzle_layer.hlsli made.
#include "dazzle_constants.h"

CONSTANTS(b1, quad_constants, batch)

Texture2D image : AT_TEXTURE(SLOT_DAZZLE_IMAGE);
SamplerState image_sampler : AT_SAMPLER(SLOT_DAZZLE_IMAGE);
StructuredBuffer<layer_flare> flares : AT_BUFFER(SLOT_FLARES);
StructuredBuffer<dazzle_quad> quads : AT_BUFFER(SLOT_QUADS);

struct varyings {
    float4 position : SV_Position;
    nointerpolation float4 color : COLOR0;
    float2 uv : TEXCOORD0;
};

varyings vs_main(uint index : SV_VertexID) {
    dazzle_quad quad = quads[batch.first + index / 4];
    float2 corner = float2(index & 1, (index >> 1) & 1);
    varyings result;
    result.position = float4(quad.center.xy + (corner * 2 - 1) * quad.half_size, quad.center.z, 1);
    result.color = float4(quad.color & 255, (quad.color >> 8) & 255, (quad.color >> 16) & 255,
                          quad.color >> 24) * (1.0 / 255);
    // The original mirrors its sprites in a diagonal: u runs up the screen, and v to the left.
    result.uv = batch.is_upright != 0 ? float2(corner.x, 1 - corner.y) : float2(corner.y, 1 - corner.x);
    [branch] if (quad.flare != NO_QUAD)
        result.uv = lerp(flares[quad.flare].uv.xy, flares[quad.flare].uv.zw, result.uv);
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    return image.Sample(image_sampler, pixel.uv) * pixel.color;
}
