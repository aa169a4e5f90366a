/* The ground of a pass, and what lies on it for this frame alone: decals, tracks and waves. */
#ifndef DRAW_GROUND_H
#define DRAW_GROUND_H

#include "draw/mirror_mask.h"
#include "resources/ground.h"

struct draw_list;

/* A rectangle of a texture, laid on the terrain. */
struct decal {
    vec2 center;
    vec2 u_axis, v_axis; /* texture coordinates gained by a step of one unit in the world */
    vec2 uv;             /* at the centre */
    vec2 reach;          /* half the sides of its bounding box */
    float lowest;        /* it lies no lower than this: on a bridge, the deck */
    bool only_without_sun_shadows;
};

enum decal_kind {
    DECAL_SCORCH, /* lit, and under bridges and tracks */
    DECAL_SHADOW, /* multiplies all of that */
    /* These two come last, unlit and unshrouded. */
    DECAL_BLENDED,
    DECAL_ADDED
};

struct decal_batch {
    enum decal_kind kind;
    struct ground_surface surface;
    struct range decals;
    vec4 tint; /* multiplies the texture */
};

struct pass_ground {
    const struct ground *ground; /* or NULL */
    struct range decal_batches;
    struct range tracks, waves; /* parts of the list's `strips` */
    bool hides_rivers;
    /* One level of water is mirrored: that of the water which fills most of the picture. */
    bool has_mirror;
    float mirror_level;
    struct viewpoint mirror;
    struct mirror_mask mirror_mask;
};

/* Water this near to the mirror's level shows its picture too. */
#define MIRROR_TOLERANCE 2.5F

/* For what is in the frustum: false if that is the mirror's, and no water shows it. */
static inline bool ground_lets_see(const struct pass_ground *ground, const struct viewpoint *from,
                                   struct sphere sphere) {
    return from->kind != VIEW_IN_MIRROR || mirror_mask_meets(&ground->mirror_mask, from, &sphere);
}

struct ground_store {
    ARRAY(struct decal) decals;
    ARRAY(struct decal_batch) decal_batches;
    struct ground_mesh strips;
    ARRAY(float) water_shares;
};

/* At most once a pass, and before the calls below. */
void list_set_ground(struct draw_list *list, const struct ground *ground);
/* False after failing the list. */
bool list_begin_decals(struct draw_list *list, enum decal_kind kind, struct ground_surface surface,
                       vec4 tint);
/* One that is out of sight is dropped. */
void list_add_decal(struct draw_list *list, const struct decal *decal);

void ground_store_clear(struct ground_store *store);
void ground_store_free(const struct host *host, struct ground_store *store);

#endif
