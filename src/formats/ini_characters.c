#include "formats/ini_characters.h"

#include "base/host.h"

#include <string.h>

/* Each stands for the sequences from `first` up to the one that ends in `last`. */
static const struct {
    const char *first;
    uint8_t last;
    char plain;
    const char *name;
} lookalikes[] = {
    {"\xC2\xA0", 0xA0, ' ', "no-break space"},
    {"\xE2\x80\xAF", 0xAF, ' ', "no-break space"},
    {"\xE2\x80\x80", 0x8A, ' ', "typographic space"},
    {"\xE3\x80\x80", 0x80, ' ', "full-width space"},
    {"\xE2\x80\x8B", 0x8F, 0, "zero-width character"},
    {"\xE2\x81\xA0", 0xA0, 0, "zero-width character"},
    {"\xC2\xAD", 0xAD, 0, "soft hyphen"},
    {UTF8_BOM, 0xBF, 0, "byte order mark (BOM)"},
    {"\xE2\x80\x98", 0x9F, '"', "curly quote"},
    {"\xE2\x80\x90", 0x95, '-', "typographic dash"},
    {"\xE2\x88\x92", 0x92, '-', "typographic minus sign"},
    {"\xEF\xBC\x9D", 0x9D, '=', "full-width equals sign"},
    {"\xEF\xBC\x9B", 0x9B, ';', "full-width semicolon"},
    {"\xEF\xBC\x9A", 0x9A, ':', "full-width colon"},
    {"\xEF\xBC\x8C", 0x8C, ',', "full-width comma"},
    {"\xA0", 0xA0, ' ', "no-break space"},
    {"\x91", 0x94, '"', "curly quote"},
    {"\x96", 0x97, '-', "typographic dash"},
};

static struct lookalike lookalike_at(const char *at, const char *end) {
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        size_t lead = strlen(lookalikes[i].first) - 1;
        if ((size_t)(end - at) > lead && memcmp(at, lookalikes[i].first, lead) == 0 &&
            (uint8_t)at[lead] >= (uint8_t)lookalikes[i].first[lead] &&
            (uint8_t)at[lead] <= lookalikes[i].last)
            return (struct lookalike){at, lead + 1, lookalikes[i].name, lookalikes[i].plain};
    }
    return (struct lookalike){0};
}

struct lookalike find_lookalike(const char *text, const char *end) {
    for (const char *at = text; at < end; at++) {
        if (*at == '/' && at + 1 < end && at[1] == '/' && at > text)
            break;
        if ((uint8_t)*at < 0x80)
            continue;
        struct lookalike found = lookalike_at(at, end);
        if (found.at)
            return found;
        /* Some other letter, whose later bytes must not be taken for Windows-1252. */
        while (at + 1 < end && ((uint8_t)at[1] & 0xC0) == 0x80)
            at++;
    }
    return (struct lookalike){0};
}

void replace_lookalikes(char *text) {
    const char *from = text;
    const char *end = text + strlen(text);
    for (struct lookalike found; (found = find_lookalike(from, end)).at;) {
        memmove(text, from, (size_t)(found.at - from));
        text += found.at - from;
        from = found.at + found.length;
        if (found.plain)
            *text++ = found.plain;
    }
    memmove(text, from, (size_t)(end - from) + 1);
}
