/* The draws of sorted triangles and sprites. A run is drawn by its group's own shader, or by
 * the one for mixes. */
#include "render/material.h"
#include "render/renderer.h"

/* What the stream of triangles holds. */
union listed_triangle {
    struct sorted_corners own;
    struct mixed_triangle mixed;
};

enum { ROWS_A_MATERIAL = sizeof(struct mixed_material) / sizeof(union listed_triangle) };
_Static_assert(ROWS_A_MATERIAL == MIXED_MATERIAL_ROWS, "a triangle is one row");

static bool lists_points(const struct sorted_pool *pool, const struct sorted_run *run) {
    return !run_is_mixed(pool, run) && !pool->groups.items[run->series].bucket;
}

static void list_shapes(const struct frame *frame, union listed_triangle *triangles,
                        uint32_t *points) {
    const struct sorted_pool *pool = &frame->renderer->sorted;
    const struct mixed_source *sources = frame->renderer->mixes.sources.items;
    for (uint32_t i = 0, count = pool->shapes.count; i < count; i++) {
        struct shape_id shape = sorted_shape_at(pool, i)->id;
        const struct sorted_group *group = &pool->groups.items[shape.group];
        struct sorted_run *run = &pool->runs.items[pool->order[i].run];
        uint32_t at = range_end(run->shapes);
        run->shapes.count++;
        if (run_is_mixed(pool, run)) {
            /* A triangle is written twice over, which is cheaper than to guess wrong. */
            uint32_t first = sources[shape.group].first + shape.index * sources[shape.group].step;
            uint32_t half = group->has_sprites;
            triangles[at].mixed = (struct mixed_triangle){shape.record, first, shape.group, 0};
            triangles[at + half].mixed =
                (struct mixed_triangle){shape.record, first, shape.group, half};
            run->shapes.count += half;
        } else if (group->bucket) {
            const uint32_t *corners = group->batch->shapes[shape.index].vertices;
            triangles[at].own =
                (struct sorted_corners){shape.record, corners[0], corners[1], corners[2]};
        } else {
            points[at] = shape.index;
        }
    }
}

/* Leaves each run with its range of the one stream or the other. */
static void upload_runs(struct frame *frame, struct sorted_pool *pool) {
    const struct mixes *mixes = &frame->renderer->mixes;
    uint32_t triangle_count = mixes->materials.count * ROWS_A_MATERIAL;
    uint32_t point_count = 0;
    for (struct sorted_run *run = pool->runs.items; run < pool->runs.items + pool->runs.count;
         run++) {
        uint32_t *total = lists_points(pool, run) ? &point_count : &triangle_count;
        uint32_t count = run->shapes.count + (run_is_mixed(pool, run) ? run->sprite_count : 0);
        run->shapes = (struct range){*total};
        *total += count;
    }
    union listed_triangle *triangles = frame_map(
        frame, &pool->triangle_stream, GPU_BUFFER_STRUCTURED, triangle_count, sizeof *triangles);
    uint32_t *points =
        frame_map(frame, &pool->point_stream, GPU_BUFFER_STRUCTURED, point_count, sizeof *points);
    if (triangles && mixes->materials.count > 0)
        memcpy(triangles, mixes->materials.items,
               mixes->materials.count * sizeof *mixes->materials.items);
    if (triangles && points)
        list_shapes(frame, triangles, points);
    if (triangles)
        gpu_unmap(frame->gpu, pool->triangle_stream);
    if (points)
        gpu_unmap(frame->gpu, pool->point_stream);
}

static void draw_run(struct frame *frame, const struct sorted_pool *pool,
                     const struct sorted_run *run) {
    if (run_is_mixed(pool, run)) {
        mixes_draw(frame, run->series - pool->groups.count, run->images, pool->triangle_stream,
                   run->shapes);
        return;
    }
    const struct sorted_group *group = &pool->groups.items[run->series];
    if (!group->bucket) {
        flat_draw(frame, group->flat_material, pool->point_stream, run->shapes);
        return;
    }
    struct mesh_draw mesh;
    material_prepare(frame, group->bucket, group->batch, &mesh);
    mesh.draw.bindings.buffers[SLOT_SORTED_TRIANGLES] = pool->triangle_stream;
    mesh.constants.first = run->shapes.first;
    mesh.draw.count = run->shapes.count * 3;
    gpu_draw(frame->gpu, &mesh.draw);
}

/* A software rasteriser pays for every texture of a mix in every pixel. So groups are mixed only if
 * they would take many draws without, and "many" is more where they cover more of the picture. */
static bool find_runs(struct frame *frame, const struct sorted_pool *pool) {
    enum { FEWEST_DRAWS = 12, MOST_DRAWS = 128, PIXELS_A_DRAW = 8192 };
    struct mixes *mixes = &frame->renderer->mixes;
    float worth = (float)pool->load.areas * pool->pixels_a_cell / PIXELS_A_DRAW;
    uint32_t few = (uint32_t)clamp(worth, FEWEST_DRAWS, MOST_DRAWS);
    mixes->materials.count = 0;
    return sorted_find_runs(frame, 0, frame->settings.no_batching ? UINT32_MAX : few) ||
           (mixes_find(frame) && sorted_find_runs(frame, mixes->items.count, UINT32_MAX));
}

void sorted_draw(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    if (!sorted_arrange(frame) || !find_runs(frame, pool))
        return;
    upload_runs(frame, pool);
    for (uint32_t i = 0; i < pool->runs.count; i++)
        draw_run(frame, pool, &pool->runs.items[i]);
}
