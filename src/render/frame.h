/* One frame of one view, as everything that draws sees it. frame.c takes a draw list's steps in
 * order, and pass.c draws each of its passes.
 *
 * Drawing returns nothing. What fails, such as an allocation, calls frame_fail and gives up; the
 * frame then ends with that result. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "draw/list.h"
#include "gpu/gpu.h"

/* What steps draw into: a texture, the view, or the host's targets. */
struct canvas {
    const struct texture *target; /* NULL for the view */
    bool is_open;                 /* a pass of the GPU's is drawing to it */
    struct gpu_texture *color, *depth, *resolve;
    uint32_t samples;
    enum gpu_format format; /* of its colour */
    struct spares *spares;
};

struct frame {
    const struct host *host;
    struct gpu *gpu;
    struct renderer *renderer;
    struct view *view;
    const struct draw_list *list;
    struct list_settings settings;
    struct canvas canvas, host_canvas;

    /* Of the pass that is being drawn. */
    const struct pass *pass;
    const struct viewpoint *camera;
    struct frame_constants constants;
    struct gpu_texture *shadow_map;
    struct gpu_texture *shroud; /* or NULL */
    bool terrain_comes_first;   /* straight after a clear of colour and depth */
};

static inline void frame_bind_shroud(const struct frame *frame, struct gpu_bindings *bindings) {
    if (!frame->shroud)
        return;
    bindings->textures[SLOT_SHROUD] = frame->shroud;
    bindings->samplers[SLOT_CLAMPED_SAMPLER] =
        (struct gpu_sampler){GPU_FILTER_TOP_LEVEL, true, true};
}

static inline void frame_fail(const struct frame *frame, w3dr_result result) {
    gpu_fail(frame->gpu, result);
}

/* Fails the frame unless `succeeded`, which it gives back. For what can only run out of memory. */
static inline bool frame_check(const struct frame *frame, bool succeeded) {
    if (!succeeded)
        frame_fail(frame, W3DR_ERROR_MEMORY);
    return succeeded;
}

#define FRAME_PUSH(frame, array, ...)                                                              \
    frame_check(frame, array_push((frame)->host, array, __VA_ARGS__))
#define FRAME_ROOM(frame, array, more)                                                             \
    frame_check(frame, array_reserve((frame)->host, array, (size_t)(array)->count + (more)))

/* Valid while `round` is the current one, which is never 0. */
struct stamped {
    uint64_t round;
    uint32_t value;
};

/* Memory that is not cleared, and lasts until the next call. NULL after failing the frame. */
void *frame_scratch(struct frame *frame, size_t count, size_t size);

/* Makes `*stream` if it is NULL, and gives it. NULL after failing the frame. */
struct gpu_buffer *frame_stream(struct frame *frame, struct gpu_buffer **stream,
                                enum gpu_buffer_kind kind, size_t stride);
/* The same, and maps it. */
void *frame_map(struct frame *frame, struct gpu_buffer **stream, enum gpu_buffer_kind kind,
                uint32_t count, size_t stride);
/* The same, and fills it. */
void frame_upload(struct frame *frame, struct gpu_buffer **stream, enum gpu_buffer_kind kind,
                  const void *items, uint32_t count, size_t stride);
#define FRAME_UPLOAD_AS(frame, stream, kind, array)                                                \
    frame_upload(frame, stream, kind, (array)->items, (array)->count, sizeof *(array)->items)
#define FRAME_UPLOAD(frame, stream, array)                                                         \
    FRAME_UPLOAD_AS(frame, stream, GPU_BUFFER_STRUCTURED, array)

/* Makes `*buffer` anew, with room to spare, if it holds fewer than `count`. True if it did. */
bool frame_fit_buffer(struct frame *frame, struct gpu_buffer **buffer, enum gpu_buffer_kind kind,
                      uint32_t *capacity, uint32_t count, size_t stride);

/* One that never changes, from an array. */
#define BUFFER_OF(gpu, kind, array)                                                                \
    gpu_buffer_create(                                                                             \
        gpu, &(struct gpu_buffer_desc){kind, sizeof *(array).items, (array).count, (array).items})

#define MIRROR_COLOR_FORMAT GPU_FORMAT_RGBA8
#define MIRROR_DEPTH_FORMAT GPU_FORMAT_DEPTH32F

static inline struct gpu_rectangle gpu_rectangle_of(w3dr_rectangle area) {
    return (struct gpu_rectangle){area.x, area.y, area.width, area.height};
}

static inline int64_t rectangle_size(struct gpu_rectangle area) {
    return (int64_t)area.width * area.height;
}

/* `resolves` if nothing but what continues its last pass of the GPU's draws to the view later. */
void pass_draw(struct frame *frame, const struct step *step, bool resolves);

#endif
