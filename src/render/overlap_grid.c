#include "render/overlap_grid.h"

enum { LEVELS = 3, BITS_A_LEVEL = 2, WIDEST = 8, COARSE_CELLS = 64 * 64 + 16 * 16 };

/* Where each level's cells begin. On the finest one, both of a cell's numbers are the same. */
enum { FINE_CELLS = OVERLAP_GRID_SIDE * OVERLAP_GRID_SIDE };
static const uint32_t on_cell[LEVELS] = {0, FINE_CELLS, FINE_CELLS + 64 * 64};
static const uint32_t within_cell[LEVELS] = {0, FINE_CELLS + COARSE_CELLS,
                                             FINE_CELLS + COARSE_CELLS + 64 * 64};

bool overlap_grid_clear(const struct host *host, struct overlap_grid *grid) {
    grid->cells.count = 0;
    return array_resize(host, &grid->cells, FINE_CELLS + 2 * COARSE_CELLS);
}

static uint32_t level_for(struct cell_rectangle area) {
    int longer = MAX(area.right - area.left, area.top - area.bottom);
    return longer < WIDEST ? 0 : longer < WIDEST << BITS_A_LEVEL ? 1 : 2;
}

static uint32_t last_on(const uint32_t *cells, struct cell_rectangle area, uint32_t level) {
    uint32_t shift = level * BITS_A_LEVEL;
    uint32_t last = 0;
    for (uint32_t y = (uint32_t)area.bottom >> shift; y <= (uint32_t)area.top >> shift; y++)
        for (uint32_t x = (uint32_t)area.left >> shift; x <= (uint32_t)area.right >> shift; x++)
            last = MAX(last, cells[(y * OVERLAP_GRID_SIDE >> shift) + x]);
    return last;
}

static void mark_on(uint32_t *cells, struct cell_rectangle area, uint32_t level, uint32_t draw) {
    uint32_t shift = level * BITS_A_LEVEL;
    for (uint32_t y = (uint32_t)area.bottom >> shift; y <= (uint32_t)area.top >> shift; y++)
        for (uint32_t x = (uint32_t)area.left >> shift; x <= (uint32_t)area.right >> shift; x++) {
            uint32_t *cell = &cells[(y * OVERLAP_GRID_SIDE >> shift) + x];
            *cell = MAX(*cell, draw);
        }
}

uint32_t overlap_grid_last(const struct overlap_grid *grid, struct cell_rectangle area) {
    uint32_t own = level_for(area);
    uint32_t last = last_on(grid->cells.items + within_cell[own], area, own);
    for (uint32_t level = own + 1; level < LEVELS; level++) {
        uint32_t above = last_on(grid->cells.items + on_cell[level], area, level);
        last = MAX(last, above);
    }
    return last;
}

void overlap_grid_mark(struct overlap_grid *grid, struct cell_rectangle area, uint32_t draw) {
    uint32_t own = level_for(area);
    if (own > 0)
        mark_on(grid->cells.items + on_cell[own], area, own, draw);
    for (uint32_t level = own; level < LEVELS; level++)
        mark_on(grid->cells.items + within_cell[level], area, level, draw);
}
