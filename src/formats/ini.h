/* The [Section] and Key=Value dialect of Dazzle.INI and of UV mapper arguments. The game's reader
 * minds letter case, knows no quotes, and skips in silence what it does not understand. This one
 * reads the same values, and says where those are not what the writer meant. */
#ifndef FORMATS_INI_H
#define FORMATS_INI_H

#include "base/arena.h"
#include "base/diagnostic.h"

struct ini_entry {
    const char *key, *value; /* trimmed; look-ups pass over an empty value, as the game does */
    uint32_t line;
    uint32_t key_start, value_start, value_end; /* offsets in the text, for editing it */
    bool found;                                 /* by ini_find, or warned of already */
};

struct ini_section {
    const char *name;
    uint32_t line;
    uint32_t end;              /* the offset of the line end after its last entry */
    struct ini_entry *entries; /* in the file's order */
    uint32_t count;
    bool found; /* by ini_find_section */
    struct ini_name *index;
};

struct ini {
    const struct host *host;
    struct place place;
    struct arena arena;
    struct ini_section *sections; /* in the file's order */
    uint32_t count;
    struct ini_name *index;
};

/* `text` ends after `size` bytes or at a zero byte, and need not outlive the call; the strings of
 * `place` must. On failure there is nothing to free. */
w3dr_result ini_parse(const struct host *host, struct place place, const char *text, size_t size,
                      struct ini *ini);
/* Text with no header, such as a mapper's arguments. Its entries are in `ini->sections[0]`. */
w3dr_result ini_parse_section(const struct host *host, struct place place, const char *text,
                              size_t size, struct ini *ini);
void ini_free(struct ini *ini);

/* The first of that name, or NULL. One in another letter case is passed over, with a warning.
 * Every call that takes a section takes NULL for an empty one. */
struct ini_section *ini_find_section(struct ini *ini, const char *name);
struct ini_entry *ini_find(struct ini *ini, struct ini_section *section, const char *key);

/* These give `fallback` for an absent key, and warn of a value that is not what it seems. */
const char *ini_text(struct ini *ini, struct ini_section *section, const char *key,
                     const char *fallback);
float ini_float(struct ini *ini, struct ini_section *section, const char *key, float fallback);
int32_t ini_integer(struct ini *ini, struct ini_section *section, const char *key,
                    int32_t fallback);
bool ini_boolean(struct ini *ini, struct ini_section *section, const char *key, bool fallback);
/* Up to 4 numbers between commas. `values` holds the fallback. */
void ini_floats(struct ini *ini, struct ini_section *section, const char *key, float *values,
                uint32_t count);

/* For a diagnostic about one line. */
struct place ini_place(const struct ini *ini, uint32_t line);

#endif
