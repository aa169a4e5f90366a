/* A camera's matrices. It looks along its -Z axis, with +X to the right and +Y up. */
#ifndef SCENE_CAMERA_H
#define SCENE_CAMERA_H

#include "base/vector.h"

#include <w3dr/scene.h>

w3dr_camera camera_with_defaults(const w3dr_camera *camera);
/* These take a camera with its defaults. */
bool camera_is_sound(const w3dr_camera *camera);
transform camera_view(const w3dr_camera *camera);
mat4 camera_projection(const w3dr_camera *camera, float aspect);

#endif
