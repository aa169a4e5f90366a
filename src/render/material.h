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

/* Whether any pass of the class's meshes that have several is beyond the shader of one stage. */
bool material_passes_need_full_shader(const struct frame *frame, const struct mesh_class *class);

/* What a batch is in the shadow map. Of a solid one only the triangles matter. */
enum casting { CASTS_NOTHING, CASTS_SOLID, CASTS_BY_MATERIAL };

enum casting material_casting(const struct batch *batch);
void material_prepare_caster(struct frame *frame, const struct bucket *bucket,
                             const struct batch *batch, struct mesh_draw *mesh);

bool material_takes_shroud(const struct frame *frame, uint32_t traits,
                           const struct material *material);

struct gpu_state state_of_shader(const struct w3d_shader *shader, bool two_sided, bool wireframe);

vec3 fog_target(const struct frame *frame, enum fog_mode mode);

#endif
