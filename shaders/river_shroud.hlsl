// The game shrouds a river after blending it, and so darkens its bed a second time.
#define SHROUDED
#include "water_place.hlsli"

float4 ps_main(varyings input) : SV_Target {
    return float4(is_past_map(input.world.xy) ? float3(1, 1, 1) : shroud_at(input.world.xy), 1);
}
