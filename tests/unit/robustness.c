/* Limits, cycles, unsafe names, stale handles and long runs. fuzz/ has the damaged files. */
#include "base/disk.h"
#include "forge/archive_writer.h"
#include "forge/map_writer.h"
#include "forge/w3d_effects_writer.h"
#include "formats/image.h"
#include "support/stage.h"

#include <stdio.h>

static struct bytes panel_file(const char *name, const char *texture) {
    struct bytes file = {0};
    put_mesh(&file, &(struct forge_mesh){name, panel_shape((vec3){0, 0, 0}, 4, 4),
                                         .passes = {{.stages = {{texture}}}}});
    return file;
}

static void add(w3dr_assets *assets, const char *name, struct bytes file) {
    w3dr_assets_add_file(assets, name, file.data, file.size);
    bytes_free(&file);
}

/* A chain of models, each of which holds the next one twice. */
static struct bytes doubling_models(int levels) {
    struct bytes file = {0};
    for (int i = 0; i < levels; i++) {
        char names[2][16];
        snprintf(names[0], sizeof names[0], i ? "M%d" : "M", i);
        snprintf(names[1], sizeof names[1], i + 1 < levels ? "M%d" : "NULL", i + 1);
        put_hlod(&file,
                 &(struct forge_hlod){names[0], "", .levels = {ENTRIES({names[1]}, {names[1]})}});
    }
    return file;
}

/* Does a little of everything, all of which is sound. Gives how often `name` was the complaint. */
static uint32_t refusals_under(w3dr_limits limits, const char *name) {
    static struct recorder recorder;
    recorder = (struct recorder){0};
    w3dr_assets_desc desc = {recorder_public_host(&recorder)};
    desc.host.limits = limits;
    w3dr_assets *assets;
    w3dr_scene *scene;
    w3dr_renderer *renderer;
    w3dr_view *view = NULL;
    w3dr_object object;
    assert_ok(w3dr_assets_create(&desc, &assets));
    assert_ok(w3dr_scene_create(assets, NULL, &scene));
    assert_ok(w3dr_renderer_create(assets, &(w3dr_renderer_desc){W3DR_BACKEND_NULL}, &renderer));

    struct bytes texture = {0};
    put_tga(&texture, 8, 1, (uint32_t[8]){0});
    add(assets, "paint.tga", texture);
    add(assets, "panel.w3d", panel_file("PANEL", "paint.tga"));
    add(assets, "m.w3d", doubling_models(4));
    struct map_draft map = map_draft_new(8, 8, 0, "Grass");
    map.wrapper = MAP_REFPACK;
    add(assets, "isle.map", map_write(&map));
    map_draft_free(&map);
    w3dr_object_create(scene, "PANEL", &object);
    w3dr_object_create(scene, "M", &object);
    w3dr_scene_set_map(scene, &(w3dr_map_desc){"isle.map"});
    w3dr_scene_advance(scene, 100);
    w3dr_view_create(renderer, &(w3dr_view_desc){8, 8}, &view);

    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    w3dr_scene_destroy(scene);
    w3dr_assets_destroy(assets);
    assert_int_equal(recorder.bytes_in_use, 0);
    return recorded(&recorder, "over-limit", name) + recorded(&recorder, "bad-texture", name);
}

#define assert_refusal_names(limit, value)                                                         \
    assert_true(refusals_under((w3dr_limits){.limit = (value)}, "'" #limit "'") > 0)

TEST(each_limit_can_be_lowered_and_its_refusal_names_it) {
    assert_int_equal(refusals_under((w3dr_limits){0}, ""), 0);
    assert_refusal_names(file_bytes, 100);
    assert_refusal_names(unpacked_bytes, 100);
    assert_refusal_names(elements, 3);
    assert_refusal_names(model_parts, 8);
    assert_refusal_names(texture_side, 7);
    assert_refusal_names(picture_side, 7);
    assert_refusal_names(map_side, 7);
    assert_refusal_names(nesting, 2);
    assert_refusal_names(advance_ms, 99);
    assert_refusal_names(advance_steps, 2);
}

TEST(small_files_that_promise_much_are_refused_in_little_memory) {
    struct stage *stage = OPEN_NULL_STAGE();
    size_t before = stage->recorder.peak_bytes = stage->recorder.bytes_in_use;
    w3dr_object object;
    add(stage->assets, "m.w3d", doubling_models(30));
    assert_int_equal(w3dr_object_create(stage->scene, "M", &object), W3DR_ERROR_LIMIT);

    struct bytes file = panel_file("VAST", NULL);
    patch_u32(&file, 16 + 44, 2000000); /* vertices */
    add(stage->assets, "vast.w3d", file);
    w3dr_object_create(stage->scene, "VAST", &object);

    file = (struct bytes){0};
    put_field(&file, "EAR", 4);
    put_u32(&file, 250 << 20);
    put_bytes(&file, "\x90\xFB\x0F\xA0\x00\x00\xFC", 7);
    add(stage->assets, "bomb.map", file);
    assert_int_equal(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){"bomb.map"}),
                     W3DR_ERROR_BAD_FILE);

    file = (struct bytes){0};
    put_tga(&file, 1, 1, (uint32_t[]){0});
    patch_u32(&file, 12, 8000 << 16 | 8000);
    add(stage->assets, "vast.tga", file);
    add(stage->assets, "panel.w3d", panel_file("PANEL", "vast.tga"));
    stage_place(stage, "PANEL", (vec3){0, 0, 0});
    assert_int_equal(recorded(&stage->recorder, "bad-texture", ""), 1);
    assert_true(stage->recorder.peak_bytes - before < 8 << 20);
}

TEST(what_would_harm_the_picture_decoder_is_refused) {
    char png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\4\0\0\0\4\10\6\0\0\0crc.\x41\0\0\0IDAT";
    struct recorder *recorder = &OPEN_NULL_STAGE()->recorder;
    struct host host = recorder_host(recorder);
    struct image image;
    assert_int_equal(image_parse(&host, "a.png", (const uint8_t *)png, sizeof png, &image),
                     W3DR_ERROR_LIMIT);
    assert_int_equal(recorded(recorder, "over-limit", "'unpacked_bytes'"), 1);
    png[33] = 0; /* the length of the pixels */
    assert_int_equal(image_parse(&host, "a.png", (const uint8_t *)png, sizeof png, &image),
                     W3DR_ERROR_BAD_FILE);
    assert_int_equal(image_parse(&host, "a.tga", (const uint8_t *)"\xFF\xD8\xFF\xC4", 4, &image),
                     W3DR_ERROR_UNSUPPORTED);
}

TEST(cycles_are_errors) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_object object;
    struct bytes file = {0};
    put_hlod(&file, &(struct forge_hlod){"SELF", "", .levels = {ENTRIES({"SELF"})}});
    stage_add_file(stage, "self.w3d", &file);
    assert_int_equal(w3dr_object_create(stage->scene, "SELF", &object), W3DR_ERROR_BAD_FILE);

    put_hierarchy(&file, "KNOT", PIVOTS({"A", 2}, {"B", 1}));
    stage_add_file(stage, "knot.w3d", &file);
    assert_int_equal(w3dr_assets_load(stage->assets, "knot.w3d", NULL), W3DR_ERROR_BAD_FILE);

    stage_add_text(
        stage, "Data/INI/Object/Heir.ini",
        "ObjectReskin Heir Heir\nEnd\nObjectReskin Hen Egg\nEnd\nObjectReskin Egg Hen\nEnd\n");
    w3dr_object_create_from_template(stage->scene, "Heir", &object);
    assert_int_equal(recorded(&stage->recorder, "cycle", ""), 4);

    add(stage->assets, "panel.w3d", panel_file("PANEL", NULL));
    w3dr_object first = stage_place(stage, "PANEL", (vec3){0, 0, 0});
    w3dr_object second = stage_place(stage, "PANEL", (vec3){0, 0, 0});
    assert_ok(w3dr_object_attach(stage->scene, second, first, 0));
    assert_int_not_equal(w3dr_object_attach(stage->scene, first, second, 0), W3DR_OK);
}

/* Changes the first letter of a word, which makes a chunk of that name unknown. */
static void misspell(struct bytes *file, const char *word) {
    for (size_t i = 0; i + strlen(word) <= file->size; i++)
        if (memcmp(file->data + i, word, strlen(word)) == 0)
            file->data[i] = '_';
}

TEST(a_map_draws_without_any_of_its_lists) {
    static const char *const lists[] = {"ObjectsList", "SidesList", "PolygonTriggers",
                                        "GlobalLighting", "WorldInfo"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        struct stage *stage = OPEN_NULL_STAGE();
        struct map_draft map = map_draft_new(8, 8, 0, "Grass");
        struct bytes file = map_write(&map);
        map_draft_free(&map);
        misspell(&file, lists[i]);
        stage_add_file(stage, "isle.map", &file);
        assert_ok(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){"isle.map"}));
        stage->frame.camera = w3dr_camera_over_map(stage->scene, 1);
        stage_draw(stage);
        assert_true(stage->stats.triangles > 0);
    }
}

static void write_file(const char *path, struct bytes file) {
    struct host host = host_with_defaults(NULL);
    assert_ok(disk_make_folders_for(&host, path));
    assert_ok(disk_write(&host, path, file.data, file.size));
    bytes_free(&file);
}

static void count_name(void *user, const char *name) {
    assert_null(strstr(name, ".."));
    ++*(uint32_t *)user;
}

TEST(no_name_in_a_file_leads_out_of_the_asset_path) {
    struct bytes file = {0};
    put_tga(&file, 1, 1, (uint32_t[]){0});
    write_file(scratch_path("private.tga"), file);
    char absolute[DISK_PATH_SIZE];
    assert_true(disk_full_path(scratch_path("private.tga"), absolute));
    const char *const names[] = {"../private.tga", "..\\private.tga", absolute, "\x1B[2J\xFF.tga"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_file(scratch_path("mod/spy.w3d"), panel_file("SPY", names[i]));
        struct stage *stage = OPEN_NULL_STAGE();
        assert_ok(w3dr_assets_add_path(stage->assets, scratch_path("mod")));
        stage_place(stage, "SPY", (vec3){0, 0, 0});
        assert_int_equal(recorded(&stage->recorder, "missing-texture", ""), 1);
        assert_int_equal(recorded(&stage->recorder, "missing-texture", "\x1B"), 0);
    }
}

TEST(archives_give_back_what_was_put_in_but_for_unsafe_names) {
    struct bytes panel = panel_file("PANEL", NULL);
    const struct forge_member members[] = {{"..\\up.w3d", "x", 1},
                                           {"/root.w3d", "x", 1},
                                           {"Art\\W3D\\Panel.w3d", panel.data, panel.size},
                                           {"C:\\drive.w3d", "x", 1},
                                           {"a/../../b.w3d", "x", 1}};
    for (int mix = 0; mix < 2; mix++) {
        write_file(scratch_path("mod.big"),
                   (mix ? mix_write : big_write)(members, COUNT_OF(members)));
        struct stage *stage = OPEN_NULL_STAGE();
        assert_ok(w3dr_assets_add_path(stage->assets, scratch_path("mod.big")));
        assert_int_equal(recorded(&stage->recorder, "unsafe-name", ""), 4);
        uint32_t count = 0;
        assert_ok(w3dr_assets_list(stage->assets, ".w3d", count_name, &count));
        assert_int_equal(count, 1);
        stage_place(stage, "PANEL", (vec3){0, 0, 0});
        stage_draw(stage);
        assert_int_equal(stage->stats.triangles, 2);
    }
    bytes_free(&panel);
}

static void add_moving_parts(struct stage *stage, uint32_t version) {
    struct bytes file = panel_file("CAR.BODY", "paint.tga");
    put_hierarchy(&file, "CAR", PIVOTS({"ROOF", 0, {0, 0, (float)(version % 2)}}));
    put_raw_animation(&file, "CAR.CAR", 2, 30, CHANNELS({1, W3D_CHANNEL_X, (float[]){0, 1}}));
    put_dazzle(&file, "CAR.LAMP", "DEFAULT");
    put_emitter(&file, &(struct forge_emitter){"FUMES", .lifetime = 0.1F, .bursts_per_second = 50});
    put_hlod(&file, &(struct forge_hlod){
                        "CAR", .levels = {ENTRIES({"CAR.BODY"}, {"CAR.LAMP", 1}, {"FUMES", 1})}});
    stage_add_file(stage, "car.w3d", &file);
    stage_add_plain_texture(stage, "paint.tga", version);
    stage_add_text(stage, "Dazzle.INI",
                   "[Dazzles_List]\n0=DEFAULT\n[DEFAULT]\nDazzleDirectionArea=0\n");
}

TEST(stale_handles_are_refused) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_scene *scene = stage->scene;
    add_moving_parts(stage, 0);
    w3dr_object gone = stage_place(stage, "CAR", (vec3){0, 0, 0});
    w3dr_light out = stage_add_sun(stage, (vec3){0, 0, -1}, (w3dr_color){1, 1, 1});
    w3dr_image erased;
    assert_ok(w3dr_image_create(stage->renderer, 1, 1, (uint8_t[4]){0}, &erased));
    assert_ok(w3dr_object_destroy(scene, gone));
    assert_ok(w3dr_light_destroy(scene, out));
    assert_ok(w3dr_image_destroy(stage->renderer, erased));
    w3dr_object heir = stage_place(stage, "CAR", (vec3){0, 0, 0});
    stage_add_sun(stage, (vec3){0, 0, -1}, (w3dr_color){1, 1, 1});
    assert_int_equal(heir.index, gone.index);

    const w3dr_result results[] = {
        w3dr_object_destroy(scene, gone),
        w3dr_object_destroy(scene, (w3dr_object){0}),
        w3dr_object_destroy(scene, (w3dr_object){UINT32_MAX, 1}),
        w3dr_object_get_info(scene, gone, &(w3dr_object_info){0}),
        w3dr_object_set_transform(scene, gone, &TRANSFORM_IDENTITY),
        w3dr_object_set_hidden(scene, gone, true),
        w3dr_object_set_lod(scene, gone, 0),
        w3dr_object_set_opacity(scene, gone, 1),
        w3dr_object_play(scene, gone, NULL),
        w3dr_object_control_bone(scene, gone, 0, NULL),
        w3dr_object_attach(scene, heir, gone, 0),
        w3dr_object_set_sub_object_hidden(scene, gone, "BODY", true),
        w3dr_object_set_tracks(scene, gone, NULL),
        w3dr_dazzle_set_tint(scene, gone, NULL, &(w3dr_dazzle_tint){0}),
        w3dr_light_destroy(scene, out),
        w3dr_particle_system_destroy(scene, (w3dr_particle_system){0, 1}),
        w3dr_image_destroy(stage->renderer, erased)};
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_int_equal(results[i], W3DR_ERROR_STALE_HANDLE);
    assert_ok(w3dr_object_destroy(scene, heir));
}

TEST(ten_thousand_frames_of_churn_leave_no_more_behind_than_one_thousand) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage_add_sun(stage, (vec3){0, 1, -1}, (w3dr_color){1, 1, 1});
    w3dr_object cars[8] = {0};
    size_t bytes = 0;
    uint64_t gpu_objects = 0;
    for (uint32_t frame = 0; frame <= 10000; frame++) {
        if (frame % 40 == 0) {
            add_moving_parts(stage, frame);
            assert_ok(w3dr_assets_reload(stage->assets, NULL));
        }
        w3dr_object *car = &cars[frame % COUNT_OF(cars)];
        if (car->generation)
            assert_ok(w3dr_object_destroy(stage->scene, *car));
        *car = stage_place(stage, "CAR", (vec3){(float)(frame % 8), 0, 0});
        assert_ok(w3dr_object_play(stage->scene, *car, &(w3dr_animation_desc){"CAR"}));
        assert_ok(w3dr_object_set_sub_object_hidden(stage->scene, *car, "BODY", frame % 2));
        assert_ok(w3dr_light_create(
            stage->scene, &(w3dr_light_desc){W3DR_LIGHT_GLOW, .outer_radius = 9, .fall_ms = 99},
            NULL));
        assert_ok(w3dr_scene_advance(stage->scene, 33));
        stage_draw(stage);
        if (frame == 1000) {
            bytes = stage->recorder.bytes_in_use;
            gpu_objects = stage->stats.gpu_objects_alive;
        }
    }
    assert_true(stage->stats.triangles > 8);
    assert_in_range(stage->recorder.bytes_in_use, 0, bytes);
    assert_in_range(stage->stats.gpu_objects_alive, 0, gpu_objects);
}

TEST_GROUP(robustness) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_can_be_lowered_and_its_refusal_names_it),
        cmocka_unit_test(small_files_that_promise_much_are_refused_in_little_memory),
        cmocka_unit_test(what_would_harm_the_picture_decoder_is_refused),
        cmocka_unit_test(cycles_are_errors),
        cmocka_unit_test(a_map_draws_without_any_of_its_lists),
        cmocka_unit_test(no_name_in_a_file_leads_out_of_the_asset_path),
        cmocka_unit_test(archives_give_back_what_was_put_in_but_for_unsafe_names),
        cmocka_unit_test(stale_handles_are_refused),
        cmocka_unit_test(ten_thousand_frames_of_churn_leave_no_more_behind_than_one_thousand)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
