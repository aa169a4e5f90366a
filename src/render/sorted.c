#include "render/material.h"
#include "render/renderer.h"

#include <string.h>

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, LONGEST_SEARCH = 64 };

void sorted_begin(struct frame *frame, const struct viewpoint *from) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const mat4 *clip = &from->view_projection;
    for (int i = 0; i < 4; i++) {
        pool->to_grid.m[0][i] = (clip->m[0][i] + clip->m[3][i]) * SORT_GRID / 2;
        pool->to_grid.m[1][i] = (clip->m[1][i] + clip->m[3][i]) * SORT_GRID / 2;
        pool->to_grid.m[2][i] = clip->m[3][i];
    }
    /* A sphere looks largest in a corner of the picture. */
    vec2 zoom = {vec3_length(vec3_of_vec4(mat4_row(clip, 0))),
                 vec3_length(vec3_of_vec4(mat4_row(clip, 1)))};
    pool->cells_a_unit = vec2_scale((vec2){hypotf(zoom.x, 1), hypotf(zoom.y, 1)}, SORT_GRID / 2.0F);
    pool->forward = from->forward;
    pool->groups.count = pool->triangles.count = pool->order.count = pool->runs.count = 0;
    pool->sprite_vertices.count = pool->sprite_spans.count = 0;
    pool->sprites_refused = false;
}

bool sorted_reserve(struct frame *frame, size_t triangle_count) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    size_t total = pool->triangles.count + triangle_count;
    return frame_check(frame, array_reserve(frame->host, &pool->triangles, total) &&
                                  array_reserve(frame->host, &pool->order, total));
}

bool sorted_open_group(struct frame *frame, struct sorted_group group, size_t triangle_count,
                       uint32_t *index) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    *index = pool->groups.count;
    return frame_check(frame, array_push(frame->host, &pool->groups, group)) &&
           sorted_reserve(frame, triangle_count);
}

static uint8_t cell(float position) {
    return (uint8_t)clamp(position, 0, SORT_GRID - 1);
}

void sorted_add(struct sorted_pool *pool, struct sphere bounds, uint32_t group, uint32_t instance,
                uint32_t corner) {
    vec3 at = transform_point(&pool->to_grid, bounds.center);
    struct sorted_triangle triangle = {group, instance, corner, 0, SORT_GRID - 1, 0, SORT_GRID - 1};
    if (at.z > bounds.radius) {
        vec2 center = {at.x / at.z, at.y / at.z};
        vec2 reach = vec2_scale(pool->cells_a_unit, bounds.radius / (at.z - bounds.radius));
        vec2 low = vec2_sub(center, reach);
        vec2 high = vec2_add(center, reach);
        if (high.x < 0 || high.y < 0 || low.x > SORT_GRID || low.y > SORT_GRID)
            return;
        triangle = (struct sorted_triangle){group,        instance,    corner,      cell(low.x),
                                            cell(high.x), cell(low.y), cell(high.y)};
    } else if (!(at.z > -bounds.radius)) {
        return;
    }
    /* Floats that are not negative order as their bits do. */
    float depth = max_float(at.z, 0);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    pool->order.items[pool->order.count++] = (uint64_t)~bits << 32 | pool->triangles.count;
    pool->triangles.items[pool->triangles.count++] = triangle;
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

static uint32_t last_run_under(const struct sorted_pool *pool, const struct sorted_triangle *on) {
    uint32_t last = 0;
    for (uint32_t y = on->bottom; y <= on->top; y++)
        for (uint32_t x = on->left; x <= on->right; x++)
            last = MAX(last, pool->cells.items[y * SORT_GRID + x]);
    return last;
}

static void cover(struct sorted_pool *pool, const struct sorted_triangle *on, uint32_t run) {
    for (uint32_t y = on->bottom; y <= on->top; y++)
        for (uint32_t x = on->left; x <= on->right; x++)
            pool->cells.items[y * SORT_GRID + x] = run;
}

/* The group's earliest run from `least` on, or a new one. Counted from 1; 0 when out of memory. */
static uint32_t choose_run(const struct host *host, struct sorted_pool *pool, uint32_t group,
                           uint32_t least) {
    uint32_t *last = &pool->groups.items[group].last_run;
    if (*last < MAX(least, 1))
        return array_push(host, &pool->runs, (struct sorted_run){group, *last})
                   ? *last = pool->runs.count
                   : 0;
    uint32_t run = *last;
    for (int step = 0; step < LONGEST_SEARCH && pool->runs.items[run - 1].previous >= MAX(least, 1);
         step++)
        run = pool->runs.items[run - 1].previous;
    return run;
}

static bool assign_runs(struct frame *frame, struct sorted_pool *pool, const uint64_t *order) {
    bool merges = pool->groups.count > 1 && !frame->desc.no_batching;
    pool->cells.count = 0;
    /* The number of runs wavers from frame to frame, and must not cause an allocation then. */
    if (!array_resize(frame->host, &pool->cells, merges ? SORT_GRID * SORT_GRID : 0) ||
        !array_reserve(frame->host, &pool->runs, pool->triangles.count))
        return false;
    /* Merging costs by area, so it stops where thousands of triangles each fill the picture. */
    int64_t cells_left = 1000 * SORT_GRID * SORT_GRID + (int64_t)256 * pool->triangles.count;
    uint32_t instance = 0;
    for (uint32_t i = 0; i < pool->triangles.count; i++) {
        struct sorted_triangle *triangle = &pool->triangles.items[(uint32_t)order[i]];
        cells_left -=
            (triangle->right - triangle->left + 1) * (triangle->top - triangle->bottom + 1);
        merges &= cells_left > 0;
        bool breaks = frame->desc.no_batching && triangle->instance != instance;
        uint32_t run =
            choose_run(frame->host, pool, triangle->group,
                       merges ? last_run_under(pool, triangle) : pool->runs.count + breaks);
        if (run == 0)
            return false;
        if (merges)
            cover(pool, triangle, run);
        instance = triangle->instance;
        triangle->group = run - 1;
        pool->runs.items[run - 1].triangles.count++;
    }
    return true;
}

struct listed_triangle {
    uint32_t instance, first_index;
};

static bool is_sprite_run(const struct sorted_pool *pool, const struct sorted_run *run) {
    return !pool->groups.items[run->group].bucket;
}

/* Writes the meshes' triangles to one stream and the sprites' to another, run after run. */
static void upload_runs(struct frame *frame, struct sorted_pool *pool, const uint64_t *order) {
    uint32_t totals[2] = {0};
    for (uint32_t i = 0; i < pool->runs.count; i++) {
        struct index_range *range = &pool->runs.items[i].triangles;
        uint32_t *total = &totals[is_sprite_run(pool, &pool->runs.items[i])];
        *total += range->count;
        *range = (struct index_range){*total - range->count};
    }
    struct listed_triangle *listed = NULL;
    struct sprite_vertex *vertices = NULL;
    if (frame_stream(frame, &pool->triangle_stream, GPU_BUFFER_STRUCTURED, sizeof *listed))
        listed = gpu_map(frame->gpu, pool->triangle_stream, totals[0]);
    if (frame_stream(frame, &pool->sprite_stream, GPU_BUFFER_VERTEX, sizeof *vertices))
        vertices = gpu_map(frame->gpu, pool->sprite_stream, totals[1] * 3);
    for (uint32_t i = 0; listed && vertices && i < pool->triangles.count; i++) {
        const struct sorted_triangle *triangle = &pool->triangles.items[(uint32_t)order[i]];
        struct sorted_run *run = &pool->runs.items[triangle->group];
        size_t at = run->triangles.first + run->triangles.count++;
        if (is_sprite_run(pool, run))
            memcpy(&vertices[at * 3], &pool->sprite_vertices.items[triangle->corner],
                   3 * sizeof *vertices);
        else
            listed[at] = (struct listed_triangle){triangle->instance, triangle->corner};
    }
    if (listed)
        gpu_unmap(frame->gpu, pool->triangle_stream);
    if (vertices)
        gpu_unmap(frame->gpu, pool->sprite_stream);
}

void sorted_draw(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    uint32_t count = pool->triangles.count;
    uint64_t *spare = count > 0 ? frame_scratch(frame, count, sizeof *spare) : NULL;
    if (!spare)
        return;
    const uint64_t *order = radix_sort(pool->order.items, spare, count);
    if (!frame_check(frame, assign_runs(frame, pool, order)))
        return;
    upload_runs(frame, pool, order);
    for (uint32_t i = 0; i < pool->runs.count; i++) {
        struct index_range range = pool->runs.items[i].triangles;
        const struct sorted_group *group = &pool->groups.items[pool->runs.items[i].group];
        if (!group->bucket) {
            sprites_draw(frame, &group->sprite,
                         (struct index_range){range.first * 3, range.count * 3});
            continue;
        }
        struct mesh_draw mesh;
        material_prepare(frame, group->bucket, group->batch, &mesh);
        mesh.draw.bindings.buffers[SLOT_SORTED_TRIANGLES] = pool->triangle_stream;
        mesh.constants.first = range.first;
        mesh.draw.count = range.count * 3;
        gpu_draw(frame->gpu, &mesh.draw);
    }
}

void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool) {
    array_free(host, &pool->groups);
    array_free(host, &pool->triangles);
    array_free(host, &pool->order);
    array_free(host, &pool->runs);
    array_free(host, &pool->cells);
    array_free(host, &pool->sprite_vertices);
    array_free(host, &pool->sprite_spans);
    gpu_buffer_destroy(gpu, pool->triangle_stream);
    gpu_buffer_destroy(gpu, pool->sprite_stream);
}
