/* Where the sorted triangles of meshes lie. The CPU poses only the bones that carry them. */
#include "render/renderer.h"

struct posed_instance {
    const struct gpu_model *model;
    const struct instance *instance;
    struct pose pose;
    uint32_t record;
};

/* In the model's space. */
static struct sphere skinned_bounds(const struct posed_instance *posed,
                                    const struct sort_shape *shape) {
    vec3 corners[3];
    for (int c = 0; c < 3; c++)
        corners[c] = transform_point(
            &posed->pose.pivots[posed->model->entries[shape->entries[c]].pivot], shape->corners[c]);
    return sphere_around_triangle(corners);
}

static void add_surface(struct frame *frame, const struct posed_instance *posed,
                        const struct batch *batch, const struct drawn_surface *surface,
                        uint32_t group) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const transform *world = &posed->instance->world;
    const struct part *part = &posed->model->model->parts[surface->part];
    transform place = batch->traits.is_skin
                          ? *world
                          : transform_multiply(world, &posed->pose.pivots[part->pivot]);
    uint32_t first = (surface->indices.first - batch->indices.first) / 3;
    uint32_t end = first + surface->indices.count / 3;
    /* Where the corners are just as the shader will have them, they give the tightest bounds. */
    if (!batch->traits.is_skin && batch->traits.facing == W3D_FACING_FIXED &&
        !batch->material->tree) {
        sorted_add_rigid(pool, &place, batch->shapes + first, end - first,
                         (struct shape_id){group, posed->record, first});
        return;
    }
    float scale = transform_scale(&place);
    for (uint32_t t = first; t < end; t++) {
        const struct sort_shape *shape = &batch->shapes[t];
        struct sphere bounds = batch->traits.is_skin ? skinned_bounds(posed, shape) : shape->bounds;
        if (batch->traits.facing == W3D_FACING_FIXED)
            bounds.center = transform_point(&place, bounds.center);
        else /* its +X is toward the viewer */
            bounds = (struct sphere){
                vec3_add_scaled(transform_origin(&place), pool->forward, -bounds.center.x * scale),
                vec3_length(bounds.center) * 2 + bounds.radius};
        bounds.radius *= scale;
        sorted_add(pool, bounds, (struct shape_id){group, posed->record, t});
    }
}

static void add_instance(struct frame *frame, const struct gpu_model *model, uint32_t record,
                         uint32_t first_group) {
    const struct instance_store *store = &frame->list->instances;
    const struct sorted_pool *pool = &frame->renderer->sorted;
    const struct instance *instance =
        &store->items.items[frame->renderer->meshes.sources.items[record]];
    struct posed_instance posed = {model, instance,
                                   pose_of(&frame->renderer->poses.on_cpu, model->model,
                                           instance_posture(store, instance), model->sorted_pivots),
                                   record};
    const uint32_t *hidden = instance_hidden(store, instance);
    for (uint32_t group = first_group; group < pool->groups.count; group++) {
        const struct batch *batch = pool->groups.items[group].batch;
        for (const struct drawn_surface *surface = batch->surfaces;
             surface < batch->surfaces + batch->surface_count; surface++)
            if (!part_is_hidden(model->model, hidden, surface->part) &&
                !pose_hides(posed.pose, &model->model->parts[surface->part]))
                add_surface(frame, &posed, batch, surface, group);
    }
}

static void add_bucket(struct frame *frame, const struct bucket *bucket) {
    const struct mesh_class *class = class_of(&frame->renderer->meshes, bucket);
    struct sorted_pool *pool = &frame->renderer->sorted;
    uint32_t first_group = pool->groups.count;
    size_t triangles = 0;
    for (const struct batch *batch = class->batches; batch < class->batches + class->batch_count;
         batch++)
        if (batch->shapes && batch_shows(batch, class, bucket) &&
            FRAME_PUSH(frame, &pool->groups, (struct sorted_group){bucket, batch}))
            triangles += batch->indices.count / 3;
    if (triangles == 0 || !sorted_reserve(frame, triangles * bucket->instances.count) ||
        !frame_check(frame, pose_buffer_reserve(frame->host, &frame->renderer->poses.on_cpu,
                                                class->model->model)))
        return;
    for (uint32_t i = bucket->instances.first; i < range_end(bucket->instances); i++)
        add_instance(frame, class->model, i, first_group);
}

void meshes_add_sorted(struct frame *frame, struct range buckets) {
    for (uint32_t b = buckets.first; b < range_end(buckets); b++)
        add_bucket(frame, &frame->renderer->meshes.buckets.items[b]);
}
