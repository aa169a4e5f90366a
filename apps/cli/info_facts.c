/* Building facts, and their text form. */
#include "base/text.h"
#include "cli/info.h"

#include <string.h>

enum { CELL_SIZE = 2048, MAX_COLUMNS = 12 };

json_t *json_of_name(const char *name) {
    char text[PATH_SIZE];
    text_copy(text, sizeof text, name);
    return json_string(text_make_printable(text));
}

json_t *json_of_number(float number) {
    return isfinite(number) ? json_real(number + 0.0) : json_null();
}

json_t *json_of_vec3(vec3 v) {
    return json_pack("[ooo]", json_of_number(v.x), json_of_number(v.y), json_of_number(v.z));
}

json_t *json_of_box(w3dr_box bounds) {
    if (!(bounds.min.x <= bounds.max.x))
        return json_null();
    return json_pack("{so so}", "min", json_of_vec3(bounds.min), "max", json_of_vec3(bounds.max));
}

void add_count(json_t *facts, const char *key, uint64_t count) {
    json_object_set_new(facts, key, json_integer((json_int_t)count));
}

void add_name(json_t *facts, const char *key, const char *name) {
    json_object_set_new(facts, key, json_of_name(name));
}

json_t *add_list(json_t *facts, const char *key) {
    json_t *list = json_array();
    return json_object_set_new(facts, key, list) == 0 ? list : NULL;
}

json_t *add_row(json_t *list) {
    json_t *row = json_object();
    return json_array_append_new(list, row) == 0 ? row : NULL;
}

static json_t *json_of_fact(const w3dr_fact *fact) {
    switch (fact->type) {
    case W3DR_FACT_COUNT:
        return json_integer((json_int_t)fact->count);
    case W3DR_FACT_SWITCH:
        return json_boolean(fact->count);
    case W3DR_FACT_NUMBER:
        return json_of_number(fact->vector.x);
    case W3DR_FACT_VECTOR:
        return json_of_vec3(fact->vector);
    default:
        return json_of_name(fact->text);
    }
}

void add_fact(void *sink, const w3dr_fact *fact) {
    struct fact_sink *to = sink;
    if (fact->type == W3DR_FACT_LIST)
        to->list = add_list(to->facts, fact->key);
    else if (fact->type == W3DR_FACT_ROW)
        to->row = add_row(to->list);
    else if (!*fact->key)
        json_array_append_new(to->list, json_of_fact(fact));
    else
        json_object_set_new(fact->in_list ? to->row : to->facts, fact->key, json_of_fact(fact));
}

static void append(char cell[CELL_SIZE], const char *text) {
    size_t length = strlen(cell);
    text_copy(cell + length, CELL_SIZE - length, text);
}

static void append_value(char cell[CELL_SIZE], json_t *value) {
    char number[32] = "-";
    if (json_is_integer(value))
        snprintf(number, sizeof number, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        snprintf(number, sizeof number, "%.5g", json_real_value(value));
    else if (json_is_boolean(value))
        text_copy(number, sizeof number, json_is_true(value) ? "yes" : "no");
    if (json_array_size(value) == 0 && !json_is_object(value))
        append(cell, json_string_length(value) ? json_string_value(value) : number);

    for (size_t i = 0; i < json_array_size(value); i++) {
        append(cell, i ? ", " : "");
        append_value(cell, json_array_get(value, i));
    }
    const char *gap = "";
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        append(cell, gap);
        append(cell, json_object_iter_key(at));
        append(cell, " ");
        append_value(cell, json_object_iter_value(at));
        gap = "; ";
    }
}

/* Measures the row, or prints it. A header is a row's keys. */
static void lay_out_row(json_t *row, bool header, int widths[MAX_COLUMNS], bool print) {
    int column = 0;
    for (void *at = json_object_iter(row); at && column < MAX_COLUMNS; column++) {
        char cell[CELL_SIZE];
        cell[0] = '\0';
        if (header)
            append(cell, json_object_iter_key(at));
        else
            append_value(cell, json_object_iter_value(at));
        at = json_object_iter_next(row, at);
        widths[column] = MAX(widths[column], (int)strlen(cell));
        if (print)
            printf("  %-*s%s", at ? widths[column] : 0, cell, at ? "" : "\n");
    }
}

static void print_table(json_t *rows) {
    int widths[MAX_COLUMNS] = {0};
    for (int print = 0; print < 2; print++) {
        lay_out_row(json_array_get(rows, 0), true, widths, print);
        for (size_t i = 0; i < json_array_size(rows); i++)
            lay_out_row(json_array_get(rows, i), false, widths, print);
    }
}

void print_facts(json_t *facts) {
    int width = 0;
    const char *key;
    json_t *value;
    json_object_foreach(facts, key, value) {
        width = MAX(width, (int)strlen(key));
    }
    json_object_foreach(facts, key, value) {
        if (json_is_array(value) && !json_is_number(json_array_get(value, 0)) &&
            !json_is_string(json_array_get(value, 0)))
            continue;
        char cell[CELL_SIZE] = "";
        append_value(cell, value);
        printf("%-*s  %s\n", width, key, cell);
    }
    json_object_foreach(facts, key, value) {
        if (json_is_object(json_array_get(value, 0))) {
            printf("\n%s (%lu)\n", key, (unsigned long)json_array_size(value));
            print_table(value);
        }
    }
}
