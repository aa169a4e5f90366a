/* The game's string tables, which give the text for a label such as "OBJECT:Crusader". A .csf file
 * is binary and holds UTF-16; a .str file is the text that mods write in its place. */
#ifndef FORMATS_STRING_TABLE_H
#define FORMATS_STRING_TABLE_H

#include "base/arena.h"
#include "base/table.h"

struct string_table {
    struct arena arena;
    /* By label, in any letter case. Each is one line of UTF-8. Of two with one label, the first. */
    struct table texts;
};

/* The kind is known by the contents. On failure there is nothing to free. */
w3dr_result string_table_parse(const struct host *host, const char *file, const uint8_t *bytes,
                               size_t size, struct string_table *table);
/* Leaves it zero. A zero table may be freed. */
void string_table_free(struct string_table *table);

#endif
