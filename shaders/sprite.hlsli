// A sprite is one point, which each viewpoint makes into two triangles.
#include "flat_constants.h"
#include "frame.hlsli"

// Bit n says whether corner n of the six is on the right, or at the top.
flat_point sprite_corner(flat_point center, uint corner, uint form, uint atlas_side) {
    float2 side = float2((0x16u >> corner) & 1, (0x34u >> corner) & 1);
    float2 offset = (side * 2 - 1) * center.uv.x;
    float2 turn = float2(cos(center.uv.y), sin(center.uv.y));
    offset = float2(offset.x * turn.x - offset.y * turn.y, offset.x * turn.y + offset.y * turn.x);
    center.position += form == FLAT_LEVEL_SPRITES
                           ? float3(-offset.x, offset.y, 0)
                           : (frame.view[0].xyz * offset.x + frame.view[1].xyz * offset.y) * 0.5;
    float2 cell = float2(center.cell % atlas_side, center.cell / atlas_side % atlas_side);
    center.uv = (cell + float2(side.x, 1 - side.y)) / atlas_side;
    return center;
}
