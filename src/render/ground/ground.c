/* Keeps the GPU's copy of a ground, and draws its parts in the game's order. */
#include "render/ground/gpu_ground.h"

static void release_mesh(struct gpu *gpu, const struct mesh_buffers *buffers) {
    gpu_buffer_destroy(gpu, buffers->vertices);
    gpu_buffer_destroy(gpu, buffers->indices);
}

static void release(struct renderer *renderer, struct copy *copy) {
    const struct gpu_ground *own = (const struct gpu_ground *)copy;
    struct gpu *gpu = renderer->gpu;
    gpu_buffer_destroy(gpu, own->samples);
    gpu_buffer_destroy(gpu, own->cells);
    gpu_buffer_destroy(gpu, own->mappings);
    release_mesh(gpu, &own->roads);
    release_mesh(gpu, &own->bridges);
    release_mesh(gpu, &own->water);
    for (size_t look = 0; look < COUNT_OF(own->layers); look++)
        gpu_texture_destroy(gpu, own->layers[look].texture);
}

void ground_renderer_free(struct gpu *gpu, struct ground_renderer *renderer) {
    gpu_buffer_destroy(gpu, renderer->patch_indices);
    gpu_buffer_destroy(gpu, renderer->patch_stream);
    gpu_buffer_destroy(gpu, renderer->decal_stream);
    release_mesh(gpu, &renderer->strip_streams);
}

static bool upload_items(struct gpu *gpu, struct gpu_buffer **buffer, uint32_t stride,
                         uint32_t count, const void *data) {
    *buffer = gpu_buffer_create(
        gpu, &(struct gpu_buffer_desc){GPU_BUFFER_STRUCTURED, stride, count, data});
    return *buffer != NULL;
}

static bool upload_mesh(struct gpu *gpu, struct mesh_buffers *buffers,
                        const struct ground_mesh *mesh) {
    if (mesh->indices.count == 0)
        return true;
    buffers->vertices = BUFFER_OF(gpu, GPU_BUFFER_VERTEX, mesh->vertices);
    buffers->indices = BUFFER_OF(gpu, GPU_BUFFER_INDEX, mesh->indices);
    return buffers->vertices && buffers->indices;
}

static struct gpu_ground *upload(struct frame *frame, const struct ground *ground) {
    const struct terrain *terrain = &ground->terrain;
    struct gpu *gpu = frame->gpu;
    uint32_t count = ground->width * ground->height;
    struct gpu_ground *made = copy_create(frame, ground, sizeof *made, release);
    if (!made ||
        (upload_items(gpu, &made->samples, sizeof *terrain->samples, count, terrain->samples) &&
         upload_items(gpu, &made->cells, sizeof *terrain->cells, count, terrain->cells) &&
         upload_items(gpu, &made->mappings, sizeof(uint32_t), 4 * terrain->mappings.count,
                      terrain->mappings.items) &&
         upload_mesh(gpu, &made->roads, &ground->roads) &&
         upload_mesh(gpu, &made->bridges, &ground->bridges) &&
         upload_mesh(gpu, &made->water, &ground->water.mesh)))
        return made;
    copy_destroy(frame->renderer, ground->resource.slot);
    return NULL;
}

void ground_begin_frame(struct frame *frame) {
    const struct ground_mesh *strips = &frame->list->ground.strips;
    struct mesh_buffers *streams = &frame->renderer->ground.strip_streams;
    if (strips->parts.count == 0)
        return;
    FRAME_UPLOAD_AS(frame, &streams->vertices, GPU_BUFFER_VERTEX, &strips->vertices);
    FRAME_UPLOAD_AS(frame, &streams->indices, GPU_BUFFER_INDEX, &strips->indices);
}

bool ground_prepare(struct frame *frame) {
    struct ground_renderer *renderer = &frame->renderer->ground;
    const struct ground *ground = frame_ground(frame);
    if (!renderer->patch_indices)
        renderer->patch_indices = terrain_make_patch_indices(frame->gpu);
    renderer->current = copy_find(&frame->renderer->copies, ground);
    if (!renderer->current)
        renderer->current = upload(frame, ground);
    return renderer->current && renderer->patch_indices &&
           frame_stream(frame, &renderer->patch_stream, GPU_BUFFER_STRUCTURED, sizeof(uint32_t)) &&
           frame_stream(frame, &renderer->decal_stream, GPU_BUFFER_STRUCTURED,
                        sizeof(struct decal_cell)) &&
           (!ground->shows_terrain ||
            terrain_layers_update(frame, &renderer->current->layers[frame->settings.look]));
}

box ground_visible_bounds(const struct frame *frame) {
    const struct ground *ground = frame_ground(frame);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < ground->terrain.patches.count; i++)
        if (frustum_meets_box(&frame->camera->frustum, ground->terrain.patches.items[i].bounds))
            bounds = box_union(bounds, ground->terrain.patches.items[i].bounds);
    for (uint32_t i = 0; i < ground->bridge_bounds.count; i++)
        if (frustum_meets_box(&frame->camera->frustum, ground->bridge_bounds.items[i]))
            bounds = box_union(bounds, ground->bridge_bounds.items[i]);
    return bounds;
}

void ground_draw_begin(const struct frame *frame, const struct viewpoint *from,
                       struct ground_constants *constants, struct gpu_draw *draw) {
    const struct ground *ground = frame_ground(frame);
    *constants =
        (struct ground_constants){.grid = terrain_grid_of(ground), .ambient = ground->ambient};
    for (int i = 0; i < GROUND_LIGHTS; i++) {
        constants->to_light[i] = vec4_of(vec3_scale(ground->lights[i].direction, -1), 0);
        constants->light_color[i] = vec4_of(ground->lights[i].color, 0);
    }
    *draw = (struct gpu_draw){
        .bindings = {.constants = constants, .constants_size = sizeof *constants}};
    draw->bindings.buffers[GROUND_SLOT_SAMPLES] = frame->renderer->ground.current->samples;
    draw->bindings.buffers[GROUND_SLOT_CELLS] = frame->renderer->ground.current->cells;
    draw->bindings.samplers[GROUND_SLOT_SURFACE_SAMPLER] = frame_sampler(frame, NULL);
    draw->bindings.samplers[GROUND_SLOT_OVERLAY_SAMPLER] = frame_sampler(frame, NULL);
    if (from->kind != VIEW_OF_SUN) {
        draw->state.wireframe = frame->pass->wireframe;
        frame_bind_lighting(frame, &draw->bindings);
        frame_bind_shroud(frame, &draw->bindings);
    }
}

void ground_light_as_mark(struct ground_constants *constants) {
    for (int i = 0; i < GROUND_LIGHTS; i++)
        constants->to_light[i] = (vec4){0, 0, i == 0 ? 0.5F : 0, 0};
}

void ground_draw_add_overlays(struct frame *frame, uint32_t wanted,
                              struct ground_constants *constants, struct gpu_draw *draw) {
    const struct ground *ground = frame_ground(frame);
    if (wanted & GROUND_CLOUDS && surface_is_real(&ground->clouds)) {
        /* Both speeds come round to whole repeats after 100 seconds. */
        float seconds = (float)(frame->pass->time % 100000) / 1000;
        constants->cloud_shift = (vec2){-0.02F * seconds, -0.03F * seconds};
        constants->flags |= GROUND_CLOUDS;
        draw->bindings.textures[GROUND_SLOT_CLOUDS] =
            frame_texture(frame, ground->clouds.real, TEXTURE_PLAIN);
    }
    if (wanted & GROUND_MACRO && surface_is_real(&ground->macro)) {
        constants->flags |= GROUND_MACRO;
        draw->bindings.textures[GROUND_SLOT_MACRO] =
            frame_texture(frame, ground->macro.real, TEXTURE_PLAIN);
    }
}

void ground_draw_shadow(struct frame *frame, const struct viewpoint *from) {
    terrain_draw(frame, from);
    bridges_draw(frame, from);
}

void ground_draw(struct frame *frame, const struct viewpoint *from) {
    terrain_draw(frame, from);
    roads_draw(frame, from);
    if (from->kind == VIEW_OF_CAMERA)
        decals_draw(frame, DECAL_SCORCH);
    bridges_draw(frame, from);
    if (from->kind == VIEW_OF_CAMERA) {
        strips_draw(frame, frame->pass->ground.tracks, 0);
        decals_draw(frame, DECAL_SHADOW);
        decals_draw(frame, DECAL_BLENDED);
        decals_draw(frame, DECAL_ADDED);
    }
}
