/* Scenes as plain data. scripts/test-export.sh has another renderer draw them. */
#include "support/props.h"

static w3dr_export *export_stage(struct stage *stage, const w3dr_export_desc *desc) {
    w3dr_export *exported;
    assert_ok(w3dr_export_create(stage->scene, desc, &exported));
    return exported;
}

static const w3dr_export_node *node_named(const w3dr_export *exported, const char *name) {
    for (uint32_t i = 0; i < exported->node_count; i++)
        if (strcmp(exported->nodes[i].name, name) == 0)
            return &exported->nodes[i];
    return NULL;
}

/* A panel of one or two passes, alone in a new scene. */
static w3dr_export *export_panel(struct stage *stage, const char *name, uint32_t vertex_color,
                                 struct forge_pass first, const struct forge_pass *second) {
    struct forge_mesh mesh = {
        name, {.color = vertex_color}, .pass_count = second ? 2 : 1, .passes = {first}};
    add_panel(&mesh.shape, ORIGIN, 10, 10);
    if (second)
        mesh.passes[1] = *second;
    stage_new_scene(stage, NULL);
    stage_add_mesh(stage, &mesh);
    return export_stage(stage, NULL);
}

static void check_texel(const w3dr_export *exported, int32_t image, int r, int g, int b, int a) {
    assert_in_range(image, 0, exported->image_count - 1);
    const uint8_t *texel = exported->images[image].rgba;
    const int wanted[] = {r, g, b, a};
    for (int i = 0; i < 4; i++)
        assert_near(texel[i], wanted[i], 1);
}

TEST(an_opaque_material_drops_the_alpha_of_its_texture) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_plain_texture(stage, "armor.tga", RGBA(90, 120, 60, 0));
    struct forge_pass pass = {lit_material(WHITE), .stages = {{"armor.tga"}}};
    w3dr_export *exported = export_panel(stage, "HULL", 0, pass, NULL);
    check_texel(exported, exported->materials->color_image, 90, 120, 60, 255);
    w3dr_export_destroy(exported);

    pass.shader.alpha_test = true;
    exported = export_panel(stage, "RAIL", 0, pass, NULL);
    check_texel(exported, exported->materials->color_image, 90, 120, 60, 0);
    w3dr_export_destroy(exported);
}

TEST(other_blends_become_alpha_blends) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_plain_texture(stage, "amber.tga", RGBA(128, 64, 0, 255));
    struct forge_pass pass = {glowing_material(WHITE), {FORGE_ADD}, {{"amber.tga"}}};
    w3dr_export *exported = export_panel(stage, "GLOW", 0, pass, NULL);
    assert_true(exported->materials->unlit);
    assert_int_equal(exported->materials->alpha_mode, W3DR_ALPHA_BLEND);
    check_texel(exported, exported->materials->color_image, 255, 128, 0, 128);
    assert_int_equal(recorded(&stage->recorder, "approximated", "alpha blend: 'GLOW'"), 1);
    w3dr_export_destroy(exported);

    stage_add_plain_texture(stage, "smoke.tga", RGBA(64, 64, 64, 255));
    pass = (struct forge_pass){glowing_material(WHITE), {FORGE_MULTIPLY}, {{"smoke.tga"}}};
    exported = export_panel(stage, "SHADE", 0, pass, NULL);
    check_texel(exported, exported->materials->color_image, 0, 0, 0, 191);
    w3dr_export_destroy(exported);

    pass = (struct forge_pass){glowing_material(WHITE), {FORGE_ADD}, .vertex_colors = true};
    exported = export_panel(stage, "BEAM", RGBA(51, 0, 0, 255), pass, NULL);
    assert_near(exported->meshes->primitives->colors[0], 1, 1e-3);
    assert_near(exported->meshes->primitives->colors[3], 0.2, 1e-2);
    w3dr_export_destroy(exported);
}

TEST(passes_are_baked_unless_they_need_other_uvs) {
    struct stage *stage = OPEN_NULL_STAGE();
    stage_add_plain_texture(stage, "wall.tga", RGBA(100, 100, 0, 255));
    stage_add_plain_texture(stage, "window.tga", RGBA(0, 0, 200, 255));
    const struct forge_pass wall = {lit_material(WHITE), .stages = {{"wall.tga"}}};
    struct forge_pass windows = {glowing_material(WHITE), {FORGE_ADD}, {{"window.tga"}}};
    w3dr_export *exported = export_panel(stage, "HOUSE", 0, wall, &windows);
    assert_int_equal(exported->meshes->primitive_count, 1);
    assert_int_equal(exported->materials->alpha_mode, W3DR_ALPHA_OPAQUE);
    check_texel(exported, exported->materials->color_image, 100, 100, 0, 255);
    check_texel(exported, exported->materials->emissive_image, 0, 0, 200, 255);
    w3dr_export_destroy(exported);

    windows.stages[0].mapper = W3D_MAPPER_SCALE;
    windows.stages[0].arguments = "UScale=3";
    exported = export_panel(stage, "TOWER", 0, wall, &windows);
    const w3dr_export_primitive *sheets = exported->meshes->primitives;
    assert_int_equal(exported->meshes->primitive_count, 2);
    assert_near(sheets[1].uvs[2], 3 * sheets[0].uvs[2], 1e-5);
    assert_near(sheets[0].positions->y - sheets[1].positions->y, 0.014, 1e-3);
    w3dr_export_destroy(exported);

    windows.stages[0].mapper = W3D_MAPPER_ENVIRONMENT;
    exported = export_panel(stage, "MIRROR", 0, wall, &windows);
    assert_int_equal(exported->meshes->primitive_count, 1);
    assert_int_equal(recorded(&stage->recorder, "approximated", "mean colour: 'MIRROR'"), 1);
    w3dr_export_destroy(exported);
}

TEST(objects_are_taken_as_they_stand) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    add_lamp_type(stage, "LAMP");
    w3dr_object lamp = place_dazzle(stage, "LAMP", ORIGIN);
    w3dr_object arm = stage_place(stage, "arm", (vec3){1, 2, 3});
    stage_place(stage, "arm", ORIGIN);
    assert_ok(w3dr_object_set_hidden(stage->scene, stage_place(stage, "arm", ORIGIN), true));
    assert_ok(w3dr_object_attach(stage->scene, lamp, arm, 2));
    assert_ok(w3dr_object_set_sub_object_hidden(stage->scene, arm, "HAND", true));
    assert_ok(w3dr_object_play(stage->scene, arm, &(w3dr_animation_desc){"arm.slide", 2}));
    w3dr_export *exported =
        export_stage(stage, &(w3dr_export_desc){.animations = (const char *[]){"ARM.SWING"},
                                                .animation_count = 1});
    stage_new_scene(stage, NULL);

    /* The lamp has 3 nodes, the first arm 6 and the second 7, and the arms share their meshes. */
    assert_int_equal(exported->node_count, 16);
    assert_int_equal(exported->mesh_count, 3);
    assert_int_equal(exported->skin_count, 2);
    assert_int_equal(exported->nodes[0].parent, exported->skins->first_node + 2);
    assert_near(node_named(exported, "ARM")->translation.z, 3, 0);
    assert_near(exported->nodes[exported->skins->first_node + 1].translation.x, -8, 1e-4);
    assert_int_equal(recorded(&stage->recorder, "approximated", "empty node"), 1);

    assert_int_equal(exported->animation_count, 2);
    const w3dr_export_channel *slide = exported->animations[0].channels;
    assert_int_equal(exported->animations[0].channel_count, 2);
    assert_int_equal(slide[0].key_count, 5);
    assert_near(slide[0].seconds[4], 0.4, 1e-6);
    assert_near(slide[0].values[12], -16, 1e-4);
    assert_int_equal(slide[1].key_count, 2); /* it does not turn */
    assert_int_equal(exported->animations[1].channel_count, 4);
    w3dr_export_destroy(exported);
}

TEST(an_export_survives_every_failed_allocation) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_arm(stage);
    stage_add_plain_texture(stage, "zhca_glow.tga", RGBA(128, 64, 0, 0));
    struct forge_mesh glow = glowing_panel("GLOW", ORIGIN, 1, WHITE);
    glow.passes[0].shader.blend = FORGE_ADD;
    glow.passes[0].stages[0].texture = "zhca_glow.tga";
    assert_ok(w3dr_object_set_house_color(stage->scene, stage_add_mesh(stage, &glow),
                                          (w3dr_color){0, 0, 1}));
    stage_place(stage, "arm", ORIGIN);
    const w3dr_export_desc desc = {.all_animations = true};
    w3dr_export_destroy(export_stage(stage, &desc));
    size_t in_use = stage->recorder.bytes_in_use;
    for (uint64_t n = 1;; n++) {
        w3dr_export *exported;
        stage->recorder.fail_at = stage->recorder.allocations + n;
        w3dr_result result = w3dr_export_create(stage->scene, &desc, &exported);
        bool has_failed = stage->recorder.allocations >= stage->recorder.fail_at;
        stage->recorder.fail_at = 0;
        assert_int_equal(result, has_failed ? W3DR_ERROR_MEMORY : W3DR_OK);
        w3dr_export_destroy(exported);
        assert_int_equal(stage->recorder.bytes_in_use, in_use);
        if (!has_failed)
            break;
    }
}

TEST_GROUP(export) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opaque_material_drops_the_alpha_of_its_texture),
        cmocka_unit_test(other_blends_become_alpha_blends),
        cmocka_unit_test(passes_are_baked_unless_they_need_other_uvs),
        cmocka_unit_test(objects_are_taken_as_they_stand),
        cmocka_unit_test(an_export_survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
