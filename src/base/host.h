/* The application's allocator, diagnostics callback and limits, with the defaults filled in. */
#ifndef BASE_HOST_H
#define BASE_HOST_H

#include <string.h>
#include <w3dr/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns from the calling function unless `call` gives W3DR_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        w3dr_result tried = (call);                                                                \
        if (tried != W3DR_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

struct host {
    void *(*reallocate)(void *user, void *memory, size_t size);
    void (*report)(void *user, const w3dr_diagnostic *diagnostic);
    void *user;
    w3dr_limits limits;
    w3dr_name_visitor on_read; /* is told of each file on disk before it is read; or NULL */
    void *on_read_user;
};

/* `given` may be NULL. */
struct host host_with_defaults(const w3dr_host *given);

/* The other way, for a public call that takes a host. */
static inline w3dr_host host_to_lend(const struct host *host) {
    w3dr_host lent = {host->reallocate, host->report, host->user, host->limits, {0}};
    return lent;
}

/* Zeroed. Like all that allocates, it reports a failure itself, so a caller only passes on
 * W3DR_ERROR_MEMORY. A size of 0 succeeds. */
void *memory_allocate(const struct host *host, size_t count, size_t size);
/* New bytes are not zeroed. On failure the old block stays. */
void *memory_resize(const struct host *host, void *memory, size_t count, size_t size);
void memory_free(const struct host *host, void *memory);

#define ALLOCATE(host, type, count) ((type *)memory_allocate(host, count, sizeof(type)))

w3dr_result refuse_uncleared(const struct host *host);

/* Refuses a public struct whose `reserved` field is not zero: it was never cleared. It is inline
 * because an army pays for it with each instance. */
static inline w3dr_result check_reserved(const struct host *host, const void *reserved,
                                         size_t size) {
    uint32_t any = 0;
    for (size_t at = 0; at < size; at += sizeof any) {
        uint32_t word;
        memcpy(&word, (const char *)reserved + at, sizeof word);
        any |= word;
    }
    return any ? refuse_uncleared(host) : W3DR_OK;
}

#define CHECK_RESERVED(host, desc) check_reserved(host, (desc)->reserved, sizeof(desc)->reserved)

#endif
