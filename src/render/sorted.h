/* The pool of shapes that are drawn from back to front: the triangles of sorted meshes, and flat
 * triangles and sprites; or else whole faded instances.
 *
 * In strict depth order the materials would alternate, at a draw for every few shapes. Two things
 * prevent that. Most materials can share a draw with others: see mixes.h. And order matters only
 * where shapes overlap. So they are taken from far to near, and each joins the earliest run that
 * can draw it and comes no sooner than anything already placed on its part of the screen. A run is
 * one draw, which keeps its shapes in the order in which they joined. */
#ifndef RENDER_SORTED_H
#define RENDER_SORTED_H

#include "render/meshes.h"
#include "render/overlap_grid.h"

/* The shapes of one material. */
struct sorted_group {
    const struct bucket *bucket; /* NULL for flat ones */
    const struct batch *batch;
    uint32_t flat_material;
    bool keeps_apart; /* its shapes share no run where they overlap */
    bool has_sprites;
    uint32_t mix;   /* counted from 1, or 0 if it has none */
    uint64_t image; /* one bit, which tells its texture from the others of its mix */
};

struct shape_id {
    uint32_t group;
    uint32_t record; /* of a mesh's instance */
    uint32_t index;  /* among its batch's triangles, or of its first point */
};

struct sorted_shape {
    struct shape_id id;
    struct cell_rectangle cells;
};

/* Shapes stay where they are. These are sorted, and are half the size. */
struct sorted_place {
    uint32_t shape;
    union {
        uint32_t key; /* the lowest is the farthest */
        uint32_t run; /* once they are in order */
    };
};

/* The runs of one group, or of one mix. Both count from 1. */
struct run_series {
    uint32_t first, last;
};

struct sorted_run {
    uint32_t series; /* a group; or from their number on, a mix */
    struct range shapes;
    uint32_t sprite_count, image_count;
    uint64_t images;
};

struct sorted_pool {
    /* The columns of a matrix. It takes a point of the world to its cell before perspective, its
     * depth, and what perspective divides by. */
    vec4 to_grid[4];
    vec2 disc_reach, sphere_reach; /* the cells that a radius of 1 takes at a depth of 1 */
    vec3 forward;
    bool orthographic;
    float pixels_a_cell;
    uint64_t round; /* rises when it is emptied */

    ARRAY(struct sorted_group) groups;
    ARRAY(struct stamped) flat_groups; /* by flat material */
    ARRAY(struct sorted_shape) shapes;
    ARRAY(struct sorted_place) places; /* one for each shape, and as many again to sort into */
    struct sorted_place *order;        /* the half that is sorted */
    ARRAY(struct run_series) series;   /* of each group, and then of each mix */
    ARRAY(struct sorted_run) runs;
    struct overlap_load load;
    struct overlap_grid grid;
    struct gpu_buffer *triangle_stream, *point_stream;
};

static inline bool run_is_mixed(const struct sorted_pool *pool, const struct sorted_run *run) {
    return run->series >= pool->groups.count;
}

/* For a walk in order of depth, which jumps about among the shapes. */
static inline const struct sorted_shape *sorted_shape_at(const struct sorted_pool *pool,
                                                         uint32_t at) {
    enum { AHEAD = 16 };
    const struct sorted_shape *shapes = pool->shapes.items;
    prefetch_bytes(&shapes[pool->order[MIN(at + AHEAD, pool->shapes.count - 1)].shape], 1);
    return &shapes[pool->order[at].shape];
}

void sorted_begin(struct frame *frame, const struct viewpoint *from);
/* Makes room for that many more shapes. False after failing the frame. */
bool sorted_reserve(struct frame *frame, size_t count);

/* These drop a shape that is out of sight. `bounds` is round the mean of its corners. */
void sorted_add(struct sorted_pool *pool, struct sphere bounds, struct shape_id id);
/* Many at once: `first` names the first, and the index of the others follows from it. */
void sorted_add_rigid(struct sorted_pool *pool, const transform *world,
                      const struct sort_shape *triangles, uint32_t count, struct shape_id first);
void sorted_add_flat(struct sorted_pool *pool, uint32_t form, const struct flat_point *points,
                     uint32_t count, struct shape_id first);

/* Puts the shapes in order from far to near. False if there is nothing to draw. */
bool sorted_arrange(struct frame *frame);
/* Then gives each shape its run, and each run its counts. False if that takes more than
 * `most_runs`, and after failing the frame. */
bool sorted_find_runs(struct frame *frame, uint32_t mix_count, uint32_t most_runs);
/* Arranges triangles and sprites, and draws them. */
void sorted_draw(struct frame *frame);
void sorted_pool_free(const struct host *host, struct gpu *gpu, struct sorted_pool *pool);

#endif
