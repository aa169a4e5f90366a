#include "render/material.h"
#include "render/renderer.h"

#include <string.h>

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, LONGEST_SEARCH = 64 };

void sorted_begin(struct frame *frame, const struct viewpoint *from) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const mat4 *clip = &from->view_projection;
    const struct lens *lens = &from->lens;
    for (int i = 0; i < 4; i++) {
        pool->to_grid.m[0][i] = (clip->m[0][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2;
        pool->to_grid.m[1][i] = (clip->m[1][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2;
        pool->to_grid.m[2][i] = -from->view.m[2][i];
    }
    vec2 stretch = {1, 1};
    if (lens->orthographic)
        pool->to_grid.m[2][3] -= lens->near_plane;
    else /* a sphere looks largest in a corner of the picture */
        stretch = (vec2){hypotf(max_float(-lens->low.x, lens->high.x), 1),
                         hypotf(max_float(-lens->low.y, lens->high.y), 1)};
    pool->cells_a_unit = (vec2){stretch.x * OVERLAP_GRID_SIDE / (lens->high.x - lens->low.x),
                                stretch.y * OVERLAP_GRID_SIDE / (lens->high.y - lens->low.y)};
    pool->forward = from->forward;
    pool->orthographic = lens->orthographic;
    pool->groups.count = pool->shapes.count = pool->order.count = pool->runs.count = 0;
    pool->round++;
}

bool sorted_reserve(struct frame *frame, size_t count) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    return FRAME_ROOM(frame, &pool->shapes, count) && FRAME_ROOM(frame, &pool->order, count);
}

static uint8_t cell(float position) {
    return (uint8_t)clamp(position, 0, OVERLAP_GRID_SIDE - 1);
}

void sorted_add(struct sorted_pool *pool, struct sphere bounds, uint32_t group, uint32_t record,
                uint32_t index) {
    vec3 at = transform_point(&pool->to_grid, bounds.center);
    if (!(at.z > -bounds.radius))
        return;
    /* One that reaches behind the eye may be anywhere. */
    struct cell_rectangle cells = {0, OVERLAP_GRID_SIDE - 1, 0, OVERLAP_GRID_SIDE - 1};
    if (pool->orthographic || at.z > bounds.radius) {
        vec2 center = vec2_scale((vec2){at.x, at.y}, pool->orthographic ? 1 : 1 / at.z);
        vec2 reach = vec2_scale(pool->cells_a_unit,
                                bounds.radius / (pool->orthographic ? 1 : at.z - bounds.radius));
        vec2 low = vec2_sub(center, reach);
        vec2 high = vec2_add(center, reach);
        if (high.x < 0 || high.y < 0 || low.x > OVERLAP_GRID_SIDE || low.y > OVERLAP_GRID_SIDE)
            return;
        cells = (struct cell_rectangle){cell(low.x), cell(high.x), cell(low.y), cell(high.y)};
    }
    /* Floats that are not negative order as their bits do. */
    float depth = max_float(at.z, 0);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    pool->order.items[pool->order.count++] = (uint64_t)~bits << 32 | pool->shapes.count;
    pool->shapes.items[pool->shapes.count++] = (struct sorted_shape){group, record, index, cells};
}

/* Stable, so that triangles of one depth keep the order of their passes. Returns the sorted array,
 * which is one of the two. */
static uint64_t *radix_sort(uint64_t *items, uint64_t *spare, uint32_t count) {
    for (int shift = 32; shift < 64; shift += RADIX_BITS) {
        uint32_t starts[RADIX] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[items[i] >> shift & (RADIX - 1)]++;
        for (uint32_t digit = 0, total = 0; digit < RADIX; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (uint32_t i = 0; i < count; i++)
            spare[starts[items[i] >> shift & (RADIX - 1)]++] = items[i];
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

/* The group's earliest run from `least` on, or a new one. Counted from 1. */
static uint32_t choose_run(struct sorted_pool *pool, uint32_t group, uint32_t least) {
    uint32_t *last = &pool->groups.items[group].last_run;
    least = MAX(least + pool->groups.items[group].keeps_apart, 1);
    if (*last < least) {
        pool->runs.items[pool->runs.count++] = (struct sorted_run){group, *last};
        return *last = pool->runs.count;
    }
    uint32_t run = *last;
    for (int step = 0; step < LONGEST_SEARCH && pool->runs.items[run - 1].previous >= least; step++)
        run = pool->runs.items[run - 1].previous;
    return run;
}

/* Without merging, a shape can join only the very last run. */
static bool assign_runs(struct frame *frame, struct sorted_pool *pool, const uint64_t *order) {
    bool merges =
        (pool->groups.count > 1 || pool->groups.items->keeps_apart) && !frame->settings.no_batching;
    /* The number of runs wavers from frame to frame, and must not cause an allocation then. */
    if (!FRAME_ROOM(frame, &pool->runs, pool->shapes.count) ||
        (merges && !frame_check(frame, overlap_grid_clear(frame->host, &pool->grid))))
        return false;
    uint32_t record = 0;
    for (uint32_t i = 0; i < pool->shapes.count; i++) {
        struct sorted_shape *shape = &pool->shapes.items[(uint32_t)order[i]];
        bool breaks = frame->settings.no_batching && shape->record != record;
        uint32_t run = choose_run(pool, shape->group,
                                  merges ? overlap_grid_last(&pool->grid, shape->cells)
                                         : pool->runs.count + breaks);
        if (merges)
            overlap_grid_mark(&pool->grid, shape->cells, run);
        record = shape->record;
        shape->group = run - 1;
        pool->runs.items[run - 1].shapes.count++;
    }
    return true;
}

/* Lists the meshes' triangles in one stream and the flat shapes in another, run after run. */
static void upload_runs(struct frame *frame, struct sorted_pool *pool, const uint64_t *order) {
    uint32_t mesh_total = 0;
    uint32_t flat_total = 0;
    for (struct sorted_run *run = pool->runs.items; run < pool->runs.items + pool->runs.count;
         run++) {
        uint32_t *total = pool->groups.items[run->group].bucket ? &mesh_total : &flat_total;
        *total += run->shapes.count;
        run->shapes = (struct range){*total - run->shapes.count};
    }
    struct sorted_corners *triangles = NULL;
    uint32_t *points = NULL;
    if (frame_stream(frame, &pool->triangle_stream, GPU_BUFFER_STRUCTURED, sizeof *triangles))
        triangles = gpu_map(frame->gpu, pool->triangle_stream, mesh_total);
    if (frame_stream(frame, &pool->point_stream, GPU_BUFFER_STRUCTURED, sizeof *points))
        points = gpu_map(frame->gpu, pool->point_stream, flat_total);
    for (uint32_t i = 0; triangles && points && i < pool->shapes.count; i++) {
        const struct sorted_shape *shape = &pool->shapes.items[(uint32_t)order[i]];
        struct sorted_run *run = &pool->runs.items[shape->group];
        const struct batch *batch = pool->groups.items[run->group].batch;
        uint32_t at = run->shapes.first + run->shapes.count++;
        if (!batch) {
            points[at] = shape->index;
            continue;
        }
        const uint32_t *corners = batch->shapes[shape->index].vertices;
        triangles[at] = (struct sorted_corners){shape->record, corners[0], corners[1], corners[2]};
    }
    if (triangles)
        gpu_unmap(frame->gpu, pool->triangle_stream);
    if (points)
        gpu_unmap(frame->gpu, pool->point_stream);
}

const uint64_t *sorted_arrange(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    uint32_t count = pool->shapes.count;
    uint64_t *spare = count > 0 ? frame_scratch(frame, count, sizeof *spare) : NULL;
    if (!spare)
        return NULL;
    const uint64_t *order = radix_sort(pool->order.items, spare, count);
    return assign_runs(frame, pool, order) ? order : NULL;
}

void sorted_draw(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const uint64_t *order = sorted_arrange(frame);
    if (!order)
        return;
    upload_runs(frame, pool, order);
    for (uint32_t i = 0; i < pool->runs.count; i++) {
        struct range shapes = pool->runs.items[i].shapes;
        const struct sorted_group *group = &pool->groups.items[pool->runs.items[i].group];
        if (!group->bucket) {
            flat_draw(frame, group->flat_material, pool->point_stream, shapes);
            continue;
        }
        struct mesh_draw mesh;
        material_prepare(frame, group->bucket, group->batch, &mesh);
        mesh.draw.bindings.buffers[SLOT_SORTED_TRIANGLES] = pool->triangle_stream;
        mesh.constants.first = shapes.first;
        mesh.draw.count = shapes.count * 3;
        gpu_draw(frame->gpu, &mesh.draw);
    }
}

void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool) {
    array_free(host, &pool->groups);
    array_free(host, &pool->flat_groups);
    array_free(host, &pool->shapes);
    array_free(host, &pool->order);
    array_free(host, &pool->runs);
    array_free(host, &pool->grid.cells);
    gpu_buffer_destroy(gpu, pool->triangle_stream);
    gpu_buffer_destroy(gpu, pool->point_stream);
}
