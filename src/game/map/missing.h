/* Gathers what a map asks for and the assets lack, to be told in one warning. Without the game a
 * map misses hundreds of things, and they all have the same cure. */
#ifndef GAME_MAP_MISSING_H
#define GAME_MAP_MISSING_H

#include "assets/assets.h"
#include "base/arena.h"
#include "base/table.h"

enum { MISSING_KINDS = 12, MISSING_EXAMPLES = 2 };

struct missing_kind {
    const char *plural;
    struct table names;
    const char *examples[MISSING_EXAMPLES];
};

struct missing {
    w3dr_assets *assets;
    struct arena arena;
    struct missing_kind kinds[MISSING_KINDS];
    uint32_t kind_count;
    bool out_of_memory;
};

/* From now on, assets_note_missing adds to `missing`. */
void missing_begin(struct missing *missing, w3dr_assets *assets);
/* Reports anything that was missing, unless `file` is NULL. */
w3dr_result missing_end(struct missing *missing, const char *file);

#endif
