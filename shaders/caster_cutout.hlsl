// Leaves and fences in the shadow map, and whatever the plain caster cannot place.
#include "mesh_light.hlsli"

struct varyings {
    float4 position : SV_Position;
    float3 uv_and_alpha : TEXCOORD0;
};

varyings vs_main(uint index : SV_VertexID, uint number : SV_InstanceID) {
    mesh_vertex vertex = vertices[vertex_named(index)];
    mesh_instance instance = instance_named(index, number);
    placed_vertex placed = place_vertex(vertex, vertex_named(index), instance);
    float4 u_row, v_row;
    first_mapper(instance, vertex.entry, u_row, v_row);
    float alpha = has(MESH_VERTEX_DIFFUSE | MESH_UNLIT) ? unpack_color(vertex.color).a : mesh.opacity;
    varyings result;
    result.position = to_clip(placed.position);
    result.uv_and_alpha = float3(map_uv(mesh.first_source, u_row, v_row, vertex.uvs.xy, placed),
                                 mesh.gradient == 0 ? 1 : alpha);
    return result;
}

void ps_main(varyings pixel) {
    float alpha = first_texture.Sample(first_sampler, pixel.uv_and_alpha.xy).a;
    clip(has(MESH_ALPHA_TEST) ? alpha * pixel.uv_and_alpha.z - ALPHA_TEST_THRESHOLD : 1);
}
