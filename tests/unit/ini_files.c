/* Which INI files the game reads, and in what order. */
#include "assets/game_data.h"
#include "support/stage.h"

#define GROUND(texture) "Terrain Ground\n Texture = " texture "\nEnd\n"

static const char *ground_after(struct stage *stage, const char *file, const char *text) {
    const struct game_definitions *definitions;
    stage_add_text(stage, file, text);
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    assert_ok(game_data_need(stage->assets, NULL, GAME_GROUND, &definitions));
    return game_terrain(definitions, "Ground")->texture;
}

TEST(a_folder_is_read_after_the_file_of_its_name) {
    struct stage *stage = OPEN_NULL_STAGE();
    assert_string_equal(ground_after(stage, "Data/INI/Default/Terrain/z.ini", GROUND("a")), "a");
    assert_string_equal(ground_after(stage, "Data/INI/Terrain.ini", GROUND("b")), "b");
    assert_string_equal(ground_after(stage, "data/ini/terrain/M.INI", GROUND("c")), "c");
    assert_string_equal(ground_after(stage, "Data/INI/Terrain/earlier.ini", GROUND("d")), "c");
    assert_string_equal(ground_after(stage, "Data/INI/Terrain/a/deeper.ini", GROUND("e")), "e");
    assert_string_equal(ground_after(stage, "Data/INI/TerrainOld/z.ini", GROUND("f")), "e");
}

TEST_GROUP(ini_files) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_is_read_after_the_file_of_its_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
