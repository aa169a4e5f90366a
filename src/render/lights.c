#include "render/renderer.h"

#define EVERYWHERE 1e18F

enum { MAX_GRID_SIDE = 128, MEAN_CELLS_A_LIGHT = 64 };

static float strength(vec4 color) {
    return vec4_dot(color, color);
}

/* Keeps them in falling order of strength, after the first `fixed`. */
static void add_directional(struct frame_constants *constants, uint32_t fixed, vec3 travel,
                            vec3 color, float infantry_scale) {
    uint32_t at = constants->directional_count;
    if (vec3_is_zero(travel) || vec3_is_zero(color))
        return;
    for (; at > fixed && strength(constants->light_color[at - 1]) < strength(vec4_of(color, 0));
         at--)
        if (at < DIRECTIONAL_LIGHTS) {
            constants->to_light[at] = constants->to_light[at - 1];
            constants->light_color[at] = constants->light_color[at - 1];
            constants->infantry_light_color[at] = constants->infantry_light_color[at - 1];
        }
    if (at == DIRECTIONAL_LIGHTS)
        return;
    constants->to_light[at] = vec4_of(vec3_normalize(vec3_scale(travel, -1)), 0);
    constants->light_color[at] = vec4_of(color, 0);
    constants->infantry_light_color[at] =
        vec4_of(infantry_scale == 1 ? color : vec3_saturate(vec3_scale(color, infantry_scale)), 0);
    constants->directional_count = MIN(constants->directional_count + 1, DIRECTIONAL_LIGHTS);
}

static struct local_light local_light_of(const w3dr_light_desc *desc) {
    bool bounded = desc->outer_radius > 0;
    return (struct local_light){
        .position = desc->position,
        .outer_radius = bounded ? min_float(desc->outer_radius, EVERYWHERE) : EVERYWHERE,
        .color = vec3_of_color(desc->color),
        .inner_radius = bounded ? min_float(desc->inner_radius, EVERYWHERE) : EVERYWHERE,
        .ambient = vec3_of_color(desc->ambient),
        .falloff = desc->type == W3DR_LIGHT_POINT ? FALLOFF_POINT : FALLOFF_EVEN,
        .axis = vec3_normalize(desc->direction),
        .cos_rim = desc->type != W3DR_LIGHT_SPOT
                       ? -2
                       : cosf(radians(desc->spot_angle_deg != 0 ? desc->spot_angle_deg : 45))};
}

/* The original's plain scene works out what reaches the world's origin, and lights everything by
 * that. Only a point light is then applied to each vertex as well. */
static void fold_at_origin(struct frame_constants *constants, const struct local_light *light) {
    float span = vec3_length(light->position);
    vec3 travel = vec3_normalize(vec3_scale(light->position, -1));
    float share = span > light->outer_radius ? 0
                  : span <= light->inner_radius
                      ? 1
                      : (light->outer_radius - span) / (light->outer_radius - light->inner_radius);
    if (light->cos_rim >= -1)
        share = saturate(share * (vec3_dot(travel, light->axis) - light->cos_rim) /
                         (1 - light->cos_rim));
    constants->ambient = vec3_add_scaled(constants->ambient, light->ambient, share);
    if (light->falloff == FALLOFF_POINT)
        return;
    if (vec3_length(light->color) <= 0.5F)
        constants->ambient = vec3_add_scaled(constants->ambient, light->color, share);
    else
        add_directional(constants, 0, travel, vec3_scale(light->color, share), 1);
}

/* Zero Hour drops such a light whole, with its ambient part. */
static bool is_too_dim(const w3dr_light_desc *desc) {
    return desc->type != W3DR_LIGHT_GLOW &&
           max_float(desc->color.r, max_float(desc->color.g, desc->color.b)) < 0.05F;
}

static bool collect(struct frame *frame, struct light_grid *grid) {
    const struct lights *lights = &frame->scene->lights;
    struct frame_constants *constants = &frame->constants;
    constants->ambient = frame->scene->ambient;
    for (uint32_t i = 0; lights->has_map && i < MAP_LIGHTS; i++)
        add_directional(constants, 1, lights->map.directions[i], lights->map.colors[i],
                        lights->map.infantry_scale);
    if (lights->has_map)
        constants->ambient = vec3_add(constants->ambient, lights->map.ambient);
    bool as_original = frame->desc.look == W3DR_LOOK_CLASSIC && !lights->has_map;
    grid->lights.count = 0;
    for (uint32_t i = 0; i < lights->handles.generations.count; i++) {
        if (!handles_in_use(&lights->handles, i))
            continue;
        w3dr_light_desc desc = light_at(&lights->slots.items[i], frame->scene->time);
        if (as_original && is_too_dim(&desc))
            continue;
        struct local_light light = local_light_of(&desc);
        if (desc.type == W3DR_LIGHT_DIRECTIONAL) {
            constants->ambient = vec3_add(constants->ambient, light.ambient);
            add_directional(constants, lights->has_map, desc.direction, light.color, 1);
            continue;
        }
        if (as_original && desc.type != W3DR_LIGHT_GLOW)
            fold_at_origin(constants, &light);
        if (!(as_original && desc.type == W3DR_LIGHT_SPOT) &&
            !array_push(frame->host, &grid->lights, light))
            return false;
    }
    constants->ambient = vec3_saturate(constants->ambient);
    return true;
}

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
    for (uint32_t i = 0; i < grid->lights.count; i++) {
        const struct local_light *light = &grid->lights.items[i];
        float reach = light->outer_radius < EVERYWHERE ? light->outer_radius : 0;
        extent = box_union(extent, box_around(light->position, reach));
    }
    float side = max_float(max_float(extent.max.x - extent.min.x, extent.max.y - extent.min.y), 1);
    constants->light_grid_origin = (vec2){extent.min.x, extent.min.y};
    for (constants->light_grid_side = MAX_GRID_SIDE;; constants->light_grid_side /= 2) {
        constants->light_grid_scale = (float)constants->light_grid_side / side;
        uint64_t total = 0;
        for (uint32_t i = 0; i < grid->lights.count; i++) {
            struct cell_range range = cells_of(constants, &grid->lights.items[i]);
            total += (uint64_t)(range.right - range.left + 1) * (range.top - range.bottom + 1);
        }
        if (total <= (uint64_t)grid->lights.count * MEAN_CELLS_A_LIGHT)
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
                           (size_t)grid->lights.count * MEAN_CELLS_A_LIGHT) ||
        !array_resize(frame->host, &grid->cells, heads + (size_t)total))
        return false;
    /* The first round counts. The second fills each list from its end, leaving its start. */
    uint32_t *cells = grid->cells.items;
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < grid->lights.count; i++) {
            struct cell_range range = cells_of(constants, &grid->lights.items[i]);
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
    struct light_grid *grid = &frame->renderer->lights;
    if (!frame_check(frame, collect(frame, grid)) || grid->lights.count == 0 ||
        !frame_check(frame, fill_cells(frame, grid))) {
        frame->constants.light_grid_side = 0;
        return;
    }
    FRAME_UPLOAD(frame, &grid->light_stream, &grid->lights);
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
    array_free(host, &grid->lights);
    array_free(host, &grid->cells);
    gpu_buffer_destroy(gpu, grid->light_stream);
    gpu_buffer_destroy(gpu, grid->cell_stream);
}
