/* Dazzle.INI: the types of dazzles and lens flares. */
#ifndef FORMATS_DAZZLE_INI_H
#define FORMATS_DAZZLE_INI_H

#include "base/arena.h"

#include <w3dr/dazzle.h>

enum dazzle_value { DAZZLE_NAME, DAZZLE_NUMBER, DAZZLE_VECTOR, DAZZLE_RECTANGLE, DAZZLE_SWITCH };

struct dazzle_key {
    const char *name;
    enum dazzle_value kind;
    size_t offset;
};

/* The fields of w3dr_dazzle_type, and of w3dr_flare, whose keys end in the flare's number. Each
 * ends with a null name. */
extern const struct dazzle_key dazzle_keys[], flare_keys[];

static inline uint32_t dazzle_key_floats(const struct dazzle_key *key) {
    return key->kind == DAZZLE_RECTANGLE ? 4
           : key->kind == DAZZLE_VECTOR  ? 3
                                         : key->kind == DAZZLE_NUMBER;
}

enum { MAX_FLARES = 256 };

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

/* Warns if the type's beam can never face the camera. */
void dazzle_check_beam(const struct host *host, const char *file, uint32_t line,
                       const w3dr_dazzle_type *type);

#endif
