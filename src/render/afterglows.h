/* What a view remembers of dazzles. Two passes may see one dazzle differently, so each has its own
 * memory. A pass is known from frame to frame by its target, and by how many passes draw there
 * before it, with or without dazzles. */
#ifndef RENDER_AFTERGLOWS_H
#define RENDER_AFTERGLOWS_H

#include "render/frame.h"

enum { REMEMBERED_CLOCKS = 8 };

struct afterglow_memory {
    uint64_t target; /* its serial, or 0 for the view */
    uint32_t target_slot, rank;
    struct gpu_buffer *buffer;
    uint32_t capacity;
    struct {
        uint64_t clock, time;
    } last_frames[REMEMBERED_CLOCKS]; /* the latest first */
};

struct afterglows {
    ARRAY(struct afterglow_memory) memories;
};

/* That of the pass being drawn, with room for every afterglow. Between the GPU's passes. NULL after
 * failing the frame. */
struct afterglow_memory *afterglows_of_pass(struct frame *frame, const struct step *step);
/* The time since this memory last saw the pass's clock. */
float afterglows_take_elapsed_ms(struct afterglow_memory *memory, const struct pass *pass);

void afterglows_free(const struct host *host, struct gpu *gpu, struct afterglows *afterglows);

#endif
