/* Dazzle.INI: the types of dazzles and lens flares. */
#ifndef FORMATS_DAZZLE_INI_H
#define FORMATS_DAZZLE_INI_H

#include "base/arena.h"

#include <w3dr/dazzle_edit.h>

/* In the order of the file's two lists. */
struct dazzle_ini {
    struct arena arena;
    w3dr_dazzle_type *types;
    w3dr_lensflare *lensflares;
    uint32_t type_count, lensflare_count;
};

/* On failure there is nothing to free; otherwise free the arena. */
w3dr_result dazzle_ini_parse(const struct host *host, const char *file, const uint8_t *bytes,
                             size_t size, struct dazzle_ini *parsed);

/* For what a host gives: its names end, its numbers are finite, and its flares are few enough. */
bool dazzle_type_is_sound(const w3dr_dazzle_type *type);
bool lensflare_is_sound(const w3dr_lensflare *flare);

/* Warns if the type's beam can never face the camera. */
void dazzle_check_beam(const struct host *host, const char *file, uint32_t line,
                       const w3dr_dazzle_type *type);

#endif
