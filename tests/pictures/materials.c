/* What colour a surface gets. Each expected value is worked out from the engine's formulas. */
#include "support/props.h"

#define GLOW glowing_material(WHITE)
#define GREY(level) ((vec3){level, level, level})

#define CHECK_SWATCHES(stage, swatches)                                                            \
    do {                                                                                           \
        place_swatches(stage, swatches, COUNT_OF(swatches), NULL);                                 \
        check_swatches(stage, swatches, COUNT_OF(swatches));                                       \
    } while (0)

TEST(light_and_vertex_colors_add_up) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_ambient(stage->scene, (w3dr_color){0.2F, 0.2F, 0.2F});
    stage_add_sun(stage, (vec3){0, 0.6F, -0.8F}, (w3dr_color){1, 0.5F, 0});
    stage_add_sun(stage, (vec3){0, -1, 0}, (w3dr_color){0, 0, 1}); /* from behind */
    const uint32_t paint = RGBA(255, 128, 255, 255);
    const struct swatch swatches[] = {
        {"ambient", {51, 51, 51}, {{.ambient = WHITE}}},
        {"diffuse", {153, 76, 0}, {{.diffuse = WHITE}}},
        {"emissive", {0, 0, 255}, {{.emissive = BLUE}}},
        {"all three", {255, 127, 51}, {{WHITE, WHITE, .emissive = RED}}},
        {"painted", {204, 64, 51}, {lit_material(WHITE), .vertex_colors = true}, paint},
        {"painted diffuse", {153, 38, 0}, {{.diffuse = WHITE}, .vertex_colors = true}, paint},
        {"painted ambient", {51, 26, 51}, {{.ambient = WHITE}, .vertex_colors = true}, paint},
        {"painted, unlit", {255, 128, 255}, {GLOW, .vertex_colors = true}, paint},
        {"specular", {0, 255, 0}, {{.specular = GREEN}, {.specular = true}}},
        {"specular, off", {0, 0, 0}, {{.specular = GREEN}}}};
    CHECK_SWATCHES(stage, swatches);
}

TEST(a_point_light_fades_and_ends) {
    struct stage *stage = OPEN_STAGE();
    w3dr_object near =
        stage_add_mesh(stage, &(struct forge_mesh){"WALL", panel_shape(ORIGIN, 2, 2),
                                                   .passes = {{lit_material(WHITE)}}});
    stage_move(stage, near, (vec3){-16, 0, 0});
    stage_place(stage, "WALL", (vec3){28, 0, 0});
    w3dr_light_desc lamp = {W3DR_LIGHT_POINT,
                            {-16, -12, 0},
                            .color = {1, 0, 0},
                            .inner_radius = 10,
                            .outer_radius = 40};
    assert_ok(w3dr_light_create(stage->scene, &lamp, NULL));
    stage_draw(stage);
    double d = sqrt(12 * 12 + 8); /* to each corner */
    assert_shows(stage, -16, 0, 0, 255 * (12 / d) / (1 + 0.01 * d + 8 * d * d / 1600), 0, 0);
    assert_shows(stage, 28, 0, 0, 0, 0, 0);
}

TEST(each_blend_and_gradient_has_its_formula) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_background(stage->scene, (w3dr_color){0.4F, 0.4F, 0.4F});
    stage_add_plain_texture(stage, "t.tga", RGBA(200, 100, 0, 128));
    stage_add_plain_texture(stage, "a95.tga", RGBA(200, 100, 0, 95));
    stage_add_plain_texture(stage, "a96.tga", RGBA(200, 100, 0, 96));
    const struct forge_material dim = glowing_material(GREY(0.2F));
    const struct forge_pass blue = {glowing_material(BLUE), {FORGE_ADD}};
    const struct swatch swatches[] = {
        {"opaque", {200, 100, 0}, {GLOW, {FORGE_OPAQUE}, {{"t.tga"}}}},
        {"alpha", {151, 101, 51}, {GLOW, {FORGE_ALPHA}, {{"t.tga"}}}},
        {"add", {255, 202, 102}, {GLOW, {FORGE_ADD}, {{"t.tga"}}}},
        {"multiply", {80, 40, 0}, {GLOW, {FORGE_MULTIPLY}, {{"t.tga"}}}},
        {"screen", {222, 162, 102}, {GLOW, {FORGE_SCREEN}, {{"t.tga"}}}},
        {"alpha add", {202, 152, 102}, {GLOW, {FORGE_ALPHA_ADD}, {{"t.tga"}}}},
        {"under the test", {102, 102, 102}, {GLOW, {.alpha_test = true}, {{"a95.tga"}}}},
        {"over the test", {200, 100, 0}, {GLOW, {.alpha_test = true}, {{"a96.tga"}}}},
        {"modulate", {40, 20, 0}, {dim, {0}, {{"t.tga"}}}},
        {"no gradient", {200, 100, 0}, {dim, {.gradient = FORGE_GRADIENT_OFF}, {{"t.tga"}}}},
        {"added", {251, 151, 51}, {dim, {.gradient = FORGE_GRADIENT_ADD}, {{"t.tga"}}}},
        {"doubled", {80, 40, 0}, {dim, {.gradient = FORGE_GRADIENT_DOUBLE}, {{"t.tga"}}}},
        {"opacity", {140, 76, 76}, {{.emissive = RED, .transparency = 0.75F}, {FORGE_ALPHA}}},
        {"two passes", {200, 100, 255}, {GLOW, {0}, {{"t.tga"}}}, .second_pass = &blue}};
    CHECK_SWATCHES(stage, swatches);
}

TEST(the_second_stage_has_twelve_functions) {
    static const double wanted[][3] = {
        {100, 200, 50}, {150, 50, 100}, {59, 39, 20},   {191, 211, 130}, {250, 250, 150},
        {50, 0, 50},    {0, 150, 0},    {110, 170, 60}, {140, 80, 90},   {122, 122, 22},
        {245, 245, 45}, {118, 78, 39},  {220, 240, 130}};
    struct stage *stage = OPEN_STAGE();
    stage_add_plain_texture(stage, "p.tga", RGBA(100, 200, 50, 204));
    stage_add_plain_texture(stage, "u.tga", RGBA(150, 50, 100, 51));
    struct swatch swatches[16];
    for (uint8_t i = 0; i < 13; i++)
        swatches[i] = (struct swatch){"colour",
                                      {wanted[i][0], wanted[i][1], wanted[i][2]},
                                      {GLOW, {.detail_color = i}, {{"p.tga"}, {"u.tga"}}}};
    const double alphas[] = {0.2, 0.16, 0.84};
    for (uint8_t i = 0; i < 3; i++)
        swatches[13 + i] = (struct swatch){
            "alpha",
            {100 * alphas[i], 200 * alphas[i], 50 * alphas[i]},
            {GLOW, {FORGE_ALPHA, .detail_alpha = (uint8_t)(i + 1)}, {{"p.tga"}, {"u.tga"}}}};
    CHECK_SWATCHES(stage, swatches);
}

/* Red is u and green is v. */
static void add_uv_chart(struct stage *stage) {
    static uint32_t pixels[64 * 64];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = RGBA(i % 64 * 4 + 1, i / 64 * 4 + 1, 0, 255);
    stage_add_texture(stage, "uv.tga", 64, 64, pixels);
}

static struct swatch mapped(enum w3d_mapper_type mapper, const char *arguments, double u,
                            double v) {
    return (struct swatch){arguments,
                           {u * 255, v * 255, 0},
                           {GLOW, {0}, {{"uv.tga", FORGE_NO_MIPS, mapper, arguments}}}};
}

TEST(mappers_move_a_texture_with_the_clock) {
    struct stage *stage = OPEN_STAGE();
    add_uv_chart(stage);
    uint32_t slope[8 * 8]; /* 16 higher with each texel to the right */
    for (uint32_t i = 0; i < COUNT_OF(slope); i++)
        slope[i] = RGBA(i % 8 * 16, i % 8 * 16, i % 8 * 16, 255);
    stage_add_texture(stage, "slope.tga", 8, 8, slope);
    const struct swatch swatches[] = {
        mapped(W3D_MAPPER_SCREEN, "UOffset=0.125\nVOffset=0.5\nUScale=0\nVScale=0", 0.129, 0.516),
        mapped(W3D_MAPPER_PLAIN, "", 0.5, 0.5),
        mapped(W3D_MAPPER_LINEAR_OFFSET, "UPerSec=0.5\r\nVPerSec=-0.2", 0.25, 0.6),
        mapped(W3D_MAPPER_SCALE, "UScale=0.5\nVScale=1.5", 0.25, 0.75),
        mapped(W3D_MAPPER_GRID, "FPS=10\nLog2Width=2", 0.75, 0.75),
        mapped(W3D_MAPPER_ROTATE, "Speed=0.5\nUCenter=0.25\nVCenter=0.5", 0.25, 0.75),
        mapped(W3D_MAPPER_SINE, "UAmp=0.25\nUFreq=0.5\nVAmp=0.1\nVPhase=0.5", 0.75, 0.4),
        mapped(W3D_MAPPER_STEP, "UStep=0.1\nVStep=-0.1\nSPS=5", 0.7, 0.3),
        mapped(W3D_MAPPER_ZIGZAG, "UPerSec=1\nPeriod=0.6", 0.6, 0.5),
        mapped(W3D_MAPPER_CLASSIC_ENVIRONMENT, "", 0.5, 0.5),
        mapped(W3D_MAPPER_GRID_CLASSIC_ENVIRONMENT, "FPS=2", 0.75, 0.25),
        {"bump",
         {(0.5 - 32.0 / 127) * 255, 127, 0},
         {GLOW,
          {.gradient = FORGE_GRADIENT_BUMP, .detail_color = 1},
          {{"slope.tga", FORGE_HEIGHT_MAP, W3D_MAPPER_BUMP_ENVIRONMENT, "BumpScale=1"},
           {"uv.tga", FORGE_NO_MIPS}}}}};
    place_swatches(stage, swatches, COUNT_OF(swatches), NULL);
    assert_ok(w3dr_scene_advance(stage->scene, 500));
    check_swatches(stage, swatches, COUNT_OF(swatches));
}

TEST(fog_depends_on_the_blend) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_background(stage->scene, (w3dr_color){0, 0.4F, 0});
    /* From so far off, every corner is half way into the fog. */
    stage->frame.camera = (w3dr_camera){
        .eye = {0, -1000, 0}, .hfov_deg = 3.6657F, .near_plane = 100, .far_plane = 2000};
    w3dr_scene_set_fog(stage->scene, (w3dr_color){0, 0, 1}, 0, 2000);
    const struct swatch swatches[] = {
        {"to the fog's colour", {127, 0, 127}, {glowing_material(RED)}},
        {"to black", {127, 102, 0}, {glowing_material(RED), {FORGE_ADD}}},
        {"to white", {0, 51, 0}, {glowing_material(RED), {FORGE_MULTIPLY}}}};
    CHECK_SWATCHES(stage, swatches);
}

TEST(textures_that_other_tools_get_wrong) {
    struct stage *stage = OPEN_STAGE();
    uint32_t green[8 * 8];
    for (size_t i = 0; i < COUNT_OF(green); i++)
        green[i] = RGBA(0, 255, 0, 255);
    const char *const names[] = {"only.dds", "cut.dds", "secret.tga"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct bytes file = {0};
        put_dds(&file, 8, 8, green, FORGE_DXT1);
        if (i == 1)
            file.size = 128 + 32; /* one level of the four that it declares */
        stage_add_file(stage, names[i], &file);
    }
    stage_add_plain_texture(stage, "masked.dds", RGBA(0, 0, 255, 255));
    const uint32_t none[] = {UINT32_MAX, UINT32_MAX};
    const uint32_t beyond[] = {7, 7};
    const struct forge_material yellow = glowing_material((vec3){1, 1, 0});
    /* A texture that stayed bound would show in the plain swatches between the others. */
    const struct swatch swatches[] = {
        {"x.tga finds x.dds", {0, 255, 0}, {GLOW, {0}, {{"ONLY.TGA"}}}},
        {"no texture", {255, 255, 0}, {yellow}},
        {"too few levels", {0, 255, 0}, {GLOW, {0}, {{"cut.dds"}}}},
        {"id -1", {255, 255, 0}, {yellow, {0}, {{"only.tga", .texture_ids = none}}}},
        {"a DDS named .tga", {0, 255, 0}, {GLOW, {0}, {{"secret.tga"}}}},
        {"id out of range", {255, 255, 0}, {yellow, {0}, {{"only.tga", .texture_ids = beyond}}}},
        {"a TGA named .dds", {0, 0, 255}, {GLOW, {0}, {{"masked.dds"}}}},
        {"missing", {255, 0, 255}, {GLOW, {0}, {{"absent.tga"}}}}};
    CHECK_SWATCHES(stage, swatches);
    assert_int_equal(recorded(&stage->recorder, "missing-texture", ""), 1);
    assert_int_equal(stage->recorder.errors, 0);
}

TEST(no_texture_or_sampler_shows_in_the_next_draw) {
    struct stage *stage = OPEN_STAGE();
    const uint32_t halves[] = {RGBA(255, 0, 0, 255), RGBA(0, 0, 255, 255)};
    stage_add_texture(stage, "clamped.tga", 2, 1, halves);
    stage_add_texture(stage, "wrapped.tga", 2, 1, halves);
    const char *const past_the_edge = "UScale=2.5";
    const struct forge_stage clamped = {"clamped.tga", FORGE_CLAMP | FORGE_NO_MIPS,
                                        W3D_MAPPER_SCALE, past_the_edge};
    const struct forge_stage wrapped = {"wrapped.tga", FORGE_NO_MIPS, W3D_MAPPER_SCALE,
                                        past_the_edge};
    const struct swatch swatches[] = {
        {"clamped", {0, 0, 255}, {GLOW, {0}, {clamped}}},
        {"wrapped", {255, 0, 0}, {GLOW, {0}, {wrapped}}},
        {"two stages", {255, 0, 255}, {GLOW, {.detail_color = 4}, {wrapped, clamped}}},
        {"one of two stages", {255, 0, 0}, {GLOW, {.detail_color = 4}, {wrapped}}},
        {"no stage", {255, 255, 255}, {GLOW}}};
    CHECK_SWATCHES(stage, swatches);
}

TEST(each_copy_has_its_own_colours_and_opacity) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_ambient(stage->scene, (w3dr_color){1, 1, 1});
    stage_add_texture(stage, "zhca_flag.tga", 2, 1,
                      (uint32_t[]){RGBA(200, 0, 0, 0), RGBA(200, 0, 0, 255)});
    struct bytes file = {0};
    put_hierarchy(&file, "UNIT", NULL);
    put_mesh(&file, &(struct forge_mesh){"UNIT.HULL", panel_shape((vec3){-16, 0, 0}, 4, 4),
                                         .passes = {{lit_material(WHITE)}}});
    put_mesh(&file, &(struct forge_mesh){"UNIT.HOUSECOLOR01", panel_shape(ORIGIN, 4, 4),
                                         .passes = {{lit_material(WHITE)}}});
    put_mesh(&file,
             &(struct forge_mesh){"UNIT.FLAG", panel_shape((vec3){16, 0, 0}, 8, 4),
                                  .passes = {{GLOW, {0}, {{"zhca_flag.tga", FORGE_CLAMP}}}}});
    put_hlod(&file,
             &(struct forge_hlod){
                 "UNIT", .levels = {ENTRIES({"UNIT.HULL"}, {"UNIT.HOUSECOLOR01"}, {"UNIT.FLAG"})}});
    stage_add_file(stage, "unit.w3d", &file);
    w3dr_object units[5];
    for (int i = 0; i < 5; i++)
        units[i] = stage_place(stage, "UNIT", (vec3){0, 0, 24 - 12 * (float)i});
    assert_ok(w3dr_object_set_house_color(stage->scene, units[1], (w3dr_color){0, 0, 1}));
    assert_ok(w3dr_object_set_house_color(stage->scene, units[2], (w3dr_color){0, 1, 0}));
    assert_ok(w3dr_object_set_color(stage->scene, units[3], (w3dr_color){1, 0.5F, 0}));
    assert_ok(w3dr_object_set_opacity(stage->scene, units[4], 0.25F));
    stage_draw(stage);
    assert_shows(stage, 0, 0, 24, 255, 255, 255);
    assert_shows(stage, 10, 0, 24, 200, 0, 0);
    assert_shows(stage, -16, 0, 12, 255, 255, 255);
    assert_shows(stage, 0, 0, 12, 0, 0, 255);
    assert_shows(stage, 10, 0, 12, 0, 0, 200);
    assert_shows(stage, 22, 0, 12, 200, 0, 0);
    assert_shows(stage, 0, 0, 0, 0, 255, 0);
    assert_shows(stage, 10, 0, 0, 0, 200, 0);
    assert_shows(stage, -16, 0, -12, 255, 127, 0);
    assert_shows(stage, -16, 0, -24, 64, 64, 64);
}

TEST(blended_triangles_are_drawn_from_the_back) {
    struct stage *stage = OPEN_STAGE();
    const struct {
        const char *name;
        vec3 center, color;
        int32_t level;
    } panes[] = {{"NEAR", {-12, -2, 0}, RED},
                 {"FAR", {-12, 2, 0}, BLUE},
                 {"BETWEEN", {-12, 0, 0}, GREEN},
                 {"LAST", {12, 2, 0}, BLUE, 1},
                 {"FIRST", {12, -2, 0}, RED, 2}};
    for (size_t i = 0; i < COUNT_OF(panes); i++) {
        struct forge_mesh mesh = glowing_panel(panes[i].name, panes[i].center, 8, panes[i].color);
        mesh.passes[0].material.transparency = 0.5F;
        mesh.passes[0].shader.blend = FORGE_ALPHA;
        mesh.sort_level = panes[i].level;
        stage_add_mesh(stage, &mesh);
    }
    stage_draw(stage);
    assert_shows(stage, -12, 0, 0, 127, 64, 32);
    assert_shows(stage, 12, 0, 0, 64, 0, 127);
}

/* One of each way to draw a mesh, since each has a pipeline of its own. */
TEST(front_faces_are_counter_clockwise_in_every_state) {
    struct stage *stage = OPEN_STAGE();
    stage_add_plain_texture(stage, "w.tga", RGBA(255, 255, 255, 255));
    const struct swatch swatches[] = {
        {"opaque", {255, 255, 255}, {GLOW}},
        {"tested", {255, 255, 255}, {GLOW, {.alpha_test = true}, {{"w.tga"}}}},
        {"sorted", {255, 255, 255}, {GLOW, {FORGE_ALPHA}}},
        {"additive", {255, 255, 255}, {GLOW, {FORGE_ADD}}},
        {"no depth test", {255, 255, 255}, {GLOW, {.ignores_depth = true}}},
        {"two stages", {255, 255, 255}, {GLOW, {.detail_color = 2}, {{"w.tga"}, {"w.tga"}}}}};
    CHECK_SWATCHES(stage, swatches);
    struct forge_mesh sheet = glowing_panel("SHEET", (vec3){0, 0, -16}, 4, GREEN);
    sheet.flags = FORGE_TWO_SIDED;
    stage_add_mesh(stage, &sheet);
    stage->frame.camera.eye.y = STAGE_DISTANCE;
    stage_draw(stage);
    assert_shows(stage, 0, 0, -16, 0, 255, 0);
    assert_int_equal(stage_count_other_than(stage, 0, 0, 0), 8 * 8);
}

TEST(every_blend_fades_to_nothing) {
    struct stage *stage = OPEN_STAGE();
    w3dr_scene_set_background(stage->scene, (w3dr_color){0.4F, 0.4F, 0.4F});
    stage_add_plain_texture(stage, "t.tga", RGBA(200, 100, 0, 128));
    for (int source = 0; source <= W3D_SRC_TARGET_COLOR; source++)
        for (int target = 0; target <= W3D_DST_ONE_MINUS_ALPHA; target++) {
            char name[] = {'P', (char)('0' + source), (char)('0' + target), 0};
            struct forge_shader shader = {FORGE_NUMBERED, .source = (uint8_t)source,
                                          .target = (uint8_t)target};
            struct forge_mesh panel = {name, panel_shape(ORIGIN, 2, 2),
                                       .passes = {{GLOW, shader, {{"t.tga"}}}}};
            w3dr_object object = stage_add_mesh(stage, &panel);
            stage_move(stage, object, (vec3){(float)source * 6, 0, (float)target * 5});
            assert_ok(w3dr_object_set_opacity(stage->scene, object, 1.0F / 255));
        }
    stage_draw(stage);
    assert_int_equal(stage->stats.triangles, 2 * 4 * 6);
    assert_int_equal(stage_count_other_than(stage, 102, 102, 102), 0);
}

TEST(a_multiplied_mesh_is_a_dark_film_over_no_background) {
    struct stage *stage = OPEN_STAGE();
    stage->frame.transparent = true;
    stage_add_mesh(
        stage, &(struct forge_mesh){"SHADE", panel_shape(ORIGIN, 8, 8),
                                    .passes = {{glowing_material(GREY(0.2F)), {FORGE_MULTIPLY}}}});
    stage_draw(stage);
    assert_middle(stage, 0, 0, 0);
    assert_near(stage_pixel(stage, 32, 32).a, 204, 2);
    assert_int_equal(stage_pixel(stage, 2, 2).a, 0);
}

TEST_GROUP(materials) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_and_vertex_colors_add_up),
        cmocka_unit_test(a_point_light_fades_and_ends),
        cmocka_unit_test(each_blend_and_gradient_has_its_formula),
        cmocka_unit_test(the_second_stage_has_twelve_functions),
        cmocka_unit_test(mappers_move_a_texture_with_the_clock),
        cmocka_unit_test(fog_depends_on_the_blend),
        cmocka_unit_test(textures_that_other_tools_get_wrong),
        cmocka_unit_test(no_texture_or_sampler_shows_in_the_next_draw),
        cmocka_unit_test(each_copy_has_its_own_colours_and_opacity),
        cmocka_unit_test(blended_triangles_are_drawn_from_the_back),
        cmocka_unit_test(front_faces_are_counter_clockwise_in_every_state),
        cmocka_unit_test(every_blend_fades_to_nothing),
        cmocka_unit_test(a_multiplied_mesh_is_a_dark_film_over_no_background)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
