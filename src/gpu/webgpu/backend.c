/* The device, canvases, passes and draws, and the table of the whole back end. */
#include "gpu/webgpu/device.h"

#include "gpu/device_choice.h"

#include <stdio.h>

/* As cmake/compile_shader.cmake numbers the registers. 0 and 1 are the constants. */
enum {
    FIRST_TEXTURE = 2,
    FIRST_BUFFER = FIRST_TEXTURE + GPU_TEXTURE_SLOTS,
    FIRST_SAMPLER = FIRST_BUFFER + GPU_BUFFER_SLOTS,
    FIRST_WRITABLE = FIRST_SAMPLER + GPU_SAMPLER_SLOTS
};

struct gpu_swap_chain {
    uintptr_t canvas;
};

void webgpu_poll(struct gpu *gpu) {
    char message[1024];
    while (!gpu->lost) {
        switch (webgpu_js_next_event(webgpu_facts_of(gpu)->serial, message, sizeof message)) {
        case WEBGPU_NOTHING:
            return;
        case WEBGPU_INVALID:
            report(gpu->host, DIAGNOSTIC_GPU_VALIDATION, NOWHERE, "%s", message);
            break;
        case WEBGPU_OUT_OF_MEMORY: /* of some object that is long in use, and cannot be told */
            report(gpu->host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE, "the GPU has too little memory");
            gpu_lose_device(gpu, "out of memory");
            break;
        case WEBGPU_LOST:
            gpu_lose_device(gpu, message);
            break;
        }
    }
}

/* The queue keeps writes and frames in order, so no memory needs this wait. */
static void wait(struct gpu *gpu, uint32_t slot) {
    (void)slot;
    webgpu_poll(gpu);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the interface decides. */
static bool read_timestamps(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds) {
    (void)gpu, (void)slot, (void)count, (void)milliseconds;
    return false;
}

static void timestamp(struct gpu *gpu, uint32_t index) {
    (void)gpu, (void)index;
}

static void do_nothing(struct gpu *gpu) {
    (void)gpu;
}

static struct gpu_texture *borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                  bool readable) {
    (void)shape, (void)handle, (void)readable;
    if (!gpu->failure)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "WebGPU cannot draw into the host's targets; give the view a canvas"));
    return NULL;
}

static struct gpu_swap_chain *create_swap_chain(struct gpu *gpu, const w3dr_window *window) {
    if (!webgpu_js_open_canvas(window->handle)) {
        gpu_fail(gpu, bad_argument(gpu->host, "the window is no canvas from webgpu.addCanvas, or "
                                              "it has a context of another kind"));
        return NULL;
    }
    struct gpu_swap_chain *chain = gpu_allocate(gpu, sizeof *chain);
    if (chain)
        chain->canvas = window->handle;
    return chain;
}

static void destroy_swap_chain(struct gpu *gpu, struct gpu_swap_chain *chain) {
    memory_free(gpu->host, chain);
}

static void present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture) {
    (void)gpu;
    webgpu_js_present(chain->canvas, picture);
}

static void end_frame(struct gpu *gpu) {
    (void)gpu;
    webgpu_js_end_frame();
}

static void begin_pass(struct gpu *gpu) {
    const struct gpu_pass *pass = &gpu->pass;
    webgpu_js_begin_pass(pass->name, pass->color, pass->depth, pass->resolve,
                         pass->clear ? pass->clear_color : NULL);
}

static void end_pass(struct gpu *gpu) {
    (void)gpu;
    webgpu_js_end_pass();
}

static void bind_pipeline(struct gpu *gpu, void *pipeline) {
    (void)gpu;
    webgpu_js_bind_pipeline(pipeline);
}

static void write_constants(struct gpu *gpu, uint32_t slot, const void *bytes, uint32_t size) {
    _Static_assert(GPU_CONSTANTS_START + GPU_MAX_CONSTANTS <= 4096, "see constants.ts");
    (void)gpu;
    webgpu_js_write_constants(slot, GPU_CONSTANTS_START, bytes, size);
}

static void bind_texture(struct gpu *gpu, uint32_t slot, struct gpu_texture *texture) {
    (void)gpu;
    webgpu_js_bind(FIRST_TEXTURE + slot, texture);
}

/* The front's zeros are shorter than some shaders' elements, which WebGPU refuses. */
static void bind_buffer(struct gpu *gpu, uint32_t slot, struct gpu_buffer *buffer) {
    webgpu_js_bind(FIRST_BUFFER + slot, buffer == gpu->zeros ? NULL : buffer);
}

static void bind_sampler(struct gpu *gpu, uint32_t slot, void *sampler) {
    (void)gpu;
    webgpu_js_bind(FIRST_SAMPLER + slot, sampler);
}

static void bind_geometry(struct gpu *gpu, struct gpu_buffer *buffer) {
    (void)gpu;
    if (buffer->kind == GPU_BUFFER_VERTEX)
        webgpu_js_bind_vertices(buffer);
    else
        webgpu_js_bind_indices(buffer, buffer->stride);
}

static void set_viewport(struct gpu *gpu, struct gpu_viewport viewport) {
    (void)gpu;
    struct gpu_rectangle area = viewport.area;
    webgpu_js_set_viewport(area.x, area.y, area.width, area.height, viewport.min_depth,
                           viewport.max_depth);
}

static void set_scissor(struct gpu *gpu, struct gpu_rectangle area) {
    (void)gpu;
    webgpu_js_set_scissor(area.x, area.y, area.width, area.height);
}

static void draw(struct gpu *gpu, uint32_t first, uint32_t count, uint32_t instances,
                 bool indexed) {
    (void)gpu;
    webgpu_js_draw(first, count, instances, indexed);
}

static void draw_indirect(struct gpu *gpu, uint32_t offset) {
    (void)gpu;
    webgpu_js_draw_indirect(offset);
}

static void dispatch(struct gpu *gpu, struct gpu_buffer *const *writable, uint32_t groups) {
    (void)gpu;
    for (uint32_t i = 0; i < GPU_WRITABLE_SLOTS; i++)
        webgpu_js_bind(FIRST_WRITABLE + i, writable[i]);
    webgpu_js_dispatch(groups);
}

static const struct gpu_backend backend = {
    .destroy = end_frame, /* which frees what was last destroyed; the device is the page's */
    .wait = wait,
    .read_timestamps = read_timestamps,
    .buffer_size = sizeof(struct webgpu_buffer),
    .texture_size = sizeof(struct gpu_texture),
    .create_buffer = webgpu_create_buffer,
    .destroy_buffer = webgpu_destroy_buffer,
    .update_buffer = webgpu_update_buffer,
    .map = webgpu_map,
    .unmap = webgpu_unmap,
    .create_texture = webgpu_create_texture,
    .destroy_texture = webgpu_destroy_texture,
    .update_texture = webgpu_update_texture,
    .read_texture = webgpu_read_texture,
    .borrow = borrow,
    .create_swap_chain = create_swap_chain,
    .destroy_swap_chain = destroy_swap_chain,
    .present = present,
    .create_pipeline = webgpu_create_pipeline,
    .destroy_pipeline = webgpu_destroy_state,
    .create_sampler = webgpu_create_sampler,
    .destroy_sampler = webgpu_destroy_state,
    .begin_frame = do_nothing,
    .end_frame = end_frame,
    .timestamp = timestamp,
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

w3dr_result webgpu_create(const struct host *host, const w3dr_renderer_desc *desc,
                          struct gpu **gpu) {
    struct webgpu_facts facts;
    struct gpu_candidate only = {.can_present = true};
    if (!webgpu_js_describe(&facts, only.name, sizeof only.name))
        return report(host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "no WebGPU device is open; the page must await webgpu.open() first");
    only.speed = facts.is_software ? GPU_CLASS_SOFTWARE : GPU_CLASS_INTEGRATED;
    if (!gpu_choose_device(host, &only, 1, desc->device))
        return W3DR_ERROR_NO_DEVICE;
    struct webgpu *webgpu = ALLOCATE(host, struct webgpu, 1);
    if (!webgpu)
        return W3DR_ERROR_MEMORY;
    *webgpu = (struct webgpu){{.backend = &backend, .host = host, .sample_counts = 1 | 4}, facts};
    webgpu->base.subpixel_bits = 4; /* a browser does not tell; SwiftShader has no more */
    *gpu = &webgpu->base;
    snprintf((*gpu)->name, sizeof(*gpu)->name, "WebGPU: %s", only.name);
    return W3DR_OK;
}
