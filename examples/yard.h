/* What both embedding examples draw. The host draws a wall; w3dr draws a model and two dazzles,
 * half of which the wall hides; then the host draws a banner, which passes behind the model. */
#ifndef EXAMPLES_YARD_H
#define EXAMPLES_YARD_H

#include <w3dr/w3dr.h>

enum { WIDTH = 320, HEIGHT = 240 };
enum { WALL = 0, BANNER = 4, QUAD_VERTICES = 4 }; /* each is a triangle strip */

struct host_vertex {
    float clip[4], color[4];
};

struct yard {
    w3dr_assets *assets;
    w3dr_scene *scene;
    w3dr_camera camera;
    struct host_vertex vertices[2 * QUAD_VERTICES];
};

extern const float sky_color[4];

/* Ends the program unless `done`. */
void require(bool done, const char *what);
#define W3DR(call) require((call) == W3DR_OK, #call)

struct yard yard_open(const char *model_file);
/* Has w3dr draw the scene over what the targets hold. */
void yard_draw(const struct yard *yard, w3dr_view *view, const w3dr_target *target);
void yard_close(struct yard *yard);

void save_picture(const char *path, const uint8_t *rgba, size_t row_bytes);

#endif
