/* DDS files, and their blocks. */
#include "formats/image.h"

#include "base/diagnostic.h"
#include "base/reader.h"

enum { HEADER_SIZE = 128 };

/* The flags of DDS_PIXELFORMAT. */
enum {
    HAS_ALPHA = 0x1,
    IS_ALPHA = 0x2,
    HAS_FOURCC = 0x4,
    IS_INDEXED = 0x20,
    IS_YUV = 0x200,
    IS_GREY = 0x20000,
    IS_BUMP_MAP = 0xC0000
};

static uint32_t field(const uint8_t *header, size_t offset) {
    struct reader reader = reader_of(header + offset, 4);
    return read_u32(&reader);
}

static uint8_t extract(uint32_t pixel, uint32_t mask, uint8_t absent) {
    uint32_t unit = mask & (~mask + 1);
    return (uint8_t)(mask ? (uint64_t)((pixel & mask) / unit) * 255 / (mask / unit) : absent);
}

static w3dr_result cut_short(const struct host *host, const char *name) {
    return report(host, DIAGNOSTIC_TRUNCATED, IN_FILE(name),
                  "the picture is cut short; save it again");
}

static w3dr_result read_uncompressed(const struct host *host, const char *name,
                                     const uint8_t *header, struct reader data,
                                     struct image *image) {
    uint32_t flags = field(header, 80);
    uint32_t pixel_size = field(header, 88) / 8;
    image->has_alpha = flags & (HAS_ALPHA | IS_ALPHA);
    uint32_t masks[4];
    for (size_t c = 0; c < 3; c++)
        masks[c] = flags & IS_ALPHA ? 0 : field(header, flags & IS_GREY ? 92 : 92 + c * 4);
    masks[3] = image->has_alpha ? field(header, 104) : 0;
    bool has_channels = flags & IS_INDEXED || masks[0] || masks[1] || masks[2] || masks[3];
    if (flags & (HAS_FOURCC | IS_YUV | IS_BUMP_MAP) || pixel_size == 0 || pixel_size > 4 ||
        !has_channels)
        return report(host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(name),
                      "this DDS format is not read, nor does the game read it; save it as DXT1 or "
                      "DXT5, with no DX10 header");
    const uint8_t *palette = flags & IS_INDEXED ? read_bytes(&data, (size_t)256 * 4) : NULL;
    size_t count = (size_t)image->width * image->height;
    if (data.failed || !reader_holds(&data, count, pixel_size))
        return cut_short(host, name);
    image->levels = 1;
    image->foreign = palette            ? "a DDS with a palette"
                     : flags & IS_ALPHA ? "a DDS with alpha alone"
                                        : "an uncompressed DDS";
    TRY(image_allocate(host, image));
    for (uint8_t *rgba = image->bytes; count-- > 0; rgba += 4) {
        uint32_t pixel = 0;
        for (uint32_t b = 0; b < pixel_size; b++)
            pixel |= (uint32_t)read_u8(&data) << b * 8;
        const uint8_t *entry = palette ? palette + (size_t)(pixel & 255) * 4 : NULL;
        /* As in Direct3D, a colour that is not stored is 0, and such an alpha is 1. */
        for (size_t c = 0; c < 3; c++)
            rgba[c] = entry ? entry[c] : extract(pixel, masks[c], 0);
        rgba[3] = extract(pixel, masks[3], entry && image->has_alpha ? entry[3] : 255);
    }
    return W3DR_OK;
}

w3dr_result dds_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct image *image) {
    if (size < HEADER_SIZE)
        return cut_short(host, name);
    *image = (struct image){IMAGE_RGBA8,      IMAGE_FROM_DDS,    field(bytes, 16),
                            field(bytes, 12), .has_alpha = true, .stored_top_first = true};
    TRY(image_check_size(host, name, image));
    struct reader data = reader_of(bytes + HEADER_SIZE, size - HEADER_SIZE);
    uint8_t variant = bytes[87];
    if (memcmp(bytes + 84, "DXT", 3) != 0 || variant < '1' || variant > '5')
        return read_uncompressed(host, name, bytes, data, image);

    image->format = variant == '1' ? IMAGE_BC1 : variant <= '3' ? IMAGE_BC2 : IMAGE_BC3;
    image->has_alpha = image->format != IMAGE_BC1;
    /* Files declare more levels than they hold. */
    uint32_t declared = MAX(field(bytes, 28), 1);
    image->levels = MIN(declared, image_full_levels(image->width, image->height));
    while (image_level_offset(image, image->levels) > data.left)
        image->levels--;
    if (image->levels == 0)
        return cut_short(host, name);
    TRY(image_allocate(host, image));
    memcpy(image->bytes, data.at, image_level_offset(image, image->levels));
    return W3DR_OK;
}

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
