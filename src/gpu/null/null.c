/* The back end that draws nothing. The front does the counting. This one gives streams real memory,
 * and checks what a GPU would not: that no index leads outside its vertices. */
#include "gpu/backend.h"

#include "base/text.h"

#include <string.h>

struct null_buffer {
    struct gpu_buffer base;
    ARRAY(uint8_t) bytes; /* of streams and indices */
};

struct null_device {
    struct gpu base;
    struct gpu_texture borrowed[2];
};

static void *map(struct gpu *gpu, struct gpu_buffer *stream) {
    struct null_buffer *buffer = (struct null_buffer *)stream;
    if (array_reserve(gpu->host, &buffer->bytes, (size_t)stream->count * stream->stride))
        return buffer->bytes.items;
    gpu_fail(gpu, W3DR_ERROR_MEMORY);
    return NULL;
}

static bool create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data) {
    if (buffer->kind != GPU_BUFFER_INDEX)
        return true;
    void *copy = map(gpu, buffer);
    size_t size = (size_t)buffer->count * buffer->stride;
    return copy && (data ? memcpy(copy, data, size) : memset(copy, 0, size));
}

static void update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                          const void *bytes, size_t size) {
    (void)gpu;
    if (buffer->kind == GPU_BUFFER_INDEX)
        memcpy(((struct null_buffer *)buffer)->bytes.items + offset, bytes, size);
}

static void destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer) {
    array_free(gpu->host, &((struct null_buffer *)buffer)->bytes);
    memory_free(gpu->host, buffer);
}

static void destroy_texture(struct gpu *gpu, struct gpu_texture *texture) {
    memory_free(gpu->host, texture);
}

static void read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba) {
    (void)gpu;
    memset(rgba, 0, gpu_level_of(texture, 0).bytes);
}

static struct gpu_texture *borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                  bool readable) {
    (void)handle, (void)readable;
    struct gpu_texture *texture =
        &((struct null_device *)gpu)->borrowed[gpu_format_is_depth(shape->format)];
    *texture = *shape;
    return texture;
}

static struct gpu_swap_chain *create_swap_chain(struct gpu *gpu, const w3dr_window *window) {
    (void)window;
    gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                         "the null back end cannot show a window; choose another"));
    return NULL;
}

static struct gpu *create_compiler(struct gpu *gpu, const struct host *host) {
    (void)gpu;
    return ALLOCATE(host, struct gpu, 1);
}

static void *create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key) {
    (void)key;
    return gpu;
}

/* Any address will do that differs from every other sampler's. */
static void *create_sampler(struct gpu *gpu, struct gpu_sampler sampler) {
    return &gpu->samplers[sampler.filter * 4 + sampler.clamp_u * 2 + sampler.clamp_v];
}

static void draw(struct gpu *gpu, uint32_t first, uint32_t count, uint32_t instances,
                 bool indexed) {
    (void)instances;
    const struct null_buffer *indices = (const struct null_buffer *)gpu->bound.indices;
    if (!indexed || gpu->bound.index_limit == 0)
        return;
    const void *items = indices->bytes.items;
    uint32_t highest = 0;
    for (uint32_t i = first; i < first + count; i++)
        highest = MAX(highest, indices->base.stride == 2 ? ((const uint16_t *)items)[i]
                                                         : ((const uint32_t *)items)[i]);
    if (highest >= gpu->bound.index_limit)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_GPU_VALIDATION, NOWHERE,
                             "index %u is outside its vertex buffer", (unsigned)highest));
}

/* The rest have nothing to do. */

static void ignore(struct gpu *gpu) {
    (void)gpu;
}

static void ignore_number(struct gpu *gpu, uint32_t number) {
    (void)gpu, (void)number;
}

static void ignore_state(struct gpu *gpu, void *state) {
    (void)gpu, (void)state;
}

static void ignore_buffer(struct gpu *gpu, struct gpu_buffer *buffer) {
    (void)gpu, (void)buffer;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the interface decides. */
static bool read_timestamps(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds) {
    (void)gpu, (void)slot, (void)count, (void)milliseconds;
    return false;
}

static bool create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data) {
    (void)gpu, (void)texture, (void)data;
    return true;
}

static void update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                           struct gpu_rectangle area, const uint8_t *rgba, size_t pitch) {
    (void)gpu, (void)texture, (void)level, (void)area, (void)rgba, (void)pitch;
}

static void write_constants(struct gpu *gpu, uint32_t slot, const void *bytes, uint32_t size) {
    (void)gpu, (void)slot, (void)bytes, (void)size;
}

static void bind_texture(struct gpu *gpu, uint32_t slot, struct gpu_texture *texture) {
    (void)gpu, (void)slot, (void)texture;
}

static void bind_buffer(struct gpu *gpu, uint32_t slot, struct gpu_buffer *buffer) {
    (void)gpu, (void)slot, (void)buffer;
}

static void bind_sampler(struct gpu *gpu, uint32_t slot, void *sampler) {
    (void)gpu, (void)slot, (void)sampler;
}

static void set_viewport(struct gpu *gpu, struct gpu_viewport viewport) {
    (void)gpu, (void)viewport;
}

static void set_scissor(struct gpu *gpu, struct gpu_rectangle scissor) {
    (void)gpu, (void)scissor;
}

static void dispatch(struct gpu *gpu, struct gpu_buffer *const *writable, uint32_t groups) {
    (void)gpu, (void)writable, (void)groups;
}

static const struct gpu_backend backend = {
    .destroy = ignore,
    .wait = ignore_number,
    .read_timestamps = read_timestamps,
    .buffer_size = sizeof(struct null_buffer),
    .texture_size = sizeof(struct gpu_texture),
    .create_buffer = create_buffer,
    .destroy_buffer = destroy_buffer,
    .update_buffer = update_buffer,
    .map = map,
    .create_texture = create_texture,
    .destroy_texture = destroy_texture,
    .update_texture = update_texture,
    .read_texture = read_texture,
    .borrow = borrow,
    .create_swap_chain = create_swap_chain,
    .create_pipeline = create_pipeline,
    .destroy_pipeline = ignore_state,
    .create_compiler = create_compiler,
    .create_sampler = create_sampler,
    .destroy_sampler = ignore_state,
    .begin_frame = ignore,
    .end_frame = ignore,
    .timestamp = ignore_number,
    .begin_pass = ignore,
    .end_pass = ignore,
    .bind_pipeline = ignore_state,
    .write_constants = write_constants,
    .bind_texture = bind_texture,
    .bind_buffer = bind_buffer,
    .bind_sampler = bind_sampler,
    .bind_geometry = ignore_buffer,
    .set_viewport = set_viewport,
    .set_scissor = set_scissor,
    .draw = draw,
    .draw_indirect = ignore_number,
    .dispatch = dispatch,
};

w3dr_result null_create(const struct host *host, struct gpu **gpu) {
    *gpu = memory_allocate(host, 1, sizeof(struct null_device));
    if (!*gpu)
        return W3DR_ERROR_MEMORY;
    (*gpu)->backend = &backend;
    (*gpu)->host = host;
    (*gpu)->sample_counts = 1 | 2 | 4 | 8;
    text_copy((*gpu)->name, sizeof(*gpu)->name, "null");
    return W3DR_OK;
}
