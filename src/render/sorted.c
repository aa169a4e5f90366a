#include "render/renderer.h"

enum {
    LONGEST_SEARCH = 64,
    /* Mixing saves draws and makes pixels dearer, which a larger shape has too many of. */
    MOST_PIXELS_TO_MIX = 96 * 96
};

/* Copies places in the order of one byte of their keys, given how many have each value. */
static inline void sort_by_byte(const struct sorted_place *from, struct sorted_place *to,
                                uint32_t count, uint32_t starts[256], uint32_t shift) {
    for (uint32_t value = 0, total = 0; value < 256; value++) {
        uint32_t places = starts[value];
        starts[value] = total;
        total += places;
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & 255]++] = from[i];
}

/* A radix sort, which is stable, so that triangles of one depth keep the order of their passes.
 * Counted from the lowest, the keys of a far view differ in only three bytes. */
static struct sorted_place *sort_by_depth(struct sorted_place *places, uint32_t count) {
    uint32_t lowest = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++)
        lowest = MIN(lowest, places[i].key);
    uint32_t counts[4][256] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = places[i].key -= lowest;
        for (uint32_t byte = 0; byte < 4; byte++)
            counts[byte][key >> 8 * byte & 255]++;
    }
    struct sorted_place *halves[2] = {places, places + count};
    int sorted = 0;
    for (uint32_t byte = 0; byte < 4; byte++)
        if (counts[byte][0] < count) {
            sort_by_byte(halves[sorted], halves[!sorted], count, counts[byte], 8 * byte);
            sorted = !sorted;
        }
    return halves[sorted];
}

static struct overlap_load load_of(const struct sorted_pool *pool) {
    struct overlap_load load = {0};
    for (uint32_t i = 0; i < pool->shapes.count; i++)
        overlap_load_add(&load, pool->shapes.items[i].cells);
    return load;
}

static bool can_take(const struct sorted_run *run, uint32_t series, uint64_t image) {
    return run->series == series && (run->images & image || run->image_count < MIXED_IMAGES);
}

/* The earliest of a series from `least` on that has room for an image. Runs count from 1. */
static uint32_t find_run(struct sorted_pool *pool, uint32_t series, uint64_t image,
                         uint32_t least) {
    struct run_series *known = &pool->series.items[series];
    if (known->last > 0 && least <= known->last) {
        for (uint32_t run = least; run <= MIN(known->last, least + LONGEST_SEARCH); run++)
            if (can_take(&pool->runs.items[run - 1], series, image))
                return run;
        if (can_take(&pool->runs.items[known->last - 1], series, image))
            return known->last;
    }
    pool->runs.items[pool->runs.count++] = (struct sorted_run){series};
    known->first = known->first ? known->first : pool->runs.count;
    return known->last = pool->runs.count;
}

static uint32_t take_run(struct sorted_pool *pool, uint32_t series, uint64_t image,
                         uint32_t least) {
    uint32_t number = find_run(pool, series, image, least);
    struct sorted_run *run = &pool->runs.items[number - 1];
    run->image_count += (image & ~run->images) != 0;
    run->images |= image;
    return number;
}

/* Two series that take turns are the rule, so a shape's run is the first that it may join or the
 * next. No branch could guess which. */
static inline uint32_t join_run(struct sorted_pool *pool, const struct sorted_group *group,
                                uint32_t series, uint32_t least) {
    struct sorted_run *runs = pool->runs.items;
    struct run_series known = pool->series.items[series];
    uint32_t number = MAX(least, known.first);
    bool is_begun = number - 1 < known.last;
    if (is_begun)
        number += runs[number - 1].series != series;
    if (!is_begun || runs[number - 1].series != series || group->image & ~runs[number - 1].images)
        number = take_run(pool, series, group->image, number);
    runs[number - 1].shapes.count++;
    runs[number - 1].sprite_count += group->has_sprites;
    return number;
}

bool sorted_arrange(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    uint32_t count = pool->shapes.count;
    pool->runs.count = 0;
    /* The number of runs wavers from frame to frame, and must not cause an allocation then. */
    if (count == 0 || !FRAME_ROOM(frame, &pool->runs, count))
        return false;
    pool->load = load_of(pool);
    pool->order = sort_by_depth(pool->places.items, count);
    return true;
}

static void merge_runs(struct sorted_pool *pool, uint32_t most_runs) {
    const struct overlap_grid grid = pool->grid;
    uint32_t most_cells_to_mix =
        (uint32_t)min_float(MOST_PIXELS_TO_MIX / pool->pixels_a_cell, UINT16_MAX);
    for (uint32_t i = 0, count = pool->shapes.count; i < count && pool->runs.count <= most_runs;
         i++) {
        const struct sorted_shape *shape = sorted_shape_at(pool, i);
        const struct sorted_group *group = &pool->groups.items[shape->id.group];
        bool mixes = group->mix && cell_rectangle_area(shape->cells) <= most_cells_to_mix;
        struct overlap_window window = overlap_window_of(&grid, shape->cells);
        uint32_t run =
            join_run(pool, group, mixes ? pool->groups.count + group->mix - 1 : shape->id.group,
                     overlap_last(window, pool->runs.count) + group->keeps_apart);
        overlap_mark(window, run);
        pool->order[i].run = run - 1;
    }
}

/* A shape can join only the very last run. */
static void keep_strict_order(struct sorted_pool *pool, bool breaks_at_instances) {
    uint32_t record = 0;
    for (struct sorted_place *place = pool->order, *end = place + pool->shapes.count; place < end;
         place++) {
        struct shape_id shape = pool->shapes.items[place->shape].id;
        uint32_t least = pool->runs.count + (breaks_at_instances && shape.record != record);
        place->run = join_run(pool, &pool->groups.items[shape.group], shape.group, least) - 1;
        record = shape.record;
    }
}

bool sorted_find_runs(struct frame *frame, uint32_t mix_count, uint32_t most_runs) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    bool one_by_one = frame->settings.no_batching;
    bool merges = (pool->groups.count > 1 || pool->groups.items->keeps_apart) && !one_by_one;
    pool->series.count = pool->runs.count = 0;
    if (!frame_check(frame,
                     array_resize(frame->host, &pool->series, pool->groups.count + mix_count) &&
                         (!merges || overlap_grid_clear(frame->host, &pool->grid, &pool->load))))
        return false;
    if (merges)
        merge_runs(pool, most_runs);
    else
        keep_strict_order(pool, one_by_one);
    return pool->runs.count <= most_runs;
}

void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool) {
    array_free(host, &pool->groups);
    array_free(host, &pool->flat_groups);
    array_free(host, &pool->shapes);
    array_free(host, &pool->places);
    array_free(host, &pool->series);
    array_free(host, &pool->runs);
    array_free(host, &pool->grid.cells);
    gpu_buffer_destroy(gpu, pool->triangle_stream);
    gpu_buffer_destroy(gpu, pool->point_stream);
}
