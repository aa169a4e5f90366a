/* Ray casts: what lies under the mouse, or in the way of a shot.
 *
 *     w3dr_ray ray = {0};
 *     w3dr_camera_unproject(&camera, width, height, (w3dr_vec3){x, y, near_plane}, &ray.from);
 *     w3dr_camera_unproject(&camera, width, height, (w3dr_vec3){x, y, far_plane}, &ray.to);
 *     w3dr_hit hit;
 *     if (w3dr_scene_cast_ray(scene, &ray, &hit) == W3DR_OK)
 *         select(hit.object);
 *
 * A ray meets meshes, from either side, and collision boxes. Each call gives the hit nearest to
 * `from`. A miss is W3DR_ERROR_NOT_FOUND, with no diagnostic, and leaves `hit` as it was. */
#ifndef W3DR_RAYS_H
#define W3DR_RAYS_H

#include <w3dr/draw.h>

typedef struct w3dr_ray {
    w3dr_vec3 from, to;  /* in the world */
    uint32_t collisions; /* only parts with one of these w3dr_collision bits; 0 means all parts */
    bool hidden_too;     /* parts that their file or the application hides */
    bool no_translucent; /* leaves out meshes that blend with no alpha test, such as light beams */
    bool no_boxes;
    uint64_t reserved[4];
} w3dr_ray;

typedef struct w3dr_hit {
    w3dr_object object; /* zero for a model or the ground */
    uint32_t part;      /* as w3dr_object_get_sub_object numbers them */
    uint32_t triangle;  /* of a mesh, as its file numbers them */
    float fraction;     /* of the way from `from` to `to` */
    w3dr_vec3 point;
    w3dr_vec3 normal;   /* of length 1, out of the front of what was hit */
    bool starts_inside; /* a box; the fraction is then 0, and the normal faces the ray */
    uint64_t reserved[4];
} w3dr_hit;

/* Tests the objects that are not hidden, at their finest level and as posed now. The first cast
 * after a change sorts them into a tree, so later ones cost about the logarithm of their number. */
W3DR_API w3dr_result w3dr_scene_cast_ray(w3dr_scene *scene, const w3dr_ray *ray, w3dr_hit *hit);

/* Tests one object, even a hidden one, and not what is attached to it. */
W3DR_API w3dr_result w3dr_object_cast_ray(w3dr_scene *scene, w3dr_object object,
                                          const w3dr_ray *ray, w3dr_hit *hit);

/* Tests a model as it would be drawn, at its finest level. Of the style it reads only what the
 * parts hide. */
W3DR_API w3dr_result w3dr_model_cast_ray(w3dr_assets *assets, const w3dr_instance_desc *instance,
                                         const w3dr_ray *ray, w3dr_hit *hit);

/* Tests the ground of w3dr_ground_height from above: a map's terrain, or else the plane z = 0. Only
 * the ray's ends are read. */
W3DR_API w3dr_result w3dr_ground_cast_ray(const w3dr_scene *scene, const w3dr_ray *ray,
                                          w3dr_hit *hit);

#endif
