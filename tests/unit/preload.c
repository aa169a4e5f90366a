/* After a preload, what appears reads no file and makes no pipeline. Each test has a renderer of
 * its own, since the stage's has the pipelines of all earlier tests. */
#include "api/views.h"
#include "demo/demo.h"
#include "gpu/backend.h"
#include "support/props.h"

static struct theatre {
    struct stage *stage;
    w3dr_renderer *renderer;
    w3dr_view *view;
    uint64_t reads, states, triangles;
} the;

static void count_read(void *user, const char *path) {
    (void)user;
    (void)path;
    the.reads++;
}

static void new_renderer(void) {
    w3dr_view_destroy(the.view);
    w3dr_renderer_destroy(the.renderer);
    assert_ok(w3dr_renderer_create(the.stage->assets, &(w3dr_renderer_desc){W3DR_BACKEND_NULL},
                                   &the.renderer));
    the.renderer->core.gpu->has_depth24 = true; /* as most real devices, and no null one */
    assert_ok(w3dr_view_create(the.renderer, &(w3dr_view_desc){256, 256}, &the.view));
}

static struct stage *open_theatre(const char *test, const char *folder) {
    the = (struct theatre){stage_open(W3DR_BACKEND_NULL, test)};
    new_renderer();
    w3dr_assets_watch_reads(the.stage->assets, count_read, NULL);
    if (folder)
        assert_ok(w3dr_assets_add_path(the.stage->assets, folder));
    return the.stage;
}

static int close_theatre(void **state) {
    (void)state;
    if (the.stage)
        w3dr_assets_watch_reads(the.stage->assets, NULL, NULL);
    w3dr_view_destroy(the.view);
    w3dr_renderer_destroy(the.renderer);
    the = (struct theatre){0};
    return 0;
}

static const char *demo_folder(void) {
    static bool is_written;
    struct host host = host_with_defaults(NULL);
    if (!is_written)
        assert_ok(demo_write(&host, scratch_path("preload")));
    is_written = true;
    return scratch_path("preload");
}

static void play(int frames, uint32_t ms) {
    for (int i = 0; i < frames; i++) {
        w3dr_stats stats;
        assert_ok(w3dr_scene_advance(the.stage->scene, ms));
        assert_ok(w3dr_view_draw(the.view, &the.stage->frame));
        w3dr_renderer_get_stats(the.renderer, &stats);
        the.states += stats.state_objects_created;
        the.triangles = stats.triangles;
    }
}

static w3dr_preload *begin(w3dr_preload_kind kind, const char *name) {
    w3dr_preload *preload;
    w3dr_preload_desc desc = {
        &(w3dr_preload_item){kind, name}, 1, the.stage->scene, {the.stage->frame.look}};
    assert_ok(w3dr_preload_create(the.renderer, &desc, &preload));
    return preload;
}

static void deliver_all(w3dr_preload *preload) {
    for (uint32_t left = 1; left > 0;)
        assert_ok(w3dr_preload_deliver(preload, &left));
}

/* From the run's end, so delivery is counted too. It makes only samplers. */
static void preload_and_count(w3dr_preload_kind kind, const char *name) {
    w3dr_stats before;
    w3dr_stats after;
    w3dr_preload *preload = begin(kind, name);
    assert_ok(w3dr_preload_run(preload));
    the.reads = the.states = 0;
    w3dr_renderer_get_stats(the.renderer, &before);
    deliver_all(preload);
    w3dr_renderer_get_stats(the.renderer, &after);
    assert_in_range(after.state_objects_created - before.state_objects_created, 0, 28);
    w3dr_preload_destroy(preload);
}

static void enter_state(void *unit, const char *conditions) {
    assert_ok(w3dr_unit_set_conditions(the.stage->scene, *(w3dr_object *)unit, conditions));
    play(1, 100);
}

static void live_and_die(const char *name, vec3 at) {
    w3dr_scene *scene = the.stage->scene;
    w3dr_object unit;
    assert_ok(w3dr_unit_create(scene, &(w3dr_unit_desc){name}, &unit));
    stage_move(the.stage, unit, at);
    play(1, 33);
    assert_ok(w3dr_object_set_house_color(scene, unit, (w3dr_color){1, 0, 0}));
    assert_ok(w3dr_unit_list(scene, unit, W3DR_UNIT_STATES, enter_state, &unit));
    enter_state(&unit, "");
    assert_ok(w3dr_unit_drive(scene, unit, &(w3dr_drive_desc){20}));
    for (uint32_t slot = 0; slot < W3DR_WEAPON_SLOTS; slot++) {
        assert_ok(w3dr_unit_fire(scene, unit, &(w3dr_fire_desc){slot}));
        play(4, 150);
    }
    assert_ok(w3dr_unit_set_health(scene, unit, 0.1F));
    assert_ok(w3dr_unit_die(scene, unit, NULL));
    play(10, 300);
    assert_ok(w3dr_object_destroy(scene, unit));
}

static void assert_no_hitch(const char *name) {
    if (the.reads || the.states)
        fail_msg("%s read %d files and made %d states", name, (int)the.reads, (int)the.states);
}

/* On a shore, so that there is a mirror. */
static const vec3 shore = {880, 500, 20};

static void show_the_shore(struct stage *stage, w3dr_look look) {
    w3dr_map_desc map = {"Maps/Airfield/Airfield.map",
                         .layers = ~(uint32_t)W3DR_LAYER_OBJECTS & (W3DR_LAYER_WEATHER - 1)};
    assert_ok(w3dr_scene_set_map(stage->scene, &map));
    stage->frame.look = look;
    stage->frame.camera = (w3dr_camera){vec3_add(shore, (vec3){-150, -60, 70}), shore};
    play(1, 33);
}

TEST(a_units_whole_life_reads_and_compiles_nothing) {
    static const char *const names[] = {"BattleTank", "Jet", "PoliceCar", "Pine1"};
    for (size_t i = 0; i <= COUNT_OF(names); i++) {
        close_theatre(NULL);
        const char *name = names[i % COUNT_OF(names)];
        struct stage *stage = open_theatre(__func__, demo_folder());
        show_the_shore(stage, i < COUNT_OF(names) ? W3DR_LOOK_ENHANCED : W3DR_LOOK_CLASSIC);
        preload_and_count(W3DR_PRELOAD_OBJECT, name);
        live_and_die(name, shore);
        assert_no_hitch(name);
    }
}

TEST(without_a_preload_it_does) {
    show_the_shore(open_theatre(__func__, demo_folder()), W3DR_LOOK_ENHANCED);
    the.reads = the.states = 0;
    live_and_die("BattleTank", shore);
    assert_true(the.reads >= 10 && the.states >= 10);
}

TEST(nor_do_effects_or_an_army_in_fog_and_shroud) {
    struct stage *stage = open_theatre(__func__, demo_folder());
    static const uint8_t cells[4] = {W3DR_CELL_CLEAR, W3DR_CELL_CLEAR, W3DR_CELL_CLEAR};
    assert_ok(w3dr_scene_set_shroud(
        stage->scene,
        &(w3dr_cells_desc){.cells = cells, .columns = 2, .rows = 2, .cell_size = 600}));
    show_the_shore(stage, W3DR_LOOK_ENHANCED);
    w3dr_scene_set_fog(stage->scene, (w3dr_color){1, 1, 1}, 50, 900);
    w3dr_transform place = w3dr_transform_at(shore, 0);
    preload_and_count(W3DR_PRELOAD_PARTICLE_SYSTEM, "HeatHaze");
    assert_ok(w3dr_particle_system_create(stage->scene, "HeatHaze", &place, NULL));
    play(2, 100);
    assert_no_hitch("HeatHaze");

    preload_and_count(W3DR_PRELOAD_FX_LIST, "FX_TankExplosion");
    for (int i = 0; i < 6; i++) {
        assert_ok(w3dr_fx_play(stage->scene, "FX_TankExplosion", &(w3dr_fx_desc){place}));
        play(1, 100);
    }
    assert_no_hitch("FX_TankExplosion");

    preload_and_count(W3DR_PRELOAD_MODEL, "Jet");
    for (int i = 0; i < 100; i++) {
        w3dr_object jet = stage_place(stage, "Jet", vec3_add(shore, (vec3){0, (float)i, 9}));
        assert_ok(w3dr_object_set_opacity(stage->scene, jet, i % 9 ? 1 : 0.6F));
    }
    play(2, 33);
    assert_true(the.triangles > 200000);
    assert_no_hitch("Jet");
}

static void try_object(void *tried, const char *name) {
    preload_and_count(W3DR_PRELOAD_OBJECT, name);
    live_and_die(name, (vec3){0, 0, 0});
    assert_no_hitch(name);
    ++*(int *)tried;
}

TEST(nor_does_any_object_of_the_real_mods) {
    struct stage *stage = open_theatre(__func__, shared_path("corpus/generals"));
    int tried = 0;
    stage->frame.look = W3DR_LOOK_ENHANCED;
    stage->frame.camera = (w3dr_camera){{-150, -150, 150}};
    stage_add_sun(stage, (vec3){1, 1, -2}, (w3dr_color){1, 1, 1});
    assert_ok(w3dr_assets_list_definitions(stage->assets, W3DR_DEFINES_OBJECT, try_object, &tried));
    assert_true(tried > 10);
}

static void add_sign(struct stage *stage, uint32_t panels, const char *texture) {
    struct forge_mesh mesh = {"SIGN", .passes[0].stages = {{texture}}};
    for (uint32_t i = 0; i < panels; i++)
        add_panel(&mesh.shape, (vec3){0, 0, 0}, 4, 4);
    struct bytes file = {0};
    put_mesh(&file, &mesh);
    stage_add_file(stage, "sign.w3d", &file);
}

/* The second is mapped to the screen, so both take the full shader. */
TEST(nor_does_a_mesh_of_two_passes) {
    struct stage *stage = open_theatre(__func__, NULL);
    struct forge_mesh mesh = {"CHROME", panel_shape((vec3){0, 0, 0}, 4, 4), .pass_count = 2,
                              .passes = {{lit_material(WHITE)},
                                         {lit_material(WHITE),
                                          {FORGE_NUMBERED, .source = 1, .target = 2},
                                          {{"sky.tga", .mapper = W3D_MAPPER_SCREEN}}}}};
    struct bytes file = {0};
    put_mesh(&file, &mesh);
    stage_add_file(stage, "chrome.w3d", &file);
    stage_add_plain_texture(stage, "sky.tga", UINT32_MAX);
    preload_and_count(W3DR_PRELOAD_MODEL, "CHROME");
    w3dr_object chrome = stage_place(stage, "CHROME", (vec3){0, 0, 0});
    play(1, 0);
    assert_ok(w3dr_object_set_opacity(stage->scene, chrome, 0.5F));
    play(1, 0);
    assert_int_equal(the.triangles, 4);
    assert_no_hitch("CHROME");
}

TEST(a_file_that_changed_after_the_run_is_read_again) {
    struct stage *stage = open_theatre(__func__, NULL);
    add_sign(stage, 1, NULL);
    w3dr_preload *preload = begin(W3DR_PRELOAD_MODEL, "SIGN");
    assert_ok(w3dr_preload_run(preload));
    add_sign(stage, 3, NULL);
    deliver_all(preload);
    w3dr_preload_destroy(preload);
    stage_place(stage, "SIGN", (vec3){0, 0, 0});
    play(1, 0);
    assert_int_equal(the.triangles, 6);
}

TEST(diagnostics_come_once_and_at_delivery) {
    struct stage *stage = open_theatre(__func__, NULL);
    add_sign(stage, 1, "odd.dds");
    stage_add_plain_texture(stage, "odd.dds", UINT32_MAX);
    w3dr_preload *preload;
    const w3dr_preload_item items[] = {{W3DR_PRELOAD_MODEL, "Absent"},
                                       {W3DR_PRELOAD_MODEL, "SIGN"}};
    assert_ok(w3dr_preload_create(the.renderer, &(w3dr_preload_desc){items, 2}, &preload));
    assert_ok(w3dr_preload_run(preload));
    assert_int_equal(stage->recorder.count, 0);
    const w3dr_result results[] = {W3DR_OK, W3DR_ERROR_NOT_FOUND, W3DR_OK, W3DR_OK};
    for (uint32_t i = 0, left; i < 4; i++) {
        assert_int_equal(w3dr_preload_deliver(preload, &left), results[i]);
        assert_int_equal(left, 2 - MIN(i, 2));
    }
    w3dr_preload_destroy(preload);
    assert_int_equal(recorded(&stage->recorder, "not-found", "Absent"), 1);
    assert_int_equal(recorded(&stage->recorder, "misnamed-format", ""), 1);
    assert_int_equal(stage->recorder.count, 2);
}

TEST(it_needs_no_run_and_holds_what_it_delivered) {
    struct stage *stage = open_theatre(__func__, demo_folder());
    w3dr_preload *preload = begin(W3DR_PRELOAD_MODEL, "Tank");
    deliver_all(preload);
    assert_ok(w3dr_assets_trim(stage->assets));
    the.reads = 0;
    assert_ok(w3dr_object_destroy(stage->scene, stage_place(stage, "Tank", (vec3){0, 0, 0})));
    assert_int_equal(the.reads, 0);
    w3dr_preload_destroy(preload);
    assert_ok(w3dr_assets_trim(stage->assets));
    stage_place(stage, "Tank", (vec3){0, 0, 0});
    assert_true(the.reads > 0);
}

TEST(a_wrong_description_is_refused) {
    struct stage *stage = open_theatre(__func__, demo_folder());
    const w3dr_preload_item tank = {W3DR_PRELOAD_OBJECT, "battletank"};
    const w3dr_preload_desc wrong[] = {{NULL, 1},
                                       {&tank, 1},
                                       {&(w3dr_preload_item){W3DR_PRELOAD_MODEL}, 1},
                                       {&(w3dr_preload_item){99, "Tank"}, 1},
                                       {.frame.look = 9},
                                       {.frame.target = &(w3dr_target){.samples = 3}},
                                       {.reserved = {1}}};
    w3dr_preload *preload;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(w3dr_preload_create(the.renderer, &wrong[i], &preload),
                         W3DR_ERROR_ARGUMENT);
    assert_int_equal(
        w3dr_preload_create(the.renderer, &(w3dr_preload_desc){&tank, 1, stage->scene}, &preload),
        W3DR_ERROR_NOT_FOUND);
    assert_null(preload);
    assert_int_equal(recorded(&stage->recorder, "not-found", "write \"BattleTank\""), 1);
}

TEST(any_allocation_may_fail) {
    struct stage *stage = open_theatre(__func__, NULL);
    struct recorder *recorder = &stage->recorder;
    add_sign(stage, 1, "plain.tga");
    stage_add_plain_texture(stage, "plain.tga", UINT32_MAX);
    bool has_failed = true;
    for (uint64_t nth = 1; has_failed; nth++) {
        new_renderer();
        recorder->fail_at = recorder->allocations + nth;
        w3dr_preload *preload;
        w3dr_preload_desc desc = {&(w3dr_preload_item){W3DR_PRELOAD_MODEL, "SIGN"}, 1};
        w3dr_preload_create(the.renderer, &desc, &preload);
        w3dr_preload_run(preload);
        for (uint32_t left = 1; left > 0;)
            w3dr_preload_deliver(preload, &left);
        w3dr_preload_destroy(preload);
        has_failed = recorder->allocations >= recorder->fail_at;
        recorder->fail_at = 0;
        w3dr_object sign = stage_place(stage, "SIGN", (vec3){0, 0, 0});
        play(1, 0);
        assert_int_equal(the.triangles, 2);
        assert_ok(w3dr_object_destroy(stage->scene, sign));
        assert_ok(w3dr_assets_trim(stage->assets));
    }
}

#define IN_THEATRE(test) cmocka_unit_test_teardown(test, close_theatre)

TEST_GROUP(preload) {
    const struct CMUnitTest tests[] = {
        IN_THEATRE(a_units_whole_life_reads_and_compiles_nothing),
        IN_THEATRE(without_a_preload_it_does),
        IN_THEATRE(nor_do_effects_or_an_army_in_fog_and_shroud),
        IN_THEATRE(nor_does_any_object_of_the_real_mods),
        IN_THEATRE(nor_does_a_mesh_of_two_passes),
        IN_THEATRE(a_file_that_changed_after_the_run_is_read_again),
        IN_THEATRE(diagnostics_come_once_and_at_delivery),
        IN_THEATRE(it_needs_no_run_and_holds_what_it_delivered),
        IN_THEATRE(a_wrong_description_is_refused),
        IN_THEATRE(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
