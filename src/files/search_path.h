/* A name in, bytes out: from the application, memory, folders and archives, in the game's order and
 * in any letter case. No name, whatever it holds, leads outside what was added. */
#ifndef FILES_SEARCH_PATH_H
#define FILES_SEARCH_PATH_H

#include "base/host.h"
#include "files/names.h"

#include <w3dr/assets.h>

struct search_path;

struct file {
    uint8_t *bytes; /* followed by a zero byte, so that text can be read in place */
    size_t size;
    uint64_t stamp;            /* never 0; changes when the file does, or another takes its place */
    bool on_disk;              /* `path` can be opened as it is */
    char path[FILE_PATH_SIZE]; /* to show to a person; "archive.big:Art/W3D/x.w3d" in an archive */
};

/* Who chose a name. Only the user may name a path on disk. */
enum name_origin { NAMED_BY_FILE, NAMED_BY_USER };

/* `desc` gives the application's file system, and may be NULL. */
w3dr_result search_path_create(const struct host *host, const w3dr_assets_desc *desc,
                               struct search_path **search);
/* A way into the same search path for another thread, which may only stamp and read. It reports to
 * `host`. The owner's thread makes and destroys it. */
w3dr_result search_path_create_guest(struct search_path *search, const struct host *host,
                                     struct search_path **guest);
void search_path_destroy(struct search_path *search);
/* Forgets every path, and the files from memory. */
void search_path_clear(struct search_path *search);
/* These do what the public calls of like names say. */
w3dr_result search_path_add(struct search_path *search, const char *path);
w3dr_result search_path_add_surroundings(struct search_path *search, const char *file);
w3dr_result search_path_set(struct search_path *search, const w3dr_path *paths, uint32_t count);
w3dr_result search_path_focus(struct search_path *search, const char *name);
void search_path_remove_memory(struct search_path *search, const char *name);
w3dr_result search_path_add_memory(struct search_path *search, const char *name, const void *bytes,
                                   size_t size);

/* `name` is bare, as "tank.w3d", or a path in the game, as "Art/Terrain/Sand.tga". An absent file
 * gives W3DR_ERROR_NOT_FOUND with no diagnostic, since only the caller knows what that means. */
w3dr_result search_path_read(struct search_path *search, const char *name, enum name_origin origin,
                             struct file *file);
/* Reads the file `sibling` in the folder of the one that `name` leads to, as a map's map.ini. */
w3dr_result search_path_read_beside(struct search_path *search, const char *name,
                                    enum name_origin origin, const char *sibling,
                                    struct file *file);
void file_free(const struct host *host, struct file *file);

/* The stamp that reading would give, or 0 if the file is absent. A file that could not be read gets
 * a new one from the refresh that finds it readable, so no caller has to think of locks. */
uint64_t search_path_stamp(struct search_path *search, const char *name, enum name_origin origin);
uint64_t search_path_stamp_beside(struct search_path *search, const char *name,
                                  enum name_origin origin, const char *sibling);
/* Whether a bare name leads to a folder that the game would not search, within a game or a mod. */
bool search_path_is_stray(struct search_path *search, const char *name);
/* Notices files that have come or gone since the paths were added. */
w3dr_result search_path_refresh(struct search_path *search);

/* Visits, sorted and once each, the names that end in `extension` and lie under `folder`, which is
 * a path in the game such as "Data/INI/Object", or "" for all. The visitor may read files. */
w3dr_result search_path_list(struct search_path *search, const char *folder, const char *extension,
                             w3dr_name_visitor visit, void *user);

#endif
