/* Resources from memory, for the stage. Their handles last until the program ends. */
#ifndef SUPPORT_MADE_H
#define SUPPORT_MADE_H

#include "support/props.h"

static inline w3dr_transform at(float x, float y, float z) {
    return w3dr_transform_at((vec3){x, y, z}, 0);
}

/* Of these texels, as by RGBA, with the nearest one sampled. */
w3dr_texture make_texture(struct stage *stage, uint32_t width, uint32_t height,
                          const uint32_t *texels);
w3dr_material make_material(struct stage *stage, w3dr_material_desc desc);
w3dr_material make_glow(struct stage *stage, vec3 color);

/* A square about the origin that faces the stage's camera. Its corners begin at the top left, and
 * run counter-clockwise. */
void square_corners(float half_size, w3dr_mesh_vertex corners[4]);
w3dr_model make_square(struct stage *stage, float half_size, w3dr_material material);

void draw_model_at(w3dr_draw_list *list, w3dr_model model, float x, float y, float z);
/* The same square as flat triangles. */
void draw_flat_square(w3dr_draw_list *list, vec3 center, float half_size, uint32_t rgba,
                      w3dr_shading shading);
/* Fills a rectangle of pixels by `desc`, whose vertices are not read. */
void draw_box_2d(w3dr_draw_list *list, w3dr_rectangle area, uint32_t rgba, w3dr_2d_desc desc);

#endif
