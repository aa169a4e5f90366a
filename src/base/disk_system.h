/* The part of disk.h that each operating system does in its own way. Failures set errno. */
#ifndef BASE_DISK_SYSTEM_H
#define BASE_DISK_SYSTEM_H

#include "base/disk.h"

#include <stdio.h>

enum open_mode { OPEN_TO_READ, OPEN_TO_REPLACE, OPEN_TO_PATCH };

FILE *system_open(const char *path, enum open_mode mode);
bool system_is_read_only(const char *path);
bool system_seek(FILE *file, uint64_t offset);
void system_make_folder(const char *path);
/* In one step, keeping the permissions of what it replaces. */
bool system_replace(const char *draft, const char *path);
/* Returns when the bytes are on the disk. */
bool system_flush(FILE *file);
unsigned long system_process_id(void);

#endif
