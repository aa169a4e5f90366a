/* Dazzle.INI, as people save it and as they get it wrong. */
#include "support/props.h"

static const w3dr_dazzle_type *load(struct stage *stage, const char *text) {
    stage_add_text(stage, "dazzle.ini", text);
    assert_ok(w3dr_assets_load_dazzles(stage->assets, "DAZZLE.INI"));
    const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(stage->assets, 0);
    assert_non_null(type);
    return type;
}

TEST(every_way_to_save_it_gives_one_type) {
    static const char *const texts[] = {
        "[Dazzles_List]\n0=A\n[A]\nDazzleDirectionArea=0\nRadius=0.5\nHaloColor=1,0.5,0\n",
        "\xEF\xBB\xBF\r\n[Dazzles_List]\r\n0=A\r\n\r\n[A]\r\nDazzleDirectionArea=0\r\nRadius=0."
        "5\r\n"
        "HaloColor=1,0.5,0",
        "; caf\xE9\n [ A ] ; first\n\tDazzleDirectionArea\t=\t0 \n Radius = 50% ; half\n"
        "HaloColor = 1.0, .5, 0\nHaloScaleX=\n[Dazzles_List]\nany key = A\n\n\n",
        "[Dazzles_List]\n7=A\n[A]\nDazzleDirectionArea=0\nRadius=0.5f\nHaloColor=1,0.5,0\n"
        "HaloSizePow=1\nSizeOptimizationLimit=0.05\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct stage *stage = OPEN_NULL_STAGE();
        const w3dr_dazzle_type *type = load(stage, texts[i]);
        assert_string_equal(type->name, "A");
        assert_near(type->radius, 0.5, 1e-6);
        assert_true(type->halo_color.r == 1 && type->halo_color.g == 0.5F);
        assert_true(type->halo_color.b == 0 && type->halo_scale_x == 2);
        assert_null(w3dr_assets_dazzle_type(stage->assets, 1));
        assert_int_equal(stage->recorder.warnings + stage->recorder.errors, 0);
    }
}

TEST(each_mistake_is_named) {
    struct stage *stage = OPEN_NULL_STAGE();
    const w3dr_dazzle_type *type =
        load(stage, "[Dazzles_List]\n0=Lamp\n[Lamp]\nDazzleDirectionArea=0\nfadeoutend=80\n"
                    "Radius=3\nRadius=4\nHaloColour=1,0,0\nHaloIntensity=bright\n"
                    "LensflareName=None\n[Forgotten]\nRadius=1\n");
    assert_true(type->fadeout_end == 50 && type->radius == 3 && type->halo_intensity == 0.95F);
    place_dazzle(stage, "LAMP", ORIGIN);
    stage_draw(stage);
    static const char *const findings[][2] = {
        {"ini-key-case", "FadeoutEnd"},        {"ini-duplicate", "Radius"},
        {"ini-unknown-key", "HaloColour"},     {"ini-bad-value", "bright"},
        {"ini-unlisted-section", "Forgotten"}, {"missing-lensflare", "None"},
        {"missing-dazzle-type", "Lamp"}};
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        if (recorded(&stage->recorder, findings[i][0], findings[i][1]) != 1)
            fail_msg("no single %s names %s", findings[i][0], findings[i][1]);
    assert_int_equal(stage->recorder.warnings, COUNT_OF(findings));
}

TEST(an_unreadable_file_leaves_the_types_as_they_were) {
    struct stage *stage = OPEN_NULL_STAGE();
    load(stage, "[Dazzles_List]\n0=KEPT\n");
    static const char wide[] = "\xFF\xFE[\0A\0]\0\n\0";
    assert_ok(w3dr_assets_add_file(stage->assets, "wide.ini", wide, sizeof wide - 1));
    assert_int_equal(w3dr_assets_load_dazzles(stage->assets, "wide.ini"), W3DR_ERROR_BAD_FILE);
    assert_int_equal(recorded(&stage->recorder, "text-encoding", "UTF-16"), 1);
    assert_string_equal(w3dr_assets_dazzle_type(stage->assets, 0)->name, "KEPT");
}

TEST_GROUP(dazzle_ini) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_save_it_gives_one_type),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(an_unreadable_file_leaves_the_types_as_they_were)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
