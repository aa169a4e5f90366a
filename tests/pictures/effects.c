/* Emitters, spheres and rings, pixel by pixel. */
#include "forge/w3d_effects_writer.h"
#include "support/stage.h"

/* Red and green above blue and white. */
static void add_quarters(struct stage *stage) {
    static const uint32_t colors[] = {RGBA(255, 0, 0, 255), RGBA(0, 255, 0, 255),
                                      RGBA(0, 0, 255, 255), UINT32_MAX};
    uint32_t pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        pixels[i] = colors[i / 128 * 2 + i % 16 / 8];
    stage_add_texture(stage, "quarters.tga", 16, 16, pixels);
}

static w3dr_object show(struct stage *stage, struct bytes *file, uint32_t milliseconds) {
    add_quarters(stage);
    stage_add_file(stage, "fx.w3d", file);
    w3dr_object object = stage_place(stage, "FX", (vec3){0, 0, 0});
    assert_ok(w3dr_scene_advance(stage->scene, milliseconds));
    stage_draw(stage);
    return object;
}

/* One particle, which is half a second old. */
static struct stage *show_particle(struct stage *stage, struct forge_emitter emitter) {
    emitter.name = "FX";
    emitter.lifetime = 0.9F;
    emitter.bursts_per_second = 1;
    struct bytes file = {0};
    put_emitter(&file, &emitter);
    show(stage, &file, 1500);
    return stage;
}

#define QUARTERED_QUAD .mode = W3D_PARTICLE_QUADS, .texture = "quarters.tga"

TEST(a_quad_is_upright_and_as_wide_as_its_size) {
    struct stage *stage =
        show_particle(OPEN_STAGE(), (struct forge_emitter){QUARTERED_QUAD,
                                                           .size.keys = KEYS({0, {0}}, {1, {40}})});
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 20 * 20);
    assert_pixel(stage, 27, 27, 255, 0, 0);
    assert_pixel(stage, 37, 27, 0, 255, 0);
    assert_pixel(stage, 27, 37, 0, 0, 255);
}

TEST(spin_turns_counter_clockwise) {
    struct stage *stage = show_particle(
        OPEN_STAGE(), (struct forge_emitter){QUARTERED_QUAD, .size.keys = KEYS({0, {20}}),
                                             .spin.keys = KEYS({0, {0}}, {1, {2}})});
    assert_pixel(stage, 27, 27, 0, 255, 0);
    assert_pixel(stage, 27, 37, 255, 0, 0);
}

TEST(an_atlas_frame_wraps_along_the_rows) {
    struct stage *stage =
        show_particle(OPEN_STAGE(), (struct forge_emitter){QUARTERED_QUAD, .atlas_log2 = 1,
                                                           .size.keys = KEYS({0, {20}}),
                                                           .frame.keys = KEYS({0, {6.9F}})});
    assert_middle(stage, 0, 0, 255);
}

TEST(a_triangle_points_down_and_blends_by_its_opacity) {
    struct stage *stage = show_particle(
        OPEN_STAGE(), (struct forge_emitter){.shader.blend = FORGE_ALPHA,
                                             .color.keys = KEYS({0, {1, 0, 0}}, {1, {0, 0, 1}}),
                                             .opacity.keys = KEYS({0, {0.5F}}),
                                             .size.keys = KEYS({0, {8}})});
    assert_pixel(stage, 32, 32 + 13, 63, 0, 63);
    assert_pixel(stage, 32, 32 - 10, 0, 0, 0);
}

TEST(version_1_blends_as_its_texture_suggests) {
    for (int textured = 0; textured < 2; textured++) {
        struct stage *stage = OPEN_STAGE();
        w3dr_scene_set_background(stage->scene, (w3dr_color){0, 1, 0});
        stage_add_plain_texture(stage, "smoke.tga", RGBA(255, 255, 255, 128));
        show_particle(stage, (struct forge_emitter){.version_1 = true,
                                                    .texture = textured ? "smoke.tga" : NULL,
                                                    .color.keys = KEYS({0, {1, 0, 0}}),
                                                    .size.keys = KEYS({0, {8}})});
        assert_middle(stage, textured ? 128 : 255, textured ? 127 : 255, 0);
    }
}

TEST(a_tail_fades_behind_a_solid) {
    for (enum w3d_particle_mode mode = W3D_PARTICLE_TETRAHEDRA; mode <= W3D_PARTICLE_PRISMS;
         mode++) {
        struct stage *stage = show_particle(
            OPEN_STAGE(), (struct forge_emitter){.mode = mode,
                                                 .shader.blend = FORGE_ADD,
                                                 .color.keys = KEYS({0, {0.4F, 0, 0}}),
                                                 .velocity = {20, 0, 0},
                                                 .size.keys = KEYS({0, {6}}),
                                                 .tail_seconds.keys = KEYS({0, {1.5F}})});
        assert_in_range(stage_pixel(stage, 30, 32).r, 50, 102);
        assert_in_range(stage_pixel(stage, 20, 32).r, 15, 49);
        assert_pixel(stage, 52, 32, 0, 0, 0);
    }
}

static struct stage *show_ribbon(struct stage *stage, struct w3d_ribbon ribbon) {
    struct bytes file = {0};
    put_emitter(&file, &(struct forge_emitter){.name = "FX",
                                               .texture = "quarters.tga",
                                               .mode = W3D_PARTICLE_RIBBON,
                                               .lifetime = 9,
                                               .bursts_per_second = 1,
                                               .velocity = {-16, 0, 0},
                                               .size.keys = KEYS({0, {8}}),
                                               .ribbon = ribbon});
    show(stage, &file, 2500);
    return stage;
}

TEST(a_ribbon_runs_to_its_emitter_with_u_from_the_left) {
    struct stage *stage =
        show_ribbon(OPEN_STAGE(), (struct w3d_ribbon){W3D_RIBBON_TILED, .tiling = 1});
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 24 * 8);
    assert_color_near(stage_pixel(stage, 12, 30), 255, 0, 0, 4);
    assert_color_near(stage_pixel(stage, 12, 33), 0, 255, 0, 4);
    assert_color_near(stage_pixel(stage, 20, 30), 0, 0, 255, 4);
}

TEST(noise_bends_a_ribbon_and_frozen_noise_stays) {
    struct w3d_ribbon noisy = {.subdivisions = 2, .noise = 4};
    uint64_t straight = stage_digest(show_ribbon(OPEN_STAGE(), (struct w3d_ribbon){0}));
    uint64_t moving = stage_digest(show_ribbon(OPEN_STAGE(), noisy));
    assert_true(moving != straight);
    assert_true(stage_digest(show_ribbon(OPEN_STAGE(), noisy)) == moving);
    noisy.frozen_noise = true;
    assert_true(stage_digest(show_ribbon(OPEN_STAGE(), noisy)) != moving);
}

/* So many triangles of that size are past what the sorter will look for overlaps among. */
TEST(thousands_of_particles_that_fill_the_picture_still_blend_in_order) {
    struct stage *stage = OPEN_STAGE();
    stage_resize(stage, 8, 8);
    struct bytes file = {0};
    put_ring(&file, &(struct forge_effect_shape){
                        "VEIL", .shader.blend = FORGE_MULTIPLY, .faces_camera = true,
                        .color = KEYS({0, {1, 0, 1}}), .outer_radii = {40, 40}});
    stage_add_file(stage, "veil.w3d", &file);
    stage_place(stage, "VEIL", (vec3){0, -9, 0});
    stage_place(stage, "VEIL", (vec3){0, 9, 0});
    show_particle(stage, (struct forge_emitter){.shader.blend = FORGE_ALPHA,
                                                .burst_size = 3000,
                                                .size.keys = KEYS({0, {90}})});
    assert_true(stage->stats.triangles > 3000);
    assert_pixel(stage, 5, 5, 255, 0, 255);
}

TEST(a_sphere_loops_and_starts_again_when_it_shows) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_sphere(&file, &(struct forge_effect_shape){.name = "FX",
                                                   .loops = true,
                                                   .duration = 2,
                                                   .radii = {4, 4, 4},
                                                   .color = KEYS({0, {1, 0, 0}}, {1, {0, 1, 0}}),
                                                   .scale = KEYS({0, {1, 1, 1}}, {1, {1, 1, 5}})});
    w3dr_object sphere = show(stage, &file, 3000);
    assert_pixel(stage, 32, 22, 127, 127, 0);
    assert_pixel(stage, 38, 32, 0, 0, 0);
    assert_ok(w3dr_object_set_hidden(stage->scene, sphere, true));
    assert_ok(w3dr_scene_advance(stage->scene, 500));
    stage_draw(stage);
    assert_middle(stage, 0, 0, 0);
    assert_ok(w3dr_object_set_hidden(stage->scene, sphere, false));
    stage_draw(stage);
    assert_middle(stage, 255, 0, 0);
}

TEST(a_mask_leaves_the_rim_of_a_sphere_in_the_enhanced_look) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_sphere(&file, &(struct forge_effect_shape){.name = "FX",
                                                   .shader.blend = FORGE_ADD,
                                                   .faces_camera = true,
                                                   .masked = true,
                                                   .radii = {10, 10, 10},
                                                   .alpha = KEYS({0, {0.4F}})});
    show(stage, &file, 0);
    assert_middle(stage, 204, 204, 204);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage_draw(stage);
    assert_in_range(stage_pixel(stage, 32, 32).r, 0, 20);
    assert_in_range(stage_pixel(stage, 41, 32).r, 80, 204);
}

TEST(a_ring_is_a_whole_band_that_can_face_the_camera) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_ring(&file, &(struct forge_effect_shape){.name = "FX",
                                                 .faces_camera = true,
                                                 .duration = 1,
                                                 .inner_radii = {10, 10},
                                                 .outer_radii = {10, 10},
                                                 .scale = KEYS({0.6F, {2.2F, 2.2F}}, {1, {3, 3}})});
    show(stage, &file, 500);
    assert_middle(stage, 0, 0, 0);
    assert_near(stage_count_other_than(stage, 0, 0, 0), PI * (20 * 20 - 10 * 10), 16);
}

TEST(an_effect_takes_its_objects_colour_and_opacity) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_ring(&file, &(struct forge_effect_shape){.name = "FX",
                                                 .shader.blend = FORGE_ADD,
                                                 .faces_camera = true,
                                                 .outer_radii = {10, 10}});
    w3dr_object ring = show(stage, &file, 0);
    assert_ok(w3dr_object_set_color(stage->scene, ring, (w3dr_color){1, 0.5F, 0}));
    assert_ok(w3dr_object_set_opacity(stage->scene, ring, 0.4F));
    stage_draw(stage);
    assert_pixel(stage, 36, 32, 102, 51, 0);
}

TEST(an_effect_shows_only_in_the_level_that_the_view_chooses) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_hierarchy(&file, "FX", NULL);
    put_mesh(&file, &(struct forge_mesh){"FX.DOT", panel_shape((vec3){0, 0, 0}, 1, 1)});
    put_ring(&file, &(struct forge_effect_shape){
                        .name = "FX.RING", .faces_camera = true, .outer_radii = {10, 10}});
    put_hlod(&file,
             &(struct forge_hlod){"FX", .levels = {ENTRIES({"FX.DOT"}), ENTRIES({"FX.RING"})},
                                  .max_screen_sizes = {0.5F}});
    w3dr_object object = show(stage, &file, 0);
    assert_pixel(stage, 36, 32, 255, 255, 255);
    assert_ok(w3dr_object_set_lod(stage->scene, object, W3DR_LOD_AUTO));
    stage_draw(stage);
    assert_pixel(stage, 36, 32, 0, 0, 0);
}

TEST_GROUP(effects) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_is_upright_and_as_wide_as_its_size),
        cmocka_unit_test(spin_turns_counter_clockwise),
        cmocka_unit_test(an_atlas_frame_wraps_along_the_rows),
        cmocka_unit_test(a_triangle_points_down_and_blends_by_its_opacity),
        cmocka_unit_test(version_1_blends_as_its_texture_suggests),
        cmocka_unit_test(a_tail_fades_behind_a_solid),
        cmocka_unit_test(a_ribbon_runs_to_its_emitter_with_u_from_the_left),
        cmocka_unit_test(noise_bends_a_ribbon_and_frozen_noise_stays),
        cmocka_unit_test(thousands_of_particles_that_fill_the_picture_still_blend_in_order),
        cmocka_unit_test(a_sphere_loops_and_starts_again_when_it_shows),
        cmocka_unit_test(a_mask_leaves_the_rim_of_a_sphere_in_the_enhanced_look),
        cmocka_unit_test(a_ring_is_a_whole_band_that_can_face_the_camera),
        cmocka_unit_test(an_effect_takes_its_objects_colour_and_opacity),
        cmocka_unit_test(an_effect_shows_only_in_the_level_that_the_view_chooses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
