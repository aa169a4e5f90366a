/* A growing file in memory, little-endian. Zero is empty. The forge serves tools and tests only, so
 * it gives up when memory runs out. */
#ifndef FORGE_BYTES_H
#define FORGE_BYTES_H

#include "base/diagnostic.h"
#include "base/vector.h"

struct bytes {
    uint8_t *data;
    size_t size, capacity;
};

void put_bytes(struct bytes *out, const void *data, size_t size);
void put_zeros(struct bytes *out, size_t size);
void put_u8(struct bytes *out, uint32_t value);
void put_u16(struct bytes *out, uint32_t value);
void put_u32(struct bytes *out, uint32_t value);
void put_f32(struct bytes *out, float value);
void put_vec3(struct bytes *out, vec3 value);
/* Text with no terminator. */
void put_text(struct bytes *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* Text cut or padded with zeros to `size` bytes. */
void put_field(struct bytes *out, const char *text, size_t size);
void patch_u32(struct bytes *out, size_t offset, uint32_t value);
void bytes_free(struct bytes *out);

#endif
