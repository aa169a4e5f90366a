/* Reads little-endian values from bytes that cannot be trusted. A read past the end gives zeros and
 * sets `failed`, so a parser reads a whole record and checks once. */
#ifndef BASE_READER_H
#define BASE_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
};

static inline struct reader reader_of(const void *bytes, size_t size) {
    return (struct reader){.at = (const uint8_t *)bytes, .left = size};
}

/* Ask before allocating for a count that came from the file. */
static inline bool reader_holds(const struct reader *reader, uint64_t count, size_t size) {
    return size == 0 || count <= reader->left / size;
}

/* Steps over `size` bytes and returns them, or NULL. */
static inline const uint8_t *read_bytes(struct reader *reader, size_t size) {
    if (size > reader->left) {
        reader->failed = true;
        reader->left = 0;
        return NULL;
    }
    const uint8_t *bytes = reader->at;
    if (size > 0)
        reader->at += size;
    reader->left -= size;
    return bytes;
}

/* The next `size` bytes, as a reader of their own. */
static inline struct reader read_section(struct reader *reader, size_t size) {
    const uint8_t *bytes = read_bytes(reader, size);
    return (struct reader){bytes, bytes ? size : 0, reader->failed};
}

static inline uint8_t read_u8(struct reader *reader) {
    const uint8_t *b = read_bytes(reader, 1);
    return b ? b[0] : 0;
}

static inline uint16_t read_u16(struct reader *reader) {
    const uint8_t *b = read_bytes(reader, 2);
    return (uint16_t)(b ? b[0] | b[1] << 8 : 0);
}

static inline uint32_t read_u32(struct reader *reader) {
    const uint8_t *b = read_bytes(reader, 4);
    return b ? b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24 : 0;
}

static inline int32_t read_i32(struct reader *reader) {
    return (int32_t)read_u32(reader);
}

static inline float read_f32(struct reader *reader) {
    uint32_t bits = read_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
