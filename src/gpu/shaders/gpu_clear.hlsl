// Fills the viewport with one colour.
#include "cover.hlsli"

cbuffer clear_buffer : register(b1) {
    float4 unread; // GPU_CONSTANTS_START
    float4 color;
};

float4 ps_main() : SV_Target {
    return color;
}
