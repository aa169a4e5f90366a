/* Writes BIG and MIX archives. */
#ifndef FORGE_ARCHIVE_WRITER_H
#define FORGE_ARCHIVE_WRITER_H

#include "forge/bytes.h"

struct forge_member {
    const char *name; /* as stored, such as "Art\\W3D\\tank.w3d" */
    const void *data;
    size_t size;
};

/* Each is a whole file. */
struct bytes big_write(const struct forge_member *members, uint32_t count);
struct bytes mix_write(const struct forge_member *members, uint32_t count);

#endif
