#include "forge/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Leaves room for a terminator after the new bytes. */
static uint8_t *extend(struct bytes *out, size_t size) {
    if (!out->data || out->size + size >= out->capacity) {
        out->capacity = (out->size + size) * 2 + 64;
        uint8_t *grown = realloc(out->data, out->capacity);
        if (!grown)
            abort();
        out->data = grown;
    }
    out->size += size;
    return out->data + out->size - size;
}

void put_bytes(struct bytes *out, const void *data, size_t size) {
    if (size > 0)
        memcpy(extend(out, size), data, size);
}

void put_zeros(struct bytes *out, size_t size) {
    memset(extend(out, size), 0, size);
}

void put_u8(struct bytes *out, uint32_t value) {
    *extend(out, 1) = (uint8_t)value;
}

void put_u16(struct bytes *out, uint32_t value) {
    put_u8(out, value);
    put_u8(out, value >> 8);
}

void put_u32(struct bytes *out, uint32_t value) {
    put_u16(out, value);
    put_u16(out, value >> 16);
}

void put_f32(struct bytes *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_u32(out, bits);
}

void put_vec3(struct bytes *out, vec3 value) {
    put_f32(out, value.x);
    put_f32(out, value.y);
    put_f32(out, value.z);
}

void put_text(struct bytes *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf((char *)extend(out, length), length + 1, format, arguments);
    va_end(arguments);
}

void put_field(struct bytes *out, const char *text, size_t size) {
    size_t length = MIN(strlen(text), size);
    put_bytes(out, text, length);
    put_zeros(out, size - length);
}

void patch_u32(struct bytes *out, size_t offset, uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        out->data[offset + i] = (uint8_t)(value >> 8 * i);
}

void bytes_free(struct bytes *out) {
    free(out->data);
    *out = (struct bytes){0};
}
