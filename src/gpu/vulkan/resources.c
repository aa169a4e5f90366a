/* Buffers and images. */
#include "gpu/vulkan/device.h"

#include <string.h>

VkFormat vulkan_format(enum gpu_format format) {
    static const VkFormat formats[] = {[GPU_FORMAT_NONE] = VK_FORMAT_UNDEFINED,
                                       [GPU_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
                                       [GPU_FORMAT_BGRA8] = VK_FORMAT_B8G8R8A8_UNORM,
                                       [GPU_FORMAT_R8] = VK_FORMAT_R8_UNORM,
                                       [GPU_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
                                       [GPU_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
                                       [GPU_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK,
                                       [GPU_FORMAT_DEPTH32F] = VK_FORMAT_D32_SFLOAT,
                                       [GPU_FORMAT_DEPTH24_STENCIL8] = VK_FORMAT_D24_UNORM_S8_UINT,
                                       [GPU_FORMAT_DEPTH16] = VK_FORMAT_D16_UNORM,
                                       [GPU_FORMAT_DEPTH32F_STENCIL8] =
                                           VK_FORMAT_D32_SFLOAT_S8_UINT};
    return formats[format];
}

VkImageLayout vulkan_target_layout(const struct vulkan_texture *texture) {
    return gpu_format_is_depth(texture->base.format)
               ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
               : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

static bool stage(struct vulkan *vulkan, const void *bytes, size_t size,
                  VkDescriptorBufferInfo *staged) {
    void *room = vulkan_stage(vulkan, size, staged);
    return room && memcpy(room, bytes, size);
}

static bool write_buffer(struct vulkan *vulkan, VkCommandBuffer commands, VkBuffer buffer,
                         size_t offset, const void *bytes, size_t size) {
    VkDescriptorBufferInfo staged;
    if (!stage(vulkan, bytes, size, &staged))
        return false;
    VkBufferCopy copy = {.srcOffset = staged.offset, .dstOffset = offset, .size = size};
    vulkan->vk.CmdCopyBuffer(commands, staged.buffer, buffer, 1, &copy);
    return true;
}

bool vulkan_create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_buffer *own = (struct vulkan_buffer *)buffer;
    struct vulkan_frame *frame = vulkan_recording(vulkan);
    size_t size = (size_t)buffer->count * buffer->stride;
    if (!frame || !vulkan_make_buffer(vulkan, round_up(size, 4), MEMORY_ON_GPU, &own->resource))
        return false;
    own->range = (VkDescriptorBufferInfo){own->resource.buffer, 0, size};
    if (!data) {
        vulkan->vk.CmdFillBuffer(frame->uploads, own->resource.buffer, 0, VK_WHOLE_SIZE, 0);
        return true;
    }
    return write_buffer(vulkan, frame->uploads, own->resource.buffer, 0, data, size);
}

void vulkan_update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                          const void *bytes, size_t size) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_frame *frame = vulkan_recording(vulkan);
    if (!frame)
        return;
    vulkan_barrier(vulkan, frame->commands);
    write_buffer(vulkan, frame->commands, ((struct vulkan_buffer *)buffer)->resource.buffer, offset,
                 bytes, size);
    vulkan_barrier(vulkan, frame->commands);
}

void vulkan_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer) {
    vulkan_retire(vulkan_of(gpu), &((struct vulkan_buffer *)buffer)->resource, buffer);
}

void *vulkan_map(struct gpu *gpu, struct gpu_buffer *stream) {
    return vulkan_ring_take(vulkan_of(gpu), (VkDeviceSize)stream->count * stream->stride,
                            &((struct vulkan_buffer *)stream)->range);
}

static bool create_view(struct vulkan *vulkan, const struct vulkan_texture *texture,
                        VkImageAspectFlags aspects, uint32_t levels, VkImageView *view) {
    const struct gpu_texture *shape = &texture->base;
    VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = texture->image,
        .viewType = shape->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = vulkan_format(shape->format),
        .subresourceRange = {aspects, 0, levels, 0, MAX(shape->layers, 1)}};
    return VULKAN_CALL(vulkan, CreateImageView, &info, NULL, view);
}

static bool create_views(struct vulkan *vulkan, struct vulkan_texture *texture, bool is_target) {
    enum gpu_format format = texture->base.format;
    VkImageAspectFlags aspect =
        gpu_format_is_depth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return (!texture->readable ||
            create_view(vulkan, texture, aspect, texture->base.levels, &texture->resource.view)) &&
           (!is_target || create_view(vulkan, texture, aspect, 1, &texture->resource.target_view));
}

static VkBufferImageCopy whole_level(const struct gpu_texture *texture, uint32_t level,
                                     uint32_t layer, VkDeviceSize offset) {
    struct gpu_level size = gpu_level_of(texture, level);
    return (VkBufferImageCopy){.bufferOffset = offset,
                               .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, layer, 1},
                               .imageExtent = {size.width, size.height, 1}};
}

static bool upload_image(struct vulkan *vulkan, struct vulkan_texture *texture, const void *data) {
    const struct gpu_texture *shape = &texture->base;
    size_t layer_bytes = 0;
    for (uint32_t level = 0; level < shape->levels; level++)
        layer_bytes += gpu_level_of(shape, level).bytes;
    VkDescriptorBufferInfo staged;
    if (!stage(vulkan, data, layer_bytes * MAX(shape->layers, 1), &staged))
        return false;

    VkCommandBuffer uploads = vulkan->recording->uploads;
    vulkan_set_layout(vulkan, uploads, texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    VkDeviceSize offset = staged.offset;
    for (uint32_t layer = 0; layer < MAX(shape->layers, 1); layer++)
        for (uint32_t level = 0; level < shape->levels; level++) {
            VkBufferImageCopy copy = whole_level(shape, level, layer, offset);
            vulkan->vk.CmdCopyBufferToImage(uploads, staged.buffer, texture->image, texture->layout,
                                            1, &copy);
            offset += gpu_level_of(shape, level).bytes;
        }
    return true;
}

/* Its memory may have held another picture. */
static void zero_image(struct vulkan *vulkan, struct vulkan_texture *texture) {
    VkCommandBuffer uploads = vulkan->recording->uploads;
    VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, texture->base.levels, 0,
                                   MAX(texture->base.layers, 1)};
    vulkan_set_layout(vulkan, uploads, texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vulkan->vk.CmdClearColorImage(uploads, texture->image, texture->layout,
                                  &(VkClearColorValue){{0}}, 1, &all);
}

bool vulkan_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_texture *own = (struct vulkan_texture *)texture;
    bool is_depth = gpu_format_is_depth(texture->format);
    bool can_copy = !is_depth && texture->samples == 1;
    VkImageUsageFlags usage =
        can_copy ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0;
    if (!data)
        usage |= is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                          : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = vulkan_format(texture->format),
                              .extent = {texture->width, texture->height, 1},
                              .mipLevels = texture->levels,
                              .arrayLayers = MAX(texture->layers, 1),
                              .samples = (VkSampleCountFlagBits)texture->samples,
                              .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT};
    uint32_t most = vulkan->properties.limits.maxImageDimension2D;
    if (texture->width > most || texture->height > most) {
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "this GPU takes no picture over %u pixels a side", (unsigned)most));
        return false;
    }
    if (!vulkan_recording(vulkan) ||
        !VULKAN_CALL(vulkan, CreateImage, &info, NULL, &own->resource.image))
        return false;
    own->image = own->resource.image;
    own->readable = true;
    if (!vulkan_give_image_memory(vulkan, &own->resource) || !create_views(vulkan, own, !data) ||
        (data && !upload_image(vulkan, own, data)))
        return false;
    if (!data && can_copy)
        zero_image(vulkan, own);
    vulkan_set_layout(vulkan, vulkan->recording->uploads, own,
                      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return true;
}

void vulkan_destroy_texture(struct gpu *gpu, struct gpu_texture *texture) {
    vulkan_retire(vulkan_of(gpu), &((struct vulkan_texture *)texture)->resource, texture);
}

void vulkan_update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                           struct gpu_rectangle area, const uint8_t *rgba, size_t pitch) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_texture *own = (struct vulkan_texture *)texture;
    struct vulkan_frame *frame = vulkan_recording(vulkan);
    size_t row = (size_t)area.width * 4;
    VkDescriptorBufferInfo staged;
    uint8_t *room = frame ? vulkan_stage(vulkan, row * (size_t)area.height, &staged) : NULL;
    if (!room)
        return;
    for (size_t y = 0; y < (size_t)area.height; y++)
        memcpy(room + y * row, rgba + y * pitch, row);
    VkBufferImageCopy copy = {.bufferOffset = staged.offset,
                              .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                              .imageOffset = {area.x, area.y},
                              .imageExtent = {(uint32_t)area.width, (uint32_t)area.height, 1}};
    vulkan_set_layout(vulkan, frame->commands, own, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vulkan->vk.CmdCopyBufferToImage(frame->commands, staged.buffer, own->image, own->layout, 1,
                                    &copy);
    vulkan_set_layout(vulkan, frame->commands, own, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void vulkan_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_texture *own = (struct vulkan_texture *)texture;
    struct vulkan_frame *frame = vulkan_recording(vulkan);
    struct vulkan_resource copy = {0};
    size_t size = gpu_level_of(texture, 0).bytes;
    if (frame && vulkan_make_buffer(vulkan, size, MEMORY_FOR_READING, &copy)) {
        VkBufferImageCopy region = whole_level(texture, 0, 0, 0);
        VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                   VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
        vulkan_set_layout(vulkan, frame->commands, own, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        vulkan->vk.CmdCopyImageToBuffer(frame->commands, own->image, own->layout, copy.buffer, 1,
                                        &region);
        vulkan->vk.CmdPipelineBarrier(frame->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                      VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
        vulkan_set_layout(vulkan, frame->commands, own, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        vulkan_end_frame(gpu);
        vulkan_wait(gpu, gpu->slot);
        if (!gpu->failure)
            memcpy(rgba, copy.block->mapped, size);
    }
    vulkan_release(vulkan, &copy);
}

/* Views are made anew for each frame, since a host may destroy an image and reuse its handle. */
struct gpu_texture *vulkan_borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                  bool readable) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_texture *texture = gpu_allocate(gpu, sizeof *texture);
    if (!texture)
        return NULL;
    texture->base = *shape;
    texture->readable = readable;
    texture->layout = vulkan_target_layout(texture);
    memcpy(&texture->image, &handle, sizeof handle);
    vulkan->borrowed[gpu_format_is_depth(shape->format)] = texture;
    return create_views(vulkan, texture, true) ? &texture->base : NULL;
}
