// Flat triangles, placed in pixels.
#include "frame.hlsli"

Texture2D image : register(t0);
SamplerState image_sampler : register(s0);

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
    result.position = float4(vertex.position * frame.pixel_size * float2(2, -2) + float2(-1, 1), 0, 1);
    result.color = vertex.color;
    result.uv = vertex.uv;
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    return image.Sample(image_sampler, pixel.uv) * pixel.color;
}
