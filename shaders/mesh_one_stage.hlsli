// One texture times the vertex's light, with any kind of vertex, light, mapper and blend.
// CUTOUT adds the alpha test, and SHROUDED the shroud.
#include "mesh_light.hlsli"

struct varyings {
    float4 position : SV_Position;
    float4 light : COLOR0;
    float4 shadow_and_u : TEXCOORD0;
    float4 sun_and_v : TEXCOORD1;
#ifdef SHROUDED
    float3 shroud_place : TEXCOORD2;
#endif
};

varyings vs_main(uint index : SV_VertexID, uint number : SV_InstanceID) {
    mesh_vertex vertex = vertices[vertex_named(index)];
    mesh_instance instance = instance_named(index, number);
    placed_vertex placed = place_vertex(vertex, vertex_named(index), instance);
    vertex_light light = light_vertex(placed, vertex.color, instance);
    float3 tint = unpack_color(instance.color).rgb;
    float4 u_row, v_row;
    first_mapper(instance, vertex.entry, u_row, v_row);
    float2 uv = map_uv(mesh.first_source, u_row, v_row, vertex.uvs.xy, placed);
    varyings result;
    result.position = to_clip(placed.position);
    result.light = light.in_sun * float4(tint, 1);
    result.shadow_and_u = float4(light.in_shadow * tint, uv.x);
    result.sun_and_v = float4(to_sun(placed.position), uv.y);
#ifdef SHROUDED
    result.shroud_place = shroud_place(placed, instance);
#endif
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    float4 color = first_texture.Sample(first_sampler, float2(pixel.shadow_and_u.w, pixel.sun_and_v.w));
    color.a *= pixel.light.a;
#ifdef CUTOUT
    clip(color.a - ALPHA_TEST_THRESHOLD);
#endif
    color.rgb *= lerp(pixel.shadow_and_u.rgb, pixel.light.rgb, sun_visibility(pixel.sun_and_v.xyz));
#ifdef SHROUDED
    color.rgb *= shroud_of_pixel(pixel.shroud_place);
#endif
    return float4(color.rgb, max(color.a, mesh.least_alpha));
}
