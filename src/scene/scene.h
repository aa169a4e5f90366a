/* A scene from the inside: its clock, objects and lights, and the three systems that live in it. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/light.h"
#include "scene/object.h"
#include "scene/pose.h"

#include <w3dr/scene.h>

struct w3dr_scene {
    w3dr_assets *assets;
    const struct host *host;
    uint64_t serial; /* tells it from other scenes */
    uint32_t seed;

    uint64_t time; /* milliseconds */
    uint32_t frame_time, tick_ms;

    vec3 background, ambient;
    vec3 fog_color;
    float fog_start, fog_end;
    struct lights lights;
    w3dr_dazzle_options dazzle_options;

    struct objects objects;
    struct pose_cache pose_cache;
    uint32_t particle_count; /* kept by the systems that make particles, for limits.particles */

    uint64_t steps; /* of simulation, in the call that is running */

    /* Each is NULL until it is needed, and knows its objects by handle. */
    struct effects *effects; /* W3D emitters, spheres and rings */
    struct scene_map *map;
    struct marks *marks; /* decals and tracks */
    struct game *game;   /* objects from templates, particle systems, weather */
};

/* Counts work that a file can multiply without end, against limits.advance_steps. */
w3dr_result scene_spend(w3dr_scene *scene, uint64_t steps);

/* A tick comes whenever the clock reaches a multiple of `tick_ms`, with `time` at that moment and
 * objects posed for it, however long the frame is. They run in this order. */
w3dr_result game_tick(w3dr_scene *scene);
w3dr_result effects_tick(w3dr_scene *scene);
w3dr_result scene_map_tick(w3dr_scene *scene);

/* An object has just been destroyed; what its template brought goes with it. */
void game_forget_object(w3dr_scene *scene, uint32_t object);
/* Gives an object's house colour to the other modules of its template. */
void game_share_house_color(w3dr_scene *scene, uint32_t object);
/* Moves the lights that objects carry. objects_update ends with this. */
void game_follow_objects(w3dr_scene *scene);

/* Starts the emitters, spheres and rings of a new object whose model `has_effects`. */
w3dr_result effects_add(w3dr_scene *scene, uint32_t object);
/* The object is going, or its model was reloaded and the old definitions are gone already. */
void effects_remove(w3dr_scene *scene, uint32_t object);
/* Of its emitters' particles, spheres and rings as they are now, in the world. */
box effects_bounds(w3dr_scene *scene, uint32_t object);

/* Of the ground and the water. */
box scene_map_bounds(const w3dr_scene *scene);
/* Of the particle systems as they are now. */
box game_bounds(const w3dr_scene *scene);

/* The scene calls these, like the ticks and bounds above, only for a system that exists. The map
 * goes first, while objects and lights can still be destroyed. */
void scene_map_free(w3dr_scene *scene);
void marks_free(w3dr_scene *scene);
void game_free(w3dr_scene *scene);
void effects_free(w3dr_scene *scene);

#endif
