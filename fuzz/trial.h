/* One trial: a fresh library on the null back end, the sample game with one file replaced by the
 * input, and a target that loads it, moves the clock, draws and checks. A trial aborts if memory
 * leaks, a bad index reaches the GPU, or a diagnostic is not fit to print. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "common/workspace.h"
#include "samples.h"

struct trial {
    const struct samples *game;
    const uint8_t *input;
    size_t size;
    const char *scratch_file; /* may be written, for what is read only from disk */
    uint64_t fail_at;         /* this allocation fails, counting from 1; 0 for none */
    bool verbose;

    uint64_t allocations, blocks_in_use, triangles;
    uint32_t warnings, errors;
    bool saw_failure; /* a call gave W3DR_ERROR_MEMORY, or it was reported */

    struct workspace workspace;
    w3dr_renderer *renderer;
    w3dr_view *view;
    w3dr_scene *scene;
};

struct target {
    const char *name;
    const char *file; /* of the game, that the input becomes; or NULL */
    void (*exercise)(struct trial *trial);
};

extern const struct target targets[]; /* ends with a null name */
/* NULL for an unknown name. */
const struct target *target_named(const char *name);

void trial_run(struct trial *trial, const struct target *target);

/* For targets. */

/* Whether a call succeeded. */
bool trial_passed(struct trial *trial, w3dr_result result);
/* Moves the clock on and draws, in each look. NULL frames all that the scene holds. */
void trial_draw(struct trial *trial, const w3dr_camera *camera);

#endif
