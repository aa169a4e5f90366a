#include "base/array.h"

#include <string.h>

bool array_grow(const struct host *host, void *items_address, uint32_t *capacity, size_t total,
                size_t item_size) {
    /* Headroom keeps a count that wavers from frame to frame from allocating again. */
    uint64_t wanted = MAX((uint64_t)total + total / 2, 8);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = memory_resize(host, items, wanted <= UINT32_MAX ? (size_t)wanted : SIZE_MAX,
                          wanted <= UINT32_MAX ? item_size : SIZE_MAX);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)wanted;
    return true;
}

bool array_set_count(void *items, uint32_t *count, size_t total, size_t item_size) {
    if (total > *count)
        memset((char *)items + *count * item_size, 0, (total - *count) * item_size);
    *count = (uint32_t)total;
    return true;
}
