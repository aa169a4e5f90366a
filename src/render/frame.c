/* A frame, step by step. */
#include "render/renderer.h"

/* The step that begins the GPU's last pass on the view. The count if there is none. */
static uint32_t last_to_open_view(const struct draw_list *list) {
    const struct step *steps = list->steps.items;
    uint32_t end = list->steps.count;
    while (end > 0 && steps[end - 1].target)
        end--;
    if (end == 0)
        return list->steps.count;
    uint32_t last = end - 1;
    while (last > 0 && steps[last].kind != STEP_PASS && steps[last].kind != STEP_FILTER &&
           !steps[last - 1].target)
        last--;
    return last;
}

static void run(struct frame *frame) {
    const struct draw_list *list = frame->list;
    const struct list_settings *settings = &frame->settings;
    copies_sweep(frame->renderer);
    textures_follow_edits(frame);
    if (settings->has_host_target) {
        frame->host_canvas.samples = settings->msaa;
        gpu_borrow_target(frame->gpu, &settings->host_target, settings->width, settings->height,
                          &frame->host_canvas.color, &frame->host_canvas.depth);
    }
    poses_begin_frame(frame);
    mixes_begin_frame(frame);
    culling_begin_frame(frame);
    flat_begin_frame(frame);
    dazzles_begin_frame(frame);
    ground_begin_frame(frame);
    if (list->hazes.count > 0)
        FRAME_UPLOAD(frame, &frame->renderer->haze_stream, &list->hazes);

    uint32_t last = last_to_open_view(list);
    for (uint32_t i = 0; i < list->steps.count; i++) {
        const struct step *step = &list->steps.items[i];
        if (step->kind == STEP_PASS)
            pass_draw(frame, step, i == last);
        else if (step->kind == STEP_FILTER)
            screen_draw_filter(frame, step, i == last);
        else
            canvas_continue(frame, step, i == last);
        if (step->kind == STEP_2D)
            flat_draw_2d(frame, &list->batches_2d.items[step->index]);
    }
    if (last == list->steps.count && !settings->has_host_target)
        canvas_continue(frame, &(struct step){STEP_CLEAR}, true); /* so that it has a picture */
    canvas_close(frame);
    if (frame->view->window && !settings->has_host_target)
        gpu_present(frame->gpu, frame->view->window, frame->view->picture.texture);
}

w3dr_result renderer_draw(struct renderer *renderer, struct view *view,
                          const struct draw_list *list) {
    assert(list->is_open && !list->pass && list->resources == renderer->resources);
    struct frame frame = {renderer->host, renderer->gpu, renderer, view, list, list->settings};
    if (gpu_begin_frame(frame.gpu) == W3DR_OK)
        run(&frame);
    return gpu_end_frame(frame.gpu);
}
