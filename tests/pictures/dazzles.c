#include "support/made.h"

#include <stdio.h>

static void add_wall(struct stage *stage, const char *name, vec3 center, uint32_t flags) {
    struct forge_mesh wall = glowing_panel(name, center, 3, BLUE);
    wall.flags = flags;
    stage_add_mesh(stage, &wall);
}

static float share_at_user(void *user, w3dr_object object, w3dr_vec3 eye, w3dr_vec3 light) {
    assert_true(object.generation != 0 && eye.y == -STAGE_DISTANCE);
    return light.x < 0 ? 1 : *(float *)user;
}

TEST(halo_glare_and_flare_keep_their_size_and_own_tint) {
    struct stage *stage = OPEN_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    const w3dr_flare flare = {-1, 0.05F, {0, 0, 1}, {0, 0, 1, 1}};
    assert_ok(w3dr_assets_set_lensflare(stage->assets,
                                        &(w3dr_lensflare){"GHOST", "solid.tga", &flare, 1}));
    snprintf(type.name, sizeof type.name, "FLARING");
    snprintf(type.lensflare, sizeof type.lensflare, "GHOST");
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    place_dazzle(stage, "LAMP", (vec3){-40, 32, 40}); /* twice as far */
    place_dazzle(stage, "FLARING", (vec3){20, 0, 20});
    w3dr_dazzle_tint tint = {{0.5F, 1, 1}, {1, 2, 1}, 1.5F, 1};
    assert_ok(w3dr_dazzle_set_tint(stage->scene, place_dazzle(stage, "LAMP", ORIGIN), NULL, &tint));
    stage_draw(stage);
    for (int x = 12; x < STAGE_SIDE; x += 40) {
        assert_pixel(stage, x + 3, 12, 127, 63, 0);
        assert_pixel(stage, x + 4, 12, 0, 63, 0);
        assert_pixel(stage, x + 8, 12, 0, 0, 0);
    }
    assert_pixel(stage, 12, 52, 0, 0, 127);
    assert_pixel(stage, 37, 32, 63, 127, 0);
    assert_pixel(stage, 38, 32, 0, 127, 0);

    set_dazzle_options(stage, (w3dr_dazzle_options){.disabled = true});
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
}

TEST(a_billboard_has_its_size_gates_and_blend) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_background(stage->scene, (w3dr_color){0, 0, 0.4F});
    set_dazzle_options(stage, (w3dr_dazzle_options){.style = W3DR_DAZZLE_BILLBOARD});
    stage_add_plain_texture(stage, "half.tga", RGBA(255, 255, 255, 128));
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    snprintf(type.glare_texture, sizeof type.glare_texture, "half.tga");
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    w3dr_object lamp = place_dazzle(stage, "LAMP", ORIGIN);
    w3dr_dazzle_tint tint = {{1, 1, 1}, {1, 1, 1}, 20, 1};
    assert_ok(w3dr_dazzle_set_tint(stage->scene, lamp, NULL, &tint));
    stage_draw(stage);
    assert_middle(stage, 64, 0, 102);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 102), 16 * 16);

    /* Off the axis, at a cosine of 0.8, its half size is 6.4. */
    type.glare_size_pow = 1;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    stage_move(stage, lamp, (vec3){24, 0, 0});
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 102), 12 * 12);

    /* Fifty that are just too dim would add up to 50 steps of red. */
    stage_new_scene(stage, NULL);
    set_dazzle_options(stage, (w3dr_dazzle_options){.style = W3DR_DAZZLE_BILLBOARD});
    add_lamp_type(stage, "LAMP");
    type = add_lamp_type(stage, "DIM");
    type.glare_intensity = 0.009F;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    for (int i = 0; i < 50; i++)
        assert_ok(
            w3dr_dazzle_set_tint(stage->scene, place_dazzle(stage, "DIM", ORIGIN), NULL, &tint));
    stage->frame.camera.near_plane = 0.001F;
    place_dazzle(stage, "LAMP", (vec3){0, 0.008F - STAGE_DISTANCE, 0});
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
    place_dazzle(stage, "LAMP", (vec3){0, 0.012F - STAGE_DISTANCE, 0});
    stage_draw(stage);
    assert_middle(stage, 127, 0, 0);
}

TEST(a_handler_dims_the_glare_and_it_glows_on) {
    struct stage *stage = OPEN_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    type.history_weight = powf(0.5F, 1.0F / 20);
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    float share = 0.8F;
    set_dazzle_options(stage, (w3dr_dazzle_options){.handler = share_at_user, .user = &share});
    place_dazzle(stage, "LAMP", (vec3){-16, 0, 0});
    place_dazzle(stage, "LAMP", (vec3){16, 0, 0});
    /* It halves in each frame, and goes out below 0.05. */
    const double glares[] = {102, 51, 0};
    const uint32_t steps[] = {20, 20, 50};
    for (size_t i = 0; i < COUNT_OF(glares); i++, share = 0) {
        assert_ok(w3dr_scene_advance(stage->scene, steps[i]));
        stage_draw(stage);
        assert_shows(stage, -16, 0, 0, 127, 63, 0);
        assert_shows(stage, 16, 0, 0, glares[i], 63, 0);
    }
}

TEST(walls_hide_a_glare_by_ray_or_by_depth) {
    struct stage *stage = OPEN_STAGE();
    add_lamp_type(stage, "LAMP");
    add_wall(stage, "SOLID", (vec3){-16, 0, 0}, FORGE_STOPS_PROJECTILES);
    add_wall(stage, "PAPER", (vec3){16, 0, 0}, 0);
    place_dazzle(stage, "LAMP", (vec3){-32, 32, 0});
    place_dazzle(stage, "LAMP", (vec3){32, 32, 0});
    place_dazzle(stage, "LAMP", (vec3){0, 32, 32});
    const struct {
        w3dr_occlusion occlusion;
        double behind_solid, behind_paper;
    } modes[] = {{W3DR_OCCLUSION_NONE, 127, 127},
                 {W3DR_OCCLUSION_RAY, 0, 127},
                 {W3DR_OCCLUSION_DEPTH, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        set_dazzle_options(stage, (w3dr_dazzle_options){.occlusion = modes[i].occlusion});
        stage_draw(stage);
        assert_shows(stage, -16, 0, 0, modes[i].behind_solid, 0, 255);
        assert_shows(stage, 16, 0, 0, modes[i].behind_paper, 0, 255);
        assert_shows(stage, 0, 0, 16, 127, 63, 0);
        assert_shows(stage, -22, 0, 0, 0, 63, 0); /* the halo is only cut by the wall */
    }
}

TEST(a_sparse_type_is_usable) {
#define SPARSE_SUN                                                                                 \
    "[Dazzles_List]\n0 = SUN\n[SUN]\nDazzleIntensity = 1.0\nDazzleIntensityPow = 2.0\n"            \
    "HaloIntensity = 0.8\nHaloIntensityPow = 1.0\nFadeoutStart = 100\nFadeoutEnd = 1000\n"         \
    "DazzleColor = 1.0, 1.0, 0.9\nHaloColor = 1.0, 1.0, 0.9\n"
    struct stage *stage = OPEN_STAGE();
    stage_add_text(stage, "Dazzle.INI", SPARSE_SUN);
    w3dr_object sun = place_dazzle(stage, "SUN", ORIGIN);
    stage_draw(stage);
    assert_color_near(stage_pixel(stage, 32, 32), 204, 204, 184, 6);
    assert_in_range(stage_pixel(stage, 2, 32).r, 1, 100);
    assert_int_equal(recorded(&stage->recorder, "beam-hides-glare", "SUN"), 1);

    stage_add_text(stage, "Dazzle.INI", SPARSE_SUN "DazzleDirectionArea = 0\n");
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    stage_draw(stage);
    assert_middle(stage, 255, 255, 255);
    assert_in_range(stage_pixel(stage, 2, 2).r, 0, 100);
    set_dazzle_options(stage, (w3dr_dazzle_options){.style = W3DR_DAZZLE_BILLBOARD});
    assert_ok(w3dr_dazzle_set_tint(stage->scene, sun, NULL,
                                   &(w3dr_dazzle_tint){{1, 1, 1}, {1, 1, 1}, 50, 1}));
    stage_draw(stage);
    assert_true(stage_pixel(stage, 32, 32).r > 200);
    assert_int_equal(stage->recorder.warnings, 1);
}

TEST(a_model_shows_its_dazzle_and_its_flash_once) {
    struct stage *stage = OPEN_STAGE();
    add_lamp_type(stage, "LAMP");
    struct bytes file = {0};
    put_hierarchy(&file, "GUN", PIVOTS({"MUZZLE", 0, {16, 0, 0}}));
    struct forge_mesh flash = glowing_panel("GUN.MUZZLEFX01", (vec3){0, 1, 0}, 3, BLUE);
    put_mesh(&file, &flash);
    put_dazzle(&file, "GUN.LIGHT", "LAMP");
    put_hlod(&file, &(struct forge_hlod){
                        "GUN", .levels = {ENTRIES({"GUN.MUZZLEFX01", 1}, {"GUN.LIGHT", 1})}});
    stage_add_file(stage, "gun.w3d", &file);
    stage_place(stage, "GUN", (vec3){-16, 0, 20});
    w3dr_object lit = stage_place(stage, "GUN", (vec3){-16, 0, 0});
    w3dr_object plain = stage_place(stage, "GUN", (vec3){-16, 0, -20});
    assert_ok(w3dr_object_set_sub_object_hidden(stage->scene, lit, "MuzzleFX01", true));
    assert_ok(w3dr_object_set_sub_object_hidden(stage->scene, plain, "gun.light", true));
    stage_draw(stage);
    assert_shows(stage, 0, 0, 20, 127, 63, 255);
    assert_shows(stage, 0, 0, 0, 127, 63, 0);
    assert_shows(stage, 0, 0, -20, 0, 0, 255);

    /* The shadow pass reaches the model too. */
    uint64_t passes = stage->stats.passes;
    stage_add_sun(stage, (vec3){0, 1, -1}, (w3dr_color){1, 1, 1});
    stage->frame.shadows = W3DR_ON;
    stage_draw(stage);
    assert_true(stage->stats.passes > passes);
    assert_shows(stage, 0, 0, 0, 127, 63, 0);
}

TEST(a_type_may_come_late_and_blink) {
    struct stage *stage = OPEN_STAGE();
    place_dazzle(stage, "LATE", ORIGIN);
    stage_draw(stage);
    assert_int_equal(recorded(&stage->recorder, "missing-dazzle-type", "LATE"), 1);
    assert_true(stage_pixel(stage, 32, 32).b > 100); /* the stand-in is white */

    w3dr_dazzle_type type = add_lamp_type(stage, "LATE");
    type.blink_period = 1;
    type.blink_on_time = 0.25F;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    place_dazzle(stage, "LATE", stage->frame.camera.eye); /* its NaN would blot the picture */
    for (int half_seconds = 0; half_seconds < 3; half_seconds++) {
        bool on = half_seconds != 1;
        stage_draw(stage);
        assert_middle(stage, 127 * on, 63 * on, 0);
        assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 16 * 16 * on);
        assert_ok(w3dr_scene_advance(stage->scene, 500));
    }
}

TEST(a_scaled_object_scales_its_glare_and_keeps_its_beam) {
    struct stage *stage = OPEN_STAGE();
    stage->frame.look = W3DR_LOOK_ENHANCED;
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    type.direction = (vec3){0, -1, 0};
    type.direction_area = 0.5F;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    transform half =
        transform_of_axes((vec3){0.5F, 0, 0}, (vec3){0, 0.5F, 0}, (vec3){0, 0, 0.5F}, ORIGIN);
    assert_ok(w3dr_object_set_transform(stage->scene, place_dazzle(stage, "LAMP", ORIGIN), &half));
    stage_draw(stage);
    assert_pixel(stage, 33, 32, 127, 63, 0);
    assert_pixel(stage, 34, 32, 0, 63, 0);
}

TEST(one_object_leaves_the_dazzle_options_of_its_pass_alone) {
    struct stage *stage = OPEN_STAGE();
    add_lamp_type(stage, "LAMP");
    w3dr_object lamp = place_dazzle(stage, "LAMP", (vec3){16, 0, 0});
    w3dr_model wall = make_square(stage, 3, make_glow(stage, BLUE));
    w3dr_pass_desc pass = stage_pass(stage);
    pass.dazzles_test_depth = W3DR_ON;
    for (int style = W3DR_DAZZLE_SCREEN; style <= W3DR_DAZZLE_BILLBOARD; style++) {
        set_dazzle_options(stage, (w3dr_dazzle_options){.style = (w3dr_dazzle_style)style});
        w3dr_draw_list *list = stage_begin(stage);
        assert_ok(w3dr_draw_pass(list, &pass));
        draw_model_at(list, wall, -16, 0, 0);
        assert_ok(w3dr_draw_dazzle(list, &(w3dr_dazzle_desc){"LAMP", at(-32, 32, 0)}));
        assert_ok(w3dr_draw_object(list, stage->scene, lamp, NULL));
        stage_end(stage);
        assert_shows(stage, -16, 0, 0, 0, 0, 255);
        assert_shows(stage, -22, 0, 0, 0, 63, 0);
        assert_shows(stage, 16, 0, 0, 127, 63, 0);
    }
}

TEST(a_fade_dims_dazzles) {
    struct stage *stage = OPEN_STAGE();
    add_lamp_type(stage, "LAMP");
    w3dr_object lamp = place_dazzle(stage, "LAMP", (vec3){16, 0, 0});
    w3dr_instance_desc instance = {.transform = at(-16, 0, 0)};
    assert_ok(w3dr_object_get_model(stage->scene, lamp, &instance.model));
    for (int halves = 1; halves >= 0; halves--) {
        instance.style.fade = 1 - (float)halves / 2;
        w3dr_draw_list *list = stage_begin(stage);
        assert_ok(w3dr_draw_model(list, &instance));
        assert_ok(w3dr_draw_object(list, stage->scene, lamp, &instance.style));
        stage_end(stage);
        assert_shows(stage, -16, 0, 0, 63 * halves, 31 * halves, 0);
        assert_shows(stage, 16, 0, 0, 63 * halves, 31 * halves, 0);
    }
    assert_ok(w3dr_model_release(stage->assets, instance.model));
}

/* The last pass has a glare that is hidden after the first frame, and halves in each. */
TEST(afterglow_outlasts_other_passes_and_more_dazzles) {
    struct stage *stage = OPEN_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    type.history_weight = powf(0.5F, 1.0F / 20);
    type.glare_intensity = 1;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    w3dr_dazzle_desc lamp = {"LAMP", at(0, 0, 0)};
    w3dr_dazzle_desc glowing = lamp;
    w3dr_afterglow more[1000];
    w3dr_pass_desc pass = stage_pass(stage);
    w3dr_pass_desc aside = pass;
    assert_ok(w3dr_afterglow_create(stage->assets, &glowing.afterglow));
    assert_ok(w3dr_texture_create(stage->assets, &(w3dr_texture_desc){8, 8, .is_target = true},
                                  &aside.target));
    for (int frame = 0; frame < 4; frame++, glowing.hidden = 1, pass.time_ms += 20) {
        w3dr_draw_list *list = stage_begin(stage);
        for (size_t i = 0; frame == 1 && i < COUNT_OF(more); i++)
            assert_ok(w3dr_afterglow_create(stage->assets, &more[i]));
        if (frame == 2)
            assert_ok(w3dr_draw_dazzle(list, &lamp));
        if (frame == 3) {
            assert_ok(w3dr_draw_pass(list, &aside));
            assert_ok(w3dr_draw_dazzle(list, &glowing));
        }
        assert_ok(w3dr_draw_pass(list, &pass));
        assert_ok(w3dr_draw_dazzle(list, &glowing));
        stage_end(stage);
        assert_middle(stage, 255 >> frame, 63, 0);
    }
    for (size_t i = 0; i < COUNT_OF(more); i++)
        assert_ok(w3dr_afterglow_release(stage->assets, more[i]));
}

/* Plain ones are culled in runs, and tinted ones singly. The rows go past each limit of the view.
 */
TEST(a_swarm_shows_what_its_dazzles_show_singly) {
    static const vec3 steps[] = {{0.2F, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0.1F}, {0.5F, 3, 0}};
    struct stage *stage = OPEN_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    snprintf(type.name, sizeof type.name, "DIM");
    type.fadeout_start = 40;
    type.fadeout_end = 50;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    for (size_t row = 0; row < COUNT_OF(steps); row++) {
        w3dr_object lamps[100];
        stage_new_scene(stage, NULL);
        for (size_t i = 0; i < COUNT_OF(lamps); i++)
            lamps[i] =
                place_dazzle(stage, i % 3 ? "LAMP" : "DIM", vec3_scale(steps[row], (float)i));
        stage_draw(stage);
        uint64_t digest = stage_digest(stage);
        uint64_t triangles = stage->stats.triangles;
        assert_true(triangles > 0);
        for (size_t i = 0; i < COUNT_OF(lamps); i++)
            assert_ok(w3dr_dazzle_set_tint(stage->scene, lamps[i], NULL,
                                           &(w3dr_dazzle_tint){{1, 1, 1}, {1, 1, 1}, 1, 1}));
        stage_draw(stage);
        assert_int_equal(stage->stats.triangles, triangles);
        assert_int_equal(stage_digest(stage), digest);
    }
}

TEST_GROUP(dazzles) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halo_glare_and_flare_keep_their_size_and_own_tint),
        cmocka_unit_test(a_billboard_has_its_size_gates_and_blend),
        cmocka_unit_test(a_handler_dims_the_glare_and_it_glows_on),
        cmocka_unit_test(walls_hide_a_glare_by_ray_or_by_depth),
        cmocka_unit_test(a_sparse_type_is_usable),
        cmocka_unit_test(a_model_shows_its_dazzle_and_its_flash_once),
        cmocka_unit_test(a_type_may_come_late_and_blink),
        cmocka_unit_test(a_scaled_object_scales_its_glare_and_keeps_its_beam),
        cmocka_unit_test(one_object_leaves_the_dazzle_options_of_its_pass_alone),
        cmocka_unit_test(a_fade_dims_dazzles),
        cmocka_unit_test(afterglow_outlasts_other_passes_and_more_dazzles),
        cmocka_unit_test(a_swarm_shows_what_its_dazzles_show_singly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
