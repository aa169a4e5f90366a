/* Tells picture files apart, and reads the common ones that are not the game's. */
#include "formats/image.h"

#include "base/diagnostic.h"
#include "base/reader.h"

#include <string.h>

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* most of stb is */
#endif
#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

/* stb allocates what a file claims, and inflates without end, so its memory must be limited. Its
 * allocator takes no argument; this stands in for one, for the length of a call. */
static THREAD_LOCAL struct decoding {
    const struct host *host;
    const char *name;
    w3dr_result failure;
} decoding;

static void *resize_for_stb(void *memory, size_t size) {
    if (decoding.failure == W3DR_OK)
        decoding.failure = CHECK_LIMIT(decoding.host, IN_FILE(decoding.name), "decoded bytes", size,
                                       unpacked_bytes);
    if (decoding.failure != W3DR_OK)
        return NULL;
    void *resized = memory_resize(decoding.host, memory, size, 1);
    decoding.failure = resized ? W3DR_OK : W3DR_ERROR_MEMORY;
    return resized;
}

#define STBI_MALLOC(size) resize_for_stb(NULL, size)
#define STBI_REALLOC(memory, size) resize_for_stb(memory, size)
#define STBI_FREE(memory) memory_free(decoding.host, memory)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ASSERT(condition) ((void)0)
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_STATIC
#endif
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* GCC 14 is wrong about stb's PNG reader   \
                                                        */
#include <stb_image.h>
#pragma GCC diagnostic pop
#else
#include <stb_image.h>
#endif

w3dr_result image_check_size(const struct host *host, const char *name, const struct image *image) {
    if (image->width == 0 || image->height == 0)
        return report(host, DIAGNOSTIC_DAMAGED, IN_FILE(name), "the picture has no pixels");
    TRY(CHECK_LIMIT(host, IN_FILE(name), "pixels a side", MAX(image->width, image->height),
                    texture_side));
    return CHECK_LIMIT(host, IN_FILE(name), "decoded bytes",
                       (uint64_t)image->width * image->height * 4, unpacked_bytes);
}

/* stb copies an empty first chunk of pixels to a null pointer. */
static bool png_begins_empty(const uint8_t *bytes, size_t size) {
    struct reader file = reader_of(bytes, size);
    read_bytes(&file, 8);
    for (const uint8_t *header; (header = read_bytes(&file, 8));) {
        uint32_t length = (uint32_t)header[0] << 24 | (uint32_t)header[1] << 16 |
                          (uint32_t)header[2] << 8 | header[3];
        if (memcmp(header + 4, "IDAT", 4) == 0)
            return length == 0;
        read_bytes(&file, length);
        read_u32(&file);
    }
    return false;
}

static w3dr_result parse_other(const struct host *host, const char *name, const uint8_t *bytes,
                               int size, struct image *image) {
    int width = 0;
    int height = 0;
    int channels = 0;
    uint8_t *pixels = NULL;
    decoding = (struct decoding){host, name};
    if (!png_begins_empty(bytes, (size_t)size) &&
        stbi_info_from_memory(bytes, size, &width, &height, &channels)) {
        *image = (struct image){IMAGE_RGBA8,
                                IMAGE_FROM_OTHER,
                                (uint32_t)width,
                                (uint32_t)abs(height),
                                1,
                                channels % 2 == 0,
                                true};
        TRY(image_check_size(host, name, image));
        pixels = stbi_load_from_memory(bytes, size, &width, &height, &channels, 4);
    }
    if (!pixels && decoding.failure != W3DR_OK)
        return decoding.failure;
    if (!pixels)
        return report(host, DIAGNOSTIC_DAMAGED, IN_FILE(name), "the picture cannot be decoded");
    w3dr_result result = image_allocate(host, image);
    if (result == W3DR_OK)
        memcpy(image->bytes, pixels, image_level_size(image, 0));
    stbi_image_free(pixels);
    return result;
}

static bool begins_with(const uint8_t *bytes, size_t size, size_t offset, const char *tag,
                        size_t length) {
    return size >= offset + length && memcmp(bytes + offset, tag, length) == 0;
}

/* What browsers save under any name. stb's JPEG decoder overruns its tables on a bad file. */
static const char *foreign_format(const uint8_t *bytes, size_t size) {
    if (begins_with(bytes, size, 0, "\xFF\xD8\xFF", 3))
        return "JPEG";
    if (begins_with(bytes, size, 0, "GIF8", 4))
        return "GIF";
    return begins_with(bytes, size, 8, "WEBP", 4) ? "WebP" : NULL;
}

w3dr_result image_parse(const struct host *host, const char *name, const uint8_t *bytes,
                        size_t size, struct image *image) {
    *image = (struct image){0};
    const char *foreign = foreign_format(bytes, size);
    w3dr_result result;
    /* Real DDS files have other first bytes, so go by the header's size too. */
    if (begins_with(bytes, size, 0, "DDS ", 4) ||
        (begins_with(bytes, size, 4, "\x7C\0\0\0", 4) && begins_with(bytes, size, 84, "DXT", 3)))
        result = dds_parse(host, name, bytes, size, image);
    else if (begins_with(bytes, size, 0, "\x89PNG", 4) || begins_with(bytes, size, 0, "BM", 2))
        result = parse_other(host, name, bytes, (int)MIN(size, INT32_MAX), image);
    else if (foreign)
        result = report(host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(name),
                        "it is a %s, which the game does not read either; save it as DDS or TGA",
                        foreign);
    else
        result = tga_parse(host, name, bytes, size, image);
    if (image->container == IMAGE_FROM_OTHER)
        image->foreign = "a PNG or a BMP";
    if (image->container != IMAGE_FROM_TGA)
        image->foreign_to_ground = "anything but a TGA";
    if (result != W3DR_OK)
        image_free(host, image);
    return result;
}
