#include "game/game.h"
#include "game/map/map.h"
#include "support/game_files.h"

#include <stdio.h>

/* Two flashes, a headlight, and a gun on a turret; and two animations of four frames. */
static struct stage *with_tank(struct stage *stage, const char *objects) {
    static const float slide[] = {0, 10, 20, 30};
    const struct forge_entry *entries =
        ENTRIES({"TANK.HULL", 0}, {"TANK.TURRET", 1}, {"TANK.GUN", 2}, {"TANK.FLASH1", 3},
                {"TANK.FLASH2", 4}, {"TANK.HEADLIGHT01", 0});
    struct bytes file = {0};
    put_hierarchy(
        &file, "TANK",
        PIVOTS({"TURRET", 0, {0, 0, 5}}, {"GUN", 1, {4, 0, 0}}, {"FX01", 0}, {"FX02", 0}));
    for (const struct forge_entry *entry = entries; entry->name; entry++)
        put_mesh(&file, &(struct forge_mesh){entry->name, box_shape((vec3){0}, (vec3){1, 1, 1})});
    put_hlod(&file, &(struct forge_hlod){"TANK", .levels = {entries}});
    put_raw_animation(&file, "TANK.TANK", 4, 30, CHANNELS({1, W3D_CHANNEL_X, slide}));
    stage_add_file(stage, "Tank.w3d", &file);
    put_raw_animation(&file, "TANK.OTHER", 4, 30, CHANNELS({1, W3D_CHANNEL_Y, slide}));
    stage_add_file(stage, "Other.w3d", &file);
    game_files_add_cube(stage, "Cube", (vec3){1, 1, 1});
    game_files_add_system(stage, "Lifetime = 11 11\n", "");
    stage_add_text(stage, OBJECT_INI, objects);
    return stage;
}

#define TANK(state) OBJECT_BLOCK("A", "W3DTankDraw", "Model = Tank\n" state, "")

static w3dr_object create(struct stage *stage) {
    w3dr_object object;
    assert_ok(w3dr_object_create_from_template(stage->scene, "A", &object));
    return object;
}

static w3dr_object_info info_of(struct stage *stage, w3dr_object object) {
    w3dr_object_info info = {0};
    assert_ok(w3dr_object_get_info(stage->scene, object, &info));
    return info;
}

static w3dr_object placed(const struct stage *stage, uint32_t number) {
    return game_of(stage->scene)->placed.items[number];
}

static vec3 bone_at(struct stage *stage, w3dr_object object, uint32_t bone) {
    w3dr_bone_info info = {0};
    assert_ok(w3dr_object_get_bone(stage->scene, object, bone, &info));
    return transform_origin(&info.transform);
}

TEST(a_state_hides_flashes_branches_and_headlights) {
    static const struct {
        const char *objects, *shown;
    } cases[] = {
        {TANK(""), "111110"},
        {TANK("WeaponMuzzleFlash = PRIMARY FX\n"), "111000"},
        {TANK("HideSubObject = Turret Nothing\n"), "100110"},
        {TANK("HideSubObject = Hull\n"), "000000"}, /* which is on the root bone */
        {TANK("HideSubObject = Turret\n ShowSubObject = Headlight01\n"), "111110"},
        {TANK("HideSubObject = Tank.Turret\n ShowSubObject = Gun\n"), "101110"},
        {TANK("HideSubObject = Turret Gun\n ShowSubObject = Turret\n"), "110110"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stage *stage = with_tank(OPEN_NULL_STAGE(), cases[i].objects);
        w3dr_object tank = create(stage);
        char shown[7] = "";
        for (uint32_t part = 0; part < 6; part++)
            shown[part] = object_part_hidden(stage->scene, tank.index, part) ? '0' : '1';
        assert_string_equal(shown, cases[i].shown);
    }
}

TEST(art_angles_turn_and_raise_the_gun) {
    struct stage *stage =
        with_tank(OPEN_NULL_STAGE(), TANK("Turret = Turret\n TurretArtAngle = 90\n"));
    assert_near(bone_at(stage, create(stage), 2).y, 4, 1e-4);
    stage = with_tank(OPEN_NULL_STAGE(), TANK("TurretPitch = Turret\n TurretArtPitch = 30\n"));
    assert_near(bone_at(stage, create(stage), 2).z, 5 + 2, 1e-4);
}

TEST(an_animation_starts_and_runs_as_its_state_says) {
    static const struct {
        const char *objects;
        float first, later;
    } cases[] = {
        {TANK("Animation = Tank.Tank\n"), 0, 3},
        {TANK("Animation = Tank.Tank\n AnimationSpeedFactorRange = 0.1 0.1\n"), 0, 0.99F},
        {TANK("Animation = Tank.Tank\n AnimationMode = ONCE_BACKWARDS\n"), 3, 0},
        {TANK("Animation = Tank.Tank\n AnimationMode = MANUAL\n Flags = START_FRAME_LAST\n"), 3, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stage *stage = with_tank(OPEN_NULL_STAGE(), cases[i].objects);
        w3dr_object tank = create(stage);
        assert_near(info_of(stage, tank).frame, cases[i].first, 1e-3);
        game_files_tick(stage, 10);
        assert_near(info_of(stage, tank).frame, cases[i].later, 1e-3);
    }
}

TEST(one_idle_animation_follows_another) {
    struct stage *stage = with_tank(
        OPEN_NULL_STAGE(), TANK("IdleAnimation = Tank.Tank\n IdleAnimation = Tank.Other\n"));
    w3dr_object tank = create(stage);
    game_files_tick(stage, 2);
    vec3 before = bone_at(stage, tank, 1);
    game_files_tick(stage, 4);
    vec3 after = bone_at(stage, tank, 1);
    assert_near(before.x + before.y, 19.8, 0.01);
    assert_near(after.x, before.y, 0.01);
    assert_near(after.y, before.x, 0.01);
}

static const char rich[] =
    "Object A\n Scale = 2\n Shadow = SHADOW_DECAL\n Draw = W3DPoliceCarDraw One\n"
    " TrackMarks = White.tga\n DefaultConditionState\n Model = Tank\n Animation = Tank.Tank\n"
    " ParticleSysBone = Gun Test\n End\n End\n"
    " Draw = W3DModelDraw Two\n AttachToBoneInAnotherModule = Turret\n DefaultConditionState\n"
    " Model = Cube\n End\n End\nEnd\n";

TEST(all_of_a_thing_follows_its_handle_and_goes_with_it) {
    struct stage *stage = with_tank(OPEN_NULL_STAGE(), rich);
    w3dr_scene *scene = stage->scene;
    w3dr_object car = create(stage);
    transform place = info_of(stage, car).transform;
    place.m[1][3] = 100;
    assert_ok(w3dr_object_set_transform(scene, car, &place));
    game_files_tick(stage, 3);

    place = info_of(stage, unit_of(scene, car)->modules.items[1].object).transform;
    assert_near(vec3_distance(transform_origin(&place), (vec3){0, 100, 10}), 0, 1e-4);
    assert_near(vec3_distance(scene->lights.slots.items[0].desc.position, (vec3){0, 100, 8}), 0, 0);
    assert_near(box_center(game_bounds(scene)).y, 100, 1e-4);
    assert_near(box_center(game_bounds(scene)).z, 10, 1e-4);

    assert_ok(w3dr_object_set_house_color(scene, car, (w3dr_color){1, 0, 0}));
    assert_int_equal(scene->objects.details.items[1].house_color & 0xFFFFFF, 0xFF);

    assert_ok(w3dr_object_set_hidden(scene, car, true));
    game_files_tick(stage, 3);
    assert_int_equal(w3dr_scene_particle_count(scene), 3);
    assert_ok(w3dr_object_destroy(scene, car));
    assert_int_equal(handles_count(&scene->objects.handles), 0);
    game_files_tick(stage, 11);
    assert_int_equal(handles_count(&scene->lights.handles), 0);
    assert_int_equal(handles_count(&game_of(scene)->particles.handles), 0);
}

TEST(a_maps_smoke_is_steady_at_once_and_goes_with_the_map) {
    struct stage *stage = with_tank(OPEN_NULL_STAGE(), rich);
    struct map_draft map = game_files_draft(stage);
    map_add_object(&map, "A", 50, 50, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 10);
    assert_ok(w3dr_scene_set_map(stage->scene, NULL));
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 0);
    assert_int_equal(handles_count(&stage->scene->objects.handles), 0);
    assert_int_equal(handles_count(&stage->scene->lights.handles), 0);
}

TEST(a_failed_allocation_leaves_nothing_of_a_thing) {
    w3dr_result result = W3DR_ERROR_MEMORY;
    for (uint64_t failing = 1; result == W3DR_ERROR_MEMORY; failing++) {
        struct stage *stage = with_tank(OPEN_NULL_STAGE(), rich);
        w3dr_object object;
        stage->recorder.fail_at = stage->recorder.allocations + failing;
        result = w3dr_object_create_from_template(stage->scene, "A", &object);
        stage->recorder.fail_at = 0;
        assert_int_equal(handles_count(&stage->scene->objects.handles), result == W3DR_OK ? 2 : 0);
        game_files_tick(stage, 1);
    }
    assert_ok(result);
}

static float ramp(void *user, float x, float y) {
    (void)user;
    (void)y;
    return x / 2;
}

TEST(only_things_that_stick_to_the_slope_lean) {
    struct stage *stage =
        with_tank(OPEN_NULL_STAGE(),
                  TANK("") OBJECT_BLOCK(
                      "B", "W3DModelDraw", "Model = Cube\n",
                      "KindOf = STICK_TO_TERRAIN_SLOPE\n") "Object C\n BuildVariations = B\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    map_shape(&map, ramp, NULL);
    map_add_object(&map, "A", 100, 100, 90)->position.z = 7;
    map_add_object(&map, "C", 100, 100, 0)->position.z = 7;
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    transform upright = info_of(stage, placed(stage, 0)).transform;
    assert_near(upright.m[2][3], 57, 1e-3);
    assert_near(upright.m[1][0], 1, 1e-5);
    transform leaning = info_of(stage, placed(stage, 1)).transform;
    assert_near(leaning.m[2][3], 50, 1e-3);
    assert_near(leaning.m[2][0] / leaning.m[0][0], 0.5, 1e-3);
}

TEST(the_house_colour_is_the_first_that_the_owner_has) {
    struct stage *stage = with_tank(OPEN_NULL_STAGE(), TANK(""));
    stage_add_text(stage, "Data/INI/PlayerTemplate.ini",
                   "PlayerTemplate Greens\n PreferredColor = R:0 G:255 B:0\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    static const char *const teams[] = {"day", "night", "faction", "nobody"};
    map_add_player(&map, "Day", "day", 0xFF0000);
    map_add_player(&map, "Night", "night", 0xFF0000);
    map_add_property(&map, &map.players.items[map.players.count - 1],
                     INTEGER_PROPERTY("playerNightColor", 0x0000FF));
    map_add_player(&map, "Faction", "faction", 0);
    struct map_properties *player = &map.players.items[map.players.count - 1];
    *player = (struct map_properties){0};
    map_add_property(&map, player, TEXT_PROPERTY("playerName", "Faction"));
    map_add_property(&map, player, TEXT_PROPERTY("playerFaction", "Greens"));
    for (size_t i = 0; i < COUNT_OF(teams); i++)
        map_add_property(&map, &map_add_object(&map, "A", 50, 50, 0)->properties,
                         TEXT_PROPERTY("originalOwner", teams[i]));
    game_files_set_map(stage, &map, W3DR_NIGHT);

    static const vec3 wanted[] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {1, 1, 1}};
    for (uint32_t i = 0; i < COUNT_OF(teams); i++) {
        uint32_t color = stage->scene->objects.details.items[placed(stage, i).index].house_color;
        assert_near(vec3_distance(vec3_of_vec4(unpack_color(color)), wanted[i]), 0, 0.01);
        assert_false(object_part_hidden(stage->scene, placed(stage, i).index, 5));
    }
}

TEST(a_maps_overrides_end_with_it) {
    struct stage *stage = with_tank(OPEN_NULL_STAGE(), TANK(""));
    stage_add_text(stage, "Maps/Test/map.ini", "Object A\n Scale = 2\nEnd\n");
    stage_add_text(stage, "Maps/Test/solo.ini", "Object A\n Scale = 3\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    assert_near(info_of(stage, create(stage)).transform.m[0][0], 3, 0);
    assert_ok(w3dr_scene_set_map(stage->scene, NULL));
    assert_near(info_of(stage, create(stage)).transform.m[0][0], 1, 0);
}

TEST(object_files_in_sub_folders_are_read_last) {
    struct stage *stage = with_tank(OPEN_NULL_STAGE(), TANK(""));
    stage_add_text(stage, "Data/INI/Object/A/A.ini", "Object A\n Scale = 3\nEnd\n");
    stage_add_text(stage, "data/ini/object/z.ini", "Object A\n Scale = 2\nEnd\n");
    assert_near(info_of(stage, create(stage)).transform.m[0][0], 3, 0);
}

TEST(what_a_map_lacks_is_told_once) {
    struct stage *stage =
        with_tank(OPEN_NULL_STAGE(), TANK("Animation = Tank.Lost\n ParticleSysBone = Gun Fog\n")
                                         OBJECT_BLOCK("B", "W3DModelDraw", "Model = Gone\n", ""));
    struct map_draft map = game_files_draft(stage);
    static const char *const names[] = {"A", "B", "Unknown"};
    for (int i = 0; i < 30; i++)
        map_add_object(&map, names[i % 3], 50, 50, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    assert_int_equal(stage->recorder.count, 1);
    assert_int_equal(recorded(&stage->recorder, "missing-map-assets", "Unknown"), 1);
    assert_int_equal(handles_count(&stage->scene->objects.handles), 10 + 20); /* stand-ins */
    map = game_files_draft(stage);
    for (int i = 0; i < 30; i++)
        map_add_object(&map, i % 3 ? "A" : "Unknown", 50, 50, 0);
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    assert_int_equal(handles_count(&stage->scene->objects.handles), 20);

    w3dr_object object;
    assert_int_equal(w3dr_object_create_from_template(stage->scene, "B", &object),
                     W3DR_ERROR_NOT_FOUND);
    assert_int_equal(recorded(&stage->recorder, "missing-model", "Gone"), 1);
}

TEST(a_forest_takes_as_many_draws_as_a_tree) {
    uint64_t draws[2];
    for (int many = 0; many < 2; many++) {
        struct stage *stage = with_tank(
            OPEN_NULL_STAGE(), "Object A\n Draw = W3DTreeDraw T\n ModelName = Cube\n TextureName = "
                               "White.tga\n DoShadow = Yes\n End\nEnd\n"
                               "Object B\n Draw = W3DPropDraw T\n ModelName = Cube\n End\nEnd\n");
        struct map_draft map = game_files_draft(stage);
        for (int i = 0; i < (many ? 10000 : 2); i++)
            map_add_object(&map, i % 2 ? "A" : "B", 50 + (float)(i % 97), 50 + (float)(i % 89), 0);
        game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
        stage->frame.camera = w3dr_camera_over_map(stage->scene, 1);
        stage_draw(stage);
        draws[many] = stage->stats.draws;
        assert_int_equal(handles_count(&stage->scene->objects.handles), many ? 10000 : 2);
    }
    assert_int_equal(draws[1], draws[0]);
}

TEST(a_map_cannot_multiply_its_objects_or_its_particles_without_end) {
    struct stage *stage = with_tank(OPEN_NULL_STAGE(), TANK(""));
    w3dr_limits *limits = &stage->assets->host.limits;
    const w3dr_limits usual = *limits;
    struct map_draft map = game_files_draft(stage);
    for (int i = 0; i < 4; i++)
        map_add_object(&map, "A", 50, 50, 0);
    game_files_set_map(stage, &map, W3DR_MORNING);
    limits->map_objects = 3;
    w3dr_result crowded = w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){"Maps/Test/Test.map"});

    game_files_start_system(stage, (vec3){0, 0, 0});
    limits->advance_steps = 1000;
    w3dr_result brief = w3dr_scene_advance(stage->scene, 100);
    w3dr_result endless = w3dr_scene_advance(stage->scene, 100000);
    *limits = usual;
    assert_int_equal(crowded, W3DR_ERROR_LIMIT);
    assert_ok(brief);
    assert_int_equal(endless, W3DR_ERROR_LIMIT);
    assert_true(recorded(&stage->recorder, "over-limit", "'map_objects'") &&
                recorded(&stage->recorder, "over-limit", "'advance_steps'"));
}

TEST(a_broken_model_on_a_map_is_told_once) {
    struct stage *stage = OPEN_NULL_STAGE();
    struct bytes file = {0};
    put_hlod(&file, &(struct forge_hlod){"TANK", "", .levels = {ENTRIES({"TANK"})}});
    stage_add_file(stage, "Tank.w3d", &file);
    stage_add_text(stage, OBJECT_INI, TANK(""));
    struct map_draft map = game_files_draft(stage);
    for (int i = 0; i < 4; i++)
        map_add_object(&map, "A", 50, 50, 0);
    game_files_set_map(stage, &map, W3DR_MORNING);
    assert_int_equal(recorded(&stage->recorder, "cycle", ""), 1);
}

TEST(things_of_one_template_get_each_their_own_state) {
    struct stage *stage =
        with_tank(OPEN_NULL_STAGE(), "Object A\n Draw = W3DModelDraw T\n"
                                     " ConditionState = NONE\n Model = Tank\n End\n"
                                     " ConditionState = DAMAGED\n Model = Cube\n End\n End\nEnd\n");
    struct map_draft map = game_files_draft(stage);
    for (int i = 0; i < 4; i++)
        map_add_property(&map, &map_add_object(&map, "A", 50, 50, 0)->properties,
                         INTEGER_PROPERTY("objectInitialHealth", i % 2 ? 50 : 100));
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(info_of(stage, placed(stage, i)).sub_object_count, i % 2 ? 1 : 6);
}

TEST(a_deck_is_found_among_many) {
    struct stage *stage = OPEN_NULL_STAGE();
    struct map_draft map = game_files_draft(stage);
    for (int i = 0; i < 50; i++) {
        map_add_object(&map, "Wood", 100 * (float)i, 20, 0)->flags = MAP_BRIDGE_START;
        map_add_object(&map, "Wood", 100 * (float)i, 180, 0)->flags = MAP_BRIDGE_END;
    }
    game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
    for (int i = 0; i < 100; i++) {
        float height = 0;
        vec3 place = {50 * (float)i + 14, 100, 12};
        assert_int_equal(bridges_deck_under(&map_of(stage->scene)->bridges, place, &height),
                         i % 2 == 0);
        assert_near(height, i % 2 == 0 ? 10.25 : 0, 1e-4);
    }
}

TEST(a_computer_player_starts_with_its_base) {
    for (uint32_t version = 2; version <= 3; version++) {
        struct stage *stage = with_tank(
            OPEN_NULL_STAGE(), "Object A\n Draw = W3DModelDraw T\n"
                               " ConditionState = NONE\n Model = Tank\n End\n"
                               " ConditionState = DAMAGED\n Model = Cube\n End\n End\nEnd\n");
        struct map_draft map = game_files_draft(stage);
        map.versions.sides = version;
        static const char *const players[] = {"", "Human", "Computer"};
        for (uint32_t i = 0; i < COUNT_OF(players); i++) {
            map_add_player(&map, players[i], players[i], i == 2 ? 0xFF0000 : 0x00FF00);
            map_add_property(
                &map, &map.players.items[i],
                (struct map_property){"playerIsHuman", MAP_BOOLEAN, .integer = i == 1});
            for (int built = 0; built < 2; built++)
                assert_true(
                    array_push(&map.host, &map.build_lists,
                               (struct map_planned_building){
                                   i, {"A", {built ? 40.0F : 120.0F, 80}, PI / 2, 50}, built}));
        }
        game_files_set_map(stage, &map, W3DR_TIME_OF_MAP);
        assert_int_equal(handles_count(&stage->scene->objects.handles), 1);
        w3dr_object_info hut = info_of(stage, placed(stage, 0));
        assert_near(vec3_distance(transform_origin(&hut.transform), (vec3){40, 80, 10}), 0, 1e-4);
        assert_near(hut.transform.m[1][0], 1, 1e-5);
        assert_int_equal(hut.sub_object_count, version == 3 ? 1 : 6); /* only 3 stores health */
        assert_int_equal(stage->scene->objects.details.items[placed(stage, 0).index].house_color,
                         0xFF0000FF);
    }
}

TEST(only_a_headlight_in_capitals_hides_by_day) {
    static const char *const names[] = {"HEADLIGHT_A", "Headlight_B", "headlight_c"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct stage *stage = OPEN_NULL_STAGE();
        game_files_add_cube(stage, names[i], (vec3){1, 1, 1});
        char text[128];
        snprintf(text, sizeof text, OBJECT_BLOCK("A", "W3DModelDraw", "Model = %s\n", ""),
                 names[i]);
        stage_add_text(stage, OBJECT_INI, text);
        assert_int_equal(object_part_hidden(stage->scene, create(stage).index, 0), i == 0);
    }
}

TEST_GROUP(game_things) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_headlight_in_capitals_hides_by_day),
        cmocka_unit_test(a_computer_player_starts_with_its_base),
        cmocka_unit_test(a_deck_is_found_among_many),
        cmocka_unit_test(things_of_one_template_get_each_their_own_state),
        cmocka_unit_test(a_state_hides_flashes_branches_and_headlights),
        cmocka_unit_test(art_angles_turn_and_raise_the_gun),
        cmocka_unit_test(an_animation_starts_and_runs_as_its_state_says),
        cmocka_unit_test(one_idle_animation_follows_another),
        cmocka_unit_test(all_of_a_thing_follows_its_handle_and_goes_with_it),
        cmocka_unit_test(a_maps_smoke_is_steady_at_once_and_goes_with_the_map),
        cmocka_unit_test(a_failed_allocation_leaves_nothing_of_a_thing),
        cmocka_unit_test(only_things_that_stick_to_the_slope_lean),
        cmocka_unit_test(the_house_colour_is_the_first_that_the_owner_has),
        cmocka_unit_test(a_maps_overrides_end_with_it),
        cmocka_unit_test(object_files_in_sub_folders_are_read_last),
        cmocka_unit_test(what_a_map_lacks_is_told_once),
        cmocka_unit_test(a_forest_takes_as_many_draws_as_a_tree),
        cmocka_unit_test(a_map_cannot_multiply_its_objects_or_its_particles_without_end),
        cmocka_unit_test(a_broken_model_on_a_map_is_told_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
