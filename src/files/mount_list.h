/* The folders and archives of the search path, in order, and the rule that picks among their files.
 * Indexing is the slow part, so the indexes live in a pool that outlasts changes to the order. */
#ifndef FILES_MOUNT_LIST_H
#define FILES_MOUNT_LIST_H

#include "files/mount.h"

#include <w3dr/assets.h>

/* Start with `{.host = host}`. */
struct mount_list {
    const struct host *host;
    struct table pool; /* of struct pooled_mount, by reach and root */
    ARRAY(struct mount *) order;

    /* See w3dr_assets_focus. What lies around that file is asked just before its holder. */
    struct {
        const struct mount *holder;
        struct mount *around[2];
        bool holder_is_last_resort;
        char archive_folder[FILE_PATH_SIZE]; /* of an archived file, with its slash */
    } focus;
};

struct mounted_file {
    struct mount_entry *entry; /* NULL if there is none */
    const struct mount *mount;
    bool is_stray;  /* another spelling of the name, found in a better place, should win */
    bool is_beside; /* the file that asks, which settles any rivalry */
};

void mount_list_free(struct mount_list *list);
w3dr_result mount_list_add(struct mount_list *list, const w3dr_path *path);
/* On failure the old order stays. */
w3dr_result mount_list_replace(struct mount_list *list, const w3dr_path *paths, uint32_t count);
/* `path` is a loose file's; or it is NULL, and `archived` may say what else is in focus. */
w3dr_result mount_list_focus(struct mount_list *list, const char *path,
                             struct mounted_file archived);
/* Indexes again what has changed on disk. */
w3dr_result mount_list_refresh(struct mount_list *list);

/* `key` is from file_name_key. */
struct mounted_file mount_list_find(struct mount_list *list, const char *key);
/* A loose file of any folder, in any letter case. `*entry` is NULL if there is none. */
w3dr_result mount_list_find_in_folder(struct mount_list *list, const char *folder, const char *key,
                                      struct mount_entry **entry);

/* Steps through the mounts in the order in which they are asked. Start with `*position` at 0. */
struct mount *mount_list_next(const struct mount_list *list, uint32_t *position);
/* False for one that only the focus has brought in. */
bool mount_list_has(const struct mount_list *list, const struct mount *mount);

#endif
