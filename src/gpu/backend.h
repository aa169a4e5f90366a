/* What a back end provides. The front has checked the arguments, counts the work, and calls a back
 * end only for what has changed. A back end's device, buffer and texture begin with the front's. */
#ifndef GPU_BACKEND_H
#define GPU_BACKEND_H

#include "base/array.h"
#include "base/diagnostic.h"
#include "gpu/gpu.h"

/* Constants begin one row into their buffer. Mesa 22's lavapipe compiles a shader anew, and leaks
 * it, at every write of a constant buffer whose first word that shader reads. */
enum { GPU_CONSTANTS_START = 16 };

enum { GPU_FRAMES_IN_FLIGHT = 2, GPU_MAX_TIMESTAMPS = 64 };
enum { GPU_SAMPLER_KINDS = (GPU_FILTER_COMPARE + 1) * 4 };
enum {
    GPU_ANISOTROPY = 8,
    GPU_BIAS_STEPS = 2 /* of the depth buffer, for each unit of slope bias */
};

struct gpu_buffer {
    enum gpu_buffer_kind kind;
    uint32_t stride;
    uint32_t count; /* a stream's is that of its latest contents */
    bool is_stream;
};

struct gpu_texture {
    enum gpu_format format;
    uint32_t width, height, levels, layers, samples;
};

/* Without padding, so that it is hashed and compared as bytes. */
struct gpu_pipeline_key {
    const struct gpu_program *program;
    struct gpu_state state;
    uint8_t color_format, depth_format, samples;
    bool clockwise_front;
    uint32_t unused;
};

struct gpu_pipeline_entry {
    struct gpu_pipeline_key key;
    void *pipeline; /* NULL in a free entry */
};

/* What the back end has been told since its pass began. NULL is unknown. */
struct gpu_bound {
    struct gpu_pipeline_entry pipeline;
    struct gpu_texture *textures[GPU_TEXTURE_SLOTS];
    struct gpu_buffer *buffers[GPU_BUFFER_SLOTS];
    void *samplers[GPU_SAMPLER_SLOTS];
    struct gpu_buffer *vertices, *indices;
    struct gpu_rectangle scissor;
    uint32_t index_limit; /* 0 for none */
};

/* Timestamp 0 opens a frame, and timestamp n + 1 ends the work called `names[n]`. */
struct gpu_timeline {
    const char *names[GPU_MAX_TIMESTAMPS - 1];
    uint32_t count;
};

struct gpu {
    const struct gpu_backend *backend;
    const struct host *host;
    char name[288];
    uint32_t sample_counts; /* each supported count is a bit */
    uint32_t subpixel_bits;
    bool has_depth24, has_own_sample_places;
    w3dr_stats stats;
    w3dr_result failure;
    bool lost;

    bool in_frame, is_warming_up;
    uint32_t slot; /* of the frame in flight that is being recorded, or else of the next one */
    struct gpu_timeline timelines[GPU_FRAMES_IN_FLIGHT];
    struct gpu_pass pass;
    struct gpu_viewport viewport;
    struct gpu_bound bound;
    struct gpu_texture *destroyed_targets[3]; /* of this pass, which live until it ends */

    struct gpu_pipeline_entry *pipelines;
    uint32_t pipeline_count, pipeline_capacity;
    void *samplers[GPU_SAMPLER_KINDS];
    struct gpu_texture *white;
    struct gpu_buffer *zeros;
    struct gpu *compiler; /* of an understudy; or NULL */
};

/* A call that fails reports it and calls gpu_fail. */
struct gpu_backend {
    void (*destroy)(struct gpu *gpu);
    /* For one frame in flight. */
    void (*wait)(struct gpu *gpu, uint32_t slot);
    bool (*read_timestamps)(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds);

    size_t buffer_size, texture_size;
    /* After a failure the front calls the matching destroy. That call also frees the struct. */
    bool (*create_buffer)(struct gpu *gpu, struct gpu_buffer *buffer, const void *data);
    void (*destroy_buffer)(struct gpu *gpu, struct gpu_buffer *buffer);
    void (*update_buffer)(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                          const void *bytes, size_t size);
    void *(*map)(struct gpu *gpu, struct gpu_buffer *stream);
    void (*unmap)(struct gpu *gpu, struct gpu_buffer *stream); /* NULL if memory stays mapped */
    bool (*create_texture)(struct gpu *gpu, struct gpu_texture *texture, const void *data);
    void (*destroy_texture)(struct gpu *gpu, struct gpu_texture *texture);
    void (*update_texture)(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                           struct gpu_rectangle area, const uint8_t *rgba, size_t pitch);
    void (*read_texture)(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba);
    struct gpu_texture *(*borrow)(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                  bool readable);

    struct gpu_swap_chain *(*create_swap_chain)(struct gpu *gpu, const w3dr_window *window);
    void (*destroy_swap_chain)(struct gpu *gpu, struct gpu_swap_chain *chain);
    void (*present)(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture);

    void *(*create_pipeline)(struct gpu *gpu, const struct gpu_pipeline_key *key);
    void (*destroy_pipeline)(struct gpu *gpu, void *pipeline);
    /* A zeroed device with just enough for create_pipeline, to be called on another thread. NULL if
     * that cannot be. The second frees what it has come to own but its pipelines. Both are
     * optional. */
    struct gpu *(*create_compiler)(struct gpu *gpu, const struct host *host);
    void (*destroy_compiler)(struct gpu *compiler);
    void *(*create_sampler)(struct gpu *gpu, struct gpu_sampler sampler);
    void (*destroy_sampler)(struct gpu *gpu, void *sampler);

    void (*begin_frame)(struct gpu *gpu);
    /* Called after a failure too, and outside a frame to submit what was recorded there. */
    void (*end_frame)(struct gpu *gpu);
    void (*timestamp)(struct gpu *gpu, uint32_t index);
    /* These two find the pass in `gpu->pass`. */
    void (*begin_pass)(struct gpu *gpu);
    void (*end_pass)(struct gpu *gpu);

    /* Outside a pass these bind for a dispatch. */
    void (*bind_pipeline)(struct gpu *gpu, void *pipeline);
    void (*write_constants)(struct gpu *gpu, uint32_t slot, const void *bytes, uint32_t size);
    void (*bind_texture)(struct gpu *gpu, uint32_t slot, struct gpu_texture *texture);
    void (*bind_buffer)(struct gpu *gpu, uint32_t slot, struct gpu_buffer *buffer);
    void (*bind_sampler)(struct gpu *gpu, uint32_t slot, void *sampler);
    void (*bind_geometry)(struct gpu *gpu, struct gpu_buffer *vertices_or_indices);
    void (*set_viewport)(struct gpu *gpu, struct gpu_viewport viewport);
    void (*set_scissor)(struct gpu *gpu, struct gpu_rectangle scissor);
    void (*draw)(struct gpu *gpu, uint32_t first, uint32_t count, uint32_t instances, bool indexed);
    /* By the arguments at this byte of the bound indices. */
    void (*draw_indirect)(struct gpu *gpu, uint32_t offset);
    void (*dispatch)(struct gpu *gpu, struct gpu_buffer *const *writable, uint32_t groups);
};

/* Each sets `*gpu` as soon as there is something to destroy. */
w3dr_result vulkan_create(const struct host *host, const w3dr_renderer_desc *desc,
                          struct gpu **gpu);
w3dr_result d3d11_create(const struct host *host, const w3dr_renderer_desc *desc, struct gpu **gpu);
w3dr_result webgpu_create(const struct host *host, const w3dr_renderer_desc *desc,
                          struct gpu **gpu);
w3dr_result null_create(const struct host *host, struct gpu **gpu);

/* For back ends. */

/* Zeroed. NULL after failing the frame. */
void *gpu_allocate(struct gpu *gpu, size_t size);
void gpu_lose_device(struct gpu *gpu, const char *cause);
/* Rows of texels, or of 4x4 blocks. */
struct gpu_level {
    uint32_t width, height;
    size_t row_bytes, bytes;
};
struct gpu_level gpu_level_of(const struct gpu_texture *texture, uint32_t level);
/* The factors for the alpha channel that go with a blend. One that multiplies is given its
 * darkness as alpha. */
struct gpu_blend gpu_alpha_blend(struct gpu_blend blend);
float gpu_slope_bias(enum gpu_bias bias);

static inline bool gpu_format_is_depth(enum gpu_format format) {
    return format >= GPU_FORMAT_DEPTH32F;
}

static inline bool gpu_in_pass(const struct gpu *gpu) {
    return gpu->pass.name != NULL;
}

/* A failure sticks until its frame ends, and outside a frame only until the next call. */
static inline void gpu_forget_failure(struct gpu *gpu) {
    if (!gpu->in_frame && !gpu->is_warming_up)
        gpu->failure = gpu->lost ? W3DR_ERROR_DEVICE_LOST : W3DR_OK;
}

/* The state cache. These give NULL after failing the frame. */

void *gpu_find_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key);
void *gpu_find_sampler(struct gpu *gpu, struct gpu_sampler sampler);
/* Takes over a compiler's, unless it has its like. */
void gpu_adopt_pipeline(struct gpu *gpu, const struct gpu_pipeline_entry *made);
void gpu_free_states(struct gpu *gpu);

#endif
