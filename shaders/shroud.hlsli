// The pass's shroud, which multiplies finished colours. A draw that reads it needs frame_bind_shroud.
// Each shader is built with SHROUDED and without, since a software rasteriser pays even for a branch
// that it never takes.
#ifndef SHADERS_SHROUD_HLSLI
#define SHADERS_SHROUD_HLSLI

#include "frame.hlsli"

Texture2D shroud_texture : AT_TEXTURE(SLOT_SHROUD);
SamplerState clamped_sampler : AT_SAMPLER(SLOT_CLAMPED_SAMPLER);

// The border is mixed in as the filter would mix a ring of texels round the grid.
float3 shroud_at(float2 world) {
#ifdef SHROUDED
    float2 place = clamp((world - frame.shroud_origin) * frame.shroud_scale, -1, frame.shroud_cells + 1);
    float2 inside = saturate(min(place, frame.shroud_cells - place) + 0.5);
    return lerp(frame.shroud_border,
                shroud_texture.SampleLevel(clamped_sampler, place / frame.shroud_cells, 0).rgb,
                inside.x * inside.y);
#else
    return float3(1, 1, 1);
#endif
}

#endif
