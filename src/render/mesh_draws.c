/* The draws of some buckets, in the engine's order. */
#include "render/material.h"
#include "render/renderer.h"

void meshes_draw_batch(struct frame *frame, const struct bucket *bucket, const struct batch *batch,
                       struct mesh_draw *mesh) {
    struct gpu_draw *draw = &mesh->draw;
    if (!frame->settings.no_batching) {
        mesh->constants.first = bucket->instances.first;
        draw->instances = bucket->instances.count;
        draw->first = batch->indices.first;
        draw->count = batch->indices.count;
        culling_redirect(frame, bucket, draw);
        gpu_draw(frame->gpu, draw);
        return;
    }
    for (uint32_t i = 0; i < bucket->instances.count; i++)
        for (uint32_t s = 0; s < batch->surface_count; s++) {
            mesh->constants.first = bucket->instances.first + i;
            draw->first = batch->surfaces[s].indices.first;
            draw->count = batch->surfaces[s].indices.count;
            gpu_draw(frame->gpu, draw);
        }
}

static enum casting casting_in(const struct mesh_class *class, const struct bucket *bucket,
                               const struct batch *batch) {
    return batch_shows(batch, class, bucket) ? material_casting(batch) : CASTS_NOTHING;
}

bool meshes_next_caster(const struct mesh_class *class, const struct bucket *bucket, uint32_t *next,
                        struct batch *caster) {
    const struct batch *end = class->batches + class->batch_count;
    const struct batch *batch = class->batches + *next;
    while (batch < end && casting_in(class, bucket, batch) == CASTS_NOTHING)
        batch++;
    if (batch == end)
        return false;
    *caster = *batch++;
    bool is_solid = material_casting(caster) == CASTS_SOLID;
    for (; is_solid && batch < end && casting_in(class, bucket, batch) == CASTS_SOLID; batch++) {
        assert(batch->indices.first == range_end(caster->indices));
        caster->indices.count += batch->indices.count;
        caster->surface_count += batch->surface_count;
    }
    *next = (uint32_t)(batch - class->batches);
    return true;
}

void meshes_draw_casters(struct frame *frame, struct range buckets) {
    const struct meshes *meshes = &frame->renderer->meshes;
    for (uint32_t b = buckets.first; b < range_end(buckets); b++) {
        const struct bucket *bucket = &meshes->buckets.items[b];
        const struct mesh_class *class = class_of(meshes, bucket);
        struct batch caster;
        for (uint32_t next = 0; meshes_next_caster(class, bucket, &next, &caster);) {
            struct mesh_draw draw;
            material_prepare_caster(frame, bucket, &caster, &draw);
            meshes_draw_batch(frame, bucket, &caster, &draw);
        }
    }
}

static void draw_level_of(struct frame *frame, const struct bucket *bucket, uint32_t level,
                          bool extra_passes) {
    const struct mesh_class *class = class_of(&frame->renderer->meshes, bucket);
    if (!(class->model->sort_levels >> level & 1) || (extra_passes && !class->variant))
        return;
    for (uint32_t i = 0; i < class->batch_count; i++) {
        const struct batch *batch = &class->batches[i];
        if (!batch_is_in_level(batch, level) || batch->traits.is_extra_pass != extra_passes ||
            !batch_shows(batch, class, bucket))
            continue;
        struct mesh_draw draw;
        material_prepare(frame, bucket, batch, &draw);
        if (bucket->traits & TRAIT_FADED)
            draw.draw.bindings.buffers[SLOT_INSTANCES] = frame->renderer->meshes.faded_stream;
        meshes_draw_batch(frame, bucket, batch, &draw);
    }
}

/* Extra passes may write no depth, so they wait for all that could cover them. */
static void draw_unfaded(struct frame *frame, struct range buckets, uint32_t level) {
    const struct meshes *meshes = &frame->renderer->meshes;
    for (int extra_passes = 0; extra_passes < 2; extra_passes++)
        for (uint32_t b = buckets.first; b < range_end(buckets); b++)
            if (!(meshes->buckets.items[b].traits & TRAIT_FADED))
                draw_level_of(frame, &meshes->buckets.items[b], level, extra_passes);
}

static void draw_faded(struct frame *frame, const struct viewpoint *from, struct range buckets,
                       uint32_t level) {
    const struct sorted_pool *pool = &frame->renderer->sorted;
    if (!meshes_sort_faded(frame, from, buckets, level))
        return;
    for (uint32_t i = 0; i < pool->runs.count; i++) {
        struct bucket run = *pool->groups.items[pool->runs.items[i].series].bucket;
        run.instances = pool->runs.items[i].shapes;
        draw_level_of(frame, &run, level, false);
        draw_level_of(frame, &run, level, true);
    }
}

void meshes_draw_opaque(struct frame *frame, struct range buckets) {
    draw_unfaded(frame, buckets, 0);
}

void meshes_draw_layered(struct frame *frame, const struct viewpoint *from, struct range buckets) {
    const struct meshes *meshes = &frame->renderer->meshes;
    draw_faded(frame, from, buckets, 0);
    uint64_t levels = 0;
    for (uint32_t b = buckets.first; b < range_end(buckets); b++)
        levels |= class_of(meshes, &meshes->buckets.items[b])->model->sort_levels;
    for (uint32_t level = MAX_SORT_LEVEL; level > 0; level--)
        if (levels >> level & 1) {
            draw_unfaded(frame, buckets, level);
            draw_faded(frame, from, buckets, level);
        }
}
