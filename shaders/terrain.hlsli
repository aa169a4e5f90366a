// The terrain, an instance a patch, with all three layers of a cell in one pass.
#include "ground.hlsli"
#include "terrain_grid.hlsli"

Texture2DArray layers : AT_TEXTURE(GROUND_SLOT_SURFACE);
StructuredBuffer<uint> mappings : AT_BUFFER(GROUND_SLOT_MAPPINGS); // four corners each
StructuredBuffer<uint> patches : AT_BUFFER(GROUND_SLOT_INSTANCES);

#define TEXTURE_BITS (32 - TERRAIN_MAPPING_BITS)
#define TEXTURE_MASK ((1 << TEXTURE_BITS) - 1)

struct varyings {
    float4 position : SV_Position;
    float4 base_uv_and_weights : BASE;
    float4 overlay_uvs : OVERLAYS;
    float4 light : LIGHT;
    float3 world : WORLD;
    float2 normal : NORMAL;
    // The three layers' textures, and above them a bit for each overlay that the cell has.
    nointerpolation uint textures : TEXTURES;
};

float2 uv_of(uint layer, uint corner) {
    uint steps = mappings[(layer & ((1 << TERRAIN_MAPPING_BITS) - 1)) * 4 + corner];
    float2 cells_in = float2(steps & 0xFFFF, steps >> 16) * (1.0 / TERRAIN_MAPPING_STEPS);
    return (cells_in + (TERRAIN_MARGIN_CELLS - TERRAIN_MAPPING_BIAS)) * ground.cell_in_layer;
}

varyings vs_main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    patch_vertex v = find_patch_vertex(ground.grid, ground.eye_cell, patches[instance], vertex);
    uint flags = v.cell.w;
    uint3 textures = v.cell.xyz >> TERRAIN_MAPPING_BITS;
    varyings result;
    result.position = to_clip(v.world);
    result.base_uv_and_weights =
        float4(uv_of(v.cell.x, v.corner), (flags >> v.corner) & 1, (flags >> (4 + v.corner)) & 1);
    result.overlay_uvs = float4(uv_of(v.cell.y, v.corner), uv_of(v.cell.z, v.corner));
    float3 normal = normal_of(v.shape);
    result.light = light_vertex(normal);
    result.world = v.world;
    result.normal = normal.xy;
    result.textures = textures.x | textures.y << TEXTURE_BITS | textures.z << (2 * TEXTURE_BITS) |
                      min(flags & 0x0F, 1u) << 30 | min(flags & 0xF0, 1u) << 31;
    return result;
}

float3 layer_color(float2 uv, uint textures, uint layer) {
    uint slice = (textures >> (layer * TEXTURE_BITS)) & TEXTURE_MASK;
    // Beside a sliver, coordinates are extrapolated without bound, and a software rasteriser's
    // anisotropic filter would visit every texel on the way.
    return layers.Sample(surface_sampler, float3(clamp(uv, -1, 6), slice)).rgb;
}

float4 ps_main(varyings input) : SV_Target {
    // Multisampling can take a pixel's centre outside its triangle.
    float2 weights = saturate(input.base_uv_and_weights.zw);
    float3 color = layer_color(input.base_uv_and_weights.xy, input.textures, 0);
    // A whole triangle takes the same branch, so the derivatives hold.
    if ((input.textures >> 30) & 1)
        color = lerp(color, layer_color(input.overlay_uvs.xy, input.textures, 1), weights.x);
    if (input.textures >> 31)
        color = lerp(color, layer_color(input.overlay_uvs.zw, input.textures, 2), weights.y);
    return float4(shade_ground(color, input.light, input.world, upward_normal(input.normal)), 1);
}
