/* Passes, draws and dispatches. Each states all that it needs; only the difference goes on. */
#include "gpu/backend.h"

#include <string.h>

static void end_timed_work(struct gpu *gpu, const char *name) {
    struct gpu_timeline *timeline = &gpu->timelines[gpu->slot];
    if (timeline->count == COUNT_OF(timeline->names))
        return;
    timeline->names[timeline->count++] = name;
    gpu->backend->timestamp(gpu, timeline->count);
}

void gpu_begin_pass(struct gpu *gpu, const struct gpu_pass *pass) {
    if (gpu->failure)
        return;
    gpu->pass = *pass;
    if (pass->viewport.width == 0) {
        const struct gpu_texture *target = pass->color ? pass->color : pass->depth;
        gpu->pass.viewport =
            (struct gpu_rectangle){0, 0, (int32_t)target->width, (int32_t)target->height};
    }
    gpu->bound = (struct gpu_bound){0};
    gpu->stats.passes++;
    gpu->backend->begin_pass(gpu);
    if (pass->constants) {
        gpu->backend->write_constants(gpu, 0, pass->constants, pass->constants_size);
        gpu->stats.frame_constant_writes++;
    }
}

void gpu_end_pass(struct gpu *gpu) {
    if (!gpu_in_pass(gpu))
        return;
    gpu->backend->end_pass(gpu);
    end_timed_work(gpu, gpu->pass.name);
    gpu->pass = (struct gpu_pass){0};
}

static void bind_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key) {
    struct gpu_pipeline_entry *bound = &gpu->bound.pipeline;
    if (bound->pipeline && memcmp(&bound->key, key, sizeof *key) == 0)
        return;
    *bound = (struct gpu_pipeline_entry){*key, gpu_find_pipeline(gpu, key)};
    if (bound->pipeline)
        gpu->backend->bind_pipeline(gpu, bound->pipeline);
    gpu->stats.binds++;
}

static void bind_resources(struct gpu *gpu, const struct gpu_bindings *bindings) {
    struct gpu_bound *bound = &gpu->bound;
    for (uint32_t i = 0; i < GPU_TEXTURE_SLOTS; i++) {
        struct gpu_texture *texture = bindings->textures[i] ? bindings->textures[i] : gpu->white;
        if (texture != bound->textures[i]) {
            gpu->backend->bind_texture(gpu, i, bound->textures[i] = texture);
            gpu->stats.binds++;
        }
    }
    for (uint32_t i = 0; i < GPU_BUFFER_SLOTS; i++) {
        struct gpu_buffer *buffer = bindings->buffers[i] ? bindings->buffers[i] : gpu->zeros;
        if (buffer != bound->buffers[i]) {
            gpu->backend->bind_buffer(gpu, i, bound->buffers[i] = buffer);
            gpu->stats.binds++;
        }
    }
    for (uint32_t i = 0; i < GPU_SAMPLER_SLOTS; i++) {
        void *sampler = gpu_find_sampler(gpu, bindings->samplers[i]);
        if (sampler && sampler != bound->samplers[i]) {
            gpu->backend->bind_sampler(gpu, i, bound->samplers[i] = sampler);
            gpu->stats.binds++;
        }
    }
    if (bindings->constants) {
        gpu->backend->write_constants(gpu, 1, bindings->constants, bindings->constants_size);
        gpu->stats.draw_constant_writes++;
    }
}

static void bind_geometry(struct gpu *gpu, struct gpu_buffer **bound, struct gpu_buffer *buffer) {
    if (buffer && buffer != *bound) {
        gpu->backend->bind_geometry(gpu, *bound = buffer);
        gpu->stats.binds++;
    }
}

static struct gpu_pipeline_key key_of(const struct gpu_pass *pass, const struct gpu_draw *draw) {
    const struct gpu_texture *target = pass->color ? pass->color : pass->depth;
    return (struct gpu_pipeline_key){
        .program = draw->program,
        .state = draw->state,
        .color_format = (uint8_t)(pass->color ? pass->color->format : GPU_FORMAT_NONE),
        .depth_format = (uint8_t)(pass->depth ? pass->depth->format : GPU_FORMAT_NONE),
        .samples = (uint8_t)(target ? target->samples : 1),
        .clockwise_front = pass->mirrored};
}

void gpu_draw(struct gpu *gpu, const struct gpu_draw *draw) {
    if (gpu->failure || draw->count == 0)
        return;
    const struct gpu_buffer *counted = draw->indices ? draw->indices : draw->vertices;
    if (counted && (uint64_t)draw->first + draw->count > counted->count) {
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_GPU_VALIDATION, NOWHERE,
                             "a draw of '%s' runs past its buffer", draw->program->shader->name));
        return;
    }
    struct gpu_pipeline_key key = key_of(&gpu->pass, draw);
    bind_pipeline(gpu, &key);
    bind_resources(gpu, &draw->bindings);
    bind_geometry(gpu, &gpu->bound.vertices, draw->vertices);
    bind_geometry(gpu, &gpu->bound.indices, draw->indices);
    struct gpu_rectangle scissor = draw->scissor.width ? draw->scissor : gpu->pass.viewport;
    if (memcmp(&scissor, &gpu->bound.scissor, sizeof scissor) != 0)
        gpu->backend->set_scissor(gpu, gpu->bound.scissor = scissor);
    if (gpu->failure)
        return;

    gpu->bound.index_limit = draw->vertices ? draw->vertices->count : draw->index_limit;
    uint32_t instances = MAX(draw->instances, 1);
    gpu->backend->draw(gpu, draw->first, draw->count, instances, draw->indices != NULL);
    gpu->stats.draws++;
    gpu->stats.triangles += (uint64_t)(draw->count / 3) * instances;
}

void gpu_dispatch(struct gpu *gpu, const struct gpu_dispatch *dispatch) {
    if (gpu->failure || dispatch->groups == 0)
        return;
    gpu->bound = (struct gpu_bound){0};
    bind_pipeline(gpu, &(struct gpu_pipeline_key){.program = dispatch->program});
    bind_resources(gpu, &dispatch->bindings);
    if (gpu->failure)
        return;
    gpu->backend->dispatch(gpu, dispatch->writable, dispatch->groups);
    gpu->stats.dispatches++;
    end_timed_work(gpu, dispatch->name);
}
