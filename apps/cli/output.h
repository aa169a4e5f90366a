/* Where outputs go: their names, and the comparison with older ones. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "common/picture.h"
#include "common/workspace.h"

enum { SAFE_NAME_SIZE = 200 };

/* Leaves no separator, no drive, no control character, and neither a hidden file nor "..". */
void make_name_safe(char name[SAFE_NAME_SIZE]);

/* Fills in {name}, which must be safe, and {frame}. */
w3dr_result expand_path(const struct host *host, const char *pattern, const char *name,
                        uint32_t frame, char path[PATH_SIZE]);

/* Whether a file on disk has exactly these contents. */
bool file_holds(const struct host *host, const char *path, const uint8_t *bytes, size_t size);

enum { DIFFERENCE_PATH_SIZE = PATH_SIZE + 16 };

/* "new.diff.png" for "new.png". */
void difference_path(const char *picture, char path[DIFFERENCE_PATH_SIZE]);

/* Reports a picture that differs from the one in `reference`, and writes one that shows where. */
w3dr_result compare_with_reference(const struct host *host, const struct picture *picture,
                                   const char *reference, const char *beside);

#endif
