#include "render/overlap_grid.h"

enum { BLOCKS_A_RECTANGLE = 3, FREE_BLOCKS = 512, COARSEST_SHIFT = 7 };

#define FULL_COLUMN -1, -1, -1, -1, -1, -1, -1, -1
const int16_t overlap_masks[2 * OVERLAP_BLOCK_WIDTH * OVERLAP_BLOCK_HEIGHT] = {
    FULL_COLUMN, FULL_COLUMN, FULL_COLUMN, FULL_COLUMN};

static uint64_t blocks_at(const struct overlap_load *load, uint32_t shift) {
    return load->count + (load->widths >> shift) / OVERLAP_BLOCK_WIDTH +
           (load->heights >> shift) / OVERLAP_BLOCK_HEIGHT +
           (load->areas >> 2 * shift) / OVERLAP_BLOCK_WIDTH / OVERLAP_BLOCK_HEIGHT;
}

bool overlap_grid_clear(const struct host *host, struct overlap_grid *grid,
                        const struct overlap_load *load) {
    if (!array_resize(host, &grid->cells,
                      (size_t)(OVERLAP_GRID_SIDE + OVERLAP_BLOCK_WIDTH) * OVERLAP_GRID_PITCH))
        return false;
    grid->shift = 0;
    while (grid->shift < COARSEST_SHIFT &&
           blocks_at(load, grid->shift) > load->count * BLOCKS_A_RECTANGLE + FREE_BLOCKS)
        grid->shift++;
    size_t side = OVERLAP_GRID_SIDE >> grid->shift;
    for (size_t x = 0; x < side; x++)
        memset(grid->cells.items + x * OVERLAP_GRID_PITCH, 0, side * sizeof *grid->cells.items);
    return true;
}

int16_t overlap_large_last(struct overlap_window at) {
    int16_t rows[OVERLAP_BLOCK_HEIGHT] = {0};
    for (size_t y = 0; y < at.height; y += OVERLAP_BLOCK_HEIGHT)
        for (size_t x = 0; x < at.width; x++)
            overlap_raise(rows, at.corner + x * OVERLAP_GRID_PITCH + y,
                          overlap_mask(MIN(at.height - y, OVERLAP_BLOCK_HEIGHT)));
    return overlap_highest(rows, overlap_mask(OVERLAP_BLOCK_HEIGHT));
}

void overlap_large_mark(struct overlap_window at, int16_t draw) {
    int16_t rows[OVERLAP_BLOCK_HEIGHT];
    FOR_EACH_LANE(y, OVERLAP_BLOCK_HEIGHT)
        rows[y] = draw;
    for (size_t y = 0; y < at.height; y += OVERLAP_BLOCK_HEIGHT)
        for (size_t x = 0; x < at.width; x++)
            overlap_raise(at.corner + x * OVERLAP_GRID_PITCH + y, rows,
                          overlap_mask(MIN(at.height - y, OVERLAP_BLOCK_HEIGHT)));
}
