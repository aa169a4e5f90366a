#include "base/png.h"

#include "base/diagnostic.h"

#include <string.h>
#include <zlib.h>

enum { FILTER_UP = 2, CHUNK_FRAME = 12, HEADER_SIZE = 13, QUICK_COMPRESSION = 3 };

static uint8_t *put_u32(uint8_t *at, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = (uint8_t)(value >> shift);
    return at;
}

/* Its data is in place already, 8 bytes on. Returns the chunk's end. */
static uint8_t *frame_chunk(uint8_t *chunk, const char *type, uint32_t size) {
    memcpy(put_u32(chunk, size), type, 4);
    return put_u32(chunk + 8 + size, (uint32_t)crc32(0, chunk + 4, size + 4));
}

static void filter_rows(uint32_t width, uint32_t height, const uint8_t *rgba, size_t channels,
                        uint8_t *to) {
    size_t stride = (size_t)width * 4;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = rgba + y * stride;
        *to++ = FILTER_UP;
        for (size_t x = 0; x < stride; x += 4)
            for (size_t c = 0; c < channels; c++)
                *to++ = (uint8_t)(row[x + c] - (y > 0 ? (row - stride)[x + c] : 0));
    }
}

uint8_t *png_encode(const struct host *host, uint32_t width, uint32_t height, const uint8_t *rgba,
                    size_t *size) {
    size_t pixels = (size_t)width * height;
    size_t channels = 3;
    for (size_t i = 0; i < pixels && channels == 3; i++)
        channels += rgba[i * 4 + 3] != 255;
    uLong filtered_size = (uLong)(pixels * channels + height);
    uLong packed_size = compressBound(filtered_size);
    size_t most = 8 + HEADER_SIZE + 3 * CHUNK_FRAME + packed_size;
    uint8_t *file = memory_resize(host, NULL, most + filtered_size, 1);
    if (!file)
        return NULL;
    filter_rows(width, height, rgba, channels, file + most);

    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    const uint8_t format[] = {8, channels == 4 ? 6 : 2, 0, 0, 0};
    memcpy(file, signature, sizeof signature);
    memcpy(put_u32(put_u32(file + 16, width), height), format, sizeof format);
    uint8_t *end = frame_chunk(file + 8, "IHDR", HEADER_SIZE);
    if (compress2(end + 8, &packed_size, file + most, filtered_size, QUICK_COMPRESSION) != Z_OK) {
        memory_free(host, file);
        report(host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE, "out of memory");
        return NULL;
    }
    end = frame_chunk(frame_chunk(end, "IDAT", (uint32_t)packed_size), "IEND", 0);
    *size = (size_t)(end - file);
    return file;
}
