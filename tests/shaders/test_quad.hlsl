// Triangles in clip space: a level of a texture, times a colour from a structured buffer.
Texture2D image : register(t0);
StructuredBuffer<float4> tints : register(t8);
SamplerState image_sampler : register(s0);

cbuffer quad_buffer : register(b1) {
    float4 unread;
    float depth, level, tint, unused;
};

struct varyings {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
};

varyings vs_main(float2 position : ATTRIBUTE0) {
    varyings result;
    result.position = float4(position, depth, 1);
    result.color = tints[(uint)tint];
    result.uv = position * float2(0.5, -0.5) + 0.5;
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    return image.SampleLevel(image_sampler, pixel.uv, level) * pixel.color;
}
