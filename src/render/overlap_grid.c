#include "render/overlap_grid.h"

#include "base/vector.h"

#include <string.h>

/* A step reads or marks up to LANES cells of one row. */
enum { LANES = 8, STEPS_A_RECTANGLE = 6, FREE_STEPS = 2048, COARSEST_SHIFT = 7 };

/* Read from LANES - n on, it keeps the first n lanes. */
static const int16_t masks[2 * LANES] = {-1, -1, -1, -1, -1, -1, -1, -1};

static uint32_t pitch_of(const struct overlap_grid *grid) {
    return ((uint32_t)OVERLAP_GRID_SIDE >> grid->shift) + LANES;
}

static uint64_t steps_at(const struct overlap_load *load, uint32_t shift) {
    return load->count + (load->heights >> shift) +
           ((load->widths >> shift) + (load->areas >> 2 * shift)) / LANES;
}

bool overlap_grid_clear(const struct host *host, struct overlap_grid *grid,
                        const struct overlap_load *load) {
    grid->shift = grid->cells.count = 0;
    if (!array_reserve(host, &grid->cells, OVERLAP_GRID_SIDE * pitch_of(grid)))
        return false;
    while (grid->shift < COARSEST_SHIFT &&
           steps_at(load, grid->shift) > load->count * STEPS_A_RECTANGLE + FREE_STEPS)
        grid->shift++;
    return array_resize(host, &grid->cells, (pitch_of(grid) - LANES) * pitch_of(grid));
}

/* A rectangle on the grid in use. */
struct strip {
    int16_t *corner;
    int32_t width, height;
};

static struct strip strip_of(const struct overlap_grid *grid, struct cell_rectangle area) {
    int32_t left = area.left >> grid->shift;
    int32_t bottom = area.bottom >> grid->shift;
    return (struct strip){grid->cells.items + (size_t)bottom * pitch_of(grid) + left,
                          (area.right >> grid->shift) - left + 1,
                          (area.top >> grid->shift) - bottom + 1};
}

/* Both are copied whole, so that compilers see one vector instruction. */
static inline void raise_to(int16_t *values, const int16_t *least) {
    int16_t a[LANES];
    int16_t b[LANES];
    memcpy(a, values, sizeof a);
    memcpy(b, least, sizeof b);
    FOR_EACH_LANE(i, LANES)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    memcpy(values, a, sizeof a);
}

uint32_t overlap_grid_last(const struct overlap_grid *grid, struct cell_rectangle area,
                           uint32_t latest) {
    int16_t last = 0;
    for (struct strip at = strip_of(grid, area); at.width > 0;
         at.width -= LANES, at.corner += LANES) {
        int16_t columns[LANES] = {0};
        for (int32_t row = 0; row < at.height; row++)
            raise_to(columns, at.corner + (size_t)row * pitch_of(grid));
        const int16_t *mask = masks + LANES - MIN(at.width, LANES);
        FOR_EACH_LANE(i, LANES) {
            int16_t column = (int16_t)(columns[i] & mask[i]);
            last = column > last ? column : last;
        }
    }
    return last < INT16_MAX ? (uint32_t)last : latest;
}

void overlap_grid_mark(struct overlap_grid *grid, struct cell_rectangle area, uint32_t draw) {
    size_t pitch = pitch_of(grid);
    for (struct strip at = strip_of(grid, area); at.width > 0;
         at.width -= LANES, at.corner += LANES) {
        const int16_t *mask = masks + LANES - MIN(at.width, LANES);
        int16_t marks[LANES];
        for (int i = 0; i < LANES; i++)
            marks[i] = (int16_t)((int16_t)MIN(draw, INT16_MAX) & mask[i]);
        for (int32_t row = 0; row < at.height; row++)
            raise_to(at.corner + (size_t)row * pitch, marks);
    }
}
