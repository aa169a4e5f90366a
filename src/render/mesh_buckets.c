/* Which instances each viewpoint draws, and together with which. */
#include "render/renderer.h"

/* An instance that a viewpoint sees. */
struct choice {
    uint32_t instance, bucket;
};

bool meshes_begin_pass(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    uint32_t count = frame->pass->instances.count;
    meshes->classes.count = meshes->buckets.count = meshes->flush_ends.count = 0;
    meshes->prepared.count = meshes->sources.count = meshes->extras.count = 0;
    key_index_clear(&meshes->class_index);
    poses_begin_pass(&frame->renderer->poses);
    return frame_check(frame, array_resize(frame->host, &meshes->prepared, count)) &&
           FRAME_ROOM(frame, &meshes->flush_ends, frame->pass->flushes.count);
}

static box box_of(struct sphere sphere) {
    return box_around(sphere.center, sphere.radius);
}

box meshes_bounds(const struct frame *frame) {
    box all = BOX_EMPTY;
    for (uint32_t i = frame->pass->instances.first; i < range_end(frame->pass->instances); i++)
        if (!(frame->list->instances.items.items[i].flags & INSTANCE_BACKDROP))
            all = box_union(all, box_of(frame->list->instances.items.items[i].bounds));
    return all;
}

static bool is_class(const struct meshes *meshes, uint32_t number, const struct gpu_model *model,
                     uint64_t key) {
    return number - 1 < meshes->classes.count && meshes->classes.items[number - 1].model == model &&
           meshes->classes.items[number - 1].key == key;
}

static uint32_t look_up_class(struct frame *frame, const struct mesh_class *wanted) {
    struct meshes *meshes = &frame->renderer->meshes;
    uint32_t *number =
        key_index_slot(frame->host, &meshes->class_index,
                       key_with(key_with(0, wanted->model->copy.serial), wanted->key));
    if (!number) {
        frame_fail(frame, W3DR_ERROR_MEMORY);
        return 0;
    }
    if (!is_class(meshes, *number, wanted->model, wanted->key)) {
        if (!FRAME_PUSH(frame, &meshes->classes, *wanted))
            return 0;
        *number = meshes->classes.count;
    }
    return *number;
}

/* Counted from 1. 0 after failing the frame. */
static inline uint32_t find_class(struct frame *frame, struct gpu_model *model, uint32_t lod,
                                  uint32_t traits, uint32_t variant) {
    uint64_t key = (uint64_t)variant << 32 | lod << 8 | traits;
    if (!is_class(&frame->renderer->meshes, model->last_class, model, key))
        model->last_class =
            look_up_class(frame, &(struct mesh_class){model, lod, traits, variant, key});
    return model->last_class;
}

static uint32_t trait_if(bool condition, enum instance_trait trait) {
    return condition ? (uint32_t)trait : 0;
}

static void add_light_rows(vec4 *row, const w3dr_instance_light *light) {
    row[0] = light->outer_radius > 0 ? vec4_of(light->position, light->outer_radius)
                                     : vec4_of(vec3_normalize(vec3_scale(light->direction, -1)), 0);
    row[1] = vec4_of(vec3_of_color(light->color), light->inner_radius);
    row[2] = vec4_of(vec3_of_color(light->ambient), 0);
}

/* See NO_EXTRAS. */
static bool add_extras(struct frame *frame, const struct gpu_model *model,
                       struct instance_look look, struct prepared_instance *prepared) {
    const struct instance_store *store = &frame->list->instances;
    struct meshes *meshes = &frame->renderer->meshes;
    const w3dr_lighting *lighting =
        look.lighting ? &store->lightings.items[look.lighting - 1] : NULL;
    uint32_t lights = lighting ? lighting->light_count : 0;
    uint32_t rows = EXTRAS_HEAD_ROWS + look.uv_offsets.count + lights * EXTRAS_LIGHT_ROWS;
    if (!FRAME_ROOM(frame, &meshes->extras, rows))
        return false;
    prepared->extras = meshes->extras.count;
    vec4 *row = meshes->extras.items + meshes->extras.count;
    meshes->extras.count += rows;
    *row++ = vec4_of(lighting ? vec3_saturate(vec3_of_color(lighting->ambient)) : (vec3){0},
                     look.extra_pass_fade);
    *row++ = (vec4){lighting ? (float)lights : -1, (float)look.uv_offsets.count};
    for (uint32_t i = look.uv_offsets.first; i < range_end(look.uv_offsets); i++) {
        struct uv_offset given = store->uv_offsets.items[i];
        struct range entries = model->part_entries[given.part];
        *row++ =
            (vec4){(float)entries.first, (float)range_end(entries), given.offset.x, given.offset.y};
    }
    for (uint32_t i = 0; i < lights; i++, row += EXTRAS_LIGHT_ROWS)
        add_light_rows(row, &lighting->lights[i]);
    return true;
}

static bool prepare(struct frame *frame, const struct instance *instance,
                    struct prepared_instance *prepared) {
    const struct instance_store *store = &frame->list->instances;
    struct instance_look look = instance_look(store, instance);
    struct gpu_model *model = copy_find(&frame->renderer->copies, instance->model);
    if (!model || instance->model->is_from_memory)
        model = gpu_model_of(frame, instance->model);
    prepared->extras = NO_EXTRAS;
    if (!model || !poses_add(frame, model, instance, &prepared->first_entry) ||
        (instance->look && !add_extras(frame, model, look, prepared)))
        return false;
    prepared->traits = trait_if(instance_hidden(store, instance) != NULL, TRAIT_SHOWS_HIDDEN) |
                       trait_if(look.lighting, TRAIT_OWN_LIGHTS) |
                       trait_if(instance->flags & INSTANCE_SHROUDED, TRAIT_SHROUDED);
    bool ignores_lights =
        frame->constants.light_grid_side > 0 && instance->flags & INSTANCE_IGNORES_LOCAL_LIGHTS;
    uint32_t traits = trait_if(instance->color >> 24 < 255, TRAIT_FADED) |
                      trait_if(~instance->color << 8, TRAIT_TINTED) |
                      trait_if(instance->flags & INSTANCE_INFANTRY, TRAIT_INFANTRY) |
                      trait_if(instance->house_color && (model->takes_house_color || look.variant),
                               TRAIT_RECOLORED) |
                      trait_if(ignores_lights, TRAIT_IGNORES_LOCAL_LIGHTS);
    prepared->class_number = find_class(frame, model, instance->lod, traits, look.variant);
    return prepared->class_number > 0;
}

/* No trait shows in a shadow. */
static uint32_t class_in_shadow(struct frame *frame, uint32_t number) {
    const struct meshes *meshes = &frame->renderer->meshes;
    if (meshes->classes.items[number - 1].in_shadow == 0) {
        struct mesh_class lit = meshes->classes.items[number - 1];
        uint32_t found = find_class(frame, lit.model, lit.lod, 0, lit.variant);
        meshes->classes.items[number - 1].in_shadow = found;
    }
    return meshes->classes.items[number - 1].in_shadow;
}

static uint64_t scrolled_parts_of(const struct instance_store *store,
                                  const struct instance *instance) {
    struct range offsets = instance_look(store, instance).uv_offsets;
    uint64_t parts = 0;
    for (uint32_t i = offsets.first; i < range_end(offsets); i++)
        parts |= part_bit(store->uv_offsets.items[i].part);
    return parts;
}

static bool join_bucket(struct frame *frame, uint32_t class_number, const struct instance *instance,
                        const struct prepared_instance *prepared, uint32_t *index) {
    struct meshes *meshes = &frame->renderer->meshes;
    if (class_number == 0)
        return false;
    struct mesh_class *class = &meshes->classes.items[class_number - 1];
    if (class->bucket.round != meshes->round) {
        if (!FRAME_PUSH(frame, &meshes->buckets, (struct bucket){class_number - 1, class->traits}))
            return false;
        class->bucket = (struct stamped){meshes->round, meshes->buckets.count - 1};
    }
    struct bucket *bucket = &meshes->buckets.items[ *index = class->bucket.value];
    bucket->traits |= prepared->traits;
    if (instance->look)
        bucket->scrolled_parts |= scrolled_parts_of(&frame->list->instances, instance);
    bucket->instances.count++;
    return true;
}

static void sort_by_bucket(const struct frame *frame, uint32_t first_bucket,
                           const struct choice *choices, uint32_t count) {
    struct meshes *meshes = &frame->renderer->meshes;
    for (uint32_t i = first_bucket; i < meshes->buckets.count; i++) {
        struct range *range = &meshes->buckets.items[i].instances;
        range->first = meshes->sources.count;
        meshes->sources.count += range->count;
        range->count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct range *range = &meshes->buckets.items[choices[i].bucket].instances;
        meshes->sources.items[range->first + range->count++] = choices[i].instance;
    }
}

static bool is_near_lights(const struct frame *frame, const struct bucket *bucket) {
    const struct instance_store *store = &frame->list->instances;
    if (frame->constants.light_grid_side == 0 || bucket->traits & TRAIT_IGNORES_LOCAL_LIGHTS)
        return false;
    for (uint32_t i = bucket->instances.first; i < range_end(bucket->instances); i++) {
        const struct instance *instance =
            &store->items.items[frame->renderer->meshes.sources.items[i]];
        if (!instance_look(store, instance).lighting && lights_may_reach(frame, instance->bounds))
            return true;
    }
    return false;
}

static bool casts_shadow(const struct instance *instance) {
    return !(instance->flags & INSTANCE_CASTS_NO_SHADOW) && instance->color >> 24 >= 128;
}

/* Adds buckets, and gives what meshes_choose_for_camera does. */
static box choose(struct frame *frame, const struct viewpoint *from, struct range instances,
                  uint32_t needed_flags) {
    struct meshes *meshes = &frame->renderer->meshes;
    box seen = BOX_EMPTY;
    if (!FRAME_ROOM(frame, &meshes->choices, instances.count) ||
        !FRAME_ROOM(frame, &meshes->sources, instances.count))
        return seen;
    struct choice *choices = meshes->choices.items;
    bool wants_bounds = from->kind == VIEW_OF_CAMERA && frame->pass->shadows;
    bool for_shadow = from->kind == VIEW_OF_SUN;
    uint32_t first_bucket = meshes->buckets.count;
    uint32_t count = 0;
    meshes->round++;
    for (uint32_t i = instances.first; i < range_end(instances); i++) {
        const struct instance *instance = &frame->list->instances.items.items[i];
        struct prepared_instance *prepared =
            &meshes->prepared.items[i - frame->pass->instances.first];
        prefetch_beyond(&instance->bounds);
        if (!frustum_meets_sphere(&from->frustum, instance->bounds) ||
            (instance->flags & needed_flags) != needed_flags ||
            (for_shadow ? !casts_shadow(instance) || !shadows_need(from, instance->bounds)
                        : instance->flags & INSTANCE_ONLY_CASTS_SHADOW) ||
            !ground_lets_see(&frame->pass->ground, from, instance->bounds))
            continue;
        if ((!prepared->class_number && !prepare(frame, instance, prepared)) ||
            !join_bucket(frame,
                         for_shadow ? class_in_shadow(frame, prepared->class_number)
                                    : prepared->class_number,
                         instance, prepared, &choices[count].bucket))
            break;
        choices[count++].instance = i;
        if (wants_bounds && !(instance->flags & INSTANCE_BACKDROP))
            seen = box_union(seen, box_of(instance->bounds));
    }
    sort_by_bucket(frame, first_bucket, choices, count);
    for (uint32_t i = first_bucket; !for_shadow && i < meshes->buckets.count; i++)
        meshes->buckets.items[i].traits |=
            trait_if(is_near_lights(frame, &meshes->buckets.items[i]), TRAIT_NEAR_LIGHTS);
    return seen;
}

box meshes_choose_for_camera(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    const struct pass *pass = frame->pass;
    box seen = BOX_EMPTY;
    for (uint32_t i = pass->flushes.first, first = pass->instances.first;
         i < range_end(pass->flushes); i++) {
        uint32_t end = frame->list->flushes.items[i].instance_end;
        seen = box_union(seen, choose(frame, frame->camera, (struct range){first, end - first}, 0));
        meshes->flush_ends.items[meshes->flush_ends.count++] = meshes->buckets.count;
        first = end;
    }
    return seen;
}

struct range meshes_choose(struct frame *frame, const struct viewpoint *from) {
    uint32_t first = frame->renderer->meshes.buckets.count;
    choose(frame, from, frame->pass->instances, 0);
    return (struct range){first, frame->renderer->meshes.buckets.count - first};
}

struct range meshes_choose_flagged(struct frame *frame, uint32_t flag) {
    uint32_t first = frame->renderer->meshes.buckets.count;
    choose(frame, frame->camera, frame->pass->instances, flag);
    return (struct range){first, frame->renderer->meshes.buckets.count - first};
}

void meshes_write_record(const struct frame *frame, uint32_t index, struct mesh_instance *record) {
    const struct meshes *meshes = &frame->renderer->meshes;
    uint32_t source = meshes->sources.items[index];
    const struct instance *instance = &frame->list->instances.items.items[source];
    const struct prepared_instance *prepared =
        &meshes->prepared.items[source - frame->pass->instances.first];
    prefetch_beyond(instance);
    prefetch_beyond(&instance->color);
    prefetch_beyond(record);
    uint32_t shrouded = instance->flags & INSTANCE_SHROUDED ? 0xFF000000 : 0;
    *record = (struct mesh_instance){.first_entry = prepared->first_entry,
                                     .color = instance->color,
                                     .house_color = (instance->house_color & 0xFFFFFF) | shrouded,
                                     .inverse_scale = instance->inverse_scale,
                                     .origin = transform_origin(&instance->world),
                                     .extras = prepared->extras};
}

static void upload_records(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    uint32_t count = meshes->sources.count;
    struct mesh_instance *records =
        frame_map(frame, &meshes->record_stream, GPU_BUFFER_STRUCTURED, count, sizeof *records);
    if (!records)
        return;
    for (uint32_t i = 0; i < count; i++)
        meshes_write_record(frame, i, &records[i]);
    gpu_unmap(frame->gpu, meshes->record_stream);
}

bool meshes_upload(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    if (meshes->sources.count > 0) {
        upload_records(frame);
        FRAME_UPLOAD(frame, &meshes->extra_stream, &meshes->extras);
        mixes_upload(frame);
        poses_dispatch(frame);
    }
    return classes_find_batches(frame);
}

void meshes_free(const struct host *host, struct gpu *gpu, struct meshes *meshes) {
    array_free(host, &meshes->prepared);
    array_free(host, &meshes->choices);
    array_free(host, &meshes->classes);
    array_free(host, &meshes->buckets);
    array_free(host, &meshes->flush_ends);
    array_free(host, &meshes->sources);
    array_free(host, &meshes->extras);
    array_free(host, &meshes->variant_batches);
    array_free(host, &meshes->variant_materials);
    key_index_free(host, &meshes->class_index);
    gpu_buffer_destroy(gpu, meshes->record_stream);
    gpu_buffer_destroy(gpu, meshes->extra_stream);
    gpu_buffer_destroy(gpu, meshes->faded_stream);
}
