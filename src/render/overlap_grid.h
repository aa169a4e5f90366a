/* Which draw last touched a rectangle of the screen, roughly.
 *
 * The screen is a grid, and a rectangle reads and marks its cells eight at a time. The grid is
 * made as fine as its rectangles can afford, so that puffs of smoke which fill the picture cost
 * what sparks do. */
#ifndef RENDER_OVERLAP_GRID_H
#define RENDER_OVERLAP_GRID_H

#include "base/array.h"

enum { OVERLAP_GRID_SIDE = 256 };

/* On the finest grid, with all four sides included. */
struct cell_rectangle {
    uint8_t left, right, bottom, top;
};

static inline uint32_t cell_rectangle_area(struct cell_rectangle area) {
    return (uint32_t)(area.right - area.left) * (uint32_t)(area.top - area.bottom);
}

/* Sums over all the rectangles that are to come. */
struct overlap_load {
    uint64_t count, widths, heights, areas;
};

struct overlap_grid {
    ARRAY(int16_t) cells; /* signed, since every x86-64 has an instruction for their maximum */
    uint32_t shift;       /* from the finest grid to this one */
};

static inline void overlap_load_add(struct overlap_load *load, struct cell_rectangle area) {
    uint32_t width = (uint32_t)(area.right - area.left);
    uint32_t height = (uint32_t)(area.top - area.bottom);
    *load = (struct overlap_load){load->count + 1, load->widths + width, load->heights + height,
                                  load->areas + cell_rectangle_area(area)};
}

/* False when out of memory. */
bool overlap_grid_clear(const struct host *host, struct overlap_grid *grid,
                        const struct overlap_load *load);
/* Draws count from 1, up to `latest`. The answer may be too late, and never too early. */
uint32_t overlap_grid_last(const struct overlap_grid *grid, struct cell_rectangle area,
                           uint32_t latest);
void overlap_grid_mark(struct overlap_grid *grid, struct cell_rectangle area, uint32_t draw);

#endif
