/* A call on resources or lists with a bad argument says why, once, and changes nothing. */
#include "support/made.h"

static struct stage *stage;

static void check_refused(w3dr_result result, w3dr_result wanted, int line) {
    if (result != wanted || stage->recorder.errors != 1)
        fail_msg("line %d gives %s, with %u errors", line, w3dr_result_text(result),
                 stage->recorder.errors);
    stage->recorder.count = stage->recorder.errors = 0;
}

#define BAD(call) check_refused(call, W3DR_ERROR_ARGUMENT, __LINE__)
#define STALE(call) check_refused(call, W3DR_ERROR_STALE_HANDLE, __LINE__)
#define OVER(call) check_refused(call, W3DR_ERROR_LIMIT, __LINE__)

static const uint8_t texel[4] = {1, 2, 3, 4};
static const w3dr_transform not_finite = {{{NAN}}};

TEST(textures_and_materials) {
    stage = OPEN_NULL_STAGE();
    w3dr_assets *assets = stage->assets;
    w3dr_texture texture = make_texture(stage, 1, 1, (const uint32_t[]){7});
    w3dr_material material = make_glow(stage, RED);
    w3dr_texture made = {0};
    uint32_t read = 0;
    size_t bytes = stage->recorder.bytes_in_use;
    BAD(w3dr_texture_create(assets, NULL, &made));
    BAD(w3dr_texture_create(assets, &(w3dr_texture_desc){0, 1}, &made));
    BAD(w3dr_texture_create(assets, &(w3dr_texture_desc){1, 1, texel, true}, &made));
    BAD(w3dr_texture_create(assets, &(w3dr_texture_desc){1, 1, .reserved = {1}}, &made));
    OVER(w3dr_texture_create(assets, &(w3dr_texture_desc){1, UINT32_MAX}, &made));
    BAD(w3dr_texture_find(assets, NULL, &made));
    BAD(w3dr_texture_update(assets, texture, &(w3dr_rectangle){1, 0, 1, 1}, texel));
    BAD(w3dr_texture_update(assets, texture, &(w3dr_rectangle){INT32_MAX, 0, INT32_MAX, 1}, texel));
    BAD(w3dr_texture_update(assets, texture, NULL, NULL));
    BAD(w3dr_texture_read(assets, texture, NULL, (uint8_t *)&read, 3));
    STALE(w3dr_texture_update(assets, (w3dr_texture){material.index, material.generation}, NULL,
                              texel));
    STALE(w3dr_texture_set_sampling(assets, made, &(w3dr_sampling){0}));
    BAD(w3dr_material_set(assets, material, &(w3dr_material_desc){.sort_level = 33}));
    BAD(w3dr_material_set(assets, material, &(w3dr_material_desc){.shading.blend = 9}));
    BAD(w3dr_material_set(assets, material, &(w3dr_material_desc){.uv_per_second = {NAN}}));
    BAD(w3dr_material_set_colors(assets, material, &(w3dr_material_colors){.opacity = INFINITY}));
    STALE(w3dr_material_create(assets, &(w3dr_material_desc){{99999, 1}}, &material));
    assert_int_equal(stage->recorder.bytes_in_use, bytes);
    assert_true(made.index == 0 && made.generation == 0);
    assert_ok(w3dr_texture_read(assets, texture, NULL, (uint8_t *)&read, 4));
    assert_int_equal(read, 7);
    assert_ok(w3dr_texture_release(assets, texture));
    STALE(w3dr_texture_release(assets, texture));
}

TEST(meshes_models_and_objects) {
    stage = OPEN_NULL_STAGE();
    w3dr_assets *assets = stage->assets;
    w3dr_scene *scene = stage->scene;
    w3dr_mesh_vertex corners[4];
    square_corners(1, corners);
    w3dr_model square = make_square(stage, 1, (w3dr_material){0});
    w3dr_model made;
    w3dr_object object;
    w3dr_hit hit;
    assert_ok(w3dr_object_create_from_model(scene, square, &object));
    size_t bytes = stage->recorder.bytes_in_use;
    BAD(w3dr_mesh_create(assets, &(w3dr_mesh_desc){NULL, corners, 4}, &made));
    BAD(w3dr_mesh_create(assets, &(w3dr_mesh_desc){NULL, corners, 0}, &made));
    BAD(w3dr_mesh_create(assets, &(w3dr_mesh_desc){NULL, corners, 4, (uint32_t[]){0, 1, 4}, 3},
                         &made));
    OVER(w3dr_mesh_create(assets, &(w3dr_mesh_desc){NULL, corners, UINT32_MAX}, &made));
    BAD(w3dr_mesh_update(assets, square, UINT32_MAX, 2, corners));
    corners[0].position.x = 50;
    corners[2].normal.y = NAN;
    BAD(w3dr_mesh_update(assets, square, 0, 4, corners));
    BAD(w3dr_mesh_create(assets, &(w3dr_mesh_desc){NULL, corners, 3}, &made));
    BAD(w3dr_model_create(assets, &(w3dr_model_desc){NULL, &(w3dr_bone_desc){NULL, 1}, 1}, &made));
    BAD(w3dr_model_create(
        assets, &(w3dr_model_desc){NULL, &(w3dr_bone_desc){NULL, 0, not_finite}, 1}, &made));
    BAD(w3dr_model_create(assets, &(w3dr_model_desc){.parts = &(w3dr_part_desc){square, 1}, 1},
                          &made));
    STALE(w3dr_model_create(assets, &(w3dr_model_desc){.parts = &(w3dr_part_desc){{0}}, 1}, &made));
    BAD(w3dr_object_set_scale(scene, object, 0));
    BAD(w3dr_object_set_scale(scene, object, NAN));
    BAD(w3dr_object_set_part(scene, object, &(w3dr_part_state){1}));
    BAD(w3dr_object_set_part(scene, object, &(w3dr_part_state){0, 32}));
    BAD(w3dr_object_set_part(scene, object, &(w3dr_part_state){0, .surface = 2}));
    BAD(w3dr_object_set_part(
        scene, object, &(w3dr_part_state){0, W3DR_PART_HIDDEN | W3DR_PART_UV_OFFSET, true, {NAN}}));
    BAD(w3dr_object_reset_part(scene, object, 1, 0));
    STALE(w3dr_object_clone(scene, (w3dr_object){0}, &object));
    BAD(w3dr_scene_cast_ray(scene, &(w3dr_ray){{NAN}}, &hit));
    BAD(w3dr_scene_set_light_rule(scene, (w3dr_light_rule)3));
    STALE(w3dr_afterglow_release(assets, (w3dr_afterglow){0}));
    assert_int_equal(stage->recorder.bytes_in_use, bytes);
    w3dr_object_info info;
    assert_ok(w3dr_object_get_info(scene, object, &info));
    assert_near(info.bounds.max.x, 1, 1e-6);
}

TEST(a_list_goes_on_without_them) {
    stage = OPEN_NULL_STAGE();
    w3dr_model square = make_square(stage, 1, (w3dr_material){0});
    w3dr_texture plain = make_texture(stage, 1, 1, (const uint32_t[]){7});
    w3dr_camera camera = stage->frame.camera;
    w3dr_transform here = at(0, 0, 0);
    w3dr_vertex vertices[3] = {0};
    BAD(w3dr_view_end(stage->view));
    w3dr_draw_list *list = stage_begin(stage);
    BAD(w3dr_view_begin(stage->view, NULL, &list));
    BAD(w3dr_view_resize(stage->view, 8, 8));
    BAD(w3dr_assets_trim(stage->assets));
    BAD(w3dr_assets_reload(stage->assets, NULL));
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){0}));
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){{camera.eye, .orthographic = true}}));
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){camera, plain}));
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){camera, .viewport = {0, 0, 8, -8}}));
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){camera, .min_depth = 0.5F}));
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){camera, .fog_end = NAN}));
    BAD(w3dr_draw_light(list, &(w3dr_light_desc){.outer_radius = -1}));
    BAD(w3dr_draw_flush(list, 64));
    BAD(w3dr_draw_shroud(list, NULL));
    STALE(w3dr_draw_shroud(list, &(w3dr_shroud_desc){.cell_size = 1}));
    BAD(w3dr_draw_shroud(list, &(w3dr_shroud_desc){plain}));
    BAD(w3dr_draw_shroud(list, &(w3dr_shroud_desc){plain, NAN, 0, 1}));
    BAD(w3dr_draw_shroud(list, &(w3dr_shroud_desc){plain, 0, 0, 1, 2}));
    STALE(w3dr_draw_model(list, &(w3dr_instance_desc){0}));
    BAD(w3dr_draw_model(list, &(w3dr_instance_desc){square, not_finite}));
    BAD(w3dr_draw_model(list, &(w3dr_instance_desc){square, here, .weight = 2}));
    STALE(w3dr_draw_model(
        list,
        &(w3dr_instance_desc){square, here, .animations = {{square.index, square.generation}}}));
    BAD(w3dr_draw_model(
        list, &(w3dr_instance_desc){square, here, .controls = &(w3dr_bone_control){1}, 1}));
    BAD(w3dr_draw_model(list, &(w3dr_instance_desc){square, here, .style.fade = NAN}));
    BAD(w3dr_draw_model(
        list,
        &(w3dr_instance_desc){square, here, .style.lighting = &(w3dr_lighting){.light_count = 5}}));
    BAD(w3dr_draw_model(list, &(w3dr_instance_desc){square, here, .style.part_count = 1}));
    STALE(w3dr_draw_object(list, stage->scene, (w3dr_object){0}, NULL));
    BAD(w3dr_draw_scene(list, NULL, 0));
    BAD(w3dr_draw_scene(list, stage->scene, 32));
    BAD(w3dr_draw_triangles(list, &(w3dr_triangles_desc){vertices, 3, (uint32_t[]){0, 1, 3}, 3}));
    vertices[2].v = INFINITY;
    BAD(w3dr_draw_triangles(list, &(w3dr_triangles_desc){vertices, 3}));
    BAD(w3dr_draw_sprites(list, &(w3dr_sprites_desc){&(w3dr_sprite){.size = NAN}, 1}));
    BAD(w3dr_draw_sprites(list,
                          &(w3dr_sprites_desc){&(w3dr_sprite){.cell = 4}, 1, .atlas_side = 2}));
    BAD(w3dr_draw_sprites(list,
                          &(w3dr_sprites_desc){&(w3dr_sprite){.cell = 1}, 1, .atlas_side = 1}));
    OVER(w3dr_draw_sprites(list, &(w3dr_sprites_desc){&(w3dr_sprite){.size = 1}, UINT32_MAX}));
    BAD(w3dr_draw_ribbon(list, &(w3dr_ribbon_desc){NULL, 2}));
    BAD(w3dr_draw_dazzle(list, &(w3dr_dazzle_desc){NULL, here}));
    STALE(w3dr_draw_dazzle(list, &(w3dr_dazzle_desc){"LAMP", here, .afterglow = {5, 5}}));
    BAD(w3dr_draw_2d(list, &(w3dr_2d_desc){(w3dr_overlay_vertex[3]){{NAN}}, 3}));
    BAD(w3dr_draw_clear(list, plain, W3DR_CLEAR_ALL, (w3dr_color){0}, 1));
    draw_model_at(list, square, 0, 0, 0); /* into the pass that is still open */
    draw_box_2d(list, (w3dr_rectangle){0, 0, 4, 4}, 0, (w3dr_2d_desc){0});
    BAD(w3dr_draw_flush(list, 0));
    stage_end(stage);
    assert_int_equal(stage->stats.triangles, 4);
    BAD(w3dr_draw_pass(list, &(w3dr_pass_desc){camera}));
}

TEST(a_scenes_shroud) {
    stage = OPEN_NULL_STAGE();
    w3dr_scene *scene = stage->scene;
    const uint8_t cells[] = {W3DR_CELL_CLEAR, 3};
    w3dr_object object;
    assert_ok(
        w3dr_object_create_from_model(scene, make_square(stage, 1, (w3dr_material){0}), &object));
    size_t bytes = stage->recorder.bytes_in_use;
    BAD(w3dr_scene_set_shroud(scene, &(w3dr_cells_desc){NULL, 1, 1}));
    BAD(w3dr_scene_set_shroud(scene, &(w3dr_cells_desc){cells, 1, 0}));
    BAD(w3dr_scene_set_shroud(scene, &(w3dr_cells_desc){cells, 2, 1}));
    BAD(w3dr_scene_set_shroud(scene, &(w3dr_cells_desc){cells, 1, 1, -1}));
    BAD(w3dr_scene_set_shroud(scene, &(w3dr_cells_desc){cells, 1, 1, 1, NAN}));
    OVER(w3dr_scene_set_shroud(scene, &(w3dr_cells_desc){cells, 1, UINT32_MAX}));
    BAD(w3dr_object_set_shroud_rule(scene, object, (w3dr_shroud_rule)5, 0));
    BAD(w3dr_object_set_shroud_rule(scene, object, W3DR_SHROUD_PROP, NAN));
    STALE(w3dr_object_set_shroud_rule(scene, (w3dr_object){0}, W3DR_SHROUD_PROP, 0));
    assert_int_equal(stage->recorder.bytes_in_use, bytes);
}

TEST_GROUP(bad_calls) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_and_materials),
        cmocka_unit_test(meshes_models_and_objects),
        cmocka_unit_test(a_list_goes_on_without_them),
        cmocka_unit_test(a_scenes_shroud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
