#include "render/renderer.h"

#include <string.h>

enum {
    RADIX_BITS = 11,
    RADIX = 1 << RADIX_BITS,
    LONGEST_SEARCH = 64,
    /* Mixing saves draws and makes pixels dearer, which a larger shape has too many of. */
    MOST_PIXELS_TO_MIX = 96 * 96
};

void sorted_begin(struct frame *frame, const struct viewpoint *from) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const mat4 *clip = &from->view_projection;
    const struct lens *lens = &from->lens;
    for (int i = 0; i < 4; i++) {
        pool->to_grid.m[0][i] = (clip->m[0][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2;
        pool->to_grid.m[1][i] = (clip->m[1][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2;
        pool->to_grid.m[2][i] = -from->view.m[2][i];
    }
    pool->corner_stretch = (vec2){1, 1};
    if (lens->orthographic)
        pool->to_grid.m[2][3] -= lens->near_plane;
    else /* a sphere looks largest in a corner of the picture */
        pool->corner_stretch = (vec2){hypotf(max_float(-lens->low.x, lens->high.x), 1),
                                      hypotf(max_float(-lens->low.y, lens->high.y), 1)};
    pool->cells_a_unit = (vec2){OVERLAP_GRID_SIDE / (lens->high.x - lens->low.x),
                                OVERLAP_GRID_SIDE / (lens->high.y - lens->low.y)};
    w3dr_rectangle viewport = frame->pass->viewport;
    float side = from->kind == VIEW_IN_MIRROR ? 2 * OVERLAP_GRID_SIDE : OVERLAP_GRID_SIDE;
    pool->pixels_a_cell = (float)viewport.width * (float)viewport.height / (side * side);
    pool->forward = from->forward;
    pool->orthographic = lens->orthographic;
    pool->groups.count = pool->shapes.count = 0;
    pool->round++;
}

bool sorted_reserve(struct frame *frame, size_t count) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    return FRAME_ROOM(frame, &pool->shapes, count) &&
           frame_check(frame, array_reserve(frame->host, &pool->order, pool->shapes.count + count));
}

/* Where a shape may lie on the grid: its lowest x and y, and then its highest. */
struct footprint {
    float sides[4];
};

/* That of a shape which reaches behind the eye. */
static const struct footprint anywhere = {{0, 0, OVERLAP_GRID_SIDE, OVERLAP_GRID_SIDE}};

static inline void keep(struct sorted_pool *pool, struct footprint print, float depth,
                        struct sorted_shape shape) {
    const float *sides = print.sides;
    if (min_float(sides[2], sides[3]) < 0 || max_float(sides[0], sides[1]) > OVERLAP_GRID_SIDE)
        return;
    int32_t cells[4];
    for (int i = 0; i < 4; i++)
        cells[i] = (int32_t)clamp(sides[i], 0, OVERLAP_GRID_SIDE - 1);
    shape.cells = (struct cell_rectangle){(uint8_t)cells[0], (uint8_t)MAX(cells[0], cells[2]),
                                          (uint8_t)cells[1], (uint8_t)MAX(cells[1], cells[3])};
    /* Floats that are not negative order as their bits do. */
    depth = max_float(depth, 0);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    uint32_t number = pool->shapes.count++;
    pool->order.items[number] = (uint64_t)~bits << 32 | number;
    pool->shapes.items[number] = shape;
}

/* `nearest` is the depth at which `reach` looks largest. */
static inline struct footprint around(const struct sorted_pool *pool, vec3 at, vec2 reach,
                                      float nearest) {
    if (!pool->orthographic) {
        if (!(nearest > 0))
            return anywhere;
        at = vec3_scale(at, 1 / at.z);
        reach = vec2_scale(reach, 1 / nearest);
    }
    return (struct footprint){{at.x - reach.x, at.y - reach.y, at.x + reach.x, at.y + reach.y}};
}

void sorted_add(struct sorted_pool *pool, struct sphere bounds, struct sorted_shape shape) {
    vec3 at = transform_point(&pool->to_grid, bounds.center);
    vec2 reach = {pool->cells_a_unit.x * pool->corner_stretch.x * bounds.radius,
                  pool->cells_a_unit.y * pool->corner_stretch.y * bounds.radius};
    if (at.z > -bounds.radius)
        keep(pool, around(pool, at, reach, at.z - bounds.radius), at.z, shape);
}

void sorted_add_sprites(struct sorted_pool *pool, const struct flat_point *sprites, uint32_t count,
                        struct sorted_shape first) {
    const float half_diagonal = 0.7072F;
    for (uint32_t i = 0; i < count; i++, first.index++) {
        vec3 at = transform_point(&pool->to_grid, sprites[i].position);
        vec2 reach = vec2_scale(pool->cells_a_unit, fabsf(sprites[i].uv.x) * half_diagonal);
        if (at.z >= 0)
            keep(pool, around(pool, at, reach, at.z), at.z, first);
    }
}

void sorted_add_triangle(struct sorted_pool *pool, const transform *to_grid, const vec3 corners[3],
                         struct sorted_shape shape) {
    vec3 at[3];
    for (int c = 0; c < 3; c++)
        at[c] = transform_point(to_grid, corners[c]);
    if (!(max_float(at[0].z, max_float(at[1].z, at[2].z)) >= 0))
        return;
    float depth = (at[0].z + at[1].z + at[2].z) * (1 / 3.0F);
    if (!pool->orthographic) {
        if (!(min_float(at[0].z, min_float(at[1].z, at[2].z)) > 0)) {
            keep(pool, anywhere, depth, shape);
            return;
        }
        for (int c = 0; c < 3; c++)
            at[c] = vec3_scale(at[c], 1 / at[c].z);
    }
    vec3 low = vec3_min(at[0], vec3_min(at[1], at[2]));
    vec3 high = vec3_max(at[0], vec3_max(at[1], at[2]));
    keep(pool, (struct footprint){{low.x, low.y, high.x, high.y}}, depth, shape);
}

static uint32_t digit_of(uint64_t item, int place) {
    return item >> (32 + place * RADIX_BITS) & (RADIX - 1);
}

/* A radix sort, whose last pass moves the shapes themselves. It is stable, so that triangles of one
 * depth keep the order of their passes. */
static void sort_by_depth(uint64_t *order, uint64_t *spare, uint32_t count,
                          const struct sorted_shape *shapes, struct sorted_shape *sorted) {
    uint32_t starts[3][RADIX] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        for (int place = 0; place < 3; place++)
            starts[place][digit_of(order[i], place)]++;
    uint32_t totals[3] = {0};
    for (uint32_t digit = 0; digit < RADIX; digit++)
        for (int place = 0; place < 3; place++) {
            uint32_t items = starts[place][digit];
            starts[place][digit] = totals[place];
            totals[place] += items;
        }
    for (uint32_t i = 0; i < count; i++)
        spare[starts[0][digit_of(order[i], 0)]++] = order[i];
    for (uint32_t i = 0; i < count; i++)
        order[starts[1][digit_of(spare[i], 1)]++] = spare[i];
    for (uint32_t i = 0; i < count; i++)
        sorted[starts[2][digit_of(order[i], 2)]++] = shapes[(uint32_t)order[i]];
}

static bool can_take(const struct sorted_run *run, uint32_t series, uint64_t image) {
    return run->series == series && (run->images & image || run->image_count < MIXED_IMAGES);
}

/* The earliest of a series from `least` on that has room for an image, or 0. Runs count from 1. */
static uint32_t find_run(const struct sorted_pool *pool, uint32_t series, uint64_t image,
                         uint32_t least) {
    struct run_series known = pool->series.items[series];
    uint32_t run = MAX(least, known.first);
    if (known.last == 0 || run > known.last)
        return 0;
    for (uint32_t end = MIN(known.last, run + LONGEST_SEARCH); run < end; run++)
        if (can_take(&pool->runs.items[run - 1], series, image))
            return run;
    return can_take(&pool->runs.items[known.last - 1], series, image) ? known.last : 0;
}

static uint32_t join_run(struct sorted_pool *pool, const struct sorted_shape *shape,
                         uint32_t least) {
    const struct sorted_group *group = &pool->groups.items[shape->group];
    bool mixes = group->mix && (float)cell_rectangle_area(shape->cells) * pool->pixels_a_cell <=
                                   MOST_PIXELS_TO_MIX;
    uint32_t series = mixes ? pool->groups.count + group->mix - 1 : shape->group;
    uint32_t number = find_run(pool, series, group->image, least + group->keeps_apart);
    if (number == 0) {
        pool->runs.items[pool->runs.count++] = (struct sorted_run){series};
        struct run_series *known = &pool->series.items[series];
        known->last = number = pool->runs.count;
        known->first = known->first ? known->first : number;
    }
    struct sorted_run *run = &pool->runs.items[number - 1];
    run->shapes.count++;
    run->sprite_count += group->has_sprites;
    run->image_count += (group->image & ~run->images) != 0;
    run->images |= group->image;
    return number;
}

bool sorted_arrange(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    uint32_t count = pool->shapes.count;
    uint64_t *spare = count > 0 ? frame_scratch(frame, count, sizeof *spare) : NULL;
    pool->runs.count = 0;
    /* The number of runs wavers from frame to frame, and must not cause an allocation then. */
    if (!spare || !FRAME_ROOM(frame, &pool->arranged, count) ||
        !FRAME_ROOM(frame, &pool->run_of, count) || !FRAME_ROOM(frame, &pool->runs, count))
        return false;
    struct overlap_load load = {0};
    for (uint32_t i = 0; i < count; i++)
        overlap_load_add(&load, pool->shapes.items[i].cells);
    pool->load = load;
    sort_by_depth(pool->order.items, spare, count, pool->shapes.items, pool->arranged.items);
    return true;
}

/* Without merging, a shape can join only the very last run. */
bool sorted_find_runs(struct frame *frame, uint32_t mix_count, uint32_t most_runs) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    bool one_by_one = frame->settings.no_batching;
    bool merges = (pool->groups.count > 1 || pool->groups.items->keeps_apart) && !one_by_one;
    pool->series.count = pool->runs.count = 0;
    if (!frame_check(frame,
                     array_resize(frame->host, &pool->series, pool->groups.count + mix_count) &&
                         (!merges || overlap_grid_clear(frame->host, &pool->grid, &pool->load))))
        return false;
    const struct sorted_shape *shapes = pool->arranged.items;
    for (uint32_t i = 0, count = pool->shapes.count; i < count && pool->runs.count <= most_runs;
         i++) {
        bool breaks = one_by_one && i > 0 && shapes[i].record != shapes[i - 1].record;
        uint32_t run =
            join_run(pool, &shapes[i],
                     merges ? overlap_grid_last(&pool->grid, shapes[i].cells, pool->runs.count)
                            : pool->runs.count + breaks);
        if (merges)
            overlap_grid_mark(&pool->grid, shapes[i].cells, run);
        pool->run_of.items[i] = run - 1;
    }
    return pool->runs.count <= most_runs;
}

void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool) {
    array_free(host, &pool->groups);
    array_free(host, &pool->flat_groups);
    array_free(host, &pool->shapes);
    array_free(host, &pool->arranged);
    array_free(host, &pool->order);
    array_free(host, &pool->run_of);
    array_free(host, &pool->series);
    array_free(host, &pool->runs);
    array_free(host, &pool->grid.cells);
    gpu_buffer_destroy(gpu, pool->triangle_stream);
    gpu_buffer_destroy(gpu, pool->point_stream);
}
