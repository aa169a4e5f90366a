// Unlit triangles and sprites in the world.
#include "flat_constants.h"
#include "frame.hlsli"

CONSTANTS(b1, flat_constants, material)

Texture2D image : AT_TEXTURE(SLOT_FLAT_IMAGE);
SamplerState image_sampler : AT_SAMPLER(SLOT_FLAT_IMAGE);

StructuredBuffer<flat_point> points : AT_BUFFER(SLOT_FLAT_POINTS);
StructuredBuffer<uint> order : AT_BUFFER(SLOT_FLAT_ORDER);

struct varyings {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float3 uv_and_clearness : TEXCOORD0;
};

// Bit n says whether corner n of a sprite's two triangles is on the right, or at the top.
flat_point corner_of(flat_point center, uint corner) {
    float2 side = float2((0x16u >> corner) & 1, (0x34u >> corner) & 1);
    float2 offset = (side * 2 - 1) * center.uv.x;
    float2 turn = float2(cos(center.uv.y), sin(center.uv.y));
    offset = float2(offset.x * turn.x - offset.y * turn.y, offset.x * turn.y + offset.y * turn.x);
    center.position += material.form == FLAT_LEVEL_SPRITES
                           ? float3(-offset.x, offset.y, 0)
                           : (frame.view[0].xyz * offset.x + frame.view[1].xyz * offset.y) * 0.5;
    uint cells = material.atlas_side;
    center.uv = (float2(center.cell % cells, center.cell / cells % cells) + float2(side.x, 1 - side.y)) / cells;
    return center;
}

varyings vs_main(uint number : SV_VertexID) {
    bool is_sprite = material.form != FLAT_TRIANGLES;
    uint shape = is_sprite ? number / 6 : number / 3;
    uint first = material.first + (is_sprite ? shape : shape * 3);
    [branch] if (material.is_sorted != 0)
        first = order[material.first + shape];
    flat_point vertex = points[first + (is_sprite ? 0 : number % 3)];
    [branch] if (is_sprite)
        vertex = corner_of(vertex, number % 6);
    varyings result;
    result.position = to_clip(vertex.position);
    result.color = unpack_color(vertex.color);
    result.uv_and_clearness = float3(vertex.uv, lerp(1, fog_clearness(vertex.position), material.fogged));
    return result;
}

float4 ps_main(varyings pixel) : SV_Target {
    float4 texel = image.Sample(image_sampler, pixel.uv_and_clearness.xy);
    float3 color = texel.rgb * (material.texel_factor + pixel.color.rgb * material.product_factor) +
                   pixel.color.rgb * material.vertex_factor;
    float alpha = texel.a * (material.product_factor + material.vertex_factor > 0 ? pixel.color.a : 1);
    clip(alpha - material.alpha_threshold);
    color = lerp(material.fog_target, saturate(color), pixel.uv_and_clearness.z);
    return float4(color, lerp(max(alpha, material.least_alpha), darkness(color), material.darkens));
}
