/* What of an object a camera should attend to.
 *
 * Animators put a prop out of sight by moving its bone far away, most often under the ground. To
 * frame all that is drawn would then leave the model a speck. So an object's pieces, which are its
 * rigid parts and each bone's share of a skin, are gathered into groups that lie close together.
 * The group that is largest and nearest to the origin is the body, and the others are parked,
 * unless they look like more of the same model. */
#ifndef SCENE_SUBJECT_H
#define SCENE_SUBJECT_H

#include "resources/pose.h"

/* In model space, the box round what shows of an object in this pose, without what is parked. */
box object_subject_bounds(w3dr_scene *scene, uint32_t object, struct pose pose);

#endif
