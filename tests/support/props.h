/* Things that many tests put on the stage. */
#ifndef SUPPORT_PROPS_H
#define SUPPORT_PROPS_H

#include "support/stage.h"

#define BLACK ((vec3){0, 0, 0})
#define WHITE ((vec3){1, 1, 1})
#define RED ((vec3){1, 0, 0})
#define GREEN ((vec3){0, 1, 0})
#define BLUE ((vec3){0, 0, 1})
#define ORIGIN ((vec3){0, 0, 0})

#define assert_shows(stage, x, y, z, r, g, b)                                                      \
    assert_color_near(stage_pixel_at(stage, (vec3){x, y, z}), r, g, b, 2)

/* A square that faces the stage's camera and glows in a colour. */
struct forge_mesh glowing_panel(const char *name, vec3 center, float half_size, vec3 color);

/* The model ARM. Its red SHOULDER is on bone 1, at the origin. Bone 2 is 16 along x, with the green
 * HAND, and 8 above that the blue skin SLEEVE. Both animations have frames 0 to 4, ten a second:
 * SWING turns bone 1 from +x to +z, and SLIDE moves it by -4 along x a frame. */
void add_arm(struct stage *stage);

/* Sets a type of solid squares that shines all round: on the stage, a red glare of 127 that is 8
 * pixels wide in a green halo of 63 that is 16 wide. It fades from 100 to 200. */
w3dr_dazzle_type add_lamp_type(struct stage *stage, const char *name);
w3dr_object place_dazzle(struct stage *stage, const char *type, vec3 position);
void set_dazzle_options(struct stage *stage, w3dr_dazzle_options options);

/* A small panel, and the colour that its middle must have. */
struct swatch {
    const char *what;
    struct {
        double r, g, b;
    } wanted;
    struct forge_pass pass;
    uint32_t vertex_color;
    const struct forge_pass *second_pass;
};

/* Lays out up to 16 swatches in the plane y = 0, and returns their objects in `objects`, which may
 * be NULL. */
void place_swatches(struct stage *stage, const struct swatch *swatches, uint32_t count,
                    w3dr_object *objects);
/* Draws, and checks each. */
void check_swatches(struct stage *stage, const struct swatch *swatches, uint32_t count);

#endif
