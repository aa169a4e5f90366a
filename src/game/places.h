/* The few ways in which the game's rules make transforms. */
#ifndef GAME_PLACES_H
#define GAME_PLACES_H

#include "scene/scene.h"

#define AXIS_X ((vec3){1, 0, 0})
#define AXIS_Y ((vec3){0, 1, 0})
#define AXIS_Z ((vec3){0, 0, 1})

static inline transform transform_at(vec3 origin) {
    return transform_of_axes(AXIS_X, AXIS_Y, AXIS_Z, origin);
}

/* With +x along `ahead`, and +y level. */
static inline transform transform_facing(vec3 origin, vec3 ahead) {
    ahead = vec3_normalize(ahead);
    if (vec3_is_zero(ahead) || !vec3_is_finite(ahead))
        return transform_at(origin);
    vec3 left = vec3_normalize(vec3_cross(AXIS_Z, ahead));
    left = vec3_is_zero(left) ? AXIS_Y : left;
    return transform_of_axes(ahead, left, vec3_cross(ahead, left), origin);
}

static inline transform moved_to(transform place, vec3 origin) {
    return transform_of_axes(transform_column(&place, 0), transform_column(&place, 1),
                             transform_column(&place, 2), origin);
}

/* About one of its own axes, by radians. */
static inline transform turned(transform place, vec3 axis, float angle) {
    transform turn = transform_of_pose((vec3){0, 0, 0},
                                       vec4_of(vec3_scale(axis, sinf(angle / 2)), cosf(angle / 2)));
    return transform_multiply(&place, &turn);
}

static inline transform unscaled(transform place) {
    return transform_of_axes(vec3_normalize(transform_column(&place, 0)),
                             vec3_normalize(transform_column(&place, 1)),
                             vec3_normalize(transform_column(&place, 2)), transform_origin(&place));
}

/* Counter-clockwise from the world's x, in radians. */
static inline float heading_of(const transform *place) {
    return atan2f(place->m[1][0], place->m[0][0]);
}

/* As posed now, and without the object's scale. A bone that is not there is the origin. */
static inline transform bone_in_world(w3dr_scene *scene, w3dr_object object, uint32_t bone) {
    if (bone >= scene->objects.placements.items[object.index].model->bone_count)
        return unscaled(object_world(&scene->objects, object.index));
    return unscaled(object_to_world(&scene->objects, object.index,
                                    &object_pose(scene, object.index).pivots[bone]));
}

static inline bool same_object(w3dr_object a, w3dr_object b) {
    return a.index == b.index && a.generation == b.generation;
}

#endif
