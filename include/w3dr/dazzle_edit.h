/* For an editor of dazzle types: the keys of Dazzle.INI, and saving that file. Since 1.1. */
#ifndef W3DR_DAZZLE_EDIT_H
#define W3DR_DAZZLE_EDIT_H

#include <w3dr/dazzle.h>

#define W3DR_MAX_FLARES 256

typedef enum w3dr_dazzle_value {
    W3DR_DAZZLE_NAME,    /* char[W3DR_NAME_SIZE] */
    W3DR_DAZZLE_NUMBERS, /* `count` floats */
    W3DR_DAZZLE_SWITCH   /* bool */
} w3dr_dazzle_value;

/* A key of the file, and the field that holds its value. */
typedef struct w3dr_dazzle_key {
    const char *name;
    w3dr_dazzle_value kind;
    uint32_t count; /* 0 but for numbers */
    size_t offset;
} w3dr_dazzle_key;

/* The keys of w3dr_dazzle_type; and those of w3dr_flare, to which the file adds the flare's number.
 * Each list ends with a null name. */
W3DR_API const w3dr_dazzle_key *w3dr_dazzle_type_keys(void);
W3DR_API const w3dr_dazzle_key *w3dr_flare_keys(void);

/* Whether two types, or two flares, agree in one key; and to make them agree. */
W3DR_API bool w3dr_dazzle_key_same(const w3dr_dazzle_key *key, const void *a, const void *b);
W3DR_API void w3dr_dazzle_key_copy(const w3dr_dazzle_key *key, void *to, const void *from);

/* A type, a lens flare, or both. Without its state before the edit, all of its keys are written. */
typedef struct w3dr_dazzle_change {
    const w3dr_dazzle_type *type, *type_before;
    const w3dr_lensflare *lensflare, *lensflare_before;
    uint64_t reserved[4];
} w3dr_dazzle_change;

/* Applies the changes to the file on disk as it is now, and replaces it in one step. Only edited
 * values change: comments, order, spacing and line ends stay. The sections, keys and list entries
 * that it lacks are added, and an absent file is made. The assets only lend their host. */
W3DR_API w3dr_result w3dr_dazzle_save(w3dr_assets *assets, const char *path,
                                      const w3dr_dazzle_change *changes, uint32_t count);

#endif
