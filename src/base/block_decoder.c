/* From the blocks of BC1, BC2 and BC3 to texels. */
#include "base/image.h"

#include <string.h>

static void decode_colors(const uint8_t *block, bool may_be_clear, uint8_t texels[16][4]) {
    uint32_t ends[2] = {block[0] | (uint32_t)block[1] << 8, block[2] | (uint32_t)block[3] << 8};
    bool three_colors = may_be_clear && ends[0] <= ends[1];
    uint8_t palette[4][4];
    for (int i = 0; i < 2; i++) {
        uint32_t r = ends[i] >> 11, g = ends[i] >> 5 & 63, b = ends[i] & 31;
        uint8_t color[4] = {(uint8_t)(r << 3 | r >> 2), (uint8_t)(g << 2 | g >> 4),
                            (uint8_t)(b << 3 | b >> 2), 255};
        memcpy(palette[i], color, 4);
    }
    for (int c = 0; c < 4; c++) {
        int a = palette[0][c], b = palette[1][c];
        palette[2][c] = (uint8_t)(three_colors ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][c] = (uint8_t)(three_colors ? 0 : (a + 2 * b) / 3);
    }
    for (int i = 0; i < 16; i++)
        memcpy(texels[i], palette[block[4 + i / 4] >> i % 4 * 2 & 3], 4);
}

static void decode_smooth_alpha(const uint8_t *block, uint8_t texels[16][4]) {
    int a = block[0], b = block[1];
    int steps = a > b ? 7 : 5;
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = 255};
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (uint8_t)((a * (steps - i) + b * i) / steps);
    uint64_t indices = 0;
    for (int i = 0; i < 6; i++)
        indices |= (uint64_t)block[2 + i] << i * 8;
    for (int i = 0; i < 16; i++)
        texels[i][3] = palette[indices >> i * 3 & 7];
}

static void decode_block(enum image_format format, const uint8_t *block, uint8_t texels[16][4]) {
    decode_colors(format == IMAGE_BC1 ? block : block + 8, format == IMAGE_BC1, texels);
    if (format == IMAGE_BC3)
        decode_smooth_alpha(block, texels);
    for (int i = 0; format == IMAGE_BC2 && i < 16; i++)
        texels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
}

w3dr_result image_decode(const struct host *host, const struct image *image,
                         struct image *decoded) {
    *decoded = *image;
    decoded->format = IMAGE_RGBA8;
    decoded->levels = 1;
    TRY(image_allocate(host, decoded));
    if (image->format == IMAGE_RGBA8) {
        memcpy(decoded->bytes, image->bytes, image_level_size(image, 0));
        return W3DR_OK;
    }
    const uint8_t *block = image->bytes;
    for (size_t y = 0; y < image->height; y += 4)
        for (size_t x = 0; x < image->width; x += 4) {
            uint8_t texels[16][4];
            decode_block(image->format, block, texels);
            block += image->format == IMAGE_BC1 ? 8 : 16;
            for (size_t row = 0; row < MIN(4, image->height - y); row++)
                memcpy(decoded->bytes + ((y + row) * image->width + x) * 4, texels[row * 4],
                       MIN(4, image->width - x) * 4);
        }
    return W3DR_OK;
}
