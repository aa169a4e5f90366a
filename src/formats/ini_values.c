/* Values as the game reads them, with a warning where that is not what the writer meant. */
#include "formats/ini.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void doubt(struct ini *ini, const struct ini_entry *entry, const char *problem) {
    report(ini->host, DIAGNOSTIC_INI_BAD_VALUE, ini_place(ini, entry->line), "%s=%s %s", entry->key,
           entry->value, problem);
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* C's suffix, as in 0.5f, is common and harmless. */
static const char *read_number(const char *text, float *value) {
    const char *rest = text_parse_float(skip_blanks(text), value);
    return rest ? skip_blanks(rest + (text_lower(*rest) == 'f')) : NULL;
}

const char *ini_text(struct ini *ini, struct ini_section *section, const char *key,
                     const char *fallback) {
    const struct ini_entry *entry = ini_find(ini, section, key);
    return entry ? entry->value : fallback;
}

float ini_float(struct ini *ini, struct ini_section *section, const char *key, float fallback) {
    const struct ini_entry *entry = ini_find(ini, section, key);
    if (!entry)
        return fallback;
    float value = fallback;
    const char *rest = read_number(entry->value, &value);
    if (!rest)
        doubt(ini, entry, "is not a number, so the default is used");
    else if (*rest == ',')
        doubt(ini, entry, "is read only up to its comma; write decimals with a point");
    else if (*rest && !strchr("%/#", *rest))
        doubt(ini, entry, "is read only as far as it is a number");
    return rest && strchr(rest, '%') ? value / 100 : value;
}

int32_t ini_integer(struct ini *ini, struct ini_section *section, const char *key,
                    int32_t fallback) {
    const struct ini_entry *entry = ini_find(ini, section, key);
    if (!entry)
        return fallback;
    const char *digits = entry->value + (entry->value[0] == '$');
    bool hexadecimal = digits != entry->value || name_ends_with(digits, "h");
    char *rest;
    long long value = strtoll(digits, &rest, hexadecimal ? 16 : 10);
    if (rest == digits)
        doubt(ini, entry, "is read as 0; write a whole number");
    else if ((*rest == '.' || *rest == ',') && rest[1 + strspn(rest + 1, "0f")])
        doubt(ini, entry, "loses its fraction; write a whole number");
    return (int32_t)MAX(MIN(value, INT32_MAX), -INT32_MAX);
}

bool ini_boolean(struct ini *ini, struct ini_section *section, const char *key, bool fallback) {
    const struct ini_entry *entry = ini_find(ini, section, key);
    if (!entry)
        return fallback;
    if (strchr("yt1nf0", text_lower(entry->value[0])))
        return strchr("yt1", text_lower(entry->value[0])) != NULL;
    doubt(ini, entry, "is neither yes nor no, so the default is used");
    return fallback;
}

void ini_floats(struct ini *ini, struct ini_section *section, const char *key, float *values,
                uint32_t count) {
    const struct ini_entry *entry = ini_find(ini, section, key);
    if (!entry)
        return;
    float read[4];
    uint32_t found = 0;
    const char *rest = entry->value;
    while (found < count && (rest = read_number(rest, &read[found]))) {
        found++;
        if (*rest != ',' || found == count)
            break;
        rest++;
    }
    if (found < count)
        doubt(ini, entry,
              count == 3 ? "needs three numbers between commas; defaults fill the rest"
                         : "needs four numbers between commas, so the default is used");
    else if (*rest == ',' && rest[1])
        doubt(ini, entry, "has too many numbers; write decimals with a point");
    if (found == count || count == 3)
        memcpy(values, read, found * sizeof *read);
}
