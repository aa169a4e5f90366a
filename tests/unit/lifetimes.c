/* What a game that runs all day needs: nothing grows, and a change costs only what depends on it.
 */
#include "support/landscape.h"
#include "support/made.h"

#include <stdio.h>

static void add_textured_panel(struct stage *stage, const char *name, float half_size) {
    char texture[32];
    char file_name[32];
    char animation[64];
    char part[64];
    snprintf(texture, sizeof texture, "%s.tga", name);
    snprintf(file_name, sizeof file_name, "%s.w3d", name);
    snprintf(animation, sizeof animation, "%s.%s", name, name);
    snprintf(part, sizeof part, "%s.SKIN", name);
    struct forge_mesh mesh = glowing_panel(part, ORIGIN, half_size, WHITE);
    mesh.passes[0].stages[0].texture = texture;
    struct bytes file = {0};
    put_hierarchy(&file, name, PIVOTS({"BONE", 0}));
    put_raw_animation(&file, animation, 2, 10, CHANNELS({1, W3D_CHANNEL_X, (const float[]){0, 1}}));
    put_mesh(&file, &mesh);
    put_hlod(&file, &(struct forge_hlod){name, .levels[0] = ENTRIES({part, 1})});
    stage_add_file(stage, file_name, &file);
    stage_add_plain_texture(stage, texture, UINT32_MAX);
}

TEST(eight_hundred_models_in_turn_leave_what_a_few_do) {
    struct stage *stage = OPEN_NULL_STAGE();
    char name[16];
    for (int i = 0; i < 800; i++) {
        snprintf(name, sizeof name, "M%03d", i);
        add_textured_panel(stage, name, 4);
    }
    size_t bytes = 0;
    uint64_t gpu_objects = 0;
    for (int i = 0; i < 800; i++) {
        snprintf(name, sizeof name, "M%03d", i);
        w3dr_object object = stage_place(stage, name, ORIGIN);
        assert_ok(w3dr_object_play(stage->scene, object, &(w3dr_animation_desc){name}));
        stage_draw(stage);
        assert_int_equal(stage->stats.triangles, 2);
        assert_ok(w3dr_object_destroy(stage->scene, object));
        assert_ok(w3dr_assets_trim(stage->assets));
        assert_ok(w3dr_renderer_wait(stage->renderer));
        w3dr_renderer_get_stats(stage->renderer, &stage->stats);
        if (i == 4) {
            bytes = stage->recorder.bytes_in_use;
            gpu_objects = stage->stats.gpu_objects_alive;
        }
    }
    assert_int_equal(stage->recorder.bytes_in_use, bytes);
    assert_int_equal(stage->stats.gpu_objects_alive, gpu_objects);
}

TEST(a_trim_keeps_what_is_in_use) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_textured_panel(stage, "USED", 4);
    add_textured_panel(stage, "HELD", 4);
    w3dr_model held;
    assert_ok(w3dr_object_play(stage->scene, stage_place(stage, "USED", ORIGIN),
                               &(w3dr_animation_desc){"USED"}));
    assert_ok(w3dr_model_find(stage->assets, "HELD", &held));
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(w3dr_assets_trim(stage->assets));
        w3dr_draw_list *list = stage_begin(stage);
        assert_ok(w3dr_draw_scene(list, stage->scene, 0));
        draw_model_at(list, held, 0, 0, 0);
        stage_end(stage);
        assert_int_equal(stage->stats.triangles, 4);
    }
    assert_int_equal(stage->stats.gpu_objects_created, 0);
    assert_ok(w3dr_model_release(stage->assets, held));
}

TEST(a_reload_rebuilds_only_what_depends_on_the_file) {
    struct stage *stage = open_landscape(OPEN_NULL_STAGE());
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    add_textured_panel(stage, "EDITED", 4);
    add_textured_panel(stage, "OTHER", 4);
    w3dr_object edited = stage_place(stage, "EDITED", (vec3){160, 160, 20});
    stage_place(stage, "OTHER", (vec3){160, 160, 20});
    stage_draw(stage);
    uint64_t unmarked = stage->stats.triangles;
    assert_ok(w3dr_map_add_scorch(stage->scene, 160, 160, 20, 0));
    stage_draw(stage);
    uint64_t marked = stage->stats.triangles;
    assert_true(marked > unmarked);

    w3dr_object_info info;
    add_textured_panel(stage, "EDITED", 8);
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    stage_draw(stage);
    assert_ok(w3dr_object_get_info(stage->scene, edited, &info));
    assert_near(info.rest_bounds.max.x, 8, 1e-6);
    assert_in_range(stage->stats.gpu_objects_created, 2, 3); /* two buffers, and its texture */

    uint64_t revision = w3dr_assets_game_revision(stage->assets);
    stage_add_text(stage, "Data/INI/GameData.ini", "GameData\n UseCloudMap = No\nEnd\n");
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    assert_int_not_equal(w3dr_assets_game_revision(stage->assets), revision);
    stage_draw(stage);
    assert_true(stage->stats.gpu_objects_created > 3);
    assert_int_equal(stage->stats.triangles, marked);
}

TEST(two_scenes_through_one_view_make_nothing_in_a_steady_frame) {
    struct stage *stage = open_landscape(OPEN_NULL_STAGE());
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    add_lamp_type(stage, "LAMP");
    place_dazzle(stage, "LAMP", (vec3){160, 160, 250});
    w3dr_scene *scenes[2] = {stage->scene};
    assert_ok(w3dr_scene_create(stage->assets, NULL, &scenes[1]));
    assert_ok(w3dr_scene_set_map(scenes[1], &(w3dr_map_desc){LANDSCAPE_MAP}));
    stage->frame.look = W3DR_LOOK_ENHANCED;
    uint64_t allocations = 0;
    for (int frame = 0; frame < 8; frame++) {
        stage->frame.scene = scenes[frame % 2];
        stage_draw(stage);
        if (frame < 4)
            allocations = stage->recorder.allocations;
        else
            assert_int_equal(stage->stats.gpu_objects_created, 0);
    }
    assert_int_equal(stage->recorder.allocations, allocations);
    w3dr_scene_destroy(scenes[1]);
}

TEST(a_texture_is_decoded_from_memory) {
    struct stage *stage = OPEN_NULL_STAGE();
    struct bytes file = {0};
    uint32_t texels[2] = {RGBA(1, 2, 3, 4), RGBA(5, 6, 7, 8)};
    uint32_t read[2];
    w3dr_texture texture;
    put_tga(&file, 2, 1, texels);
    assert_int_equal(w3dr_texture_decode(stage->assets, "cut.tga", file.data, 20, &texture),
                     W3DR_ERROR_BAD_FILE);
    assert_ok(w3dr_texture_decode(stage->assets, "whole.tga", file.data, file.size, &texture));
    assert_ok(w3dr_texture_read(stage->assets, texture, NULL, (uint8_t *)read, sizeof read));
    assert_memory_equal(read, texels, sizeof texels);
    bytes_free(&file);
}

TEST(a_missing_texture_takes_the_hosts_colour) {
    w3dr_assets *assets;
    w3dr_texture texture;
    static uint32_t texels[256 * 256];
    assert_ok(w3dr_assets_create(NULL, &assets));
    w3dr_assets_set_missing_color(assets, (w3dr_color){0, 1, 0.2F});
    assert_ok(w3dr_texture_find(assets, "lost.tga", &texture));
    assert_ok(w3dr_texture_read(assets, texture, NULL, (uint8_t *)texels, sizeof texels));
    assert_int_equal(texels[0] & 0xFFFFFF, RGBA(0, 255, 51, 0));
    w3dr_assets_destroy(assets);
}

TEST(a_change_of_shading_rebuilds_only_the_models_that_hold_it) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_material changed = make_glow(stage, RED);
    w3dr_model squares[20];
    for (size_t i = 0; i < COUNT_OF(squares); i++)
        squares[i] = make_square(stage, 4, i ? make_glow(stage, RED) : changed);
    const w3dr_material_desc changes[] = {
        {.sort_level = 0}, {.sort_level = 1}, {.sort_level = 1, .shading.depth_write = W3DR_OFF}};
    uint64_t created[COUNT_OF(changes)];
    for (size_t frame = 0; frame < COUNT_OF(changes); frame++) {
        assert_ok(w3dr_material_set(stage->assets, changed, &changes[frame]));
        w3dr_draw_list *list = stage_begin(stage);
        for (size_t i = 0; i < COUNT_OF(squares); i++)
            draw_model_at(list, squares[i], 0, 0, 0);
        stage_end(stage);
        created[frame] = stage->stats.gpu_objects_created;
    }
    assert_int_equal(created[1], 2);   /* its two buffers */
    assert_in_range(created[2], 0, 1); /* a pipeline, unless an earlier test made it */
}

TEST(what_is_released_goes_though_two_views_always_overlap) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_view *views[2] = {stage->view};
    w3dr_draw_list *list;
    assert_ok(w3dr_view_create(stage->renderer, &(w3dr_view_desc){8, 8}, &views[1]));
    assert_ok(w3dr_view_begin(views[1], NULL, &list));
    size_t bytes = 0;
    uint64_t gpu_objects = 0;
    for (int frame = 0; frame < 40; frame++) {
        w3dr_texture texture = make_texture(stage, 64, 64, NULL);
        w3dr_material material = make_material(stage, (w3dr_material_desc){texture});
        w3dr_model square = make_square(stage, 4, material);
        w3dr_pass_desc pass = stage_pass(stage);
        assert_ok(w3dr_view_begin(views[frame % 2], NULL, &list));
        assert_ok(w3dr_draw_pass(list, &pass));
        draw_model_at(list, square, 0, 0, 0);
        assert_ok(w3dr_texture_release(stage->assets, texture));
        assert_ok(w3dr_material_release(stage->assets, material));
        assert_ok(w3dr_model_release(stage->assets, square));
        assert_ok(w3dr_view_end(views[1 - frame % 2]));
        w3dr_renderer_get_stats(stage->renderer, &stage->stats);
        assert_int_equal(stage->stats.triangles, frame ? 2 : 0);
        if (frame == 9) {
            bytes = stage->recorder.bytes_in_use;
            gpu_objects = stage->stats.gpu_objects_alive;
        }
    }
    size_t bytes_at_end = stage->recorder.bytes_in_use;
    w3dr_view_destroy(views[1]);
    assert_int_equal(stage->stats.gpu_objects_alive, gpu_objects);
    assert_int_equal(bytes_at_end, bytes);
}

TEST_GROUP(lifetimes) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_hundred_models_in_turn_leave_what_a_few_do),
        cmocka_unit_test(a_trim_keeps_what_is_in_use),
        cmocka_unit_test(a_reload_rebuilds_only_what_depends_on_the_file),
        cmocka_unit_test(two_scenes_through_one_view_make_nothing_in_a_steady_frame),
        cmocka_unit_test(a_texture_is_decoded_from_memory),
        cmocka_unit_test(a_missing_texture_takes_the_hosts_colour),
        cmocka_unit_test(a_change_of_shading_rebuilds_only_the_models_that_hold_it),
        cmocka_unit_test(what_is_released_goes_though_two_views_always_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
