#include "render/pool.h"

void pool_begin_frame(struct pool *pool, size_t stride) {
    pool->stride = (uint32_t)stride;
    if (pool->round > 0 && pool->given_back <= pool->count / 2)
        return;
    pool->count = pool->uploaded = pool->given_back = 0;
    pool->round++;
}

void *pool_add(struct frame *frame, struct pool *pool, uint32_t count, struct stamped *run) {
    size_t size = ((size_t)pool->count + count) * pool->stride;
    if (!frame_check(frame, array_reserve(frame->host, &pool->bytes, MAX(size, 1))))
        return NULL;
    *run = (struct stamped){pool->round, pool->count};
    pool->count += count;
    return pool->bytes.items + (size_t)run->value * pool->stride;
}

void pool_give_back(struct pool *pool, struct stamped run, uint32_t count) {
    if (pool_holds(pool, run))
        pool->given_back += count;
}

void pool_upload(struct frame *frame, struct pool *pool) {
    if (pool->uploaded == pool->count)
        return;
    if (frame_fit_buffer(frame, &pool->buffer, GPU_BUFFER_STRUCTURED, &pool->capacity, pool->count,
                         pool->stride))
        pool->uploaded = 0;
    if (pool->buffer &&
        gpu_buffer_update(frame->gpu, pool->buffer, pool->uploaded, pool->count - pool->uploaded,
                          pool->bytes.items + (size_t)pool->uploaded * pool->stride) == W3DR_OK)
        pool->uploaded = pool->count;
}

void pool_free(const struct host *host, struct gpu *gpu, struct pool *pool) {
    array_free(host, &pool->bytes);
    gpu_buffer_destroy(gpu, pool->buffer);
}
