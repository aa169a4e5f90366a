/* A renderer and a view from the inside. Each thing that is drawn keeps its own state here; all of
 * it starts as zero, and makes what it needs when it first draws. */
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/clips.h"
#include "render/dazzles.h"
#include "render/lights.h"
#include "render/meshes.h"
#include "render/overlay.h"
#include "render/shadows.h"
#include "render/sorted.h"
#include "render/textures.h"

struct w3dr_renderer {
    w3dr_assets *assets;
    const struct host *host;
    struct gpu *gpu;
    uint32_t unloads; /* of the assets, when the caches were last emptied */
    ARRAY(uint8_t) scratch;

    struct texture_cache textures;
    struct model_cache models;
    struct clips clips;
    struct images images;
    struct light_grid lights;
    struct meshes meshes;
    struct sorted_pool sorted;
    struct dazzle_layer dazzles;
};

/* A texture to draw into, which follows the size that is asked of it. */
struct target {
    struct gpu_texture *texture;
    struct gpu_texture_desc desc;
};

struct w3dr_view {
    w3dr_renderer *renderer;
    uint32_t width, height;
    struct gpu_swap_chain *window;
    struct target picture, multisampled, depth, mirror, mirror_depth;
    struct target shadow_atlas, no_shadows; /* the second only fills the slot */
    bool holds_picture, is_transparent;

    uint64_t scene_serial; /* for which the next two were made */
    struct map_renderer *map;
    struct afterglows afterglows;
    struct overlay overlay;
};

/* NULL after failing the frame. */
struct gpu_texture *target_fit(struct gpu *gpu, struct target *target, enum gpu_format format,
                               uint32_t width, uint32_t height, uint32_t samples);

/* Makes `*stream` if it is NULL, and gives it. NULL after failing the frame. */
struct gpu_buffer *frame_stream(struct frame *frame, struct gpu_buffer **stream,
                                enum gpu_buffer_kind kind, size_t stride);
/* The same, and fills it. */
void frame_upload(struct frame *frame, struct gpu_buffer **stream, enum gpu_buffer_kind kind,
                  const void *items, uint32_t count, size_t stride);
#define FRAME_UPLOAD(frame, stream, array)                                                         \
    frame_upload(frame, stream, GPU_BUFFER_STRUCTURED, (array)->items, (array)->count,             \
                 sizeof *(array)->items)

/* Makes `*buffer` anew, with room to spare, if it holds fewer than `count`. */
void frame_fit_writable(struct frame *frame, struct gpu_buffer **buffer, uint32_t *capacity,
                        uint32_t count, size_t stride);

/* One that never changes, from an array. */
#define BUFFER_OF(gpu, kind, array)                                                                \
    gpu_buffer_create(                                                                             \
        gpu, &(struct gpu_buffer_desc){kind, sizeof *(array).items, (array).count, (array).items})

/* Fails the frame unless `succeeded`, which it gives back. For what can only run out of memory. */
static inline bool frame_check(const struct frame *frame, bool succeeded) {
    if (!succeeded)
        frame_fail(frame, W3DR_ERROR_MEMORY);
    return succeeded;
}

/* Everything between gpu_begin_frame and gpu_end_frame. */
void frame_run(struct frame *frame);

#endif
