#include "mischief.h"

#include "base/host.h"

#include <string.h>

static bool is_digit(uint8_t c) {
    return (c >= '0' && c <= '9') || c == '.';
}

static size_t replace_number(uint8_t *bytes, size_t size, size_t capacity, size_t at,
                             uint32_t choice) {
    static const char *const numbers[] = {"0",          "-1",   "1e-38", "65536", "2147483648",
                                          "4294967295", "-3e9", "1e19",  "3e38",  "-3e38"};
    while (at < size && !is_digit(bytes[at]))
        at++;
    size_t end = at;
    while (end < size && is_digit(bytes[end]))
        end++;
    const char *number = numbers[choice % COUNT_OF(numbers)];
    size_t length = strlen(number);
    if (size - (end - at) + length > capacity)
        return size;
    memmove(bytes + at + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++)
        bytes[at + i] = (uint8_t)number[i];
    return size - (end - at) + length;
}

size_t do_mischief(uint8_t *bytes, size_t size, size_t capacity, struct random *random) {
    static const uint32_t words[] = {
        0, 1, 2, 3, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF,
        /* as floats: tiny, 2^31, 2^64, the largest either way, and infinity */
        0x00800000, 0x4F000000, 0x5F800000, 0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000};
    if (size < 4)
        return size;
    size_t at = random_u32(random) % (size - 3);
    uint32_t choice = random_u32(random);
    if (choice % 4 == 0) {
        bytes[at] ^= (uint8_t)(1 << choice / 4 % 8);
        return size;
    }
    if (!memchr(bytes, 0, size))
        return replace_number(bytes, size, capacity, at, choice / 4);
    uint32_t word = words[choice / 4 % COUNT_OF(words)];
    for (size_t i = 0; i < 4; i++)
        bytes[at + i] = (uint8_t)(word >> 8 * i);
    return size;
}
