/* Where a ray meets a posed model. A part is first placed in the world, which a caller with many
 * rays may keep, and then each ray is taken into that part's own space. */
#ifndef RESOURCES_RAY_H
#define RESOURCES_RAY_H

#include "resources/pose.h"

#include <w3dr/rays.h>

struct placed_part {
    const struct part *part;
    uint32_t index; /* in its model */
    bool hidden;    /* by its file or the application */
    transform world;
    box bounds;            /* in the world */
    uint32_t first_corner; /* of a skin, whose vertices are kept as posed, in its model's space */
};

struct placed_parts {
    ARRAY(struct placed_part) parts;
    ARRAY(vec3) skin_corners;
};

/* Adds the solid parts of the finest level that no bone hides. `hidden` is a set of parts, or NULL.
 * `collisions` are the bits of a w3dr_ray. False when out of memory. */
bool place_parts(const struct host *host, struct placed_parts *placed, const struct model *model,
                 const transform *world, struct pose pose, const uint32_t *hidden,
                 uint32_t collisions);
void placed_parts_free(const struct host *host, struct placed_parts *placed);

/* A ray on its way. Each hit shortens it. */
struct cast {
    const w3dr_ray *ray;
    struct segment segment;
    w3dr_result result; /* W3DR_ERROR_NOT_FOUND until it hits */
    w3dr_hit hit;
};

/* Refuses a ray that is not sound, and a null `hit`. */
w3dr_result cast_begin(const struct host *host, const w3dr_ray *ray, const w3dr_hit *hit,
                       struct cast *cast);
/* True if it hit one of these, nearer than before. */
bool cast_at_parts(struct cast *cast, const struct placed_parts *placed, struct range parts);

static inline w3dr_result cast_end(const struct cast *cast, w3dr_hit *hit) {
    if (cast->result == W3DR_OK)
        *hit = cast->hit;
    return cast->result;
}

#endif
