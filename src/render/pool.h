/* One buffer that many resources have a run of. Runs are only ever added. When more than half of it
 * has been given back, all are forgotten, and those still in use come again. */
#ifndef RENDER_POOL_H
#define RENDER_POOL_H

#include "render/frame.h"

struct pool {
    ARRAY(uint8_t) bytes;
    uint32_t stride;
    uint32_t count, uploaded, given_back, capacity;
    uint64_t round;
    struct gpu_buffer *buffer;
};

/* Before any run is used in a frame. */
void pool_begin_frame(struct pool *pool, size_t stride);

static inline bool pool_holds(const struct pool *pool, struct stamped run) {
    return run.round == pool->round;
}

/* Room to fill before the next call. `run` gets its first index. NULL after failing the frame. */
void *pool_add(struct frame *frame, struct pool *pool, uint32_t count, struct stamped *run);
void pool_give_back(struct pool *pool, struct stamped run, uint32_t count);
/* Not inside a pass of the GPU's. */
void pool_upload(struct frame *frame, struct pool *pool);
void pool_free(const struct host *host, struct gpu *gpu, struct pool *pool);

#endif
