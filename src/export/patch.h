/* A patch: the triangles of a part that have the same surface in every pass. */
#ifndef EXPORT_PATCH_H
#define EXPORT_PATCH_H

#include "export/layer.h"
#include "resources/mapper.h"

struct stacked_triangle {
    uint32_t surfaces[W3D_MAX_PASSES]; /* counted from 1 */
    uint32_t triangle;
};

struct patch {
    const struct figure *figure;
    uint32_t part;
    const struct mesh *mesh;
    const struct stacked_triangle *triangles;
    uint32_t triangle_count;
};

/* A stage's coordinates, with its mapper stopped at the present moment. */
struct coordinates {
    const vec2 *uvs; /* NULL if they do not come from the mesh */
    struct mapping mapping;
};

static inline vec2 coordinates_at(const struct coordinates *coordinates, uint32_t vertex) {
    vec4 uv = {coordinates->uvs[vertex].x, coordinates->uvs[vertex].y, 0, 1};
    return (vec2){vec4_dot(coordinates->mapping.u, uv), vec4_dot(coordinates->mapping.v, uv)};
}

static inline uint32_t patch_vertex(const struct patch *patch, size_t corner) {
    return patch->mesh->source->triangles[patch->triangles[corner / 3].triangle][corner % 3];
}

/* A layer, and what it needs of each vertex. */
struct sheet {
    struct layer layer;
    struct coordinates coordinates;
    bool is_textured, has_colors;
};

/* Gathers its passes into as few sheets as can show them, and returns how many. */
uint32_t patch_sheets(struct exporter *exporter, const struct patch *patch,
                      struct sheet sheets[W3D_MAX_PASSES]);

/* Linear, with the alpha that the sheet's material needs. */
vec4 sheet_vertex_color(const struct sheet *sheet, uint32_t color);

#endif
