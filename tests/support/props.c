#include "support/props.h"

#include <stdio.h>

struct forge_mesh glowing_panel(const char *name, vec3 center, float half_size, vec3 color) {
    return (struct forge_mesh){name, panel_shape(center, half_size, half_size),
                               .passes = {{glowing_material(color)}}};
}

void add_arm(struct stage *stage) {
    struct bytes file = {0};
    put_hierarchy(&file, "ARM", PIVOTS({"UPPER", 0}, {"LOWER", 1, {16, 0, 0}}));
    struct forge_mesh meshes[] = {glowing_panel("ARM.SHOULDER", ORIGIN, 2, RED),
                                  glowing_panel("ARM.HAND", ORIGIN, 2, GREEN),
                                  glowing_panel("ARM.SLEEVE", (vec3){0, 0, 8}, 2, BLUE)};
    meshes[2].flags = FORGE_SKIN;
    for (uint32_t i = 0; i < 4; i++)
        shape_vertices(&meshes[2].shape)[i].bone = 2;
    for (size_t i = 0; i < COUNT_OF(meshes); i++)
        put_mesh(&file, &meshes[i]);
    put_hlod(&file,
             &(struct forge_hlod){"ARM", .levels = {ENTRIES({"ARM.SHOULDER", 1}, {"ARM.HAND", 2},
                                                            {"ARM.SLEEVE", 0})}});
    float turns[5 * 4];
    for (size_t i = 0; i < 5; i++) {
        quat turn = turn_about((vec3){0, -1, 0}, 22.5F * (float)i);
        memcpy(&turns[4 * i], &turn, sizeof turn);
    }
    const float steps[] = {0, -4, -8, -12, -16};
    put_raw_animation(&file, "ARM.SWING", 5, 10, CHANNELS({1, W3D_CHANNEL_ROTATION, turns}));
    put_raw_animation(&file, "ARM.SLIDE", 5, 10, CHANNELS({1, W3D_CHANNEL_X, steps}));
    stage_add_file(stage, "arm.w3d", &file);
}

w3dr_dazzle_type add_lamp_type(struct stage *stage, const char *name) {
    stage_add_plain_texture(stage, "solid.tga", RGBA(255, 255, 255, 255));
    w3dr_dazzle_type type = w3dr_dazzle_type_default();
    snprintf(type.name, sizeof type.name, "%s", name);
    snprintf(type.glare_texture, sizeof type.glare_texture, "solid.tga");
    snprintf(type.halo_texture, sizeof type.halo_texture, "solid.tga");
    type.glare_color = (w3dr_color){1, 0, 0};
    type.halo_color = (w3dr_color){0, 1, 0};
    type.glare_intensity = 0.5F;
    type.halo_intensity = 0.25F;
    type.glare_intensity_pow = type.glare_size_pow = type.direction_area = 0;
    type.glare_area = 1;
    type.glare_scale_x = type.glare_scale_y = 0.125F;
    type.halo_scale_x = type.halo_scale_y = 0.25F;
    type.fadeout_start = 100;
    type.fadeout_end = 200;
    type.history_weight = 0;
    assert_ok(w3dr_assets_set_dazzle_type(stage->assets, &type));
    return type;
}

w3dr_object place_dazzle(struct stage *stage, const char *type, vec3 position) {
    w3dr_object object;
    assert_ok(w3dr_dazzle_create(stage->scene, type, &object));
    stage_move(stage, object, position);
    return object;
}

void set_dazzle_options(struct stage *stage, w3dr_dazzle_options options) {
    assert_ok(w3dr_scene_set_dazzle_options(stage->scene, &options));
}

/* The centre of a pixel. */
static vec3 swatch_position(uint32_t index) {
    uint32_t row = index / 4;
    return (vec3){(float)(index % 4) * 16 - 23.5F, 0, 23.5F - (float)row * 16};
}

void place_swatches(struct stage *stage, const struct swatch *swatches, uint32_t count,
                    w3dr_object *objects) {
    assert_in_range(count, 1, 16);
    for (uint32_t i = 0; i < count; i++) {
        char name[24];
        snprintf(name, sizeof name, "SWATCH%u", (unsigned)i);
        struct forge_mesh mesh = {
            name, {.color = swatches[i].vertex_color}, .passes = {swatches[i].pass}};
        add_panel(&mesh.shape, ORIGIN, 6.25F, 6.25F);
        if (swatches[i].second_pass) {
            mesh.pass_count = 2;
            mesh.passes[1] = *swatches[i].second_pass;
        }
        w3dr_object object = stage_add_mesh(stage, &mesh);
        stage_move(stage, object, swatch_position(i));
        if (objects)
            objects[i] = object;
    }
}

void check_swatches(struct stage *stage, const struct swatch *swatches, uint32_t count) {
    stage_draw(stage);
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct swatch *swatch = &swatches[i];
        struct pixel pixel = stage_pixel_at(stage, swatch_position(i));
        if (fabs(pixel.r - swatch->wanted.r) <= 3 && fabs(pixel.g - swatch->wanted.g) <= 3 &&
            fabs(pixel.b - swatch->wanted.b) <= 3)
            continue;
        print_error("%s: %d %d %d, not %.0f %.0f %.0f\n", swatch->what, pixel.r, pixel.g, pixel.b,
                    swatch->wanted.r, swatch->wanted.g, swatch->wanted.b);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}
