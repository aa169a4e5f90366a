/* What the framing camera attends to. */
#include "support/props.h"

struct layout {
    vec3 rest, moved; /* where the prop's bone rests, and how far its animation takes it */
    float half_size;
    bool is_skin;
};

/* A body 10 high at the origin, and a prop. */
static struct stage *place_figure(struct layout layout) {
    struct stage *stage = OPEN_NULL_STAGE();
    struct bytes file = {0};
    vec3 half = {layout.half_size, layout.half_size, layout.half_size};
    struct shape body = box_shape((vec3){-2, -2, 0}, (vec3){2, 2, 10});
    put_hierarchy(&file, "MAN", PIVOTS({"TOOL", 0, layout.rest}));
    body.bone = 1;
    if (layout.is_skin)
        add_box(&body, vec3_scale(half, -1), half);
    put_mesh(&file, &(struct forge_mesh){"MAN.BODY", body, layout.is_skin ? FORGE_SKIN : 0});
    put_mesh(&file, &(struct forge_mesh){"MAN.TOOL", box_shape(vec3_scale(half, -1), half),
                                         layout.is_skin ? FORGE_HIDDEN : 0});
    put_hlod(&file,
             &(struct forge_hlod){"MAN", .levels[0] = ENTRIES({"MAN.BODY", 0}, {"MAN.TOOL", 1})});
    put_raw_animation(
        &file, "MAN.PARK", 1, 30,
        CHANNELS({1, W3D_CHANNEL_X, &layout.moved.x}, {1, W3D_CHANNEL_Z, &layout.moved.z}));
    stage_add_file(stage, "man.w3d", &file);
    assert_ok(w3dr_object_play(stage->scene, stage_place(stage, "MAN", ORIGIN),
                               &(w3dr_animation_desc){"MAN.PARK"}));
    return stage;
}

static float camera_distance(struct stage *stage) {
    w3dr_camera camera = w3dr_camera_framing(stage->scene, 1, 30, 20);
    return vec3_distance(camera.eye, camera.target);
}

TEST(a_parked_prop_is_left_out) {
    const struct layout layouts[] = {
        {.moved.z = -1400, .half_size = 1}, {.moved.z = -1400, .half_size = 1, .is_skin = true},
        {.moved.z = -30, .half_size = 1},   {.moved.z = 500, .half_size = 1},
        {.moved.x = 2000, .half_size = 8},  {.rest.z = -1400, .half_size = 8},
        {.rest.x = 300, .half_size = 1}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct stage *stage = place_figure(layouts[i]);
        w3dr_box bounds;
        assert_true(w3dr_scene_subject_bounds(stage->scene, &bounds));
        assert_near(vec3_distance(bounds.min, (vec3){-2, -2, 0}), 0, 1e-4);
        assert_near(vec3_distance(bounds.max, (vec3){2, 2, 10}), 0, 1e-4);
        assert_in_range((int)camera_distance(stage), 15, 25);
    }
}

TEST(a_thrown_prop_and_a_second_tower_are_kept) {
    const struct layout layouts[] = {{.moved.x = 30, .half_size = 1},
                                     {.rest.x = 300, .half_size = 4}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct stage *stage = place_figure(layouts[i]);
        w3dr_box bounds;
        assert_true(w3dr_scene_subject_bounds(stage->scene, &bounds));
        assert_near(bounds.max.x, layouts[i].rest.x + layouts[i].moved.x + layouts[i].half_size,
                    1e-3);
        assert_true(camera_distance(stage) > 30);
    }
}

TEST_GROUP(framing) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_parked_prop_is_left_out),
                                       cmocka_unit_test(a_thrown_prop_and_a_second_tower_are_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
