/* Resources: the textures, materials, models and animations that a draw list and a scene draw. Each
 * is made from memory or had by name, and belongs to an asset manager and to no GPU, so it outlives
 * a lost device.
 *
 * Every call that gives a handle gives a new one, which is released once. A resource lives while a
 * handle, another resource, an object or an unfinished frame uses it. One that was had by name then
 * stays loaded until w3dr_assets_trim. A call that fails changes nothing. */
#ifndef W3DR_RESOURCES_H
#define W3DR_RESOURCES_H

#include <w3dr/object.h>
#include <w3dr/renderer.h>

/* In pixels or texels, from the top left. */
typedef struct w3dr_rectangle {
    int32_t x, y, width, height;
} w3dr_rectangle;

/* Unloads, here and on the GPU, every file, model, animation and texture that nothing uses. Scenes
 * live on. What is in the asset path loads again when it is next wanted; a file from elsewhere
 * needs w3dr_assets_load again. */
W3DR_API w3dr_result w3dr_assets_trim(w3dr_assets *assets);

/* Textures */

/* Draws every texture that was had by name without its `levels` largest mipmaps, to save the GPU's
 * memory; but with no side under `smallest_side`. Those with `no_mipmaps` stay whole. */
W3DR_API w3dr_result w3dr_assets_reduce_textures(w3dr_assets *assets, uint32_t levels,
                                                 uint32_t smallest_side);

/* Zero is no texture, which draws as white. */
typedef struct w3dr_texture {
    uint32_t index, generation;
} w3dr_texture;

typedef struct w3dr_sampling {
    bool clamp_u, clamp_v; /* or else it repeats */
    bool no_mipmaps;
    bool nearest; /* or else the frame's filter */
    uint32_t reserved[3];
} w3dr_sampling;

/* Passes draw into a target. It takes no `rgba`, has no mipmaps, and is transparent black at first.
 * While it is being drawn to, it reads as white. */
typedef struct w3dr_texture_desc {
    uint32_t width, height;
    const uint8_t *rgba; /* four bytes a texel, top row first; NULL makes all of them 0 */
    bool is_target;      /* see below */
    w3dr_sampling sampling;
    uint64_t reserved[4];
} w3dr_texture_desc;

W3DR_API w3dr_result w3dr_texture_create(w3dr_assets *assets, const w3dr_texture_desc *desc,
                                         w3dr_texture *texture);
/* The texture that models get for this name. A missing one is a warning and a stand-in. */
W3DR_API w3dr_result w3dr_texture_find(w3dr_assets *assets, const char *name,
                                       w3dr_texture *texture);
/* From the bytes of a DDS, TGA, PNG or BMP file. `name` is for diagnostics. */
W3DR_API w3dr_result w3dr_texture_decode(w3dr_assets *assets, const char *name, const void *bytes,
                                         size_t size, w3dr_texture *texture);
W3DR_API w3dr_result w3dr_texture_release(w3dr_assets *assets, w3dr_texture texture);

typedef struct w3dr_texture_info {
    const char *name; /* empty for one from memory */
    uint32_t width, height;
    bool has_alpha, is_target, missing;
    w3dr_sampling sampling;
    uint64_t reserved[4];
} w3dr_texture_info;

W3DR_API w3dr_result w3dr_texture_get_info(w3dr_assets *assets, w3dr_texture texture,
                                           w3dr_texture_info *info);
W3DR_API w3dr_result w3dr_texture_set_sampling(w3dr_assets *assets, w3dr_texture texture,
                                               const w3dr_sampling *sampling);

/* Replaces the texels of a rectangle, or all of them if it is NULL. Not for a target. Every frame
 * that ends after this shows them. No GPU object is made, except after the first update of a
 * texture that was had by name or decoded, which makes it anew without compression. */
W3DR_API w3dr_result w3dr_texture_update(w3dr_assets *assets, w3dr_texture texture,
                                         const w3dr_rectangle *rectangle, const uint8_t *rgba);

/* Copies all texels. Those of a target are on a GPU, so it needs the renderer that drew them, and
 * waits for that; for any other texture `renderer` may be NULL. */
W3DR_API w3dr_result w3dr_texture_read(w3dr_assets *assets, w3dr_texture texture,
                                       w3dr_renderer *renderer, uint8_t *rgba, size_t size);

/* Materials */

typedef enum w3dr_source_factor {
    W3DR_SOURCE_ONE,
    W3DR_SOURCE_ZERO,
    W3DR_SOURCE_ALPHA,
    W3DR_SOURCE_TARGET_COLOR
} w3dr_source_factor;

typedef enum w3dr_target_factor {
    W3DR_TARGET_ZERO,
    W3DR_TARGET_ONE,
    W3DR_TARGET_SOURCE_COLOR,
    W3DR_TARGET_ONE_MINUS_SOURCE_COLOR,
    W3DR_TARGET_SOURCE_ALPHA,
    W3DR_TARGET_ONE_MINUS_SOURCE_ALPHA
} w3dr_target_factor;

/* A blend is any pair of factors. The usual ones have names. */
typedef uint32_t w3dr_blend;
#define W3DR_BLEND(source, target) ((w3dr_blend)(source) << 8 | (w3dr_blend)(target))
#define W3DR_BLEND_OPAQUE W3DR_BLEND(W3DR_SOURCE_ONE, W3DR_TARGET_ZERO)
#define W3DR_BLEND_ALPHA W3DR_BLEND(W3DR_SOURCE_ALPHA, W3DR_TARGET_ONE_MINUS_SOURCE_ALPHA)
#define W3DR_BLEND_ADDITIVE W3DR_BLEND(W3DR_SOURCE_ONE, W3DR_TARGET_ONE)
#define W3DR_BLEND_MULTIPLY W3DR_BLEND(W3DR_SOURCE_ZERO, W3DR_TARGET_SOURCE_COLOR)

typedef enum w3dr_depth_test {
    W3DR_PASS_LESS_EQUAL,
    W3DR_PASS_NEVER,
    W3DR_PASS_LESS,
    W3DR_PASS_EQUAL,
    W3DR_PASS_GREATER,
    W3DR_PASS_NOT_EQUAL,
    W3DR_PASS_GREATER_EQUAL,
    W3DR_PASS_ALWAYS
} w3dr_depth_test;

/* How a pixel meets the picture. Zero is opaque, depth-tested, and drawn from the front alone,
 * where corners run counter-clockwise. */
typedef struct w3dr_shading {
    w3dr_blend blend;
    w3dr_depth_test depth_test;
    w3dr_switch depth_write; /* by default, only if the blend is opaque */
    w3dr_switch sorted;      /* by default, if the target factor is not 0, with no alpha test */
    bool alpha_test;         /* leaves out what is under 96/255 */
    bool two_sided;
    bool no_fog;
    uint32_t reserved[3];
} w3dr_shading;

/* A material from a file has a highlight only if its shader there asks for one. */
typedef struct w3dr_material_colors {
    w3dr_color ambient, diffuse, emissive, specular;
    float shininess, opacity;
} w3dr_material_colors;

typedef struct w3dr_material {
    uint32_t index, generation;
} w3dr_material;

/* Zero is white, lit and opaque. */
typedef struct w3dr_material_desc {
    w3dr_texture texture;
    w3dr_shading shading;
    const w3dr_material_colors *colors; /* NULL: white ambient and diffuse, and an opacity of 1 */
    bool vertex_colors;                 /* they stand in for ambient, diffuse and opacity */
    bool unlit;                         /* the vertex colour is the light */
    bool house_colored;                 /* an instance's house colour is its ambient and diffuse */
    uint32_t sort_level;                /* 1 to 32: drawn whole, the highest level first */
    float uv_per_second[2];
    uint64_t reserved[8];
} w3dr_material_desc;

W3DR_API w3dr_result w3dr_material_create(w3dr_assets *assets, const w3dr_material_desc *desc,
                                          w3dr_material *material);
/* A copy of the material of one surface of a file's mesh, such as "TANK.TURRET". Here surfaces
 * count from 0. */
W3DR_API w3dr_result w3dr_material_find(w3dr_assets *assets, const char *mesh, uint32_t surface,
                                        w3dr_material *material);
/* Both show in all that uses the material. */
W3DR_API w3dr_result w3dr_material_set(w3dr_assets *assets, w3dr_material material,
                                       const w3dr_material_desc *desc);
W3DR_API w3dr_result w3dr_material_set_colors(w3dr_assets *assets, w3dr_material material,
                                              const w3dr_material_colors *colors);
W3DR_API w3dr_result w3dr_material_release(w3dr_assets *assets, w3dr_material material);

/* Models. A model is a skeleton and the parts that hang from it; a mesh is a model of one part. */

typedef struct w3dr_model {
    uint32_t index, generation;
} w3dr_model;

typedef struct w3dr_mesh_vertex {
    w3dr_vec3 position, normal;
    float u, v;
    uint8_t rgba[4]; /* read only if the material is `unlit` or has `vertex_colors` */
} w3dr_mesh_vertex;

/* What a mesh or a box stops, for a ray to choose by. Most of Generals' stop nothing. */
typedef enum w3dr_collision {
    W3DR_COLLISION_PHYSICAL = 1 << 0,
    W3DR_COLLISION_PROJECTILE = 1 << 1, /* also blocks a dazzle's ray */
    W3DR_COLLISION_VISIBILITY = 1 << 2,
    W3DR_COLLISION_CAMERA = 1 << 3,
    W3DR_COLLISION_VEHICLE = 1 << 4,
    W3DR_COLLISION_ALL = 31
} w3dr_collision;

typedef struct w3dr_mesh_desc {
    const char *name; /* of its part; may be NULL */
    const w3dr_mesh_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; /* three a triangle; NULL takes the vertices in order */
    uint32_t index_count;
    w3dr_material material; /* zero: white, lit and opaque */
    uint32_t collisions;    /* w3dr_collision bits */
    uint64_t reserved[8];
} w3dr_mesh_desc;

W3DR_API w3dr_result w3dr_mesh_create(w3dr_assets *assets, const w3dr_mesh_desc *desc,
                                      w3dr_model *mesh);
/* Replaces some vertices of a mesh from w3dr_mesh_create, in every model that holds it. */
W3DR_API w3dr_result w3dr_mesh_update(w3dr_assets *assets, w3dr_model mesh, uint32_t first_vertex,
                                      uint32_t vertex_count, const w3dr_mesh_vertex *vertices);

/* Bone 0 is the root, and is not listed: `bones[0]` is bone 1. */
typedef struct w3dr_bone_desc {
    const char *name;
    uint32_t parent;     /* an earlier bone */
    w3dr_transform rest; /* relative to it */
} w3dr_bone_desc;

typedef struct w3dr_part_desc {
    w3dr_model mesh; /* from w3dr_mesh_create */
    uint32_t bone;
} w3dr_part_desc;

typedef struct w3dr_model_desc {
    const char *name; /* may be NULL */
    const w3dr_bone_desc *bones;
    uint32_t bone_count;
    const w3dr_part_desc *parts;
    uint32_t part_count;
    uint64_t reserved[8];
} w3dr_model_desc;

W3DR_API w3dr_result w3dr_model_create(w3dr_assets *assets, const w3dr_model_desc *desc,
                                       w3dr_model *model);
/* Any render object of the files: a model such as "TANK", or one mesh such as "TANK.TURRET". */
W3DR_API w3dr_result w3dr_model_find(w3dr_assets *assets, const char *name, w3dr_model *model);
W3DR_API w3dr_result w3dr_model_release(w3dr_assets *assets, w3dr_model model);

typedef struct w3dr_model_info {
    const char *name, *hierarchy;
    uint32_t bone_count, part_count, lod_count;
    w3dr_box bounds; /* of what it draws, at rest */
    w3dr_class class_id;
    uint32_t starting_lod; /* the level that the original engine draws unless told otherwise */
    uint64_t reserved[7];
} w3dr_model_info;

W3DR_API w3dr_result w3dr_model_get_info(w3dr_assets *assets, w3dr_model model,
                                         w3dr_model_info *info);
/* An unknown name gives W3DR_ERROR_NOT_FOUND, with no diagnostic. */
W3DR_API w3dr_result w3dr_model_find_bone(w3dr_assets *assets, w3dr_model model, const char *name,
                                          uint32_t *bone);
W3DR_API w3dr_result w3dr_model_find_part(w3dr_assets *assets, w3dr_model model, const char *name,
                                          uint32_t *part);

/* As w3dr_object_create, from a handle. */
W3DR_API w3dr_result w3dr_object_create_from_model(w3dr_scene *scene, w3dr_model model,
                                                   w3dr_object *object);
W3DR_API w3dr_result w3dr_object_get_model(w3dr_scene *scene, w3dr_object object,
                                           w3dr_model *model);

/* What one instance changes of one part. A part is what object.h calls a sub-object. */

typedef enum w3dr_part_field {
    W3DR_PART_HIDDEN = 1 << 0,
    W3DR_PART_UV_OFFSET = 1 << 1,
    W3DR_PART_TEXTURE = 1 << 2,
    W3DR_PART_SECOND_TEXTURE = 1 << 3,
    W3DR_PART_COLORS = 1 << 4
} w3dr_part_field;

/* Instances stay in one draw whatever they hide and scroll, and share draws where their textures
 * and colours are equal. */
typedef struct w3dr_part_state {
    uint32_t part;
    uint32_t fields;    /* w3dr_part_field bits: which of those below count */
    bool hidden;        /* false also shows a part that its file hides */
    float uv_offset[2]; /* takes the place of the first texture's own scrolling */
    uint32_t surface;   /* that the next two are for, counted from 1; 0 for all */
    w3dr_texture textures[2];
    w3dr_material_colors colors;
    uint64_t reserved[4];
} w3dr_part_state;

/* Sets the state's `fields` of an object's part, and leaves the others. */
W3DR_API w3dr_result w3dr_object_set_part(w3dr_scene *scene, w3dr_object object,
                                          const w3dr_part_state *state);
/* Gives those fields back to the model, for all surfaces. */
W3DR_API w3dr_result w3dr_object_reset_part(w3dr_scene *scene, w3dr_object object, uint32_t part,
                                            uint32_t fields);

/* Animations */

typedef struct w3dr_animation {
    uint32_t index, generation;
} w3dr_animation;

/* `name` is "HIERARCHY.NAME". */
W3DR_API w3dr_result w3dr_animation_find(w3dr_assets *assets, const char *name,
                                         w3dr_animation *animation);
W3DR_API w3dr_result w3dr_animation_release(w3dr_assets *assets, w3dr_animation animation);

/* Afterglows: the name under which views remember how bright one dazzle of a draw list was. Each
 * pass has its own memory, and is known by its target and by how many passes draw there before it.
 */

typedef struct w3dr_afterglow {
    uint32_t index, generation;
} w3dr_afterglow;

W3DR_API w3dr_result w3dr_afterglow_create(w3dr_assets *assets, w3dr_afterglow *afterglow);
W3DR_API w3dr_result w3dr_afterglow_release(w3dr_assets *assets, w3dr_afterglow afterglow);

#endif
