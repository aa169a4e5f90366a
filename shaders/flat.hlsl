// Unlit triangles and sprites in the world.
#include "sprite.hlsli"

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

varyings vs_main(uint number : SV_VertexID) {
    bool is_sprite = material.form != FLAT_TRIANGLES;
    uint shape = is_sprite ? number / 6 : number / 3;
    uint first = material.first + (is_sprite ? shape : shape * 3);
    [branch] if (material.is_sorted != 0)
        first = order[material.first + shape];
    flat_point vertex = points[first + (is_sprite ? 0 : number % 3)];
    [branch] if (is_sprite)
        vertex = sprite_corner(vertex, number % 6, material.form, material.atlas_side);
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
