/* A map's heights and ground textures. Each version of BlendTileData adds an array or a field in
 * the middle, and a quarter of real maps have an old one. */
#include "formats/map_reading.h"

#include <inttypes.h>

enum {
    NEWEST_HEIGHTS = 4,
    NEWEST_TILES = 8,
    CLIFF_STEPS = 16, /* a cell that rises this much is a cliff, where the file does not say */
    SMALLEST_CLASS = 18,
    SMALLEST_EDGE_CLASS = 14,
    SMALLEST_BLEND = 13,
    CLIFF_MAPPING_SIZE = 38,
    BLEND_MARKER = 0x7ADA0000
};

static w3dr_result damaged(const struct map_reading *reading, const struct map_chunk *chunk,
                           const char *cause) {
    TRY(map_check_whole(reading, chunk));
    return report(reading->host, DIAGNOSTIC_DAMAGED, chunk->place,
                  "%s; get a sound copy of the map, or save it again from WorldBuilder", cause);
}

static w3dr_result check_version(const struct map_reading *reading, const struct map_chunk *chunk,
                                 uint32_t newest) {
    if (chunk->version > newest)
        return report(reading->host, DIAGNOSTIC_UNSUPPORTED, chunk->place,
                      "%s version %" PRIu32 " belongs to a later game, such as Battle for "
                      "Middle-earth; only maps of Generals and Zero Hour can be drawn",
                      chunk->name, chunk->version);
    if (chunk->version < 2)
        return report(reading->host, DIAGNOSTIC_UNSUPPORTED, chunk->place,
                      "%s version %" PRIu32 " is older than any released game; save the map again "
                      "from WorldBuilder",
                      chunk->name, chunk->version);
    return W3DR_OK;
}

w3dr_result map_read_heights(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct reader *from = &chunk->bytes;
    TRY(check_version(reading, chunk, NEWEST_HEIGHTS));
    file->height_version = chunk->version;
    file->width = read_u32(from);
    file->height = read_u32(from);
    file->border = chunk->version >= 3 ? read_u32(from) : 0;
    vec2 playable = {(float)file->width - 2 * (float)file->border,
                     (float)file->height - 2 * (float)file->border};
    if (chunk->version >= 4) {
        uint32_t extents = 0;
        TRY(map_read_count(reading, chunk, "playable areas", 8, &extents));
        struct reader areas = read_section(from, (size_t)extents * 8);
        if (extents > 0) {
            playable.x = (float)read_i32(&areas);
            playable.y = (float)read_i32(&areas);
        }
    }
    file->playable_corner = vec2_scale(playable, MAP_CELL_SIZE);
    uint32_t count = read_u32(from);
    if (file->width < 2 || file->height < 2 || (uint64_t)file->width * file->height != count)
        return damaged(reading, chunk, "its size and its number of heights disagree");
    uint32_t side = MAX(file->width, file->height);
    TRY(CHECK_LIMIT(reading->host, chunk->place, "heights in a row", side, map_side));
    if (file->border > side)
        return damaged(reading, chunk, "its border is wider than it is");

    const uint8_t *heights = read_bytes(from, count);
    TRY(map_check_whole(reading, chunk));
    file->heights = arena_copy(&file->arena, heights, count, 1);
    return file->heights ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static void read_cliff_bits(struct map_file *file, struct map_chunk *chunk) {
    /* Version 7 rounds the wrong way, so its rows can stop short. */
    uint32_t stride = (file->width + (chunk->version == 7 ? 1 : 7)) / 8;
    for (uint32_t j = 0; j < file->height; j++) {
        const uint8_t *row = read_bytes(&chunk->bytes, stride);
        for (uint32_t i = 0; row && i < MIN(file->width, stride * 8); i++)
            file->cells[j * file->width + i].is_cliff = row[i / 8] >> i % 8 & 1;
    }
}

bool map_cell_is_steep(const uint8_t *heights, uint32_t width) {
    int lowest = MIN(MIN(heights[0], heights[1]), MIN(heights[width], heights[width + 1]));
    int highest = MAX(MAX(heights[0], heights[1]), MAX(heights[width], heights[width + 1]));
    return highest - lowest >= CLIFF_STEPS;
}

static void find_cliffs(struct map_file *file) {
    for (uint32_t j = 0; j + 1 < file->height; j++)
        for (uint32_t n = j * file->width; n + 1 < (j + 1) * file->width; n++)
            file->cells[n].is_cliff = map_cell_is_steep(&file->heights[n], file->width);
}

static w3dr_result read_cells(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct reader *from = &chunk->bytes;
    uint32_t count = read_u32(from);
    if (count != file->width * file->height || !reader_holds(from, count, 4))
        return damaged(reading, chunk, "its heights and its ground textures differ in size");
    struct map_cell *cells = file->cells = ARENA_NEW(&file->arena, struct map_cell, count);
    if (!cells)
        return W3DR_ERROR_MEMORY;

    for (uint32_t n = 0; n < count; n++)
        cells[n].tile = (int16_t)read_u16(from);
    for (uint32_t n = 0; n < count; n++)
        cells[n].blends[0] = read_u16(from);
    for (uint32_t n = 0; n < count && chunk->version >= 6; n++)
        cells[n].blends[1] = read_u16(from);
    for (uint32_t n = 0; n < count && chunk->version >= 5; n++)
        cells[n].cliff_mapping = read_u16(from);
    if (chunk->version >= 7)
        read_cliff_bits(file, chunk);
    else
        find_cliffs(file);
    return W3DR_OK;
}

static w3dr_result read_classes(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct reader *from = &chunk->bytes;
    TRY(map_read_count(reading, chunk, "ground textures", SMALLEST_CLASS, &file->class_count));
    if (file->class_count > MAP_MAX_CLASSES)
        return damaged(reading, chunk, "it lists more ground textures than the game has room for");
    file->classes = ARENA_NEW(&file->arena, struct map_texture_class, file->class_count);
    if (!file->classes)
        return W3DR_ERROR_MEMORY;

    for (uint32_t i = 0; i < file->class_count; i++) {
        struct map_texture_class *class = &file->classes[i];
        class->first_tile = read_u32(from);
        uint32_t tile_count = read_u32(from);
        uint32_t width = read_u32(from);
        read_u32(from);
        class->name = map_read_text(reading, from);
        if (!class->name)
            return W3DR_ERROR_MEMORY;
        class->width = MIN(MAX(width, 1), MAP_MAX_CLASS_WIDTH);
        class->tile_count = MIN(tile_count, class->width * class->width);
        /* The editor leaves a class with no tiles where it could not find a texture. */
        reading->bad_numbers += tile_count > 0 && class->width != width;
    }
    return W3DR_OK;
}

/* They belong to a feature that no released game draws. */
static w3dr_result skip_edge_classes(const struct map_reading *reading, struct map_chunk *chunk) {
    uint32_t count = 0;
    read_u32(&chunk->bytes);
    TRY(map_read_count(reading, chunk, "edge textures", SMALLEST_EDGE_CLASS, &count));
    for (uint32_t i = 0; i < count; i++) {
        read_bytes(&chunk->bytes, 12);
        map_skip_text(&chunk->bytes);
    }
    return W3DR_OK;
}

static struct map_blend read_blend(struct reader *from, uint32_t version) {
    enum { SW = 1, SE = 2, NE = 4, NW = 8, SHAPES = 4, INVERTED = 1, FORCED_FLIP = 2 };
    /* Horizontal, vertical, right diagonal and left diagonal: plain, then inverted. */
    static const struct {
        uint8_t corners, long_corners;
        bool flips;
    } shapes[SHAPES][2] = {{{SE | NE}, {SW | NW}},
                           {{NE | NW}, {SW | SE}},
                           {{NE, SE | NW, true}, {SE, SW | NE}},
                           {{NW, SW | NE}, {SW, SE | NW, true}}};

    struct map_blend blend = {.tile = read_i32(from)};
    uint32_t shape_flags = read_u32(from);
    uint8_t bits = read_u8(from);
    bool is_long = version >= 3 && read_u8(from) != 0;
    if (version >= 4 && read_i32(from) >= 0)
        return blend;
    for (int i = 0; i < SHAPES; i++) {
        if ((shape_flags >> 8 * i & 255) == 0)
            continue;
        bool diagonal = i >= 2;
        blend.corners |= shapes[i][bits & INVERTED].corners;
        blend.corners |= is_long ? shapes[i][bits & INVERTED].long_corners : 0;
        blend.flips |= diagonal ? shapes[i][bits & INVERTED].flips : (bits & FORCED_FLIP) != 0;
    }
    return blend;
}

static w3dr_result read_blends(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    if (!reader_holds(&chunk->bytes, file->blend_count - 1, SMALLEST_BLEND))
        return damaged(reading, chunk, "it lists more blends than it has bytes for");
    file->blends = ARENA_NEW(&file->arena, struct map_blend, file->blend_count);
    if (!file->blends)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 1; i < file->blend_count; i++) {
        file->blends[i] = read_blend(&chunk->bytes, chunk->version);
        if (read_u32(&chunk->bytes) != BLEND_MARKER)
            return damaged(reading, chunk, "a blend lacks its closing marker");
    }
    return W3DR_OK;
}

static w3dr_result read_cliff_mappings(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct reader *from = &chunk->bytes;
    if (!reader_holds(from, file->cliff_mapping_count - 1, CLIFF_MAPPING_SIZE))
        return damaged(reading, chunk, "it lists more cliff mappings than it has bytes for");
    file->cliff_mappings =
        ARENA_NEW(&file->arena, struct map_cliff_mapping, file->cliff_mapping_count);
    if (!file->cliff_mappings)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 1; i < file->cliff_mapping_count; i++) {
        struct map_cliff_mapping *mapping = &file->cliff_mappings[i];
        mapping->tile = read_i32(from);
        for (int corner = 0; corner < 4; corner++) {
            mapping->uv[corner].x = map_read_real(reading, from);
            mapping->uv[corner].y = map_read_real(reading, from);
        }
        mapping->steep = read_u8(from) != 0;
        read_u8(from);
    }
    return W3DR_OK;
}

static void mend_index(struct map_reading *reading, uint16_t *index, uint32_t count) {
    if (*index < count && *index <= INT16_MAX)
        return;
    *index = 0;
    reading->bad_indices++;
}

w3dr_result map_read_tiles(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    TRY(check_version(reading, chunk, NEWEST_TILES));
    file->blend_version = chunk->version;
    TRY(read_cells(reading, chunk));

    read_u32(&chunk->bytes); /* the number of tiles, which the classes imply */
    uint32_t blend_count = read_u32(&chunk->bytes);
    uint32_t cliff_mapping_count = chunk->version >= 5 ? read_u32(&chunk->bytes) : 1;
    file->blend_count = MAX(blend_count, 1);
    file->cliff_mapping_count = MAX(cliff_mapping_count, 1);
    TRY(read_classes(reading, chunk));
    if (chunk->version >= 4)
        TRY(skip_edge_classes(reading, chunk));
    TRY(read_blends(reading, chunk));
    TRY(read_cliff_mappings(reading, chunk));

    for (uint32_t n = 0; n < file->width * file->height; n++) {
        mend_index(reading, &file->cells[n].blends[0], file->blend_count);
        mend_index(reading, &file->cells[n].blends[1], file->blend_count);
        mend_index(reading, &file->cells[n].cliff_mapping, file->cliff_mapping_count);
    }
    return W3DR_OK;
}
