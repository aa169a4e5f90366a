/* A host with its own Vulkan device and images:  example-embed MODEL.w3d PICTURE.ppm */
#include "yard.h"

#include <string.h>
#include <vulkan/vulkan.h>

#define VK(call) require((call) >= VK_SUCCESS, #call)
#define TYPE(name) VK_STRUCTURE_TYPE_##name

enum { PICTURE_BYTES = WIDTH * HEIGHT * 4 };
static const VkFormat color_format = VK_FORMAT_R8G8B8A8_UNORM;
static const VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

struct image {
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
    VkImageAspectFlags aspect;
    VkImageLayout layout;
};

struct host {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue; /* of family 0 */
    VkCommandPool pool;
    struct image color, depth;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkBuffer buffer; /* room for the picture, and then the vertices */
    VkDeviceMemory buffer_memory;
    void *bytes;
};

/* These are the version, the extension and the features that w3dr needs. */
static void open_device(struct host *host) {
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application};
    VK(vkCreateInstance(&instance, NULL, &host->instance));
    VK(vkEnumeratePhysicalDevices(host->instance, &(uint32_t){1}, &host->physical));

    const char *extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    VkPhysicalDeviceVulkan13Features newer = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
                                              .dynamicRendering = VK_TRUE, .maintenance4 = VK_TRUE};
    VkPhysicalDeviceFeatures features = {
        .textureCompressionBC = VK_TRUE, .samplerAnisotropy = VK_TRUE, .fillModeNonSolid = VK_TRUE};
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {
        TYPE(DEVICE_CREATE_INFO),     .pNext = &newer,
        .queueCreateInfoCount = 1,    .pQueueCreateInfos = &queue,
        .enabledExtensionCount = 1,   .ppEnabledExtensionNames = &extension,
        .pEnabledFeatures = &features};
    VK(vkCreateDevice(host->physical, &device, NULL, &host->device));
    vkGetDeviceQueue(host->device, 0, 0, &host->queue);
    VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO)};
    VK(vkCreateCommandPool(host->device, &pool, NULL, &host->pool));
}

static VkDeviceMemory allocate(const struct host *host, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(host->physical, &kinds);
    uint32_t kind = 0;
    while (!(needs.memoryTypeBits >> kind & 1) ||
           (kinds.memoryTypes[kind].propertyFlags & wanted) != wanted)
        kind++;
    VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), NULL, needs.size, kind};
    VkDeviceMemory memory;
    VK(vkAllocateMemory(host->device, &info, NULL, &memory));
    return memory;
}

static struct image create_image(const struct host *host, VkFormat format,
                                 VkImageAspectFlags aspect, VkImageUsageFlags usage) {
    struct image image = {.aspect = aspect};
    VkImageCreateInfo info = {TYPE(IMAGE_CREATE_INFO),
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {WIDTH, HEIGHT, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage};
    VK(vkCreateImage(host->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(host->device, image.handle, &needs);
    image.memory = allocate(host, needs, 0);
    VK(vkBindImageMemory(host->device, image.handle, image.memory, 0));
    VkImageViewCreateInfo view = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = image.handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                  .subresourceRange = {aspect, 0, 1, 0, 1}};
    VK(vkCreateImageView(host->device, &view, NULL, &image.view));
    return image;
}

static void create_buffer(struct host *host, const struct yard *yard) {
    VkBufferCreateInfo info = {
        TYPE(BUFFER_CREATE_INFO), .size = PICTURE_BYTES + sizeof yard->vertices,
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VK(vkCreateBuffer(host->device, &info, NULL, &host->buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(host->device, host->buffer, &needs);
    host->buffer_memory = allocate(
        host, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(host->device, host->buffer, host->buffer_memory, 0));
    VK(vkMapMemory(host->device, host->buffer_memory, 0, VK_WHOLE_SIZE, 0, &host->bytes));
    memcpy((char *)host->bytes + PICTURE_BYTES, yard->vertices, sizeof yard->vertices);
}

static VkPipelineShaderStageCreateInfo create_stage(const struct host *host,
                                                    VkShaderStageFlagBits kind,
                                                    const uint32_t *code, size_t size) {
    VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size,
                                       .pCode = code};
    VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = kind,
                                             .pName = "main"};
    VK(vkCreateShaderModule(host->device, &module, NULL, &stage.module));
    return stage;
}

static void create_pipeline(struct host *host) {
    static const uint32_t vertex[] = {
#include "host.vert.inc"
    };
    static const uint32_t fragment[] = {
#include "host.frag.inc"
    };
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(host, VK_SHADER_STAGE_VERTEX_BIT, vertex, sizeof vertex),
        create_stage(host, VK_SHADER_STAGE_FRAGMENT_BIT, fragment, sizeof fragment)};
    VkVertexInputBindingDescription binding = {.stride = sizeof(struct host_vertex)};
    VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct host_vertex, clip)},
        {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct host_vertex, color)}};
    VkPipelineVertexInputStateCreateInfo input = {
        TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO), NULL, 0, 1, &binding, 2, attributes};
    VkPipelineInputAssemblyStateCreateInfo strips = {
        TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    /* In w3dr's clip space +y is up, so the height is negative. */
    VkViewport flipped = {0, HEIGHT, WIDTH, -HEIGHT, 0, 1};
    VkRect2D whole = {.extent = {WIDTH, HEIGHT}};
    VkPipelineViewportStateCreateInfo viewport = {
        TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), NULL, 0, 1, &flipped, 1, &whole};
    VkPipelineRasterizationStateCreateInfo raster = {TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {
        TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO), .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_LESS};
    VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xF};
    VkPipelineColorBlendStateCreateInfo blend = {TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                 .attachmentCount = 1, .pAttachments = &opaque};
    VkPipelineRenderingCreateInfo formats = {
        TYPE(PIPELINE_RENDERING_CREATE_INFO), .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &color_format, .depthAttachmentFormat = depth_format};
    VkPipelineLayoutCreateInfo layout = {TYPE(PIPELINE_LAYOUT_CREATE_INFO)};
    VK(vkCreatePipelineLayout(host->device, &layout, NULL, &host->layout));
    VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                         .pNext = &formats,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &strips,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .layout = host->layout};
    VK(vkCreateGraphicsPipelines(host->device, VK_NULL_HANDLE, 1, &info, NULL, &host->pipeline));
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(host->device, stages[i].module, NULL);
}

static VkCommandBuffer begin_commands(const struct host *host) {
    VkCommandBufferAllocateInfo one = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                       .commandPool = host->pool, .commandBufferCount = 1};
    VkCommandBuffer commands;
    VK(vkAllocateCommandBuffers(host->device, &one, &commands));
    VK(vkBeginCommandBuffer(commands,
                            &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
    return commands;
}

static void submit(const struct host *host, VkCommandBuffer commands) {
    VkSubmitInfo info = {TYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &commands};
    VK(vkEndCommandBuffer(commands));
    VK(vkQueueSubmit(host->queue, 1, &info, VK_NULL_HANDLE));
}

static void set_layout(VkCommandBuffer commands, struct image *image, VkImageLayout layout) {
    VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    VkImageMemoryBarrier barrier = {TYPE(IMAGE_MEMORY_BARRIER),
                                    NULL,
                                    any,
                                    any,
                                    image->layout,
                                    layout,
                                    .image = image->handle,
                                    .subresourceRange = {image->aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    image->layout = layout;
}

static void draw_quad(const struct host *host, VkCommandBuffer commands, uint32_t first,
                      VkAttachmentLoadOp load) {
    VkRenderingAttachmentInfo color = {TYPE(RENDERING_ATTACHMENT_INFO), NULL, host->color.view,
                                       host->color.layout, .loadOp = load};
    VkRenderingAttachmentInfo depth = {TYPE(RENDERING_ATTACHMENT_INFO),
                                       NULL,
                                       host->depth.view,
                                       host->depth.layout,
                                       .loadOp = load,
                                       .clearValue.depthStencil.depth = 1};
    memcpy(color.clearValue.color.float32, sky_color, sizeof sky_color);
    VkRenderingInfo pass = {TYPE(RENDERING_INFO),
                            .renderArea.extent = {WIDTH, HEIGHT},
                            .layerCount = 1,
                            .colorAttachmentCount = 1,
                            .pColorAttachments = &color,
                            .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &pass);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, host->pipeline);
    vkCmdBindVertexBuffers(commands, 0, 1, &host->buffer, &(VkDeviceSize){PICTURE_BYTES});
    vkCmdDraw(commands, QUAD_VERTICES, 1, first, 0);
    vkCmdEndRendering(commands);
}

static void copy_picture(struct host *host, VkCommandBuffer commands) {
    VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .imageExtent = {WIDTH, HEIGHT, 1}};
    VkMemoryBarrier to_host = {TYPE(MEMORY_BARRIER), NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    set_layout(commands, &host->color, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(commands, host->color.handle, host->color.layout, host->buffer, 1, &all);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
}

/* The three submissions go to one queue, and w3dr's has barriers at both ends. Nobody waits. */
static void draw_frame(struct host *host, const struct yard *yard, w3dr_view *view) {
    VkCommandBuffer before = begin_commands(host);
    set_layout(before, &host->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    set_layout(before, &host->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    draw_quad(host, before, WALL, VK_ATTACHMENT_LOAD_OP_CLEAR);
    submit(host, before);

    w3dr_target target = {.color = (uint64_t)host->color.handle,
                          .depth = (uint64_t)host->depth.handle,
                          .color_format = W3DR_COLOR_RGBA8,
                          .depth_format = W3DR_DEPTH_32F,
                          .depth_is_readable = true};
    yard_draw(yard, view, &target);

    VkCommandBuffer after = begin_commands(host);
    draw_quad(host, after, BANNER, VK_ATTACHMENT_LOAD_OP_LOAD);
    copy_picture(host, after);
    submit(host, after);
}

static void destroy_image(const struct host *host, const struct image *image) {
    vkDestroyImageView(host->device, image->view, NULL);
    vkDestroyImage(host->device, image->handle, NULL);
    vkFreeMemory(host->device, image->memory, NULL);
}

static void close_host(const struct host *host) {
    destroy_image(host, &host->color);
    destroy_image(host, &host->depth);
    vkDestroyBuffer(host->device, host->buffer, NULL);
    vkFreeMemory(host->device, host->buffer_memory, NULL);
    vkDestroyPipeline(host->device, host->pipeline, NULL);
    vkDestroyPipelineLayout(host->device, host->layout, NULL);
    vkDestroyCommandPool(host->device, host->pool, NULL);
    vkDestroyDevice(host->device, NULL);
    vkDestroyInstance(host->instance, NULL);
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: example-embed MODEL.w3d PICTURE.ppm");
    struct yard yard = yard_open(argv[1]);
    struct host host = {0};
    open_device(&host);
    host.color =
        create_image(&host, color_format, VK_IMAGE_ASPECT_COLOR_BIT,
                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    /* Readable, so that w3dr can see what covers a dazzle. */
    host.depth =
        create_image(&host, depth_format, VK_IMAGE_ASPECT_DEPTH_BIT,
                     VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    create_buffer(&host, &yard);
    create_pipeline(&host);

    w3dr_renderer *renderer;
    w3dr_view *view;
    w3dr_vulkan_device device = {host.instance, host.physical, host.device, host.queue};
    W3DR(w3dr_renderer_create(yard.assets, &(w3dr_renderer_desc){.vulkan = &device}, &renderer));
    W3DR(w3dr_view_create(renderer, &(w3dr_view_desc){WIDTH, HEIGHT}, &view));
    draw_frame(&host, &yard, view);
    VK(vkQueueWaitIdle(host.queue));
    save_picture(argv[2], host.bytes, (size_t)WIDTH * 4);

    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    yard_close(&yard);
    close_host(&host);
    return 0;
}
