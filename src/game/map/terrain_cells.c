/* Turns a map's tile values into textures and mappings. All cells that show a plain square of a
 * texture share one table of mappings; only a steep cell adds its own. */
#include "base/diagnostic.h"
#include "files/search_path.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TILE_COUNT = (INT16_MAX + 1) / 4,
    WIDEST_IN_CELLS = 2 * MAP_MAX_CLASS_WIDTH,
    NO_CLASS = MAP_MAX_CLASSES
};

struct cell_builder {
    struct scene_map *map;
    const struct game_definitions *definitions;
    uint16_t class_of_tile[TILE_COUNT];
    uint16_t texture_of_class[NO_CLASS + 1]; /* plus 1; 0 until a cell uses it */
};

/* The cell whose layers are being made. */
struct site {
    int heights[4];
    const struct map_cliff_mapping *cliff; /* or NULL */
    bool steep;                            /* of the last layer made */
};

static uint32_t class_of(const struct cell_builder *builder, int32_t tile) {
    return tile >= 0 && tile / 4 < TILE_COUNT ? builder->class_of_tile[tile / 4] : NO_CLASS;
}

static const struct map_texture_class *class_at(const struct map_file *file, uint32_t number) {
    static const struct map_texture_class nameless = {.name = "", .width = 1};
    return number == NO_CLASS ? &nameless : &file->classes[number];
}

static w3dr_result add_texture(struct cell_builder *builder, uint32_t class_number) {
    struct scene_map *map = builder->map;
    const struct map_texture_class *class = class_at(&map->file, class_number);
    struct terrain_texture texture = {class->width, NULL, stand_in_ground_color(class->name)};
    if (class_number != NO_CLASS && map->layers & W3DR_LAYER_TERRAIN) {
        const struct game_terrain *definition = game_terrain(builder->definitions, class->name);
        if (definition && definition->texture[0]) {
            char path[FILE_PATH_SIZE];
            snprintf(path, sizeof path, "Art/Terrain/%s", definition->texture);
            texture.real = texture_find(map->assets, &map->ground.resource.uses, path);
            if (!texture.real)
                return W3DR_ERROR_MEMORY;
        }
        if (texture.real && !texture.real->missing && !terrain_texture_is_real(&texture))
            report(&map->assets->host, DIAGNOSTIC_BAD_TEXTURE, IN_FILE(definition->texture),
                   "it is too small: it is %u x %u, and this map needs %u pixels a side for '%s'",
                   texture.real->image.width, texture.real->image.height,
                   texture.width * TERRAIN_TILE_TEXELS, class->name);
        else if (!terrain_texture_is_real(&texture))
            assets_note_missing(map->assets, "ground textures",
                                texture.real ? definition->texture : class->name);
    }
    if (!array_push(&map->assets->host, &map->ground.terrain.textures, texture))
        return W3DR_ERROR_MEMORY;
    builder->texture_of_class[class_number] = (uint16_t)map->ground.terrain.textures.count;
    return W3DR_OK;
}

static void plain_corners(uint32_t column, uint32_t row, vec2 corners[4]) {
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = (vec2){(float)(column + (i == 1 || i == 2)), (float)(row + (i >= 2))};
}

static uint16_t in_steps(float cells) {
    return (uint16_t)clamp((cells + TERRAIN_MAPPING_BIAS) * TERRAIN_MAPPING_STEPS + 0.5F, 0,
                           UINT16_MAX);
}

static bool add_mapping(struct scene_map *map, const vec2 corners[4]) {
    struct terrain_mapping mapping;
    for (int i = 0; i < 4; i++) {
        mapping.corners[i][0] = in_steps(corners[i].x);
        mapping.corners[i][1] = in_steps(corners[i].y);
    }
    return array_push(&map->assets->host, &map->ground.terrain.mappings, mapping);
}

/* False if the plain corners will do. */
static bool fit_to_slope(const struct cell_builder *builder, struct site *site,
                         uint32_t class_number, vec2 corners[4]) {
    site->steep = false;
    if (!builder->map->settings.adjust_cliff_textures)
        return false;
    if (site->cliff && class_of(builder, site->cliff->tile) == class_number) {
        /* Its numbers are fractions of the game's atlas, which is 64 cells wide. */
        for (int i = 0; i < 4; i++)
            corners[i] = (vec2){64 * site->cliff->uv[i].x, -64 * site->cliff->uv[i].y};
        site->steep = site->cliff->steep;
        return true;
    }
    float side = 2 * (float)class_at(&builder->map->file, class_number)->width;
    return site->steep = terrain_stretch(site->heights, side, corners);
}

static w3dr_result make_layer(struct cell_builder *builder, struct site *site, int32_t tile,
                              uint32_t *layer) {
    struct scene_map *map = builder->map;
    uint32_t class_number = class_of(builder, tile);
    if (builder->texture_of_class[class_number] == 0)
        TRY(add_texture(builder, class_number));

    const struct map_texture_class *class = class_at(&map->file, class_number);
    uint32_t place = class_number == NO_CLASS ? 0 : (uint32_t)tile / 4 - class->first_tile;
    uint32_t column = place % class->width * 2 + ((uint32_t)tile & 1);
    uint32_t row = place / class->width * 2 + ((uint32_t)tile >> 1 & 1);
    uint32_t mapping = row * WIDEST_IN_CELLS + column;
    vec2 corners[4];
    plain_corners(column, row, corners);
    if (fit_to_slope(builder, site, class_number, corners) &&
        map->ground.terrain.mappings.count < 1U << TERRAIN_MAPPING_BITS) {
        mapping = map->ground.terrain.mappings.count;
        if (!add_mapping(map, corners))
            return W3DR_ERROR_MEMORY;
    }
    *layer = (builder->texture_of_class[class_number] - 1U) << TERRAIN_MAPPING_BITS | mapping;
    return W3DR_OK;
}

static w3dr_result make_cell(struct cell_builder *builder, uint32_t index) {
    const struct map_file *file = &builder->map->file;
    const struct map_cell *stored = &file->cells[index];
    const uint8_t *south = &file->heights[index];
    struct site site = {
        .heights = {south[0], south[1], south[file->width + 1], south[file->width]}};
    if (stored->cliff_mapping)
        site.cliff = &file->cliff_mappings[stored->cliff_mapping];

    struct terrain_cell *cell = &builder->map->ground.terrain.cells[index];
    TRY(make_layer(builder, &site, stored->tile, &cell->layers[0]));
    const struct map_blend *first = &file->blends[stored->blends[0]];
    const struct map_blend *second = &file->blends[stored->blends[1]];
    if (stored->blends[0])
        TRY(make_layer(builder, &site, first->tile, &cell->layers[1]));
    /* A steep cell folds along its more level diagonal. The third layer has no say. */
    bool flipped =
        site.steep ? abs(site.heights[0] - site.heights[2]) > abs(site.heights[1] - site.heights[3])
                   : first->flips;
    if (stored->blends[1])
        TRY(make_layer(builder, &site, second->tile, &cell->layers[2]));
    cell->flags =
        first->corners | (uint32_t)second->corners << 4 | (flipped ? TERRAIN_FLIPPED : 0U);
    return W3DR_OK;
}

static void index_classes(struct cell_builder *builder) {
    const struct map_file *file = &builder->map->file;
    for (uint32_t tile = 0; tile < TILE_COUNT; tile++)
        builder->class_of_tile[tile] = NO_CLASS;
    /* Backwards, so that the first class to claim a tile keeps it. */
    for (uint32_t number = file->class_count; number-- > 0;) {
        const struct map_texture_class *class = &file->classes[number];
        uint32_t first = MIN(class->first_tile, TILE_COUNT);
        for (uint32_t tile = first; tile < MIN(first + class->tile_count, TILE_COUNT); tile++)
            builder->class_of_tile[tile] = (uint16_t)number;
    }
}

w3dr_result terrain_build_cells(struct scene_map *map, const struct game_definitions *definitions) {
    const struct map_file *file = &map->file;
    map->ground.terrain.cells =
        ALLOCATE(&map->assets->host, struct terrain_cell, file->width * file->height);
    if (!map->ground.terrain.cells)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < WIDEST_IN_CELLS * WIDEST_IN_CELLS; i++) {
        vec2 corners[4];
        plain_corners(i % WIDEST_IN_CELLS, i / WIDEST_IN_CELLS, corners);
        if (!add_mapping(map, corners))
            return W3DR_ERROR_MEMORY;
    }

    struct cell_builder builder = {.map = map, .definitions = definitions};
    index_classes(&builder);
    for (uint32_t j = 0; j + 1 < file->height; j++)
        for (uint32_t i = 0; i + 1 < file->width; i++)
            TRY(make_cell(&builder, j * file->width + i));
    return W3DR_OK;
}
