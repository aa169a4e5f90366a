#include "render/material.h"
#include "render/renderer.h"

struct frame *warm_up_begin(struct warm_up *warm_up, struct renderer *renderer,
                            const struct list_settings *settings) {
    *warm_up = (struct warm_up){{renderer->host, renderer->gpu, renderer, .settings = *settings,
                                 .pass = &warm_up->pass, .camera = &warm_up->pass.camera},
                                {.wireframe = settings->wireframe}};
    gpu_begin_warm_up(renderer->gpu);
    return &warm_up->frame;
}

w3dr_result warm_up_end(struct frame *frame) {
    return gpu_end_warm_up(frame->gpu);
}

struct gpu_targets view_targets(const struct frame *frame) {
    const struct list_settings *settings = &frame->settings;
    return settings->has_host_target
               ? gpu_targets_of_host(&settings->host_target)
               : (struct gpu_targets){GPU_FORMAT_RGBA8, gpu_depth_format(frame->gpu),
                                      settings->msaa};
}

void warm_up_in_view(struct frame *frame, const struct gpu_program *program,
                     struct gpu_state state) {
    gpu_prepare_draw(frame->gpu, view_targets(frame), program, state);
}

void warm_up_in_world(struct frame *frame, const struct gpu_program *program,
                      struct gpu_state state) {
    static const struct gpu_targets mirror = {MIRROR_COLOR_FORMAT, MIRROR_DEPTH_FORMAT, 1, true};
    warm_up_in_view(frame, program, state);
    if (frame->settings.look != W3DR_LOOK_CLASSIC)
        gpu_prepare_draw(frame->gpu, mirror, program, state);
}

void warm_up_common(struct frame *frame) {
    static const w3dr_blend blends[] = {W3DR_BLEND_OPAQUE, W3DR_BLEND_ALPHA, W3DR_BLEND_ADDITIVE,
                                        W3DR_BLEND_MULTIPLY};
    gpu_prepare_samplers(frame->gpu);
    for (size_t i = 0; i < 2 * COUNT_OF(blends); i++) {
        struct flat_material material =
            flat_material_of(&(w3dr_shading){blends[i / 2], .two_sided = i % 2}, NULL);
        flat_warm_up(frame, &material);
    }
    poses_warm_up(frame);
    culling_warm_up(frame);
    dazzles_warm_up(frame);
    afterglows_warm_up(frame);
    markers_warm_up(frame);
    screen_warm_up(frame);
    decals_warm_up(frame);
    strips_warm_up(frame);
}

/* All that bears on the choice of a batch's program, state and textures. */
enum circumstance {
    IN_FOG = 1 << 0,
    IN_SHROUD = 1 << 1,
    IN_SUN = 1 << 2,
    IS_TINTED = 1 << 3, /* or near a light, or with scrolled parts */
    IS_RECOLORED = 1 << 4,
    IS_FADED = 1 << 5,
    CIRCUMSTANCES = 1 << 6
};

/* Sets the frame and the class to suit, and gives a bucket of that class. */
static struct bucket suppose(struct frame *frame, struct mesh_class *class, uint32_t holds) {
    frame->constants.fog_scale = holds & IN_FOG ? 1.0F : 0.0F;
    frame->constants.cascade_count = holds & IN_SUN && frame->settings.shadows;
    frame->shroud = holds & IN_SHROUD ? gpu_white(frame->gpu) : NULL;
    class->traits = TRAIT_SHROUDED | (holds & IS_TINTED ? TRAIT_TINTED : 0U) |
                    (holds & IS_RECOLORED ? TRAIT_RECOLORED : 0U) |
                    (holds & IS_FADED ? TRAIT_FADED : 0U);
    class->passes_need_full_shader = material_passes_need_full_shader(frame, class);
    return (struct bucket){.traits = class->traits};
}

static void warm_up_batch(struct frame *frame, const struct bucket *bucket,
                          const struct batch *batch) {
    struct mesh_draw mesh;
    material_prepare(frame, bucket, batch, &mesh);
    warm_up_in_world(frame, mesh.draw.program, mesh.draw.state);
    if (batch->shapes)
        mixes_warm_up(frame, mesh.draw.state);
}

static void warm_up_caster(struct frame *frame, const struct batch *batch) {
    static const struct gpu_targets shadow_map = {GPU_FORMAT_NONE, SHADOW_MAP_FORMAT, 1};
    struct mesh_draw mesh;
    material_prepare_caster(frame, &(struct bucket){0}, batch, &mesh);
    gpu_prepare_draw(frame->gpu, shadow_map, mesh.draw.program, mesh.draw.state);
}

void warm_up_model(struct frame *frame, const struct model *model) {
    struct meshes *meshes = &frame->renderer->meshes;
    struct gpu_model *made = model->has_meshes ? gpu_model_of(frame, model) : NULL;
    meshes->classes.count = 0; /* the next pass starts them anew */
    if (!made || !FRAME_PUSH(frame, &meshes->classes,
                             (struct mesh_class){made, .batches = made->batches,
                                                 .batch_count = made->batch_count}))
        return;
    for (uint32_t holds = 0; holds < CIRCUMSTANCES; holds++) {
        struct bucket bucket = suppose(frame, meshes->classes.items, holds);
        for (uint32_t i = 0; i < made->batch_count; i++)
            warm_up_batch(frame, &bucket, &made->batches[i]);
    }
    for (uint32_t i = 0; i < made->batch_count && frame->settings.shadows; i++)
        if (material_casting(&made->batches[i]) != CASTS_NOTHING)
            warm_up_caster(frame, &made->batches[i]);
}
