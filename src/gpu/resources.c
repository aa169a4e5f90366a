/* Buffers and textures. */
#include "gpu/backend.h"

#include <assert.h>
#include <string.h>

void *gpu_allocate(struct gpu *gpu, size_t size) {
    void *memory = memory_allocate(gpu->host, 1, size);
    if (!memory)
        gpu_fail(gpu, W3DR_ERROR_MEMORY);
    return memory;
}

static void *allocate_resource(struct gpu *gpu, size_t size) {
    void *resource = gpu->lost ? NULL : gpu_allocate(gpu, size);
    if (!resource)
        return NULL;
    gpu->stats.gpu_objects_created++;
    gpu->stats.gpu_objects_alive++;
    return resource;
}

/* Its contents have moved, or another buffer may soon have its address. */
static void forget_buffer(struct gpu_bound *bound, const struct gpu_buffer *buffer) {
    for (int i = 0; i < GPU_BUFFER_SLOTS; i++)
        if (bound->buffers[i] == buffer)
            bound->buffers[i] = NULL;
    if (bound->vertices == buffer)
        bound->vertices = NULL;
    if (bound->indices == buffer)
        bound->indices = NULL;
}

struct gpu_buffer *gpu_buffer_create(struct gpu *gpu, const struct gpu_buffer_desc *desc) {
    struct gpu_buffer *buffer = allocate_resource(gpu, gpu->backend->buffer_size);
    if (!buffer)
        return NULL;
    *buffer = (struct gpu_buffer){desc->kind, desc->stride, desc->count, desc->count == 0};
    if (buffer->is_stream || gpu->backend->create_buffer(gpu, buffer, desc->data))
        return buffer;
    gpu_buffer_destroy(gpu, buffer);
    return NULL;
}

void gpu_buffer_destroy(struct gpu *gpu, struct gpu_buffer *buffer) {
    if (!buffer)
        return;
    forget_buffer(&gpu->bound, buffer);
    gpu->stats.gpu_objects_alive--;
    gpu->backend->destroy_buffer(gpu, buffer);
}

static w3dr_result refuse(struct gpu *gpu, const char *cause) {
    gpu_fail(gpu, bad_argument(gpu->host, cause));
    return gpu->failure;
}

w3dr_result gpu_buffer_update(struct gpu *gpu, struct gpu_buffer *buffer, uint32_t first,
                              uint32_t count, const void *items) {
    assert(!gpu_in_pass(gpu) && !buffer->is_stream);
    gpu_forget_failure(gpu);
    if ((uint64_t)first + count > buffer->count)
        return refuse(gpu, "an update runs past the end of its buffer");
    if (!gpu->failure && count > 0)
        gpu->backend->update_buffer(gpu, buffer, (size_t)first * buffer->stride, items,
                                    (size_t)count * buffer->stride);
    return gpu->failure;
}

void *gpu_map(struct gpu *gpu, struct gpu_buffer *stream, uint32_t count) {
    if (!gpu->failure && (uint64_t)count * stream->stride > INT32_MAX / 2)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE,
                             "this frame needs a GPU buffer of over 1 GiB; draw less at once"));
    if (gpu->failure)
        return NULL;
    forget_buffer(&gpu->bound, stream);
    stream->count = MAX(count, 1);
    return gpu->backend->map(gpu, stream);
}

void gpu_unmap(struct gpu *gpu, struct gpu_buffer *stream) {
    if (gpu->backend->unmap)
        gpu->backend->unmap(gpu, stream);
}

void gpu_upload(struct gpu *gpu, struct gpu_buffer *stream, const void *items, uint32_t count) {
    void *room = gpu_map(gpu, stream, count);
    if (!room)
        return;
    if (count > 0)
        memcpy(room, items, (size_t)count * stream->stride);
    gpu_unmap(gpu, stream);
}

struct gpu_level gpu_level_of(const struct gpu_texture *texture, uint32_t level) {
    uint32_t width = MAX(texture->width >> level, 1);
    uint32_t height = MAX(texture->height >> level, 1);
    if (texture->format >= GPU_FORMAT_BC1 && texture->format <= GPU_FORMAT_BC3) {
        size_t row = (size_t)((width + 3) / 4) * (texture->format == GPU_FORMAT_BC1 ? 8 : 16);
        return (struct gpu_level){width, height, row, row * ((height + 3) / 4)};
    }
    size_t row = (size_t)width * (texture->format == GPU_FORMAT_R8 ? 1 : 4);
    return (struct gpu_level){width, height, row, row * height};
}

struct gpu_texture *gpu_texture_create(struct gpu *gpu, const struct gpu_texture_desc *desc) {
    struct gpu_texture *texture = allocate_resource(gpu, gpu->backend->texture_size);
    if (!texture)
        return NULL;
    *texture = (struct gpu_texture){desc->format,         desc->width,  desc->height,
                                    MAX(desc->levels, 1), desc->layers, MAX(desc->samples, 1)};
    if (gpu->backend->create_texture(gpu, texture, desc->data))
        return texture;
    gpu_texture_destroy(gpu, texture);
    return NULL;
}

void gpu_texture_destroy(struct gpu *gpu, struct gpu_texture *texture) {
    if (!texture)
        return;
    const struct gpu_texture *targets[] = {gpu->pass.color, gpu->pass.depth, gpu->pass.resolve};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (targets[i] == texture) {
            gpu->destroyed_targets[i] = texture;
            return;
        }
    for (int i = 0; i < GPU_TEXTURE_SLOTS; i++)
        if (gpu->bound.textures[i] == texture)
            gpu->bound.textures[i] = NULL;
    gpu->stats.gpu_objects_alive--;
    gpu->backend->destroy_texture(gpu, texture);
}

static bool is_plain_rgba(const struct gpu_texture *texture) {
    return texture->format == GPU_FORMAT_RGBA8 && texture->samples == 1 && texture->layers == 0;
}

w3dr_result gpu_texture_update(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                               struct gpu_rectangle area, const void *rgba, size_t pitch) {
    assert(!gpu_in_pass(gpu));
    gpu_forget_failure(gpu);
    if (!is_plain_rgba(texture) || level >= texture->levels)
        return refuse(gpu, "an update needs an RGBA8 texture of one sample, and one of its levels");
    struct gpu_level size = gpu_level_of(texture, level);
    size_t row = (size_t)area.width * 4;
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        (int64_t)area.x + area.width > size.width || (int64_t)area.y + area.height > size.height ||
        (pitch && pitch < row))
        return refuse(gpu, "an update must lie inside its level, and its rows must not overlap");
    if (!gpu->failure && area.width > 0 && area.height > 0)
        gpu->backend->update_texture(gpu, texture, level, area, rgba, pitch ? pitch : row);
    return gpu->failure;
}

w3dr_result gpu_texture_read(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba) {
    assert(!gpu->in_frame);
    TRY(gpu_wait(gpu));
    if (!is_plain_rgba(texture))
        return refuse(gpu, "only an RGBA8 texture of one sample can be read back");
    gpu->backend->read_texture(gpu, texture, rgba);
    return gpu->failure;
}

w3dr_result gpu_check_host_formats(const struct gpu *gpu, const w3dr_target *target) {
    uint32_t samples = MAX(target->samples, 1);
    if ((unsigned)target->color_format > W3DR_COLOR_BGRA8 ||
        (unsigned)target->depth_format > W3DR_DEPTH_32F_STENCIL_8 ||
        gpu_supported_samples(gpu, samples) != samples)
        return bad_argument(gpu->host,
                            "a target needs listed formats, and a sample count the device has");
    return W3DR_OK;
}

struct gpu_targets gpu_targets_of_host(const w3dr_target *target) {
    return (struct gpu_targets){(enum gpu_format)(GPU_FORMAT_RGBA8 + (int)target->color_format),
                                (enum gpu_format)(GPU_FORMAT_DEPTH32F + (int)target->depth_format),
                                MAX(target->samples, 1)};
}

w3dr_result gpu_borrow_target(struct gpu *gpu, const w3dr_target *target, uint32_t width,
                              uint32_t height, struct gpu_texture **color,
                              struct gpu_texture **depth) {
    gpu_fail(gpu, target->color && target->depth
                      ? gpu_check_host_formats(gpu, target)
                      : bad_argument(gpu->host, "a target needs a colour and a depth image"));
    TRY(gpu->failure);
    struct gpu_targets targets = gpu_targets_of_host(target);
    struct gpu_texture shape = {targets.color, width, height, .levels = 1,
                                .samples = targets.samples};
    *color = gpu->backend->borrow(gpu, &shape, target->color, target->color_is_readable != 0);
    shape.format = targets.depth;
    *depth = gpu->backend->borrow(gpu, &shape, target->depth, target->depth_is_readable);
    return gpu->failure;
}
