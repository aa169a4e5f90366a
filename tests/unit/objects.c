/* Render objects as the API shows them. */
#include "support/props.h"

static w3dr_object_info info_of(struct stage *stage, w3dr_object object) {
    w3dr_object_info info;
    assert_ok(w3dr_object_get_info(stage->scene, object, &info));
    return info;
}

TEST(each_play_mode_runs_its_own_way) {
    /* Frames 0 to 4, from frame 1, after 2 and after 5.5 frames' time. */
    const struct {
        w3dr_play_mode mode;
        float frames[2];
    } plays[] = {{W3DR_PLAY_LOOP, {3, 2.5F}},
                 {W3DR_PLAY_MANUAL, {1, 1}},
                 {W3DR_PLAY_ONCE, {3, 4}},
                 {W3DR_PLAY_PING_PONG, {3, 1.5F}},
                 {W3DR_PLAY_LOOP_BACKWARDS, {3, 3.5F}},
                 {W3DR_PLAY_ONCE_BACKWARDS, {0, 0}}};
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object arm = stage_place(stage, "arm", ORIGIN);
    for (size_t i = 0; i < COUNT_OF(plays); i++) {
        assert_ok(w3dr_object_play(stage->scene, arm,
                                   &(w3dr_animation_desc){"arm.slide", 1, .mode = plays[i].mode}));
        for (uint32_t step = 0; step < 2; step++) {
            assert_ok(w3dr_scene_advance(stage->scene, 200 + 150 * step));
            w3dr_bone_info bone;
            assert_ok(w3dr_object_get_bone(stage->scene, arm, 2, &bone));
            assert_near(info_of(stage, arm).frame, plays[i].frames[step], 1e-4);
            assert_near(bone.transform.m[0][3], 16 - 4 * plays[i].frames[step], 1e-3);
        }
    }
}

TEST(an_attached_object_follows_until_its_parent_goes) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object arms[3];
    for (size_t i = 0; i < COUNT_OF(arms); i++)
        arms[i] = stage_place(stage, "ARM", ORIGIN);
    uint32_t bone;
    assert_ok(w3dr_object_find_bone(stage->scene, arms[0], "lower", &bone));
    assert_ok(w3dr_object_attach(stage->scene, arms[0], arms[1], bone));
    assert_ok(w3dr_object_attach(stage->scene, arms[1], arms[2], bone));
    assert_int_not_equal(w3dr_object_attach(stage->scene, arms[2], arms[0], bone), W3DR_OK);
    stage_move(stage, arms[2], (vec3){100, 0, 0});
    assert_near(info_of(stage, arms[0]).transform.m[0][3], 132, 1e-4);

    assert_ok(w3dr_object_destroy(stage->scene, arms[2]));
    stage_place(stage, "ARM", ORIGIN); /* takes its slot */
    assert_near(info_of(stage, arms[0]).transform.m[0][3], 132, 1e-4);
    assert_int_equal(w3dr_object_set_hidden(stage->scene, arms[2], true), W3DR_ERROR_STALE_HANDLE);
}

TEST_GROUP(objects) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_play_mode_runs_its_own_way),
        cmocka_unit_test(an_attached_object_follows_until_its_parent_goes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
