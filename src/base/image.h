/* A picture with its mip levels, as a file holds it or as the GPU takes it. */
#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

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
    /* What Generals cannot read about the file, such as "a DDS with a palette"; or NULL. */
    const char *foreign;
    const char *foreign_to_ground; /* the same for the simpler reader of ground and trees */
};

/* The largest level as RGBA8. */
w3dr_result image_decode(const struct host *host, const struct image *image, struct image *decoded);
void image_free(const struct host *host, struct image *image);

size_t image_level_size(const struct image *image, uint32_t level);
/* Of level `image->levels`, it is the size of them all. */
size_t image_level_offset(const struct image *image, uint32_t level);
/* Down to one pixel. */
uint32_t image_full_levels(uint32_t width, uint32_t height);
/* Gives `bytes`, not cleared, to an image whose other fields are set. */
w3dr_result image_allocate(const struct host *host, struct image *image);

/* Fills one level of a compressed image from as many RGBA8 pixels. */
void image_encode_level(const uint8_t *rgba, struct image *image, uint32_t level);

#endif
