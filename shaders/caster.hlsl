// A solid mesh in the shadow map: depth alone, with no pixel shader.
#include "mesh_place.hlsli"

float4 vs_main(uint index : SV_VertexID, uint number : SV_InstanceID) : SV_Position {
    mesh_vertex vertex = vertices[vertex_named(index)];
    return to_clip(place_simply(vertex, instance_named(index, number)).position);
}
