/* A layer: those passes over some triangles that can become one material with one set of UVs. */
#ifndef EXPORT_LAYER_H
#define EXPORT_LAYER_H

#include "export/exporter.h"

#define ALPHA_CUTOFF (95.5F / 255) /* of the original's alpha test */

/* Made from zeroed memory, so equal layers have equal bytes. */
struct layer {
    struct material passes[W3D_MAX_PASSES];
    uint32_t pass_count;
    uint32_t color, house_color; /* the object's */
    /* The stages that are read at the layer's UVs. The others count as their mean colour. */
    bool follows_uvs[W3D_MAX_PASSES][W3D_STAGES];
    bool has_vertex_alpha;
};

/* A texture's largest level, in house colour. One that is missing has no `rgba`, and is white. */
struct texels {
    const char *name;
    uint32_t width, height;
    uint8_t *rgba;
    vec4 mean;
    bool has_alpha;
};

static inline float linear_of_srgb(float x) {
    return x <= 0.04045F ? x / 12.92F : powf((x + 0.055F) / 1.055F, 2.4F);
}

static inline vec3 linear_color(vec3 srgb) {
    return (vec3){linear_of_srgb(srgb.x), linear_of_srgb(srgb.y), linear_of_srgb(srgb.z)};
}

static inline float largest_channel(vec3 v) {
    return max_float(v.x, max_float(v.y, v.z));
}

static inline bool shader_blends_by_alpha(const struct w3d_shader *shader) {
    return shader->source == W3D_SRC_ALPHA && shader->target == W3D_DST_ONE_MINUS_ALPHA;
}

static inline bool shader_bumps(const struct w3d_shader *shader) {
    return shader->gradient == W3D_GRADIENT_BUMP || shader->gradient == W3D_GRADIENT_BUMP_LUMINANCE;
}

/* images.c */

/* `texture` may be NULL. The result lasts as long as the exporter. */
w3dr_result texels_of(struct exporter *exporter, const struct texture *texture,
                      uint32_t house_color, const struct texels **texels);
/* Copies it, unless an equal one is there. */
w3dr_result image_export(struct exporter *exporter, const char *name, uint32_t width,
                         uint32_t height, const uint8_t *rgba, int32_t *image);

/* combiner.c */

/* What a layer shows at one point, as sRGB colours to be blended by `alpha`. */
struct look {
    vec3 unlit, lit; /* with no light, and with full white light */
    float alpha;
};

/* `samples` has a texel for each stage of each pass. */
struct look layer_look(const struct layer *layer, const vec4 *samples);

/* materials.c */
w3dr_result material_export(struct exporter *exporter, const struct layer *layer,
                            uint32_t *material);

#endif
