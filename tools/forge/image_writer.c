#include "forge/image_writer.h"

#include <string.h>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

void put_tga(struct bytes *out, uint32_t width, uint32_t height, const uint32_t *pixels) {
    enum { TRUE_COLOR = 2, ALPHA_BITS = 8 };
    put_bytes(out, (uint8_t[12]){[2] = TRUE_COLOR}, 12);
    put_u16(out, width);
    put_u16(out, height);
    put_u8(out, 32);
    put_u8(out, ALPHA_BITS);
    /* Bottom row first, as the game's terrain loader expects. */
    for (uint32_t y = height; y-- > 0;)
        for (uint32_t x = 0; x < width; x++) {
            uint32_t rgba = pixels[y * width + x];
            put_u32(out, (rgba & 0xFF00FF00U) | (rgba >> 16 & 0xFF) | (rgba & 0xFF) << 16);
        }
}

static void put_dds_header(struct bytes *out, uint32_t width, uint32_t height, uint32_t levels,
                           enum forge_dxt format) {
    enum { HEADER_FIELDS = 0xA1007, HAS_FOUR_CC = 4, MIPMAPPED_TEXTURE = 0x401008 };
    put_text(out, "DDS ");
    put_u32(out, 124);
    put_u32(out, HEADER_FIELDS);
    put_u32(out, height);
    put_u32(out, width);
    put_u32(out, (width + 3) / 4 * ((height + 3) / 4) * (format == FORGE_DXT5 ? 16 : 8));
    put_u32(out, 0);
    put_u32(out, levels);
    put_zeros(out, 44);
    put_u32(out, 32);
    put_u32(out, HAS_FOUR_CC);
    put_text(out, format == FORGE_DXT5 ? "DXT5" : "DXT1");
    put_zeros(out, 20);
    put_u32(out, MIPMAPPED_TEXTURE);
    put_zeros(out, 16);
}

/* The mean of a square of pixels, as far as it lies within the image. */
static void average(const uint32_t *pixels, uint32_t width, uint32_t height, uint32_t left,
                    uint32_t top, uint32_t side, uint8_t rgba[4]) {
    left = left < width ? left : 0;
    top = top < height ? top : 0;
    uint32_t columns = MAX(MIN(side, width - left), 1);
    uint32_t count = columns * MAX(MIN(side, height - top), 1);
    for (int channel = 0; channel < 4; channel++) {
        uint32_t sum = count / 2;
        for (uint32_t i = 0; i < count; i++)
            sum += pixels[(top + i / columns) * width + left + i % columns] >> 8 * channel & 255;
        rgba[channel] = (uint8_t)(sum / count);
    }
}

void put_dds(struct bytes *out, uint32_t width, uint32_t height, const uint32_t *pixels,
             enum forge_dxt format) {
    uint32_t levels = 1;
    while (MAX(width, height) >> levels)
        levels++;
    put_dds_header(out, width, height, levels, format);
    for (uint32_t level = 0, step = 1; level < levels; level++, step *= 2)
        for (uint32_t y = 0; y < height; y += 4 * step)
            for (uint32_t x = 0; x < width; x += 4 * step) {
                uint8_t texels[16 * 4];
                uint8_t block[16];
                for (uint32_t i = 0; i < 16; i++)
                    average(pixels, width, height, x + i % 4 * step, y + i / 4 * step, step,
                            &texels[i * 4]);
                stb_compress_dxt_block(block, texels, format == FORGE_DXT5, STB_DXT_HIGHQUAL);
                put_bytes(out, block, format == FORGE_DXT5 ? 16 : 8);
            }
}
