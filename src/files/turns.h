/* Threads take turns at a search path. All in it allocates and reports through one host, the relay,
 * which passes each call on to the host of the thread whose turn it is. */
#ifndef FILES_TURNS_H
#define FILES_TURNS_H

#include "base/host.h"
#include "base/lock.h"

struct turns {
    struct host relay;
    const struct host *current;
    struct lock lock;
    uint32_t guests; /* only the owner's thread counts them; with none, nobody locks */
};

/* It must stay where it is. All hosts that take turns have one allocator. */
void turns_start(struct turns *turns, const struct host *owner);
void turn_begin(struct turns *turns, const struct host *host, bool is_guest);
void turn_end(struct turns *turns, bool is_guest);

#endif
