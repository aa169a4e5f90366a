/* The life of renderers and views, the two ends of a frame, and reading it back. */
#include "api/views.h"

#include "api/arguments.h"

w3dr_result w3dr_renderer_create(w3dr_assets *assets, const w3dr_renderer_desc *desc,
                                 w3dr_renderer **renderer) {
    static const w3dr_renderer_desc defaults;
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    REQUIRE(&assets->host, renderer, "w3dr_renderer_create needs somewhere to put its result");
    *renderer = NULL;
    desc = desc ? desc : &defaults;
    TRY(CHECK_RESERVED(&assets->host, desc));
    w3dr_renderer *made = ALLOCATE(&assets->host, w3dr_renderer, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    made->assets = assets;
    w3dr_result result = renderer_start(&made->core, &assets->resources, desc);
    if (result == W3DR_OK)
        *renderer = made;
    else
        memory_free(&assets->host, made);
    return result;
}

void w3dr_renderer_destroy(w3dr_renderer *renderer) {
    if (!renderer)
        return;
    const struct host *host = &renderer->assets->host;
    for (uint32_t i = 0; i < renderer->images.count; i++)
        w3dr_texture_release(renderer->assets, renderer->images.items[i]);
    array_free(host, &renderer->images);
    renderer_free(&renderer->core);
    memory_free(host, renderer);
}

const char *w3dr_renderer_device(const w3dr_renderer *renderer) {
    return renderer ? gpu_name(renderer->core.gpu) : "";
}

w3dr_result w3dr_renderer_wait(w3dr_renderer *renderer) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    copies_sweep(&renderer->core);
    return gpu_wait(renderer->core.gpu);
}

void w3dr_renderer_get_stats(const w3dr_renderer *renderer, w3dr_stats *stats) {
    if (stats)
        *stats = renderer ? *gpu_stats(renderer->core.gpu) : (w3dr_stats){0};
}

static w3dr_result check_size(const struct host *host, uint32_t width, uint32_t height) {
    REQUIRE(host, width > 0 && height > 0, "a view is at least one pixel wide and high");
    return CHECK_LIMIT(host, NOWHERE, "pixels a side", MAX(width, height), picture_side);
}

w3dr_result w3dr_view_create(w3dr_renderer *renderer, const w3dr_view_desc *desc,
                             w3dr_view **view) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    const struct host *host = renderer->core.host;
    REQUIRE(host,
            desc && view && (!desc->window || (unsigned)desc->window->system <= W3DR_WINDOW_CANVAS),
            "w3dr_view_create needs a sound description and a result");
    *view = NULL;
    TRY(CHECK_RESERVED(host, desc));
    TRY(check_size(host, desc->width, desc->height));
    if (desc->window)
        TRY(CHECK_RESERVED(host, desc->window));
    w3dr_view *made = ALLOCATE(host, w3dr_view, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    made->renderer = renderer;
    made->width = desc->width;
    made->height = desc->height;
    made->list.assets = renderer->assets;
    w3dr_result result =
        desc->window ? gpu_swap_chain_create(renderer->core.gpu, desc->window, &made->core.window)
                     : W3DR_OK;
    if (result == W3DR_OK)
        *view = made;
    else
        w3dr_view_destroy(made);
    return result;
}

void w3dr_view_destroy(w3dr_view *view) {
    if (!view)
        return;
    const struct host *host = view->renderer->core.host;
    list_free(&view->list.core);
    view_free(&view->renderer->core, &view->core);
    array_free(host, &view->list.changes);
    array_free(host, &view->overlay_vertices);
    array_free(host, &view->overlays);
    memory_free(host, view);
}

static w3dr_result check_no_frame(const w3dr_view *view) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    REQUIRE(view->renderer->core.host, !view->list.core.is_open,
            "the view's frame is open; call w3dr_view_end first");
    return W3DR_OK;
}

w3dr_result w3dr_view_resize(w3dr_view *view, uint32_t width, uint32_t height) {
    TRY(check_no_frame(view));
    TRY(check_size(view->renderer->core.host, width, height));
    view->holds_picture &= width == view->width && height == view->height;
    view->width = width;
    view->height = height;
    return W3DR_OK;
}

static struct list_settings settle(const w3dr_renderer *renderer, const w3dr_list_desc *desc) {
    bool classic = desc->look == W3DR_LOOK_CLASSIC;
    uint32_t samples = desc->msaa ? desc->msaa : classic ? 1 : 4;
    return (struct list_settings){
        .look = desc->look,
        .filter = desc->filter != W3DR_FILTER_DEFAULT ? desc->filter
                  : classic                           ? W3DR_FILTER_BILINEAR
                                                      : W3DR_FILTER_ANISOTROPIC,
        .msaa = desc->target ? MAX(desc->target->samples, 1)
                             : gpu_supported_samples(renderer->core.gpu, samples),
        .shadows = switch_is_on(desc->shadows, !classic),
        .d3d8_pixel_centers = switch_is_on(desc->d3d8_pixel_centers, classic),
        .transparent = desc->transparent,
        .wireframe = desc->wireframe,
        .no_batching = desc->no_batching,
        .has_host_target = desc->target != NULL,
        .host_target = desc->target ? *desc->target : (w3dr_target){0}};
}

w3dr_result read_list_settings(const w3dr_renderer *renderer, const w3dr_list_desc *desc,
                               struct list_settings *settings) {
    const struct host *host = renderer->core.host;
    TRY(CHECK_RESERVED(host, desc));
    if (desc->target)
        TRY(CHECK_RESERVED(host, desc->target));
    REQUIRE(host,
            (unsigned)desc->look <= W3DR_LOOK_CLASSIC &&
                (unsigned)desc->filter <= W3DR_FILTER_ANISOTROPIC &&
                (unsigned)desc->shadows <= W3DR_ON && (unsigned)desc->d3d8_pixel_centers <= W3DR_ON,
            "a setting of the frame is out of range");
    *settings = settle(renderer, desc);
    return W3DR_OK;
}

w3dr_result w3dr_view_begin(w3dr_view *view, const w3dr_list_desc *desc, w3dr_draw_list **list) {
    static const w3dr_list_desc defaults;
    TRY(check_no_frame(view));
    struct list_settings settings;
    TRY(read_list_settings(view->renderer, desc ? desc : &defaults, &settings));
    REQUIRE(view->renderer->core.host, list, "there is nowhere to put the list");
    settings.width = view->width;
    settings.height = view->height;
    list_open(&view->list.core, &view->renderer->assets->resources, &settings);
    *list = &view->list;
    return W3DR_OK;
}

w3dr_result w3dr_view_end(w3dr_view *view) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    struct draw_list *list = &view->list.core;
    REQUIRE(view->renderer->core.host, list->is_open,
            "no frame is open; call w3dr_view_begin first");
    w3dr_result result = list_finish(list);
    if (result == W3DR_OK)
        result = renderer_draw(&view->renderer->core, &view->core, list);
    view->holds_picture = result == W3DR_OK && !list->settings.has_host_target;
    view->is_transparent = list->settings.transparent;
    list_close(list);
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
    const struct renderer *renderer = &view->renderer->core;
    size_t needed = (size_t)view->width * view->height * 4;
    REQUIRE(renderer->host, rgba && size >= needed, "reading a view takes four bytes a pixel");
    REQUIRE(renderer->host, view->holds_picture, "the view holds no frame; draw one first");
    TRY(gpu_texture_read(renderer->gpu, view->core.picture.texture, rgba));
    if (view->is_transparent)
        unpremultiply(rgba, needed);
    for (size_t i = 3; !view->is_transparent && i < needed; i += 4)
        rgba[i] = 255;
    return W3DR_OK;
}
