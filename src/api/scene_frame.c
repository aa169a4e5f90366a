/* The short way to a picture, for a program that has one scene and one camera: a list of one pass,
 * with the overlay as 2D after it. An image is a texture that goes with its renderer. */
#include "api/arguments.h"
#include "api/views.h"
#include "scene/scene.h"

#include <string.h>
#include <w3dr/screen.h>

w3dr_result w3dr_image_create(w3dr_renderer *renderer, uint32_t width, uint32_t height,
                              const uint8_t *rgba, w3dr_image *image) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    const struct host *host = renderer->core.host;
    REQUIRE(host, rgba && image, "an image needs pixels, and a place for its handle");
    if (!array_reserve(host, &renderer->images, renderer->images.count + 1))
        return W3DR_ERROR_MEMORY;
    w3dr_texture_desc desc = {width, height, rgba,
                              .sampling = {.clamp_u = true, .clamp_v = true, .no_mipmaps = true}};
    w3dr_texture texture;
    TRY(w3dr_texture_create(renderer->assets, &desc, &texture));
    renderer->images.items[renderer->images.count++] = texture;
    *image = (w3dr_image){texture.index, texture.generation};
    return W3DR_OK;
}

static w3dr_texture *texture_of(const w3dr_renderer *renderer, w3dr_image image) {
    for (uint32_t i = renderer->images.count; i-- > 0;)
        if (renderer->images.items[i].index == image.index &&
            renderer->images.items[i].generation == image.generation)
            return &renderer->images.items[i];
    return NULL;
}

w3dr_result w3dr_image_destroy(w3dr_renderer *renderer, w3dr_image image) {
    if (!renderer)
        return W3DR_ERROR_ARGUMENT;
    w3dr_texture *texture = texture_of(renderer, image);
    if (!texture)
        return stale_handle(renderer->core.host, "image");
    w3dr_result result = w3dr_texture_release(renderer->assets, *texture);
    *texture = renderer->images.items[--renderer->images.count];
    return result;
}

static bool image_exists(const w3dr_renderer *renderer, w3dr_image image) {
    return handles_valid(&renderer->assets->resources.handles, image.index, image.generation);
}

w3dr_result w3dr_view_add_overlay(w3dr_view *view, const w3dr_overlay_desc *overlay) {
    struct texture *texture;
    TRY(CHECK_DESC(view ? view->renderer->assets : NULL, overlay));
    const struct host *host = view->renderer->core.host;
    TRY(check_triangles(host, overlay->vertices, overlay->vertex_count, NULL, 0));
    TRY(find_any_texture(view->renderer->assets,
                         (w3dr_texture){overlay->image.index, overlay->image.generation},
                         &texture));
    if (overlay->vertex_count == 0)
        return W3DR_OK;
    if (!array_reserve(host, &view->overlay_vertices,
                       (size_t)view->overlay_vertices.count + overlay->vertex_count) ||
        !array_push(host, &view->overlays, *overlay))
        return W3DR_ERROR_MEMORY;
    memcpy(view->overlay_vertices.items + view->overlay_vertices.count, overlay->vertices,
           overlay->vertex_count * sizeof *overlay->vertices);
    view->overlay_vertices.count += overlay->vertex_count;
    return W3DR_OK;
}

/* An image that was destroyed meanwhile is white. */
static void draw_overlays(w3dr_view *view) {
    const w3dr_overlay_vertex *vertices = view->overlay_vertices.items;
    for (uint32_t i = 0; i < view->overlays.count; i++) {
        const w3dr_overlay_desc *overlay = &view->overlays.items[i];
        w3dr_2d_desc desc = {
            vertices, overlay->vertex_count, .blend = W3DR_BLEND_ALPHA,
            .clip = {overlay->clip_x, overlay->clip_y, overlay->clip_width, overlay->clip_height}};
        list_add_2d(&view->list.core, &desc,
                    image_exists(view->renderer, overlay->image)
                        ? RESOURCE_OF(view->list.core.resources, RESOURCE_TEXTURE, overlay->image)
                        : NULL,
                    NULL);
        vertices += overlay->vertex_count;
    }
}

static w3dr_result draw(w3dr_view *view, const w3dr_frame_desc *frame) {
    w3dr_draw_list *list;
    TRY(CHECK_DESC(view->renderer->assets, frame));
    REQUIRE(view->renderer->core.host, frame->scene, "a frame needs a scene");
    TRY(w3dr_view_begin(view,
                        &(w3dr_list_desc){frame->look, frame->filter, frame->msaa, frame->shadows,
                                          frame->d3d8_pixel_centers, frame->transparent,
                                          frame->wireframe, frame->no_batching, frame->target},
                        &list));
    w3dr_result result = w3dr_draw_pass(
        list,
        &(w3dr_pass_desc){.camera = frame->camera,
                          .clear = !frame->target || frame->target->clear ? W3DR_CLEAR_ALL : 0,
                          .clear_color = color_of_vec3(frame->scene->background),
                          .clear_to_transparent = frame->transparent,
                          .floor = frame->floor,
                          .floor_z = frame->floor_z});
    if (result == W3DR_OK)
        result = w3dr_draw_scene(list, frame->scene, 0);
    if (result == W3DR_OK)
        result = w3dr_draw_screen_effects(list, frame->scene);
    if (result != W3DR_OK && list->core.failure == W3DR_OK) {
        list_close(&list->core); /* the last picture stays */
        return result;
    }
    draw_overlays(view);
    return w3dr_view_end(view);
}

w3dr_result w3dr_view_draw(w3dr_view *view, const w3dr_frame_desc *frame) {
    if (!view)
        return W3DR_ERROR_ARGUMENT;
    w3dr_result result = draw(view, frame);
    view->overlay_vertices.count = view->overlays.count = 0;
    return result;
}
