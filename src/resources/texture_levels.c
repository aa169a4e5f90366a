/* From a texture's file to the levels that the GPU gets. */
#include "resources/texture.h"

#include "resources/stash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_SIDE = 4, MOST_RATIO = 8 };

static uint8_t *texel_at(const struct image *image, uint32_t x, uint32_t y) {
    return image->bytes + ((size_t)y * image->width + x) * 4;
}

void image_reduce(const struct image *image, uint32_t level, w3dr_rectangle area, bool darkens) {
    size_t width = MAX(image->width >> (level - 1), 1);
    size_t height = MAX(image->height >> (level - 1), 1);
    const uint8_t *from = image->bytes + image_level_offset(image, level - 1);
    uint8_t *reduced = image->bytes + image_level_offset(image, level);
    size_t right = width > 1 ? 4 : 0;
    size_t down = height > 1 ? width * 4 : 0;
    int mask = darkens ? 0xFC : 0xFF;
    for (size_t y = (size_t)area.y; y < (size_t)area.y + (size_t)area.height; y++) {
        uint8_t *to = reduced + (y * MAX(width / 2, 1) + (size_t)area.x) * 4;
        for (size_t x = (size_t)area.x; x < (size_t)area.x + (size_t)area.width; x++)
            for (const uint8_t *at = from + (y * width + x) * 8, *end = at + 4; at < end; at++)
                *to++ = (uint8_t)(((at[0] & mask) + (at[right] & mask) + (at[down] & mask) +
                                   (at[down + right] & mask) + 2) /
                                  4);
    }
}

static void halve(const struct image *image, uint32_t level, bool darkens) {
    image_reduce(image, level,
                 (w3dr_rectangle){.width = (int32_t)MAX(image->width >> level, 1),
                                  .height = (int32_t)MAX(image->height >> level, 1)},
                 darkens);
}

static uint32_t power_of_two(uint32_t least) {
    uint32_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* The source's largest level, in room for `most_levels` of the size that the look gives it. */
static w3dr_result spread(const struct host *host, const struct image *source, bool classic,
                          uint32_t most_levels, struct image *image) {
    struct image top;
    TRY(image_decode(host, source, &top));
    *image = top;
    if (classic) {
        image->width = power_of_two(MAX(top.width, power_of_two(top.height) / MOST_RATIO));
        image->height = power_of_two(MAX(top.height, power_of_two(top.width) / MOST_RATIO));
    }
    image->levels = MIN(image_full_levels(image->width, image->height), most_levels);
    w3dr_result result = image_allocate(host, image);
    for (uint32_t y = 0; result == W3DR_OK && y < image->height; y++) {
        uint32_t row = (uint32_t)((uint64_t)y * top.height / image->height);
        if (image->width == top.width)
            memcpy(texel_at(image, 0, y), texel_at(&top, 0, row), (size_t)top.width * 4);
        for (uint32_t x = 0; image->width != top.width && x < image->width; x++)
            memcpy(texel_at(image, x, y),
                   texel_at(&top, (uint32_t)((uint64_t)x * top.width / image->width), row), 4);
    }
    image_free(host, &top);
    return result;
}

static void recolor(struct image *image, enum house_recolor house, bool as_mask) {
    static const uint8_t palette[] = {255, 239, 223, 211, 195, 174, 167, 151,
                                      135, 123, 107, 91,  79,  63,  47,  35};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *texel = image->bytes + i * 4;
        uint8_t high = MAX(texel[0], MAX(texel[1], texel[2]));
        uint8_t low = MIN(texel[0], MIN(texel[1], texel[2]));
        bool changes = house == HOUSE_HUE ? texel[3] < 255 : i < MIN(image->width, sizeof palette);
        if (changes && house == HOUSE_PALETTE)
            high = palette[i], low = 0;
        if (changes) {
            memset(texel, as_mask ? high - low : high, 3);
            texel[3] = 255;
        } else if (as_mask) {
            memset(texel, 0, 3);
        }
    }
}

static uint8_t slope(int difference) {
    return (uint8_t)(128 + MIN(MAX(difference, -127), 127));
}

static void heights_to_slopes(struct image *image) {
    uint32_t width = image->width;
    uint32_t height = image->height;
    for (uint8_t *at = image->bytes, *end = at + image_level_size(image, 0); at < end; at += 4)
        at[2] = (uint8_t)((at[0] * 2125 + at[1] * 7154 + at[2] * 721) / 10000);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            uint8_t *texel = texel_at(image, x, y);
            int left = texel_at(image, (x + width - 1) % width, y)[2];
            int right = texel_at(image, (x + 1) % width, y)[2];
            bool in_valley = texel[2] < left && texel[2] < right;
            texel[0] = slope(left - (in_valley ? texel[2] : right));
            texel[1] = slope(texel_at(image, x, (y + 1) % height)[2] -
                             texel_at(image, x, (y + height - 1) % height)[2]);
        }
}

/* The original leaves out a file's two smallest levels, and any smaller than a block. */
static uint32_t classic_block_levels(const struct image *source) {
    uint32_t levels = source->levels > 2 ? source->levels - 2 : 1;
    while (levels > 1 && MIN(source->width, source->height) >> (levels - 1) < BLOCK_SIDE)
        levels--;
    return levels;
}

static w3dr_result complete_blocks(const struct host *host, const struct image *source,
                                   struct image *image) {
    uint32_t last = source->levels - 1;
    struct image smallest = {source->format, .width = MAX(source->width >> last, 1),
                             .height = MAX(source->height >> last, 1), .levels = 1,
                             .bytes = source->bytes + image_level_offset(source, last)};
    struct image chain;
    TRY(spread(host, &smallest, false, UINT32_MAX, &chain));
    for (uint32_t level = 1; level < chain.levels; level++) {
        halve(&chain, level, false);
        image_encode_level(chain.bytes + image_level_offset(&chain, level), image, last + level);
    }
    image_free(host, &chain);
    return W3DR_OK;
}

static w3dr_result copy_levels(const struct host *host, const struct image *source, uint32_t levels,
                               struct image *image) {
    *image = *source;
    image->levels = levels;
    TRY(image_allocate(host, image));
    memcpy(image->bytes, source->bytes, image_level_offset(source, MIN(levels, source->levels)));
    w3dr_result result = levels > source->levels ? complete_blocks(host, source, image) : W3DR_OK;
    if (result != W3DR_OK)
        image_free(host, image);
    return result;
}

static w3dr_result build_all_levels(const struct host *host, const struct texture *texture,
                                    enum texture_variant variant, w3dr_look look,
                                    struct image *image) {
    const struct image *source = &texture->image;
    if (texture->is_editable && variant == TEXTURE_PLAIN)
        return copy_levels(host, source, source->levels, image);
    bool classic = look == W3DR_LOOK_CLASSIC && !texture->is_editable;
    uint32_t most_levels = classic && texture->max_levels ? texture->max_levels : UINT32_MAX;
    if (source->format != IMAGE_RGBA8 && variant == TEXTURE_PLAIN &&
        (source->width | source->height) % BLOCK_SIDE == 0) {
        uint32_t levels = classic ? classic_block_levels(source)
                                  : image_full_levels(source->width, source->height);
        return copy_levels(host, source, MIN(levels, most_levels), image);
    }

    TRY(spread(host, source, classic, most_levels, image));
    if (variant == TEXTURE_BUMP)
        heights_to_slopes(image);
    else if (variant != TEXTURE_PLAIN)
        recolor(image, texture->house, variant == TEXTURE_HOUSE_MASK);
    for (uint32_t level = 1; level < image->levels; level++)
        halve(image, level, classic && variant == TEXTURE_PLAIN);
    return W3DR_OK;
}

static void drop_largest_levels(const struct resources *resources, struct image *image) {
    uint32_t side = MIN(image->width, image->height);
    uint32_t step = image->format == IMAGE_RGBA8 ? 1 : BLOCK_SIDE;
    uint32_t count = 0;
    while (count < resources->dropped_levels && count + 1 < image->levels &&
           side >> (count + 1) >= MAX(resources->smallest_side, 1) &&
           (image->width | image->height) % (step << (count + 1)) == 0)
        count++;
    size_t offset = image_level_offset(image, count);
    memmove(image->bytes, image->bytes + offset, image_level_offset(image, image->levels) - offset);
    image->width >>= count;
    image->height >>= count;
    image->levels -= count;
}

w3dr_result texture_build_levels(const struct host *host, const struct texture *texture,
                                 enum texture_variant variant, w3dr_look look,
                                 struct image *image) {
    const struct resources *resources = texture->resource.owner;
    bool is_as_read = texture->stamp && !texture->missing && !texture->is_editable;
    struct stash *stash = is_as_read ? resources->stash : NULL;
    char key[STASH_KEY_SIZE];
    snprintf(key, sizeof key, "levels %" PRIx64 " %d %d %u %s", texture->stamp, variant, look,
             texture->max_levels, texture->name);
    if (!stash_take(stash, key, host, image, sizeof *image))
        TRY(build_all_levels(host, texture, variant, look, image));
    if (stash_is_filling(stash))
        stash_put_image(stash, key, image);
    if (texture_is_reduced(texture))
        drop_largest_levels(resources, image);
    return W3DR_OK;
}
