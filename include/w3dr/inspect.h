/* What a file holds, for tools that show it. Nothing here needs a renderer. Since 1.1.
 *
 * A `file` is a path on disk, or else a name in the asset path. */
#ifndef W3DR_INSPECT_H
#define W3DR_INSPECT_H

#include <w3dr/definitions.h>

typedef enum w3dr_fact_type {
    W3DR_FACT_TEXT,
    W3DR_FACT_COUNT,
    W3DR_FACT_SWITCH, /* `count` is 0 or 1 */
    W3DR_FACT_NUMBER, /* `vector.x` */
    W3DR_FACT_VECTOR,
    W3DR_FACT_LIST, /* begins the list `key`, which may stay empty */
    W3DR_FACT_ROW   /* begins an item of that list, which is made of the facts that follow */
} w3dr_fact_type;

/* Facts come in order, as the events of a JSON object would, and have the keys that
 * `w3dr info --json` prints. Later releases may add keys. */
typedef struct w3dr_fact {
    w3dr_fact_type type;
    bool in_list;     /* it belongs to the latest list */
    const char *key;  /* empty for a row, and for a list's plain item */
    const char *text; /* as in the file, so it may hold any bytes; never NULL */
    uint64_t count;
    w3dr_vec3 vector;
    uint64_t reserved[4];
} w3dr_fact;

/* The fact lasts until it returns. It must not call back into the library. */
typedef void (*w3dr_fact_visitor)(void *user, const w3dr_fact *fact);

/* Describes a W3D file, a map, a texture or a Dazzle.INI. A W3D file and dazzle types are also
 * loaded into the assets; the fact "model" names the object that such a file shows. */
W3DR_API w3dr_result w3dr_inspect_file(w3dr_assets *assets, const char *file,
                                       w3dr_fact_visitor visit, void *user);

/* Lists an archive's entries, or the files that win in a folder, loose or in its archives. `path`
 * is on disk, and need not be in the asset path. */
W3DR_API w3dr_result w3dr_inspect_collection(w3dr_assets *assets, const char *path,
                                             w3dr_fact_visitor visit, void *user);

/* Describes a block of the game's INI files. An unknown name gives W3DR_ERROR_NOT_FOUND, with no
 * diagnostic. */
W3DR_API w3dr_result w3dr_inspect_definition(w3dr_assets *assets, w3dr_definition_kind kind,
                                             const char *name, w3dr_fact_visitor visit, void *user);

typedef struct w3dr_chunk_dump_desc {
    /* Gets printable ASCII, with no line end. */
    void (*write_line)(void *user, const char *line);
    void *user;
    bool full; /* list vertices, triangles and keys, in place of their count and checksum */
    uint64_t reserved[4];
} w3dr_chunk_dump_desc;

/* Writes a W3D file's chunks as text, one field a line, with no offsets: a change to the file
 * changes only the lines that it touches. It shows what is stored, even of a file that cannot be
 * loaded; a chunk that does not fit is shown as that, and is an error once the rest is written. */
W3DR_API w3dr_result w3dr_inspect_chunks(w3dr_assets *assets, const char *file,
                                         const w3dr_chunk_dump_desc *desc);

#endif
