/* A scene from the inside: its clock, objects, lights and effects. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/light.h"
#include "scene/object.h"
#include "scene/pose.h"
#include "scene/ray.h"
#include "scene/shroud.h"

#include <w3dr/scene.h>

/* What a layer above keeps in a scene, and where it takes part in the scene's life. */
struct scene_extension {
    /* A tick comes whenever the clock reaches a multiple of `tick_ms`, with `time` at that moment
     * and objects posed for it, however long the frame is. */
    w3dr_result (*before_effects)(w3dr_scene *scene);
    w3dr_result (*after_effects)(w3dr_scene *scene);
    void (*objects_moved)(w3dr_scene *scene); /* objects_update ends with this */
    void (*object_destroyed)(w3dr_scene *scene, uint32_t object);
    void (*house_color_changed)(w3dr_scene *scene, uint32_t object);
    box (*ground_bounds)(const w3dr_scene *scene);
    box (*particle_bounds)(const w3dr_scene *scene);
    void (*submit_ground)(w3dr_scene *scene, struct draw_list *list);
    void (*submit_particles)(w3dr_scene *scene, struct draw_list *list);
    void (*submit_meshes)(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                          const struct submission *submission);
    void (*destroy)(w3dr_scene *scene); /* while objects and lights still exist */
};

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
    struct scene_shroud shroud;
    bool has_markers; /* as a pass's */
    float marker_brightness;
    struct lights lights;
    w3dr_dazzle_options dazzle_options;

    struct objects objects;
    struct pose_cache pose_cache;
    struct ray_index solids, blockers;
    struct holdings kept;    /* what it uses for as long as it lives */
    uint32_t particle_count; /* kept by the systems that make particles, for limits.particles */

    uint64_t steps; /* of simulation, in the call that is running */

    /* Each is NULL until it is needed, and knows its objects by handle. */
    struct effects *effects; /* W3D emitters, spheres and rings */
    struct scene_extension *extension;
};

/* Add to the open pass. `contents` are w3dr_scene_content bits. The objects are updated. */
void scene_submit(w3dr_scene *scene, struct draw_list *list, uint32_t contents);
void object_submit(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                   const struct instance_style *style);

/* Counts work that a file can multiply without end, against limits.advance_steps. */
w3dr_result scene_spend(w3dr_scene *scene, uint64_t steps);

w3dr_result effects_tick(w3dr_scene *scene);
/* Starts the emitters, spheres and rings of a new object whose model `has_effects`. */
w3dr_result effects_add(w3dr_scene *scene, uint32_t object);
/* The object is going, or its model was reloaded and the old definitions are gone already. */
void effects_remove(w3dr_scene *scene, uint32_t object);
/* Of its emitters' particles, spheres and rings as they are now, in the world. */
box effects_bounds(w3dr_scene *scene, uint32_t object);
/* `submission` is of that object. */
void effects_submit(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                    const struct submission *submission);
void effects_free(w3dr_scene *scene);

#endif
