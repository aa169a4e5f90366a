/* Fills the sorted pool. A shape gets its depth, and the cells of the screen that it may touch. */
#include "render/renderer.h"

#include <string.h>

static inline struct projector projector_of(const transform *to_grid) {
    struct projector made;
    for (int i = 0; i < 4; i++) {
        made.sides[i][0] = to_grid->m[0][i];
        made.sides[i][1] = to_grid->m[1][i];
        made.sides[i][2] = -to_grid->m[0][i];
        made.sides[i][3] = -to_grid->m[1][i];
        made.depth[i] = to_grid->m[2][i];
    }
    return made;
}

void sorted_begin(struct frame *frame, const struct viewpoint *from) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    const mat4 *clip = &from->view_projection;
    const struct lens *lens = &from->lens;
    for (int i = 0; i < 4; i++) {
        pool->to_grid.m[0][i] = (clip->m[0][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2;
        pool->to_grid.m[1][i] = (clip->m[1][i] + clip->m[3][i]) * OVERLAP_GRID_SIDE / 2;
        pool->to_grid.m[2][i] = -from->view.m[2][i];
    }
    vec2 stretch = {1, 1};
    if (lens->orthographic)
        pool->to_grid.m[2][3] -= lens->near_plane;
    else /* a sphere looks largest in a corner of the picture */
        stretch = (vec2){hypotf(max_float(-lens->low.x, lens->high.x), 1),
                         hypotf(max_float(-lens->low.y, lens->high.y), 1)};
    vec2 window = vec2_sub(lens->high, lens->low);
    for (int i = 0; i < 4; i++) {
        pool->disc_reach[i] = OVERLAP_GRID_SIDE / (i % 2 ? window.y : window.x);
        pool->sphere_reach[i] = pool->disc_reach[i] * (i % 2 ? stretch.y : stretch.x);
    }
    w3dr_rectangle viewport = frame->pass->viewport;
    float side = from->kind == VIEW_IN_MIRROR ? 2 * OVERLAP_GRID_SIDE : OVERLAP_GRID_SIDE;
    pool->pixels_a_cell = (float)viewport.width * (float)viewport.height / (side * side);
    pool->projector = projector_of(&pool->to_grid);
    pool->forward = from->forward;
    pool->orthographic = lens->orthographic;
    pool->groups.count = pool->shapes.count = 0;
    pool->lowest_key = UINT32_MAX;
    pool->highest_key = 0;
    pool->round++;
}

bool sorted_reserve(struct frame *frame, size_t count) {
    return FRAME_ROOM(frame, &frame->renderer->sorted.shapes, count);
}

static inline float depth_of(const struct projector *projector, vec3 p) {
    const float *row = projector->depth;
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

static inline float side_of(const struct projector *projector, int side, vec3 p) {
    const float(*terms)[4] = projector->sides;
    return terms[0][side] * p.x + terms[1][side] * p.y + terms[2][side] * p.z + terms[3][side];
}

/* The sides of a shape that reaches behind the eye. */
static const float anywhere[4] = {0, 0, -OVERLAP_GRID_SIDE, -OVERLAP_GRID_SIDE};

static inline void keep(struct sorted_pool *pool, const float sides[4], float depth,
                        struct shape_id id) {
    static const float least[4] = {0, 0, 1 - OVERLAP_GRID_SIDE, 1 - OVERLAP_GRID_SIDE};
    static const float most[4] = {OVERLAP_GRID_SIDE - 1, OVERLAP_GRID_SIDE - 1, 0, 0};
    if (max_float(sides[0], sides[1]) > OVERLAP_GRID_SIDE || max_float(sides[2], sides[3]) > 0)
        return;
    int32_t cells[4];
    FOR_EACH_LANE(i, 4)
        cells[i] = (int32_t)fabsf(clamp(sides[i], least[i], most[i]));
    struct sorted_shape *shape = &pool->shapes.items[pool->shapes.count++];
    shape->id = id;
    shape->cells = (struct cell_rectangle){(uint8_t)cells[0], (uint8_t)cells[2], (uint8_t)cells[1],
                                           (uint8_t)cells[3]};
    /* Floats that are not negative order as their bits do. */
    depth = max_float(depth, 0);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    shape->key = ~bits;
    pool->lowest_key = MIN(pool->lowest_key, ~bits);
    pool->highest_key = MAX(pool->highest_key, ~bits);
}

static inline void keep_round(struct sorted_pool *pool, vec3 center, float depth,
                              const float reach[4], float radius, struct shape_id id) {
    float sides[4];
    float spread = pool->orthographic ? 1 : depth;
    FOR_EACH_LANE(i, 4)
        sides[i] = (side_of(&pool->projector, i, center) - reach[i] * radius) / spread;
    keep(pool, sides, depth, id);
}

void sorted_add(struct sorted_pool *pool, struct sphere bounds, struct shape_id id) {
    float depth = depth_of(&pool->projector, bounds.center);
    float radius = bounds.radius * (pool->orthographic ? 1 : depth / (depth - bounds.radius));
    if (!(depth > -bounds.radius))
        return;
    if (pool->orthographic || depth > bounds.radius)
        keep_round(pool, bounds.center, depth, pool->sphere_reach, radius, id);
    else
        keep(pool, anywhere, depth, id);
}

static void add_sprites(struct sorted_pool *pool, const struct flat_point *sprites, uint32_t count,
                        struct shape_id first) {
    const float half_diagonal = 0.7072F;
    for (uint32_t i = 0; i < count; i++, first.index++) {
        float depth = depth_of(&pool->projector, sprites[i].position);
        if (depth >= 0)
            keep_round(pool, sprites[i].position, depth, pool->disc_reach,
                       fabsf(sprites[i].uv.x) * half_diagonal, first);
    }
}

static inline void add_triangle(struct sorted_pool *pool, const struct projector *projector,
                                const vec3 corners[3], struct shape_id id) {
    vec3 depths = {depth_of(projector, corners[0]), depth_of(projector, corners[1]),
                   depth_of(projector, corners[2])};
    float depth = (depths.x + depths.y + depths.z) * (1 / 3.0F);
    if (!(min_float(depths.x, min_float(depths.y, depths.z)) > 0)) {
        if (!(max_float(depths.x, max_float(depths.y, depths.z)) >= 0))
            return;
        if (!pool->orthographic) {
            keep(pool, anywhere, depth, id);
            return;
        }
    }
    vec3 spreads = pool->orthographic ? (vec3){1, 1, 1} : depths;
    float sides[4];
    FOR_EACH_LANE(i, 4)
        sides[i] = min_float(side_of(projector, i, corners[0]) / spreads.x,
                             min_float(side_of(projector, i, corners[1]) / spreads.y,
                                       side_of(projector, i, corners[2]) / spreads.z));
    keep(pool, sides, depth, id);
}

void sorted_add_rigid(struct sorted_pool *pool, const transform *world,
                      const struct sort_shape *triangles, uint32_t count, struct shape_id first) {
    transform to_grid = transform_multiply(&pool->to_grid, world);
    struct projector projector = projector_of(&to_grid);
    for (uint32_t i = 0; i < count; i++, first.index++)
        add_triangle(pool, &projector, triangles[i].corners, first);
}

void sorted_add_flat(struct sorted_pool *pool, uint32_t form, const struct flat_point *points,
                     uint32_t count, struct shape_id first) {
    const float level_diagonal = 1.4143F;
    if (form == FLAT_SPRITES)
        add_sprites(pool, points, count, first);
    else if (form == FLAT_LEVEL_SPRITES)
        for (const struct flat_point *at = points; at < points + count; at++, first.index++)
            sorted_add(pool, (struct sphere){at->position, fabsf(at->uv.x) * level_diagonal},
                       first);
    else
        for (const struct flat_point *at = points; at < points + count; at += 3, first.index += 3)
            add_triangle(pool, &pool->projector,
                         (vec3[]){at[0].position, at[1].position, at[2].position}, first);
}
