/* Passes, draws and dispatches. Each states all that it needs; only the difference goes on. */
#include "gpu/backend.h"

#include "gpu_shader_code.h"

#include <assert.h>
#include <string.h>

static void end_timed_work(struct gpu *gpu, const char *name) {
    struct gpu_timeline *timeline = &gpu->timelines[gpu->slot];
    if (timeline->count == COUNT_OF(timeline->names))
        return;
    timeline->names[timeline->count++] = name;
    gpu->backend->timestamp(gpu, timeline->count);
}

static struct gpu_rectangle whole_target(const struct gpu_pass *pass) {
    const struct gpu_texture *target = pass->color ? pass->color : pass->depth;
    return (struct gpu_rectangle){0, 0, (int32_t)target->width, (int32_t)target->height};
}

/* Its width or height is not positive if they do not meet. */
static struct gpu_rectangle intersect(struct gpu_rectangle a, struct gpu_rectangle b) {
    int32_t x = MAX(a.x, b.x);
    int32_t y = MAX(a.y, b.y);
    return (struct gpu_rectangle){x, y, MIN(a.x + a.width, b.x + b.width) - x,
                                  MIN(a.y + a.height, b.y + b.height) - y};
}

void gpu_set_viewport(struct gpu *gpu, struct gpu_viewport viewport) {
    if (gpu->failure)
        return;
    assert(gpu_in_pass(gpu));
    assert(0 <= viewport.min_depth && viewport.min_depth <= viewport.max_depth &&
           viewport.max_depth <= 1);
    if (viewport.area.width == 0)
        viewport.area = whole_target(&gpu->pass);
    gpu->viewport = viewport;
    gpu->backend->set_viewport(gpu, viewport);
}

void gpu_begin_pass(struct gpu *gpu, const struct gpu_pass *pass) {
    if (gpu->failure)
        return;
    gpu->pass = *pass;
    if (pass->area.width == 0)
        gpu->pass.area = whole_target(pass);
    gpu->bound = (struct gpu_bound){0};
    gpu->stats.passes++;
    gpu->backend->begin_pass(gpu);
    gpu_set_viewport(gpu, (struct gpu_viewport){pass->viewport, .max_depth = 1});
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
    for (size_t i = 0; i < COUNT_OF(gpu->destroyed_targets); i++) {
        gpu_texture_destroy(gpu, gpu->destroyed_targets[i]);
        gpu->destroyed_targets[i] = NULL;
    }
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
            if (texture == gpu->pass.color || texture == gpu->pass.resolve)
                gpu_fail(gpu, bad_argument(gpu->host, "a pass cannot sample its own target"));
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

static struct gpu_targets targets_of(const struct gpu_pass *pass) {
    const struct gpu_texture *target = pass->color ? pass->color : pass->depth;
    return (struct gpu_targets){pass->color ? pass->color->format : GPU_FORMAT_NONE,
                                pass->depth ? pass->depth->format : GPU_FORMAT_NONE,
                                target ? target->samples : 1, pass->mirrored};
}

static struct gpu_pipeline_key key_of(struct gpu_targets targets, const struct gpu_program *program,
                                      struct gpu_state state) {
    return (struct gpu_pipeline_key){program,
                                     state,
                                     (uint8_t)targets.color,
                                     (uint8_t)targets.depth,
                                     (uint8_t)targets.samples,
                                     targets.mirrored};
}

void gpu_draw(struct gpu *gpu, const struct gpu_draw *draw) {
    if (gpu->failure || draw->count == 0)
        return;
    const struct gpu_buffer *counted = draw->indices ? draw->indices : draw->vertices;
    bool is_indirect = counted && counted->kind == GPU_BUFFER_INDIRECT;
    uint32_t read = is_indirect ? GPU_INDIRECT_WORDS : draw->count;
    if (counted && (uint64_t)draw->first + read > counted->count) {
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_GPU_VALIDATION, NOWHERE,
                             "a draw of '%s' runs past its buffer", draw->program->shader->name));
        return;
    }
    struct gpu_rectangle scissor = intersect(gpu->viewport.area, gpu->pass.area);
    if (draw->scissor.width)
        scissor = intersect(scissor, draw->scissor);
    if (scissor.width <= 0 || scissor.height <= 0)
        return;
    struct gpu_pipeline_key key = key_of(targets_of(&gpu->pass), draw->program, draw->state);
    bind_pipeline(gpu, &key);
    bind_resources(gpu, &draw->bindings);
    bind_geometry(gpu, &gpu->bound.vertices, draw->vertices);
    bind_geometry(gpu, &gpu->bound.indices, draw->indices);
    if (memcmp(&scissor, &gpu->bound.scissor, sizeof scissor) != 0)
        gpu->backend->set_scissor(gpu, gpu->bound.scissor = scissor);
    if (gpu->failure)
        return;

    gpu->bound.index_limit = draw->vertices ? draw->vertices->count : draw->index_limit;
    uint32_t instances = MAX(draw->instances, 1);
    if (is_indirect)
        gpu->backend->draw_indirect(gpu, draw->first * counted->stride);
    else
        gpu->backend->draw(gpu, draw->first, draw->count, instances, draw->indices != NULL);
    gpu->stats.draws++;
    gpu->stats.triangles += (uint64_t)(draw->count / 3) * instances;
}

/* Only Vulkan can clear a part of a depth buffer, so every back end draws a triangle over it. */
static struct gpu_draw clearing(const struct gpu_clear *clear, bool has_color) {
    static const struct gpu_program with_color = {&shader_gpu_clear};
    static const struct gpu_program without_color = {&shader_gpu_clear_depth};
    static const struct gpu_blend keep_color = {true, GPU_ZERO, GPU_ONE};
    return (struct gpu_draw){
        .program = has_color ? &with_color : &without_color,
        .state = {.blend = clear->color ? GPU_BLEND_OPAQUE : keep_color,
                  .depth_compare = GPU_ALWAYS,
                  .keep_depth = !clear->depth,
                  .two_sided = true},
        .bindings = {.constants = clear->to_color, .constants_size = sizeof clear->to_color},
        .count = 3};
}

void gpu_clear(struct gpu *gpu, const struct gpu_clear *clear) {
    if (!clear->color && !clear->depth)
        return;
    struct gpu_viewport before = gpu->viewport;
    struct gpu_draw draw = clearing(clear, gpu->pass.color != NULL);
    gpu_set_viewport(gpu, (struct gpu_viewport){before.area, clear->to_depth, clear->to_depth});
    gpu_draw(gpu, &draw);
    gpu_set_viewport(gpu, before);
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

void gpu_prepare_draw(struct gpu *gpu, struct gpu_targets targets,
                      const struct gpu_program *program, struct gpu_state state) {
    struct gpu *maker = gpu->compiler ? gpu->compiler : gpu;
    struct gpu_pipeline_key key = key_of(targets, program, state);
    if (!maker->failure)
        gpu_find_pipeline(maker, &key);
}

void gpu_prepare_clear(struct gpu *gpu, struct gpu_targets targets, const struct gpu_clear *clear) {
    struct gpu_draw draw = clearing(clear, targets.color != GPU_FORMAT_NONE);
    gpu_prepare_draw(gpu, targets, draw.program, draw.state);
}

void gpu_prepare_dispatch(struct gpu *gpu, const struct gpu_program *program) {
    gpu_prepare_draw(gpu, (struct gpu_targets){0}, program, (struct gpu_state){0});
}
