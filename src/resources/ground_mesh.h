/* What the parts of the ground are drawn with: a texture that may be missing, and plain triangles.
 */
#ifndef RESOURCES_GROUND_MESH_H
#define RESOURCES_GROUND_MESH_H

#include "base/array.h"
#include "base/bounds.h"
#include "resources/texture.h"

/* The choice between the two is left until drawing, since a reload may bring the real one. */
struct ground_surface {
    struct texture *real;     /* NULL if no file names one */
    struct texture *stand_in; /* NULL for plain white, or if it was never needed */
    vec4 stand_in_tint;
};

static inline bool surface_is_real(const struct ground_surface *surface) {
    return surface->real && !surface->real->missing;
}

static inline struct texture *surface_texture(const struct ground_surface *surface) {
    return surface_is_real(surface) ? surface->real : surface->stand_in;
}

static inline vec4 surface_tint(const struct ground_surface *surface) {
    return surface_is_real(surface) ? (vec4){1, 1, 1, 1} : surface->stand_in_tint;
}

struct ground_vertex {
    vec3 position;
    vec2 uv;
    vec3 normal;
    float opacity; /* shaders read it with the normal, as one vector */
};

/* A run of indices with one surface. */
struct ground_part {
    struct ground_surface surface;
    uint32_t first, count;
};

struct ground_mesh {
    ARRAY(struct ground_vertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(struct ground_part) parts; /* in the order of drawing */
};

/* Each is false when out of memory. */
bool ground_mesh_begin_part(const struct host *host, struct ground_mesh *mesh,
                            struct ground_surface surface);
/* These add to the last part. A quad's corners go round it, and it is split from `a` to `c`. */
bool ground_mesh_add_triangle(const struct host *host, struct ground_mesh *mesh, uint32_t a,
                              uint32_t b, uint32_t c);
bool ground_mesh_add_quad(const struct host *host, struct ground_mesh *mesh, uint32_t a, uint32_t b,
                          uint32_t c, uint32_t d);
/* Adds a line across a ribbon. Unless it is the first, a quad joins it to the line before, split
 * from that one's left end to this one's right end. */
bool ground_mesh_add_rung(const struct host *host, struct ground_mesh *mesh,
                          struct ground_vertex left, struct ground_vertex right, bool is_first);
/* Keeps its memory. */
void ground_mesh_clear(struct ground_mesh *mesh);
void ground_mesh_free(const struct host *host, struct ground_mesh *mesh);

#endif
