/* Finds what is broken or missing in a mod's files, and tells the assets' host. It asks whether the
 * game would find a thing, which is stricter than whether w3dr can draw it, and it loads nothing to
 * draw: of a file that is only referred to, it keeps just the names. */
#ifndef INSPECT_CHECKER_H
#define INSPECT_CHECKER_H

#include "inspect/catalog.h"

/* Start with `{.catalog.assets = assets}`. It is good until the asset path changes. */
struct checker {
    struct catalog catalog;
    uint32_t files_checked;
    bool in_collection; /* whose textures are checked as its members */

    const char *file;     /* the one in hand */
    struct arena scratch; /* lasts as long as that file */
    struct table asked;   /* what it has referred to already */
    w3dr_result failure;
};

/* Whether its extension is that of a W3D file, a map, shore waves, an INI file or a texture. */
bool is_checked_name(const char *name);

/* These give W3DR_OK whatever they find, unless memory runs out. Other files are passed over. */
w3dr_result check_file(struct checker *checker, const char *name, enum name_origin origin);
/* The file that the game opens for a model of this name. */
w3dr_result check_name(struct checker *checker, const char *name);
/* All such files in a folder or archive, which must be first in the asset path. */
w3dr_result check_collection(struct checker *checker, const char *path);
void checker_free(struct checker *checker);

/* Between the files of this module. */

static inline const struct host *checker_host(const struct checker *checker) {
    return &checker->catalog.assets->host;
}

/* Says whether a step succeeded, and remembers if memory ran out. */
bool checker_passed(struct checker *checker, w3dr_result result);
/* True the first time that the file in hand asks about this name. */
bool checker_first_mention(struct checker *checker, const char *kind, const char *name);

/* `reader` is told if it cannot be decoded. */
void check_texture(struct checker *checker, const struct file *file, const struct host *reader);
void check_w3d(struct checker *checker, const struct file *file);
void check_map(struct checker *checker, const struct file *file, const char *name,
               enum name_origin origin);

/* Each warns if the game would not find the thing. `user` says who names it, or is NULL. */
void need_texture(struct checker *checker, const char *name, uint32_t line, const char *user);
void need_terrain_texture(struct checker *checker, const char *name, uint32_t line);
const struct catalog_entry *need_definition(struct checker *checker, enum definition_kind kind,
                                            enum diagnostic diagnostic, const char *name,
                                            uint32_t line, const char *user);

#endif
