/* Passes, bindings and draws, and the table of the whole back end. */
#include "gpu/d3d11/device.h"

static ID3D11ShaderResourceView *const no_resources[RESOURCE_SLOTS] = {0};

static ID3D11DeviceContext *context_of(struct gpu *gpu) {
    return d3d11_of(gpu)->context;
}

static void begin_pass(struct gpu *gpu) {
    ID3D11DeviceContext *context = context_of(gpu);
    const struct gpu_pass *pass = &gpu->pass;
    ID3D11RenderTargetView *color =
        pass->color ? ((struct d3d11_texture *)pass->color)->color_view : NULL;
    ID3D11DepthStencilView *depth =
        pass->depth ? ((struct d3d11_texture *)pass->depth)->depth_view : NULL;
    ID3D11DeviceContext_OMSetRenderTargets(context, color != NULL, &color, depth);
    if (pass->clear && color)
        ID3D11DeviceContext_ClearRenderTargetView(context, color, pass->clear_color);
    if (pass->clear && depth)
        ID3D11DeviceContext_ClearDepthStencilView(context, depth, D3D11_CLEAR_DEPTH, 1, 0);
}

static void end_pass(struct gpu *gpu) {
    ID3D11DeviceContext *context = context_of(gpu);
    ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, NULL);
    ID3D11DeviceContext_IASetIndexBuffer(context, NULL, DXGI_FORMAT_UNKNOWN, 0);
    ID3D11DeviceContext_VSSetShaderResources(context, 0, RESOURCE_SLOTS, no_resources);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, RESOURCE_SLOTS, no_resources);
    if (gpu->pass.resolve)
        d3d11_resolve(d3d11_of(gpu), gpu->pass.color, gpu->pass.resolve);
}

static void bind_pipeline(struct gpu *gpu, void *pipeline) {
    ID3D11DeviceContext *context = context_of(gpu);
    struct d3d11_pipeline *bound = &d3d11_of(gpu)->bound;
    const struct d3d11_pipeline *next = pipeline;
    if (next->program.compute) {
        ID3D11DeviceContext_CSSetShader(context, next->program.compute, NULL, 0);
        return;
    }
    if (next->program.source != bound->program.source) {
        ID3D11DeviceContext_IASetInputLayout(context, next->program.layout);
        ID3D11DeviceContext_VSSetShader(context, next->program.vertex, NULL, 0);
        ID3D11DeviceContext_PSSetShader(context, next->program.pixel, NULL, 0);
    }
    if (next->blend != bound->blend)
        ID3D11DeviceContext_OMSetBlendState(context, next->blend, NULL, UINT32_MAX);
    if (next->raster != bound->raster)
        ID3D11DeviceContext_RSSetState(context, next->raster);
    if (next->depth != bound->depth)
        ID3D11DeviceContext_OMSetDepthStencilState(context, next->depth, 0);
    *bound = *next;
}

static void include_slot(struct slot_range *range, uint32_t slot) {
    range->first = range->end ? MIN(range->first, slot) : slot;
    range->end = MAX(range->end, slot + 1);
}

static void bind_resource(struct d3d11 *d3d11, uint32_t slot, ID3D11ShaderResourceView *view) {
    d3d11->resources[slot] = view;
    include_slot(&d3d11->new_resources, slot);
}

static void bind_texture(struct gpu *gpu, uint32_t slot, struct gpu_texture *texture) {
    bind_resource(d3d11_of(gpu), slot, ((struct d3d11_texture *)texture)->view);
}

/* An empty slot reads as zeros at any stride, while a buffer must have the shader's. */
static void bind_buffer(struct gpu *gpu, uint32_t slot, struct gpu_buffer *buffer) {
    bind_resource(d3d11_of(gpu), GPU_TEXTURE_SLOTS + slot,
                  buffer == gpu->zeros ? NULL : ((struct d3d11_buffer *)buffer)->view);
}

static void bind_sampler(struct gpu *gpu, uint32_t slot, void *sampler) {
    d3d11_of(gpu)->samplers[slot] = sampler;
    include_slot(&d3d11_of(gpu)->new_samplers, slot);
}

static void bind_geometry(struct gpu *gpu, struct gpu_buffer *buffer) {
    const struct d3d11_buffer *own = (struct d3d11_buffer *)buffer;
    if (buffer->kind == GPU_BUFFER_VERTEX)
        ID3D11DeviceContext_IASetVertexBuffers(context_of(gpu), 0, 1, &own->handle, &buffer->stride,
                                               &own->start);
    else
        ID3D11DeviceContext_IASetIndexBuffer(
            context_of(gpu), own->handle,
            buffer->stride == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT, own->start);
}

static void set_viewport(struct gpu *gpu, struct gpu_viewport wanted) {
    D3D11_VIEWPORT viewport = {.TopLeftX = (float)wanted.area.x,
                               .TopLeftY = (float)wanted.area.y,
                               .Width = (float)wanted.area.width,
                               .Height = (float)wanted.area.height,
                               .MinDepth = wanted.min_depth,
                               .MaxDepth = wanted.max_depth};
    ID3D11DeviceContext_RSSetViewports(context_of(gpu), 1, &viewport);
}

static void set_scissor(struct gpu *gpu, struct gpu_rectangle area) {
    D3D11_RECT scissor = {area.x, area.y, area.x + area.width, area.y + area.height};
    ID3D11DeviceContext_RSSetScissorRects(context_of(gpu), 1, &scissor);
}

static void bind_new_slots(struct d3d11 *d3d11) {
    ID3D11DeviceContext *context = d3d11->context;
    UINT slot = d3d11->new_resources.first;
    UINT slots = d3d11->new_resources.end - slot;
    if (slots > 0) {
        ID3D11DeviceContext_VSSetShaderResources(context, slot, slots, d3d11->resources + slot);
        ID3D11DeviceContext_PSSetShaderResources(context, slot, slots, d3d11->resources + slot);
    }
    slot = d3d11->new_samplers.first;
    slots = d3d11->new_samplers.end - slot;
    if (slots > 0) {
        ID3D11DeviceContext_VSSetSamplers(context, slot, slots, d3d11->samplers + slot);
        ID3D11DeviceContext_PSSetSamplers(context, slot, slots, d3d11->samplers + slot);
    }
    d3d11->new_resources = d3d11->new_samplers = (struct slot_range){0};
}

static void draw(struct gpu *gpu, uint32_t first, uint32_t count, uint32_t instances,
                 bool indexed) {
    ID3D11DeviceContext *context = context_of(gpu);
    bind_new_slots(d3d11_of(gpu));
    if (indexed)
        ID3D11DeviceContext_DrawIndexedInstanced(context, count, instances, first, 0, 0);
    else
        ID3D11DeviceContext_DrawInstanced(context, count, instances, first, 0);
}

static void draw_indirect(struct gpu *gpu, uint32_t offset) {
    bind_new_slots(d3d11_of(gpu));
    ID3D11DeviceContext_DrawIndexedInstancedIndirect(
        context_of(gpu), ((struct d3d11_buffer *)gpu->bound.indices)->handle, offset);
}

static void dispatch(struct gpu *gpu, struct gpu_buffer *const *writable, uint32_t groups) {
    static ID3D11UnorderedAccessView *const no_outputs[GPU_WRITABLE_SLOTS] = {0};
    struct d3d11 *d3d11 = d3d11_of(gpu);
    ID3D11DeviceContext *context = d3d11->context;
    ID3D11UnorderedAccessView *outputs[GPU_WRITABLE_SLOTS];
    for (int i = 0; i < GPU_WRITABLE_SLOTS; i++)
        outputs[i] = writable[i] ? ((struct d3d11_buffer *)writable[i])->writable_view : NULL;
    ID3D11DeviceContext_CSSetShaderResources(context, 0, RESOURCE_SLOTS, d3d11->resources);
    ID3D11DeviceContext_CSSetSamplers(context, 0, GPU_SAMPLER_SLOTS, d3d11->samplers);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, GPU_WRITABLE_SLOTS, outputs, NULL);
    ID3D11DeviceContext_Dispatch(context, groups, 1, 1);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, GPU_WRITABLE_SLOTS, no_outputs, NULL);
    ID3D11DeviceContext_CSSetShaderResources(context, 0, RESOURCE_SLOTS, no_resources);
}

static void destroy(struct gpu *gpu) {
    d3d11_destroy_programs(d3d11_of(gpu));
    d3d11_destroy_frames(d3d11_of(gpu));
    d3d11_close_device(d3d11_of(gpu));
}

static const struct gpu_backend backend = {
    .destroy = destroy,
    .wait = d3d11_wait,
    .read_timestamps = d3d11_read_timestamps,
    .buffer_size = sizeof(struct d3d11_buffer),
    .texture_size = sizeof(struct d3d11_texture),
    .create_buffer = d3d11_create_buffer,
    .destroy_buffer = d3d11_destroy_buffer,
    .update_buffer = d3d11_update_buffer,
    .map = d3d11_map,
    .unmap = d3d11_unmap,
    .create_texture = d3d11_create_texture,
    .destroy_texture = d3d11_destroy_texture,
    .update_texture = d3d11_update_texture,
    .read_texture = d3d11_read_texture,
    .borrow = d3d11_borrow,
    .create_swap_chain = d3d11_create_swap_chain,
    .destroy_swap_chain = d3d11_destroy_swap_chain,
    .present = d3d11_present,
    .create_pipeline = d3d11_create_pipeline,
    .destroy_pipeline = d3d11_destroy_pipeline,
    .create_compiler = d3d11_create_compiler,
    .destroy_compiler = d3d11_destroy_compiler,
    .create_sampler = d3d11_create_sampler,
    .destroy_sampler = d3d11_destroy_sampler,
    .begin_frame = d3d11_begin_frame,
    .end_frame = d3d11_end_frame,
    .timestamp = d3d11_timestamp,
    .begin_pass = begin_pass,
    .end_pass = end_pass,
    .bind_pipeline = bind_pipeline,
    .write_constants = d3d11_write_constants,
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

w3dr_result d3d11_create(const struct host *host, const w3dr_renderer_desc *desc,
                         struct gpu **gpu) {
    struct d3d11 *d3d11 = ALLOCATE(host, struct d3d11, 1);
    if (!d3d11)
        return W3DR_ERROR_MEMORY;
    *gpu = &d3d11->base;
    d3d11->base.backend = &backend;
    d3d11->base.host = host;
    TRY(d3d11_open_device(d3d11, desc));
    d3d11_create_frames(d3d11);
    return d3d11->base.failure;
}
