/* Dazzles as the scene sees them. render/dazzles.c tells how they are drawn. */
#ifndef SCENE_DAZZLE_H
#define SCENE_DAZZLE_H

#include "dazzle_math.h"

#include <w3dr/dazzle.h>

#define DAZZLE_UNTINTED ((w3dr_dazzle_tint){{1, 1, 1}, {1, 1, 1}, 1, 1})

struct dazzle_curve dazzle_curve_of(const w3dr_dazzle_type *type);

/* It starts in its on phase. */
bool dazzle_is_on(const w3dr_dazzle_type *type, uint64_t age_ms);

#endif
