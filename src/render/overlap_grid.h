/* Which draw last touched a rectangle of the screen, roughly, and in about constant time.
 *
 * The screen is a grid, with coarser ones above it. A rectangle is marked on the finest grid on
 * which it is only a few cells wide, so a puff of smoke that fills the picture costs what a spark
 * does. A cell remembers two things: the last draw that was marked on it, which counts for all
 * finer cells within, and the last that was marked on it or anywhere within. */
#ifndef RENDER_OVERLAP_GRID_H
#define RENDER_OVERLAP_GRID_H

#include "base/array.h"

enum { OVERLAP_GRID_SIDE = 256 };

/* On the finest grid, with all four sides included. */
struct cell_rectangle {
    uint8_t left, right, bottom, top;
};

struct overlap_grid {
    ARRAY(uint32_t) cells;
};

/* False when out of memory. */
bool overlap_grid_clear(const struct host *host, struct overlap_grid *grid);
/* Draws count from 1. The answer may be too late, and never too early. */
uint32_t overlap_grid_last(const struct overlap_grid *grid, struct cell_rectangle area);
void overlap_grid_mark(struct overlap_grid *grid, struct cell_rectangle area, uint32_t draw);

#endif
