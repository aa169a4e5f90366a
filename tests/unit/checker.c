/* What the checker finds, and what it leaves alone. */
#include "forge/map_writer.h"
#include "inspect/chunk_dump.h"
#include "support/stage.h"

#include <stdio.h>

static const struct recorder *check(struct stage *stage, const char *name) {
    w3dr_checker *checker;
    stage->recorder.count = 0;
    assert_ok(w3dr_checker_create(stage->assets, NULL, &checker));
    assert_ok(w3dr_check_file(checker, name));
    assert_int_equal(w3dr_checker_file_count(checker), 1);
    w3dr_checker_destroy(checker);
    return &stage->recorder;
}

static void put_panel(struct bytes *file, const char *name, const char *texture) {
    put_mesh(file, &(struct forge_mesh){name, panel_shape((vec3){0, 0, 0}, 1, 1),
                                        .passes = {{.stages = {{texture}}}}});
}

static void add_model(struct stage *stage, const char *file_name, const char *name,
                      const char *texture) {
    struct bytes file = {0};
    put_panel(&file, name, texture);
    stage_add_file(stage, file_name, &file);
}

static void add_dds(struct stage *stage, const char *name, uint32_t stated_width) {
    struct bytes file = {0};
    put_dds(&file, 8, 8, (uint32_t[64]){0}, FORGE_DXT1);
    patch_u32(&file, 16, stated_width);
    stage_add_file(stage, name, &file);
}

TEST(a_texture_is_sought_as_the_game_seeks_it) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_dds(stage, "Armor.dds", 8);
    stage_add_plain_texture(stage, "tracks.tga", 0);
    struct bytes file = {0};
    put_panel(&file, "A.ONE", "ARMOR.tga");
    put_panel(&file, "A.TWO", "amror.tga");
    put_panel(&file, "A.AGAIN", "amror.tga");
    put_panel(&file, "A.THREE", "tracks.dds");
    put_panel(&file, "A.FOUR", "window.tga");
    stage_add_file(stage, "a.w3d", &file);
    const struct recorder *found = check(stage, "a.w3d");
    assert_int_equal(found->count, 3);
    assert_true(recorded(found, "missing-texture",
                         "'amror.tga' of A.TWO is missing; did you mean Armor.dds?"));
    assert_true(recorded(found, "missing-texture", "did you mean tracks.tga?"));
    assert_true(recorded(found, "missing-texture", "add window.tga"));
}

TEST(skeletons_sub_objects_and_bones_are_followed_into_other_files) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_model(stage, "gun.w3d", "GUN.BARREL", NULL);
    struct bytes file = {0};
    put_hierarchy(&file, "MAN_SKL", PIVOTS({"HAND"}));
    stage_add_file(stage, "man_skl.w3d", &file);
    put_hlod(&file, &(struct forge_hlod){"MAN", "MAN_SKL",
                                         .levels = {ENTRIES({"GUN.BARREL", 1}, {"GUN.BARRL", 1},
                                                            {"NULL", 2}, {"HAT", 0})}});
    put_raw_animation(&file, "MAN_SLK.RUN", 1, 30, CHANNELS({0}));
    stage_add_file(stage, "man.w3d", &file);
    const struct recorder *found = check(stage, "man.w3d");
    assert_int_equal(found->count, 4);
    assert_true(recorded(found, "missing-sub-object", "did you mean GUN.BARREL?"));
    assert_true(recorded(found, "missing-sub-object", "add HAT.w3d"));
    assert_true(recorded(found, "bad-index", "uses bone 2"));
    assert_true(recorded(found, "missing-skeleton", "did you mean man_skl.w3d?"));
}

TEST(a_model_within_itself_is_an_error_even_through_another_file) {
    struct stage *stage = OPEN_NULL_STAGE();
    struct bytes file = {0};
    put_hlod(&file, &(struct forge_hlod){"HEN", "", .levels = {ENTRIES({"EGG"})}});
    stage_add_file(stage, "hen.w3d", &file);
    put_aggregate(&file, "EGG", "HEN", "NULL", "");
    stage_add_file(stage, "egg.w3d", &file);
    assert_int_equal(recorded(check(stage, "hen.w3d"), "cycle", ""), 1);
}

TEST(what_the_game_would_misdraw_is_a_warning) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_dds(stage, "odd.dds", 6);
    assert_int_equal(recorded(check(stage, "odd.dds"), "not-power-of-two", "6 x 8"), 1);

    stage_add_text(stage, "Dazzle.INI",
                   "[Dazzles_List]\n0=FLASH\n[FLASH]\nhalocolor=1,1,1\nHaloTextureName=halo.tga\n"
                   "DazzleDirection=0,0,0\nDazzleDirectionArea=0.5\n");
    const struct recorder *found = check(stage, "Dazzle.INI");
    assert_true(recorded(found, "ini-key-case", "HaloColor"));
    assert_true(recorded(found, "beam-hides-glare", ""));
    assert_true(recorded(found, "missing-texture", "halo.tga"));

    struct bytes file = {0};
    put_hierarchy(&file, "GUN", PIVOTS({"TIP"}));
    put_panel(&file, "GUN.MuzzleFX01", NULL);
    put_dazzle(&file, "GUN.GLOW", "FLASH");
    put_dazzle(&file, "GUN.LAMP", "Flash");
    put_hlod(&file,
             &(struct forge_hlod){"GUN", .levels = {ENTRIES({"GUN.MuzzleFX01", 1}, {"GUN.GLOW", 1},
                                                            {"GUN.LAMP", 0})}});
    stage_add_file(stage, "gun.w3d", &file);
    found = check(stage, "gun.w3d");
    assert_int_equal(recorded(found, "doubled-flash", ""), 1);
    assert_true(recorded(found, "doubled-flash", "GUN.GLOW"));
    assert_true(recorded(found, "missing-dazzle-type", "'FLASH'"));
}

TEST(an_objects_ini_names_models_by_line) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_model(stage, "tank.w3d", "TANK", NULL);
    add_model(stage, "renamed.w3d", "JEEP", NULL);
    stage_add_text(stage, "units.ini",
                   "Object A\n Draw = W3DModelDraw T\n  ConditionState = NONE\n   Model = Tank\n"
                   "  End\n  ConditionState = NIGHT\n   Model = Renamed\n   Animation = Tank.Roll\n"
                   "  End\n  ConditionState = RUBBLE\n   Model = None\n  End\n End\nEnd\n");
    const struct recorder *found = check(stage, "units.ini");
    assert_int_equal(found->count, 2);
    assert_true(recorded(found, "missing-model", "holds 'JEEP'"));
    assert_int_equal(found->diagnostics[0].line, 7);
    assert_true(recorded(found, "missing-animation", "Roll.w3d"));

    stage_add_text(stage, "desktop.ini",
                   "\xEF\xBB\xBF; of another program\r\n[View]\r\nMode=4\r\n");
    assert_int_equal(check(stage, "desktop.ini")->count, 0);
}

TEST(a_map_names_terrain_roads_and_objects) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_text(stage, "Data/INI/Terrain.ini",
                   "Terrain Grass\n Texture = grass.tga\n Bad = 1\nEnd\n");
    stage_add_text(stage, "Data/INI/Roads.ini", "Road TwoLane\nEnd\n");
    struct map_draft map = map_draft_new(8, 8, 0, "Grass");
    map_add_road(&map, "Twolane", (vec2[]){{0, 0}, {20, 0}, {40, 9}}, 3, 0);
    map_add_bridge(&map, "Iron", (vec2){0, 0}, (vec2){30, 30});
    map_add_object(&map, "Tree", 5, 5, 0);
    map_add_waypoint(&map, "Start", 5, 5);
    struct bytes file = map_write(&map);
    map_draft_free(&map);
    stage_add_file(stage, "isle.map", &file);
    const struct recorder *found = check(stage, "isle.map");
    assert_int_equal(found->count, 4);
    assert_true(recorded(found, "missing-texture", "grass.tga"));
    assert_true(recorded(found, "missing-definition", "Road 'Twolane'; did you mean TwoLane?"));
    assert_true(recorded(found, "missing-definition", "Bridge 'Iron'"));
    assert_true(recorded(found, "missing-definition", "Object 'Tree'"));
}

TEST(files_that_the_game_never_reads_are_no_fault_unless_they_define_something) {
    struct stage *stage = OPEN_NULL_STAGE();
    static const char *const quiet[][2] = {
        {"Data/INI/MemoryPools.ini", "ThingPool 100 32\n"},
        {"Data/INI/Default/ButtonSets.ini", "ButtonSet A\nEnd\n"},
        {"Options.ini", "Resolution = 800 600\n"}};
    for (size_t i = 0; i < COUNT_OF(quiet); i++) {
        stage_add_text(stage, quiet[i][0], quiet[i][1]);
        assert_int_equal(check(stage, quiet[i][0])->count, 0);
    }
    assert_ok(w3dr_assets_add_file(stage->assets, "desktop.ini", "\xFF\xFE[\0A\0]\0", 8));
    assert_int_equal(check(stage, "desktop.ini")->count, 0);
    stage_add_text(stage, "Data/INI/MyUnits.ini", "Object A\nEnd\n");
    assert_true(recorded(check(stage, "Data/INI/MyUnits.ini"), "game-differs", "never opens"));
    stage_add_text(stage, "Data/INI/Weapon/a.ini", "ThingPool 100 32\n");
    assert_true(recorded(check(stage, "Data/INI/Weapon/a.ini"), "ini-syntax", "ThingPool"));
}

static void add_ground(struct stage *stage, uint32_t width, uint32_t height) {
    static const uint32_t black[704 * 64];
    stage_add_texture(stage, "Art/Terrain/grass.tga", width, height, black);
}

TEST(ground_must_suit_the_games_reader_of_tiles) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_text(stage, "Data/INI/Terrain.ini", "Terrain Grass\n Texture = grass.tga\nEnd\n");
    add_dds(stage, "grass.dds", 8);
    assert_true(recorded(check(stage, "Data/INI/Terrain.ini"), "game-differs", "add the TGA"));
    add_ground(stage, 704, 64);
    assert_true(recorded(check(stage, "Data/INI/Terrain.ini"), "game-differs", "704 x 64"));
    add_ground(stage, 703, 32);
    assert_int_equal(check(stage, "Data/INI/Terrain.ini")->count, 0);

    struct map_draft map = map_draft_new(8, 8, 0, "Grass");
    struct bytes file = map_write(&map);
    map_draft_free(&map);
    stage_add_file(stage, "isle.map", &file);
    assert_true(recorded(check(stage, "isle.map"), "bad-texture", "too small"));
    stage->recorder.count = 0;
    assert_ok(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){.file = "isle.map"}));
    assert_true(recorded(&stage->recorder, "bad-texture", "too small"));
    assert_false(recorded(&stage->recorder, "missing-map-assets", "grass.tga"));
}

TEST(a_name_that_the_exporter_cut_is_told_for_the_file_that_loses) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_model(stage, "barn_burning_a1.w3d", "BARN_BURNING_A1", NULL);
    add_model(stage, "barn_burning_a1n.w3d", "BARN_BURNING_A1", NULL);
    assert_int_equal(check(stage, "barn_burning_a1.w3d")->count, 0);
    assert_true(recorded(check(stage, "barn_burning_a1n.w3d"), "name-taken",
                         "BARN_BURNING_A1.w3d defines it too"));
}

/* Each line of the index ends with what that file lacks. */
TEST(every_real_file_lacks_what_the_index_says_and_no_more) {
    FILE *index = fopen(shared_path("corpus/INDEX.tsv"), "r");
    assert_non_null(index);
    char line[4096];
    uint32_t files = 0;
    assert_non_null(fgets(line, sizeof line, index));
    for (; fgets(line, sizeof line, index); files++) {
        char *missing = strrchr(line, '\t') + 1;
        bool truncated = strstr(line, "truncated") != NULL;
        char path[sizeof line + 8];
        snprintf(path, sizeof path, "corpus/%.*s", (int)strcspn(line, "\t"), line);
        struct stage *stage = OPEN_NULL_STAGE();
        assert_ok(w3dr_assets_add_surroundings(stage->assets, shared_path(path)));
        const struct recorder *found = check(stage, shared_path(path));
        assert_int_equal(found->errors, truncated);
        uint32_t listed = 0;
        for (char *name = strtok(missing, ",\r\n"); name; name = strtok(NULL, ",\r\n")) {
            uint32_t times = recorded(found, "missing-texture", name) +
                             (strstr(name, ".w3d") ? recorded(found, "missing-skeleton", "") : 0);
            bool twin = strcmp(name, "nbconyard.tga") == 0; /* listed in two cases */
            assert_true(times > 0 || twin);
            listed++;
        }
        assert_true(recorded(found, "missing-texture", "") +
                        recorded(found, "missing-skeleton", "") <=
                    listed);
    }
    fclose(index);
    assert_true(files > 100);
}

static void keep_line(void *user, const char *line) {
    put_text(user, "%s\n", line);
}

static w3dr_result dump(const struct bytes *file, size_t size, bool full, struct bytes *text) {
    struct host host = host_with_defaults(NULL);
    text->size = 0;
    w3dr_result result =
        dump_chunks(&host, "", file->data, size, &(w3dr_chunk_dump_desc){keep_line, text, full});
    put_u8(text, 0);
    return result;
}

TEST(chunks_are_dumped_as_stable_text) {
    struct bytes file = {0};
    struct bytes text = {0};
    put_dazzle(&file, "A.\x1B[2J", "LAMP");
    put_collision_box(&file, "BOX", 1, (vec3){0.1F, 0, -2}, (vec3){1, 1, 1.0F / 3});
    put_u32_chunk(&file, 0x1234, (uint32_t[]){0}, 1);
    assert_ok(dump(&file, file.size, false, &text));
    assert_string_equal(text.data, "dazzle 0x900\n"
                                   "  name 0x901 \"A.\\x1B[2J\"\n"
                                   "  type 0x902 \"LAMP\"\n"
                                   "box 0x740\n"
                                   "  version 1.0\n"
                                   "  attributes 0x00000001\n"
                                   "  name \"BOX\"\n"
                                   "  color #FFFFFF00\n"
                                   "  center 0.1 0 -2\n"
                                   "  half-size 1 1 0.333333343\n"
                                   "unknown 0x1234\n"
                                   "  4 more bytes, crc32 2144DF1C\n");
    file.size = 0;
    put_panel(&file, "PANEL", "paint.tga");
    assert_ok(dump(&file, file.size, false, &text));
    assert_non_null(strstr((char *)text.data, "  positions 0x2 4 items, crc32 "));
    assert_int_equal(dump(&file, file.size - 1, true, &text), W3DR_ERROR_BAD_FILE);
    assert_non_null(strstr((char *)text.data, "  positions 0x2\n    -1 0 -1\n    1 0 -1\n"));
    assert_non_null(strstr((char *)text.data, "cut short"));
    bytes_free(&file);
    bytes_free(&text);
}

TEST(a_texture_that_a_model_names_is_read) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_text(stage, "photo.tga", "RIFF....WEBPVP8 ");
    add_model(stage, "a.w3d", "A", "photo.tga");
    const struct recorder *found = check(stage, "a.w3d");
    assert_int_equal(found->count, 1);
    assert_true(recorded(found, "bad-texture", "WebP"));

    struct bytes file = {0};
    put_dds(&file, 12, 4, (uint32_t[48]){0}, FORGE_DXT1);
    stage_add_file(stage, "odd.dds", &file);
    add_model(stage, "b.w3d", "B", "odd.tga");
    assert_true(recorded(check(stage, "b.w3d"), "not-power-of-two", "12 x 4"));
}

TEST_GROUP(checker) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_sought_as_the_game_seeks_it),
        cmocka_unit_test(skeletons_sub_objects_and_bones_are_followed_into_other_files),
        cmocka_unit_test(a_model_within_itself_is_an_error_even_through_another_file),
        cmocka_unit_test(what_the_game_would_misdraw_is_a_warning),
        cmocka_unit_test(an_objects_ini_names_models_by_line),
        cmocka_unit_test(a_map_names_terrain_roads_and_objects),
        cmocka_unit_test(files_that_the_game_never_reads_are_no_fault_unless_they_define_something),
        cmocka_unit_test(ground_must_suit_the_games_reader_of_tiles),
        cmocka_unit_test(a_name_that_the_exporter_cut_is_told_for_the_file_that_loses),
        cmocka_unit_test(every_real_file_lacks_what_the_index_says_and_no_more),
        cmocka_unit_test(chunks_are_dumped_as_stable_text),
        cmocka_unit_test(a_texture_that_a_model_names_is_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
