/* Flat things: unlit triangles and sprites that are made anew for each frame. A triangle is three
 * points and a sprite is one, which the GPU turns to face each viewpoint. */
#ifndef DRAW_FLAT_H
#define DRAW_FLAT_H

#include "base/key_index.h"
#include "draw/camera.h"
#include "flat_constants.h"
#include "resources/material.h"

struct draw_list;

struct flat_material {
    const struct texture *texture; /* may be NULL */
    struct w3d_shader shader;      /* stage 0, the blend and the tests count */
    uint8_t form;                  /* FLAT_TRIANGLES, or a kind of sprite */
    bool culled;                   /* back faces are not drawn */
    bool sorted, no_fog;
    uint16_t atlas_side; /* of sprites; 0 means 1 */
};

/* Points with one material, in the order given. */
struct flat_span {
    struct range points;
    uint32_t material;
    uint32_t seen_by; /* a bit for each viewpoint_kind */
};

struct flat_store {
    ARRAY(struct flat_point) points;
    ARRAY(struct flat_span) spans;
    ARRAY(struct flat_material) materials; /* no two are equal */
    struct key_index material_index;
    bool span_is_open; /* no flush has come since the last one */
    uint64_t triangles_in_pass;
};

static inline uint32_t flat_points_a_shape(const struct flat_material *material) {
    return material->form == FLAT_TRIANGLES ? 3 : 1;
}

static inline struct flat_point flat_corner(vec3 position, vec2 uv, uint32_t color) {
    return (struct flat_point){position, color, uv};
}

/* `size` is its side. `angle` turns it counter-clockwise. */
static inline struct flat_point flat_sprite(vec3 position, float size, float angle,
                                            uint32_t color) {
    return (struct flat_point){position, color, {size, angle}};
}

struct flat_material flat_material_of(const w3dr_shading *shading, const struct texture *texture);

/* Room for that many triangles or sprites, to be filled before the next call. They are for one
 * viewpoint, or with NULL for all. NULL after failing the list. */
struct flat_point *list_add_flat(struct draw_list *list, const struct viewpoint *only_for,
                                 const struct flat_material *material, uint32_t count);

/* Writes the triangles 0-1-2 and 0-2-3, and returns the place after them. */
static inline struct flat_point *flat_quad(struct flat_point *to,
                                           const struct flat_point corners[4]) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        to[i] = corners[order[i]];
    return to + 6;
}

void flat_store_clear(struct flat_store *store);
void flat_store_free(const struct host *host, struct flat_store *store);

#endif
