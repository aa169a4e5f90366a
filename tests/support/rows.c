#include "support/rows.h"

#include "support/check.h"

#include <stdlib.h>

bool next_row(struct rows *rows) {
    if (!fgets(rows->line, sizeof rows->line, rows->file)) {
        fclose(rows->file);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(rows->cells); i++)
        rows->cells[i] = strtok(i == 0 ? rows->line : NULL, "\t\r\n");
    rows->count++;
    return true;
}

void open_rows(struct rows *rows, const char *name) {
    *rows = (struct rows){fopen(shared_path(name), "r")};
    assert_non_null(rows->file);
    assert_true(next_row(rows)); /* the heading */
}

float cell_number(const struct rows *rows, size_t column) {
    return strtof(rows->cells[column], NULL);
}

vec3 cell_vector(const struct rows *rows, size_t column) {
    return (vec3){cell_number(rows, column), cell_number(rows, column + 1),
                  cell_number(rows, column + 2)};
}

void cell_numbers(const struct rows *rows, size_t column, float *numbers, size_t count) {
    char *next = (char *)rows->cells[column];
    for (size_t i = 0; i < count; i++)
        numbers[i] = strtof(next, &next);
}
