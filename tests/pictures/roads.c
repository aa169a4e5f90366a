#include "support/landscape.h"

#define BLACK RGBA(0, 0, 0, 255)
/* The classic look makes mip levels as the game does, which loses up to 3 of 255. */
#define ROUNDING 4

/* A road whose pieces can be told apart: straights are black, broad curves red, tight ones yellow,
 * tees green, crosses blue, Ys cyan, skewed tees magenta and caps grey. */
static struct stage *open_with_roads(struct stage *stage) {
    static uint32_t pixels[256 * 256];
    for (int i = 0; i < 256 * 256; i++) {
        int x = i % 256;
        int y = i / 256;
        if (y < 80)
            pixels[i] = BLACK;
        else if (y < 165)
            pixels[i] = x < 75    ? RGBA(255, 0, 0, 255)
                        : x < 179 ? RGBA(0, 255, 255, 255)
                                  : RGBA(0, 255, 0, 255);
        else if (x < 66)
            pixels[i] = x < 37 ? RGBA(255, 255, 0, 255) : RGBA(128, 128, 128, 255);
        else
            pixels[i] = x < 179 ? RGBA(255, 0, 255, 255) : RGBA(0, 0, 255, 255);
    }
    open_landscape(stage);
    stage_add_texture(stage, "street.tga", 256, 256, pixels);
    stage_add_plain_texture(stage, "lane.tga", RGBA(255, 128, 0, 255));
    stage_add_text(
        stage, "Data/INI/Roads.ini",
        "Road Street\n Texture = street.tga\n RoadWidth = 40\n RoadWidthInTexture = 0.9\nEnd\n"
        "Road Lane\n Texture = lane.tga\n RoadWidth = 20\n RoadWidthInTexture = 1\nEnd\n"
        "Bridge Span\n BridgeScale = 2\n BridgeModelName = Span\n Texture = span.tga\n"
        " BridgeModelNameBroken = Span\n TextureBroken = lane.tga\nEnd\n");
    return stage;
}

#define OPEN() open_with_roads(OPEN_STAGE())

/* Streets from the middle of the map, at these compass angles counter-clockwise from east. */
static void draw_star(struct stage *stage, const float *angles_deg, int count, uint32_t flags) {
    struct map_draft map = small_map();
    vec2 middle = {160, 160};
    for (int i = 0; i < count; i++) {
        vec2 ends[] = {middle,
                       vec2_add(middle, vec2_rotate((vec2){130, 0}, radians(angles_deg[i])))};
        map_add_road(&map, "Street", ends, 2, flags);
    }
    landscape_set(stage, &map, 0);
    stage_draw(stage);
}

TEST(a_straight_is_as_wide_as_its_type_and_a_cap_lengthens_it) {
    struct stage *stage = OPEN();
    draw_star(stage, (float[]){0}, 1, 0);
    assert_ground(stage, 200, 176, 0, 0, 0, ROUNDING);
    assert_ground(stage, 200, 181, 255, 255, 255, ROUNDING);
    assert_ground(stage, 294, 160, 255, 255, 255, ROUNDING);
    draw_star(stage, (float[]){0}, 1, MAP_ROAD_CAPPED);
    assert_ground(stage, 293, 160, 128, 128, 128, 12);
}

TEST(corners_are_broad_tight_or_mitred) {
    struct stage *stage = OPEN();
    static const float corner[] = {0, 90};
    /* An arc of radius r passes 0.29 r inside the corner, along each axis. */
    draw_star(stage, corner, 2, 0);
    assert_ground(stage, 177.5F, 177.5F, 255, 0, 0, ROUNDING);
    assert_ground(stage, 146, 146, 255, 255, 255, ROUNDING);
    assert_ground(stage, 230, 160, 0, 0, 0, ROUNDING);
    draw_star(stage, corner, 2, MAP_ROAD_TIGHT);
    assert_ground(stage, 166, 166, 255, 255, 0, ROUNDING);
    draw_star(stage, corner, 2, MAP_ROAD_ANGLED);
    assert_ground(stage, 146, 146, 0, 0, 0, ROUNDING);
    draw_star(stage, (float[]){0, 160}, 2, 0);
    assert_ground(stage, 160, 160, 0, 0, 0, ROUNDING);
}

TEST(junctions_get_the_piece_that_fits_their_arms) {
    struct stage *stage = OPEN();
    draw_star(stage, (float[]){0, 90, 180}, 3, 0);
    assert_ground(stage, 160, 160, 0, 255, 0, ROUNDING);
    assert_ground(stage, 160, 186, 0, 0, 0, ROUNDING);
    draw_star(stage, (float[]){0, 90, 180, 270}, 4, 0);
    assert_ground(stage, 160, 160, 0, 0, 255, ROUNDING);
    draw_star(stage, (float[]){90, 225, 315}, 3, 0);
    assert_ground(stage, 160, 155, 0, 255, 255, ROUNDING);
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        draw_star(stage, (float[]){0, mirrored ? 135.0F : 45.0F, 180}, 3, 0);
        assert_ground(stage, mirrored ? 145.0F : 175.0F, 170, 255, 0, 255, ROUNDING);
    }
    draw_star(stage, (float[]){0, 72, 144, 216, 288}, 5, 0);
    assert_ground(stage, 160, 160, 0, 0, 0, ROUNDING);
}

TEST(a_road_lies_under_earlier_types_unless_its_cap_is_on_one) {
    struct stage *stage = OPEN();
    for (int capped = 0; capped < 2; capped++) {
        struct map_draft map = small_map();
        map_add_road(&map, "Lane", (vec2[]){{160, 300}, {160, 160}}, 2,
                     capped ? MAP_ROAD_CAPPED : 0);
        map_add_road(&map, "Street", (vec2[]){{20, 160}, {300, 160}}, 2, 0);
        landscape_set(stage, &map, 0);
        stage_draw(stage);
        assert_ground(stage, 160, 170, 255 * capped, 128 * capped, 0, ROUNDING);
    }
}

static float bumps(void *user, float x, float y) {
    (void)user;
    return 20 + 10 * sinf(x / 15) * cosf(y / 9);
}

TEST(a_road_stays_above_rough_ground_and_takes_a_passing_light) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    map_shape(&map, bumps, NULL);
    map_set_sun(&map, (vec3){0.5F, 0.5F, 0.5F}, (vec3){0, 0, 0}, (vec3){0, 0, -1});
    map_add_road(&map, "Lane", (vec2[]){{0, 160}, {320, 160}}, 2, 0);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    for (int x = 0; x < 128; x++)
        assert_pixel(stage, x, 64, 127, 64, 0);

    w3dr_light_desc light = {W3DR_LIGHT_GLOW,
                             {160, 160, 40},
                             .ambient = {0, 1, 0},
                             .inner_radius = 30,
                             .outer_radius = 40};
    assert_ok(w3dr_light_create(stage->scene, &light, NULL));
    stage_draw(stage);
    assert_pixel(stage, 64, 64, 127, 128, 0);
}

TEST(a_road_of_no_known_type_is_drawn_through_its_bends) {
    struct stage *stage = OPEN();
    struct map_draft map = small_map();
    map_add_road(&map, "TwoLane", (vec2[]){{290, 160}, {160, 160}, {160, 290}}, 3, 0);
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    for (int step = -1; step <= 19; step++) {
        vec2 place = vec2_add((vec2){212.5F, 212.5F},
                              vec2_rotate((vec2){-52.5F, 0}, radians(5 * (float)step)));
        assert_ground(stage, place.x, place.y, 84, 84, 88, 8);
    }
    assert_ground(stage, 200, 200, 255, 255, 255, 2);
}

/* Three level sections, 20 long and 20 wide. The ends are red, and the span is green in its western
 * half and clear in the other. */
static void add_bridge_model(struct stage *stage) {
    static const char *const names[] = {"SPAN.BRIDGE_LEFT", "SPAN.BRIDGE_SPAN",
                                        "SPAN.BRIDGE_RIGHT"};
    struct bytes file = {0};
    put_hierarchy(&file, "SPAN", PIVOTS({"MIDDLE", 0, {20, 0, 0}}, {"EAST", 0, {40, 0, 0}}));
    for (int i = 0; i < 3; i++) {
        struct forge_mesh mesh = {names[i], .passes = {{.stages = {{"ignored.tga"}}}}};
        add_quad(&mesh.shape, (vec3){0, -10, 0}, (vec3){20, -10, 0}, (vec3){20, 10, 0},
                 (vec3){0, 10, 0});
        for (int corner = 0; corner < 4; corner++)
            shape_vertices(&mesh.shape)[corner].uv.y = i == 1 ? 0.75F : 0.25F;
        put_mesh(&file, &mesh);
    }
    put_hlod(&file, &(struct forge_hlod){
                        "SPAN", .levels = {ENTRIES({names[0], 0}, {names[1], 1}, {names[2], 2})}});
    stage_add_file(stage, "span.w3d", &file);
    uint32_t pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        pixels[i] = i < 128 ? RGBA(255, 0, 0, 255) : RGBA(0, 255, 0, i % 16 < 8 ? 255 : 0);
    stage_add_texture(stage, "span.tga", 16, 16, pixels);
}

TEST(a_bridge_repeats_its_span_to_reach) {
    struct stage *stage = OPEN();
    add_bridge_model(stage);
    struct map_draft map = small_map();
    map_add_bridge(&map, "Span", (vec2){100, 160}, (vec2){205, 160});
    landscape_set(stage, &map, 0);
    look_down(stage, 160, 160, 128);
    stage_draw(stage);
    /* Three spans make 100, which is stretched to 105. */
    assert_ground(stage, 110, 178, 255, 0, 0, 2);
    assert_ground(stage, 110, 182, 255, 255, 255, 2);
    for (int span = 0; span < 3; span++) {
        assert_ground(stage, 126 + 21 * (float)span, 160, 0, 255, 0, 2);
        assert_ground(stage, 137 + 21 * (float)span, 160, 255, 255, 255, 2);
    }
    assert_ground(stage, 203, 160, 255, 0, 0, 2);
    assert_ground(stage, 207, 160, 255, 255, 255, 2);

    map = small_map();
    map_add_bridge(&map, "Span", (vec2){100, 160}, (vec2){205, 160});
    map_add_property(&map, &map.objects.items[0].properties,
                     INTEGER_PROPERTY("objectInitialHealth", 0));
    landscape_set(stage, &map, 0);
    stage_draw(stage);
    assert_ground(stage, 137, 160, 255, 128, 0, 2);
}

static float gorge(void *user, float x, float y) {
    (void)user;
    (void)y;
    return fabsf(x - 160) < 105 ? GROUND_Z : 60;
}

TEST(a_bridge_of_no_known_type_is_a_slab_that_casts_a_shadow) {
    struct stage *stage = OPEN();
    struct map_draft map = map_draft_new(33, 33, 0, "Green");
    map_shape(&map, gorge, NULL);
    map_set_sun(&map, (vec3){0, 0, 0}, (vec3){1, 1, 1}, (vec3){0, 0.8F, -0.6F});
    map_add_bridge(&map, "Concrete", (vec2){30, 100}, (vec2){290, 100});
    landscape_set(stage, &map, 0);
    stage->frame.shadows = W3DR_ON;
    stage_draw(stage);
    assert_ground(stage, 160, 100, 100, 98, 94, 3);
    assert_ground(stage, 160, 132, 0, 153, 0, 2);
    assert_in_range(stage_pixel_at(stage, (vec3){160, 167, GROUND_Z}).g, 30, 115);
}

TEST_GROUP(roads) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_is_as_wide_as_its_type_and_a_cap_lengthens_it),
        cmocka_unit_test(corners_are_broad_tight_or_mitred),
        cmocka_unit_test(junctions_get_the_piece_that_fits_their_arms),
        cmocka_unit_test(a_road_lies_under_earlier_types_unless_its_cap_is_on_one),
        cmocka_unit_test(a_road_stays_above_rough_ground_and_takes_a_passing_light),
        cmocka_unit_test(a_road_of_no_known_type_is_drawn_through_its_bends),
        cmocka_unit_test(a_bridge_repeats_its_span_to_reach),
        cmocka_unit_test(a_bridge_of_no_known_type_is_a_slab_that_casts_a_shadow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
