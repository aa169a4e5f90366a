/* The game's effects: FX lists, lasers and the camera's shake. Names are those of INI blocks, and
 * their letter case counts. */
#ifndef W3DR_EFFECTS_H
#define W3DR_EFFECTS_H

#include <w3dr/object.h>
#include <w3dr/scene.h>

typedef struct w3dr_fx_desc {
    w3dr_transform place; /* all zero means the origin, unturned */
    w3dr_object object;   /* if not zero, the list plays on this, and `place` is unused */
    bool has_target;      /* tracers and ricochets need one */
    w3dr_vec3 target;
    float speed;  /* units a second, for a tracer that has none of its own */
    float radius; /* for systems with UseCallersRadius */
    uint64_t reserved[4];
} w3dr_fx_desc;

/* Fires every nugget of an FXList but its sounds. `desc` may be NULL. An unknown name within the
 * list is a warning, and the rest plays. */
W3DR_API w3dr_result w3dr_fx_play(w3dr_scene *scene, const char *name, const w3dr_fx_desc *desc);

/* Whether a particle system, a light pulse, a shot or a death has yet to end. Some never do. */
W3DR_API bool w3dr_scene_effects_playing(const w3dr_scene *scene);

/* The camera as the ViewShake nuggets near its target displace it now. */
W3DR_API w3dr_camera w3dr_camera_shaken(const w3dr_scene *scene, const w3dr_camera *camera);

typedef struct w3dr_laser {
    uint32_t index, generation;
} w3dr_laser;

/* The beam of an Object block with a W3DLaserDraw. It lasts until it is destroyed. `laser` may be
 * NULL. */
W3DR_API w3dr_result w3dr_laser_create(w3dr_scene *scene, const char *name, w3dr_vec3 start,
                                       w3dr_vec3 end, w3dr_laser *laser);
W3DR_API w3dr_result w3dr_laser_set_ends(w3dr_scene *scene, w3dr_laser laser, w3dr_vec3 start,
                                         w3dr_vec3 end);
W3DR_API w3dr_result w3dr_laser_destroy(w3dr_scene *scene, w3dr_laser laser);

#endif
