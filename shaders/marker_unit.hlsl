// A unit in its player's colour, which `emissive` dims.
#define DEPTH_NUDGE 3e-7
#include "marker.hlsli"

float4 ps_main(varyings pixel) : SV_Target {
    cut_out(pixel);
    return float4(pixel.house_color * mesh.emissive, 1);
}
