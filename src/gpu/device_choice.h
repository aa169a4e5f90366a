/* Which of a machine's GPUs to draw with. A back end lists them, and the rule here is the same for
 * all: the fastest that can present, unless the user names one. */
#ifndef GPU_DEVICE_CHOICE_H
#define GPU_DEVICE_CHOICE_H

#include "base/host.h"

enum { GPU_MAX_CANDIDATES = 16 };

/* Slowest first. */
enum gpu_class { GPU_CLASS_SOFTWARE, GPU_CLASS_INTEGRATED, GPU_CLASS_DISCRETE };

struct gpu_candidate {
    char name[256];
    enum gpu_class speed;
    uint64_t memory;  /* of its own, which settles a tie within a class */
    bool can_present; /* to the window, if one was given */
    void *handle;     /* the back end's */
};

/* Sorts at least one candidate, best first, and chooses. `wanted` is w3dr_renderer_desc's `device`.
 * NULL after reporting that none is called so. */
const struct gpu_candidate *gpu_choose_device(const struct host *host,
                                              struct gpu_candidate *candidates, uint32_t count,
                                              const char *wanted);

#endif
