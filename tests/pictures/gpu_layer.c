/* The GPU layer by itself: viewports, clears, updates, targets and lifetimes. */
#include "api/views.h"
#include "support/stage.h"
#include "test_shader_code.h"

#include <stdlib.h>

#ifdef _WIN32
#include "gpu/d3d11/device.h"
#elif !defined __EMSCRIPTEN__
#define ON_VULKAN
#include "gpu/vulkan/device.h"
#endif

enum { SIDE = 8 };
enum tint { WHITE, RED, GREEN, BLUE };
#define BLACK_TEXEL 0xFF000000U
#define RED_TEXEL 0xFF0000FFU
#define GREEN_TEXEL 0xFF00FF00U
#define BLUE_TEXEL 0xFFFF0000U
#define WHITE_TEXEL 0xFFFFFFFFU

static const float tints[][4] = {{1, 1, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
static const struct gpu_rectangle left = {0, 0, SIDE / 2, SIDE};
static const struct gpu_rectangle right = {SIDE / 2, 0, SIDE / 2, SIDE};

/* A quad that fills the viewport, and targets for it. */
struct rig {
    struct stage *stage;
    struct gpu *gpu;
    struct gpu_texture *color, *depth;
    struct gpu_buffer *vertices, *indices, *tints;
    uint32_t pixels[SIDE][SIDE];
};

struct quad {
    enum tint tint;
    float depth, level;
    struct gpu_texture *texture;
    enum gpu_filter filter;
};

static struct gpu_texture *make_texture(struct gpu *gpu, enum gpu_format format, uint32_t levels,
                                        const void *data) {
    struct gpu_texture *texture = gpu_texture_create(
        gpu, &(struct gpu_texture_desc){format, SIDE, SIDE, levels, .data = data});
    assert_non_null(texture);
    return texture;
}

static struct rig open_rig(struct stage *stage) {
    static const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    struct gpu *gpu = stage->renderer->core.gpu;
    return (struct rig){
        .stage = stage,
        .gpu = gpu,
        .color = make_texture(gpu, GPU_FORMAT_RGBA8, 1, NULL),
        .depth = make_texture(gpu, GPU_FORMAT_DEPTH32F, 1, NULL),
        .vertices =
            gpu_buffer_create(gpu, &(struct gpu_buffer_desc){GPU_BUFFER_VERTEX, 8, 4, corners}),
        .indices =
            gpu_buffer_create(gpu, &(struct gpu_buffer_desc){GPU_BUFFER_INDEX, 2, 6, indices}),
        .tints =
            gpu_buffer_create(gpu, &(struct gpu_buffer_desc){GPU_BUFFER_STRUCTURED, 16, 4, tints})};
}

static void close_rig(struct rig *rig) {
    gpu_texture_destroy(rig->gpu, rig->color);
    gpu_texture_destroy(rig->gpu, rig->depth);
    gpu_buffer_destroy(rig->gpu, rig->vertices);
    gpu_buffer_destroy(rig->gpu, rig->indices);
    gpu_buffer_destroy(rig->gpu, rig->tints);
    assert_ok(gpu_wait(rig->gpu));
    assert_int_equal(recorded(&rig->stage->recorder, "gpu-validation", ""), 0);
}

static void begin_pass(struct rig *rig, struct gpu_rectangle viewport, bool clear) {
    gpu_begin_pass(rig->gpu, &(struct gpu_pass){"test", rig->color, rig->depth, .clear = clear,
                                                .clear_color = {0, 0, 0, 1}, .viewport = viewport});
}

static void draw(struct rig *rig, struct quad quad) {
    static const struct gpu_program program = {&shader_test_quad, 8, {{GPU_ATTRIBUTE_FLOAT2}}};
    float constants[4] = {quad.depth, quad.level, (float)quad.tint};
    gpu_draw(rig->gpu, &(struct gpu_draw){.program = &program,
                                          .bindings = {.textures = {quad.texture},
                                                       .buffers = {rig->tints},
                                                       .samplers = {{(uint8_t)quad.filter}},
                                                       .constants = constants,
                                                       .constants_size = sizeof constants},
                                          .vertices = rig->vertices,
                                          .indices = rig->indices,
                                          .count = 6});
}

static void draw_pass(struct rig *rig, struct gpu_rectangle viewport, bool clear,
                      struct quad quad) {
    begin_pass(rig, viewport, clear);
    draw(rig, quad);
    gpu_end_pass(rig->gpu);
}

static void read_back(struct rig *rig, struct gpu_texture *texture) {
    assert_ok(gpu_texture_read(rig->gpu, texture, (uint8_t *)rig->pixels));
}

static void finish(struct rig *rig) {
    gpu_end_pass(rig->gpu);
    assert_ok(gpu_end_frame(rig->gpu));
    read_back(rig, rig->color);
}

static int count(const struct rig *rig, uint32_t texel) {
    int total = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        total += rig->pixels[i / SIDE][i % SIDE] == texel;
    return total;
}

TEST(a_viewport_has_its_own_area_and_depth_range) {
    struct rig rig = open_rig(OPEN_STAGE());
    assert_ok(gpu_begin_frame(rig.gpu));
    begin_pass(&rig, (struct gpu_rectangle){0}, true);
    draw(&rig, (struct quad){RED, .depth = 0.5F});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{1, 2, 3, 2}, 0, 0.4F});
    draw(&rig, (struct quad){GREEN, .depth = 0.9F});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){right, 0.6F, 1});
    draw(&rig, (struct quad){BLUE, .depth = 0.1F});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{-3, 6, 5, 5}, 0, 1});
    draw(&rig, (struct quad){WHITE});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{20, 0, 5, 5}, 0, 1});
    draw(&rig, (struct quad){BLUE});
    finish(&rig);
    assert_int_equal(rig.pixels[2][1], GREEN_TEXEL);
    assert_int_equal(count(&rig, GREEN_TEXEL), 6);
    assert_int_equal(count(&rig, WHITE_TEXEL), 4);
    assert_int_equal(count(&rig, RED_TEXEL), 54);
    close_rig(&rig);
}

TEST(a_clear_touches_only_what_it_names_in_the_viewport) {
    struct rig rig = open_rig(OPEN_STAGE());
    assert_ok(gpu_begin_frame(rig.gpu));
    begin_pass(&rig, (struct gpu_rectangle){0}, true);
    draw(&rig, (struct quad){RED, .depth = 0.2F});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{0, 0, 2, 2}, 0, 0.1F});
    gpu_clear(rig.gpu, &(struct gpu_clear){.color = true, .to_color = {0, 0, 1, 0}});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{4, 0, 3, 2}, 0, 0.1F});
    gpu_clear(rig.gpu, &(struct gpu_clear){.depth = true, .to_depth = 1});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{0, 4, 5, 1}, 0, 1});
    gpu_clear(rig.gpu, &(struct gpu_clear){true, true, {1, 1, 1, 1}, 0.3F});
    gpu_set_viewport(rig.gpu, (struct gpu_viewport){{0, 5, 5, 1}, 0, 1});
    gpu_clear(rig.gpu, &(struct gpu_clear){.depth = true, .to_depth = 0.3F});
    gpu_end_pass(rig.gpu);
    gpu_begin_pass(rig.gpu,
                   &(struct gpu_pass){"depth", .depth = rig.depth, .viewport = {7, 7, 1, 1}});
    gpu_clear(rig.gpu, &(struct gpu_clear){.depth = true, .to_depth = 1});
    gpu_end_pass(rig.gpu);
    draw_pass(&rig, (struct gpu_rectangle){0}, false, (struct quad){GREEN, .depth = 0.9F});
    finish(&rig);
    assert_int_equal(count(&rig, 0x00FF0000), 4);
    assert_int_equal(count(&rig, GREEN_TEXEL), 6 + 1);
    assert_int_equal(count(&rig, WHITE_TEXEL), 5);
    assert_int_equal(count(&rig, RED_TEXEL), 48);
    close_rig(&rig);
}

TEST(a_texture_update_lies_between_the_draws_around_it) {
    static const uint32_t empty[SIDE * SIDE + SIDE * SIDE / 4];
    static const uint32_t rows[][3] = {{RED_TEXEL, GREEN_TEXEL}, {BLUE_TEXEL, WHITE_TEXEL}};
    struct rig rig = open_rig(OPEN_STAGE());
    struct gpu_texture *texture = make_texture(rig.gpu, GPU_FORMAT_RGBA8, 2, empty);
    assert_ok(gpu_texture_update(rig.gpu, texture, 0, (struct gpu_rectangle){5, 2, 2, 2}, rows,
                                 sizeof *rows));
    read_back(&rig, texture);
    assert_int_equal(rig.pixels[2][6], GREEN_TEXEL);
    assert_int_equal(rig.pixels[3][5], BLUE_TEXEL);
    assert_int_equal(count(&rig, 0), 60);

    struct quad second_level = {.texture = texture, .level = 1};
    struct gpu_rectangle corner = {0, 0, 1, 1};
    assert_ok(gpu_texture_update(rig.gpu, texture, 1, corner, &rows[0][0], 0));
    assert_ok(gpu_begin_frame(rig.gpu));
    draw_pass(&rig, (struct gpu_rectangle){0, 0, 4, 4}, true, second_level);
    assert_ok(gpu_texture_update(rig.gpu, texture, 1, corner, &rows[0][1], 0));
    draw_pass(&rig, (struct gpu_rectangle){4, 0, 4, 4}, false, second_level);
    assert_ok(gpu_end_frame(rig.gpu));
    assert_ok(gpu_texture_update(rig.gpu, texture, 1, corner, &rows[1][0], 0));
    read_back(&rig, rig.color);
    assert_int_equal(rig.pixels[0][0], RED_TEXEL);
    assert_int_equal(rig.pixels[0][4], GREEN_TEXEL);
    gpu_texture_destroy(rig.gpu, texture);
    close_rig(&rig);
}

TEST(the_nearest_filter_blends_no_texels) {
    static const uint32_t texels[] = {RED_TEXEL, GREEN_TEXEL};
    struct rig rig = open_rig(OPEN_STAGE());
    struct gpu_texture *texture = gpu_texture_create(
        rig.gpu, &(struct gpu_texture_desc){GPU_FORMAT_RGBA8, 2, 1, .data = texels});
    assert_ok(gpu_begin_frame(rig.gpu));
    draw_pass(&rig, (struct gpu_rectangle){0, 0, SIDE, 3}, true,
              (struct quad){.texture = texture, .filter = GPU_FILTER_NEAREST});
    draw_pass(&rig, (struct gpu_rectangle){0, 3, SIDE, 5}, false,
              (struct quad){.texture = texture});
    finish(&rig);
    assert_int_equal(count(&rig, RED_TEXEL), 12);
    assert_int_equal(count(&rig, GREEN_TEXEL), 12);
    gpu_texture_destroy(rig.gpu, texture);
    close_rig(&rig);
}

TEST(a_buffer_update_lies_between_the_draws_around_it) {
    struct rig rig = open_rig(OPEN_STAGE());
    assert_ok(gpu_begin_frame(rig.gpu));
    draw_pass(&rig, left, true, (struct quad){RED});
    assert_ok(gpu_buffer_update(rig.gpu, rig.tints, RED, 1, tints[BLUE]));
    assert_ok(gpu_buffer_update(rig.gpu, rig.vertices, 2, 2, (float[]){1, 0, -1, 0}));
    draw_pass(&rig, right, false, (struct quad){RED});
    finish(&rig);
    assert_int_equal(count(&rig, RED_TEXEL), 32);
    assert_int_equal(count(&rig, BLUE_TEXEL), 16);

    assert_ok(gpu_buffer_update(rig.gpu, rig.indices, 5, 1, &(uint16_t){0}));
    assert_ok(gpu_begin_frame(rig.gpu));
    draw_pass(&rig, (struct gpu_rectangle){0}, true, (struct quad){GREEN});
    finish(&rig);
    assert_int_equal(count(&rig, GREEN_TEXEL), 16);
    close_rig(&rig);
}

TEST(an_update_out_of_bounds_is_refused_and_forgotten) {
    struct rig rig = open_rig(OPEN_STAGE());
    struct gpu_rectangle outside[] = {{-1, 0, 1, 1}, {0, 7, 1, 2}, {1, 0, INT32_MAX, 1}};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        assert_int_equal(gpu_texture_update(rig.gpu, rig.color, 0, outside[i], tints, 0),
                         W3DR_ERROR_ARGUMENT);
    assert_int_equal(gpu_texture_update(rig.gpu, rig.color, 1, left, tints, 0),
                     W3DR_ERROR_ARGUMENT);
    assert_int_equal(gpu_texture_update(rig.gpu, rig.depth, 0, left, tints, 0),
                     W3DR_ERROR_ARGUMENT);
    assert_int_equal(gpu_buffer_update(rig.gpu, rig.tints, UINT32_MAX, 2, tints),
                     W3DR_ERROR_ARGUMENT);
    assert_ok(gpu_buffer_update(rig.gpu, rig.tints, 3, 1, tints));
    read_back(&rig, rig.color);
    assert_int_equal(count(&rig, 0), SIDE * SIDE);
    close_rig(&rig);
}

TEST(a_later_pass_samples_a_target_but_its_own_pass_does_not) {
    struct rig rig = open_rig(OPEN_STAGE());
    struct gpu_texture *first = make_texture(rig.gpu, GPU_FORMAT_RGBA8, 2, NULL);
    assert_ok(gpu_begin_frame(rig.gpu));
    gpu_begin_pass(rig.gpu, &(struct gpu_pass){"first", first, .viewport = left});
    draw(&rig, (struct quad){GREEN});
    gpu_end_pass(rig.gpu);
    draw_pass(&rig, (struct gpu_rectangle){0}, true, (struct quad){.texture = first});
    finish(&rig);
    assert_int_equal(count(&rig, GREEN_TEXEL), 32);
    assert_int_equal(count(&rig, 0), 32);

    assert_ok(gpu_begin_frame(rig.gpu));
    draw_pass(&rig, left, true, (struct quad){.texture = rig.color});
    assert_int_equal(gpu_end_frame(rig.gpu), W3DR_ERROR_ARGUMENT);
    gpu_texture_destroy(rig.gpu, first);
    close_rig(&rig);
}

TEST(anything_can_be_destroyed_while_it_is_in_use) {
    struct rig rig = open_rig(OPEN_STAGE());
    uint32_t texels[SIDE * SIDE];
    for (int32_t column = 0; column < SIDE; column++) {
        for (size_t i = 0; i < COUNT_OF(texels); i++)
            texels[i] = BLACK_TEXEL + (uint32_t)column;
        assert_ok(gpu_begin_frame(rig.gpu));
        struct rig brief = open_rig(rig.stage);
        gpu_begin_pass(rig.gpu, &(struct gpu_pass){"test", rig.color, brief.depth,
                                                   .viewport = {column, 0, 1, SIDE}});
        gpu_clear(rig.gpu, &(struct gpu_clear){.depth = true, .to_depth = 1});
        gpu_texture_destroy(rig.gpu, brief.depth);
        struct gpu_texture *texture = make_texture(rig.gpu, GPU_FORMAT_RGBA8, 1, texels);
        draw(&brief, (struct quad){.texture = texture});
        gpu_texture_destroy(rig.gpu, texture);
        gpu_buffer_destroy(rig.gpu, brief.tints);
        gpu_end_pass(rig.gpu);
        gpu_buffer_destroy(rig.gpu, brief.indices);
        assert_ok(gpu_end_frame(rig.gpu));
        gpu_buffer_destroy(rig.gpu, brief.vertices);
        gpu_texture_destroy(rig.gpu, brief.color);
    }
    read_back(&rig, rig.color);
    for (uint32_t column = 0; column < SIDE; column++)
        assert_int_equal(rig.pixels[3][column], BLACK_TEXEL + column);
    close_rig(&rig);
}

#ifndef __EMSCRIPTEN__
/* Inside a frame: the native handle of a target, in the state in which a host would lend it. */
static uint64_t lend(struct gpu *gpu, struct gpu_texture *texture) {
#ifdef _WIN32
    (void)gpu;
    return (uintptr_t)((struct d3d11_texture *)texture)->handle;
#else
    struct vulkan_texture *own = (struct vulkan_texture *)texture;
    vulkan_set_layout(vulkan_of(gpu), vulkan_of(gpu)->recording->commands, own,
                      vulkan_target_layout(own));
    return (uint64_t)own->image;
#endif
}

TEST(a_host_can_lend_depth_of_every_format) {
    static const enum gpu_format formats[] = {
        [W3DR_DEPTH_32F] = GPU_FORMAT_DEPTH32F,
        [W3DR_DEPTH_24_STENCIL_8] = GPU_FORMAT_DEPTH24_STENCIL8,
        [W3DR_DEPTH_16] = GPU_FORMAT_DEPTH16,
        [W3DR_DEPTH_32F_STENCIL_8] = GPU_FORMAT_DEPTH32F_STENCIL8};
    struct rig rig = open_rig(OPEN_STAGE());
    for (uint32_t i = 0; i < COUNT_OF(formats); i++) {
        struct gpu_texture *depth = make_texture(rig.gpu, formats[i], 1, NULL);
        struct rig lent = rig;
        assert_ok(gpu_begin_frame(rig.gpu));
        w3dr_target target = {.color = lend(rig.gpu, rig.color),
                              .depth = lend(rig.gpu, depth),
                              .depth_format = (w3dr_depth_format)i,
                              .depth_is_readable = true};
        assert_ok(gpu_borrow_target(rig.gpu, &target, SIDE, SIDE, &lent.color, &lent.depth));
        draw_pass(&lent, left, true, (struct quad){RED, .depth = 0.25F});
        draw_pass(&lent, (struct gpu_rectangle){0}, false, (struct quad){GREEN, .depth = 0.5F});
        finish(&rig);
        assert_int_equal(count(&rig, RED_TEXEL), 32);
        assert_int_equal(count(&rig, GREEN_TEXEL), 32);
        gpu_texture_destroy(rig.gpu, depth);
    }
    close_rig(&rig);
}

TEST(a_filter_reads_a_hosts_colour_only_if_it_may) {
    struct stage *stage = OPEN_STAGE();
    struct rig rig = open_rig(stage);
    stage_resize(stage, SIDE, SIDE);
    w3dr_scene_set_background(stage->scene, (w3dr_color){0, 1, 0});
    w3dr_screen_filter_desc red = {W3DR_SCREEN_TO_GREY, .color = {2, 0, 0}};
    assert_ok(w3dr_scene_start_screen_filter(stage->scene, &red));
    for (uint32_t readable = 0; readable < 2; readable++) {
        assert_ok(gpu_begin_frame(rig.gpu));
        w3dr_target target = {lend(rig.gpu, rig.color), lend(rig.gpu, rig.depth), .clear = true,
                              .color_is_readable = readable};
        assert_ok(gpu_end_frame(rig.gpu));
        stage->frame.target = &target;
        assert_ok(w3dr_view_draw(stage->view, &stage->frame));
        read_back(&rig, rig.color);
        assert_int_equal(count(&rig, readable ? RED_TEXEL : GREEN_TEXEL), SIDE * SIDE);
    }
    close_rig(&rig);
}
#endif

#ifdef ON_VULKAN
static VkDeviceSize device_bytes(struct gpu *gpu) {
    VkDeviceSize total = 0;
    for (uint32_t i = 0; i < vulkan_of(gpu)->blocks.count; i++)
        total += vulkan_of(gpu)->blocks.items[i]->size;
    return total;
}

static void idle(struct gpu *gpu) {
    for (int i = 0; i < 2 * GPU_FRAMES_IN_FLIGHT; i++) {
        assert_ok(gpu_begin_frame(gpu));
        assert_ok(gpu_end_frame(gpu));
    }
    assert_ok(gpu_wait(gpu));
}

/* A few small buffers stay, as a game's do, and would pin every block if holes were not filled. */
TEST(loading_and_unloading_keeps_device_memory_level) {
    enum { ROUNDS = 400, MEGABYTE = 1 << 20 };
    struct gpu *gpu = OPEN_STAGE()->renderer->core.gpu;
    void *zeros = calloc(1, MEGABYTE);
    struct gpu_buffer *kept[ROUNDS];
    struct gpu_buffer *passing[7] = {0};
    idle(gpu);
    VkDeviceSize before = device_bytes(gpu);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        struct gpu_buffer **slot = &passing[i * i % COUNT_OF(passing)];
        gpu_buffer_destroy(gpu, *slot);
        *slot = gpu_buffer_create(
            gpu, &(struct gpu_buffer_desc){GPU_BUFFER_VERTEX, 4, MEGABYTE / 4 - i * 97, zeros});
        kept[i] = gpu_buffer_create(gpu, &(struct gpu_buffer_desc){GPU_BUFFER_INDEX, 2, 9, zeros});
        if (i < ROUNDS / 2) { /* the rest load with no frame at all */
            assert_ok(gpu_begin_frame(gpu));
            assert_ok(gpu_end_frame(gpu));
        }
        assert_in_range(device_bytes(gpu), 0,
                        before + (i < ROUNDS / 2 ? 8U : 64U) * (VkDeviceSize)MEGABYTE);
        assert_in_range(vulkan_of(gpu)->blocks.count, 1, 32);
    }
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        gpu_buffer_destroy(gpu, passing[i]);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        gpu_buffer_destroy(gpu, kept[i]);
    idle(gpu);
    assert_in_range(device_bytes(gpu), 0,
                    before + 4 * (VkDeviceSize)MEGABYTE); /* the second staging page */
    free(zeros);
}
#endif

TEST_GROUP(gpu_layer) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_viewport_has_its_own_area_and_depth_range),
        cmocka_unit_test(a_clear_touches_only_what_it_names_in_the_viewport),
        cmocka_unit_test(a_texture_update_lies_between_the_draws_around_it),
        cmocka_unit_test(the_nearest_filter_blends_no_texels),
        cmocka_unit_test(a_buffer_update_lies_between_the_draws_around_it),
        cmocka_unit_test(an_update_out_of_bounds_is_refused_and_forgotten),
        cmocka_unit_test(a_later_pass_samples_a_target_but_its_own_pass_does_not),
        cmocka_unit_test(anything_can_be_destroyed_while_it_is_in_use),
#ifndef __EMSCRIPTEN__
        cmocka_unit_test(a_host_can_lend_depth_of_every_format),
        cmocka_unit_test(a_filter_reads_a_hosts_colour_only_if_it_may),
#endif
#ifdef ON_VULKAN
        cmocka_unit_test(loading_and_unloading_keeps_device_memory_level),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
