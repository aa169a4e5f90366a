/* The indexes of BIG and MIX archives. The files in them are read in place. */
#ifndef FILES_ARCHIVE_H
#define FILES_ARCHIVE_H

#include "base/host.h"

#include <w3dr/files.h>

/* By the extension. */
bool is_archive_name(const char *name);

/* Visits the entries in the archive's order. One that lies outside the file, or whose name would
 * lead out of a folder, is left out with a warning. */
w3dr_result archive_list(const struct host *host, const char *path, w3dr_entry_visitor visit,
                         void *user);

#endif
