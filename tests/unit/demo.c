#include "demo/demo.h"

#include "support/stage.h"

static w3dr_result add_file(void *user, const char *name, const void *bytes, size_t size) {
    struct bytes file = {0};
    put_bytes(&file, bytes, size);
    stage_add_file(user, name, &file);
    return W3DR_OK;
}

TEST(the_demos_files_load_without_a_diagnostic) {
    struct stage *stage = OPEN_NULL_STAGE();
    assert_ok(demo_generate(add_file, stage));
    assert_ok(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){"Maps/Airfield/Airfield.map"}));
    w3dr_object object;
    assert_ok(w3dr_object_create_from_template(stage->scene, "PoliceCar", &object));
    assert_ok(w3dr_object_create_from_template(stage->scene, "Sky", &object));
    stage->frame.camera = w3dr_camera_over_map(stage->scene, 1);
    stage_draw(stage);
    assert_string_equal(stage->recorder.count ? stage->recorder.diagnostics[0].message : "", "");
    assert_true(w3dr_scene_particle_count(stage->scene) > 100);
}

static w3dr_result refuse_file(void *user, const char *name, const void *bytes, size_t size) {
    (void)name;
    (void)bytes;
    (void)size;
    ++*(int *)user;
    return W3DR_ERROR_IO;
}

TEST(no_file_follows_a_failed_one) {
    int files = 0;
    assert_int_equal(demo_generate(refuse_file, &files), W3DR_ERROR_IO);
    assert_int_equal(files, 1);
}

TEST_GROUP(demo) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demos_files_load_without_a_diagnostic),
        cmocka_unit_test(no_file_follows_a_failed_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
