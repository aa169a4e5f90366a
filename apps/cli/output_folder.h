/* A folder that is filled under names from a stranger's archive. No name leads out of it, and the
 * tree comes out the same on every system: letter case is ignored, as Windows and the games do, and
 * what Windows cannot store is respelled. */
#ifndef CLI_OUTPUT_FOLDER_H
#define CLI_OUTPUT_FOLDER_H

#include "base/arena.h"
#include "base/disk.h"
#include "base/table.h"

struct output_folder {
    struct arena arena;
    struct folder_item *root;
    struct table items; /* by path: what is on disk, and what has been placed */
    char real_root[DISK_PATH_SIZE];
};

/* It need not exist. Close it either way; a zero one may be closed. */
w3dr_result output_folder_open(const struct host *host, const char *path,
                               struct output_folder *folder);
void output_folder_close(struct output_folder *folder);

/* The path on disk for a name such as "Art/W3D/tank.w3d", which is given out once. It lasts until
 * the folder is closed. Nothing is written. */
w3dr_result output_folder_place(struct output_folder *folder, const char *name, const char **path);

#endif
