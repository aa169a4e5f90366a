#include "render/renderer.h"
#include "shader_code.h"

static const struct gpu_program filtering = {&shader_screen_filter};
static const struct gpu_program haze = {&shader_haze};
#define FILTER_STATE ((struct gpu_state){.depth_compare = GPU_ALWAYS, true, .two_sided = true})
#define HAZE_STATE                                                                                 \
    ((struct gpu_state){GPU_BLEND_PREMULTIPLIED, .keep_depth = true, .two_sided = true})

static vec2 pixel_size_of(const struct frame *frame) {
    w3dr_rectangle whole = list_whole_target(frame->list, frame->canvas.target);
    return (vec2){1 / (float)whole.width, 1 / (float)whole.height};
}

static struct gpu_bindings bindings_of(struct gpu_texture *picture, const void *constants,
                                       size_t size) {
    return (struct gpu_bindings){.textures = {[SLOT_PICTURE] = picture},
                                 .samplers = {[SLOT_PICTURE] = {GPU_FILTER_TOP_LEVEL, true, true}},
                                 .constants = constants,
                                 .constants_size = (uint32_t)size};
}

static void cover_viewport(struct frame *frame, struct gpu_texture *picture,
                           struct screen_filter filter) {
    filter.pixel_size = pixel_size_of(frame);
    gpu_draw(frame->gpu,
             &(struct gpu_draw){&filtering, FILTER_STATE,
                                bindings_of(picture, &filter, sizeof filter), .count = 3});
}

/* Copies the open canvas, and opens it again. */
static struct gpu_texture *copy_canvas(struct frame *frame, const char *name,
                                       struct gpu_viewport viewport, bool resolves) {
    const struct canvas *canvas = &frame->canvas;
    canvas_close(frame);
    struct gpu_texture *copy = canvas_spare(frame, 1);
    if (canvas->samples > 1) {
        gpu_begin_pass(frame->gpu, &(struct gpu_pass){name, canvas->color, .resolve = copy});
    } else {
        gpu_begin_pass(frame->gpu, &(struct gpu_pass){name, copy});
        cover_viewport(frame, canvas->color, (struct screen_filter){.zoom = 1});
    }
    gpu_end_pass(frame->gpu);
    canvas_open(frame, name, &(struct step){.target = canvas->target}, viewport, resolves);
    return copy;
}

void screen_draw_filter(struct frame *frame, const struct step *step, bool resolves) {
    const struct listed_filter *listed = &frame->list->filters.items[step->index];
    struct screen_filter filter = listed->filter;
    w3dr_rectangle area = listed->area;
    canvas_continue(frame, step, false);
    vec2 pixel = pixel_size_of(frame);
    filter.center = (vec2){((float)area.x + filter.center.x * (float)area.width) * pixel.x,
                           ((float)area.y + filter.center.y * (float)area.height) * pixel.y};
    struct gpu_viewport viewport = {gpu_rectangle_of(area), .max_depth = 1};
    cover_viewport(frame, copy_canvas(frame, "filter", viewport, resolves), filter);
}

void screen_draw_haze(struct frame *frame, struct gpu_viewport viewport, bool resolves) {
    struct haze_constants constants = {pixel_size_of(frame), frame->pass->hazes.first,
                                       !frame->settings.transparent};
    struct gpu_draw draw = {
        &haze, HAZE_STATE,
        bindings_of(copy_canvas(frame, "haze", viewport, resolves), &constants, sizeof constants),
        .count = 12 * frame->pass->hazes.count};
    draw.bindings.buffers[SLOT_HAZES] = frame->renderer->haze_stream;
    gpu_draw(frame->gpu, &draw);
}

void screen_warm_up(struct frame *frame) {
    struct gpu_targets copy = {view_targets(frame).color, GPU_FORMAT_NONE, 1};
    warm_up_in_view(frame, &haze, HAZE_STATE);
    warm_up_in_view(frame, &filtering, FILTER_STATE);
    if (frame->settings.msaa == 1)
        gpu_prepare_draw(frame->gpu, copy, &filtering, FILTER_STATE);
}
