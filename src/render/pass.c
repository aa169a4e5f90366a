/* One pass of a list. First every viewpoint chooses its meshes, so that each is posed once. Then
 * come the shadow map, the mirror, the world flush by flush, heat haze, and dazzles. */
#include "render/renderer.h"

#include <string.h>

struct plan {
    struct cascade cascades[SHADOW_CASCADES];
    struct range seen, casters[SHADOW_CASCADES], mirrored; /* of the buckets */
    box receivers;
    struct markers markers;
};

/* What a viewpoint has come to, in each of the arrays that a queue draws from. */
struct progress {
    uint32_t bucket, span;
    bool has_ground;
};

enum { QUEUE_COUNT = 6 };
_Static_assert(ALL_QUEUES == (1 << QUEUE_COUNT) - 1, "each queue is one bit");

/* A mesh that faces the camera casts its shadow as the camera sees it. */
static struct frame_constants
constants_from(const struct frame *frame, const struct viewpoint *from, w3dr_rectangle viewport) {
    struct frame_constants constants = frame->constants;
    const struct viewpoint *viewer = from->kind == VIEW_OF_SUN ? frame->camera : from;
    memcpy(constants.view_projection, &from->view_projection, sizeof constants.view_projection);
    memcpy(constants.view, &viewer->view, sizeof constants.view);
    constants.eye = viewer->position;
    constants.viewport_origin = (vec2){(float)viewport.x, (float)viewport.y};
    constants.pixel_size = (vec2){1 / (float)viewport.width, 1 / (float)viewport.height};
    return constants;
}

static void prepare_shroud(struct frame *frame) {
    const struct shroud *shroud = &frame->pass->shroud;
    const struct texture *texture = shroud->texture;
    frame->shroud = frame_texture(frame, texture, TEXTURE_PLAIN);
    if (!texture || !frame->shroud)
        return;
    frame->constants.shroud_origin = shroud->origin;
    frame->constants.shroud_cells =
        (vec2){(float)texture->image.width, (float)texture->image.height};
    frame->constants.shroud_border = shroud->border;
    frame->constants.shroud_scale = 1 / shroud->cell_size;
}

static void set_constants(struct frame *frame) {
    const struct pass *pass = frame->pass;
    frame->constants = (struct frame_constants){
        /* All the rhythms of the trees' sway come round after 2500 seconds. */
        .seconds = (float)(pass->time % 2500000) / 1000,
        .fog_color = pass->fog.color,
        .fog_end = pass->fog.end,
        .fog_scale = pass->fog.end > pass->fog.start ? 1 / (pass->fog.end - pass->fog.start) : 0};
    lights_prepare(frame);
    prepare_shroud(frame);
    frame->constants = constants_from(frame, frame->camera, pass->viewport);
}

/* Decides what each viewpoint draws, and uploads what they share. */
static bool make_plan(struct frame *frame, struct plan *plan) {
    const struct pass *pass = frame->pass;
    const struct ground *ground = pass->ground.ground;
    set_constants(frame);
    if ((ground && !ground_prepare(frame)) || !meshes_begin_pass(frame))
        return false;
    plan->receivers = meshes_choose_for_camera(frame);
    plan->seen.count = frame->renderer->meshes.buckets.count;
    box casters = pass->shadows ? meshes_bounds(frame) : BOX_EMPTY;
    if (pass->floor)
        plan->receivers = shadows_on_floor(frame, casters);
    if (ground && pass->shadows)
        shadows_fit(frame, box_union(plan->receivers, ground_visible_bounds(frame)),
                    box_union(casters, ground_bounds(ground)), plan->cascades);
    else
        shadows_fit(frame, plan->receivers, casters, plan->cascades);
    for (uint32_t i = 0; i < frame->constants.cascade_count; i++)
        plan->casters[i] = meshes_choose(frame, &plan->cascades[i].from);
    if (pass->ground.has_mirror)
        plan->mirrored = meshes_choose(frame, &pass->ground.mirror);
    plan->markers = markers_choose(frame);
    return meshes_upload(frame) && frame->shadow_map;
}

/* Ripples blur it, so half the resolution will do. */
static struct gpu_rectangle mirror_area(const struct frame *frame) {
    return (struct gpu_rectangle){0, 0, (int32_t)(frame->settings.width + 1) / 2,
                                  (int32_t)(frame->settings.height + 1) / 2};
}

static void cull_triangles(struct frame *frame, const struct plan *plan, const struct step *step) {
    const struct pass *pass = frame->pass;
    culling_begin_pass(&frame->renderer->culling);
    culling_add_view(frame, frame->camera, plan->seen, gpu_rectangle_of(pass->viewport),
                     step->target ? 1 : frame->settings.msaa);
    for (uint32_t i = 0; i < frame->constants.cascade_count; i++)
        culling_add_view(frame, &plan->cascades[i].from, plan->casters[i], plan->cascades[i].area,
                         1);
    if (pass->ground.has_mirror)
        culling_add_view(frame, &pass->ground.mirror, plan->mirrored, mirror_area(frame), 1);
    culling_dispatch(frame);
}

static void begin_own_pass(struct frame *frame, struct gpu_pass pass,
                           const struct viewpoint *from) {
    struct frame_constants constants = constants_from(frame, from, frame->pass->viewport);
    pass.constants = &constants;
    pass.constants_size = sizeof constants;
    gpu_begin_pass(frame->gpu, &pass);
}

static void draw_shadow_map(struct frame *frame, const struct plan *plan) {
    struct gpu_rectangle used = shadows_area(plan->cascades, frame->constants.cascade_count);
    for (uint32_t i = 0; i < frame->constants.cascade_count; i++) {
        begin_own_pass(frame,
                       (struct gpu_pass){"shadows", .depth = frame->shadow_map, .clear = i == 0,
                                         .viewport = plan->cascades[i].area, .area = used},
                       &plan->cascades[i].from);
        if (frame->pass->ground.ground)
            ground_draw_shadow(frame, &plan->cascades[i].from);
        meshes_draw_casters(frame, plan->casters[i]);
        gpu_end_pass(frame->gpu);
    }
}

static void draw_queue(struct frame *frame, const struct viewpoint *from, w3dr_queue queue,
                       struct progress done, struct progress now) {
    struct range buckets = {done.bucket, now.bucket - done.bucket};
    struct range spans = {done.span, now.span - done.span};
    bool has_ground = now.has_ground && !done.has_ground;
    switch (queue) {
    case W3DR_QUEUE_GROUND:
        if (has_ground)
            ground_draw(frame, from);
        break;
    case W3DR_QUEUE_OPAQUE:
        meshes_draw_opaque(frame, buckets);
        break;
    case W3DR_QUEUE_UNSORTED:
        flat_draw_unsorted(frame, from, spans);
        break;
    case W3DR_QUEUE_WATER:
        if (has_ground && from->kind == VIEW_OF_CAMERA)
            water_draw(frame, frame->pass->ground.has_mirror ? frame->view->mirror.texture : NULL);
        break;
    case W3DR_QUEUE_LEVELS:
        meshes_draw_layered(frame, from, buckets);
        break;
    case W3DR_QUEUE_SORTED:
        sorted_begin(frame, from);
        meshes_add_sorted(frame, buckets);
        flat_add_sorted(frame, from, spans);
        sorted_draw(frame);
        break;
    }
}

/* It takes no notice of flushes. */
static void draw_mirror(struct frame *frame, const struct plan *plan) {
    const struct pass *pass = frame->pass;
    struct view *view = frame->view;
    struct gpu_rectangle all = mirror_area(frame);
    uint32_t width = (uint32_t)all.width;
    uint32_t height = (uint32_t)all.height;
    struct gpu_pass own = {"mirror", .clear = true, .mirrored = true};
    own.area =
        gpu_rectangle_of(mirror_mask_bounds(&pass->ground.mirror_mask, all.width, all.height));
    own.color = target_fit(frame->gpu, &view->mirror, MIRROR_COLOR_FORMAT, width, height, 1);
    own.depth = target_fit(frame->gpu, &view->mirror_depth, MIRROR_DEPTH_FORMAT, width, height, 1);
    begin_own_pass(frame, own, &pass->ground.mirror);
    for (uint32_t q = 0; q < QUEUE_COUNT; q++)
        draw_queue(frame, &pass->ground.mirror, (w3dr_queue)(1 << q),
                   (struct progress){plan->mirrored.first, pass->spans.first},
                   (struct progress){range_end(plan->mirrored), range_end(pass->spans), true});
    gpu_end_pass(frame->gpu);
}

static void draw_world(struct frame *frame, struct plan *plan, struct gpu_viewport viewport,
                       bool resolves) {
    const struct pass *pass = frame->pass;
    struct markers *markers = &plan->markers;
    struct progress done[QUEUE_COUNT];
    for (uint32_t q = 0; q < QUEUE_COUNT; q++)
        done[q] = (struct progress){0, pass->spans.first};
    bool owes_floor = pass->floor;
    for (uint32_t i = 0; i < pass->flushes.count; i++) {
        const struct flush *flush = &frame->list->flushes.items[pass->flushes.first + i];
        struct progress now = {frame->renderer->meshes.flush_ends.items[i], flush->span_end,
                               flush->has_ground};
        for (uint32_t q = 0; q < QUEUE_COUNT; q++) {
            w3dr_queue queue = (w3dr_queue)(1 << q);
            if (!(flush->queues & queue))
                continue;
            if (queue == W3DR_QUEUE_WATER && owes_floor)
                shadows_draw_floor(frame, plan->receivers);
            owes_floor &= queue != W3DR_QUEUE_WATER;
            bool marks = queue == W3DR_QUEUE_OPAQUE && markers->units.count > 0;
            if (marks && !markers->mask) {
                markers_draw_mask(frame, markers, viewport);
                canvas_open(frame, "world", &(struct step){.target = frame->canvas.target},
                            viewport, resolves);
            }
            draw_queue(frame, frame->camera, queue, done[q], now);
            if (marks && i + 1 == pass->flushes.count)
                markers_draw(frame, markers);
            done[q] = now;
        }
    }
}

static bool terrain_comes_first(const struct frame *frame, const struct step *step) {
    const struct pass *pass = frame->pass;
    const struct flush *first = &frame->list->flushes.items[pass->flushes.first];
    return step->clear == W3DR_CLEAR_ALL && first->has_ground &&
           first->queues & W3DR_QUEUE_GROUND && pass->ground.ground->shows_terrain &&
           !pass->wireframe && !frame->settings.no_batching;
}

void pass_draw(struct frame *frame, const struct step *step, bool resolves) {
    const struct pass *pass = frame->pass = &frame->list->passes.items[step->index];
    frame->camera = &pass->camera;
    canvas_close(frame);
    struct plan plan = {0};
    if (!make_plan(frame, &plan))
        return;
    cull_triangles(frame, &plan, step);
    draw_shadow_map(frame, &plan);
    if (pass->ground.has_mirror)
        draw_mirror(frame, &plan);

    struct gpu_viewport viewport = {gpu_rectangle_of(pass->viewport), pass->min_depth,
                                    pass->max_depth};
    bool has_dazzles = pass->dazzles.queued.count > 0;
    bool world_resolves = resolves && !has_dazzles && pass->hazes.count == 0;
    frame->terrain_comes_first = terrain_comes_first(frame, step);
    canvas_open_around(
        frame, "world", step, viewport, world_resolves && plan.markers.units.count == 0,
        frame->terrain_comes_first ? terrain_cover(frame) : (struct gpu_rectangle){0});
    draw_world(frame, &plan, viewport, world_resolves);
    if (pass->hazes.count > 0)
        screen_draw_haze(frame, viewport, resolves && !has_dazzles);
    if (!has_dazzles)
        return;
    /* Dazzles may read the finished depth buffer, so they get a pass of the GPU's to themselves. */
    canvas_close(frame);
    dazzles_make_quads(frame, step);
    canvas_open(frame, "dazzles", &(struct step){STEP_PASS, step->index, step->target}, viewport,
                resolves);
    dazzles_draw(frame);
}
