/* Slow work that was done ahead, on another thread: parsed files, decoded images and mipmaps. While
 * a stash is being filled, whatever makes such a thing leaves a copy here. Later the same code, on
 * other resources, looks here first. A key holds all that its thing was made from, so one that has
 * gone stale is never found.
 *
 * A thing keeps what was reported while it was made, and that is told when it is taken. */
#ifndef RESOURCES_STASH_H
#define RESOURCES_STASH_H

#include "base/arena.h"
#include "base/diagnostic.h"
#include "base/image.h"
#include "base/table.h"

struct stash {
    bool is_filling;
    struct arena arena;
    struct table things;
    /* What these report is kept: for the next thing that is put, and for stash_tell_notes. The
     * second drops errors, since what failed is tried again. */
    struct host maker, finder;
    struct told *of_next_thing, *notes;
};

/* It must stay where it is. `host` gives the memory, and should report nothing. */
void stash_start(struct stash *stash, const struct host *host);
void stash_free(struct stash *stash);

static inline bool stash_is_filling(const struct stash *stash) {
    return stash && stash->is_filling;
}

enum { STASH_KEY_SIZE = 1200 };

/* Gives the host to make a thing with. */
const struct host *stash_begin_thing(struct stash *stash);
/* Takes a thing over, and copies its struct. `release` frees what that points to, if it is never
 * taken or there is no room for it. */
void stash_put(struct stash *stash, const char *key, void *thing, size_t size,
               void (*release)(const struct host *host, void *thing));
/* Puts a copy of an image. */
void stash_put_image(struct stash *stash, const char *key, const struct image *image);

/* `stash` may be NULL. If the thing is there, it is the caller's from now on. */
bool stash_take(struct stash *stash, const char *key, const struct host *tell, void *thing,
                size_t size);
void stash_tell_notes(struct stash *stash, const struct host *tell);

#endif
