/* What a host adds to a map: the sky box, radius decals and the water grid. */
#include "support/game_files.h"
#include "support/landscape.h"
#include "support/props.h"

#define OPEN() open_landscape(OPEN_STAGE())

static void set_small_map(struct stage *stage) {
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
}

/* Only its north face, 10 from the middle and 20 wide, whose top half is red and bottom half green.
 */
static void add_sky_model(struct stage *stage) {
    struct forge_mesh face = glowing_panel("new_skybox", (vec3){0, 10, 0}, 10, WHITE);
    face.passes[0].stages[0].texture = "TSMorningN.tga";
    struct bytes file = {0};
    put_mesh(&file, &face);
    stage_add_file(stage, "new_skybox.w3d", &file);
    stage_add_texture(stage, "TSMorningN.tga", 1, 2,
                      (const uint32_t[]){RGBA(255, 0, 0, 255), RGBA(0, 255, 0, 255)});
}

TEST(the_sky_box_follows_the_camera_but_for_its_height) {
    struct stage *stage = OPEN_STAGE();
    assert_ok(w3dr_scene_set_sky_box(stage->scene, true));
    assert_int_equal(recorded(&stage->recorder, "missing-model", "new_skybox"), 1);
    add_sky_model(stage);
    stage_add_text(stage, "Data/INI/GameData.ini",
                   "GameData\n SkyBoxScale = 5\n SkyBoxPositionZ = -20\nEnd\n");
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    stage->frame.camera = (w3dr_camera){{5000, 700, 0}, {5000, 701, 0}, .hfov_deg = 90};
    stage_draw(stage);
    assert_shows(stage, 5000, 750, 34, 0, 0, 0);
    assert_shows(stage, 5000, 750, 28, 255, 0, 0); /* clamped, or green would show */
    assert_shows(stage, 5000, 750, -48, 0, 255, 0);
    assert_ok(w3dr_scene_set_sky_box(stage->scene, false));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
}

TEST(a_map_gives_the_sky_box_its_textures) {
    struct stage *stage = OPEN();
    add_sky_model(stage);
    stage_add_plain_texture(stage, "Night.tga", RGBA(0, 0, 90, 255));
    stage_add_text(stage, "Maps/Test/map.ini",
                   "WaterTransparency\n SkyboxTextureN = Night.tga\nEnd\n");
    assert_ok(w3dr_scene_set_sky_box(stage->scene, true));
    set_small_map(stage);
    stage->frame.camera = (w3dr_camera){{900, 0, -100}, {900, 1, -100}};
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 90), 0);
}

TEST(a_radius_decal_is_blended_or_added_and_throbs) {
    struct stage *stage = OPEN();
    stage_add_plain_texture(stage, "Disc.tga", RGBA(255, 255, 0, 128));
    struct map_draft map = small_map();
    map_set_sun(&map, (vec3){0.4F, 0.4F, 0.4F}, BLACK, (vec3){0, 0, -1});
    landscape_set(stage, &map, 0);
    w3dr_radius_decal_desc desc = {80, 160, 35, "Disc.tga", {1, 0, 1}};
    w3dr_radius_decal blended;
    assert_ok(w3dr_radius_decal_create(stage->scene, &desc, &blended));
    desc = (w3dr_radius_decal_desc){240, 160, 35, "Disc.tga", {0, 0.5F, 1}, true, 0.2F, 1, 400};
    assert_ok(w3dr_radius_decal_create(stage->scene, &desc, NULL));
    assert_ok(
        w3dr_radius_decal_create(stage->scene, &(w3dr_radius_decal_desc){160, 260, 55}, NULL));
    stage_draw(stage);
    assert_ground(stage, 112, 192, 179, 51, 51, 2);
    assert_ground(stage, 118, 160, 102, 102, 102, 2);
    assert_ground(stage, 240, 160, 102, 178, 102, 2);
    assert_ground(stage, 160, 260, 125, 125, 125, 2);
    assert_true(stage_pixel_at(stage, (vec3){211, 260, GROUND_Z}).r > 150);
    assert_ok(w3dr_scene_advance(stage->scene, 100));
    assert_ok(w3dr_radius_decal_move(stage->scene, blended, 80, 60, 10));
    stage_draw(stage);
    assert_ground(stage, 240, 160, 102, 230, 102, 2);
    assert_ground(stage, 80, 160, 102, 102, 102, 2);
    assert_ground(stage, 80, 60, 179, 51, 51, 2);
    assert_ok(w3dr_scene_set_map(stage->scene, NULL));
    assert_ok(w3dr_radius_decal_destroy(stage->scene, blended));
    assert_int_equal(w3dr_radius_decal_destroy(stage->scene, blended), W3DR_ERROR_STALE_HANDLE);
    stage_draw(stage);
    assert_ground(stage, 240, 160, 0, 128, 0, 2);
    assert_ground(stage, 80, 60, 0, 0, 0, 2);
}

TEST(a_radius_decal_is_found_in_a_cursor_a_creation_list_or_an_object) {
    struct stage *stage = OPEN_STAGE();
    stage_add_text(stage, "Data/INI/InGameUI.ini",
                   "\xEF\xBB\xBFInGameUI\r\n MaxSelectionSize = 0\r\n\r\n\tBombRadiusCursor\r\n "
                   "Texture = Bomb\r\n Style = shadow_additive_decal\r\n"
                   " OpacityMin = 25%\r\n OpacityThrobTime = 500\r\n Color = R:255 G:0 B:0 A:0\r\n "
                   "OnlyVisibleToOwningPlayer = Yes\r\n End\r\nEnd\r\n");
    stage_add_text(stage, "Data/INI/ObjectCreationList.ini",
                   "ObjectCreationList Drop\n CreateObject\n End\n DeliverPayload\n "
                   "DeliveryDecal\n Texture = Drop\n End\n End\nEnd\n");
    stage_add_text(
        stage, OBJECT_INI,
        "Object Ship\n Behavior = SpectreGunshipUpdate Tag\n AttackAreaDecal\n Texture = Area\n "
        "End\n"
        " TargetingReticleDecal\n Texture = Aim\n End\n End\nEnd\nObjectReskin Twin Ship\nEnd\n");
    w3dr_radius_decal_desc desc = {.color = {0, 0, 1}};
    static const char *const found[][2] = {{"Drop", "Drop.tga"},
                                           {"Twin", "Area.tga"},
                                           {"Ship.TargetingReticleDecal", "Aim.tga"},
                                           {"BombRadiusCursor", "Bomb.tga"}};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        assert_true(desc.color.b == 1 && !desc.additive);
        assert_ok(w3dr_radius_decal_of_game(stage->scene, found[i][0], &desc));
        assert_string_equal(desc.texture, found[i][1]);
    }
    assert_true(desc.additive && desc.color.r == 1 && desc.min_opacity == 0.25F &&
                desc.max_opacity == 1 && desc.throb_ms == 500);
    assert_int_equal(w3dr_radius_decal_of_game(stage->scene, "Ship.DeliveryDecal", &desc),
                     W3DR_ERROR_NOT_FOUND);
}

TEST(a_push_raises_the_water_grid_and_ends_the_rivers) {
    struct stage *stage = OPEN();
    stage_add_text(
        stage, "Data/INI/GameData.ini",
        "GameData\n UseCloudMap = No\n UseLightMap = No\n VertexWaterAvailableMaps2 = "
        "Maps\\TEST\\TEST.map\n VertexWaterXPosition2 = 200\n VertexWaterZPosition2 = 2\n"
        " VertexWaterAngle2 = 90\n VertexWaterXGridCells2 = 20\n VertexWaterYGridCells2 = 10\n "
        "VertexWaterGridSize2 = 10\n VertexWaterAttenuationRange2 = 20\nEnd\n"
        "WaterSet AFTERNOON\n DiffuseColor = R:255 G:255 B:128 A:255\nEnd\n");
    set_small_map(stage);
    assert_int_equal(w3dr_map_push_water(stage->scene, 150, 100, 20, 0), W3DR_ERROR_NOT_FOUND);
    struct map_draft map = small_map();
    map_add_waypoint(&map, "WaveGuide1", 0, 0);
    map_add_river(&map, (const vec2[]){{0, 280}, {160, 280}, {320, 280}}, 3, 60, 30);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    assert_true(stage_pixel_at(stage, (vec3){160, 280, GROUND_Z}).r < 128);
    assert_ok(w3dr_map_push_water(stage->scene, 150, 100, 20, 0));
    game_files_tick(stage, 8); /* it has risen by 6.5, and the ground is 8 above it */
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 255, 255, 255), 0);
    game_files_tick(stage, 2);
    stage_draw(stage);
    assert_ground(stage, 150, 100, 32, 32, 144, 2);
    game_files_tick(stage, 200);
    stage_draw(stage);
    assert_ground(stage, 168, 118, 32, 32, 144, 2);
    assert_ground(stage, 182, 100, 255, 255, 255, 2);
}

TEST_GROUP(map_extras) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_box_follows_the_camera_but_for_its_height),
        cmocka_unit_test(a_map_gives_the_sky_box_its_textures),
        cmocka_unit_test(a_radius_decal_is_blended_or_added_and_throbs),
        cmocka_unit_test(a_radius_decal_is_found_in_a_cursor_a_creation_list_or_an_object),
        cmocka_unit_test(a_push_raises_the_water_grid_and_ends_the_rivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
