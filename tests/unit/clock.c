/* What moves with the clock moves after 60 days as it did at the start. */
#include "render/material.h"
#include "resources/dazzle_type.h"
#include "support/props.h"

#define THIRTY_DAYS_MS 2592000000U
#define SIXTY_DAYS_MS (2 * (uint64_t)THIRTY_DAYS_MS)

TEST(a_loop_keeps_its_fractions_of_a_frame) {
    static const float speeds[] = {1, 0.7F, 1.0F / 3};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        struct stage *stage = OPEN_NULL_STAGE();
        add_arm(stage);
        w3dr_object arm = stage_place(stage, "arm", ORIGIN);
        assert_ok(w3dr_object_play(stage->scene, arm,
                                   &(w3dr_animation_desc){"arm.slide", .speed = speeds[i]}));
        assert_ok(w3dr_scene_advance(stage->scene, THIRTY_DAYS_MS));
        assert_ok(w3dr_scene_advance(stage->scene, THIRTY_DAYS_MS));
        for (int step = 0; step < 100; step++) {
            w3dr_object_info before;
            w3dr_object_info after;
            assert_ok(w3dr_object_get_info(stage->scene, arm, &before));
            assert_ok(w3dr_scene_advance(stage->scene, 16));
            assert_ok(w3dr_object_get_info(stage->scene, arm, &after));
            assert_near(fmodf(after.frame - before.frame + 4, 4), 0.16 * speeds[i], 2e-3);
        }
    }
}

TEST(mappers_stay_in_step) {
    static const uint32_t types[] = {W3D_MAPPER_LINEAR_OFFSET, W3D_MAPPER_STEP,   W3D_MAPPER_SINE,
                                     W3D_MAPPER_ZIGZAG,        W3D_MAPPER_ROTATE, W3D_MAPPER_EDGE};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct w3d_mapper mapper = {.type = types[i],
                                    .scale = {1, 1},
                                    .rate = {0.1F, 0.3F},
                                    .amplitude = {1, 1},
                                    .speed = 29.9F,
                                    .period = 0.6F};
        for (uint64_t time = 50; time < 300; time += 16) {
            struct mapping early = mapper_at(&mapper, time, 0);
            struct mapping late = mapper_at(&mapper, SIXTY_DAYS_MS + time, 0);
            assert_near(late.u.x, early.u.x, 1e-4);
            assert_near(late.u.w, early.u.w, 1e-4);
            assert_near(late.v.w, early.v.w, 1e-4);
        }
    }
}

TEST(a_lamp_blinks_on_time) {
    w3dr_dazzle_type type = {.blink_period = 0.6F, .blink_on_time = 0.05F};
    for (uint64_t time = 0; time < 1300; time++)
        assert_int_equal(dazzle_is_on(&type, SIXTY_DAYS_MS + time), time % 600 <= 50);
}

TEST_GROUP(clock) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_loop_keeps_its_fractions_of_a_frame),
                                       cmocka_unit_test(mappers_stay_in_step),
                                       cmocka_unit_test(a_lamp_blinks_on_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
