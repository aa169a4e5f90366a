/* Rays through a scene. A tree of the objects' bounds finds the few that a ray may meet, and only
 * those are posed, once for all the rays that come before the scene next changes. */
#ifndef SCENE_RAY_H
#define SCENE_RAY_H

#include "resources/ray.h"

/* Zero is an empty one. */
struct ray_index {
    ARRAY(struct ray_target) targets;
    ARRAY(struct box_node) leaves, tree;
    struct placed_parts placed;
};

/* Before scene_blocks_light, once the objects are updated. False if nothing can block. */
w3dr_result scene_find_blockers(w3dr_scene *scene, bool *any);
/* The original's test of whether a light shows: whatever stops projectiles blocks it. */
w3dr_result scene_blocks_light(w3dr_scene *scene, vec3 eye, vec3 light, bool *blocks);

void ray_index_free(const struct host *host, struct ray_index *index);

#endif
