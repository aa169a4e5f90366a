#include "resources/stash.h"

/* A list, from the newest. */
struct told {
    struct told *next;
    w3dr_diagnostic diagnostic;
};

struct stashed {
    void *thing; /* NULL once it is taken */
    void (*release)(const struct host *host, void *thing);
    struct told *told;
};

static void *reallocate(void *user, void *memory, size_t size) {
    const struct host *host = ((struct stash *)user)->arena.host;
    return host->reallocate(host->user, memory, size);
}

static void keep(struct arena *arena, struct told **list, w3dr_diagnostic diagnostic) {
    diagnostic.file = ARENA_STRING(arena, diagnostic.file);
    diagnostic.chunk = ARENA_STRING(arena, diagnostic.chunk);
    diagnostic.message = ARENA_STRING(arena, diagnostic.message);
    struct told *told = arena_copy(arena, &(struct told){*list, diagnostic}, 1, sizeof *told);
    if (told && diagnostic.file && diagnostic.chunk && diagnostic.message)
        *list = told;
}

static void keep_for_thing(void *user, const w3dr_diagnostic *diagnostic) {
    struct stash *stash = user;
    keep(&stash->arena, &stash->of_next_thing, *diagnostic);
}

static void keep_note(void *user, const w3dr_diagnostic *diagnostic) {
    struct stash *stash = user;
    if (diagnostic->severity != W3DR_ERROR)
        keep(&stash->arena, &stash->notes, *diagnostic);
}

static void tell_all(struct told **list, const struct host *host) {
    struct told *oldest = NULL;
    while (*list) {
        struct told *told = *list;
        *list = told->next;
        told->next = oldest;
        oldest = told;
    }
    for (; oldest && host->report; oldest = oldest->next)
        host->report(host->user, &oldest->diagnostic);
}

void stash_start(struct stash *stash, const struct host *host) {
    *stash = (struct stash){.arena.host = host, .maker = *host};
    stash->maker.reallocate = reallocate;
    stash->maker.user = stash;
    stash->finder = stash->maker;
    stash->maker.report = keep_for_thing;
    stash->finder.report = keep_note;
}

void stash_free(struct stash *stash) {
    for (uint32_t i = 0; i < stash->things.capacity; i++) {
        const struct stashed *stashed = stash->things.entries[i].value;
        if (stashed && stashed->thing)
            stashed->release(stash->arena.host, stashed->thing);
    }
    table_free(stash->arena.host, &stash->things);
    arena_free(&stash->arena);
    stash->of_next_thing = stash->notes = NULL;
}

const struct host *stash_begin_thing(struct stash *stash) {
    stash->of_next_thing = NULL;
    return &stash->maker;
}

void stash_put(struct stash *stash, const char *key, void *thing, size_t size,
               void (*release)(const struct host *host, void *thing)) {
    struct arena *arena = &stash->arena;
    struct stashed made = {arena_copy(arena, thing, 1, size), release, stash->of_next_thing};
    struct stashed *stashed = arena_copy(arena, &made, 1, sizeof made);
    const char *kept = ARENA_STRING(arena, key);
    stash->of_next_thing = NULL;
    if (!made.thing || !stashed || !kept || table_find(&stash->things, key) ||
        !table_set(arena->host, &stash->things, kept, stashed))
        release(arena->host, thing);
}

static void release_image(const struct host *host, void *image) {
    image_free(host, image);
}

void stash_put_image(struct stash *stash, const char *key, const struct image *image) {
    struct image copy = *image;
    if (image_allocate(stash->arena.host, &copy) != W3DR_OK)
        return;
    memcpy(copy.bytes, image->bytes, image_level_offset(image, image->levels));
    stash_put(stash, key, &copy, sizeof copy, release_image);
}

bool stash_take(struct stash *stash, const char *key, const struct host *tell, void *thing,
                size_t size) {
    struct stashed *stashed = stash && !stash->is_filling ? table_find(&stash->things, key) : NULL;
    if (!stashed || !stashed->thing)
        return false;
    memcpy(thing, stashed->thing, size);
    stashed->thing = NULL;
    tell_all(&stashed->told, tell);
    return true;
}

void stash_tell_notes(struct stash *stash, const struct host *tell) {
    tell_all(&stash->notes, tell);
}
