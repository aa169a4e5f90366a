/* The ground as the terrain shader reads it: a height and a slope at each grid point, and for each
 * cell up to three layers of texture. No vertex is ever stored. */
#ifndef GAME_MAP_TERRAIN_H
#define GAME_MAP_TERRAIN_H

#include "formats/game_ini.h"
#include "formats/map.h"
#include "game/map/surface.h"
#include "terrain_layout.h"

struct scene_map;

enum { TERRAIN_TILE_TEXELS = 64, TERRAIN_CELL_TEXELS = 32 };

struct terrain_cell {
    /* A texture's number above TERRAIN_MAPPING_BITS, and below them a mapping's. */
    uint32_t layers[3];
    /* The corners that layer 1 covers in bits 0 to 3, those of layer 2 in 4 to 7, and then
     * TERRAIN_FLIPPED and TERRAIN_SOFT_SHORE. */
    uint32_t flags;
};

/* Where a cell's corners lie in a texture: see TERRAIN_MAPPING_STEPS. */
struct terrain_mapping {
    uint16_t corners[4][2];
};

struct terrain_texture {
    uint32_t width;       /* in tiles */
    struct texture *real; /* NULL if no file names one */
    vec3 stand_in_color;
};

/* A square of TERRAIN_PATCH_CELLS a side, culled as one. */
struct terrain_patch {
    uint32_t first_column, first_row;
    box bounds;
    float steepest; /* rise over run */
};

struct terrain {
    uint32_t *samples;          /* see TERRAIN_SLOPE_BITS */
    struct terrain_cell *cells; /* as many as samples */
    ARRAY(struct terrain_mapping) mappings;
    ARRAY(struct terrain_texture) textures; /* only those in use */
    ARRAY(struct terrain_patch) patches;    /* row by row */
    uint32_t patch_columns;
};

/* Also sets the map's bounds. */
w3dr_result terrain_build(struct scene_map *map, const struct game_definitions *definitions);
/* The part of that which makes the cells, their mappings and their textures. */
w3dr_result terrain_build_cells(struct scene_map *map, const struct game_definitions *definitions);
void terrain_free(const struct host *host, struct terrain *terrain);

/* Whether its file is there, and large enough for its class. */
static inline bool terrain_texture_is_real(const struct terrain_texture *texture) {
    const struct texture *real = texture->real;
    return real && !real->missing &&
           MIN(real->image.width, real->image.height) >= texture->width * TERRAIN_TILE_TEXELS;
}

/* Stretches the texture of a steep cell, as the game does where the map's author has not. The
 * corners count in cells, within a texture that is `side` cells wide. False if the cell is not
 * steep enough, and they are as they were. */
bool terrain_stretch(const int heights[4], float side, vec2 corners[4]);

#endif
