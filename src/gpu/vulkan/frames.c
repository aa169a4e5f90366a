/* Recording, submitting and waiting for frames. */
#include "gpu/vulkan/device.h"

#define ALL_STAGES VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
#define ALL_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)

/* Bytes that work outside a frame may hold before it is submitted by itself. */
enum { MOST_HELD_BETWEEN_FRAMES = 32 << 20 };

bool vulkan_check(struct vulkan *vulkan, VkResult result, const char *what) {
    struct gpu *gpu = &vulkan->base;
    if (result == VK_ERROR_DEVICE_LOST)
        gpu_lose_device(gpu, what);
    else if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE,
                             "the GPU has no memory left for %s", what));
    else if (result < 0)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "%s failed with VkResult %d", what, (int)result));
    return result >= 0;
}

static bool create_frame(struct vulkan *vulkan, struct vulkan_frame *frame) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = vulkan->queue_family};
    if (!VULKAN_CALL(vulkan, CreateCommandPool, &pool, NULL, &frame->pool))
        return false;
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = frame->pool, .commandBufferCount = 1};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = GPU_MAX_TIMESTAMPS};
    return VULKAN_CALL(vulkan, AllocateCommandBuffers, &one, &frame->uploads) &&
           VULKAN_CALL(vulkan, AllocateCommandBuffers, &one, &frame->commands) &&
           VULKAN_CALL(vulkan, CreateFence, &fence, NULL, &frame->fence) &&
           (!vulkan->properties.limits.timestampComputeAndGraphics ||
            VULKAN_CALL(vulkan, CreateQueryPool, &queries, NULL, &frame->timestamps));
}

bool vulkan_create_frames(struct vulkan *vulkan) {
    for (int i = 0; i < GPU_FRAMES_IN_FLIGHT; i++)
        if (!create_frame(vulkan, &vulkan->frames[i]))
            return false;
    return true;
}

void vulkan_destroy_frames(struct vulkan *vulkan) {
    for (int i = 0; i < GPU_FRAMES_IN_FLIGHT; i++) {
        vulkan_free_uploads(vulkan, &vulkan->frames[i]);
        vulkan->vk.DestroyCommandPool(vulkan->device, vulkan->frames[i].pool, NULL);
        vulkan->vk.DestroyFence(vulkan->device, vulkan->frames[i].fence, NULL);
        vulkan->vk.DestroyQueryPool(vulkan->device, vulkan->frames[i].timestamps, NULL);
    }
    array_free(vulkan->base.host, &vulkan->blocks);
}

void vulkan_barrier(struct vulkan *vulkan, VkCommandBuffer commands) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, ALL_ACCESS, ALL_ACCESS};
    vulkan->vk.CmdPipelineBarrier(commands, ALL_STAGES, ALL_STAGES, 0, 1, &barrier, 0, NULL, 0,
                                  NULL);
}

void vulkan_set_layout(struct vulkan *vulkan, VkCommandBuffer commands,
                       struct vulkan_texture *texture, VkImageLayout layout) {
    enum gpu_format format = texture->base.format;
    VkImageAspectFlags aspects =
        format == GPU_FORMAT_DEPTH24_STENCIL8 || format == GPU_FORMAT_DEPTH32F_STENCIL8
            ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT
            : (gpu_format_is_depth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT);
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = ALL_ACCESS,
        .dstAccessMask = ALL_ACCESS,
        .oldLayout = texture->layout,
        .newLayout = layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture->image,
        .subresourceRange = {aspects, 0, texture->base.levels, 0, MAX(texture->base.layers, 1)}};
    vulkan->vk.CmdPipelineBarrier(commands, ALL_STAGES, ALL_STAGES, 0, 0, NULL, 0, NULL, 1,
                                  &barrier);
    texture->layout = layout;
}

static void finish(struct vulkan *vulkan, struct vulkan_frame *frame) {
    if (!frame->pending)
        return;
    if (!vulkan->base.lost)
        VULKAN_CALL(vulkan, WaitForFences, 1, &frame->fence, VK_TRUE, UINT64_MAX);
    frame->pending = false;
    if (vulkan->latest == frame) /* the queue runs in order, so the GPU is idle */
        vulkan->latest = NULL;
    while (frame->retired) {
        struct vulkan_resource *resource = frame->retired;
        frame->retired = resource->next;
        vulkan_release(vulkan, resource);
    }
    vulkan_recycle_uploads(vulkan, frame);
    frame->held = 0;
}

struct vulkan_frame *vulkan_recording(struct vulkan *vulkan) {
    if (vulkan->recording && !vulkan->base.in_frame &&
        vulkan->recording->held > MOST_HELD_BETWEEN_FRAMES)
        vulkan_end_frame(&vulkan->base);
    if (vulkan->recording)
        return vulkan->recording;
    struct vulkan_frame *frame = &vulkan->frames[vulkan->base.slot];
    finish(vulkan, frame);
    VkCommandBufferBeginInfo once = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!vulkan->base.lost && VULKAN_CALL(vulkan, ResetCommandPool, frame->pool, 0) &&
        vulkan_check(vulkan, vulkan->vk.BeginCommandBuffer(frame->uploads, &once), "recording") &&
        vulkan_check(vulkan, vulkan->vk.BeginCommandBuffer(frame->commands, &once), "recording"))
        vulkan->recording = vulkan->latest = frame;
    return vulkan->recording;
}

static void return_borrowed(struct vulkan *vulkan, VkCommandBuffer commands) {
    for (size_t i = 0; i < COUNT_OF(vulkan->borrowed); i++) {
        struct vulkan_texture *texture = vulkan->borrowed[i];
        if (!texture)
            continue;
        vulkan_set_layout(vulkan, commands, texture, vulkan_target_layout(texture));
        vulkan_retire(vulkan, &texture->resource, texture);
        vulkan->borrowed[i] = NULL;
    }
}

/* What was recorded before a failure is whole, and holds uploads, so it is submitted as well. */
void vulkan_end_frame(struct gpu *gpu) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_frame *frame = vulkan->recording;
    if (!frame)
        return;
    return_borrowed(vulkan, frame->commands);
    vulkan_ring_flush(vulkan, frame);
    vulkan_barrier(vulkan, frame->uploads);
    VkCommandBuffer buffers[] = {frame->uploads, frame->commands};
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = COUNT_OF(buffers),
                           .pCommandBuffers = buffers};
    vulkan_add_semaphores(vulkan, &submit);
    frame->pending = true;
    bool submitted =
        vulkan_check(vulkan, vulkan->vk.EndCommandBuffer(frame->uploads), "recording") &&
        vulkan_check(vulkan, vulkan->vk.EndCommandBuffer(frame->commands), "recording") &&
        VULKAN_CALL(vulkan, ResetFences, 1, &frame->fence) &&
        vulkan_check(vulkan, vulkan->vk.QueueSubmit(vulkan->queue, 1, &submit, frame->fence),
                     "vkQueueSubmit");
    if (submitted)
        vulkan_show(vulkan);
    else /* the layouts that were noted never came to be */
        gpu_lose_device(gpu, "a frame could not be submitted");
    vulkan->presenting = NULL;
    vulkan->recording = NULL;
}

void vulkan_begin_frame(struct gpu *gpu) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_frame *frame = vulkan_recording(vulkan);
    if (frame && frame->timestamps)
        vulkan->vk.CmdResetQueryPool(frame->uploads, frame->timestamps, 0, GPU_MAX_TIMESTAMPS);
}

void vulkan_wait(struct gpu *gpu, uint32_t slot) {
    struct vulkan *vulkan = vulkan_of(gpu);
    finish(vulkan, &vulkan->frames[slot]);
}

void vulkan_timestamp(struct gpu *gpu, uint32_t index) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan_frame *frame = vulkan->recording;
    if (frame->timestamps)
        vulkan->vk.CmdWriteTimestamp(index == 0 ? frame->uploads : frame->commands,
                                     VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, frame->timestamps,
                                     index);
}

bool vulkan_read_timestamps(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds) {
    struct vulkan *vulkan = vulkan_of(gpu);
    VkQueryPool pool = vulkan->frames[slot].timestamps;
    uint64_t ticks[GPU_MAX_TIMESTAMPS];
    if (!pool ||
        vulkan->vk.GetQueryPoolResults(vulkan->device, pool, 0, count, sizeof ticks, ticks,
                                       sizeof *ticks, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
        return false;
    for (uint32_t i = 0; i < count; i++)
        milliseconds[i] =
            (double)(ticks[i] - ticks[0]) * vulkan->properties.limits.timestampPeriod / 1e6;
    return true;
}
