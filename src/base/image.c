#include "base/image.h"

size_t image_level_size(const struct image *image, uint32_t level) {
    size_t width = MAX(image->width >> level, 1);
    size_t height = MAX(image->height >> level, 1);
    if (image->format == IMAGE_RGBA8)
        return width * height * 4;
    return (width + 3) / 4 * ((height + 3) / 4) * (image->format == IMAGE_BC1 ? 8 : 16);
}

size_t image_level_offset(const struct image *image, uint32_t level) {
    size_t offset = 0;
    while (level > 0)
        offset += image_level_size(image, --level);
    return offset;
}

uint32_t image_full_levels(uint32_t width, uint32_t height) {
    uint32_t levels = 1;
    while (MAX(width, height) >> levels)
        levels++;
    return levels;
}

w3dr_result image_allocate(const struct host *host, struct image *image) {
    image->bytes = memory_resize(host, NULL, image_level_offset(image, image->levels), 1);
    return image->bytes ? W3DR_OK : W3DR_ERROR_MEMORY;
}

void image_free(const struct host *host, struct image *image) {
    memory_free(host, image->bytes);
    *image = (struct image){0};
}
