/* Triangles for a mesh, added solid by solid. Like a pen, a shape has a current place, colour and
 * bone, which each new vertex takes. Zero is an empty shape. */
#ifndef FORGE_SHAPE_H
#define FORGE_SHAPE_H

#include "forge/bytes.h"

struct shape_vertex {
    vec3 position, normal;
    vec2 uv;        /* v = 0 is the image's top row */
    uint32_t color; /* as by pack_color */
    uint32_t bone;
};

struct shape {
    struct bytes vertices, triangles;
    transform place; /* zero means the identity. It may scale and mirror */
    uint32_t color;
    uint32_t bone;
};

uint32_t shape_vertex_count(const struct shape *shape);
uint32_t shape_triangle_count(const struct shape *shape);
struct shape_vertex *shape_vertices(const struct shape *shape);
void shape_free(struct shape *shape);

/* Corners go counter-clockwise, seen from the front. */
uint32_t add_vertex(struct shape *shape, vec3 position, vec3 normal, vec2 uv);
void add_triangle(struct shape *shape, uint32_t a, uint32_t b, uint32_t c);
/* The corners show the image's bottom left, bottom right, top right and top left. */
void add_quad(struct shape *shape, vec3 a, vec3 b, vec3 c, vec3 d);
/* An upright quad that faces -Y. */
void add_panel(struct shape *shape, vec3 center, float half_width, float half_height);
void add_box(struct shape *shape, vec3 min, vec3 max);
/* A sheet through rows of points, which seen from the front run to the right, bottom row first.
 * It is smooth but for sharp folds, also across a seam where its rows end as they began. */
void add_sheet(struct shape *shape, const vec3 *points, uint32_t columns, uint32_t rows);
/* Turns an outline of (radius, z) points, bottom first, round the Z axis. */
void add_lathe(struct shape *shape, const vec2 *outline, uint32_t count, uint32_t sides);
void add_cylinder(struct shape *shape, vec3 from, vec3 to, float from_radius, float to_radius,
                  uint32_t sides);
void add_ellipsoid(struct shape *shape, vec3 center, vec3 radii, uint32_t sides);

/* Shapes of one solid. */
struct shape panel_shape(vec3 center, float half_width, float half_height);
struct shape box_shape(vec3 min, vec3 max);

/* `axis` has length 1. */
quat turn_about(vec3 axis, float degrees);

#endif
