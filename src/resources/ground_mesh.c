#include "resources/ground_mesh.h"

#include <string.h>

static bool surfaces_look_alike(const struct ground_surface *a, const struct ground_surface *b) {
    vec4 tint = a->stand_in_tint;
    vec4 other = b->stand_in_tint;
    return a->real == b->real && a->stand_in == b->stand_in &&
           pack_color(vec3_of_vec4(tint), tint.w) == pack_color(vec3_of_vec4(other), other.w);
}

bool ground_mesh_begin_part(const struct host *host, struct ground_mesh *mesh,
                            struct ground_surface surface) {
    uint32_t count = mesh->parts.count;
    if (count > 0 && surfaces_look_alike(&mesh->parts.items[count - 1].surface, &surface))
        return true;
    return array_push(host, &mesh->parts, (struct ground_part){surface, mesh->indices.count, 0});
}

bool ground_mesh_add_triangle(const struct host *host, struct ground_mesh *mesh, uint32_t a,
                              uint32_t b, uint32_t c) {
    if (!array_reserve(host, &mesh->indices, (size_t)mesh->indices.count + 3))
        return false;
    uint32_t corners[] = {a, b, c};
    memcpy(&mesh->indices.items[mesh->indices.count], corners, sizeof corners);
    mesh->indices.count += 3;
    mesh->parts.items[mesh->parts.count - 1].count += 3;
    return true;
}

bool ground_mesh_add_quad(const struct host *host, struct ground_mesh *mesh, uint32_t a, uint32_t b,
                          uint32_t c, uint32_t d) {
    return ground_mesh_add_triangle(host, mesh, a, b, c) &&
           ground_mesh_add_triangle(host, mesh, a, c, d);
}

bool ground_mesh_add_rung(const struct host *host, struct ground_mesh *mesh,
                          struct ground_vertex left, struct ground_vertex right, bool is_first) {
    uint32_t at = mesh->vertices.count;
    return array_push(host, &mesh->vertices, left) && array_push(host, &mesh->vertices, right) &&
           (is_first || ground_mesh_add_quad(host, mesh, at - 2, at - 1, at + 1, at));
}

void ground_mesh_clear(struct ground_mesh *mesh) {
    mesh->vertices.count = mesh->indices.count = mesh->parts.count = 0;
}

void ground_mesh_free(const struct host *host, struct ground_mesh *mesh) {
    array_free(host, &mesh->vertices);
    array_free(host, &mesh->indices);
    array_free(host, &mesh->parts);
}
