#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

int name_compare(const char *a, const char *b) {
    while (*a && text_lower(*a) == text_lower(*b))
        a++, b++;
    return (uint8_t)text_lower(*a) - (uint8_t)text_lower(*b);
}

bool name_equals(const char *a, const char *b) {
    return name_compare(a, b) == 0;
}

bool name_starts_with(const char *name, const char *prefix) {
    while (*prefix && text_lower(*name) == text_lower(*prefix))
        name++, prefix++;
    return !*prefix;
}

bool name_ends_with(const char *name, const char *suffix) {
    size_t length = strlen(name);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && name_equals(name + length - suffix_length, suffix);
}

bool name_contains(const char *name, const char *part) {
    for (; *name; name++)
        if (name_starts_with(name, part))
            return true;
    return !*part;
}

/* On a mismatch only the latest star takes one more character, so this is never exponential. */
bool name_matches(const char *name, const char *pattern) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?') {
            pattern++;
            do
                name++;
            while (((unsigned char)*name & 0xC0) == 0x80); /* the rest of a UTF-8 character */
        } else if (text_lower(*pattern) == text_lower(*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

const char *name_after_dot(const char *name) {
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : name;
}

const char *path_base_name(const char *path) {
    const char *base = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            base = path + 1;
    return base;
}

bool path_lies_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    length -= length > 0 && folder[length - 1] == '/';
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

bool text_copy(char *to, size_t size, const char *from) {
    size_t length = 0;
    for (; length + 1 < size && from[length]; length++)
        to[length] = from[length];
    to[length] = '\0';
    return !from[length];
}

/* The bytes in the printable UTF-8 character at `text`, or 0 if there is none. */
static int printable_length(const uint8_t *text) {
    if (text[0] < 0x80)
        return text[0] >= 0x20 && text[0] != 0x7F;
    int length = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    uint32_t point = text[0] & (0xFFU >> (length + 1));
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        point = point << 6 | (text[i] & 0x3FU);
    }
    static const uint32_t least[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    bool surrogate = point >= 0xD800 && point < 0xE000;
    bool lead = text[0] >= 0xC0 && text[0] < 0xF8;
    return lead && point >= least[length] && point <= 0x10FFFF && !surrogate ? length : 0;
}

uint32_t text_next_character(const char **text) {
    const uint8_t *at = (const uint8_t *)*text;
    int length = printable_length(at);
    uint32_t character = length > 1 ? at[0] & (0xFFU >> (length + 1)) : at[0];
    for (int i = 1; i < length; i++)
        character = character << 6 | (at[i] & 0x3FU);
    *text += length > 1 ? length : 1;
    return character;
}

char *text_put_character(char *to, uint32_t character) {
    int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    *to++ = (char)((more ? 0xFF80U >> more : 0) | character >> 6 * more);
    while (more-- > 0)
        *to++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    return to;
}

char *text_make_printable(char *text) {
    for (char *at = text; *at;) {
        int length = printable_length((const uint8_t *)at);
        if (length == 0)
            *at++ = '?';
        at += length;
    }
    return text;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* strtof would follow the host program's locale, and read "0.5" as 0 in half of Europe. */
const char *text_parse_float(const char *text, float *value) {
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    if (!is_digit(text[text[0] == '.']))
        return NULL;

    double digits = 0;
    double exponent = 0;
    for (; is_digit(*text); text++)
        digits = digits * 10 + (*text - '0');
    if (*text == '.')
        for (text++; is_digit(*text); text++)
            if (digits < 1e18)
                digits = digits * 10 + (*text - '0'), exponent--;
    if (text_lower(*text) == 'e' && is_digit(text[1 + (text[1] == '-' || text[1] == '+')])) {
        double direction = text[1] == '-' ? -1 : 1;
        double power = 0;
        for (text += is_digit(text[1]) ? 1 : 2; is_digit(*text); text++)
            power = power * 10 + (*text - '0');
        exponent += direction * power;
    }
    double number = exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
    if (!(number <= FLT_MAX))
        return NULL;
    *value = (float)(sign * number);
    return text;
}

bool within_slips(const char *a, size_t a_length, const char *b, size_t b_length, size_t slips) {
    if (a_length > b_length + slips || b_length > a_length + slips)
        return false;
    for (; a_length > 0 && b_length > 0 && text_lower(*a) == text_lower(*b); a_length--, b_length--)
        a++, b++;
    if (a_length == 0 || b_length == 0)
        return true;
    if (slips-- == 0)
        return false;
    return within_slips(a + 1, a_length - 1, b + 1, b_length - 1, slips) ||
           within_slips(a + 1, a_length - 1, b, b_length, slips) ||
           within_slips(a, a_length, b + 1, b_length - 1, slips) ||
           (a_length > 1 && b_length > 1 && text_lower(a[0]) == text_lower(b[1]) &&
            text_lower(a[1]) == text_lower(b[0]) &&
            within_slips(a + 2, a_length - 2, b + 2, b_length - 2, slips));
}
