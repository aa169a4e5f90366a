/* The ground of a map, as it is drawn: terrain, roads, bridges and water, with their own lights. It
 * never changes once it is built, so a renderer uploads it once.
 *
 * The terrain is a height and a slope at each point of a grid, and for each cell up to three layers
 * of texture. No vertex of it is ever stored. */
#ifndef RESOURCES_GROUND_H
#define RESOURCES_GROUND_H

#include "resources/ground_mesh.h"
#include "terrain_layout.h"

enum { TERRAIN_TILE_TEXELS = 64, TERRAIN_CELL_TEXELS = 32, GROUND_GRAIN_SIDE = 128 };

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

/* Whether its file is there, and large enough for its class. */
static inline bool terrain_texture_is_real(const struct terrain_texture *texture) {
    const struct texture *real = texture->real;
    return real && !real->missing &&
           MIN(real->image.width, real->image.height) >= texture->width * TERRAIN_TILE_TEXELS;
}

/* One polygon of the map. A river's vertices hold the bank in u and the way downstream in v. */
struct water_body {
    bool is_river;
    bool shows;            /* somewhere it lies above the ground */
    uint32_t first, count; /* of the mesh's indices */
    float level;
    box bounds;
};

/* How much of a terrain patch lies under water, and the highest body there. */
struct wet_patch {
    uint32_t body;
    uint32_t samples;
    box bounds; /* round all water that may show over it */
};

struct water {
    struct ground_mesh mesh;
    ARRAY(struct water_body) bodies; /* in the order of drawing */
    struct wet_patch *patches;       /* as the terrain's */

    struct ground_surface surface, bubbles, noise, river_edge;
    vec4 color;
    bool additive, soft_shores;
    float opaque_depth, deep_opacity;
};

struct ground_light {
    vec3 direction; /* the way it travels; not always of length 1 */
    vec3 color;
};

struct ground {
    struct resource resource;
    const char *name;       /* to show to a person */
    uint32_t width, height; /* in samples */
    box bounds;             /* of the terrain, whose first sample lies at the low corner */
    bool shows_terrain, shows_water, reflects;

    struct terrain terrain;
    struct texture *grain; /* grey, at half brightness, for terrain whose texture is missing */
    struct ground_mesh roads, bridges;
    ARRAY(box) bridge_bounds;
    struct water water;

    vec3 ambient;
    struct ground_light lights[GROUND_LIGHTS];
    struct ground_surface clouds, macro; /* each multiplies the ground's colour */
};

/* Of the terrain and the water that shows. */
box ground_bounds(const struct ground *ground);
/* For the clean-up of whatever begins with one. */
void ground_free(struct ground *ground);

#endif
