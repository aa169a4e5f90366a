#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

static const struct gpu_program program = {&shader_afterglow_copy};

static void forget_lost_targets(const struct frame *frame, struct afterglows *afterglows) {
    for (uint32_t i = afterglows->memories.count; i-- > 0;) {
        struct afterglow_memory *memory = &afterglows->memories.items[i];
        if (!memory->target ||
            resource_is_current(frame->renderer->resources, memory->target_slot, memory->target))
            continue;
        gpu_buffer_destroy(frame->gpu, memory->buffer);
        *memory = afterglows->memories.items[--afterglows->memories.count];
    }
}

static struct afterglow_memory *find_memory(struct frame *frame, const struct step *step) {
    struct afterglows *afterglows = &frame->view->afterglows;
    struct afterglow_memory wanted = {0};
    if (step->target)
        wanted =
            (struct afterglow_memory){step->target->resource.serial, step->target->resource.slot};
    for (const struct step *earlier = frame->list->steps.items; earlier < step; earlier++)
        wanted.rank += earlier->kind == STEP_PASS && earlier->target == step->target;
    for (uint32_t i = 0; i < afterglows->memories.count; i++) {
        struct afterglow_memory *memory = &afterglows->memories.items[i];
        if (memory->target == wanted.target && memory->rank == wanted.rank)
            return memory;
    }
    forget_lost_targets(frame, afterglows);
    return FRAME_PUSH(frame, &afterglows->memories, wanted)
               ? &afterglows->memories.items[afterglows->memories.count - 1]
               : NULL;
}

static void grow(struct frame *frame, struct afterglow_memory *memory, uint32_t count) {
    struct gpu_buffer *old = memory->buffer;
    struct afterglow_copy_constants constants = {memory->capacity};
    memory->buffer = NULL;
    frame_fit_buffer(frame, &memory->buffer, GPU_BUFFER_WRITABLE, &memory->capacity, count,
                     sizeof(struct afterglow));
    if (old && memory->buffer)
        gpu_dispatch(frame->gpu,
                     &(struct gpu_dispatch){"dazzle maths",
                                            &program,
                                            {.buffers = {[SLOT_OLD_AFTERGLOWS] = old},
                                             .constants = &constants,
                                             .constants_size = sizeof constants},
                                            {[SLOT_AFTERGLOWS] = memory->buffer},
                                            (constants.count + AFTERGLOW_GROUP_SIZE - 1) /
                                                AFTERGLOW_GROUP_SIZE});
    gpu_buffer_destroy(frame->gpu, old);
}

struct afterglow_memory *afterglows_of_pass(struct frame *frame, const struct step *step) {
    struct afterglow_memory *memory = find_memory(frame, step);
    uint32_t count = frame->renderer->resources->afterglows.generations.count;
    if (memory && (!memory->buffer || count > memory->capacity))
        grow(frame, memory, count);
    return memory;
}

float afterglows_take_elapsed_ms(struct afterglow_memory *memory, const struct pass *pass) {
    uint32_t at = 0;
    while (at + 1 < REMEMBERED_CLOCKS && memory->last_frames[at].clock != pass->clock)
        at++;
    uint64_t last = memory->last_frames[at].clock == pass->clock ? memory->last_frames[at].time : 0;
    memmove(memory->last_frames + 1, memory->last_frames, at * sizeof *memory->last_frames);
    memory->last_frames[0].clock = pass->clock;
    memory->last_frames[0].time = pass->time;
    return (float)MAX(pass->time - last, 1);
}

void afterglows_free(const struct host *host, struct gpu *gpu, struct afterglows *afterglows) {
    for (uint32_t i = 0; i < afterglows->memories.count; i++)
        gpu_buffer_destroy(gpu, afterglows->memories.items[i].buffer);
    array_free(host, &afterglows->memories);
}

void afterglows_warm_up(struct frame *frame) {
    gpu_prepare_dispatch(frame->gpu, &program);
}
