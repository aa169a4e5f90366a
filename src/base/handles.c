#include "base/handles.h"

#include "base/diagnostic.h"

uint32_t handles_next(const struct handles *handles) {
    return handles->unused.count > 0 ? handles->unused.items[handles->unused.count - 1]
                                     : handles->generations.count;
}

bool handles_take(const struct host *host, struct handles *handles, uint32_t *index,
                  uint32_t *generation) {
    *index = handles_next(handles);
    if (handles->unused.count > 0)
        handles->unused.count--;
    else if (!array_reserve(host, &handles->unused, *index + 1) || /* so that release cannot fail */
             !array_push(host, &handles->generations, 0))
        return false;
    *generation = ++handles->generations.items[*index];
    return true;
}

void handles_release(struct handles *handles, uint32_t index) {
    bool worn_out = ++handles->generations.items[index] == 0;
    if (!worn_out)
        handles->unused.items[handles->unused.count++] = index;
}

void handles_free(const struct host *host, struct handles *handles) {
    array_free(host, &handles->generations);
    array_free(host, &handles->unused);
}

w3dr_result stale_handle(const struct host *host, const char *what) {
    return report(host, DIAGNOSTIC_STALE_HANDLE, NOWHERE,
                  "this %s was destroyed, or was never made here", what);
}
