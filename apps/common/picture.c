#include "common/picture.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"

#include <string.h>
#include <w3dr/renderer.h>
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

static void filter_rows(const struct picture *picture, size_t channels, uint8_t *to) {
    size_t stride = (size_t)picture->width * 4;
    for (size_t y = 0; y < picture->height; y++) {
        const uint8_t *row = picture->rgba + y * stride;
        *to++ = FILTER_UP;
        for (size_t x = 0; x < stride; x += 4)
            for (size_t c = 0; c < channels; c++)
                *to++ = (uint8_t)(row[x + c] - (y > 0 ? (row - stride)[x + c] : 0));
    }
}

static w3dr_result write_file(const struct host *host, const char *path, const uint8_t *bytes,
                              size_t size) {
    TRY(disk_make_folders_for(host, path));
    return disk_write(host, path, bytes, size);
}

static w3dr_result write_png(const struct host *host, const char *path,
                             const struct picture *picture) {
    size_t pixels = (size_t)picture->width * picture->height;
    size_t channels = 3;
    for (size_t i = 0; i < pixels && channels == 3; i++)
        channels += picture->rgba[i * 4 + 3] != 255;
    uLong filtered_size = (uLong)(pixels * channels + picture->height);
    uLong packed_size = compressBound(filtered_size);
    size_t most = 8 + HEADER_SIZE + 3 * CHUNK_FRAME + packed_size;
    uint8_t *file = memory_resize(host, NULL, most + filtered_size, 1);
    if (!file)
        return W3DR_ERROR_MEMORY;
    filter_rows(picture, channels, file + most);

    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    const uint8_t format[] = {8, channels == 4 ? 6 : 2, 0, 0, 0};
    memcpy(file, signature, sizeof signature);
    memcpy(put_u32(put_u32(file + 16, picture->width), picture->height), format, sizeof format);
    uint8_t *end = frame_chunk(file + 8, "IHDR", HEADER_SIZE);
    w3dr_result result = W3DR_ERROR_MEMORY;
    if (compress2(end + 8, &packed_size, file + most, filtered_size, QUICK_COMPRESSION) == Z_OK) {
        end = frame_chunk(frame_chunk(end, "IDAT", (uint32_t)packed_size), "IEND", 0);
        result = write_file(host, path, file, (size_t)(end - file));
    }
    memory_free(host, file);
    return result;
}

static w3dr_result write_tga(const struct host *host, const char *path,
                             const struct picture *picture) {
    enum { TGA_HEADER = 18, TRUE_COLOR = 2, ALPHA_BITS = 8 };
    if (MAX(picture->width, picture->height) > UINT16_MAX)
        return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path), "it is too large for a TGA");
    size_t stride = (size_t)picture->width * 4;
    uint8_t *file = memory_allocate(host, TGA_HEADER + stride * picture->height, 1);
    if (!file)
        return W3DR_ERROR_MEMORY;
    const uint8_t shape[] = {(uint8_t)picture->width,
                             (uint8_t)(picture->width >> 8),
                             (uint8_t)picture->height,
                             (uint8_t)(picture->height >> 8),
                             32,
                             ALPHA_BITS};
    file[2] = TRUE_COLOR;
    memcpy(file + TGA_HEADER - sizeof shape, shape, sizeof shape);
    uint8_t *to = file + TGA_HEADER;
    for (size_t y = picture->height; y-- > 0;)
        for (const uint8_t *from = picture->rgba + y * stride, *end = from + stride; from < end;
             from += 4, to += 4)
            memcpy(to, (uint8_t[]){from[2], from[1], from[0], from[3]}, 4);
    w3dr_result result = write_file(host, path, file, (size_t)(to - file));
    memory_free(host, file);
    return result;
}

enum picture_format picture_format_of(const char *path) {
    return name_ends_with(path, ".tga") ? PICTURE_TGA : PICTURE_PNG;
}

w3dr_result picture_write(const struct host *host, const char *path, enum picture_format format,
                          const struct picture *picture) {
    return (format == PICTURE_TGA ? write_tga : write_png)(host, path, picture);
}

w3dr_result picture_resize(const struct host *host, uint32_t width, uint32_t height,
                           struct picture *picture) {
    uint8_t *rgba = memory_resize(host, picture->rgba, (size_t)width * height, 4);
    if (!rgba)
        return W3DR_ERROR_MEMORY;
    *picture = (struct picture){width, height, rgba};
    return W3DR_OK;
}

w3dr_result picture_read_view(const struct host *host, w3dr_view *view, uint32_t width,
                              uint32_t height, struct picture *picture) {
    TRY(picture_resize(host, width, height, picture));
    return w3dr_view_read(view, picture->rgba, (size_t)width * height * 4);
}
