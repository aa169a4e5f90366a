#include "base/arena.h"

#include <string.h>

enum { ALIGNMENT = 16, BLOCK_SIZE = 16384 };

/* Under AddressSanitizer every allocation gets a block of its own, so that overruns show. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
enum { LARGEST_SHARED = 0 };
#else
enum { LARGEST_SHARED = BLOCK_SIZE / 4 };
#endif

struct arena_block {
    struct arena_block *previous;
};

static char *add_block(struct arena *arena, size_t size) {
    struct arena_block *block = memory_allocate(arena->host, 1, ALIGNMENT + size);
    if (!block)
        return NULL;
    block->previous = arena->blocks;
    arena->blocks = block;
    return (char *)block + ALIGNMENT;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size) {
    size_t bytes = size == 0 || count <= SIZE_MAX / 4 / size ? count * size : SIZE_MAX / 4;
    if (bytes + 1 > LARGEST_SHARED)
        return add_block(arena, bytes);
    bytes = (MAX(bytes, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->left) {
        char *block = add_block(arena, BLOCK_SIZE);
        if (!block)
            return NULL;
        arena->next = block;
        arena->left = BLOCK_SIZE;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_allocate(arena, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(struct arena *arena, const char *text, size_t length) {
    size_t used = 0;
    while (used < length && text[used])
        used++;
    char *copy = arena_allocate(arena, used + 1, 1);
    return copy && used > 0 ? memcpy(copy, text, used) : copy;
}

void arena_free(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        memory_free(arena->host, block);
    }
    *arena = (struct arena){.host = arena->host};
}
