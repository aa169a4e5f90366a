/* DDS files. */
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
