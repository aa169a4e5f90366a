/* What the script does for the back end: imports.ts defines each of these. It knows a buffer, a
 * texture, a pipeline or a sampler by the address of the C struct. Formats and states go by their
 * names in the WebGPU specification. */
#ifndef GPU_WEBGPU_IMPORTS_H
#define GPU_WEBGPU_IMPORTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct webgpu_facts {
    uint32_t serial; /* of the device, counted from 1 */
    uint32_t is_software, has_block_formats;
    uint32_t texture_side, texture_layers, buffer_bytes;
};

/* False if the page has opened no device. */
bool webgpu_js_describe(struct webgpu_facts *facts, char *name, size_t size);

enum webgpu_event { WEBGPU_NOTHING, WEBGPU_INVALID, WEBGPU_OUT_OF_MEMORY, WEBGPU_LOST };

/* The next thing that has gone wrong. A browser says so some time after the call that caused it. */
enum webgpu_event webgpu_js_next_event(uint32_t serial, char *message, size_t size);
/* Waits for the GPU, in a program that is linked with -sJSPI. False in any other. */
bool webgpu_js_block(void);

void webgpu_js_create_buffer(const void *buffer, uint32_t stride, size_t size);
void webgpu_js_write_buffer(const void *buffer, size_t offset, const void *bytes, size_t size);
/* Makes the stream if it is new. `size` is a multiple of 4. */
void webgpu_js_fill_stream(const void *stream, const void *bytes, size_t size);
void webgpu_js_destroy_buffer(const void *buffer);

void webgpu_js_create_texture(const void *texture, const char *format, uint32_t width,
                              uint32_t height, uint32_t levels, uint32_t layers, uint32_t samples,
                              bool is_target);
void webgpu_js_write_texture(const void *texture, uint32_t level, uint32_t layer, uint32_t x,
                             uint32_t y, uint32_t width, uint32_t height, const void *bytes,
                             size_t pitch, size_t size);
/* Starts a copy unless one is on its way. True once that has come, and is in `rgba`. */
bool webgpu_js_read_texture(const void *texture, uint8_t *rgba);
void webgpu_js_destroy_texture(const void *texture);

bool webgpu_js_open_canvas(uintptr_t canvas);
void webgpu_js_present(uintptr_t canvas, const void *picture);

/* `state` is the JSON of a PipelineState, in pipelines.ts. Absent stages are NULL. */
void webgpu_js_create_pipeline(const void *pipeline, const char *name, const char *vertex,
                               const char *pixel, const char *compute, const char *state);
/* `desc` is the JSON of a GPUSamplerDescriptor. */
void webgpu_js_create_sampler(const void *sampler, const char *desc);
void webgpu_js_destroy_state(const void *pipeline_or_sampler);

void webgpu_js_end_frame(void);
void webgpu_js_begin_pass(const char *name, const void *color, const void *depth,
                          const void *resolve, const float *clear_color);
void webgpu_js_end_pass(void);
void webgpu_js_bind_pipeline(const void *pipeline);
void webgpu_js_write_constants(uint32_t slot, uint32_t start, const void *bytes, uint32_t size);
/* A buffer, a texture or a sampler, at a shader's binding number. NULL binds a stand-in. */
void webgpu_js_bind(uint32_t binding, const void *resource);
void webgpu_js_bind_vertices(const void *buffer);
void webgpu_js_bind_indices(const void *buffer, uint32_t stride);
void webgpu_js_set_viewport(int32_t x, int32_t y, int32_t width, int32_t height, float min_depth,
                            float max_depth);
void webgpu_js_set_scissor(int32_t x, int32_t y, int32_t width, int32_t height);
void webgpu_js_draw(uint32_t first, uint32_t count, uint32_t instances, bool indexed);
void webgpu_js_draw_indirect(uint32_t offset);
void webgpu_js_dispatch(uint32_t groups);

#endif
