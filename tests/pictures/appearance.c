/* Flashes, tints, stealth, markers, ropes, and what the fog of war remembers of a unit. */
#include "support/game_files.h"
#include "support/landscape.h"
#include "support/props.h"

#define THING(name, model, rest) OBJECT_BLOCK(name, "W3DModelDraw", "Model = " model "\n", rest)
#define assert_middle_near(stage, r, g, b) assert_color_near(stage_pixel(stage, 32, 30), r, g, b, 3)

static w3dr_object make(struct stage *stage, const char *name, vec3 position) {
    w3dr_object unit;
    assert_ok(w3dr_unit_create(stage->scene, &(w3dr_unit_desc){name}, &unit));
    stage_move(stage, unit, position);
    return unit;
}

static void draw_after_frames(struct stage *stage, uint32_t frames) {
    assert_ok(w3dr_scene_advance(stage->scene, frames * 100 / 3));
    stage_draw(stage);
}

static void add_box_model(struct stage *stage, const char *file, const char *name, vec3 low,
                          vec3 high, struct forge_material material) {
    struct bytes bytes = {0};
    put_mesh(&bytes, &(struct forge_mesh){name, box_shape(low, high), .passes = {{material}}});
    stage_add_file(stage, file, &bytes);
}

/* White, and lit to 0.3 by the ambient light and 0.3 by a sun. */
static w3dr_object make_lit(struct stage *stage, const char *block) {
    add_box_model(stage, "Box.w3d", "Box", (vec3){-4, 0, 0}, (vec3){4, 8, 8},
                  (struct forge_material){.ambient = WHITE, .diffuse = WHITE});
    stage_add_text(stage, OBJECT_INI, block);
    w3dr_scene_set_ambient(stage->scene, (w3dr_color){0.3F, 0.3F, 0.3F});
    stage_add_sun(stage, (vec3){0, 1, 0}, (w3dr_color){0.3F, 0.3F, 0.3F});
    return make(stage, "A", ORIGIN);
}

TEST(a_flash_holds_for_four_frames_and_falls_in_three) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object unit = make_lit(stage, THING("A", "Box", ""));
    stage_draw(stage);
    uint64_t plain = stage_digest(stage);
    assert_ok(w3dr_unit_flash(stage->scene, unit));
    draw_after_frames(stage, 3);
    assert_middle_near(stage, 255, 255, 255);
    draw_after_frames(stage, 3);
    assert_middle_near(stage, 184, 184, 184);
    draw_after_frames(stage, 1);
    assert_int_equal(stage_digest(stage), plain);
}

TEST(a_tint_goes_to_the_ambient_light_and_the_sun_and_keeps_a_lamps) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object unit = make_lit(stage, THING("A", "Box", ""));
    assert_ok(w3dr_unit_set_tint(stage->scene, unit, W3DR_TINT_FRENZY));
    draw_after_frames(stage, 15);
    assert_middle_near(stage, 204, 102, 102);
    draw_after_frames(stage, 60);
    assert_middle_near(stage, 255, 51, 51);
    assert_ok(w3dr_scene_set_light_rule(stage->scene, W3DR_LIGHT_RULE_LOCAL));
    w3dr_light_desc lamp = {W3DR_LIGHT_GLOW,
                            {0, -20, 4},
                            .color = {0, 0.4F, 0},
                            .inner_radius = 50,
                            .outer_radius = 60};
    assert_ok(w3dr_light_create(stage->scene, &lamp, NULL));
    stage_draw(stage);
    assert_middle_near(stage, 255, 153, 51);
    assert_ok(w3dr_unit_set_tint(stage->scene, unit, W3DR_TINT_DISABLED));
    draw_after_frames(stage, 30);
    assert_middle_near(stage, 0, 51, 0);
}

TEST(stealth_pulses_for_a_friend_and_is_heat_or_nothing_for_an_enemy) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Cube", BLUE);
    stage_add_text(
        stage, OBJECT_INI,
        THING("A", "Cube", "Behavior = StealthUpdate Tag2\n FriendlyOpacityMin = 20.0%\n End\n"));
    w3dr_object unit = make(stage, "A", ORIGIN);
    assert_ok(w3dr_unit_set_stealth(stage->scene, unit, &(w3dr_stealth_desc){0}));
    int least = 255;
    int most = 0;
    for (int frame = 0; frame < 33; frame += 3) {
        draw_after_frames(stage, 3);
        least = MIN(least, stage_pixel(stage, 32, 30).b);
        most = MAX(most, stage_pixel(stage, 32, 30).b);
    }
    assert_in_range(least, 50, 57);
    assert_in_range(most, 249, 255);

    assert_ok(w3dr_unit_set_stealth(stage->scene, unit, &(w3dr_stealth_desc){.is_enemy = true}));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
    assert_ok(w3dr_unit_set_stealth(stage->scene, unit, &(w3dr_stealth_desc){true, true}));
    stage_draw(stage);
    assert_middle_near(stage, 128, 51, 0);
    draw_after_frames(stage, 3);
    assert_middle_near(stage, 65, 26, 0);
    draw_after_frames(stage, 12);
    assert_middle_near(stage, 128, 51, 0);
    uint64_t allocations = stage->recorder.allocations;
    assert_ok(w3dr_scene_advance(stage->scene, 33));
    assert_ok(w3dr_view_draw(stage->view, &stage->frame));
    assert_int_equal(stage->recorder.allocations, allocations);
    assert_ok(w3dr_unit_set_stealth(stage->scene, unit, NULL));
    stage_draw(stage);
    assert_middle_near(stage, 0, 0, 255);
}

TEST(a_stealthy_friend_keeps_its_whole_shadow_and_an_enemy_has_none) {
    struct stage *stage = open_landscape(OPEN_STAGE());
    add_box_model(stage, "Box.w3d", "Box", (vec3){-20, -20, 0}, (vec3){20, 20, 40},
                  glowing_material(BLUE));
    stage_add_text(stage, OBJECT_INI,
                   THING("A", "Box",
                         "Shadow = SHADOW_VOLUME\nBehavior = StealthUpdate Tag2\n "
                         "FriendlyOpacityMin = 0%\n End\n"));
    struct map_draft map = small_map();
    map_set_sun(&map, (vec3){0.2F, 0.2F, 0.2F}, (vec3){0.8F, 0.8F, 0.8F}, (vec3){0.7F, 0, -0.7F});
    landscape_set(stage, &map, 0);
    stage->frame.shadows = W3DR_ON;
    w3dr_object unit = make(stage, "A", (vec3){160, 160, GROUND_Z});
    const vec3 beside = {200, 160, GROUND_Z};
    stage_draw(stage);
    int shaded = stage_pixel_at(stage, beside).r;
    assert_ok(w3dr_unit_set_stealth(stage->scene, unit, &(w3dr_stealth_desc){0}));
    for (int i = 0; i < 4; i++) {
        draw_after_frames(stage, 8);
        assert_int_equal(stage_pixel_at(stage, beside).r, shaded);
    }
    assert_ok(w3dr_unit_set_stealth(stage->scene, unit, &(w3dr_stealth_desc){true, true}));
    stage_draw(stage);
    assert_true(stage_pixel_at(stage, beside).r > shaded + 30);
}

TEST(a_unit_shows_through_a_building_and_through_nothing_else) {
    struct stage *stage = open_landscape(OPEN_STAGE());
    add_box_model(stage, "Roof.w3d", "Roof", (vec3){-30, -30, 30}, (vec3){30, 30, 32},
                  glowing_material(GREEN));
    add_box_model(stage, "Box.w3d", "Box", (vec3){-10, -10, 0}, (vec3){10, 10, 8},
                  glowing_material(WHITE));
    stage_add_text(stage, OBJECT_INI,
                   THING("House", "Roof", "KindOf = STRUCTURE SCORE\n") THING("Canopy", "Roof", "")
                       THING("Tank", "Box", "KindOf = SCORE_DESTROY\n") THING("Crate", "Box", ""));
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    static const struct {
        const char *over, *under;
        float z;
        int r, g, b;
    } cases[] = {{"House", "Tank", GROUND_Z, 64, 128, 0},
                 {"House", "Tank", GROUND_Z - 9, 0, 255, 0},
                 {"House", "Tank", GROUND_Z + 40, 255, 255, 255},
                 {"House", "Crate", GROUND_Z, 0, 255, 0},
                 {"Canopy", "Tank", GROUND_Z, 0, 255, 0}};
    w3dr_object under[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make(stage, cases[i].over, (vec3){32 + 64 * (float)i, 160, GROUND_Z});
        under[i] = make(stage, cases[i].under, (vec3){32 + 64 * (float)i, 160, cases[i].z});
        assert_ok(w3dr_object_set_house_color(stage->scene, under[i], (w3dr_color){1, 0, 0}));
    }
    w3dr_object nearer = make(stage, "Tank", (vec3){32, 175, GROUND_Z + 5});
    assert_ok(w3dr_object_set_house_color(stage->scene, nearer, (w3dr_color){0, 0, 1}));
    stage_draw(stage);
    assert_ground(stage, 32, 156, 0, 255, 0, 2);
    assert_ok(w3dr_scene_set_markers(stage->scene, true));
    for (stage->frame.msaa = 1; stage->frame.msaa <= 4; stage->frame.msaa *= 4) {
        stage_draw(stage);
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            assert_ground(stage, 32 + 64 * (float)i, 156, cases[i].r, cases[i].g, cases[i].b, 2);
        assert_ground(stage, 32, 168, 0, 128, 64, 2);
        assert_ground(stage, 32, 140, 0, 255, 0, 2);
    }
    stage->frame.msaa = 1;
    assert_ok(w3dr_object_set_marker_role(stage->scene, under[0], W3DR_MARKER_NONE));
    stage_draw(stage);
    assert_ground(stage, 32, 156, 0, 255, 0, 2);
}

TEST(ropes_hang_from_their_bones_as_far_as_the_ground) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_hierarchy(&file, "LIFT",
                  PIVOTS({"ROPESTART01", 0, {-10, 0, 0}}, {"ROPESTART02", 0, {10, 0, 0}}));
    put_hlod(&file, &(struct forge_hlod){"LIFT", .levels = {ENTRIES({"NULL", 0})}});
    stage_add_file(stage, "Lift.w3d", &file);
    stage_add_text(stage, OBJECT_INI,
                   THING("A", "Lift",
                         "Behavior = ChinookAIUpdate Tag2\n RopeWidth = 4\n RopeColor = R:200 G:0 "
                         "B:0\n RopeWobbleRate = 180\n RopeWobbleAmplitude = 4\n End\n"));
    w3dr_object unit = make(stage, "A", (vec3){0, 0, 25});
    assert_ok(w3dr_unit_set_ropes(stage->scene, unit, 10));
    stage_draw(stage);
    assert_shows(stage, -10, 0, 20, 200, 0, 0);
    assert_shows(stage, 10, 0, 20, 200, 0, 0);
    assert_shows(stage, 8.5F, 0, 20, 100, 0, 0);
    assert_shows(stage, 10, 0, 10, 0, 0, 0);
    assert_ok(w3dr_unit_set_ropes(stage->scene, unit, 100));
    stage_draw(stage);
    assert_shows(stage, 10, 0, 3, 200, 0, 0);
    assert_shows(stage, 10, 0, -3, 0, 0, 0);
    uint64_t straight = stage_digest(stage);
    draw_after_frames(stage, 15);
    assert_int_not_equal(stage_digest(stage), straight);
}

static void set_one_cell(struct stage *stage, uint8_t state) {
    assert_ok(
        w3dr_scene_set_shroud(stage->scene, &(w3dr_cells_desc){&state, 1, 1, 1000, -500, -500}));
}

TEST(a_building_that_changes_in_fog_looks_as_it_was_last_seen) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Whole", GREEN);
    game_files_add_cube(stage, "Ruin", RED);
    stage_add_text(stage, OBJECT_INI,
                   "Object A\n KindOf = IMMOBILE\n Draw = W3DModelDraw Tag\n "
                   "DefaultConditionState\n Model = Whole\n End\n"
                   " ConditionState = DAMAGED\n Model = Ruin\n End\n End\nEnd\n");
    w3dr_object unit = make(stage, "A", ORIGIN);
    set_one_cell(stage, W3DR_CELL_CLEAR);
    set_one_cell(stage, W3DR_CELL_FOGGED);
    assert_ok(w3dr_scene_advance(stage->scene, 3000));
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 0.5F));
    stage_draw(stage);
    assert_middle_near(stage, 0, 255, 0);
    set_one_cell(stage, W3DR_CELL_CLEAR);
    stage_draw(stage);
    assert_middle_near(stage, 255, 0, 0);

    set_one_cell(stage, W3DR_CELL_FOGGED);
    assert_ok(w3dr_scene_advance(stage->scene, 3000));
    assert_ok(w3dr_object_freeze_in_fog(stage->scene, unit));
    assert_ok(w3dr_object_destroy(stage->scene, unit));
    stage_draw(stage);
    assert_middle_near(stage, 255, 0, 0);
    set_one_cell(stage, W3DR_CELL_CLEAR);
    set_one_cell(stage, W3DR_CELL_FOGGED);
    stage_draw(stage);
    assert_middle_near(stage, 0, 0, 0);
}

TEST(the_dead_linger_for_five_seconds_at_game_datas_level) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Cube", WHITE);
    stage_add_text(stage, OBJECT_INI, THING("A", "Cube", "Behavior = KeepObjectDie Tag2\n End\n"));
    struct map_draft map = game_files_draft(stage);
    stage_add_text(stage, "Data/INI/GameData.ini",
                   "GameData\n FogAlpha = 200\n ShroudColor = R:255 G:0 B:255\n PartitionCellSize "
                   "= 60\nEnd\n");
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    w3dr_cells_desc grid;
    w3dr_shroud_colors colors;
    assert_ok(w3dr_shroud_of_game(stage->scene, &grid, &colors));
    assert_true(grid.columns == 4 && grid.rows == 4 && grid.cell_size == 60);
    uint8_t cells[16];
    grid.cells = memset(cells, W3DR_CELL_CLEAR, sizeof cells);
    assert_ok(w3dr_scene_set_shroud(stage->scene, &grid));
    assert_ok(w3dr_unit_die(stage->scene, make(stage, "A", (vec3){100, 100, 200}), NULL));
    memset(cells, W3DR_CELL_FOGGED, sizeof cells);
    assert_ok(w3dr_scene_set_shroud(stage->scene, &grid));
    stage->frame.camera = (w3dr_camera){{100, 70, 204}, {100, 100, 204}};
    draw_after_frames(stage, 147);
    assert_middle_near(stage, 206, 0, 206);
    draw_after_frames(stage, 6);
    assert_middle_near(stage, 0, 0, 0);
}

TEST_GROUP(appearance) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flash_holds_for_four_frames_and_falls_in_three),
        cmocka_unit_test(a_tint_goes_to_the_ambient_light_and_the_sun_and_keeps_a_lamps),
        cmocka_unit_test(stealth_pulses_for_a_friend_and_is_heat_or_nothing_for_an_enemy),
        cmocka_unit_test(a_stealthy_friend_keeps_its_whole_shadow_and_an_enemy_has_none),
        cmocka_unit_test(a_unit_shows_through_a_building_and_through_nothing_else),
        cmocka_unit_test(ropes_hang_from_their_bones_as_far_as_the_ground),
        cmocka_unit_test(a_building_that_changes_in_fog_looks_as_it_was_last_seen),
        cmocka_unit_test(the_dead_linger_for_five_seconds_at_game_datas_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
