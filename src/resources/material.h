/* A material: all that decides the look of a surface, in the terms of the original's two texture
 * stages. A file's mesh has its own. The application's are resources, which meshes share. */
#ifndef RESOURCES_MATERIAL_H
#define RESOURCES_MATERIAL_H

#include "resources/mesh_data.h"
#include "resources/texture.h"

#include <assert.h>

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
    bool sorted;            /* triangle by triangle, with everything else that is */
    bool tree;              /* it sways, and its texture is clamped */
    bool specular_by_color; /* or else its file's shader says whether it has a highlight */
    bool is_shared;         /* it lies in a shared_material, and may change */
};

struct shared_material {
    struct resource resource;
    struct material material;
    uint64_t reordered; /* the resources' `materials_reordered`, when it last raised that */
};

static inline const struct shared_material *shared_material_of(const struct material *material) {
    assert(material->is_shared);
    return (const void *)((const char *)material - offsetof(struct shared_material, material));
}

/* The caller holds it. NULL when out of memory. */
struct shared_material *material_create(struct resources *resources,
                                        const struct material *material);
w3dr_result material_replace(struct shared_material *shared, const struct material *material);

/* `desc` is sound, and its texture's handle is not read. */
void material_of_desc(const w3dr_material_desc *desc, struct texture *texture,
                      struct material *material);
void material_set_colors(struct material *material, const w3dr_material_colors *colors);

/* With one texture, multiplied by the vertex's colour. */
struct w3d_shader shader_of_shading(const w3dr_shading *shading);
bool shading_is_sorted(const w3dr_shading *shading);
/* A file has no say in fog: it follows from the blend. */
enum fog_mode fog_mode_of(const struct w3d_shader *shader);

/* How opacity takes a blend out of the picture. x is for its colour, and y for its alpha. */
struct fading {
    vec2 gone;              /* the grey and the alpha that change nothing */
    vec2 shares;            /* 1 for each that must move toward that */
    bool needs_alpha_blend; /* no such values exist, until the target's factor is 1 - alpha */
};

struct fading fading_of(const struct w3d_shader *shader);

static inline bool material_takes_house_color(const struct material *material) {
    return material->house_colored ||
           (material->textures[0] && material->textures[0]->house != HOUSE_NONE) ||
           (material->textures[1] && material->textures[1]->house != HOUSE_NONE);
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
