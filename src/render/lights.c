#include "render/renderer.h"

enum { MAX_GRID_SIDE = 128, MEAN_CELLS_A_LIGHT = 64 };

struct cell_range {
    uint32_t left, bottom, right, top;
};

static uint32_t cell_at(const struct frame_constants *constants, float offset) {
    return (uint32_t)clamp(offset * constants->light_grid_scale, 0,
                           (float)constants->light_grid_side - 1);
}

static struct cell_range cells_of(const struct frame_constants *constants,
                                  const struct local_light *light) {
    vec2 at = vec2_sub((vec2){light->position.x, light->position.y}, constants->light_grid_origin);
    float reach = light->outer_radius;
    return (struct cell_range){cell_at(constants, at.x - reach), cell_at(constants, at.y - reach),
                               cell_at(constants, at.x + reach), cell_at(constants, at.y + reach)};
}

/* Lays out as fine a grid as keeps the lists short. Returns their total length. */
static uint64_t lay_out(struct frame_constants *constants, const struct light_grid *grid) {
    box extent = BOX_EMPTY;
    for (uint32_t i = 0; i < grid->light_count; i++) {
        const struct local_light *light = &grid->lights[i];
        float reach = light->outer_radius < LIGHT_EVERYWHERE ? light->outer_radius : 0;
        extent = box_union(extent, box_around(light->position, reach));
    }
    float side = max_float(max_float(extent.max.x - extent.min.x, extent.max.y - extent.min.y), 1);
    constants->light_grid_origin = (vec2){extent.min.x, extent.min.y};
    for (constants->light_grid_side = MAX_GRID_SIDE;; constants->light_grid_side /= 2) {
        constants->light_grid_scale = (float)constants->light_grid_side / side;
        uint64_t total = 0;
        for (uint32_t i = 0; i < grid->light_count; i++) {
            struct cell_range range = cells_of(constants, &grid->lights[i]);
            total += (uint64_t)(range.right - range.left + 1) * (range.top - range.bottom + 1);
        }
        if (total <= (uint64_t)grid->light_count * MEAN_CELLS_A_LIGHT)
            return total;
    }
}

static bool fill_cells(struct frame *frame, struct light_grid *grid) {
    struct frame_constants *constants = &frame->constants;
    uint64_t total = lay_out(constants, grid);
    uint32_t side = constants->light_grid_side;
    uint32_t heads = side * side + 1;
    grid->cells.count = 0;
    /* Room for any layout of these lights, so that moving them never allocates. */
    if (!array_reserve(frame->host, &grid->cells,
                       MAX_GRID_SIDE * MAX_GRID_SIDE + 1 +
                           (size_t)grid->light_count * MEAN_CELLS_A_LIGHT) ||
        !array_resize(frame->host, &grid->cells, heads + (size_t)total))
        return false;
    /* The first round counts. The second fills each list from its end, leaving its start. */
    uint32_t *cells = grid->cells.items;
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < grid->light_count; i++) {
            struct cell_range range = cells_of(constants, &grid->lights[i]);
            for (uint32_t y = range.bottom; y <= range.top; y++)
                for (uint32_t x = range.left; x <= range.right; x++)
                    if (round == 0)
                        cells[y * side + x]++;
                    else
                        cells[--cells[y * side + x]] = i;
        }
        for (uint32_t cell = 0, end = heads; round == 0 && cell < heads; cell++)
            cells[cell] = end += cells[cell];
    }
    return true;
}

void lights_prepare(struct frame *frame) {
    const struct pass_lights *lights = &frame->pass->lights;
    struct frame_constants *constants = &frame->constants;
    constants->ambient = vec3_saturate(vec3_add(lights->ambient, lights->lights_ambient));
    constants->directional_count = lights->directional_count;
    for (uint32_t i = 0; i < lights->directional_count; i++) {
        constants->to_light[i] = vec4_of(lights->directional[i].to_light, 0);
        constants->light_color[i] = vec4_of(lights->directional[i].color, 0);
        constants->infantry_light_color[i] = vec4_of(lights->directional[i].infantry_color, 0);
    }
    if (lights->local.count == 0)
        return;
    struct light_grid *grid = &frame->renderer->lights;
    grid->lights = frame->list->local_lights.items + lights->local.first;
    grid->light_count = lights->local.count;
    if (!frame_check(frame, fill_cells(frame, grid))) {
        constants->light_grid_side = 0;
        return;
    }
    frame_upload(frame, &grid->light_stream, GPU_BUFFER_STRUCTURED, grid->lights, grid->light_count,
                 sizeof *grid->lights);
    FRAME_UPLOAD(frame, &grid->cell_stream, &grid->cells);
}

bool lights_may_reach(const struct frame *frame, struct sphere bounds) {
    const uint32_t *cells = frame->renderer->lights.cells.items;
    uint32_t side = frame->constants.light_grid_side;
    struct cell_range range =
        cells_of(&frame->constants, &(struct local_light){bounds.center, bounds.radius});
    for (uint32_t y = range.bottom; y <= range.top; y++)
        if (cells[y * side + range.left] != cells[y * side + range.right + 1])
            return true;
    return false;
}

void frame_bind_lighting(const struct frame *frame, struct gpu_bindings *bindings) {
    bindings->textures[SLOT_SHADOW_MAP] = frame->shadow_map;
    bindings->samplers[SLOT_SHADOW_SAMPLER] = (struct gpu_sampler){GPU_FILTER_COMPARE, true, true};
    if (frame->constants.light_grid_side > 0) {
        bindings->buffers[SLOT_LOCAL_LIGHTS] = frame->renderer->lights.light_stream;
        bindings->buffers[SLOT_LIGHT_GRID] = frame->renderer->lights.cell_stream;
    }
}

void light_grid_free(const struct host *host, struct gpu *gpu, struct light_grid *grid) {
    array_free(host, &grid->cells);
    gpu_buffer_destroy(gpu, grid->light_stream);
    gpu_buffer_destroy(gpu, grid->cell_stream);
}
