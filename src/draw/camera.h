/* Cameras, and what a pass sees through one.
 *
 * A camera looks along its -Z axis, with +X to the right and +Y up. Its lens is a window on a view
 * plane, which covers every projection that there is: centred or not, with perspective or without.
 * Culling, detail levels, shadows, sorting and dazzles all ask a viewpoint, and never the camera.
 */
#ifndef DRAW_CAMERA_H
#define DRAW_CAMERA_H

#include "base/bounds.h"

#include <w3dr/scene.h>

struct lens {
    vec2 low, high; /* of the window; in perspective, 1 in front of the eye */
    float near_plane, far_plane;
    bool orthographic;
};

enum viewpoint_kind { VIEW_OF_CAMERA, VIEW_IN_MIRROR, VIEW_OF_SUN };

struct viewpoint {
    enum viewpoint_kind kind;
    vec3 position, right, up, forward;
    struct lens lens;
    vec2 pixel_shift; /* in clip space; see viewpoint_of_camera */
    transform view;
    mat4 projection, view_projection;
    struct frustum frustum;
};

bool camera_is_sound(const w3dr_camera *camera);
transform camera_view(const w3dr_camera *camera);

/* For a viewport of this size. Direct3D 8 samples a pixel at its corner, so with `d3d8_centers` the
 * picture lies half a pixel right and down. */
struct viewpoint viewpoint_of_camera(const w3dr_camera *camera, float width, float height,
                                     bool d3d8_centers);
/* All of a perspective view reflected in level water, whose surface is its near plane. */
struct viewpoint viewpoint_in_mirror(const struct viewpoint *camera, float level);

/* How many times larger than its window the view is at this depth. */
static inline float lens_spread(const struct lens *lens, float depth) {
    return lens->orthographic ? 1 : depth;
}

/* The point at a depth that is seen at a place in the window. */
vec3 viewpoint_point(const struct viewpoint *from, vec2 in_window, float depth);

/* The way to the viewer, of any length. */
static inline vec3 viewpoint_toward(const struct viewpoint *from, vec3 point) {
    return from->lens.orthographic ? vec3_scale(from->forward, -1)
                                   : vec3_sub(from->position, point);
}

/* About how much of the picture a sphere covers. */
float viewpoint_coverage(const struct viewpoint *from, struct sphere sphere);

#endif
