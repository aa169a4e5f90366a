/* A growing array of any type. Zero is empty. Its memory is kept when `count` goes back to 0, which
 * is how a steady frame allocates nothing. The macros evaluate `array` more than once. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/host.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Some items of an array, side by side. */
struct range {
    uint32_t first, count;
};

static inline uint32_t range_end(struct range range) {
    return range.first + range.count;
}

/* Makes room for `total` items in all. False when out of memory. */
#define array_reserve(host, array, total)                                                          \
    ((size_t)(total) <= (array)->capacity ||                                                       \
     array_grow(host, &(array)->items, &(array)->capacity, total, sizeof *(array)->items))

/* Appends a value. False when out of memory. */
#define array_push(host, array, ...)                                                               \
    (array_reserve(host, array, (size_t)(array)->count + 1) &&                                     \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/* Sets the count; new items are zero. False when out of memory. */
#define array_resize(host, array, total)                                                           \
    (array_reserve(host, array, total) &&                                                          \
     array_set_count((array)->items, &(array)->count, total, sizeof *(array)->items))

/* Fills the gap with the last item. */
#define array_remove_unordered(array, index)                                                       \
    ((array)->items[index] = (array)->items[(array)->count - 1], (void)(array)->count--)

#define array_free(host, array)                                                                    \
    (memory_free(host, (array)->items), (array)->items = NULL,                                     \
     (void)((array)->count = (array)->capacity = 0))

/* For a walk through more than the cache holds: asks for the memory a page or so further on, which
 * the processor would not fetch by itself across the page's end. It need not exist. */
static inline void prefetch_beyond(const void *item) {
#ifdef __GNUC__
    __builtin_prefetch(
        (const void *)((uintptr_t)item + 6144)); /* NOLINT(performance-no-int-to-ptr) */
#else
    (void)item;
#endif
}

/* Asks for memory that will be read soon. It need not exist. */
static inline void prefetch_bytes(const void *start, size_t size) {
#ifdef __GNUC__
    for (uintptr_t at = (uintptr_t)start; at < (uintptr_t)start + size; at += 64)
        __builtin_prefetch((const void *)at); /* NOLINT(performance-no-int-to-ptr) */
    __asm__ volatile(""); /* or GCC finds that its caller does nothing, and drops the call */
#else
    (void)start, (void)size;
#endif
}

bool array_grow(const struct host *host, void *items_address, uint32_t *capacity, size_t total,
                size_t item_size);
bool array_set_count(void *items, uint32_t *count, size_t total, size_t item_size);

#endif
