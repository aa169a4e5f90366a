/* What the files of the asset path define, read as the game looks each name up. Only names are
 * kept, so a list of a game's names can fill it as well as the game's files do. */
#ifndef INSPECT_CATALOG_H
#define INSPECT_CATALOG_H

#include "assets/assets.h"
#include "base/array.h"
#include "base/diagnostic.h"
#include "base/table.h"
#include "formats/game_ini_observer.h"
#include "formats/w3d.h"

enum definition_kind { DEFINES_OBJECT, DEFINES_SKELETON, DEFINES_ANIMATION, DEFINITION_KINDS };

/* What an INI file may call for in a model. A series is a bone, or NAME of NAME01. */
enum part_kind { PART_SUB_OBJECT, PART_BONE, PART_SERIES, PART_KINDS };

struct catalog_entry {
    enum definition_kind kind;
    const char *name;
    const char *skeleton;        /* of a model or an animation; or "" */
    ARRAY(const char *) members; /* the render objects of a model, or the bones of a skeleton */
    ARRAY(uint32_t) moved;       /* the bones that an animation has keys for */
    struct catalog_entry *next;  /* in its file */

    enum { UNVISITED, BEING_VISITED, VISITED } mark; /* for finding cycles */
    const struct catalog_entry *gathered_for;
    enum { PARTS_UNREAD, PARTS_KNOWN, PARTS_UNCERTAIN } knowledge;
    struct table parts[PART_KINDS];
};

struct catalog_file {
    bool exists, readable;
    const char *main_names[DEFINITION_KINDS]; /* the last of each kind, or NULL */
    struct table definitions[DEFINITION_KINDS];
    struct catalog_entry *first, *last;
    struct catalog_file *next;
};

/* The heading of a block in an INI file. */
struct catalog_block {
    const char *name, *file;
    uint32_t line;
};

/* Of struct catalog_block, the first of each name. */
struct block_index {
    struct table exact[GAME_REFERENCES], in_any_case[GAME_REFERENCES];
};

enum near_miss_kind { NEAR_MODEL_FILE, NEAR_TEXTURE_FILE, NEAR_MISS_KINDS };

/* What the files of the asset path were made for, as far as their names tell. */
enum catalog_game { UNKNOWN_GAME, GENERALS, LATER_GAME };

struct catalog {
    w3dr_assets *assets;
    struct arena arena;
    w3dr_result failure; /* stays once memory has run out */

    struct table files; /* of struct catalog_file, by a name such as "tank.w3d" */
    struct catalog_file *all_files;
    struct block_index blocks;
    struct table listed_textures;        /* that only a list of names has, by base name */
    struct table stems[NEAR_MISS_KINDS]; /* from "tank" to "tank.w3d" */
    bool names_listed, blocks_listed;
    enum catalog_game game;
};

enum { CATALOG_NAME_SIZE = 256 };

/* catalog.c. What gives a pointer to something new gives NULL when out of memory. */

/* Gives `succeeded`, and takes false for a lack of memory. */
static inline bool catalog_had_room(struct catalog *catalog, bool succeeded) {
    if (!succeeded)
        catalog->failure = W3DR_ERROR_MEMORY;
    return succeeded;
}

/* Gives "" when out of memory. */
const char *catalog_keep(struct catalog *catalog, const char *text);

/* The file that the game opens for a name that it does not know yet. */
void catalog_file_name(enum definition_kind kind, const char *name, char file[CATALOG_NAME_SIZE]);
/* Neither reports a fault of the file. */
struct catalog_file *catalog_open(struct catalog *catalog, const char *name);
struct catalog_file *catalog_describe(struct catalog *catalog, const struct w3d_file *parsed);
/* An empty one. With a name, catalog_open gives it from now on. */
struct catalog_file *catalog_add_file(struct catalog *catalog, const char *name);
/* Also NULL if the file has it already, since the first of a name wins. */
struct catalog_entry *catalog_define(struct catalog *catalog, struct catalog_file *file,
                                     enum definition_kind kind, const char *name);
void catalog_add_member(struct catalog *catalog, struct catalog_entry *entry, const char *name);

/* Seeks it in `near`, which may be NULL, and then in its own file. NULL if it is missing. */
struct catalog_entry *catalog_find(struct catalog *catalog, const struct catalog_file *near,
                                   enum definition_kind kind, const char *name);
/* NULL if the model has none, or either is missing. */
const struct catalog_entry *catalog_skeleton_of(struct catalog *catalog, enum definition_kind kind,
                                                const char *name);
/* A table for each part_kind; or NULL if the model, or something that it is made of, is missing. */
const struct table *catalog_parts(struct catalog *catalog, const char *name);

/* Notes a path of the game, for the two below. */
void catalog_note_path(struct catalog *catalog, const char *path);
enum catalog_game catalog_game(struct catalog *catalog);
/* The file that was probably meant, or NULL. */
const char *catalog_near_file(struct catalog *catalog, enum near_miss_kind kind, const char *name);

void catalog_free(struct catalog *catalog);

/* catalog_blocks.c */

enum ini_standing { INI_OF_GAME, INI_OF_MAP, INI_NEVER_READ, INI_ELSEWHERE };
/* What the game does with an INI file, by where it lies. */
enum ini_standing ini_standing_of(const char *path);

const char *block_keyword(enum game_reference kind);
/* GAME_REFERENCES if nothing that is checked refers to such a block. */
enum game_reference block_kind_of(const char *keyword);

/* `file` must outlive the index. */
void block_index_add(struct catalog *catalog, struct block_index *index, enum game_reference kind,
                     const char *name, const char *file, uint32_t line);
void block_index_add_file(struct catalog *catalog, struct block_index *index,
                          const struct file *file);
/* As in the game, letter case counts, but not for images. */
const struct catalog_block *block_index_find(const struct block_index *index,
                                             enum game_reference kind, const char *name);
void block_index_free(const struct host *host, struct block_index *index);

/* Those of all the INI files that the game reads. */
const struct block_index *catalog_blocks(struct catalog *catalog);

/* name_lists.c */

w3dr_result catalog_write_names(struct catalog *catalog, const char *path);
w3dr_result catalog_read_names(struct catalog *catalog, const char *path);

#endif
