/* The poses of objects. None is stored with its object: the latest one that was wanted is kept. */
#ifndef SCENE_POSE_H
#define SCENE_POSE_H

#include "resources/pose.h"

struct pose_cache {
    struct pose_buffer buffer; /* it has room for every model in the scene */
    bool holds_pose, is_whole;
    uint32_t object;
    uint64_t time;
    struct pose pose;
};

void object_posture(const w3dr_scene *scene, uint32_t object, struct posture *posture);

/* It lasts until another object's is asked for, or the scene changes. */
struct pose object_pose(w3dr_scene *scene, uint32_t object);
/* Quicker: only the model's `used_pivots` are right in it. */
struct pose object_pose_of_parts(w3dr_scene *scene, uint32_t object);

/* Whether nothing hides the part or its object, at the level given. */
bool object_part_shows(const w3dr_scene *scene, uint32_t object, uint32_t part, uint32_t lod,
                       struct pose pose);

#endif
