/* Quotes and wildcards, as people type them into cmd.exe. */
#include "common/windows_shell.h"
#include "base/text.h"
#include "support/check.h"

/* The arguments, each followed by a bar. */
static const char *split(const char *typed) {
    static char joined[256];
    char line[128];
    char *rest = line;
    text_copy(line, sizeof line, typed);
    *joined = '\0';
    for (const char *argument; (argument = shell_next_argument(&rest));) {
        size_t used = strlen(joined);
        snprintf(joined + used, sizeof joined - used, "%s|", argument);
    }
    return joined;
}

TEST(the_c_runtimes_rules_hold) {
    assert_string_equal(split("  a\t\"b c\" \"\" d\"e f\"g "), "a|b c||de fg|");
    assert_string_equal(split("\\\\server\\a \"b\\\\\" c\\\"d"), "\\\\server\\a|b\\|c\"d|");
    assert_string_equal(split("\"never closed"), "never closed|");
}

TEST(a_folders_backslash_does_not_swallow_what_follows) {
    assert_string_equal(split("--assets \"C:\\My Game\\\" -o \"a b\\\""),
                        "--assets|C:\\My Game\\|-o|a b\\|");
}

TEST(single_quotes_quote_but_apostrophes_stay) {
    assert_string_equal(split("-o 'a b/{name}.png' --background='#000'"),
                        "-o|a b/{name}.png|--background=#000|");
    assert_string_equal(split("'Allo.w3d Bob's.map \"'a'\""), "'Allo.w3d|Bob's.map|'a'|");
}

TEST(wildcards_match_whole_names_in_any_case) {
    assert_true(name_matches("Tank.W3D", "*.w3d"));
    assert_true(name_matches("t\xC3\xBCr.tga", "t?r*a*"));
    assert_false(name_matches("tank.w3dx", "*.w3d"));
    assert_false(name_matches("tank", "tank?"));
}

TEST_GROUP(windows_shell) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_runtimes_rules_hold),
        cmocka_unit_test(a_folders_backslash_does_not_swallow_what_follows),
        cmocka_unit_test(single_quotes_quote_but_apostrophes_stay),
        cmocka_unit_test(wildcards_match_whole_names_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
