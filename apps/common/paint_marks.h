/* Paints a map's marks over a finished picture. */
#ifndef COMMON_PAINT_MARKS_H
#define COMMON_PAINT_MARKS_H

#include "common/picture.h"

#include <w3dr/scene.h>

/* `camera` is the one that it was drawn with. */
w3dr_result paint_marks(w3dr_scene *scene, const w3dr_camera *camera, struct picture *picture);

#endif
