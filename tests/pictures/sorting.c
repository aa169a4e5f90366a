/* Sorted shapes share draws, and still give the picture that they give one by one. */
#include "base/random.h"
#include "support/made.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MATERIALS = 70, SIDE = 160 };

/* Panes, flat triangles and sprites in turn, strewn through the view. */
struct crowd {
    const w3dr_shading *shadings;
    uint32_t shading_count, material_count, count;
    float size;
    bool in_weather; /* with fog, a shroud, lights and styles, against nothing */
    bool is_orthographic;

    w3dr_texture textures[MOST_MATERIALS];
    w3dr_model panes[MOST_MATERIALS];
    w3dr_texture shroud;
};

static const w3dr_shading usual[] = {
    {W3DR_BLEND_ALPHA},
    {W3DR_BLEND_ADDITIVE, .two_sided = true},
    {W3DR_BLEND_ALPHA, .two_sided = true, .no_fog = true},
    {W3DR_BLEND_ALPHA, .sorted = W3DR_ON, .alpha_test = true, .two_sided = true},
    /* The rest need draws of their own. */
    {W3DR_BLEND_MULTIPLY, .two_sided = true},
    {W3DR_BLEND_ALPHA, .depth_write = W3DR_ON, .two_sided = true}};
enum { SHARING_ONE_DRAW = 4 };

static uint32_t dim_color(struct random *random) {
    return (random_u32(random) & 0x9F9F9F9F) + 0x20202020;
}

static void make_materials(struct stage *stage, struct crowd *crowd) {
    struct random random = random_seeded(1, 0);
    for (uint32_t i = 0; i < crowd->material_count; i++) {
        uint32_t texels[4];
        for (size_t t = 0; t < COUNT_OF(texels); t++)
            texels[t] = dim_color(&random);
        crowd->textures[i] = make_texture(stage, 2, 2, texels);
        w3dr_material_colors colors = {
            {0.9F, 0.5F, 0.2F}, {0.3F, 0.6F, 1}, {0.2F, 0, 0.3F}, .opacity = 0.9F};
        crowd->panes[i] = make_square(
            stage, crowd->size,
            make_material(stage, (w3dr_material_desc){
                                     crowd->textures[i], crowd->shadings[i % crowd->shading_count],
                                     &colors, .unlit = i % 5 == 4, .house_colored = i % 3 == 1,
                                     .uv_per_second = {(float)(i % 2) * 0.3F}}));
    }
    crowd->shroud = make_texture(stage, 2, 1, (uint32_t[]){RGBA(90, 90, 90, 255), UINT32_MAX});
}

static void add_member(w3dr_draw_list *list, const struct crowd *crowd, uint32_t i,
                       struct random *random) {
    static const w3dr_lighting own = {{0.1F, 0.9F, 0.1F}, 1, {{{0, 1, 0}, .color = {1, 0, 0}}}};
    uint32_t kind = random_u32(random) % crowd->material_count;
    w3dr_shading shading = crowd->shadings[kind % crowd->shading_count];
    vec3 place;
    place.x = random_between(random, -36, 36);
    place.y = random_between(random, -12, 12);
    place.z = random_between(random, -36, 36);
    w3dr_transform turned = w3dr_transform_at(place, random_between(random, 0, 360));
    uint32_t color = ~(dim_color(random) >> 1 & 0x7F7F7F7F);
    if (i % 3 == 0) {
        w3dr_instance_desc pane = {crowd->panes[kind],
                                   turned,
                                   {1, 0, 1},
                                   i % 4 == 0 ? &(w3dr_color){1, 0.4F, 0.7F} : NULL};
        if (crowd->in_weather)
            pane.style = (w3dr_instance_style){i % 5 == 0 ? &own : NULL, i % 7 == 0 ? 0.5F : 0,
                                               .shrouded = i % 2 == 0};
        assert_ok(w3dr_draw_model(list, &pane));
    } else if (i % 3 == 1) {
        w3dr_sprite sprite = {place, crowd->size * 2, (float)i, .cell = i % 4};
        memcpy(sprite.rgba, &color, sizeof color);
        assert_ok(w3dr_draw_sprites(
            list, &(w3dr_sprites_desc){&sprite, 1, crowd->textures[kind], i % 2 * 2, shading}));
    } else {
        w3dr_mesh_vertex corners[4];
        w3dr_vertex vertices[3];
        square_corners(crowd->size, corners);
        for (int c = 0; c < 3; c++) {
            vertices[c] = (w3dr_vertex){transform_point(&turned, corners[c].position), corners[c].u,
                                        corners[c].v};
            memcpy(vertices[c].rgba, &color, sizeof color);
        }
        assert_ok(w3dr_draw_triangles(list, &(w3dr_triangles_desc){vertices, 3,
                                                                   .texture = crowd->textures[kind],
                                                                   .shading = shading}));
    }
}

static void draw_crowd(struct stage *stage, const struct crowd *crowd, bool no_batching) {
    w3dr_draw_list *list;
    assert_ok(w3dr_view_begin(stage->view,
                              &(w3dr_list_desc){W3DR_LOOK_CLASSIC, .transparent = crowd->in_weather,
                                                .no_batching = no_batching},
                              &list));
    w3dr_pass_desc pass = stage_pass(stage);
    pass.time_ms = 700;
    if (crowd->is_orthographic)
        pass.camera = (w3dr_camera){pass.camera.eye, .left = -32, 32, -32, 32, true};
    if (crowd->in_weather) {
        pass.ambient = (w3dr_color){0.3F, 0.3F, 0.3F};
        pass.fog_color = (w3dr_color){0.2F, 0.4F, 0.9F};
        pass.fog_start = 25;
        pass.fog_end = 90;
        pass.shadows = W3DR_ON;
        pass.clear_to_transparent = true;
    }
    assert_ok(w3dr_draw_pass(list, &pass));
    if (crowd->in_weather) {
        assert_ok(w3dr_draw_shroud(list, &(w3dr_shroud_desc){crowd->shroud, -40, -20, 40}));
        assert_ok(w3dr_draw_light(
            list, &(w3dr_light_desc){.direction = {0.3F, 1, -0.2F}, .color = {1, 1, 1}}));
        assert_ok(w3dr_draw_light(
            list, &(w3dr_light_desc){
                      W3DR_LIGHT_GLOW, {10, -20, 10}, .color = {1, 0.5F, 0}, .outer_radius = 40}));
    }
    struct random random = random_seeded(2, 0);
    for (uint32_t i = 0; i < crowd->count; i++)
        add_member(list, crowd, i, &random);
    stage_end(stage);
}

static int premultiplied(const uint8_t *rgba, size_t byte) {
    return byte % 4 == 3 ? rgba[byte] : rgba[byte] * rgba[byte | 3] / 255;
}

/* Gives the draws that it takes together. A shape out of its order is wrong by tens. */
static uint64_t check_crowd(struct stage *stage, struct crowd crowd) {
    static uint8_t singly[SIDE * SIDE * 4];
    stage_resize(stage, SIDE, SIDE);
    make_materials(stage, &crowd);
    draw_crowd(stage, &crowd, true);
    assert_true(stage->stats.draws > crowd.count / 2);
    assert_true(stage_count_other_than(stage, 0, 0, 0) > SIDE * SIDE / 2);
    memcpy(singly, stage->pixels, sizeof singly);
    draw_crowd(stage, &crowd, false);
    uint32_t wrong = 0;
    for (size_t i = 0; i < sizeof singly; i++)
        wrong += abs(premultiplied(stage->pixels, i) - premultiplied(singly, i)) > 4;
    assert_in_range(wrong, 0, 12); /* two shaders may round an edge differently */
    return stage->stats.draws;
}

TEST(meshes_triangles_and_sprites_that_add_and_blend_are_one_draw) {
    assert_int_equal(check_crowd(OPEN_STAGE(), (struct crowd){usual, SHARING_ONE_DRAW, 6, 600, 3}),
                     1);
}

TEST(other_blends_and_depth_writes_keep_their_order_among_them) {
    struct crowd crowd = {usual, COUNT_OF(usual), 6, 900, 2};
    assert_in_range(check_crowd(OPEN_STAGE(), crowd), 3, 60);
    crowd.is_orthographic = true;
    assert_in_range(check_crowd(OPEN_STAGE(), crowd), 3, 60);
}

TEST(more_textures_than_a_draw_can_bind_take_few_draws) {
    assert_in_range(
        check_crowd(OPEN_STAGE(), (struct crowd){usual, SHARING_ONE_DRAW, MOST_MATERIALS, 900, 2}),
        MOST_MATERIALS / 6, 120);
}

TEST(shared_draws_take_light_shadow_fog_shroud_and_fading) {
    check_crowd(OPEN_STAGE(), (struct crowd){usual, COUNT_OF(usual), 12, 600, 3, true});
}

/* Some reach behind the eye, and many are too large to be worth mixing. */
TEST(shapes_that_fill_the_picture_keep_their_order) {
    check_crowd(OPEN_STAGE(), (struct crowd){usual, COUNT_OF(usual), 6, 40, 26});
}

TEST(a_mesh_that_shares_a_draw_shows_its_edits) {
    struct stage *stage = OPEN_STAGE();
    w3dr_shading added = {W3DR_BLEND_ADDITIVE};
    w3dr_model pane = make_square(
        stage, 8, make_material(stage, (w3dr_material_desc){.shading = added, .unlit = true}));
    for (uint8_t red = 5; red <= 15; red += 5) {
        w3dr_mesh_vertex corners[4];
        square_corners(8, corners);
        for (int i = 0; i < 4; i++)
            memcpy(corners[i].rgba, (uint8_t[]){red, 0, 0, 255}, 4);
        assert_ok(w3dr_mesh_update(stage->assets, pane, 0, 4, corners));
        w3dr_draw_list *list = stage_begin(stage);
        for (int i = 0; i < 10; i++) {
            draw_model_at(list, pane, 0, (float)i, 0);
            draw_flat_square(list, (vec3){0, (float)i + 0.5F, 0}, 8, RGBA(0, 8, 0, 255), added);
        }
        stage_end(stage);
        assert_middle(stage, red * 10, 80, 0);
    }
}

TEST_GROUP(sorting) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_triangles_and_sprites_that_add_and_blend_are_one_draw),
        cmocka_unit_test(other_blends_and_depth_writes_keep_their_order_among_them),
        cmocka_unit_test(more_textures_than_a_draw_can_bind_take_few_draws),
        cmocka_unit_test(shared_draws_take_light_shadow_fog_shroud_and_fading),
        cmocka_unit_test(shapes_that_fill_the_picture_keep_their_order),
        cmocka_unit_test(a_mesh_that_shares_a_draw_shows_its_edits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
