/* Resources from memory: meshes, materials, a model with a bone, and a texture that changes. */
#include "skirmish.h"

#include <string.h>

static w3dr_model make_mesh(w3dr_assets *assets, w3dr_mesh_desc mesh, w3dr_material_desc look) {
    w3dr_model made;
    check(w3dr_material_create(assets, &look, &mesh.material));
    check(w3dr_mesh_create(assets, &mesh, &made));
    check(w3dr_material_release(assets, mesh.material)); /* the mesh keeps it alive */
    return made;
}

static w3dr_model make_box(w3dr_assets *assets, const float low[3], const float high[3],
                           w3dr_material_desc look) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    w3dr_mesh_vertex vertices[36];
    for (int i = 0; i < 36; i++) {
        int axis = i / 12;
        int is_high = i / 6 % 2;
        int first = (axis + 2 - is_high) % 3; /* counter-clockwise from outside */
        int second = (axis + 1 + is_high) % 3;
        float at[3];
        float normal[3] = {0};
        at[axis] = (is_high ? high : low)[axis];
        at[first] = (corners[i % 6][0] ? high : low)[first];
        at[second] = (corners[i % 6][1] ? high : low)[second];
        normal[axis] = is_high ? 1 : -1;
        vertices[i] = (w3dr_mesh_vertex){{at[0], at[1], at[2]}, {normal[0], normal[1], normal[2]}};
    }
    return make_mesh(assets, (w3dr_mesh_desc){.vertices = vertices, .vertex_count = 36}, look);
}

static w3dr_model make_tank(w3dr_assets *assets) {
    const w3dr_material_colors steel = {{0.2F, 0.2F, 0.2F}, {0.3F, 0.3F, 0.3F}, .opacity = 1};
    const w3dr_material_desc painted = {.house_colored = true};
    const w3dr_material_desc bare = {.colors = &steel};
    const w3dr_bone_desc turret = {"TURRET", 0,
                                   w3dr_transform_at((w3dr_vec3){0, 0, TURRET_HEIGHT}, 0)};
    const w3dr_part_desc parts[] = {
        {make_box(assets, (const float[]){-7, -5, 0}, (const float[]){7, 5, 2}, bare)},
        {make_box(assets, (const float[]){-6.5F, -4, 2}, (const float[]){6.5F, 4, 4}, painted)},
        {make_box(assets, (const float[]){-3, -3, -1}, (const float[]){3, 3, 1.5F}, painted),
         TURRET_BONE},
        {make_box(assets, (const float[]){3, -0.5F, -0.5F}, (const float[]){10, 0.5F, 0.5F}, bare),
         TURRET_BONE}};
    w3dr_model tank;
    check(w3dr_model_create(assets, &(w3dr_model_desc){"TANK", &turret, 1, parts, 4}, &tank));
    for (int i = 0; i < 4; i++)
        check(w3dr_model_release(assets, parts[i].mesh));
    return tank;
}

void art_make(struct art *art, w3dr_assets *assets) {
    static const uint8_t greens[2][4] = {{96, 144, 64, 255}, {104, 152, 72, 255}};
    for (int y = 0; y < GROUND_TEXELS; y++)
        for (int x = 0; x < GROUND_TEXELS; x++)
            memcpy(art->texels[y][x], greens[(x / 8 + y / 8) % 2], 4);
    check(w3dr_texture_create(assets,
                              &(w3dr_texture_desc){GROUND_TEXELS, GROUND_TEXELS, art->texels[0][0]},
                              &art->ground_texture));
    const float side = FIELD_SIDE;
    const w3dr_mesh_vertex corners[] = {{{0, 0, 0}, {0, 0, 1}, 0, 0},
                                        {{side, 0, 0}, {0, 0, 1}, 1, 0},
                                        {{side, side, 0}, {0, 0, 1}, 1, 1},
                                        {{0, side, 0}, {0, 0, 1}, 0, 1}};
    art->ground = make_mesh(
        assets, (w3dr_mesh_desc){"GROUND", corners, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6},
        (w3dr_material_desc){.texture = art->ground_texture});
    art->tank = make_tank(assets);
}

/* Only the rows that change go to the GPU. */
void art_scorch(struct art *art, w3dr_assets *assets, w3dr_vec3 place) {
    enum { RADIUS = 8 };
    int column = (int)(place.x * GROUND_TEXELS / FIELD_SIDE);
    int row = (int)(place.y * GROUND_TEXELS / FIELD_SIDE);
    int first = row < RADIUS ? 0 : row - RADIUS;
    int end = row + RADIUS > GROUND_TEXELS ? GROUND_TEXELS : row + RADIUS;
    for (int y = first; y < end; y++)
        for (int x = 0; x < GROUND_TEXELS; x++)
            if ((x - column) * (x - column) + (y - row) * (y - row) < RADIUS * RADIUS)
                memcpy(art->texels[y][x], (const uint8_t[]){48, 40, 32, 255}, 4);
    check(w3dr_texture_update(assets, art->ground_texture,
                              &(w3dr_rectangle){0, first, GROUND_TEXELS, end - first},
                              art->texels[first][0]));
}
