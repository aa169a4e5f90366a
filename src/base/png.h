/* Writes PNG in memory, for pictures and for exported textures. */
#ifndef BASE_PNG_H
#define BASE_PNG_H

#include "base/host.h"

/* `rgba` has its top row first. The file has an alpha channel only if some pixel is not opaque.
 * Give it to memory_free. NULL when out of memory. */
uint8_t *png_encode(const struct host *host, uint32_t width, uint32_t height, const uint8_t *rgba,
                    size_t *size);

#endif
