/* Picture files. */
#ifndef FORMATS_IMAGE_H
#define FORMATS_IMAGE_H

#include "base/image.h"

/* Goes by the contents, whatever the name says: DDS, TGA, PNG or BMP. */
w3dr_result image_parse(const struct host *host, const char *name, const uint8_t *bytes,
                        size_t size, struct image *image);
/* For image_parse. */
w3dr_result image_check_size(const struct host *host, const char *name, const struct image *image);
w3dr_result dds_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct image *image);
w3dr_result tga_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct image *image);

#endif
