#include "gpu/device_choice.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_better(const struct gpu_candidate *a, const struct gpu_candidate *b) {
    if (a->can_present != b->can_present)
        return a->can_present;
    return a->speed != b->speed ? a->speed > b->speed : a->memory > b->memory;
}

/* Stable, so that equals stay in the system's order. */
static void sort(struct gpu_candidate *candidates, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        struct gpu_candidate moved = candidates[i];
        uint32_t at = i;
        for (; at > 0 && is_better(&moved, &candidates[at - 1]); at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = moved;
    }
}

/* One or two digits are a place in the list, and more, as in "4070", are part of a name. */
static const struct gpu_candidate *find(const struct gpu_candidate *candidates, uint32_t count,
                                        const char *wanted) {
    size_t digits = strspn(wanted, "0123456789");
    if (digits <= 2 && wanted[digits] == '\0') {
        unsigned long number = strtoul(wanted, NULL, 10);
        return number >= 1 && number <= count ? &candidates[number - 1] : NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        if (name_contains(candidates[i].name, wanted))
            return &candidates[i];
    return NULL;
}

static void report_choices(const struct host *host, const struct gpu_candidate *candidates,
                           uint32_t count, const char *wanted) {
    char list[400] = "";
    for (uint32_t i = 0; i < count; i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%u: %.80s", i ? "; " : "", (unsigned)i + 1,
                 candidates[i].name);
    }
    report(host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
           "there is no device '%.40s'; give a number or a part of a name from %s", wanted, list);
}

const struct gpu_candidate *gpu_choose_device(const struct host *host,
                                              struct gpu_candidate *candidates, uint32_t count,
                                              const char *wanted) {
    assert(count > 0);
    sort(candidates, count);
    if (wanted && *wanted) {
        const struct gpu_candidate *found = find(candidates, count, wanted);
        if (!found)
            report_choices(host, candidates, count, wanted);
        return found;
    }
    if (candidates->speed == GPU_CLASS_SOFTWARE)
        report(host, DIAGNOSTIC_SOFTWARE_DEVICE, NOWHERE,
               "no GPU can be used, so the CPU draws, slowly (%s); if there is one, install its "
               "driver",
               candidates->name);
    return candidates;
}
