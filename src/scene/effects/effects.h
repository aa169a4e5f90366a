/* The emitters, spheres and rings that are parts of a scene's objects. */
#ifndef SCENE_EFFECTS_EFFECTS_H
#define SCENE_EFFECTS_EFFECTS_H

#include "draw/flat.h"
#include "scene/effects/emitter.h"
#include "scene/scene.h"

struct effect {
    uint32_t part;
    const struct texture *texture; /* or NULL */
    uint64_t start_time;           /* when an emitter was made, or a shape last came into view */
    bool was_hidden;               /* a shape, at the last tick */
    struct emitter emitter;        /* zero for a shape */
};

struct effect_list {
    struct effect *items;
    uint32_t count;
};

struct effects {
    ARRAY(struct effect_list) by_object;
    uint32_t emitters_made;
    bool budget_reported;
};

static inline bool part_is_effect(const struct part *part) {
    return part->class_id == W3DR_CLASS_EMITTER || part->class_id == W3DR_CLASS_SPHERE ||
           part->class_id == W3DR_CLASS_RING;
}

/* NULL if it names none. The model holds it. */
w3dr_result effect_find_texture(w3dr_assets *assets, struct model *model, const struct part *part,
                                const struct texture **texture);
struct flat_material effect_material(const struct part *part, const struct texture *texture);

/* Where an object's effect is now, and whether it shows. */
struct effect_place {
    const struct part *part;
    transform world;
    bool shows;
};

struct effect_place effect_locate(w3dr_scene *scene, uint32_t object, uint32_t lod,
                                  const struct effect *effect);

/* How far a sphere or ring is through its keys. */
float shape_phase(const struct w3d_shape *shape, const struct effect *effect, uint64_t time);
/* Of a sphere about its origin that holds it. */
float shape_radius(const struct w3d_object *object, float phase);

#endif
