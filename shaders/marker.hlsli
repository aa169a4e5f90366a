// The solid parts of units and buildings, for the markers of units behind buildings.
#include "mesh_light.hlsli"

struct varyings {
    float4 position : SV_Position;
    float3 uv_and_alpha : TEXCOORD0;
    float3 house_color : COLOR0;
};

varyings vs_main(uint index : SV_VertexID, uint number : SV_InstanceID) {
    mesh_vertex vertex = vertices[index];
    mesh_instance instance = instances[mesh.first + number];
    placed_vertex placed = place_vertex(vertex, index, instance);
    float4 u_row, v_row;
    first_mapper(instance, vertex.entry, u_row, v_row);
    float alpha = has(MESH_VERTEX_DIFFUSE | MESH_UNLIT) ? unpack_color(vertex.color).a : mesh.opacity;
    varyings result;
    result.position = to_clip(placed.position);
    // A few steps of a float, so that another shader's rounding cannot decide the depth test.
    result.position.z += DEPTH_NUDGE * result.position.w;
    result.uv_and_alpha = float3(map_uv(mesh.first_source, u_row, v_row, vertex.uvs.xy, placed),
                                 mesh.gradient == 0 ? 1 : alpha);
    result.house_color = (instance.house_color & 0xFFFFFF) != 0 ? unpack_color(instance.house_color).rgb : float3(1, 1, 1);
    return result;
}

void cut_out(varyings pixel) {
    float alpha = first_texture.Sample(first_sampler, pixel.uv_and_alpha.xy).a;
    clip(has(MESH_ALPHA_TEST) ? alpha * pixel.uv_and_alpha.z - ALPHA_TEST_THRESHOLD : 1);
}
