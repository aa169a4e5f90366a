/* Animations by name. */
#ifndef ASSETS_ANIMATION_H
#define ASSETS_ANIMATION_H

#include "assets/assets.h"

/* Finds "HIERARCHY.NAME", loading it if need be. An unknown name gives W3DR_ERROR_NOT_FOUND with no
 * diagnostic; `holder` then gets an empty animation, whose serial changes if the name turns up. */
w3dr_result animation_find(w3dr_assets *assets, struct holdings *holder, const char *name,
                           const struct animation **found);
/* The same, and reports an unknown name. */
w3dr_result animation_require(w3dr_assets *assets, const char *name,
                              const struct animation **found);

#endif
