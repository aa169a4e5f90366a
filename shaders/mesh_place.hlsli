// Where a mesh's vertex is: where its palette entry puts it. Every mesh shader shares this, so
// that the passes of one mesh land on exactly the same depth.
#include "frame.hlsli"
#include "mesh_constants.h"

#ifdef MIXED
static mesh_constants mesh; // set for each vertex
#else
CONSTANTS(b1, mesh_constants, mesh)
StructuredBuffer<second_bone> second_bones : AT_BUFFER(SLOT_SECOND_BONES);
#endif

Texture2D first_texture : AT_TEXTURE(SLOT_FIRST_STAGE);
SamplerState first_sampler : AT_SAMPLER(SLOT_FIRST_STAGE);
StructuredBuffer<mesh_instance> instances : AT_BUFFER(SLOT_INSTANCES);
StructuredBuffer<palette_entry> palette : AT_BUFFER(SLOT_PALETTE);
// Read by index, not as attributes: their fetch unit is what limits an H100.
StructuredBuffer<mesh_vertex> vertices : AT_BUFFER(SLOT_VERTICES);

struct placed_vertex {
    float3 position, normal;
};

bool has(uint flag) {
    return (mesh.flags & flag) != 0;
}

// An index names a vertex, and in a draw of culled triangles its instance too.
uint vertex_named(uint index) {
    return index & ((1u << mesh.vertex_bits) - 1);
}

mesh_instance instance_named(uint index, uint number) {
    return instances[mesh.first + number + (index >> mesh.vertex_bits)];
}

float3 apply_entry(palette_entry entry, float3 v, float w) {
    return apply(entry.rows[0], entry.rows[1], entry.rows[2], float4(v, w));
}

// The mesh keeps its place, and turns its +X to the viewer with +Z upward.
placed_vertex face_camera(mesh_vertex vertex, palette_entry entry) {
    float3 origin = apply_entry(entry, float3(0, 0, 0), 1);
    float3 x = has(MESH_ALIGNED) ? frame.view[2].xyz : normalize(frame.eye - origin);
    float3 y = dot(x.xy, x.xy) > 1e-12 ? normalize(float3(-x.y, x.x, 0)) : float3(0, 1, 0);
    float3 z = cross(x, y);
    float scale = length(entry.rows[0].xyz);
    placed_vertex placed;
    placed.position =
        origin + (x * vertex.position.x + y * vertex.position.y + z * vertex.position.z) * scale;
    placed.normal = x * vertex.normal.x + y * vertex.normal.y + z * vertex.normal.z;
    return placed;
}

// The game's breeze. Where a tree stands picks which of ten rhythms it keeps.
float3 sway(mesh_instance instance, float height) {
    float group = floor(frac(instance.origin.x * 0.3183 + instance.origin.y * 0.1371) * 10);
    float pace = 0.9 + group * 0.022;
    float reach = 0.9 + frac(group * 0.618) * 0.2;
    float angle = 0.055 * (1 + cos(frac(frame.seconds * pace * 0.2) * 6.2831853));
    return float3(0.866 * sin(angle), 0.5 * sin(angle), cos(angle) - 1) * (reach * height);
}

placed_vertex place_by(palette_entry entry, float3 position, float3 normal, mesh_instance instance) {
    placed_vertex placed;
    placed.position = apply_entry(entry, position, 1);
    // As in the original a normal keeps its stored length; only the object's scale is undone.
    placed.normal = apply_entry(entry, normal, 0) * instance.inverse_scale;
    return placed;
}

placed_vertex place_simply(mesh_vertex vertex, mesh_instance instance) {
    return place_by(palette[instance.first_entry + vertex.entry], vertex.position, vertex.normal, instance);
}

placed_vertex place_vertex(mesh_vertex vertex, uint index, mesh_instance instance) {
    placed_vertex placed = place_simply(vertex, instance);
#ifndef MIXED
    [branch] if (has(MESH_TWO_BONES)) {
        second_bone second = second_bones[index];
        placed_vertex other =
            place_by(palette[instance.first_entry + second.entry], second.position, second.normal, instance);
        placed.position = lerp(placed.position, other.position, second.weight);
        placed.normal = lerp(placed.normal, other.normal, second.weight);
    }
#endif
    [branch] if (has(MESH_ALIGNED | MESH_ORIENTED))
        placed = face_camera(vertex, palette[instance.first_entry + vertex.entry]);
    [branch] if (has(MESH_SWAYS))
        placed.position += sway(instance, placed.position.z - instance.origin.z);
    return placed;
}
