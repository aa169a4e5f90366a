/* The rough tests of where things lie in the picture, against slow and exact ones. */
#include "base/lanes.h"
#include "base/random.h"
#include "draw/mirror_mask.h"
#include "render/overlap_grid.h"
#include "support/check.h"

static struct cell_rectangle any_rectangle(struct random *random, uint32_t longest) {
    uint32_t left = random_u32(random) % OVERLAP_GRID_SIDE;
    uint32_t bottom = random_u32(random) % OVERLAP_GRID_SIDE;
    uint32_t right = left + random_u32(random) % longest;
    uint32_t top = bottom + random_u32(random) % longest;
    return (struct cell_rectangle){(uint8_t)left, (uint8_t)bottom, (uint8_t)MIN(right, 255),
                                   (uint8_t)MIN(top, 255)};
}

static bool share_a_cell(struct cell_rectangle a, struct cell_rectangle b, uint32_t shift) {
    return a.left >> shift <= b.right >> shift && b.left >> shift <= a.right >> shift &&
           a.bottom >> shift <= b.top >> shift && b.bottom >> shift <= a.top >> shift;
}

TEST(the_grid_gives_the_last_draw_that_shares_a_cell) {
    enum { COUNT = 800 };
    static const uint32_t longest[] = {3, 10, 256, 30, 9};
    const struct host host = host_with_defaults(NULL);
    struct overlap_grid grid = {0};
    struct random random = random_seeded(1, 0);
    for (size_t round = 0; round < COUNT_OF(longest); round++) {
        struct cell_rectangle areas[COUNT];
        struct overlap_load load = {0};
        for (uint32_t i = 0; i < COUNT; i++)
            overlap_load_add(&load, areas[i] = any_rectangle(&random, longest[round]));
        assert_true(overlap_grid_clear(&host, &grid, &load));
        assert_int_equal(grid.shift > 0, longest[round] > 10);
        for (uint32_t i = 0; i < COUNT; i++) {
            uint32_t last = i;
            while (last > 0 && !share_a_cell(areas[last - 1], areas[i], grid.shift))
                last--;
            assert_int_equal(overlap_last(overlap_window_of(&grid, areas[i]), i), last);
            overlap_mark(overlap_window_of(&grid, areas[i]), i + 1);
        }
    }
    struct overlap_window corner = overlap_window_of(&grid, (struct cell_rectangle){0});
    overlap_mark(corner, 70000);
    assert_int_equal(overlap_last(corner, 80000), 80000);
    array_free(&host, &grid.cells);
}

TEST(the_mirror_mask_meets_a_sphere_at_its_outline_and_no_farther_out) {
    struct viewpoint camera =
        viewpoint_of_camera(&(w3dr_camera){{0, -100, 80}, .hfov_deg = 100}, 160, 90, false);
    struct viewpoint mirror = viewpoint_in_mirror(&camera, 0);
    struct random random = random_seeded(2, 0);
    for (int i = 0; i < 500; i++) {
        vec3 water = {0};
        water.x = random_between(&random, -100, 100);
        water.y = random_between(&random, -40, 100);
        struct mirror_mask mask = {0};
        mirror_mask_add(&mask, &camera, box_around(water, 0), 0);
        vec3 ray = vec3_normalize(vec3_sub(water, mirror.position));
        float turn = random_between(&random, 0, 2 * PI);
        vec3 aside = vec3_normalize(vec3_cross(ray, (vec3){cosf(turn), 0, sinf(turn)}));
        vec3 seen = vec3_add_scaled(water, ray, 60);
        assert_true(mirror_mask_meets(&mask, &mirror,
                                      &(struct sphere){vec3_add_scaled(seen, aside, 24.9F), 25}));
        assert_false(mirror_mask_meets(&mask, &mirror,
                                       &(struct sphere){vec3_add_scaled(seen, aside, 25), 5}));
    }
}

TEST(lanes_pack_a_colour_as_plain_floats_do) {
    const float values[] = {-1, 0, 0.003F, 0.5F, 0.999F, 1, 300, INFINITY, NAN};
    for (size_t i = 0; i + 4 <= COUNT_OF(values); i++) {
        const float *v = values + i;
        assert_int_equal(lanes_pack_color(lanes_of(v[0], v[1], v[2], v[3])),
                         pack_color((vec3){v[0], v[1], v[2]}, v[3]));
    }
}

TEST_GROUP(overlaps) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_gives_the_last_draw_that_shares_a_cell),
        cmocka_unit_test(the_mirror_mask_meets_a_sphere_at_its_outline_and_no_farther_out),
        cmocka_unit_test(lanes_pack_a_colour_as_plain_floats_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
