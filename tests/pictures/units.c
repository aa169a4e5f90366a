/* What units and FX lists draw. */
#include "support/game_files.h"

#define GUNNER(draw, module, rest)                                                                 \
    "Object A\n Draw = " draw " Tag\n" module                                                      \
    " DefaultConditionState\n Model = Gunner\n End\n End\n" rest "End\n"
#define ARMED(weapon)                                                                              \
    GUNNER("W3DModelDraw", "", "WeaponSet\n Weapon = PRIMARY Gun\n End\n")                         \
    "Weapon Gun\n" weapon "End\n"
#define BEAM                                                                                       \
    "Object Beam\n Draw = W3DLaserDraw Tag\n NumBeams = 2\n InnerBeamWidth = 4\n OuterBeamWidth "  \
    "= 12\n"                                                                                       \
    "InnerColor = R:100 G:0 B:0 A:255\n OuterColor = R:0 G:0 B:80\n End\n"                         \
    "Behavior = LifetimeUpdate Life\n MinLifetime = 100\n MaxLifetime = 100\n End\nEnd\n"

static w3dr_object make(struct stage *stage, const char *blocks) {
    game_files_add_gunner(stage);
    stage_add_text(stage, OBJECT_INI, blocks);
    w3dr_object unit;
    assert_ok(w3dr_unit_create(stage->scene, &(w3dr_unit_desc){"A"}, &unit));
    return unit;
}

static void draw_after(struct stage *stage, uint32_t ticks) {
    game_files_tick(stage, ticks);
    stage_draw(stage);
}

static void assert_at(const struct stage *stage, vec3 point, int r, int g, int b) {
    assert_color_near(stage_pixel_at(stage, point), r, g, b, 3);
}

TEST(treads_stand_still_until_the_tank_drives) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object unit = make(stage, GUNNER("W3DTankDraw", "TreadAnimationRate = 1.5\n", ""));
    draw_after(stage, 15);
    assert_at(stage, (vec3){-1, -2, -10}, 255, 0, 0);
    assert_ok(w3dr_unit_drive(stage->scene, unit, &(w3dr_drive_desc){30, .in_place = true}));
    draw_after(stage, 10);
    assert_at(stage, (vec3){-1, -2, -10}, 0, 0, 255);
}

TEST(a_lasers_beams_add_up_and_a_weapons_ends_in_time) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object unit = make(stage, ARMED("LaserName = Beam\n") BEAM);
    w3dr_laser laser;
    assert_ok(
        w3dr_laser_create(stage->scene, "Beam", (vec3){-20, 0, -20}, (vec3){-20, 0, 20}, &laser));
    assert_ok(w3dr_unit_fire(stage->scene, unit,
                             &(w3dr_fire_desc){.has_target = true, .target = {30, 0, 0}}));
    draw_after(stage, 3);
    assert_at(stage, (vec3){-20, 0, 0}, 100, 0, 80);
    assert_at(stage, (vec3){-16, 0, 0}, 0, 0, 80);
    assert_at(stage, (vec3){20, 0, 0}, 100, 0, 80);
    assert_ok(w3dr_laser_destroy(stage->scene, laser));
    draw_after(stage, 1);
    assert_at(stage, (vec3){-20, 0, 0}, 0, 0, 0);
    assert_at(stage, (vec3){20, 0, 0}, 0, 0, 0);
}

TEST(a_tracer_flies_and_fades) {
    struct stage *stage = OPEN_STAGE();
    stage_add_text(stage, OBJECT_INI,
                   "FXList Shot\n Tracer\n Width = 4\n Color = R:200 G:0 B:0\n End\nEnd\n");
    w3dr_fx_desc desc = {w3dr_transform_at((vec3){-30, 0, 0}, 0), .has_target = true,
                         .target = {30, 0, 0}, .speed = 300};
    assert_ok(w3dr_fx_play(stage->scene, "Shot", &desc));
    draw_after(stage, 2);
    assert_at(stage, (vec3){-5, 0, 0}, 100, 0, 0);
    assert_at(stage, (vec3){5, 0, 0}, 0, 0, 0);
    draw_after(stage, 3);
    assert_false(w3dr_scene_effects_playing(stage->scene));
}

TEST(a_stream_joins_the_projectiles_in_flight) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object unit =
        make(stage, ARMED("ProjectileObject = Drop\n ProjectileStreamName = Jet\n WeaponSpeed = "
                          "150\n") "Object Drop\nEnd\nObject Jet\n Draw = W3DProjectileStreamDraw "
                                   "Tag\n Width = 6\n MaxSegments = 4\n End\nEnd\n");
    assert_ok(w3dr_unit_fire(stage->scene, unit, &(w3dr_fire_desc){0, 9, true, {-100, 0, 0}}));
    draw_after(stage, 6);
    assert_at(stage, (vec3){-17, 0, 0}, 255, 255, 255);
    assert_at(stage, (vec3){-24, 0, 0}, 0, 0, 0);
}

TEST(a_death_leaves_a_wreck_that_sinks_in_its_turn_until_a_revival) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Cube", (vec3){0, 1, 0});
    w3dr_object unit = make(
        stage,
        GUNNER("W3DModelDraw", "", "Behavior = InstantDeathBehavior Die\n OCL = Scrap\n End\n")
            OBJECT_BLOCK(
                "Hulk", "W3DModelDraw", "Model = Cube\n",
                "Behavior = LifetimeUpdate Life\n MinLifetime = 100\n MaxLifetime = 100\n End\n"
                "Behavior = SlowDeathBehavior Sink\n SinkRate = 30\n DestructionDelay = 900\n "
                "End\n") "ObjectCreationList Scrap\n CreateObject\n ObjectNames = Hulk\n Offset = "
                         "X:-20 Y:0 Z:0\n Disposition = LIKE_EXISTING\n End\n"
                         "CreateDebris\n ModelNames = Cube\n Offset = X:20 Y:0 Z:20\n Disposition "
                         "= LIKE_EXISTING\n End\nEnd\n");
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    draw_after(stage, 2);
    assert_at(stage, (vec3){-20, 0, 4}, 0, 255, 0);
    assert_at(stage, (vec3){20, 0, 24}, 0, 255, 0);
    draw_after(stage, 15);
    assert_at(stage, (vec3){-20, 0, 4}, 0, 0, 0);
    assert_at(stage, (vec3){-20, 0, -10}, 0, 255, 0);
    assert_at(stage, (vec3){20, 0, 13}, 0, 255, 0);
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 1));
    draw_after(stage, 0);
    assert_at(stage, (vec3){-20, 0, -10}, 0, 0, 0);
    assert_at(stage, (vec3){20, 0, 13}, 0, 0, 0);
}

TEST(an_upgrade_brings_a_rider_that_takes_its_carriers_flags) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Cube", (vec3){0, 1, 0});
    game_files_add_cube(stage, "Red", (vec3){1, 0, 0});
    w3dr_object unit = make(
        stage, GUNNER("W3DModelDraw", "",
                      "Behavior = ObjectCreationUpgrade Up\n TriggeredBy = Top\n UpgradeObject = "
                      "Mount\n End\n") "ObjectCreationList Mount\n CreateObject\n ObjectNames = "
                                       "Top\n ContainInsideSourceObject = Yes\n End\nEnd\n"
                                       "Object Top\n Draw = W3DDependencyModelDraw Tag\n "
                                       "AttachToBoneInContainer = Smoke01\n"
                                       "DefaultConditionState\n Model = Cube\n End\n "
                                       "ConditionState = DAMAGED\n Model = Red\n End\n End\nEnd\n");
    const vec3 seat = {0, 0, 15};
    draw_after(stage, 0);
    assert_at(stage, seat, 0, 0, 0);
    assert_ok(w3dr_unit_set_upgrade(stage->scene, unit, "Top", true));
    draw_after(stage, 0);
    assert_at(stage, seat, 0, 255, 0);
    assert_ok(w3dr_unit_set_health(stage->scene, unit, 0.5F));
    draw_after(stage, 0);
    assert_at(stage, seat, 255, 0, 0);
    assert_ok(w3dr_unit_die(stage->scene, unit, NULL));
    draw_after(stage, 0);
    assert_at(stage, seat, 0, 0, 0);
}

static void look_down_on_map(struct stage *stage, struct map_draft *map) {
    game_files_set_map(stage, map, W3DR_TIME_OF_MAP);
    stage->frame.camera = (w3dr_camera){{100, 100, 110}, {100, 100, 10}, {0, 1, 0}, .hfov_deg = 90};
}

TEST(a_list_lights_and_scorches_the_ground_and_shows_a_ray) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Cube", (vec3){0, 0, 1});
    stage_add_text(
        stage, OBJECT_INI,
        OBJECT_BLOCK(
            "Ray", "W3DModelDraw", "Model = Cube\n",
            "") "FXList Bang\n LightPulse\n Color = R:255 G:0 B:0\n Radius = 60\n DecreaseTime = "
                "300\n End\n"
                " TerrainScorch\n Radius = 20\n End\n RayEffect\n Name = Ray\n End\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    map_set_sun(&map, (vec3){0.4F, 0.4F, 0.4F}, (vec3){0, 0, 0}, (vec3){0, 0, -1});
    look_down_on_map(stage, &map);
    w3dr_fx_desc desc = {w3dr_transform_at((vec3){100, 100, 10}, 0), .has_target = true,
                         .target = {100, 180, 10}};
    assert_ok(w3dr_fx_play(stage->scene, "Bang", &desc));
    draw_after(stage, 0);
    assert_true(stage_pixel_at(stage, (vec3){130, 100, 10}).r > 200);
    assert_true(stage_pixel_at(stage, (vec3){100, 140, 18}).b > 200);
    draw_after(stage, 31);
    assert_at(stage, (vec3){130, 100, 10}, 102, 102, 102);
    assert_at(stage, (vec3){100, 140, 18}, 102, 102, 102);
    assert_true(stage_pixel_at(stage, (vec3){100, 100, 10}).r < 80);
}

TEST(a_shadow_has_the_maps_colour_and_may_fall_straight_down) {
    struct stage *stage = OPEN_STAGE();
    game_files_add_cube(stage, "Cube", (vec3){0, 1, 0});
    stage_add_text(stage, OBJECT_INI,
                   OBJECT_BLOCK("Plain", "W3DModelDraw", "Model = Cube\n",
                                "Shadow = SHADOW_VOLUME\n Scale = 2\n")
                       OBJECT_BLOCK("Jet", "W3DModelDraw", "Model = Cube\n",
                                    "Shadow = SHADOW_VOLUME\n Scale = 2\n ShadowSizeX = 89\n"));
    struct map_draft map = game_files_draft(stage);
    map.shadow_color = 0xFFA0A0FF;
    map_set_sun(&map, (vec3){0, 0, 0}, (vec3){1, 1, 1}, vec3_normalize((vec3){1, 0, -1}));
    map_add_object(&map, "Plain", 100, 50, 0)->position.z = 40;
    map_add_object(&map, "Jet", 100, 150, 0)->position.z = 40;
    look_down_on_map(stage, &map);
    stage->frame.shadows = W3DR_ON;
    stage_draw(stage);
    assert_at(stage, (vec3){148, 50, 10}, 36, 36, 180);
    assert_at(stage, (vec3){100, 50, 10}, 180, 180, 180);
    assert_at(stage, (vec3){148, 150, 10}, 180, 180, 180);
    assert_at(stage, (vec3){102, 150, 10}, 36, 36, 180);
}

TEST_GROUP(units) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(treads_stand_still_until_the_tank_drives),
        cmocka_unit_test(a_lasers_beams_add_up_and_a_weapons_ends_in_time),
        cmocka_unit_test(a_tracer_flies_and_fades),
        cmocka_unit_test(a_stream_joins_the_projectiles_in_flight),
        cmocka_unit_test(a_death_leaves_a_wreck_that_sinks_in_its_turn_until_a_revival),
        cmocka_unit_test(an_upgrade_brings_a_rider_that_takes_its_carriers_flags),
        cmocka_unit_test(a_list_lights_and_scorches_the_ground_and_shows_a_ray),
        cmocka_unit_test(a_shadow_has_the_maps_colour_and_may_fall_straight_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
