/* Pipelines, their one layout, and samplers. Handles are 64 bits wide even where pointers are not,
 * so the front is given a pointer to each. */
#include "gpu/vulkan/device.h"

VkDescriptorType vulkan_descriptor_type(uint32_t binding) {
    if (binding < BINDING_TEXTURES)
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (binding < BINDING_BUFFERS)
        return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    if (binding >= BINDING_SAMPLERS && binding < BINDING_WRITABLE)
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

bool vulkan_create_layout(struct vulkan *vulkan) {
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, vulkan_descriptor_type(i), 1,
                                                     VK_SHADER_STAGE_VERTEX_BIT |
                                                         VK_SHADER_STAGE_FRAGMENT_BIT |
                                                         VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = BINDING_COUNT, .pBindings = bindings};
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1, .pSetLayouts = &vulkan->set_layout};
    return VULKAN_CALL(vulkan, CreateDescriptorSetLayout, &set, NULL, &vulkan->set_layout) &&
           VULKAN_CALL(vulkan, CreatePipelineLayout, &layout, NULL, &vulkan->pipeline_layout);
}

struct stages {
    VkPipelineShaderStageCreateInfo infos[2];
    uint32_t count;
};

static bool add_stage(struct vulkan *vulkan, struct stages *stages, const struct gpu_stage *code,
                      VkShaderStageFlagBits stage, const char *entry) {
    if (!code->spirv)
        return true;
    VkPipelineShaderStageCreateInfo *info = &stages->infos[stages->count++];
    *info = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = stage, .pName = entry};
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = code->spirv_size, .pCode = code->spirv};
    return VULKAN_CALL(vulkan, CreateShaderModule, &module, NULL, &info->module);
}

static uint32_t list_attributes(const struct gpu_program *program,
                                VkVertexInputAttributeDescription *attributes) {
    static const VkFormat formats[] = {[GPU_ATTRIBUTE_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
                                       [GPU_ATTRIBUTE_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
                                       [GPU_ATTRIBUTE_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
                                       [GPU_ATTRIBUTE_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
                                       [GPU_ATTRIBUTE_UINT] = VK_FORMAT_R32_UINT};
    uint32_t count = 0;
    for (; count < GPU_MAX_ATTRIBUTES && program->attributes[count].format; count++)
        attributes[count] = (VkVertexInputAttributeDescription){
            count, 0, formats[program->attributes[count].format],
            program->attributes[count].offset};
    return count;
}

static VkPipelineColorBlendAttachmentState blend_state(struct gpu_blend blend) {
    static const VkBlendFactor factors[] = {
        [GPU_ZERO] = VK_BLEND_FACTOR_ZERO,
        [GPU_ONE] = VK_BLEND_FACTOR_ONE,
        [GPU_SOURCE_COLOR] = VK_BLEND_FACTOR_SRC_COLOR,
        [GPU_ONE_MINUS_SOURCE_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
        [GPU_SOURCE_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
        [GPU_ONE_MINUS_SOURCE_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        [GPU_TARGET_COLOR] = VK_BLEND_FACTOR_DST_COLOR};
    struct gpu_blend alpha = gpu_alpha_blend(blend);
    return (VkPipelineColorBlendAttachmentState){.blendEnable = blend.enabled,
                                                 .srcColorBlendFactor = factors[blend.source],
                                                 .dstColorBlendFactor = factors[blend.target],
                                                 .srcAlphaBlendFactor = factors[alpha.source],
                                                 .dstAlphaBlendFactor = factors[alpha.target],
                                                 .colorWriteMask = 0xF};
}

static VkPipelineRasterizationStateCreateInfo raster_state(const struct gpu_pipeline_key *key) {
    float bias = gpu_slope_bias(key->state.depth_bias);
    return (VkPipelineRasterizationStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = key->state.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = key->state.two_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace =
            key->clockwise_front ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = bias != 0,
        .depthBiasConstantFactor = bias * GPU_BIAS_STEPS,
        .depthBiasSlopeFactor = bias,
        .lineWidth = 1};
}

static VkPipelineDepthStencilStateCreateInfo depth_state(const struct gpu_state *state) {
    static const VkCompareOp compares[] = {[GPU_LESS_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL,
                                           [GPU_NEVER] = VK_COMPARE_OP_NEVER,
                                           [GPU_LESS] = VK_COMPARE_OP_LESS,
                                           [GPU_EQUAL] = VK_COMPARE_OP_EQUAL,
                                           [GPU_GREATER] = VK_COMPARE_OP_GREATER,
                                           [GPU_NOT_EQUAL] = VK_COMPARE_OP_NOT_EQUAL,
                                           [GPU_GREATER_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
                                           [GPU_ALWAYS] = VK_COMPARE_OP_ALWAYS};
    return (VkPipelineDepthStencilStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = state->depth_compare != GPU_ALWAYS || !state->keep_depth,
        .depthWriteEnable = !state->keep_depth, .depthCompareOp = compares[state->depth_compare]};
}

static bool create_graphics(struct vulkan *vulkan, const struct gpu_pipeline_key *key,
                            const struct stages *stages, VkPipeline *pipeline) {
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES];
    uint32_t attribute_count = list_attributes(key->program, attributes);
    VkVertexInputBindingDescription vertices = {.stride = key->program->vertex_size};
    VkPipelineRasterizationStateCreateInfo raster = raster_state(key);
    VkPipelineDepthStencilStateCreateInfo depth = depth_state(&key->state);
    VkPipelineColorBlendAttachmentState blend = blend_state(key->state.blend);
    VkFormat color_format = vulkan_format(key->color_format);
    uint32_t color_count = key->color_format != GPU_FORMAT_NONE;
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};

    VkPipelineRenderingCreateInfo targets = {
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = color_count,
        .pColorAttachmentFormats = &color_format,
        .depthAttachmentFormat = vulkan_format(key->depth_format)};
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = attribute_count > 0,
        .pVertexBindingDescriptions = &vertices, .vertexAttributeDescriptionCount = attribute_count,
        .pVertexAttributeDescriptions = attributes};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)key->samples};
    VkPipelineColorBlendStateCreateInfo blends = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = color_count,
        .pAttachments = &blend};
    VkPipelineDynamicStateCreateInfo dynamics = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = COUNT_OF(dynamic), .pDynamicStates = dynamic};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &targets,
                                         .stageCount = stages->count,
                                         .pStages = stages->infos,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blends,
                                         .pDynamicState = &dynamics,
                                         .layout = vulkan->pipeline_layout};
    return VULKAN_CALL(vulkan, CreateGraphicsPipelines, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static bool create_compute(struct vulkan *vulkan, const struct stages *stages,
                           VkPipeline *pipeline) {
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = stages->infos[0],
                                        .layout = vulkan->pipeline_layout};
    return VULKAN_CALL(vulkan, CreateComputePipelines, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

void *vulkan_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key) {
    struct vulkan *vulkan = vulkan_of(gpu);
    const struct gpu_shader *shader = key->program->shader;
    VkPipeline *pipeline = gpu_allocate(gpu, sizeof *pipeline);
    struct stages stages = {0};
    bool made =
        pipeline &&
        add_stage(vulkan, &stages, &shader->compute, VK_SHADER_STAGE_COMPUTE_BIT, "cs_main") &&
        add_stage(vulkan, &stages, &shader->vertex, VK_SHADER_STAGE_VERTEX_BIT, "vs_main") &&
        add_stage(vulkan, &stages, &shader->pixel, VK_SHADER_STAGE_FRAGMENT_BIT, "ps_main") &&
        (shader->compute.spirv ? create_compute(vulkan, &stages, pipeline)
                               : create_graphics(vulkan, key, &stages, pipeline));
    for (uint32_t i = 0; i < stages.count; i++)
        vulkan->vk.DestroyShaderModule(vulkan->device, stages.infos[i].module, NULL);
    if (made)
        return pipeline;
    memory_free(gpu->host, pipeline);
    return NULL;
}

void vulkan_destroy_pipeline(struct gpu *gpu, void *pipeline) {
    vulkan_of(gpu)->vk.DestroyPipeline(vulkan_of(gpu)->device, *(VkPipeline *)pipeline, NULL);
    memory_free(gpu->host, pipeline);
}

/* Any thread may make a pipeline on a device, with no lock. */
struct gpu *vulkan_create_compiler(struct gpu *gpu, const struct host *host) {
    const struct vulkan *vulkan = vulkan_of(gpu);
    struct vulkan *compiler = ALLOCATE(host, struct vulkan, 1);
    if (!compiler)
        return NULL;
    compiler->vk = vulkan->vk;
    compiler->device = vulkan->device;
    compiler->pipeline_layout = vulkan->pipeline_layout;
    return &compiler->base;
}

static VkSamplerAddressMode address_mode(bool clamp) {
    return clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

void *vulkan_create_sampler(struct gpu *gpu, struct gpu_sampler sampler) {
    struct vulkan *vulkan = vulkan_of(gpu);
    bool between_levels =
        sampler.filter == GPU_FILTER_TRILINEAR || sampler.filter == GPU_FILTER_ANISOTROPIC;
    /* Mesa's software filter visits every texel under a pixel, which beside a sliver of a triangle
     * can take minutes. */
    bool anisotropic = sampler.filter == GPU_FILTER_ANISOTROPIC &&
                       vulkan->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    bool nearest = sampler.filter == GPU_FILTER_NEAREST || sampler.filter == GPU_FILTER_TOP_NEAREST;
    VkFilter filter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .mipmapMode = between_levels ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                             : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .addressModeU = address_mode(sampler.clamp_u),
                                .addressModeV = address_mode(sampler.clamp_v),
                                .anisotropyEnable = anisotropic,
                                .maxAnisotropy = GPU_ANISOTROPY,
                                .compareEnable = sampler.filter == GPU_FILTER_COMPARE,
                                .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
                                .maxLod =
                                    sampler.filter >= GPU_FILTER_TOP_LEVEL ? 0 : VK_LOD_CLAMP_NONE};
    VkSampler *made = gpu_allocate(gpu, sizeof *made);
    if (made && VULKAN_CALL(vulkan, CreateSampler, &info, NULL, made))
        return made;
    memory_free(gpu->host, made);
    return NULL;
}

void vulkan_destroy_sampler(struct gpu *gpu, void *sampler) {
    vulkan_of(gpu)->vk.DestroySampler(vulkan_of(gpu)->device, *(VkSampler *)sampler, NULL);
    memory_free(gpu->host, sampler);
}
