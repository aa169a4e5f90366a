/* TGA files. They are read here because the game differs from other readers: it uses alpha whatever
 * the header says, and widens 5 bits by shifting. */
#include "formats/image.h"

#include "base/diagnostic.h"
#include "base/reader.h"

enum { PALETTE = 1, COLOR = 2, GREY = 3, RUN_LENGTH = 8, MIRRORED = 0x10, TOP_FIRST = 0x20 };

struct tga {
    uint32_t kind; /* PALETTE, COLOR or GREY */
    bool run_length;
    uint32_t pixel_size, descriptor;
    uint32_t color_bits; /* of a pixel, or of a palette's entry */
    uint32_t palette_start, palette_count, palette_entry_size;
    const uint8_t *palette;
};

static void widen(const struct tga *tga, const uint8_t *stored, uint8_t *rgba) {
    if (tga->kind == GREY) {
        memset(rgba, stored[0], 3);
        rgba[3] = tga->color_bits == 16 ? stored[1] : 255;
    } else if (tga->color_bits <= 16) {
        uint32_t bits = stored[0] | (uint32_t)stored[1] << 8;
        for (int i = 0; i < 3; i++)
            rgba[i] = (uint8_t)(bits >> (10 - 5 * i) << 3);
        rgba[3] = bits >> 15 || tga->color_bits == 15 ? 255 : 0;
    } else {
        for (int i = 0; i < 3; i++)
            rgba[i] = stored[2 - i];
        rgba[3] = tga->color_bits == 32 ? stored[3] : 255;
    }
}

static void decode(const struct tga *tga, const uint8_t *stored, uint8_t *rgba) {
    uint32_t index =
        (stored[0] | (tga->pixel_size == 2 ? (uint32_t)stored[1] << 8 : 0)) - tga->palette_start;
    if (tga->kind != PALETTE)
        widen(tga, stored, rgba);
    else if (index < tga->palette_count)
        widen(tga, tga->palette + index * tga->palette_entry_size, rgba);
    else
        memset(rgba, 0, 4);
}

static bool read_pixels(const struct tga *tga, struct reader *file, struct image *image) {
    uint32_t packet_left = 0;
    bool repeats = false;
    const uint8_t *stored = NULL;
    for (uint32_t row = 0; row < image->height; row++) {
        uint32_t y = tga->descriptor & TOP_FIRST ? row : image->height - 1 - row;
        for (uint32_t column = 0; column < image->width; column++, packet_left--) {
            if (tga->run_length && packet_left == 0) {
                uint8_t packet = read_u8(file);
                packet_left = (packet & 127U) + 1;
                repeats = packet >= 128;
                stored = NULL;
            }
            if (!repeats || !stored)
                stored = read_bytes(file, tga->pixel_size);
            if (!stored)
                return false;
            uint32_t x = tga->descriptor & MIRRORED ? image->width - 1 - column : column;
            decode(tga, stored, image->bytes + ((size_t)y * image->width + x) * 4);
        }
    }
    return true;
}

static bool is_sound(const struct tga *tga) {
    uint32_t bits = tga->color_bits;
    if (tga->kind == GREY)
        return bits == 8 || bits == 16;
    return (tga->kind == COLOR ||
            (tga->kind == PALETTE && (tga->pixel_size == 1 || tga->pixel_size == 2))) &&
           (bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static void note_what_is_foreign(const struct tga *tga, uint32_t id_length, struct image *image) {
    if (tga->kind == GREY && tga->color_bits == 16)
        image->foreign = "a grey TGA with alpha";
    else if (tga->kind == GREY && tga->run_length)
        image->foreign = "a grey TGA with run-length compression";
    else if (tga->kind == PALETTE && tga->pixel_size == 2)
        image->foreign = "a TGA with a palette of 16-bit indices";
    else if (tga->color_bits == 15)
        image->foreign = "a TGA of 15 bits";
    if (tga->kind != COLOR || tga->color_bits < 24)
        image->foreign_to_ground = "a TGA that is not true colour, of 24 or 32 bits";
    else if (id_length > 0)
        image->foreign_to_ground = "a TGA with an image id (a comment in its header)";
}

w3dr_result tga_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct image *image) {
    struct reader file = reader_of(bytes, size);
    struct tga tga;
    uint32_t id_length = read_u8(&file);
    uint32_t has_palette = read_u8(&file);
    uint32_t type = read_u8(&file);
    tga.kind = type & ~(uint32_t)RUN_LENGTH;
    tga.run_length = type & RUN_LENGTH;
    tga.palette_start = read_u16(&file);
    tga.palette_count = read_u16(&file) * has_palette;
    uint32_t entry_bits = read_u8(&file);
    tga.palette_entry_size = (entry_bits + 7) / 8;
    read_u32(&file); /* the origin */
    image->width = read_u16(&file);
    image->height = read_u16(&file);
    uint32_t pixel_bits = read_u8(&file);
    tga.pixel_size = (pixel_bits + 7) / 8;
    tga.color_bits = tga.kind == PALETTE ? entry_bits : pixel_bits;
    tga.descriptor = read_u8(&file);
    if (file.failed || has_palette > 1 || !is_sound(&tga))
        return report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(name),
                      "it is not a DDS, TGA, PNG or BMP picture");
    read_bytes(&file, id_length);
    tga.palette = read_bytes(&file, (size_t)tga.palette_count * tga.palette_entry_size);

    note_what_is_foreign(&tga, id_length, image);
    image->levels = 1;
    image->has_alpha = tga.color_bits % 16 == 0;
    image->stored_top_first = tga.descriptor & TOP_FIRST;
    TRY(image_check_size(host, name, image));
    uint64_t pixels = (uint64_t)image->width * image->height;
    if (!file.failed &&
        reader_holds(&file, tga.run_length ? pixels / 128 : pixels, tga.pixel_size)) {
        TRY(image_allocate(host, image));
        if (read_pixels(&tga, &file, image))
            return W3DR_OK;
    }
    return report(host, DIAGNOSTIC_TRUNCATED, IN_FILE(name),
                  "the picture is cut short; save it again");
}
