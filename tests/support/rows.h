/* Reads a table of the original engine's numbers, row by row. */
#ifndef SUPPORT_ROWS_H
#define SUPPORT_ROWS_H

#include "base/vector.h"

#include <stdio.h>

struct rows {
    FILE *file;
    char line[1024];
    const char *cells[24];
    uint32_t count;
};

/* `name` is for shared_path. The heading is passed over. */
void open_rows(struct rows *rows, const char *name);
/* False at the end, where it closes the file. */
bool next_row(struct rows *rows);

float cell_number(const struct rows *rows, size_t column);
/* Of three columns. */
vec3 cell_vector(const struct rows *rows, size_t column);
/* One cell of numbers with spaces between. */
void cell_numbers(const struct rows *rows, size_t column, float *numbers, size_t count);

#endif
