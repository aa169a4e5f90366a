/* Numbers that the original engine gave, for dazzles and for poses. */
#include "support/rows.h"
#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>

TEST(dazzles_are_as_bright_as_the_originals) {
    enum { TYPE, CAMERA, LOOK = 4, LIGHT = 7, BEAM = 10, GLARE = 13, SIZE, HALO, BEYOND_FADEOUT };
    struct stage *stage = OPEN_NULL_STAGE();
    assert_ok(w3dr_assets_load_dazzles(stage->assets, shared_path("reference/assets/dazzle.ini")));
    struct rows rows;
    for (open_rows(&rows, "reference/dazzle-intensities.tsv"); next_row(&rows);) {
        const w3dr_dazzle_type *type;
        uint32_t index = 0;
        do
            assert_non_null(type = w3dr_assets_dazzle_type(stage->assets, index++));
        while (strcmp(type->name, rows.cells[TYPE]) != 0);
        w3dr_dazzle_intensity got =
            w3dr_dazzle_evaluate(type, vec3_normalize(cell_vector(&rows, LOOK)),
                                 vec3_sub(cell_vector(&rows, LIGHT), cell_vector(&rows, CAMERA)),
                                 vec3_normalize(cell_vector(&rows, BEAM)));
        assert_near(got.glare, cell_number(&rows, GLARE), 1e-4 * MAX(type->glare_intensity, 1));
        if (strcmp(rows.cells[SIZE], "-") != 0)
            assert_near(got.glare_size, cell_number(&rows, SIZE), 1e-4);
        /* The original's halo comes back past the fade, which is a bug. */
        assert_near(got.halo,
                    cell_number(&rows, BEYOND_FADEOUT) != 0 ? 0 : cell_number(&rows, HALO), 1e-4);
    }
    assert_true(rows.count > 300);
}

static void load(struct stage *stage, const char *file) {
    char path[256];
    snprintf(path, sizeof path, *file == '@' ? "reference/%s" : "corpus/%s", file + (*file == '@'));
    assert_ok(w3dr_assets_add_surroundings(stage->assets, shared_path(path)));
    assert_ok(w3dr_assets_load(stage->assets, shared_path(path), NULL));
}

TEST(poses_are_the_originals) {
    enum { MODEL_FILE, MODEL, ANIMATION_FILE, ANIMATION, FRAME = 5, INTERPOLATE, BONE, NAME };
    enum { VISIBLE = NAME + 1, MATRIX };
    struct stage *stage = OPEN_NULL_STAGE();
    char loaded[512] = "";
    w3dr_object object = {0};
    struct rows rows;
    for (open_rows(&rows, "reference/poses.tsv"); next_row(&rows);) {
        const char **cells = rows.cells;
        bool rests = strcmp(cells[ANIMATION], "-") == 0;
        char files[sizeof loaded];
        snprintf(files, sizeof files, "%s %s", cells[MODEL_FILE], cells[ANIMATION_FILE]);
        if (strcmp(files, loaded) != 0) {
            memcpy(loaded, files, sizeof loaded);
            stage = OPEN_NULL_STAGE();
            load(stage, cells[MODEL_FILE]);
            if (!rests)
                load(stage, cells[ANIMATION_FILE]);
            object = stage_place(stage, cells[MODEL], (vec3){0, 0, 0});
        }
        w3dr_animation_desc animation = {cells[ANIMATION], cell_number(&rows, FRAME),
                                         .mode = W3DR_PLAY_MANUAL,
                                         .whole_frames = cell_number(&rows, INTERPOLATE) == 0};
        assert_ok(w3dr_object_play(stage->scene, object, rests ? NULL : &animation));
        w3dr_bone_info bone;
        assert_ok(
            w3dr_object_get_bone(stage->scene, object, (uint32_t)cell_number(&rows, BONE), &bone));
        assert_string_equal(bone.name, cells[NAME]);
        assert_int_equal(bone.visible, cell_number(&rows, VISIBLE) != 0);
        /* Between frames the original's slerp reads from tables. */
        double tolerance = animation.frame == floorf(animation.frame) ? 1e-3 : 5e-3;
        for (size_t i = 0; i < 12; i++) {
            double error =
                fabs((double)bone.transform.m[i / 4][i % 4] - cell_number(&rows, MATRIX + i));
            if (!(error <= tolerance))
                fail_msg("line %u is off by %g", (unsigned)rows.count, error);
        }
    }
    assert_true(rows.count > 800);
}

TEST_GROUP(original_numbers) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(dazzles_are_as_bright_as_the_originals),
                                       cmocka_unit_test(poses_are_the_originals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
