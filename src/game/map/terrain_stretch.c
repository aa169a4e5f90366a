/* A cell on a cliff is much taller than it is wide, so the game gives it more of its texture. */
#include "game/map/terrain.h"

/* A cell's side, in steps of height. */
#define SIDE_STEPS (MAP_CELL_SIZE / MAP_HEIGHT_STEP)

/* How many cells of texture an edge takes. */
static float edge_length(int from, int to) {
    float rise = (float)(to - from) / SIDE_STEPS;
    float length = sqrtf(1 + rise * rise);
    return length < 1.5F ? 1 : min_float(length, 4);
}

static void stretch_whole(const int heights[4], vec2 corners[4]) {
    vec2 north_west = corners[3];
    corners[0].y = north_west.y - edge_length(heights[0], heights[3]);
    corners[1].x = north_west.x + edge_length(heights[0], heights[1]);
    corners[1].y = north_west.y - edge_length(heights[1], heights[2]);
    corners[2].x = north_west.x + edge_length(heights[2], heights[3]);
}

/* Of the first corner that has this height. */
static void stretch_corner(const int heights[4], int height, float length, vec2 corners[4]) {
    int corner = 0;
    while (corner < 3 && heights[corner] != height)
        corner++;
    corners[corner].y += corner < 2 ? 1 - length : length - 1;
}

static void slide_into_texture(float side, vec2 corners[4]) {
    vec2 slide = {0, 0};
    float bottom = FLT_MAX;
    for (int i = 0; i < 4; i++) {
        slide.x = min_float(slide.x, side - corners[i].x);
        slide.y = min_float(slide.y, side - corners[i].y);
        bottom = min_float(bottom, corners[i].y);
    }
    slide.y = max_float(slide.y, -bottom);
    for (int i = 0; i < 4; i++)
        corners[i] = vec2_add(corners[i], slide);
}

bool terrain_stretch(const int heights[4], float side, vec2 corners[4]) {
    int lowest = MIN(MIN(heights[0], heights[1]), MIN(heights[2], heights[3]));
    int highest = MAX(MAX(heights[0], heights[1]), MAX(heights[2], heights[3]));
    int rise = highest - lowest;
    float slope = (float)rise / SIDE_STEPS;
    if (slope < 1.5F)
        return false;

    int below = 0; /* corners in the lower two thirds */
    int above = 0; /* and in the upper two */
    for (int i = 0; i < 4; i++) {
        below += heights[i] < lowest + (2 * rise + 1) / 3;
        above += heights[i] > lowest + (rise + 1) / 3;
    }
    if (slope < 2.4F && below != 1 && above != 1 && !(below == 2 && above == 2))
        return false;

    float length = side / clamp(4 / slope, 1, 4);
    if (below == 1 || above > below)
        stretch_corner(heights, lowest, length, corners);
    else if (above == 1 || below > above)
        stretch_corner(heights, highest, length, corners);
    else if (slope < 2)
        return false;
    else
        stretch_whole(heights, corners);
    slide_into_texture(side, corners);
    return true;
}
