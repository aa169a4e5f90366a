/* The mesh chunk: a header, the geometry, three tables, and the passes that index them. */
#include "base/bounds.h"
#include "forge/w3d_writer.h"

static void put_header(struct bytes *out, const struct forge_mesh *mesh) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < shape_vertex_count(&mesh->shape); i++)
        bounds = box_with_point(bounds, shape_vertices(&mesh->shape)[i].position);
    struct sphere sphere = sphere_around_box(bounds);
    size_t chunk = begin_chunk(out, 0x1F);
    put_u32(out, FORGE_VERSION(4, 2));
    put_u32(out, mesh->flags);
    put_dotted_name(out, mesh->name);
    put_u32(out, shape_triangle_count(&mesh->shape));
    put_u32(out, shape_vertex_count(&mesh->shape));
    put_zeros(out, 8); /* legacy materials, damage stages */
    put_u32(out, (uint32_t)mesh->sort_level);
    put_zeros(out, 8);
    put_u32(out, 3); /* vertices have positions and normals */
    put_u32(out, 1);
    put_vec3(out, bounds.min);
    put_vec3(out, bounds.max);
    put_vec3(out, sphere.center);
    put_f32(out, sphere.radius);
    end_chunk(out, chunk);
}

enum vertex_chunk { POSITIONS = 0x02, NORMALS = 0x03, BONES = 0x0E, COLORS = 0x3B, UVS = 0x4A };

static void put_vertex_chunk(struct bytes *out, enum vertex_chunk id, const struct shape *shape) {
    size_t chunk = begin_chunk(out, id);
    for (uint32_t i = 0; i < shape_vertex_count(shape); i++) {
        const struct shape_vertex *vertex = &shape_vertices(shape)[i];
        switch (id) {
        case POSITIONS:
            put_vec3(out, vertex->position);
            break;
        case NORMALS:
            put_vec3(out, vertex->normal);
            break;
        case BONES:
            put_u16(out, vertex->bone);
            put_zeros(out, 6);
            break;
        case COLORS:
            put_u32(out, vertex->color);
            break;
        case UVS:
            put_f32(out, vertex->uv.x);
            put_f32(out, 1 - vertex->uv.y);
            break;
        }
    }
    end_chunk(out, chunk);
}

static void put_triangles(struct bytes *out, const struct shape *shape) {
    const struct shape_vertex *vertices = shape_vertices(shape);
    size_t chunk = begin_chunk(out, 0x20);
    for (uint32_t i = 0; i < shape_triangle_count(shape); i++) {
        const uint32_t *corners = (const uint32_t *)shape->triangles.data + 3 * i;
        vec3 first = vertices[corners[0]].position;
        vec3 normal = vec3_normalize(vec3_cross(vec3_sub(vertices[corners[1]].position, first),
                                                vec3_sub(vertices[corners[2]].position, first)));
        for (int corner = 0; corner < 3; corner++)
            put_u32(out, corners[corner]);
        put_u32(out, 0); /* surface type */
        put_vec3(out, normal);
        put_f32(out, vec3_dot(normal, first));
    }
    end_chunk(out, chunk);
}

static void put_material(struct bytes *out, const struct forge_pass *pass) {
    size_t material = begin_chunk(out, 0x2B);
    put_string_chunk(out, 0x2C, "Material");
    size_t info = begin_chunk(out, 0x2D);
    put_u32(out, (uint32_t)pass->stages[0].mapper << 16 | (uint32_t)pass->stages[1].mapper << 8);
    put_rgb(out, pass->material.ambient);
    put_rgb(out, pass->material.diffuse);
    put_rgb(out, pass->material.specular);
    put_rgb(out, pass->material.emissive);
    put_f32(out, pass->material.shininess);
    put_f32(out, 1 - pass->material.transparency);
    put_f32(out, 0);
    end_chunk(out, info);
    for (uint32_t stage = 0; stage < W3D_STAGES; stage++)
        if (pass->stages[stage].arguments)
            put_string_chunk(out, 0x2E + stage, pass->stages[stage].arguments);
    end_wrapper(out, material);
}

void put_shader(struct bytes *out, const struct forge_shader *shader, bool textured) {
    const struct {
        uint8_t source, target;
    } factors[] = {[FORGE_OPAQUE] = {W3D_SRC_ONE, W3D_DST_ZERO},
                   [FORGE_ALPHA] = {W3D_SRC_ALPHA, W3D_DST_ONE_MINUS_ALPHA},
                   [FORGE_ADD] = {W3D_SRC_ONE, W3D_DST_ONE},
                   [FORGE_MULTIPLY] = {W3D_SRC_ZERO, W3D_DST_SOURCE_COLOR},
                   [FORGE_SCREEN] = {W3D_SRC_ONE, W3D_DST_ONE_MINUS_SOURCE_COLOR},
                   [FORGE_ALPHA_ADD] = {W3D_SRC_ALPHA, W3D_DST_ONE},
                   [FORGE_NUMBERED] = {shader->source, shader->target}};
    /* The file has "off" before "modulate", and agrees on the rest. */
    uint32_t gradient =
        shader->gradient <= FORGE_GRADIENT_OFF ? !shader->gradient : (uint32_t)shader->gradient;
    uint8_t fields[16] = {[0] = shader->ignores_depth ? W3D_DEPTH_ALWAYS : W3D_DEPTH_LESS_EQUAL,
                          [1] = shader->blend == FORGE_OPAQUE,
                          [3] = factors[shader->blend].target,
                          [5] = (uint8_t)gradient,
                          [6] = shader->specular,
                          [7] = factors[shader->blend].source,
                          [8] = textured,
                          [9] = shader->detail_color,
                          [10] = shader->detail_alpha,
                          [12] = shader->alpha_test};
    put_bytes(out, fields, sizeof fields);
}

static void put_texture(struct bytes *out, const struct forge_stage *stage) {
    size_t texture = begin_chunk(out, 0x31);
    put_string_chunk(out, 0x32, stage->texture);
    if (stage->flags)
        put_u32_chunk(out, 0x33, (uint32_t[]){stage->flags, 1, 0}, 3);
    end_wrapper(out, texture);
}

static void put_tables(struct bytes *out, const struct forge_mesh *mesh, uint32_t pass_count) {
    uint32_t count = pass_count + mesh->spare_count;
    struct bytes textures = {0};
    uint32_t texture_count = 0;
    for (uint32_t i = 0; i < count * W3D_STAGES; i++) {
        const struct forge_stage *stage = &mesh->passes[i / W3D_STAGES].stages[i % W3D_STAGES];
        if (stage->texture) {
            put_texture(&textures, stage);
            texture_count++;
        }
    }
    put_u32_chunk(out, 0x28, (uint32_t[]){pass_count, count, count, texture_count}, 4);
    size_t chunk = begin_chunk(out, 0x2A);
    for (uint32_t i = 0; i < count; i++)
        put_material(out, &mesh->passes[i]);
    end_wrapper(out, chunk);
    chunk = begin_chunk(out, 0x29);
    for (uint32_t i = 0; i < count; i++)
        put_shader(out, &mesh->passes[i].shader,
                   mesh->passes[i].stages[0].texture || mesh->passes[i].stages[0].texture_ids);
    end_chunk(out, chunk);
    if (texture_count > 0) {
        chunk = begin_chunk(out, 0x30);
        put_bytes(out, textures.data, textures.size);
        end_wrapper(out, chunk);
    }
    bytes_free(&textures);
}

static void put_ids(struct bytes *out, uint32_t id, const uint32_t *each, uint32_t count,
                    uint32_t all) {
    put_u32_chunk(out, id, each ? each : &all, each ? count : 1);
}

static void put_pass(struct bytes *out, const struct forge_mesh *mesh, uint32_t index,
                     uint32_t *next_texture) {
    const struct forge_pass *pass = &mesh->passes[index];
    uint32_t triangle_count = shape_triangle_count(&mesh->shape);
    size_t chunk = begin_chunk(out, 0x38);
    put_ids(out, 0x39, pass->material_ids, shape_vertex_count(&mesh->shape), index);
    put_ids(out, 0x3A, pass->shader_ids, triangle_count, index);
    if (pass->vertex_colors)
        put_vertex_chunk(out, COLORS, &mesh->shape);
    for (int i = 0; i < W3D_STAGES; i++) {
        const struct forge_stage *stage = &pass->stages[i];
        if (!stage->texture && !stage->texture_ids)
            continue;
        size_t stage_chunk = begin_chunk(out, 0x48);
        put_ids(out, 0x49, stage->texture_ids, triangle_count, *next_texture);
        put_vertex_chunk(out, UVS, &mesh->shape);
        end_wrapper(out, stage_chunk);
        *next_texture += stage->texture != NULL;
    }
    end_wrapper(out, chunk);
}

void put_mesh(struct bytes *out, const struct forge_mesh *mesh) {
    struct shape shape = mesh->shape;
    uint32_t pass_count = MAX(mesh->pass_count, 1);
    size_t chunk = begin_chunk(out, 0x000);
    put_header(out, mesh);
    put_vertex_chunk(out, POSITIONS, &shape);
    put_vertex_chunk(out, NORMALS, &shape);
    put_triangles(out, &shape);
    if ((mesh->flags & FORGE_CAMERA_ORIENTED) == FORGE_SKIN)
        put_vertex_chunk(out, BONES, &shape);
    put_tables(out, mesh, pass_count);
    uint32_t next_texture = 0;
    for (uint32_t i = 0; i < pass_count; i++)
        put_pass(out, mesh, i, &next_texture);
    end_wrapper(out, chunk);
    shape_free(&shape);
}
