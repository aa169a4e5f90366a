#include "resources/material.h"

#include <string.h>

enum fog_mode fog_mode_of(const struct w3d_shader *shader) {
    uint8_t source = shader->source;
    uint8_t target = shader->target;
    if (!shader_blends(shader) || (source == W3D_SRC_ALPHA && target == W3D_DST_ONE_MINUS_ALPHA) ||
        (source == W3D_SRC_TARGET_COLOR && target == W3D_DST_ALPHA))
        return FOG_TO_COLOR;
    if (source == W3D_SRC_ONE &&
        (target == W3D_DST_ONE || target == W3D_DST_ONE_MINUS_SOURCE_COLOR))
        return FOG_TO_BLACK;
    return source == W3D_SRC_ZERO && target == W3D_DST_SOURCE_COLOR ? FOG_TO_WHITE : FOG_NONE;
}

struct fading fading_of(const struct w3d_shader *shader) {
    bool by_target = shader->source == W3D_SRC_TARGET_COLOR;
    bool by_alpha = shader->source == W3D_SRC_ALPHA;
    switch (shader->target) {
    case W3D_DST_ZERO:
        return by_target ? (struct fading){{1, 0}, {1, 0}}
                         : (struct fading){{0, 0}, {!by_alpha, 1}, true};
    case W3D_DST_SOURCE_COLOR:
        return shader->source == W3D_SRC_ONE ? (struct fading){{0, 0}, {1, 1}, true}
                                             : (struct fading){{by_target ? 0.5F : 1, 0}, {1, 1}};
    case W3D_DST_ALPHA:
        return (struct fading){{0, 1}, {1, 1}};
    case W3D_DST_ONE_MINUS_SOURCE_COLOR:
        return (struct fading){{0, 0}, {1, 0}};
    default:
        return (struct fading){{0, 0}, {!by_alpha, 1}};
    }
}

struct w3d_shader shader_of_shading(const w3dr_shading *shading) {
    static const uint8_t sources[] = {[W3DR_SOURCE_ONE] = W3D_SRC_ONE,
                                      [W3DR_SOURCE_ZERO] = W3D_SRC_ZERO,
                                      [W3DR_SOURCE_ALPHA] = W3D_SRC_ALPHA,
                                      [W3DR_SOURCE_TARGET_COLOR] = W3D_SRC_TARGET_COLOR};
    static const uint8_t compares[] = {
        [W3DR_PASS_NEVER] = 0,      [W3DR_PASS_LESS] = 1,         [W3DR_PASS_EQUAL] = 2,
        [W3DR_PASS_LESS_EQUAL] = 3, [W3DR_PASS_GREATER] = 4,      [W3DR_PASS_NOT_EQUAL] = 5,
        [W3DR_PASS_ALWAYS] = 7,     [W3DR_PASS_GREATER_EQUAL] = 6};
    _Static_assert((int)W3DR_TARGET_ONE_MINUS_SOURCE_ALPHA == (int)W3D_DST_ONE_MINUS_ALPHA,
                   "both lists of target factors have one order");
    return (struct w3d_shader){.depth_compare = compares[shading->depth_test],
                               .source = sources[shading->blend >> 8],
                               .target = (uint8_t)shading->blend,
                               .gradient = W3D_GRADIENT_MODULATE,
                               .depth_write = shading->depth_write == W3DR_DEFAULT
                                                  ? shading->blend == W3DR_BLEND_OPAQUE
                                                  : shading->depth_write == W3DR_ON,
                               .texturing = true,
                               .alpha_test = shading->alpha_test};
}

bool shading_is_sorted(const w3dr_shading *shading) {
    struct w3d_shader shader = shader_of_shading(shading);
    return shading->sorted == W3DR_DEFAULT ? shader_needs_sorting(&shader)
                                           : shading->sorted == W3DR_ON;
}

void material_set_colors(struct material *material, const w3dr_material_colors *colors) {
    material->ambient = vec3_of_color(colors->ambient);
    material->diffuse = vec3_of_color(colors->diffuse);
    material->emissive = vec3_of_color(colors->emissive);
    material->specular = vec3_of_color(colors->specular);
    material->shininess = colors->shininess;
    material->opacity = colors->opacity;
    if (material->specular_by_color)
        material->shader.specular = !vec3_is_zero(material->specular);
}

void material_of_desc(const w3dr_material_desc *desc, struct texture *texture,
                      struct material *material) {
    static const w3dr_material_colors white = {
        .ambient = {1, 1, 1}, .diffuse = {1, 1, 1}, .opacity = 1};
    memset(material, 0, sizeof *material);
    material->textures[0] = texture;
    material->shader = shader_of_shading(&desc->shading);
    material->specular_by_color = true;
    material_set_colors(material, desc->colors ? desc->colors : &white);
    material->fog = (uint8_t)(desc->shading.no_fog ? FOG_NONE : fog_mode_of(&material->shader));
    material->sort_level = (uint8_t)desc->sort_level;
    material->sorted = desc->sort_level == 0 && shading_is_sorted(&desc->shading);
    material->two_sided = desc->shading.two_sided;
    material->unlit = desc->unlit;
    material->vertex_diffuse = material->vertex_ambient = desc->vertex_colors;
    material->house_colored = desc->house_colored;
    /* A file's mapper subtracts its rate. */
    if (desc->uv_per_second[0] != 0 || desc->uv_per_second[1] != 0)
        material->mappers[0] =
            (struct w3d_mapper){.type = W3D_MAPPER_LINEAR_OFFSET,
                                .scale = {1, 1},
                                .rate = {-desc->uv_per_second[0], -desc->uv_per_second[1]}};
}

static bool is_batched_alike(const struct material *a, const struct material *b) {
    return a->sorted == b->sorted && a->sort_level == b->sort_level &&
           material_takes_house_color(a) == material_takes_house_color(b);
}

static bool hold_textures(struct holdings *holdings, const struct material *material) {
    return holdings_add(holdings, material->textures[0]) &&
           holdings_add(holdings, material->textures[1]) &&
           holdings_add(holdings, material->normal_map);
}

static void take(struct shared_material *shared, const struct material *material) {
    memcpy(&shared->material, material, sizeof *material);
    shared->material.pass = 0;
    shared->material.is_shared = true;
}

struct shared_material *material_create(struct resources *resources,
                                        const struct material *material) {
    struct shared_material *shared =
        resource_create(resources, RESOURCE_MATERIAL, sizeof *shared, NULL);
    if (!shared || !hold_textures(&shared->resource.uses, material)) {
        resource_drop(shared);
        return NULL;
    }
    take(shared, material);
    return shared;
}

w3dr_result material_replace(struct shared_material *shared, const struct material *material) {
    struct resources *resources = shared->resource.owner;
    const struct material *old = &shared->material;
    bool reorders = !is_batched_alike(old, material);
    if (old->textures[0] != material->textures[0] || old->textures[1] != material->textures[1] ||
        old->normal_map != material->normal_map) {
        struct holdings textures = {0};
        bool held = hold_textures(&textures, material);
        holdings_drop(resources->host, held ? &shared->resource.uses : &textures);
        if (!held)
            return W3DR_ERROR_MEMORY;
        shared->resource.uses = textures;
    }
    if (reorders)
        shared->reordered = ++resources->materials_reordered;
    take(shared, material);
    return W3DR_OK;
}
