/* Resources from memory, and what one instance changes of a model. */
#include "support/made.h"

static const uint32_t red_and_green[2] = {RGBA(255, 0, 0, 255), RGBA(0, 255, 0, 255)};

/* Two squares with one red and green texture: LEFT on the root, and RIGHT on the bone HINGE. */
static w3dr_model make_pair(struct stage *stage) {
    w3dr_model square = make_square(
        stage, 4,
        make_material(stage, (w3dr_material_desc){make_texture(stage, 2, 1, red_and_green)}));
    w3dr_model pair;
    assert_ok(
        w3dr_model_create(stage->assets,
                          &(w3dr_model_desc){"PAIR", &(w3dr_bone_desc){"HINGE", 0, at(16, 0, 0)}, 1,
                                             (w3dr_part_desc[]){{square, 0}, {square, 1}}, 2},
                          &pair));
    assert_ok(w3dr_model_release(stage->assets, square));
    return pair;
}

TEST(a_texture_is_updated_in_part) {
    struct stage *stage = OPEN_STAGE();
    w3dr_texture texture = make_texture(stage, 2, 1, red_and_green);
    w3dr_model square = make_square(stage, 16, make_material(stage, (w3dr_material_desc){texture}));
    for (int frame = 0; frame < 3; frame++) {
        draw_model_at(stage_begin(stage), square, 0, 0, 0);
        const uint8_t blue[4] = {0, 0, (uint8_t)(100 * frame), 255};
        assert_ok(w3dr_texture_update(stage->assets, texture, &(w3dr_rectangle){1, 0, 1, 1}, blue));
        stage_end(stage);
        assert_shows(stage, -8, 0, 0, 255, 0, 0);
        assert_shows(stage, 8, 0, 0, 0, 0, 100 * frame);
    }
    assert_int_equal(stage->stats.gpu_objects_created, 0);
}

TEST(a_texture_by_name_is_the_models_own) {
    struct stage *stage = OPEN_STAGE();
    stage_add_texture(stage, "paint.tga", 2, 1, red_and_green);
    struct forge_mesh panel = glowing_panel("PANEL", ORIGIN, 16, WHITE);
    panel.passes[0].stages[0].texture = "paint.tga";
    stage_add_mesh(stage, &panel);
    w3dr_texture texture;
    w3dr_texture_info info;
    uint32_t texels[2];
    assert_ok(w3dr_texture_find(stage->assets, "PAINT.TGA", &texture));
    assert_ok(w3dr_texture_set_sampling(stage->assets, texture, &(w3dr_sampling){.nearest = true}));
    assert_ok(w3dr_texture_get_info(stage->assets, texture, &info));
    assert_true(info.width == 2 && info.height == 1 && info.sampling.nearest && !info.missing);
    stage_draw(stage);
    assert_shows(stage, 2, 0, 0, 0, 255, 0);
    assert_ok(w3dr_texture_update(stage->assets, texture, &(w3dr_rectangle){1, 0, 1, 1},
                                  (const uint8_t *)red_and_green));
    assert_ok(w3dr_texture_read(stage->assets, texture, NULL, (uint8_t *)texels, sizeof texels));
    assert_true(texels[0] == red_and_green[0] && texels[1] == red_and_green[0]);
    stage_draw(stage);
    assert_shows(stage, 2, 0, 0, 255, 0, 0);
    assert_ok(w3dr_texture_release(stage->assets, texture));

    w3dr_material copy;
    assert_ok(w3dr_material_find(stage->assets, "PANEL", 0, &copy));
    w3dr_model square = make_square(stage, 8, copy);
    draw_model_at(stage_begin(stage), square, 0, 0, 0);
    assert_ok(w3dr_model_release(stage->assets, square));
    assert_ok(w3dr_material_release(stage->assets, copy));
    stage_end(stage);
    assert_middle(stage, 255, 0, 0);
}

TEST(a_mesh_and_a_material_change_in_all_that_uses_them) {
    struct stage *stage = OPEN_STAGE();
    w3dr_material material = make_glow(stage, RED);
    w3dr_model square = make_square(stage, 2, material);
    w3dr_model holder;
    assert_ok(w3dr_model_create(
        stage->assets, &(w3dr_model_desc){.parts = &(w3dr_part_desc){square}, 1}, &holder));
    w3dr_object object;
    assert_ok(w3dr_object_create_from_model(stage->scene, holder, &object));
    stage_move(stage, object, (vec3){-60, 0, 0});
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);

    w3dr_mesh_vertex corners[4];
    square_corners(80, corners);
    assert_ok(w3dr_mesh_update(stage->assets, square, 2, 2, corners + 2));
    stage_draw(stage);
    assert_middle(stage, 255, 0, 0);
    assert_ok(w3dr_material_set_colors(
        stage->assets, material, &(w3dr_material_colors){.emissive = {0, 1, 0}, .opacity = 1}));
    stage_draw(stage);
    assert_middle(stage, 0, 255, 0);
    w3dr_material_colors half_blue = {.emissive = {0, 0, 1}, .opacity = 0.5F};
    assert_ok(w3dr_material_set(
        stage->assets, material,
        &(w3dr_material_desc){.shading = {W3DR_BLEND_ALPHA}, .colors = &half_blue}));
    stage_draw(stage);
    assert_middle(stage, 0, 0, 128);
}

TEST(hiding_scrolling_and_own_lights_cost_no_draw) {
    struct stage *stage = OPEN_STAGE();
    w3dr_instance_desc instance = {make_pair(stage), at(-8, 0, 24)};
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_model(list, &instance));
    const w3dr_part_state states[] = {{0, W3DR_PART_HIDDEN, true},
                                      {1, W3DR_PART_UV_OFFSET, .uv_offset = {0.5F, 0}}};
    instance.transform = at(-8, 0, 8);
    instance.style = (w3dr_instance_style){.parts = states, .part_count = 1};
    assert_ok(w3dr_draw_model(list, &instance));
    instance.transform = at(-8, 0, -8);
    instance.style.parts = states + 1;
    assert_ok(w3dr_draw_model(list, &instance));
    w3dr_lighting lighting = {
        {0.25F, 0, 0},
        2,
        {{{0, 1, 0}, .color = {0.25F, 0.25F, 0}},
         {.position = {10, -1, -24}, .ambient = {0, 0.5F, 0}, .outer_radius = 12}}};
    instance.transform = at(-8, 0, -24);
    instance.style = (w3dr_instance_style){&lighting};
    assert_ok(w3dr_draw_model(list, &instance));
    stage_end(stage);
    assert_int_equal(stage->stats.draws, 1);
    assert_shows(stage, -10, 0, 24, 255, 0, 0);
    assert_shows(stage, 6, 0, 24, 255, 0, 0);
    assert_shows(stage, -10, 0, 8, 0, 0, 0);
    assert_shows(stage, 6, 0, 8, 255, 0, 0);
    assert_shows(stage, -10, 0, -8, 255, 0, 0);
    assert_shows(stage, 6, 0, -8, 0, 255, 0);
    assert_shows(stage, -10, 0, -24, 128, 0, 0);
    assert_shows(stage, -6, 0, -24, 0, 64, 0);
    assert_true(stage_pixel_at(stage, (vec3){10, 0, -24}).g > 90);
}

TEST(an_object_keeps_its_parts_states_and_gives_them_to_a_clone) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene *scene = stage->scene;
    w3dr_object object;
    w3dr_object clone;
    w3dr_scene_set_ambient(scene, (w3dr_color){1, 1, 1});
    assert_ok(w3dr_object_create_from_model(scene, make_pair(stage), &object));
    w3dr_texture white = make_texture(stage, 1, 1, (const uint32_t[]){UINT32_MAX});
    w3dr_part_state painted = {1, W3DR_PART_TEXTURE | W3DR_PART_COLORS, .textures = {white},
                               .colors = {.emissive = {0, 0, 1}, .opacity = 1}};
    assert_ok(w3dr_object_set_part(scene, object, &painted));
    assert_ok(w3dr_texture_release(stage->assets, white));
    assert_ok(w3dr_object_set_scale(scene, object, 1.5F));
    assert_ok(w3dr_object_clone(scene, object, &clone));
    stage_move(stage, clone, (vec3){0, 0, 16});
    stage_draw(stage);
    assert_int_equal(stage->stats.draws, 2);
    assert_shows(stage, -5, 0, 16, 255, 0, 0);
    assert_shows(stage, 29, 0, 16, 0, 0, 255);

    assert_ok(w3dr_object_reset_part(scene, object, 1, W3DR_PART_COLORS));
    assert_ok(w3dr_object_set_part(scene, clone, &(w3dr_part_state){0, W3DR_PART_HIDDEN, true}));
    stage_draw(stage);
    assert_shows(stage, 29, 0, 0, 255, 255, 255);
    assert_shows(stage, 29, 0, 16, 0, 0, 255);
    assert_shows(stage, -5, 0, 16, 0, 0, 0);
    w3dr_object_info info;
    assert_ok(w3dr_object_get_info(scene, clone, &info));
    assert_near(info.transform.m[0][0], 1, 1e-6);
    assert_near(info.rest_bounds.max.x, 20, 1e-6);
    assert_near(info.bounds.max.x, 30, 1e-4);
}

TEST(an_extra_pass_lies_on_the_model_or_stands_for_it) {
    struct stage *stage = OPEN_STAGE();
    w3dr_material_colors blue = {.emissive = {0, 0, 1}, .opacity = 1};
    w3dr_instance_desc instance = {make_square(stage, 4, make_glow(stage, RED)), at(-16, 0, 0)};
    instance.style.extra_pass = make_material(
        stage, (w3dr_material_desc){.shading = {W3DR_BLEND_ADDITIVE}, .colors = &blue});
    w3dr_model wall = make_square(stage, 40, make_glow(stage, GREEN));
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_model(list, &instance));
    instance.transform = at(0, 0, 0);
    instance.style.extra_pass_fade = 0.5F;
    assert_ok(w3dr_draw_model(list, &instance));
    instance.transform = at(16, 0, 0);
    instance.style.extra_pass_only = true;
    assert_ok(w3dr_draw_model(list, &instance));
    draw_model_at(list, wall, 0, 4, 0);
    stage_end(stage);
    assert_shows(stage, -16, 0, 0, 255, 0, 255);
    assert_middle(stage, 255, 0, 128);
    assert_shows(stage, 16, 0, 0, 0, 255, 128);
}

/* More controls than the GPU takes leave the pose to the CPU. */
TEST(a_blend_with_turned_bones_is_drawn_where_it_is_said_to_be) {
    struct stage *stage = OPEN_STAGE();
    add_arm(stage);
    w3dr_instance_desc arm = {.transform = at(-4, 0, -8), .frames = {3.5F, 1.25F}, .weight = 0.25F};
    assert_ok(w3dr_model_find(stage->assets, "ARM", &arm.model));
    assert_ok(w3dr_animation_find(stage->assets, "ARM.SWING", &arm.animations[0]));
    assert_ok(w3dr_animation_find(stage->assets, "ARM.SLIDE", &arm.animations[1]));
    w3dr_bone_control controls[40] = {{2, at(6, 0, 0)}};
    arm.controls = controls;
    arm.control_count = 1;
    w3dr_transform bones[41];
    assert_ok(w3dr_model_pose(stage->assets, &arm, bones, NULL));
    assert_ok(w3dr_draw_model(stage_begin(stage), &arm));
    stage_end(stage);
    assert_true(transform_origin(&bones[2]).z > 4);
    assert_color_near(stage_pixel_at(stage, transform_origin(&bones[2])), 0, 255, 0, 2);
    assert_ok(w3dr_animation_release(stage->assets, arm.animations[0]));

    w3dr_bone_desc chain[40];
    for (uint32_t i = 0; i < 40; i++) {
        chain[i] = (w3dr_bone_desc){NULL, i, at(0.25F, 0, 0)};
        controls[i] = (w3dr_bone_control){i + 1, at(0, 0, 0.5F)};
    }
    w3dr_instance_desc snake = {
        .transform = at(0, 0, 0), .controls = controls, .control_count = 40};
    w3dr_part_desc head = {make_square(stage, 2, make_glow(stage, RED)), 40};
    assert_ok(w3dr_model_create(stage->assets, &(w3dr_model_desc){NULL, chain, 40, &head, 1},
                                &snake.model));
    assert_ok(w3dr_draw_model(stage_begin(stage), &snake));
    stage_end(stage);
    assert_shows(stage, 10, 0, 20, 255, 0, 0);
}

TEST(an_extra_pass_lies_on_sorted_meshes_and_on_sort_levels) {
    struct stage *stage = OPEN_STAGE();
    w3dr_material_colors blue = {.emissive = {0, 0, 1}, .opacity = 1};
    w3dr_material_colors red = {.emissive = {1, 0, 0}, .opacity = 1};
    w3dr_material_colors half_green = {.emissive = {0, 1, 0}, .opacity = 0.5F};
    const w3dr_material_desc own[] = {{.shading = {W3DR_BLEND_ALPHA}, .colors = &blue},
                                      {.colors = &blue, .sort_level = 3}};
    w3dr_instance_desc instance = {
        .style.extra_pass = make_material(
            stage, (w3dr_material_desc){.shading = {W3DR_BLEND_ADDITIVE}, .colors = &red})};
    w3dr_model glass =
        make_square(stage, 8,
                    make_material(stage, (w3dr_material_desc){.shading = {W3DR_BLEND_ALPHA},
                                                              .colors = &half_green}));
    w3dr_draw_list *list = stage_begin(stage);
    draw_model_at(list, glass, 0, -1, -8);
    for (int i = 0; i < 2; i++) {
        instance.model = make_square(stage, 6, make_material(stage, own[i]));
        instance.transform = at(i ? 8 : -8, 0, 0);
        assert_ok(w3dr_draw_model(list, &instance));
    }
    stage_end(stage);
    for (int i = 0; i < 2; i++) {
        assert_shows(stage, i ? 4 : -4, 0, 3, 255, 0, 255);
        assert_shows(stage, i ? 4 : -4, 0, -3, 128, 128, 128);
    }
}

static void draw_half_faded(w3dr_draw_list *list, w3dr_model model, float x, float y, float z) {
    assert_ok(w3dr_draw_model(list, &(w3dr_instance_desc){model, at(x, y, z), .style.fade = 0.5F}));
}

/* Red on the left, and blue on the right. */
static w3dr_model make_two_tone(struct stage *stage) {
    w3dr_model model;
    const w3dr_part_desc parts[] = {{make_square(stage, 4, make_glow(stage, RED)), 0},
                                    {make_square(stage, 4, make_glow(stage, BLUE)), 1}};
    assert_ok(w3dr_model_create(
        stage->assets,
        &(w3dr_model_desc){NULL, &(w3dr_bone_desc){NULL, 0, at(8, 0, 0)}, 1, parts, 2}, &model));
    return model;
}

TEST(faded_instances_are_drawn_from_far_to_near) {
    struct stage *stage = OPEN_STAGE();
    w3dr_model red = make_square(stage, 4, make_glow(stage, RED));
    w3dr_model blue = make_square(stage, 4, make_glow(stage, BLUE));
    w3dr_model two_tone = make_two_tone(stage);
    w3dr_model level =
        make_square(stage, 4, make_material(stage, (w3dr_material_desc){.sort_level = 2}));
    for (int near_first = 0; near_first < 2; near_first++) {
        w3dr_draw_list *list = stage_begin(stage);
        for (int i = 0; i < 2; i++) {
            bool is_near = i != near_first;
            float y = is_near ? -0.5F : 0.5F;
            draw_half_faded(list, is_near ? red : blue, -20, y, 16);
            draw_half_faded(list, is_near ? blue : red, 0, y, 16);
            draw_half_faded(list, level, 20, y, 16);
            draw_half_faded(list, two_tone, is_near ? -20 : -28, y, -16);
            draw_half_faded(list, two_tone, is_near ? 8 : 16, y, -16);
            assert_ok(w3dr_draw_flush(list, W3DR_QUEUE_OPAQUE));
        }
        stage_end(stage);
        assert_shows(stage, -20, 0, 16, 128, 0, 64);
        assert_shows(stage, 0, 0, 16, 64, 0, 128);
        assert_shows(stage, 20, 0, 16, 191, 191, 191);
        assert_shows(stage, -20, 0, -16, 128, 0, 64);
        assert_shows(stage, 16, 0, -16, 64, 0, 128);
    }
}

TEST(faded_copies_share_draws_and_are_still_in_order) {
    struct stage *stage = OPEN_STAGE();
    w3dr_model two_tone = make_two_tone(stage);
    w3dr_draw_list *list = stage_begin(stage);
    for (int i = 0; i < 100; i++)
        draw_half_faded(list, two_tone, -4, (float)i / 100, 0);
    stage_end(stage);
    assert_int_equal(stage->stats.draws, 2);
    assert_shows(stage, -4, 0, 0, 255, 0, 0);

    list = stage_begin(stage);
    draw_half_faded(list, two_tone, -8, -0.5F, 0);
    draw_half_faded(list, two_tone, 0, 0.5F, 0);
    draw_half_faded(list, two_tone, -16, 0.5F, 0);
    stage_end(stage);
    assert_shows(stage, -8, 0, 0, 128, 0, 64);
    assert_shows(stage, 0, 0, 0, 64, 0, 128);
}

TEST(new_colours_bring_a_highlight_unless_a_file_forbids_it) {
    struct stage *stage = OPEN_STAGE();
    w3dr_material_colors shiny = {.specular = {0, 1, 0}, .shininess = 0.01F, .opacity = 1};
    struct forge_mesh matt = glowing_panel("MATT", ORIGIN, 4, BLACK);
    stage_add_mesh(stage, &matt);
    w3dr_material materials[2] = {make_glow(stage, BLACK)};
    assert_ok(w3dr_material_find(stage->assets, "MATT", 0, &materials[1]));
    const w3dr_model squares[] = {make_square(stage, 4, materials[0]),
                                  make_square(stage, 4, materials[1])};
    w3dr_part_state part = {0, W3DR_PART_COLORS, .colors = shiny};
    for (uint32_t by_part = 2; by_part-- > 0;) {
        w3dr_draw_list *list = stage_begin(stage);
        assert_ok(
            w3dr_draw_light(list, &(w3dr_light_desc){.direction = {0, 1, 0}, .color = {1, 1, 1}}));
        for (int i = 0; i < 2; i++) {
            if (!by_part)
                assert_ok(w3dr_material_set_colors(stage->assets, materials[i], &shiny));
            assert_ok(w3dr_draw_model(
                list, &(w3dr_instance_desc){squares[i], at(i ? 8 : -8, 0, 0),
                                            .style = {.parts = &part, .part_count = by_part}}));
        }
        stage_end(stage);
        assert_shows(stage, -8, 0, 0, 0, 255, 0);
        assert_shows(stage, 8, 0, 0, 0, 0, 0);
    }
}

/* A board of black and white texels, whose smaller levels are all grey. */
static void fill_board(uint32_t texels[64 * 64]) {
    for (uint32_t i = 0; i < 64 * 64; i++)
        texels[i] = (i ^ i / 64) & 1 ? UINT32_MAX : RGBA(0, 0, 0, 255);
}

TEST(the_nearest_texel_may_be_of_the_largest_level) {
    struct stage *stage = OPEN_STAGE();
    static uint32_t texels[64 * 64];
    fill_board(texels);
    w3dr_texture texture = make_texture(stage, 64, 64, texels);
    for (int no_mipmaps = 0; no_mipmaps < 2; no_mipmaps++) {
        assert_ok(w3dr_texture_set_sampling(
            stage->assets, texture, &(w3dr_sampling){.no_mipmaps = no_mipmaps, .nearest = true}));
        draw_box_2d(stage_begin(stage), (w3dr_rectangle){0, 0, 13, 13}, UINT32_MAX,
                    (w3dr_2d_desc){.texture = texture});
        stage_end(stage);
        assert_int_equal(stage_count_other_than(stage, 128, 128, 128),
                         64 * 64 - (no_mipmaps ? 0 : 13 * 13));
    }
}

TEST(textures_by_name_can_lose_their_largest_levels) {
    struct stage *stage = OPEN_STAGE();
    static uint32_t texels[64 * 64];
    fill_board(texels);
    stage_add_texture(stage, "board.tga", 64, 64, texels);
    w3dr_texture textures[2] = {make_texture(stage, 64, 64, texels)};
    assert_ok(w3dr_texture_find(stage->assets, "board.tga", &textures[1]));
    const struct {
        uint32_t levels, smallest_side;
        bool no_mipmaps, is_grey;
    } cases[] = {{0, 1}, {1, 1, false, true}, {1, 1, true}, {3, 32, false, true}, {3, 64}, {0, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(
            w3dr_assets_reduce_textures(stage->assets, cases[i].levels, cases[i].smallest_side));
        assert_ok(w3dr_texture_set_sampling(stage->assets, textures[1],
                                            &(w3dr_sampling){.no_mipmaps = cases[i].no_mipmaps}));
        w3dr_draw_list *list = stage_begin(stage);
        for (int t = 0; t < 2; t++)
            draw_box_2d(list, (w3dr_rectangle){32 * t, 0, 64, 64}, UINT32_MAX,
                        (w3dr_2d_desc){.texture = textures[t]});
        stage_end(stage);
        assert_pixel(stage, 1, 0, 255, 255, 255);
        int light = cases[i].is_grey ? 127 : 255;
        assert_pixel(stage, 33, 0, light, light, light);
    }
    assert_ok(w3dr_texture_release(stage->assets, textures[1]));
}

TEST(a_ribbon_may_have_one_u_all_across) {
    struct stage *stage = OPEN_STAGE();
    const w3dr_ribbon_point points[] = {{{-16, 0, 0}, 16, 0, {255, 255, 255, 255}},
                                        {{16, 0, 0}, 16, 1, {255, 255, 255, 255}}};
    w3dr_ribbon_desc ribbon = {points, 2, make_texture(stage, 2, 1, red_and_green), 0.75F};
    for (int constant = 0; constant < 2; constant++) {
        ribbon.constant_u = constant;
        assert_ok(w3dr_draw_ribbon(stage_begin(stage), &ribbon));
        stage_end(stage);
        assert_shows(stage, 0, 0, 6, 0, 255, 0);
        assert_shows(stage, 0, 0, 0, constant ? 0 : 255, constant ? 255 : 0, 0);
    }
}

TEST_GROUP(instances) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_updated_in_part),
        cmocka_unit_test(a_texture_by_name_is_the_models_own),
        cmocka_unit_test(a_mesh_and_a_material_change_in_all_that_uses_them),
        cmocka_unit_test(hiding_scrolling_and_own_lights_cost_no_draw),
        cmocka_unit_test(an_object_keeps_its_parts_states_and_gives_them_to_a_clone),
        cmocka_unit_test(an_extra_pass_lies_on_the_model_or_stands_for_it),
        cmocka_unit_test(a_blend_with_turned_bones_is_drawn_where_it_is_said_to_be),
        cmocka_unit_test(an_extra_pass_lies_on_sorted_meshes_and_on_sort_levels),
        cmocka_unit_test(faded_instances_are_drawn_from_far_to_near),
        cmocka_unit_test(faded_copies_share_draws_and_are_still_in_order),
        cmocka_unit_test(new_colours_bring_a_highlight_unless_a_file_forbids_it),
        cmocka_unit_test(the_nearest_texel_may_be_of_the_largest_level),
        cmocka_unit_test(textures_by_name_can_lose_their_largest_levels),
        cmocka_unit_test(a_ribbon_may_have_one_u_all_across),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
