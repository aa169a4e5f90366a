// Flat triangles, placed in pixels.
#include "flat_constants.h"

CONSTANTS(b1, constants_2d, batch)

Texture2D image : AT_TEXTURE(SLOT_FLAT_IMAGE);
SamplerState image_sampler : AT_SAMPLER(SLOT_FLAT_IMAGE);

struct vertex_input {
    float2 position : ATTRIBUTE0;
    float2 uv : ATTRIBUTE1;
    float4 color : ATTRIBUTE2;
};

struct varyings {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
};

varyings vs_main(vertex_input vertex) {
    varyings result;
    result.position = float4(vertex.position * batch.pixel_size * float2(2, -2) + float2(-1, 1), 0, 1);
    result.color = vertex.color;
    result.uv = vertex.uv;
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    float4 texel = image.Sample(image_sampler, pixel.uv);
    float grey = dot(texel.rgb, float3(0.29, 0.58, 0.11));
    return batch.is_grey != 0 ? float4(grey, grey, grey, texel.a * pixel.color.a) : texel * pixel.color;
}
