/* Memory that the CPU writes and the GPU reads. Each frame in flight has its own pages, fills them
 * from the start, and has them back when its fence signals. The ring keeps its pages, so that a
 * steady frame makes none. Staging keeps only those still in use, so that the frame which loaded a
 * map does not decide its size for good. */
#include "gpu/vulkan/device.h"

enum { FIRST_RING_PAGE = 256 << 10, STAGING_PAGE = 4 << 20, ALIGNMENT = 256 };

static void release_page(struct vulkan *vulkan, struct upload_page *page) {
    vulkan_release(vulkan, &page->mapped);
    vulkan_release(vulkan, &page->copy);
}

static struct upload_page *add_page(struct vulkan *vulkan, upload_pages *pages, VkDeviceSize size,
                                    bool with_copy) {
    struct upload_page page = {.size = round_up(size, ALIGNMENT)};
    if (vulkan_make_buffer(vulkan, page.size, MEMORY_FOR_UPLOAD, &page.mapped) &&
        (!with_copy || vulkan_make_buffer(vulkan, page.size, MEMORY_ON_GPU, &page.copy)) &&
        array_push(vulkan->base.host, pages, page))
        return &pages->items[pages->count - 1];
    gpu_fail(&vulkan->base, W3DR_ERROR_MEMORY);
    release_page(vulkan, &page);
    return NULL;
}

static struct upload_page *find_page(const upload_pages *pages, VkDeviceSize size) {
    for (uint32_t i = 0; i < pages->count; i++)
        if (pages->items[i].used + size <= pages->items[i].size)
            return &pages->items[i];
    return NULL;
}

static void *take(struct upload_page *page, VkDeviceSize size, VkDescriptorBufferInfo *range) {
    if (!page)
        return NULL;
    *range = (VkDescriptorBufferInfo){page->copy.buffer ? page->copy.buffer : page->mapped.buffer,
                                      page->used, size};
    page->used += round_up(size, ALIGNMENT);
    return page->mapped.block->mapped + range->offset;
}

void *vulkan_ring_take(struct vulkan *vulkan, VkDeviceSize size, VkDescriptorBufferInfo *range) {
    upload_pages *ring = &vulkan->recording->ring;
    struct upload_page *page = find_page(ring, size);
    if (!page) {
        VkDeviceSize last = ring->count ? ring->items[ring->count - 1].size : 0;
        VkDeviceSize grown = MAX(MAX(size + size / 4, last), FIRST_RING_PAGE) + last / 2;
        page = add_page(vulkan, ring, grown,
                        vulkan->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
        vulkan->base.stats.gpu_objects_created += page != NULL;
    }
    return take(page, size, range);
}

void *vulkan_stage(struct vulkan *vulkan, VkDeviceSize size, VkDescriptorBufferInfo *range) {
    struct vulkan_frame *frame = vulkan->recording;
    struct upload_page *page = find_page(&frame->staging, size);
    if (!page)
        page = add_page(vulkan, &frame->staging, MAX(size, STAGING_PAGE), false);
    frame->held += round_up(size, ALIGNMENT);
    return take(page, size, range);
}

void vulkan_ring_flush(struct vulkan *vulkan, struct vulkan_frame *frame) {
    for (uint32_t i = 0; i < frame->ring.count; i++) {
        const struct upload_page *page = &frame->ring.items[i];
        if (page->copy.buffer && page->used > 0)
            vulkan->vk.CmdCopyBuffer(frame->uploads, page->mapped.buffer, page->copy.buffer, 1,
                                     &(VkBufferCopy){.size = page->used});
    }
}

void vulkan_recycle_uploads(struct vulkan *vulkan, struct vulkan_frame *frame) {
    for (uint32_t i = 0; i < frame->ring.count; i++)
        frame->ring.items[i].used = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->staging.count; i++) {
        struct upload_page page = frame->staging.items[i];
        bool in_use = page.used >= page.size / 4;
        page.used = 0;
        if (in_use || (kept == 0 && page.size == STAGING_PAGE))
            frame->staging.items[kept++] = page;
        else
            release_page(vulkan, &page);
    }
    frame->staging.count = kept;
}

static void free_pages(struct vulkan *vulkan, upload_pages *pages) {
    for (uint32_t i = 0; i < pages->count; i++)
        release_page(vulkan, &pages->items[i]);
    array_free(vulkan->base.host, pages);
}

void vulkan_free_uploads(struct vulkan *vulkan, struct vulkan_frame *frame) {
    free_pages(vulkan, &frame->ring);
    free_pages(vulkan, &frame->staging);
}
