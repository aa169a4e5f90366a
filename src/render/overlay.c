#include "base/diagnostic.h"
#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

static bool image_exists(const struct images *images, w3dr_image image) {
    return handles_valid(&images->handles, image.index, image.generation);
}

w3dr_result w3dr_image_create(w3dr_renderer *renderer, uint32_t width, uint32_t height,
                              const uint8_t *rgba, w3dr_image *image) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    const struct host *host = renderer->host;
    struct images *images = &renderer->images;
    if (!rgba || !image || width == 0 || height == 0)
        return bad_argument(host, "an image needs a size, pixels and a place for its handle");
    TRY(CHECK_LIMIT(host, NOWHERE, "pixels a side", MAX(width, height), texture_side));
    uint32_t slots = MAX(handles_next(&images->handles) + 1, images->textures.count);
    if (!array_resize(host, &images->textures, slots) ||
        !handles_take(host, &images->handles, &image->index, &image->generation))
        return W3DR_ERROR_MEMORY;
    images->textures.items[image->index] = gpu_texture_create(
        renderer->gpu, &(struct gpu_texture_desc){GPU_FORMAT_RGBA8, width, height, .data = rgba});
    if (images->textures.items[image->index])
        return W3DR_OK;
    handles_release(&images->handles, image->index);
    return gpu_wait(renderer->gpu) == W3DR_ERROR_DEVICE_LOST ? W3DR_ERROR_DEVICE_LOST
                                                             : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_image_destroy(w3dr_renderer *renderer, w3dr_image image) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    struct images *images = &renderer->images;
    if (!image_exists(images, image))
        return stale_handle(renderer->host, "image");
    gpu_texture_destroy(renderer->gpu, images->textures.items[image.index]);
    images->textures.items[image.index] = NULL;
    handles_release(&images->handles, image.index);
    return W3DR_OK;
}

void images_free(const struct host *host, struct gpu *gpu, struct images *images) {
    for (uint32_t i = 0; i < images->textures.count; i++)
        gpu_texture_destroy(gpu, images->textures.items[i]);
    array_free(host, &images->textures);
    handles_free(host, &images->handles);
}

w3dr_result w3dr_view_add_overlay(w3dr_view *view, const w3dr_overlay_desc *overlay) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    const struct host *host = view->renderer->host;
    struct overlay *queue = &view->overlay;
    if (!overlay || overlay->vertex_count % 3 != 0 || (overlay->vertex_count && !overlay->vertices))
        return bad_argument(host, "an overlay needs three vertices a triangle");
    TRY(CHECK_RESERVED(host, overlay));
    if ((overlay->image.index || overlay->image.generation) &&
        !image_exists(&view->renderer->images, overlay->image))
        return stale_handle(host, "image");
    if (overlay->vertex_count == 0)
        return W3DR_OK;
    if (!array_reserve(host, &queue->vertices,
                       (size_t)queue->vertices.count + overlay->vertex_count) ||
        !array_push(host, &queue->batches, *overlay))
        return W3DR_ERROR_MEMORY;
    memcpy(queue->vertices.items + queue->vertices.count, overlay->vertices,
           overlay->vertex_count * sizeof *overlay->vertices);
    queue->vertices.count += overlay->vertex_count;
    return W3DR_OK;
}

static int32_t within(int64_t value, uint32_t end) {
    return (int32_t)MIN(MAX(value, 0), (int64_t)end);
}

/* False if nothing of it is in the picture. */
static bool find_scissor(const struct frame *frame, const w3dr_overlay_desc *batch,
                         struct gpu_rectangle *scissor) {
    *scissor = (struct gpu_rectangle){0};
    if (batch->clip_width == 0)
        return true;
    scissor->x = within(batch->clip_x, frame->width);
    scissor->y = within(batch->clip_y, frame->height);
    scissor->width = within((int64_t)batch->clip_x + batch->clip_width, frame->width) - scissor->x;
    scissor->height =
        within((int64_t)batch->clip_y + batch->clip_height, frame->height) - scissor->y;
    return scissor->width > 0 && scissor->height > 0;
}

void overlay_draw(struct frame *frame) {
    static const struct gpu_program program = {
        &shader_overlay,
        sizeof(w3dr_overlay_vertex),
        {{GPU_ATTRIBUTE_FLOAT2, offsetof(w3dr_overlay_vertex, x)},
         {GPU_ATTRIBUTE_FLOAT2, offsetof(w3dr_overlay_vertex, u)},
         {GPU_ATTRIBUTE_UNORM8X4, offsetof(w3dr_overlay_vertex, rgba)}}};
    struct overlay *overlay = &frame->view->overlay;
    const struct images *images = &frame->renderer->images;
    if (overlay->vertices.count == 0)
        return;
    frame_upload(frame, &overlay->stream, GPU_BUFFER_VERTEX, overlay->vertices.items,
                 overlay->vertices.count, sizeof(w3dr_overlay_vertex));
    struct gpu_draw draw = {&program,
                            {GPU_BLEND_ALPHA, GPU_ALWAYS, true, .two_sided = true},
                            {.samplers = {{GPU_FILTER_TOP_LEVEL, true, true}}},
                            overlay->stream};
    for (uint32_t i = 0; i < overlay->batches.count; i++, draw.first += draw.count) {
        const w3dr_overlay_desc *batch = &overlay->batches.items[i];
        draw.count = batch->vertex_count;
        draw.bindings.textures[0] =
            image_exists(images, batch->image) ? images->textures.items[batch->image.index] : NULL;
        if (find_scissor(frame, batch, &draw.scissor))
            gpu_draw(frame->gpu, &draw);
    }
}

void overlay_clear(struct overlay *overlay) {
    overlay->vertices.count = overlay->batches.count = 0;
}

void overlay_free(const struct host *host, struct gpu *gpu, struct overlay *overlay) {
    array_free(host, &overlay->vertices);
    array_free(host, &overlay->batches);
    gpu_buffer_destroy(gpu, overlay->stream);
}
