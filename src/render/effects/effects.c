#include "render/effects/effects.h"

#include "render/material.h"
#include "render/renderer.h"

static struct sprite_material material_of(struct w3d_shader shader, const struct texture *texture) {
    shader.texturing = texture != NULL;
    return (struct sprite_material){
        .texture = texture, .shader = shader, .unsorted = !shader_needs_sorting(&shader)};
}

static struct sprite_material particle_material(const struct effect *effect) {
    const struct w3d_emitter *emitter = effect->emitter.definition;
    struct w3d_shader shader = emitter->shader;
    shader.gradient = W3D_GRADIENT_MODULATE;
    if (emitter->blend_follows_texture && effect->texture && effect->texture->image.has_alpha) {
        shader.source = W3D_SRC_ALPHA;
        shader.target = W3D_DST_ONE_MINUS_ALPHA;
    }
    struct sprite_material material = material_of(shader, effect->texture);
    material.culled = emitter->mode >= W3D_PARTICLE_TETRAHEDRA;
    material.unsorted |= emitter->mode == W3D_PARTICLE_RIBBON && emitter->ribbon.unsorted;
    return material;
}

static void tint_since(struct frame *frame, uint32_t first, const struct w3d_shader *shader,
                       vec4 tint) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    struct fading fading = fading_of(shader);
    vec2 share = vec2_scale(fading.shares, fading.needs_alpha_blend ? 0 : 1 - tint.w);
    vec3 grey = {fading.gone.x, fading.gone.x, fading.gone.x};
    for (uint32_t i = first; i < pool->sprite_vertices.count; i++) {
        uint32_t *packed = &pool->sprite_vertices.items[i].color;
        vec4 own = unpack_color(*packed);
        *packed =
            pack_color(vec3_lerp(vec3_mul(vec3_of_vec4(own), vec3_of_vec4(tint)), grey, share.x),
                       lerp(own.w, fading.gone.y, share.y));
    }
}

static void queue_effect(struct frame *frame, const struct viewpoint *from, uint32_t object,
                         const struct effect *effect) {
    const struct w3d_emitter *emitter = effect->emitter.definition;
    uint32_t color = frame->scene->objects.details.items[object].color;
    if (color >> 24 == 0 || (emitter && effect->emitter.particle_count == 0))
        return;
    uint32_t lod = meshes_lod(frame, object);
    struct effect_drawing drawing = {frame, from, lod, effect,
                                     effect_locate(frame->scene, object, lod, effect)};
    uint32_t first = frame->renderer->sorted.sprite_vertices.count;
    if (emitter) {
        drawing.material = particle_material(effect);
        if (emitter->mode == W3D_PARTICLE_RIBBON)
            queue_ribbons(&drawing);
        else
            queue_particles(&drawing);
    } else if (drawing.place.shows) {
        drawing.material = material_of(drawing.place.part->object->shape->shader, effect->texture);
        queue_shape(&drawing);
    }
    if (color != UINT32_MAX)
        tint_since(frame, first, &drawing.material.shader, unpack_color(color));
}

void effects_queue(struct frame *frame, const struct viewpoint *from) {
    const struct effects *effects = frame->scene->effects;
    for (uint32_t object = 0; object < effects->by_object.count; object++) {
        struct effect_list list = effects->by_object.items[object];
        for (uint32_t i = 0; i < list.count; i++)
            queue_effect(frame, from, object, &list.items[i]);
    }
}
