#include "base/key_index.h"

#include <string.h>

/* The entry that holds the key, or the free one where it belongs. */
static struct key_entry *probe(const struct key_index *index, uint64_t key) {
    for (uint32_t i = (uint32_t)key_with(key, 0);; i++) {
        struct key_entry *entry = &index->entries[i & (index->capacity - 1)];
        if (entry->round != index->round || entry->key == key)
            return entry;
    }
}

static bool grow(const struct host *host, struct key_index *index) {
    struct key_index grown = {NULL, index->count, MAX(index->capacity * 2, 64),
                              MAX(index->round, 1)};
    grown.entries = ALLOCATE(host, struct key_entry, grown.capacity);
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < index->capacity; i++)
        if (index->entries[i].round == index->round)
            *probe(&grown, index->entries[i].key) = index->entries[i];
    memory_free(host, index->entries);
    *index = grown;
    return true;
}

uint32_t *key_index_slot(const struct host *host, struct key_index *index, uint64_t key) {
    if (index->count >= index->capacity / 2 && !grow(host, index))
        return NULL;
    struct key_entry *entry = probe(index, key);
    if (entry->round != index->round) {
        *entry = (struct key_entry){key, 0, index->round};
        index->count++;
    }
    return &entry->value;
}

void key_index_clear(struct key_index *index) {
    index->count = 0;
    if (++index->round == 0 && index->entries) {
        memset(index->entries, 0, index->capacity * sizeof *index->entries);
        index->round = 1;
    }
}

void key_index_free(const struct host *host, struct key_index *index) {
    memory_free(host, index->entries);
    *index = (struct key_index){0};
}
