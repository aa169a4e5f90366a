#include "formats/game_ini.h"

#include "base/disk.h"
#include "forge/bytes.h"
#include "formats/game_ini_objects.h"
#include "formats/game_ini_observer.h"
#include "formats/game_ini_particles.h"
#include "support/check.h"

#include <stdlib.h>

struct fixture {
    struct recorder recorder;
    struct host host;
    struct game_definitions game, map;
};

static int set_up(void **state) {
    struct fixture *f = *state = calloc(1, sizeof *f);
    if (!f)
        return -1;
    f->host = recorder_host(&f->recorder);
    f->game = game_definitions_over(&f->host, NULL);
    f->map = game_definitions_over(&f->host, &f->game);
    return 0;
}

static int tear_down(void **state) {
    struct fixture *f = *state;
    game_definitions_free(&f->map);
    game_definitions_free(&f->game);
    bool leaked = f->recorder.bytes_in_use != 0;
    free(f);
    return leaked;
}

static w3dr_result parse(struct game_definitions *definitions, const char *text) {
    return game_ini_parse(definitions, GAME_ALL_TOPICS, "test.ini", text, strlen(text));
}

static const struct game_state *state_for(const struct game_draw *draw, const char *flag) {
    return game_choose_state(
        draw, (struct game_flags){&(uint32_t){flag ? hash_name(flag) : 0}, flag != NULL});
}

static const char *model_in(const struct game_object *object, uint32_t draw, const char *flag) {
    assert_in_range(draw, 0, object->draw_count - 1);
    return state_for(object->draws[draw], flag)->model;
}

#define DRAW(tag, model)                                                                           \
    " Draw = W3DModelDraw " tag "\n  DefaultConditionState\n   Model = " model "\n  End\n End\n"

TEST(a_file_reads_the_same_however_it_was_saved) {
    static const char *const spellings[] = {
        "Road Lane\n Texture = Lane.tga\n RoadWidth = 35.5\nEnd\n",
        "Road Lane\r\n\r\n\tTexture\t=\tLane.tga\r\n\tRoadWidth=35.5\r\nEND",
        "; Roads\nRoad = Lane ; remark\nTexture \"Lane.tga\"\nRoadWidth = = 35.5f // wide\n end\n",
    };
    struct fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        game_definitions_free(&f->game);
        assert_ok(parse(&f->game, spellings[i]));
        assert_string_equal(game_road(&f->game, "Lane")->texture, "Lane.tga");
        assert_near(game_road(&f->game, "Lane")->width, 35.5, 0);
    }
    assert_int_equal(f->recorder.count, 0);
    assert_null(game_road(&f->game, "lane"));
}

TEST(what_the_game_would_stop_at_is_told_with_its_line) {
    static const struct {
        const char *text, *code, *words;
        uint32_t line;
    } faults[] = {
        {"Road A\n roadwidth = 3\nEnd\n", "ini-key-case", "RoadWidth", 2},
        {"Road A\n RoadWdth = 3\nEnd\n", "ini-unknown-key", "RoadWdth", 2},
        {"Road A\n RoadWidth = wide\nEnd\n", "ini-bad-value", "wide", 2},
        {"Road A\n RoadWidth = 3,5\nEnd\n", "ini-bad-value", "decimal point", 2},
        {"Road A\nEnd\nRoad A\nEnd\n", "ini-duplicate", "twice", 3},
        {"Road A\nEnd\nEnd\n", "ini-syntax", "closes nothing", 3},
        {"Object A\n Body = B C\n End\n", "ini-syntax", "line 1", 3},
        {"Raod A\n RoadWidth = 3\nEnd\n", "ini-syntax", "Raod", 1},
        {"Weather\n SnowEnabled = true\nEnd\n", "ini-bad-value", "Yes", 2},
        {"WaterSet NIGHT\n DiffuseColor = 1 2 3\nEnd\n", "ini-bad-value", "R:n", 2},
        {"ObjectReskin A B\nEnd\n", "missing-definition", "\"B\"", 1},
        {"FXList A\n Tracer\n  Widht = 1\n End\nEnd\n", "ini-unknown-key", "Widht", 3},
        {"FXList A\n ParticleSystem\n  Count = 1e9\n End\nEnd\n", "ini-bad-value", "1000", 3},
        {"Weapon A\n DelayBetweenShots = soon\nEnd\n", "ini-bad-value", "Min:n", 2},
        {"Object A\n Draw = W3DLaserDraw T\n  NumBeams = 99999\n End\nEnd\n", "ini-bad-value", "64",
         3},
        {"Object A\n Behavior = TransitionDamageFX T\n  DamagedFXList1 = Bang\n End\nEnd\n",
         "ini-bad-value", "FXList:NAME", 3},
        {"Road A\r RoadWidth = 3\rEnd\r", "text-encoding", "CR", 0},
    };
    struct fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        game_definitions_free(&f->game);
        f->recorder.count = 0;
        parse(&f->game, faults[i].text);
        assert_int_equal(f->recorder.count, 1);
        assert_int_equal(recorded(&f->recorder, faults[i].code, faults[i].words), 1);
        assert_int_equal(f->recorder.diagnostics[0].line, faults[i].line);
    }
    assert_int_equal(game_ini_parse(&f->game, GAME_ALL_TOPICS, "a.ini", "\xFF\xFER\0o\0", 6),
                     W3DR_ERROR_BAD_FILE);
    assert_int_equal(recorded(&f->recorder, "text-encoding", "UTF-16"), 1);
}

TEST(a_missing_end_costs_no_other_definition) {
    struct fixture *f = *state;
    assert_ok(parse(&f->game, "Object A\n Draw = W3DModelDraw T\n  DefaultConditionState\n"
                              "   Model = First\nObject B\n" DRAW("T", "Second") "End\n"));
    assert_int_equal(f->recorder.count, 1);
    assert_string_equal(model_in(game_object(&f->game, "A"), 0, 0), "First");
    assert_string_equal(model_in(game_object(&f->game, "B"), 0, 0), "Second");
}

TEST(a_key_opens_a_block_only_in_its_own_context) {
    struct fixture *f = *state;
    assert_ok(parse(&f->game, "FXList F\nParticleSystem\nName = P\nEnd\nEnd\n"
                              "ObjectCreationList L\nAttack\nDeliveryDecal\nEnd\nEnd\nEnd\n"
                              "Object A\nPrerequisites\nObject B\nEnd\nLocomotor = SET_NORMAL L\n"
                              "Behavior = AI T1\nTurret\nScale = 9\nEnd\nEnd\n"
                              "Draw = W3DTankDraw T2\nConditionState = NONE\nTurret = GUN\nEnd\n"
                              "AliasConditionState = SNOW\nEnd\nScale = 2\nEnd\n"));
    assert_int_equal(f->recorder.count, 0);
    assert_null(game_object(&f->game, "B"));
    assert_int_equal(f->game.tables[GAME_KIND_PARTICLE_SYSTEM].count, 0);
    const struct game_object *object = game_object(&f->game, "A");
    assert_near(object->scale, 2, 0);
    assert_string_equal(state_for(object->draws[0], 0)->turrets[0].yaw_bone, "GUN");
}

TEST(the_state_that_meets_most_conditions_wins) {
    struct fixture *f = *state;
    assert_ok(parse(&f->game, "Object A\n Draw = W3DModelDraw T\n"
                              "  ConditionState = NONE\n   Model = Day\n  End\n"
                              "  ConditionState = NIGHT MOVING FIRING_A\n   Model = Busy\n  End\n"
                              "  ConditionState = damaged night\n   Model = Dark\n  End\n"
                              "  ConditionState = NIGHT MOVING\n   Model = Later\n  End\n"
                              "  ConditionState = RUBBLE\n   Model = None\n  End\n"
                              "  AliasConditionState = REALLYDAMAGED\n"
                              "  ConditionState = SNOW\n   Model = White\n  End\n"
                              "  IgnoreConditionStates = SNOW\n End\nEnd\n"));
    const struct game_object *object = game_object(&f->game, "A");
    assert_string_equal(model_in(object, 0, 0), "Day");
    assert_string_equal(model_in(object, 0, "NIGHT"), "Dark");
    assert_string_equal(model_in(object, 0, "REALLYDAMAGED"), "");
    assert_string_equal(model_in(object, 0, "SNOW"), "Day");

    const struct game_settings *settings = game_settings(&f->game);
    assert_int_equal(game_damage_at(settings, 71), GAME_INTACT);
    assert_int_equal(game_damage_at(settings, 70), GAME_DAMAGED);
    assert_int_equal(game_damage_at(settings, 35), GAME_REALLY_DAMAGED);
    assert_int_equal(game_damage_at(settings, 0), GAME_RUBBLE);
}

TEST(a_state_keeps_the_defaults_particles_but_replaces_its_animations) {
    struct fixture *f = *state;
    assert_ok(parse(&f->game, "Object A\n Draw = W3DModelDraw T\n  DefaultConditionState\n"
                              "   Animation = S.One\n   ParticleSysBone = Pipe Smoke\n"
                              "   HideSubObject = X Y\n  End\n  ConditionState = NIGHT\n"
                              "   IdleAnimation = S.Two 0 6\n   IdleAnimation = S.Three\n"
                              "   ParticleSysBone = None Fire\n   ShowSubObject = None\n"
                              "  End\n End\nEnd\n"));
    const struct game_draw *draw = game_object(&f->game, "A")->draws[0];
    const struct game_state *night = state_for(draw, "NIGHT");
    assert_int_equal(night->animations->length, 2);
    assert_int_equal(night->animations->older->weight, 6);
    assert_string_equal(night->particle_systems->older->bone, "Pipe");
    assert_null(night->sub_objects);
    assert_int_equal(state_for(draw, 0)->particle_systems->length, 1);
    assert_int_equal(state_for(draw, 0)->sub_objects->length, 2);
}

static const char family[] = "Object DefaultThingTemplate\n Scale = 3\n" DRAW(
    "Default",
    "Nothing") "End\n"
               "Object Parent\n KindOf = PROP IMMOBILE\n" DRAW("Hull", "Old") DRAW(
                   "Flag", "Flag") "End\n"
                                   "ObjectReskin Child Parent\n" DRAW(
                                       "Hull", "Skin") "End\n"
                                                       "ParticleSystem Smoke\n Size = 2 4\n Color2 "
                                                       "= R: 255 G:0 B:51 40\n Gravity = 1\nEnd\n"
                                                       "Road First\nEnd\n";

TEST(a_map_changes_its_own_copy_of_a_definition) {
    struct fixture *f = *state;
    assert_ok(parse(&f->game, family));
    assert_ok(parse(
        &f->map,
        "Object Parent\n KindOf = +INFANTRY -PROP\n RemoveModule Flag\n"
        " ReplaceModule Hull\n" DRAW(
            "Hull2",
            "New") " End\n"
                   " AddModule\n" DRAW(
                       "More",
                       "Extra") " End\nEnd\n"
                                "ParticleSystem Smoke\n Size = 0.99 0.98\nEnd\nRoad Second\nEnd\n"
                                "WaterTransparency\n StandingWaterColor = R:0 G:255 B:0\nEnd\n"));
    assert_int_equal(f->recorder.count, 0);

    const struct game_object *child = game_object(&f->map, "Child");
    assert_int_equal(child->draw_count, 1);
    assert_int_equal(child->kinds, KIND_PROP | KIND_IMMOBILE);
    assert_near(child->scale, 3, 0);
    const struct game_object *changed = game_object(&f->map, "Parent");
    assert_int_equal(changed->kinds, KIND_INFANTRY | KIND_IMMOBILE);
    assert_string_equal(model_in(changed, 0, 0), "New");
    assert_string_equal(model_in(changed, 1, 0), "Extra");
    assert_string_equal(model_in(game_object(&f->game, "Parent"), 1, 0), "Flag");

    const struct game_particle_system *smoke = game_particle_system(&f->map, "Smoke");
    assert_near(smoke->size.low, 0.98, 1e-6);
    assert_near(smoke->colors[1].value.z, 0.2, 1e-6);
    assert_int_equal(smoke->colors[1].tick, 40);
    assert_near(game_particle_system(&f->game, "Smoke")->size.low, 2, 0);
    assert_int_equal(game_road(&f->map, "Second")->order, 1);
    assert_near(game_water(&f->map)->color.x, 0, 0);
    assert_near(game_water(&f->map)->transparent_depth, 3, 0);
    assert_near(game_water(&f->game)->color.x, 1, 0);
}

TEST(only_the_topics_asked_for_are_read) {
    struct fixture *f = *state;
    assert_ok(game_ini_parse(&f->game, GAME_GROUND, "a.ini", family, strlen(family)));
    assert_non_null(game_road(&f->game, "First"));
    assert_null(game_object(&f->game, "Parent"));
    assert_null(game_particle_system(&f->game, "Smoke"));
}

static void list_reference(void *user, enum game_reference kind, const char *name, uint32_t line) {
    put_text(user, "%u:%d:%s ", (unsigned)line, (int)kind, name);
}

TEST(the_check_visits_the_art_that_a_file_names) {
    static const char text[] =
        "ObjectReskin A Elsewhere\n ShadowTexture = Blob\n Draw = W3DModelDraw T\n"
        "  TransitionState = X Y\n   Model = Tank\n   Animation = Tank.Turn\n   Model = NONE\n"
        "  End\n End\nEnd\nTerrain T\n Texture = Sand.tga\nEnd\n"
        "ParticleSystem P\n ParticleName = Puff.tga\n Shader = ALPHA\nEnd\n"
        "ParticleSystem Q\n ParticleName = Debris\n Shader = ALPHA\n Type = DRAWABLE\nEnd\n";
    struct fixture *f = *state;
    struct bytes list = {0};
    assert_ok(game_ini_observe(
        &f->host, "a.ini", text, strlen(text),
        &(struct game_observer){GAME_ALL_TOPICS, .reference = list_reference, .user = &list}));
    put_u8(&list, 0);
    assert_string_equal((const char *)list.data,
                        "2:2:Blob.tga 5:0:Tank 6:1:Tank.Turn 12:3:Sand.tga 15:2:Puff.tga ");
    assert_int_equal(f->recorder.count, 0);
    bytes_free(&list);
}

TEST(any_cut_and_any_failed_allocation_is_survived) {
    struct fixture *f = *state;
    for (size_t size = 0; size < sizeof family; size++) {
        assert_ok(game_ini_parse(&f->game, GAME_ALL_TOPICS, "a.ini", family, size));
        game_definitions_free(&f->game);
    }
    w3dr_result result = W3DR_ERROR_MEMORY;
    for (uint64_t failing = 1; result == W3DR_ERROR_MEMORY; failing++) {
        game_definitions_free(&f->game);
        f->recorder.fail_at = f->recorder.allocations + failing;
        result = parse(&f->game, family);
    }
    assert_ok(result);
    assert_non_null(game_road(&f->game, "First"));
}

TEST(endless_nesting_is_refused) {
    struct fixture *f = *state;
    struct bytes text = {0};
    put_text(&text, "Object A\n");
    for (int i = 0; i < 100000; i++)
        put_text(&text, "AddModule\n");
    assert_ok(game_ini_parse(&f->game, GAME_GROUND, "a.ini", text.data, text.size));
    assert_int_equal(game_ini_parse(&f->game, GAME_OBJECTS, "a.ini", text.data, text.size),
                     W3DR_ERROR_LIMIT);
    bytes_free(&text);
}

TEST(real_files_read_without_a_warning) {
    static const char *const files[] = {
        "corpus/generals/Data/INI/GameData.ini", "corpus/generals/Data/INI/ParticleSystem.ini",
        "corpus/generals/Data/INI/FXList.ini", "corpus/generals/Data/INI/Weapon.ini",
        "corpus/generals/Data/INI/Object/CivilianBuilding.ini"};
    struct fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        uint8_t *bytes;
        size_t size;
        assert_ok(disk_read(&f->host, shared_path(files[i]), &bytes, &size));
        assert_ok(game_ini_parse(&f->game, GAME_ALL_TOPICS, files[i], bytes, size));
        memory_free(&f->host, bytes);
    }
    assert_int_equal(f->recorder.count, 0);
    assert_near(game_settings(&f->game)->infantry_light_scale[3], 200, 0);
    assert_true(f->game.tables[GAME_KIND_PARTICLE_SYSTEM].count > 1000);
    assert_true(f->game.tables[GAME_KIND_FX_LIST].count > 400);
    assert_true(f->game.tables[GAME_KIND_WEAPON].count > 300);
    assert_true(f->game.tables[GAME_KIND_OBJECT].count > 200);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

TEST_GROUP(game_ini) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_file_reads_the_same_however_it_was_saved),
        WITH_FIXTURE(what_the_game_would_stop_at_is_told_with_its_line),
        WITH_FIXTURE(a_missing_end_costs_no_other_definition),
        WITH_FIXTURE(a_key_opens_a_block_only_in_its_own_context),
        WITH_FIXTURE(the_state_that_meets_most_conditions_wins),
        WITH_FIXTURE(a_state_keeps_the_defaults_particles_but_replaces_its_animations),
        WITH_FIXTURE(a_map_changes_its_own_copy_of_a_definition),
        WITH_FIXTURE(only_the_topics_asked_for_are_read),
        WITH_FIXTURE(the_check_visits_the_art_that_a_file_names),
        WITH_FIXTURE(any_cut_and_any_failed_allocation_is_survived),
        WITH_FIXTURE(endless_nesting_is_refused),
        WITH_FIXTURE(real_files_read_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
