/* Pictures in memory, and writing them as PNG. */
#ifndef COMMON_PNG_H
#define COMMON_PNG_H

#include "base/host.h"

struct picture {
    uint32_t width, height;
    uint8_t *rgba; /* top row first */
};

/* Writes the file whole or not at all, making its folder if need be. It has an alpha channel only
 * if some pixel is not opaque. */
w3dr_result png_write(const struct host *host, const char *path, const struct picture *picture);

/* Reads a view's last frame. The picture starts as zero, and its memory is used again by the next
 * call; free `rgba` with memory_free. */
w3dr_result picture_read_view(const struct host *host, w3dr_view *view, uint32_t width,
                              uint32_t height, struct picture *picture);

#endif
