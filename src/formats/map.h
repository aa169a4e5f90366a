/* A map of Generals or Zero Hour as checked plain data. Every float is finite, every index into the
 * map's own tables is in range, no name is NULL, and old versions are brought up to date.
 *
 * Heights are samples on a grid, row by row from the south. Cell (i, j) is the square that has
 * sample (i, j) at its south-west corner. Its corners count counter-clockwise from there. */
#ifndef FORMATS_MAP_H
#define FORMATS_MAP_H

#include "base/arena.h"
#include "base/vector.h"

#define MAP_CELL_SIZE 10.0F
#define MAP_HEIGHT_STEP 0.625F
/* No position in a parsed map is farther from 0 than this, on any axis. */
#define MAP_FARTHEST 1.0e6F

/* Dictionaries */

enum map_property_type { MAP_BOOLEAN, MAP_INTEGER, MAP_REAL, MAP_TEXT, MAP_WIDE_TEXT };

struct map_property {
    const char *key;
    enum map_property_type type;
    union {
        int32_t integer; /* also a boolean */
        float real;
        const char *text; /* empty for wide text, which nothing drawn depends on */
    };
};

struct map_properties {
    uint32_t count;
    const struct map_property *items;
};

/* NULL unless the key is there with this type. Keys are case-sensitive. */
const struct map_property *map_property(struct map_properties properties, const char *key,
                                        enum map_property_type type);
int32_t map_integer(struct map_properties properties, const char *key, int32_t otherwise);
float map_real(struct map_properties properties, const char *key, float otherwise);
const char *map_text(struct map_properties properties, const char *key, const char *otherwise);

/* Ground */

enum { MAP_MAX_CLASSES = 1000, MAP_MAX_CLASS_WIDTH = 10 };

/* A square ground texture, cut into tiles of 64 texels and two cells a side. A tile value is four
 * times a tile's number, plus 1 for its eastern half and 2 for its northern half. */
struct map_texture_class {
    const char *name; /* of a Terrain block */
    uint32_t first_tile, tile_count;
    uint32_t width; /* in tiles, from 1 to MAP_MAX_CLASS_WIDTH */
};

struct map_blend {
    int32_t tile;    /* of the texture on top; it may belong to no class */
    uint8_t corners; /* bit n is set if that texture covers corner n */
    bool flips;      /* wants the cell split from corner 1 to corner 3 */
};

struct map_cliff_mapping {
    int32_t tile; /* names the class that it was made for */
    vec2 uv[4];
    bool steep;
};

struct map_cell {
    int16_t tile;           /* it may belong to no class */
    uint16_t blends[2];     /* 0 for none */
    uint16_t cliff_mapping; /* 0 for none */
    bool is_cliff;          /* impassable: as stored, or as an old file implies */
};

/* Objects */

enum map_object_flag {
    MAP_REFLECTS = 0x001,
    MAP_ROAD_START = 0x002,
    MAP_ROAD_END = 0x004,
    MAP_ROAD_ANGLED = 0x008,
    MAP_BRIDGE_START = 0x010,
    MAP_BRIDGE_END = 0x020,
    MAP_ROAD_TIGHT = 0x040,
    MAP_ROAD_CAPPED = 0x080
};

enum map_object_kind {
    MAP_THING,  /* named after an Object block */
    MAP_ROAD,   /* the start of a segment, named after a Road block; the next object is its end */
    MAP_BRIDGE, /* likewise, after a Bridge block */
    MAP_POINT,  /* the end of one of those, or a point that lacks its partner */
    MAP_WAYPOINT,
    MAP_SCORCH,
    MAP_LIGHT
};

struct map_object {
    enum map_object_kind kind;
    const char *name;
    vec3 position; /* z is above the ground */
    float angle;   /* radians, counter-clockwise from +x */
    uint32_t flags;
    struct map_properties properties;
};

/* An entry of a computer player's build list that stands as the mission starts. */
struct map_building {
    const char *name; /* of an Object block */
    vec2 position;
    float angle;
    int32_t health_percent;
};

struct map_build_list {
    uint32_t count;
    struct map_building *buildings;
};

/* An area that scripts watch. */
struct map_trigger {
    const char *name;
    uint32_t point_count; /* at least 2 */
    vec3 *points;
};

/* From one waypoint to the next. */
struct map_link {
    vec3 ends[2];
};

struct map_water {
    bool is_river;
    uint32_t river_start; /* the upstream edge begins at this point; it may be out of range */
    uint32_t point_count; /* at least 2 */
    vec3 *points;
};

/* Lighting */

enum { MAP_TIMES_OF_DAY = 4, MAP_SET_LIGHTS = 3 };

struct map_light {
    vec3 ambient, diffuse;
    vec3 direction; /* the way it travels, as stored: not always of length 1 */
};

struct map_light_set {
    struct map_light terrain[MAP_SET_LIGHTS], objects[MAP_SET_LIGHTS];
};

enum map_wrapper { MAP_PLAIN, MAP_REFPACK, MAP_ZLIB };

struct map_file {
    struct arena arena;
    enum map_wrapper wrapper;
    uint32_t height_version, blend_version;

    uint32_t width, height; /* samples; at least 2 each way */
    uint32_t border;        /* the world's origin is sample (border, border) */
    vec2 playable_corner;   /* in the north-east, as the game starts; it may be off the map */
    uint8_t *heights;
    struct map_cell *cells; /* as many as samples; the last row and column are unused */
    uint32_t class_count, blend_count, cliff_mapping_count; /* the last two count an unused 0 */
    struct map_texture_class *classes;
    struct map_blend *blends;
    struct map_cliff_mapping *cliff_mappings;

    uint32_t stored_object_count; /* with those that the game drops for being out of reach */
    uint32_t object_count, road_count, bridge_count;
    struct map_object *objects;
    uint32_t player_count, team_count;
    struct map_properties *players, *teams;
    struct map_build_list *build_lists; /* one for each player */

    uint32_t trigger_count, link_count;
    struct map_trigger *triggers;
    struct map_link *links;

    uint32_t water_count, river_count;
    struct map_water *waters;
    bool implied_water; /* the oldest maps list none, and lie on one wide sheet */

    bool snowy;
    uint32_t time_of_day; /* 1 morning, 2 afternoon, 3 evening, 4 night */
    struct map_light_set lighting[MAP_TIMES_OF_DAY];
    vec3 shadow_color;
};

/* Of a 0xRRGGBB as maps store it. */
static inline vec3 map_color(uint32_t rgb) {
    vec4 reversed = unpack_color(rgb);
    return (vec3){reversed.z, reversed.y, reversed.x};
}

/* The rule by which old maps imply cliffs. `heights` points at the cell's first corner. */
bool map_cell_is_steep(const uint8_t *heights, uint32_t width);

/* Whether the bytes begin as a map does, compressed or not. */
bool map_recognize(const uint8_t *bytes, size_t size);
/* `name` is for diagnostics. The result keeps no pointer into `bytes`. On failure it is empty. */
w3dr_result map_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct map_file *file);
void map_file_free(struct map_file *file);

/* Shore waves, from the .wak file beside a map */

enum { WAVE_TYPES = 5 };

struct wak_wave {
    vec2 shore;     /* where its centre stops */
    vec2 direction; /* of travel, of length 1 */
    uint32_t type;
};

struct wak_file {
    uint32_t count;
    struct wak_wave *waves; /* without the repeats and those that go nowhere */
};

/* The waves live in `arena`. A damaged file is a warning, and gives the waves that can be read. */
w3dr_result wak_parse(struct arena *arena, const char *name, const uint8_t *bytes, size_t size,
                      struct wak_file *file);

#endif
