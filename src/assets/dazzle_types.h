/* The dazzle types in force, from Dazzle.INI, from code or built in. */
#ifndef ASSETS_DAZZLE_TYPES_H
#define ASSETS_DAZZLE_TYPES_H

#include "assets/texture.h"
#include "resources/dazzle_type.h"

/* On first use this reads Dazzle.INI, or makes the built-in types. NULL when out of memory. */
const struct dazzle_types *dazzle_types_get(w3dr_assets *assets);

/* The index of a type, after dazzle_types_get. An unknown name gives 0, as in the game, and one
 * warning that names any near miss. */
uint32_t dazzle_type_index(w3dr_assets *assets, const char *name, const char *wanted_by);

w3dr_result dazzle_type_load_textures(w3dr_assets *assets, struct dazzle_type *type);

#endif
