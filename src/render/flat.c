#include "render/material.h"
#include "render/renderer.h"
#include "shader_code.h"

static const struct gpu_program in_world = {&shader_flat};

void flat_begin_frame(struct frame *frame) {
    struct flat_streams *streams = &frame->renderer->flat;
    if (frame->list->flat.points.count > 0)
        FRAME_UPLOAD(frame, &streams->points, &frame->list->flat.points);
    if (frame->list->vertices_2d.count > 0)
        FRAME_UPLOAD_AS(frame, &streams->vertices_2d, GPU_BUFFER_VERTEX, &frame->list->vertices_2d);
}

void flat_streams_free(struct gpu *gpu, struct flat_streams *streams) {
    gpu_buffer_destroy(gpu, streams->points);
    gpu_buffer_destroy(gpu, streams->vertices_2d);
}

struct flat_constants flat_constants_of(const struct frame *frame,
                                        const struct flat_material *material) {
    const struct w3d_shader *shader = &material->shader;
    uint8_t gradient = material->texture ? shader->gradient : W3D_GRADIENT_MODULATE;
    bool has_product = gradient != W3D_GRADIENT_OFF && gradient != W3D_GRADIENT_ADD;
    enum fog_mode fog = material->no_fog ? FOG_NONE : fog_mode_of(shader);
    return (struct flat_constants){.fog_target = fog_target(frame, fog),
                                   .fogged = fog != FOG_NONE,
                                   .texel_factor = !has_product,
                                   .product_factor =
                                       gradient == W3D_GRADIENT_DOUBLE ? 2.0F : has_product,
                                   .vertex_factor = gradient == W3D_GRADIENT_ADD,
                                   .alpha_threshold = shader->alpha_test ? 95.5F / 255 : -1,
                                   .least_alpha = !shader_blends(shader),
                                   .darkens = shader_multiplies(shader),
                                   .form = material->form,
                                   .atlas_side = MAX(material->atlas_side, 1U)};
}

void flat_draw(struct frame *frame, uint32_t material_index, struct gpu_buffer *order,
               struct range shapes) {
    const struct flat_material *material = &frame->list->flat.materials.items[material_index];
    struct flat_constants constants = flat_constants_of(frame, material);
    constants.first = shapes.first;
    constants.is_sorted = order != NULL;
    struct gpu_draw draw = {
        &in_world,
        state_of_shader(&material->shader, !material->culled, frame->pass->wireframe),
        {.textures = {[SLOT_FLAT_IMAGE] = frame_texture(frame, material->texture, TEXTURE_PLAIN)},
         .buffers = {[SLOT_FLAT_POINTS] = frame->renderer->flat.points, [SLOT_FLAT_ORDER] = order},
         .samplers = {[SLOT_FLAT_IMAGE] = frame_sampler(frame, material->texture)},
         .constants = &constants,
         .constants_size = sizeof constants},
        .count = shapes.count * (material->form == FLAT_TRIANGLES ? 3 : 6)};
    gpu_draw(frame->gpu, &draw);
}

void flat_draw_unsorted(struct frame *frame, const struct viewpoint *from, struct range spans) {
    const struct flat_store *store = &frame->list->flat;
    for (uint32_t i = spans.first; i < range_end(spans); i++) {
        const struct flat_span *span = &store->spans.items[i];
        const struct flat_material *material = &store->materials.items[span->material];
        if (!material->sorted && span->seen_by >> from->kind & 1)
            flat_draw(frame, span->material, NULL,
                      (struct range){span->points.first,
                                     span->points.count / flat_points_a_shape(material)});
    }
}

void flat_add_sorted(struct frame *frame, const struct viewpoint *from, struct range spans) {
    const struct flat_store *store = &frame->list->flat;
    struct sorted_pool *pool = &frame->renderer->sorted;
    if (!frame_check(frame, array_resize(frame->host, &pool->flat_groups, store->materials.count)))
        return;
    for (uint32_t i = spans.first; i < range_end(spans); i++) {
        const struct flat_span *span = &store->spans.items[i];
        const struct flat_material *material = &store->materials.items[span->material];
        struct stamped *group = &pool->flat_groups.items[span->material];
        if (!material->sorted || !(span->seen_by >> from->kind & 1))
            continue;
        if (group->round != pool->round) {
            if (!FRAME_PUSH(frame, &pool->groups,
                            (struct sorted_group){.flat_material = span->material,
                                                  .has_sprites = material->form != FLAT_TRIANGLES}))
                return;
            *group = (struct stamped){pool->round, pool->groups.count - 1};
        }
        if (sorted_reserve(frame, span->points.count / flat_points_a_shape(material)))
            sorted_add_flat(pool, material->form, store->points.items + span->points.first,
                            span->points.count,
                            (struct shape_id){group->value, .index = span->points.first});
    }
}

void flat_draw_2d(struct frame *frame, const struct batch_2d *batch) {
    static const struct gpu_program program = {
        &shader_flat_2d,
        sizeof(w3dr_overlay_vertex),
        {{GPU_ATTRIBUTE_FLOAT2, offsetof(w3dr_overlay_vertex, x)},
         {GPU_ATTRIBUTE_FLOAT2, offsetof(w3dr_overlay_vertex, u)},
         {GPU_ATTRIBUTE_UNORM8X4, offsetof(w3dr_overlay_vertex, rgba)}}};
    w3dr_rectangle whole = list_whole_target(frame->list, frame->canvas.target);
    struct constants_2d constants = {{1 / (float)whole.width, 1 / (float)whole.height},
                                     batch->grey};
    struct gpu_draw draw = {
        &program,
        {state_of_shader(&batch->shader, true, false).blend, GPU_ALWAYS, true, .two_sided = true},
        {.textures = {[SLOT_FLAT_IMAGE] = frame_texture(frame, batch->texture, TEXTURE_PLAIN)},
         .samplers = {[SLOT_FLAT_IMAGE] = frame_sampler(frame, batch->texture)},
         .constants = &constants,
         .constants_size = sizeof constants},
        frame->renderer->flat.vertices_2d,
        .first = batch->vertices.first,
        .count = batch->vertices.count,
        .scissor = gpu_rectangle_of(batch->clip)};
    gpu_draw(frame->gpu, &draw);
}

void flat_warm_up(struct frame *frame, const struct flat_material *material) {
    struct gpu_state state =
        state_of_shader(&material->shader, !material->culled, frame->pass->wireframe);
    frame_texture(frame, material->texture, TEXTURE_PLAIN);
    warm_up_in_world(frame, &in_world, state);
    if (material->sorted)
        mixes_warm_up(frame, state);
}
