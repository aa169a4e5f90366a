/* The names of files, in one spelling. The games' tools write Windows-1252 and backslashes, disks
 * and people write UTF-8, and Windows ignores the case of accented letters too. */
#ifndef FILES_NAMES_H
#define FILES_NAMES_H

#include <stdbool.h>

enum { FILE_PATH_SIZE = 1024 };

/* To UTF-8 with forward slashes. */
void file_name_normalize(const char *name, char normal[FILE_PATH_SIZE]);
/* The same, with small accented letters, as the key of a table that ignores only ASCII case. */
void file_name_key(const char *name, char key[FILE_PATH_SIZE]);

#endif
