/* Both INI dialects, as people paste, save and mistype them. */
#include "formats/game_ini_objects.h"
#include "support/stage.h"

#define NBSP "\xC2\xA0"

static struct recorder recorder;

/* Gives the model of the object A by day, in a buffer that the next call overwrites. */
static const char *model_of_a(const char *text) {
    static char model[64];
    recorder = (struct recorder){0};
    struct host host = recorder_host(&recorder);
    struct game_definitions game = game_definitions_over(&host, NULL);
    assert_ok(game_ini_parse(&game, GAME_ALL_TOPICS, "a.ini", text, strlen(text)));
    const struct game_object *object = game_object(&game, "A");
    const char *name = object && object->draw_count
                           ? game_choose_state(object->draws[0], (struct game_flags){0})->model
                           : "";
    memcpy(model, name, strlen(name) + 1);
    game_definitions_free(&game);
    return model;
}

#define OPEN "Object A\n Draw = W3DModelDraw T\n  ConditionState = NONE\n"
#define CLOSE "  End\n End\nEnd\n"

TEST(a_game_file_names_the_cause_once_and_loses_nothing) {
    static const struct {
        const char *text, *model, *code, *words;
        uint32_t line;
    } cases[] = {
        {"Object A\n" NBSP "Draw" NBSP "=" NBSP "W3DModelDraw T\n" NBSP
         "ConditionState = NONE\n" NBSP "Model = Q\n" NBSP "End\n" NBSP "\nEnd\nEnd\n",
         "Q", "ini-character", "no-break space", 2},
        {OPEN "\xA0\xA0Model = Q\n" CLOSE, "Q", "ini-character", "no-break space", 4},
        {OPEN "\xE2\x80\x8BModel = Q\n" CLOSE, "Q", "ini-character", "zero-width", 4},
        {OPEN "Model = Q" NBSP "\n" CLOSE, "Q" NBSP, "ini-character", "part of the value", 4},
        {OPEN "Model = \x93Q\x94\n" CLOSE, "\x93Q\x94", "ini-character", "curly quote", 4},
        {OPEN "Model = 'Q'\n" CLOSE, "'Q'", "ini-character", "quotes", 4},
        {"Object \"A\"\nEnd\n", "", "ini-character", "quotes", 1},
        {"\xEF\xBB\xBF" OPEN "Model = Q\n" CLOSE, "Q", "ini-character", "byte order mark", 1},
        {OPEN "Model = Q\rModel = R\n" CLOSE, "Q", "ini-character", "CR alone", 4},
        {OPEN "Model = Q\n  End\n End\n Scale: 2\nEnd\n", "Q", "ini-syntax", "Key = Value", 7},
        {"# old\n " OPEN "Model = Q\n" CLOSE, "Q", "ini-syntax", "semicolon", 1},
        {OPEN "// old\nModel = Q\n" CLOSE, "Q", "ini-syntax", "semicolon", 4},
        {OPEN "Model = Q\n  ConditionState = NIGHT\nModel = R\n" CLOSE, "Q", "ini-syntax",
         "line 3 lacks an End", 5},
        {OPEN "Model = Q\n  End\n Body = B C\n End\nEnd\n", "Q", "ini-syntax",
         "line 2 lacks an End", 6},
        {" Terrain T\n " OPEN "Model = Q\n" CLOSE, "Q", "ini-syntax", "line 1 lacks an End", 2},
        {"Weapon W\nWeapon X\nEnd\n", "", "ini-syntax", "line 1 lacks an End", 2},
        {"FXList F\nSound\nParticleSystem\nEnd\nEnd\n", "", "ini-syntax", "line 2 lacks an End", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(model_of_a(cases[i].text), cases[i].model);
        if (recorder.count != 1 || !recorded(&recorder, cases[i].code, cases[i].words))
            fail_msg("case %zu: %u findings, first %s", i, recorder.count,
                     recorder.diagnostics[0].message);
        assert_int_equal(recorder.diagnostics[0].line, cases[i].line);
    }
    /* The second byte of an a with a grave accent is that of a no-break space. */
    assert_string_equal(model_of_a(OPEN "Model = \"voil\xC3\xA0\" // " NBSP "\n; " NBSP "\n" CLOSE),
                        "voil\xC3\xA0");
    assert_int_equal(recorder.count, 0);
}

#define LIST "[Dazzles_List]\n0=A\n"
#define TYPE LIST "[A]\nDazzleDirectionArea=0\n"

TEST(a_dazzle_file_reads_as_in_the_game_and_names_the_cause) {
    static const struct {
        const char *text;
        float radius;
        const char *code, *words;
    } cases[] = {
        {"\xEF\xBB\xBF" TYPE "Radius=3", 3, "ini-character", "byte order mark"},
        {TYPE "Radius=3\rFadeoutEnd=9\rFadeoutStart=1", 3, "ini-character", "CR alone"},
        {TYPE NBSP "Radius=3", 1, "ini-character", "no-break space"},
        {TYPE "HaloTextureName=\"halo.tga\"", 1, "ini-character", "quotes"},
        {TYPE "radius=3", 1, "ini-key-case", "Radius"},
        {LIST "[a]\nRadius=3", 1, "ini-key-case", "'A'"},
        {"Radius=3\n" TYPE, 1, "ini-syntax", "no [Section]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stage *stage = OPEN_NULL_STAGE();
        stage_add_text(stage, "a.ini", cases[i].text);
        assert_ok(w3dr_assets_load_dazzles(stage->assets, "a.ini"));
        assert_near(w3dr_assets_dazzle_type(stage->assets, 0)->radius, cases[i].radius, 0);
        assert_int_equal(recorded(&stage->recorder, cases[i].code, cases[i].words), 1);
        assert_int_equal(recorded(&stage->recorder, "ini-unknown-key", ""), 0);
    }
}

TEST_GROUP(ini_text) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_file_names_the_cause_once_and_loses_nothing),
        cmocka_unit_test(a_dazzle_file_reads_as_in_the_game_and_names_the_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
