// Sorted triangles of meshes, flat triangles and sprites, each with a material of its own: one
// texture times the vertex's light. It gives what mesh_full.hlsli and flat.hlsl would.
#define MIXED
#include "mesh_light.hlsli"
#include "mixed_constants.h"
#include "sprite.hlsli"

CONSTANTS(b1, mixed_constants, draw)

Texture2D second_image : AT_TEXTURE(1);
Texture2D third_image : AT_TEXTURE(2);
Texture2D fourth_image : AT_TEXTURE(3);
Texture2D fifth_image : AT_TEXTURE(SLOT_FIFTH_IMAGE);
Texture2D sixth_image : AT_TEXTURE(SLOT_SIXTH_IMAGE);
StructuredBuffer<uint4> rows : AT_BUFFER(SLOT_SORTED_TRIANGLES);
StructuredBuffer<flat_point> points : AT_BUFFER(SLOT_MIXED_POINTS);

struct varyings {
    float4 position : SV_Position;
    float4 light : COLOR0;
    float4 shadow_and_u : TEXCOORD0;
    float4 sun_and_v : TEXCOORD1;
    float4 fog_and_clearness : TEXCOORD2;
    nointerpolation uint2 look_and_tint : TEXCOORD3;
#ifdef SHROUDED
    float3 shroud_place : TEXCOORD4;
#endif
};

struct corner {
    float3 position, in_shadow, shroud_place;
    float4 light;
    float2 uv;
    uint tint;
};

corner flat_corner(uint first, uint number, uint form, uint atlas_side) {
    flat_point vertex = points[first + (form == FLAT_TRIANGLES ? number : 0)];
    [branch] if (form != FLAT_TRIANGLES)
        vertex = sprite_corner(vertex, number, form, atlas_side);
    corner result;
    result.position = vertex.position;
    result.light = unpack_color(vertex.color);
    result.in_shadow = result.light.rgb;
    result.shroud_place = 0;
    result.uv = vertex.uv;
    result.tint = 0xFFFFFFFF;
    return result;
}

corner mesh_corner(uint index, mesh_instance instance, uint material) {
    mesh.flags = rows[material + 1].w;
    mesh.ambient = asfloat(rows[material + 2].xyz);
    mesh.opacity = asfloat(rows[material + 2].w);
    mesh.diffuse = asfloat(rows[material + 3].xyz);
    mesh.emissive = asfloat(rows[material + 4].xyz);
    mesh.mapper_rows[0] = asfloat(rows[material + 5]);
    mesh.mapper_rows[1] = asfloat(rows[material + 6]);
    mesh_vertex vertex = vertices[index];
    placed_vertex placed = place_vertex(vertex, index, instance);
    vertex_light light = light_vertex(placed, vertex.color, instance);
    float4 u_row, v_row;
    first_mapper(instance, vertex.entry, u_row, v_row);
    corner result;
    result.position = placed.position;
    result.light = light.in_sun;
    result.in_shadow = light.in_shadow;
    result.shroud_place = shroud_place(placed, instance);
    result.uv = map_uv(rows[material + 3].w, u_row, v_row, vertex.uvs.xy, placed);
    result.tint = instance.color;
    return result;
}

// Unused slots come last, so the lowest that matches is right.
uint slot_of(uint image) {
    uint slot = 0;
    [unroll] for (int i = MIXED_IMAGES - 1; i >= 0; i--)
        if ((((i < 4 ? draw.first_images : draw.last_images) >> ((i & 3) * 8)) & 255) == image)
            slot = i;
    return slot;
}

varyings vs_main(uint number : SV_VertexID) {
    uint4 listed = rows[draw.first + number / 3]; // a mixed_triangle
    uint material = listed.z * MIXED_MATERIAL_ROWS;
    uint4 head = rows[material];
    uint look = head.y;
    corner made;
    [branch] if (head.x == MIXED_MESH)
        made = mesh_corner(listed.y + number % 3, instances[listed.x], material);
    else
        made = flat_corner(listed.y, listed.w * 3 + number % 3, head.x, head.w);
    float white = (look & MIXED_WHITE) != 0 ? 1 : 0;
    varyings result;
    result.position = to_clip(made.position);
    result.light = max(made.light, white);
    result.shadow_and_u = float4(max(made.in_shadow, white), made.uv.x);
    result.sun_and_v = float4(to_sun(made.position), made.uv.y);
    result.fog_and_clearness = float4(asfloat(rows[material + 1].xyz),
                                      (look & MIXED_FOGGED) != 0 ? fog_clearness(made.position) : 1);
    result.look_and_tint = uint2(look | (slot_of(head.z) << MIXED_SLOT_SHIFT), made.tint);
#ifdef SHROUDED
    result.shroud_place = made.shroud_place * ((look & MIXED_SHROUDED) != 0 ? 1 : 0);
#endif
    return result;
}

// A compiler cannot know that all pixels of a triangle take one branch, so it is given the slopes.
float4 sample_slot(uint slot, float2 uv) {
    float2 across = ddx(uv);
    float2 down = ddy(uv);
    float4 texel;
    [branch] if (slot == 0)
        texel = first_texture.SampleGrad(first_sampler, uv, across, down);
    else if (slot == 1)
        texel = second_image.SampleGrad(first_sampler, uv, across, down);
    else if (slot == 2)
        texel = third_image.SampleGrad(first_sampler, uv, across, down);
    else if (slot == 3)
        texel = fourth_image.SampleGrad(first_sampler, uv, across, down);
    else if (slot == 4)
        texel = fifth_image.SampleGrad(first_sampler, uv, across, down);
    else
        texel = sixth_image.SampleGrad(first_sampler, uv, across, down);
    return texel;
}

float4 ps_main(varyings pixel, bool is_front : SV_IsFrontFace) : SV_Target {
    uint look = pixel.look_and_tint.x;
    float4 color = sample_slot(look >> MIXED_SLOT_SHIFT, float2(pixel.shadow_and_u.w, pixel.sun_and_v.w));
    color.a *= pixel.light.a;
    if (((look & MIXED_ONE_SIDED) != 0 && !is_front) ||
        ((look & MIXED_ALPHA_TEST) != 0 && color.a < ALPHA_TEST_THRESHOLD))
        discard;
    float visibility = 1;
    [branch] if ((look & MIXED_LIT) != 0)
        visibility = sun_visibility(pixel.sun_and_v.xyz);
    float4 tint = unpack_color(pixel.look_and_tint.y);
    color.rgb = saturate(color.rgb * lerp(pixel.shadow_and_u.rgb, pixel.light.rgb, visibility)) * tint.rgb;
    color.rgb = lerp(pixel.fog_and_clearness.rgb, color.rgb, pixel.fog_and_clearness.a);
#ifdef SHROUDED
    color.rgb *= shroud_of_pixel(pixel.shroud_place);
#endif
    color.a = (look & MIXED_DARKENS) != 0 ? darkness(color.rgb) : (look & MIXED_OPAQUE) != 0 ? 1 : color.a;
    // A blender may round alpha to the target's bits. Colour must get the same, or faint layers drift.
    float alpha = round(saturate(color.a) * tint.a * 255) / 255;
    return float4(color.rgb * ((look & MIXED_TIMES_ALPHA) != 0 ? alpha : tint.a),
                  (look & MIXED_ADDS) != 0 ? 0 : alpha);
}
