/* One folder or archive of the search path, indexed. Names are only ever looked up in the index,
 * never joined to a path, which is why none can lead outside. */
#ifndef FILES_MOUNT_H
#define FILES_MOUNT_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

enum mount_reach {
    MOUNT_WHOLE,       /* an archive, or a folder with all that lies under it */
    MOUNT_TOP_FILES,   /* not the folders in it */
    MOUNT_GAME_FOLDERS /* its files, and Art, Data and Maps */
};

struct mount_entry {
    const char *name; /* from the mount's root, with forward slashes */
    const char *path; /* on disk: of the file, or of its archive */
    bool archived, in_mix;
    uint32_t offset, size;
};

/* A folder or an archive whose change would outdate the index. */
struct mount_witness {
    const char *path;
    uint64_t stamp;
};

struct mount {
    struct arena arena;
    const char *root;
    enum mount_reach reach;
    bool is_folder, has_art;
    struct table by_name, by_base_name; /* of struct mount_entry */
    ARRAY(struct mount_witness) witnesses;
};

/* On failure there is nothing to free. */
w3dr_result mount_open(const struct host *host, const char *root, enum mount_reach reach,
                       struct mount *mount);
void mount_free(struct mount *mount);
bool mount_is_outdated(const struct mount *mount);

/* A bare name is sought where the game would, and then anywhere. NULL if it is not here. */
const struct mount_entry *mount_find(const struct mount *mount, const char *name);
/* The mount is laid out as a game, and this lies where the game would not seek a bare name. */
bool mount_is_stray(const struct mount *mount, const struct mount_entry *entry);
/* All of `by_name` in the order of the names, in the mount's arena. NULL when out of memory. */
const struct mount_entry **mount_sorted_entries(struct mount *mount);

#endif
