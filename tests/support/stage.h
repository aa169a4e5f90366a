/* A stage for tests that draw: assets, a renderer, a scene and a small view, all through the public
 * API. Devices and pipelines are slow to make, so one renderer serves a whole program and each test
 * finds everything else fresh. Whatever the GPU's debug layer says fails the test.
 *
 * If W3DR_PICTURES names a folder, each picture is saved there as TEST-NUMBER.png. */
#ifndef SUPPORT_STAGE_H
#define SUPPORT_STAGE_H

#include "forge/image_writer.h"
#include "forge/w3d_writer.h"
#include "support/check.h"

#include <w3dr/w3dr.h>

/* The camera stands at y = -STAGE_DISTANCE and sees 90 degrees, so that in the plane y = 0 a unit
 * is a pixel: the point (x, 0, z) is at pixel (32 + x, 32 - z). */
enum { STAGE_SIDE = 64, STAGE_MIDDLE = 32, STAGE_DISTANCE = 32 };

struct stage {
    struct recorder recorder; /* its diagnostics are this test's */
    w3dr_assets *assets;
    w3dr_renderer *renderer;
    w3dr_scene *scene; /* black and unlit */
    w3dr_view *view;
    w3dr_frame_desc frame; /* the classic look, with pixel centres at halves */

    uint32_t width, height;
    uint8_t *pixels; /* of the last frame; none on the null back end */
    w3dr_stats stats;

    const char *test;
    uint32_t pictures_drawn;
};

/* For tests/pictures, on the default back end; and for tests/unit, on the null one. */
#define OPEN_STAGE() stage_open(W3DR_BACKEND_DEFAULT, __func__)
#define OPEN_NULL_STAGE() stage_open(W3DR_BACKEND_NULL, __func__)
struct stage *stage_open(w3dr_backend backend, const char *test);
/* At the program's end. False if a debug layer complained, or the library leaked. */
bool stages_close(void);

/* Adds a file to the assets, and frees `file`. */
void stage_add_file(struct stage *stage, const char *name, struct bytes *file);
void stage_add_text(struct stage *stage, const char *name, const char *text);
/* A TGA file of these pixels, or of one colour, as by RGBA. */
void stage_add_texture(struct stage *stage, const char *name, uint32_t width, uint32_t height,
                       const uint32_t *pixels);
void stage_add_plain_texture(struct stage *stage, const char *name, uint32_t rgba);
/* Adds a file that holds only this mesh, whose name has no dot, and makes an object of it. */
w3dr_object stage_add_mesh(struct stage *stage, const struct forge_mesh *mesh);

w3dr_object stage_place(struct stage *stage, const char *model, vec3 position);
void stage_move(struct stage *stage, w3dr_object object, vec3 position);
w3dr_light stage_add_sun(struct stage *stage, vec3 direction, w3dr_color color);
/* Replaces the scene by an empty one. `desc` may be NULL. */
void stage_new_scene(struct stage *stage, const w3dr_scene_desc *desc);
void stage_resize(struct stage *stage, uint32_t width, uint32_t height);

/* Draws `frame`, and fills in `pixels` and `stats`. */
void stage_draw(struct stage *stage);

/* The same by submission. It opens a pass that is cleared to black, with the frame's camera and
 * settings, and white ambient light. */
w3dr_draw_list *stage_begin(struct stage *stage);
w3dr_pass_desc stage_pass(const struct stage *stage);
void stage_end(struct stage *stage);

struct pixel {
    int r, g, b, a;
};

struct pixel stage_pixel(const struct stage *stage, int x, int y);
/* The pixel in which the frame's camera sees a point of the world. */
struct pixel stage_pixel_at(const struct stage *stage, vec3 point);
/* How many pixels are not within 2 of this colour. */
uint32_t stage_count_other_than(const struct stage *stage, int r, int g, int b);
/* Equal for equal pictures. */
uint64_t stage_digest(const struct stage *stage);

/* Colours are from 0 to 255. Rasterisers round differently, hence the tolerance. */
#define assert_color_near(pixel, r, g, b, tolerance)                                               \
    check_color(pixel, r, g, b, tolerance, __FILE__, __LINE__)
#define assert_pixel(stage, x, y, r, g, b) assert_color_near(stage_pixel(stage, x, y), r, g, b, 2)
#define assert_middle(stage, r, g, b) assert_pixel(stage, STAGE_MIDDLE, STAGE_MIDDLE, r, g, b)
void check_color(struct pixel pixel, double r, double g, double b, double tolerance,
                 const char *file, int line);

#endif
