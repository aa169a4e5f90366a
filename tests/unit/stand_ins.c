#include "game/map/stand_ins.h"
#include "support/check.h"

TEST(ground_has_the_colour_of_what_it_mostly_is) {
    static const char *const alike[][2] = {
        {"SandLargeType3Grassy", "Sand"}, {"SandMediumType5grassy", "Sand"},
        {"SandLargeType3Rocky1", "Sand"}, {"GrassRockTransitionType1", "Grass"},
        {"DirtWithGrass", "Dirt"},        {"CliffMediumType2bsnowy", "Snow"},
        {"OfficeGrass", "Grass"},         {"Quicksand", "Sand"}};
    for (size_t i = 0; i < COUNT_OF(alike); i++) /* only in shade may they differ */
        assert_near(vec3_distance(vec3_normalize(stand_in_ground_color(alike[i][0])),
                                  vec3_normalize(stand_in_ground_color(alike[i][1]))),
                    0, 0.04);
}

TEST_GROUP(stand_ins) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_has_the_colour_of_what_it_mostly_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
