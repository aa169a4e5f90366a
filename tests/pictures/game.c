#include "support/game_files.h"

#define RED ((vec3){1, 0, 0})
#define GREEN ((vec3){0, 1, 0})
#define BLUE ((vec3){0, 0, 1})

/* One particle, born at the origin. */
static void draw_particle(struct stage *stage, const char *changes) {
    /* Red at the top left, green beside it, and blue below. */
    uint32_t pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        pixels[i] = i >= 8 * 16  ? RGBA(0, 0, 255, 255)
                    : i % 16 < 8 ? RGBA(255, 0, 0, 255)
                                 : RGBA(0, 255, 0, 255);
    stage_add_texture(stage, "Flag.tga", 16, 16, pixels);
    game_files_add_system(stage, changes, "");
    game_files_start_system(stage, (vec3){0, 0, 0});
    game_files_tick(stage, 1);
    stage_draw(stage);
}

TEST(each_shader_blends_in_its_own_way) {
    static const struct {
        const char *changes;
        int red, blue;
    } cases[] = {
        {"Color1 = R:102 G:0 B:0 0\n Alpha1 = 0.25 0.25 0\n Shader = ADDITIVE\n", 229, 127},
        {"Color1 = R:255 G:0 B:0 0\n Alpha1 = 0.25 0.25 0\n", 159, 96},
        {"Color1 = R:102 G:0 B:255 0\n Shader = MULTIPLY\n", 51, 127},
        {"Color1 = R:255 G:0 B:0 0\n Alpha1 = 0.4 0.4 0\n Shader = ALPHA_TEST\n", 255, 0},
        {"Color1 = R:255 G:0 B:0 0\n Alpha1 = 0.35 0.35 0\n Shader = ALPHA_TEST\n", 127, 127},
        {"Color1 = R:255 G:0 B:0 0\n ParticleName = SMUDGE.tga\n", 127,
         112}, /* haze, with its tint */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stage *stage = OPEN_STAGE();
        w3dr_scene_set_background(stage->scene, (w3dr_color){0.5F, 0, 0.5F});
        draw_particle(stage, cases[i].changes);
        assert_middle(stage, cases[i].red, 0, cases[i].blue);
    }
}

TEST(a_square_is_its_size_wide_and_turns_counter_clockwise) {
    struct stage *stage = OPEN_STAGE();
    draw_particle(stage, "ParticleName = Flag.tga\n Size = 20 20\n");
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 20 * 20);
    assert_pixel(stage, 27, 27, 255, 0, 0);
    assert_pixel(stage, 37, 27, 0, 255, 0);

    stage = OPEN_STAGE();
    draw_particle(stage, "ParticleName = Flag.tga\n Size = 20 20\n AngleZ = 1.5708 1.5708\n");
    assert_pixel(stage, 27, 37, 255, 0, 0);
    assert_pixel(stage, 27, 27, 0, 255, 0);
}

TEST(a_level_square_is_twice_as_wide_and_turns_clockwise) {
    for (int turned = 0; turned < 2; turned++) {
        struct stage *stage = OPEN_STAGE();
        stage->frame.camera.eye = (vec3){0, 0, STAGE_DISTANCE};
        stage->frame.camera.up = (vec3){0, 1, 0};
        draw_particle(
            stage,
            turned ? "ParticleName = Flag.tga\n IsGroundAligned = Yes\n AngleZ = 1.5708 1.5708\n"
                   : "ParticleName = Flag.tga\n IsGroundAligned = Yes\n");
        assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 16 * 16);
        assert_color_near(stage_pixel_at(stage, (vec3){4, turned ? -4 : 4, 0}), 255, 0, 0, 2);
    }
}

TEST(a_volume_particle_is_drawn_six_times) {
    struct stage *stage = OPEN_STAGE();
    draw_particle(stage, "Type = VOLUME_PARTICLE\n Shader = ADDITIVE\n Color1 = R:20 G:0 B:0 0\n");
    assert_color_near(stage_pixel(stage, 32, 32), 120, 0, 0, 6);
}

TEST(a_drawable_particle_is_unseen_and_its_slave_shows) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_system(stage, "Type = DRAWABLE\n SlaveSystem = Slave\n",
                          "ParticleSystem Slave\n SlavePosOffset = X:16 Y:0 Z:0\n Type = "
                          "PARTICLE\n Shader = ADDITIVE\n ParticleName = Absent.tga\n "
                          "Size = 1 1\n Color1 = R:255 G:255 B:255 0\nEnd\n");
    game_files_start_system(stage, (vec3){0, 0, 0});
    game_files_tick(stage, 2);
    stage_draw(stage);
    assert_color_near(stage_pixel_at(stage, (vec3){0, 0, 0}), 0, 0, 0, 0);
    assert_true(stage_pixel_at(stage, (vec3){16, 0, 0}).r > 50);
}

TEST(a_streak_is_one_ribbon_through_its_particles) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_system(stage, "Type = STREAK\n Size = 2 2\n DriftVelocity = X:10 Y:0 Z:0\n", "");
    game_files_start_system(stage, (vec3){-20, 0, 0});
    game_files_tick(stage, 3);
    stage_draw(stage);
    assert_pixel(stage, 37, 32, 255, 255, 255);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 20 * 4);
}

TEST(a_soft_spot_stands_in_for_a_missing_texture) {
    struct stage *stage = OPEN_STAGE();
    draw_particle(stage, "ParticleName = Lost.tga\n Size = 40 40\n");
    assert_color_near(stage_pixel(stage, 32, 32), 255, 255, 255, 12);
    assert_pixel(stage, 14, 14, 0, 0, 0);
    assert_int_equal(recorded(&stage->recorder, "missing-texture", "Lost"), 1);
}

static void draw_from_above(struct stage *stage) {
    stage->frame.camera = (w3dr_camera){{100, 100, 210}, {100, 100, 0}, {0, 1, 0}, .hfov_deg = 24};
    stage_draw(stage);
}

static void assert_seen(const struct stage *stage, float x, float y, float z, vec3 color) {
    assert_color_near(stage_pixel_at(stage, (vec3){x, y, z}), color.x * 255, color.y * 255,
                      color.z * 255, 3);
}

TEST(night_snow_and_damage_choose_the_model) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Red", RED);
    game_files_add_cube(stage, "Green", GREEN);
    game_files_add_cube(stage, "Blue", BLUE);
    stage_add_text(
        stage, OBJECT_INI,
        "Object House\n Draw = W3DModelDraw T\n ConditionState = NONE\n Model = Red\n End\n"
        " ConditionState = NIGHT\n Model = Blue\n End\n"
        " ConditionState = SNOW\n Model = Green\n End\n"
        " ConditionState = NIGHT RUBBLE\n Model = None\n End\n End\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    map.snowy = true;
    static const int settings[4][3] = {{0, 1, 100}, {1, 1, 100}, {1, 0, 100}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        struct map_properties *to =
            &map_add_object(&map, "House", 70 + 20 * (float)i, 100, 0)->properties;
        map_add_property(&map, to, INTEGER_PROPERTY("objectTime", settings[i][0]));
        map_add_property(&map, to, INTEGER_PROPERTY("objectWeather", settings[i][1]));
        map_add_property(&map, to, INTEGER_PROPERTY("objectInitialHealth", settings[i][2]));
    }
    game_files_set_map(stage, &map, W3DR_NIGHT);
    draw_from_above(stage);
    assert_seen(stage, 70, 100, 18, BLUE);
    assert_seen(stage, 90, 100, 18, RED);
    assert_seen(stage, 110, 100, 18, GREEN);
    assert_seen(stage, 130, 100, 18, (vec3){1, 1, 1});
}

TEST(a_building_wears_its_owners_colour_and_a_tree_its_own_texture) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_hierarchy(&file, "BASE", NULL);
    put_mesh(&file, &(struct forge_mesh){"BASE.HOUSECOLOR01",
                                         box_shape((vec3){-4, -4, 0}, (vec3){4, 4, 8}),
                                         .passes = {{lit_material((vec3){1, 1, 1})}}});
    put_hlod(&file, &(struct forge_hlod){"BASE", .levels = {ENTRIES({"BASE.HOUSECOLOR01", 0})}});
    stage_add_file(stage, "Base.w3d", &file);
    stage_add_plain_texture(stage, "Art/Terrain/Leaf.tga", RGBA(0, 255, 0, 255));
    stage_add_text(stage, OBJECT_INI,
                   OBJECT_BLOCK("Base", "W3DModelDraw", "Model = Base\n",
                                "") "Object Tree\n Draw = W3DTreeDraw T\n ModelName = Base\n "
                                    "TextureName = Leaf.tga\n End\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    map_add_player(&map, "Player", "team", 0x0000FF);
    map_add_property(&map, &map_add_object(&map, "Base", 80, 100, 0)->properties,
                     TEXT_PROPERTY("originalOwner", "team"));
    map_add_object(&map, "Tree", 120, 100, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    draw_from_above(stage);
    assert_seen(stage, 80, 100, 18, BLUE);
    assert_seen(stage, 120, 100, 18, GREEN);
}

TEST(a_template_brings_its_decal_and_its_tracks) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Red", RED);
    uint32_t blob[8 * 8];
    for (int i = 0; i < 8 * 8; i++)
        blob[i] = i % 8 % 7 && i / 8 % 7 ? RGBA(0, 0, 255, 255) : UINT32_MAX;
    stage_add_texture(stage, "Blob.tga", 8, 8, blob);
    stage_add_plain_texture(stage, "Tread.tga", RGBA(0, 255, 0, 255));
    stage_add_text(
        stage, OBJECT_INI,
        "Object Car\n Draw = W3DTruckDraw T\n TrackMarks = Tread.tga\n DefaultConditionState\n"
        " Model = Red\n End\n End\n Shadow = SHADOW_DECAL\n ShadowTexture = Blob\n"
        " ShadowSizeX = 20\n ShadowSizeY = 60\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    w3dr_object car;
    assert_ok(w3dr_object_create_from_template(stage->scene, "Car", &car));
    for (int x = 10; x <= 120; x += 11) {
        stage_move(stage, car, (vec3){(float)x, 100, 10});
        game_files_tick(stage, 1);
    }
    draw_from_above(stage);
    assert_seen(stage, 120, 100, 18, RED);
    assert_seen(stage, 120, 114, 10, BLUE);
    assert_seen(stage, 80, 100, 12, GREEN);
    assert_seen(stage, 80, 114, 10, (vec3){1, 1, 1});
}

TEST(a_police_car_lights_the_ground_red_and_blue_in_turn) {
    static const float still[15] = {0};
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_hierarchy(&file, "CAR", PIVOTS({"BAR"}));
    put_mesh(&file, &(struct forge_mesh){"CAR.BODY", box_shape((vec3){0}, (vec3){1, 1, 1})});
    put_hlod(&file, &(struct forge_hlod){"CAR", .levels = {ENTRIES({"CAR.BODY", 1})}});
    put_raw_animation(&file, "CAR.CAR", 15, 30, CHANNELS({1, W3D_CHANNEL_X, still}));
    stage_add_file(stage, "Car.w3d", &file);
    stage_add_text(
        stage, OBJECT_INI,
        OBJECT_BLOCK("Police", "W3DPoliceCarDraw", "Model = Car\n Animation = Car.Car\n", ""));
    struct map_draft map = game_files_draft(stage);
    map_set_sun(&map, (vec3){0}, (vec3){0}, (vec3){0, 0, -1});
    map_add_object(&map, "Police", 100, 100, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);

    int red = 0;
    int blue = 0;
    for (int step = 0; step < 14; step++) {
        game_files_tick(stage, 4);
        draw_from_above(stage);
        struct pixel beside = stage_pixel_at(stage, (vec3){97, 97, 10});
        red += beside.r > 180 && beside.g + beside.b < 5;
        blue += beside.b > 180 && beside.r + beside.g < 5;
        assert_seen(stage, 135, 100, 10, (vec3){0, 0, 0});
    }
    assert_in_range(red, 2, 4);
    assert_in_range(blue, 2, 4);
}

TEST(a_maps_snow_falls_until_the_map_goes) {
    struct stage *stage = OPEN_STAGE();
    stage_add_plain_texture(stage, "Flake.tga", UINT32_MAX);
    stage_add_text(
        stage, "Maps/Test/map.ini",
        "Weather\n SnowEnabled = Yes\n SnowTexture = Flake.tga\n SnowBoxDimensions = 60\n"
        " SnowPointSize = 0.25\n SnowQuadSize = 50\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    stage->frame.camera = (w3dr_camera){{0, -50, 50}, {0, -100, 50}, .hfov_deg = 90};
    stage_draw(stage);
    assert_in_range(stage_count_other_than(stage, 0, 0, 0), 100, 2000);
    uint64_t before = stage_digest(stage);
    game_files_tick(stage, 10);
    stage_draw(stage);
    assert_true(stage_digest(stage) != before);
    assert_ok(w3dr_scene_set_map(stage->scene, NULL));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
}

TEST_GROUP(game) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shader_blends_in_its_own_way),
        cmocka_unit_test(a_square_is_its_size_wide_and_turns_counter_clockwise),
        cmocka_unit_test(a_level_square_is_twice_as_wide_and_turns_clockwise),
        cmocka_unit_test(a_volume_particle_is_drawn_six_times),
        cmocka_unit_test(a_drawable_particle_is_unseen_and_its_slave_shows),
        cmocka_unit_test(a_streak_is_one_ribbon_through_its_particles),
        cmocka_unit_test(a_soft_spot_stands_in_for_a_missing_texture),
        cmocka_unit_test(night_snow_and_damage_choose_the_model),
        cmocka_unit_test(a_building_wears_its_owners_colour_and_a_tree_its_own_texture),
        cmocka_unit_test(a_template_brings_its_decal_and_its_tracks),
        cmocka_unit_test(a_police_car_lights_the_ground_red_and_blue_in_turn),
        cmocka_unit_test(a_maps_snow_falls_until_the_map_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
