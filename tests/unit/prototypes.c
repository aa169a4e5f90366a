/* What a file defines, and what a model is made of. */
#include "support/made.h"

#include <w3dr/prototypes.h>

#include <stdio.h>

enum { LISTING_SIZE = 512 };

static void append(char *listing, const char *before, const char *text) {
    size_t length = strlen(listing);
    snprintf(listing + length, LISTING_SIZE - length, "%s%s", before, text);
}

static void list_prototype(void *user, const w3dr_prototype *prototype) {
    static const char *const kinds[] = {"; model ", "; hierarchy ", "; animation "};
    append(user, prototype->is_aggregate ? "; aggregate " : kinds[prototype->kind],
           prototype->name);
    if (*prototype->hierarchy)
        append(user, " on ", prototype->hierarchy);
    for (uint32_t i = 0; i < prototype->sub_object_count; i++)
        append(user, i ? ", " : " of ", prototype->sub_objects[i]);
}

/* GUN has a scrolling BARREL in its coarser level, and a hidden FLASH and a dazzle in its finer. */
static w3dr_model find_gun(struct stage *stage) {
    struct bytes file = {0};
    put_hierarchy(&file, "GUN", PIVOTS({"MUZZLE", 0, {16, 0, 0}}));
    struct forge_mesh barrel = glowing_panel("GUN.BARREL", ORIGIN, 3, BLUE);
    barrel.flags = FORGE_STOPS_PROJECTILES;
    barrel.passes[0].stages[0] =
        (struct forge_stage){"steel.tga", 0, W3D_MAPPER_LINEAR_OFFSET, "UPerSec=2"};
    struct forge_mesh flash = glowing_panel("GUN.FLASH", ORIGIN, 2, RED);
    flash.flags = FORGE_HIDDEN;
    flash.passes[0].shader.blend = FORGE_ADD;
    put_mesh(&file, &barrel);
    put_mesh(&file, &flash);
    put_dazzle(&file, "GUN.LIGHT", "LAMP");
    put_hlod(&file,
             &(struct forge_hlod){"GUN", .levels = {ENTRIES({"GUN.BARREL", 0}),
                                                    ENTRIES({"GUN.FLASH", 1}, {"GUN.LIGHT", 1})}});
    stage_add_file(stage, "gun.w3d", &file);
    stage_add_plain_texture(stage, "steel.tga", UINT32_MAX);
    add_lamp_type(stage, "LAMP");
    w3dr_model gun;
    assert_ok(w3dr_model_find(stage->assets, "GUN", &gun));
    return gun;
}

static uint32_t part_named(struct stage *stage, w3dr_model model, const char *name,
                           w3dr_part_info *info) {
    uint32_t part;
    assert_ok(w3dr_model_find_part(stage->assets, model, name, &part));
    assert_ok(w3dr_model_get_part(stage->assets, model, part, info));
    return part;
}

TEST(a_file_lists_all_that_it_defines) {
    struct stage *stage = OPEN_NULL_STAGE();
    char listing[LISTING_SIZE] = "";
    add_arm(stage);
    assert_ok(w3dr_assets_list_prototypes(stage->assets, "arm.w3d", list_prototype, listing));
    assert_string_equal(listing, "; hierarchy ARM; animation ARM.SWING; animation ARM.SLIDE"
                                 "; model ARM.SHOULDER; model ARM.HAND; model ARM.SLEEVE"
                                 "; model ARM on ARM of ARM.SHOULDER, ARM.HAND, ARM.SLEEVE");
    struct bytes file = {0};
    put_aggregate(&file, "ARMED", "ARM", "ABSENT", "LOWER");
    stage_add_file(stage, "armed.w3d", &file);
    *listing = 0;
    assert_ok(w3dr_assets_list_prototypes(stage->assets, "armed.w3d", list_prototype, listing));
    assert_string_equal(listing, "; aggregate ARMED of ARM, ABSENT");
    assert_int_equal(stage->recorder.count, 0);
    assert_int_equal(w3dr_assets_list_prototypes(stage->assets, "leg.w3d", list_prototype, listing),
                     W3DR_ERROR_NOT_FOUND);
    assert_int_equal(w3dr_assets_list_prototypes(stage->assets, "arm.w3d", NULL, NULL),
                     W3DR_ERROR_ARGUMENT);
}

TEST(a_model_shows_its_bones_and_its_skin) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_model arm;
    w3dr_bone_desc bone;
    w3dr_part_info part;
    add_arm(stage);
    assert_ok(w3dr_model_find(stage->assets, "ARM", &arm));
    assert_ok(w3dr_model_get_bone(stage->assets, arm, 0, &bone));
    assert_int_equal(bone.parent, 0);
    assert_ok(w3dr_model_get_bone(stage->assets, arm, 2, &bone));
    assert_string_equal(bone.name, "LOWER");
    assert_true(bone.parent == 1 && transform_origin(&bone.rest).x == 16);
    part_named(stage, arm, "HAND", &part);
    assert_true(part.bone == 2 && !part.is_skin && part.bounds.max.x == 2);
    part_named(stage, arm, "SLEEVE", &part);
    assert_true(part.is_skin && part.bounds.max.x == 18 && part.bounds.max.z == 10);
    assert_int_equal(w3dr_model_get_bone(stage->assets, arm, 3, &bone), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_model_get_part(stage->assets, arm, 3, &part), W3DR_ERROR_ARGUMENT);
    assert_ok(w3dr_model_release(stage->assets, arm));
    assert_int_equal(w3dr_model_get_part(stage->assets, arm, 0, &part), W3DR_ERROR_STALE_HANDLE);
}

TEST(a_model_shows_its_parts_and_their_surfaces) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_model gun = find_gun(stage);
    w3dr_part_info part;
    w3dr_part_surface surface;
    uint32_t barrel = part_named(stage, gun, "BARREL", &part);
    assert_string_equal(part.name, "GUN.BARREL");
    assert_true(part.class_id == W3DR_CLASS_MESH && !part.hidden && part.last_lod == 0);
    assert_true(part.vertex_count == 4 && part.triangle_count == 2 && part.surface_count == 1);
    assert_int_equal(part.collisions, W3DR_COLLISION_PROJECTILE);
    assert_ok(w3dr_model_get_surface(stage->assets, gun, barrel, 0, &surface));
    assert_string_equal(surface.textures[0], "steel.tga");
    assert_string_equal(surface.textures[1], "");
    assert_true(surface.colors.emissive.b == 1 && surface.colors.emissive.r == 0 &&
                !surface.sorted);
    assert_true(surface.mappers[0].type == 4 && surface.mappers[0].uv_per_second[0] == 2);
    assert_int_equal(w3dr_model_get_surface(stage->assets, gun, barrel, 1, &surface),
                     W3DR_ERROR_ARGUMENT);

    uint32_t flash = part_named(stage, gun, "FLASH", &part);
    assert_true(part.hidden && part.first_lod == 1 && part.bone == 1);
    assert_ok(w3dr_model_get_surface(stage->assets, gun, flash, 0, &surface));
    assert_true(surface.sorted);
    uint32_t light = part_named(stage, gun, "LIGHT", &part);
    assert_string_equal(part.dazzle_type, "LAMP");
    assert_int_equal(w3dr_model_get_surface(stage->assets, gun, light, 0, &surface),
                     W3DR_ERROR_ARGUMENT);
    assert_ok(w3dr_model_release(stage->assets, gun));
}

TEST(a_model_from_memory_shows_the_same) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_model square = make_square(stage, 4, make_glow(stage, GREEN));
    w3dr_part_info part;
    w3dr_part_surface surface;
    part_named(stage, square, "SQUARE", &part);
    assert_true(part.triangle_count == 2 && part.bounds.min.z == -4 && !*part.dazzle_type);
    assert_ok(w3dr_model_get_surface(stage->assets, square, 0, 0, &surface));
    assert_true(surface.colors.emissive.g == 1 && !*surface.textures[0]);
}

TEST_GROUP(prototypes) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_lists_all_that_it_defines),
        cmocka_unit_test(a_model_shows_its_bones_and_its_skin),
        cmocka_unit_test(a_model_shows_its_parts_and_their_surfaces),
        cmocka_unit_test(a_model_from_memory_shows_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
