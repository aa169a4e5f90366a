#include "support/game_files.h"
#include "support/landscape.h"

#include <stdlib.h>
#include <string.h>

#define OPEN() open_landscape(OPEN_STAGE())
#define LEVEL 20.0F
#define assert_water(stage, x, y, r, g, b, tolerance)                                              \
    assert_color_near(stage_pixel_at(stage, (vec3){x, y, LEVEL}), r, g, b, tolerance)

/* It rises by one step a cell toward the east, and leaves the water at x = 240. */
static float beach(void *user, float x, float y) {
    (void)user;
    (void)y;
    return LEVEL + (x - 240) / 16;
}

static struct map_draft lake_map(void) {
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_shape(&map, beach, NULL);
    map_add_lake(&map, (vec2){-100, -100}, (vec2){400, 400}, LEVEL);
    return map;
}

TEST(a_lake_fades_out_toward_its_shore) {
    struct stage *stage = OPEN();
    struct map_draft map = lake_map();
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    assert_water(stage, 150, 160, 0, 0, 255, 2);
    assert_water(stage, 216, 160, 128, 0, 128, 8);
    assert_water(stage, 245, 160, 255, 0, 0, 2);
}

TEST(a_map_ini_changes_the_water) {
    static const struct {
        const char *ini;
        struct pixel deep, shallow;
    } cases[] = {
        {"WaterTransparency\n TransparentWaterDepth = 0\nEnd\n", {0, 0, 255}, {0, 0, 255}},
        {"WaterTransparency\n TransparentWaterMinOpacity = 0.5\nEnd\n",
         {128, 0, 128},
         {128, 0, 128}},
        {"WaterTransparency\n AdditiveBlending = Yes\nEnd\n", {255, 0, 255}, {255, 0, 128}},
        {"WaterTransparency\n StandingWaterColor = R:9 G:9 B:100\nEnd\n",
         {0, 0, 100},
         {128, 0, 50}},
        /* White takes the map's light, and the afternoon's grey. */
        {"WaterTransparency\n StandingWaterColor = R:255 G:255 B:255\nEnd\n",
         {0, 0, 185},
         {128, 0, 92}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stage *stage = OPEN();
        stage_add_text(stage, "Maps/Test/map.ini", cases[i].ini);
        struct map_draft map = lake_map();
        landscape_set(stage, &map, 0);
        stage_draw(stage);
        assert_water(stage, 150, 160, cases[i].deep.r, 0, cases[i].deep.b, 2);
        assert_water(stage, 216, 160, cases[i].shallow.r, 0, cases[i].shallow.b, 8);
    }
}

TEST(water_reaches_past_the_map_only_in_the_classic_look) {
    struct stage *stage = OPEN();
    struct map_draft map = lake_map();
    landscape_set(stage, &map, 0);
    look_down(stage, 0, 160, 160);
    stage_draw(stage);
    assert_water(stage, -30, 160, 0, 0, 255, 2);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage_draw(stage);
    assert_water(stage, -30, 160, 0, 0, 0, 2);
    assert_water(stage, 30, 160, 0, 0, 255, 2);
}

TEST(a_river_flows_downstream_between_soft_banks) {
    struct stage *stage = OPEN();
    uint32_t stripes[16];
    for (int i = 0; i < 16; i++)
        stripes[i] = i < 8 ? RGBA(0, 0, 255, 255) : RGBA(0, 255, 0, 255);
    stage_add_texture(stage, "TWWater01.tga", 1, 16, stripes);
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_add_river(&map, (vec2[]){{0, 160}, {160, 160}, {320, 160}}, 3, 160, LEVEL);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    /* The game leaves the closing edge out of its sum, so the texture repeats 1.5 times. */
    assert_water(stage, 53, 160, 0, 0, 255, 2);
    assert_water(stage, 160, 160, 0, 255, 0, 2);
    assert_water(stage, 53, 245, 255, 0, 0, 2);
    assert_in_range(stage_pixel_at(stage, (vec3){53, 229, LEVEL}).r, 60, 200);

    assert_ok(w3dr_scene_advance(stage->scene, 8250));
    stage_draw(stage);
    assert_water(stage, 160, 160, 0, 0, 255, 2);
}

TEST(a_wave_rolls_in_fades_and_comes_again) {
    struct stage *stage = OPEN();
    stage_add_plain_texture(stage, "wave256.tga", RGBA(0, 255, 0, 255));
    struct map_draft map = lake_map();
    map_add_wave(&map, (vec2){150, 160}, (vec2){1, 0}, 0);
    landscape_set(stage, &map, 0);
    look_down(stage, 140, 160, 64);
    /* A pond's wave has run all the way up after 2389 ms, and begins again after 4389. */
    assert_ok(w3dr_scene_advance(stage->scene, 2389));
    stage_draw(stage);
    uint64_t first = stage_digest(stage);
    assert_water(stage, 148, 171, 0, 255, 0, 2);
    assert_water(stage, 148, 176, 0, 0, 255, 2);
    assert_water(stage, 152, 160, 0, 0, 255, 2);
    assert_water(stage, 130, 160, 0, 0, 255, 2);

    assert_ok(w3dr_scene_advance(stage->scene, 450));
    stage_draw(stage);
    assert_water(stage, 140, 160, 0, 128, 128, 3);
    assert_ok(w3dr_scene_advance(stage->scene, 4389 - 450));
    stage_draw(stage);
    assert_int_equal(stage_digest(stage), first);
}

static void draw_mirror_scene(struct stage *stage, uint32_t layers) {
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_add_lake(&map, (vec2){-10, -10}, (vec2){330, 330}, 60);
    landscape_set(stage, &map, layers);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.camera = (w3dr_camera){.eye = {160, 20, 110}, .target = {160, 200, 60}};
    stage_draw(stage);
}

TEST(water_mirrors_in_its_own_level_and_only_what_is_above_it) {
    struct stage *stage = OPEN();
    stage_add_mesh(stage, &(struct forge_mesh){"SAIL", panel_shape((vec3){130, 200, 90}, 12, 10),
                                               .passes = {{glowing_material((vec3){0, 1, 0})}}});
    stage_add_mesh(stage, &(struct forge_mesh){"WRECK", panel_shape((vec3){190, 200, 40}, 12, 10),
                                               .passes = {{glowing_material((vec3){1, 1, 0})}}});
    draw_mirror_scene(stage, 0);
    struct pixel image = stage_pixel_at(stage, (vec3){130, 200, 30});
    assert_in_range(image.g, 70, 200);
    assert_near(image.g + image.b, 255, 4);
    assert_color_near(stage_pixel_at(stage, (vec3){130, 200, 48}), 0, 0, 255, 2);
    assert_color_near(stage_pixel_at(stage, (vec3){130, 200, 12}), 0, 0, 255, 2);
    assert_color_near(stage_pixel_at(stage, (vec3){190, 200, 75}), 0, 0, 255, 2);
    assert_color_near(stage_pixel_at(stage, (vec3){190, 200, 40}), 0, 0, 255, 2);

    draw_mirror_scene(stage, W3DR_LAYER_TERRAIN | W3DR_LAYER_WATER);
    assert_color_near(stage_pixel_at(stage, (vec3){130, 200, 30}), 0, 0, 255, 2);
}

static float far_cliff(void *user, float x, float y) {
    (void)user;
    (void)x;
    return y > 195 ? 100 : GROUND_Z;
}

TEST(the_shore_is_mirrored_too) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_shape(&map, far_cliff, NULL);
    map_add_lake(&map, (vec2){-10, -10}, (vec2){330, 330}, 60);
    landscape_set(stage, &map, 0);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.camera = (w3dr_camera){.eye = {160, 20, 110}, .target = {160, 200, 60}};
    stage_draw(stage);
    assert_in_range(stage_pixel_at(stage, (vec3){160, 197, 40}).r, 70, 200);
    assert_color_near(stage_pixel_at(stage, (vec3){160, 200, 8}), 0, 0, 255, 2);
}

static float pond(void *user, float x, float y) {
    (void)user;
    return hypotf(x - 250, y - 330) < 70 ? 0 : LEVEL + 4;
}

/* The lake lies under all of the map, and shows only in the pond. */
TEST(the_mirror_leaves_out_only_what_no_water_shows) {
    enum { BYTES = 128 * 128 * 4 };
    struct stage *stage = OPEN();
    game_files_add_cube(stage, "CUBE", (vec3){0, 1, 0});
    game_files_add_system(stage, "", "");
    struct map_draft map = map_draft_new(65, 65, 0, "Red");
    map_shape(&map, pond, NULL);
    map_add_lake(&map, (vec2){-10, -10}, (vec2){650, 650}, LEVEL);
    landscape_set(stage, &map, 0);
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 20; column++) {
            vec3 place = {20 + 31 * (float)column, 20 + 31 * (float)row, 50 + 9 * (float)(row % 3)};
            if ((row + column) % 2)
                stage_place(stage, "CUBE", place);
            else
                game_files_start_system(stage, place);
        }
    game_files_tick(stage, 2);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.shadows = W3DR_OFF;
    const vec3 eyes[] = {{320, -50, 330}, {700, 400, 260}, {250, 300, 45}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        static uint8_t whole[BYTES];
        stage->frame.camera = (w3dr_camera){eyes[i], {280, 380, LEVEL}, .hfov_deg = 60};
        stage->frame.no_batching = true;
        stage_draw(stage);
        memcpy(whole, stage->pixels, BYTES);
        uint64_t triangles = stage->stats.triangles;
        stage->frame.no_batching = false;
        stage_draw(stage);
        uint32_t mirrored = 0;
        for (size_t at = 0; at < BYTES; at++) {
            assert_near(stage->pixels[at], whole[at], 3);
            mirrored += at % 4 == 1 && whole[at] > 20 && whole[at] < 200 && whole[at + 1] > 100;
        }
        assert_true(mirrored > 20);
        if (eyes[i].z > 100)
            assert_true(stage->stats.triangles + 800 < triangles);
    }
}

TEST(a_dazzle_above_water_is_no_brighter_for_the_mirror) {
    struct stage *stage = OPEN();
    w3dr_object dazzle;
    assert_ok(w3dr_dazzle_create(stage->scene, "DEFAULT", &dazzle));
    stage_move(stage, dazzle, (vec3){160, 200, 100});
    draw_mirror_scene(stage, W3DR_LAYER_TERRAIN | W3DR_LAYER_WATER);
    uint64_t unmirrored = stage_digest(stage);
    uint64_t passes = stage->stats.passes;
    assert_true(stage_pixel_at(stage, (vec3){160, 200, 100}).g > 20);
    draw_mirror_scene(stage, 0);
    assert_int_equal(stage->stats.passes, passes + 1);
    assert_int_equal(stage_digest(stage), unmirrored);
}

TEST_GROUP(water) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lake_fades_out_toward_its_shore),
        cmocka_unit_test(a_map_ini_changes_the_water),
        cmocka_unit_test(water_reaches_past_the_map_only_in_the_classic_look),
        cmocka_unit_test(a_river_flows_downstream_between_soft_banks),
        cmocka_unit_test(a_wave_rolls_in_fades_and_comes_again),
        cmocka_unit_test(water_mirrors_in_its_own_level_and_only_what_is_above_it),
        cmocka_unit_test(the_shore_is_mirrored_too),
        cmocka_unit_test(the_mirror_leaves_out_only_what_no_water_shows),
        cmocka_unit_test(a_dazzle_above_water_is_no_brighter_for_the_mirror)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
