/* The indexes of BIG and MIX archives. The files in them are read in place. */
#ifndef FILES_ARCHIVE_H
#define FILES_ARCHIVE_H

#include "base/host.h"

enum archive_format { ARCHIVE_NONE, ARCHIVE_BIG, ARCHIVE_MIX };

struct archive_entry {
    const char *name; /* with forward slashes; lasts until the visitor returns */
    uint32_t offset, size;
    enum archive_format format;
};

typedef w3dr_result (*archive_visitor)(void *user, const struct archive_entry *entry);

/* By the extension. */
bool is_archive_name(const char *name);
/* By the first bytes. Reports nothing. */
enum archive_format archive_format_of(const char *path);

/* Visits the entries in the archive's order. One that lies outside the file, or whose name would
 * lead out of a folder, is left out with a warning. */
w3dr_result archive_list(const struct host *host, const char *path, archive_visitor visit,
                         void *user);

#endif
