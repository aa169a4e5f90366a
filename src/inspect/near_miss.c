/* A mod without its game lacks thousands of names, and nearly all are one letter from some other
 * asset. So a hint needs more than closeness: the difference must look like an accident. */
#include "inspect/near_miss.h"

#include "base/text.h"

#include <string.h>

enum { SHORTEST_NAME = 4, LONGEST_NAME = 64 };

/* What is left of two names between their common start and their common end. */
struct difference {
    size_t head, tail, a_part, b_part;
    bool is_swap;
};

static struct difference difference_of(const char *a, const char *b) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t shorter = MIN(a_length, b_length);
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && text_lower(a[head]) == text_lower(b[head]))
        head++;
    while (head + tail < shorter &&
           text_lower(a[a_length - 1 - tail]) == text_lower(b[b_length - 1 - tail]))
        tail++;
    struct difference found = {head, tail, a_length - head - tail, b_length - head - tail};
    found.is_swap = found.a_part == 2 && found.b_part == 2 &&
                    text_lower(a[head]) == text_lower(b[head + 1]) &&
                    text_lower(a[head + 1]) == text_lower(b[head]);
    return found;
}

static bool holds_digit(const char *text, size_t length) {
    return strcspn(text, "0123456789") < length;
}

/* A capital among small letters, as in GunMGFlash, stands for a whole word. */
static bool is_initial(const char *name, size_t at) {
    return strpbrk(name, "abcdefghijklmnopqrstuvwxyz") && name[at] != text_lower(name[at]);
}

/* Assets come in families whose names differ on purpose: in a number, in the letters of a side at
 * the start, or in a short ending for a state, as TANK_D and TANK_E do. Those are no slips. */
static bool looks_accidental(const char *a, const char *b) {
    struct difference found = difference_of(a, b);
    size_t head = found.head;
    if (holds_digit(a + head, found.a_part) || holds_digit(b + head, found.b_part))
        return false;
    size_t word = head;
    while (word > 0 && a[word - 1] != '_')
        word--;
    size_t rest = MIN(strcspn(a + head + found.a_part, "_0123456789"), found.tail);
    size_t word_length = head - word + MAX(found.a_part, found.b_part) + rest;
    if (word > 0 && word_length <= 4)
        return found.is_swap && word_length > 2;
    const char *longer = found.a_part ? a : b;
    bool is_change = found.a_part == found.b_part;
    bool is_doubled =
        !is_change && head > 0 && text_lower(longer[head]) == text_lower(longer[head - 1]);
    return found.is_swap || is_doubled ||
           (head >= 2 && rest > 0 && !(is_change && is_initial(a, head) && is_initial(b, head)));
}

/* Looks up `name` with `removed` letters from `at` on replaced by `inserted`. */
static const char *try_edit(const struct table *names, const char *name, size_t at, size_t removed,
                            const char *inserted) {
    char edited[LONGEST_NAME + 3];
    size_t length = strlen(inserted);
    memcpy(edited, name, at);
    memcpy(edited + at, inserted, length + 1);
    memcpy(edited + at + length, name + at + removed, strlen(name + at + removed) + 1);
    const char *found = table_spelling(names, edited);
    return found && looks_accidental(name, found) ? found : NULL;
}

const char *near_miss(const struct table *names, const char *name) {
    const char *found = table_spelling(names, name);
    size_t length = strlen(name);
    if (names->count == 0 || length < SHORTEST_NAME || length > LONGEST_NAME)
        return found;
    for (size_t at = 0; at < length && !found; at++) {
        found = try_edit(names, name, at, 1, "");
        if (!found && at + 1 < length)
            found = try_edit(names, name, at, 2, (char[]){name[at + 1], name[at], '\0'});
    }
    for (size_t at = 1; at <= length && !found; at++)
        for (const char *letter = "abcdefghijklmnopqrstuvwxyz_"; *letter && !found; letter++)
            for (size_t removed = 0; removed <= (at < length) && !found; removed++)
                found = try_edit(names, name, at, removed, (char[]){*letter, '\0'});
    return found;
}
