/* The public calls that describe files and check collections. */
#include "base/disk.h"
#include "forge/archive_writer.h"
#include "support/stage.h"

static void keep_fact(void *user, const w3dr_fact *fact) {
    put_text(user, "%s%s=%s%.0u;", fact->in_list ? " " : "", fact->key, fact->text,
             (unsigned)fact->count);
}

static void keep_line(void *user, const char *line) {
    put_text(user, "%s;", line);
}

/* Frees the text. */
static void assert_text(struct bytes *text, const char *wanted) {
    put_u8(text, 0);
    assert_string_equal((const char *)text->data, wanted);
    bytes_free(text);
    *text = (struct bytes){0};
}

TEST(a_file_is_told_as_facts_and_as_chunks) {
    struct stage *stage = OPEN_NULL_STAGE();
    struct bytes file = {0};
    struct bytes text = {0};
    put_dazzle(&file, "LAMP", "SUN");
    stage_add_file(stage, "lamp.w3d", &file);
    assert_ok(w3dr_inspect_file(stage->assets, "lamp.w3d", keep_fact, &text));
    assert_text(&text, "bytes=33;model=LAMP;other_models=;skeletons=;animations=;lights=;");
    assert_ok(
        w3dr_inspect_chunks(stage->assets, "lamp.w3d", &(w3dr_chunk_dump_desc){keep_line, &text}));
    assert_non_null(text.data);
    assert_memory_equal(text.data, "dazzle 0x900", 12);
    bytes_free(&text);
    assert_int_equal(w3dr_inspect_file(stage->assets, "absent.w3d", keep_fact, &text),
                     W3DR_ERROR_NOT_FOUND);
    assert_int_equal(w3dr_inspect_file(stage->assets, "lamp.w3d", NULL, NULL), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_inspect_chunks(stage->assets, "lamp.w3d", NULL), W3DR_ERROR_ARGUMENT);
}

TEST(an_archive_is_listed_and_checked) {
    struct stage *stage = OPEN_NULL_STAGE();
    const char *path = scratch_path("inspect.big");
    struct host host = host_with_defaults(NULL);
    struct bytes file = big_write(&(struct forge_member){"Art\\W3D\\a.w3d", "junk", 4}, 1);
    assert_ok(disk_make_folders_for(&host, path));
    assert_ok(disk_write(&host, path, file.data, file.size));
    bytes_free(&file);
    struct bytes text = {0};
    assert_ok(w3dr_inspect_collection(stage->assets, path, keep_fact, &text));
    put_u8(&text, 0);
    assert_non_null(strstr((char *)text.data, "entries=; =; bytes=4; name=Art/W3D/a.w3d;"));
    bytes_free(&text);

    w3dr_checker *checker;
    assert_ok(w3dr_assets_add_path(stage->assets, path));
    assert_ok(w3dr_checker_create(stage->assets, NULL, &checker));
    assert_ok(w3dr_check_collection(checker, path));
    assert_ok(w3dr_check_model(checker, "A"));
    assert_int_equal(recorded(&stage->recorder, "wrong-format", ""), 2);
    assert_int_equal(w3dr_checker_file_count(checker), 2);
    assert_int_equal(w3dr_check_file(checker, NULL), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_check_file(NULL, "a.w3d"), W3DR_ERROR_ARGUMENT);
    w3dr_checker_destroy(checker);
}

TEST_GROUP(inspect) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_is_told_as_facts_and_as_chunks),
                                       cmocka_unit_test(an_archive_is_listed_and_checked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
