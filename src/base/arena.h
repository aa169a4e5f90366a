/* Memory that is freed all at once. What a parser returns lives in one, so a file that fails half
 * way leaves nothing to unpick. Start with `{.host = host}`. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/host.h"

struct arena {
    const struct host *host;
    struct arena_block *blocks;
    char *next;
    size_t left;
};

/* Zeroed, and aligned to 16. NULL only when out of memory. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
/* A terminated copy of at most `length` bytes; it stops at a zero byte. */
char *arena_text(struct arena *arena, const char *text, size_t length);
/* Leaves the arena empty and usable. */
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))
#define ARENA_STRING(arena, text) arena_text(arena, text, SIZE_MAX)

#endif
