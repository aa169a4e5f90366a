// Bridges write depth, so they leave out what is nearly transparent.
#include "ground_mesh.hlsli"

float4 ps_main(varyings input) : SV_Target {
    float4 color = shade_mesh(input);
    clip(color.a - ALPHA_TEST_THRESHOLD);
    return color;
}
