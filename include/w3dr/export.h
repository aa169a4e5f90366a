/* A scene's objects as plain data that other engines and file formats understand: nodes, triangles,
 * materials of one texture, skins and keyed animations. `w3dr export` writes it as glTF, whose
 * terms it uses. Nothing here needs a renderer. Since 1.1.
 *
 * Space is still +Z up. Images are sRGB, and all other colours are linear. An index of -1 is none.
 * Names are as in their files, so they may hold any bytes. */
#ifndef W3DR_EXPORT_H
#define W3DR_EXPORT_H

#include <w3dr/base.h>

typedef struct w3dr_export_image {
    const char *name;
    uint32_t width, height;
    const uint8_t *rgba; /* top row first, where v is 0 */
    uint64_t reserved[2];
} w3dr_export_image;

typedef enum w3dr_alpha_mode {
    W3DR_ALPHA_OPAQUE,
    W3DR_ALPHA_MASK,
    W3DR_ALPHA_BLEND
} w3dr_alpha_mode;

/* A dielectric. Each image multiplies its colour, and all three use the same coordinates. */
typedef struct w3dr_export_material {
    const char *name;
    w3dr_color color, emissive;
    float opacity, roughness, normal_scale;
    int32_t color_image, emissive_image, normal_image;
    w3dr_alpha_mode alpha_mode;
    float alpha_cutoff; /* of a mask */
    bool unlit, two_sided, clamp_u, clamp_v;
    uint64_t reserved[4];
} w3dr_export_material;

/* Triangles of one material, counter-clockwise. There is at least one. */
typedef struct w3dr_export_primitive {
    uint32_t material;
    uint32_t vertex_count, index_count;
    const uint32_t *indices;
    const w3dr_vec3 *positions, *normals;
    const float *uvs;       /* two a vertex; or NULL */
    const float *colors;    /* four a vertex, which multiply the colour and opacity; or NULL */
    const uint32_t *joints; /* two a vertex, among those of the node's skin; or NULL */
    const float *weights;   /* of each vertex's second joint */
    uint64_t reserved[4];
} w3dr_export_primitive;

typedef struct w3dr_export_mesh {
    const char *name;
    const w3dr_export_primitive *primitives;
    uint32_t primitive_count; /* at least 1 */
    uint64_t reserved[2];
} w3dr_export_mesh;

/* An object, a bone or a sub-object, as posed now. One with a skin has no parent, since its joints
 * alone place it. */
typedef struct w3dr_export_node {
    const char *name;
    int32_t parent, mesh, skin;
    w3dr_vec3 translation;
    float rotation[4]; /* a unit quaternion: x, y, z, w */
    float scale;       /* 0 while an animation hides it */
    uint64_t reserved[2];
} w3dr_export_node;

typedef struct w3dr_export_skin {
    uint32_t first_node, joint_count;    /* a run of nodes, under their object's */
    const w3dr_transform *inverse_binds; /* from a mesh's space to that of each joint */
    uint64_t reserved[2];
} w3dr_export_skin;

typedef enum w3dr_export_path {
    W3DR_EXPORT_TRANSLATION, /* three floats a key */
    W3DR_EXPORT_ROTATION,    /* four */
    W3DR_EXPORT_SCALE        /* one, which holds until the next key */
} w3dr_export_path;

typedef struct w3dr_export_channel {
    uint32_t node;
    w3dr_export_path path;
    uint32_t key_count; /* at least 1 */
    const float *seconds, *values;
    uint64_t reserved[2];
} w3dr_export_channel;

typedef struct w3dr_export_animation {
    const char *name;
    const w3dr_export_channel *channels;
    uint32_t channel_count; /* at least 1 */
    uint64_t reserved[2];
} w3dr_export_animation;

typedef struct w3dr_export {
    const w3dr_export_node *nodes;
    const w3dr_export_mesh *meshes;
    const w3dr_export_material *materials;
    const w3dr_export_image *images;
    const w3dr_export_skin *skins;
    const w3dr_export_animation *animations;
    uint32_t node_count, mesh_count, material_count, image_count, skin_count, animation_count;
    uint64_t reserved[8];
} w3dr_export;

/* The animations that objects are playing are always exported. These ask for more. */
typedef struct w3dr_export_desc {
    const char *name; /* for diagnostics; may be NULL */
    /* Each is "HIERARCHY.NAME". It goes to the objects of that skeleton, or else to the first. */
    const char *const *animations;
    uint32_t animation_count;
    bool all_animations; /* that the asset path has for their skeletons */
    uint64_t reserved[4];
} w3dr_export_desc;

/* Copies what shows of every object now: its place, pose, detail level, colours and part states.
 * What the data cannot hold is approximated, with one note for each kind. The result does not
 * depend on the scene or the assets, and is bounded by the limit `unpacked_bytes`. `desc` may be
 * NULL. */
W3DR_API w3dr_result w3dr_export_create(w3dr_scene *scene, const w3dr_export_desc *desc,
                                        w3dr_export **result);
W3DR_API void w3dr_export_destroy(w3dr_export *exported);

#endif
