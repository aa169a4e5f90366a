/* The INI dialect of Generals and Zero Hour, as far as it bears on a picture. Files add to a set of
 * definitions, and a block whose name is known edits what is there. A set may lie over another, as
 * a map's overrides lie over the game's; the lower one is never changed.
 *
 * Every number is within a billion of 0, no string is NULL, and colours run from 0 to 1. */
#ifndef FORMATS_GAME_INI_H
#define FORMATS_GAME_INI_H

#include "base/arena.h"
#include "base/table.h"
#include "base/vector.h"

/* Groups of blocks that are read together. */
enum game_topic {
    GAME_SETTINGS = 1 << 0,  /* GameData, WaterSet, WaterTransparency, Weather */
    GAME_GROUND = 1 << 1,    /* Terrain, Road, Bridge */
    GAME_PARTICLES = 1 << 2, /* ParticleSystem */
    GAME_OBJECTS = 1 << 3, /* Object, ObjectReskin, PlayerTemplate, Locomotor, Weapon, the lists */
    GAME_DECALS = 1 << 4,  /* InGameUI */
    GAME_ALL_TOPICS = (1 << 5) - 1
};

enum game_kind {
    GAME_KIND_SETTINGS,
    GAME_KIND_WATER_SET,
    GAME_KIND_WATER,
    GAME_KIND_WEATHER,
    GAME_KIND_TERRAIN,
    GAME_KIND_ROAD,
    GAME_KIND_BRIDGE,
    GAME_KIND_PARTICLE_SYSTEM,
    GAME_KIND_FACTION,
    GAME_KIND_OBJECT,
    GAME_KIND_FLAG, /* each condition that an object names, in capitals */
    GAME_KIND_LOCOMOTOR,
    GAME_KIND_FX_LIST,
    GAME_KIND_WEAPON,
    GAME_KIND_CREATION_LIST,
    GAME_KIND_DECAL, /* by a cursor's key, or a creation list's name */
    GAME_KINDS
};

struct game_definitions {
    struct arena arena;
    const struct game_definitions *below; /* or NULL */
    struct table tables[GAME_KINDS];
};

/* A uniform random number. `low` is never above `high`. */
struct game_range {
    float low, high;
};

enum { GAME_TIMES_OF_DAY = 4 }; /* morning, afternoon, evening, night */

enum { GAME_SHAKES = 6, GAME_DAMAGE_SMOKES = 6 };

/* Fire or smoke of one size, which rises from the numbered bones of whatever is damaged. */
struct game_damage_smoke {
    const char *bone, *system;
    uint32_t most;
};

enum { GAME_WATER_GRIDS = 4, GAME_SKY_FACES = 5 };

/* The keys VertexWater... of one digit. */
struct game_water_grid {
    const char *map; /* with backslashes; or NULL */
    vec3 corner;
    float angle_deg, cell_size, push_reach;
    uint32_t columns, rows; /* of cells */
};

/* The block GameData. */
struct game_settings {
    bool adjust_cliff_textures, use_cloud_map, use_light_map, soft_water_edge;
    bool use_shadow_volumes, use_shadow_decals, make_track_marks;
    float camera_pitch_deg, camera_yaw_deg, camera_height, min_camera_height, max_camera_height;
    float water_extent_x, water_extent_y, water_position_z;
    uint32_t track_edges, track_opaque_edges, track_fade_ms;
    float damaged_threshold, really_damaged_threshold; /* fractions of full health */
    float infantry_light_scale[GAME_TIMES_OF_DAY];
    float particle_scale;
    float gravity; /* units a second squared, upwards */
    float shake_strengths[GAME_SHAKES], strongest_shake, shake_range;
    struct game_damage_smoke damage_smokes[GAME_DAMAGE_SMOKES];
    float shroud_cell_size;
    uint32_t shroud_levels[3]; /* shrouded, fogged and clear, meant to run to 255 */
    vec4 shroud_color;
    float sky_box_z, sky_box_scale;
    float flash_saturation, marker_brightness;
    bool flashes_house_color;
    struct game_water_grid water_grids[GAME_WATER_GRIDS];
};

struct game_water_set {
    vec4 diffuse;
    float repeat_count;
};

/* The block WaterTransparency. */
struct game_water {
    const char *texture;
    vec4 color;
    float transparent_depth, min_opacity;
    bool additive;
    const char *sky_textures[GAME_SKY_FACES];
};

/* Those that the sky box's model has, which `sky_textures` replace. */
extern const struct game_water game_retail_water;

struct game_weather {
    bool snow;
    const char *snow_texture;
    float box_side, density, velocity, amplitude, frequency_x, frequency_y, flake_size;
    bool point_sprites; /* then these give its size, and not `flake_size` */
    float point_size, min_point_size, max_point_size;
};

struct game_terrain {
    const char *texture; /* in Art/Terrain */
};

struct game_road {
    uint32_t order; /* counts the roads as they were first defined, from 0 */
    const char *texture;
    float width, width_in_texture;
};

enum game_damage {
    GAME_INTACT,
    GAME_DAMAGED,
    GAME_REALLY_DAMAGED,
    GAME_RUBBLE,
    GAME_DAMAGE_STATES
};

struct game_bridge {
    float scale;
    const char *models[GAME_DAMAGE_STATES], *textures[GAME_DAMAGE_STATES];
};

/* The block PlayerTemplate. */
struct game_faction {
    vec4 color;
};

struct game_particle_system; /* game_ini_particles.h */
struct game_object;          /* game_ini_objects.h */
struct game_fx_list;         /* game_ini_fx.h */
struct game_weapon;          /* game_ini_weapons.h */
struct game_locomotor;

/* An empty set. `below` may be NULL, and must outlive it. */
struct game_definitions game_definitions_over(const struct host *host,
                                              const struct game_definitions *below);
void game_definitions_free(struct game_definitions *definitions);

/* Reads the blocks of these topics, and steps over the rest. What the game would stop at is a
 * warning. After an error the definitions are valid, but hold a part of the file. */
w3dr_result game_ini_parse(struct game_definitions *definitions, uint32_t topics, const char *file,
                           const void *bytes, size_t size);

/* These give the retail game's values where no file has the block. */
const struct game_settings *game_settings(const struct game_definitions *definitions);
const struct game_water *game_water(const struct game_definitions *definitions);
const struct game_weather *game_weather(const struct game_definitions *definitions);
/* `time_of_day` runs from 0, morning, to 3, night. */
const struct game_water_set *game_water_set(const struct game_definitions *definitions,
                                            uint32_t time_of_day);

/* NULL for an unknown name. As in the game, letter case counts. */
const void *game_find(const struct game_definitions *definitions, enum game_kind kind,
                      const char *name);
const struct game_terrain *game_terrain(const struct game_definitions *definitions,
                                        const char *name);
const struct game_road *game_road(const struct game_definitions *definitions, const char *name);
const struct game_bridge *game_bridge(const struct game_definitions *definitions, const char *name);
const struct game_faction *game_faction(const struct game_definitions *definitions,
                                        const char *name);
const struct game_object *game_object(const struct game_definitions *definitions, const char *name);
const struct game_particle_system *game_particle_system(const struct game_definitions *definitions,
                                                        const char *name);
const struct game_fx_list *game_fx_list(const struct game_definitions *definitions,
                                        const char *name);
const struct game_weapon *game_weapon(const struct game_definitions *definitions, const char *name);
const struct game_locomotor *game_locomotor(const struct game_definitions *definitions,
                                            const char *name);

/* The state of a thing that has this percentage of its health. */
enum game_damage game_damage_at(const struct game_settings *settings, int32_t health_percent);

#endif
