/* Device memory, and what waits to be destroyed.
 *
 * Vulkan promises only 4,096 allocations, so small resources share blocks. A resource takes the
 * first hole that fits, and gives it back joined to its neighbours. Buffers and images never share
 * a block, which spares the padding that `bufferImageGranularity` would ask for between them. */
#include "gpu/vulkan/device.h"

#include <assert.h>
#include <string.h>

enum { BLOCK_SIZE = 16 << 20, LARGEST_SHARED = BLOCK_SIZE / 4, SMALLEST_STEP = 256 };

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

static void free_block(struct vulkan *vulkan, struct memory_block *block) {
    for (uint32_t i = 0; i < vulkan->blocks.count; i++)
        if (vulkan->blocks.items[i] == block)
            array_remove_unordered(&vulkan->blocks, i);
    vulkan->vk.FreeMemory(vulkan->device, block->memory, NULL);
    array_free(vulkan->base.host, &block->holes);
    memory_free(vulkan->base.host, block);
}

static struct memory_block *create_block(struct vulkan *vulkan, uint32_t type, VkDeviceSize size,
                                         bool for_images) {
    const struct host *host = vulkan->base.host;
    struct memory_block *block = gpu_allocate(&vulkan->base, sizeof *block);
    if (!block)
        return NULL;
    *block = (struct memory_block){.size = size, .type = type, .for_images = for_images};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, size, type};
    if (VULKAN_CALL(vulkan, AllocateMemory, &info, NULL, &block->memory) &&
        array_reserve(host, &block->holes, 2) && array_push(host, &vulkan->blocks, block)) {
        block->holes.items[block->holes.count++] = (struct memory_range){0, size};
        return block;
    }
    gpu_fail(&vulkan->base, W3DR_ERROR_MEMORY); /* unless it has failed already */
    free_block(vulkan, block);
    return NULL;
}

/* Puts those of `with` that are not empty in the place of `count` holes. */
static void replace_holes(struct memory_block *block, uint32_t first, uint32_t count,
                          const struct memory_range with[2]) {
    struct memory_range *holes = block->holes.items + first;
    uint32_t added = (uint32_t)(with[0].size > 0) + (uint32_t)(with[1].size > 0);
    assert(block->holes.count - count + added <= block->holes.capacity);
    memmove(holes + added, holes + count, (block->holes.count - first - count) * sizeof *holes);
    block->holes.count += added - count;
    for (int i = 0; i < 2; i++)
        if (with[i].size > 0)
            *holes++ = with[i];
}

static VkDeviceSize end_of(struct memory_range range) {
    return range.offset + range.size;
}

static bool take_hole(struct memory_block *block, VkDeviceSize size, VkDeviceSize alignment,
                      struct vulkan_resource *resource) {
    for (uint32_t i = 0; i < block->holes.count; i++) {
        struct memory_range hole = block->holes.items[i];
        struct memory_range taken = {round_up(hole.offset, alignment), size};
        if (end_of(taken) > end_of(hole))
            continue;
        replace_holes(block, i, 1,
                      (struct memory_range[]){{hole.offset, taken.offset - hole.offset},
                                              {end_of(taken), end_of(hole) - end_of(taken)}});
        block->users++;
        resource->block = block;
        resource->range = taken;
        return true;
    }
    return false;
}

static void give_back(struct memory_block *block, struct memory_range range) {
    const struct memory_range *holes = block->holes.items;
    uint32_t first = 0;
    while (first < block->holes.count && end_of(holes[first]) < range.offset)
        first++;
    uint32_t end = first;
    VkDeviceSize low = range.offset;
    for (; end < block->holes.count && holes[end].offset <= end_of(range); end++)
        low = MIN(low, holes[end].offset);
    VkDeviceSize high = end > first ? MAX(end_of(range), end_of(holes[end - 1])) : end_of(range);
    replace_holes(block, first, end - first, (struct memory_range[2]){{low, high - low}});
}

/* Mapped buffers are few and long-lived, and have a block each. */
static bool place(struct vulkan *vulkan, const VkMemoryRequirements *needs, enum memory_use use,
                  struct vulkan_resource *resource) {
    uint32_t type = find_type(vulkan, needs->memoryTypeBits, use);
    bool is_image = resource->image != VK_NULL_HANDLE;
    VkDeviceSize alignment = MAX(needs->alignment, SMALLEST_STEP);
    VkDeviceSize size = round_up(needs->size, alignment); /* so that it leaves no slivers */
    bool shares = use == MEMORY_ON_GPU && size <= LARGEST_SHARED;
    for (uint32_t i = 0; shares && i < vulkan->blocks.count; i++) {
        struct memory_block *block = vulkan->blocks.items[i];
        if (block->type != type || block->for_images != is_image || block->holes.count == 0)
            continue;
        /* There is at most one hole more than there are users, so releasing never allocates. */
        if (!array_reserve(vulkan->base.host, &block->holes, block->users + 2)) {
            gpu_fail(&vulkan->base, W3DR_ERROR_MEMORY);
            return false;
        }
        if (take_hole(block, size, alignment, resource))
            return true;
    }
    struct memory_block *block = create_block(vulkan, type, shares ? BLOCK_SIZE : size, is_image);
    return block && take_hole(block, size, alignment, resource);
}

bool vulkan_make_buffer(struct vulkan *vulkan, VkDeviceSize size, enum memory_use use,
                        struct vulkan_resource *resource) {
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    if (!VULKAN_CALL(vulkan, CreateBuffer, &info, NULL, &resource->buffer))
        return false;
    VkMemoryRequirements needs;
    bool mapped = use != MEMORY_ON_GPU;
    vulkan->vk.GetBufferMemoryRequirements(vulkan->device, resource->buffer, &needs);
    return place(vulkan, &needs, use, resource) &&
           VULKAN_CALL(vulkan, BindBufferMemory, resource->buffer, resource->block->memory,
                       resource->range.offset) &&
           (!mapped || VULKAN_CALL(vulkan, MapMemory, resource->block->memory, 0, VK_WHOLE_SIZE, 0,
                                   (void **)&resource->block->mapped));
}

bool vulkan_give_image_memory(struct vulkan *vulkan, struct vulkan_resource *resource) {
    VkMemoryRequirements needs;
    vulkan->vk.GetImageMemoryRequirements(vulkan->device, resource->image, &needs);
    return place(vulkan, &needs, MEMORY_ON_GPU, resource) &&
           VULKAN_CALL(vulkan, BindImageMemory, resource->image, resource->block->memory,
                       resource->range.offset);
}

void vulkan_release(struct vulkan *vulkan, struct vulkan_resource *resource) {
    vulkan->vk.DestroyImageView(vulkan->device, resource->view, NULL);
    vulkan->vk.DestroyImageView(vulkan->device, resource->target_view, NULL);
    vulkan->vk.DestroyImage(vulkan->device, resource->image, NULL);
    vulkan->vk.DestroyBuffer(vulkan->device, resource->buffer, NULL);
    if (resource->block && --resource->block->users == 0)
        free_block(vulkan, resource->block);
    else if (resource->block)
        give_back(resource->block, resource->range);
    memory_free(vulkan->base.host, resource->owner);
}

void vulkan_retire(struct vulkan *vulkan, struct vulkan_resource *resource, void *owner) {
    struct vulkan_frame *latest = vulkan->latest;
    resource->owner = owner;
    if (!latest) {
        vulkan_release(vulkan, resource);
        return;
    }
    resource->next = latest->retired;
    latest->retired = resource;
    latest->held += resource->range.size;
}
