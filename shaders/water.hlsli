// Lakes and rivers. The surface stays level, and only its texture ripples.
#include "water_place.hlsli"

Texture2D surface : AT_TEXTURE(WATER_SLOT_SURFACE);
Texture2D bubbles : AT_TEXTURE(WATER_SLOT_BUBBLES);
Texture2D sparkle_noise : AT_TEXTURE(WATER_SLOT_NOISE);
Texture2D river_edge : AT_TEXTURE(WATER_SLOT_RIVER_EDGE);
Texture2D reflection : AT_TEXTURE(WATER_SLOT_REFLECTION);
SamplerState surface_sampler : AT_SAMPLER(GROUND_SLOT_SURFACE_SAMPLER);
SamplerState top_level_sampler : AT_SAMPLER(WATER_SLOT_TOP_LEVEL_SAMPLER);

// The height of the terrain's triangles at a place, and whether water fades out over that cell.
float bed_height(float2 place, out bool soft) {
    float2 last = float2(water.grid.width, water.grid.height) - 1;
    float2 in_cells = (place - water.grid.origin) / CELL_SIZE;
    float2 cell = clamp(floor(in_cells), 0, last - 1);
    float2 within = saturate(in_cells - cell);
    uint index = grid_index(water.grid, (uint2)cell);
    uint flags = cells[index].w;
    soft = (flags & TERRAIN_SOFT_SHORE) != 0 && all(in_cells >= 0) && all(in_cells <= last);

    uint north = index + water.grid.width;
    float4 z = float4(height_of(samples[index]), height_of(samples[index + 1]),
                      height_of(samples[north + 1]), height_of(samples[north]));
    if (flags & TERRAIN_FLIPPED) {
        z = z.yxwz;
        within.x = 1 - within.x;
    }
    float side = within.y > within.x ? z.w : z.y;
    return z.x + max(within.x, within.y) * (side - z.x) + min(within.x, within.y) * (z.z - side);
}

// The game takes the depth at the ground that is seen through a pixel. One step along the line of
// sight comes close to that place.
float shore_opacity(float3 world, float3 sight) {
    bool soft;
    float depth = world.z - bed_height(world.xy, soft);
    [branch] if (soft && depth < 2 * water.opaque_depth) {
        float2 beyond = world.xy + sight.xy * (depth / max(abs(sight.z), 0.3));
        bool unused;
        depth = max(world.z - bed_height(beyond, unused), depth / 2);
    }
    return soft ? min(water.deep_opacity, saturate(depth / water.opaque_depth)) : water.deep_opacity;
}

// Where the mirror holds only sky, the water keeps its own colour.
float3 add_reflection(float3 color, float2 pixel, float3 world, float3 sight, float range) {
    float2 swell = sin(world.yx * float2(0.31, 0.23) + world.xy * 0.09 + water.lake_phase);
    float2 chop = sin(world.xy * float2(0.83, 1.07) + swell.yx * 1.5 - 2 * water.lake_phase);
    float2 ripple = (swell + 0.5 * chop) * min(0.4 / range, 0.004);
    float2 uv = (pixel - frame.viewport_origin) * frame.pixel_size;
    float4 mirrored = reflection.SampleLevel(clamped_sampler, uv + ripple, 0);
    // Schlick's curve, raised so that a player's steep view has a reflection too.
    float grazing = 1 - abs(sight.z);
    float share = lerp(0.35, 0.9, grazing * grazing * grazing);
    return color * (1 - share * mirrored.a) + share * mirrored.rgb;
}

float4 ps_main(varyings input) : SV_Target {
    float4 color = surface.Sample(surface_sampler, input.uv) * water.color;
    if (water.flags & WATER_SPARKLES)
        color.rgb += bubbles.Sample(surface_sampler, input.uv).rgb *
                     sparkle_noise.Sample(top_level_sampler, input.world.xy / 16 + water.drift).rgb;
    float3 sight = input.world - frame.eye;
    float range = length(sight);
    sight /= range;

    if (water.flags & WATER_RIVER) {
        float4 edge = river_edge.Sample(top_level_sampler, input.uv * float2(2, 1));
        color = float4(color.rgb + edge.rgb, color.a * edge.a);
    } else if (water.flags & WATER_SOFT_SHORES) {
        color.a = shore_opacity(input.world, sight);
    } else if (water.flags & WATER_ADDITIVE) {
        color.a = 1;
    }
    color.rgb = saturate(color.rgb);
    if (water.flags & WATER_REFLECTS)
        color.rgb = add_reflection(color.rgb, input.position.xy, input.world, sight, range);
    if (is_past_map(input.world.xy))
        color.a = 0;
    float3 fog = water.flags & WATER_ADDITIVE ? float3(0, 0, 0) : frame.fog_color;
    return float4(lerp(fog, color.rgb, fog_clearness(input.world)) * shroud_at(input.world.xy), color.a);
}
