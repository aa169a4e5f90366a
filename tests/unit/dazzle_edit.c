#include "base/disk.h"
#include "formats/dazzle_ini.h"
#include "support/check.h"

#include <w3dr/assets.h>

static struct recorder recorder;
static struct host host;
static char path[DISK_PATH_SIZE];

static void write_file(const char *text) {
    recorder = (struct recorder){0};
    host = recorder_host(&recorder);
    assert_ok(disk_draft_path(&host, "Dazzle.ini", path));
    disk_remove(path);
    if (text)
        assert_ok(disk_write(&host, path, text, strlen(text)));
}

static int remove_file(void **state) {
    (void)state;
    disk_remove(path);
    return 0;
}

static void assert_file_is(const char *text) {
    uint8_t *bytes;
    size_t size;
    assert_ok(disk_read(&host, path, &bytes, &size));
    assert_string_equal((char *)bytes, text);
    memory_free(&host, bytes);
    assert_int_equal(recorder.bytes_in_use, 0);
}

static w3dr_dazzle_type lamp(void) {
    w3dr_dazzle_type type = w3dr_dazzle_type_default();
    strcpy(type.name, "LAMP");
    return type;
}

static w3dr_result save_change(const w3dr_dazzle_change *change) {
    w3dr_assets *assets;
    TRY(w3dr_assets_create(&(w3dr_assets_desc){.host = recorder_public_host(&recorder)}, &assets));
    w3dr_result result = w3dr_dazzle_save(assets, path, change, 1);
    w3dr_assets_destroy(assets);
    return result;
}

static w3dr_result save(const w3dr_dazzle_type *type) {
    w3dr_dazzle_type before = lamp();
    return save_change(&(w3dr_dazzle_change){type, &before});
}

TEST(only_edited_values_change) {
    write_file(
        "\xEF\xBB\xBF[Dazzles_List]\r\n7=LAMP\r\n[OTHER]\r\nRadius=1\r\n\r\n[LAMP] ; ours\r\n"
        "\tRadius =\t1.0f ; caf\xE9\r\nFadeoutEnd=50.000\r\nHaloColor=1, 1, 1");
    w3dr_dazzle_type type = lamp();
    type.radius = 2.5F;
    type.halo_color.g = 0.1F;
    assert_ok(save(&type));
    assert_file_is(
        "\xEF\xBB\xBF[Dazzles_List]\r\n7=LAMP\r\n[OTHER]\r\nRadius=1\r\n\r\n[LAMP] ; ours\r\n"
        "\tRadius =\t2.5 ; caf\xE9\r\nFadeoutEnd=50.000\r\nHaloColor=1,0.1,1");
}

TEST(new_keys_end_their_section_with_the_files_line_end) {
    write_file("[LAMP]\nRadius=1 ; last\n\n; the list\n[Dazzles_List]\n0=LAMP\n");
    w3dr_dazzle_type type = lamp();
    type.fades = false;
    assert_ok(save(&type));
    assert_file_is(
        "[LAMP]\nRadius=1 ; last\nUseCameraTranslation=0\n\n; the list\n[Dazzles_List]\n0=LAMP\n");
}

TEST(a_key_that_is_empty_or_in_the_wrong_case_is_reused) {
    write_file("[Dazzles_List]\n0=LAMP\n[LAMP]\nradius=1\nHaloTextureName=\n");
    w3dr_dazzle_type type = lamp();
    type.radius = 3;
    strcpy(type.halo_texture, "halo.tga");
    assert_ok(save(&type));
    assert_file_is("[Dazzles_List]\n0=LAMP\n[LAMP]\nRadius=3\nHaloTextureName=halo.tga\n");
}

TEST(a_new_type_is_listed_under_a_free_number) {
    write_file("[Dazzles_List]\n1=SUN");
    w3dr_dazzle_type type = lamp();
    type.radius = 3;
    assert_ok(save(&type));
    assert_file_is("[Dazzles_List]\n1=SUN\n2=LAMP\n\n[LAMP]\nRadius=3\n");
}

TEST(a_file_without_a_list_keeps_all_of_its_types) {
    write_file("[SUN]\nRadius=1\n[LAMP]\nRadius=1\n");
    w3dr_dazzle_type type = lamp();
    type.radius = 3;
    assert_ok(save(&type));
    assert_file_is("[SUN]\nRadius=1\n[LAMP]\nRadius=3\n");
}

TEST(a_new_file_reads_back_the_same) {
    write_file(NULL);
    w3dr_dazzle_type type = lamp();
    type.direction = (w3dr_vec3){0.5F, -1, 0.00001F};
    strcpy(type.lensflare, "LENS");
    w3dr_flare flares[] = {{0.25F, 2, {1, 0.5F, 0}, {0, 0, 0.5F, 1}}, {-1, 0.125F}};
    w3dr_lensflare lensflare = {"LENS", "lens.tga", flares, 2};
    assert_ok(save_change(&(w3dr_dazzle_change){&type, NULL, &lensflare}));

    uint8_t *bytes;
    size_t size;
    struct dazzle_ini parsed;
    assert_ok(disk_read(&host, path, &bytes, &size));
    assert_ok(dazzle_ini_parse(&host, path, bytes, size, &parsed));
    assert_int_equal(recorder.count, 0);
    assert_string_equal(w3dr_flare_keys()->name, "FlareLocation");
    w3dr_dazzle_type copy = lamp();
    w3dr_dazzle_key_copy(&w3dr_dazzle_type_keys()[6], &copy, &type);
    assert_near(copy.direction.y, -1, 0);
    for (const w3dr_dazzle_key *key = w3dr_dazzle_type_keys(); key->name; key++)
        assert_true(w3dr_dazzle_key_same(key, &type, parsed.types));
    assert_string_equal(parsed.lensflares->texture, "lens.tga");
    assert_int_equal(parsed.lensflares->flare_count, 2);
    assert_memory_equal(parsed.lensflares->flares, flares, sizeof flares);
    arena_free(&parsed.arena);
    memory_free(&host, bytes);
}

TEST(a_failed_save_leaves_the_file_alone) {
    static const char text[] = "[Dazzles_List]\n0=LAMP\n[LAMP]\nRadius=1\n";
    w3dr_dazzle_type type = lamp();
    type.glare_area = 1;
    strcpy(type.halo_texture, "a;b.tga");
    write_file(text);
    assert_int_equal(save(&type), W3DR_ERROR_ARGUMENT);
    assert_file_is(text);

    type.halo_texture[1] = '_';
    for (uint64_t n = 1;; n++) {
        recorder = (struct recorder){.fail_at = n};
        w3dr_result result = save(&type);
        if (result == W3DR_OK)
            break;
        assert_int_equal(result, W3DR_ERROR_MEMORY);
        recorder.fail_at = 0;
        assert_file_is(text);
    }

    write_file("\xFF\xFE[");
    assert_int_equal(save(&type), W3DR_ERROR_BAD_FILE);
    assert_int_equal(recorded(&recorder, "cannot-write", "UTF-8"), 1);
    assert_file_is("\xFF\xFE[");
}

TEST_GROUP(dazzle_edit) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_edited_values_change),
        cmocka_unit_test(new_keys_end_their_section_with_the_files_line_end),
        cmocka_unit_test(a_key_that_is_empty_or_in_the_wrong_case_is_reused),
        cmocka_unit_test(a_new_type_is_listed_under_a_free_number),
        cmocka_unit_test(a_file_without_a_list_keeps_all_of_its_types),
        cmocka_unit_test(a_new_file_reads_back_the_same),
        cmocka_unit_test(a_failed_save_leaves_the_file_alone),
    };
    return cmocka_run_group_tests(tests, NULL, remove_file);
}
