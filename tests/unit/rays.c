/* Ray casts at scenes, objects, models and the ground. */
#include "support/landscape.h"
#include "support/made.h"

static w3dr_ray ray_at(float x, float z) {
    return (w3dr_ray){{x, -100, z}, {x, 100, z}};
}

static void assert_vector(vec3 value, float x, float y, float z) {
    assert_near(vec3_distance(value, (vec3){x, y, z}), 0, 1e-3);
}

TEST(a_hit_names_the_nearest_object_and_its_part) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object far_arm = stage_place(stage, "ARM", (vec3){0, 50, 0});
    w3dr_object near_arm = stage_place(stage, "ARM", (vec3){0, 20, 0});
    w3dr_ray ray = ray_at(16.5F, 0);
    w3dr_hit hit;
    w3dr_sub_object_info part;
    assert_ok(w3dr_scene_cast_ray(stage->scene, &ray, &hit));
    assert_int_equal(hit.object.index, near_arm.index);
    assert_ok(w3dr_object_get_sub_object(stage->scene, hit.object, hit.part, &part));
    assert_string_equal(part.name, "ARM.HAND");
    assert_vector(hit.point, 16.5F, 20, 0);
    assert_vector(hit.normal, 0, -1, 0);
    assert_near(hit.fraction, 0.6, 1e-5);

    assert_ok(w3dr_object_set_sub_object_hidden(stage->scene, near_arm, "HAND", true));
    assert_ok(w3dr_scene_cast_ray(stage->scene, &ray, &hit));
    assert_int_equal(hit.object.index, far_arm.index);
    assert_int_equal(w3dr_object_cast_ray(stage->scene, near_arm, &ray, &hit),
                     W3DR_ERROR_NOT_FOUND);
    ray.hidden_too = true;
    assert_ok(w3dr_object_cast_ray(stage->scene, near_arm, &ray, &hit));
    ray.collisions = W3DR_COLLISION_CAMERA;
    assert_int_equal(w3dr_scene_cast_ray(stage->scene, &ray, &hit), W3DR_ERROR_NOT_FOUND);
    assert_int_equal(stage->recorder.count, 0);
}

TEST(rays_follow_the_clock_the_scale_and_skins) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object arm = stage_place(stage, "ARM", ORIGIN);
    w3dr_ray sleeve = ray_at(16, 8);
    w3dr_ray raised = ray_at(0.5F, 16);
    w3dr_hit hit;
    assert_ok(w3dr_scene_cast_ray(stage->scene, &sleeve, &hit));
    assert_ok(w3dr_object_play(stage->scene, arm,
                               &(w3dr_animation_desc){"SWING", .mode = W3DR_PLAY_ONCE}));
    assert_int_equal(w3dr_scene_cast_ray(stage->scene, &raised, &hit), W3DR_ERROR_NOT_FOUND);
    assert_ok(w3dr_scene_advance(stage->scene, 1000));
    assert_ok(w3dr_scene_cast_ray(stage->scene, &raised, &hit));
    assert_int_equal(w3dr_scene_cast_ray(stage->scene, &sleeve, &hit), W3DR_ERROR_NOT_FOUND);
    assert_ok(w3dr_object_set_scale(stage->scene, arm, 3));
    raised = ray_at(0.5F, 48);
    assert_ok(w3dr_scene_cast_ray(stage->scene, &raised, &hit));
    assert_vector(hit.normal, 0, -1, 0);
}

TEST(a_ray_poses_only_the_objects_near_it) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    for (int i = 0; i < 2000; i++)
        stage_place(stage, "ARM", (vec3){100 * (float)i, 0, 0});
    w3dr_hit hit;
    size_t before = stage->recorder.bytes_in_use;
    w3dr_ray ray = ray_at(150016, 0);
    assert_ok(w3dr_scene_cast_ray(stage->scene, &ray, &hit));
    assert_int_equal(hit.object.index, 1500);
    assert_in_range(stage->recorder.bytes_in_use - before, 0, 2000 * 200);
}

TEST(a_model_is_met_with_no_scene) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    w3dr_object arm = stage_place(stage, "ARM", ORIGIN);
    w3dr_instance_desc instance = {.transform = at(0, 7, 0)};
    w3dr_model_info info;
    w3dr_part_state hand = {.fields = W3DR_PART_HIDDEN, .hidden = true};
    uint32_t bone;
    assert_ok(w3dr_object_get_model(stage->scene, arm, &instance.model));
    assert_ok(w3dr_model_get_info(stage->assets, instance.model, &info));
    assert_true(info.bone_count == 3 && info.part_count == 3);
    assert_ok(w3dr_model_find_part(stage->assets, instance.model, "hand", &hand.part));
    assert_ok(w3dr_model_find_bone(stage->assets, instance.model, "RootTransform", &bone));
    assert_int_equal(w3dr_model_find_bone(stage->assets, instance.model, "TAIL", &bone),
                     W3DR_ERROR_NOT_FOUND);
    w3dr_ray ray = ray_at(16, 0.5F);
    w3dr_hit hit;
    assert_ok(w3dr_model_cast_ray(stage->assets, &instance, &ray, &hit));
    assert_int_equal(hit.part, hand.part);
    assert_vector(hit.point, 16, 7, 0.5F);
    instance.style = (w3dr_instance_style){.parts = &hand, .part_count = 1};
    assert_int_equal(w3dr_model_cast_ray(stage->assets, &instance, &ray, &hit),
                     W3DR_ERROR_NOT_FOUND);
    assert_ok(w3dr_model_release(stage->assets, instance.model));
}

TEST(the_ground_is_met_at_its_height) {
    struct stage *stage = open_landscape(OPEN_NULL_STAGE());
    w3dr_ray ray = {{-500, 103, 200}, {500, 143, -100}};
    w3dr_hit hit;
    assert_ok(w3dr_ground_cast_ray(stage->scene, &ray, &hit));
    assert_near(hit.fraction, 2.0 / 3, 1e-5);
    struct map_draft map = small_map();
    for (uint32_t i = 0; i < map.width * map.height; i++)
        map.heights[i] = (uint8_t)(40 + i * 37 % 50);
    landscape_set(stage, &map, 0);
    assert_ok(w3dr_ground_cast_ray(stage->scene, &ray, &hit));
    assert_near(hit.point.z, w3dr_ground_height(stage->scene, hit.point.x, hit.point.y), 1e-2);
    for (int step = 1; step < 100; step++) {
        vec3 before = vec3_lerp(ray.from, ray.to, hit.fraction - (float)step * 1e-3F);
        assert_true(before.z > w3dr_ground_height(stage->scene, before.x, before.y));
    }
    ray.from.y = ray.to.y = -900;
    assert_int_equal(w3dr_ground_cast_ray(stage->scene, &ray, &hit), W3DR_ERROR_NOT_FOUND);
}

TEST_GROUP(rays) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_names_the_nearest_object_and_its_part),
        cmocka_unit_test(rays_follow_the_clock_the_scale_and_skins),
        cmocka_unit_test(a_ray_poses_only_the_objects_near_it),
        cmocka_unit_test(a_model_is_met_with_no_scene),
        cmocka_unit_test(the_ground_is_met_at_its_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
