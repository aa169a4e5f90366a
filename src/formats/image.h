/* A picture with its mip levels, as a file holds it or as the GPU takes it. */
#ifndef FORMATS_IMAGE_H
#define FORMATS_IMAGE_H

#include "base/host.h"

enum image_format { IMAGE_RGBA8, IMAGE_BC1, IMAGE_BC2, IMAGE_BC3 };
enum image_container { IMAGE_FROM_TGA, IMAGE_FROM_DDS, IMAGE_FROM_OTHER };

struct image {
    enum image_format format;
    enum image_container container;
    uint32_t width, height, levels;
    bool has_alpha;        /* its format has a channel for it */
    bool stored_top_first; /* in the file; `bytes` always are */
    uint8_t *bytes;        /* every level, largest first, tightly packed */
};

/* Goes by the contents, whatever the name says: DDS, TGA, PNG, JPEG or BMP. */
w3dr_result image_parse(const struct host *host, const char *name, const uint8_t *bytes,
                        size_t size, struct image *image);
/* The largest level as RGBA8. */
w3dr_result image_decode(const struct host *host, const struct image *image, struct image *decoded);
void image_free(const struct host *host, struct image *image);

#endif
