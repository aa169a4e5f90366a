#include "render/renderer.h"

#include "base/diagnostic.h"

w3dr_result w3dr_renderer_create(w3dr_assets *assets, const w3dr_renderer_desc *desc,
                                 w3dr_renderer **renderer) {
    static const w3dr_renderer_desc defaults;
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    const struct host *host = &assets->host;
    if (!renderer)
        return bad_argument(host, "w3dr_renderer_create needs somewhere to put its result");
    *renderer = NULL;
    if (!desc)
        desc = &defaults;
    TRY(CHECK_RESERVED(host, desc));
    w3dr_renderer *made = ALLOCATE(host, w3dr_renderer, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    made->assets = assets;
    made->host = host;
    made->unloads = assets->unloads;
    w3dr_result result = gpu_create(host, desc, &made->gpu);
    if (result == W3DR_OK)
        *renderer = made;
    else
        memory_free(host, made);
    return result;
}

void w3dr_renderer_destroy(w3dr_renderer *renderer) {
    if (!renderer)
        return;
    const struct host *host = renderer->host;
    struct gpu *gpu = renderer->gpu;
    texture_cache_free(host, gpu, &renderer->textures);
    model_cache_free(host, gpu, &renderer->models);
    clips_free(host, gpu, &renderer->clips);
    images_free(host, gpu, &renderer->images);
    light_grid_free(host, gpu, &renderer->lights);
    meshes_free(host, gpu, &renderer->meshes);
    sorted_pool_free(host, gpu, &renderer->sorted);
    dazzle_layer_free(host, gpu, &renderer->dazzles);
    array_free(host, &renderer->scratch);
    gpu_destroy(gpu);
    memory_free(host, renderer);
}

const char *w3dr_renderer_device(const w3dr_renderer *renderer) {
    return renderer ? gpu_name(renderer->gpu) : "";
}

w3dr_result w3dr_renderer_wait(w3dr_renderer *renderer) {
    return renderer ? gpu_wait(renderer->gpu) : W3DR_ERROR_ARGUMENT;
}

void w3dr_renderer_get_stats(const w3dr_renderer *renderer, w3dr_stats *stats) {
    if (stats)
        *stats = renderer ? *gpu_stats(renderer->gpu) : (w3dr_stats){0};
}

void *frame_scratch(struct frame *frame, size_t count, size_t size) {
    w3dr_renderer *renderer = frame->renderer;
    return frame_check(frame, array_reserve(frame->host, &renderer->scratch, MAX(count * size, 1)))
               ? renderer->scratch.items
               : NULL;
}

struct gpu_buffer *frame_stream(struct frame *frame, struct gpu_buffer **stream,
                                enum gpu_buffer_kind kind, size_t stride) {
    if (!*stream)
        *stream = gpu_buffer_create(frame->gpu, &(struct gpu_buffer_desc){kind, (uint32_t)stride});
    return *stream;
}

void frame_upload(struct frame *frame, struct gpu_buffer **stream, enum gpu_buffer_kind kind,
                  const void *items, uint32_t count, size_t stride) {
    if (frame_stream(frame, stream, kind, stride))
        gpu_upload(frame->gpu, *stream, items, count);
}

void frame_fit_writable(struct frame *frame, struct gpu_buffer **buffer, uint32_t *capacity,
                        uint32_t count, size_t stride) {
    if (*buffer && count <= *capacity)
        return;
    gpu_buffer_destroy(frame->gpu, *buffer);
    *capacity = count + count / 2 + 256;
    *buffer = gpu_buffer_create(
        frame->gpu, &(struct gpu_buffer_desc){GPU_BUFFER_WRITABLE, (uint32_t)stride, *capacity});
}
