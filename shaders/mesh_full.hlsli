// All that Direct3D 8's two texture stages did for W3D. SORTED draws a list of single triangles of
// any instances; NORMAL_MAPPED adds Battle for Middle-earth's normal maps, CUTOUT the alpha test,
// and SHROUDED the shroud.
#include "mesh_light.hlsli"

Texture2D second_texture : AT_TEXTURE(SLOT_SECOND_STAGE);
Texture2D first_house_mask : AT_TEXTURE(SLOT_FIRST_HOUSE_MASK);
Texture2D second_house_mask : AT_TEXTURE(SLOT_SECOND_HOUSE_MASK);
SamplerState second_sampler : AT_SAMPLER(SLOT_SECOND_STAGE);

struct varyings {
    float4 position : SV_Position;
    float4 light : COLOR0;
    float4 specular_and_clearness : COLOR1;
    float4 uvs : TEXCOORD0;
    float4 shadow_and_first_q : TEXCOORD1;
    float4 sun_and_second_q : TEXCOORD2;
    nointerpolation uint2 tint_and_house : TEXCOORD3;
#ifdef NORMAL_MAPPED
    float3 from_eye : TEXCOORD4;
    float3 normal : TEXCOORD5;
    float3 diffuse : TEXCOORD6;
#endif
#ifdef SHROUDED
    float3 shroud_place : TEXCOORD7;
#endif
};

// The third component divides the others in each pixel.
float3 map_stage(uint source, float4 u_row, float4 v_row, float2 uv, placed_vertex placed,
                 float4 clip_position) {
    float4 screen = float4(clip_position.xy - mesh.pixel_shift * clip_position.w, 0, clip_position.w);
    return source == MAP_SCREEN ? float3(dot(u_row, screen), dot(v_row, screen), clip_position.z)
                                : float3(map_uv(source, u_row, v_row, uv, placed), 1);
}

// Only the strongest light has a highlight, and it is white.
float3 highlight(placed_vertex placed, float3 to_light) {
    float3 halfway = normalize(to_light + normalize(frame.eye - placed.position));
    float glint = pow(max(dot(placed.normal, halfway), 1e-9), mesh.shininess);
    return dot(placed.normal, to_light) > 0 ? saturate(mesh.specular * glint) : float3(0, 0, 0);
}

varyings shade_vertex(uint index, mesh_instance instance) {
    mesh_vertex vertex = vertices[index];
    placed_vertex placed = place_vertex(vertex, index, instance);
    vertex_light light = light_vertex(placed, vertex.color, instance);
    varyings result;
    result.position = to_clip(placed.position);
    float4 u_row, v_row;
    first_mapper(instance, vertex.entry, u_row, v_row);
    float3 first = map_stage(mesh.first_source, u_row, v_row, vertex.uvs.xy, placed, result.position);
    float3 second = map_stage(mesh.second_source, mesh.mapper_rows[2], mesh.mapper_rows[3],
                              vertex.uvs.zw, placed, result.position);
    result.light = light.in_sun;
    result.specular_and_clearness = float4(0, 0, 0, 1);
    [branch] if (has(MESH_SPECULAR))
        result.specular_and_clearness.rgb = highlight(placed, light.to_first_light);
    [branch] if (has(MESH_FOGGED))
        result.specular_and_clearness.a = fog_clearness(placed.position);
    result.uvs = float4(first.xy, second.xy);
    result.shadow_and_first_q = float4(light.in_shadow, first.z);
    result.sun_and_second_q = float4(to_sun(placed.position), second.z);
    result.tint_and_house = uint2(instance.color, instance.house_color);
#ifdef NORMAL_MAPPED
    result.from_eye = placed.position - frame.eye;
    result.normal = placed.normal;
    result.diffuse = light.diffuse;
#endif
#ifdef SHROUDED
    result.shroud_place = shroud_place(placed, instance);
#endif
    return result;
}

#ifdef SORTED
StructuredBuffer<sorted_corners> sorted_triangles : AT_BUFFER(SLOT_SORTED_TRIANGLES);

varyings vs_main(uint number : SV_VertexID) {
    sorted_corners listed = sorted_triangles[mesh.first + number / 3];
    uint corner = number % 3;
    return shade_vertex(corner == 0 ? listed.first : corner == 1 ? listed.second : listed.third,
                        instances[listed.instance]);
}
#else
varyings vs_main(uint index : SV_VertexID, uint number : SV_InstanceID) {
    return shade_vertex(vertex_named(index), instance_named(index, number));
}
#endif

#ifdef NORMAL_MAPPED
Texture2D normal_map : AT_TEXTURE(SLOT_NORMAL_MAP);

// What the bumps add to the light of the smooth surface. The tangents come from derivatives
// (Schueler, "Normal Mapping Without Precomputed Tangents").
float3 relief(varyings pixel, float2 uv, float3 sunlit) {
    float3 flat_normal = normalize(pixel.normal);
    float3 across = cross(ddy(pixel.from_eye), flat_normal);
    float3 along = cross(flat_normal, ddx(pixel.from_eye));
    float handedness = sign(dot(ddx(pixel.from_eye), across));
    float3 tangent = across * ddx(uv).x + along * ddy(uv).x;
    float3 bitangent = across * ddx(uv).y + along * ddy(uv).y;
    float scale = handedness * mesh.normal_scale *
                  rsqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    float3 bump = normal_map.Sample(first_sampler, uv).xyz * 2 - 1;
    float3 normal =
        normalize((tangent * bump.x + bitangent * bump.y) * scale + flat_normal * max(bump.z, 0.05));
    float3 change = 0;
    [unroll] for (uint i = 0; i < DIRECTIONAL_LIGHTS; i++)
        change += frame.light_color[i].rgb * (i == 0 ? sunlit : float3(1, 1, 1)) *
                  (max(dot(normal, frame.to_light[i].xyz), 0) -
                   max(dot(flat_normal, frame.to_light[i].xyz), 0));
    return change * pixel.diffuse;
}
#endif

float3 house_change(float mask, uint packed, bool by_hue) {
    float3 house = unpack_color(packed).rgb;
    return mask * (1 - (by_hue ? house / max(house.r, max(house.g, house.b)) : house));
}

float4 first_stage(float4 texel, float4 light) {
    float alpha = texel.a * light.a;
    if (mesh.gradient == 0)
        return texel;
    if (mesh.gradient == 2)
        return float4(texel.rgb + light.rgb, alpha);
    if (mesh.gradient == 3 || mesh.gradient == 4)
        return light;
    return float4(texel.rgb * light.rgb * (mesh.gradient == 5 ? 2 : 1), alpha);
}

float3 detail_color(float4 u, float4 p) {
    uint f = mesh.detail_color;
    if (f < 4)
        return f == 0 ? p.rgb : f == 1 ? u.rgb : f == 2 ? u.rgb * p.rgb : u.rgb + p.rgb - u.rgb * p.rgb;
    if (f < 7)
        return f == 4 ? u.rgb + p.rgb : f == 5 ? u.rgb - p.rgb : p.rgb - u.rgb;
    if (f < 9)
        return lerp(p.rgb, u.rgb, f == 7 ? u.a : p.a);
    if (f < 11)
        return (u.rgb + p.rgb - 0.5) * (f == 9 ? 1 : 2);
    return f == 11 ? 2 * u.rgb * p.rgb : p.rgb + p.a * u.rgb;
}

float detail_alpha(float u, float p) {
    uint f = mesh.detail_alpha;
    return f == 0 ? p : f == 1 ? u : f == 2 ? u * p : u + p - u * p;
}

float4 ps_main(varyings pixel) : SV_Target {
    float2 uv = pixel.uvs.xy / pixel.shadow_and_first_q.w;
    float4 texel = first_texture.Sample(first_sampler, uv);
    [branch] if (has(MESH_HOUSE_TEXTURE))
        texel.rgb -= house_change(first_house_mask.Sample(first_sampler, uv).r,
                                  pixel.tint_and_house.y, has(MESH_HOUSE_HUE));
    float visibility = sun_visibility(pixel.sun_and_second_q.xyz);
    float4 light = float4(lerp(pixel.shadow_and_first_q.rgb, pixel.light.rgb, visibility), pixel.light.a);
#ifdef NORMAL_MAPPED
    light.rgb = saturate(light.rgb + relief(pixel, uv, lerp(1 - frame.shadow_strength, 1, visibility)));
#endif
    float4 color = saturate(first_stage(texel, light));

    [branch] if (has(MESH_SECOND_STAGE)) {
        float2 slope = (texel.rg * 255 - 128) / 127;
        uv = pixel.uvs.zw / pixel.sun_and_second_q.w +
             float2(dot(mesh.bump.xy, slope), dot(mesh.bump.zw, slope));
        texel = second_texture.Sample(second_sampler, uv);
        [branch] if (has(MESH_HOUSE_TEXTURE * 2))
            texel.rgb -= house_change(second_house_mask.Sample(second_sampler, uv).r,
                                      pixel.tint_and_house.y, has(MESH_HOUSE_HUE * 2));
        color = saturate(float4(detail_color(texel, color), detail_alpha(texel.a, color.a)));
    }
#ifdef CUTOUT
    if (has(MESH_ALPHA_TEST))
        clip(color.a - ALPHA_TEST_THRESHOLD);
#endif

    float4 tint = unpack_color(pixel.tint_and_house.x);
    color.rgb = saturate(color.rgb + pixel.specular_and_clearness.rgb * visibility) * tint.rgb;
    color = float4(lerp(mesh.fog_target, color.rgb, pixel.specular_and_clearness.a),
                   max(color.a, mesh.least_alpha));
#ifdef SHROUDED
    color.rgb *= shroud_of_pixel(pixel.shroud_place);
#endif
    color = lerp(color, mesh.faded.xxxy, mesh.fades.xxxy * (1 - tint.a));
    return float4(color.rgb, has(MESH_DARKENS) ? darkness(color.rgb) : color.a);
}
