/* Where a model's parts are drawn: bones, skins, animation and levels of detail. */
#include "support/props.h"

#define ONE 0x3F800000U /* as a float */

static void hold(struct stage *stage, w3dr_object object, const char *animation, float frame) {
    w3dr_animation_desc desc = {animation, frame, .mode = W3DR_PLAY_MANUAL};
    assert_ok(w3dr_object_play(stage->scene, object, &desc));
}

TEST(an_animation_and_a_controlled_bone_draw_alike) {
    struct stage *stage = OPEN_STAGE();
    add_arm(stage);
    stage_place(stage, "ARM", (vec3){0, 0, -20});
    w3dr_object arm = stage_place(stage, "ARM", ORIGIN);
    struct forge_mesh torch = glowing_panel("TORCH", ORIGIN, 2, WHITE);
    w3dr_object held = stage_add_mesh(stage, &torch);
    assert_ok(w3dr_object_attach(stage->scene, held, arm, 2));
    stage_move(stage, held, (vec3){8, 0, 0});
    hold(stage, arm, "SWING", 4);
    stage_draw(stage);
    assert_shows(stage, 16, 0, -20, 0, 255, 0);
    assert_shows(stage, 16, 0, -12, 0, 0, 255);
    assert_shows(stage, 0, 0, 0, 255, 0, 0);
    assert_shows(stage, 0, 0, 16, 0, 255, 0);
    assert_shows(stage, -8, 0, 16, 0, 0, 255);
    assert_shows(stage, 0, 0, 24, 255, 255, 255);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 7 * 4 * 4);
    uint64_t animated = stage_digest(stage);

    const w3dr_transform turn = {{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}}};
    assert_ok(w3dr_object_play(stage->scene, arm, NULL));
    assert_ok(w3dr_object_control_bone(stage->scene, arm, 1, &turn));
    stage_draw(stage);
    assert_true(stage_digest(stage) == animated);

    assert_ok(w3dr_object_set_hidden(stage->scene, arm, true));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 3 * 4 * 4);
}

TEST(copies_play_between_frames_and_blend) {
    struct stage *stage = OPEN_STAGE();
    add_arm(stage);
    const w3dr_animation_desc plays[] = {
        {"SLIDE"},
        {"SLIDE", .mode = W3DR_PLAY_ONCE, .speed = 4},
        {"SLIDE", 4, .mode = W3DR_PLAY_ONCE_BACKWARDS},
    };
    const float shoulders[] = {-6, -16, -10};
    for (size_t i = 0; i < COUNT_OF(plays); i++)
        assert_ok(w3dr_object_play(
            stage->scene, stage_place(stage, "ARM", (vec3){0, 0, 18 - 12 * (float)i}), &plays[i]));
    const w3dr_animation_desc start = {"SWING", 0, .mode = W3DR_PLAY_MANUAL};
    const w3dr_animation_desc end = {"SLIDE", 4, .mode = W3DR_PLAY_MANUAL};
    assert_ok(w3dr_object_blend(stage->scene, stage_place(stage, "ARM", (vec3){0, 0, -24}), &start,
                                &end, 0.25F));
    assert_ok(w3dr_scene_advance(stage->scene, 150));
    stage_draw(stage);
    for (size_t i = 0; i < COUNT_OF(plays); i++)
        for (int side = -1; side <= 1; side += 2) {
            float x = shoulders[i] + 1.5F * (float)side;
            assert_shows(stage, x, 0, 18 - 12 * (float)i, 255, 0, 0);
            assert_shows(stage, x + 16, 0, 26 - 12 * (float)i, 0, 0, 255);
        }
    assert_shows(stage, -5.5F, 0, -24, 255, 0, 0);
    assert_shows(stage, -2.5F, 0, -24, 255, 0, 0);
}

TEST(a_skeleton_may_have_300_bones_and_a_hidden_flash) {
    enum { BONES = 300 };
    struct stage *stage = OPEN_STAGE();
    static struct forge_pivot pivots[BONES + 1];
    for (uint32_t i = 0; i < BONES; i++)
        pivots[i] = (struct forge_pivot){"LINK", i, {0.0625F, 0, 0}};
    struct bytes file = {0};
    put_hierarchy(&file, "CHAIN", pivots);
    struct forge_mesh meshes[] = {glowing_panel("CHAIN.TIP", (vec3){0.25F, 0, 0}, 2, GREEN),
                                  glowing_panel("CHAIN.MUZZLEFX", (vec3){0, 0, 16}, 2, RED),
                                  glowing_panel("CHAIN.BLINKER", (vec3){0, 0, -16}, 2, BLUE)};
    meshes[0].flags = FORGE_SKIN;
    meshes[1].flags = FORGE_HIDDEN;
    for (uint32_t i = 0; i < 4; i++)
        shape_vertices(&meshes[0].shape)[i].bone = BONES;
    for (size_t i = 0; i < COUNT_OF(meshes); i++)
        put_mesh(&file, &meshes[i]);
    put_hlod(&file, &(struct forge_hlod){
                        "CHAIN", .levels = {ENTRIES({"CHAIN.TIP", 0}, {"CHAIN.MUZZLEFX", 16},
                                                    {"CHAIN.BLINKER", 32})}});
    const float on[] = {1, 1};
    const float on_off[] = {1, 0};
    put_raw_animation(
        &file, "CHAIN.FIRE", 2, 10,
        CHANNELS({16, W3D_CHANNEL_VISIBILITY, on}, {32, W3D_CHANNEL_VISIBILITY, on_off}));
    stage_add_file(stage, "chain.w3d", &file);
    hold(stage, stage_place(stage, "CHAIN", ORIGIN), "FIRE", 0);
    hold(stage, stage_place(stage, "CHAIN", (vec3){-24, 0, 0}), "FIRE", 1);
    stage_draw(stage);
    assert_shows(stage, 19, 0, 0, 0, 255, 0);
    assert_shows(stage, -5, 0, 0, 0, 255, 0);
    assert_shows(stage, 2, 0, -16, 0, 0, 255);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 3 * 4 * 4);
}

/* Begins a mesh of Battle for Middle-earth: a square of side 8 that faces the camera. */
static size_t begin_late_mesh(struct bytes *out, const char *name, uint32_t flags) {
    size_t mesh = begin_chunk(out, 0);
    size_t chunk = begin_chunk(out, 0x1F);
    put_u32(out, FORGE_VERSION(5, 0));
    put_u32(out, flags);
    put_dotted_name(out, name);
    put_u32(out, 2);
    put_u32(out, 4);
    put_zeros(out, 68);
    end_chunk(out, chunk);
    const vec3 corners[] = {{-4, 0, -4}, {4, 0, -4}, {4, 0, 4}, {-4, 0, 4}};
    const uint32_t ids[] = {0x02, 0x03, 0xC00, 0xC01}; /* positions and normals, for two bones */
    for (uint32_t i = 0; i < (flags & FORGE_SKIN ? 4U : 2U); i++) {
        chunk = begin_chunk(out, ids[i]);
        for (size_t k = 0; k < COUNT_OF(corners); k++)
            put_vec3(out, i % 2 ? (vec3){0, -1, 0} : corners[k]);
        end_chunk(out, chunk);
    }
    put_u32_chunk(out, 0x20, (uint32_t[16]){0, 1, 2, [8] = 0, 2, 3}, 16);
    return mesh;
}

/* Ends it with a shader material. */
static void end_late_mesh(struct bytes *out, size_t mesh, const char *normal_map) {
    const char *const textures[][2] = {{"DiffuseTexture", "white.tga"}, {"NormalMap", normal_map}};
    size_t effects = begin_chunk(out, 0x50);
    size_t effect = begin_chunk(out, 0x51);
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        size_t property = begin_chunk(out, 0x53);
        put_u32(out, 1);
        for (size_t k = 0; k < 2; k++) {
            put_u32(out, (uint32_t)strlen(textures[i][k]) + 1);
            put_bytes(out, textures[i][k], strlen(textures[i][k]) + 1);
        }
        end_chunk(out, property);
    }
    end_wrapper(out, effect);
    end_wrapper(out, effects);
    size_t pass = begin_chunk(out, 0x38);
    put_u32_chunk(out, 0x3F, (uint32_t[]){0}, 1);
    put_u32_chunk(out, 0x4A, (uint32_t[]){0, 0, ONE, 0, ONE, ONE, 0, ONE}, 8);
    end_wrapper(out, pass);
    end_wrapper(out, mesh);
}

TEST(a_skin_may_have_two_bones_and_a_surface_a_normal_map) {
    struct stage *stage = OPEN_STAGE();
    stage_add_plain_texture(stage, "white.tga", RGBA(255, 255, 255, 255));
    stage_add_plain_texture(stage, "level.tga", RGBA(128, 128, 255, 255));
    stage_add_plain_texture(stage, "tilted.tga", RGBA(204, 128, 230, 255)); /* 0.6 towards +u */
    struct bytes file = {0};
    put_hierarchy(&file, "ELF",
                  PIVOTS({"A", 0, {-16, 0, 16}}, {"B", 0, {16, 0, 16}}, {"C", 0, {-16, 0, 0}},
                         {"D", 0, {16, 0, 0}}));
    size_t mesh = begin_late_mesh(&file, "ELF.SKIN", FORGE_SKIN);
    size_t influences = begin_chunk(&file, 0x0E);
    for (int i = 0; i < 4; i++) {
        put_u32(&file, 2U << 16 | 1);
        put_u32(&file, 75U << 16 | 25);
    }
    end_chunk(&file, influences);
    end_late_mesh(&file, mesh, "");
    end_late_mesh(&file, begin_late_mesh(&file, "ELF.LEVEL", 0), "level.tga");
    end_late_mesh(&file, begin_late_mesh(&file, "ELF.TILTED", 0), "tilted.tga");
    put_hlod(&file, &(struct forge_hlod){"ELF", .levels = {ENTRIES({"ELF.SKIN"}, {"ELF.LEVEL", 3},
                                                                   {"ELF.TILTED", 4})}});
    stage_add_file(stage, "elf.w3d", &file);
    stage_place(stage, "ELF", ORIGIN);
    stage_add_sun(stage, (vec3){-0.8F, 0.6F, 0}, (w3dr_color){1, 1, 1});
    stage_draw(stage);
    assert_shows(stage, 4.5F, 0, 16, 153, 153, 153);
    assert_shows(stage, 11.5F, 0, 16, 153, 153, 153);
    assert_shows(stage, -16, 0, 0, 153, 153, 153);
    assert_color_near(stage_pixel_at(stage, (vec3){16, 0, 0}), 245, 245, 245, 4);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 3 * 8 * 8);

    w3dr_hit hit;
    assert_ok(
        w3dr_scene_cast_ray(stage->scene, &(w3dr_ray){{11.5F, -9, 16}, {11.5F, 9, 16}}, &hit));
    assert_int_equal(
        w3dr_scene_cast_ray(stage->scene, &(w3dr_ray){{-16, -9, 17}, {-16, 9, 17}}, &hit),
        W3DR_ERROR_NOT_FOUND);
}

TEST(a_level_of_detail_is_chosen_or_follows_the_size) {
    struct stage *stage = OPEN_STAGE();
    struct bytes file = {0};
    put_hierarchy(&file, "TREE", NULL);
    struct forge_mesh meshes[] = {glowing_panel("TREE.COARSE", ORIGIN, 6, RED),
                                  glowing_panel("TREE.FINE", ORIGIN, 6, GREEN)};
    put_mesh(&file, &meshes[0]);
    put_mesh(&file, &meshes[1]);
    put_hlod(&file, &(struct forge_hlod){
                        "TREE", .levels = {ENTRIES({"TREE.COARSE"}), ENTRIES({"TREE.FINE"})},
                        .max_screen_sizes = {0.01F}});
    stage_add_file(stage, "tree.w3d", &file);
    const struct {
        vec3 position;
        int32_t lod;
        bool fine;
    } trees[] = {{{-16, 0, 16}, W3DR_LOD_FINEST, true},
                 {{16, 0, 16}, 0, false},
                 {{-16, 0, -16}, W3DR_LOD_AUTO, true},
                 {{0, 160, 0}, W3DR_LOD_AUTO, false}};
    for (size_t i = 0; i < COUNT_OF(trees); i++)
        assert_ok(w3dr_object_set_lod(stage->scene, stage_place(stage, "TREE", trees[i].position),
                                      trees[i].lod));
    stage_draw(stage);
    for (size_t i = 0; i < COUNT_OF(trees); i++)
        assert_color_near(stage_pixel_at(stage, trees[i].position), 255 * !trees[i].fine,
                          255 * trees[i].fine, 0, 2);
}

TEST(a_changed_file_shows_after_a_reload) {
    struct stage *stage = OPEN_STAGE();
    struct forge_mesh sign = glowing_panel("SIGN", ORIGIN, 4, WHITE);
    sign.passes[0].stages[0].texture = "sign.tga";
    stage_add_mesh(stage, &sign);
    stage_draw(stage);
    assert_middle(stage, 255, 0, 255);

    stage_add_plain_texture(stage, "sign.tga", RGBA(0, 255, 0, 255));
    sign.shape = panel_shape(ORIGIN, 8, 8);
    struct bytes file = {0};
    put_mesh(&file, &sign);
    stage_add_file(stage, "sign.w3d", &file);
    bool changed = false;
    assert_ok(w3dr_assets_reload(stage->assets, &changed));
    assert_true(changed);
    stage_add_text(stage, "sign.w3d", "half saved");
    w3dr_assets_reload(stage->assets, NULL);
    w3dr_assets_reload(stage->assets, &changed);
    assert_false(changed);
    assert_int_equal(stage->recorder.errors, 1);
    stage_draw(stage);
    assert_middle(stage, 0, 255, 0);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 16 * 16);
}

TEST_GROUP(models) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_and_a_controlled_bone_draw_alike),
        cmocka_unit_test(copies_play_between_frames_and_blend),
        cmocka_unit_test(a_skeleton_may_have_300_bones_and_a_hidden_flash),
        cmocka_unit_test(a_skin_may_have_two_bones_and_a_surface_a_normal_map),
        cmocka_unit_test(a_level_of_detail_is_chosen_or_follows_the_size),
        cmocka_unit_test(a_changed_file_shows_after_a_reload)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
