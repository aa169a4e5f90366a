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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advancing_moves_the_clock_and_what_has_a_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
