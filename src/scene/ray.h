/* The original's test of whether a light shows: a ray that whatever stops projectiles blocks. */
#ifndef SCENE_RAY_H
#define SCENE_RAY_H

#include "base/array.h"
#include "base/box_tree.h"

/* The parts that block, as they stood when it was built. Zero is an empty index. */
struct ray_index {
    ARRAY(struct blocker) blockers;
    ARRAY(vec3) skin_corners;
    ARRAY(struct box_node) leaves, tree;
};

/* False when out of memory. */
bool ray_index_build(struct ray_index *index, w3dr_scene *scene);
bool ray_is_blocked(const struct ray_index *index, vec3 from, vec3 to);
void ray_index_free(const struct host *host, struct ray_index *index);

#endif
