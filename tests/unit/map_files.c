#include "base/disk.h"
#include "forge/map_writer.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static float ramp(void *user, float x, float y) {
    (void)user;
    (void)y;
    return x > 25 ? 40 : 10;
}

static bool is_north(void *user, float x, float y) {
    (void)user;
    (void)x;
    return y > 35;
}

/* It has one of everything. */
static struct map_draft full_map(void) {
    struct map_draft map = map_draft_new(15, 10, 2, "Grass");
    map_shape(&map, ramp, NULL);
    map_paint(&map, "Sand", 4, is_north, NULL);
    map_add_road(&map, "Lane", (vec2[]){{0, 0}, {50, 0}, {50, 50}}, 3, MAP_ROAD_TIGHT);
    map_add_bridge(&map, "Span", (vec2){0, 10}, (vec2){60, 10});
    map_add_waypoint(&map, "Player_1_Start", 5, 6);
    map_add_scorch(&map, 1, 2, 30, 4);
    map_add_light(&map, 1, 2, 30, 0xFF0000, 5, 50);
    map_add_object(&map, "Tank", 7, 8, 90);
    map_add_player(&map, "Player", "Team", 0x102030);
    map_add_lake(&map, (vec2){0, 0}, (vec2){20, 20}, 15);
    map_add_river(&map, (vec2[]){{0, 30}, {40, 30}}, 2, 10, 12);
    map_add_wave(&map, (vec2){10, 20}, (vec2){0, 1}, 1);
    map.time_of_day = 3;
    map.shadow_color = 0xFF804020;
    return map;
}

static struct map_file written_and_read(const struct host *host, struct map_draft *map) {
    struct bytes bytes = map_write(map);
    struct map_file file;
    assert_true(map_recognize(bytes.data, bytes.size));
    assert_ok(map_parse(host, "test.map", bytes.data, bytes.size, &file));
    assert_memory_equal(file.heights, map->heights, (size_t)map->width * map->height);
    bytes_free(&bytes);
    map_draft_free(map);
    return file;
}

TEST(every_wrapper_gives_the_same_map) {
    static const enum map_object_kind kinds[] = {MAP_ROAD,   MAP_POINT, MAP_ROAD,     MAP_POINT,
                                                 MAP_BRIDGE, MAP_POINT, MAP_WAYPOINT, MAP_SCORCH,
                                                 MAP_LIGHT,  MAP_THING};
    for (enum map_wrapper wrapper = MAP_PLAIN; wrapper <= MAP_ZLIB; wrapper++) {
        struct recorder recorder = {0};
        struct host host = recorder_host(&recorder);
        struct map_draft map = full_map();
        map.wrapper = wrapper;
        struct map_file file = written_and_read(&host, &map);
        assert_int_equal(file.wrapper, wrapper);
        assert_int_equal(file.border, 2);
        assert_string_equal(file.classes[1].name, "Sand");
        assert_int_equal(file.blends[file.cells[5 * 15].blends[0]].corners, 0xC);
        assert_int_equal(file.object_count, COUNT_OF(kinds));
        for (uint32_t i = 0; i < file.object_count; i++)
            assert_int_equal(file.objects[i].kind, kinds[i]);
        assert_near(map_real(file.objects[7].properties, "objectRadius", 0), 30, 0);
        assert_int_equal(map_integer(file.players[0], "playerColor", 0), 0x102030);
        assert_int_equal(file.water_count, 2);
        assert_true(file.waters[1].is_river);
        assert_int_equal(file.time_of_day, 3);
        assert_near(file.shadow_color.x, 128.0 / 255, 1e-6);
        map_file_free(&file);
        assert_int_equal(recorder.count, 0);
        assert_int_equal(recorder.bytes_in_use, 0);
    }
}

TEST(old_versions_imply_what_they_do_not_store) {
    struct host host = host_with_defaults(NULL);
    for (uint32_t tiles = 4; tiles <= 8; tiles++) {
        struct map_draft map = full_map();
        map.versions = (struct map_versions){3, tiles, 2, 2, 1, 1};
        map.cells[0].is_cliff = true; /* painted on level ground */
        struct map_file file = written_and_read(&host, &map);
        assert_true(file.cells[4].is_cliff);
        assert_false(file.cells[5].is_cliff);
        assert_int_equal(file.cells[0].is_cliff, tiles >= 7);
        assert_true(file.implied_water);
        assert_int_equal(file.water_count, 0);
        assert_near(file.lighting[0].terrain[2].direction.z, -1, 0);
        map_file_free(&file);
    }
}

TEST(a_later_games_map_is_refused_by_name) {
    struct recorder recorder = {0};
    struct host host = recorder_host(&recorder);
    struct map_draft map = full_map();
    map.versions.heights = 5;
    struct bytes bytes = map_write(&map);
    struct map_file file;
    assert_int_equal(map_parse(&host, "test.map", bytes.data, bytes.size, &file),
                     W3DR_ERROR_UNSUPPORTED);
    assert_int_equal(recorded(&recorder, "unsupported", "Middle-earth"), 1);
    bytes_free(&bytes);
    map_draft_free(&map);
}

TEST(a_map_cut_anywhere_is_read_or_refused_with_a_reason) {
    struct map_draft map = full_map();
    struct bytes bytes = map_write(&map);
    static struct recorder recorder;
    struct host host = recorder_host(&recorder);
    size_t refused = 0;
    for (size_t size = 0; size < bytes.size; size++) {
        struct map_file file;
        recorder.errors = 0;
        w3dr_result result = map_parse(&host, "test.map", bytes.data, size, &file);
        assert_int_equal(recorder.errors, result != W3DR_OK);
        refused += result != W3DR_OK;
        map_file_free(&file);
        assert_int_equal(recorder.bytes_in_use, 0);
    }
    /* Only a cut between two chunks can pass for a whole file. */
    assert_in_range(bytes.size - refused, 0, 8);
    bytes_free(&bytes);
    map_draft_free(&map);
}

TEST(waves_that_repeat_or_go_nowhere_are_dropped) {
    struct recorder recorder = {0};
    struct host host = recorder_host(&recorder);
    struct map_draft map = full_map();
    map_add_wave(&map, (vec2){10, 20}, (vec2){0, 1}, 1);
    map_add_wave(&map, (vec2){30, 20}, (vec2){0, 0}, 1);
    map_add_wave(&map, (vec2){50, 20}, (vec2){-2, 0}, 4);
    struct bytes bytes = map_write_waves(&map);
    struct arena arena = {.host = &host};
    struct wak_file file;
    assert_ok(wak_parse(&arena, "test.wak", bytes.data, bytes.size, &file));
    assert_int_equal(file.count, 2);
    assert_near(file.waves[1].direction.x, -1, 1e-6);
    assert_int_equal(recorder.count, 0);

    assert_ok(wak_parse(&arena, "test.wak", bytes.data, 30, &file));
    assert_int_equal(file.count, 1);
    assert_int_equal(recorded(&recorder, "damaged-chunk", "shore waves"), 1);
    arena_free(&arena);
    bytes_free(&bytes);
    map_draft_free(&map);
}

/* As a row of map-facts.tsv, from its second column on.
 * A file stores an empty table of records as 0 or as 1. */
static void check_facts(const struct map_file *file, char *row) {
    uint32_t lowest = 255, highest = 0, sum = 0, cliffs = 0, steep = 0;
    for (uint32_t n = 0; n < file->width * file->height; n++) {
        lowest = MIN(lowest, file->heights[n]);
        highest = MAX(highest, file->heights[n]);
        sum += file->heights[n];
    }
    for (uint32_t j = 0; j + 1 < file->height; j++)
        for (uint32_t n = j * file->width; n + 1 < (j + 1) * file->width; n++) {
            cliffs += file->cells[n].is_cliff;
            steep += map_cell_is_steep(&file->heights[n], file->width);
        }
    const uint32_t facts[] = {file->height_version,
                              file->blend_version,
                              file->width,
                              file->height,
                              file->border,
                              lowest,
                              highest,
                              sum,
                              cliffs,
                              steep,
                              file->class_count,
                              file->blend_count,
                              file->cliff_mapping_count,
                              file->stored_object_count,
                              file->road_count,
                              file->bridge_count,
                              file->water_count,
                              file->river_count,
                              file->time_of_day};
    static const char *const wrappers[] = {"none", "EAR", "ZL5"};
    assert_string_equal(strtok(row, "\t"), wrappers[file->wrapper]);
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const char *text = strtok(NULL, "\t");
        unsigned long wanted = text[0] == '-' ? steep : strtoul(text, NULL, 10);
        bool counts_records = i == 11 || i == 12;
        assert_int_equal(facts[i], counts_records ? MAX(wanted, 1) : wanted);
    }
}

TEST(real_maps_have_their_known_facts) {
    struct recorder recorder = {0};
    struct host host = recorder_host(&recorder);
    FILE *table = fopen(shared_path("reference/map-facts.tsv"), "r");
    assert_non_null(table);
    char line[512];
    assert_non_null(fgets(line, sizeof line, table));
    int maps = 0;
    for (; fgets(line, sizeof line, table); maps++) {
        char name[600];
        snprintf(name, sizeof name, "corpus/%s", strtok(line, "\t"));
        uint8_t *bytes;
        size_t size;
        struct map_file file;
        assert_ok(disk_read(&host, shared_path(name), &bytes, &size));
        assert_ok(map_parse(&host, name, bytes, size, &file));
        check_facts(&file, strtok(NULL, "\n"));
        map_file_free(&file);
        memory_free(&host, bytes);
    }
    fclose(table);
    assert_int_equal(maps, 16);
    assert_int_equal(recorder.count, 0);
}

TEST_GROUP(map_files) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wrapper_gives_the_same_map),
        cmocka_unit_test(old_versions_imply_what_they_do_not_store),
        cmocka_unit_test(a_later_games_map_is_refused_by_name),
        cmocka_unit_test(a_map_cut_anywhere_is_read_or_refused_with_a_reason),
        cmocka_unit_test(waves_that_repeat_or_go_nowhere_are_dropped),
        cmocka_unit_test(real_maps_have_their_known_facts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
