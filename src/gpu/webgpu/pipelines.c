/* Pipelines and samplers, described to the script as JSON. Each is made once, so speed is no
 * matter. */
#include "gpu/webgpu/device.h"

#include <stdio.h>

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void describe_attributes(const struct gpu_program *program, char *text, size_t size) {
    static const char *const formats[] = {[GPU_ATTRIBUTE_FLOAT2] = "float32x2",
                                          [GPU_ATTRIBUTE_FLOAT3] = "float32x3",
                                          [GPU_ATTRIBUTE_FLOAT4] = "float32x4",
                                          [GPU_ATTRIBUTE_UNORM8X4] = "unorm8x4",
                                          [GPU_ATTRIBUTE_UINT] = "uint32"};
    size_t used = 0;
    *text = '\0';
    for (int i = 0; i < GPU_MAX_ATTRIBUTES && program->attributes[i].format; i++)
        used += (size_t)snprintf(text + used, size - used,
                                 "%s{\"shaderLocation\":%d,\"format\":\"%s\",\"offset\":%u}",
                                 i ? "," : "", i, formats[program->attributes[i].format],
                                 (unsigned)program->attributes[i].offset);
}

static void describe_target(const struct gpu_pipeline_key *key, char *text, size_t size) {
    static const char *const factors[] = {[GPU_ZERO] = "zero",
                                          [GPU_ONE] = "one",
                                          [GPU_SOURCE_COLOR] = "src",
                                          [GPU_ONE_MINUS_SOURCE_COLOR] = "one-minus-src",
                                          [GPU_SOURCE_ALPHA] = "src-alpha",
                                          [GPU_ONE_MINUS_SOURCE_ALPHA] = "one-minus-src-alpha",
                                          [GPU_TARGET_COLOR] = "dst"};
    struct gpu_blend color = key->state.blend;
    struct gpu_blend alpha = gpu_alpha_blend(color);
    const char *format = webgpu_format(key->color_format);
    *text = '\0';
    if (format && color.enabled)
        snprintf(text, size,
                 "{\"format\":\"%s\",\"blend\":{"
                 "\"color\":{\"srcFactor\":\"%s\",\"dstFactor\":\"%s\"},"
                 "\"alpha\":{\"srcFactor\":\"%s\",\"dstFactor\":\"%s\"}}}",
                 format, factors[color.source], factors[color.target], factors[alpha.source],
                 factors[alpha.target]);
    else if (format)
        snprintf(text, size, "{\"format\":\"%s\"}", format);
}

static void describe_depth(const struct gpu_pipeline_key *key, char *text, size_t size) {
    static const char *const compares[] = {[GPU_LESS_EQUAL] = "less-equal",
                                           [GPU_NEVER] = "never",
                                           [GPU_LESS] = "less",
                                           [GPU_EQUAL] = "equal",
                                           [GPU_GREATER] = "greater",
                                           [GPU_NOT_EQUAL] = "not-equal",
                                           [GPU_GREATER_EQUAL] = "greater-equal",
                                           [GPU_ALWAYS] = "always"};
    /* WebGPU allows lines no bias. */
    int bias = key->state.wireframe ? 0 : (int)gpu_slope_bias(key->state.depth_bias);
    if (key->depth_format == GPU_FORMAT_NONE)
        snprintf(text, size, "null");
    else
        snprintf(text, size,
                 "{\"format\":\"%s\",\"depthCompare\":\"%s\",\"depthWriteEnabled\":%s,"
                 "\"depthBias\":%d,\"depthBiasSlopeScale\":%d}",
                 webgpu_format(key->depth_format), compares[key->state.depth_compare],
                 truth(!key->state.keep_depth), bias * GPU_BIAS_STEPS, bias);
}

void *webgpu_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key) {
    char attributes[GPU_MAX_ATTRIBUTES * 64];
    char target[256];
    char depth[256];
    char state[sizeof attributes + sizeof target + sizeof depth + 256];
    describe_attributes(key->program, attributes, sizeof attributes);
    describe_target(key, target, sizeof target);
    describe_depth(key, depth, sizeof depth);
    snprintf(state, sizeof state,
             "{\"vertexSize\":%u,\"attributes\":[%s],\"targets\":[%s],\"depth\":%s,\"samples\":%d,"
             "\"twoSided\":%s,\"clockwiseFront\":%s,\"wireframe\":%s}",
             (unsigned)key->program->vertex_size, attributes, target, depth, key->samples,
             truth(key->state.two_sided), truth(key->clockwise_front), truth(key->state.wireframe));
    const struct gpu_shader *shader = key->program->shader;
    void *pipeline = gpu_allocate(gpu, 1); /* only for its address */
    if (pipeline)
        webgpu_js_create_pipeline(pipeline, shader->name, shader->vertex.wgsl, shader->pixel.wgsl,
                                  shader->compute.wgsl, state);
    return pipeline;
}

static const char *address_mode(bool clamp) {
    return clamp ? "clamp-to-edge" : "repeat";
}

void *webgpu_create_sampler(struct gpu *gpu, struct gpu_sampler sampler) {
    enum gpu_filter kind = sampler.filter;
    const char *filter =
        kind == GPU_FILTER_NEAREST || kind == GPU_FILTER_TOP_NEAREST ? "nearest" : "linear";
    bool between_levels = kind == GPU_FILTER_TRILINEAR || kind == GPU_FILTER_ANISOTROPIC;
    /* As on Vulkan: a software filter can take minutes. */
    bool anisotropic = kind == GPU_FILTER_ANISOTROPIC && !webgpu_facts_of(gpu)->is_software;
    char desc[256];
    snprintf(desc, sizeof desc,
             "{\"magFilter\":\"%s\",\"minFilter\":\"%s\",\"mipmapFilter\":\"%s\","
             "\"addressModeU\":\"%s\",\"addressModeV\":\"%s\",\"maxAnisotropy\":%d%s%s}",
             filter, filter, between_levels ? "linear" : "nearest", address_mode(sampler.clamp_u),
             address_mode(sampler.clamp_v), anisotropic ? GPU_ANISOTROPY : 1,
             kind >= GPU_FILTER_TOP_LEVEL ? ",\"lodMaxClamp\":0" : "",
             kind == GPU_FILTER_COMPARE ? ",\"compare\":\"less-equal\"" : "");
    void *made = gpu_allocate(gpu, 1);
    if (made)
        webgpu_js_create_sampler(made, desc);
    return made;
}

void webgpu_destroy_state(struct gpu *gpu, void *state) {
    webgpu_js_destroy_state(state);
    memory_free(gpu->host, state);
}
