/* Poses. None is stored with its object: a pose is worked out when it is wanted, into arrays that
 * stay in the processor's cache from one object to the next. */
#ifndef SCENE_POSE_H
#define SCENE_POSE_H

#include "assets/model.h"
#include "base/array.h"

/* It lasts until another object's is asked for, or the scene changes. */
struct pose {
    const transform *pivots; /* in model space */
    const bool *hidden;      /* by bone; NULL if none is */
};

struct pose_cache {
    ARRAY(transform) pivots; /* these have room for every model in the scene */
    ARRAY(bool) hidden;
    ARRAY(float) reaches;
    bool holds_pose, is_whole;
    uint32_t object;
    uint64_t time;
    struct pose pose;
};

struct pose object_pose(w3dr_scene *scene, uint32_t object);
/* Quicker: only the model's `carriers` are right in it. */
struct pose object_pose_of_parts(w3dr_scene *scene, uint32_t object);

static inline bool pose_hides(struct pose pose, const struct part *part) {
    return pose.hidden && pose.hidden[part->bone];
}

/* Whether anything hides the part or its object, at the level given. */
bool object_part_shows(const w3dr_scene *scene, uint32_t object, uint32_t part, uint32_t lod,
                       struct pose pose);

/* A sphere in model space that holds the object through all that it plays. */
struct sphere object_reach(w3dr_scene *scene, uint32_t object);

bool pose_cache_reserve(const struct host *host, struct pose_cache *cache, uint32_t pivot_count);
void pose_cache_free(const struct host *host, struct pose_cache *cache);

#endif
