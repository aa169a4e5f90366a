/* Which of several files of one name is read. Each file here holds a word that tells it apart. */
#include "base/disk.h"
#include "files/search_path.h"
#include "forge/archive_writer.h"
#include "support/check.h"

#include <stdio.h>

static struct recorder recorder;
static struct host host;

/* `path` is "FILE", or "ARCHIVE:MEMBER". */
static void write_file(const char *folder, const char *path, const char *word) {
    size_t length = strcspn(path, ":");
    char name[256];
    snprintf(name, sizeof name, "search/%s/%.*s", folder, (int)length, path);
    struct bytes file = {0};
    if (path[length]) {
        struct forge_member member = {path + length + 1, word, strlen(word)};
        file = (strstr(name, ".big") ? big_write : mix_write)(&member, 1);
    } else
        put_text(&file, "%s", word);
    assert_ok(disk_make_folders_for(&host, scratch_path(name)));
    assert_ok(disk_write(&host, scratch_path(name), file.data, file.size));
    bytes_free(&file);
}

static struct search_path *open_search(void) {
    recorder.count = 0;
    host = recorder_host(&recorder);
    struct search_path *search;
    assert_ok(search_path_create(&host, NULL, &search));
    return search;
}

static void add_folder(struct search_path *search, const char *folder) {
    char name[256];
    snprintf(name, sizeof name, "search/%s", folder);
    assert_ok(search_path_add(search, scratch_path(name)));
}

static void assert_reads(struct search_path *search, const char *name, const char *word) {
    struct file file;
    assert_ok(search_path_read(search, name, NAMED_BY_FILE, &file));
    assert_string_equal((const char *)file.bytes, word);
    file_free(&host, &file);
}

TEST(the_winner_is_the_games_in_any_directory_order) {
    static const char *const rivals[][2] = {
        {"Art/W3D/tank.w3d", "!mod.big:Art\\W3D\\tank.w3d"},
        {"!mod.big:Art\\W3D\\TANK.W3D", "W3D.big:Art\\W3D\\tank.w3d"},
        {"a.big:Art\\W3D\\tank.w3d", "B.big:art\\w3d\\tank.w3d"},
        {"Data/English/Art/W3D/tank.w3d", "Art/W3D/tank.w3d"},
        {"W3D.big:Art\\W3D\\tank.w3d", "tank.w3d"},
        {"tank.w3d", "Backup/tank.w3d"},
        {"W3D.big:Art\\W3D\\tank.w3d", "Backup.old/W3D.big:Art\\W3D\\tank.w3d"},
        {"Data/Always2.dat:tank.w3d", "Data/Always.dat:tank.w3d"},
        {"Data/Always.dat:tank.w3d", "Data/Aa.mix:tank.w3d"}};
    for (size_t i = 0; i < 2 * COUNT_OF(rivals); i++) {
        struct search_path *search = open_search();
        char folder[32];
        snprintf(folder, sizeof folder, "rivals-%u", (unsigned)i);
        const char *const *pair = rivals[i / 2];
        write_file(folder, pair[i % 2], pair[i % 2]);
        write_file(folder, pair[1 - i % 2], pair[1 - i % 2]);
        add_folder(search, folder);
        assert_reads(search, "Tank.W3D", pair[0]);
        search_path_destroy(search);
    }
}

TEST(mods_stack_and_a_bad_archive_costs_only_itself) {
    struct search_path *search = open_search();
    write_file("mod", "tank.w3d", "mod");
    write_file("game", "W3D.big:Art\\W3D\\tank.w3d", "game");
    write_file("game", "INI.big:Data\\INI\\Water.ini", "water");
    write_file("game", "Broken.big", "BIGF");
    add_folder(search, "mod");
    add_folder(search, "game");
    assert_int_equal(recorded(&recorder, "skipped-archive", ""), 1);
    assert_reads(search, "tank.w3d", "mod");
    assert_reads(search, "data\\ini\\WATER.INI", "water");
    assert_ok(search_path_add_memory(search, "TANK.w3d", "memory", 6));
    assert_reads(search, "tank.w3d", "memory");
    search_path_destroy(search);
}

TEST(a_model_finds_the_game_around_it_and_nothing_beyond) {
    struct search_path *search = open_search();
    write_file("around", "game/Art/W3D/tank.w3d", "model");
    write_file("around", "game/Textures.big:Art\\Textures\\hull.dds", "hull");
    write_file("around", "outside.tga", "outside");
    assert_ok(
        search_path_add_surroundings(search, scratch_path("search/around/game/Art/W3D/tank.w3d")));
    assert_reads(search, "hull.dds", "hull");
    const char *const names[] = {"../outside.tga", "..\\..\\..\\outside.tga",
                                 scratch_path("search/around/outside.tga")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct file file;
        assert_int_equal(search_path_read(search, names[i], NAMED_BY_FILE, &file),
                         W3DR_ERROR_NOT_FOUND);
    }
    search_path_destroy(search);
}

TEST(an_archive_and_a_folder_find_the_game_around_them) {
    static const char *const inputs[] = {"search/parts/game/W3D.big", "search/parts/game/Art/W3D",
                                         "search/parts/game/MyMod"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct search_path *search = open_search();
        write_file("parts", "game/W3D.big:Art\\W3D\\tank.w3d", "model");
        write_file("parts", "game/Art/W3D/jeep.w3d", "model");
        write_file("parts", "game/MyMod/bike.w3d", "model");
        write_file("parts", "game/Textures.big:Art\\Textures\\hull.dds", "hull");
        assert_ok(search_path_add_surroundings(search, scratch_path(inputs[i])));
        /* Nothing says that the last one's parent is a game. */
        assert_int_equal(search_path_stamp(search, "hull.dds", NAMED_BY_FILE) != 0, i < 2);
        search_path_destroy(search);
    }
}

TEST(loose_files_around_an_input_beat_an_installed_game_but_not_a_named_mod) {
    write_file("layers", "mod/Art/W3D/tank.w3d", "model");
    write_file("layers", "mod/Art/Textures/hull.dds", "own");
    write_file("layers", "mod/Art/Texture/flag.dds", "stray");
    write_file("layers", "game/Textures.big:Art\\Textures\\hull.dds", "game");
    write_file("layers", "skins/hull.dds", "skins");
    static const char *const cases[][2] = {
        {"layers/game", "own"}, {"layers/skins", "skins"}, {"layers/game/Textures.big", "game"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct search_path *search = open_search();
        add_folder(search, cases[i][0]);
        assert_ok(search_path_add_surroundings(search,
                                               scratch_path("search/layers/mod/Art/W3D/tank.w3d")));
        assert_reads(search, "hull.dds", cases[i][1]);
        assert_true(search_path_is_stray(search, "flag.dds") &&
                    !search_path_is_stray(search, "hull.dds"));
        search_path_destroy(search);
    }
}

TEST_GROUP(search_order) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_winner_is_the_games_in_any_directory_order),
        cmocka_unit_test(mods_stack_and_a_bad_archive_costs_only_itself),
        cmocka_unit_test(a_model_finds_the_game_around_it_and_nothing_beyond),
        cmocka_unit_test(an_archive_and_a_folder_find_the_game_around_them),
        cmocka_unit_test(loose_files_around_an_input_beat_an_installed_game_but_not_a_named_mod)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
