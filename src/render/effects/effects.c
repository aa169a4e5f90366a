#include "render/effects/effects.h"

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

static void queue_effect(struct frame *frame, const struct viewpoint *from, uint32_t object,
                         const struct effect *effect) {
    const struct w3d_emitter *emitter = effect->emitter.definition;
    if (emitter && effect->emitter.particle_count == 0)
        return;
    struct effect_drawing drawing = {frame, from, object, effect,
                                     effect_locate(frame->scene, object, effect)};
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
}

void effects_queue(struct frame *frame, const struct viewpoint *from) {
    const struct effects *effects = frame->scene->effects;
    for (uint32_t object = 0; object < effects->by_object.count; object++) {
        struct effect_list list = effects->by_object.items[object];
        for (uint32_t i = 0; i < list.count; i++)
            queue_effect(frame, from, object, &list.items[i]);
    }
}
