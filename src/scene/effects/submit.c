#include "scene/effects/submit.h"

static struct flat_material material_of(struct w3d_shader shader, const struct texture *texture) {
    shader.texturing = texture != NULL;
    return (struct flat_material){
        .texture = texture, .shader = shader, .sorted = shader_needs_sorting(&shader)};
}

struct flat_material effect_material(const struct part *part, const struct texture *texture) {
    if (part->class_id != W3DR_CLASS_EMITTER)
        return material_of(part_definition(part)->object->shape->shader, texture);
    const struct w3d_emitter *emitter = part_definition(part)->object->emitter;
    struct w3d_shader shader = emitter->shader;
    shader.gradient = W3D_GRADIENT_MODULATE;
    if (emitter->blend_follows_texture && texture && texture->image.has_alpha) {
        shader.source = W3D_SRC_ALPHA;
        shader.target = W3D_DST_ONE_MINUS_ALPHA;
    }
    struct flat_material material = material_of(shader, texture);
    material.culled = emitter->mode >= W3D_PARTICLE_TETRAHEDRA;
    material.sorted &= !(emitter->mode == W3D_PARTICLE_RIBBON && emitter->ribbon.unsorted);
    return material;
}

static void tint_since(struct flat_store *store, uint32_t first, const struct w3d_shader *shader,
                       vec4 tint) {
    struct fading fading = fading_of(shader);
    vec2 share = vec2_scale(fading.shares, fading.needs_alpha_blend ? 0 : 1 - tint.w);
    vec3 grey = {fading.gone.x, fading.gone.x, fading.gone.x};
    for (uint32_t i = first; i < store->points.count; i++) {
        uint32_t *packed = &store->points.items[i].color;
        vec4 own = unpack_color(*packed);
        *packed =
            pack_color(vec3_lerp(vec3_mul(vec3_of_vec4(own), vec3_of_vec4(tint)), grey, share.x),
                       lerp(own.w, fading.gone.y, share.y));
    }
}

static void submit_effect(struct effect_drawing *drawing, uint32_t color) {
    const struct w3d_emitter *emitter = drawing->effect->emitter.definition;
    struct draw_list *list = drawing->list;
    uint32_t first = list->flat.points.count;
    drawing->material = effect_material(drawing->place.part, drawing->effect->texture);
    while ((drawing->from = list_next_viewpoint(list, drawing->from)))
        if (!emitter)
            submit_shape(drawing);
        else if (emitter->mode == W3D_PARTICLE_RIBBON)
            submit_ribbons(drawing);
        else
            submit_particles(drawing);
    if (color != UINT32_MAX)
        tint_since(&list->flat, first, &drawing->material.shader, unpack_color(color));
}

void effects_submit(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                    const struct submission *submission) {
    struct effect_list effects = scene->effects->by_object.items[object];
    for (uint32_t i = 0; submission->color >> 24 > 0 && i < effects.count; i++) {
        const struct effect *effect = &effects.items[i];
        if (effect->emitter.definition && effect->emitter.particle_count == 0)
            continue;
        struct effect_drawing drawing = {scene, list, submission->lod, effect,
                                         effect_locate(scene, object, submission->lod, effect)};
        if (effect->emitter.definition ||
            (placement_shows(&scene->objects.placements.items[object]) &&
             submission_shows(submission, object_pose(scene, object), effect->part)))
            submit_effect(&drawing, submission->color);
    }
}
