#include "base/box_tree.h"

static float component(vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/* Those whose centres lie below the middle of the longest side go first. Returns how many. */
static uint32_t partition(struct box_node *leaves, uint32_t count) {
    box centers = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        centers = box_with_point(centers, box_center(leaves[i].bounds));
    vec3 half = box_half_size(centers);
    int axis = half.x >= max_float(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2;
    float middle = component(box_center(centers), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++)
        if (component(box_center(leaves[i].bounds), axis) < middle) {
            struct box_node other = leaves[low];
            leaves[low++] = leaves[i];
            leaves[i] = other;
        }
    return low;
}

void box_tree_build(struct box_node *leaves, uint32_t count, struct box_node *tree) {
    if (count <= 1) {
        if (count == 1)
            *tree = (struct box_node){leaves->bounds, leaves->item, 1};
        return;
    }
    /* No side gets less than an eighth, which bounds the depth. */
    uint32_t least = (count + 7) / 8;
    uint32_t low = partition(leaves, count);
    low = low < least ? least : low > count - least ? count - least : low;
    struct box_node *second = tree + 1 + box_tree_size(low);
    box_tree_build(leaves, low, tree + 1);
    box_tree_build(leaves + low, count - low, second);
    *tree = (struct box_node){box_union(tree[1].bounds, second->bounds), 0, count * 2 - 1};
}

static float reciprocal(float x) {
    return 1 / (fabsf(x) > 1e-20F ? x : 1e-20F);
}

struct segment segment_of(vec3 from, vec3 span) {
    return (struct segment){
        from, span, {reciprocal(span.x), reciprocal(span.y), reciprocal(span.z)}, 1};
}

static inline bool meets_box(const struct segment *segment, const box *bounds) {
    vec3 a = vec3_mul(vec3_sub(bounds->min, segment->from), segment->inverse_span);
    vec3 b = vec3_mul(vec3_sub(bounds->max, segment->from), segment->inverse_span);
    vec3 enter = vec3_min(a, b);
    vec3 leave = vec3_max(a, b);
    return max_float(max_float(enter.x, enter.y), max_float(enter.z, 0)) <=
           min_float(min_float(leave.x, leave.y), min_float(leave.z, segment->end));
}

bool segment_meets_box(struct segment segment, box bounds) {
    return meets_box(&segment, &bounds);
}

float segment_to_box(struct segment segment, box bounds, vec3 *normal) {
    *normal = (vec3){0};
    if (!meets_box(&segment, &bounds))
        return FLT_MAX;
    vec3 enter = vec3_min(vec3_mul(vec3_sub(bounds.min, segment.from), segment.inverse_span),
                          vec3_mul(vec3_sub(bounds.max, segment.from), segment.inverse_span));
    float last = max_float(enter.x, max_float(enter.y, enter.z));
    if (last < 0)
        return 0;
    if (last == enter.x)
        normal->x = -copysignf(1, segment.span.x);
    else if (last == enter.y)
        normal->y = -copysignf(1, segment.span.y);
    else
        normal->z = -copysignf(1, segment.span.z);
    return last;
}

/* Moller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection". */
float segment_to_triangle(struct segment segment, vec3 a, vec3 b, vec3 c) {
    vec3 ab = vec3_sub(b, a);
    vec3 ac = vec3_sub(c, a);
    vec3 across = vec3_cross(segment.span, ac);
    float determinant = vec3_dot(ab, across);
    if (determinant == 0)
        return FLT_MAX;
    vec3 offset = vec3_sub(segment.from, a);
    vec3 turned = vec3_cross(offset, ab);
    float u = vec3_dot(offset, across) / determinant;
    float v = vec3_dot(segment.span, turned) / determinant;
    float t = vec3_dot(ac, turned) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t < segment.end ? t : FLT_MAX;
}

const struct box_node *box_tree_next(const struct box_node *tree, struct segment segment,
                                     uint32_t *position) {
    while (*position < tree->size) {
        const struct box_node *node = &tree[*position];
        bool meets = meets_box(&segment, &node->bounds);
        *position += meets ? 1 : node->size;
        if (meets && node->size == 1)
            return node;
    }
    return NULL;
}
