/* The rule that picks a GPU, on machines that the tests make up; and windows that are refused. */
#include "gpu/device_choice.h"
#include "support/stage.h"

static struct recorder recorder;

/* A laptop's GPUs, in the order in which a system might list them. */
static const char *choose(const char *wanted, bool discrete_can_present, uint32_t count) {
    static struct gpu_candidate listed[4];
    const struct gpu_candidate laptop[] = {
        {"llvmpipe", GPU_CLASS_SOFTWARE, 64, true},
        {"Intel Iris Xe 2", GPU_CLASS_INTEGRATED, 32, true},
        {"GeForce GT 1030", GPU_CLASS_DISCRETE, 2, discrete_can_present},
        {"GeForce RTX 4070", GPU_CLASS_DISCRETE, 8, discrete_can_present}};
    memcpy(listed, laptop, sizeof laptop);
    recorder.count = 0;
    struct host host = recorder_host(&recorder);
    const struct gpu_candidate *chosen = gpu_choose_device(&host, listed, count, wanted);
    return chosen ? chosen->name : "";
}

TEST(the_fastest_that_can_present_is_chosen) {
    assert_string_equal(choose(NULL, true, 4), "GeForce RTX 4070");
    assert_string_equal(choose("", false, 4), "Intel Iris Xe 2");
    assert_int_equal(recorder.count, 0);
}

TEST(falling_to_software_is_noted_and_asking_for_it_is_not) {
    assert_string_equal(choose(NULL, true, 1), "llvmpipe");
    assert_int_equal(recorded(&recorder, "software-device", "llvmpipe"), 1);
    assert_string_equal(choose("LLVM", true, 4), "llvmpipe");
    assert_int_equal(recorder.count, 0);
}

TEST(a_device_is_named_by_number_or_by_part_of_its_name) {
    assert_string_equal(choose("2", true, 4), "GeForce GT 1030");
    assert_string_equal(choose("1030", true, 4), "GeForce GT 1030");
    assert_string_equal(choose("geforce", true, 4), "GeForce RTX 4070");
    assert_string_equal(choose("0", true, 4), "");
    assert_string_equal(choose("5", true, 4), "");
    assert_string_equal(choose("Radeon", true, 4), "");
    assert_int_equal(recorded(&recorder, "no-device", "3: Intel Iris Xe 2; 4: llvmpipe"), 1);
}

TEST(a_window_with_no_display_is_refused) {
    struct stage *stage = OPEN_NULL_STAGE();
    const w3dr_window windows[] = {{W3DR_WINDOW_X11, NULL, 1}, {W3DR_WINDOW_WAYLAND, NULL, 1}};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        w3dr_view *view;
        w3dr_renderer *renderer;
        assert_int_equal(
            w3dr_view_create(stage->renderer, &(w3dr_view_desc){8, 8, &windows[i]}, &view),
            W3DR_ERROR_ARGUMENT);
        assert_int_equal(w3dr_renderer_create(stage->assets,
                                              &(w3dr_renderer_desc){.window = &windows[i]},
                                              &renderer),
                         W3DR_ERROR_ARGUMENT);
    }
    assert_int_equal(recorded(&stage->recorder, "bad-argument", "needs its display"), 4);
}

TEST_GROUP(device_choice) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fastest_that_can_present_is_chosen),
        cmocka_unit_test(falling_to_software_is_noted_and_asking_for_it_is_not),
        cmocka_unit_test(a_device_is_named_by_number_or_by_part_of_its_name),
        cmocka_unit_test(a_window_with_no_display_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
