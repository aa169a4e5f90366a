/* Device memory, the upload ring, and what waits to be destroyed. */
#include "gpu/vulkan/device.h"

enum { BLOCK_SIZE = 8 << 20, FIRST_PAGE_SIZE = 256 << 10, RING_ALIGNMENT = 256 };

static VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize step) {
    return (size + step - 1) / step * step;
}

/* Vulkan promises a type for MEMORY_ON_GPU, and a coherent one that the host can see. */
static uint32_t find_type(const struct vulkan *vulkan, uint32_t allowed, enum memory_use use) {
    VkMemoryPropertyFlags needed = use == MEMORY_ON_GPU ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
                                                        : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                              VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t found = UINT32_MAX;
    for (uint32_t i = 0; i < vulkan->memory.memoryTypeCount; i++) {
        VkMemoryPropertyFlags flags = vulkan->memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed)
            continue;
        if (use == MEMORY_ON_GPU || (flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT))
            return i;
        found = MIN(found, i);
    }
    return found;
}

static void leave_block(struct vulkan *vulkan, struct memory_block *block) {
    if (!block || --block->users > 0)
        return;
    vulkan->vk.FreeMemory(vulkan->device, block->memory, NULL);
    memory_free(vulkan->base.host, block);
}

static struct memory_block *create_block(struct vulkan *vulkan, uint32_t type, VkDeviceSize size) {
    struct memory_block *block = gpu_allocate(&vulkan->base, sizeof *block);
    if (!block)
        return NULL;
    *block = (struct memory_block){.size = size, .users = 1};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, size, type};
    if (VULKAN_CALL(vulkan, AllocateMemory, &info, NULL, &block->memory))
        return block;
    memory_free(vulkan->base.host, block);
    return NULL;
}

static bool place(struct vulkan *vulkan, const VkMemoryRequirements *needs, enum memory_use use,
                  bool alone, struct vulkan_resource *resource, VkDeviceSize *offset) {
    uint32_t type = find_type(vulkan, needs->memoryTypeBits, use);
    *offset = 0;
    if (alone || needs->size > BLOCK_SIZE / 4) {
        resource->block = create_block(vulkan, type, needs->size);
        return resource->block != NULL;
    }
    struct memory_block **open = &vulkan->open_blocks[type];
    VkDeviceSize step = MAX(needs->alignment, vulkan->properties.limits.bufferImageGranularity);
    if (!*open || round_up((*open)->used, step) + needs->size > BLOCK_SIZE) {
        leave_block(vulkan, *open);
        *open = create_block(vulkan, type, BLOCK_SIZE);
        if (!*open)
            return false;
    }
    resource->block = *open;
    *offset = round_up((*open)->used, step);
    (*open)->used = *offset + needs->size;
    (*open)->users++;
    return true;
}

bool vulkan_make_buffer(struct vulkan *vulkan, VkDeviceSize size, enum memory_use use,
                        struct vulkan_resource *resource) {
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    if (!VULKAN_CALL(vulkan, CreateBuffer, &info, NULL, &resource->buffer))
        return false;
    VkMemoryRequirements needs;
    VkDeviceSize offset;
    bool mapped = use != MEMORY_ON_GPU;
    vulkan->vk.GetBufferMemoryRequirements(vulkan->device, resource->buffer, &needs);
    return place(vulkan, &needs, use, mapped, resource, &offset) &&
           VULKAN_CALL(vulkan, BindBufferMemory, resource->buffer, resource->block->memory,
                       offset) &&
           (!mapped || VULKAN_CALL(vulkan, MapMemory, resource->block->memory, 0, VK_WHOLE_SIZE, 0,
                                   (void **)&resource->block->mapped));
}

bool vulkan_give_image_memory(struct vulkan *vulkan, struct vulkan_resource *resource, bool alone) {
    VkMemoryRequirements needs;
    VkDeviceSize offset;
    vulkan->vk.GetImageMemoryRequirements(vulkan->device, resource->image, &needs);
    return place(vulkan, &needs, MEMORY_ON_GPU, alone, resource, &offset) &&
           VULKAN_CALL(vulkan, BindImageMemory, resource->image, resource->block->memory, offset);
}

void vulkan_release(struct vulkan *vulkan, struct vulkan_resource *resource) {
    vulkan->vk.DestroyImageView(vulkan->device, resource->view, NULL);
    vulkan->vk.DestroyImageView(vulkan->device, resource->target_view, NULL);
    vulkan->vk.DestroyImage(vulkan->device, resource->image, NULL);
    vulkan->vk.DestroyBuffer(vulkan->device, resource->buffer, NULL);
    leave_block(vulkan, resource->block);
    memory_free(vulkan->base.host, resource->owner);
}

void vulkan_retire(struct vulkan *vulkan, struct vulkan_resource *resource, void *owner) {
    struct vulkan_frame *latest =
        vulkan->recording ? vulkan->recording : &vulkan->frames[vulkan->base.slot];
    resource->owner = owner;
    resource->next = latest->retired;
    latest->retired = resource;
}

static void release_page(struct vulkan *vulkan, struct ring_page *page) {
    vulkan_release(vulkan, &page->staging);
    vulkan_release(vulkan, &page->copy);
}

static struct ring_page *add_page(struct vulkan *vulkan, struct vulkan_frame *frame,
                                  VkDeviceSize least) {
    VkDeviceSize last = frame->ring.count ? frame->ring.items[frame->ring.count - 1].size : 0;
    struct ring_page page = {.size = MAX(MAX(least + least / 4, last), FIRST_PAGE_SIZE)};
    page.size = round_up(page.size + last / 2, RING_ALIGNMENT);
    bool discrete = vulkan->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    if (vulkan_make_buffer(vulkan, page.size, MEMORY_FOR_UPLOAD, &page.staging) &&
        (!discrete || vulkan_make_buffer(vulkan, page.size, MEMORY_ON_GPU, &page.copy)) &&
        array_push(vulkan->base.host, &frame->ring, page)) {
        vulkan->base.stats.gpu_objects_created++;
        return &frame->ring.items[frame->ring.count - 1];
    }
    gpu_fail(&vulkan->base, W3DR_ERROR_MEMORY);
    release_page(vulkan, &page);
    return NULL;
}

void *vulkan_ring_take(struct vulkan *vulkan, VkDeviceSize size, VkDescriptorBufferInfo *range) {
    struct vulkan_frame *frame = vulkan->recording;
    struct ring_page *page = NULL;
    for (uint32_t i = 0; i < frame->ring.count && !page; i++)
        if (frame->ring.items[i].used + size <= frame->ring.items[i].size)
            page = &frame->ring.items[i];
    if (!page)
        page = add_page(vulkan, frame, size);
    if (!page)
        return NULL;
    *range = (VkDescriptorBufferInfo){page->copy.buffer ? page->copy.buffer : page->staging.buffer,
                                      page->used, size};
    page->used += round_up(size, RING_ALIGNMENT);
    return page->staging.block->mapped + range->offset;
}

void vulkan_ring_flush(struct vulkan *vulkan, struct vulkan_frame *frame) {
    for (uint32_t i = 0; i < frame->ring.count; i++) {
        const struct ring_page *page = &frame->ring.items[i];
        if (page->copy.buffer && page->used > 0)
            vulkan->vk.CmdCopyBuffer(frame->uploads, page->staging.buffer, page->copy.buffer, 1,
                                     &(VkBufferCopy){.size = page->used});
    }
}

void vulkan_recycle_memory(struct vulkan *vulkan, struct vulkan_frame *frame) {
    while (frame->retired) {
        struct vulkan_resource *resource = frame->retired;
        frame->retired = resource->next;
        vulkan_release(vulkan, resource);
    }
    for (uint32_t i = 0; i < frame->ring.count; i++)
        frame->ring.items[i].used = 0;
}

void vulkan_free_memory(struct vulkan *vulkan) {
    for (int f = 0; f < GPU_FRAMES_IN_FLIGHT; f++) {
        struct vulkan_frame *frame = &vulkan->frames[f];
        vulkan_recycle_memory(vulkan, frame);
        for (uint32_t i = 0; i < frame->ring.count; i++)
            release_page(vulkan, &frame->ring.items[i]);
        array_free(vulkan->base.host, &frame->ring);
    }
    for (uint32_t i = 0; i < VK_MAX_MEMORY_TYPES; i++)
        leave_block(vulkan, vulkan->open_blocks[i]);
}
