/* A mesh as it is drawn. A file gives each triangle of each pass its own shader, material and
 * textures; here those that agree are gathered into surfaces, with the engine's load-time rules
 * applied. */
#ifndef ASSETS_MESH_H
#define ASSETS_MESH_H

#include "assets/texture.h"
#include "base/box_tree.h"
#include "formats/w3d.h"

enum { MAX_SORT_LEVEL = 32 };

enum fog_mode { FOG_NONE, FOG_TO_COLOR, FOG_TO_BLACK, FOG_TO_WHITE };

/* Made from zeroed memory and copied whole, so equal materials have equal bytes. */
struct material {
    struct texture *textures[W3D_STAGES]; /* NULL for a stage that is off */
    struct texture *normal_map;
    struct w3d_mapper mappers[W3D_STAGES];
    vec3 ambient, diffuse, specular, emissive;
    float shininess, opacity, normal_scale;
    struct w3d_shader shader;
    uint8_t pass, sort_level;
    uint8_t fog;                         /* fog_mode */
    bool unlit;                          /* the vertex colour is the light */
    bool vertex_diffuse, vertex_ambient; /* the vertex colour stands in for these */
    bool lightmapped;                    /* only ambient and emissive light reach it */
    bool house_colored, two_sided;
    bool sorted; /* triangle by triangle, with everything else that is */
    bool tree;   /* it sways, and its texture is clamped */
};

struct surface {
    struct material material;
    const vec2 *uvs[W3D_STAGES]; /* by vertex, or NULL */
    uint32_t *triangles;         /* of the mesh */
    uint32_t triangle_count;
};

/* The vertices that a bone moves, in its own space. */
struct skin_bone {
    uint32_t bone;
    box bounds;
};

struct mesh {
    const struct w3d_mesh *source;
    const uint32_t *colors; /* with the materials folded in; or NULL */
    struct surface *surfaces;
    uint32_t surface_count;
    box bounds;
    struct skin_bone *bones; /* of a skin, in rising order */
    uint32_t bone_count;
    struct box_node *triangle_tree; /* of a rigid mesh that stops projectiles; or NULL */
};

/* `file` is for diagnostics. NULL when out of memory. */
struct mesh *mesh_build(w3dr_assets *assets, struct arena *arena, const struct w3d_object *object,
                        const char *file);

/* The same triangles with the material that the game gives its trees. */
struct mesh *mesh_as_tree(struct arena *arena, const struct mesh *mesh, struct texture *texture);

/* The file has no say in fog: it follows from the blend. */
enum fog_mode fog_mode_of(const struct w3d_shader *shader);

static inline bool sort_level_is_drawn(const struct w3d_mesh *mesh) {
    return mesh->sort_level >= 0 && mesh->sort_level <= MAX_SORT_LEVEL;
}

static inline bool shader_blends(const struct w3d_shader *shader) {
    return shader->source != W3D_SRC_ONE || shader->target != W3D_DST_ZERO;
}

static inline bool shader_multiplies(const struct w3d_shader *shader) {
    return (shader->source == W3D_SRC_ZERO && shader->target == W3D_DST_SOURCE_COLOR) ||
           (shader->source == W3D_SRC_TARGET_COLOR && shader->target == W3D_DST_ZERO);
}

/* Whether triangles with this shader in their first pass are sorted. */
static inline bool shader_needs_sorting(const struct w3d_shader *shader) {
    return shader->target != W3D_DST_ZERO && !shader->alpha_test;
}

#endif
