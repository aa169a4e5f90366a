#include "render/renderer.h"

#include <string.h>

enum {
    MOST_RADIX_BITS = 12,
    LONGEST_SEARCH = 64,
    /* Mixing saves draws and makes pixels dearer, which a larger shape has too many of. */
    MOST_PIXELS_TO_MIX = 96 * 96
};

/* Moves the shapes from one array to the other in the order of one digit of their keys. */
static void sort_by_digit(const struct sorted_shape *from, struct sorted_shape *to, uint32_t count,
                          uint32_t *starts, uint32_t lowest, uint32_t shift, uint32_t mask) {
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
        uint32_t shapes = starts[digit];
        starts[digit] = total;
        total += shapes;
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[(from[i].key - lowest) >> shift & mask]++] = from[i];
}

/* A radix sort, which is stable, so that triangles of one depth keep the order of their passes. The
 * keys of a far view differ in few enough bits for two digits. It also sums up the load. */
static void sort_by_depth(struct sorted_pool *pool) {
    uint32_t bits = 1;
    while (bits < 32 && (pool->highest_key - pool->lowest_key) >> bits)
        bits++;
    uint32_t count = pool->shapes.count;
    uint32_t digits = bits <= 2 * MOST_RADIX_BITS && count >= 1 << MOST_RADIX_BITS ? 2 : 4;
    uint32_t width = (bits + digits - 1) / digits;
    uint32_t mask = (1U << width) - 1;
    uint32_t starts[2 << MOST_RADIX_BITS];
    memset(starts, 0, (digits << width) * sizeof *starts);
    struct overlap_load load = {0};
    for (const struct sorted_shape *shape = pool->shapes.items; shape < pool->shapes.items + count;
         shape++) {
        overlap_load_add(&load, shape->cells);
        for (uint32_t i = 0, key = shape->key - pool->lowest_key; i < digits; i++, key >>= width)
            starts[(i << width) + (key & mask)]++;
    }
    pool->load = load;
    struct sorted_shape *arrays[2] = {pool->shapes.items, pool->spare.items};
    for (uint32_t i = 0; i < digits; i++)
        sort_by_digit(arrays[i % 2], arrays[1 - i % 2], count, starts + (i << width),
                      pool->lowest_key, i * width, mask);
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
    /* Two series that take turns are the rule, and no branch could guess whose this is. */
    run += pool->runs.items[run - 1].series != series;
    for (uint32_t end = MIN(known.last, run + LONGEST_SEARCH); run <= end; run++)
        if (can_take(&pool->runs.items[run - 1], series, image))
            return run;
    return can_take(&pool->runs.items[known.last - 1], series, image) ? known.last : 0;
}

static uint32_t join_run(struct sorted_pool *pool, const struct sorted_shape *shape,
                         uint32_t least) {
    const struct sorted_group *group = &pool->groups.items[shape->id.group];
    bool mixes = group->mix && (float)cell_rectangle_area(shape->cells) * pool->pixels_a_cell <=
                                   MOST_PIXELS_TO_MIX;
    uint32_t series = mixes ? pool->groups.count + group->mix - 1 : shape->id.group;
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
    pool->runs.count = 0;
    /* The number of runs wavers from frame to frame, and must not cause an allocation then. */
    if (count == 0 || !FRAME_ROOM(frame, &pool->spare, count) ||
        !FRAME_ROOM(frame, &pool->runs, count))
        return false;
    sort_by_depth(pool);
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
    struct sorted_shape *shapes = pool->shapes.items;
    for (uint32_t i = 0, count = pool->shapes.count; i < count && pool->runs.count <= most_runs;
         i++) {
        bool breaks = one_by_one && i > 0 && shapes[i].id.record != shapes[i - 1].id.record;
        uint32_t run =
            join_run(pool, &shapes[i],
                     merges ? overlap_grid_last(&pool->grid, shapes[i].cells, pool->runs.count)
                            : pool->runs.count + breaks);
        if (merges)
            overlap_grid_mark(&pool->grid, shapes[i].cells, run);
        shapes[i].run = run - 1;
    }
    return pool->runs.count <= most_runs;
}

void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool) {
    array_free(host, &pool->groups);
    array_free(host, &pool->flat_groups);
    array_free(host, &pool->shapes);
    array_free(host, &pool->spare);
    array_free(host, &pool->series);
    array_free(host, &pool->runs);
    array_free(host, &pool->grid.cells);
    gpu_buffer_destroy(gpu, pool->triangle_stream);
    gpu_buffer_destroy(gpu, pool->point_stream);
}
