// Roads, tracks and shore waves.
#include "ground_mesh.hlsli"

float4 ps_main(varyings input) : SV_Target {
    return shade_mesh(input);
}
