/* What a frame costs, in draws, writes and allocations. */
#include "support/game_files.h"
#include "support/landscape.h"
#include "support/props.h"

/* In view, and no two alike. */
static vec3 spot(uint32_t index) {
    uint32_t row = index / 100;
    return (vec3){(float)(index % 100) * 0.3F - 15, 0, (float)row * 0.3F - 15};
}

static w3dr_object place_swinging_arm(struct stage *stage, uint32_t index) {
    w3dr_object arm = stage_place(stage, "ARM", spot(index));
    w3dr_animation_desc swing = {"SWING", (float)(index % 40) / 10};
    assert_ok(w3dr_object_play(stage->scene, arm, &swing));
    return arm;
}

TEST(a_thousand_copies_take_the_draws_of_one) {
    for (w3dr_look look = W3DR_LOOK_ENHANCED; look <= W3DR_LOOK_CLASSIC; look++) {
        struct stage *stage = OPEN_NULL_STAGE();
        stage->frame.look = look;
        stage_add_sun(stage, (vec3){0, 1, -1}, (w3dr_color){1, 1, 1});
        add_arm(stage);
        w3dr_stats one = {0};
        for (uint32_t i = 0; i < 1000; i++) {
            /* A wider crowd would rightly reach more of the shadow cascades. */
            w3dr_object arm = place_swinging_arm(stage, look == W3DR_LOOK_CLASSIC ? i : 0);
            w3dr_color color = {(float)i / 1000, 0.5F, 0};
            assert_ok(w3dr_object_set_color(stage->scene, arm, color));
            assert_ok(w3dr_object_set_house_color(stage->scene, arm, color));
            if (i == 0) {
                stage_draw(stage);
                one = stage->stats;
            }
        }
        stage_draw(stage);
        assert_int_equal(stage->stats.draws, one.draws);
        assert_int_equal(stage->stats.draw_constant_writes, one.draw_constant_writes);
        assert_in_range(stage->stats.frame_constant_writes, 1, stage->stats.passes);
        assert_true(stage->stats.triangles >= 1000 * 6);

        stage->frame.no_batching = true;
        stage_draw(stage);
        assert_true(stage->stats.draws >= 1000 * 3);
        assert_true(stage->stats.draw_constant_writes >= 1000 * 3);
    }
}

TEST(ten_thousand_dazzles_take_the_draws_of_one) {
    for (w3dr_dazzle_style style = W3DR_DAZZLE_SCREEN; style <= W3DR_DAZZLE_BILLBOARD; style++) {
        struct stage *stage = OPEN_NULL_STAGE();
        set_dazzle_options(stage, (w3dr_dazzle_options){.style = style});
        place_dazzle(stage, "DEFAULT", ORIGIN);
        stage_draw(stage);
        w3dr_stats one = stage->stats;
        for (uint32_t i = 1; i < 10000; i++) {
            w3dr_dazzle_tint tint = {{(float)i / 10000, 1, 1}, {1, 1, 1}, 1, 1};
            assert_ok(w3dr_dazzle_set_tint(stage->scene, place_dazzle(stage, "DEFAULT", spot(i)),
                                           NULL, &tint));
        }
        stage_draw(stage);
        assert_in_range(one.draws, 1, 2);
        assert_int_equal(stage->stats.draws, one.draws);
        assert_int_equal(stage->stats.triangles, 10000 * one.triangles);
    }
}

TEST(what_cannot_show_costs_no_draw) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    place_dazzle(stage, "LAMP", stage->frame.camera.eye);
    place_dazzle(stage, "LAMP", (vec3){0, type.fadeout_end, 0});
    place_dazzle(stage, "LAMP", (vec3){0, -100, 0});
    assert_ok(w3dr_object_set_hidden(stage->scene, place_dazzle(stage, "LAMP", ORIGIN), true));
    add_arm(stage);
    stage_place(stage, "ARM", (vec3){200, 0, 0});
    for (w3dr_dazzle_style style = W3DR_DAZZLE_SCREEN; style <= W3DR_DAZZLE_BILLBOARD; style++) {
        set_dazzle_options(stage, (w3dr_dazzle_options){.style = style});
        stage_draw(stage);
        assert_int_equal(stage->stats.draws, 0);
    }
    w3dr_dazzle_intensity at_the_eye = w3dr_dazzle_evaluate(&type, GREEN, ORIGIN, ORIGIN);
    assert_true(isfinite(at_the_eye.glare + at_the_eye.glare_size + at_the_eye.halo));
}

TEST(a_steady_frame_makes_nothing) {
    enum { UNITS = 200, WARM_UP = 4 };
    for (w3dr_look look = W3DR_LOOK_ENHANCED; look <= W3DR_LOOK_CLASSIC; look++) {
        struct stage *stage = OPEN_NULL_STAGE();
        stage->frame.look = look;
        stage->frame.floor = true;
        stage_add_sun(stage, (vec3){0, 1, -1}, (w3dr_color){1, 1, 1});
        add_arm(stage);
        struct forge_mesh pane = glowing_panel("PANE", ORIGIN, 4, BLUE);
        pane.passes[0].shader.blend = FORGE_ALPHA;
        pane.flags = FORGE_STOPS_PROJECTILES;
        stage_add_mesh(stage, &pane);
        w3dr_object arms[UNITS];
        for (uint32_t i = 0; i < UNITS; i++) {
            arms[i] = place_swinging_arm(stage, i);
            assert_ok(
                w3dr_object_attach(stage->scene, place_dazzle(stage, "SUN", ORIGIN), arms[i], 2));
        }
        for (uint32_t frame = 0; frame < WARM_UP + 20; frame++) {
            uint64_t allocations = stage->recorder.allocations;
            for (uint32_t i = 0; i < UNITS; i++)
                stage_move(stage, arms[i], spot(i + frame));
            assert_ok(w3dr_scene_advance(stage->scene, 33));
            stage_draw(stage);
            if (frame < WARM_UP)
                continue;
            assert_true(stage->stats.triangles > 6 * UNITS);
            assert_int_equal(stage->recorder.allocations, allocations);
            assert_int_equal(stage->stats.gpu_objects_created, 0);
            assert_int_equal(stage->stats.state_objects_created, 0);
            assert_in_range(stage->stats.frame_constant_writes, 1, stage->stats.passes);
        }
    }
}

TEST(steady_smoke_among_glass_is_one_draw_and_makes_nothing) {
    struct stage *stage = OPEN_NULL_STAGE();
    game_files_add_system(stage, " Lifetime = 2 12\n BurstCount = 0 3\n BurstDelay = 0 2\n", "");
    struct forge_mesh pane = glowing_panel("PANE", ORIGIN, 4, BLUE);
    pane.passes[0].shader.blend = FORGE_ALPHA;
    stage_add_mesh(stage, &pane);
    for (uint32_t i = 0; i < 100; i++) {
        game_files_start_system(stage, (vec3){0, (float)i / 4, 0});
        stage_place(stage, "PANE", (vec3){0, (float)i / 4 + 0.1F, 0});
    }
    game_files_tick(stage, 40);
    stage_draw(stage);
    uint64_t allocations = stage->recorder.allocations;
    for (int frame = 0; frame < 200; frame++) {
        game_files_tick(stage, 1);
        stage_draw(stage);
        assert_true(stage->stats.triangles > 600);
        assert_int_equal(stage->stats.draws, 1);
    }
    assert_int_equal(stage->recorder.allocations, allocations);
}

static vec3 on_parade(uint32_t index, uint32_t frame) {
    uint32_t row = index / 20 % 20;
    vec2 circling = vec2_rotate((vec2){6, 0}, (float)(index + frame) / 10);
    return (vec3){20 + (float)(index % 20) * 14 + circling.x, 20 + (float)row * 14 + circling.y,
                  25};
}

/* Turrets, blends, smoke and lights on the move, with their shadows and their reflections. */
TEST(a_steady_battle_makes_nothing) {
    enum { UNITS = 400, UNITS_A_LIGHT = 20, WARM_UP = 30 };
    struct stage *stage = open_landscape(OPEN_NULL_STAGE());
    game_files_add_gunner(stage);
    game_files_add_system(stage, " Lifetime = 2 12\n BurstCount = 0 3\n", "");
    struct map_draft map = small_map();
    map_add_lake(&map, (vec2){40, 40}, (vec2){160, 280}, 20);
    landscape_set(stage, &map, 0);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.shadows = W3DR_ON;
    stage_add_sun(stage, (vec3){0, 1, -1}, (w3dr_color){1, 1, 1});
    stage->frame.camera = (w3dr_camera){{160, -200, 300}, {160, 160, 0}, .hfov_deg = 60};
    w3dr_scene *scene = stage->scene;
    w3dr_object units[UNITS];
    w3dr_light lights[UNITS / UNITS_A_LIGHT];
    w3dr_light_desc flash = {W3DR_LIGHT_GLOW, .color = {1, 1, 0}, .outer_radius = 30};
    for (uint32_t i = 0; i < UNITS; i++) {
        units[i] = stage_place(stage, "Gunner", on_parade(i, 0));
        assert_ok(w3dr_object_blend(scene, units[i], &(w3dr_animation_desc){"GUNNER.OPEN"},
                                    &(w3dr_animation_desc){"GUNNER.IDLE"}, 0.3F));
        game_files_start_system(stage, on_parade(i, 0));
    }
    for (size_t i = 0; i < COUNT_OF(lights); i++)
        assert_ok(w3dr_light_create(scene, &flash, &lights[i]));
    uint32_t turret;
    assert_ok(w3dr_object_find_bone(scene, units[0], "TURRET", &turret));
    game_files_tick(stage, 20);
    uint64_t allocations = 0;
    for (uint32_t frame = 0; frame < WARM_UP + 70; frame++) {
        for (uint32_t i = 0; i < UNITS; i++) {
            w3dr_transform aim = w3dr_transform_at(ORIGIN, (float)(i + frame));
            stage_move(stage, units[i], flash.position = on_parade(i, frame));
            assert_ok(w3dr_object_control_bone(scene, units[i], turret, &aim));
            assert_ok(w3dr_light_set(scene, lights[i / UNITS_A_LIGHT], &flash));
        }
        game_files_tick(stage, 1);
        stage_draw(stage);
        if (frame == WARM_UP)
            allocations = stage->recorder.allocations;
    }
    assert_int_equal(stage->recorder.allocations, allocations);
    assert_in_range(stage->stats.passes, 3, 6);
    assert_true(w3dr_scene_particle_count(scene) > UNITS);
    assert_in_range(stage->stats.draws, 5, 20);
}

TEST_GROUP(counts) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_copies_take_the_draws_of_one),
        cmocka_unit_test(ten_thousand_dazzles_take_the_draws_of_one),
        cmocka_unit_test(what_cannot_show_costs_no_draw),
        cmocka_unit_test(a_steady_frame_makes_nothing),
        cmocka_unit_test(steady_smoke_among_glass_is_one_draw_and_makes_nothing),
        cmocka_unit_test(a_steady_battle_makes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
