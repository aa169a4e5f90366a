#include "support/stage.h"

/* Its blend is in no other test, so its pipeline is made by the run, and by nothing before. */
static void add_glass(struct stage *stage) {
    struct forge_mesh mesh = {
        "GLASS", panel_shape((vec3){0, 0, 0}, 10, 10),
        .passes = {{glowing_material((vec3){1, 1, 1}),
                    {FORGE_NUMBERED, .source = 1, .target = 2, .ignores_depth = true},
                    {{"amber.tga"}}}}};
    struct bytes file = {0};
    put_mesh(&file, &mesh);
    stage_add_file(stage, "glass.w3d", &file);
    stage_add_plain_texture(stage, "amber.tga", RGBA(200, 100, 20, 255));
}

TEST(what_a_preload_made_is_drawn) {
    struct stage *stage = OPEN_STAGE();
    add_glass(stage);
    w3dr_preload *preload;
    w3dr_preload_desc desc = {&(w3dr_preload_item){W3DR_PRELOAD_MODEL, "GLASS"}, 1,
                              .frame.look = stage->frame.look};
    assert_ok(w3dr_preload_create(stage->renderer, &desc, &preload));
    assert_ok(w3dr_preload_run(preload));
    stage_draw(stage);
    for (uint32_t left = 1; left > 0; stage_draw(stage))
        assert_ok(w3dr_preload_deliver(preload, &left));
    w3dr_preload_destroy(preload);

    stage_place(stage, "GLASS", (vec3){0, 0, 0});
    stage_draw(stage);
    assert_int_equal(stage->stats.state_objects_created, 0);
    assert_middle(stage, 200, 100, 20);
}

TEST_GROUP(preload) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_a_preload_made_is_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
