#include "web/viewer.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "common/glb.h"
#include "common/names.h"
#include "common/paint_marks.h"

w3dr_result drawing_attach(struct viewer *viewer, uint32_t canvas) {
    w3dr_view_destroy(viewer->view);
    w3dr_renderer_destroy(viewer->renderer);
    viewer->view = NULL;
    viewer->renderer = NULL;
    viewer->marks = (struct marks_layer){0};
    if (!canvas)
        return W3DR_OK;
    w3dr_window window = {W3DR_WINDOW_CANVAS, .handle = canvas};
    TRY(session_create_renderer(viewer->session, &window, &viewer->renderer));
    return w3dr_view_create(
        viewer->renderer, &(w3dr_view_desc){viewer->width, viewer->height, &window}, &viewer->view);
}

w3dr_camera drawing_camera(struct viewer *viewer) {
    struct shown shown = session_shown(viewer->session);
    orbit_follow(&viewer->orbit, shown.anchor);
    orbit_follow(&viewer->home, shown.anchor);
    return orbit_camera(&viewer->orbit, shown.frame->scene, 0);
}

/* Painting over nothing leaves each colour multiplied by its alpha, which an overlay's is not. */
static void divide_by_alpha(struct picture *picture) {
    uint8_t *end = picture->rgba + (size_t)picture->width * picture->height * 4;
    for (uint8_t *pixel = picture->rgba; pixel < end; pixel += 4)
        for (int i = 0; i < 3 && pixel[3]; i++)
            pixel[i] = (uint8_t)MIN(pixel[i] * 255 / pixel[3], 255);
}

static w3dr_result paint_layer(struct viewer *viewer, const w3dr_frame_desc *frame) {
    enum { LONGEST_SIDE = 1600 };
    uint32_t side = MAX(MAX(viewer->width, viewer->height), LONGEST_SIDE);
    struct picture picture = {MAX(viewer->width * LONGEST_SIDE / side, 1),
                              MAX(viewer->height * LONGEST_SIDE / side, 1)};
    if (!(picture.rgba =
              memory_allocate(&viewer->heard, (size_t)picture.width * picture.height, 4)))
        return W3DR_ERROR_MEMORY;
    w3dr_result result = paint_marks(frame->scene, &frame->camera, &picture);
    divide_by_alpha(&picture);
    if (viewer->marks.image.generation)
        w3dr_image_destroy(viewer->renderer, viewer->marks.image);
    viewer->marks = (struct marks_layer){.camera = frame->camera};
    if (result == W3DR_OK)
        result = w3dr_image_create(viewer->renderer, picture.width, picture.height, picture.rgba,
                                   &viewer->marks.image);
    memory_free(&viewer->heard, picture.rgba);
    return result;
}

static w3dr_result add_marks(struct viewer *viewer, const w3dr_frame_desc *frame) {
    struct marks_layer *marks = &viewer->marks;
    if (!marks->is_current || vec3_distance(marks->camera.eye, frame->camera.eye) > 0 ||
        vec3_distance(marks->camera.target, frame->camera.target) > 0)
        TRY(paint_layer(viewer, frame));
    marks->is_current = true;
    float width = 2 * (float)viewer->width;
    float height = 2 * (float)viewer->height;
    const w3dr_overlay_vertex cover[] = {{0, 0, 0, 0, {255, 255, 255, 255}},
                                         {width, 0, 2, 0, {255, 255, 255, 255}},
                                         {0, height, 0, 2, {255, 255, 255, 255}}};
    return w3dr_view_add_overlay(viewer->view, &(w3dr_overlay_desc){cover, 3, marks->image});
}

w3dr_result drawing_draw(struct viewer *viewer) {
    const struct settings *settings = &viewer->settings;
    w3dr_camera camera = drawing_camera(viewer);
    session_set_camera(viewer->session, &camera);
    struct shown shown = session_shown(viewer->session);
    w3dr_frame_desc frame = *shown.frame;
    if (json_object_get(viewer->given, "look")) /* or else a scene file's own */
        frame.look = settings->look;
    if (settings->look == W3DR_LOOK_CLASSIC) {
        frame.floor = false;
        frame.shadows = W3DR_DEFAULT;
    }
    frame.wireframe |= settings->wireframe;
    frame.transparent = settings->transparent;
    w3dr_scene_set_background(frame.scene, is_given(settings->background.r) ? settings->background
                                                                            : shown.background);
    TRY(w3dr_view_resize(viewer->view, viewer->width, viewer->height));
    if (settings->marks && shown.map.file)
        TRY(add_marks(viewer, &frame));
    return w3dr_view_draw(viewer->view, &frame);
}

w3dr_result drawing_save_png(struct viewer *viewer, const char *path) {
    struct picture picture = {0};
    w3dr_result result =
        picture_read_view(&viewer->heard, viewer->view, viewer->width, viewer->height, &picture);
    if (result == W3DR_OK)
        result = picture_write(&viewer->heard, path, PICTURE_PNG, &picture);
    memory_free(&viewer->heard, picture.rgba);
    return result;
}

w3dr_result drawing_save_glb(struct viewer *viewer, const char *path, bool all_animations) {
    struct shown shown = session_shown(viewer->session);
    if (shown.map.file || shown.object_count == 0)
        return report(&viewer->heard, DIAGNOSTIC_UNSUPPORTED, IN_FILE(shown.name),
                      "only models and units can be exported");
    w3dr_export_desc desc = {name_split(shown.name).name, &shown.own_animation,
                             shown.own_animation != NULL, all_animations};
    w3dr_export *exported;
    uint8_t *file = NULL;
    size_t size;
    TRY(w3dr_export_create(shown.frame->scene, &desc, &exported));
    w3dr_result result = glb_encode(&viewer->heard, shown.name, exported, &file, &size);
    w3dr_export_destroy(exported);
    if (result == W3DR_OK)
        result = disk_write(&viewer->heard, path, file, size);
    memory_free(&viewer->heard, file);
    return result;
}
