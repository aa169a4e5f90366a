/* Which draw last touched a rectangle of the screen, roughly.
 *
 * The screen is a grid, kept column by column. A rectangle reads and marks it in blocks, each a few
 * vector instructions. Most rectangles fit in one, and so take no branch that could be guessed
 * wrong. The grid is made as fine as its rectangles can afford, so that puffs of smoke which fill
 * the picture cost what sparks do. */
#ifndef RENDER_OVERLAP_GRID_H
#define RENDER_OVERLAP_GRID_H

#include "base/array.h"
#include "base/vector.h"

#include <string.h>

enum {
    OVERLAP_GRID_SIDE = 256,
    OVERLAP_BLOCK_WIDTH = 4,
    OVERLAP_BLOCK_HEIGHT = 8,
    OVERLAP_GRID_PITCH = OVERLAP_GRID_SIDE + OVERLAP_BLOCK_HEIGHT /* a block may stick out */
};

/* On the finest grid, with all four sides included. */
struct cell_rectangle {
    uint8_t left, bottom, right, top;
};

static inline uint32_t cell_rectangle_area(struct cell_rectangle area) {
    return (uint32_t)(area.right - area.left) * (uint32_t)(area.top - area.bottom);
}

/* Sums over all the rectangles that are to come. */
struct overlap_load {
    uint64_t count, widths, heights, areas;
};

static inline void overlap_load_add(struct overlap_load *load, struct cell_rectangle area) {
    uint32_t width = (uint32_t)(area.right - area.left);
    uint32_t height = (uint32_t)(area.top - area.bottom);
    *load = (struct overlap_load){load->count + 1, load->widths + width, load->heights + height,
                                  load->areas + cell_rectangle_area(area)};
}

struct overlap_grid {
    ARRAY(int16_t) cells; /* signed, since every x86-64 has an instruction for their maximum */
    uint32_t shift;       /* from the finest grid to this one */
};

/* False when out of memory. */
bool overlap_grid_clear(const struct host *host, struct overlap_grid *grid,
                        const struct overlap_load *load);

/* A rectangle on the grid in use. */
struct overlap_window {
    int16_t *corner;
    uint32_t width, height;
};

static inline struct overlap_window overlap_window_of(const struct overlap_grid *grid,
                                                      struct cell_rectangle area) {
    uint32_t left = (uint32_t)area.left >> grid->shift;
    uint32_t bottom = (uint32_t)area.bottom >> grid->shift;
    return (struct overlap_window){grid->cells.items + left * OVERLAP_GRID_PITCH + bottom,
                                   ((uint32_t)area.right >> grid->shift) - left + 1,
                                   ((uint32_t)area.top >> grid->shift) - bottom + 1};
}

static inline bool overlap_is_block(struct overlap_window at) {
    return (at.width - 1) / OVERLAP_BLOCK_WIDTH + (at.height - 1) / OVERLAP_BLOCK_HEIGHT == 0;
}

/* As many ones as a block has cells, and then as many zeros. */
extern const int16_t overlap_masks[2 * OVERLAP_BLOCK_WIDTH * OVERLAP_BLOCK_HEIGHT];

/* It keeps the first `count` of a block's cells. */
static inline const int16_t *overlap_mask(size_t count) {
    return overlap_masks + COUNT_OF(overlap_masks) / 2 - count;
}

/* The cells are copied whole, so that compilers see one vector instruction. */
static inline void overlap_raise(int16_t *cells, const int16_t *least, const int16_t *mask) {
    int16_t raised[OVERLAP_BLOCK_HEIGHT];
    memcpy(raised, cells, sizeof raised);
    FOR_EACH_LANE(i, OVERLAP_BLOCK_HEIGHT) {
        int16_t masked = (int16_t)(least[i] & mask[i]);
        raised[i] = raised[i] > masked ? raised[i] : masked;
    }
    memcpy(cells, raised, sizeof raised);
}

static inline int16_t overlap_highest(const int16_t *cells, const int16_t *mask) {
    int16_t highest = 0;
    FOR_EACH_LANE(i, OVERLAP_BLOCK_HEIGHT) {
        int16_t masked = (int16_t)(cells[i] & mask[i]);
        highest = masked > highest ? masked : highest;
    }
    return highest;
}

static inline int16_t overlap_block_last(struct overlap_window at) {
    const int16_t *columns = overlap_mask((size_t)at.width * OVERLAP_BLOCK_HEIGHT);
    int16_t rows[OVERLAP_BLOCK_HEIGHT] = {0};
    for (size_t x = 0; x < OVERLAP_BLOCK_WIDTH; x++)
        overlap_raise(rows, at.corner + x * OVERLAP_GRID_PITCH, columns + x * OVERLAP_BLOCK_HEIGHT);
    return overlap_highest(rows, overlap_mask(at.height));
}

static inline void overlap_block_mark(struct overlap_window at, int16_t draw) {
    const int16_t *columns = overlap_mask((size_t)at.width * OVERLAP_BLOCK_HEIGHT);
    int16_t rows[OVERLAP_BLOCK_HEIGHT];
    FOR_EACH_LANE(y, OVERLAP_BLOCK_HEIGHT)
        rows[y] = (int16_t)(draw & overlap_mask(at.height)[y]);
    for (size_t x = 0; x < OVERLAP_BLOCK_WIDTH; x++)
        overlap_raise(at.corner + x * OVERLAP_GRID_PITCH, rows, columns + x * OVERLAP_BLOCK_HEIGHT);
}

int16_t overlap_large_last(struct overlap_window at);
void overlap_large_mark(struct overlap_window at, int16_t draw);

/* Draws count from 1, up to `latest`. The answer may be too late, and never too early. */
static inline uint32_t overlap_last(struct overlap_window at, uint32_t latest) {
    int16_t last = overlap_is_block(at) ? overlap_block_last(at) : overlap_large_last(at);
    return last < INT16_MAX ? (uint32_t)last : latest;
}

static inline void overlap_mark(struct overlap_window at, uint32_t draw) {
    if (overlap_is_block(at))
        overlap_block_mark(at, (int16_t)MIN(draw, INT16_MAX));
    else
        overlap_large_mark(at, (int16_t)MIN(draw, INT16_MAX));
}

#endif
