/* Keeps the GPU's copy of a map current, and draws its parts in the game's order. */
#include "render/map/map_renderer.h"

static void release_mesh(struct gpu *gpu, struct mesh_buffers *buffers) {
    gpu_buffer_destroy(gpu, buffers->vertices);
    gpu_buffer_destroy(gpu, buffers->indices);
    *buffers = (struct mesh_buffers){0};
}

static void release_map(struct gpu *gpu, struct map_renderer *renderer) {
    gpu_buffer_destroy(gpu, renderer->samples);
    gpu_buffer_destroy(gpu, renderer->cells);
    gpu_buffer_destroy(gpu, renderer->mappings);
    renderer->samples = renderer->cells = renderer->mappings = NULL;
    release_mesh(gpu, &renderer->roads);
    release_mesh(gpu, &renderer->bridges);
    release_mesh(gpu, &renderer->water);
    renderer->serial = 0;
}

void map_renderer_destroy(const struct host *host, struct gpu *gpu, struct map_renderer *map) {
    if (!map)
        return;
    release_map(gpu, map);
    gpu_texture_destroy(gpu, map->layers.texture);
    gpu_buffer_destroy(gpu, map->patch_indices);
    gpu_buffer_destroy(gpu, map->patches);
    gpu_buffer_destroy(gpu, map->imprint_cells);
    release_mesh(gpu, &map->moving);
    ground_mesh_free(host, &map->tracks);
    ground_mesh_free(host, &map->waves);
    memory_free(host, map);
}

static bool make_buffer(struct gpu *gpu, struct gpu_buffer **buffer, enum gpu_buffer_kind kind,
                        uint32_t stride, uint32_t count, const void *data) {
    *buffer = gpu_buffer_create(gpu, &(struct gpu_buffer_desc){kind, stride, count, data});
    return *buffer != NULL;
}

/* An empty mesh gives streams. */
static bool make_mesh(struct gpu *gpu, struct mesh_buffers *buffers,
                      const struct ground_mesh *mesh) {
    return make_buffer(gpu, &buffers->vertices, GPU_BUFFER_VERTEX, sizeof(struct ground_vertex),
                       mesh->vertices.count, mesh->vertices.items) &&
           make_buffer(gpu, &buffers->indices, GPU_BUFFER_INDEX, sizeof(uint32_t),
                       mesh->indices.count, mesh->indices.items);
}

static struct map_renderer *create(struct frame *frame) {
    struct gpu *gpu = frame->gpu;
    struct map_renderer *renderer = ALLOCATE(frame->host, struct map_renderer, 1);
    if (!renderer) {
        frame_fail(frame, W3DR_ERROR_MEMORY);
        return NULL;
    }
    renderer->patch_indices = terrain_make_patch_indices(gpu);
    if (renderer->patch_indices &&
        make_buffer(gpu, &renderer->patches, GPU_BUFFER_STRUCTURED, sizeof(uint32_t), 0, NULL) &&
        make_buffer(gpu, &renderer->imprint_cells, GPU_BUFFER_STRUCTURED,
                    sizeof(struct imprint_cell), 0, NULL) &&
        make_mesh(gpu, &renderer->moving, &(struct ground_mesh){0}))
        return renderer;
    map_renderer_destroy(frame->host, gpu, renderer);
    return NULL;
}

static bool upload_mesh(struct gpu *gpu, struct mesh_buffers *buffers,
                        const struct ground_mesh *mesh) {
    return mesh->indices.count == 0 || make_mesh(gpu, buffers, mesh);
}

static bool upload_map(struct gpu *gpu, struct map_renderer *renderer) {
    const struct scene_map *map = renderer->map;
    const struct terrain *terrain = &map->terrain;
    uint32_t count = map->file.width * map->file.height;
    return make_buffer(gpu, &renderer->samples, GPU_BUFFER_STRUCTURED, sizeof *terrain->samples,
                       count, terrain->samples) &&
           make_buffer(gpu, &renderer->cells, GPU_BUFFER_STRUCTURED, sizeof *terrain->cells, count,
                       terrain->cells) &&
           make_buffer(gpu, &renderer->mappings, GPU_BUFFER_STRUCTURED, sizeof(uint32_t),
                       4 * terrain->mappings.count, terrain->mappings.items) &&
           upload_mesh(gpu, &renderer->roads, &map->roads) &&
           upload_mesh(gpu, &renderer->bridges, &map->bridges.mesh) &&
           upload_mesh(gpu, &renderer->water, &map->water.mesh);
}

bool map_prepare(struct frame *frame, struct map_renderer **map) {
    if (!*map)
        *map = create(frame);
    struct map_renderer *renderer = *map;
    if (!renderer)
        return false;
    renderer->map = map_of(frame->scene);
    if (renderer->serial != renderer->map->serial) {
        release_map(frame->gpu, renderer);
        if (!upload_map(frame->gpu, renderer))
            return false;
        renderer->serial = renderer->map->serial;
        renderer->layers.serial = 0;
    }
    return !(renderer->map->layers & W3DR_LAYER_TERRAIN) ||
           terrain_layers_update(frame, renderer->map, &renderer->layers);
}

box map_visible_bounds(struct frame *frame, struct map_renderer *map) {
    const struct terrain *terrain = &map->map->terrain;
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < terrain->patches.count; i++)
        if (frustum_meets_box(&frame->camera.frustum, terrain->patches.items[i].bounds))
            bounds = box_union(bounds, terrain->patches.items[i].bounds);
    const struct bridges *bridges = &map->map->bridges;
    for (uint32_t i = 0; i < bridges->decks.count; i++) {
        const struct bridge_deck *deck = &bridges->decks.items[i];
        box around = box_union(box_around(deck->from, deck->half_width),
                               box_around(deck->to, deck->half_width));
        if (frustum_meets_box(&frame->camera.frustum, around))
            bounds = box_union(bounds, around);
    }
    return bounds;
}

void ground_draw_begin(const struct frame *frame, const struct map_renderer *renderer,
                       const struct viewpoint *from, struct ground_constants *constants,
                       struct gpu_draw *draw) {
    const struct map_light *lights = renderer->map->lighting.terrain;
    *constants = (struct ground_constants){.grid = terrain_grid_of(renderer->map),
                                           .ambient = lights[0].ambient};
    for (int i = 0; i < GROUND_LIGHTS; i++) {
        constants->to_light[i] = vec4_of(vec3_scale(lights[i].direction, -1), 0);
        constants->light_color[i] = vec4_of(lights[i].diffuse, 0);
    }
    *draw = (struct gpu_draw){
        .bindings = {.constants = constants, .constants_size = sizeof *constants}};
    draw->bindings.buffers[GROUND_SLOT_SAMPLES] = renderer->samples;
    draw->bindings.buffers[GROUND_SLOT_CELLS] = renderer->cells;
    draw->bindings.samplers[0] = draw->bindings.samplers[1] = frame_sampler(frame, NULL);
    if (from->kind != PASS_SHADOW) {
        draw->state.wireframe = frame->desc.wireframe;
        frame_bind_lighting(frame, &draw->bindings);
    }
}

void ground_light_as_mark(struct ground_constants *constants) {
    for (int i = 0; i < GROUND_LIGHTS; i++)
        constants->to_light[i] = (vec4){0, 0, i == 0 ? 0.5F : 0, 0};
}

void ground_draw_add_overlays(struct frame *frame, const struct scene_map *map, uint32_t wanted,
                              struct ground_constants *constants, struct gpu_draw *draw) {
    if (wanted & GROUND_CLOUDS && surface_is_real(&map->clouds)) {
        /* Both speeds come round to whole repeats after 100 seconds. */
        float seconds = (float)(frame->scene->time % 100000) / 1000;
        constants->cloud_shift = (vec2){-0.02F * seconds, -0.03F * seconds};
        constants->flags |= GROUND_CLOUDS;
        draw->bindings.textures[GROUND_SLOT_CLOUDS] =
            frame_texture(frame, map->clouds.real, TEXTURE_PLAIN);
    }
    if (wanted & GROUND_MACRO && surface_is_real(&map->macro)) {
        constants->flags |= GROUND_MACRO;
        draw->bindings.textures[GROUND_SLOT_MACRO] =
            frame_texture(frame, map->macro.real, TEXTURE_PLAIN);
    }
}

void map_draw_shadow(struct frame *frame, struct map_renderer *map, const struct viewpoint *from) {
    terrain_draw(frame, map, from);
    bridges_draw(frame, map, from);
}

void map_draw_ground(struct frame *frame, struct map_renderer *map, const struct viewpoint *from) {
    terrain_draw(frame, map, from);
    roads_draw(frame, map, from);
    if (from->kind == PASS_MAIN)
        scorches_draw(frame, map);
    bridges_draw(frame, map, from);
    if (from->kind == PASS_MAIN && marks_of(frame->scene)) {
        tracks_draw(frame, map);
        decals_draw(frame, map);
    }
}
