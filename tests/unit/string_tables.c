/* Display names: the two kinds of string table, and which of them the game would read. */
#include "forge/string_table_writer.h"
#include "support/stage.h"

#include <string.h>

#define PLAIN "Data/Generals.str"
#define ENGLISH "Data/English/generals.csf"

static const struct forge_string strings[] = {{"OBJECT:Tank", "\"Big\" \\ Tank", "TankVoice"},
                                              {"OBJECT:Lines", "One\nTwo"},
                                              {"OBJECT:World", "Тигр 전차 坦克 \xF0\xA0\x80\x8B"},
                                              {"OBJECT:Tank", "Too late"},
                                              {"OBJECT:Empty", ""}};

static const char *text_of(struct stage *stage, const char *label, const char *language) {
    const char *text;
    w3dr_result result = w3dr_assets_find_text(stage->assets, label, language, &text);
    assert_true(result == W3DR_OK || (result == W3DR_ERROR_NOT_FOUND && !*text));
    return result == W3DR_OK ? text : "(none)";
}

static void save(struct stage *stage, const char *name, struct bytes file) {
    stage_add_file(stage, name, &file);
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
}

static struct bytes naming_tank(const char *text) {
    return csf_write(&(struct forge_string){"OBJECT:Tank", text}, 1);
}

TEST(both_kinds_give_the_same_texts) {
    for (int plain = 0; plain < 2; plain++) {
        struct stage *stage = OPEN_NULL_STAGE();
        save(stage, plain ? PLAIN : ENGLISH,
             (plain ? str_write : csf_write)(strings, COUNT_OF(strings)));
        assert_string_equal(text_of(stage, "object:TANK", NULL), strings[0].text);
        assert_string_equal(text_of(stage, "OBJECT:Lines", NULL), "One Two");
        assert_string_equal(text_of(stage, "OBJECT:World", NULL), strings[2].text);
        assert_string_equal(text_of(stage, "OBJECT:Empty", NULL), "");
        assert_string_equal(text_of(stage, "OBJECT:Other", NULL), "(none)");
        assert_int_equal(stage->recorder.count, 0);
    }
}

TEST(a_table_as_people_type_it) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_text(stage, PLAIN,
                   "\xEF\xBB\xBF// Units\n\tA // the first\n\n  \"Caf\xE9 // open\"\n end\n"
                   "B\r\"Two\r\n    lines\"\rEnd\r"
                   "Bare\nEND\n"
                   "Unended\n\"Still read\"\n"
                   "C\n\"Last\"\nEND");
    assert_string_equal(text_of(stage, "A", NULL), "Café // open");
    assert_string_equal(text_of(stage, "B", NULL), "Two lines");
    assert_string_equal(text_of(stage, "Unended", NULL), "Still read");
    assert_string_equal(text_of(stage, "C", NULL), "Last");
    assert_int_equal(stage->recorder.count, 1);
    assert_int_equal(recorded(&stage->recorder, "ini-syntax", "Unended"), 1);
}

static void append(void *list, const char *name) {
    put_text(list, "%s ", name);
}

TEST(plain_text_wins_and_then_english) {
    struct stage *stage = OPEN_NULL_STAGE();
    assert_string_equal(text_of(stage, "OBJECT:Tank", NULL), "(none)");
    save(stage, "Data/Chinese/Generals.CSF", naming_tank("坦克"));
    assert_string_equal(text_of(stage, "OBJECT:Tank", NULL), "坦克");
    save(stage, ENGLISH, naming_tank("Tank"));
    save(stage, "Data/Old/Copy/generals.csf", naming_tank("Unused"));
    assert_string_equal(text_of(stage, "OBJECT:Tank", NULL), "Tank");
    save(stage, PLAIN, str_write(strings + 3, 1));
    assert_string_equal(text_of(stage, "OBJECT:Tank", NULL), "Too late");
    assert_string_equal(text_of(stage, "OBJECT:Tank", "chinese"), "坦克");
    assert_string_equal(text_of(stage, "OBJECT:Tank", "Polish"), "(none)");

    struct bytes languages = {0};
    assert_ok(w3dr_assets_list_languages(stage->assets, append, &languages));
    put_u8(&languages, 0);
    assert_string_equal((char *)languages.data, "Chinese English ");
    bytes_free(&languages);
}

TEST(a_half_written_table_keeps_the_last_texts) {
    struct stage *stage = OPEN_NULL_STAGE();
    save(stage, ENGLISH, naming_tank("Tank"));
    assert_string_equal(text_of(stage, "OBJECT:Tank", NULL), "Tank");
    struct bytes half = naming_tank("Other");
    half.size -= 3;
    save(stage, ENGLISH, half);
    assert_int_equal(recorded(&stage->recorder, "truncated", ""), 1);
    assert_string_equal(text_of(stage, "OBJECT:Tank", NULL), "Tank");
}

TEST_GROUP(string_tables) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_kinds_give_the_same_texts),
                                       cmocka_unit_test(a_table_as_people_type_it),
                                       cmocka_unit_test(plain_text_wins_and_then_english),
                                       cmocka_unit_test(a_half_written_table_keeps_the_last_texts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
