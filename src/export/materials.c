/* From a layer to a material. The usual layer is a texture times a colour, and keeps its texture as
 * it is. Any other is baked: worked out for each texel into a new image. */
#include "export/layer.h"

#include "base/text.h"

enum { SAMPLES = W3D_MAX_PASSES * W3D_STAGES };

struct recipe {
    struct exporter *exporter;
    const struct layer *layer;
    const struct texels *texels[SAMPLES];
    const struct texels *varying[SAMPLES]; /* those of them that are read texel by texel */
    vec4 samples[SAMPLES];
    uint32_t width, height; /* of the largest of those; 0 if there is none */
    const char *name;
    w3dr_export_material made;
};

static w3dr_result gather(struct recipe *recipe) {
    const struct layer *layer = recipe->layer;
    for (uint32_t i = 0; i < layer->pass_count * W3D_STAGES; i++) {
        const struct material *pass = &layer->passes[i / W3D_STAGES];
        const struct texture *texture = pass->textures[i % W3D_STAGES];
        TRY(texels_of(recipe->exporter, texture, layer->house_color, &recipe->texels[i]));
        const struct texels *texels = recipe->texels[i];
        recipe->samples[i] = texels->mean;
        if (texture && !texels->rgba && pass->shader.target == W3D_DST_ONE) /* or a glow is solid */
            recipe->samples[i] = (vec4){0.25F, 0.25F, 0.25F, 1};
        if (!layer->follows_uvs[i / W3D_STAGES][i % W3D_STAGES])
            continue;
        if (!recipe->name && *texels->name)
            recipe->name = texels->name;
        if (!texture || !texels->rgba)
            continue;
        if (recipe->width == 0) {
            recipe->made.clamp_u = texture->sampling.clamp_u || pass->tree;
            recipe->made.clamp_v = texture->sampling.clamp_v || pass->tree;
        }
        recipe->varying[i] = texels;
        recipe->width = MAX(recipe->width, texels->width);
        recipe->height = MAX(recipe->height, texels->height);
    }
    return W3DR_OK;
}

static bool only_multiplies_texture(const struct layer *layer) {
    const struct w3d_shader *shader = &layer->passes[0].shader;
    return layer->pass_count == 1 && !layer->passes[0].textures[1] &&
           shader->gradient <= W3D_GRADIENT_MODULATE &&
           (!shader_blends(shader) || shader_blends_by_alpha(shader));
}

/* Light adds to the emissive colour in sRGB there, and linearly here. This keeps both ends. */
static vec3 reflected(vec3 lit, vec3 unlit) {
    return vec3_saturate(vec3_sub(linear_color(lit), linear_color(unlit)));
}

static bool is_unlit(struct look look) {
    return vec3_distance(look.lit, look.unlit) < 0.5F / 255;
}

static void set_colors(w3dr_export_material *made, struct look look) {
    made->unlit = is_unlit(look);
    made->color =
        color_of_vec3(made->unlit ? linear_color(look.lit) : reflected(look.lit, look.unlit));
    made->emissive = color_of_vec3(made->unlit ? (vec3){0, 0, 0} : linear_color(look.unlit));
    made->opacity = saturate(look.alpha);
    made->alpha_mode = look.alpha < 1 - 0.5F / 255 ? W3DR_ALPHA_BLEND : W3DR_ALPHA_OPAQUE;
}

/* An alpha that the material ignores is left out. Blender would multiply the colours by it, if
 * another material of the same image did use it. */
static w3dr_result export_opaque(struct exporter *exporter, const struct texels *texels,
                                 int32_t *image) {
    size_t size = (size_t)texels->width * texels->height * 4;
    uint8_t *opaque = ALLOCATE(exporter->host, uint8_t, size);
    if (!opaque)
        return W3DR_ERROR_MEMORY;
    for (size_t i = 0; i < size; i++)
        opaque[i] = i % 4 == 3 ? 255 : texels->rgba[i];
    w3dr_result result =
        image_export(exporter, texels->name, texels->width, texels->height, opaque, image);
    memory_free(exporter->host, opaque);
    return result;
}

static w3dr_result keep_texture(struct recipe *recipe) {
    const struct texels *texels = recipe->varying[0];
    const struct w3d_shader *shader = &recipe->layer->passes[0].shader;
    w3dr_export_material *made = &recipe->made;
    recipe->samples[0] = (vec4){1, 1, 1, 1};
    set_colors(made, layer_look(recipe->layer, recipe->samples));
    if (made->alpha_mode == W3DR_ALPHA_OPAQUE && texels->has_alpha)
        made->alpha_mode = shader->alpha_test      ? W3DR_ALPHA_MASK
                           : shader_blends(shader) ? W3DR_ALPHA_BLEND
                                                   : W3DR_ALPHA_OPAQUE;
    if (texels->has_alpha && made->alpha_mode == W3DR_ALPHA_OPAQUE)
        TRY(export_opaque(recipe->exporter, texels, &made->color_image));
    else
        TRY(image_export(recipe->exporter, texels->name, texels->width, texels->height,
                         texels->rgba, &made->color_image));
    if (!vec3_is_zero(vec3_of_color(made->emissive)))
        made->emissive_image = made->color_image;
    return W3DR_OK;
}

static struct look look_at(struct recipe *recipe, uint32_t x, uint32_t y) {
    for (size_t i = 0; i < SAMPLES; i++) {
        const struct texels *texels = recipe->varying[i];
        if (!texels)
            continue;
        size_t row = (size_t)((uint64_t)y * texels->height / recipe->height);
        size_t column = (size_t)((uint64_t)x * texels->width / recipe->width);
        recipe->samples[i] =
            unpack_color(color_of_bytes(texels->rgba + (row * texels->width + column) * 4));
    }
    return layer_look(recipe->layer, recipe->samples);
}

static void store(uint8_t *to, vec3 color, float alpha) {
    uint32_t packed = nearest_bytes(color, alpha);
    for (int i = 0; i < 4; i++)
        to[i] = (uint8_t)(packed >> 8 * i);
}

static uint8_t srgb_difference(uint8_t lit, uint8_t unlit) {
    if (unlit == 0 || lit <= unlit)
        return unlit ? 0 : lit;
    float x = linear_of_srgb((float)lit / 255) - linear_of_srgb((float)unlit / 255);
    x = x <= 0.0031308F ? x * 12.92F : 1.055F * powf(x, 1 / 2.4F) - 0.055F;
    return (uint8_t)lroundf(saturate(x) * 255);
}

static w3dr_result bake(struct recipe *recipe, uint8_t *lit, uint8_t *unlit) {
    w3dr_export_material *made = &recipe->made;
    bool glows = false;
    bool has_holes = false;
    bool has_veils = false;
    size_t at = 0;
    made->unlit = true;
    for (uint32_t y = 0; y < recipe->height; y++)
        for (uint32_t x = 0; x < recipe->width; x++, at += 4) {
            struct look look = look_at(recipe, x, y);
            store(lit + at, look.lit, look.alpha);
            store(unlit + at, look.unlit, 1);
            made->unlit &= is_unlit(look);
            glows |= unlit[at] || unlit[at + 1] || unlit[at + 2];
            has_holes |= lit[at + 3] == 0;
            has_veils |= lit[at + 3] > 0 && lit[at + 3] < 255;
        }
    bool cuts = recipe->layer->passes[0].shader.alpha_test;
    made->alpha_mode = has_veils || (has_holes && !cuts) ? W3DR_ALPHA_BLEND
                       : has_holes                       ? W3DR_ALPHA_MASK
                                                         : W3DR_ALPHA_OPAQUE;
    made->color = (w3dr_color){1, 1, 1};
    made->opacity = 1;
    if (glows && !made->unlit) {
        for (size_t i = 0; i < at; i++)
            lit[i] = i % 4 == 3 ? lit[i] : srgb_difference(lit[i], unlit[i]);
        made->emissive = made->color;
        TRY(image_export(recipe->exporter, made->name, recipe->width, recipe->height, unlit,
                         &made->emissive_image));
    }
    return image_export(recipe->exporter, made->name, recipe->width, recipe->height, lit,
                        &made->color_image);
}

static w3dr_result bake_images(struct recipe *recipe) {
    const struct host *host = recipe->exporter->host;
    size_t count = (size_t)recipe->width * recipe->height;
    TRY(exporter_spend(recipe->exporter, count));
    uint8_t *room = memory_allocate(host, count, 8);
    w3dr_result result = room ? bake(recipe, room, room + count * 4) : W3DR_ERROR_MEMORY;
    memory_free(host, room);
    return result;
}

/* Its green runs down the image, and glTF's up. */
static w3dr_result add_normal_map(struct recipe *recipe) {
    struct exporter *exporter = recipe->exporter;
    const struct material *pass = &recipe->layer->passes[0];
    const struct texels *texels;
    TRY(texels_of(exporter, pass->normal_map, 0, &texels));
    if (!texels->rgba || !recipe->layer->follows_uvs[0][0] || recipe->made.unlit)
        return W3DR_OK;
    size_t size = (size_t)texels->width * texels->height * 4;
    uint8_t *flipped = ALLOCATE(exporter->host, uint8_t, size);
    if (!flipped)
        return W3DR_ERROR_MEMORY;
    for (size_t i = 0; i < size; i++)
        flipped[i] = i % 4 == 3 ? 255 : i % 4 == 1 ? 255 - texels->rgba[i] : texels->rgba[i];
    recipe->made.normal_scale = pass->normal_scale;
    w3dr_result result = image_export(exporter, texels->name, texels->width, texels->height,
                                      flipped, &recipe->made.normal_image);
    memory_free(exporter->host, flipped);
    return result;
}

/* Blinn's exponent n is as wide as a Beckmann slope of sqrt(2 / (n + 2)) (Walter and others,
 * "Microfacet Models for Refraction", 2007), and roughness is the root of that. */
static void add_highlight(const struct layer *layer, w3dr_export_material *made) {
    for (const struct material *pass = layer->passes; pass < layer->passes + layer->pass_count;
         pass++)
        if (pass->shader.specular && !vec3_is_zero(pass->specular))
            made->roughness = sqrtf(sqrtf(2 / (max_float(pass->shininess, 0) + 2)));
}

static void apply_alpha_and_tint(const struct layer *layer, w3dr_export_material *made) {
    const struct w3d_shader *shader = &layer->passes[0].shader;
    vec4 tint = unpack_color(layer->color);
    vec3 factor = linear_color(vec3_of_vec4(tint));
    made->color = color_of_vec3(vec3_mul(vec3_of_color(made->color), factor));
    made->emissive = color_of_vec3(vec3_mul(vec3_of_color(made->emissive), factor));
    made->opacity *= tint.w;
    if (layer->has_vertex_alpha)
        made->alpha_mode = shader_blends(shader) ? W3DR_ALPHA_BLEND : W3DR_ALPHA_MASK;
    if (tint.w < 1)
        made->alpha_mode = W3DR_ALPHA_BLEND;
}

static w3dr_result make_material(struct exporter *exporter, const struct layer *layer) {
    struct recipe recipe = {.exporter = exporter,
                            .layer = layer,
                            .made = {.roughness = 1,
                                     .color_image = -1,
                                     .emissive_image = -1,
                                     .normal_image = -1,
                                     .alpha_cutoff = ALPHA_CUTOFF,
                                     .two_sided = layer->passes[0].two_sided}};
    TRY(gather(&recipe));
    recipe.made.name =
        ARENA_STRING(exporter->kept, recipe.name ? recipe.name : name_after_dot(exporter->subject));
    if (!recipe.made.name)
        return W3DR_ERROR_MEMORY;
    if (recipe.width == 0)
        set_colors(&recipe.made, layer_look(layer, recipe.samples));
    else
        TRY(only_multiplies_texture(layer) ? keep_texture(&recipe) : bake_images(&recipe));
    TRY(add_normal_map(&recipe));
    add_highlight(layer, &recipe.made);
    apply_alpha_and_tint(layer, &recipe.made);
    return array_push(exporter->host, &exporter->materials, recipe.made) ? W3DR_OK
                                                                         : W3DR_ERROR_MEMORY;
}

w3dr_result material_export(struct exporter *exporter, const struct layer *layer,
                            uint32_t *material) {
    uint32_t *number = exporter_memo(exporter, 'l', layer, sizeof *layer, sizeof *number);
    if (!number)
        return W3DR_ERROR_MEMORY;
    if (!*number) {
        TRY(exporter_count_bytes(exporter, sizeof *layer)); /* the memo's copy */
        TRY(make_material(exporter, layer));
        *number = exporter->materials.count;
    }
    *material = *number - 1;
    return W3DR_OK;
}
