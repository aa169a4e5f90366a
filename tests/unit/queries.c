/* The calls that describe things: the library, its assets, scenes, objects and lights. */
#include "support/props.h"

#include <stdio.h>

#define assert_vec3(value, wanted_x, wanted_y, wanted_z)                                           \
    assert_near(vec3_distance(value, (vec3){wanted_x, wanted_y, wanted_z}), 0, 1e-3)

TEST(the_library_names_its_version_results_and_device) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", W3DR_VERSION_MAJOR, W3DR_VERSION_MINOR,
             W3DR_VERSION_PATCH);
    assert_string_equal(w3dr_version(), version);
    for (int a = W3DR_OK; a <= W3DR_ERROR_DEVICE_LOST; a++)
        for (int b = W3DR_OK; b < a; b++)
            assert_string_not_equal(w3dr_result_text((w3dr_result)a),
                                    w3dr_result_text((w3dr_result)b));
    assert_non_null(strstr(w3dr_result_text(W3DR_ERROR_MEMORY), "memory"));
    assert_non_null(strstr(w3dr_renderer_device(OPEN_NULL_STAGE()->renderer), "ull"));
}

enum { LIST_SIZE = 64 };

static void append_name(void *list, const char *name) {
    size_t length = strlen(list);
    snprintf((char *)list + length, LIST_SIZE - length, "%s ", name);
}

TEST(animations_are_listed_by_skeleton_and_described) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    struct bytes file = {0};
    put_raw_animation(&file, "LEG.KICK", 2, 15, CHANNELS({1, W3D_CHANNEL_X, (float[]){0, 1}}));
    stage_add_file(stage, "kick.w3d", &file);
    char list[LIST_SIZE] = "";
    assert_ok(w3dr_assets_list_animations(stage->assets, "ARM", append_name, list));
    assert_true(strstr(list, "ARM.SLIDE") && strstr(list, "ARM.SWING") && !strstr(list, "KICK"));

    w3dr_animation_info info;
    assert_ok(w3dr_assets_animation_info(stage->assets, "leg.kick", &info));
    assert_int_equal(info.frame_count, 2);
    assert_near(info.frames_per_second, 15, 0);
    assert_int_equal(w3dr_assets_animation_info(stage->assets, "ARM.WAVE", &info),
                     W3DR_ERROR_NOT_FOUND);
}

TEST(dazzle_types_tell_their_file_and_lens_flares) {
    struct stage *stage = OPEN_NULL_STAGE();
    assert_null(w3dr_assets_dazzle_file(stage->assets));
    const char *path = scratch_path("queries.ini");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs("[Dazzles_List]\n0=SUN\n[Lensflares_List]\n0=RINGS\n1=STAR\n[SUN]\nRadius=2\n"
          "[RINGS]\nFlareCount=0\n[STAR]\nTextureName=star.tga\nFlareCount=1\nFlareSize1=0.25\n",
          file);
    assert_int_equal(fclose(file), 0);
    assert_ok(w3dr_assets_load_dazzles(stage->assets, path));
    assert_non_null(strstr(w3dr_assets_dazzle_file(stage->assets), "queries.ini"));

    const w3dr_lensflare *star = w3dr_assets_find_lensflare(stage->assets, "STAR");
    assert_ptr_equal(star, w3dr_assets_lensflare(stage->assets, 1));
    assert_string_equal(star->texture, "star.tga");
    assert_near(star->flares[0].size, 0.25, 0);
    assert_string_equal(w3dr_assets_lensflare(stage->assets, 0)->name, "RINGS");
    assert_null(w3dr_assets_lensflare(stage->assets, 2));
    assert_null(w3dr_assets_find_lensflare(stage->assets, "MOON"));
}

TEST(unloading_frees_models_and_keeps_their_files) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    stage_place(stage, "ARM", ORIGIN);
    assert_int_equal(w3dr_assets_unload(stage->assets), W3DR_ERROR_ARGUMENT);
    w3dr_scene_destroy(stage->scene);
    stage->scene = NULL;
    size_t loaded = stage->recorder.bytes_in_use;
    assert_ok(w3dr_assets_unload(stage->assets));
    assert_true(stage->recorder.bytes_in_use < loaded);
    stage_new_scene(stage, NULL);
    stage_place(stage, "ARM", ORIGIN);
}

TEST(a_scene_tells_its_time_and_bounds) {
    struct stage *stage = OPEN_NULL_STAGE();
    assert_ok(w3dr_scene_advance(stage->scene, 40));
    assert_ok(w3dr_scene_advance(stage->scene, 25));
    assert_int_equal(w3dr_scene_time(stage->scene), 65);
    assert_int_equal(w3dr_scene_frame_time(stage->scene), 25);

    w3dr_box bounds;
    assert_false(w3dr_scene_bounds(stage->scene, &bounds));
    add_arm(stage);
    stage_place(stage, "ARM", (vec3){0, 5, 0});
    assert_ok(
        w3dr_object_set_hidden(stage->scene, stage_place(stage, "ARM", (vec3){90, 0, 0}), true));
    assert_true(w3dr_scene_bounds(stage->scene, &bounds));
    assert_vec3(bounds.min, -2, 5, -2);
    assert_vec3(bounds.max, 18, 5, 10);
}

TEST(a_position_is_set_on_all_axes_and_keeps_the_turn) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object arm = stage_place(stage, "ARM", ORIGIN);
    w3dr_transform turned = w3dr_transform_at(ORIGIN, 90);
    assert_ok(w3dr_object_set_transform(stage->scene, arm, &turned));
    assert_ok(w3dr_object_set_position(stage->scene, arm, (vec3){1, 2, 3}));
    w3dr_bone_info hand;
    assert_ok(w3dr_object_get_bone(stage->scene, arm, 2, &hand));
    assert_vec3(transform_origin(&hand.transform), 1, 18, 3);

    w3dr_object held = stage_place(stage, "ARM", ORIGIN);
    assert_ok(w3dr_object_attach(stage->scene, held, arm, 2));
    assert_ok(w3dr_object_set_position(stage->scene, held, (vec3){10, 20, 30}));
    w3dr_object_info info;
    assert_ok(w3dr_object_get_info(stage->scene, held, &info));
    assert_vec3(transform_origin(&info.transform), -19, 28, 33);
}

TEST(parts_and_surfaces_are_described) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object arm = stage_place(stage, "ARM", (vec3){0, 0, 7});
    assert_ok(w3dr_object_set_sub_object_hidden(stage->scene, arm, "hand", true));
    w3dr_sub_object_info part;
    assert_ok(w3dr_object_get_sub_object(stage->scene, arm, 1, &part));
    assert_string_equal(part.name, "ARM.HAND");
    assert_true(part.class_id == W3DR_CLASS_MESH && part.hidden);
    assert_true(part.bone == 2 && part.triangle_count == 2 && part.surface_count == 1);
    assert_vec3(part.bounds.max, 2, 0, 2);
    assert_vec3(transform_origin(&part.transform), 16, 0, 7);
    assert_int_equal(w3dr_object_get_sub_object(stage->scene, arm, 3, &part), W3DR_ERROR_ARGUMENT);

    struct forge_mesh glow = glowing_panel("GLOW", ORIGIN, 1, WHITE);
    glow.flags = FORGE_TWO_SIDED;
    glow.passes[0].shader.blend = FORGE_ADD;
    glow.passes[0].stages[0].texture = "lost.tga";
    w3dr_object object = stage_add_mesh(stage, &glow);
    w3dr_surface_info surface;
    assert_ok(w3dr_object_get_surface(stage->scene, object, 0, 0, &surface));
    assert_string_equal(surface.textures[0], "lost.tga");
    assert_string_equal(surface.textures[1], "");
    assert_string_equal(surface.blend, "additive");
    assert_true(surface.texture_missing[0] && surface.two_sided && !surface.alpha_test);
    assert_int_equal(w3dr_object_get_surface(stage->scene, object, 0, 1, &surface),
                     W3DR_ERROR_ARGUMENT);
}

TEST(a_file_describes_its_light) {
    enum { LIGHT = 0x460, LIGHT_INFO = 0x461, FAR_RANGE = 0x464, POINT = 1 };
    struct stage *stage = OPEN_NULL_STAGE();
    struct bytes file = {0};
    size_t light = begin_chunk(&file, LIGHT);
    size_t chunk = begin_chunk(&file, LIGHT_INFO);
    put_u32(&file, POINT);
    put_u32(&file, 0);
    put_rgb(&file, BLUE);  /* ambient */
    put_rgb(&file, RED);   /* diffuse */
    put_rgb(&file, GREEN); /* specular */
    put_f32(&file, 0.5F);
    end_chunk(&file, chunk);
    chunk = begin_chunk(&file, FAR_RANGE);
    put_f32(&file, 3);
    put_f32(&file, 9);
    end_chunk(&file, chunk);
    end_wrapper(&file, light);
    stage_add_file(stage, "lamp.w3d", &file);

    w3dr_transform place = w3dr_transform_at((vec3){1, 2, 3}, 0);
    w3dr_light_desc desc;
    assert_ok(w3dr_light_from_file(stage->assets, "lamp.w3d", 0, &place, &desc));
    assert_true(desc.type == W3DR_LIGHT_POINT && desc.inner_radius == 3 && desc.outer_radius == 9);
    assert_vec3(desc.position, 1, 2, 3);
    assert_vec3(vec3_of_color(desc.color), 0.5F, 0, 0);
    assert_vec3(vec3_of_color(desc.ambient), 0, 0, 0.5F);
    assert_int_equal(w3dr_light_from_file(stage->assets, "lamp.w3d", 1, &place, &desc),
                     W3DR_ERROR_NOT_FOUND);
}

TEST_GROUP(queries) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_names_its_version_results_and_device),
        cmocka_unit_test(animations_are_listed_by_skeleton_and_described),
        cmocka_unit_test(dazzle_types_tell_their_file_and_lens_flares),
        cmocka_unit_test(unloading_frees_models_and_keeps_their_files),
        cmocka_unit_test(a_scene_tells_its_time_and_bounds),
        cmocka_unit_test(a_position_is_set_on_all_axes_and_keeps_the_turn),
        cmocka_unit_test(parts_and_surfaces_are_described),
        cmocka_unit_test(a_file_describes_its_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
