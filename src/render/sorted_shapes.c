/* Fills the sorted pool. A shape gets its depth, and the cells of the screen that it may touch. */
#include "base/lanes.h"
#include "render/renderer.h"

#include <string.h>

void sorted_begin(struct frame *frame, const struct viewpoint *from) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const mat4 *clip = &from->view_projection;
    const struct lens *lens = &from->lens;
    for (int i = 0; i < 4; i++)
        pool->to_grid[i] = (vec4){(clip->m[0][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2,
                                  (clip->m[1][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2,
                                  -from->view.m[2][i], clip->m[3][i]};
    vec2 stretch = {1, 1};
    if (lens->orthographic)
        pool->to_grid[3].z -= lens->near_plane;
    else /* a sphere looks largest in a corner of the picture */
        stretch = (vec2){hypotf(max_float(-lens->low.x, lens->high.x), 1),
                         hypotf(max_float(-lens->low.y, lens->high.y), 1)};
    vec2 window = vec2_sub(lens->high, lens->low);
    pool->disc_reach = (vec2){OVERLAP_GRID_SIDE / window.x, OVERLAP_GRID_SIDE / window.y};
    pool->sphere_reach = (vec2){pool->disc_reach.x * stretch.x, pool->disc_reach.y * stretch.y};
    w3dr_rectangle viewport = frame->pass->viewport;
    float side = from->kind == VIEW_IN_MIRROR ? 2 * OVERLAP_GRID_SIDE : OVERLAP_GRID_SIDE;
    pool->pixels_a_cell = (float)viewport.width * (float)viewport.height / (side * side);
    pool->forward = from->forward;
    pool->orthographic = lens->orthographic;
    pool->groups.count = pool->shapes.count = 0;
    pool->round++;
}

bool sorted_reserve(struct frame *frame, size_t count) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    return FRAME_ROOM(frame, &pool->shapes, count) &&
           FRAME_ROOM(frame, &pool->places, 2 * (pool->shapes.count + count));
}

/* The columns of a matrix that gives what `to_grid` does. */
struct projector {
    lanes x, y, z, origin;
};

static inline struct projector projector_of(const struct sorted_pool *pool) {
    return (struct projector){lanes_of_vec4(&pool->to_grid[0]), lanes_of_vec4(&pool->to_grid[1]),
                              lanes_of_vec4(&pool->to_grid[2]), lanes_of_vec4(&pool->to_grid[3])};
}

static inline lanes project_vector(const struct projector *by, float x, float y, float z) {
    return lanes_add(lanes_add(lanes_mul(by->x, lanes_all(x)), lanes_mul(by->y, lanes_all(y))),
                     lanes_mul(by->z, lanes_all(z)));
}

static inline lanes project(const struct projector *by, const vec3 *point) {
    return lanes_add(project_vector(by, point->x, point->y, point->z), by->origin);
}

static inline float depth_of(lanes projected) {
    return lanes_first(LANES_SPREAD(projected, 2));
}

static inline lanes in_perspective(lanes projected) {
    return lanes_div(projected, LANES_SPREAD(projected, 3));
}

/* Sides are left, bottom, right and top, in cells. These are of what reaches behind the eye. */
static inline lanes anywhere(void) {
    return lanes_of(0, 0, OVERLAP_GRID_SIDE, OVERLAP_GRID_SIDE);
}

static inline lanes sides_of_disc(lanes center, vec2 reach, float radius) {
    lanes offsets = lanes_mul(lanes_of(-reach.x, -reach.y, reach.x, reach.y), lanes_all(radius));
    return lanes_div(lanes_add(LANES_PICK(center, 0, 1, center, 0, 1), offsets),
                     LANES_SPREAD(center, 3));
}

static inline void keep(struct sorted_pool *pool, lanes sides, float depth, struct shape_id id) {
    if (lanes_less(lanes_of(OVERLAP_GRID_SIDE, OVERLAP_GRID_SIDE, INFINITY, INFINITY), sides) |
        lanes_less(sides, lanes_of(-INFINITY, -INFINITY, 0, 0)))
        return;
    /* A side that is not a number becomes 0, and so must not pass the one that faces it. */
    sides = lanes_clamp(sides, 0, OVERLAP_GRID_SIDE - 1);
    uint32_t cells = lanes_to_bytes(lanes_max(sides, LANES_PICK(sides, 0, 1, sides, 0, 1)));
    /* Floats that are not negative order as their bits do. */
    depth = max_float(depth, 0);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    uint32_t index = pool->shapes.count++;
    pool->places.items[index] = (struct sorted_place){index, {~bits}};
    pool->shapes.items[index].id = id;
    memcpy(&pool->shapes.items[index].cells, &cells, sizeof cells);
}

void sorted_add(struct sorted_pool *pool, struct sphere bounds, struct shape_id id) {
    struct projector projector = projector_of(pool);
    lanes center = project(&projector, &bounds.center);
    float depth = depth_of(center);
    float radius = bounds.radius * (pool->orthographic ? 1 : depth / (depth - bounds.radius));
    if (!(depth > -bounds.radius))
        return;
    if (pool->orthographic || depth > bounds.radius)
        keep(pool, sides_of_disc(center, pool->sphere_reach, radius), depth, id);
    else
        keep(pool, anywhere(), depth, id);
}

static void add_sprites(struct sorted_pool *pool, const struct flat_point *sprites, uint32_t count,
                        struct shape_id first) {
    const float half_diagonal = 0.7072F;
    struct projector projector = projector_of(pool);
    vec2 reach = vec2_scale(pool->disc_reach, half_diagonal);
    for (uint32_t i = 0; i < count; i++, first.index++) {
        lanes center = project(&projector, &sprites[i].position);
        if (depth_of(center) >= 0)
            keep(pool, sides_of_disc(center, reach, fabsf(sprites[i].uv.x)), depth_of(center),
                 first);
    }
}

/* From its projected corners. */
static inline void add_triangle(struct sorted_pool *pool, lanes a, lanes b, lanes c,
                                struct shape_id id) {
    float depth = depth_of(lanes_add(lanes_add(a, b), c)) * (1 / 3.0F);
    bool is_in_front = depth_of(lanes_min(a, lanes_min(b, c))) > 0;
    if (!is_in_front && !(depth_of(lanes_max(a, lanes_max(b, c))) >= 0))
        return;
    a = in_perspective(a);
    b = in_perspective(b);
    c = in_perspective(c);
    lanes low = lanes_min(a, lanes_min(b, c));
    lanes high = lanes_max(a, lanes_max(b, c));
    keep(pool, is_in_front || pool->orthographic ? LANES_PICK(low, 0, 1, high, 0, 1) : anywhere(),
         depth, id);
}

void sorted_add_rigid(struct sorted_pool *pool, const transform *world,
                      const struct sort_shape *triangles, uint32_t count, struct shape_id first) {
    const struct projector view = projector_of(pool);
    const float(*m)[4] = world->m;
    struct projector own = {project_vector(&view, m[0][0], m[1][0], m[2][0]),
                            project_vector(&view, m[0][1], m[1][1], m[2][1]),
                            project_vector(&view, m[0][2], m[1][2], m[2][2]),
                            project(&view, &(vec3){m[0][3], m[1][3], m[2][3]})};
    for (const struct sort_shape *at = triangles; at < triangles + count; at++, first.index++)
        add_triangle(pool, project(&own, &at->corners[0]), project(&own, &at->corners[1]),
                     project(&own, &at->corners[2]), first);
}

static void add_triangles(struct sorted_pool *pool, const struct flat_point *points, uint32_t count,
                          struct shape_id first) {
    const struct projector view = projector_of(pool);
    for (const struct flat_point *at = points; at < points + count; at += 3, first.index += 3)
        add_triangle(pool, project(&view, &at[0].position), project(&view, &at[1].position),
                     project(&view, &at[2].position), first);
}

void sorted_add_flat(struct sorted_pool *pool, uint32_t form, const struct flat_point *points,
                     uint32_t count, struct shape_id first) {
    const float level_diagonal = 1.4143F;
    if (form == FLAT_SPRITES)
        add_sprites(pool, points, count, first);
    else if (form == FLAT_TRIANGLES)
        add_triangles(pool, points, count, first);
    else
        for (const struct flat_point *at = points; at < points + count; at++, first.index++)
            sorted_add(pool, (struct sphere){at->position, fabsf(at->uv.x) * level_diagonal},
                       first);
}
