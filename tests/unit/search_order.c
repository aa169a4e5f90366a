/* Which of several files of one name is read. Each file here holds a word that tells it apart. */
#include "base/disk.h"
#include "files/search_path.h"
#include "forge/archive_writer.h"
#include "support/check.h"

#include <stdio.h>
#include <w3dr/assets.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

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

static void add_around(struct search_path *search, const char *input) {
    char name[256];
    snprintf(name, sizeof name, "search/%s", input);
    assert_ok(search_path_add_surroundings(search, scratch_path(name)));
}

static void assert_absent(struct search_path *search, const char *name) {
    if (search_path_stamp(search, name, NAMED_BY_FILE))
        fail_msg("%s is found", name);
}

TEST(an_installed_game_is_read_as_the_game_reads_it) {
    write_file("steam", "INIZH.big:Data\\INI\\Water.ini", "current");
    write_file("steam", "Data/INI/INIZH.big:Data\\INI\\Water.ini", "leftover");
    write_file("steam", "ZH_Generals/Textures.big:Art\\Textures\\hull.dds", "first game");
    write_file("steam", "ZH_Generals/INI.big:Data\\INI\\Water.ini", "first game");
    write_file("steam", "!off.gib:Art\\Textures\\hull.dds", "switched off");
    write_file("steam", "Art/W3D/tank.w3d", "model");
    write_file("steam", "Maps/Isle/Isle.map", "map");
    write_file("steam", "Data/INI/Object/Red/Air/Jet.ini", "jet");
    static const char *const inputs[] = {NULL, "steam/Art/W3D/tank.w3d", "steam/Maps/Isle/Isle.map",
                                         "steam/INIZH.big",
                                         "steam/Data/INI/Object/Red/Air/Jet.ini"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct search_path *search = open_search();
        inputs[i] ? add_around(search, inputs[i]) : add_folder(search, "steam");
        assert_reads(search, "Data/INI/Water.ini", "current");
        assert_reads(search, "hull.dds", "first game");
        assert_int_equal(recorder.count, 0);
        search_path_destroy(search);
    }
}

TEST(zero_hour_finds_generals_beside_it_or_says_that_it_does_not) {
    write_file("pair", "C&C Generals Zero Hour/W3DZH.big:Art\\W3D\\tank.w3d", "zero hour");
    write_file("pair", "C&C Generals/W3D.big:Art\\W3D\\tank.w3d", "generals");
    write_file("pair", "C&C Generals/Textures.big:Art\\W3D\\tree.w3d", "generals");
    write_file("pair", "C&C Generals/Art/W3D/loose.w3d", "generals");
    write_file("lone", "Zero Hour/W3DZH.big:Art\\W3D\\tank.w3d", "zero hour");
    struct search_path *search = open_search();
    add_folder(search, "pair/C&C Generals Zero Hour");
    assert_reads(search, "tank.w3d", "zero hour");
    assert_reads(search, "tree.w3d", "generals");
    struct file file;
    assert_int_equal(search_path_read(search, "loose.w3d", NAMED_BY_FILE, &file),
                     W3DR_ERROR_NOT_FOUND);
    assert_int_equal(recorder.count, 0);
    search_path_clear(search);
    add_folder(search, "lone/Zero Hour");
    for (int twice = 0; twice < 2; twice++)
        search_path_read(search, "tree.w3d", NAMED_BY_FILE, &file);
    assert_int_equal(recorded(&recorder, "missing-game", "Generals"), 1);
    search_path_destroy(search);
}

TEST(a_folder_in_a_textures_name_is_honoured) {
    static const char *const files[] = {"hall.w3d",    "0.dds",         "barn+/0.tga",
                                        "hall+/0.tga", "skins/red.tga", "m.mix:shed+\\0.tga"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_file("lit/level", files[i], files[i]);
    for (int around = 0; around < 2; around++) {
        struct search_path *search = open_search();
        around ? add_around(search, "lit/level/hall.w3d") : add_folder(search, "lit");
        assert_reads(search, "HALL+\\0.tga", "hall+/0.tga");
        assert_reads(search, "barn+\\0.tga", "barn+/0.tga");
        assert_reads(search, "shed+\\0.tga", "m.mix:shed+\\0.tga");
        assert_reads(search, "C:\\work\\skins\\red.tga", "skins/red.tga");
        assert_absent(search, "hall+\\0.dds");
        assert_absent(search, "loft+\\0.tga");
        assert_absent(search, "0.tga");
        search_path_destroy(search);
    }
}

TEST(a_folder_that_is_only_named_like_a_games_shows_no_neighbours) {
    static const char *const folders[] = {"data", "art", "maps", "Data/uploads", "uploads"};
    static const char *const hidden[] = {
        "users/alice/a.png", "users/alice/b.tga",       "alice/c.png",
        "../d.png",          "users/alice/e.big:e.dds", "alice/f.dds"};
    static const char *const names[] = {"a.png",        "b.tga",     "c.png",
                                        "alice\\c.png", "d.png",     "e.dds",
                                        "f.dds",        "..\\d.png", "users\\alice\\b.tga"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char folder[64];
        char input[96];
        snprintf(folder, sizeof folder, "site-%u/%s", (unsigned)i, folders[i]);
        snprintf(input, sizeof input, "%s/upload.w3d", folder);
        write_file(folder, "upload.w3d", "model");
        write_file(folder, "own.png", "own");
        for (size_t file = 0; file < COUNT_OF(hidden); file++)
            write_file(folder, hidden[file], "private");
        struct search_path *search = open_search();
        add_around(search, input);
        assert_reads(search, "own.png", "own");
        for (size_t name = 0; name < COUNT_OF(names); name++)
            assert_absent(search, names[name]);
        search_path_destroy(search);
    }
}

TEST(a_path_that_a_stranger_names_gives_only_a_games_files) {
    static const char *const of_games[] = {"flat/tank.w3d", "flat/a.tga", "flat/skins/b.tga",
                                           "mod/Art/Textures/c.png", "home/d.dds"};
    static const char *const hidden[] = {"flat/e.png", "photos/f.tga", "scans/g.tga",
                                         "photos/Water.ini", "photos/settings"};
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        write_file("named", of_games[i], "game");
        write_file("named", hidden[i], "private");
    }
    struct search_path *search = open_search();
    assert_ok(search_path_set(search,
                              &(w3dr_path){scratch_path("search/named"), W3DR_PATH_GAME_ONLY}, 1));
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        assert_reads(search, strrchr(of_games[i], '/') + 1, "game");
        assert_absent(search, strrchr(hidden[i], '/') + 1);
    }
    search_path_destroy(search);
}

TEST(the_file_in_focus_gets_its_own_texture) {
    write_file("many", "green/jeep.w3d", "model");
    write_file("many", "green/skin.tga", "green");
    write_file("many", "green/flag.dds", "green");
    write_file("many", "red/Art/W3D/tank.w3d", "model");
    write_file("many", "red/Art/Textures/skin.tga", "red");
    write_file("many", "blue/bike.w3d", "model");
    write_file("many", "blue/skin.tga", "blue");
    write_file("many", "a.big:grey\\boat.w3d", "model");
    write_file("many", "b.big:grey\\skin.tga", "grey");
    struct search_path *search = open_search();
    add_folder(search, "many");
    static const char *const cases[][2] = {{"green/jeep.w3d", "green"},
                                           {"TANK", "red"},
                                           {"blue/bike.w3d", "blue"},
                                           {"grey/boat.w3d", "grey"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(search_path_focus(search, cases[i][0]));
        assert_reads(search, "skin.tga", cases[i][1]);
        assert_false(search_path_is_stray(search, "skin.tga"));
        /* So another's DDS does not beat its own TGA, and still serves if it has none. */
        assert_int_equal(search_path_is_stray(search, "flag.dds"), i > 0);
        assert_reads(search, "flag.dds", "green");
    }
    assert_int_equal(recorder.count, 2); /* each says that the flag is a stray */
    search_path_destroy(search);
}

TEST(rivals_that_no_rule_settles_are_reported_if_they_differ) {
    write_file("twins", "a/skin.tga", "one");
    write_file("twins", "b/skin.tga", "two");
    write_file("twins", "a/flag.tga", "same");
    write_file("twins", "b/flag.tga", "same");
    struct search_path *search = open_search();
    add_folder(search, "twins");
    assert_reads(search, "flag.tga", "same");
    assert_int_equal(recorder.count, 0);
    assert_reads(search, "skin.tga", "one");
    assert_reads(search, "skin.tga", "one");
    assert_int_equal(recorded(&recorder, "name-taken", "b/skin.tga"), 1);
    search_path_destroy(search);
}

TEST(windows_1252_and_utf8_name_the_same_file) {
    write_file("spelling", "T\xC3\x9CR.tga", "loose");
    write_file("spelling", "a.big:Art\\Textures\\\x80uro.tga", "archived");
    struct search_path *search = open_search();
    add_folder(search, "spelling");
    assert_reads(search, "t\xFCr.tga", "loose");
    assert_reads(search, "t\xC3\xBCr.tga", "loose");
    assert_reads(search, "\x80uro.tga", "archived");
    assert_reads(search, "\xE2\x82\xACuro.tga", "archived");
    search_path_destroy(search);
}

TEST(a_path_that_stays_is_indexed_once) {
    char game[DISK_PATH_SIZE];
    for (int i = 0; i < 200; i++) {
        snprintf(game, sizeof game, "game/Art/W3D/%d.w3d", i);
        write_file("once", game, "model");
    }
    write_file("once", "game/Broken.big", "??");
    write_file("once", "a/a.map", "a");
    write_file("once", "b/b.map", "b");
    snprintf(game, sizeof game, "%s", scratch_path("search/once/game"));
    struct search_path *search = open_search();
    for (int i = 0; i < 2; i++) {
        const w3dr_path paths[] = {{game},
                                   {scratch_path(i ? "search/once/b/b.map" : "search/once/a/a.map"),
                                    W3DR_PATH_SURROUNDINGS}};
        assert_ok(search_path_set(search, paths, COUNT_OF(paths)));
        assert_reads(search, "199.w3d", "model");
        assert_absent(search, i ? "a.map" : "b.map");
    }
    assert_int_equal(recorded(&recorder, "skipped-archive", ""), 1); /* each indexing reports it */
    assert_int_equal(search_path_set(search, &(w3dr_path){"no such folder"}, 1),
                     W3DR_ERROR_NOT_FOUND);
    assert_reads(search, "b.map", "b");
    search_path_destroy(search);
    assert_int_equal(recorder.bytes_in_use, 0);
}

#ifndef _WIN32
/* With no descriptors to be had, a file has its stamp and does not open, as under a lock. */
TEST(a_locked_file_or_archive_is_tried_again) {
    write_file("locked", "tank.w3d", "model");
    write_file("locked", "a.big:hull.dds", "hull");
    struct search_path *search = open_search();
    add_folder(search, "locked");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    static const char *const cases[][2] = {{"tank.w3d", "model"}, {"hull.dds", "hull"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct file file;
        uint64_t before = search_path_stamp(search, cases[i][0], NAMED_BY_FILE);
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
        w3dr_result result = search_path_read(search, cases[i][0], NAMED_BY_FILE, &file);
        search_path_refresh(search);
        uint64_t meanwhile = search_path_stamp(search, cases[i][0], NAMED_BY_FILE);
        setrlimit(RLIMIT_NOFILE, &usual);
        assert_int_equal(result, W3DR_ERROR_IO);
        assert_int_equal(meanwhile, before);
        assert_ok(search_path_refresh(search));
        assert_int_not_equal(search_path_stamp(search, cases[i][0], NAMED_BY_FILE), before);
        assert_reads(search, cases[i][0], cases[i][1]);
    }
    search_path_destroy(search);
}

static void write_link(const char *link, const char *target) {
    char name[256];
    snprintf(name, sizeof name, "search/links/%s", link);
    assert_ok(disk_make_folders_for(&host, scratch_path(name)));
    disk_remove(scratch_path(name));
    assert_int_equal(symlink(target, scratch_path(name)), 0);
}

TEST(a_launchers_links_are_followed_and_a_strangers_are_not) {
    write_file("links", "store/tank.w3d", "model");
    write_file("links", "store/mod.gib:Art\\Textures\\hull.dds", "mod");
    write_file("links", "store/Art/Textures/flag.tga", "flag");
    write_file("links", "game/Textures.big:Art\\Textures\\tread.dds", "game");
    write_file("links", "home/passport.png", "private");
    write_file("links", "home/scan.tga", "private");
    write_file("links", "home/config/keys.ini", "private");
    write_file("links", "upload/upload.map", "map");
    write_link("game/Art/W3D/tank.w3d", "../../../store/tank.w3d");
    write_link("game/Art/Textures", "../../store/Art/Textures");
    write_link("game/!mod.big", "../store/mod.gib");
    write_link("upload/skin.dds", "../home/passport.png");
    write_link("upload/Art/Textures", "../../home");
    write_link("upload/Data/INI/Object", "../../../home/config");
    write_link("upload/home", "../home");
    write_link("upload/map.ini", "../home/config/keys.ini");

    struct search_path *search = open_search();
    add_around(search, "links/game/Art/W3D/tank.w3d");
    assert_reads(search, "hull.dds", "mod");
    assert_reads(search, "flag.tga", "flag");
    assert_reads(search, "tread.dds", "game");
    static const char *const names[] = {"skin.dds", "passport.png",
                                        "scan.tga", "home\\scan.tga",
                                        "map.ini",  "Data/INI/Object/keys.ini"};
    for (w3dr_path_kind kind = W3DR_PATH_RECEIVED; kind <= W3DR_PATH_SURROUNDINGS; kind++) {
        const char *path =
            scratch_path(kind == W3DR_PATH_SURROUNDINGS ? "search/links/upload/upload.map"
                                                        : "search/links/upload");
        assert_ok(search_path_set(search, &(w3dr_path){path, kind}, 1));
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_absent(search, names[i]);
        assert_int_equal(search_path_stamp_beside(search, "upload.map", NAMED_BY_FILE, "map.ini"),
                         0);
    }
    assert_true(recorded(&recorder, "unsafe-name", "link") > 0);
    search_path_clear(search);
    add_folder(search, "links/upload"); /* the user's own may hold any link */
    assert_reads(search, "skin.dds", "private");
    search_path_destroy(search);
}

TEST(two_files_that_differ_only_in_case_are_reported) {
    write_file("case", "Tank.w3d", "upper");
    write_file("case", "tank.w3d", "lower");
    struct search_path *search = open_search();
    add_folder(search, "case");
    assert_reads(search, "tank.w3d", "upper");
    assert_int_equal(recorded(&recorder, "name-taken", "Tank.w3d"), 1);
    search_path_destroy(search);
}
#endif

static void remember(void *last, const char *path) {
    snprintf(last, 512, "%s", path);
}

TEST(a_watcher_is_told_of_each_file_on_disk_until_it_stops) {
    write_file("watched", "first.tga", "first");
    write_file("watched", "second.tga", "second");
    w3dr_assets *assets;
    w3dr_file file;
    char last[512] = "";
    assert_ok(w3dr_assets_create(NULL, &assets));
    assert_ok(w3dr_assets_add_path(assets, scratch_path("search/watched")));
    w3dr_assets_watch_reads(assets, remember, last);
    assert_ok(w3dr_assets_read_file(assets, "first.tga", &file));
    w3dr_assets_free_file(assets, &file);
    w3dr_assets_watch_reads(assets, NULL, NULL);
    assert_ok(w3dr_assets_read_file(assets, "second.tga", &file));
    w3dr_assets_free_file(assets, &file);
    assert_non_null(strstr(last, "first.tga"));
    w3dr_assets_destroy(assets);
}

TEST_GROUP(search_order) {
    const struct CMUnitTest tests[] = {
#ifndef _WIN32
        cmocka_unit_test(a_locked_file_or_archive_is_tried_again),
        cmocka_unit_test(a_launchers_links_are_followed_and_a_strangers_are_not),
        cmocka_unit_test(two_files_that_differ_only_in_case_are_reported),
#endif
        cmocka_unit_test(an_installed_game_is_read_as_the_game_reads_it),
        cmocka_unit_test(zero_hour_finds_generals_beside_it_or_says_that_it_does_not),
        cmocka_unit_test(a_folder_in_a_textures_name_is_honoured),
        cmocka_unit_test(a_folder_that_is_only_named_like_a_games_shows_no_neighbours),
        cmocka_unit_test(a_path_that_a_stranger_names_gives_only_a_games_files),
        cmocka_unit_test(the_file_in_focus_gets_its_own_texture),
        cmocka_unit_test(rivals_that_no_rule_settles_are_reported_if_they_differ),
        cmocka_unit_test(windows_1252_and_utf8_name_the_same_file),
        cmocka_unit_test(a_path_that_stays_is_indexed_once),
        cmocka_unit_test(the_winner_is_the_games_in_any_directory_order),
        cmocka_unit_test(mods_stack_and_a_bad_archive_costs_only_itself),
        cmocka_unit_test(a_model_finds_the_game_around_it_and_nothing_beyond),
        cmocka_unit_test(a_watcher_is_told_of_each_file_on_disk_until_it_stops),
        cmocka_unit_test(an_archive_and_a_folder_find_the_game_around_them),
        cmocka_unit_test(loose_files_around_an_input_beat_an_installed_game_but_not_a_named_mod)};
    host = recorder_host(&recorder);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
