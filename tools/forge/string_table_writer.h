/* Writes the game's string tables. */
#ifndef FORGE_STRING_TABLE_WRITER_H
#define FORGE_STRING_TABLE_WRITER_H

#include "forge/bytes.h"

struct forge_string {
    const char *label;
    const char *text;  /* UTF-8 */
    const char *sound; /* or NULL */
};

/* Each is a whole file. */
struct bytes csf_write(const struct forge_string *strings, uint32_t count);
struct bytes str_write(const struct forge_string *strings, uint32_t count);

#endif
