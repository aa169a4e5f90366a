#include "support/made.h"

static const uint32_t square_indices[6] = {0, 1, 2, 0, 2, 3};

w3dr_texture make_texture(struct stage *stage, uint32_t width, uint32_t height,
                          const uint32_t *texels) {
    w3dr_texture texture;
    assert_ok(w3dr_texture_create(
        stage->assets,
        &(w3dr_texture_desc){width, height, (const uint8_t *)texels, .sampling.nearest = true},
        &texture));
    return texture;
}

w3dr_material make_material(struct stage *stage, w3dr_material_desc desc) {
    w3dr_material material;
    assert_ok(w3dr_material_create(stage->assets, &desc, &material));
    return material;
}

w3dr_material make_glow(struct stage *stage, vec3 color) {
    w3dr_material_colors colors = {.emissive = color_of_vec3(color), .opacity = 1};
    return make_material(stage, (w3dr_material_desc){.colors = &colors});
}

void square_corners(float half_size, w3dr_mesh_vertex corners[4]) {
    for (int i = 0; i < 4; i++) {
        float u = i >= 2 ? 1 : 0;
        float v = i == 1 || i == 2 ? 1 : 0;
        corners[i] = (w3dr_mesh_vertex){{(2 * u - 1) * half_size, 0, (1 - 2 * v) * half_size},
                                        {0, -1, 0},
                                        u,
                                        v,
                                        {255, 255, 255, 255}};
    }
}

w3dr_model make_square(struct stage *stage, float half_size, w3dr_material material) {
    w3dr_mesh_vertex corners[4];
    w3dr_model mesh;
    square_corners(half_size, corners);
    assert_ok(w3dr_mesh_create(stage->assets,
                               &(w3dr_mesh_desc){"SQUARE", corners, 4, square_indices, 6, material},
                               &mesh));
    return mesh;
}

void draw_model_at(w3dr_draw_list *list, w3dr_model model, float x, float y, float z) {
    assert_ok(w3dr_draw_model(list, &(w3dr_instance_desc){model, at(x, y, z)}));
}

void draw_flat_square(w3dr_draw_list *list, vec3 center, float half_size, uint32_t rgba,
                      w3dr_shading shading) {
    w3dr_mesh_vertex corners[4];
    w3dr_vertex vertices[4];
    square_corners(half_size, corners);
    for (int i = 0; i < 4; i++) {
        vertices[i] =
            (w3dr_vertex){vec3_add(center, corners[i].position), corners[i].u, corners[i].v};
        memcpy(vertices[i].rgba, &rgba, sizeof rgba);
    }
    assert_ok(w3dr_draw_triangles(
        list, &(w3dr_triangles_desc){vertices, 4, square_indices, 6, .shading = shading}));
}

void draw_box_2d(w3dr_draw_list *list, w3dr_rectangle area, uint32_t rgba, w3dr_2d_desc desc) {
    w3dr_mesh_vertex corners[4];
    w3dr_overlay_vertex vertices[6];
    square_corners(1, corners);
    for (int i = 0; i < 6; i++) {
        float u = corners[square_indices[i]].u;
        float v = corners[square_indices[i]].v;
        vertices[i] = (w3dr_overlay_vertex){(float)area.x + u * (float)area.width,
                                            (float)area.y + v * (float)area.height, u, v};
        memcpy(vertices[i].rgba, &rgba, sizeof rgba);
    }
    desc.vertices = vertices;
    desc.vertex_count = 6;
    assert_ok(w3dr_draw_2d(list, &desc));
}
