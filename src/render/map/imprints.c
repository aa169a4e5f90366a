/* Scorch marks and shadow decals. Each is drawn on the cells that it touches, so it fits any slope;
 * all that share a texture are one draw. */
#include "render/map/map_renderer.h"

#include "game/map/ground.h"
#include "shader_code.h"

enum { WIDEST_IN_CELLS = 103 }; /* as in the game */
#define SCORCH_LIFT 0.0625F
#define DECAL_LIFT 0.1F
/* To the middle of the gap between two marks of the texture. */
#define SCORCH_UV_REACH 0.1875F

static const struct gpu_program program = {&shader_imprint};

struct span {
    uint32_t first, end;
};

/* An imprint in view, and its cells. */
struct footprint {
    struct imprint imprint;
    struct span columns, rows;
};

struct footprints {
    struct footprint *items;
    uint32_t count;
    uint64_t cell_count;
};

static struct span span_of(const struct map_file *file, float center, float reach,
                           uint32_t samples) {
    reach = min_float(reach, WIDEST_IN_CELLS * MAP_CELL_SIZE / 2);
    int first = grid_line(file, floorf((center - reach) / MAP_CELL_SIZE));
    int end = grid_line(file, ceilf((center + reach) / MAP_CELL_SIZE));
    return (struct span){MIN((uint32_t)MAX(first, 0), samples - 1),
                         MIN((uint32_t)MAX(end, 0), samples - 1)};
}

static void add_if_seen(const struct frame *frame, struct footprints *footprints,
                        struct imprint imprint) {
    const struct scene_map *map = map_of(frame->scene);
    struct footprint footprint = {
        imprint, span_of(&map->file, imprint.center.x, imprint.reach.x, map->file.width),
        span_of(&map->file, imprint.center.y, imprint.reach.y, map->file.height)};
    box bounds = {{grid_position(&map->file, footprint.columns.first),
                   grid_position(&map->file, footprint.rows.first), map->bounds.min.z},
                  {grid_position(&map->file, footprint.columns.end),
                   grid_position(&map->file, footprint.rows.end),
                   max_float(map->bounds.max.z, imprint.lowest) + 1}};
    if (!frustum_meets_box(&frame->camera.frustum, bounds))
        return;
    footprints->items[footprints->count++] = footprint;
    footprints->cell_count += (uint64_t)(footprint.columns.end - footprint.columns.first) *
                              (footprint.rows.end - footprint.rows.first);
}

static struct imprint_cell *write_cells(const struct map_file *file,
                                        const struct footprint *footprint, float lift,
                                        struct imprint_cell *to) {
    const struct imprint *imprint = &footprint->imprint;
    vec2 east = vec2_scale((vec2){imprint->u_axis.x, imprint->v_axis.x}, MAP_CELL_SIZE);
    vec2 north = vec2_scale((vec2){imprint->u_axis.y, imprint->v_axis.y}, MAP_CELL_SIZE);
    for (uint32_t row = footprint->rows.first; row < footprint->rows.end; row++)
        for (uint32_t column = footprint->columns.first; column < footprint->columns.end;
             column++) {
            vec2 corner = vec2_sub((vec2){grid_position(file, column), grid_position(file, row)},
                                   imprint->center);
            vec2 offset = {vec2_dot(corner, imprint->u_axis), vec2_dot(corner, imprint->v_axis)};
            *to++ = (struct imprint_cell){offset, imprint->uv,     east, north, column,
                                          row,    imprint->lowest, lift};
        }
    return to;
}

static void draw_footprints(struct frame *frame, struct map_renderer *renderer,
                            const struct footprints *footprints, float lift,
                            const struct ground_surface *surface, struct gpu_draw *draw) {
    if (footprints->cell_count == 0)
        return;
    uint32_t count = (uint32_t)MIN(footprints->cell_count, UINT32_MAX);
    struct imprint_cell *cells = gpu_map(frame->gpu, renderer->imprint_cells, count);
    if (!cells)
        return;
    for (uint32_t i = 0; i < footprints->count; i++)
        cells = write_cells(&renderer->map->file, &footprints->items[i], lift, cells);
    gpu_unmap(frame->gpu, renderer->imprint_cells);

    draw->program = &program;
    draw->state.keep_depth = true;
    draw->state.depth_bias = GPU_BIAS_NEARER;
    draw->bindings.samplers[0].clamp_u = draw->bindings.samplers[0].clamp_v = true;
    draw->bindings.textures[GROUND_SLOT_SURFACE] =
        frame_texture(frame, surface_texture(surface), TEXTURE_PLAIN);
    draw->bindings.buffers[GROUND_SLOT_INSTANCES] = renderer->imprint_cells;
    draw->count = 6 * count;
    gpu_draw(frame->gpu, draw);
}

void scorches_draw(struct frame *frame, struct map_renderer *renderer) {
    const struct scorches *scorches = &renderer->map->scorches;
    if (scorches->marks.count == 0)
        return;
    struct footprints seen = {frame_scratch(frame, scorches->marks.count, sizeof *seen.items)};
    /* The older ones lie on top. */
    for (uint32_t i = scorches->marks.count; seen.items && i-- > 0;)
        add_if_seen(frame, &seen, scorch_imprint(&scorches->marks.items[i]));

    struct ground_constants constants;
    struct gpu_draw draw;
    ground_draw_begin(frame, renderer, &frame->camera, &constants, &draw);
    ground_light_as_mark(&constants);
    constants.uv_reach = SCORCH_UV_REACH;
    draw.state.blend = GPU_BLEND_ALPHA;
    draw_footprints(frame, renderer, &seen, SCORCH_LIFT, &scorches->surface, &draw);
}

static void draw_decal_group(struct frame *frame, struct map_renderer *renderer,
                             const struct decal_group *group) {
    struct footprints seen = {frame_scratch(frame, group->decals.count, sizeof *seen.items)};
    bool has_sun_shadows = frame->constants.cascade_count > 0;
    for (uint32_t i = 0; seen.items && i < group->decals.count; i++) {
        const struct decal *decal = &group->decals.items[i];
        struct imprint imprint;
        if (!(decal->only_without_sun_shadows && has_sun_shadows) &&
            decal_imprint(frame->scene, decal, &imprint))
            add_if_seen(frame, &seen, imprint);
    }

    struct ground_constants constants;
    struct gpu_draw draw;
    ground_draw_begin(frame, renderer, &frame->camera, &constants, &draw);
    constants.flags = GROUND_UNLIT | GROUND_MULTIPLIES;
    constants.uv_reach = FLT_MAX;
    draw.state.blend = GPU_BLEND_MULTIPLY;
    /* A smaller level would carry the shadow out to the rim, and so over whole cells. */
    draw.bindings.samplers[0].filter = GPU_FILTER_TOP_LEVEL;
    draw_footprints(frame, renderer, &seen, DECAL_LIFT, &group->surface, &draw);
}

void decals_draw(struct frame *frame, struct map_renderer *renderer) {
    const struct marks *marks = marks_of(frame->scene);
    if (!(renderer->map->layers & W3DR_LAYER_DECALS) || !renderer->map->settings.use_shadow_decals)
        return;
    for (uint32_t i = 0; i < marks->decal_groups.count; i++)
        if (marks->decal_groups.items[i].decals.count > 0)
            draw_decal_group(frame, renderer, &marks->decal_groups.items[i]);
}
