/* Where a picture changes: the edge of a dazzle's range, of a level of detail, of a shadow, and of
 * the four lights that shine. Each is tried from both sides. */
#include "support/props.h"

/* The lamp fades from 100 to 200. A run of plain dazzles and a tinted one are queued apart. */
TEST(a_dazzle_shows_to_the_end_of_its_range) {
    const struct { float distance, share; } steps[] = {{90, 1}, {150, 0.5F}, {180, 0.2F}, {201, 0}};
    struct stage *stage = OPEN_STAGE();
    add_lamp_type(stage, "LAMP");
    w3dr_object lamp = place_dazzle(stage, "LAMP", ORIGIN);
    for (int tinted = 0; tinted < 2; tinted++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            stage_move(stage, lamp, (vec3){0, steps[i].distance - STAGE_DISTANCE, 0});
            stage_draw(stage);
            assert_near(stage_pixel(stage, 32, 32).r, 127 * steps[i].share, 2);
        }
        assert_ok(w3dr_dazzle_set_tint(stage->scene, lamp, NULL,
                                       &(w3dr_dazzle_tint){{1, 1, 1}, {0, 0, 0}, 1, 1}));
    }
}

static float share_at_user(void *user, w3dr_object object, w3dr_vec3 eye, w3dr_vec3 light) {
    assert_true(object.generation != 0 && eye.y < light.y);
    return *(float *)user;
}

TEST(afterglow_ends_with_its_scene) {
    struct stage *stage = OPEN_STAGE();
    w3dr_dazzle_type type = add_lamp_type(stage, "LAMP");
    type.history_weight = 0.999F;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    for (int visible = 1; visible >= 0; visible--) {
        float share = (float)visible;
        stage_new_scene(stage, NULL);
        set_dazzle_options(stage, (w3dr_dazzle_options){.handler = share_at_user, .user = &share});
        place_dazzle(stage, "LAMP", ORIGIN);
        assert_ok(w3dr_scene_advance(stage->scene, 20));
        stage_draw(stage);
        assert_middle(stage, 127 * visible, 63, 0);
    }
}

static void add_wall(struct stage *stage) {
    stage_add_mesh(stage, &(struct forge_mesh){"WALL", panel_shape(ORIGIN, 32, 32),
                                               .passes = {{lit_material(WHITE)}}});
}

TEST(the_four_strongest_lights_shine) {
    struct stage *stage = OPEN_STAGE();
    add_wall(stage);
    const vec3 inward = {0, 1, 0};
    w3dr_light weakest = stage_add_sun(stage, inward, (w3dr_color){0.1F, 0, 0});
    for (int i = 0; i < 3; i++)
        stage_add_sun(stage, inward, (w3dr_color){0, 0.2F, 0});
    stage_add_sun(stage, inward, (w3dr_color){0, 0, 0.4F});
    stage_draw(stage);
    assert_middle(stage, 0, 153, 102);

    w3dr_light_desc strongest = {.direction = inward, .color = {0.8F, 0, 0}};
    assert_ok(w3dr_light_set(stage->scene, weakest, &strongest));
    stage_draw(stage);
    assert_middle(stage, 204, 102, 102);
    assert_ok(w3dr_light_destroy(stage->scene, weakest));
    assert_int_equal(w3dr_light_set(stage->scene, weakest, &strongest), W3DR_ERROR_STALE_HANDLE);
}

/* The shadow falls 8 to the left of the panel. The weaker sun would throw it to the right. A
 * fifth of the light stays. */
TEST(the_strongest_sun_casts_shadows_of_what_is_at_least_half_opaque) {
    struct stage *stage = OPEN_STAGE();
    stage->frame.shadows = W3DR_ON;
    stage_add_sun(stage, (vec3){1, 1, 0}, (w3dr_color){0, 0.2F, 0});
    stage_add_sun(stage, (vec3){-1, 1, 0}, (w3dr_color){1, 0, 0});
    add_wall(stage);
    struct forge_mesh panel = glowing_panel("PANEL", (vec3){0, -8, 0}, 3, BLUE);
    w3dr_object caster = stage_add_mesh(stage, &panel);
    for (int faint = 0; faint < 2; faint++) {
        assert_ok(w3dr_object_set_opacity(stage->scene, caster, faint ? 0.45F : 0.55F));
        stage_draw(stage);
        assert_shows(stage, -8, 0, 0, faint ? 180 : 36, 36, 0);
        assert_shows(stage, 8, 0, 0, 180, 36, 0);
    }
}

/* Its sphere, of radius 6 sqrt(2), covers 1% of the picture at a distance of 75.2. */
TEST(automatic_detail_changes_at_the_stated_share_of_the_picture) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_hierarchy(&file, "TREE", NULL);
    struct forge_mesh coarse = glowing_panel("TREE.COARSE", ORIGIN, 6, RED);
    struct forge_mesh fine = glowing_panel("TREE.FINE", ORIGIN, 6, GREEN);
    put_mesh(&file, &coarse);
    put_mesh(&file, &fine);
    put_hlod(&file, &(struct forge_hlod){
                        "TREE", .levels = {ENTRIES({"TREE.COARSE"}), ENTRIES({"TREE.FINE"})},
                        .max_screen_sizes = {0.01F}});
    stage_add_file(stage, "tree.w3d", &file);
    w3dr_object tree = stage_place(stage, "TREE", (vec3){0, 73 - STAGE_DISTANCE, 0});
    assert_ok(w3dr_object_set_lod(stage->scene, tree, W3DR_LOD_AUTO));
    stage_draw(stage);
    assert_middle(stage, 0, 255, 0);
    stage_move(stage, tree, (vec3){0, 77 - STAGE_DISTANCE, 0});
    stage_draw(stage);
    assert_middle(stage, 255, 0, 0);
}

TEST(a_framing_camera_fills_the_picture_from_the_side_asked_for) {
    struct stage *stage = OPEN_STAGE();
    struct forge_mesh panel = glowing_panel("PANEL", (vec3){300, 40, -70}, 5, GREEN);
    stage_add_mesh(stage, &panel);
    stage->frame.camera = w3dr_camera_framing(stage->scene, 1, -90, 0);
    stage_draw(stage);
    assert_near(stage->frame.camera.eye.x, 300, 0.01);
    assert_in_range(stage_count_other_than(stage, 0, 0, 0), 48 * 48, 62 * 62);
    assert_middle(stage, 0, 255, 0);
}

TEST_GROUP(thresholds) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dazzle_shows_to_the_end_of_its_range),
        cmocka_unit_test(afterglow_ends_with_its_scene),
        cmocka_unit_test(the_four_strongest_lights_shine),
        cmocka_unit_test(the_strongest_sun_casts_shadows_of_what_is_at_least_half_opaque),
        cmocka_unit_test(automatic_detail_changes_at_the_stated_share_of_the_picture),
        cmocka_unit_test(a_framing_camera_fills_the_picture_from_the_side_asked_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
