/* The library that reads scene files for other programs. This is a program of its own, since that
 * library and the other tests each have a stage. */
#include "forge/w3d_writer.h"
#include "support/check.h"

#include <stdio.h>
#include <w3dr/scene_file.h>

static void save(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(scratch_path(name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

TEST(advancing_moves_the_clock_and_what_has_a_velocity) {
    static const char text[] = "{\"assets\": [\".\"], \"time_ms\": 1000, \"objects\": "
                               "[{\"model\": \"runner.w3d\", \"velocity\": [10, 0, 0]}]}";
    struct forge_mesh runner = {"RUNNER", panel_shape((vec3){0}, 1, 1)};
    struct bytes model = {0};
    put_mesh(&model, &runner);
    save("runner.w3d", model.data, model.size);
    bytes_free(&model);
    save("runner.json", text, sizeof text - 1);

    w3dr_scene_file *file;
    w3dr_scene_file_info info;
    assert_ok(w3dr_scene_file_open(scratch_path("runner.json"), NULL, &file));
    assert_ok(w3dr_scene_file_get_info(file, &info));
    assert_ok(w3dr_scene_file_settle(file, NULL));
    w3dr_box before;
    w3dr_box after;
    assert_true(w3dr_scene_bounds(info.frame->scene, &before));
    assert_ok(w3dr_scene_file_advance(file, 500));
    assert_int_equal(w3dr_scene_time(info.frame->scene), 1500);
    assert_true(w3dr_scene_bounds(info.frame->scene, &after));
    assert_near(after.max.x - before.max.x, 5, 1e-4);
    w3dr_scene_file_close(file);
    assert_int_equal(w3dr_scene_file_advance(NULL, 1), W3DR_ERROR_ARGUMENT);
}

/* Draws the file at its own time, 8 pixels wide and 1 high, and gives the red of each. */
static void draw_reds(const char *text, int reds[8]) {
    save("frame.json", text, strlen(text));
    w3dr_scene_file *file;
    w3dr_scene_file_info info;
    w3dr_renderer *renderer;
    w3dr_view *view;
    uint8_t rgba[8 * 4];
    assert_ok(w3dr_scene_file_open(scratch_path("frame.json"), NULL, &file));
    assert_ok(w3dr_scene_file_get_info(file, &info));
    assert_ok(w3dr_renderer_create(info.assets, NULL, &renderer));
    assert_ok(w3dr_view_create(renderer, &(w3dr_view_desc){8, 1}, &view));
    assert_ok(w3dr_scene_file_settle(file, NULL));
    info.frame->camera = (w3dr_camera){{40, -50, 0}, {40, 0, 0}, .left = -40, 40, -1, 1, true};
    assert_ok(w3dr_view_draw(view, info.frame));
    assert_ok(w3dr_view_read(view, rgba, sizeof rgba));
    for (size_t x = 0; x < 8; x++)
        reds[x] = rgba[4 * x];
    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    w3dr_scene_file_close(file);
}

TEST(a_scout_leaves_fog_behind_and_a_fade_comes_at_its_time) {
    struct forge_mesh wall = {"WALL", panel_shape((vec3){40, 0, 0}, 40, 1),
                              .passes = {{glowing_material((vec3){1, 1, 1})}}};
    struct bytes model = {0};
    put_mesh(&model, &wall);
    save("wall.w3d", model.data, model.size);
    bytes_free(&model);
    int reds[8];
    draw_reds("{\"assets\": [\".\"], \"time_ms\": 1000, \"msaa\": 1,"
              " \"shroud\": {\"rows\": [\"######-.\"], \"cell_size\": 10, \"origin\": [0, -5]},"
              " \"objects\": [{\"model\": \"wall.w3d\"}, {\"model\": \"NULL\", \"sight\": 6,"
              "   \"position\": [15, 0], \"velocity\": [20, 0]}],"
              " \"fades\": [{\"at_ms\": 900, \"type\": \"add\", \"to\": 0.2, \"rise_ms\": 200}]}",
              reds);
    const int wanted[8] = {26, 149, 149, 255, 26, 26, 149, 255};
    for (int x = 0; x < 8; x++)
        assert_near(reds[x], wanted[x], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advancing_moves_the_clock_and_what_has_a_velocity),
        cmocka_unit_test(a_scout_leaves_fog_behind_and_a_fade_comes_at_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
