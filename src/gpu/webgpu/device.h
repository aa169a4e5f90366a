/* The WebGPU back end. A browser offers WebGPU only to scripts, so the objects and the recording
 * are in the TypeScript beside this file. The C translates the interface's terms, and checks
 * beforehand what a browser would only complain of later. */
#ifndef GPU_WEBGPU_DEVICE_H
#define GPU_WEBGPU_DEVICE_H

#include "gpu/backend.h"
#include "gpu/webgpu/imports.h"

struct webgpu {
    struct gpu base;
    struct webgpu_facts facts;
};

struct webgpu_buffer {
    struct gpu_buffer base;
    ARRAY(uint8_t) staging; /* what gpu_map gives */
    size_t mapped_size;
};

static inline const struct webgpu_facts *webgpu_facts_of(const struct gpu *gpu) {
    return &((const struct webgpu *)gpu)->facts;
}

/* Reports what the browser has said since the last call. */
void webgpu_poll(struct gpu *gpu);

/* NULL for one that this back end lacks. */
const char *webgpu_format(enum gpu_format format);
bool webgpu_create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data);
void webgpu_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer);
void webgpu_update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                          const void *bytes, size_t size);
void *webgpu_map(struct gpu *gpu, struct gpu_buffer *stream);
void webgpu_unmap(struct gpu *gpu, struct gpu_buffer *stream);
bool webgpu_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data);
void webgpu_destroy_texture(struct gpu *gpu, struct gpu_texture *texture);
void webgpu_update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                           struct gpu_rectangle area, const uint8_t *rgba, size_t pitch);
void webgpu_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba);

void *webgpu_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key);
void *webgpu_create_sampler(struct gpu *gpu, struct gpu_sampler sampler);
void webgpu_destroy_state(struct gpu *gpu, void *state);

#endif
