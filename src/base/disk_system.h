/* The part of disk.h that each operating system does in its own way. Failures set errno. */
#ifndef BASE_DISK_SYSTEM_H
#define BASE_DISK_SYSTEM_H

#include "base/disk.h"

#include <stdio.h>

FILE *system_open(const char *path, bool for_writing);
bool system_seek(FILE *file, uint64_t offset);
void system_make_folder(const char *path);
/* In one step, keeping the permissions of what it replaces. */
bool system_replace(const char *draft, const char *path);
/* Returns when the bytes are on the disk. */
bool system_flush(FILE *file);
unsigned long system_process_id(void);

#endif
