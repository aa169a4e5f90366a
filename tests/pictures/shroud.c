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

TEST_GROUP(shroud) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_blend_between_their_centres_and_into_the_border),
        cmocka_unit_test(all_that_a_map_draws_takes_it_once),
        cmocka_unit_test(a_rivers_bed_is_darkened_twice),
        cmocka_unit_test(an_instance_takes_it_in_the_same_draw_if_it_asks),
        cmocka_unit_test(it_lies_on_an_instance_pixel_by_pixel_and_ends_with_its_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
