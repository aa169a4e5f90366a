/* Views: their targets, starting a frame, and reading it back. */
#include "base/diagnostic.h"
#include "render/renderer.h"
#include "scene/camera.h"

static w3dr_result check_size(const struct host *host, uint32_t width, uint32_t height) {
    if (width == 0 || height == 0)
        return bad_argument(host, "a view is at least one pixel wide and high");
    return CHECK_LIMIT(host, NOWHERE, "pixels a side", MAX(width, height), picture_side);
}

w3dr_result w3dr_view_create(w3dr_renderer *renderer, const w3dr_view_desc *desc,
                             w3dr_view **view) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    const struct host *host = renderer->host;
    if (!desc || !view || (desc->window && (unsigned)desc->window->system > W3DR_WINDOW_WAYLAND))
        return bad_argument(host, "w3dr_view_create needs a sound description and a result");
    *view = NULL;
    TRY(CHECK_RESERVED(host, desc));
    TRY(check_size(host, desc->width, desc->height));
    w3dr_view *made = ALLOCATE(host, w3dr_view, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    *made = (w3dr_view){renderer, desc->width, desc->height};
    w3dr_result result = desc->window ? CHECK_RESERVED(host, desc->window) : W3DR_OK;
    if (desc->window && result == W3DR_OK)
        result = gpu_swap_chain_create(renderer->gpu, desc->window, &made->window);
    if (result == W3DR_OK)
        *view = made;
    else
        w3dr_view_destroy(made);
    return result;
}

static void forget_scene(w3dr_view *view) {
    w3dr_renderer *renderer = view->renderer;
    if (view->map)
        map_renderer_destroy(renderer->host, renderer->gpu, view->map);
    view->map = NULL;
    afterglows_free(renderer->gpu, &view->afterglows);
}

void w3dr_view_destroy(w3dr_view *view) {
    if (!view)
        return;
    w3dr_renderer *renderer = view->renderer;
    const struct target *targets[] = {&view->picture,   &view->multisampled, &view->depth,
                                      &view->mirror,    &view->mirror_depth, &view->shadow_atlas,
                                      &view->no_shadows};
    gpu_swap_chain_destroy(renderer->gpu, view->window);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        gpu_texture_destroy(renderer->gpu, targets[i]->texture);
    forget_scene(view);
    overlay_free(renderer->host, renderer->gpu, &view->overlay);
    memory_free(renderer->host, view);
}

w3dr_result w3dr_view_resize(w3dr_view *view, uint32_t width, uint32_t height) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    TRY(check_size(view->renderer->host, width, height));
    view->holds_picture &= width == view->width && height == view->height;
    view->width = width;
    view->height = height;
    return W3DR_OK;
}

struct gpu_texture *target_fit(struct gpu *gpu, struct target *target, enum gpu_format format,
                               uint32_t width, uint32_t height, uint32_t samples) {
    struct gpu_texture_desc *desc = &target->desc;
    if (!target->texture || desc->width != width || desc->height != height ||
        desc->samples != samples) {
        gpu_texture_destroy(gpu, target->texture);
        *desc = (struct gpu_texture_desc){format, width, height, .samples = samples};
        target->texture = gpu_texture_create(gpu, desc);
    }
    return target->texture;
}

static w3dr_switch settle(w3dr_switch given, bool by_default) {
    return given != W3DR_DEFAULT ? given : by_default ? W3DR_ON : W3DR_OFF;
}

static w3dr_result fill_in(const w3dr_renderer *renderer, w3dr_frame_desc *desc) {
    const struct host *host = renderer->host;
    TRY(CHECK_RESERVED(host, desc));
    TRY(CHECK_RESERVED(host, &desc->camera));
    if (desc->target)
        TRY(CHECK_RESERVED(host, desc->target));
    if (!desc->scene || desc->scene->assets != renderer->assets)
        return bad_argument(host, "a frame needs a scene that was made from the renderer's assets");
    if ((unsigned)desc->look > W3DR_LOOK_CLASSIC ||
        (unsigned)desc->filter > W3DR_FILTER_ANISOTROPIC || (unsigned)desc->shadows > W3DR_ON ||
        (unsigned)desc->d3d8_pixel_centers > W3DR_ON || !isfinite(desc->floor_z))
        return bad_argument(host, "a setting of the frame is out of range");
    desc->camera = camera_with_defaults(&desc->camera);
    if (!camera_is_sound(&desc->camera))
        return bad_argument(host, "a camera needs an eye apart from its target, a field of view "
                                  "under 180 degrees, and 0 < near < far");
    bool classic = desc->look == W3DR_LOOK_CLASSIC;
    if (desc->filter == W3DR_FILTER_DEFAULT)
        desc->filter = classic ? W3DR_FILTER_BILINEAR : W3DR_FILTER_ANISOTROPIC;
    desc->msaa = desc->target ? MAX(desc->target->samples, 1)
                              : gpu_supported_samples(renderer->gpu, desc->msaa ? desc->msaa
                                                                     : classic  ? 1
                                                                                : 4);
    desc->shadows = settle(desc->shadows, !classic);
    desc->d3d8_pixel_centers = settle(desc->d3d8_pixel_centers, classic);
    return W3DR_OK;
}

static void drop_what_is_stale(w3dr_view *view, const w3dr_scene *scene) {
    w3dr_renderer *renderer = view->renderer;
    if (renderer->unloads != renderer->assets->unloads) {
        texture_cache_free(renderer->host, renderer->gpu, &renderer->textures);
        model_cache_free(renderer->host, renderer->gpu, &renderer->models);
        clips_free(renderer->host, renderer->gpu, &renderer->clips);
        renderer->unloads = renderer->assets->unloads;
    }
    if (view->scene_serial != scene->serial || (view->map && !map_of(scene)))
        forget_scene(view);
    view->scene_serial = scene->serial;
}

static w3dr_result draw(w3dr_view *view, const w3dr_frame_desc *desc) {
    w3dr_renderer *renderer = view->renderer;
    if (!desc)
        return bad_argument(renderer->host, "w3dr_view_draw needs a frame to draw");
    struct frame frame = {renderer->host, renderer->gpu, renderer,    view,
                          desc->scene,    *desc,         view->width, view->height};
    TRY(fill_in(renderer, &frame.desc));
    TRY(objects_update(frame.scene));
    if (gpu_begin_frame(frame.gpu) == W3DR_OK) {
        drop_what_is_stale(view, frame.scene);
        frame_run(&frame);
    }
    w3dr_result result = gpu_end_frame(frame.gpu);
    view->holds_picture = result == W3DR_OK && !desc->target;
    view->is_transparent = desc->transparent;
    return result;
}

w3dr_result w3dr_view_draw(w3dr_view *view, const w3dr_frame_desc *frame) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    w3dr_result result = draw(view, frame);
    overlay_clear(&view->overlay);
    return result;
}

/* A glow adds light and covers nothing. The least alpha that can carry that light gives the same
 * picture over black, and nearly the same over anything else. */
static void unpremultiply(uint8_t *rgba, size_t size) {
    for (uint8_t *pixel = rgba; pixel < rgba + size; pixel += 4) {
        int alpha = MAX(MAX(pixel[0], pixel[1]), MAX(pixel[2], pixel[3]));
        for (int c = 0; c < 3 && alpha > 0; c++)
            pixel[c] = (uint8_t)((pixel[c] * 255 + alpha / 2) / alpha);
        pixel[3] = (uint8_t)alpha;
    }
}

w3dr_result w3dr_view_read(w3dr_view *view, uint8_t *rgba, size_t size) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    size_t needed = (size_t)view->width * view->height * 4;
    if (!rgba || size < needed)
        return bad_argument(view->renderer->host, "reading a view takes four bytes a pixel");
    if (!view->holds_picture)
        return bad_argument(view->renderer->host, "the view holds no frame; draw one first");
    TRY(gpu_texture_read(view->renderer->gpu, view->picture.texture, rgba));
    if (view->is_transparent)
        unpremultiply(rgba, needed);
    for (size_t i = 3; !view->is_transparent && i < needed; i += 4)
        rgba[i] = 255;
    return W3DR_OK;
}
