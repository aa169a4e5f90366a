#include "draw/list.h"

#include <string.h>

void list_open(struct draw_list *list, struct resources *resources,
               const struct list_settings *settings) {
    assert(!list->is_open);
    list->host = resources->host;
    list->resources = resources;
    list->settings = *settings;
    list->is_open = true;
    list->failure = W3DR_OK;
    list->pass = NULL;
    list->steps.count = list->passes.count = list->flushes.count = list->local_lights.count = 0;
    list->vertices_2d.count = list->batches_2d.count = 0;
    list->hazes.count = list->filters.count = 0;
    instance_store_clear(&list->instances, resources);
    flat_store_clear(&list->flat);
    dazzle_queue_clear(&list->dazzles);
    ground_store_clear(&list->ground);
    resources_open_frame(resources, &list->frame);
}

void list_close(struct draw_list *list) {
    if (list->is_open)
        resources_close_frame(list->resources, &list->frame);
    list->is_open = false;
    list->pass = NULL;
}

void list_free(struct draw_list *list) {
    const struct host *host = list->host;
    if (!host)
        return;
    list_close(list);
    array_free(host, &list->steps);
    array_free(host, &list->passes);
    array_free(host, &list->flushes);
    array_free(host, &list->local_lights);
    array_free(host, &list->vertices_2d);
    array_free(host, &list->batches_2d);
    array_free(host, &list->hazes);
    array_free(host, &list->filters);
    instance_store_free(host, &list->instances);
    flat_store_free(host, &list->flat);
    dazzle_queue_free(host, &list->dazzles);
    ground_store_free(host, &list->ground);
}

void list_flush(struct draw_list *list, uint32_t queues) {
    assert(list->pass && queues <= ALL_QUEUES);
    struct flush flush = {queues ? queues : ALL_QUEUES, list->instances.items.count,
                          list->flat.spans.count, list->pass->ground.ground != NULL};
    list->pass->flushes.count += LIST_PUSH(list, &list->flushes, flush);
    list->flat.span_is_open = false;
}

static void end_pass(struct draw_list *list) {
    struct pass *pass = list->pass;
    if (!pass)
        return;
    list_flush(list, ALL_QUEUES);
    pass->instances.count = list->instances.items.count - pass->instances.first;
    pass->spans.count = list->flat.spans.count - pass->spans.first;
    pass->dazzles.queued.count = list->dazzles.queued.count - pass->dazzles.queued.first;
    list->pass = NULL;
}

w3dr_result list_finish(struct draw_list *list) {
    end_pass(list);
    instances_finish(list);
    return list->failure;
}

w3dr_rectangle list_whole_target(const struct draw_list *list, const struct texture *target) {
    return (w3dr_rectangle){0, 0, (int32_t)(target ? target->image.width : list->settings.width),
                            (int32_t)(target ? target->image.height : list->settings.height)};
}

void list_begin_pass(struct draw_list *list, const w3dr_pass_desc *desc,
                     const struct texture *target) {
    const struct list_settings *settings = &list->settings;
    end_pass(list);
    w3dr_rectangle viewport =
        desc->viewport.width ? desc->viewport : list_whole_target(list, target);
    struct step step = {STEP_PASS, list->passes.count, target, desc->clear,
                        desc->clear_to_transparent ? (vec4){0}
                                                   : vec4_of(vec3_of_color(desc->clear_color), 1)};
    if (!LIST_ROOM(list, &list->passes, 1) || !LIST_PUSH(list, &list->steps, step))
        return;
    list->pass = &list->passes.items[list->passes.count++];
    *list->pass = (struct pass){
        .camera = viewpoint_of_camera(&desc->camera, (float)viewport.width, (float)viewport.height,
                                      settings->d3d8_pixel_centers),
        .viewport = viewport,
        .min_depth = desc->min_depth,
        .max_depth = desc->min_depth == 0 && desc->max_depth == 0 ? 1 : desc->max_depth,
        .time = desc->time_ms,
        .fog = {vec3_of_color(desc->fog_color), desc->fog_start, desc->fog_end},
        .shadows = switch_is_on(desc->shadows, settings->shadows),
        .wireframe = desc->wireframe || settings->wireframe,
        .floor = desc->floor,
        .can_read_depth =
            target || !settings->has_host_target || settings->host_target.depth_is_readable,
        .floor_z = desc->floor_z,
        .flushes.first = list->flushes.count,
        .instances.first = list->instances.items.count,
        .spans.first = list->flat.spans.count,
        .hazes.first = list->hazes.count,
        .lights = {.ambient = vec3_of_color(desc->ambient),
                   .local.first = list->local_lights.count},
        .dazzles = {.style = desc->dazzle_style,
                    .tests_depth =
                        switch_is_on(desc->dazzles_test_depth, settings->look != W3DR_LOOK_CLASSIC),
                    .queued.first = list->dazzles.queued.count}};
    list->flat.triangles_in_pass = 0;
}

static int32_t within(int64_t value, int32_t end) {
    return (int32_t)MIN(MAX(value, 0), (int64_t)end);
}

static w3dr_rectangle clipped(w3dr_rectangle clip, w3dr_rectangle whole) {
    int32_t x = within(clip.x, whole.width);
    int32_t y = within(clip.y, whole.height);
    return (w3dr_rectangle){x, y, within((int64_t)clip.x + clip.width, whole.width) - x,
                            within((int64_t)clip.y + clip.height, whole.height) - y};
}

static bool continues(const struct draw_list *list, const struct batch_2d *batch,
                      const struct texture *target) {
    const struct step *step = list->steps.count ? &list->steps.items[list->steps.count - 1] : NULL;
    if (!step || step->kind != STEP_2D || step->target != target)
        return false;
    const struct batch_2d *last = &list->batches_2d.items[step->index];
    return last->texture == batch->texture && last->grey == batch->grey &&
           last->shader.source == batch->shader.source &&
           last->shader.target == batch->shader.target &&
           memcmp(&last->clip, &batch->clip, sizeof batch->clip) == 0;
}

void list_add_2d(struct draw_list *list, const w3dr_2d_desc *desc, const struct texture *texture,
                 const struct texture *target) {
    end_pass(list);
    w3dr_rectangle whole = list_whole_target(list, target);
    struct batch_2d batch = {{list->vertices_2d.count, desc->vertex_count},
                             texture,
                             shader_of_shading(&(w3dr_shading){desc->blend}),
                             desc->grey,
                             desc->clip.width ? clipped(desc->clip, whole) : whole};
    if (desc->vertex_count == 0 || batch.clip.width <= 0 || batch.clip.height <= 0 ||
        !LIST_ROOM(list, &list->vertices_2d, desc->vertex_count))
        return;
    memcpy(list->vertices_2d.items + batch.vertices.first, desc->vertices,
           desc->vertex_count * sizeof *desc->vertices);
    list->vertices_2d.count += desc->vertex_count;
    if (continues(list, &batch, target))
        list->batches_2d.items[list->batches_2d.count - 1].vertices.count += desc->vertex_count;
    else if (LIST_PUSH(list, &list->batches_2d, batch))
        LIST_PUSH(list, &list->steps, (struct step){STEP_2D, list->batches_2d.count - 1, target});
}

void list_add_clear(struct draw_list *list, const struct texture *target, uint32_t clear,
                    vec4 color) {
    end_pass(list);
    LIST_PUSH(list, &list->steps, (struct step){STEP_CLEAR, 0, target, clear, color});
}

/* Resolving reads samples where a shader may not. */
bool list_can_read(const struct draw_list *list, const struct texture *target) {
    const struct list_settings *settings = &list->settings;
    return target || !settings->has_host_target || settings->host_target.color_is_readable ||
           settings->msaa > 1;
}

void list_add_filter(struct draw_list *list, const struct listed_filter *filter,
                     const struct texture *target) {
    end_pass(list);
    if (list_can_read(list, target) && LIST_PUSH(list, &list->filters, *filter))
        LIST_PUSH(list, &list->steps, (struct step){STEP_FILTER, list->filters.count - 1, target});
}

void list_add_haze(struct draw_list *list, const struct haze *haze) {
    assert(list->pass);
    if (list_can_read(list, list->steps.items[list->steps.count - 1].target) &&
        frustum_meets_sphere(&list->pass->camera.frustum,
                             (struct sphere){haze->position, fabsf(haze->size)}))
        list->pass->hazes.count += LIST_PUSH(list, &list->hazes, *haze);
}
