/* The pool of shapes that are drawn from back to front: the triangles of sorted meshes, and flat
 * triangles and sprites; or else whole faded instances.
 *
 * In strict depth order the materials would alternate, at a draw for every few shapes. But order
 * matters only where shapes overlap. So they are taken from far to near, and each joins the
 * earliest run of its material that comes no sooner than anything already placed on its part of the
 * screen. A run is one draw, which keeps its shapes in the order in which they joined. */
#ifndef RENDER_SORTED_H
#define RENDER_SORTED_H

#include "render/meshes.h"
#include "render/overlap_grid.h"

/* Shapes that can share a draw. */
struct sorted_group {
    const struct bucket *bucket; /* NULL for flat ones */
    const struct batch *batch;
    uint32_t flat_material;
    bool keeps_apart;  /* its shapes share no run where they overlap */
    uint32_t last_run; /* counted from 1 */
};

struct sorted_shape {
    uint32_t group;  /* and later, its run */
    uint32_t record; /* of a mesh's instance */
    uint32_t index;  /* among its batch's triangles, or of its first point */
    struct cell_rectangle cells;
};

struct sorted_run {
    uint32_t group, previous; /* the group's run before this, counted from 1 */
    struct range shapes;
};

struct sorted_pool {
    /* From the world to cells of the grid, before perspective; and to the depth. */
    transform to_grid;
    vec2 cells_a_unit;
    vec3 forward;
    bool orthographic;
    uint64_t round; /* rises when it is emptied */

    ARRAY(struct sorted_group) groups;
    ARRAY(struct stamped) flat_groups; /* by flat material */
    ARRAY(struct sorted_shape) shapes;
    ARRAY(uint64_t) order; /* a depth key in the high half, and a shape in the low */
    ARRAY(struct sorted_run) runs;
    struct overlap_grid grid;
    struct gpu_buffer *triangle_stream, *point_stream;
};

void sorted_begin(struct frame *frame, const struct viewpoint *from);
/* Makes room for that many more shapes. False after failing the frame. */
bool sorted_reserve(struct frame *frame, size_t count);
/* `bounds` is round the mean of its corners. One that is out of sight is dropped. */
void sorted_add(struct sorted_pool *pool, struct sphere bounds, uint32_t group, uint32_t record,
                uint32_t index);
/* Gives each shape its run, and each run its count. Returns `order` from far to near, which lasts
 * as scratch does; or NULL if there is nothing to draw. */
const uint64_t *sorted_arrange(struct frame *frame);
/* Arranges triangles and sprites, and draws them. */
void sorted_draw(struct frame *frame);
void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool);

#endif
