// Where the surface of water lies.
#include "shroud.hlsli"
#include "terrain_grid.hlsli"

CONSTANTS(b1, water_constants, water)

#define PI 3.14159265

struct water_vertex {
    float3 position : ATTRIBUTE0;
    float2 uv : ATTRIBUTE1;
};

struct varyings {
    float4 position : SV_Position;
    float3 world : WORLD;
    float2 uv : UV;
};

varyings vs_main(water_vertex input) {
    varyings result;
    result.position = to_clip(input.position);
    result.world = input.position;
    float2 place = input.position.xy;
    result.uv = place / 150 + water.sway * sin(water.lake_phase + place * (PI / 40));
    if (water.flags & WATER_RIVER)
        result.uv = float2(input.uv.x / 2, input.uv.y - water.drift +
                                               sin(2 * PI * input.uv.y - water.river_phase) / 22);
    return result;
}

bool is_past_map(float2 place) {
    float2 in_cells = (place - water.grid.origin) / CELL_SIZE;
    return (water.flags & WATER_ENDS_WITH_MAP) != 0 &&
           (any(in_cells < 0) || any(in_cells > float2(water.grid.width, water.grid.height) - 1));
}
