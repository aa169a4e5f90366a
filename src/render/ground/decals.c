/* Each decal is drawn on the cells that it touches, so it fits any slope. A batch is one draw. */
#include "render/ground/gpu_ground.h"

#include "shader_code.h"

static const struct gpu_program programs[] = {{&shader_decal}, {&shader_decal_shrouded}};

enum { WIDEST_IN_CELLS = 103 }; /* as in the game */
#define SCORCH_LIFT 0.0625F
#define SHADOW_LIFT 0.1F
/* To the middle of the gap between two marks of the texture. */
#define SCORCH_UV_REACH 0.1875F

struct footprint {
    struct range columns, rows;
};

static struct range cells_along(float center, float reach, uint32_t samples) {
    reach = min_float(reach, WIDEST_IN_CELLS * TERRAIN_CELL_SIZE / 2.0F);
    float last = (float)samples - 1;
    uint32_t first = (uint32_t)clamp(floorf((center - reach) / TERRAIN_CELL_SIZE), 0, last);
    uint32_t end = (uint32_t)clamp(ceilf((center + reach) / TERRAIN_CELL_SIZE), (float)first, last);
    return (struct range){first, end - first};
}

static vec2 center_on_grid(const struct frame *frame, const struct decal *decal) {
    return vec2_sub(decal->center, terrain_grid_of(frame_ground(frame)).origin);
}

static struct footprint footprint_of(const struct frame *frame, const struct decal *decal) {
    const struct ground *ground = frame_ground(frame);
    vec2 center = center_on_grid(frame, decal);
    if (decal->only_without_sun_shadows && frame->constants.cascade_count > 0)
        return (struct footprint){0};
    return (struct footprint){cells_along(center.x, decal->reach.x, ground->width),
                              cells_along(center.y, decal->reach.y, ground->height)};
}

static struct decal_cell *write_cells(const struct frame *frame, const struct decal *decal,
                                      float lift, struct decal_cell *to) {
    struct footprint footprint = footprint_of(frame, decal);
    vec2 center = center_on_grid(frame, decal);
    vec2 east = vec2_scale((vec2){decal->u_axis.x, decal->v_axis.x}, TERRAIN_CELL_SIZE);
    vec2 north = vec2_scale((vec2){decal->u_axis.y, decal->v_axis.y}, TERRAIN_CELL_SIZE);
    for (uint32_t row = footprint.rows.first; row < range_end(footprint.rows); row++)
        for (uint32_t column = footprint.columns.first; column < range_end(footprint.columns);
             column++) {
            vec2 corner =
                vec2_sub(vec2_scale((vec2){(float)column, (float)row}, TERRAIN_CELL_SIZE), center);
            vec2 offset = {vec2_dot(corner, decal->u_axis), vec2_dot(corner, decal->v_axis)};
            *to++ = (struct decal_cell){offset, decal->uv, east,          north,
                                        column, row,       decal->lowest, lift};
        }
    return to;
}

/* Gives the number of cells. */
static uint32_t upload_cells(struct frame *frame, const struct decal_batch *batch) {
    const struct decal *decals = frame->list->ground.decals.items;
    struct gpu_buffer *stream = frame->renderer->ground.decal_stream;
    uint64_t total = 0;
    for (uint32_t i = batch->decals.first; i < range_end(batch->decals); i++) {
        struct footprint footprint = footprint_of(frame, &decals[i]);
        total += (uint64_t)footprint.columns.count * footprint.rows.count;
    }
    struct decal_cell *cells =
        total ? gpu_map(frame->gpu, stream, (uint32_t)MIN(total, UINT32_MAX)) : NULL;
    if (!cells)
        return 0;
    for (uint32_t i = batch->decals.first; i < range_end(batch->decals); i++)
        cells = write_cells(frame, &decals[i],
                            batch->kind == DECAL_SCORCH ? SCORCH_LIFT : SHADOW_LIFT, cells);
    gpu_unmap(frame->gpu, stream);
    return (uint32_t)total;
}

static struct gpu_state state_of(const struct frame *frame, enum decal_kind kind) {
    return (struct gpu_state){kind == DECAL_SHADOW  ? GPU_BLEND_MULTIPLY
                              : kind == DECAL_ADDED ? GPU_BLEND_ADDITIVE_BY_ALPHA
                                                    : GPU_BLEND_ALPHA,
                              .keep_depth = true, .depth_bias = GPU_BIAS_NEARER,
                              .wireframe = frame->pass->wireframe};
}

static void draw_batch(struct frame *frame, const struct decal_batch *batch) {
    struct ground_constants constants;
    struct gpu_draw draw;
    ground_draw_begin(frame, frame->camera, &constants, &draw);
    draw.count = 6 * upload_cells(frame, batch);
    if (draw.count == 0)
        return;
    struct gpu_sampler *sampler = &draw.bindings.samplers[GROUND_SLOT_SURFACE_SAMPLER];
    sampler->clamp_u = sampler->clamp_v = true;
    constants.tint = batch->tint;
    if (batch->kind == DECAL_SCORCH) {
        ground_light_as_mark(&constants);
        constants.uv_reach = SCORCH_UV_REACH;
    } else if (batch->kind != DECAL_SHADOW) {
        constants.flags = batch->kind == DECAL_ADDED ? GROUND_UNLIT | GROUND_ADDS : GROUND_UNLIT;
        constants.uv_reach = 0.5F;
    } else {
        constants.flags = GROUND_UNLIT | GROUND_MULTIPLIES;
        constants.uv_reach = FLT_MAX;
        /* A smaller level would carry the shadow out to the rim, and so over whole cells. */
        sampler->filter = GPU_FILTER_TOP_LEVEL;
    }
    /* A shadow multiplies what is shrouded already. */
    draw.program = &programs[frame->shroud && batch->kind == DECAL_SCORCH];
    draw.state = state_of(frame, batch->kind);
    draw.bindings.textures[GROUND_SLOT_SURFACE] =
        frame_texture(frame, surface_texture(&batch->surface), TEXTURE_PLAIN);
    draw.bindings.buffers[GROUND_SLOT_INSTANCES] = frame->renderer->ground.decal_stream;
    gpu_draw(frame->gpu, &draw);
}

void decals_draw(struct frame *frame, enum decal_kind kind) {
    struct range batches = frame->pass->ground.decal_batches;
    for (uint32_t i = batches.first; i < range_end(batches); i++)
        if (frame->list->ground.decal_batches.items[i].kind == kind)
            draw_batch(frame, &frame->list->ground.decal_batches.items[i]);
}

void decals_warm_up(struct frame *frame) {
    static const enum decal_kind kinds[] = {DECAL_SCORCH, DECAL_SHADOW, DECAL_BLENDED, DECAL_ADDED};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        warm_up_in_view(frame, &programs[0], state_of(frame, kinds[i]));
    warm_up_in_view(frame, &programs[1], state_of(frame, DECAL_SCORCH));
}
