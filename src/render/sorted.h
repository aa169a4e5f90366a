/* The pool of triangles that are drawn from back to front: those of sorted meshes, and sprites.
 *
 * In strict depth order the materials would alternate, at a draw for every few triangles. But order
 * matters only where triangles overlap. So each joins the earliest draw of its material that comes
 * no sooner than anything already placed on the same cells of a coarse grid over the screen. */
#ifndef RENDER_SORTED_H
#define RENDER_SORTED_H

#include "render/meshes.h"
#include "render/sprites.h"

enum { SORT_GRID = 256 };

/* Triangles of one material. */
struct sorted_group {
    const struct bucket *bucket; /* NULL for sprites */
    const struct batch *batch;
    struct sprite_material sprite;
    uint32_t last_run; /* counted from 1 */
};

struct sorted_triangle {
    uint32_t group;            /* and later, its run */
    uint32_t instance, corner; /* its first index; for a sprite, its first vertex */
    uint8_t left, right, bottom, top;
};

/* One draw. */
struct sorted_run {
    uint32_t group, previous; /* the group's run before this, counted from 1 */
    struct index_range triangles;
};

struct sprite_span {
    uint32_t group;
    struct index_range vertices;
};

struct sorted_pool {
    /* From the world to cells of the grid, before dividing by the third row, which is the depth. */
    transform to_grid;
    vec2 cells_a_unit;
    vec3 forward;

    ARRAY(struct sorted_group) groups;
    ARRAY(struct sorted_triangle) triangles;
    ARRAY(uint64_t) order; /* a depth key in the high half, and a triangle in the low */
    ARRAY(struct sorted_run) runs;
    ARRAY(uint32_t) cells; /* the last run on each, counted from 1 */
    ARRAY(struct sprite_vertex) sprite_vertices;
    bool sprites_refused; /* in this pass, for being over the limit */
    ARRAY(struct sprite_span) sprite_spans;
    struct gpu_buffer *triangle_stream, *sprite_stream;
};

void sorted_begin(struct frame *frame, const struct viewpoint *from);
/* Makes room for that many triangles too. False after failing the frame. */
bool sorted_open_group(struct frame *frame, struct sorted_group group, size_t triangle_count,
                       uint32_t *index);
bool sorted_reserve(struct frame *frame, size_t triangle_count);
/* `bounds` is round the mean of its corners. One that is out of sight is dropped. */
void sorted_add(struct sorted_pool *pool, struct sphere bounds, uint32_t group, uint32_t instance,
                uint32_t corner);
/* Draws the sprites that are not sorted, and puts the others in the pool. */
void sorted_draw_unsorted(struct frame *frame);
void sorted_draw(struct frame *frame);
void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool);

/* Of what is in the pool's sprite stream. */
void sprites_draw(struct frame *frame, const struct sprite_material *material,
                  struct index_range vertices);

#endif
