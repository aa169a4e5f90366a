#include "support/landscape.h"

#define OPEN() open_landscape(OPEN_STAGE())

static bool is_east(void *user, float x, float y) {
    (void)user;
    (void)y;
    return x > 165;
}

static bool is_north(void *user, float x, float y) {
    (void)user;
    (void)x;
    return y > 165;
}

static bool is_one_sample(void *user, float x, float y) {
    (void)user;
    return x == 160 && y == 160;
}

/* A wall along the y axis, 80 above the plain. */
static float ridge(void *user, float x, float y) {
    (void)user;
    (void)y;
    return fabsf(x - 100) < 15 ? 90 : GROUND_Z;
}

TEST(the_terrain_covers_the_map_and_no_more) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(22, 27, 2, "Green"); /* no whole number of patches */
    landscape_set(stage, &map, 0);
    look_down(stage, 100, 100, 320);
    stage_draw(stage);
    assert_ground(stage, -17, -17, 0, 255, 0, 2);
    assert_ground(stage, 187, 237, 0, 255, 0, 2);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 210 * 260 * 4 / 25);
}

TEST(three_textures_blend_in_one_cell) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_paint(&map, "Green", 2, is_east, NULL);
    map_paint(&map, "Blue", 2, is_north, NULL);
    landscape_set(stage, &map, 0);
    look_down(stage, 165, 165, 32);
    stage_draw(stage);
    assert_ground(stage, 155, 155, 255, 0, 0, 2);
    assert_ground(stage, 162.5F, 155, 191, 64, 0, 6);
    assert_ground(stage, 175, 175, 0, 0, 255, 2);
    assert_ground(stage, 165, 165, 64, 64, 128, 6);
}

/* Every cell around the sample is split so that the blend is a diamond or a square, never half of
 * each. */
TEST(a_blend_chooses_its_cells_diagonal) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_paint(&map, "Green", 2, is_one_sample, NULL);
    landscape_set(stage, &map, 0);
    look_down(stage, 160, 160, 32);
    stage_draw(stage);
    for (int corner = 0; corner < 4; corner++) {
        vec2 out = {corner & 1 ? 1.0F : -1.0F, corner & 2 ? 1.0F : -1.0F};
        assert_ground(stage, 160 + 2.5F * out.x, 160 + 2.5F * out.y, 128, 128, 0, 10);
        assert_ground(stage, 160 + 6 * out.x, 160 + 6 * out.y, 255, 0, 0, 2);
    }
}

/* Red in the north-west quarter, and blue elsewhere. */
static void add_marked_texture(struct stage *stage, const char *name, uint32_t side) {
    static uint32_t pixels[192 * 192];
    for (uint32_t i = 0; i < side * side; i++)
        pixels[i] = i % side < side / 2 && i / side < side / 2 ? RGBA(255, 0, 0, 255)
                                                               : RGBA(0, 0, 255, 255);
    stage_add_texture(stage, name, side, side, pixels);
}

TEST(textures_of_different_sizes_each_repeat_with_north_up) {
    struct stage *stage = OPEN();
    add_marked_texture(stage, "Art/Terrain/White.tga", 128);
    add_marked_texture(stage, "Art/Terrain/Red.tga", 192);
    struct map_draft map = small_map();
    map_paint(&map, "Red", 3, is_east, NULL);
    landscape_set(stage, &map, 0);
    for (w3dr_look look = W3DR_LOOK_ENHANCED; look <= W3DR_LOOK_CLASSIC; look++) {
        stage->frame.look = look;
        stage_draw(stage);
        assert_ground(stage, 50, 70, 255, 0, 0, 8);
        assert_ground(stage, 70, 70, 0, 0, 255, 8);
        assert_ground(stage, 50, 50, 0, 0, 255, 8);
        assert_ground(stage, 255, 105, 255, 0, 0, 8);
        assert_ground(stage, 285, 105, 0, 0, 255, 8);
        assert_ground(stage, 255, 75, 0, 0, 255, 8);
    }
}

TEST(an_authored_mapping_counts_only_for_its_own_class) {
    struct stage *stage = OPEN();
    add_marked_texture(stage, "Art/Terrain/White.tga", 128);
    struct map_draft map = small_map();
    int16_t foreign = map_tile(&map, map_class(&map, "Green", 2), 0, 0);
    /* The whole texture, which is 4 of the atlas's 64 cells. */
    struct map_cliff_mapping mapping = {0,
                                        {{0, 0}, {0.0625F, 0}, {0.0625F, -0.0625F}, {0, -0.0625F}}};
    assert_true(array_push(&map.host, &map.cliff_mappings, mapping));
    mapping.tile = foreign;
    assert_true(array_push(&map.host, &map.cliff_mappings, mapping));
    map.cells[16 * 33 + 16].cliff_mapping = 1;
    map.cells[16 * 33 + 17].cliff_mapping = 2;
    landscape_set(stage, &map, 0);
    look_down(stage, 170, 165, 32);
    stage_draw(stage);
    assert_ground(stage, 162.5F, 167.5F, 255, 0, 0, 2);
    assert_ground(stage, 167.5F, 167.5F, 0, 0, 255, 2);
    assert_ground(stage, 172.5F, 167.5F, 0, 0, 255, 2);
}

TEST(the_time_of_day_chooses_the_light_on_ground_and_models) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    map_set_sun(&map, (vec3){0.2F, 0.2F, 0.2F}, (vec3){0.5F, 0.5F, 0}, (vec3){0.6F, 0, -0.8F});
    map.lighting[3].terrain[0] = (struct map_light){.ambient = {0, 0, 0.4F}};
    map.lighting[3].objects[0] = (struct map_light){.ambient = {0.4F, 0, 0}};
    landscape_set(stage, &map, 0);
    stage_add_mesh(stage,
                   &(struct forge_mesh){"HUT", box_shape((vec3){50, 50, 0}, (vec3){90, 90, 20}),
                                        .passes = {{lit_material((vec3){1, 1, 1})}}});
    stage_draw(stage);
    assert_ground(stage, 200, 200, 153, 153, 51, 2);
    assert_ground(stage, 70, 70, 153, 153, 51, 2);

    assert_ok(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){LANDSCAPE_MAP, W3DR_NIGHT}));
    stage_draw(stage);
    assert_ground(stage, 200, 200, 0, 0, 102, 2);
    assert_ground(stage, 70, 70, 102, 0, 0, 2);
}

TEST(clouds_drift_by_day_over_the_macro_texture) {
    struct stage *stage = OPEN();
    uint32_t clouds[16];
    for (int i = 0; i < 16; i++)
        clouds[i] = i < 8 ? RGBA(255, 255, 255, 255) : RGBA(128, 128, 128, 255);
    stage_add_texture(stage, "TSCloudMed.tga", 16, 1, clouds);
    stage_add_plain_texture(stage, "TSNoiseUrb.tga", RGBA(255, 128, 255, 255));
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    assert_ground(stage, 80, 100, 255, 128, 255, 2);
    assert_ground(stage, 240, 100, 128, 64, 128, 2);

    assert_ok(w3dr_scene_advance(stage->scene, 25000));
    stage_draw(stage);
    assert_ground(stage, 80, 100, 128, 64, 128, 2);

    assert_ok(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){LANDSCAPE_MAP, W3DR_NIGHT}));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 255, 128, 255), 0);
}

TEST(a_ridge_shadows_the_plain_behind_it_only) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    map_shape(&map, ridge, NULL);
    map_set_sun(&map, (vec3){0, 0, 0}, (vec3){1, 1, 1}, (vec3){0.8F, 0, -0.6F});
    landscape_set(stage, &map, 0);
    stage->frame.shadows = W3DR_ON;
    stage_draw(stage);
    assert_ground(stage, 40, 160, 153, 153, 153, 2);
    assert_in_range(stage_pixel_at(stage, (vec3){180, 160, GROUND_Z}).g, 30, 115);
    assert_ground(stage, 235, 160, 153, 153, 153, 2);
}

TEST(a_shadow_keeps_its_hue_where_the_sun_is_too_bright_to_show) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    map_shape(&map, ridge, NULL);
    map_set_sun(&map, (vec3){0.7F, 0.3F, 0.3F}, (vec3){1, 0.5F, 0}, (vec3){0.8F, 0, -0.6F});
    landscape_set(stage, &map, 0);
    stage->frame.shadows = W3DR_ON;
    stage_draw(stage);
    assert_ground(stage, 40, 160, 255, 153, 76, 2);
    struct pixel shadow = stage_pixel_at(stage, (vec3){180, 160, GROUND_Z});
    assert_in_range(shadow.g, 76, 110);
    assert_near(shadow.r - 178.5, 2 * (shadow.g - 76.5), 3);
}

TEST(two_thousand_tanks_each_cast_a_shadow) {
    enum { COLUMNS = 50, ROWS = 40 };
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(2 * COLUMNS + 1, 2 * ROWS + 1, 0, "White");
    map_set_sun(&map, (vec3){0, 0, 0}, (vec3){1, 1, 1}, (vec3){0.8F, 0, -0.6F});
    landscape_set(stage, &map, 0);
    stage_add_mesh(stage,
                   &(struct forge_mesh){"TANK", box_shape((vec3){0, 0, 0}, (vec3){4, 12, 9})});
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            stage_place(stage, "TANK", (vec3){20 * (float)column, 20 * (float)row, GROUND_Z});
    stage_resize(stage, 400, 320);
    look_down(stage, 500, 400, 1000);
    stage->frame.shadows = W3DR_ON;
    stage_draw(stage);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            vec3 behind = {20 * (float)column + 9, 20 * (float)row + 6, GROUND_Z};
            assert_in_range(stage_pixel_at(stage, behind).g, 20, 115);
            assert_ground(stage, behind.x, behind.y + 10, 153, 153, 153, 2);
        }
    assert_in_range(stage->stats.draws, 3, 8);
}

TEST(a_maps_static_light_reaches_the_ground_and_goes_with_the_map) {
    struct stage *stage = OPEN();
    for (int lit = 1; lit >= 0; lit--) {
        struct map_draft map = small_map();
        map_set_sun(&map, (vec3){0, 0, 0}, (vec3){0, 0, 0}, (vec3){0, 0, -1});
        if (lit)
            map_add_light(&map, 100, 100, 30, 0xFF0000, 10, 50);
        landscape_set(stage, &map, 0);
        stage_draw(stage);
        assert_ground(stage, 100, 100, 127 * lit, 0, 0, 4);
        assert_ground(stage, 145, 100, 0, 0, 0, 2);
    }
}

TEST(fog_hides_distant_ground) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    float distance = stage->frame.camera.eye.z - GROUND_Z;
    w3dr_scene_set_fog(stage->scene, (w3dr_color){0, 0, 1}, 0, 2 * distance);
    stage_draw(stage);
    assert_ground(stage, 160, 160, 128, 128, 255, 2);
}

TEST(missing_ground_takes_its_colour_from_its_name_until_a_reload_finds_it) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(33, 33, 0, "GrassMediumType3");
    map_paint(&map, "SnowType1", 4, is_east, NULL);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    assert_ground(stage, 80, 160, 117, 151, 76, 22);
    assert_ground(stage, 240, 160, 216, 222, 231, 35);

    stage_add_text(stage, "Maps/Test/map.ini",
                   "Terrain GrassMediumType3\n Texture = Red.tga\nEnd\n");
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    stage_draw(stage);
    assert_ground(stage, 80, 160, 255, 0, 0, 2);

    add_marked_texture(stage, "Art/Terrain/Red.tga", 128);
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    stage_draw(stage);
    assert_ground(stage, 70, 50, 0, 0, 255, 8);
}

TEST_GROUP(terrain) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terrain_covers_the_map_and_no_more),
        cmocka_unit_test(three_textures_blend_in_one_cell),
        cmocka_unit_test(a_blend_chooses_its_cells_diagonal),
        cmocka_unit_test(textures_of_different_sizes_each_repeat_with_north_up),
        cmocka_unit_test(an_authored_mapping_counts_only_for_its_own_class),
        cmocka_unit_test(the_time_of_day_chooses_the_light_on_ground_and_models),
        cmocka_unit_test(clouds_drift_by_day_over_the_macro_texture),
        cmocka_unit_test(a_ridge_shadows_the_plain_behind_it_only),
        cmocka_unit_test(a_shadow_keeps_its_hue_where_the_sun_is_too_bright_to_show),
        cmocka_unit_test(two_thousand_tanks_each_cast_a_shadow),
        cmocka_unit_test(a_maps_static_light_reaches_the_ground_and_goes_with_the_map),
        cmocka_unit_test(fog_hides_distant_ground),
        cmocka_unit_test(missing_ground_takes_its_colour_from_its_name_until_a_reload_finds_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
