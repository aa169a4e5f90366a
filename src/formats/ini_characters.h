/* Characters that forums and word processors put in place of plain ones. They look the same to a
 * person, but both INI dialects work on bytes, and take them for part of a word. */
#ifndef FORMATS_INI_CHARACTERS_H
#define FORMATS_INI_CHARACTERS_H

#include <stddef.h>

#define UTF8_BOM "\xEF\xBB\xBF"

struct lookalike {
    const char *at; /* NULL if there is none */
    size_t length;
    const char *name; /* such as "no-break space" */
    char plain;       /* what was meant; 0 for a character that shows nothing */
};

/* The first one, in UTF-8 or Windows-1252, before `end` and before a remark that begins with //. */
struct lookalike find_lookalike(const char *text, const char *end);
/* Puts the plain characters in their place. */
void replace_lookalikes(char *text);

#endif
