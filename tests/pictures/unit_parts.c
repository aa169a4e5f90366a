/* The moving parts of a living unit, where they show. */
#include "support/game_files.h"

#define STATE                                                                                      \
    "DefaultConditionState\n Model = Gunner\n Turret = Turret\n TurretPitch = Gun01\n"             \
    "WeaponMuzzleFlash = PRIMARY Muzzle\n WeaponRecoilBone = PRIMARY Gun\n End\n"
#define LARGE(draw, module, rest)                                                                  \
    "Object A\n Scale = 2\n Draw = " draw " Tag\n" STATE module "End\n" rest "End\n"
#define ARMED(weapon)                                                                              \
    LARGE("W3DModelDraw", "", "WeaponSet\n Weapon = PRIMARY Gun\n End\n")                          \
    "Weapon Gun\n DelayBetweenShots = 9000\n" weapon "End\n"

static struct stage *stage;
static w3dr_object unit;

static void make(const char *blocks) {
    stage = OPEN_STAGE();
    game_files_add_gunner(stage);
    game_files_add_cube(stage, "Cube", (vec3){1, 1, 1});
    game_files_add_system(stage, "", "");
    stage_add_text(stage, OBJECT_INI, blocks);
    assert_ok(w3dr_unit_create(stage->scene, &(w3dr_unit_desc){"A"}, &unit));
}

static void draw_after(uint32_t ticks) {
    game_files_tick(stage, ticks);
    stage_draw(stage);
}

static bool is_lit(float x, float y, float z) {
    struct pixel pixel = stage_pixel_at(stage, (vec3){x, y, z});
    return pixel.r + pixel.g + pixel.b > 200;
}

TEST(a_turret_turns_its_gun_and_a_shot_flashes_and_kicks_it) {
    make(ARMED(""));
    draw_after(0);
    assert_true(is_lit(8, 0, 10));
    assert_ok(w3dr_unit_aim(stage->scene, unit, 0, 180, 90));
    draw_after(0);
    assert_false(is_lit(8, 0, 10));
    assert_true(is_lit(-8, 0, 10));
    assert_false(is_lit(-8, 4, 18));
    assert_ok(w3dr_unit_fire(stage->scene, unit, &(w3dr_fire_desc){0}));
    draw_after(1);
    assert_true(is_lit(-8, 4, 18));
    draw_after(3);
    assert_false(is_lit(-8, 4, 16));
    assert_false(is_lit(-8, 0, 10));
    assert_true(is_lit(-8, 0, 4));
}

TEST(a_projectile_flies_and_bursts) {
    make(ARMED("ProjectileObject = Shell\n WeaponSpeed = 150\n ProjectileDetonationFX = Puff\n")
             OBJECT_BLOCK("Shell", "W3DModelDraw", "Model = Cube\n",
                          "") "FXList Puff\n ParticleSystem\n Name = Test\n End\nEnd\n");
    assert_ok(w3dr_unit_fire(stage->scene, unit, &(w3dr_fire_desc){0, 1, true, {-25, 0, 0}}));
    draw_after(3);
    assert_true(is_lit(-15, 0, 4));
    assert_false(is_lit(-25, 0, 0));
    draw_after(3);
    assert_false(is_lit(-15, 0, 4));
    assert_true(is_lit(-25, 0, 0));
}

TEST(a_wheel_rolls_and_dust_rises_as_it_drives) {
    make(LARGE("W3DTruckDraw",
               "LeftRearTireBone = Tire\n TireRotationMultiplier = 0.15708\n Dust = Test\n", ""));
    draw_after(1);
    assert_true(is_lit(6, -4, -20));
    assert_false(is_lit(-5, 0, -5));
    assert_ok(w3dr_unit_drive(stage->scene, unit, &(w3dr_drive_desc){60, .in_place = true}));
    draw_after(5);
    assert_false(is_lit(6, -4, -20));
    assert_true(is_lit(-14, -4, 0));
    assert_true(is_lit(-5, 0, -5));
}

TEST(an_upgrade_hides_a_part_and_one_on_the_root_bone_takes_all_others) {
    make(LARGE(
        "W3DModelDraw", "ConditionState = BARE\n HideSubObject = Hull\n End\n",
        "Behavior = SubObjectsUpgrade Up\n TriggeredBy = Blunt\n HideSubObjects = Pipe\n End\n"));
    assert_ok(w3dr_unit_set_upgrade(stage->scene, unit, "Blunt", true));
    draw_after(0);
    assert_false(is_lit(8, 0, 10));
    assert_true(is_lit(0, 0, 10));
    assert_ok(w3dr_unit_set_conditions(stage->scene, unit, "BARE"));
    draw_after(0);
    assert_false(is_lit(0, 0, 10));
}

TEST(a_hit_brings_smoke_at_a_bone) {
    make(LARGE("W3DModelDraw", "",
               "Behavior = TransitionDamageFX Hurt\n DamagedParticleSystem1 = Bone:Smoke01 "
               "RandomBone:No PSys:Test\n End\n"));
    draw_after(1);
    assert_false(is_lit(0, 0, 18));
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 0.5F));
    draw_after(1);
    assert_true(is_lit(0, 0, 18));
}

static float ramp(void *user, float x, float y) {
    (void)user;
    (void)y;
    return x / 2;
}

/* Each is 32 high, so its top moves far. */
TEST(a_vehicle_leans_on_a_slope_and_a_palm_sways) {
    make(OBJECT_BLOCK("A", "W3DModelDraw", "Model = Cube\n",
                      "Scale = 4\n Locomotor = SET_NORMAL Treads\n")
             OBJECT_BLOCK(
                 "Palm", "W3DModelDraw", "Model = Cube\n",
                 "Scale = 4\n ClientUpdate = SwayClientUpdate Sway\n End\n") "Locomotor Treads\n "
                                                                             "Appearance = "
                                                                             "TREADS\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    map_shape(&map, ramp, NULL);
    map_set_sun(&map, (vec3){0, 0, 0}, (vec3){0, 0, 0}, (vec3){0, 0, -1});
    map_add_object(&map, "A", 50, 100, 0);
    map_add_object(&map, "Palm", 150, 100, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    stage->frame.camera = (w3dr_camera){{50, 0, 45}, {50, 100, 45}, .hfov_deg = 50};
    draw_after(0);
    assert_true(is_lit(26, 84, 42));
    assert_false(is_lit(63, 84, 54));
    stage->frame.camera = (w3dr_camera){{136, 54, 100}, {136, 84, 100}, .hfov_deg = 20};
    draw_after(0);
    assert_false(is_lit(134.7F, 84, 100));
    draw_after(75);
    assert_true(is_lit(134.7F, 84, 100));
}

TEST_GROUP(unit_parts) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turret_turns_its_gun_and_a_shot_flashes_and_kicks_it),
        cmocka_unit_test(a_projectile_flies_and_bursts),
        cmocka_unit_test(a_wheel_rolls_and_dust_rises_as_it_drives),
        cmocka_unit_test(an_upgrade_hides_a_part_and_one_on_the_root_bone_takes_all_others),
        cmocka_unit_test(a_hit_brings_smoke_at_a_bone),
        cmocka_unit_test(a_vehicle_leans_on_a_slope_and_a_palm_sways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
