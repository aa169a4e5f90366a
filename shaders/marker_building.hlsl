// A building, which lets half of the units' picture through.
#define DEPTH_NUDGE -3e-7
#include "marker.hlsli"
#include "screen_constants.h"

Texture2D units : AT_TEXTURE(SLOT_PICTURE);

float4 ps_main(varyings pixel) : SV_Target {
    cut_out(pixel);
    return units.Load(int3(pixel.position.xy, 0)) / 2;
}
