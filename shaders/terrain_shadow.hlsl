// The terrain's depth from the sun. Only slopes that face away from it are drawn: they alone can
// hide ground, and so lit ground never shadows itself.
#include "ground.hlsli"
#include "terrain_grid.hlsli"

StructuredBuffer<uint> patches : AT_BUFFER(GROUND_SLOT_INSTANCES);

float4 vs_main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
    // Swapping vertices 1 and 3 reverses both triangles of a cell.
    uint reversed = vertex ^ ((vertex & 1) << 1);
    return to_clip(find_patch_vertex(ground.grid, ground.eye_cell, patches[instance], reversed).world);
}
