// Draws the picture again: zoomed, with echoes, greyed and darkened.
#include "screen_constants.h"

CONSTANTS(b1, screen_filter, effect)

Texture2D picture : AT_TEXTURE(SLOT_PICTURE);
SamplerState picture_sampler : AT_SAMPLER(SLOT_PICTURE);

float4 vs_main(uint corner : SV_VertexID) : SV_Position {
    return float4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0, 1);
}

float4 ps_main(float4 position : SV_Position) : SV_Target {
    float2 away = (position.xy * effect.pixel_size - effect.center) * effect.zoom;
    float4 color = picture.SampleLevel(picture_sampler, effect.center + away, 0);
    [loop] for (uint i = 0; i < effect.echoes; i++) {
        away *= effect.echo_zoom;
        color = saturate(color * (1 - effect.echo_cover) +
                         picture.SampleLevel(picture_sampler, effect.center + away, 0) * effect.echo_alpha);
    }
    float3 grey = dot(color.rgb, float3(0.3, 0.59, 0.11)) * effect.grey_color;
    return float4(lerp(color.rgb, grey, effect.greyness) - effect.subtracted, color.a);
}
