/* The draws of a list of buckets, in the engine's order. */
#include "render/material.h"
#include "render/renderer.h"

#include <string.h>

struct bucket_span {
    const struct bucket *first, *end;
};

static struct bucket_span buckets_of(const struct frame *frame, uint32_t list) {
    const struct meshes *meshes = &frame->renderer->meshes;
    if (meshes->lists[list].count == 0)
        return (struct bucket_span){0};
    const struct bucket *first = meshes->buckets.items + meshes->lists[list].first;
    return (struct bucket_span){first, first + meshes->lists[list].count};
}

static bool shows_in(const struct batch *batch, const struct bucket *bucket) {
    return batch->key.first_lod <= bucket->lod && bucket->lod <= batch->key.last_lod &&
           (!batch->key.hidden_by_file || bucket->kind & KIND_SHOWS_HIDDEN);
}

static void draw_instances(struct frame *frame, const struct bucket *bucket,
                           const struct batch *batch, struct mesh_draw *mesh) {
    struct gpu_draw *draw = &mesh->draw;
    if (!frame->desc.no_batching) {
        mesh->constants.first = bucket->instances.first;
        draw->instances = bucket->instances.count;
        draw->first = batch->indices.first;
        draw->count = batch->indices.count;
        gpu_draw(frame->gpu, draw);
        return;
    }
    for (uint32_t i = 0; i < bucket->instances.count; i++)
        for (uint32_t s = 0; s < batch->surface_count; s++) {
            mesh->constants.first = bucket->instances.first + i;
            draw->first = batch->surfaces[s].first;
            draw->count = batch->surfaces[s].count;
            gpu_draw(frame->gpu, draw);
        }
}

void meshes_draw_casters(struct frame *frame, uint32_t list) {
    struct bucket_span span = buckets_of(frame, list);
    for (const struct bucket *bucket = span.first; bucket != span.end; bucket++)
        for (uint32_t i = 0; i < bucket->model->batch_count; i++) {
            const struct batch *batch = &bucket->model->batches[i];
            struct mesh_draw draw;
            if (shows_in(batch, bucket) && material_prepare_caster(frame, bucket, batch, &draw))
                draw_instances(frame, bucket, batch, &draw);
        }
}

static void draw_level(struct frame *frame, const struct bucket *bucket, uint32_t level) {
    for (uint32_t i = 0; i < bucket->model->batch_count; i++) {
        const struct batch *batch = &bucket->model->batches[i];
        const struct material *material = &batch->key.material;
        if (material->sort_level != level || material->sorted || !shows_in(batch, bucket))
            continue;
        struct mesh_draw draw;
        material_prepare(frame, bucket, batch, &draw);
        draw_instances(frame, bucket, batch, &draw);
    }
}

void meshes_draw_solid(struct frame *frame, uint32_t list) {
    struct bucket_span span = buckets_of(frame, list);
    for (const struct bucket *bucket = span.first; bucket != span.end; bucket++)
        if (!(bucket->kind & KIND_FADED))
            draw_level(frame, bucket, 0);
}

void meshes_draw_layered(struct frame *frame, uint32_t list) {
    struct bucket_span span = buckets_of(frame, list);
    uint64_t levels = 0;
    for (const struct bucket *bucket = span.first; bucket != span.end; bucket++) {
        levels |= bucket->model->sort_levels;
        if (bucket->kind & KIND_FADED)
            draw_level(frame, bucket, 0);
    }
    for (uint32_t level = MAX_SORT_LEVEL; level > 0; level--)
        for (const struct bucket *bucket = span.first; levels >> level & 1 && bucket != span.end;
             bucket++)
            draw_level(frame, bucket, level);
}

static bool is_hidden(const transform *entry) {
    return entry->m[0][0] == 0 && entry->m[0][1] == 0 && entry->m[0][2] == 0;
}

/* In the model's space. */
static struct sphere posed_bounds(const struct sort_shape *shape, const transform *palette) {
    const uint32_t *entries = shape->entries;
    if (entries[0] == entries[1] && entries[1] == entries[2])
        return (struct sphere){transform_point(&palette[entries[0]], shape->bounds.center),
                               shape->bounds.radius};
    vec3 corners[3];
    for (int c = 0; c < 3; c++)
        corners[c] = transform_point(&palette[entries[c]], shape->corners[c]);
    return sphere_around_triangle(corners);
}

static void queue_instance(struct frame *frame, const struct batch *batch, uint32_t group,
                           uint32_t number) {
    const struct meshes *meshes = &frame->renderer->meshes;
    struct sorted_pool *pool = &frame->renderer->sorted;
    const struct mesh_instance *instance = &meshes->instances.items[number];
    const transform *palette = meshes->palette.items + instance->first_entry;
    transform world;
    memcpy(&world, instance->world, sizeof world);
    float scale = transform_scale(&world);
    for (uint32_t t = 0; t < batch->indices.count / 3; t++) {
        const struct sort_shape *shape = &batch->shapes[t];
        const transform *entry = &palette[shape->entries[0]];
        if (is_hidden(entry))
            continue;
        struct sphere bounds;
        if (batch->key.facing == W3D_FACING_FIXED) {
            bounds = posed_bounds(shape, palette);
            bounds.center = transform_point(&world, bounds.center);
        } else { /* its +X is toward the viewer */
            bounds.center = vec3_add_scaled(transform_point(&world, transform_origin(entry)),
                                            pool->forward, -shape->bounds.center.x * scale);
            bounds.radius = vec3_length(shape->bounds.center) * 2 + shape->bounds.radius;
        }
        bounds.radius *= scale;
        sorted_add(pool, bounds, group, number, batch->indices.first + t * 3);
    }
}

void meshes_queue_sorted(struct frame *frame, uint32_t list) {
    struct bucket_span span = buckets_of(frame, list);
    for (const struct bucket *bucket = span.first; bucket != span.end; bucket++)
        for (uint32_t b = 0; b < bucket->model->batch_count; b++) {
            const struct batch *batch = &bucket->model->batches[b];
            uint32_t group;
            if (!batch->key.material.sorted || !shows_in(batch, bucket))
                continue;
            if (!sorted_open_group(frame, (struct sorted_group){bucket, batch},
                                   (size_t)bucket->instances.count * (batch->indices.count / 3),
                                   &group))
                return;
            for (uint32_t i = 0; i < bucket->instances.count; i++)
                queue_instance(frame, batch, group, bucket->instances.first + i);
        }
}
