/* A frame, pass by pass: shadow map, mirror, the world, dazzles. */
#include "render/renderer.h"
#include "render/viewpoint.h"

enum { LIST_MAIN, LIST_MIRROR, LIST_FIRST_CASCADE };

struct plan {
    struct map_renderer *map; /* NULL without a map */
    struct viewpoint cascades[SHADOW_CASCADES];
    box receivers;
    bool has_mirror;
    struct viewpoint mirror;
};

static void set_scene_constants(struct frame *frame) {
    const w3dr_scene *scene = frame->scene;
    struct frame_constants *constants = &frame->constants;
    /* All the rhythms of the trees' sway come round after 2500 seconds. */
    constants->seconds = (float)(scene->time % 2500000) / 1000;
    constants->fog_color = scene->fog_color;
    constants->fog_end = scene->fog_end;
    constants->fog_scale =
        scene->fog_end > scene->fog_start ? 1 / (scene->fog_end - scene->fog_start) : 0;
}

/* Decides what each pass draws, and uploads what they share. */
static bool make_plan(struct frame *frame, struct plan *plan) {
    frame->camera = viewpoint_of_camera(frame);
    set_scene_constants(frame);
    lights_prepare(frame);
    frame->constants = constants_from(frame, &frame->camera, frame->width, frame->height);
    if (map_of(frame->scene) && !map_prepare(frame, &frame->view->map))
        return false;
    plan->map = frame->view->map;

    box casters = meshes_gather(frame);
    plan->receivers = meshes_list(frame, LIST_MAIN, &frame->camera);
    box ground = plan->map ? map_visible_bounds(frame, plan->map) : BOX_EMPTY;
    if (frame->desc.floor)
        plan->receivers = shadows_on_floor(frame, casters);
    shadows_fit(frame, box_union(plan->receivers, ground),
                plan->map ? box_union(casters, scene_map_bounds(frame->scene)) : casters,
                plan->cascades);
    for (uint32_t i = 0; i < frame->constants.cascade_count; i++)
        meshes_list(frame, LIST_FIRST_CASCADE + i, &plan->cascades[i]);

    float level = 0;
    plan->has_mirror = plan->map && map_mirror_level(frame, plan->map, &level);
    if (plan->has_mirror) {
        plan->mirror = viewpoint_in_mirror(frame, level);
        meshes_list(frame, LIST_MIRROR, &plan->mirror);
    }
    meshes_upload(frame);
    return frame->shadow_map != NULL;
}

static void begin_pass(struct frame *frame, struct gpu_pass pass, const struct viewpoint *from,
                       uint32_t width, uint32_t height) {
    struct frame_constants constants = constants_from(frame, from, width, height);
    pass.constants = &constants;
    pass.constants_size = sizeof constants;
    gpu_begin_pass(frame->gpu, &pass);
}

static void draw_shadow_map(struct frame *frame, const struct plan *plan) {
    for (uint32_t i = 0; i < frame->constants.cascade_count; i++) {
        struct gpu_rectangle tile = shadows_tile(frame, i);
        begin_pass(frame,
                   (struct gpu_pass){"shadows", .depth = frame->shadow_map, .clear = i == 0,
                                     .viewport = tile},
                   &plan->cascades[i], (uint32_t)tile.width, (uint32_t)tile.height);
        if (plan->map)
            map_draw_shadow(frame, plan->map, &plan->cascades[i]);
        meshes_draw_casters(frame, LIST_FIRST_CASCADE + i);
        gpu_end_pass(frame->gpu);
    }
}

static void draw_world(struct frame *frame, const struct plan *plan, const struct viewpoint *from) {
    uint32_t list = from->kind == PASS_MAIN ? LIST_MAIN : LIST_MIRROR;
    sorted_begin(frame, from);
    meshes_queue_sorted(frame, list);
    if (frame->scene->effects)
        effects_queue(frame, from);
    if (game_of(frame->scene))
        game_queue(frame, from);

    if (plan->map)
        map_draw_ground(frame, plan->map, from);
    meshes_draw_solid(frame, list);
    sorted_draw_unsorted(frame);
    if (from->kind == PASS_MAIN && frame->desc.floor)
        shadows_draw_floor(frame, plan->receivers);
    if (from->kind == PASS_MAIN && plan->map)
        map_draw_water(frame, plan->map, plan->has_mirror ? frame->view->mirror.texture : NULL);
    meshes_draw_layered(frame, list);
    sorted_draw(frame);
}

/* Ripples blur it, so half the resolution will do. */
static void draw_mirror(struct frame *frame, const struct plan *plan) {
    w3dr_view *view = frame->view;
    uint32_t width = (frame->width + 1) / 2;
    uint32_t height = (frame->height + 1) / 2;
    struct gpu_pass pass = {"mirror", .clear = true, .mirrored = true};
    pass.color = target_fit(frame->gpu, &view->mirror, GPU_FORMAT_RGBA8, width, height, 1);
    pass.depth = target_fit(frame->gpu, &view->mirror_depth, GPU_FORMAT_DEPTH32F, width, height, 1);
    begin_pass(frame, pass, &plan->mirror, width, height);
    draw_world(frame, plan, &plan->mirror);
    gpu_end_pass(frame->gpu);
}

static struct gpu_pass main_pass(struct frame *frame) {
    struct gpu *gpu = frame->gpu;
    w3dr_view *view = frame->view;
    const w3dr_frame_desc *desc = &frame->desc;
    vec4 clear = desc->transparent ? (vec4){0} : vec4_of(frame->scene->background, 1);
    struct gpu_pass pass = {"world", .clear = !desc->target || desc->target->clear,
                            .clear_color = {clear.x, clear.y, clear.z, clear.w}};
    if (desc->target) {
        gpu_borrow_target(gpu, desc->target, frame->width, frame->height, &pass.color, &pass.depth);
        return pass;
    }
    pass.color = target_fit(gpu, &view->picture, GPU_FORMAT_RGBA8, frame->width, frame->height, 1);
    pass.depth =
        target_fit(gpu, &view->depth, GPU_FORMAT_DEPTH32F, frame->width, frame->height, desc->msaa);
    if (desc->msaa > 1) {
        pass.resolve = pass.color;
        pass.color = target_fit(gpu, &view->multisampled, GPU_FORMAT_RGBA8, frame->width,
                                frame->height, desc->msaa);
    }
    return pass;
}

void frame_run(struct frame *frame) {
    struct plan plan = {0};
    if (!make_plan(frame, &plan))
        return;
    draw_shadow_map(frame, &plan);
    if (plan.has_mirror)
        draw_mirror(frame, &plan);

    /* Dazzles may read the finished depth buffer, so they get a pass of their own. */
    bool has_dazzles = dazzles_queue(frame);
    struct gpu_pass last = main_pass(frame);
    struct gpu_pass world = last;
    world.resolve = has_dazzles ? NULL : last.resolve;
    begin_pass(frame, world, &frame->camera, frame->width, frame->height);
    draw_world(frame, &plan, &frame->camera);
    if (has_dazzles) {
        gpu_end_pass(frame->gpu);
        dazzles_make_quads(frame, last.depth);
        last.name = "dazzles";
        last.clear = false;
        begin_pass(frame, last, &frame->camera, frame->width, frame->height);
        dazzles_draw(frame);
    }
    overlay_draw(frame);
    gpu_end_pass(frame->gpu);
    if (frame->view->window && !frame->desc.target)
        gpu_present(frame->gpu, frame->view->window, frame->view->picture.texture);
}
