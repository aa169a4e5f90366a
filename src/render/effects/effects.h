/* Turns W3D emitters, spheres and rings into sprites. */
#ifndef RENDER_EFFECTS_EFFECTS_H
#define RENDER_EFFECTS_EFFECTS_H

#include "render/sprites.h"
#include "scene/effects/effects.h"

/* One effect in one pass. */
struct effect_drawing {
    struct frame *frame;
    const struct viewpoint *from;
    uint32_t lod; /* of its object */
    const struct effect *effect;
    struct effect_place place;
    struct sprite_material material;
};

void queue_particles(const struct effect_drawing *drawing);
void queue_ribbons(const struct effect_drawing *drawing);
void queue_shape(const struct effect_drawing *drawing);

#endif
