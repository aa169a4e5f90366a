#include "common/picture.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/png.h"
#include "base/text.h"

#include <string.h>
#include <w3dr/renderer.h>

static w3dr_result write_file(const struct host *host, const char *path, const uint8_t *bytes,
                              size_t size) {
    TRY(disk_make_folders_for(host, path));
    return disk_write(host, path, bytes, size);
}

static w3dr_result write_png(const struct host *host, const char *path,
                             const struct picture *picture) {
    size_t size;
    uint8_t *file = png_encode(host, picture->width, picture->height, picture->rgba, &size);
    w3dr_result result = file ? write_file(host, path, file, size) : W3DR_ERROR_MEMORY;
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
