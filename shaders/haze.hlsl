// Heat haze: four triangles about a centre, twelve vertices a square.
#include "frame.hlsli"
#include "screen_constants.h"

CONSTANTS(b1, haze_constants, layer)

Texture2D picture : AT_TEXTURE(SLOT_PICTURE);
SamplerState picture_sampler : AT_SAMPLER(SLOT_PICTURE);
StructuredBuffer<haze> hazes : AT_BUFFER(SLOT_HAZES);

struct varyings {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float2 shift : TEXCOORD0; // in pixels
};

float4 place(haze square, float2 side) {
    return to_clip(square.position + (frame.view[0].xyz * side.x + frame.view[1].xyz * side.y) * (square.size / 2));
}

varyings vs_main(uint number : SV_VertexID) {
    haze square = hazes[layer.first + number / 12];
    uint corner = (number / 3 + number % 3) % 4;
    bool is_center = number % 3 == 2;
    float4 low = place(square, float2(-1, -1));
    float4 high = place(square, float2(1, 1));
    // At the picture's edge there is nothing to pull in.
    bool bends = is_center && all(low.xy > -low.w) && all(high.xy < high.w);

    varyings result;
    result.position = place(square, is_center ? float2(0, 0) : float2((0x6u >> corner) & 1, corner >> 1) * 2 - 1);
    result.color = float4(square.tint, is_center ? square.alpha : 0);
    result.shift = bends ? (high.xy - low.xy) / (2 * high.w * frame.pixel_size) * square.shift : float2(0, 0);
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    float4 behind = picture.SampleLevel(picture_sampler, (pixel.position.xy + pixel.shift) * layer.pixel_size, 0);
    return float4(behind.rgb * pixel.color.rgb, max(behind.a, layer.least_alpha)) * pixel.color.a;
}
