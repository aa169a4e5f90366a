/* Turns W3D emitters, spheres and rings into flat triangles. They are made for each viewpoint,
 * corner for corner as the original makes them. */
#ifndef SCENE_EFFECTS_SUBMIT_H
#define SCENE_EFFECTS_SUBMIT_H

#include "draw/list.h"
#include "scene/effects/effects.h"

/* One effect from one viewpoint. */
struct effect_drawing {
    const w3dr_scene *scene;
    struct draw_list *list;
    uint32_t lod; /* of its object */
    const struct effect *effect;
    struct effect_place place;
    struct flat_material material;
    const struct viewpoint *from;
};

void submit_particles(const struct effect_drawing *drawing);
void submit_ribbons(const struct effect_drawing *drawing);
void submit_shape(const struct effect_drawing *drawing);

#endif
