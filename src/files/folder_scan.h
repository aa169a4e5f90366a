/* Walks a folder on disk for a mount, and decides which of its files are within the mount's reach.
 * This is the one place where a file is let in or kept out. A file that is reached through a link
 * is judged by where it really lies, so a launcher's links work and a stranger's show nothing. */
#ifndef FILES_FOLDER_SCAN_H
#define FILES_FOLDER_SCAN_H

#include "files/mount.h"

struct found_file {
    const char *path; /* the mount's root, a slash and the name; in the mount's arena */
    bool is_withheld; /* see mount.withheld */
};

struct found_files {
    ARRAY(struct found_file) files; /* in the games' order; free it either way */
};

/* Also fills in the mount's witnesses and sub-folders. */
w3dr_result folder_scan(const struct host *host, struct mount *mount, struct found_files *found);

/* The folder of Generals that lies beside this one of Zero Hour, as a full path. */
bool find_generals_beside(const char *zero_hour, char generals[DISK_PATH_SIZE]);

#endif
