// A thread for each queued dazzle: how bright it is, how much of it shows, its afterglow, its quads.
#include "dazzle_constants.h"

CONSTANTS(b1, layer_constants, layer)

#ifdef MULTISAMPLED
Texture2DMS<float> depth_buffer : AT_TEXTURE(SLOT_DAZZLE_IMAGE);
#define DEPTH_AT(pixel) depth_buffer.Load(pixel, 0)
#else
Texture2D<float> depth_buffer : AT_TEXTURE(SLOT_DAZZLE_IMAGE);
#define DEPTH_AT(pixel) depth_buffer.Load(int3(pixel, 0))
#endif

StructuredBuffer<queued_dazzle> dazzles : AT_BUFFER(SLOT_DAZZLES);
StructuredBuffer<layer_type> types : AT_BUFFER(SLOT_DAZZLE_TYPES);
StructuredBuffer<dazzle_detail> details : AT_BUFFER(SLOT_DAZZLE_DETAILS);
StructuredBuffer<layer_flare> flares : AT_BUFFER(SLOT_FLARES);
RWStructuredBuffer<dazzle_quad> quads : AT_WRITABLE(SLOT_MADE_QUADS);
RWStructuredBuffer<afterglow> afterglows : AT_WRITABLE(SLOT_AFTERGLOWS);

#define DEPTH_TAPS 16

// The share of a disc round the light in which nothing is nearer than the light's own sphere, so
// that its housing does not hide it. The taps lie on a sunflower's spiral.
float unhidden_share(float2 center, float view_depth, float clip_w, float radius) {
    float2 pixel = (center * float2(0.5, -0.5) + 0.5) * layer.viewport_size;
    float spread = clamp(radius * layer.zoom.x * layer.viewport_size.x * 0.5 / clip_w, 1.5, 16);
    float nearest = max(view_depth - radius, layer.near_plane);
    float limit = lerp(layer.depth_range.x, layer.depth_range.y,
                       dot(layer.depth_of_distance.xy, float2(nearest, 1)) /
                           dot(layer.depth_of_distance.zw, float2(nearest, 1)));
    float seen = 0;
    [unroll] for (int i = 0; i < DEPTH_TAPS; i++) {
        float2 offset = float2(cos(i * 2.39996), sin(i * 2.39996)) * sqrt((i + 0.5) / DEPTH_TAPS);
        int2 tap = (int2)(clamp(pixel + offset * spread, 0, layer.viewport_size - 1) + layer.viewport_origin);
        seen += DEPTH_AT(tap) >= limit ? 1 : 0;
    }
    return seen / DEPTH_TAPS;
}

// Truncates, as the original does. The small bias undoes the rounding of `* 255`.
uint pack(float4 color) {
    uint4 bytes = (uint4)(saturate(color) * 255 + 0.001);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

// One that would add nothing gets no area.
void put_quad(uint index, float3 center, float2 half_size, float4 color, uint flare) {
    dazzle_quad quad;
    quad.center = center;
    quad.color = pack(color);
    quad.half_size = (quad.color & 0xFFFFFF) != 0 && color.a > 0 ? half_size : float2(0, 0);
    quad.flare = flare;
    quad.unused = 0;
    quads[index] = quad;
}

// A light that shows is remembered as it is; one that does not dies away.
float2 remember(queued_dazzle dazzle, float2 glare, bool shows, float kept) {
    if (dazzle.afterglow == NO_AFTERGLOW)
        return glare;
    uint index = dazzle.afterglow & AFTERGLOW_INDEX_MASK;
    afterglow old = afterglows[index];
    if (!shows) {
        float2 before = old.name == dazzle.afterglow ? float2(old.glare, old.size) : float2(0, 0);
        glare = float2(before.x * kept < 0.05 ? 0 : before.x * kept, lerp(glare.y, before.y, kept));
    }
    afterglow now = {glare.x, glare.y, dazzle.afterglow, 0};
    afterglows[index] = now;
    return glare;
}

void put_flares(layer_type type, uint rank, float3 center, float brightness) {
    uint count = type.flares & 511;
    float2 origin = center.xy - layer.pixel_shift;
    for (uint n = 0; n < count; n++) {
        uint index = (type.flares >> 9) + n;
        layer_flare flare = flares[index];
        put_quad(type.first_flare + rank * count + n,
                 float3(origin * flare.location + layer.pixel_shift, center.z),
                 layer.screen_unit * (flare.size * (1 + length(origin))),
                 float4(flare.color * brightness, 1), index);
    }
}

dazzle_detail detail_of(uint identity) {
    dazzle_detail detail;
    detail.glare = 1;
    detail.scale = 1;
    detail.halo = 1;
    detail.lensflare = 1;
    detail.facing = 0;
    detail.shown = 1;
    detail.type = identity >> DAZZLE_RANK_BITS;
    detail.rank = identity - (detail.type << DAZZLE_RANK_BITS);
    [branch] if (identity >= DAZZLE_DETAILED)
        detail = details[identity - DAZZLE_DETAILED];
    return detail;
}

[numthreads(DAZZLE_GROUP_SIZE, 1, 1)]
void cs_main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x >= layer.count)
        return;
    queued_dazzle dazzle = dazzles[layer.first + thread.x];
    dazzle_detail detail = detail_of(dazzle.identity);
    layer_type type = types[detail.type];

    float4 world = float4(dazzle.x, dazzle.y, dazzle.z, 1);
    float clip_w = dot(layer.view_projection[3], world);
    float3 center = float3(dot(layer.view_projection[0], world), dot(layer.view_projection[1], world),
                           dot(layer.view_projection[2], world)) / clip_w;
    center.z = saturate(center.z);
    float3 offset = world.xyz - layer.eye;
    float view_depth = dot(offset, layer.look);
    float span = length(offset);
    float3 bright = dazzle_intensities(type.curve, span, view_depth / span, detail.facing);
    float visibility = detail.shown;

    if (layer.is_billboard != 0) {
        float alpha = bright.x * visibility;
        put_quad(type.first_glare + detail.rank, center,
                 layer.zoom * (0.4 * bright.y * detail.scale / clip_w),
                 float4(type.glare_color * detail.glare, alpha < 0.01 ? 0 : alpha), NO_QUAD);
        return;
    }
    if (type.first_halo != NO_QUAD)
        put_quad(type.first_halo + detail.rank, center, type.halo_scale * layer.screen_unit,
                 float4(type.halo_color * detail.halo * bright.z, 1), NO_QUAD);
    if (type.first_glare == NO_QUAD)
        return;
    if (layer.tests_depth != 0 && bright.x > 0)
        visibility *= unhidden_share(center.xy, view_depth, clip_w, type.radius * detail.scale);
    float2 glare = remember(dazzle, float2(bright.x * visibility, bright.y),
                            bright.x > 0 && visibility > 0, type.kept_afterglow);
    put_quad(type.first_glare + detail.rank, center,
             type.glare_scale * layer.screen_unit * (glare.y * detail.scale),
             float4(type.glare_color * detail.glare * glare.x, 1), NO_QUAD);
    put_flares(type, detail.rank, center, glare.x * detail.lensflare);
}
