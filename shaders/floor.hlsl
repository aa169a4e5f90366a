// A level plane of which only the shadows on it show.
#include "flat_constants.h"
#include "frame.hlsli"

CONSTANTS(b1, floor_constants, plane)

struct varyings {
    float4 position : SV_Position;
    float3 sun : TEXCOORD0;
};

varyings vs_main(uint corner : SV_VertexID) {
    // Bit n says whether corner n of the two triangles is on the high side.
    float2 side = float2((0x16u >> corner) & 1, (0x34u >> corner) & 1);
    float3 world = float3(lerp(plane.corners.xy, plane.corners.zw, side), plane.height);
    varyings result;
    result.position = to_clip(world);
    result.sun = to_sun(world);
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    return float4(0, 0, 0, (1 - sun_visibility(pixel.sun)) * plane.darkness);
}
