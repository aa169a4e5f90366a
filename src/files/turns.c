#include "files/turns.h"

static void *relay_memory(void *user, void *memory, size_t size) {
    const struct host *to = ((struct turns *)user)->current;
    return to->reallocate(to->user, memory, size);
}

static void relay_report(void *user, const w3dr_diagnostic *diagnostic) {
    const struct host *to = ((struct turns *)user)->current;
    if (to->report)
        to->report(to->user, diagnostic);
}

void turns_start(struct turns *turns, const struct host *owner) {
    *turns = (struct turns){{relay_memory, relay_report, turns}, owner};
    turns->lock = LOCK_FREE;
}

void turn_begin(struct turns *turns, const struct host *host, bool is_guest) {
    if (is_guest || turns->guests > 0)
        lock_take(&turns->lock);
    turns->current = host;
    turns->relay.limits = host->limits;
    turns->relay.on_read = host->on_read;
    turns->relay.on_read_user = host->on_read_user;
}

void turn_end(struct turns *turns, bool is_guest) {
    if (is_guest || turns->guests > 0)
        lock_release(&turns->lock);
}
