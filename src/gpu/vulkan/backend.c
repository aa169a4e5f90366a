/* Passes, bindings and draws, and the table of the whole back end. */
#include "gpu/vulkan/device.h"

#include <string.h>

static VkCommandBuffer commands_of(struct gpu *gpu) {
    return vulkan_of(gpu)->recording->commands;
}

static VkPipelineBindPoint bind_point(const struct gpu *gpu) {
    return gpu_in_pass(gpu) ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
}

static VkRenderingAttachmentInfo attach(struct gpu *gpu, struct gpu_texture *target, bool clear) {
    struct vulkan_texture *texture = (struct vulkan_texture *)target;
    VkRenderingAttachmentInfo info = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    if (!texture)
        return info;
    vulkan_set_layout(vulkan_of(gpu), commands_of(gpu), texture, vulkan_target_layout(texture));
    info.imageView = texture->resource.target_view;
    info.imageLayout = texture->layout;
    info.loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
    return info;
}

static VkRect2D rectangle_of(struct gpu_rectangle area) {
    return (VkRect2D){{area.x, area.y}, {(uint32_t)area.width, (uint32_t)area.height}};
}

static void begin_pass(struct gpu *gpu) {
    struct vulkan *vulkan = vulkan_of(gpu);
    const struct gpu_pass *pass = &gpu->pass;
    VkRenderingAttachmentInfo color = attach(gpu, pass->color, pass->clear);
    VkRenderingAttachmentInfo depth = attach(gpu, pass->depth, pass->clear);
    VkRenderingAttachmentInfo resolve = attach(gpu, pass->resolve, false);
    memcpy(color.clearValue.color.float32, pass->clear_color, sizeof pass->clear_color);
    depth.clearValue.depthStencil.depth = 1;
    color.resolveMode = pass->resolve ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE;
    color.resolveImageView = resolve.imageView;
    color.resolveImageLayout = resolve.imageLayout;

    VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = rectangle_of(pass->area),
                            .layerCount = 1,
                            .colorAttachmentCount = pass->color != NULL,
                            .pColorAttachments = &color,
                            .pDepthAttachment = pass->depth ? &depth : NULL};
    vulkan->vk.CmdBeginRendering(commands_of(gpu), &info);
    vulkan->pending = 0;
}

static void end_pass(struct gpu *gpu) {
    struct vulkan *vulkan = vulkan_of(gpu);
    vulkan->vk.CmdEndRendering(commands_of(gpu));
    struct gpu_texture *targets[] = {gpu->pass.color, gpu->pass.depth, gpu->pass.resolve};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        struct vulkan_texture *texture = (struct vulkan_texture *)targets[i];
        if (texture && texture->readable)
            vulkan_set_layout(vulkan, commands_of(gpu), texture,
                              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
    vulkan->pending = 0;
}

static void bind_pipeline(struct gpu *gpu, void *pipeline) {
    vulkan_of(gpu)->vk.CmdBindPipeline(commands_of(gpu), bind_point(gpu), *(VkPipeline *)pipeline);
}

static void set_buffer(struct vulkan *vulkan, uint32_t binding, VkDescriptorBufferInfo info) {
    vulkan->buffer_infos[binding] = info;
    vulkan->pending |= 1U << binding;
}

static void set_image(struct vulkan *vulkan, uint32_t binding, VkDescriptorImageInfo info) {
    vulkan->image_infos[binding] = info;
    vulkan->pending |= 1U << binding;
}

static void write_constants(struct gpu *gpu, uint32_t slot, const void *bytes, uint32_t size) {
    VkDescriptorBufferInfo range;
    uint8_t *room = vulkan_ring_take(vulkan_of(gpu), GPU_CONSTANTS_START + size, &range);
    if (!room)
        return;
    memcpy(room + GPU_CONSTANTS_START, bytes, size);
    set_buffer(vulkan_of(gpu), BINDING_CONSTANTS + slot, range);
}

static void bind_texture(struct gpu *gpu, uint32_t slot, struct gpu_texture *texture) {
    set_image(vulkan_of(gpu), BINDING_TEXTURES + slot,
              (VkDescriptorImageInfo){VK_NULL_HANDLE,
                                      ((struct vulkan_texture *)texture)->resource.view,
                                      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
}

static void bind_buffer(struct gpu *gpu, uint32_t slot, struct gpu_buffer *buffer) {
    set_buffer(vulkan_of(gpu), BINDING_BUFFERS + slot, ((struct vulkan_buffer *)buffer)->range);
}

static void bind_sampler(struct gpu *gpu, uint32_t slot, void *sampler) {
    set_image(vulkan_of(gpu), BINDING_SAMPLERS + slot,
              (VkDescriptorImageInfo){.sampler = *(VkSampler *)sampler});
}

static void bind_geometry(struct gpu *gpu, struct gpu_buffer *buffer) {
    const struct vulkan_functions *vk = &vulkan_of(gpu)->vk;
    const VkDescriptorBufferInfo *range = &((struct vulkan_buffer *)buffer)->range;
    if (buffer->kind == GPU_BUFFER_VERTEX)
        vk->CmdBindVertexBuffers(commands_of(gpu), 0, 1, &range->buffer, &range->offset);
    else
        vk->CmdBindIndexBuffer(commands_of(gpu), range->buffer, range->offset,
                               buffer->stride == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

/* A negative height turns +y up, as in Direct3D. */
static void set_viewport(struct gpu *gpu, struct gpu_viewport wanted) {
    VkViewport viewport = {.x = (float)wanted.area.x,
                           .y = (float)(wanted.area.y + wanted.area.height),
                           .width = (float)wanted.area.width,
                           .height = (float)-wanted.area.height,
                           .minDepth = wanted.min_depth,
                           .maxDepth = wanted.max_depth};
    vulkan_of(gpu)->vk.CmdSetViewport(commands_of(gpu), 0, 1, &viewport);
}

static void set_scissor(struct gpu *gpu, struct gpu_rectangle area) {
    VkRect2D scissor = rectangle_of(area);
    vulkan_of(gpu)->vk.CmdSetScissor(commands_of(gpu), 0, 1, &scissor);
}

static void push_descriptors(struct gpu *gpu) {
    struct vulkan *vulkan = vulkan_of(gpu);
    VkWriteDescriptorSet writes[BINDING_COUNT];
    uint32_t count = 0;
    for (uint32_t binding = 0; vulkan->pending >> binding; binding++)
        if (vulkan->pending >> binding & 1)
            writes[count++] =
                (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstBinding = binding,
                                       .descriptorCount = 1,
                                       .descriptorType = vulkan_descriptor_type(binding),
                                       .pImageInfo = &vulkan->image_infos[binding],
                                       .pBufferInfo = &vulkan->buffer_infos[binding]};
    if (count > 0)
        vulkan->vk.CmdPushDescriptorSetKHR(commands_of(gpu), bind_point(gpu),
                                           vulkan->pipeline_layout, 0, count, writes);
    vulkan->pending = 0;
}

static void draw(struct gpu *gpu, uint32_t first, uint32_t count, uint32_t instances,
                 bool indexed) {
    push_descriptors(gpu);
    if (indexed)
        vulkan_of(gpu)->vk.CmdDrawIndexed(commands_of(gpu), count, instances, first, 0, 0);
    else
        vulkan_of(gpu)->vk.CmdDraw(commands_of(gpu), count, instances, first, 0);
}

static void draw_indirect(struct gpu *gpu, uint32_t offset) {
    const VkDescriptorBufferInfo *range = &((struct vulkan_buffer *)gpu->bound.indices)->range;
    push_descriptors(gpu);
    vulkan_of(gpu)->vk.CmdDrawIndexedIndirect(commands_of(gpu), range->buffer,
                                              range->offset + offset, 1, 0);
}

static void dispatch(struct gpu *gpu, struct gpu_buffer *const *writable, uint32_t groups) {
    struct vulkan *vulkan = vulkan_of(gpu);
    for (uint32_t i = 0; i < GPU_WRITABLE_SLOTS; i++)
        if (writable[i])
            set_buffer(vulkan, BINDING_WRITABLE + i, ((struct vulkan_buffer *)writable[i])->range);
    push_descriptors(gpu);
    vulkan_barrier(vulkan, commands_of(gpu));
    vulkan->vk.CmdDispatch(commands_of(gpu), groups, 1, 1);
    vulkan_barrier(vulkan, commands_of(gpu));
}

static void destroy(struct gpu *gpu) {
    struct vulkan *vulkan = vulkan_of(gpu);
    if (vulkan->device && vulkan->vk.DestroyDevice) {
        vulkan_destroy_frames(vulkan);
        vulkan->vk.DestroyPipelineLayout(vulkan->device, vulkan->pipeline_layout, NULL);
        vulkan->vk.DestroyDescriptorSetLayout(vulkan->device, vulkan->set_layout, NULL);
    }
    vulkan_close_device(vulkan);
}

static const struct gpu_backend backend = {
    .destroy = destroy,
    .wait = vulkan_wait,
    .read_timestamps = vulkan_read_timestamps,
    .buffer_size = sizeof(struct vulkan_buffer),
    .texture_size = sizeof(struct vulkan_texture),
    .create_buffer = vulkan_create_buffer,
    .destroy_buffer = vulkan_destroy_buffer,
    .update_buffer = vulkan_update_buffer,
    .map = vulkan_map,
    .create_texture = vulkan_create_texture,
    .destroy_texture = vulkan_destroy_texture,
    .update_texture = vulkan_update_texture,
    .read_texture = vulkan_read_texture,
    .borrow = vulkan_borrow,
    .create_swap_chain = vulkan_create_swap_chain,
    .destroy_swap_chain = vulkan_destroy_swap_chain,
    .present = vulkan_present,
    .create_pipeline = vulkan_create_pipeline,
    .destroy_pipeline = vulkan_destroy_pipeline,
    .create_compiler = vulkan_create_compiler,
    .create_sampler = vulkan_create_sampler,
    .destroy_sampler = vulkan_destroy_sampler,
    .begin_frame = vulkan_begin_frame,
    .end_frame = vulkan_end_frame,
    .timestamp = vulkan_timestamp,
    .begin_pass = begin_pass,
    .end_pass = end_pass,
    .bind_pipeline = bind_pipeline,
    .write_constants = write_constants,
    .bind_texture = bind_texture,
    .bind_buffer = bind_buffer,
    .bind_sampler = bind_sampler,
    .bind_geometry = bind_geometry,
    .set_viewport = set_viewport,
    .set_scissor = set_scissor,
    .draw = draw,
    .draw_indirect = draw_indirect,
    .dispatch = dispatch,
};

w3dr_result vulkan_create(const struct host *host, const w3dr_renderer_desc *desc,
                          struct gpu **gpu) {
    struct vulkan *vulkan = ALLOCATE(host, struct vulkan, 1);
    if (!vulkan)
        return W3DR_ERROR_MEMORY;
    *gpu = &vulkan->base;
    vulkan->base.backend = &backend;
    vulkan->base.host = host;
    TRY(vulkan_open_device(vulkan, desc));
    if (vulkan_create_layout(vulkan))
        vulkan_create_frames(vulkan);
    return vulkan->base.failure;
}
