/* Unlit triangles that are made anew for each pass: particles, ribbons, spheres and rings. They
 * are queued in any order, and join the sorted meshes' triangles in one pool. */
#ifndef RENDER_SPRITES_H
#define RENDER_SPRITES_H

#include "formats/w3d_mesh.h"
#include "render/frame.h"

struct sprite_vertex {
    vec3 position; /* in the world */
    vec2 uv;
    uint32_t color; /* by pack_color */
};

struct sprite_material {
    const struct texture *texture; /* may be NULL */
    struct w3d_shader shader;      /* stage 0, the blend and the tests count */
    bool culled;                   /* back faces are not drawn */
    bool unsorted;                 /* drawn in the order queued, straight after the opaque meshes */
};

/* Room for three vertices a triangle, to be filled before the next call. NULL after failing the
 * frame. One call for many triangles is cheaper than many calls. */
struct sprite_vertex *sprites_add(struct frame *frame, const struct sprite_material *material,
                                  uint32_t triangle_count);

/* Writes the triangles 0-1-2 and 0-2-3, and returns the place after them. */
static inline struct sprite_vertex *sprite_quad(struct sprite_vertex *to,
                                                const struct sprite_vertex corners[4]) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        to[i] = corners[order[i]];
    return to + 6;
}

#endif
