/* One folder or archive of the search path, indexed. Names are only ever looked up in the index,
 * never joined to a path, which is why none can lead outside. */
#ifndef FILES_MOUNT_H
#define FILES_MOUNT_H

#include "base/arena.h"
#include "base/array.h"
#include "base/disk.h"
#include "base/table.h"
#include "files/names.h"

#include <w3dr/files.h>

/* How much of a folder is indexed, from the widest to the narrowest. */
enum mount_reach {
    MOUNT_WHOLE_WITH_LINKS,    /* all that lies under it, and wherever its links lead */
    MOUNT_WHOLE,               /* from here on, a link out leads only to a game's file */
    MOUNT_GAME_FILES,          /* what under it is a game's file */
    MOUNT_TOP_AND_GAME_PLACES, /* its own files, and the next */
    MOUNT_GAME_PLACES,         /* a game's files, where a game with this root would look */
    MOUNT_TOP_FILES            /* its own files, and not what its archives hold */
};

struct mount_entry {
    const char *name; /* from the mount's root, as file_name_normalize gives it */
    const char *path; /* on disk: of the file, or of its archive */
    bool archived, in_mix;
    uint32_t offset, size;
    bool was_reported;               /* its rival, or that it is withheld */
    const struct mount_entry *rival; /* has this base name, and no rule says which one is meant */
};

/* A folder or an archive whose change would outdate the index. */
struct mount_witness {
    const char *path;
    uint64_t stamp;
    bool was_locked;
};

struct mount {
    struct arena arena;
    const char *root, *real_root; /* as given; and in full, with links resolved */
    enum mount_reach reach;
    bool is_folder, has_art, has_generals, has_zero_hour;
    /* Of struct mount_entry, by file_name_key. The second has textures as "folder/base" too. */
    struct table by_name, by_base_name;
    struct table withheld;    /* by base name: links to files that may be private, for a warning */
    struct table sub_folders; /* paths by name, of an input's own folder */
    ARRAY(struct mount_witness) witnesses;
};

/* On failure there is nothing to free. */
w3dr_result mount_open(const struct host *host, const char *root, enum mount_reach reach,
                       struct mount *mount);
void mount_free(struct mount *mount);
w3dr_result mount_add_witness(struct mount *mount, const char *path);
bool mount_is_outdated(const struct mount *mount);

/* A bare name is sought where the game would, and then anywhere. NULL if it is not here. */
struct mount_entry *mount_find(const struct mount *mount, const char *key);
/* Whether it lies where no game would seek a bare name. */
bool mount_entry_is_astray(const struct mount_entry *entry);
/* All of `by_name` in the order of the names, in the mount's arena. NULL when out of memory. */
const struct mount_entry **mount_sorted_entries(struct mount *mount);

#endif
