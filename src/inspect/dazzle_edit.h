/* Writes edited dazzle types back into a Dazzle.INI. Only values that were edited change: comments,
 * order, spacing and line ends stay. The viewer's C++ includes this. */
#ifndef INSPECT_DAZZLE_EDIT_H
#define INSPECT_DAZZLE_EDIT_H

#include "formats/dazzle_ini.h"

/* Whether two structs agree in one key. */
bool dazzle_key_same(const struct dazzle_key *key, const void *a, const void *b);
void dazzle_key_copy(const struct dazzle_key *key, void *to, const void *from);

/* A type, a lens flare, or both. Without its state before the edit, all of its keys are written. */
struct dazzle_change {
    const w3dr_dazzle_type *type, *type_before;
    const w3dr_lensflare *lensflare, *lensflare_before;
};

/* Applies the changes to the file as it is now, adding the sections, keys and list entries that it
 * lacks, and replaces it in one step. An absent file is made. */
w3dr_result dazzle_edit_save(const struct host *host, const char *path,
                             const struct dazzle_change *changes, uint32_t count);

#endif
