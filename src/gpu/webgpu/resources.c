/* Buffers and textures: their limits, and blocks decoded for a device that cannot sample them. */
#include "gpu/webgpu/device.h"

#include "base/image.h"

const char *webgpu_format(enum gpu_format format) {
    static const char *const names[] = {[GPU_FORMAT_RGBA8] = "rgba8unorm",
                                        [GPU_FORMAT_BGRA8] = "bgra8unorm",
                                        [GPU_FORMAT_R8] = "r8unorm",
                                        [GPU_FORMAT_BC1] = "bc1-rgba-unorm",
                                        [GPU_FORMAT_BC2] = "bc2-rgba-unorm",
                                        [GPU_FORMAT_BC3] = "bc3-rgba-unorm",
                                        [GPU_FORMAT_DEPTH32F] = "depth32float",
                                        [GPU_FORMAT_DEPTH16] = "depth16unorm"};
    return (size_t)format < COUNT_OF(names) ? names[format] : NULL;
}

static bool fits(struct gpu *gpu, const char *what, uint64_t wanted, uint32_t limit) {
    if (wanted > limit)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "this needs %llu %s, and the browser allows %u",
                             (unsigned long long)wanted, what, (unsigned)limit));
    return wanted <= limit;
}

/* 0 after failing the frame. */
static size_t size_of(struct gpu *gpu, const struct gpu_buffer *buffer) {
    uint64_t size = (uint64_t)buffer->count * buffer->stride;
    return fits(gpu, "bytes in a GPU buffer", size, webgpu_facts_of(gpu)->buffer_bytes)
               ? (size_t)size
               : 0;
}

bool webgpu_create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data) {
    size_t size = size_of(gpu, buffer);
    if (size == 0)
        return false;
    webgpu_js_create_buffer(buffer, buffer->stride, size);
    if (data)
        webgpu_js_write_buffer(buffer, 0, data, size);
    return true;
}

void webgpu_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer) {
    webgpu_js_destroy_buffer(buffer);
    array_free(gpu->host, &((struct webgpu_buffer *)buffer)->staging);
    memory_free(gpu->host, buffer);
}

void webgpu_update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                          const void *bytes, size_t size) {
    (void)gpu;
    webgpu_js_write_buffer(buffer, offset, bytes, size);
}

void *webgpu_map(struct gpu *gpu, struct gpu_buffer *stream) {
    struct webgpu_buffer *own = (struct webgpu_buffer *)stream;
    size_t size = (size_of(gpu, stream) + 3) / 4 * 4;
    if (size == 0 || !array_reserve(gpu->host, &own->staging, size)) {
        gpu_fail(gpu, W3DR_ERROR_MEMORY); /* unless it has failed already */
        return NULL;
    }
    own->mapped_size = size;
    return own->staging.items;
}

void webgpu_unmap(struct gpu *gpu, struct gpu_buffer *stream) {
    (void)gpu;
    struct webgpu_buffer *own = (struct webgpu_buffer *)stream;
    if (own->mapped_size > 0)
        webgpu_js_fill_stream(stream, own->staging.items, own->mapped_size);
    own->mapped_size = 0;
}

static bool has_blocks(const struct gpu_texture *texture) {
    return texture->format >= GPU_FORMAT_BC1 && texture->format <= GPU_FORMAT_BC3;
}

/* WebGPU copies whole blocks, even to a level that is smaller than one. */
static void write_level(const struct gpu_texture *texture, uint32_t level, uint32_t layer,
                        const uint8_t *bytes) {
    struct gpu_level size = gpu_level_of(texture, level);
    uint32_t slack = has_blocks(texture) ? 3 : 0;
    webgpu_js_write_texture(texture, level, layer, 0, 0, (size.width + slack) & ~slack,
                            (size.height + slack) & ~slack, bytes, size.row_bytes, size.bytes);
}

static bool decode_level(struct gpu *gpu, const struct gpu_texture *texture, uint32_t level,
                         uint32_t layer, const uint8_t *bytes) {
    struct gpu_level size = gpu_level_of(texture, level);
    const struct image blocks = {
        .format = (enum image_format)(IMAGE_BC1 + (int)(texture->format - GPU_FORMAT_BC1)),
        .width = size.width,
        .height = size.height,
        .levels = 1,
        .bytes = (uint8_t *)bytes};
    struct image texels;
    if (image_decode(gpu->host, &blocks, &texels) != W3DR_OK) {
        gpu_fail(gpu, W3DR_ERROR_MEMORY);
        return false;
    }
    webgpu_js_write_texture(texture, level, layer, 0, 0, size.width, size.height, texels.bytes,
                            (size_t)size.width * 4, image_level_size(&texels, 0));
    image_free(gpu->host, &texels);
    return true;
}

bool webgpu_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data) {
    const struct webgpu_facts *facts = webgpu_facts_of(gpu);
    bool decodes = has_blocks(texture) && !facts->has_block_formats;
    const char *format = webgpu_format(decodes ? GPU_FORMAT_RGBA8 : texture->format);
    if (!format) {
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "the WebGPU back end has no stencil formats"));
        return false;
    }
    uint32_t layers = MAX(texture->layers, 1);
    if (!fits(gpu, "pixels a side", MAX(texture->width, texture->height), facts->texture_side) ||
        !fits(gpu, "layers in a texture", layers, facts->texture_layers))
        return false;
    webgpu_js_create_texture(texture, format, texture->width, texture->height, texture->levels,
                             layers, texture->samples, data == NULL);
    const uint8_t *bytes = data;
    for (uint32_t layer = 0; bytes && layer < layers; layer++)
        for (uint32_t level = 0; level < texture->levels; level++) {
            if (!decodes)
                write_level(texture, level, layer, bytes);
            else if (!decode_level(gpu, texture, level, layer, bytes))
                return false;
            bytes += gpu_level_of(texture, level).bytes;
        }
    return true;
}

void webgpu_destroy_texture(struct gpu *gpu, struct gpu_texture *texture) {
    webgpu_js_destroy_texture(texture);
    memory_free(gpu->host, texture);
}

void webgpu_update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                           struct gpu_rectangle area, const uint8_t *rgba, size_t pitch) {
    (void)gpu;
    webgpu_js_write_texture(texture, level, 0, (uint32_t)area.x, (uint32_t)area.y,
                            (uint32_t)area.width, (uint32_t)area.height, rgba, pitch,
                            pitch * (size_t)(area.height - 1) + (size_t)area.width * 4);
}

void webgpu_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba) {
    while (!gpu->failure && !webgpu_js_read_texture(texture, rgba)) {
        if (!webgpu_js_block())
            gpu_fail(gpu, W3DR_ERROR_NOT_READY);
        webgpu_poll(gpu);
    }
}
