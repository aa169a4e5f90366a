// Direct3D 8's light and texture coordinates, for one vertex.
#include "mesh_place.hlsli"

// Both are saturated apart, so that a pixel need only mix them by how much of the sun it sees.
struct vertex_light {
    float4 in_sun;
    float3 in_shadow;
    float3 diffuse; // the surface's own
};

float3 directional_color(uint i) {
    return has(MESH_INFANTRY) ? frame.infantry_light_color[i].rgb : frame.light_color[i].rgb;
}

vertex_light light_vertex(placed_vertex placed, uint packed_color, mesh_instance instance) {
    float4 color = unpack_color(packed_color);
    float4 diffuse = float4(mesh.diffuse, mesh.opacity);
    float3 ambient = mesh.ambient;
    [branch] if (has(MESH_HOUSE_COLORED)) {
        ambient = unpack_color(instance.house_color).rgb;
        diffuse.rgb = ambient;
    }
    diffuse = has(MESH_VERTEX_DIFFUSE) ? color : diffuse;
    ambient = has(MESH_VERTEX_AMBIENT) ? color.rgb : ambient;

    float3 normal = has(MESH_LIGHTMAPPED) ? float3(0, 0, 0) : placed.normal;
    float3 sun = directional_color(0) * max(dot(normal, frame.to_light[0].xyz), 0);
    float3 all_round = frame.ambient;
    float3 direct = sun;
    [branch] if (frame.directional_count > 1) {
        [unroll] for (uint i = 1; i < DIRECTIONAL_LIGHTS; i++)
            direct += directional_color(i) * max(dot(normal, frame.to_light[i].xyz), 0);
    }
    [branch] if (has(MESH_LOCAL_LIGHTS))
        add_local_lights(placed.position, normal, all_round, direct);

    float3 total = mesh.emissive + ambient * all_round + diffuse.rgb * direct;
    vertex_light light;
    light.in_sun = has(MESH_UNLIT) ? color : saturate(float4(total, diffuse.a));
    light.in_shadow =
        has(MESH_UNLIT) ? color.rgb : saturate(total - diffuse.rgb * sun * frame.shadow_strength);
    light.diffuse = diffuse.rgb;
    return light;
}

// For every source but the screen.
float2 map_uv(uint source, float4 u_row, float4 v_row, float2 uv, placed_vertex placed) {
    float3 v = float3(uv, 0);
    [branch] if (source != MAP_UV) {
        v = placed.normal;
        if (source == MAP_VIEW_REFLECTION || source == MAP_WORLD_REFLECTION)
            v = reflect(normalize(placed.position - frame.eye), v);
        if (source == MAP_VIEW_NORMAL || source == MAP_VIEW_REFLECTION)
            v = apply(frame.view[0], frame.view[1], frame.view[2], float4(v, 0));
    }
    return float2(dot(u_row, float4(v, 1)), dot(v_row, float4(v, 1)));
}
