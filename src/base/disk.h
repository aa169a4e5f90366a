/* The operating system's files, by UTF-8 paths on POSIX and Windows alike. */
#ifndef BASE_DISK_H
#define BASE_DISK_H

#include "base/host.h"

enum { DISK_PATH_SIZE = 1024 };

#ifdef _WIN32
#define DISK_SEPARATOR '\\' /* as well as the slash */
#else
#define DISK_SEPARATOR '/'
#endif

/* DISK_OTHER is a device, a pipe or a socket: reading one might never end, so none is read. */
enum disk_kind { DISK_ABSENT, DISK_FILE, DISK_FOLDER, DISK_OTHER };

struct disk_status {
    enum disk_kind kind; /* of what a link leads to */
    uint64_t size;
    uint64_t stamp; /* changes when the file, or a folder's list of names, does; 0 if absent */
};

struct disk_status disk_status(const char *path);

/* Reads a whole file, within the limit `file_bytes`. `*bytes` ends in an extra zero byte; give it
 * to memory_free. Every failure is reported, an absent file as W3DR_ERROR_NOT_FOUND. */
w3dr_result disk_read(const struct host *host, const char *path, uint8_t **bytes, size_t *size);
/* Reads exactly `size` bytes from `offset`. */
w3dr_result disk_read_part(const struct host *host, const char *path, uint64_t offset, void *bytes,
                           size_t size);

/* False while another program has the file locked, for one. Reports nothing. */
bool disk_can_read(const char *path);

struct disk_entry {
    const char *name; /* lasts until the visitor returns */
    enum disk_kind kind;
    bool is_link;
};

/* Visits what a folder holds, in no set order, until the visitor gives anything but W3DR_OK. A
 * folder that cannot be opened gives W3DR_ERROR_IO and no diagnostic. */
typedef w3dr_result (*disk_visitor)(void *user, const struct disk_entry *entry);
w3dr_result disk_list(const char *folder, disk_visitor visit, void *user);

/* The absolute form of a path that exists, with forward slashes. False if there is none. */
bool disk_full_path(const char *path, char full[DISK_PATH_SIZE]);

/* Two numbers that are the same for every path and link to one file. False if there is none. */
bool disk_identity(const char *path, uint64_t identity[2]);

/* Refuses a file that is marked read-only, which a rename would replace all the same. Every write
 * below checks this itself; a caller with many outputs asks before it writes the first. */
w3dr_result disk_check_writable(const struct host *host, const char *path);

/* Makes the folders that lead to `file`. */
w3dr_result disk_make_folders_for(const struct host *host, const char *file);

/* Writes a file whole or not at all: after a full disk or an interrupt, the old one is still there.
 * It keeps the old one's permissions, and writes through a link. A device or a pipe, such as
 * /dev/stdout, is simply written to. */
w3dr_result disk_write(const struct host *host, const char *path, const void *bytes, size_t size);

/* The same in steps, for a file that another program writes. The draft is a hidden name beside
 * `path`, with the same extension. A commit that fails removes the draft. */
w3dr_result disk_draft_path(const struct host *host, const char *path, char draft[DISK_PATH_SIZE]);
w3dr_result disk_patch_draft(const struct host *host, const char *draft, uint64_t offset,
                             uint8_t byte);
w3dr_result disk_commit(const struct host *host, const char *draft, const char *path);
void disk_remove(const char *file);

#endif
