// One texture times a lit colour, on a rigid mesh or a skin of one bone a vertex, under directional
// lights. That is nearly every mesh, and an army's frame time is this vertex shader's length, so it
// has nothing else. SHADOWED adds the sun's shadow.
#include "mesh_place.hlsli"

struct varyings {
    float4 position : SV_Position;
#ifdef SHADOWED
    float4 light_and_u : COLOR0;
    float4 shade_and_v : COLOR1;
    float3 sun : TEXCOORD0;
#else
    float3 light : COLOR0;
    float2 uv : TEXCOORD0;
#endif
};

float3 light_from(uint i, float3 normal) {
    return mesh.light_colors[i].rgb * max(dot(normal, frame.to_light[i].xyz), 0);
}

varyings vs_main(uint index : SV_VertexID, uint number : SV_InstanceID) {
    mesh_vertex vertex = vertices[vertex_named(index)];
    mesh_instance instance = instance_named(index, number);
    placed_vertex placed = place_simply(vertex, instance);
    float3 sun = light_from(0, placed.normal);
    float3 light = mesh.all_round + sun;
    [branch] if (frame.directional_count > 1)
        light += light_from(1, placed.normal) + light_from(2, placed.normal) + light_from(3, placed.normal);
    [branch] if (has(MESH_HOUSE_COLORED)) {
        float3 house = unpack_color(instance.house_color).rgb;
        light = mesh.emissive + light * house;
        sun *= house;
    }
    varyings result;
    result.position = to_clip(placed.position);
#ifdef SHADOWED
    result.light_and_u = float4(saturate(light), vertex.uvs.x);
    result.shade_and_v = float4(saturate(light - sun * frame.shadow_strength), vertex.uvs.y);
    result.sun = to_sun(placed.position);
#else
    result.light = saturate(light);
    result.uv = vertex.uvs.xy;
#endif
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
#ifdef SHADOWED
    float3 light = lerp(pixel.shade_and_v.rgb, pixel.light_and_u.rgb, sun_visibility(pixel.sun));
    float2 uv = float2(pixel.light_and_u.w, pixel.shade_and_v.w);
#else
    float3 light = pixel.light;
    float2 uv = pixel.uv;
#endif
    return float4(first_texture.Sample(first_sampler, uv).rgb * light, 1);
}
