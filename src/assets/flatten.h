/* Turns a render object, and all that it names, into one list of pivots and one of parts. */
#ifndef ASSETS_FLATTEN_H
#define ASSETS_FLATTEN_H

#include "assets/library.h"

struct flat_model {
    ARRAY(struct pivot) pivots;
    ARRAY(struct part) parts; /* a part of the finest level has a `last_lod` of UINT32_MAX */
    const char *hierarchy;
    uint32_t bone_count;
    const struct w3d_composite *levels; /* whose levels are the model's; or NULL */
};

/* The arrays are the caller's to free, also after a failure. */
w3dr_result flatten(w3dr_assets *assets, struct build *build, struct definition *definition,
                    struct flat_model *flat);

w3dr_class class_of(const struct w3d_object *object);

#endif
