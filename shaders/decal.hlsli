// Decals and scorch marks, on copies of the terrain's own triangles: six vertices a cell.
#include "ground.hlsli"
#include "terrain_grid.hlsli"

Texture2D surface : AT_TEXTURE(GROUND_SLOT_SURFACE);
StructuredBuffer<decal_cell> decal_cells : AT_BUFFER(GROUND_SLOT_INSTANCES);

struct varyings {
    float4 position : SV_Position;
    float4 uv_and_offset : UV;
    float4 light : LIGHT;
    float3 world : WORLD;
};

varyings vs_main(uint vertex : SV_VertexID) {
    decal_cell cell = decal_cells[vertex / 6];
    uint2 place = uint2(cell.column, cell.row);
    uint in_cell = vertex % 6; // 0-1-2, and then 2-3-0
    uint2 corner = corner_offset(
        corner_of(in_cell < 3 ? in_cell : in_cell - 1, cells[grid_index(ground.grid, place)].w));
    place += corner;
    float2 offset = cell.offset + corner.x * cell.east_step + corner.y * cell.north_step;

    varyings result;
    result.world = position_of(ground.grid, place, samples[grid_index(ground.grid, place)]);
    result.world.z = max(result.world.z + cell.lift, cell.lowest);
    result.position = to_clip(result.world);
    result.uv_and_offset = float4(cell.center + offset, offset);
    result.light = light_vertex(float3(0, 0, 1));
    return result;
}

float4 ps_main(varyings input) : SV_Target {
    float4 color = surface.Sample(surface_sampler, input.uv_and_offset.xy);
    color = float4(color.rgb, ground.flags & GROUND_ADDS ? 1 : color.a) * ground.tint;
    float2 reach = abs(input.uv_and_offset.zw);
    return float4(shade_ground(color.rgb, input.light, input.world, float3(0, 0, 1)),
                  max(reach.x, reach.y) > ground.uv_reach ? 0 : color.a);
}
