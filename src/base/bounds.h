/* Boxes, spheres and view frustums, for culling. */
#ifndef BASE_BOUNDS_H
#define BASE_BOUNDS_H

#include "base/vector.h"

typedef w3dr_box box;

#define BOX_EMPTY ((box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

struct sphere {
    vec3 center;
    float radius;
};

/* Six planes that face inwards, one array a coefficient so that they are tested together. */
struct frustum {
    float x[8], y[8], z[8], w[8];
};

static inline bool box_is_empty(box b) {
    return !(b.min.x <= b.max.x);
}

static inline box box_with_point(box b, vec3 point) {
    return (box){vec3_min(point, b.min), vec3_max(point, b.max)};
}

static inline box box_union(box a, box b) {
    return (box){vec3_min(b.min, a.min), vec3_max(b.max, a.max)};
}

static inline box box_overlap(box a, box b) {
    box both = {vec3_max(a.min, b.min), vec3_min(a.max, b.max)};
    return both.min.x <= both.max.x && both.min.y <= both.max.y && both.min.z <= both.max.z
               ? both
               : BOX_EMPTY;
}

static inline box box_around(vec3 center, float radius) {
    vec3 half = {radius, radius, radius};
    return (box){vec3_sub(center, half), vec3_add(center, half)};
}

static inline vec3 box_center(box b) {
    return vec3_scale(vec3_add(b.min, b.max), 0.5F);
}

static inline vec3 box_half_size(box b) {
    return vec3_scale(vec3_sub(b.max, b.min), 0.5F);
}

/* The distance of its farthest corner from the origin. */
static inline float box_reach(box b) {
    return vec3_length(vec3_max(vec3_scale(b.min, -1), b.max));
}

/* Corners 0 to 7. */
static inline vec3 box_corner(box b, int corner) {
    return (vec3){corner & 1 ? b.max.x : b.min.x, corner & 2 ? b.max.y : b.min.y,
                  corner & 4 ? b.max.z : b.min.z};
}

/* An empty box stays empty. */
box box_transform(const transform *t, box b);
/* An empty box gives a point at the origin. */
struct sphere sphere_around_box(box b);

static inline struct sphere sphere_transform(const transform *t, struct sphere sphere) {
    return (struct sphere){transform_point(t, sphere.center), sphere.radius * transform_scale(t)};
}

/* About the mean of its corners. */
struct sphere sphere_around_triangle(const vec3 corners[3]);

/* From a world-to-clip matrix with depth from 0 to 1. */
/* It keeps the points where normal . p + offset >= 0. With no normal, the plane is left as it is.
 */
void frustum_set_plane(struct frustum *frustum, int index, vec3 normal, float offset);
struct frustum frustum_of(const mat4 *view_projection);
bool frustum_meets_box(const struct frustum *frustum, box b);

static inline bool frustum_meets_sphere(const struct frustum *frustum, struct sphere sphere) {
    vec3 c = sphere.center;
    int passed = 0;
    FOR_EACH_LANE(i, 8)
        passed += frustum->x[i] * c.x + frustum->y[i] * c.y + frustum->z[i] * c.z + frustum->w[i] >=
                  -sphere.radius;
    return passed == 8;
}

#endif
