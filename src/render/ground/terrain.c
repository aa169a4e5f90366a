/* The terrain is one draw in each pass: an instance for every patch that the pass can see. */
#include "render/ground/gpu_ground.h"

#include "shader_code.h"

enum { PATCH_INDICES = 6 * TERRAIN_PATCH_CELLS * TERRAIN_PATCH_CELLS };

static const struct gpu_program programs[] = {{&shader_terrain}, {&shader_terrain_shrouded}};
static const struct gpu_program shadow_program = {&shader_terrain_shadow};

struct gpu_buffer *terrain_make_patch_indices(struct gpu *gpu) {
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    uint16_t indices[PATCH_INDICES];
    for (int i = 0; i < PATCH_INDICES; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    return gpu_buffer_create(gpu, &(struct gpu_buffer_desc){GPU_BUFFER_INDEX, sizeof indices[0],
                                                            PATCH_INDICES, indices});
}

/* Ground that is nowhere steeper than the sun's rays casts no shadow. */
static bool shows(const struct terrain_patch *patch, const struct viewpoint *from) {
    vec3 ray = from->forward;
    if (from->kind == VIEW_OF_SUN && patch->steepest * vec2_length((vec2){ray.x, ray.y}) <= -ray.z)
        return false;
    return frustum_meets_box(&from->frustum, patch->bounds);
}

void terrain_draw(struct frame *frame, const struct viewpoint *from) {
    const struct terrain *terrain = &frame_ground(frame)->terrain;
    const struct ground_renderer *renderer = &frame->renderer->ground;
    const struct terrain_layers *layers = &renderer->current->layers[frame->settings.look];
    if (!frame_ground(frame)->shows_terrain)
        return;
    uint32_t *patches = gpu_map(frame->gpu, renderer->patch_stream, terrain->patches.count);
    if (!patches)
        return;
    struct ground_constants constants;
    struct gpu_draw draw;
    ground_draw_begin(frame, from, &constants, &draw);
    for (uint32_t i = 0; i < terrain->patches.count; i++) {
        const struct terrain_patch *patch = &terrain->patches.items[i];
        if (shows(patch, from))
            patches[draw.instances++] = patch->first_column | patch->first_row << 16;
    }
    gpu_unmap(frame->gpu, renderer->patch_stream);
    if (draw.instances == 0)
        return;

    draw.indices = renderer->patch_indices;
    draw.count = PATCH_INDICES;
    draw.bindings.buffers[GROUND_SLOT_INSTANCES] = renderer->patch_stream;
    if (from->kind == VIEW_OF_SUN) {
        draw.program = &shadow_program;
        draw.state.depth_bias = GPU_BIAS_FARTHER;
    } else {
        draw.program = &programs[frame->shroud != NULL];
        draw.bindings.buffers[GROUND_SLOT_MAPPINGS] = renderer->current->mappings;
        draw.bindings.textures[GROUND_SLOT_SURFACE] = layers->texture;
        /* The game filters its ground better than its models. */
        if (draw.bindings.samplers[GROUND_SLOT_SURFACE_SAMPLER].filter == GPU_FILTER_BILINEAR)
            draw.bindings.samplers[GROUND_SLOT_SURFACE_SAMPLER].filter = GPU_FILTER_TRILINEAR;
        constants.cell_in_layer = (float)TERRAIN_CELL_TEXELS / (float)layers->side;
        ground_draw_add_overlays(frame, GROUND_CLOUDS | GROUND_MACRO, &constants, &draw);
    }
    gpu_draw(frame->gpu, &draw);
}
