// The terrain's samples and cells, from which shaders make their own vertices. A cell's corners
// count counter-clockwise from its south-west one.
#ifndef SHADERS_TERRAIN_GRID_HLSLI
#define SHADERS_TERRAIN_GRID_HLSLI

#include "map_constants.h"

#define CELL_SIZE ((float)TERRAIN_CELL_SIZE)
#define HEIGHT_STEP 0.625

StructuredBuffer<uint> samples : AT_BUFFER(GROUND_SLOT_SAMPLES);
StructuredBuffer<uint4> cells : AT_BUFFER(GROUND_SLOT_CELLS); // as struct terrain_cell

uint grid_index(terrain_grid grid, uint2 place) {
    return place.y * grid.width + place.x;
}

// The triangles 0-1-2 and 0-2-3 of a cell's vertices become 1-2-3 and 1-3-0 in a flipped one.
uint corner_of(uint vertex, uint flags) {
    return (vertex + ((flags & TERRAIN_FLIPPED) != 0 ? 1 : 0)) & 3;
}

uint2 corner_offset(uint corner) {
    return uint2((corner ^ (corner >> 1)) & 1, corner >> 1);
}

float height_of(uint shape) {
    return (shape & 255) * HEIGHT_STEP;
}

float3 position_of(terrain_grid grid, uint2 place, uint shape) {
    return float3(grid.origin + place * CELL_SIZE, height_of(shape));
}

float3 normal_of(uint shape) {
    uint2 slopes = uint2(shape >> 8, shape >> (8 + TERRAIN_SLOPE_BITS)) & ((1 << TERRAIN_SLOPE_BITS) - 1);
    return normalize(float3((float2)slopes - TERRAIN_SLOPE_BIAS, 2 * CELL_SIZE / HEIGHT_STEP));
}

// A vertex of a patch, which has four for each cell.
struct patch_vertex {
    uint4 cell;
    uint corner;
    uint shape;
    float3 world;
};

// `first_cell` is the patch's column, and above 16 bits its row.
patch_vertex find_patch_vertex(terrain_grid grid, float2 eye_cell, uint first_cell, uint vertex) {
    uint2 place = uint2(first_cell & 0xFFFF, first_cell >> 16);
    uint2 nearest = (uint2)clamp(eye_cell - (float2)place, 0, TERRAIN_PATCH_CELLS - 1);
    place.x += TERRAIN_FAR_TO_NEAR(vertex / 4 % TERRAIN_PATCH_CELLS, nearest.x, TERRAIN_PATCH_CELLS);
    place.y += TERRAIN_FAR_TO_NEAR(vertex / 4 / TERRAIN_PATCH_CELLS, nearest.y, TERRAIN_PATCH_CELLS);
    // Cells beyond the map's edge fold flat against it.
    uint2 last = uint2(grid.width, grid.height) - 1;
    patch_vertex result;
    result.cell = cells[grid_index(grid, min(place, last))];
    result.corner = corner_of(vertex, result.cell.w);
    place = min(place + corner_offset(result.corner), last);
    result.shape = samples[grid_index(grid, place)];
    result.world = position_of(grid, place, result.shape);
    return result;
}

#endif
