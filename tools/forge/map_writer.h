/* Writes .map and .wak files. Start a draft, shape it in world units, and write it:
 *
 *     struct map_draft map = map_draft_new(64, 64, 0, "Grass");
 *     map_shape(&map, hills, NULL);
 *     map_paint(&map, "Sand", 2, is_beach, NULL);
 *     map_add_road(&map, "TwoLane", points, 3, 0);
 *     map_add_lake(&map, (vec2){0, 0}, (vec2){630, 200}, 12);
 *     struct bytes file = map_write(&map);
 *     map_draft_free(&map);
 *
 * Names are borrowed, and must outlive the draft. Every field may also be set directly. */
#ifndef FORGE_MAP_WRITER_H
#define FORGE_MAP_WRITER_H

#include "base/array.h"
#include "forge/bytes.h"
#include "formats/map.h"

struct map_versions {
    uint32_t heights, tiles, sides, objects, polygons, lighting;
};

enum map_blend_shape { BLEND_HORIZONTAL, BLEND_VERTICAL, BLEND_RIGHT, BLEND_LEFT };

/* A blend as the file stores it. */
struct map_blend_record {
    int32_t tile;
    enum map_blend_shape shape;
    bool inverted, forced_flip, long_diagonal, has_edge_class;
};

struct map_polygon {
    struct map_water outline;
    bool is_water;
};

struct map_planned_building {
    uint32_t player; /* an index */
    struct map_building building;
    bool built;
};

struct map_draft {
    struct host host;
    struct arena arena;
    struct map_versions versions; /* Zero Hour's at first */
    enum map_wrapper wrapper;     /* plain at first */
    uint32_t width, height, border;
    uint8_t *heights; /* 16 at first, which is a z of 10 */
    struct map_cell *cells;
    ARRAY(struct map_texture_class) classes;
    ARRAY(struct map_blend_record) blends;          /* item 0 is unused */
    ARRAY(struct map_cliff_mapping) cliff_mappings; /* item 0 is unused */
    ARRAY(struct map_object) objects;
    ARRAY(struct map_properties) players, teams;
    ARRAY(struct map_planned_building) build_lists;
    ARRAY(struct map_polygon) polygons;
    ARRAY(struct wak_wave) waves;
    const int32_t (*links)[2]; /* borrowed; a waypoint's id is its object's number, from 1 */
    uint32_t link_count;
    bool snowy;
    uint32_t time_of_day; /* 2, the afternoon, at first */
    struct map_light_set lighting[MAP_TIMES_OF_DAY];
    uint32_t shadow_color; /* 0xAARRGGBB; 0 leaves it out */
};

/* A level map of this many samples, covered by one class whose texture is 128 texels a side. Its
 * light is a white ambient one, which shows every texture as it is. */
struct map_draft map_draft_new(uint32_t width, uint32_t height, uint32_t border,
                               const char *ground);
void map_draft_free(struct map_draft *map);

/* Gives every sample the z that `height` returns for its place, from 0 to 159, and marks the steep
 * cells as cliffs. */
void map_shape(struct map_draft *map, float (*height)(void *user, float x, float y), void *user);

/* Lays a class over the samples for which `covers` is true, and blends it into the cells around
 * them. Its texture is 64 * `width` texels a side. A cell holds three classes at most. */
void map_paint(struct map_draft *map, const char *ground, uint32_t width,
               bool (*covers)(void *user, float x, float y), void *user);
/* Returns the number of the class with this name, adding it if need be. */
uint32_t map_class(struct map_draft *map, const char *ground, uint32_t width);
/* The tile value that shows a class in cell (i, j). */
int16_t map_tile(const struct map_draft *map, uint32_t class_number, uint32_t i, uint32_t j);

/* Lights the ground and the objects alike, at every time of day. */
void map_set_sun(struct map_draft *map, vec3 ambient, vec3 diffuse, vec3 direction);

#define INTEGER_PROPERTY(key, value) ((struct map_property){key, MAP_INTEGER, .integer = (value)})
#define REAL_PROPERTY(key, value) ((struct map_property){key, MAP_REAL, .real = (value)})
#define TEXT_PROPERTY(key, value) ((struct map_property){key, MAP_TEXT, .text = (value)})

/* The pointer lasts until the next object is added. */
struct map_object *map_add_object(struct map_draft *map, const char *name, float x, float y,
                                  float yaw_deg);
/* Adds to the properties of an object, a player or a team. */
void map_add_property(struct map_draft *map, struct map_properties *to,
                      struct map_property property);
/* A player of this 0xRRGGBB colour with one team, which an object's "originalOwner" can name. */
void map_add_player(struct map_draft *map, const char *player, const char *team, uint32_t color);
void map_add_waypoint(struct map_draft *map, const char *name, float x, float y);
void map_add_scorch(struct map_draft *map, float x, float y, float radius, int32_t type);
/* The colour is 0xRRGGBB. */
void map_add_light(struct map_draft *map, float x, float y, float height, uint32_t color,
                   float inner_radius, float outer_radius);

/* A road through some points. Roads of one type join where they share a point. `flags` are any of
 * MAP_ROAD_ANGLED, MAP_ROAD_TIGHT and MAP_ROAD_CAPPED. */
void map_add_road(struct map_draft *map, const char *type, const vec2 *points, uint32_t count,
                  uint32_t flags);
void map_add_bridge(struct map_draft *map, const char *type, vec2 from, vec2 to);

/* Standing water with a convex outline. The file keeps whole numbers. */
void map_add_water(struct map_draft *map, const vec2 *outline, uint32_t count, float level);
void map_add_lake(struct map_draft *map, vec2 south_west, vec2 north_east, float level);
/* A river that flows along some points. */
void map_add_river(struct map_draft *map, const vec2 *course, uint32_t count, float width,
                   float level);
/* Types: 0 pond, 1 ocean, 2 close ocean, 3 the same but slower to fade, 4 radial. */
void map_add_wave(struct map_draft *map, vec2 shore, vec2 direction, uint32_t type);

struct bytes map_write(const struct map_draft *map);
/* The .wak file, which lies beside the map and has its name. */
struct bytes map_write_waves(const struct map_draft *map);

#endif
