#include "base/arena.h"
#include "base/bounds.h"
#include "base/diagnostic.h"
#include "base/handles.h"
#include "base/table.h"
#include "base/text.h"
#include "support/check.h"

#include <stdio.h>

TEST(numbers_are_read_as_far_as_they_go) {
    float value = 0;
    assert_string_equal(text_parse_float("0.5f", &value), "f");
    assert_near(value, 0.5, 0);
    assert_string_equal(text_parse_float("-.25e2,", &value), ",");
    assert_near(value, -25, 0);
    assert_string_equal(text_parse_float("3e", &value), "e");
    assert_null(text_parse_float("-x", &value));
    assert_null(text_parse_float("1e99", &value));
    assert_near(value, 3, 0);
}

TEST(diagnostics_hold_only_printable_text) {
    struct recorder recorder = {0};
    struct host host = recorder_host(&recorder);
    assert_ok(report(&host, DIAGNOSTIC_MISSING_TEXTURE, NOWHERE, "%s",
                     "a\x1b[2J \xff \xc2\x9b \xc3\xa9"));
    assert_string_equal(recorder.diagnostics[0].message, "a?[2J ? ?? \xc3\xa9");
}

TEST(a_table_finds_names_in_any_case) {
    struct host host = host_with_defaults(NULL);
    struct arena arena = {.host = &host};
    struct table table = {0};
    for (int i = 0; i < 1000; i++) {
        char name[16];
        snprintf(name, sizeof name, "Tank%d", i);
        char *kept = ARENA_STRING(&arena, name);
        assert_true(table_set(&host, &table, kept, kept));
    }
    assert_string_equal(table_find(&table, "TANK713"), "Tank713");
    assert_null(table_find(&table, "Tank1000"));
    table_free(&host, &table);
    arena_free(&arena);
}

TEST(a_released_handle_stays_stale) {
    struct host host = host_with_defaults(NULL);
    struct handles handles = {0};
    uint32_t index = 0;
    uint32_t first = 0;
    uint32_t second = 0;
    assert_true(handles_take(&host, &handles, &index, &first));
    handles_release(&handles, index);
    assert_true(handles_take(&host, &handles, &index, &second));
    assert_int_equal(index, 0);
    assert_false(handles_valid(&handles, index, first));
    assert_true(handles_valid(&handles, index, second));
    handles_free(&host, &handles);
}

TEST(slerp_turns_evenly_through_small_and_large_angles) {
    for (int step = 1; step < 30; step++) {
        float half_angle = (float)step * 0.05F;
        quat turned = {0, 0, sinf(half_angle), cosf(half_angle)};
        quat between = quat_slerp(QUAT_IDENTITY, turned, 0.3F);
        assert_near(between.z, sinf(0.3F * half_angle), 2e-6);
        assert_near(between.w, cosf(0.3F * half_angle), 2e-6);
    }
}

TEST(a_transform_comes_back_from_its_inverse_and_its_quaternion) {
    static const quat turns[] = {
        {0.5F, 0.5F, 0.5F, 0.5F}, {0.8F, 0.6F, 0, 0}, {0, 0.8F, 0.6F, 0}, {0, 0, 0.8F, 0.6F}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        transform t = transform_of_pose((vec3){1, 2, 3}, turns[i]);
        transform inverse = transform_invert(&t);
        vec3 back = transform_point(&inverse, transform_point(&t, (vec3){4, 5, 6}));
        assert_near(vec3_distance(back, (vec3){4, 5, 6}), 0, 1e-5);
        assert_near(fabsf(vec4_dot(quat_of_transform(&t), turns[i])), 1, 1e-6);
    }
}

TEST_GROUP(base) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_far_as_they_go),
        cmocka_unit_test(diagnostics_hold_only_printable_text),
        cmocka_unit_test(a_table_finds_names_in_any_case),
        cmocka_unit_test(a_released_handle_stays_stale),
        cmocka_unit_test(slerp_turns_evenly_through_small_and_large_angles),
        cmocka_unit_test(a_transform_comes_back_from_its_inverse_and_its_quaternion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
