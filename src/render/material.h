/* From a W3D material to a draw: its shader, state, textures and constants. */
#ifndef RENDER_MATERIAL_H
#define RENDER_MATERIAL_H

#include "render/meshes.h"
#include "resources/mapper.h"

/* It points into itself, so it must not be copied. The caller says what of the batch to draw. */
struct mesh_draw {
    struct gpu_draw draw;
    struct mesh_constants constants;
};

void material_prepare(struct frame *frame, const struct bucket *bucket, const struct batch *batch,
                      struct mesh_draw *mesh);
/* For the shadow map. False if the batch casts no shadow. */
bool material_prepare_caster(struct frame *frame, const struct bucket *bucket,
                             const struct batch *batch, struct mesh_draw *mesh);

struct gpu_state state_of_shader(const struct frame *frame, const struct w3d_shader *shader,
                                 bool two_sided);

/* How opacity takes a blend out of the picture. x is for its colour, and y for its alpha. */
struct fading {
    vec2 gone;              /* the grey and the alpha that change nothing */
    vec2 shares;            /* 1 for each that must move toward that */
    bool needs_alpha_blend; /* no such values exist, until the target's factor is 1 - alpha */
};

struct fading fading_of(const struct w3d_shader *shader);
vec3 fog_target(const struct frame *frame, enum fog_mode mode);

#endif
