/* Render objects: instances of a prototype, each with its own place, pose and colours.
 *
 * A model's nested models are flattened, so its sub-objects are all leaves. Names that these calls
 * return last until the next w3dr_assets_reload. */
#ifndef W3DR_OBJECT_H
#define W3DR_OBJECT_H

#include <w3dr/base.h>

/* Zero is no object. A handle to a destroyed object is refused. */
typedef struct w3dr_object {
    uint32_t index, generation;
} w3dr_object;

typedef enum w3dr_class {
    W3DR_CLASS_NULL,
    W3DR_CLASS_MESH,
    W3DR_CLASS_HLOD, /* also HModels, LOD models and aggregates */
    W3DR_CLASS_COLLECTION,
    W3DR_CLASS_BOX,
    W3DR_CLASS_DAZZLE,
    W3DR_CLASS_EMITTER,
    W3DR_CLASS_SPHERE,
    W3DR_CLASS_RING
} w3dr_class;

/* Makes an object at the origin, from the prototype of this name, loading it if need be. */
W3DR_API w3dr_result w3dr_object_create(w3dr_scene *scene, const char *model, w3dr_object *object);

/* A copy with its place, scale, colours, animation, turned bones and part states. It hangs from
 * nothing, nothing hangs from it, and its emitters start anew. */
W3DR_API w3dr_result w3dr_object_clone(w3dr_scene *scene, w3dr_object object, w3dr_object *clone);
/* Objects that were attached to it stay where they are. */
W3DR_API w3dr_result w3dr_object_destroy(w3dr_scene *scene, w3dr_object object);

typedef struct w3dr_object_info {
    const char *name;
    const char *hierarchy; /* empty without a skeleton */
    w3dr_class class_id;
    uint32_t bone_count, sub_object_count, lod_count;
    uint32_t lod;             /* the level in use */
    uint32_t triangle_count;  /* at that level */
    float frame;              /* of its animation, now */
    w3dr_transform transform; /* in the world, without w3dr_object_set_scale */
    w3dr_box bounds;          /* in the world, as posed now */
    w3dr_box rest_bounds;     /* in its own space, of all its parts at rest */
    uint64_t reserved[5];
} w3dr_object_info;

W3DR_API w3dr_result w3dr_object_get_info(w3dr_scene *scene, w3dr_object object,
                                          w3dr_object_info *info);

/* Relative to the world, or to the bone it is attached to. It may include a uniform scale. */
W3DR_API w3dr_result w3dr_object_set_transform(w3dr_scene *scene, w3dr_object object,
                                               const w3dr_transform *place);
/* Enlarges it, on top of every transform that it is given. 1 at first. */
W3DR_API w3dr_result w3dr_object_set_scale(w3dr_scene *scene, w3dr_object object, float scale);
/* Changes the translation alone. */
W3DR_API w3dr_result w3dr_object_set_position(w3dr_scene *scene, w3dr_object object,
                                              w3dr_vec3 position);
W3DR_API w3dr_result w3dr_object_set_hidden(w3dr_scene *scene, w3dr_object object, bool hidden);
W3DR_API w3dr_result w3dr_object_set_casts_shadow(w3dr_scene *scene, w3dr_object object,
                                                  bool casts);

/* Multiplies the colour of its meshes. White at first. */
W3DR_API w3dr_result w3dr_object_set_color(w3dr_scene *scene, w3dr_object object, w3dr_color color);
W3DR_API w3dr_result w3dr_object_set_opacity(w3dr_scene *scene, w3dr_object object, float opacity);

/* Recolours HOUSECOLOR meshes, and ZHCA and ZHCD textures. Black, as at first, leaves them. */
W3DR_API w3dr_result w3dr_object_set_house_color(w3dr_scene *scene, w3dr_object object,
                                                 w3dr_color color);

/* Level 0 is the coarsest, and a level past the last means the last. */
#define W3DR_LOD_FINEST 0x7FFFFFFF /* as at first */
#define W3DR_LOD_AUTO (-1)         /* by its size in the view being drawn */
W3DR_API w3dr_result w3dr_object_set_lod(w3dr_scene *scene, w3dr_object object, int32_t lod);

/* Animation */

typedef enum w3dr_play_mode {
    W3DR_PLAY_LOOP,
    W3DR_PLAY_MANUAL, /* stays at `frame` */
    W3DR_PLAY_ONCE,
    W3DR_PLAY_PING_PONG,
    W3DR_PLAY_LOOP_BACKWARDS,
    W3DR_PLAY_ONCE_BACKWARDS
} w3dr_play_mode;

typedef struct w3dr_animation_desc {
    const char *name; /* "HIERARCHY.NAME", or NAME alone for the object's own hierarchy */
    float frame;      /* the pose now; it plays on from here */
    float speed;      /* times the animation's own rate; 0 means 1 */
    w3dr_play_mode mode;
    bool whole_frames; /* round the frame of a raw animation, as Zero Hour does */
    uint64_t reserved[4];
} w3dr_animation_desc;

/* NULL returns to the rest pose. */
W3DR_API w3dr_result w3dr_object_play(w3dr_scene *scene, w3dr_object object,
                                      const w3dr_animation_desc *animation);

/* Plays two animations at once: a weight of 0 is all `first`, and 1 all `second`. */
W3DR_API w3dr_result w3dr_object_blend(w3dr_scene *scene, w3dr_object object,
                                       const w3dr_animation_desc *first,
                                       const w3dr_animation_desc *second, float weight);

/* Bones */

typedef struct w3dr_bone_info {
    const char *name;
    int32_t parent; /* -1 for the root */
    bool visible;
    w3dr_transform transform; /* in the world, as posed now */
    uint64_t reserved[4];
} w3dr_bone_info;

/* An unknown name gives W3DR_ERROR_NOT_FOUND and the root, with no diagnostic. */
W3DR_API w3dr_result w3dr_object_find_bone(w3dr_scene *scene, w3dr_object object, const char *name,
                                           uint32_t *bone);
W3DR_API w3dr_result w3dr_object_get_bone(w3dr_scene *scene, w3dr_object object, uint32_t bone,
                                          w3dr_bone_info *info);

/* Applies `offset` to a bone in its own axes, after any animation: this turns a turret. NULL lets
 * go of the bone. */
W3DR_API w3dr_result w3dr_object_control_bone(w3dr_scene *scene, w3dr_object object, uint32_t bone,
                                              const w3dr_transform *offset);

/* Makes `object` follow a bone of `parent`, and hide with it. A zero `parent` detaches. */
W3DR_API w3dr_result w3dr_object_attach(w3dr_scene *scene, w3dr_object object, w3dr_object parent,
                                        uint32_t bone);

/* Sub-objects */

typedef struct w3dr_sub_object_info {
    const char *name; /* in full, such as "TANK.TURRET" */
    w3dr_class class_id;
    uint32_t bone;
    uint32_t first_lod, last_lod; /* the levels that hold it */
    bool hidden;                  /* by its file or by the application; not by its bone */
    uint32_t triangle_count, surface_count;
    const char *dazzle_type;  /* empty for other classes */
    w3dr_box bounds;          /* in its own space */
    w3dr_transform transform; /* from there to the world */
    uint64_t reserved[4];
} w3dr_sub_object_info;

/* The triangles of a mesh that share one pass, shader, material and pair of textures. */
typedef struct w3dr_surface_info {
    uint32_t pass, triangle_count;
    const char *textures[2]; /* empty for none */
    bool texture_missing[2];
    const char *blend; /* such as "opaque" or "additive" */
    bool alpha_test, two_sided, sorted;
    bool animated; /* a texture moves or changes as the clock runs */
    uint64_t reserved[4];
} w3dr_surface_info;

W3DR_API w3dr_result w3dr_object_get_sub_object(w3dr_scene *scene, w3dr_object object,
                                                uint32_t index, w3dr_sub_object_info *info);
W3DR_API w3dr_result w3dr_object_get_surface(w3dr_scene *scene, w3dr_object object,
                                             uint32_t sub_object, uint32_t index,
                                             w3dr_surface_info *info);

/* Hides or shows every sub-object of this name, with or without its "MODEL." prefix. A nested
 * model's name stands for all of its parts. An unknown name gives W3DR_ERROR_NOT_FOUND, with no
 * diagnostic. */
W3DR_API w3dr_result w3dr_object_set_sub_object_hidden(w3dr_scene *scene, w3dr_object object,
                                                       const char *name, bool hidden);

#endif
