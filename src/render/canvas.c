#include "render/renderer.h"

struct gpu_texture *target_fit(struct gpu *gpu, struct target *target, enum gpu_format format,
                               uint32_t width, uint32_t height, uint32_t samples) {
    struct gpu_texture_desc *desc = &target->desc;
    if (!target->texture || desc->width != width || desc->height != height ||
        desc->samples != samples || desc->format != format) {
        gpu_texture_destroy(gpu, target->texture);
        *desc = (struct gpu_texture_desc){format, width, height, .samples = samples};
        target->texture = gpu_texture_create(gpu, desc);
        target->is_fresh = true;
    }
    return target->texture;
}

/* Returns whether it must be cleared, since it holds nothing yet. */
static bool choose(struct frame *frame, const struct texture *texture) {
    struct view *view = frame->view;
    struct canvas *canvas = &frame->canvas;
    if (!texture && frame->settings.has_host_target) {
        *canvas = frame->host_canvas;
        canvas->format = frame->settings.host_target.color_format == W3DR_COLOR_BGRA8
                             ? GPU_FORMAT_BGRA8
                             : GPU_FORMAT_RGBA8;
        canvas->spares = &view->spares;
        return false;
    }
    *canvas = (struct canvas){texture, .samples = texture ? 1 : frame->settings.msaa,
                              .format = GPU_FORMAT_RGBA8, .spares = &view->spares};
    struct texture_copy *copy = texture ? texture_copy_of(frame, texture) : NULL;
    if (texture && !copy)
        return false;
    w3dr_rectangle whole = list_whole_target(frame->list, texture);
    uint32_t width = (uint32_t)whole.width;
    uint32_t height = (uint32_t)whole.height;
    struct target *color = copy                  ? &copy->color
                           : canvas->samples > 1 ? &view->multisampled
                                                 : &view->picture;
    canvas->spares = copy ? &copy->spares : canvas->spares;
    struct target *depth = copy ? &copy->depth : &view->depth;
    canvas->color = target_fit(frame->gpu, color, GPU_FORMAT_RGBA8, width, height, canvas->samples);
    canvas->depth =
        target_fit(frame->gpu, depth, gpu_depth_format(frame->gpu), width, height, canvas->samples);
    if (canvas->samples > 1)
        canvas->resolve =
            target_fit(frame->gpu, &view->picture, GPU_FORMAT_RGBA8, width, height, 1);
    bool is_fresh = color->is_fresh || depth->is_fresh;
    color->is_fresh = depth->is_fresh = false;
    return is_fresh;
}

static void clear_viewport(struct frame *frame, const struct step *step) {
    vec4 color = step->clear_color;
    if (step->clear)
        gpu_clear(frame->gpu, &(struct gpu_clear){step->clear & W3DR_CLEAR_COLOR,
                                                  step->clear & W3DR_CLEAR_DEPTH,
                                                  {color.x, color.y, color.z, color.w},
                                                  1});
}

static bool covers(struct gpu_rectangle area, w3dr_rectangle whole) {
    return area.width == 0 || (area.x <= 0 && area.y <= 0 && area.x + area.width >= whole.width &&
                               area.y + area.height >= whole.height);
}

void canvas_open(struct frame *frame, const char *name, const struct step *step,
                 struct gpu_viewport viewport, bool resolves) {
    canvas_close(frame);
    bool is_fresh = choose(frame, step->target);
    const struct canvas *canvas = &frame->canvas;
    bool clears_all = step->clear == W3DR_CLEAR_ALL &&
                      covers(viewport.area, list_whole_target(frame->list, step->target));
    vec4 color = clears_all ? step->clear_color : (vec4){0};
    gpu_begin_pass(frame->gpu,
                   &(struct gpu_pass){.name = name,
                                      .color = canvas->color,
                                      .depth = canvas->depth,
                                      .resolve = resolves ? canvas->resolve : NULL,
                                      .clear = clears_all || is_fresh,
                                      .clear_color = {color.x, color.y, color.z, color.w},
                                      .constants = &frame->constants,
                                      .constants_size = sizeof frame->constants});
    frame->canvas.is_open = true;
    gpu_set_viewport(frame->gpu, viewport);
    if (!clears_all)
        clear_viewport(frame, step);
}

void canvas_open_around(struct frame *frame, const char *name, const struct step *step,
                        struct gpu_viewport viewport, bool resolves, struct gpu_rectangle covered) {
    struct gpu_rectangle all = viewport.area;
    /* A whole target clears faster than its parts. */
    if (rectangle_size(covered) <= rectangle_size(all) / 2) {
        canvas_open(frame, name, step, viewport, resolves);
        return;
    }
    canvas_open(frame, name, &(struct step){.target = step->target}, viewport, resolves);
    int32_t right = covered.x + covered.width;
    int32_t bottom = covered.y + covered.height;
    const struct gpu_rectangle borders[] = {
        {all.x, all.y, all.width, covered.y - all.y},
        {all.x, covered.y, covered.x - all.x, covered.height},
        {right, covered.y, all.x + all.width - right, covered.height},
        {all.x, bottom, all.width, all.y + all.height - bottom}};
    for (size_t i = 0; i < COUNT_OF(borders); i++)
        if (rectangle_size(borders[i]) > 0) {
            gpu_set_viewport(frame->gpu, (struct gpu_viewport){borders[i], .max_depth = 1});
            clear_viewport(frame, step);
        }
    gpu_set_viewport(frame->gpu, viewport);
}

void canvas_continue(struct frame *frame, const struct step *step, bool resolves) {
    const struct gpu_viewport whole = {.max_depth = 1};
    if (!frame->canvas.is_open || frame->canvas.target != step->target) {
        canvas_open(frame, "2d", step, whole, resolves);
        return;
    }
    gpu_set_viewport(frame->gpu, whole);
    clear_viewport(frame, step);
}

void canvas_close(struct frame *frame) {
    if (frame->canvas.is_open)
        gpu_end_pass(frame->gpu);
    frame->canvas.is_open = false;
}

struct gpu_texture *canvas_spare(struct frame *frame, uint32_t samples) {
    const struct canvas *canvas = &frame->canvas;
    w3dr_rectangle whole = list_whole_target(frame->list, canvas->target);
    return target_fit(frame->gpu,
                      samples > 1 ? &canvas->spares->multisampled : &canvas->spares->plain,
                      canvas->format, (uint32_t)whole.width, (uint32_t)whole.height, samples);
}

void spares_free(struct gpu *gpu, const struct spares *spares) {
    gpu_texture_destroy(gpu, spares->plain.texture);
    gpu_texture_destroy(gpu, spares->multisampled.texture);
}
