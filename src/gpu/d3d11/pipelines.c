/* A pipeline is a program's shaders and three immutable states. Samplers are here too. */
#include "gpu/d3d11/device.h"

static bool create_layout(struct d3d11 *d3d11, struct d3d11_program *program) {
    static const DXGI_FORMAT formats[] = {[GPU_ATTRIBUTE_FLOAT2] = DXGI_FORMAT_R32G32_FLOAT,
                                          [GPU_ATTRIBUTE_FLOAT3] = DXGI_FORMAT_R32G32B32_FLOAT,
                                          [GPU_ATTRIBUTE_FLOAT4] = DXGI_FORMAT_R32G32B32A32_FLOAT,
                                          [GPU_ATTRIBUTE_UNORM8X4] = DXGI_FORMAT_R8G8B8A8_UNORM,
                                          [GPU_ATTRIBUTE_UINT] = DXGI_FORMAT_R32_UINT};
    const struct gpu_attribute *attributes = program->source->attributes;
    const struct gpu_stage *vertex = &program->source->shader->vertex;
    D3D11_INPUT_ELEMENT_DESC elements[GPU_MAX_ATTRIBUTES];
    UINT count = 0;
    for (; count < GPU_MAX_ATTRIBUTES && attributes[count].format; count++)
        elements[count] =
            (D3D11_INPUT_ELEMENT_DESC){"ATTRIBUTE", count, formats[attributes[count].format],
                                       .AlignedByteOffset = attributes[count].offset};
    return count == 0 || D3D11_CALL(d3d11, CreateInputLayout, elements, count, vertex->dxbc,
                                    vertex->dxbc_size, &program->layout);
}

static bool create_program(struct d3d11 *d3d11, struct d3d11_program *program) {
    const struct gpu_shader *code = program->source->shader;
    if (code->compute.dxbc)
        return D3D11_CALL(d3d11, CreateComputeShader, code->compute.dxbc, code->compute.dxbc_size,
                          NULL, &program->compute);
    return D3D11_CALL(d3d11, CreateVertexShader, code->vertex.dxbc, code->vertex.dxbc_size, NULL,
                      &program->vertex) &&
           (!code->pixel.dxbc || D3D11_CALL(d3d11, CreatePixelShader, code->pixel.dxbc,
                                            code->pixel.dxbc_size, NULL, &program->pixel)) &&
           create_layout(d3d11, program);
}

static void release_program(const struct d3d11_program *program) {
    d3d11_release(program->vertex);
    d3d11_release(program->pixel);
    d3d11_release(program->compute);
    d3d11_release(program->layout);
}

/* A pipeline may outlive the compiler that made its program. */
static struct d3d11_program hold_program(const struct d3d11_program *program) {
    void *const objects[] = {program->vertex, program->pixel, program->compute, program->layout};
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        if (objects[i])
            IUnknown_AddRef((IUnknown *)objects[i]);
    return *program;
}

static bool find_program(struct d3d11 *d3d11, const struct gpu_program *source,
                         struct d3d11_program *program) {
    for (uint32_t i = 0; i < d3d11->programs.count; i++)
        if (d3d11->programs.items[i].source == source) {
            *program = hold_program(&d3d11->programs.items[i]);
            return true;
        }
    struct d3d11_program made = {source};
    if (create_program(d3d11, &made) && array_push(d3d11->base.host, &d3d11->programs, made)) {
        *program = hold_program(&made);
        return true;
    }
    release_program(&made);
    gpu_fail(&d3d11->base, W3DR_ERROR_MEMORY); /* unless it has failed already */
    return false;
}

void d3d11_destroy_programs(struct d3d11 *d3d11) {
    for (uint32_t i = 0; i < d3d11->programs.count; i++)
        release_program(&d3d11->programs.items[i]);
    array_free(d3d11->base.host, &d3d11->programs);
}

static bool create_blend(struct d3d11 *d3d11, struct gpu_blend blend, ID3D11BlendState **state) {
    static const D3D11_BLEND factors[] = {[GPU_ZERO] = D3D11_BLEND_ZERO,
                                          [GPU_ONE] = D3D11_BLEND_ONE,
                                          [GPU_SOURCE_COLOR] = D3D11_BLEND_SRC_COLOR,
                                          [GPU_ONE_MINUS_SOURCE_COLOR] = D3D11_BLEND_INV_SRC_COLOR,
                                          [GPU_SOURCE_ALPHA] = D3D11_BLEND_SRC_ALPHA,
                                          [GPU_ONE_MINUS_SOURCE_ALPHA] = D3D11_BLEND_INV_SRC_ALPHA,
                                          [GPU_TARGET_COLOR] = D3D11_BLEND_DEST_COLOR};
    struct gpu_blend alpha = gpu_alpha_blend(blend);
    D3D11_BLEND_DESC desc = {
        .RenderTarget[0] = {.BlendEnable = blend.enabled,
                            .SrcBlend = factors[blend.source],
                            .DestBlend = factors[blend.target],
                            .BlendOp = D3D11_BLEND_OP_ADD,
                            .SrcBlendAlpha = factors[alpha.source],
                            .DestBlendAlpha = factors[alpha.target],
                            .BlendOpAlpha = D3D11_BLEND_OP_ADD,
                            .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL}};
    return D3D11_CALL(d3d11, CreateBlendState, &desc, state);
}

static bool create_raster(struct d3d11 *d3d11, const struct gpu_pipeline_key *key,
                          ID3D11RasterizerState **state) {
    float bias = gpu_slope_bias(key->state.depth_bias);
    D3D11_RASTERIZER_DESC desc = {
        .FillMode = key->state.wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID,
        .CullMode = key->state.two_sided ? D3D11_CULL_NONE : D3D11_CULL_BACK,
        .FrontCounterClockwise = !key->clockwise_front,
        .DepthBias = (INT)(bias * GPU_BIAS_STEPS),
        .SlopeScaledDepthBias = bias,
        .DepthClipEnable = TRUE,
        .ScissorEnable = TRUE,
        .MultisampleEnable = key->samples > 1};
    return D3D11_CALL(d3d11, CreateRasterizerState, &desc, state);
}

static bool create_depth(struct d3d11 *d3d11, const struct gpu_state *wanted,
                         ID3D11DepthStencilState **state) {
    static const D3D11_COMPARISON_FUNC compares[] = {[GPU_LESS_EQUAL] = D3D11_COMPARISON_LESS_EQUAL,
                                                     [GPU_NEVER] = D3D11_COMPARISON_NEVER,
                                                     [GPU_LESS] = D3D11_COMPARISON_LESS,
                                                     [GPU_EQUAL] = D3D11_COMPARISON_EQUAL,
                                                     [GPU_GREATER] = D3D11_COMPARISON_GREATER,
                                                     [GPU_NOT_EQUAL] = D3D11_COMPARISON_NOT_EQUAL,
                                                     [GPU_GREATER_EQUAL] =
                                                         D3D11_COMPARISON_GREATER_EQUAL,
                                                     [GPU_ALWAYS] = D3D11_COMPARISON_ALWAYS};
    D3D11_DEPTH_STENCIL_DESC desc = {
        .DepthEnable = wanted->depth_compare != GPU_ALWAYS || !wanted->keep_depth,
        .DepthWriteMask =
            wanted->keep_depth ? D3D11_DEPTH_WRITE_MASK_ZERO : D3D11_DEPTH_WRITE_MASK_ALL,
        .DepthFunc = compares[wanted->depth_compare]};
    return D3D11_CALL(d3d11, CreateDepthStencilState, &desc, state);
}

void *d3d11_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    struct d3d11_pipeline *pipeline = gpu_allocate(gpu, sizeof *pipeline);
    if (!pipeline)
        return NULL;
    if (find_program(d3d11, key->program, &pipeline->program) &&
        (pipeline->program.compute || (create_blend(d3d11, key->state.blend, &pipeline->blend) &&
                                       create_raster(d3d11, key, &pipeline->raster) &&
                                       create_depth(d3d11, &key->state, &pipeline->depth))))
        return pipeline;
    d3d11_destroy_pipeline(gpu, pipeline);
    return NULL;
}

void d3d11_destroy_pipeline(struct gpu *gpu, void *pipeline) {
    const struct d3d11_pipeline *own = pipeline;
    release_program(&own->program);
    d3d11_release(own->blend);
    d3d11_release(own->raster);
    d3d11_release(own->depth);
    memory_free(gpu->host, pipeline);
}

/* Unlike its context, a device is for any thread, unless the host has said otherwise. */
struct gpu *d3d11_create_compiler(struct gpu *gpu, const struct host *host) {
    ID3D11Device *device = d3d11_of(gpu)->device;
    if (ID3D11Device_GetCreationFlags(device) & D3D11_CREATE_DEVICE_SINGLETHREADED)
        return NULL;
    struct d3d11 *compiler = ALLOCATE(host, struct d3d11, 1);
    if (!compiler)
        return NULL;
    compiler->device = device;
    return &compiler->base;
}

void d3d11_destroy_compiler(struct gpu *compiler) {
    d3d11_destroy_programs(d3d11_of(compiler));
}

static D3D11_TEXTURE_ADDRESS_MODE address_mode(bool clamp) {
    return clamp ? D3D11_TEXTURE_ADDRESS_CLAMP : D3D11_TEXTURE_ADDRESS_WRAP;
}

void *d3d11_create_sampler(struct gpu *gpu, struct gpu_sampler sampler) {
    static const D3D11_FILTER filters[] = {
        [GPU_FILTER_BILINEAR] = D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT,
        [GPU_FILTER_TRILINEAR] = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
        [GPU_FILTER_ANISOTROPIC] = D3D11_FILTER_ANISOTROPIC,
        [GPU_FILTER_NEAREST] = D3D11_FILTER_MIN_MAG_MIP_POINT,
        [GPU_FILTER_TOP_LEVEL] = D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT,
        [GPU_FILTER_TOP_NEAREST] = D3D11_FILTER_MIN_MAG_MIP_POINT,
        [GPU_FILTER_COMPARE] = D3D11_FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT};
    D3D11_SAMPLER_DESC desc = {.Filter = filters[sampler.filter],
                               .AddressU = address_mode(sampler.clamp_u),
                               .AddressV = address_mode(sampler.clamp_v),
                               .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
                               .MaxAnisotropy = GPU_ANISOTROPY,
                               .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL,
                               .MaxLOD =
                                   sampler.filter >= GPU_FILTER_TOP_LEVEL ? 0 : D3D11_FLOAT32_MAX};
    ID3D11SamplerState *state;
    return D3D11_CALL(d3d11_of(gpu), CreateSamplerState, &desc, &state) ? state : NULL;
}

void d3d11_destroy_sampler(struct gpu *gpu, void *sampler) {
    (void)gpu;
    d3d11_release(sampler);
}
