/* Wireframes, which WebGPU has to make from lines. */
#include "support/props.h"

static uint32_t lit_in_row(const struct stage *stage, int y) {
    uint32_t count = 0;
    for (int x = 0; x < STAGE_SIDE; x++)
        count += stage_pixel(stage, x, y).g > 0;
    return count;
}

/* Two triangles, whose outer edges run through the middles of pixels. */
static struct forge_mesh panel(void) {
    return glowing_panel("PANEL", ORIGIN, 20.5F, GREEN);
}

static void assert_only_edges(struct stage *stage) {
    stage->frame.wireframe = true;
    stage_draw(stage);
    assert_in_range(lit_in_row(stage, 11), 41, 42);
    assert_in_range(lit_in_row(stage, 52), 41, 42);
    assert_int_equal(lit_in_row(stage, 20), 3);
    assert_true(stage_pixel(stage, 11, 20).g > 0 && stage_pixel(stage, 52, 20).g > 0);
}

TEST(a_wireframe_has_the_edges_of_front_faces) {
    struct stage *stage = OPEN_STAGE();
    struct forge_mesh mesh = panel();
    stage_add_mesh(stage, &mesh);
    assert_only_edges(stage);
    stage->frame.camera.eye.y = STAGE_DISTANCE;
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
}

TEST(a_two_sided_wireframe_shows_from_behind) {
    struct stage *stage = OPEN_STAGE();
    struct forge_mesh mesh = panel();
    mesh.flags = FORGE_TWO_SIDED;
    stage_add_mesh(stage, &mesh);
    stage->frame.camera.eye.y = STAGE_DISTANCE;
    assert_only_edges(stage);
}

TEST(sorted_triangles_have_a_wireframe_too) {
    struct stage *stage = OPEN_STAGE();
    struct forge_mesh mesh = panel();
    mesh.passes[0].shader.blend = FORGE_ADD;
    stage_add_mesh(stage, &mesh);
    assert_only_edges(stage);
}

TEST_GROUP(wireframe) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wireframe_has_the_edges_of_front_faces),
        cmocka_unit_test(a_two_sided_wireframe_shows_from_behind),
        cmocka_unit_test(sorted_triangles_have_a_wireframe_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
