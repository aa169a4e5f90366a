/* The order of faded instances. They write depth, so a near one that came first would hide a far
 * one. Each goes through the sorted pool as one shape, and a run is then drawn as a bucket is.
 *
 * A run is drawn batch by batch, so where two of its instances overlap, an early batch of the near
 * one can still hide a late batch of the far one. A few copies are kept apart for that reason. A
 * crowd is not, since each row of it would take its own draws. */
#include "render/renderer.h"

enum { MOST_KEPT_APART = 16 };

static uint32_t count_batches(const struct meshes *meshes, const struct bucket *bucket,
                              uint32_t level) {
    const struct mesh_class *class = class_of(meshes, bucket);
    uint32_t count = 0;
    for (uint32_t i = 0; i < class->batch_count; i++)
        count += batch_is_in_level(&class->batches[i], level) &&
                 batch_shows(&class->batches[i], class, bucket);
    return count;
}

static void add_bucket(struct frame *frame, const struct bucket *bucket, uint32_t level) {
    const struct meshes *meshes = &frame->renderer->meshes;
    struct sorted_pool *pool = &frame->renderer->sorted;
    uint32_t batches = count_batches(meshes, bucket, level);
    struct sorted_group group = {bucket, .keeps_apart = batches > 1 &&
                                                        bucket->instances.count <= MOST_KEPT_APART};
    if (batches == 0 || !FRAME_PUSH(frame, &pool->groups, group) ||
        !sorted_reserve(frame, bucket->instances.count))
        return;
    for (uint32_t i = bucket->instances.first; i < range_end(bucket->instances); i++)
        sorted_add(pool, frame->list->instances.items.items[meshes->sources.items[i]].bounds,
                   (struct shape_id){pool->groups.count - 1, i});
}

static bool upload_runs(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    struct sorted_pool *pool = &frame->renderer->sorted;
    for (uint32_t i = 0, first = 0; i < pool->runs.count; i++) {
        uint32_t count = pool->runs.items[i].shapes.count;
        pool->runs.items[i].shapes = (struct range){first};
        first += count;
    }
    struct mesh_instance *records = frame_map(frame, &meshes->faded_stream, GPU_BUFFER_STRUCTURED,
                                              pool->shapes.count, sizeof *records);
    if (!records)
        return false;
    for (uint32_t i = 0; i < pool->shapes.count; i++) {
        struct sorted_place place = pool->order[i];
        struct range *run = &pool->runs.items[place.run].shapes;
        meshes_write_record(frame, pool->shapes.items[place.shape].id.record,
                            &records[run->first + run->count++]);
    }
    gpu_unmap(frame->gpu, meshes->faded_stream);
    return true;
}

bool meshes_sort_faded(struct frame *frame, const struct viewpoint *from, struct range buckets,
                       uint32_t level) {
    const struct meshes *meshes = &frame->renderer->meshes;
    sorted_begin(frame, from);
    for (uint32_t b = buckets.first; b < range_end(buckets); b++)
        if (meshes->buckets.items[b].traits & TRAIT_FADED)
            add_bucket(frame, &meshes->buckets.items[b], level);
    return sorted_arrange(frame) && sorted_find_runs(frame, 0, UINT32_MAX) && upload_runs(frame);
}
