#include "game/map/marks.h"
#include "support/landscape.h"

#define OPEN() open_landscape(OPEN_STAGE())

/* Too small to cover a pixel's centre often. */
static w3dr_object add_speck(struct stage *stage) {
    return stage_add_mesh(
        stage, &(struct forge_mesh){"SPECK", panel_shape((vec3){0, 0, 0}, 0.01F, 0.01F)});
}

static float rough(void *user, float x, float y) {
    (void)user;
    return 15 + 5 * sinf(x * 7) * cosf(y * 3);
}

/* Mark n is red as 30 n, and opaque right to its rim. */
static void add_scorch_texture(struct stage *stage) {
    uint32_t pixels[64 * 64];
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64;
        int y = i / 64;
        pixels[i] = RGBA(30 * ((y + 4) / 24 * 3 + (x + 4) / 24), 0, 0,
                         x % 24 < 16 && y % 24 < 16 ? 255 : 0);
    }
    stage_add_texture(stage, "EXScorch01.tga", 64, 64, pixels);
}

TEST(scorch_marks_hug_rough_ground_with_the_oldest_on_top) {
    struct stage *stage = OPEN();
    add_scorch_texture(stage);
    struct map_draft map = small_map();
    map_shape(&map, rough, NULL);
    map_add_scorch(&map, 100, 100, 40, 5);
    landscape_set(stage, &map, 0);
    assert_ok(w3dr_map_add_scorch(stage->scene, 140, 100, 40, 7));
    stage_draw(stage);
    for (int x = 66; x < 134; x += 2)
        assert_ground(stage, (float)x, 30 + (float)x * 0.7F, 150, 0, 0, 2);
    assert_ground(stage, 160, 100, 210, 0, 0, 2);
    assert_ground(stage, 100, 148, 255, 255, 255, 2);
}

TEST(a_small_scorch_mark_shows_no_neighbour_and_is_not_doubled) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    look_down(stage, 160, 160, 32);
    assert_ok(w3dr_map_add_scorch(stage->scene, 160, 160, 3, 4));
    stage_draw(stage);
    uint64_t once = stage_digest(stage);
    assert_in_range(stage_pixel(stage, 64, 64).r, 30, 80);
    assert_ground(stage, 169, 160, 255, 255, 255, 2);
    assert_ok(w3dr_map_add_scorch(stage->scene, 160.5F, 160, 3.5F, 4));
    stage_draw(stage);
    assert_int_equal(stage_digest(stage), once);
}

static void add_shadow_texture(struct stage *stage) {
    uint32_t pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        bool rim = i % 16 == 0 || i % 16 == 15 || i < 16 || i >= 240;
        pixels[i] = rim ? RGBA(255, 255, 255, 255) : RGBA(128, 128, 128, 255);
    }
    stage_add_texture(stage, "shadow.tga", 16, 16, pixels);
}

TEST(a_decal_turns_hides_and_goes_with_its_object) {
    struct stage *stage = OPEN();
    add_shadow_texture(stage);
    w3dr_object object = add_speck(stage);
    struct decal_desc decal = {"shadow.tga", .size = {100, 30}, .offset = {20, 40}};
    assert_ok(marks_add_decal(stage->scene, object, &decal));
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    stage_move(stage, object, (vec3){160, 160, 80});
    stage_draw(stage);
    assert_ground(stage, 218, 120, 128, 128, 128, 2);
    assert_ground(stage, 180, 140, 255, 255, 255, 2);

    transform turned = w3dr_transform_at((vec3){160, 160, GROUND_Z}, 90);
    assert_ok(w3dr_object_set_transform(stage->scene, object, &turned));
    assert_ok(marks_add_decal(stage->scene, object, &decal));
    stage_draw(stage);
    assert_ground(stage, 200, 218, 64, 64, 64, 2);
    assert_ground(stage, 218, 120, 255, 255, 255, 2);

    assert_ok(w3dr_object_set_hidden(stage->scene, object, true));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 255, 255, 255), 0);
    assert_ok(w3dr_object_destroy(stage->scene, object));
    stage_place(stage, "SPECK", (vec3){160, 160, GROUND_Z});
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 255, 255, 255), 0);
}

TEST(two_thousand_decals_are_one_draw) {
    enum { COLUMNS = 50, ROWS = 40 };
    struct stage *stage = OPEN();
    add_shadow_texture(stage);
    struct map_draft map = map_draft_new(2 * COLUMNS + 1, 2 * ROWS + 1, 0, "White");
    landscape_set(stage, &map, 0);
    add_speck(stage);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            vec3 place = {20 * (float)column + 10, 20 * (float)row + 10, 0};
            assert_ok(marks_add_decal(stage->scene, stage_place(stage, "SPECK", place),
                                      &(struct decal_desc){"shadow.tga", {16, 16}}));
        }
    look_down(stage, 500, 400, 1024);
    stage_draw(stage);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            assert_ground(stage, 20 * (float)column + 10, 20 * (float)row + 10, 128, 128, 128, 2);
    assert_in_range(stage->stats.draws, 2, 8); /* with the terrain, and clears round it */
}

/* Eastward along y = 160, in steps of 10. */
static void drive(struct stage *stage, w3dr_object object, int from_x, int to_x, float z) {
    for (int x = from_x; x <= to_x; x += 10) {
        stage_move(stage, object, (vec3){(float)x, 160, z});
        assert_ok(w3dr_scene_advance(stage->scene, 33));
    }
}

static w3dr_object add_vehicle(struct stage *stage) {
    stage_add_plain_texture(stage, "track.tga", RGBA(0, 0, 0, 255));
    w3dr_object object = add_speck(stage);
    assert_ok(w3dr_object_set_tracks(stage->scene, object, "track.tga"));
    return object;
}

TEST(tracks_break_off_in_the_air_and_outlive_their_vehicle) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    w3dr_object vehicle = add_vehicle(stage);
    drive(stage, vehicle, 20, 120, GROUND_Z);
    drive(stage, vehicle, 130, 180, 50);
    drive(stage, vehicle, 190, 260, GROUND_Z);
    assert_ok(w3dr_object_destroy(stage->scene, vehicle));
    stage_draw(stage);
    assert_ground(stage, 35, 160, 255, 255, 255, 2);
    assert_ground(stage, 90, 164, 0, 0, 0, 5);
    assert_ground(stage, 90, 170, 255, 255, 255, 2);
    assert_ground(stage, 160, 160, 255, 255, 255, 2);
    assert_ground(stage, 230, 160, 0, 0, 0, 5);

    assert_ok(w3dr_scene_advance(stage->scene, 30000));
    stage_draw(stage);
    assert_ground(stage, 230, 160, 128, 128, 128, 3);
    assert_ok(w3dr_scene_advance(stage->scene, 30100));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 255, 255, 255), 0);
}

TEST(a_long_track_fades_toward_its_tail_and_can_be_stopped) {
    struct stage *stage = OPEN();
    stage_add_text(stage, "Data/INI/GameData.ini",
                   "GameData\n MaxTankTrackEdges = 15\n MaxTankTrackOpaqueEdges = 5\nEnd\n");
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    w3dr_object vehicle = add_vehicle(stage);
    drive(stage, vehicle, 0, 250, GROUND_Z);
    assert_ok(w3dr_object_set_tracks(stage->scene, vehicle, NULL));
    drive(stage, vehicle, 260, 300, GROUND_Z);
    stage_draw(stage);
    assert_ground(stage, 100, 160, 255, 255, 255, 2);
    assert_ground(stage, 160, 160, 128, 128, 128, 8);
    assert_ground(stage, 230, 160, 0, 0, 0, 5);
    assert_ground(stage, 270, 160, 255, 255, 255, 2);
}

static float gorge(void *user, float x, float y) {
    (void)user;
    (void)y;
    return fabsf(x - 160) < 105 ? GROUND_Z : 60;
}

TEST(marks_lie_on_a_bridge_that_their_object_crosses) {
    struct stage *stage = OPEN();
    add_shadow_texture(stage);
    struct map_draft map = small_map();
    map_shape(&map, gorge, NULL);
    map_add_bridge(&map, "Concrete", (vec2){30, 160}, (vec2){290, 160});
    landscape_set(stage, &map, 0);
    w3dr_object vehicle = add_vehicle(stage);
    assert_ok(marks_add_decal(stage->scene, vehicle, &(struct decal_desc){"shadow.tga", {30, 30}}));
    drive(stage, vehicle, 20, 160, 60);
    stage_draw(stage);
    assert_ground(stage, 120, 160, 0, 0, 0, 5);
    assert_ground(stage, 168, 160, 83, 82, 78, 3);

    stage_move(stage, vehicle, (vec3){160, 160, GROUND_Z});
    stage_draw(stage);
    assert_ground(stage, 168, 160, 166, 164, 156, 3);
}

TEST_GROUP(marks) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scorch_marks_hug_rough_ground_with_the_oldest_on_top),
        cmocka_unit_test(a_small_scorch_mark_shows_no_neighbour_and_is_not_doubled),
        cmocka_unit_test(a_decal_turns_hides_and_goes_with_its_object),
        cmocka_unit_test(two_thousand_decals_are_one_draw),
        cmocka_unit_test(tracks_break_off_in_the_air_and_outlive_their_vehicle),
        cmocka_unit_test(a_long_track_fades_toward_its_tail_and_can_be_stopped),
        cmocka_unit_test(marks_lie_on_a_bridge_that_their_object_crosses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
