/* Maps of Generals and Zero Hour. A scene holds at most one, and takes its light from it. */
#ifndef W3DR_MAP_H
#define W3DR_MAP_H

#include <w3dr/object.h>
#include <w3dr/scene.h>

typedef enum w3dr_time_of_day {
    W3DR_TIME_OF_MAP,
    W3DR_MORNING,
    W3DR_AFTERNOON,
    W3DR_EVENING,
    W3DR_NIGHT
} w3dr_time_of_day;

typedef enum w3dr_map_layer {
    W3DR_LAYER_TERRAIN = 1 << 0,
    W3DR_LAYER_ROADS = 1 << 1,
    W3DR_LAYER_WATER = 1 << 2,
    W3DR_LAYER_SHORE_WAVES = 1 << 3,
    W3DR_LAYER_BRIDGES = 1 << 4,
    W3DR_LAYER_OBJECTS = 1 << 5,
    W3DR_LAYER_CLOUDS = 1 << 6,
    W3DR_LAYER_MACRO_TEXTURE = 1 << 7,
    W3DR_LAYER_SCORCH_MARKS = 1 << 8,
    W3DR_LAYER_TRACKS = 1 << 9,
    W3DR_LAYER_DECALS = 1 << 10,
    W3DR_LAYER_REFLECTION = 1 << 11, /* in the enhanced look */
    W3DR_LAYER_PARTICLES = 1 << 12,  /* of the map's objects */
    W3DR_LAYER_LIGHTS = 1 << 13,
    W3DR_LAYER_WEATHER = 1 << 14,
    W3DR_LAYER_STAND_INS = 1 << 15 /* for the objects, with no game. Since 1.1 */
} w3dr_map_layer;

typedef struct w3dr_map_desc {
    const char *file; /* a path on disk, or else a name in the asset path */
    w3dr_time_of_day time_of_day;
    uint32_t layers; /* w3dr_map_layer bits; 0 means all */
    uint64_t reserved[8];
} w3dr_map_desc;

/* Replaces the scene's map, and the objects that came with it. NULL removes it. If the file cannot
 * be read, the old map stays. */
W3DR_API w3dr_result w3dr_scene_set_map(w3dr_scene *scene, const w3dr_map_desc *desc);

typedef struct w3dr_map_info {
    uint32_t width, height, border; /* in height samples, 10 units apart */
    uint32_t objects;               /* every entry of the file, road points included */
    uint32_t road_segments, bridges, water_polygons, rivers, player_starts;
    w3dr_time_of_day time_of_day;
    w3dr_box bounds;
    uint64_t reserved[8];
} w3dr_map_info;

/* W3DR_ERROR_NOT_FOUND without a map, with no diagnostic. */
W3DR_API w3dr_result w3dr_map_get_info(const w3dr_scene *scene, w3dr_map_info *info);

/* Without a map the ground is level at 0, and nowhere a cliff. */
W3DR_API float w3dr_ground_height(const w3dr_scene *scene, float x, float y);
W3DR_API w3dr_vec3 w3dr_ground_normal(const w3dr_scene *scene, float x, float y);
W3DR_API bool w3dr_ground_is_cliff_cell(const w3dr_scene *scene, float x, float y);

/* Finds a waypoint such as "Player_1_Start". */
W3DR_API bool w3dr_map_find_waypoint(const w3dr_scene *scene, const char *name,
                                     w3dr_vec3 *position);

/* The whole map from above, north up, in a picture of this width / height. */
W3DR_API w3dr_camera w3dr_camera_over_map(const w3dr_scene *scene, float aspect);

/* The game's camera, looking at a point. A yaw of 0 looks north; a height of 0 is the game's. */
W3DR_API w3dr_camera w3dr_camera_of_game(const w3dr_scene *scene, float x, float y, float yaw_deg,
                                         float height);

/* Burns mark number `type`, 0 to 8, into the ground. */
W3DR_API w3dr_result w3dr_map_add_scorch(w3dr_scene *scene, float x, float y, float radius,
                                         uint32_t type);

/* Shows the game's model new_skybox, which follows the camera in x and y, with the textures that
 * the map's INI files give it. It is off at first, as in the game, and is drawn with the ground. */
W3DR_API w3dr_result w3dr_scene_set_sky_box(w3dr_scene *scene, bool shown);

/* Floods the water grid about a point: it comes to rest at `height` over the grid's own level, and
 * gains `speed` upwards, in units a second. A map has a grid if GameData names it, and it has the
 * waypoint WaveGuide1; any other gives W3DR_ERROR_NOT_FOUND. */
W3DR_API w3dr_result w3dr_map_push_water(w3dr_scene *scene, float x, float y, float height,
                                         float speed);

/* Makes an object leave tracks of this texture as it moves over the map. NULL stops it. */
W3DR_API w3dr_result w3dr_object_set_tracks(w3dr_scene *scene, w3dr_object object,
                                            const char *texture);

/* Makes an object as the game would from the `Object` block of this name in its INI files, with
 * its animation, particles, decal, tracks and lights. They follow the object, and go with it.
 * It stands at the origin, and its transform holds the block's `Scale`. It is a unit of
 * unit.h, and one that shows no model is an error. */
W3DR_API w3dr_result w3dr_object_create_from_template(w3dr_scene *scene, const char *name,
                                                      w3dr_object *object);

#endif
