/* A hash table from names to pointers. It borrows its names. Zero is an empty table that ignores
 * ASCII case. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/host.h"

struct table_entry {
    const char *name; /* NULL in a free entry */
    void *value;
    uint32_t hash;
};

struct table {
    struct table_entry *entries;
    uint32_t count, capacity;
    bool case_sensitive;
};

/* NULL if the name is not there. */
void *table_find(const struct table *table, const char *name);
/* The name as the table spells it, or NULL. */
const char *table_spelling(const struct table *table, const char *name);
/* Adds or replaces. False when out of memory. */
bool table_set(const struct host *host, struct table *table, const char *name, void *value);
/* After this, table_set cannot fail until the table holds `total` names. */
bool table_reserve(const struct host *host, struct table *table, size_t total);
/* Empties it and keeps its memory. */
void table_clear(struct table *table);
void table_free(const struct host *host, struct table *table);

/* FNV-1a, for tables with other keys. */
uint32_t hash_bytes(const void *bytes, size_t size);
/* Ignores ASCII case. */
uint32_t hash_name(const char *name);

#endif
