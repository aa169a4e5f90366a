/* Names and numbers as the game reads them: ASCII case folding, and no locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline char text_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* These ignore ASCII case. */
int name_compare(const char *a, const char *b);
bool name_equals(const char *a, const char *b);
bool name_starts_with(const char *name, const char *prefix);
bool name_ends_with(const char *name, const char *suffix);
bool name_contains(const char *name, const char *part);
/* In `pattern`, * stands for any run of characters and ? for one. */
bool name_matches(const char *name, const char *pattern);
/* Whether `slips` insertions, deletions, changes or swaps of letters turn one into the other. */
bool within_slips(const char *a, size_t a_length, const char *b, size_t b_length, size_t slips);

/* "TURRET" of "TANK.TURRET"; the whole name if it has no dot. */
const char *name_after_dot(const char *name);

/* What follows the last slash or backslash. */
const char *path_base_name(const char *path);
/* Whether a full path is that of `folder`, or of something in it at any depth. */
bool path_lies_under(const char *path, const char *folder);

/* Always terminates. False if the text had to be cut. */
bool text_copy(char *to, size_t size, const char *from);

/* Steps over one character of UTF-8, and returns it. Any other byte stands for itself, as in
 * Latin-1. */
uint32_t text_next_character(const char **text);
/* Writes one in UTF-8, in at most 4 bytes, and returns what follows it. */
char *text_put_character(char *to, uint32_t character);

/* Replaces control characters, and bytes that are not UTF-8, by '?'. Returns `text`. */
char *text_make_printable(char *text);

/* Reads the longest leading decimal number. Returns what follows it, or NULL if there is none or
 * it is too large for a float. */
const char *text_parse_float(const char *text, float *value);

#endif
