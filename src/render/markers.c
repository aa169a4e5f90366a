#include "render/material.h"
#include "render/renderer.h"
#include "shader_code.h"

static const struct gpu_program of_units = {&shader_marker_unit};
static const struct gpu_program of_buildings = {&shader_marker_building};
#define UNIT_STATE ((struct gpu_state){.depth_bias = GPU_BIAS_FARTHER})
#define BUILDING_STATE ((struct gpu_state){GPU_BLEND_PREMULTIPLIED, .keep_depth = true})

struct markers markers_choose(struct frame *frame) {
    if (!frame->pass->has_markers || frame->pass->wireframe)
        return (struct markers){0};
    struct range buildings = meshes_choose_flagged(frame, INSTANCE_SHOWS_MARKERS);
    struct range units =
        buildings.count ? meshes_choose_flagged(frame, INSTANCE_MARKED) : buildings;
    return units.count ? (struct markers){units, buildings} : (struct markers){0};
}

/* What would cast a shadow is solid, unless it lets the depth buffer be. */
static void draw_solid_parts(struct frame *frame, struct range buckets,
                             const struct gpu_program *program, struct gpu_state state,
                             struct gpu_texture *mask) {
    const struct meshes *meshes = &frame->renderer->meshes;
    float brightness = frame->pass->marker_brightness;
    for (uint32_t b = buckets.first; b < range_end(buckets); b++) {
        const struct bucket *bucket = &meshes->buckets.items[b];
        const struct mesh_class *class = class_of(meshes, bucket);
        for (uint32_t i = 0; i < class->batch_count && !(bucket->traits & TRAIT_FADED); i++) {
            const struct batch *batch = &class->batches[i];
            struct mesh_draw mesh;
            if (!batch_shows(batch, class, bucket) || !batch_is_in_level(batch, 0) ||
                !batch->material->shader.depth_write || material_casting(batch) == CASTS_NOTHING)
                continue;
            material_prepare_caster(frame, bucket, batch, &mesh);
            mesh.constants.emissive = (vec3){brightness, brightness, brightness};
            mesh.draw.program = program;
            mesh.draw.state = state;
            mesh.draw.state.two_sided = batch->material->two_sided;
            mesh.draw.bindings.textures[SLOT_PICTURE] = mask;
            meshes_draw_batch(frame, bucket, batch, &mesh);
        }
    }
}

/* The units leave their depth, so that the nearest wins, but a little behind where they will be. */
void markers_draw_mask(struct frame *frame, struct markers *markers, struct gpu_viewport viewport) {
    uint32_t samples = frame->canvas.samples;
    canvas_close(frame);
    markers->mask = canvas_spare(frame, 1);
    gpu_begin_pass(frame->gpu, &(struct gpu_pass){.name = "markers",
                                                  .color = canvas_spare(frame, samples),
                                                  .depth = frame->canvas.depth,
                                                  .resolve = samples > 1 ? markers->mask : NULL,
                                                  .constants = &frame->constants,
                                                  .constants_size = sizeof frame->constants});
    gpu_set_viewport(frame->gpu, viewport);
    gpu_clear(frame->gpu, &(struct gpu_clear){.color = true});
    draw_solid_parts(frame, markers->units, &of_units, UNIT_STATE, NULL);
    gpu_end_pass(frame->gpu);
}

void markers_draw(struct frame *frame, const struct markers *markers) {
    draw_solid_parts(frame, markers->buildings, &of_buildings, BUILDING_STATE, markers->mask);
}

void markers_warm_up(struct frame *frame) {
    struct gpu_state units = UNIT_STATE;
    struct gpu_state buildings = BUILDING_STATE;
    gpu_prepare_clear(frame->gpu, view_targets(frame), &(struct gpu_clear){.color = true});
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        units.two_sided = buildings.two_sided = two_sided;
        warm_up_in_view(frame, &of_units, units);
        warm_up_in_view(frame, &of_buildings, buildings);
    }
}
