/* What shaders/mesh_full.hlsli and the blender make of one point of a layer, on the CPU.
 *
 * Whatever its passes do, the result is `own + through * behind`. An alpha blend is the case where
 * `through` is grey and `own` is no more than it takes away. Any other gets the least alpha that
 * can carry `own`, which is exact over black, and for a pure filter the tint that is exact over
 * grey. */
#include "export/layer.h"

static vec3 grey(float x) {
    return (vec3){x, x, x};
}

/* Vertex colours are multiplied in later, so they are white here. */
static vec4 light_of(const struct material *pass, uint32_t house_color, bool is_lit) {
    if (pass->unlit)
        return (vec4){1, 1, 1, 1};
    /* Other engines have one colour for all light. */
    vec3 diffuse = pass->lightmapped || vec3_is_zero(pass->diffuse) ? pass->ambient : pass->diffuse;
    if (pass->house_colored && house_color)
        diffuse = vec3_of_vec4(unpack_color(house_color));
    if (pass->vertex_diffuse || pass->vertex_ambient)
        diffuse = grey(1);
    vec3 light = is_lit || pass->lightmapped ? vec3_add(pass->emissive, diffuse) : pass->emissive;
    return vec4_of(vec3_saturate(light), pass->vertex_diffuse ? 1 : saturate(pass->opacity));
}

static vec4 first_stage(const struct material *pass, vec4 texel, vec4 light) {
    vec3 color = vec3_of_vec4(texel);
    vec3 lighting = vec3_of_vec4(light);
    uint32_t gradient = pass->shader.gradient;
    if (!pass->textures[0] || shader_bumps(&pass->shader))
        return light;
    if (gradient == W3D_GRADIENT_OFF)
        return texel;
    color = gradient == W3D_GRADIENT_ADD
                ? vec3_add(color, lighting)
                : vec3_scale(vec3_mul(color, lighting), gradient == W3D_GRADIENT_DOUBLE ? 2 : 1);
    return vec4_of(vec3_saturate(color), texel.w * light.w);
}

/* One channel of the detail texel `u` on the first stage's result `p`, by the file's numbers. */
static float detail(uint32_t function, float u, float p, float u_alpha, float p_alpha) {
    const float results[] = {p,
                             u,
                             u * p,
                             u + p - u * p,
                             u + p,
                             u - p,
                             p - u,
                             lerp(p, u, u_alpha),
                             lerp(p, u, p_alpha),
                             u + p - 0.5F,
                             2 * (u + p - 0.5F),
                             2 * u * p,
                             p + p_alpha * u};
    return saturate(results[function]);
}

static vec4 second_stage(const struct w3d_shader *shader, vec4 u, vec4 p) {
    return (vec4){detail(shader->detail_color, u.x, p.x, u.w, p.w),
                  detail(shader->detail_color, u.y, p.y, u.w, p.w),
                  detail(shader->detail_color, u.z, p.z, u.w, p.w),
                  detail(shader->detail_alpha, u.w, p.w, 0, 0)};
}

struct coat {
    vec3 own, through;
    vec3 last; /* the last pass's colour, even if it was cut away */
};

static void blend(const struct w3d_shader *shader, vec4 source, struct coat *coat) {
    vec3 color = vec3_of_vec4(source);
    const float shares[] = {[W3D_SRC_ONE] = 1, [W3D_SRC_ALPHA] = source.w, 0};
    const vec3 factors[] = {[W3D_DST_ONE] = grey(1),
                            [W3D_DST_SOURCE_COLOR] = color,
                            [W3D_DST_ONE_MINUS_SOURCE_COLOR] = vec3_sub(grey(1), color),
                            [W3D_DST_ALPHA] = grey(source.w),
                            [W3D_DST_ONE_MINUS_ALPHA] = grey(1 - source.w)};
    vec3 kept = vec3_add_scaled(factors[shader->target], color,
                                shader->source == W3D_SRC_TARGET_COLOR ? 1 : 0);
    coat->own =
        vec3_saturate(vec3_add_scaled(vec3_mul(coat->own, kept), color, shares[shader->source]));
    coat->through = vec3_saturate(vec3_mul(coat->through, kept));
}

static struct coat paint(const struct layer *layer, const vec4 *samples, bool is_lit) {
    struct coat coat = {.through = grey(1)};
    for (uint32_t i = 0; i < layer->pass_count; i++, samples += W3D_STAGES) {
        const struct material *pass = &layer->passes[i];
        vec4 color = first_stage(pass, samples[0], light_of(pass, layer->house_color, is_lit));
        if (pass->textures[1])
            color = second_stage(&pass->shader, samples[1], color);
        coat.last = vec3_of_vec4(color);
        if (!pass->shader.alpha_test || color.w >= ALPHA_CUTOFF)
            blend(&pass->shader, color, &coat);
    }
    return coat;
}

struct look layer_look(const struct layer *layer, const vec4 *samples) {
    struct coat dark = paint(layer, samples, false);
    struct coat lit = paint(layer, samples, true);
    float least_through = min_float(lit.through.x, min_float(lit.through.y, lit.through.z));
    float glow = largest_channel(lit.own);
    float alpha = max_float(1 - least_through, glow);
    /* A filter would smear black into the edges, if unseen texels had no colour. */
    if (alpha < 0.5F / 255) {
        bool is_cut = layer->passes[layer->pass_count - 1].shader.target != W3D_DST_ONE &&
                      !shader_multiplies(&layer->passes[layer->pass_count - 1].shader);
        return is_cut ? (struct look){dark.last, lit.last, 0} : (struct look){0};
    }
    vec3 tint = vec3_scale(vec3_sub(lit.through, grey(least_through)), (1 - glow / alpha) / 2);
    return (struct look){vec3_saturate(vec3_scale(vec3_add(dark.own, tint), 1 / alpha)),
                         vec3_saturate(vec3_scale(vec3_add(lit.own, tint), 1 / alpha)), alpha};
}
