/* The rarer forms of DDS and TGA, each as a picture of one pixel. */
#include "forge/image_writer.h"
#include "formats/image.h"
#include "support/check.h"

/* Frees the file. */
static void assert_decodes(struct bytes *file, uint32_t rgba, const char *foreign) {
    struct host host = host_with_defaults(NULL);
    struct image image;
    assert_ok(image_parse(&host, "", file->data, file->size, &image));
    assert_int_equal(RGBA(image.bytes[0], image.bytes[1], image.bytes[2], image.bytes[3]), rgba);
    assert_true(image.has_alpha == (rgba >> 24 < 255));
    assert_true(foreign ? image.foreign && strstr(image.foreign, foreign) : !image.foreign);
    image_free(&host, &image);
    assert_int_equal(image_parse(&host, "", file->data, file->size - 1, &image),
                     W3DR_ERROR_BAD_FILE);
    bytes_free(file);
}

static struct bytes dds_header(uint32_t flags, uint32_t bits, uint32_t red, uint32_t alpha) {
    const uint32_t words[32] = {
        0x20534444, 124, [3] = 1, [4] = 1, [20] = flags, [22] = bits, [23] = red, [26] = alpha};
    struct bytes file = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_u32(&file, words[i]);
    return file;
}

TEST(a_dds_may_have_a_palette_or_alpha_alone) {
    struct bytes file = dds_header(0x20, 8, 0, 0);
    for (uint32_t i = 0; i < 256; i++)
        put_u32(&file, RGBA(i, 20, 30, 0));
    put_u8(&file, 7);
    assert_decodes(&file, RGBA(7, 20, 30, 255), "palette");
    file = dds_header(0x2, 8, 0, 0xFF);
    put_u8(&file, 40);
    assert_decodes(&file, RGBA(0, 0, 0, 40), "alpha alone");
    file = dds_header(0x20001, 16, 0xFF, 0xFF00);
    put_u16(&file, 40 << 8 | 90);
    assert_decodes(&file, RGBA(90, 90, 90, 40), "uncompressed");
}

/* With a palette, it has one entry: number 300. */
static struct bytes tga_header(uint8_t type, uint8_t bits, uint8_t entry_bits) {
    const uint8_t header[18] = {0, entry_bits > 0, type,     300 % 256, 300 / 256,  1,
                                0, entry_bits,     [12] = 1, [14] = 1,  [16] = bits};
    struct bytes file = {0};
    for (size_t i = 0; i < sizeof header; i++)
        put_u8(&file, header[i]);
    return file;
}

TEST(a_tga_may_be_grey_with_alpha_or_have_15_bits_or_wide_indices) {
    struct bytes file = tga_header(3, 16, 0);
    put_u16(&file, 200 << 8 | 90);
    assert_decodes(&file, RGBA(90, 90, 90, 200), "grey");
    file = tga_header(11, 8, 0);
    put_u16(&file, 90 << 8 | 0x80);
    assert_decodes(&file, RGBA(90, 90, 90, 255), "run-length");
    file = tga_header(2, 15, 0);
    put_u16(&file, 31 << 10);
    assert_decodes(&file, RGBA(248, 0, 0, 255), "15 bits");
    file = tga_header(2, 16, 0);
    put_u16(&file, 31 << 10);
    assert_decodes(&file, RGBA(248, 0, 0, 0), NULL);
    file = tga_header(1, 16, 32);
    put_u32(&file, RGBA(3, 2, 1, 4));
    put_u16(&file, 300);
    assert_decodes(&file, RGBA(1, 2, 3, 4), "16-bit indices");
}

TEST_GROUP(images) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dds_may_have_a_palette_or_alpha_alone),
        cmocka_unit_test(a_tga_may_be_grey_with_alpha_or_have_15_bits_or_wide_indices)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
