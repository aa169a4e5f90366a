/* An application's own file system, which knows its files by their paths in the game. */
#include "base/text.h"
#include "forge/map_writer.h"
#include "forge/w3d_writer.h"
#include "support/check.h"
#include "support/game_files.h"

enum { MAP, OBJECTS, MODEL, FILE_COUNT };

static const char *const names[FILE_COUNT] = {"Maps/Test/Test.map", "Data/INI/Object/Huts.ini",
                                              "Art/W3D/hut.w3d"};

struct files {
    struct bytes contents[FILE_COUNT];
    uint64_t versions[FILE_COUNT];
    bool is_locked, lists;
    uint32_t opens, closes;
    struct recorder recorder;
    w3dr_assets *assets;
    w3dr_scene *scene;
};

static int index_of(const struct files *files, const char *name) {
    for (int i = 0; i < FILE_COUNT; i++)
        if (name_equals(name, files->lists ? names[i] : path_base_name(names[i])))
            return i;
    return -1;
}

static bool open_file(void *user, const char *name, const void **bytes, size_t *size) {
    struct files *files = user;
    int index = index_of(files, name);
    if (index < 0 || files->is_locked)
        return false;
    files->opens++;
    *bytes = files->contents[index].data;
    *size = files->contents[index].size;
    return true;
}

static void close_file(void *user, const void *bytes) {
    (void)bytes;
    ((struct files *)user)->closes++;
}

static void list_files(void *user, const char *folder, const char *extension,
                       w3dr_name_visitor visit, void *visitor) {
    (void)user, (void)folder, (void)extension;
    for (int i = 0; i < FILE_COUNT; i++)
        visit(visitor, names[i]);
}

static uint64_t stamp_file(void *user, const char *name) {
    int index = index_of(user, name);
    return index < 0 ? 0 : ((struct files *)user)->versions[index];
}

/* Every height gives a file of the same size. */
static void save_hut(struct files *files, float height) {
    bytes_free(&files->contents[MODEL]);
    files->contents[MODEL] = (struct bytes){0};
    put_mesh(&files->contents[MODEL],
             &(struct forge_mesh){"HUT", box_shape((vec3){-1, -1, 0}, (vec3){1, 1, height})});
    files->versions[MODEL]++;
}

static void open_files(struct files *files, bool lists_and_stamps) {
    *files = (struct files){.versions = {1, 1, 1}, .lists = lists_and_stamps};
    struct map_draft draft = map_draft_new(21, 21, 0, "Chalk");
    map_add_object(&draft, "Hut", 100, 100, 0);
    files->contents[MAP] = map_write(&draft);
    map_draft_free(&draft);
    put_text(&files->contents[OBJECTS], OBJECT_BLOCK("Hut", "W3DModelDraw", "Model = HUT\n", ""));
    save_hut(files, 100);
    w3dr_assets_desc desc = {.host = recorder_public_host(&files->recorder),
                             .files = {open_file, close_file, files},
                             .list_files = lists_and_stamps ? list_files : NULL,
                             .stamp_file = lists_and_stamps ? stamp_file : NULL};
    assert_ok(w3dr_assets_create(&desc, &files->assets));
    assert_ok(w3dr_scene_create(files->assets, NULL, &files->scene));
}

static void close_files(struct files *files) {
    w3dr_scene_destroy(files->scene);
    w3dr_assets_destroy(files->assets);
    for (int i = 0; i < FILE_COUNT; i++)
        bytes_free(&files->contents[i]);
    assert_int_equal(files->opens, files->closes);
    assert_int_equal(files->recorder.bytes_in_use, 0);
}

static float top_of_scene(const struct files *files) {
    w3dr_box bounds;
    assert_true(w3dr_scene_bounds(files->scene, &bounds));
    return bounds.max.z;
}

static bool reload(const struct files *files) {
    bool changed;
    assert_ok(w3dr_assets_reload(files->assets, &changed));
    return changed;
}

TEST(a_map_keeps_its_objects_and_an_idle_reload_opens_nothing) {
    static struct files files;
    open_files(&files, true);
    assert_ok(w3dr_scene_set_map(files.scene, &(w3dr_map_desc){names[MAP]}));
    assert_near(top_of_scene(&files), 110, 0.01);
    uint32_t opens = files.opens;
    assert_false(reload(&files));
    assert_int_equal(files.opens, opens);
    save_hut(&files, 200);
    assert_true(reload(&files));
    assert_near(top_of_scene(&files), 210, 0.01);
    close_files(&files);
}

TEST(without_stamps_a_change_that_keeps_the_size_is_noticed) {
    static struct files files;
    open_files(&files, false);
    w3dr_object hut;
    assert_ok(w3dr_assets_load(files.assets, "hut.w3d", NULL));
    assert_ok(w3dr_object_create(files.scene, "HUT", &hut));
    assert_false(reload(&files));
    size_t size = files.contents[MODEL].size;
    save_hut(&files, 200);
    assert_int_equal(files.contents[MODEL].size, size);
    assert_true(reload(&files));
    assert_near(top_of_scene(&files), 200, 0.01);
    close_files(&files);
}

TEST(a_save_that_was_locked_is_reported_once_and_then_loaded) {
    static struct files files;
    open_files(&files, true);
    w3dr_object hut;
    assert_ok(w3dr_object_create(files.scene, "HUT", &hut));
    save_hut(&files, 200);
    files.is_locked = true;
    assert_false(reload(&files) || reload(&files));
    assert_int_equal(recorded(&files.recorder, "cannot-read", ""), 1);
    files.is_locked = false;
    assert_true(reload(&files));
    assert_near(top_of_scene(&files), 200, 0.01);
    close_files(&files);
}

TEST(a_model_from_bytes_outlives_its_file) {
    static struct files files;
    open_files(&files, false);
    const struct bytes *model = &files.contents[MODEL];
    w3dr_file file;
    w3dr_object hut;
    assert_ok(w3dr_assets_add_file(files.assets, "lent.w3d", model->data, model->size));
    assert_ok(w3dr_assets_read_file(files.assets, "LENT.W3D", &file));
    assert_int_equal(file.size, model->size);
    assert_memory_equal(file.bytes, model->data, model->size);
    assert_string_equal(file.path, "lent.w3d");
    w3dr_assets_free_file(files.assets, &file);
    assert_ok(w3dr_assets_load(files.assets, "lent.w3d", NULL));
    assert_ok(w3dr_assets_remove_file(files.assets, "lent.w3d"));
    assert_int_equal(w3dr_assets_read_file(files.assets, "lent.w3d", &file), W3DR_ERROR_NOT_FOUND);
    assert_false(reload(&files));
    assert_ok(w3dr_object_create(files.scene, "HUT", &hut));
    assert_int_equal(files.opens, 0);
    close_files(&files);
}

TEST(bad_paths_are_refused) {
    static struct files files;
    open_files(&files, false);
    const w3dr_path bad[] = {{NULL}, {".", (w3dr_path_kind)9}, {".", .reserved[1] = 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(w3dr_assets_set_paths(files.assets, &bad[i], 1), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_assets_set_paths(files.assets, NULL, 1), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_list_files(NULL, ".", NULL, NULL), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_archive_format_of(NULL), W3DR_ARCHIVE_NONE);
    assert_ok(w3dr_assets_set_paths(files.assets, NULL, 0));
    assert_ok(w3dr_assets_focus(files.assets, NULL));
    close_files(&files);
}

TEST_GROUP(host_files) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_keeps_its_objects_and_an_idle_reload_opens_nothing),
        cmocka_unit_test(without_stamps_a_change_that_keeps_the_size_is_noticed),
        cmocka_unit_test(a_save_that_was_locked_is_reported_once_and_then_loaded),
        cmocka_unit_test(a_model_from_bytes_outlives_its_file),
        cmocka_unit_test(bad_paths_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
