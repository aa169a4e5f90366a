/* Writes textures. Pixels are as by pack_color, top row first. */
#ifndef FORGE_IMAGE_WRITER_H
#define FORGE_IMAGE_WRITER_H

#include "forge/bytes.h"

#define RGBA(r, g, b, a)                                                                           \
    ((uint32_t)(r) | (uint32_t)(g) << 8 | (uint32_t)(b) << 16 | (uint32_t)(a) << 24)

/* 32 bits, uncompressed. */
void put_tga(struct bytes *out, uint32_t width, uint32_t height, const uint32_t *pixels);

enum forge_dxt { FORGE_DXT1, FORGE_DXT5 };

/* With all mip levels. The sides are powers of two, and DXT1 is opaque. */
void put_dds(struct bytes *out, uint32_t width, uint32_t height, const uint32_t *pixels,
             enum forge_dxt format);

#endif
