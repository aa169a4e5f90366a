/* Ground textures differ in size, and the slices of an array cannot. So each is repeated, unscaled,
 * to fill a slice as large as the largest. The largest wraps by itself; a smaller one begins a
 * margin in, and a filter finds the right texels on every side of it. Row 0 is the southern one. */
#include "base/diagnostic.h"
#include "render/ground/gpu_ground.h"

enum {
    MARGIN = TERRAIN_MARGIN_CELLS * TERRAIN_CELL_TEXELS,
    CLASSIC_LEVELS = 3,
    ENHANCED_LEVELS = 6 /* down to one texel a cell */
};

struct painter {
    const struct host *host;
    uint32_t side, levels;
    bool five_bits; /* a channel, as in the game's atlas */
    size_t slice_texels;
    uint32_t *texels;
    const struct image *grain;
};

static uint32_t side_of(const struct terrain_texture *texture) {
    return terrain_texture_is_real(texture) ? texture->width * TERRAIN_TILE_TEXELS
                                            : GROUND_GRAIN_SIDE;
}

/* Fills the slice from a picture whose rows lie `pitch` texels apart, going north. */
static void repeat(const struct painter *painter, const uint32_t *south_west, ptrdiff_t pitch,
                   uint32_t side, uint32_t *slice) {
    for (uint32_t y = 0; y < painter->side; y++) {
        const uint32_t *row = south_west + pitch * (ptrdiff_t)((y + side - MARGIN) % side);
        uint32_t column = side - MARGIN;
        for (uint32_t x = 0; x < painter->side; x++) {
            *slice++ = row[column];
            column = column + 1 < side ? column + 1 : 0;
        }
    }
}

static w3dr_result paint_real(const struct painter *painter, const struct terrain_texture *texture,
                              uint32_t *slice) {
    const struct image *stored = &texture->real->image;
    struct image image;
    TRY(image_decode(painter->host, stored, &image));
    const uint32_t *texels = (const void *)image.bytes;
    ptrdiff_t width = (ptrdiff_t)image.width;
    /* The game takes a TGA file's first row for the bottom one, whatever its header says. */
    if (stored->container == IMAGE_FROM_TGA && stored->stored_top_first)
        repeat(painter, texels, width, side_of(texture), slice);
    else
        repeat(painter, texels + width * (ptrdiff_t)(image.height - 1), -width, side_of(texture),
               slice);
    image_free(painter->host, &image);
    return W3DR_OK;
}

static w3dr_result paint_stand_in(const struct painter *painter, vec3 color, uint32_t *slice) {
    struct image image;
    TRY(image_decode(painter->host, painter->grain, &image));
    assert(image.width == GROUND_GRAIN_SIDE && image.height == GROUND_GRAIN_SIDE);
    uint32_t *texels = (void *)image.bytes;
    for (uint32_t i = 0; i < image.width * image.height; i++)
        texels[i] = pack_color(vec3_scale(color, 2 * unpack_color(texels[i]).x), 1);
    repeat(painter, texels, GROUND_GRAIN_SIDE, GROUND_GRAIN_SIDE, slice);
    image_free(painter->host, &image);
    return W3DR_OK;
}

/* Of the red and blue bytes of four texels, rounding halves up. */
static uint32_t mean_of_two_channels(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t mask = 0x00FF00FF;
    return ((a & mask) + (b & mask) + (c & mask) + (d & mask) + 0x00020002) >> 2 & mask;
}

static void add_levels(const struct painter *painter, uint32_t *slice) {
    for (size_t i = 0; painter->five_bits && i < (size_t)painter->side * painter->side; i++)
        slice[i] = slice[i] >> 3 & 0x1F1F1F1F;
    uint32_t *larger = slice;
    for (size_t level = 1, side = painter->side; level < painter->levels; level++, side /= 2) {
        uint32_t *smaller = larger + side * side;
        for (size_t y = 0; y < side; y += 2)
            for (size_t x = 0; x < side; x += 2) {
                const uint32_t *at = &larger[y * side + x];
                *smaller++ =
                    mean_of_two_channels(at[0], at[1], at[side], at[side + 1]) |
                    mean_of_two_channels(at[0] >> 8, at[1] >> 8, at[side] >> 8, at[side + 1] >> 8)
                        << 8;
            }
        larger += side * side;
    }
    for (size_t i = 0; painter->five_bits && i < painter->slice_texels; i++)
        slice[i] = slice[i] << 3 | (slice[i] >> 2 & 0x07070707);
}

static w3dr_result paint(struct painter *painter, const struct ground *ground) {
    const struct terrain *terrain = &ground->terrain;
    for (uint32_t i = 0; i < terrain->textures.count; i++)
        painter->side = MAX(painter->side, side_of(&terrain->textures.items[i]));
    for (uint32_t level = 0; level < painter->levels; level++)
        painter->slice_texels += (size_t)(painter->side >> level) * (painter->side >> level);
    uint64_t count = (uint64_t)painter->slice_texels * terrain->textures.count;
    TRY(CHECK_LIMIT(painter->host, IN_FILE(ground->name), "bytes of ground textures",
                    count * sizeof(uint32_t), unpacked_bytes));
    painter->texels = memory_resize(painter->host, NULL, (size_t)count, sizeof(uint32_t));
    if (!painter->texels)
        return W3DR_ERROR_MEMORY;

    for (uint32_t i = 0; i < terrain->textures.count; i++) {
        const struct terrain_texture *texture = &terrain->textures.items[i];
        uint32_t *slice = painter->texels + i * painter->slice_texels;
        TRY(terrain_texture_is_real(texture)
                ? paint_real(painter, texture, slice)
                : paint_stand_in(painter, texture->stand_in_color, slice));
        add_levels(painter, slice);
    }
    return W3DR_OK;
}

bool terrain_layers_update(struct frame *frame, struct terrain_layers *layers) {
    const struct ground *ground = frame_ground(frame);
    uint64_t version = 0; /* serials and counts of edits only rise */
    for (uint32_t i = 0; i < ground->terrain.textures.count; i++) {
        const struct texture *real = ground->terrain.textures.items[i].real;
        version += real ? real->resource.serial + real->edits.count : 0;
    }
    if (layers->texture && layers->version == version)
        return true;

    gpu_texture_destroy(frame->gpu, layers->texture);
    bool classic = frame->settings.look == W3DR_LOOK_CLASSIC;
    struct painter painter = {.host = frame->host,
                              .levels = classic ? CLASSIC_LEVELS : ENHANCED_LEVELS,
                              .five_bits = classic,
                              .grain = &ground->grain->image};
    w3dr_result result = paint(&painter, ground);
    *layers = (struct terrain_layers){NULL, painter.side, version};
    struct gpu_texture_desc desc = {.format = GPU_FORMAT_RGBA8,
                                    .width = painter.side,
                                    .height = painter.side,
                                    .levels = painter.levels,
                                    .layers = ground->terrain.textures.count,
                                    .data = painter.texels};
    if (result == W3DR_OK)
        layers->texture = gpu_texture_create(frame->gpu, &desc);
    else
        frame_fail(frame, result);
    memory_free(frame->host, painter.texels);
    return layers->texture != NULL;
}
