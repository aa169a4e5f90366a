#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

static struct stage drawing_stage, null_stage;

static uint32_t complaints(const struct stage *stage) {
    return recorded(&stage->recorder, "gpu-validation", "");
}

static void clear(struct stage *stage) {
    w3dr_view_destroy(stage->view);
    w3dr_scene_destroy(stage->scene);
    stage->view = NULL;
    stage->scene = NULL;
}

struct stage *stage_open(w3dr_backend backend, const char *test) {
    struct stage *stage = backend == W3DR_BACKEND_NULL ? &null_stage : &drawing_stage;
    struct recorder *recorder = &stage->recorder;
    recorder->count = 0;
    recorder->fail_at = 0;
    clear(stage);
    if (!stage->assets)
        assert_ok(w3dr_assets_create(&(w3dr_assets_desc){.host = recorder_public_host(recorder)},
                                     &stage->assets));
    if (!stage->renderer)
        assert_ok(w3dr_renderer_create(stage->assets,
                                       &(w3dr_renderer_desc){.backend = backend, .validate = true},
                                       &stage->renderer));
    assert_ok(w3dr_assets_reset(stage->assets));
    stage->frame = (w3dr_frame_desc){.camera = {.eye = {0, -STAGE_DISTANCE, 0}, .hfov_deg = 90},
                                     .look = W3DR_LOOK_CLASSIC,
                                     .d3d8_pixel_centers = W3DR_OFF};
    stage->test = test;
    stage->pictures_drawn = 0;
    stage_new_scene(stage, NULL);
    stage_resize(stage, STAGE_SIDE, STAGE_SIDE);
    assert_int_equal(complaints(stage), 0);
    recorder->count = recorder->warnings = recorder->errors = 0;
    return stage;
}

static bool close_stage(struct stage *stage) {
    if (!stage->assets)
        return true;
    stage->recorder.count = 0;
    clear(stage);
    w3dr_renderer_destroy(stage->renderer);
    w3dr_assets_destroy(stage->assets);
    free(stage->pixels);
    if (stage->recorder.bytes_in_use > 0)
        print_error("the library leaked %lu bytes\n", (unsigned long)stage->recorder.bytes_in_use);
    return stage->recorder.bytes_in_use == 0 && complaints(stage) == 0;
}

bool stages_close(void) {
    bool drawing_closed = close_stage(&drawing_stage);
    return close_stage(&null_stage) && drawing_closed;
}

void stage_add_file(struct stage *stage, const char *name, struct bytes *file) {
    w3dr_result result = w3dr_assets_add_file(stage->assets, name, file->data, file->size);
    bytes_free(file);
    assert_ok(result);
}

void stage_add_text(struct stage *stage, const char *name, const char *text) {
    assert_ok(w3dr_assets_add_file(stage->assets, name, text, strlen(text)));
}

void stage_add_texture(struct stage *stage, const char *name, uint32_t width, uint32_t height,
                       const uint32_t *pixels) {
    struct bytes file = {0};
    put_tga(&file, width, height, pixels);
    stage_add_file(stage, name, &file);
}

void stage_add_plain_texture(struct stage *stage, const char *name, uint32_t rgba) {
    stage_add_texture(stage, name, 1, 1, &rgba);
}

w3dr_object stage_add_mesh(struct stage *stage, const struct forge_mesh *mesh) {
    char name[32];
    snprintf(name, sizeof name, "%s.w3d", mesh->name);
    struct bytes file = {0};
    put_mesh(&file, mesh);
    stage_add_file(stage, name, &file);
    return stage_place(stage, mesh->name, (vec3){0, 0, 0});
}

w3dr_object stage_place(struct stage *stage, const char *model, vec3 position) {
    w3dr_object object;
    assert_ok(w3dr_object_create(stage->scene, model, &object));
    stage_move(stage, object, position);
    return object;
}

void stage_move(struct stage *stage, w3dr_object object, vec3 position) {
    transform place = w3dr_transform_at(position, 0);
    assert_ok(w3dr_object_set_transform(stage->scene, object, &place));
}

w3dr_light stage_add_sun(struct stage *stage, vec3 direction, w3dr_color color) {
    w3dr_light light;
    assert_ok(w3dr_light_create(
        stage->scene, &(w3dr_light_desc){.direction = direction, .color = color}, &light));
    return light;
}

void stage_new_scene(struct stage *stage, const w3dr_scene_desc *desc) {
    w3dr_scene_destroy(stage->scene);
    stage->scene = NULL;
    assert_ok(w3dr_scene_create(stage->assets, desc, &stage->scene));
    stage->frame.scene = stage->scene;
}

void stage_resize(struct stage *stage, uint32_t width, uint32_t height) {
    if (stage->view)
        assert_ok(w3dr_view_resize(stage->view, width, height));
    else
        assert_ok(w3dr_view_create(
            stage->renderer, &(w3dr_view_desc){.width = width, .height = height}, &stage->view));
    stage->width = width;
    stage->height = height;
    free(stage->pixels);
    stage->pixels = stage == &null_stage ? NULL : calloc((size_t)width * height, 4);
}

static void save_picture(struct stage *stage) {
    const char *folder = getenv("W3DR_PICTURES");
    if (!folder || !*folder)
        return;
    char path[1024];
    snprintf(path, sizeof path, "%s/%s-%u.png", folder, stage->test, ++stage->pictures_drawn);
    assert_true(stbi_write_png(path, (int)stage->width, (int)stage->height, 4, stage->pixels, 0));
}

static void take_picture(struct stage *stage) {
    w3dr_renderer_get_stats(stage->renderer, &stage->stats);
    if (stage->pixels) {
        assert_ok(
            w3dr_view_read(stage->view, stage->pixels, (size_t)stage->width * stage->height * 4));
        save_picture(stage);
    }
    assert_int_equal(complaints(stage), 0);
}

void stage_draw(struct stage *stage) {
    assert_ok(w3dr_view_draw(stage->view, &stage->frame));
    take_picture(stage);
}

w3dr_pass_desc stage_pass(const struct stage *stage) {
    return (w3dr_pass_desc){stage->frame.camera, .clear = W3DR_CLEAR_ALL, .ambient = {1, 1, 1}};
}

w3dr_draw_list *stage_begin(struct stage *stage) {
    const w3dr_frame_desc *frame = &stage->frame;
    w3dr_draw_list *list;
    w3dr_pass_desc pass = stage_pass(stage);
    assert_ok(w3dr_view_begin(stage->view,
                              &(w3dr_list_desc){frame->look, frame->filter, frame->msaa,
                                                frame->shadows, frame->d3d8_pixel_centers},
                              &list));
    assert_ok(w3dr_draw_pass(list, &pass));
    return list;
}

void stage_end(struct stage *stage) {
    assert_ok(w3dr_view_end(stage->view));
    take_picture(stage);
}

struct pixel stage_pixel(const struct stage *stage, int x, int y) {
    assert_in_range(x, 0, stage->width - 1);
    assert_in_range(y, 0, stage->height - 1);
    const uint8_t *rgba = stage->pixels + 4 * ((size_t)y * stage->width + (size_t)x);
    return (struct pixel){rgba[0], rgba[1], rgba[2], rgba[3]};
}

struct pixel stage_pixel_at(const struct stage *stage, vec3 point) {
    float width = (float)stage->width;
    float height = (float)stage->height;
    float numbers[16];
    w3dr_camera_matrix(&stage->frame.camera, width / height, numbers);
    mat4 matrix;
    memcpy(&matrix, numbers, sizeof matrix);
    vec4 clip = mat4_project(&matrix, point);
    return stage_pixel(stage, (int)floorf((1 + clip.x / clip.w) * width / 2),
                       (int)floorf((1 - clip.y / clip.w) * height / 2));
}

static bool is_near(struct pixel pixel, double r, double g, double b, double tolerance) {
    return fabs(pixel.r - r) <= tolerance && fabs(pixel.g - g) <= tolerance &&
           fabs(pixel.b - b) <= tolerance;
}

uint32_t stage_count_other_than(const struct stage *stage, int r, int g, int b) {
    uint32_t count = 0;
    for (int y = 0; y < (int)stage->height; y++)
        for (int x = 0; x < (int)stage->width; x++)
            count += !is_near(stage_pixel(stage, x, y), r, g, b, 2);
    return count;
}

/* FNV-1a */
uint64_t stage_digest(const struct stage *stage) {
    uint64_t digest = 0xCBF29CE484222325U;
    for (size_t i = 0; i < (size_t)stage->width * stage->height * 4; i++)
        digest = (digest ^ stage->pixels[i]) * 0x100000001B3U;
    return digest;
}

void check_color(struct pixel pixel, double r, double g, double b, double tolerance,
                 const char *file, int line) {
    if (is_near(pixel, r, g, b, tolerance))
        return;
    print_error("(%d, %d, %d) is not within %g of (%g, %g, %g)\n", pixel.r, pixel.g, pixel.b,
                tolerance, r, g, b);
    _fail(file, line);
}
