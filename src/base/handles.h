/* Hands out the index and generation of a public handle. A slot's generation is odd while it is in
 * use and only ever rises, so zero is never valid and a stale handle never becomes valid again. */
#ifndef BASE_HANDLES_H
#define BASE_HANDLES_H

#include "base/array.h"

struct handles {
    ARRAY(uint32_t) generations; /* `count` is the number of slots, used or not */
    ARRAY(uint32_t) unused;
};

/* The index that handles_take will give. Grow the arrays beside this one to hold it first. */
uint32_t handles_next(const struct handles *handles);
/* False when out of memory. */
bool handles_take(const struct host *host, struct handles *handles, uint32_t *index,
                  uint32_t *generation);
void handles_release(struct handles *handles, uint32_t index);
void handles_free(const struct host *host, struct handles *handles);

static inline uint32_t handles_count(const struct handles *handles) {
    return handles->generations.count - handles->unused.count;
}

static inline bool handles_in_use(const struct handles *handles, uint32_t index) {
    return handles->generations.items[index] & 1;
}

static inline bool handles_valid(const struct handles *handles, uint32_t index,
                                 uint32_t generation) {
    return index < handles->generations.count && (generation & 1) &&
           handles->generations.items[index] == generation;
}

/* Reports the misuse. `what` is a noun such as "object". */
w3dr_result stale_handle(const struct host *host, const char *what);

#endif
