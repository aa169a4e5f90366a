/* What only a browser has: canvases, reads that cannot wait, and devices that offer less. */
#include "support/props.h"

#include <emscripten.h>

static bool may_block = true;

/* Without it the program is as a page's, which is linked with no JSPI. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
bool __real_webgpu_js_block(void);
bool __wrap_webgpu_js_block(void);
bool __wrap_webgpu_js_block(void) {
    return may_block && __real_webgpu_js_block();
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* clang-format off */
EM_ASYNC_JS(void, await_idle, (void), { await Module.webgpu.idle(); })

EM_ASYNC_JS(void, replace_device, (bool block_formats), {
    const device = await Module.webgpu.open();
    device.destroy();
    await device.lost;
    await Module.webgpu.open({blockFormats: !!block_formats});
})

EM_JS(uintptr_t, add_canvas, (bool transparent), {
    const canvas = new OffscreenCanvas(1, 1);
    const handle = Module.webgpu.addCanvas(canvas, !!transparent);
    (Module.canvases ||= [])[handle] = canvas;
    return handle;
})

EM_JS(void, remove_canvas, (uintptr_t handle), { Module.webgpu.removeCanvas(handle); })
EM_JS(int, canvas_width, (uintptr_t handle), { return Module.canvases[handle].width; })

EM_JS(uint32_t, canvas_pixel, (uintptr_t handle, int x, int y), {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(Module.canvases[handle], -x, -y);
    return new Uint32Array(copy.getImageData(0, 0, 1, 1).data.buffer)[0];
})
/* clang-format on */

static void draw_on(struct stage *stage, w3dr_view *view, w3dr_color background) {
    w3dr_scene_set_background(stage->scene, background);
    assert_ok(w3dr_view_draw(view, &stage->frame));
}

static w3dr_view *view_on(struct stage *stage, uintptr_t canvas, uint32_t side) {
    w3dr_window window = {W3DR_WINDOW_CANVAS, .handle = canvas};
    w3dr_view *view;
    assert_ok(w3dr_view_create(stage->renderer,
                               &(w3dr_view_desc){.width = side, .height = side, .window = &window},
                               &view));
    return view;
}

static void add_panel_above(struct stage *stage) {
    stage_add_mesh(stage, &(struct forge_mesh){"PANEL", panel_shape((vec3){0, 0, 16}, 32, 16),
                                               .passes[0] = {glowing_material(GREEN)}});
}

static struct stage *open_on_new_device(struct stage *stage, bool block_formats) {
    w3dr_view_destroy(stage->view);
    w3dr_renderer_destroy(stage->renderer);
    stage->view = NULL;
    stage->renderer = NULL;
    replace_device(block_formats);
    return stage_open(W3DR_BACKEND_DEFAULT, stage->test);
}

TEST(a_read_that_cannot_wait_gives_the_last_frame_later) {
    struct stage *stage = OPEN_STAGE();
    static uint32_t pixels[STAGE_SIDE * STAGE_SIDE];
    w3dr_result results[4];
    may_block = false;
    draw_on(stage, stage->view, (w3dr_color){1, 0, 0});
    results[0] = w3dr_view_read(stage->view, (uint8_t *)pixels, sizeof pixels);
    results[1] = w3dr_view_read(stage->view, (uint8_t *)pixels, sizeof pixels);
    await_idle();
    draw_on(stage, stage->view, (w3dr_color){0, 0, 1});
    results[2] = w3dr_view_read(stage->view, (uint8_t *)pixels, sizeof pixels);
    await_idle();
    results[3] = w3dr_view_read(stage->view, (uint8_t *)pixels, sizeof pixels);
    may_block = true;
    for (int i = 0; i < 3; i++)
        assert_int_equal(results[i], W3DR_ERROR_NOT_READY);
    assert_ok(results[3]);
    assert_int_equal(pixels[COUNT_OF(pixels) - 1], RGBA(0, 0, 255, 255));
    assert_int_equal(stage->recorder.count, 0);
}

TEST(each_canvas_shows_its_own_view_at_its_size) {
    struct stage *stage = OPEN_STAGE();
    add_panel_above(stage);
    uintptr_t solid = add_canvas(false);
    uintptr_t clear = add_canvas(true);
    w3dr_view *views[] = {view_on(stage, solid, 16), view_on(stage, clear, 24)};
    draw_on(stage, views[0], (w3dr_color){1, 0, 0});
    stage->frame.transparent = true;
    draw_on(stage, views[1], (w3dr_color){0, 0, 1});
    assert_int_equal(canvas_pixel(solid, 8, 2), RGBA(0, 255, 0, 255));
    assert_int_equal(canvas_pixel(solid, 8, 14), RGBA(255, 0, 0, 255));
    assert_int_equal(canvas_pixel(clear, 20, 2), RGBA(0, 255, 0, 255));
    assert_int_equal(canvas_pixel(clear, 20, 20), 0);

    assert_ok(w3dr_view_resize(views[1], 40, 40));
    draw_on(stage, views[1], (w3dr_color){0});
    assert_int_equal(canvas_width(solid), 16);
    assert_int_equal(canvas_width(clear), 40);
    w3dr_view_destroy(views[0]);
    w3dr_view_destroy(views[1]);
    remove_canvas(solid);
    remove_canvas(clear);

    w3dr_window gone = {W3DR_WINDOW_CANVAS, .handle = solid};
    assert_int_equal(w3dr_view_create(stage->renderer,
                                      &(w3dr_view_desc){.width = 8, .height = 8, .window = &gone},
                                      views),
                     W3DR_ERROR_ARGUMENT);
}

TEST(a_canvas_outlives_its_device) {
    struct stage *stage = OPEN_STAGE();
    uintptr_t canvas = add_canvas(false);
    for (int blue = 0; blue < 2; blue++) {
        if (blue)
            stage = open_on_new_device(stage, true);
        w3dr_view *view = view_on(stage, canvas, 8);
        draw_on(stage, view, (w3dr_color){1, 0, (float)blue});
        assert_int_equal(canvas_pixel(canvas, 4, 4), RGBA(255, 0, blue * 255, 255));
        w3dr_view_destroy(view);
    }
    remove_canvas(canvas);
}

TEST(a_device_without_block_formats_shows_each_level_of_them) {
    uint32_t texels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = i % 16 < 8 ? RGBA(255, 0, 0, 255) : RGBA(0, 0, 255, 255);
    struct stage *stage = open_on_new_device(OPEN_STAGE(), false);
    for (enum forge_dxt format = FORGE_DXT1; format <= FORGE_DXT5; format++) {
        stage = OPEN_STAGE();
        struct bytes file = {0};
        put_dds(&file, 16, 16, texels, format);
        stage_add_file(stage, "flag.dds", &file);
        static const char *const names[] = {"NEAR", "FAR"};
        for (int far = 0; far < 2; far++) {
            float half = far ? 2 : 8;
            stage_add_mesh(
                stage,
                &(struct forge_mesh){
                    names[far], panel_shape((vec3){0, 0, far ? -20 : 0}, half, half),
                    .passes[0] = {glowing_material(WHITE), .stages[0].texture = "flag.dds"}});
        }
        stage_draw(stage);
        assert_pixel(stage, 28, 32, 255, 0, 0);
        assert_pixel(stage, 36, 32, 0, 0, 255);
        assert_pixel(stage, 30, 52, 255, 0, 0);
        assert_pixel(stage, 33, 52, 0, 0, 255);
    }
    open_on_new_device(stage, true);
}

TEST_GROUP(webgpu) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_that_cannot_wait_gives_the_last_frame_later),
        cmocka_unit_test(each_canvas_shows_its_own_view_at_its_size),
        cmocka_unit_test(a_canvas_outlives_its_device),
        cmocka_unit_test(a_device_without_block_formats_shows_each_level_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
