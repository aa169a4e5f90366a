/* Compresses the mip levels that a DDS file lacks. They are seen small, so it need only be quick:
 * the ends of each block's palette are its two texels that lie farthest apart. */
#include "base/image.h"

#include <stdlib.h>
#include <string.h>

typedef uint8_t texel[4];

static int distance(const uint8_t *a, const uint8_t *b) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
           (a[2] - b[2]) * (a[2] - b[2]);
}

static const uint8_t *farthest(texel texels[16], uint32_t clear, const uint8_t *from) {
    const uint8_t *found = from;
    for (int i = 0; i < 16; i++)
        if (!(clear >> i & 1) && distance(texels[i], from) > distance(found, from))
            found = texels[i];
    return found;
}

static uint32_t to_565(const uint8_t *color) {
    return (color[0] * 31U + 127) / 255 << 11 | (color[1] * 63U + 127) / 255 << 5 |
           (color[2] * 31U + 127) / 255;
}

static void put(uint8_t *to, uint64_t value, int size) {
    for (int i = 0; i < size; i++)
        to[i] = (uint8_t)(value >> i * 8);
}

static void encode_colors(texel texels[16], bool may_be_clear, uint8_t *block) {
    uint32_t clear = 0;
    const uint8_t *any = texels[0];
    for (int i = 0; i < 16; i++)
        if (may_be_clear && texels[i][3] < 128)
            clear |= 1U << i;
        else
            any = texels[i];
    const uint8_t *a = farthest(texels, clear, any);
    const uint8_t *b = farthest(texels, clear, a);
    if ((to_565(a) < to_565(b)) !=
        (clear != 0)) { /* their order says whether it has clear texels */
        const uint8_t *other = a;
        a = b, b = other;
    }
    static const uint32_t index_of_step[2][4] = {{0, 2, 3, 1}, {0, 2, 1}};
    int steps = clear ? 2 : 3;
    int length = to_565(a) == to_565(b) ? 0 : distance(a, b);
    uint64_t indices = 0;
    for (int i = 0; i < 16; i++) {
        int along = (distance(texels[i], a) + length - distance(texels[i], b)) / 2;
        int step = length ? MIN(MAX((along * steps + length / 2) / length, 0), steps) : 0;
        indices |= (uint64_t)(clear >> i & 1 ? 3 : index_of_step[clear != 0][step]) << i * 2;
    }
    put(block, to_565(a) | to_565(b) << 16 | indices << 32, 8);
}

static uint64_t encode_alpha(texel texels[16], enum image_format format) {
    int high = 0;
    int low = 255;
    for (int i = 0; i < 16; i++)
        high = MAX(high, texels[i][3]), low = MIN(low, texels[i][3]);
    uint64_t bits = format == IMAGE_BC3 ? (uint64_t)(high | low << 8) : 0;
    for (int i = 0; i < 16; i++) {
        int step = high > low ? ((high - texels[i][3]) * 7 + (high - low) / 2) / (high - low) : 0;
        if (format == IMAGE_BC3)
            bits |= (uint64_t)(step == 0 ? 0 : step == 7 ? 1 : step + 1) << (16 + i * 3);
        else
            bits |= (uint64_t)((texels[i][3] + 8) / 17) << i * 4;
    }
    return bits;
}

void image_encode_level(const uint8_t *rgba, struct image *image, uint32_t level) {
    size_t width = MAX(image->width >> level, 1);
    size_t height = MAX(image->height >> level, 1);
    uint8_t *block = image->bytes + image_level_offset(image, level);
    for (size_t y = 0; y < height; y += 4)
        for (size_t x = 0; x < width; x += 4, block += 8) {
            texel texels[16];
            for (size_t i = 0; i < 16; i++)
                memcpy(texels[i],
                       rgba + (MIN(y + i / 4, height - 1) * width + MIN(x + i % 4, width - 1)) * 4,
                       4);
            if (image->format != IMAGE_BC1) {
                put(block, encode_alpha(texels, image->format), 8);
                block += 8;
            }
            encode_colors(texels, image->format == IMAGE_BC1, block);
        }
}
