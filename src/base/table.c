#include "base/table.h"

#include "base/text.h"

#include <string.h>

#define FNV_BASIS 2166136261U
#define FNV_PRIME 16777619U

uint32_t hash_bytes(const void *bytes, size_t size) {
    uint32_t hash = FNV_BASIS;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
    return hash ^ hash >> 16;
}

uint32_t hash_name(const char *name) {
    uint32_t hash = FNV_BASIS;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)text_lower(*name)) * FNV_PRIME;
    return hash ^ hash >> 16;
}

/* With a state of only 32 bits, thousands of names of one hash are easy to make. */
static uint32_t hash_in(const struct table *table, const char *name) {
    uint64_t hash = FNV_BASIS;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)(table->case_sensitive ? *name : text_lower(*name))) *
               UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash >> 32);
}

/* The entry that holds the name, or the free one where it belongs. */
static struct table_entry *probe(const struct table *table, const char *name, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        struct table_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->name)
            return entry;
        if (entry->hash == hash && (table->case_sensitive ? strcmp(entry->name, name) == 0
                                                          : name_equals(entry->name, name)))
            return entry;
    }
}

void *table_find(const struct table *table, const char *name) {
    return table->count > 0 ? probe(table, name, hash_in(table, name))->value : NULL;
}

const char *table_spelling(const struct table *table, const char *name) {
    return table->count > 0 ? probe(table, name, hash_in(table, name))->name : NULL;
}

bool table_reserve(const struct host *host, struct table *table, size_t total) {
    if (total <= table->capacity / 2)
        return true;
    struct table grown = *table;
    for (grown.capacity = 16; grown.capacity / 2 < total && grown.capacity < 1U << 31;)
        grown.capacity *= 2;
    grown.entries = ALLOCATE(host, struct table_entry, grown.capacity);
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            *probe(&grown, table->entries[i].name, table->entries[i].hash) = table->entries[i];
    memory_free(host, table->entries);
    *table = grown;
    return true;
}

bool table_set(const struct host *host, struct table *table, const char *name, void *value) {
    if (!table_reserve(host, table, (size_t)table->count + 1))
        return false;
    uint32_t hash = hash_in(table, name);
    struct table_entry *entry = probe(table, name, hash);
    table->count += !entry->name;
    *entry = (struct table_entry){name, value, hash};
    return true;
}

void table_clear(struct table *table) {
    if (table->entries)
        memset(table->entries, 0, table->capacity * sizeof *table->entries);
    table->count = 0;
}

void table_free(const struct host *host, struct table *table) {
    memory_free(host, table->entries);
    *table = (struct table){.case_sensitive = table->case_sensitive};
}
