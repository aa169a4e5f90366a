/* The dazzle types in force, from Dazzle.INI, from code or built in. */
#ifndef ASSETS_DAZZLE_TYPES_H
#define ASSETS_DAZZLE_TYPES_H

#include "assets/texture.h"

#include <w3dr/dazzle.h>

/* A type, with what it names looked up. Every number is finite. */
struct dazzle_type {
    w3dr_dazzle_type keys;
    const w3dr_lensflare *lensflare; /* or NULL */
    /* NULL until dazzle_type_load_textures; then generated sprites stand in for absent ones. */
    struct texture *halo_texture, *glare_texture, *flare_texture;
    bool has_flare_atlas; /* a generated sprite is used whole, whatever the flares' UVs say */
    bool has_own_glare;
};

struct dazzle_types {
    struct dazzle_type *items;
    uint32_t count;  /* at least 1 */
    uint64_t serial; /* changes with any type; indices and pointers last until it does */
};

/* On first use this reads Dazzle.INI, or makes the built-in types. NULL when out of memory. */
const struct dazzle_types *dazzle_types_get(w3dr_assets *assets);

/* The index of a type, after dazzle_types_get. An unknown name gives 0, as in the game, and one
 * warning that names any near miss. */
uint32_t dazzle_type_index(w3dr_assets *assets, const char *name, const char *wanted_by);

w3dr_result dazzle_type_load_textures(w3dr_assets *assets, struct dazzle_type *type);

#endif
