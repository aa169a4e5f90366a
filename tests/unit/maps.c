#include "base/random.h"
#include "game/map/map.h"
#include "game/world.h"
#include "support/landscape.h"

#include <stdio.h>
#include <stdlib.h>

#define OPEN() open_landscape(OPEN_NULL_STAGE())

static const w3dr_map_desc whole_map = {.file = LANDSCAPE_MAP};

/* Level up to x = 100, a gentle ramp to 200, and then a cliff. */
static float ramp_and_cliff(void *user, float x, float y) {
    (void)user;
    (void)y;
    return x > 200 ? 100 : 10 + max_float(x - 100, 0) / 2;
}

static float hills(void *user, float x, float y) {
    (void)user;
    return 40 + 35 * sinf(x / 17) * cosf(y / 41);
}

static bool is_striped(void *user, float x, float y) {
    (void)user;
    return sinf((x + y) / 50) > 0;
}

/* Hills, blends and water all over, with a grid of roads and a row of marks. */
static struct map_draft busy_map(uint32_t width, uint32_t height) {
    struct map_draft map = map_draft_new(width, height, 0, "White");
    vec2 size = {(float)width * MAP_CELL_SIZE, (float)height * MAP_CELL_SIZE};
    map_shape(&map, hills, NULL);
    map_paint(&map, "Moss", 2, is_striped, NULL);
    map_add_lake(&map, (vec2){0, 0}, size, 20);
    map_add_river(&map, (vec2[]){{0, 30}, {90, 50}, {200, 30}}, 3, 30, 25);
    map_add_bridge(&map, "Span", (vec2){0, 10}, (vec2){60, 10});
    map_add_light(&map, 50, 50, 20, 0xFF0000, 5, 50);
    for (uint32_t i = 0; i + 10 < width; i += 10) {
        float x = (float)i * MAP_CELL_SIZE;
        map_add_wave(&map, (vec2){x, 50}, (vec2){0, 1}, i / 10 % WAVE_TYPES);
        map_add_scorch(&map, x, 80, 20, 1);
        for (uint32_t j = 0; j + 10 < height; j += 10) {
            float y = (float)j * MAP_CELL_SIZE;
            map_add_road(&map, "Lane", (vec2[]){{x + 100, y}, {x, y}, {x, y + 100}}, 3, 0);
        }
    }
    return map;
}

TEST(the_ground_answers_with_and_without_a_map) {
    struct stage *stage = OPEN();
    w3dr_scene *scene = stage->scene;
    w3dr_map_info info;
    assert_int_equal(w3dr_map_get_info(scene, &info), W3DR_ERROR_NOT_FOUND);
    assert_near(w3dr_ground_height(scene, 5, 5), 0, 0);
    assert_near(w3dr_ground_normal(scene, 5, 5).z, 1, 0);
    assert_false(w3dr_ground_is_cliff_cell(scene, 5, 5));

    struct map_draft map = map_draft_new(40, 40, 5, "White");
    map_shape(&map, ramp_and_cliff, NULL);
    landscape_set(stage, &map, 0);
    assert_near(w3dr_ground_height(scene, -25, -25), 10, 1e-4);
    assert_near(w3dr_ground_height(scene, 153, 47), 36.5, 1e-4);
    assert_near(w3dr_ground_normal(scene, 153, 47).x, -1 / sqrt(5), 1e-5);
    assert_false(w3dr_ground_is_cliff_cell(scene, 195, 47));
    assert_true(w3dr_ground_is_cliff_cell(scene, 205, 47));
    assert_near(w3dr_ground_height(scene, 1e30F, -INFINITY), 100, 0);
    assert_near(w3dr_ground_height(scene, NAN, NAN), 10, 0);
    assert_near(w3dr_ground_normal(scene, NAN, 0).z, 1, 0);

    assert_ok(w3dr_scene_set_map(scene, NULL));
    assert_near(w3dr_ground_height(scene, 153, 47), 0, 0);
}

TEST(the_ground_of_real_maps_answers_as_the_game_does) {
    struct stage *stage = OPEN_NULL_STAGE();
    FILE *table = fopen(shared_path("reference/ground.tsv"), "r");
    assert_non_null(table);
    char line[512];
    char loaded[600] = "";
    assert_non_null(fgets(line, sizeof line, table));
    int rows = 0;
    for (; fgets(line, sizeof line, table); rows++) {
        char name[600];
        snprintf(name, sizeof name, "corpus/%s", strtok(line, "\t"));
        if (strcmp(name, loaded) != 0)
            assert_ok(
                w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){.file = shared_path(name),
                                                                  .layers = W3DR_LAYER_ROADS}));
        memcpy(loaded, name, sizeof loaded);
        float numbers[7];
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            numbers[i] = strtof(strtok(NULL, "\t"), NULL);
        float x = numbers[0];
        float y = numbers[1];
        vec3 normal = w3dr_ground_normal(stage->scene, x, y);
        assert_near(w3dr_ground_height(stage->scene, x, y), numbers[2], 0.002);
        assert_near(normal.x, numbers[3], 0.0001);
        assert_near(normal.y, numbers[4], 0.0001);
        assert_near(normal.z, numbers[5], 0.0001);
        assert_int_equal(w3dr_ground_is_cliff_cell(stage->scene, x, y), numbers[6] != 0);
    }
    fclose(table);
    assert_true(rows > 100);
}

TEST(cameras_stand_where_the_games_does_and_over_the_whole_map) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(60, 30, 5, "White");
    map_shape(&map, ramp_and_cliff, NULL);
    map_add_waypoint(&map, "Player_2_Start", 150, 100);
    landscape_set(stage, &map, 0);
    vec3 start;
    assert_false(w3dr_map_find_waypoint(stage->scene, "Player_1_Start", &start));
    assert_true(w3dr_map_find_waypoint(stage->scene, "Player_2_Start", &start));
    assert_near(start.z, 35, 1e-4);

    /* The ramp is 20 higher at 40 units to the east. */
    w3dr_camera camera = w3dr_camera_of_game(stage->scene, start.x, start.y, 0, 0);
    assert_near(camera.eye.z, 55 + 310, 1e-3);
    assert_near(camera.eye.y, 100 - 330 / tanf(radians(37.5F)), 1e-2);
    camera = w3dr_camera_of_game(stage->scene, start.x, start.y, 90, 120);
    assert_near(camera.eye.x, 150 + 140 / tanf(radians(37.5F)), 1e-2);

    w3dr_map_info info;
    assert_ok(w3dr_map_get_info(stage->scene, &info));
    assert_int_equal(info.player_starts, 1);
    assert_near(info.bounds.min.x, -50, 0);
    static const float aspects[] = {0.5F, 1, 4};
    for (size_t i = 0; i < COUNT_OF(aspects); i++) {
        camera = w3dr_camera_over_map(stage->scene, aspects[i]);
        mat4 matrix;
        w3dr_camera_matrix(&camera, aspects[i], (float *)&matrix);
        float reach = 0;
        for (int corner = 0; corner < 8; corner++) {
            vec4 clip = mat4_project(&matrix, box_corner(info.bounds, corner));
            reach = max_float(reach, max_float(fabsf(clip.x), fabsf(clip.y)) / clip.w);
            assert_near(clip.z / clip.w, 0.5, 0.5);
        }
        assert_near(reach, 1, 1e-3);
    }
}

TEST(all_that_is_missing_is_one_warning) {
    struct stage *stage = OPEN();
    struct map_draft map = busy_map(32, 32);
    map_add_object(&map, "Tank", 7, 8, 90);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    assert_int_equal(stage->recorder.count, 1);
    static const char *const parts[] = {"ground textures (Moss)", "road types (Lane)",
                                        "bridge types (Span)", "Tank", " more)"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_int_equal(recorded(&stage->recorder, "missing-map-assets", parts[i]), 1);

    /* Nothing is missed for a layer that is off. */
    map = small_map();
    map_add_road(&map, "Lane", (vec2[]){{0, 0}, {50, 0}}, 2, 0);
    landscape_set(stage, &map, W3DR_LAYER_TERRAIN);
    assert_int_equal(stage->recorder.count, 1);
}

TEST(a_bad_call_or_file_leaves_the_old_map) {
    struct stage *stage = OPEN();
    w3dr_scene *scene = stage->scene;
    assert_int_equal(w3dr_map_add_scorch(scene, 0, 0, 10, 0), W3DR_ERROR_ARGUMENT);
    struct map_draft map = small_map();
    landscape_set(stage, &map, W3DR_LAYER_TERRAIN);
    stage_add_text(stage, "notes.map", "not a map at all");
    assert_int_equal(w3dr_scene_set_map(scene, &(w3dr_map_desc){.file = "notes.map"}),
                     W3DR_ERROR_BAD_FILE);
    assert_int_equal(w3dr_scene_set_map(scene, &(w3dr_map_desc){.file = "absent.map"}),
                     W3DR_ERROR_NOT_FOUND);
    assert_int_equal(w3dr_scene_set_map(scene, &(w3dr_map_desc){0}), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_scene_set_map(scene, &(w3dr_map_desc){LANDSCAPE_MAP, .layers = 1U << 20}),
                     W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_map_add_scorch(scene, NAN, 0, 10, 0), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_map_add_scorch(scene, 0, 0, 10, 9), W3DR_ERROR_ARGUMENT);
    assert_int_equal(w3dr_object_set_tracks(scene, (w3dr_object){0}, "x.tga"),
                     W3DR_ERROR_STALE_HANDLE);
    assert_int_equal(stage->recorder.errors, 8);
    assert_near(w3dr_ground_height(scene, 50, 50), GROUND_Z, 0);
}

TEST(a_reload_follows_the_file_and_survives_a_broken_one) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    landscape_set(stage, &map, W3DR_LAYER_TERRAIN);
    bool changed = true;
    assert_ok(w3dr_assets_reload(stage->assets, &changed));
    assert_false(changed);

    map = small_map();
    map_shape(&map, ramp_and_cliff, NULL);
    landscape_write(stage, &map);
    assert_ok(w3dr_assets_reload(stage->assets, &changed));
    assert_true(changed);
    assert_near(w3dr_ground_height(stage->scene, 250, 50), 100, 0);

    stage_add_text(stage, LANDSCAPE_MAP, "CkMp");
    for (int i = 0; i < 2; i++) {
        assert_ok(w3dr_assets_reload(stage->assets, &changed));
        assert_false(changed);
        assert_int_equal(stage->recorder.errors, 1);
    }
    assert_near(w3dr_ground_height(stage->scene, 250, 50), 100, 0);
}

TEST(any_allocation_may_fail) {
    for (uint64_t failing = 1;; failing++) {
        struct stage *stage = OPEN();
        struct map_draft map = busy_map(22, 22);
        landscape_write(stage, &map);
        struct recorder *recorder = &stage->recorder;
        recorder->fail_at = recorder->allocations + failing;
        w3dr_result result = w3dr_scene_set_map(stage->scene, &whole_map);
        if (result == W3DR_OK)
            result = w3dr_view_draw(stage->view, &stage->frame);
        if (recorder->allocations < recorder->fail_at) {
            recorder->fail_at = 0;
            assert_ok(result);
            assert_true(failing > 30);
            return;
        }
        assert_int_equal(result, W3DR_ERROR_MEMORY);
        stage_draw(stage);
    }
}

/* A few places make every kind of junction, and roads that double back, loop or have no length. */
TEST(tangled_roads_and_water_give_sound_triangles) {
    struct random random = random_seeded(1, 0);
    for (int round = 0; round < 60; round++) {
        struct stage *stage = OPEN_NULL_STAGE();
        struct map_draft map = small_map();
        vec2 places[9];
        for (size_t i = 0; i < COUNT_OF(places); i++)
            places[i] = (vec2){40.0F * (float)(random_u32(&random) % 6),
                               40.0F * (float)(random_u32(&random) % 6)};
        for (int i = 0; i < 4 + round / 3; i++) {
            vec2 ends[] = {places[random_u32(&random) % 9], places[random_u32(&random) % 9]};
            map_add_road(&map, i % 4 ? "Lane" : "Path", ends, 2,
                         random_u32(&random) &
                             (MAP_ROAD_ANGLED | MAP_ROAD_TIGHT | MAP_ROAD_CAPPED));
        }
        map_add_water(&map, places, 2 + (uint32_t)round % 8, 20);
        map_add_river(&map, places, 1 + (uint32_t)round % 8, (float)(round % 3), 20);
        map_add_bridge(&map, "Span", places[0], places[round % 2]);
        landscape_set(stage, &map, 0);

        const struct scene_map *built = map_of(stage->scene);
        const struct ground_mesh *meshes[] = {&built->ground.roads, &built->ground.water.mesh,
                                              &built->ground.bridges};
        assert_true(built->ground.roads.indices.count > 0);
        for (size_t n = 0; n < COUNT_OF(meshes); n++) {
            for (uint32_t i = 0; i < meshes[n]->vertices.count; i++) {
                const struct ground_vertex *vertex = &meshes[n]->vertices.items[i];
                assert_true(vec3_is_finite(vertex->position) &&
                            isfinite(vertex->uv.x + vertex->uv.y));
            }
            for (uint32_t i = 0; i < meshes[n]->indices.count; i++)
                assert_true(meshes[n]->indices.items[i] < meshes[n]->vertices.count);
        }
    }
}

TEST(roads_that_would_take_minutes_are_refused) {
    struct stage *stage = OPEN();
    stage_add_text(stage, "Data/INI/Roads.ini",
                   "Road Wide\n RoadWidth = 1000\n RoadWidthInTexture = 1\nEnd\n");
    struct map_draft map = small_map();
    for (int i = 0; i < 20; i++)
        map_add_road(&map, "Wide", (vec2[]){{-1e6F, (float)i}, {1e6F, (float)i}}, 2, 0);
    landscape_write(stage, &map);
    stage->assets->host.limits.elements /= 64;
    w3dr_result result = w3dr_scene_set_map(stage->scene, &whole_map);
    stage->assets->host.limits.elements *= 64;
    assert_int_equal(result, W3DR_ERROR_LIMIT);
    assert_int_equal(recorded(&stage->recorder, "over-limit", "roads"), 1);
}

/* Draws it whole, and gives the most memory that this took. */
static size_t cost_of(struct stage *stage, struct map_draft *map) {
    landscape_write(stage, map);
    size_t before = stage->recorder.peak_bytes = stage->recorder.bytes_in_use;
    assert_ok(w3dr_scene_set_map(stage->scene, &whole_map));
    stage->frame.camera = w3dr_camera_over_map(stage->scene, 1);
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage_draw(stage);
    return stage->recorder.peak_bytes - before;
}

TEST(a_large_map_takes_few_draws_and_memory_in_proportion) {
    struct map_draft map = busy_map(152, 152);
    size_t small = cost_of(OPEN(), &map);
    struct stage *stage = OPEN();
    map = busy_map(480, 480);
    size_t large = cost_of(stage, &map);
    assert_in_range(large, small, MIN(12 * small, 40U << 20));
    assert_in_range(stage->stats.draws, 5, 30);
    assert_true(stage->stats.triangles >= 2U * 479 * 479);

    /* The game's camera sees a small part of it. */
    stage->frame.camera = w3dr_camera_of_game(stage->scene, 2000, 2000, 0, 0);
    stage->frame.look = W3DR_LOOK_CLASSIC;
    stage_draw(stage);
    assert_true(stage->stats.triangles < 479U * 479 / 2);
}

TEST(a_steady_frame_of_a_map_allocates_nothing) {
    struct stage *stage = OPEN();
    struct map_draft map = busy_map(64, 64);
    cost_of(stage, &map);
    w3dr_object tank = stage_add_mesh(
        stage, &(struct forge_mesh){"TANK", box_shape((vec3){-5, -5, 0}, (vec3){5, 5, 5})});
    assert_ok(w3dr_object_set_tracks(stage->scene, tank, "track.tga"));
    assert_ok(marks_add_decal(stage->scene, tank, &(struct decal_desc){"blob.tga", {20, 20}}));
    uint64_t allocations = 0;
    for (int frame = 0; frame < 150; frame++) {
        vec2 place = vec2_add((vec2){300, 300}, vec2_rotate((vec2){200, 0}, (float)frame / 15));
        stage_move(stage, tank,
                   (vec3){place.x, place.y, w3dr_ground_height(stage->scene, place.x, place.y)});
        assert_ok(w3dr_scene_advance(stage->scene, 33));
        stage_draw(stage);
        if (frame < 110) /* until the track is as long as it gets */
            allocations = stage->recorder.allocations;
        else
            assert_int_equal(stage->stats.gpu_objects_created, 0);
    }
    assert_int_equal(stage->recorder.allocations, allocations);
    assert_int_equal(marks_of(stage->scene)->tracks.items[0].edges.count, 100);
}

TEST_GROUP(maps) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_answers_with_and_without_a_map),
        cmocka_unit_test(the_ground_of_real_maps_answers_as_the_game_does),
        cmocka_unit_test(cameras_stand_where_the_games_does_and_over_the_whole_map),
        cmocka_unit_test(all_that_is_missing_is_one_warning),
        cmocka_unit_test(a_bad_call_or_file_leaves_the_old_map),
        cmocka_unit_test(a_reload_follows_the_file_and_survives_a_broken_one),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(tangled_roads_and_water_give_sound_triangles),
        cmocka_unit_test(roads_that_would_take_minutes_are_refused),
        cmocka_unit_test(a_large_map_takes_few_draws_and_memory_in_proportion),
        cmocka_unit_test(a_steady_frame_of_a_map_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
