/* Which objects each pass draws, with their instances and palettes. */
#include "render/renderer.h"

#include <string.h>

#define NO_PALETTE UINT32_MAX

_Static_assert(sizeof(transform) == sizeof(struct palette_entry), "a palette holds transforms");

/* A candidate that a pass keeps. */
struct choice {
    uint32_t candidate, bucket;
};

box meshes_gather(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    const struct objects *objects = &frame->scene->objects;
    meshes->candidates.count = meshes->buckets.count = 0;
    meshes->instances.count = meshes->palette.count = 0;
    memset(meshes->lists, 0, sizeof meshes->lists);
    meshes->frame_round++;
    clips_begin_frame(frame);
    box all = BOX_EMPTY;
    for (uint32_t i = 0; (i = objects_next(objects, i, HOLDS_MESHES)) < objects->placements.count;
         i++) {
        if (!placement_shows(&objects->placements.items[i]))
            continue;
        transform world = object_world(objects, i);
        float scale = transform_scale(&world);
        const struct object *object = &objects->details.items[i];
        struct sphere bounds = {transform_point(&world, object->bounds.center),
                                object->bounds.radius * scale};
        if (object->color >> 24 == 0 || scale == 0 || !isfinite(bounds.radius))
            continue;
        if (!frame_check(frame, array_push(frame->host, &meshes->candidates,
                                           (struct candidate){bounds, 1 / scale, i, NO_PALETTE})))
            break;
        all = box_union(all, box_around(bounds.center, bounds.radius));
    }
    return all;
}

uint32_t meshes_lod(const struct frame *frame, uint32_t object) {
    const struct model *model = frame->scene->objects.placements.items[object].model;
    if (model->lod_count == 1)
        return 0;
    if (frame->scene->objects.details.items[object].lod != W3DR_LOD_AUTO)
        return object_lod(frame->scene, object);
    struct sphere bounds = sphere_around_box(
        box_is_empty(model->stated_bounds) ? model->bounds : model->stated_bounds);
    float width = 2 * tanf(radians(frame->desc.camera.hfov_deg) / 2);
    float height = width * (float)frame->height / (float)frame->width;
    transform world = object_world(&frame->scene->objects, object);
    float radius = bounds.radius * transform_scale(&world) /
                   vec3_distance(transform_point(&world, bounds.center), frame->camera.position);
    return model_lod_for_size(model, PI * radius * radius / (width * height));
}

static bool make_palette(struct frame *frame, struct gpu_model *model,
                         struct candidate *candidate) {
    struct meshes *meshes = &frame->renderer->meshes;
    const struct placement *placement = &frame->scene->objects.placements.items[candidate->object];
    bool switched = placement->flags & OBJECT_PARTS_SWITCHED;
    bool at_rest = !switched && !(placement->flags & OBJECT_POSED);
    if (at_rest && model->rest_palette.round == meshes->frame_round) {
        candidate->first_entry = model->rest_palette.value;
        return true;
    }
    if (!array_reserve(frame->host, &meshes->palette,
                       (size_t)meshes->palette.count + model->entry_count))
        return false;
    candidate->first_entry = meshes->palette.count;
    if (at_rest)
        model->rest_palette = (struct stamped){meshes->frame_round, candidate->first_entry};

    struct pose pose = object_pose_of_parts(frame->scene, candidate->object);
    transform *entries = meshes->palette.items + meshes->palette.count;
    for (uint32_t i = 0; i < model->entry_count; i++) {
        struct palette_source source = model->entries[i];
        bool hidden =
            pose_hides(pose, &placement->model->parts[source.part]) ||
            (switched && object_part_hidden(frame->scene, candidate->object, source.part));
        entries[i] = hidden ? (transform){0} : pose.pivots[source.pivot];
    }
    meshes->palette.count += model->entry_count;
    return true;
}

static uint32_t kind_of(const struct frame *frame, const struct candidate *candidate) {
    uint32_t flags = frame->scene->objects.placements.items[candidate->object].flags;
    const struct object *object = &frame->scene->objects.details.items[candidate->object];
    bool near_lights = frame->constants.light_grid_side > 0 &&
                       !(flags & OBJECT_IGNORES_LOCAL_LIGHTS) &&
                       lights_may_reach(frame, candidate->bounds);
    return (object->color >> 24 < 255 ? KIND_FADED : 0U) |
           (~object->color << 8 ? KIND_TINTED : 0U) |
           (flags & OBJECT_PARTS_SWITCHED ? KIND_SHOWS_HIDDEN : 0U) |
           (flags & OBJECT_INFANTRY ? KIND_INFANTRY : 0U) |
           (object->house_color ? KIND_RECOLORED : 0U) | (near_lights ? KIND_NEAR_LIGHTS : 0U);
}

/* False after failing the frame. */
static bool find_bucket(struct frame *frame, struct candidate *candidate, uint32_t kinds,
                        uint32_t *bucket) {
    struct meshes *meshes = &frame->renderer->meshes;
    struct gpu_model *model =
        gpu_model_of(frame, frame->scene->objects.placements.items[candidate->object].model);
    if (!model)
        return false;
    if (candidate->first_entry == NO_PALETTE) {
        candidate->kind = kind_of(frame, candidate) & model->kinds;
        if (clips_pose(frame, model, candidate->object, &candidate->first_entry))
            candidate->kind |= KIND_POSED_BY_GPU;
        else if (!frame_check(frame, make_palette(frame, model, candidate)))
            return false;
    }
    struct bucket wanted = {model, meshes_lod(frame, candidate->object), candidate->kind & kinds};
    struct stamped *known = &model->buckets[wanted.lod * INSTANCE_KINDS + wanted.kind];
    if (known->round != meshes->list_round) {
        *known = (struct stamped){meshes->list_round, meshes->buckets.count};
        if (!frame_check(frame, array_push(frame->host, &meshes->buckets, wanted)))
            return false;
    }
    *bucket = known->value;
    meshes->buckets.items[*bucket].instances.count++;
    return true;
}

static bool casts_shadow(const struct objects *objects, uint32_t object) {
    return !(objects->placements.items[object].flags & OBJECT_CASTS_NO_SHADOW) &&
           objects->details.items[object].color >> 24 >= 128;
}

static void write_instances(struct frame *frame, struct index_range list,
                            const struct choice *choices, uint32_t count) {
    struct meshes *meshes = &frame->renderer->meshes;
    const struct objects *objects = &frame->scene->objects;
    for (uint32_t i = list.first; i < list.first + list.count; i++) {
        struct index_range *range = &meshes->buckets.items[i].instances;
        range->first = meshes->instances.count;
        meshes->instances.count += range->count;
        range->count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct candidate *candidate = &meshes->candidates.items[choices[i].candidate];
        transform world = object_world(objects, candidate->object);
        const struct object *object = &objects->details.items[candidate->object];
        struct index_range *range = &meshes->buckets.items[choices[i].bucket].instances;
        struct mesh_instance *instance = &meshes->instances.items[range->first + range->count++];
        memcpy(instance->world, &world, sizeof instance->world);
        instance->color = object->color;
        instance->house_color = object->house_color;
        instance->first_entry = candidate->first_entry;
        instance->inverse_scale = candidate->inverse_scale;
    }
}

box meshes_list(struct frame *frame, uint32_t list, const struct viewpoint *from) {
    struct meshes *meshes = &frame->renderer->meshes;
    box kept = BOX_EMPTY;
    struct choice *choices = frame_scratch(frame, meshes->candidates.count, sizeof *choices);
    if (!choices || !frame_check(frame, array_reserve(frame->host, &meshes->instances,
                                                      (size_t)meshes->instances.count +
                                                          meshes->candidates.count)))
        return kept;
    bool for_shadow = from->kind == PASS_SHADOW;
    uint32_t kinds = for_shadow ? KIND_SHOWS_HIDDEN | KIND_POSED_BY_GPU : UINT32_MAX;
    uint32_t first_bucket = meshes->buckets.count;
    uint32_t count = 0;
    meshes->list_round++;
    for (uint32_t i = 0; i < meshes->candidates.count; i++) {
        struct candidate *candidate = &meshes->candidates.items[i];
        if (!frustum_meets_sphere(&from->frustum, candidate->bounds) ||
            (for_shadow && !casts_shadow(&frame->scene->objects, candidate->object)))
            continue;
        choices[count].candidate = i;
        if (!find_bucket(frame, candidate, kinds, &choices[count++].bucket))
            return kept;
        kept = box_union(kept, box_around(candidate->bounds.center, candidate->bounds.radius));
    }
    meshes->lists[list] = (struct index_range){first_bucket, meshes->buckets.count - first_bucket};
    write_instances(frame, meshes->lists[list], choices, count);
    return kept;
}

void meshes_upload(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    if (meshes->instances.count == 0)
        return;
    FRAME_UPLOAD(frame, &meshes->instance_stream, &meshes->instances);
    FRAME_UPLOAD(frame, &meshes->palette_stream, &meshes->palette);
    clips_dispatch(frame);
}

void meshes_free(const struct host *host, struct gpu *gpu, struct meshes *meshes) {
    array_free(host, &meshes->candidates);
    array_free(host, &meshes->buckets);
    array_free(host, &meshes->instances);
    array_free(host, &meshes->palette);
    gpu_buffer_destroy(gpu, meshes->instance_stream);
    gpu_buffer_destroy(gpu, meshes->palette_stream);
}
