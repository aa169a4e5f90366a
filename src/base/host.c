#include "base/host.h"

#include "base/diagnostic.h"

#include <stdlib.h>
#include <string.h>

static void *reallocate_with_libc(void *user, void *memory, size_t size) {
    (void)user;
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

static void set_default(uint32_t *limit, uint32_t value) {
    if (*limit == 0)
        *limit = value;
}

struct host host_with_defaults(const w3dr_host *given) {
    struct host host = {0};
    if (given)
        host = (struct host){given->reallocate, given->report, given->user, given->limits};
    if (!host.reallocate)
        host.reallocate = reallocate_with_libc;
    set_default(&host.limits.file_bytes, 256U << 20);
    set_default(&host.limits.unpacked_bytes, 256U << 20);
    set_default(&host.limits.elements, 1U << 21);
    set_default(&host.limits.model_parts, 16384);
    set_default(&host.limits.texture_side, 8192);
    set_default(&host.limits.picture_side, 8192);
    set_default(&host.limits.map_side, 2048);
    set_default(&host.limits.nesting, 32);
    set_default(&host.limits.particles, 1000000);
    set_default(&host.limits.advance_ms, 3600000);
    set_default(&host.limits.advance_steps, 50000000);
    set_default(&host.limits.map_objects, 200000);
    return host;
}

void *memory_resize(const struct host *host, void *memory, size_t count, size_t size) {
    void *resized = NULL;
    if (size == 0 || count <= SIZE_MAX / size)
        resized = host->reallocate(host->user, memory, MAX(count * size, 1));
    if (!resized)
        report(host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE, "no memory for %.0f bytes",
               (double)count * (double)size);
    return resized;
}

void *memory_allocate(const struct host *host, size_t count, size_t size) {
    void *memory = memory_resize(host, NULL, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void memory_free(const struct host *host, void *memory) {
    if (memory)
        host->reallocate(host->user, memory, 0);
}

w3dr_result refuse_uncleared(const struct host *host) {
    return bad_argument(host, "a struct's reserved field is not zero; clear it before use");
}
