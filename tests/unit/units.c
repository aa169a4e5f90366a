/* Units and FX lists, by their bones, states and counts. */
#include "game/game.h"
#include "support/game_files.h"

#include <stdio.h>

enum { TURRET = 1, GUN, TIRE = 5, FLASH = 3, ROCKET = 7 };

#define BONES                                                                                      \
    "Model = Gunner\n Turret = Turret\n TurretPitch = Gun01\n WeaponFireFXBone = PRIMARY Muzzle\n" \
    "WeaponMuzzleFlash = PRIMARY Muzzle\n WeaponRecoilBone = PRIMARY Gun\n WeaponLaunchBone = "    \
    "PRIMARY Rocket\n"
#define UNIT(draw, module, rest)                                                                   \
    "Object A\n Draw = " draw " Tag\n DefaultConditionState\n" BONES "End\n" module "End\n" rest   \
    "End\n"
#define ARMED(weapon)                                                                              \
    UNIT("W3DModelDraw", "ProjectileBoneFeedbackEnabledSlots = PRIMARY\n",                         \
         "WeaponSet\n Weapon = PRIMARY Gun\n End\n Behavior = AIUpdateInterface AI\n Turret\n "    \
         "ControlledWeaponSlots = PRIMARY\n End\n End\n")                                          \
    "Weapon Gun\n" weapon "End\n"
#define PUFF "FXList Puff\n ParticleSystem\n Name = Once\n End\nEnd\n"

static struct stage *stage;
static w3dr_object unit;

/* "Test" makes a particle every tick, and "Once" only one. */
static void make(const char *blocks) {
    stage = OPEN_NULL_STAGE();
    game_files_add_gunner(stage);
    game_files_add_cube(stage, "Cube", (vec3){1, 1, 1});
    game_files_add_system(
        stage, "",
        "ParticleSystem Once\n Shader = ALPHA_TEST\n BurstCount = 1 1\n SystemLifetime = 1\nEnd\n");
    stage_add_text(stage, OBJECT_INI, blocks);
    assert_ok(w3dr_unit_create(stage->scene, &(w3dr_unit_desc){"A"}, &unit));
}

static const char *model(void) {
    w3dr_object_info info = {0};
    assert_ok(w3dr_object_get_info(stage->scene, unit, &info));
    return info.name;
}

static w3dr_module_info module(void) {
    w3dr_module_info info = {0};
    assert_ok(w3dr_unit_get_module(stage->scene, unit, 0, &info));
    return info;
}

static transform bone(uint32_t index) {
    w3dr_bone_info info = {0};
    assert_ok(w3dr_object_get_bone(stage->scene, unit, index, &info));
    return info.transform;
}

static bool shows(uint32_t part) {
    return !object_part_hidden(stage->scene, unit.index, part);
}

static uint32_t count_of(const char *system) {
    return game_files_census(stage, system).count;
}

static void set(const char *conditions) {
    assert_ok(w3dr_unit_set_conditions(stage->scene, unit, conditions));
}

static void fire(w3dr_fire_desc desc) {
    assert_ok(w3dr_unit_fire(stage->scene, unit, &desc));
}

TEST(states_change_the_model_under_one_handle) {
    make(UNIT("W3DModelDraw",
              "ConditionState = GARRISONED\n Model = Cube\n End\n ConditionState = SOLD\n Model = "
              "None\n End\n",
              ""));
    set("garrisoned,\tTYPO");
    assert_string_equal(model(), "Cube");
    assert_int_equal(recorded(&stage->recorder, "missing-definition", "TYPO"), 1);
    set("SOLD");
    assert_int_equal(module().state, 2);
    assert_int_equal(module().object.generation, 0);
    set("NONE");
    assert_string_equal(model(), "GUNNER");
    assert_false(shows(FLASH));
}

TEST(a_transition_plays_first_and_a_state_may_wait) {
    make(UNIT("W3DModelDraw",
              "ConditionState = A\n TransitionKey = Shut\n End\n"
              "ConditionState = B\n TransitionKey = Open\n Animation = Gunner.Idle\n End\n"
              "ConditionState = C\n Model = Cube\n WaitForStateToFinishIfPossible = OPEN\n End\n"
              "TransitionState = shut open\n Animation = Gunner.Open\n End\n",
              ""));
    set("A");
    set("B");
    game_files_tick(stage, 9);
    assert_true(module().in_transition);
    assert_near(bone(ROCKET).m[0][3], 8.9, 0.05);
    game_files_tick(stage, 1);
    assert_false(module().in_transition);
    set("C");
    game_files_tick(stage, 9);
    assert_string_equal(model(), "GUNNER");
    game_files_tick(stage, 1);
    assert_string_equal(model(), "Cube");
}

TEST(states_keep_a_frame_and_feet_keep_pace) {
    make(UNIT("W3DModelDraw",
              "ConditionState = A\n Animation = Gunner.Open\n Flags = "
              "MAINTAIN_FRAME_ACROSS_STATES\n End\n"
              "ConditionState = B\n Animation = Gunner.Idle\n Flags = "
              "MAINTAIN_FRAME_ACROSS_STATES\n End\n"
              "ConditionState = MOVING\n Animation = Gunner.Open 20\n End\n",
              ""));
    set("A");
    game_files_tick(stage, 6);
    set("B");
    assert_near(bone(ROCKET).m[1][3], 5, 1e-4);
    set("");
    assert_ok(w3dr_unit_drive(stage->scene, unit, &(w3dr_drive_desc){30, .in_place = true}));
    game_files_tick(stage, 9);
    assert_near(bone(ROCKET).m[0][3], 0.99 + 8 * 0.495, 0.02);
}

TEST(an_upgrade_switches_sub_objects_until_it_is_taken_away) {
    make(UNIT("W3DModelDraw", "ConditionState = DAMAGED\n ShowSubObject = Rocket01\n End\n",
              "Behavior = SubObjectsUpgrade Up\n TriggeredBy = Bare\n HideSubObjects = Rocket01\n "
              "End\n"));
    assert_ok(w3dr_unit_set_upgrade(stage->scene, unit, "Bare", true));
    assert_false(shows(ROCKET));
    set("DAMAGED");
    assert_false(shows(ROCKET));
    assert_ok(w3dr_unit_set_upgrade(stage->scene, unit, "Bare", false));
    assert_true(shows(ROCKET));
}

TEST(a_shot_turns_the_turret_flashes_and_recoils) {
    static const float shifts[] = {2, 2.8F, 3, 2.935F};
    make(ARMED("FireFX = Puff\n DelayBetweenShots = 1000\n") PUFF);
    fire((w3dr_fire_desc){.has_target = true, .target = {0, 90, 0}});
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        game_files_tick(stage, 1);
        assert_near(bone(GUN).m[1][3], 4 - shifts[i], 1e-4);
        assert_int_equal(shows(FLASH), i < 3);
    }
    assert_near(vec3_distance(game_files_census(stage, "Once").position, (vec3){2, 10, 5}), 0,
                1e-4);
    game_files_tick(stage, 46);
    assert_ok(w3dr_unit_aim(stage->scene, unit, 0, 180, 30));
    assert_near(bone(GUN).m[0][3], -4, 1e-4);
    assert_near(bone(GUN).m[2][0], 0.5, 1e-4);
}

TEST(barrels_take_turns_and_a_clip_empties_its_rack) {
    make(ARMED("FireFX = Puff\n DelayBetweenShots = 100\n ClipSize = 2\n ClipReloadTime = 200\n "
               "PreAttackDelay = 66\n PreAttackType = PER_ATTACK\n") PUFF);
    fire((w3dr_fire_desc){.shots = 3});
    char shots[16] = "";
    char rack[16] = "";
    for (int i = 0; i < 13; i++) {
        game_files_tick(stage, 1);
        shots[i] = (char)('0' + count_of("Once"));
        rack[i] = (char)('0' + shows(ROCKET) + shows(ROCKET + 1));
        assert_int_equal(shows(FLASH + 1), i == 5);
    }
    assert_string_equal(shots, "0011122222233");
    assert_string_equal(rack, "2211100000011");
}

TEST(a_shell_arcs_and_bursts_at_its_target) {
    make(ARMED("ProjectileObject = Shell\n ProjectileExhaust = Test\n ProjectileDetonationFX = "
               "Puff\n WeaponSpeed = 300\n")
             PUFF OBJECT_BLOCK(
                 "Shell", "W3DModelDraw", "Model = Cube\n",
                 "Behavior = DumbProjectileBehavior Arc\n FirstHeight = 20\n SecondHeight = 20\n "
                 "FirstPercentIndent = 30%\n SecondPercentIndent = 70%\n End\n"));
    fire((w3dr_fire_desc){.distance = 100});
    game_files_tick(stage, 5);
    assert_int_equal(handles_count(&stage->scene->objects.handles), 2);
    assert_near(stage->scene->objects.placements.items[1].position.z, 15, 0.5);
    assert_int_equal(count_of("Test"), 5);
    game_files_tick(stage, 20);
    assert_int_equal(handles_count(&stage->scene->objects.handles), 1);
    assert_int_equal(count_of("Test"), 10);
    assert_near(game_files_census(stage, "Once").position.x, 100, 1e-3);
}

TEST(wheels_roll_steer_and_raise_dust_whoever_moves_them) {
    make(UNIT("W3DTruckDraw",
              "LeftFrontTireBone = Tire\n TireRotationMultiplier = 0.1\n Dust = Test\n",
              "Locomotor = SET_NORMAL Wheels\n") "Locomotor Wheels\n HasSuspension = Yes\n "
                                                 "FrontWheelTurnAngle = 30\nEnd\n");
    game_files_tick(stage, 3);
    assert_int_equal(count_of("Test"), 0);
    stage_move(stage, unit, (vec3){0.5F, 0, 0});
    game_files_tick(stage, 3);
    assert_int_equal(count_of("Test"), 1);
    assert_near(game_files_census(stage, "Test").size, 4, 1e-4);
    assert_near(bone(TIRE).m[0][2], sinf(0.05F), 1e-4);
    assert_ok(w3dr_unit_drive(stage->scene, unit, &(w3dr_drive_desc){60, 30}));
    game_files_tick(stage, 90);
    assert_near(bone(0).m[1][0], 1, 1e-3);
    assert_near(bone(0).m[1][3], 360 / PI, 1.1);
    assert_near(bone(TIRE).m[1][1], -0.5, 0.01);
}

static float ramp(void *user, float x, float y) {
    (void)user;
    (void)y;
    return x / 2;
}

TEST(vehicles_lean_and_palms_sway_and_ruins_smoke) {
    make(UNIT("W3DTankDraw", "", "Locomotor = SET_NORMAL Treads\n") "Locomotor Treads\n Appearance "
                                                                    "= TREADS\nEnd\n" OBJECT_BLOCK(
                                                                        "Palm", "W3DModelDraw",
                                                                        "Model = Cube\n",
                                                                        "ClientUpdate = "
                                                                        "SwayClientUpdate Sway\n "
                                                                        "End\n"));
    stage_add_text(stage, "Maps/Test/map.ini",
                   "GameData\n AutoSmokeParticleSmallPrefix = Smoke\n AutoSmokeParticleSmallSystem "
                   "= Test\n AutoSmokeParticleSmallMax = 4\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    map_shape(&map, ramp, NULL);
    map_add_object(&map, "Palm", 50, 50, 0);
    map_add_object(&map, "A", 100, 100, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    stage_move(stage, unit, (vec3){100, 50, 50});
    float rise = sinf(PI / 2 / sqrtf(5));
    assert_near(bone(0).m[2][0], rise, 0.01);
    unit = game_of(stage->scene)->placed.items[1];
    assert_near(bone(0).m[2][0], rise, 0.01);
    set("DAMAGED");
    unit = game_of(stage->scene)->placed.items[0];
    assert_near(acosf(bone(0).m[2][2]), 0.11, 0.012);
    game_files_tick(stage, 75);
    assert_near(acosf(bone(0).m[2][2]), 0, 0.016);
    assert_int_equal(count_of("Test"), 75);
}

TEST(an_emitter_that_follows_its_bone_takes_all_of_its_turn) {
    make(UNIT("W3DModelDraw",
              "ParticlesAttachedToAnimatedBones = Yes\n ConditionState = ON\n ParticleSysBone = "
              "Gun01 Test\n End\n",
              ""));
    set("ON");
    assert_ok(w3dr_unit_aim(stage->scene, unit, 0, 0, 30));
    game_files_tick(stage, 1);
    assert_near(game_of(stage->scene)->particles.running.items[0]->emitter.m[2][0], 0.5, 1e-4);
}

TEST(only_a_hit_starts_damage_effects_and_healing_stops_them) {
    make(UNIT("W3DModelDraw", "",
              "Behavior = TransitionDamageFX Hurt\n DamagedParticleSystem1 = Bone:Smoke "
              "RandomBone:Yes PSys:Test\n"
              "DamagedFXList1 = Loc: X:7 Y:0 Z:0 FXList:Puff\n End\n") PUFF);
    set("DAMAGED");
    set("");
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 0.5F));
    game_files_tick(stage, 3);
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 1));
    game_files_tick(stage, 3);
    assert_int_equal(count_of("Test"), 3);
    assert_near(game_files_census(stage, "Test").position.z, 9, 1e-4);
    assert_int_equal(count_of("Once"), 1);
    assert_near(game_files_census(stage, "Once").position.x, 7, 1e-4);
}

TEST(a_death_plays_its_lists_sinks_and_can_be_undone) {
    make(UNIT("W3DModelDraw", "ConditionState = DYING\n Model = Cube\n End\n",
              "Behavior = FXListDie Flat\n DeathTypes = NONE +CRUSHED\n DeathFX = Puff\n End\n"
              "Behavior = SlowDeathBehavior Slow\n DestructionDelay = 300\n SinkRate = 30\n FX = "
              "INITIAL Puff\n FX = FINAL Puff\n End\n") PUFF);
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    game_files_tick(stage, 9);
    assert_string_equal(model(), "Cube");
    assert_near(bone(0).m[2][3], -9, 1e-4);
    assert_int_equal(count_of("Once"), 1);
    game_files_tick(stage, 1);
    assert_int_equal(count_of("Once"), 2);
    assert_int_equal(module().object.generation, 0);
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 1));
    assert_string_equal(model(), "GUNNER");
    assert_near(bone(0).m[2][3], 0, 0);
}

TEST(a_death_goes_on_after_an_edit_or_ends_with_its_module) {
#define SINKS                                                                                      \
    UNIT("W3DModelDraw", "", "Behavior = SlowDeathBehavior Slow\n DestructionDelay = 300\n End\n")
    const char *const edits[] = {SINKS PUFF, UNIT("W3DModelDraw", "", "")};
    for (int has_lost_it = 0; has_lost_it < 2; has_lost_it++) {
        make(SINKS);
        assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
        game_files_tick(stage, 5);
        stage_add_text(stage, OBJECT_INI, edits[has_lost_it]);
        assert_ok(w3dr_assets_reload(stage->assets, NULL));
        assert_int_equal(module().object.generation == 0, has_lost_it);
        game_files_tick(stage, 5);
        assert_int_equal(module().object.generation, 0);
    }
}

#define DIES_INTO(nuggets)                                                                         \
    UNIT("W3DModelDraw", "", "Behavior = InstantDeathBehavior Die\n OCL = Scrap\n End\n")          \
    "ObjectCreationList Scrap\n" nuggets "End\n"

static uint32_t piece_count(void) {
    uint32_t count = 0;
    const struct remains *remains = &game_of(stage->scene)->remains;
    for (uint32_t i = 0; i < remains->pieces.count; i++)
        count += object_exists(stage->scene, remains->pieces.items[i].object);
    return count;
}

static vec3 first_piece(void) {
    return transform_origin(&game_of(stage->scene)->remains.pieces.items[0].place);
}

TEST(debris_flies_by_its_force_and_mass_lands_and_goes) {
    make(DIES_INTO("CreateDebris\n ModelNames = Cube\n Offset = X:3 Y:0 Z:5\n Mass = 10\n"
                   "Disposition = RANDOM_FORCE\n MinForceMagnitude = 20\n MaxForceMagnitude = 20\n"
                   "MinForcePitch = 90\n MaxForcePitch = 90\n FXFinal = Puff\n End\n"
                   "CreateDebris\n ModelNames = Typo\n End\n") PUFF);
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    assert_int_equal(recorded(&stage->recorder, "missing-model", "Typo"), 1);
    game_files_tick(stage, 10);
    assert_near(vec3_distance(first_piece(), (vec3){3, 0, 25 - 55 * 64.0F / 900}), 0, 1e-3);
    game_files_tick(stage, 90);
    assert_near(first_piece().z, 0, 0);
    assert_int_equal(count_of("Once"), 1);
    game_files_tick(stage, 60);
    assert_int_equal(piece_count(), 0);
}

TEST(a_wreck_that_leaves_itself_meets_the_limit) {
    make(DIES_INTO("CreateObject\n ObjectNames = A\n Count = 2\n MaxLifetime = 1\n End\n"));
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    game_files_tick(stage, 3);
    assert_true(piece_count() > 2);
    game_files_tick(stage, 30);
    assert_int_equal(recorded(&stage->recorder, "effect-limit", "512"), 1);
    assert_int_equal(piece_count(), 0);
    assert_false(w3dr_scene_effects_playing(stage->scene));
}

TEST(remains_go_with_the_unit_that_left_them) {
    make(DIES_INTO("CreateObject\n ObjectNames = A\n Count = 4000000000\n End\n"));
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    assert_int_equal(piece_count(), 512);
    assert_ok(w3dr_object_destroy(stage->scene, unit));
    assert_int_equal(game_of(stage->scene)->units.all.count, 0);
}

TEST(a_death_weapon_goes_off_once_it_is_active) {
    make(UNIT("W3DModelDraw", "",
              "Behavior = FireWeaponWhenDeadBehavior Bang\n DeathWeapon = Bomb\n TriggeredBy = "
              "Armed\n End\n") "Weapon Bomb\n FireFX = Puff\nEnd\n" PUFF);
    for (uint32_t armed = 0; armed < 2; armed++) {
        assert_ok(w3dr_unit_set_health(stage->scene, unit, 1));
        assert_ok(w3dr_unit_set_upgrade(stage->scene, unit, "Armed", armed));
        assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
        game_files_tick(stage, 1);
        assert_int_equal(count_of("Once"), armed);
    }
}

TEST(a_weapon_that_is_not_defined_still_flashes) {
    make(UNIT("W3DModelDraw", "", "WeaponSet\n Weapon = PRIMARY Typo\n End\n"));
    fire((w3dr_fire_desc){0});
    game_files_tick(stage, 1);
    assert_true(shows(FLASH));
    assert_int_equal(recorded(&stage->recorder, "missing-definition", "Typo"), 1);
}

#define CARRIES "Behavior = OverlordContain Seat\n PayloadTemplateName = Top\n End\n"
#define CARRIER_AND_RIDER(rest)                                                                    \
    OBJECT_BLOCK("A", "W3DModelDraw", "Model = Gunner\n", CARRIES)                                 \
    "Object Top\n Draw = W3DDependencyModelDraw Tag\n AttachToBoneInContainer = Smoke01\n"         \
    "DefaultConditionState\n" BONES "End\n End\n" rest "End\n"

TEST(a_rider_aims_and_fires_for_its_carrier_and_carries_nothing) {
    make(
        CARRIER_AND_RIDER("WeaponSet\n Weapon = PRIMARY Gun\n End\n" CARRIES) "Weapon Gun\n FireFX "
                                                                              "= Puff\nEnd\n" PUFF);
    assert_int_equal(game_of(stage->scene)->units.all.count, 2);
    assert_ok(w3dr_unit_aim(stage->scene, unit, 0, 90, 0));
    fire((w3dr_fire_desc){0});
    game_files_tick(stage, 1);
    assert_near(vec3_distance(game_files_census(stage, "Once").position, (vec3){2, 10, 14}), 0,
                1e-4);
    assert_ok(w3dr_object_destroy(stage->scene, unit));
    assert_int_equal(game_of(stage->scene)->units.all.count, 0);
}

TEST(a_rider_follows_an_edit_of_its_block) {
    make(CARRIER_AND_RIDER(""));
    stage_add_text(stage, OBJECT_INI, CARRIER_AND_RIDER("Scale = 2\n"));
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    w3dr_unit_info info = {0};
    assert_ok(w3dr_unit_get_info(stage->scene, unit, &info));
    assert_near(unit_of(stage->scene, info.rider)->scale, 2, 0);
    assert_int_equal(game_of(stage->scene)->units.all.count, 2);
}

static void set_map_with(const char *overrides) {
    stage_add_text(stage, "Maps/Test/map.ini", overrides);
    struct map_draft map = game_files_draft(stage);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
}

TEST(a_rider_that_goes_with_its_map_leaves_a_stale_handle) {
    make(CARRIER_AND_RIDER("") OBJECT_BLOCK("B", "W3DModelDraw", "Model = Gunner\n", ""));
    for (int is_query = 0; is_query < 2; is_query++) {
        set_map_with("Object B\n AddModule\n" CARRIES "End\nEnd\n");
        w3dr_unit_info info = {0};
        assert_ok(w3dr_unit_create(stage->scene, &(w3dr_unit_desc){"B"}, &unit));
        assert_ok(w3dr_unit_get_info(stage->scene, unit, &info));
        assert_true(info.rider.generation);
        assert_ok(w3dr_scene_set_map(stage->scene, NULL));
        assert_int_equal(is_query ? w3dr_unit_get_info(stage->scene, info.rider, &info)
                                  : w3dr_unit_flash(stage->scene, info.rider),
                         W3DR_ERROR_STALE_HANDLE);
    }
}

TEST(a_unit_outlives_a_failure_to_read_more_of_its_maps_overrides) {
    make(ARMED(""));
    struct recorder *recorder = &stage->recorder;
    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        set_map_with("Object A\n Scale = 2\nEnd\nInGameUI\n SpyDroneRadiusCursor\n Texture = "
                     "Ring\n End\nEnd\n");
        set("");
        recorder->fail_at = recorder->allocations + nth;
        w3dr_radius_decal_of_game(stage->scene, "SpyDroneRadiusCursor",
                                  &(w3dr_radius_decal_desc){0});
        has_failed = recorder->allocations >= recorder->fail_at;
        recorder->fail_at = 0;
        set("");
        assert_ptr_equal(unit_of(stage->scene, unit)->object,
                         game_object(game_of(stage->scene)->definitions, "A"));
    }
}

TEST(a_unit_follows_an_edit_of_its_block) {
    make(ARMED(""));
    fire((w3dr_fire_desc){.shots = W3DR_KEEP_FIRING});
    game_files_tick(stage, 2);
    stage_add_text(stage, OBJECT_INI,
                   OBJECT_BLOCK("A", "W3DModelDraw", "Model = Cube\n", "Scale = 2\n"));
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    assert_string_equal(model(), "Cube");
    assert_near(bone(0).m[0][0], 2, 1e-5);
    game_files_tick(stage, 2);
    assert_false(w3dr_scene_effects_playing(stage->scene));
}

TEST(a_list_that_names_itself_or_nothing_plays_the_rest) {
    make(ARMED("") "FXList Ring\n FXListAtBonePos\n FX = Ring\n BoneName = Muzzle\n End\n "
                   "ParticleSystem\n Name = Typo\n End\n"
                   " ParticleSystem\n Name = Once\n End\nEnd\n"
                   "FXList Many\n ParticleSystem\n Name = Once\n Count = 1000\n End\n "
                   "ParticleSystem\n Name = Once\n Count = 1000\n End\n"
                   " FXListAtBonePos\n FX = Many\n BoneName = Muzzle\n End\nEnd\n");
    assert_ok(w3dr_fx_play(stage->scene, "Ring", &(w3dr_fx_desc){.object = unit}));
    game_files_tick(stage, 1);
    assert_int_equal(count_of("Once"), 3);
    assert_int_equal(recorded(&stage->recorder, "missing-definition", "Typo"), 1);
    assert_ok(w3dr_fx_play(stage->scene, "Many", &(w3dr_fx_desc){.object = unit}));
    assert_int_equal(recorded(&stage->recorder, "effect-limit", "4096"), 1);
    assert_int_equal(w3dr_fx_play(stage->scene, "ring", NULL), W3DR_ERROR_NOT_FOUND);
}

TEST(a_shake_fades_with_distance_and_time) {
    make(ARMED("") "FXList Quake\n ViewShake\n Type = SEVERE\n End\nEnd\n");
    assert_ok(w3dr_fx_play(stage->scene, "Quake", NULL));
    const w3dr_camera camera = {{75, -50, 50}, {75, 0, 0}};
    vec3 first = vec3_sub(w3dr_camera_shaken(stage->scene, &camera).eye, camera.eye);
    assert_near(vec3_length(first), 2.5, 1e-4);
    game_files_tick(stage, 1);
    vec3 second = vec3_sub(w3dr_camera_shaken(stage->scene, &camera).target, camera.target);
    assert_near(vec3_distance(second, vec3_scale(first, -0.75F)), 0, 1e-4);
}

static void append(void *text, const char *name) {
    snprintf((char *)text + strlen(text), 32, "%s;", name);
}

TEST(definitions_and_a_units_names_are_listed) {
    make(UNIT("W3DModelDraw", "ConditionState = night DAMAGED\n End\n",
              "KindOf = VEHICLE AIRCRAFT\n") "Object 9\nEnd\n");
    char text[128] = "";
    assert_ok(w3dr_assets_list_definitions(stage->assets, W3DR_DEFINES_OBJECT, append, text));
    assert_ok(w3dr_unit_list(stage->scene, unit, W3DR_UNIT_CONDITIONS, append, text));
    assert_string_equal(text, "9;A;DAMAGED;NIGHT;");
    w3dr_template_info info;
    assert_ok(w3dr_assets_get_template(stage->assets, "A", &info));
    assert_int_equal(info.class_id, W3DR_TEMPLATE_AIRCRAFT);
    assert_int_equal(w3dr_assets_find_definition(stage->assets, W3DR_DEFINES_FX_LIST, "A"),
                     W3DR_ERROR_NOT_FOUND);
}

TEST(steady_fire_allocates_nothing) {
    make(ARMED("FireFX = Puff\n ProjectileObject = Shell\n WeaponSpeed = 900\n DelayBetweenShots = "
               "100\n") "FXList Puff\n Tracer\n End\nEnd\n" OBJECT_BLOCK("Shell", "W3DModelDraw",
                                                                         "Model = Cube\n", ""));
    fire((w3dr_fire_desc){.shots = W3DR_KEEP_FIRING});
    game_files_tick(stage, 30);
    uint64_t before = stage->recorder.allocations;
    game_files_tick(stage, 30);
    assert_int_equal(stage->recorder.allocations - before, 0);
}

static void live_and_die(void *user, const char *name) {
    stage_new_scene(stage, NULL);
    assert_ok(w3dr_unit_create(stage->scene, &(w3dr_unit_desc){name}, &unit));
    assert_ok(w3dr_unit_drive(stage->scene, unit, &(w3dr_drive_desc){30, 20}));
    fire((w3dr_fire_desc){.shots = 3});
    game_files_tick(stage, 40);
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 0.2F));
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    game_files_tick(stage, 40);
    ++*(uint32_t *)user;
}

TEST(every_object_of_the_game_drives_fires_and_dies) {
    stage = OPEN_NULL_STAGE();
    assert_ok(w3dr_assets_add_path(stage->assets, shared_path("corpus/generals")));
    uint32_t count = 0;
    assert_ok(
        w3dr_assets_list_definitions(stage->assets, W3DR_DEFINES_OBJECT, live_and_die, &count));
    assert_true(count > 100);
}

TEST_GROUP(units) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_change_the_model_under_one_handle),
        cmocka_unit_test(a_transition_plays_first_and_a_state_may_wait),
        cmocka_unit_test(states_keep_a_frame_and_feet_keep_pace),
        cmocka_unit_test(an_upgrade_switches_sub_objects_until_it_is_taken_away),
        cmocka_unit_test(a_shot_turns_the_turret_flashes_and_recoils),
        cmocka_unit_test(barrels_take_turns_and_a_clip_empties_its_rack),
        cmocka_unit_test(a_shell_arcs_and_bursts_at_its_target),
        cmocka_unit_test(wheels_roll_steer_and_raise_dust_whoever_moves_them),
        cmocka_unit_test(vehicles_lean_and_palms_sway_and_ruins_smoke),
        cmocka_unit_test(an_emitter_that_follows_its_bone_takes_all_of_its_turn),
        cmocka_unit_test(only_a_hit_starts_damage_effects_and_healing_stops_them),
        cmocka_unit_test(a_death_plays_its_lists_sinks_and_can_be_undone),
        cmocka_unit_test(a_death_goes_on_after_an_edit_or_ends_with_its_module),
        cmocka_unit_test(debris_flies_by_its_force_and_mass_lands_and_goes),
        cmocka_unit_test(a_wreck_that_leaves_itself_meets_the_limit),
        cmocka_unit_test(remains_go_with_the_unit_that_left_them),
        cmocka_unit_test(a_death_weapon_goes_off_once_it_is_active),
        cmocka_unit_test(a_weapon_that_is_not_defined_still_flashes),
        cmocka_unit_test(a_rider_aims_and_fires_for_its_carrier_and_carries_nothing),
        cmocka_unit_test(a_rider_follows_an_edit_of_its_block),
        cmocka_unit_test(a_rider_that_goes_with_its_map_leaves_a_stale_handle),
        cmocka_unit_test(a_unit_outlives_a_failure_to_read_more_of_its_maps_overrides),
        cmocka_unit_test(a_unit_follows_an_edit_of_its_block),
        cmocka_unit_test(a_list_that_names_itself_or_nothing_plays_the_rest),
        cmocka_unit_test(a_shake_fades_with_distance_and_time),
        cmocka_unit_test(definitions_and_a_units_names_are_listed),
        cmocka_unit_test(steady_fire_allocates_nothing),
        cmocka_unit_test(every_object_of_the_game_drives_fires_and_dies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
