/* A bounding volume hierarchy, to find the few things among many that a line segment may meet. */
#ifndef BASE_BOX_TREE_H
#define BASE_BOX_TREE_H

#include "base/bounds.h"

/* Nodes lie in depth-first order, so a search needs no stack. */
struct box_node {
    box bounds;
    uint32_t item; /* in a leaf */
    uint32_t size; /* of the subtree, this node included; 1 for a leaf */
};

static inline size_t box_tree_size(uint32_t leaves) {
    return leaves > 0 ? (size_t)leaves * 2 - 1 : 0;
}

/* Builds in n log n time. It reorders `leaves`, whose `size` is ignored. */
void box_tree_build(struct box_node *leaves, uint32_t count, struct box_node *tree);

struct segment {
    vec3 from, span, inverse_span;
    float end; /* a share of `span`: 1 at first, and less once something nearer has been met */
};

struct segment segment_of(vec3 from, vec3 span);

bool segment_meets_box(struct segment segment, box bounds);
/* These give the share of the segment that lies before the meeting, or FLT_MAX for none. A triangle
 * is met from either side. `normal` is left zero if the segment starts inside the box. */
float segment_to_box(struct segment segment, box bounds, vec3 *normal);
float segment_to_triangle(struct segment segment, vec3 a, vec3 b, vec3 c);

/* The next leaf that the segment meets before its `end`, or NULL. Start with `*position` at 0. */
const struct box_node *box_tree_next(const struct box_node *tree, struct segment segment,
                                     uint32_t *position);

#endif
