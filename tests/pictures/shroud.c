/* The shroud of a pass, and what takes it. */
#include "support/game_files.h"
#include "support/landscape.h"
#include "support/made.h"

#define OPEN() open_landscape(OPEN_STAGE())
#define GREY(level) RGBA(level, level, level, 255)

/* Over all of a `small_map`: at full light west of x = 120, and at half east of x = 200. */
static w3dr_shroud_desc half_in_the_east(struct stage *stage) {
    const uint32_t row[] = {GREY(255), GREY(255), GREY(255), GREY(128), GREY(128), GREY(128)};
    uint32_t texels[6 * 6];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = row[i % 6];
    return (w3dr_shroud_desc){make_texture(stage, 6, 6, texels), -80, -80, 80};
}

static void draw_scene_under(struct stage *stage, const w3dr_shroud_desc *shroud) {
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_scene(list, stage->scene, 0));
    assert_ok(w3dr_draw_shroud(list, shroud));
    stage_end(stage);
}

TEST(cells_blend_between_their_centres_and_into_the_border) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    uint64_t unshrouded = stage_digest(stage);
    uint64_t draws = stage->stats.draws;
    const uint32_t texels[] = {GREY(255), GREY(255), RGBA(255, 0, 0, 255),
                               GREY(0),   GREY(255), GREY(255)};
    /* The centres of its cells are centres of pixels. */
    w3dr_shroud_desc shroud = {make_texture(stage, 3, 2, texels), 41.25F, 81.25F, 80, 0.2F};
    draw_scene_under(stage, &shroud);
    assert_int_equal(stage->stats.draws, draws);
    assert_ground(stage, 81, 121, 255, 255, 255, 2);
    assert_ground(stage, 241, 121, 255, 0, 0, 2);
    assert_ground(stage, 81, 201, 0, 0, 0, 2);
    assert_ground(stage, 101, 201, 64, 64, 64, 2);
    assert_ground(stage, 161, 81, 153, 153, 153, 2);
    assert_ground(stage, 281, 241, 102, 102, 102, 2);
    assert_ground(stage, 161, 300, 51, 51, 51, 2);
    stage_draw(stage);
    assert_int_equal(stage_digest(stage), unshrouded);
}

/* Each is alike along x, so the east must be half of the west. */
TEST(all_that_a_map_draws_takes_it_once) {
    struct stage *stage = OPEN();
    stage_add_plain_texture(stage, "lane.tga", RGBA(255, 128, 0, 128));
    stage_add_plain_texture(stage, "leaf.tga", RGBA(0, 255, 0, 255));
    stage_add_plain_texture(stage, "shadow.tga", GREY(128));
    stage_add_plain_texture(stage, "wave256.tga", RGBA(255, 0, 255, 255));
    stage_add_plain_texture(stage, "EXScorch01.tga", RGBA(255, 0, 0, 128));
    stage_add_text(
        stage, "Data/INI/Roads.ini",
        "Road Lane\n Texture = lane.tga\n RoadWidth = 20\n RoadWidthInTexture = 1\nEnd\n");
    stage_add_text(stage, OBJECT_INI,
                   "Object Oak\n Draw = W3DTreeDraw T\n ModelName = Cube\n TextureName = "
                   "leaf.tga\n DoShadow = Yes\n End\nEnd\n");
    game_files_add_cube(stage, "Cube", WHITE);
    struct map_draft map = small_map();
    map_add_road(&map, "Lane", (vec2[]){{0, 30}, {320, 30}}, 2, 0);
    map_add_bridge(&map, "Concrete", (vec2){10, 80}, (vec2){310, 80});
    map_add_lake(&map, (vec2){-10, 220}, (vec2){330, 320}, GROUND_Z + 2);
    for (int east = 0; east < 2; east++) {
        float x = east ? 260 : 60;
        map_add_scorch(&map, x, 140, 15, 0);
        map_add_object(&map, "Oak", x, 180, 0);
        map_add_wave(&map, (vec2){x + 5, 290}, (vec2){1, 0}, 0);
    }
    landscape_set(stage, &map, 0);
    assert_ok(w3dr_scene_advance(stage->scene, 2389));
    stage_resize(stage, 320, 320);
    w3dr_shroud_desc shroud = half_in_the_east(stage);
    static struct pixel plain[320][2];
    for (int look = W3DR_LOOK_ENHANCED; look <= W3DR_LOOK_CLASSIC; look++) {
        stage->frame.look = (w3dr_look)look;
        stage_draw(stage);
        for (int y = 0; y < 320; y++)
            for (int east = 0; east < 2; east++)
                plain[y][east] = stage_pixel(stage, 60 + 200 * east, y);
        const float rows[] = {30, 80, 140, 180, 240, 290};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            struct pixel there = stage_pixel_at(stage, (vec3){260, rows[i], GROUND_Z});
            assert_true(there.r + there.g + there.b < 700);
        }
        draw_scene_under(stage, &shroud);
        for (int y = 0; y < 320; y++) {
            const struct pixel *was = plain[y];
            assert_pixel(stage, 60, y, was[0].r, was[0].g, was[0].b);
            assert_pixel(stage, 260, y, was[1].r / 2.0, was[1].g / 2.0, was[1].b / 2.0);
        }
    }
}

TEST(a_rivers_bed_is_darkened_twice) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(33, 33, 0, "Red");
    map_add_river(&map, (vec2[]){{0, 160}, {160, 160}, {320, 160}}, 3, 160, 20);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    struct pixel bank = stage_pixel_at(stage, (vec3){260, 229, GROUND_Z});
    assert_true(bank.r > 60 && bank.b > 60);
    w3dr_shroud_desc shroud = half_in_the_east(stage);
    draw_scene_under(stage, &shroud);
    assert_ground(stage, 260, 229, bank.r / 4.0, bank.g / 2.0, bank.b / 2.0, 3);
    assert_ground(stage, 260, 160, 0, 0, 128, 2);
    assert_ground(stage, 260, 260, 128, 0, 0, 2);
}

TEST(an_instance_takes_it_in_the_same_draw_if_it_asks) {
    struct stage *stage = OPEN_STAGE();
    w3dr_shroud_desc shroud = {make_texture(stage, 1, 1, (const uint32_t[]){GREY(0)}), 500, 500, 1,
                               0.5F};
    const struct {
        w3dr_blend blend;
        float fade;
        double plain, shrouded; /* over a wall of 0.4 */
    } cases[] = {{W3DR_BLEND_OPAQUE, 0, 204, 102},
                 {W3DR_BLEND_OPAQUE, 0.5F, 153, 102},
                 {W3DR_BLEND_ALPHA, 0, 204, 102},
                 {W3DR_BLEND_ADDITIVE, 0.5F, 204, 153},
                 {W3DR_BLEND_MULTIPLY, 0, 82, 82}};
    w3dr_material_colors red = {.emissive = {0.8F, 0, 0}, .opacity = 1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        w3dr_material material =
            make_material(stage, (w3dr_material_desc){.shading = {cases[i].blend}, .colors = &red});
        w3dr_instance_desc instance = {make_square(stage, 4, material), at(-8, 0, 0),
                                       .style.fade = cases[i].fade};
        w3dr_draw_list *list = stage_begin(stage);
        assert_ok(w3dr_draw_shroud(list, &shroud));
        draw_flat_square(list, (vec3){0, 1, 0}, 20, RGBA(102, 0, 0, 255), (w3dr_shading){0});
        assert_ok(w3dr_draw_model(list, &instance));
        instance.transform = at(8, 0, 0);
        instance.style.shrouded = true;
        assert_ok(w3dr_draw_model(list, &instance));
        stage_end(stage);
        assert_int_equal(stage->stats.draws, 2);
        assert_middle(stage, 102, 0, 0);
        assert_shows(stage, -8, 0, 0, cases[i].plain, 0, 0);
        assert_shows(stage, 8, 0, 0, cases[i].shrouded, 0, 0);
    }
}

TEST(it_lies_on_an_instance_pixel_by_pixel_and_ends_with_its_pass) {
    struct stage *stage = OPEN_STAGE();
    const uint32_t texels[] = {GREY(255), GREY(255), GREY(0), GREY(255), GREY(255)};
    w3dr_shroud_desc shroud = {make_texture(stage, 5, 1, texels), -19.5F, -4, 8};
    w3dr_instance_desc instance = {make_square(stage, 12, make_glow(stage, WHITE)), at(0, 0, 16),
                                   .style.shrouded = true};
    w3dr_pass_desc next = stage_pass(stage);
    next.clear = 0;
    w3dr_draw_list *list = stage_begin(stage);
    assert_ok(w3dr_draw_model(list, &instance));
    assert_ok(w3dr_draw_shroud(list, &shroud));
    assert_ok(w3dr_draw_pass(list, &next));
    instance.transform = at(0, 0, -16);
    assert_ok(w3dr_draw_model(list, &instance));
    stage_end(stage);
    assert_pixel(stage, 32, 16, 0, 0, 0);
    assert_pixel(stage, 36, 16, 128, 128, 128);
    assert_pixel(stage, 40, 16, 255, 255, 255);
    assert_pixel(stage, 32, 48, 255, 255, 255);
}

/* Eight columns of cells over a `small_map`, each of one state: '#', '-' for fog, or '.' for clear.
 */
static void set_columns(struct stage *stage, const char *columns, w3dr_cells_desc desc) {
    static const char states[] = "#-.";
    uint8_t cells[8 * 8];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = (uint8_t)(strchr(states, columns[i % 8]) - states);
    desc.cells = cells;
    desc.columns = desc.rows = 8;
    assert_ok(w3dr_scene_set_shroud(stage->scene, &desc));
}

static void draw_columns(struct stage *stage, const char *columns) {
    set_columns(stage, columns, (w3dr_cells_desc){0});
    stage_draw(stage);
}

TEST(a_scene_colours_its_cells_as_the_game_does) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    landscape_set(stage, &map, 0);
    draw_columns(stage, "...---##");
    assert_ground(stage, 60, 160, 255, 255, 255, 0);
    assert_ground(stage, 180, 160, 123, 125, 123, 0);
    assert_ground(stage, 280, 160, 0, 0, 0, 0);
    assert_ground(stage, 1, 160, 135, 135, 135, 2);

    w3dr_shroud_colors colors = {{66, 200, 255}, {1, 0, 0}};
    set_columns(stage, "..##---.", (w3dr_cells_desc){.clear_border = true, .colors = &colors});
    stage_draw(stage);
    assert_ground(stage, 1, 160, 255, 255, 255, 0);
    assert_ground(stage, 120, 160, 66, 0, 0, 0);
    assert_ground(stage, 220, 160, 206, 0, 0, 0);
    uint64_t allocations = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 4)
            allocations = stage->recorder.allocations;
        set_columns(stage, frame % 2 ? "........" : "--------", (w3dr_cells_desc){0});
        assert_ok(w3dr_view_draw(stage->view, &stage->frame));
    }
    w3dr_renderer_get_stats(stage->renderer, &stage->stats);
    assert_int_equal(stage->recorder.allocations, allocations);
    assert_int_equal(stage->stats.gpu_objects_created, 0);

    assert_ok(w3dr_scene_set_shroud(
        stage->scene,
        &(w3dr_cells_desc){(const uint8_t[]){W3DR_CELL_CLEAR, W3DR_CELL_FOGGED}, 1, 2, 160, 80}));
    stage_draw(stage);
    assert_ground(stage, 160, 240, 123, 125, 123, 2);
    assert_ok(w3dr_scene_set_shroud(stage->scene, NULL));
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 255, 255, 255), 0);
}

static struct stage *with_crate(struct stage *stage) {
    struct bytes file = {0};
    put_mesh(&file, &(struct forge_mesh){"CRATE", box_shape((vec3){-6, -6, 0}, (vec3){6, 6, 8}),
                                         .passes = {{lit_material(RED)}}});
    stage_add_file(stage, "crate.w3d", &file);
    return stage;
}

TEST(an_object_shows_by_its_rule_and_its_cells) {
    struct stage *stage = with_crate(OPEN());
    w3dr_scene_set_background(stage->scene, (w3dr_color){0, 0, 1});
    w3dr_scene_set_ambient(stage->scene, (w3dr_color){0.4F, 0, 0});
    stage_add_sun(stage, (vec3){0, 0, -1}, (w3dr_color){0.4F, 0, 0});
    /* In clear cells, near their edge, across it, in fog, and in the shroud. -1 is not drawn. */
    static const float places[] = {40, 71, 81, 140, 280};
    static const int reds[][5] = {[W3DR_SHROUD_IGNORED] = {204, 204, 204, 204, 204},
                                  [W3DR_SHROUD_MOBILE] = {204, 204, 148, -1, -1},
                                  [W3DR_SHROUD_BUILDING] = {204, 204, 148, -1, -1},
                                  [W3DR_SHROUD_LANDMARK] = {204, 204, 148, 102, -1},
                                  [W3DR_SHROUD_PROP] = {204, 174, 148, 98, -1}};
    for (int rule = 0; rule < 5; rule++)
        for (int i = 0; i < 5; i++)
            assert_ok(w3dr_object_set_shroud_rule(
                stage->scene,
                stage_place(stage, "CRATE", (vec3){places[i], 60 + 40 * (float)rule, 2}),
                (w3dr_shroud_rule)rule, 0));
    draw_columns(stage, "..---###");
    assert_int_equal(stage->stats.draws, 1);
    for (int rule = 0; rule < 5; rule++)
        for (int i = 0; i < 5; i++)
            assert_ground(stage, places[i], 60 + 40 * (float)rule, MAX(reds[rule][i], 0), 0,
                          reds[rule][i] < 0 ? 255 : 0, 2);
}

TEST(what_was_seen_lingers_and_then_a_building_stands_still) {
    struct stage *stage = OPEN_STAGE();
    add_arm(stage);
    add_lamp_type(stage, "LAMP");
    w3dr_object building = stage_place(stage, "ARM", (vec3){0, 0, 16});
    w3dr_object unit = stage_place(stage, "ARM", (vec3){0, 0, -16});
    w3dr_object lamp = place_dazzle(stage, "LAMP", ORIGIN);
    assert_ok(w3dr_object_attach(stage->scene, lamp, unit, 2));
    assert_ok(w3dr_object_set_shroud_rule(stage->scene, building, W3DR_SHROUD_BUILDING, 1));
    assert_ok(w3dr_object_set_shroud_rule(stage->scene, unit, W3DR_SHROUD_MOBILE, 1));
    assert_ok(
        w3dr_object_play(stage->scene, building, &(w3dr_animation_desc){"SLIDE", .speed = 0.1F}));
    w3dr_cells_desc grid = {.origin_x = -160, .origin_y = -160};
    set_columns(stage, "........", grid);
    set_columns(stage, "--------", grid);
    assert_ok(w3dr_scene_advance(stage->scene, 1999));
    stage_draw(stage);
    assert_shows(stage, -8, 0, 16, 123, 0, 0);
    assert_shows(stage, 0, 0, -16, 123, 0, 0);
    assert_shows(stage, 22, 0, -16, 0, 63, 0);
    assert_ok(w3dr_scene_advance(stage->scene, 1500));
    stage_draw(stage);
    assert_shows(stage, -8, 0, 16, 255, 0, 0); /* only its lights are dimmed, and it glows */
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 3 * 4 * 4);
    set_columns(stage, "########", grid);
    stage_draw(stage);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 0);
}

TEST(a_maps_objects_and_their_shadows_and_smoke_follow) {
    struct stage *stage = OPEN();
    with_crate(stage);
    stage_add_plain_texture(stage, "shadow.tga", GREY(0));
    game_files_add_system(stage, "", "");
    stage_add_text(
        stage, OBJECT_INI,
        OBJECT_BLOCK("Tank", "W3DModelDraw", "Model = Crate\n",
                     "Shadow = SHADOW_DECAL\n ShadowSizeX = 30\n ShadowSizeY = 30\n")
            OBJECT_BLOCK(
                "Hut", "W3DModelDraw", "Model = Crate\n",
                "KindOf = IMMOBILE\n") "Object Rock\n Draw = W3DPropDraw T\n ModelName = Crate\n "
                                       "End\nEnd\n" OBJECT_BLOCK("Kiln", "W3DModelDraw",
                                                                 "Model = Crate\n ParticleSysBone "
                                                                 "= None Test\n",
                                                                 ""));
    struct map_draft map = small_map();
    static const char *const names[] = {"Tank", "Hut", "Rock"};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            map_add_object(&map, names[row], 60 + 100 * (float)column, 60 + 80 * (float)row, 0);
    landscape_set(stage, &map, 0);
    w3dr_shroud_colors colors = {{66, 127, 255}, {1, 1, 1}};
    set_columns(stage, "...--###", (w3dr_cells_desc){.colors = &colors});
    stage_draw(stage);
    assert_ground(stage, 60, 60, 255, 0, 0, 2);
    assert_ground(stage, 60, 72, 0, 0, 0, 2);
    assert_ground(stage, 160, 60, 123, 125, 123, 2);
    assert_ground(stage, 160, 72, 123, 125, 123, 2);
    assert_ground(stage, 160, 140, 127, 0, 0, 2);
    assert_ground(stage, 260, 140, 66, 65, 66, 2);
    assert_ground(stage, 160, 220, 123, 0, 0, 2);
    assert_ground(stage, 260, 220, 66, 65, 66, 2);

    w3dr_object kiln;
    assert_ok(w3dr_object_create_from_template(stage->scene, "Kiln", &kiln));
    stage_move(stage, kiln, (vec3){260, 280, GROUND_Z});
    game_files_tick(stage, 5);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 0);
    stage_move(stage, kiln, (vec3){60, 280, GROUND_Z});
    game_files_tick(stage, 5);
    assert_in_range(w3dr_scene_particle_count(stage->scene), 4, 5);
}

TEST_GROUP(shroud) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_blend_between_their_centres_and_into_the_border),
        cmocka_unit_test(all_that_a_map_draws_takes_it_once),
        cmocka_unit_test(a_rivers_bed_is_darkened_twice),
        cmocka_unit_test(an_instance_takes_it_in_the_same_draw_if_it_asks),
        cmocka_unit_test(it_lies_on_an_instance_pixel_by_pixel_and_ends_with_its_pass),
        cmocka_unit_test(a_scene_colours_its_cells_as_the_game_does),
        cmocka_unit_test(an_object_shows_by_its_rule_and_its_cells),
        cmocka_unit_test(what_was_seen_lingers_and_then_a_building_stands_still),
        cmocka_unit_test(a_maps_objects_and_their_shadows_and_smoke_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
