/* The options of a frame: shadows, the floor, alpha, the overlay and the baseline. */
#include "support/props.h"

/* Light travels 1 to the left for each 1 that it goes in, so what is 8 in front of y = 0 throws its
 * shadow 8 to the left. */
TEST(meshes_skins_and_leaves_cast_shadows) {
    struct stage *stage = OPEN_STAGE();
    stage->frame.shadows = W3DR_ON;
    w3dr_scene_set_ambient(stage->scene, (w3dr_color){0.2F, 0.2F, 0.2F});
    stage_add_sun(stage, (vec3){-1, 1, 0}, (w3dr_color){1, 1, 1});
    stage_add_mesh(stage, &(struct forge_mesh){"WALL", panel_shape(ORIGIN, 32, 32),
                                               .passes = {{lit_material(WHITE)}}});
    add_arm(stage);
    w3dr_object arm = stage_place(stage, "ARM", (vec3){16, -8, 0});
    assert_ok(w3dr_object_play(stage->scene, arm,
                               &(w3dr_animation_desc){"SWING", 4, .mode = W3DR_PLAY_MANUAL}));
    stage_add_texture(stage, "leaf.tga", 2, 1, (uint32_t[]){RGBA(0, 255, 0, 255), 0});
    stage_add_mesh(stage,
                   &(struct forge_mesh){"LEAF", panel_shape((vec3){0, -8, -12}, 4, 4),
                                        .passes = {{lit_material(WHITE),
                                                    {.alpha_test = true},
                                                    {{"leaf.tga", FORGE_CLAMP | FORGE_NO_MIPS}}}}});
    w3dr_object ghost = stage_place(stage, "ARM", (vec3){-12, -8, 0});
    assert_ok(w3dr_object_set_casts_shadow(stage->scene, ghost, false));
    stage_place(stage, "ARM", (vec3){34, -8, -24}); /* out of sight */
    stage_draw(stage);
    const double lit = 51 + 255 * sqrt(0.5);
    const double shaded = 51 + 255 * sqrt(0.5) * 0.2; /* a fifth of the sun gets through */
    assert_shows(stage, -24, 0, 24, lit, lit, lit);
    assert_shows(stage, 8, 0, 0, shaded, shaded, shaded);
    assert_shows(stage, 0, 0, 16, shaded, shaded, shaded);
    assert_shows(stage, -10.5F, 0, -12, shaded, shaded, shaded);
    assert_shows(stage, -5.5F, 0, -9, lit, lit, lit);
    assert_shows(stage, -20, 0, 0, lit, lit, lit);
    assert_shows(stage, 26, 0, -24, shaded, shaded, shaded);
}

TEST(a_picture_does_not_depend_on_what_was_drawn_before) {
    struct stage *stage = OPEN_STAGE();
    stage->frame.shadows = W3DR_ON;
    stage_add_sun(stage, (vec3){-1, 1, -0.3F}, (w3dr_color){1, 1, 1});
    stage_add_mesh(stage, &(struct forge_mesh){"WALL", panel_shape(ORIGIN, 400, 400),
                                               .passes = {{lit_material(WHITE)}}});
    add_arm(stage);
    stage_place(stage, "ARM", (vec3){0, -8, 0});
    stage_draw(stage);
    uint64_t before = stage_digest(stage);

    w3dr_view *wide; /* enough for a finer shadow map */
    assert_ok(w3dr_view_create(stage->renderer, &(w3dr_view_desc){600, 8}, &wide));
    assert_ok(w3dr_view_draw(wide, &stage->frame));
    w3dr_view_destroy(wide);
    stage_draw(stage);
    assert_true(stage_digest(stage) == before);
}

TEST(only_the_classic_look_drops_a_dim_light) {
    struct stage *stage = OPEN_STAGE();
    stage_add_mesh(stage, &(struct forge_mesh){"WALL", panel_shape(ORIGIN, 8, 8),
                                               .passes = {{lit_material(WHITE)}}});
    stage_add_sun(stage, (vec3){0, 1, 0}, (w3dr_color){0.04F, 0.04F, 0});
    stage_add_sun(stage, (vec3){0, 1, 0}, (w3dr_color){0, 0.04F, 0.06F});
    stage_draw(stage);
    assert_middle(stage, 0, 10, 15);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage_draw(stage);
    assert_middle(stage, 10, 20, 15);
}

TEST(the_floor_shows_only_shadows_and_alpha_is_true) {
    struct stage *stage = OPEN_STAGE();
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.camera.eye.z = 32;
    stage->frame.floor = true;
    stage->frame.floor_z = -8;
    w3dr_scene_set_background(stage->scene, (w3dr_color){1, 1, 1});
    stage_add_sun(stage, (vec3){0, 0, -1}, (w3dr_color){1, 1, 1});
    stage_add_mesh(stage,
                   &(struct forge_mesh){"ROOF", box_shape((vec3){-8, -8, 8}, (vec3){8, 8, 9}),
                                        .passes = {{glowing_material(RED)}}});
    struct forge_mesh glow = glowing_panel("GLOW", (vec3){-24, 0, 0}, 6, (vec3){0, 0.4F, 0});
    glow.passes[0].shader.blend = FORGE_ADD;
    stage_add_mesh(stage, &glow);
    struct forge_mesh pane = glowing_panel("PANE", (vec3){24, 0, 0}, 6, BLUE);
    pane.passes[0].shader.blend = FORGE_ALPHA;
    pane.passes[0].material.transparency = 0.75F;
    stage_add_mesh(stage, &pane);
    const vec3 shadow = {0, -2, -8};
    stage_draw(stage);
    int darkness = 255 - stage_pixel_at(stage, shadow).r;
    assert_in_range(darkness, 60, 220);
    assert_pixel(stage, 32, 62, 255, 255, 255);

    stage->frame.transparent = true;
    stage_draw(stage);
    assert_int_equal(stage_pixel(stage, 32, 62).a, 0);
    assert_int_equal(stage_pixel_at(stage, (vec3){0, 0, 9}).a, 255);
    assert_near(stage_pixel_at(stage, shadow).a, darkness, 2);
    assert_shows(stage, 24, 0, 0, 0, 0, 255);
    assert_near(stage_pixel_at(stage, (vec3){24, 0, 0}).a, 64, 2);
    struct pixel added = stage_pixel_at(stage, (vec3){-24, 0, 0});
    assert_near(added.g * added.a / 255.0, 102, 2);
    assert_near(added.a, 102, 2);
}

TEST(the_overlay_is_blended_clipped_and_lasts_one_frame) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_background(stage->scene, (w3dr_color){0, 0, 1});
    w3dr_image image;
    assert_ok(w3dr_image_create(stage->renderer, 1, 1, (uint8_t[]){255, 255, 0, 255}, &image));
    const w3dr_overlay_vertex corners[] = {{0, 0, .rgba = {255, 0, 255, 128}},
                                           {128, 0, .rgba = {255, 0, 255, 128}},
                                           {0, 128, .rgba = {255, 0, 255, 128}}};
    assert_ok(
        w3dr_view_add_overlay(stage->view, &(w3dr_overlay_desc){corners, 3, image, 8, 4, 16, 10}));
    stage_draw(stage);
    assert_pixel(stage, 8, 4, 128, 0, 127);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 255), 16 * 10);
    assert_ok(w3dr_image_destroy(stage->renderer, image));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 255), 0);
}

TEST(the_baseline_draws_the_same_picture) {
    struct stage *stage = OPEN_STAGE();
    add_arm(stage);
    add_lamp_type(stage, "LAMP");
    for (int i = 0; i < 4; i++) {
        vec3 position = {-24 + 10 * (float)i, 0, -24 + 10 * (float)i};
        w3dr_object arm = stage_place(stage, "ARM", position);
        assert_ok(w3dr_object_play(stage->scene, arm, &(w3dr_animation_desc){"SWING", (float)i}));
        assert_ok(w3dr_object_set_opacity(stage->scene, arm, i == 3 ? 0.5F : 1));
        place_dazzle(stage, "LAMP", position);
    }
    stage_draw(stage);
    static uint8_t batched[STAGE_SIDE * STAGE_SIDE * 4];
    memcpy(batched, stage->pixels, sizeof batched);
    uint64_t draws = stage->stats.draws;
    stage->frame.no_batching = true;
    stage_draw(stage);
    assert_true(stage->stats.draws >= 4 * (3 + 2) && stage->stats.draws > draws);
    assert_true(stage_count_other_than(stage, 0, 0, 0) > 500);
    for (size_t i = 0; i < sizeof batched; i++)
        assert_near(stage->pixels[i], batched[i], 2);
}

TEST_GROUP(frames) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_skins_and_leaves_cast_shadows),
        cmocka_unit_test(a_picture_does_not_depend_on_what_was_drawn_before),
        cmocka_unit_test(only_the_classic_look_drops_a_dim_light),
        cmocka_unit_test(the_floor_shows_only_shadows_and_alpha_is_true),
        cmocka_unit_test(the_overlay_is_blended_clipped_and_lasts_one_frame),
        cmocka_unit_test(the_baseline_draws_the_same_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
