/* The types of dazzles, which hold all of their looks. render/dazzles.h tells how they are drawn.
 */
#ifndef RESOURCES_DAZZLE_TYPE_H
#define RESOURCES_DAZZLE_TYPE_H

#include "dazzle_math.h"
#include "resources/texture.h"

#include <w3dr/dazzle.h>

#define DAZZLE_UNTINTED ((w3dr_dazzle_tint){{1, 1, 1}, {1, 1, 1}, 1, 1})

/* A type, with what it names looked up. Every number is finite. */
struct dazzle_type {
    w3dr_dazzle_type keys;
    const w3dr_lensflare *lensflare; /* or NULL */
    /* NULL until the type is first used; then generated sprites stand in for absent ones. */
    struct texture *halo_texture, *glare_texture, *flare_texture;
    bool has_flare_atlas; /* a generated sprite is used whole, whatever the flares' UVs say */
    bool has_own_glare;
};

struct dazzle_types {
    struct dazzle_type *items;
    uint32_t count;  /* at least 1 */
    uint64_t serial; /* changes with any type; indices and pointers last until it does */
};

struct dazzle_curve dazzle_curve_of(const w3dr_dazzle_type *type);

static inline bool dazzle_tint_is_sound(const w3dr_dazzle_tint *tint) {
    return vec3_is_finite(vec3_of_color(tint->glare)) &&
           vec3_is_finite(vec3_of_color(tint->halo)) && isfinite(tint->scale) &&
           isfinite(tint->lensflare);
}

/* It starts in its on phase. */
bool dazzle_is_on(const w3dr_dazzle_type *type, uint64_t age_ms);

/* The square of the distance at which it has faded out. */
static inline float dazzle_reach_squared(const w3dr_dazzle_type *type) {
    return type->fades ? type->fadeout_end * fabsf(type->fadeout_end) : FLT_MAX;
}

#endif
