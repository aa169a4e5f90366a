// A thread for each queued dazzle: how bright it is, how much of it shows, its afterglow, its quads.
#include "dazzle_constants.h"

CONSTANTS(b1, layer_constants, layer)

#ifdef MULTISAMPLED
Texture2DMS<float> depth_buffer : register(t0);
#define DEPTH_AT(pixel) depth_buffer.Load(pixel, 0)
#else
Texture2D<float> depth_buffer : register(t0);
#define DEPTH_AT(pixel) depth_buffer.Load(int3(pixel, 0))
#endif

StructuredBuffer<queued_dazzle> dazzles : register(t8);
StructuredBuffer<layer_type> types : register(t9);
StructuredBuffer<layer_tint> tints : register(t10);
StructuredBuffer<layer_flare> flares : register(t11);
RWStructuredBuffer<dazzle_quad> quads : register(u0);
RWStructuredBuffer<afterglow> afterglows : register(u1);

#define DEPTH_TAPS 16

// The share of a disc round the light in which nothing is nearer than the light's own sphere, so
// that its housing does not hide it. The taps lie on a sunflower's spiral.
float unhidden_share(float2 center, float view_depth, float radius) {
    float2 pixel = (center * float2(0.5, -0.5) + 0.5) * layer.target_size;
    float spread = clamp(radius * layer.zoom.x * layer.target_size.x * 0.5 / view_depth, 1.5, 16);
    float nearest = max(view_depth - radius, layer.near_plane);
    float limit = layer.far_plane / (layer.far_plane - layer.near_plane) * (1 - layer.near_plane / nearest);
    float seen = 0;
    [unroll] for (int i = 0; i < DEPTH_TAPS; i++) {
        float2 offset = float2(cos(i * 2.39996), sin(i * 2.39996)) * sqrt((i + 0.5) / DEPTH_TAPS);
        int2 tap = (int2)clamp(pixel + offset * spread, 0, layer.target_size - 1);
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
    afterglow old = afterglows[dazzle.memory];
    uint generation = dazzle.type_and_generation >> 16;
    if (!shows) {
        float2 before = old.generation == generation ? float2(old.glare, old.size) : float2(0, 0);
        glare = float2(before.x * kept < 0.05 ? 0 : before.x * kept, lerp(glare.y, before.y, kept));
    }
    afterglow now = {glare.x, glare.y, generation, 0};
    afterglows[dazzle.memory] = now;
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

[numthreads(DAZZLE_GROUP_SIZE, 1, 1)]
void cs_main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x >= layer.count)
        return;
    queued_dazzle dazzle = dazzles[thread.x];
    layer_type type = types[dazzle.type_and_generation & 0xFFFF];
    layer_tint tint = tints[dazzle.tint_and_visibility >> 8];

    float4 world = float4(dazzle.position, 1);
    float view_depth = dot(layer.view_projection[3], world);
    float3 center = float3(dot(layer.view_projection[0], world), dot(layer.view_projection[1], world),
                           dot(layer.view_projection[2], world)) / view_depth;
    center.z = saturate(center.z);
    float3 offset = dazzle.position - layer.eye;
    float span = length(offset);
    float3 bright = dazzle_intensities(type.curve, span, dot(offset, layer.look) / span, dazzle.facing);
    float visibility = (dazzle.tint_and_visibility & 255) / 255.0;

    if (layer.is_billboard != 0) {
        float alpha = bright.x * visibility;
        put_quad(type.first_glare + dazzle.rank, center,
                 layer.zoom * (0.4 * bright.y * tint.scale / view_depth),
                 float4(type.glare_color * tint.glare, alpha < 0.01 ? 0 : alpha), NO_QUAD);
        return;
    }
    if (type.first_halo != NO_QUAD)
        put_quad(type.first_halo + dazzle.rank, center, type.halo_scale * layer.screen_unit,
                 float4(type.halo_color * tint.halo * bright.z, 1), NO_QUAD);
    if (type.first_glare == NO_QUAD)
        return;
    if (layer.tests_depth != 0 && bright.x > 0)
        visibility = unhidden_share(center.xy, view_depth, type.radius * tint.scale);
    float2 glare = remember(dazzle, float2(bright.x * visibility, bright.y),
                            bright.x > 0 && visibility > 0, type.kept_afterglow);
    put_quad(type.first_glare + dazzle.rank, center,
             type.glare_scale * layer.screen_unit * (glare.y * tint.scale),
             float4(type.glare_color * tint.glare * glare.x, 1), NO_QUAD);
    put_flares(type, dazzle.rank, center, glare.x * tint.lensflare);
}
