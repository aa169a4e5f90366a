/* A frame by submission: passes, targets, cameras, flushes, flat things and 2D. */
#include "support/made.h"

#define OPAQUE_RED RGBA(255, 0, 0, 255)
#define OPAQUE_GREEN RGBA(0, 255, 0, 255)
#define OPAQUE_BLUE RGBA(0, 0, 255, 255)
#define OPAQUE_WHITE RGBA(255, 255, 255, 255)

static const w3dr_shading glass = {W3DR_BLEND_ALPHA};

TEST(each_pass_has_its_viewport_and_clear_and_2d_lies_between) {
    struct stage *stage = OPEN_STAGE();
    w3dr_model red = make_square(stage, 16, make_glow(stage, RED));
    for (stage->frame.msaa = 1; stage->frame.msaa <= 4; stage->frame.msaa += 3) {
        w3dr_draw_list *list = stage_begin(stage);
        draw_model_at(list, red, 0, 0, 0);
        draw_box_2d(list, (w3dr_rectangle){0, 0, 64, 24}, OPAQUE_GREEN, (w3dr_2d_desc){0});
        w3dr_pass_desc corner = stage_pass(stage);
        corner.viewport = (w3dr_rectangle){32, 0, 32, 32};
        corner.clear_color = (w3dr_color){0, 0, 1};
        assert_ok(w3dr_draw_pass(list, &corner));
        draw_model_at(list, red, 0, 16, 0); /* behind the first, whose depth is cleared here */
        stage_end(stage);
        assert_pixel(stage, 20, 40, 255, 0, 0);
        assert_pixel(stage, 20, 20, 0, 255, 0);
        assert_pixel(stage, 34, 28, 0, 0, 255);
        assert_pixel(stage, 45, 19, 255, 0, 0);
        assert_pixel(stage, 56, 16, 0, 0, 255);
        assert_pixel(stage, 56, 56, 0, 0, 0);
    }
}

TEST(a_depth_range_puts_a_pass_in_front) {
    struct stage *stage = OPEN_STAGE();
    w3dr_draw_list *list = stage_begin(stage);
    draw_flat_square(list, ORIGIN, 16, OPAQUE_RED, (w3dr_shading){0});
    w3dr_pass_desc later = {stage->frame.camera};
    assert_ok(w3dr_draw_pass(list, &later));
    draw_flat_square(list, (vec3){-8, 4, 0}, 4, OPAQUE_GREEN, (w3dr_shading){0});
    later.max_depth = 0.5F;
    assert_ok(w3dr_draw_pass(list, &later));
    draw_flat_square(list, (vec3){8, 4, 0}, 4, OPAQUE_GREEN, (w3dr_shading){0});
    stage_end(stage);
    assert_shows(stage, -8, 4, 0, 255, 0, 0);
    assert_shows(stage, 8, 4, 0, 0, 255, 0);
}

TEST(a_target_is_drawn_to_and_sampled_and_read) {
    struct stage *stage = OPEN_STAGE();
    w3dr_texture target;
    uint32_t texels[16 * 16];
    assert_ok(w3dr_texture_create(stage->assets, &(w3dr_texture_desc){16, 16, .is_target = true},
                                  &target));
    w3dr_model screen = make_square(stage, 16, make_material(stage, (w3dr_material_desc){target}));
    w3dr_draw_list *list = stage_begin(stage);
    w3dr_pass_desc inner = stage_pass(stage);
    inner.target = target;
    inner.clear_color = (w3dr_color){0, 0, 1};
    assert_ok(w3dr_draw_pass(list, &inner));
    draw_model_at(list, screen, -16, 0, 16); /* it cannot show itself */
    draw_box_2d(list, (w3dr_rectangle){8, 8, 8, 8}, OPAQUE_GREEN, (w3dr_2d_desc){.target = target});
    inner = stage_pass(stage);
    assert_ok(w3dr_draw_pass(list, &inner));
    draw_model_at(list, screen, 0, 0, 0);
    stage_end(stage);
    assert_shows(stage, -8, 0, 8, 255, 255, 255);
    assert_shows(stage, 8, 0, 8, 0, 0, 255);
    assert_shows(stage, 8, 0, -8, 0, 255, 0);
    assert_ok(w3dr_texture_read(stage->assets, target, stage->renderer, (uint8_t *)texels,
                                sizeof texels));
    assert_int_equal(texels[12 * 16 + 12], OPAQUE_GREEN);

    list = stage_begin(stage);
    assert_ok(w3dr_draw_clear(list, target, W3DR_CLEAR_COLOR, (w3dr_color){1, 0, 0}, 0));
    stage_end(stage);
    assert_ok(w3dr_texture_read(stage->assets, target, stage->renderer, (uint8_t *)texels,
                                sizeof texels));
    assert_int_equal(texels[0], RGBA(255, 0, 0, 0));
}

TEST(project_agrees_with_the_picture_for_any_lens) {
    struct stage *stage = OPEN_STAGE();
    w3dr_transform place =
        transform_of_axes((vec3){1, 0, 0}, (vec3){0, 0, 1}, (vec3){0, -1, 0}, (vec3){3, -32, 1});
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        w3dr_camera *camera = &stage->frame.camera;
        float unit = orthographic ? 32 : 1;
        *camera = w3dr_camera_at(&place);
        camera->orthographic = orthographic;
        camera->left = -0.25F * unit;
        camera->right = 0.75F * unit;
        camera->bottom = -unit;
        camera->top = unit;
        vec3 point = {11, orthographic ? 40 : 0, 9};
        vec3 pixel;
        vec3 back;
        assert_ok(w3dr_camera_project(camera, 64, 64, point, &pixel));
        assert_near(pixel.x, 32, 1e-3);
        assert_near(pixel.y, 24, 1e-3);
        assert_near(pixel.z, point.y + 32, 1e-3);
        assert_ok(w3dr_camera_unproject(camera, 64, 64, pixel, &back));
        assert_near(vec3_distance(back, point), 0, 1e-3);
        draw_flat_square(stage_begin(stage), point, 2, OPAQUE_RED, glass);
        stage_end(stage);
        assert_pixel(stage, 32, 24, 255, 0, 0);
        assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 8 * 4);
    }
    vec3 pixel;
    stage->frame.camera.orthographic = false;
    assert_int_equal(w3dr_camera_project(&stage->frame.camera, 64, 64, (vec3){0, -40, 0}, &pixel),
                     W3DR_ERROR_NOT_FOUND);
}

TEST(an_orthographic_pass_has_shadows_and_dazzles) {
    struct stage *stage = OPEN_STAGE();
    w3dr_model white = make_square(stage, 32, (w3dr_material){0});
    w3dr_model small = make_square(stage, 4, (w3dr_material){0});
    add_lamp_type(stage, "LAMP");
    stage->frame.shadows = W3DR_ON;
    w3dr_draw_list *list = stage_begin(stage);
    w3dr_pass_desc pass = {
        {{0, -32, 0}, .left = -32, .right = 32, .bottom = -32, .top = 32, .orthographic = true},
        .clear = W3DR_CLEAR_ALL,
        .dazzles_test_depth = W3DR_ON};
    assert_ok(w3dr_draw_pass(list, &pass));
    assert_ok(
        w3dr_draw_light(list, &(w3dr_light_desc){.direction = {1, 1, 0}, .color = {0, 0, 1}}));
    draw_model_at(list, white, 0, 0, 0);
    draw_model_at(list, small, -16, -16, 16);
    assert_ok(w3dr_draw_dazzle(list, &(w3dr_dazzle_desc){"LAMP", at(-4, -8, -16)}));
    assert_ok(w3dr_draw_dazzle(list, &(w3dr_dazzle_desc){"LAMP", at(20, 20, -16)}));
    stage_end(stage);
    assert_pixel(stage, 48, 16, 0, 0, 180);
    assert_pixel(stage, 32, 16, 0, 0, 36);
    assert_true(stage_pixel(stage, 28, 48).r > 50);
    assert_int_equal(stage_pixel(stage, 52, 48).r, 0);
}

TEST(triangles_sprites_and_ribbons_sort_with_meshes) {
    struct stage *stage = OPEN_STAGE();
    w3dr_material_colors half_blue = {.emissive = {0, 0, 1}, .opacity = 0.5F};
    w3dr_model pane = make_square(
        stage, 8,
        make_material(stage, (w3dr_material_desc){.shading = glass, .colors = &half_blue}));
    w3dr_draw_list *list = stage_begin(stage);
    draw_flat_square(list, (vec3){0, -6, 0}, 8, RGBA(255, 0, 0, 128), glass);
    assert_ok(w3dr_draw_sprites(
        list, &(w3dr_sprites_desc){&(w3dr_sprite){{0, 6, 0}, 16, .rgba = {0, 255, 0, 128}}, 1,
                                   .shading = glass}));
    draw_model_at(list, pane, 0, 0, 0);
    const w3dr_ribbon_point points[] = {{{-8, 12, 0}, 8, 0, {255, 255, 255, 255}},
                                        {{8, 12, 0}, 8, 1, {255, 255, 255, 255}}};
    assert_ok(w3dr_draw_ribbon(list, &(w3dr_ribbon_desc){points, 2, .shading = glass}));
    stage_end(stage);
    assert_middle(stage, 128 + 32, 64, 64 + 32);
}

TEST(a_flush_ends_what_sorts_together) {
    struct stage *stage = OPEN_STAGE();
    const uint32_t queues[] = {W3DR_QUEUE_OPAQUE, W3DR_QUEUE_SORTED};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        w3dr_draw_list *list = stage_begin(stage);
        draw_flat_square(list, ORIGIN, 8, OPAQUE_RED, glass);
        assert_ok(w3dr_draw_flush(list, queues[i]));
        draw_flat_square(list, (vec3){0, 8, 0}, 8, OPAQUE_GREEN, glass);
        stage_end(stage);
        assert_middle(stage, i ? 0 : 255, i ? 255 : 0, 0);
    }
}

TEST(a_sprite_turns_and_shows_its_cell) {
    struct stage *stage = OPEN_STAGE();
    w3dr_texture atlas = make_texture(
        stage, 2, 2, (const uint32_t[]){OPAQUE_RED, OPAQUE_GREEN, OPAQUE_BLUE, OPAQUE_WHITE});
    w3dr_sprite sprite = {{-16, 0, 0}, 16, PI / 2, {255, 255, 255, 255}, 2};
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_sprites(list, &(w3dr_sprites_desc){&sprite, 1, atlas}));
    sprite.position.x = 16;
    assert_ok(w3dr_draw_sprites(list, &(w3dr_sprites_desc){&sprite, 1, atlas, 2}));
    stage_end(stage);
    assert_shows(stage, -20, 0, 4, 0, 255, 0);
    assert_shows(stage, -20, 0, -4, 255, 0, 0);
    assert_shows(stage, 20, 0, 4, 0, 0, 255);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 2 * 16 * 16);
}

TEST(two_dimensions_blend_clip_and_go_grey) {
    struct stage *stage = OPEN_STAGE();
    w3dr_texture green = make_texture(stage, 1, 1, (const uint32_t[]){OPAQUE_GREEN});
    w3dr_draw_list *list = stage_begin(stage);
    draw_box_2d(list, (w3dr_rectangle){0, 0, 64, 32}, OPAQUE_RED,
                (w3dr_2d_desc){.clip = {-8, 0, 40, 64}});
    draw_box_2d(list, (w3dr_rectangle){0, 16, 64, 16}, OPAQUE_WHITE,
                (w3dr_2d_desc){.texture = green, .blend = W3DR_BLEND_ADDITIVE});
    for (int x = 0; x < 64; x += 8)
        draw_box_2d(list, (w3dr_rectangle){x, 48, 8, 16}, OPAQUE_RED,
                    (w3dr_2d_desc){.texture = green, .grey = true});
    stage_end(stage);
    assert_pixel(stage, 31, 8, 255, 0, 0);
    assert_pixel(stage, 32, 8, 0, 0, 0);
    assert_pixel(stage, 8, 24, 255, 255, 0);
    assert_pixel(stage, 60, 56, 148, 148, 148);
    assert_int_equal(stage->stats.draws, 3);
}

static int glare_at(struct stage *stage, w3dr_dazzle_desc dazzle, uint64_t time_ms) {
    w3dr_draw_list *list = stage_begin(stage);
    w3dr_pass_desc pass = stage_pass(stage);
    pass.time_ms = time_ms;
    assert_ok(w3dr_draw_pass(list, &pass));
    assert_ok(w3dr_draw_dazzle(list, &dazzle));
    stage_end(stage);
    return stage_pixel(stage, STAGE_MIDDLE, STAGE_MIDDLE).r;
}

TEST(a_dazzle_of_a_list_has_an_afterglow_if_it_is_named) {
    struct stage *stage = OPEN_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    type.history_weight = 0.5F;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    w3dr_dazzle_desc dazzle = {"LAMP", at(0, 0, 0), .hidden = 0.5F};
    assert_near(glare_at(stage, dazzle, 0), 63, 2);
    assert_ok(w3dr_afterglow_create(stage->assets, &dazzle.afterglow));
    dazzle.hidden = 0;
    assert_near(glare_at(stage, dazzle, 10), 127, 2);
    dazzle.hidden = 1;
    assert_near(glare_at(stage, dazzle, 12), 31, 2);
    assert_ok(w3dr_afterglow_release(stage->assets, dazzle.afterglow));
    assert_ok(w3dr_afterglow_create(stage->assets, &dazzle.afterglow));
    assert_int_equal(glare_at(stage, dazzle, 13), 0);
}

TEST(a_scene_and_its_objects_are_drawn_in_parts) {
    struct stage *stage = OPEN_STAGE();
    struct forge_mesh panel = glowing_panel("PANEL", ORIGIN, 4, BLUE);
    w3dr_object object = stage_add_mesh(stage, &panel);
    add_lamp_type(stage, "LAMP");
    place_dazzle(stage, "LAMP", (vec3){0, 0, 16});
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_scene(list, stage->scene, W3DR_SCENE_OBJECTS));
    stage_move(stage, object, (vec3){16, 0, 0});
    assert_ok(w3dr_draw_object(list, stage->scene, object, &(w3dr_instance_style){.fade = 0.5F}));
    assert_ok(w3dr_object_destroy(stage->scene, object));
    stage_end(stage);
    assert_middle(stage, 0, 0, 255);
    assert_shows(stage, 16, 0, 0, 0, 0, 128);
    assert_shows(stage, 0, 0, 16, 0, 0, 0);
}

TEST(a_scene_states_its_rule_for_lights) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object far_away;
    assert_ok(w3dr_object_create_from_model(stage->scene, make_square(stage, 4, (w3dr_material){0}),
                                            &far_away));
    stage_move(stage, far_away, (vec3){24, 0, 0});
    assert_ok(w3dr_light_create(stage->scene,
                                &(w3dr_light_desc){W3DR_LIGHT_POINT, .color = {0.1F, 0, 0},
                                                   .ambient = {0, 1, 0}, .inner_radius = 4,
                                                   .outer_radius = 8},
                                NULL));
    const struct {
        w3dr_light_rule rule;
        w3dr_look look;
        int green;
    } cases[] = {{W3DR_LIGHT_RULE_DEFAULT, W3DR_LOOK_CLASSIC, 255},
                 {W3DR_LIGHT_RULE_DEFAULT, W3DR_LOOK_ENHANCED, 0},
                 {W3DR_LIGHT_RULE_LOCAL, W3DR_LOOK_CLASSIC, 0},
                 {W3DR_LIGHT_RULE_AT_ORIGIN, W3DR_LOOK_ENHANCED, 255}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(w3dr_scene_set_light_rule(stage->scene, cases[i].rule));
        stage->frame.look = cases[i].look;
        stage_draw(stage);
        assert_shows(stage, 24, 0, 0, 0, cases[i].green, 0);
    }
}

TEST_GROUP(passes) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pass_has_its_viewport_and_clear_and_2d_lies_between),
        cmocka_unit_test(a_depth_range_puts_a_pass_in_front),
        cmocka_unit_test(a_target_is_drawn_to_and_sampled_and_read),
        cmocka_unit_test(project_agrees_with_the_picture_for_any_lens),
        cmocka_unit_test(an_orthographic_pass_has_shadows_and_dazzles),
        cmocka_unit_test(triangles_sprites_and_ribbons_sort_with_meshes),
        cmocka_unit_test(a_flush_ends_what_sorts_together),
        cmocka_unit_test(a_sprite_turns_and_shows_its_cell),
        cmocka_unit_test(two_dimensions_blend_clip_and_go_grey),
        cmocka_unit_test(a_dazzle_of_a_list_has_an_afterglow_if_it_is_named),
        cmocka_unit_test(a_scene_and_its_objects_are_drawn_in_parts),
        cmocka_unit_test(a_scene_states_its_rule_for_lights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
