/* From the queue to quads, and from those to draws. */
#include "base/diagnostic.h"
#include "render/renderer.h"
#include "shader_code.h"

#include <stdlib.h>
#include <string.h>

static const struct gpu_program maths[] = {{&shader_dazzle_layer},
                                           {&shader_dazzle_layer_multisampled}};
static const struct gpu_program sprites = {&shader_dazzle};

#define LARGEST_GENERATED_GLARE 2.0F

enum { MOST_QUADS = 1 << 23 };

static bool is_billboard(const struct frame *frame) {
    return frame->pass->dazzles.style == W3DR_DAZZLE_BILLBOARD;
}

static bool add_flares(const struct host *host, struct dazzle_layer *layer,
                       const struct dazzle_type *type) {
    for (uint32_t i = 0; i < type->lensflare->flare_count; i++) {
        const w3dr_flare *flare = &type->lensflare->flares[i];
        vec4 uv = {flare->uv[0], flare->uv[1], flare->uv[2], flare->uv[3]};
        struct layer_flare made = {type->has_flare_atlas ? uv : (vec4){0, 0, 1, 1},
                                   vec3_of_color(flare->color), flare->location, flare->size};
        if (!array_push(host, &layer->flares, made))
            return false;
    }
    return true;
}

/* At the default size of 100 screens, the generated sprite's core would be all that one sees. */
static vec2 glare_scale_of(const struct dazzle_type *type) {
    vec2 scale = {type->keys.glare_scale_x, type->keys.glare_scale_y};
    float longer = max_float(fabsf(scale.x), fabsf(scale.y));
    return type->has_own_glare || longer <= LARGEST_GENERATED_GLARE
               ? scale
               : vec2_scale(scale, LARGEST_GENERATED_GLARE / longer);
}

/* A part that can never show gets no quads. */
static bool add_type(struct frame *frame, const struct dazzle_type *type, uint32_t index,
                     uint32_t count, float elapsed_ms) {
    struct dazzle_layer *layer = &frame->renderer->dazzles;
    const w3dr_dazzle_type *keys = &type->keys;
    bool has_halo = !is_billboard(frame) && keys->halo_intensity > 0;
    bool has_glare = is_billboard(frame) || keys->glare_intensity > 0;
    uint32_t flares =
        has_glare && !is_billboard(frame) && type->lensflare ? type->lensflare->flare_count : 0;
    layer->types.items[index] =
        (struct layer_type){dazzle_curve_of(keys),
                            vec3_of_color(keys->glare_color),
                            powf(saturate(keys->history_weight), elapsed_ms),
                            vec3_of_color(keys->halo_color),
                            keys->radius,
                            glare_scale_of(type),
                            {keys->halo_scale_x, keys->halo_scale_y},
                            NO_QUAD,
                            NO_QUAD,
                            NO_QUAD,
                            layer->flares.count << 9 | flares};
    const struct quad_batch parts[] = {
        {true, type->halo_texture, index, PART_HALO, 0, has_halo ? count : 0},
        {is_billboard(frame), type->glare_texture, index, PART_GLARE, 0, has_glare ? count : 0},
        {false, type->flare_texture, index, PART_FLARES, 0,
         (uint32_t)MIN((uint64_t)count * flares, UINT32_MAX)}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].count > 0 && !array_push(frame->host, &layer->batches, parts[i]))
            return false;
    return flares == 0 || add_flares(frame->host, layer, type);
}

static uint64_t state_of(const struct quad_batch *batch) {
    return (uint64_t)!batch->tests_depth << 32 | batch->texture->resource.slot;
}

static int by_state(const void *left, const void *right) {
    return (state_of(left) > state_of(right)) - (state_of(left) < state_of(right));
}

/* Gives every batch its place among the quads. Returns how many those are. */
static uint64_t lay_out(struct dazzle_layer *layer) {
    if (layer->batches.count > 1)
        qsort(layer->batches.items, layer->batches.count, sizeof *layer->batches.items, by_state);
    uint64_t total = 0;
    for (uint32_t i = 0; i < layer->batches.count; i++) {
        struct quad_batch *batch = &layer->batches.items[i];
        struct layer_type *type = &layer->types.items[batch->type];
        uint32_t *firsts[] = {&type->first_halo, &type->first_glare, &type->first_flare};
        *firsts[batch->part] = batch->first = (uint32_t)total;
        total += batch->count;
    }
    return total;
}

static void make_room_for_quads(struct frame *frame, struct dazzle_layer *layer, uint32_t count) {
    static const uint32_t corners[6] = {0, 1, 3, 0, 3, 2};
    if (layer->quads && layer->quad_indices && count <= layer->quad_capacity)
        return;
    frame_fit_buffer(frame, &layer->quads, GPU_BUFFER_WRITABLE, &layer->quad_capacity, count,
                     sizeof(struct dazzle_quad));
    gpu_buffer_destroy(frame->gpu, layer->quad_indices);
    layer->quad_indices = NULL;
    uint32_t *indices = memory_resize(frame->host, NULL, layer->quad_capacity, sizeof corners);
    if (!frame_check(frame, indices != NULL))
        return;
    for (uint32_t i = 0; i < layer->quad_capacity * 6; i++)
        indices[i] = i / 6 * 4 + corners[i % 6];
    layer->quad_indices =
        gpu_buffer_create(frame->gpu, &(struct gpu_buffer_desc){GPU_BUFFER_INDEX, sizeof *indices,
                                                                layer->quad_capacity * 6, indices});
    memory_free(frame->host, indices);
}

static struct layer_constants constants_of(const struct frame *frame) {
    const struct pass *pass = frame->pass;
    const struct viewpoint *camera = frame->camera;
    const mat4 *projection = &camera->projection;
    vec2 size = {(float)pass->viewport.width, (float)pass->viewport.height};
    float longer = max_float(size.x, size.y);
    struct layer_constants constants = {
        .eye = camera->position,
        .count = pass->dazzles.queued.count,
        .look = camera->forward,
        .is_billboard = is_billboard(frame),
        .screen_unit = {longer / size.x, longer / size.y},
        .pixel_shift = camera->pixel_shift,
        .zoom = {projection->m[0][0], projection->m[1][1]},
        .viewport_size = size,
        .viewport_origin = frame->constants.viewport_origin,
        .depth_range = {pass->min_depth, pass->max_depth},
        .depth_of_distance = {-projection->m[2][2], projection->m[2][3], -projection->m[3][2],
                              projection->m[3][3]},
        .near_plane = camera->lens.near_plane,
        .tests_depth = pass->dazzles.tests_depth && pass->can_read_depth,
        .first = pass->dazzles.queued.first};
    memcpy(constants.view_projection, &camera->view_projection, sizeof(mat4));
    return constants;
}

static bool list_types(struct frame *frame, struct dazzle_layer *layer, float elapsed_ms) {
    const struct dazzle_queue *queue = &frame->list->dazzles;
    const uint32_t *counts = queue->counts.items + frame->pass->dazzles.first_count;
    layer->batches.count = layer->flares.count = 0;
    if (!array_resize(frame->host, &layer->types, queue->types->count))
        return false;
    for (uint32_t i = 0; i < queue->types->count; i++)
        if (counts[i] > 0 && !add_type(frame, &queue->types->items[i], i, counts[i], elapsed_ms))
            return false;
    return true;
}

void dazzles_begin_frame(struct frame *frame) {
    struct dazzle_layer *layer = &frame->renderer->dazzles;
    if (frame->list->dazzles.queued.count == 0)
        return;
    FRAME_UPLOAD(frame, &layer->dazzle_stream, &frame->list->dazzles.queued);
    FRAME_UPLOAD(frame, &layer->detail_stream, &frame->list->dazzles.details);
}

void dazzles_make_quads(struct frame *frame, const struct step *step) {
    struct dazzle_layer *layer = &frame->renderer->dazzles;
    struct afterglow_memory *memory = afterglows_of_pass(frame, step);
    layer->batches.count = 0;
    if (!memory || !frame_check(frame, list_types(frame, layer,
                                                  afterglows_take_elapsed_ms(memory, frame->pass))))
        return;
    struct layer_constants constants = constants_of(frame);
    uint64_t quads = lay_out(layer);
    if (quads > MOST_QUADS || constants.count > UINT16_MAX * DAZZLE_GROUP_SIZE) {
        frame_fail(frame, report(frame->host, DIAGNOSTIC_OVER_LIMIT, NOWHERE,
                                 "a pass draws at most 4 million dazzles, of 8 million quads"));
        return;
    }
    make_room_for_quads(frame, layer, (uint32_t)quads);
    FRAME_UPLOAD(frame, &layer->type_stream, &layer->types);
    FRAME_UPLOAD(frame, &layer->flare_stream, &layer->flares);

    struct gpu_dispatch dispatch = {
        "dazzle maths",
        &maths[constants.tests_depth && frame->canvas.samples > 1],
        {.textures = {[SLOT_DAZZLE_IMAGE] = constants.tests_depth ? frame->canvas.depth : NULL},
         .buffers = {[SLOT_DAZZLES] = layer->dazzle_stream,
                     [SLOT_DAZZLE_TYPES] = layer->type_stream,
                     [SLOT_DAZZLE_DETAILS] = layer->detail_stream,
                     [SLOT_FLARES] = layer->flare_stream},
         .constants = &constants,
         .constants_size = sizeof constants},
        {[SLOT_MADE_QUADS] = layer->quads, [SLOT_AFTERGLOWS] = memory->buffer},
        (constants.count + DAZZLE_GROUP_SIZE - 1) / DAZZLE_GROUP_SIZE};
    gpu_dispatch(frame->gpu, &dispatch);
}

static struct gpu_state state_of_quads(bool are_billboards, bool tests_depth) {
    return (struct gpu_state){are_billboards ? GPU_BLEND_ADDITIVE_BY_ALPHA : GPU_BLEND_ADDITIVE,
                              tests_depth ? GPU_LESS_EQUAL : GPU_ALWAYS, true, .two_sided = true};
}

static void draw_quads(struct frame *frame, const struct quad_batch *batch, uint32_t count) {
    const struct dazzle_layer *layer = &frame->renderer->dazzles;
    struct quad_constants constants = {batch->first, is_billboard(frame)};
    struct gpu_sampler sampler = frame_sampler(frame, batch->texture);
    if (sampler.filter == GPU_FILTER_ANISOTROPIC) /* they face the screen */
        sampler.filter = GPU_FILTER_TRILINEAR;
    struct gpu_draw draw = {
        &sprites,
        state_of_quads(is_billboard(frame), batch->tests_depth),
        {.textures = {[SLOT_DAZZLE_IMAGE] = frame_texture(frame, batch->texture, TEXTURE_PLAIN)},
         .buffers = {[SLOT_FLARES] = layer->flare_stream, [SLOT_QUADS] = layer->quads},
         .samplers = {[SLOT_DAZZLE_IMAGE] = sampler},
         .constants = &constants,
         .constants_size = sizeof constants},
        .indices = layer->quad_indices};
    uint32_t step = frame->settings.no_batching ? 1 : count;
    draw.count = step * 6;
    for (; constants.first < batch->first + count; constants.first += step)
        gpu_draw(frame->gpu, &draw);
}

void dazzles_draw(struct frame *frame) {
    const struct dazzle_layer *layer = &frame->renderer->dazzles;
    for (uint32_t i = 0; i < layer->batches.count;) {
        const struct quad_batch *first = &layer->batches.items[i];
        uint32_t count = 0;
        for (; i < layer->batches.count && by_state(first, &layer->batches.items[i]) == 0; i++)
            count += layer->batches.items[i].count;
        draw_quads(frame, first, count);
    }
}

void dazzle_layer_free(const struct host *host, struct gpu *gpu, struct dazzle_layer *layer) {
    struct gpu_buffer *buffers[] = {layer->dazzle_stream, layer->type_stream, layer->detail_stream,
                                    layer->flare_stream,  layer->quads,       layer->quad_indices};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gpu_buffer_destroy(gpu, buffers[i]);
    array_free(host, &layer->types);
    array_free(host, &layer->flares);
    array_free(host, &layer->batches);
}

void dazzles_warm_up(struct frame *frame) {
    gpu_prepare_dispatch(frame->gpu, &maths[0]);
    gpu_prepare_dispatch(frame->gpu, &maths[frame->settings.msaa > 1]);
    for (int i = 0; i < 4; i++)
        warm_up_in_view(frame, &sprites, state_of_quads(i & 2, i & 1));
}
