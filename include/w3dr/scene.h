/* A scene holds render objects, lights and a clock. It knows nothing of any GPU. */
#ifndef W3DR_SCENE_H
#define W3DR_SCENE_H

#include <w3dr/base.h>

typedef struct w3dr_scene_desc {
    uint32_t seed;    /* of everything random, so that a frame can be repeated */
    uint32_t tick_ms; /* particles advance in steps of this length; 0 means 33 */
    uint64_t reserved[8];
} w3dr_scene_desc;

/* A new scene is black and unlit. `desc` may be NULL. The assets must outlive it. */
W3DR_API w3dr_result w3dr_scene_create(w3dr_assets *assets, const w3dr_scene_desc *desc,
                                       w3dr_scene **scene);
W3DR_API void w3dr_scene_destroy(w3dr_scene *scene);

/* Moves the clock on, and with it animations, particles and lights. The step is the frame time. */
W3DR_API w3dr_result w3dr_scene_advance(w3dr_scene *scene, uint32_t milliseconds);
W3DR_API uint64_t w3dr_scene_time(const w3dr_scene *scene);
W3DR_API uint32_t w3dr_scene_frame_time(const w3dr_scene *scene);

W3DR_API void w3dr_scene_set_background(w3dr_scene *scene, w3dr_color color);
W3DR_API void w3dr_scene_set_ambient(w3dr_scene *scene, w3dr_color color);

/* Fog thickens linearly between two distances from the camera. `end <= start` turns it off. */
W3DR_API void w3dr_scene_set_fog(w3dr_scene *scene, w3dr_color color, float start, float end);

/* The box around the map and all that shows, as posed now. False if there is nothing. */
W3DR_API bool w3dr_scene_bounds(w3dr_scene *scene, w3dr_box *bounds);
/* The same without the props that a model has parked far out of sight, as animations do with a tool
 * that is not in use. This is what w3dr_camera_framing attends to. */
W3DR_API bool w3dr_scene_subject_bounds(w3dr_scene *scene, w3dr_box *bounds);

/* Lights */

typedef struct w3dr_light {
    uint32_t index, generation;
} w3dr_light;

typedef enum w3dr_light_type {
    W3DR_LIGHT_DIRECTIONAL, /* the four strongest shine, and the strongest casts the shadows */
    W3DR_LIGHT_POINT,       /* 1 / (1 + 0.1 d / inner + 8 d^2 / outer^2), and 0 beyond outer */
    W3DR_LIGHT_SPOT,        /* fades evenly from inner to outer, and from its axis to its rim */
    W3DR_LIGHT_GLOW         /* fades evenly from inner to outer, as the game's explosions do */
} w3dr_light_type;

typedef struct w3dr_light_desc {
    w3dr_light_type type;
    w3dr_vec3 position;
    w3dr_vec3 direction; /* the way the light travels */
    w3dr_color color;
    w3dr_color ambient;
    float inner_radius, outer_radius; /* an outer radius of 0 reaches everywhere */
    float spot_angle_deg;             /* from the axis to the rim; 0 means 45 */
    /* A pulse grows for rise_ms, shrinks for fall_ms, and then destroys itself. With no fall it
     * stays. */
    uint32_t rise_ms, fall_ms;
    uint64_t reserved[4];
} w3dr_light_desc;

/* `light` may be NULL. */
W3DR_API w3dr_result w3dr_light_create(w3dr_scene *scene, const w3dr_light_desc *desc,
                                       w3dr_light *light);
W3DR_API w3dr_result w3dr_light_set(w3dr_scene *scene, w3dr_light light,
                                    const w3dr_light_desc *desc);
W3DR_API w3dr_result w3dr_light_destroy(w3dr_scene *scene, w3dr_light light);

/* How point and spot lights reach a scene's objects. */
typedef enum w3dr_light_rule {
    W3DR_LIGHT_RULE_DEFAULT, /* as the original: at the origin in the classic look with no map */
    W3DR_LIGHT_RULE_LOCAL,   /* each vertex gets what reaches it */
    /* As in WW3D2's plain scene. What reaches the world's origin lights everything, as ambient and
     * directional light, and dim lights are dropped. Point lights also act on each vertex. */
    W3DR_LIGHT_RULE_AT_ORIGIN
} w3dr_light_rule;

W3DR_API w3dr_result w3dr_scene_set_light_rule(w3dr_scene *scene, w3dr_light_rule rule);

/* Describes light number `index` of a W3D file, standing at `place`. */
W3DR_API w3dr_result w3dr_light_from_file(w3dr_assets *assets, const char *file, uint32_t index,
                                          const w3dr_transform *place, w3dr_light_desc *desc);

/* Cameras */

typedef struct w3dr_camera {
    w3dr_vec3 eye, target;
    w3dr_vec3 up;     /* zero means +Z */
    float hfov_deg;   /* the whole horizontal angle; 0 means 50 */
    float near_plane; /* 0 means 1 */
    float far_plane;  /* 0 means 1000 */
    /* The view plane, in place of `hfov_deg` unless all four are 0. It is stretched over the
     * viewport, and need not be centred. In perspective it lies 1 in front of the eye. */
    float left, right, bottom, top;
    bool orthographic; /* it needs a view plane, which is then in world units */
    uint32_t reserved[3];
} w3dr_camera;

/* A camera that stands at a rigid transform, and looks along its -Z with its +Y up. */
W3DR_API w3dr_camera w3dr_camera_at(const w3dr_transform *place);

/* From the world to a viewport of this size: x and y are pixels from its top left, and z is the
 * distance in front of the eye, along the view's axis. A point that is not in front of a
 * perspective camera gives W3DR_ERROR_NOT_FOUND. */
W3DR_API w3dr_result w3dr_camera_project(const w3dr_camera *camera, float width, float height,
                                         w3dr_vec3 point, w3dr_vec3 *pixel);
/* The reverse. A pixel at the near and at the far plane's distance gives the ends of its ray. */
W3DR_API w3dr_result w3dr_camera_unproject(const w3dr_camera *camera, float width, float height,
                                           w3dr_vec3 pixel, w3dr_vec3 *point);

/* A camera that fills a picture of this width / height with the scene's objects. It stands at
 * `yaw_deg` round +Z from the +X side, and `pitch_deg` above the horizon. */
W3DR_API w3dr_camera w3dr_camera_framing(w3dr_scene *scene, float aspect, float yaw_deg,
                                         float pitch_deg);

/* The matrix from world to clip space, row by row, for column vectors. Depth runs from 0 to 1 and
 * +y is up. A host that draws into the same depth buffer uses this. */
W3DR_API void w3dr_camera_matrix(const w3dr_camera *camera, float aspect, float matrix[16]);

#endif
