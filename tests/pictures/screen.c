/* What redraws the finished picture: fades, filters and heat haze. */
#include "support/game_files.h"
#include "support/props.h"

static void draw_after(struct stage *stage, uint32_t milliseconds) {
    assert_ok(w3dr_scene_advance(stage->scene, milliseconds));
    stage_draw(stage);
}

static struct stage *with_background(struct stage *stage) {
    w3dr_scene_set_background(stage->scene, (w3dr_color){200 / 255.0F, 100 / 255.0F, 40 / 255.0F});
    return stage;
}

static w3dr_object add_panel_at(struct stage *stage, vec3 center, float half_size, vec3 color) {
    struct forge_mesh panel = glowing_panel("PANEL", center, half_size, color);
    return stage_add_mesh(stage, &panel);
}

TEST(each_fade_rises_holds_falls_and_ends) {
    static const int at_most[][3] = {[W3DR_FADE_MULTIPLY] = {120, 60, 24},
                                     [W3DR_FADE_ADD] = {255, 253, 193},
                                     [W3DR_FADE_SUBTRACT] = {47, 0, 0},
                                     [W3DR_FADE_SATURATE] = {255, 144, 58}};
    struct stage *stage = with_background(OPEN_STAGE());
    for (uint32_t type = 0; type < COUNT_OF(at_most); type++) {
        assert_ok(w3dr_scene_start_fade(
            stage->scene, &(w3dr_fade_desc){(w3dr_fade_type)type, 0.2F, 0.6F, 100, 100, 100}));
        draw_after(stage, 150);
        assert_int_equal(
            stage_count_other_than(stage, at_most[type][0], at_most[type][1], at_most[type][2]), 0);
        draw_after(stage, 150);
        assert_middle(stage, 200, 100, 40);
    }
    assert_ok(w3dr_scene_start_fade(stage->scene,
                                    &(w3dr_fade_desc){W3DR_FADE_MULTIPLY, 0, 1, 100, 0, 400}));
    draw_after(stage, 25);
    assert_middle(stage, 50, 25, 10);
    draw_after(stage, 275);
    assert_middle(stage, 100, 50, 20);
}

TEST(grey_comes_evenly_and_lies_under_a_fade) {
    struct stage *stage = with_background(OPEN_STAGE());
    stage_draw(stage);
    uint64_t passes = stage->stats.passes;
    assert_ok(w3dr_scene_start_screen_filter(stage->scene,
                                             &(w3dr_screen_filter_desc){W3DR_SCREEN_TO_GREY, 200}));
    draw_after(stage, 100);
    assert_middle(stage, 162, 112, 82);
    stage->frame.msaa = 4;
    assert_ok(
        w3dr_scene_start_fade(stage->scene, &(w3dr_fade_desc){W3DR_FADE_ADD, 0, 0.2F, 0, 600}));
    draw_after(stage, 500);
    assert_int_equal(stage_count_other_than(stage, 174, 174, 174), 0);
    uint64_t allocations = stage->recorder.allocations;
    assert_ok(w3dr_view_draw(stage->view, &stage->frame));
    assert_int_equal(stage->recorder.allocations, allocations);
    assert_ok(w3dr_scene_start_screen_filter(
        stage->scene, &(w3dr_screen_filter_desc){W3DR_SCREEN_FROM_GREY, 400, {1, 0, 0}}));
    draw_after(stage, 200);
    assert_middle(stage, 162, 50, 20);
    draw_after(stage, 200);
    assert_middle(stage, 200, 100, 40);
    assert_int_equal(stage->stats.passes, passes);
}

TEST(effects_keep_to_their_own_viewport_and_target) {
    struct stage *stage = OPEN_STAGE();
    w3dr_texture target;
    assert_ok(w3dr_texture_create(stage->assets, &(w3dr_texture_desc){16, 16, .is_target = true},
                                  &target));
    assert_ok(w3dr_scene_start_screen_filter(stage->scene,
                                             &(w3dr_screen_filter_desc){W3DR_SCREEN_TO_GREY}));
    assert_ok(
        w3dr_scene_start_fade(stage->scene, &(w3dr_fade_desc){W3DR_FADE_ADD, 0, 0.2F, 0, 600}));
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_clear(list, target, W3DR_CLEAR_ALL, (w3dr_color){1, 0, 0}, 1));
    assert_ok(w3dr_draw_pass(list, &(w3dr_pass_desc){stage->frame.camera, target, {8, 0, 8, 16}}));
    assert_ok(w3dr_draw_screen_effects(list, stage->scene));
    const w3dr_overlay_vertex corners[] = {{0, 0, 0, 0, {255, 255, 255, 255}},
                                           {128, 0, 2, 0, {255, 255, 255, 255}},
                                           {0, 128, 0, 2, {255, 255, 255, 255}}};
    assert_ok(w3dr_draw_2d(list, &(w3dr_2d_desc){corners, 3, target}));
    stage_end(stage);
    assert_pixel(stage, 16, 32, 255, 0, 0);
    assert_pixel(stage, 48, 32, 128, 128, 128);
}

/* A panel of half-size 8 covers a pixel this far from the middle wherever the zoom is under 8 /
 * far. */
static double echoed(double far, double zoom, int echoes, double step) {
    double level = far * zoom < 8;
    for (int i = 1; i <= echoes; i++)
        level += ((far * zoom * pow(step, i) < 8) - level) * 21 / 255;
    return 255 * level;
}

TEST(a_zoom_magnifies_and_leaves_echoes) {
    struct stage *stage = OPEN_STAGE();
    add_panel_at(stage, ORIGIN, 8, RED);
    assert_ok(w3dr_scene_start_screen_filter(stage->scene,
                                             &(w3dr_screen_filter_desc){W3DR_SCREEN_ZOOM_JUMP}));
    draw_after(stage, 200);
    uint64_t half_way = stage_digest(stage);
    for (int x = 8; x < 18; x++)
        assert_color_near(stage_pixel(stage, 32 + x, 32), echoed(x + 0.5, sqrt(0.55), 30, 0.99), 0,
                          0, 22);
    draw_after(stage, 200);
    assert_pixel(stage, 32 + 22, 32, 255, 0, 0);
    draw_after(stage, 200);
    assert_int_equal(stage_digest(stage), half_way);
    draw_after(stage, 200);
    assert_pixel(stage, 32 + 8, 32, 0, 0, 0);

    w3dr_scene_set_background(stage->scene, (w3dr_color){0, 0, 0.2F});
    assert_ok(w3dr_scene_start_screen_filter(
        stage->scene, &(w3dr_screen_filter_desc){W3DR_SCREEN_ZOOM_OUT, .saturates = true}));
    draw_after(stage, 200);
    assert_pixel(stage, 1, 1, 0, 0, 51 * (1 + 30 * 9 / 255.0));
}

TEST(following_smears_downwards_all_but_what_is_followed) {
    struct stage *stage = OPEN_STAGE();
    w3dr_screen_filter_desc filter = {W3DR_SCREEN_FOLLOW};
    w3dr_object panel = add_panel_at(stage, ORIGIN, 4, RED);
    assert_ok(w3dr_scene_start_screen_filter(stage->scene, &filter));
    stage_draw(stage);
    assert_true(stage_pixel(stage, 32, 29).r < 60);
    assert_true(stage_pixel(stage, 32, 42).r > 150);
    filter.followed = panel;
    assert_ok(w3dr_scene_start_screen_filter(stage->scene, &filter));
    stage->frame.msaa = 4;
    stage_draw(stage);
    assert_pixel(stage, 32, 29, 255, 0, 0);
}

TEST(haze_tints_and_bends_what_is_behind_it_and_not_what_is_before) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_background(stage->scene, (w3dr_color){1, 1, 1});
    game_files_add_system(stage, "ParticleName = SMUDGE.tga\n Size = 56 56\n SystemLifetime = 1\n",
                          "");
    game_files_start_system(stage, ORIGIN);
    draw_after(stage, 66);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 1);
    assert_middle(stage, 255, 238, 221);
    assert_pixel(stage, 32 + 14, 32, 255, 247, 239);
    assert_pixel(stage, 32 + 29, 32, 255, 255, 255);
    assert_int_equal(stage->recorder.count, 0);

    w3dr_object panel = add_panel_at(stage, (vec3){32, 32, 0}, 32, BLACK);
    stage->frame.msaa = 4;
    int darkened = 0;
    int brightened = 0;
    for (int i = 0; i < 12; i++) {
        draw_after(stage, 33);
        darkened += stage_pixel(stage, 31, 32).r < 128;
        brightened += stage_pixel(stage, 32, 32).r > 128;
        assert_true(stage_pixel(stage, 27, 32).r > 250 && stage_pixel(stage, 36, 32).r < 5);
    }
    assert_true(darkened > 0 && brightened > 0);
    assert_ok(w3dr_object_destroy(stage->scene, panel));
    struct forge_mesh before = glowing_panel("BEFORE", (vec3){0, -8, 0}, 4, WHITE);
    stage_add_mesh(stage, &before);
    stage_draw(stage);
    assert_middle(stage, 255, 255, 255);
}

TEST_GROUP(screen) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fade_rises_holds_falls_and_ends),
        cmocka_unit_test(grey_comes_evenly_and_lies_under_a_fade),
        cmocka_unit_test(effects_keep_to_their_own_viewport_and_target),
        cmocka_unit_test(a_zoom_magnifies_and_leaves_echoes),
        cmocka_unit_test(following_smears_downwards_all_but_what_is_followed),
        cmocka_unit_test(haze_tints_and_bends_what_is_behind_it_and_not_what_is_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
