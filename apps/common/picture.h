/* Pictures in memory, and writing them as PNG or TGA. */
#ifndef COMMON_PICTURE_H
#define COMMON_PICTURE_H

#include "base/host.h"

struct picture {
    uint32_t width, height;
    uint8_t *rgba; /* top row first */
};

enum picture_format {
    PICTURE_PNG, /* with an alpha channel only if some pixel is not opaque */
    PICTURE_TGA  /* as the game's tools write it: 32 bits, not compressed, bottom row first */
};

/* By the extension; PNG for any but .tga. */
enum picture_format picture_format_of(const char *path);

/* Writes the file whole or not at all, making its folder if need be. */
w3dr_result picture_write(const struct host *host, const char *path, enum picture_format format,
                          const struct picture *picture);

/* Gives a picture its size, and leaves its pixels to be filled in. It starts as zero, and its
 * memory is used again by the next call; free `rgba` with memory_free. */
w3dr_result picture_resize(const struct host *host, uint32_t width, uint32_t height,
                           struct picture *picture);

/* As picture_resize, with a view's last frame for its pixels. */
w3dr_result picture_read_view(const struct host *host, w3dr_view *view, uint32_t width,
                              uint32_t height, struct picture *picture);

#endif
