/* A hash table from 64-bit keys to small numbers, for what is found again within one frame.
 * Emptying it costs nothing, and keeps its memory. Zero is an empty one. */
#ifndef BASE_KEY_INDEX_H
#define BASE_KEY_INDEX_H

#include "base/host.h"

struct key_entry {
    uint64_t key;
    uint32_t value;
    uint32_t round; /* the entry is free unless this is the index's */
};

struct key_index {
    struct key_entry *entries;
    uint32_t count, capacity, round;
};

/* Where the key's value is, until the next call. A new key's is 0. NULL when out of memory. */
uint32_t *key_index_slot(const struct host *host, struct key_index *index, uint64_t key);
void key_index_clear(struct key_index *index);
void key_index_free(const struct host *host, struct key_index *index);

/* Folds one more number into a key. Two keys may come out equal, so compare what they lead to. */
static inline uint64_t key_with(uint64_t key, uint64_t number) {
    key = (key ^ number) * UINT64_C(0x9E3779B97F4A7C15);
    return key ^ key >> 29;
}

#endif
