#include "render/renderer.h"

w3dr_result renderer_start(struct renderer *renderer, struct resources *resources,
                           const w3dr_renderer_desc *desc) {
    renderer->host = resources->host;
    renderer->resources = resources;
    return gpu_create(renderer->host, desc, &renderer->gpu);
}

void renderer_free(struct renderer *renderer) {
    const struct host *host = renderer->host;
    struct gpu *gpu = renderer->gpu;
    if (!gpu)
        return;
    copies_free(renderer);
    poses_free(host, gpu, &renderer->poses);
    meshes_free(host, gpu, &renderer->meshes);
    culling_free(host, gpu, &renderer->culling);
    light_grid_free(host, gpu, &renderer->lights);
    flat_streams_free(gpu, &renderer->flat);
    sorted_pool_free(host, gpu, &renderer->sorted);
    mixes_free(host, gpu, &renderer->mixes);
    dazzle_layer_free(host, gpu, &renderer->dazzles);
    ground_renderer_free(gpu, &renderer->ground);
    gpu_buffer_destroy(gpu, renderer->haze_stream);
    array_free(host, &renderer->scratch);
    gpu_destroy(gpu);
}

void view_free(struct renderer *renderer, struct view *view) {
    const struct target *targets[] = {&view->picture,   &view->multisampled, &view->depth,
                                      &view->mirror,    &view->mirror_depth, &view->shadow_atlas,
                                      &view->no_shadows};
    gpu_swap_chain_destroy(renderer->gpu, view->window);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        gpu_texture_destroy(renderer->gpu, targets[i]->texture);
    spares_free(renderer->gpu, &view->spares);
    afterglows_free(renderer->host, renderer->gpu, &view->afterglows);
}

void *frame_scratch(struct frame *frame, size_t count, size_t size) {
    struct renderer *renderer = frame->renderer;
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

void *frame_map(struct frame *frame, struct gpu_buffer **stream, enum gpu_buffer_kind kind,
                uint32_t count, size_t stride) {
    return frame_stream(frame, stream, kind, stride) ? gpu_map(frame->gpu, *stream, count) : NULL;
}

void frame_upload(struct frame *frame, struct gpu_buffer **stream, enum gpu_buffer_kind kind,
                  const void *items, uint32_t count, size_t stride) {
    if (frame_stream(frame, stream, kind, stride))
        gpu_upload(frame->gpu, *stream, items, count);
}

bool frame_fit_buffer(struct frame *frame, struct gpu_buffer **buffer, enum gpu_buffer_kind kind,
                      uint32_t *capacity, uint32_t count, size_t stride) {
    if (*buffer && count <= *capacity)
        return false;
    gpu_buffer_destroy(frame->gpu, *buffer);
    *capacity = count + count / 2 + 256;
    *buffer =
        gpu_buffer_create(frame->gpu, &(struct gpu_buffer_desc){kind, (uint32_t)stride, *capacity});
    return true;
}
