/* Models by name. Each call loads one if need be. Where a name is unknown, `holder` gets an empty
 * model, whose serial changes if the name turns up. */
#ifndef ASSETS_MODEL_H
#define ASSETS_MODEL_H

#include "assets/library.h"

/* An unknown name gives W3DR_ERROR_NOT_FOUND with no diagnostic. */
w3dr_result model_find(w3dr_assets *assets, struct holdings *holder, const char *name,
                       struct model **model);
/* The same, and reports an unknown name. */
w3dr_result model_require(w3dr_assets *assets, struct holdings *holder, const char *name,
                          struct model **model);
/* The first mesh of a model as the game draws trees, with `texture` for its material. */
w3dr_result model_find_tree(w3dr_assets *assets, struct holdings *holder, const char *name,
                            const char *texture, struct model **model);
/* A lone dazzle. */
w3dr_result model_find_dazzle(w3dr_assets *assets, const char *type, struct model **model);

/* Brings each part's `dazzle_type` up to date with the types in force. */
w3dr_result model_find_dazzle_types(w3dr_assets *assets, struct model *model);

/* What a file says of a part. Not for a model from memory. */
static inline const struct definition *part_definition(const struct part *part) {
    return part->definition;
}

#endif
