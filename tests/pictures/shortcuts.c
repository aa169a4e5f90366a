/* What the renderer leaves out to save the GPU's time must not show. Each frame is drawn again with
 * `no_batching`, which takes no shortcut. */
#include "api/views.h"
#include "gpu/backend.h"
#include "support/landscape.h"
#include "support/props.h"

#include <stdlib.h>
#include <string.h>

/* Far stricter than the references ask. Where two draws tie in depth their order shows, and a
 * rasteriser rounds a clipped triangle differently. */
enum { MOST_PIXELS_OFF = 2 };

struct savings {
    w3dr_stats with, without;
};

static void assert_alike(const uint8_t *quick, const uint8_t *plain, size_t size) {
    uint32_t off = 0;
    for (size_t i = 0; i < size; i += 4)
        off += abs(quick[i] - plain[i]) > 2 || abs(quick[i + 1] - plain[i + 1]) > 2 ||
               abs(quick[i + 2] - plain[i + 2]) > 2;
    assert_in_range(off, 0, MOST_PIXELS_OFF);
}

/* A frame of another colour comes first and the plain one last, so that what is not drawn shows. */
static struct savings compare(struct stage *stage) {
    size_t size = (size_t)stage->width * stage->height * 4;
    uint8_t *quick = malloc(size);
    w3dr_frame_desc frame = stage->frame;
    w3dr_scene_set_background(stage->scene, (w3dr_color){1, 0, 1});
    stage->frame.camera = (w3dr_camera){.eye = {0, 0, 1e4F}, .target = {0, 1, 2e4F}};
    stage_draw(stage);
    w3dr_scene_set_background(stage->scene, (w3dr_color){0});
    stage->frame = frame;
    stage_draw(stage);
    struct savings savings = {.with = stage->stats};
    memcpy(quick, stage->pixels, size);
    stage->frame.no_batching = true;
    stage_draw(stage);
    stage->frame = frame;
    savings.without = stage->stats;
    assert_alike(quick, stage->pixels, size);
    free(quick);
    return savings;
}

static void add_balls(struct stage *stage, const char *name, uint32_t flags, int count, float z) {
    struct shape shape = {0};
    add_ellipsoid(&shape, ORIGIN, (vec3){9, 6, 4}, 32);
    add_cylinder(&shape, ORIGIN, (vec3){18, 0, 9}, 0.3F, 0.1F, 6); /* slivers */
    w3dr_object first = stage_add_mesh(
        stage, &(struct forge_mesh){name, shape, flags, .passes = {{lit_material(WHITE)}}});
    assert_ok(w3dr_object_destroy(stage->scene, first));
    for (int i = 0; i < count; i++) {
        vec3 position = {fmodf((float)i * 241.56F, 320), fmodf((float)i * 182.35F, 320), z};
        w3dr_transform place = w3dr_transform_at(position, (float)i * 37);
        w3dr_object ball = stage_place(stage, name, position);
        assert_ok(w3dr_object_set_transform(stage->scene, ball, &place));
        assert_ok(w3dr_object_set_color(stage->scene, ball,
                                        (w3dr_color){0.9F, (float)(i % 5) / 4, 0.5F}));
    }
}

static float hills(void *user, float x, float y) {
    (void)user;
    return 30 + 25 * sinf(x / 23) * cosf(y / 17);
}

static bool is_striped(void *user, float x, float y) {
    (void)user;
    return sinf(x / 31 + y / 13) > 0;
}

static struct stage *open_hills(struct stage *stage, float water_level) {
    open_landscape(stage);
    struct map_draft map = map_draft_new(41, 37, 0, "Green");
    map_shape(&map, hills, NULL);
    map_paint(&map, "Red", 2, is_striped, NULL);
    map_set_sun(&map, (vec3){0.2F, 0.2F, 0.2F}, WHITE, (vec3){-0.7F, 0.4F, -0.5F});
    if (water_level > 0)
        map_add_lake(&map, (vec2){-10, -10}, (vec2){410, 370}, water_level);
    landscape_set(stage, &map, 0);
    stage_resize(stage, 96, 64);
    return stage;
}

TEST(culled_triangles_would_have_covered_no_sample) {
    struct stage *stage = open_hills(OPEN_STAGE(), 35);
    add_balls(stage, "BALL", 0, 50, 60);
    add_balls(stage, "SHELL", FORGE_TWO_SIDED, 30, 75);
    stage->frame.camera = (w3dr_camera){.eye = {160, -90, 210}, .target = {160, 150, 40}};
    for (w3dr_look look = W3DR_LOOK_ENHANCED; look <= W3DR_LOOK_CLASSIC; look++) {
        stage->frame.look = look;
        stage->frame.d3d8_pixel_centers = W3DR_DEFAULT;
        struct savings savings = compare(stage);
        assert_int_equal(savings.with.dispatches, savings.without.dispatches + 3);
    }
}

TEST(samples_are_not_tested_where_their_places_are_not_standard) {
    struct stage *stage = OPEN_STAGE();
    add_balls(stage, "BALL", 0, 80, 0);
    stage->frame.camera = (w3dr_camera){.eye = {160, -90, 210}, .target = {160, 150, 0}};
    struct renderer *renderer = &stage->renderer->core;
    renderer->gpu->has_own_sample_places = true;
    stage_draw(stage);
    renderer->gpu->has_own_sample_places = false;
    assert_true(renderer->culling.constants.views[0].samples == 0);
}

TEST(triangles_that_reach_behind_the_eye_or_find_no_room_are_drawn) {
    struct stage *stage = OPEN_STAGE();
    stage_add_sun(stage, (vec3){-1, 1, -1}, (w3dr_color){1, 1, 1});
    add_balls(stage, "SHELL", FORGE_TWO_SIDED, 80, 0);
    stage_add_mesh(stage, &(struct forge_mesh){
                              "HALL", box_shape((vec3){-900, -900, -20}, (vec3){900, 900, -9}),
                              .passes = {{lit_material(GREEN)}}});
    for (int i = 0; i < 90; i++)
        stage_place(stage, "HALL", (vec3){0, 0, -(float)i});
    stage->frame.camera =
        (w3dr_camera){.eye = {160, -200, 60}, .target = {160, 160, 0}, .hfov_deg = 80};
    assert_int_equal(compare(stage).with.dispatches, 4);
    assert_true(stage_pixel(stage, STAGE_MIDDLE, STAGE_SIDE - 1).g > 100);

    /* A real lack of room takes a million triangles, so the buffer is said to be smaller. */
    stage_draw(stage);
    uint64_t roomy = stage_digest(stage);
    struct triangle_culling *culling = &stage->renderer->core.culling;
    culling->most_survivors = 1;
    stage_draw(stage);
    culling->most_survivors = 0;
    assert_int_equal(stage_digest(stage), roomy);
}

TEST(terrain_drawn_from_far_to_near_needs_no_depth_test_and_little_clearing) {
    struct stage *stage = open_hills(OPEN_STAGE(), 0);
    add_balls(stage, "BALL", 0, 4, 30);
    const w3dr_camera cameras[] = {
        {.eye = {200, 170, 70}, .target = {400, 300, 20}, .hfov_deg = 100}, /* among the hills */
        {.eye = {200, 170, 70}, .target = {0, 20, 20}, .hfov_deg = 100},
        {.eye = {500, -60, 90}, .target = {200, 170, 20}},
        {.eye = {-90, 420, 90}, .target = {200, 170, 20}},
        {.eye = {90, 200, 90},
         .target = {290, 110, 20},
         .orthographic = true,
         .left = -90,
         .right = 90,
         .bottom = -60,
         .top = 60,
         .near_plane = -400},
        {.eye = {200, 100, 250}, .target = {200, 180, 20}, .far_plane = 265}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        stage->frame.camera = cameras[i];
        compare(stage);
    }
}

TEST(only_what_the_terrain_may_leave_bare_is_cleared) {
    struct stage *stage = open_hills(OPEN_STAGE(), 0);
    stage->frame.msaa = 4;
    static const struct {
        vec2 middle;
        uint32_t borders;
    } views[] = {{{200, 180}, 0}, {{70, 180}, 1}, {{330, 180}, 1}, {{320, 310}, 2}, {{200, 40}, 1}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        vec2 at = views[i].middle;
        stage->frame.camera = (w3dr_camera){.eye = {at.x, at.y, 250}, .target = {at.x, at.y, 0}};
        struct savings savings = compare(stage);
        assert_int_equal(savings.with.draws, savings.without.draws + views[i].borders);
    }
}

TEST(casters_whose_shadows_cannot_show_are_left_out) {
    struct stage *stage = open_hills(OPEN_STAGE(), 0);
    stage->frame.shadows = W3DR_ON;
    stage_add_mesh(stage,
                   &(struct forge_mesh){"CRATE", box_shape((vec3){-5, -5, 0}, (vec3){5, 5, 9}),
                                        .passes = {{lit_material(WHITE)}}});
    for (int i = 0; i < 300; i++)
        stage_place(stage, "CRATE",
                    (vec3){fmodf((float)i * 301.95F, 400), fmodf((float)i * 205.14F, 360),
                           50 + (float)(i % 4) * 15});
    add_balls(stage, "BALL", 0, 160, 65); /* enough to be culled triangle by triangle */
    const w3dr_camera cameras[] = {{.eye = {200, 10, 130}, .target = {200, 150, 30}},
                                   {.eye = {30, 330, 130}, .target = {130, 230, 30}}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        stage->frame.camera = cameras[i];
        struct savings savings = compare(stage);
        assert_true(savings.with.passes > 2); /* so there are several cascades */
        assert_int_equal(savings.with.dispatches, savings.without.dispatches + 3);
        assert_true(savings.with.triangles < savings.without.triangles);
    }
}

static float valley(void *user, float x, float y) {
    (void)user;
    return min_float(0.7F * hypotf(x - 160, y - 310), 110);
}

static struct stage *open_valley(struct stage *stage) {
    open_landscape(stage);
    struct map_draft map = map_draft_new(97, 97, 0, "Green");
    map_shape(&map, valley, NULL);
    map_paint(&map, "Red", 2, is_striped, NULL);
    map_add_lake(&map, (vec2){-10, -10}, (vec2){970, 970}, 50);
    landscape_set(stage, &map, 0);
    stage_resize(stage, 96, 64);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.shadows = W3DR_OFF;
    return stage;
}

TEST(the_mirror_draws_only_the_ground_that_water_can_show) {
    struct stage *stage = open_valley(OPEN_STAGE());
    const w3dr_camera cameras[] = {{.eye = {200, -150, 350}, .target = {250, 400, 50}},
                                   {.eye = {-250, 300, 330}, .target = {250, 150, 50}}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        stage->frame.camera = cameras[i];
        struct savings savings = compare(stage);
        assert_true(savings.with.triangles < savings.without.triangles);
    }
}

static struct stage *with_hard_shores(struct stage *stage) {
    stage_add_text(stage, "Data/INI/GameData.ini", "GameData\n ShowSoftWaterEdge = No\nEnd\n");
    return stage;
}

TEST(buried_water_has_its_mirror_for_a_camera_that_sees_under_the_terrain) {
    struct stage *stage = open_valley(with_hard_shores(OPEN_STAGE()));
    add_balls(stage, "BALL", 0, 30, 70);
    const w3dr_camera cameras[] = {
        {.eye = {500, 100, 90}, .target = {160, 200, 50}},   /* in the hill */
        {.eye = {160, -150, 120}, .target = {160, 200, 50}}, /* past the edge */
        {.eye = {160, 10, 130}, .target = {160, 200, 50}, .near_plane = 90}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        stage->frame.camera = cameras[i];
        compare(stage);
    }
}

/* The mirror goes by the view's size, so here one of its texels is many pixels. */
TEST(the_mirror_serves_a_target_that_is_larger_than_the_view) {
    enum { SIDE = 192 };
    static uint8_t pictures[2][SIDE * SIDE * 4];
    struct stage *stage = open_valley(with_hard_shores(OPEN_STAGE()));
    stage_add_mesh(stage, &(struct forge_mesh){
                              "ROOF", box_shape((vec3){-2e3F, -2e3F, 400}, (vec3){2e3F, 2e3F, 410}),
                              .passes = {{glowing_material(WHITE)}}});
    stage_resize(stage, 12, 12);
    stage->frame.camera = (w3dr_camera){.eye = {160, 20, 350}, .target = {160, 310, 50}};
    w3dr_pass_desc pass = stage_pass(stage);
    assert_ok(w3dr_texture_create(
        stage->assets, &(w3dr_texture_desc){SIDE, SIDE, .is_target = true}, &pass.target));
    for (int i = 0; i < 2; i++) {
        w3dr_draw_list *list;
        assert_ok(w3dr_view_begin(stage->view,
                                  &(w3dr_list_desc){.shadows = W3DR_OFF, .no_batching = i}, &list));
        assert_ok(w3dr_draw_pass(list, &pass));
        assert_ok(w3dr_draw_scene(list, stage->scene, 0));
        assert_ok(w3dr_view_end(stage->view));
        assert_ok(w3dr_texture_read(stage->assets, pass.target, stage->renderer, pictures[i],
                                    sizeof pictures[i]));
    }
    assert_alike(pictures[0], pictures[1], sizeof pictures[0]);
    assert_ok(w3dr_texture_release(stage->assets, pass.target));
}

TEST_GROUP(shortcuts) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culled_triangles_would_have_covered_no_sample),
        cmocka_unit_test(samples_are_not_tested_where_their_places_are_not_standard),
        cmocka_unit_test(triangles_that_reach_behind_the_eye_or_find_no_room_are_drawn),
        cmocka_unit_test(terrain_drawn_from_far_to_near_needs_no_depth_test_and_little_clearing),
        cmocka_unit_test(only_what_the_terrain_may_leave_bare_is_cleared),
        cmocka_unit_test(casters_whose_shadows_cannot_show_are_left_out),
        cmocka_unit_test(the_mirror_draws_only_the_ground_that_water_can_show),
        cmocka_unit_test(buried_water_has_its_mirror_for_a_camera_that_sees_under_the_terrain),
        cmocka_unit_test(the_mirror_serves_a_target_that_is_larger_than_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
