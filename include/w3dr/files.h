/* What an archive or a game's folder holds, for programs that show or unpack it. */
#ifndef W3DR_FILES_H
#define W3DR_FILES_H

#include <w3dr/base.h>

typedef enum w3dr_archive_format {
    W3DR_ARCHIVE_NONE,
    W3DR_ARCHIVE_BIG,
    W3DR_ARCHIVE_MIX
} w3dr_archive_format;

/* Goes by a file's first bytes, whatever its name, and reports nothing. */
W3DR_API w3dr_archive_format w3dr_archive_format_of(const char *path);

/* A file is `size` bytes, uncompressed, at `offset` in the file `path` on disk. */
typedef struct w3dr_entry {
    const char *name; /* UTF-8 with forward slashes, and neither absolute nor with ".." in it */
    const char *path; /* of its archive, or its own */
    w3dr_archive_format format; /* W3DR_ARCHIVE_NONE for a loose file */
    uint64_t offset, size;
    uint64_t reserved[4];
} w3dr_entry;

/* The entry lasts until it returns. Any result but W3DR_OK ends the listing, and is passed on. */
typedef w3dr_result (*w3dr_entry_visitor)(void *user, const w3dr_entry *entry);

/* Visits the entries of an archive in their own order, where the later of two with one name is the
 * one that counts. For a folder it visits by name the files that win, loose or in its archives.
 * `host` may be NULL. */
W3DR_API w3dr_result w3dr_list_files(const w3dr_host *host, const char *path,
                                     w3dr_entry_visitor visit, void *user);

#endif
