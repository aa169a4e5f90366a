/* The terrain is one draw in each pass: an instance for every patch that the pass can see.
 *
 * A ray only ever moves away from the eye's row and column. So if patches and their cells are drawn
 * from far to near, each covers just what it should, and on a clear canvas no depth need be tested.
 * Where the terrain is sure to fill the view, the canvas need not even be cleared. That spares a
 * multisampled target more than half of its traffic. */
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
static bool shows(const struct frame *frame, const struct terrain_patch *patch,
                  const struct viewpoint *from) {
    vec3 ray = from->forward;
    if (from->kind == VIEW_OF_SUN && patch->steepest * vec2_length((vec2){ray.x, ray.y}) <= -ray.z)
        return false;
    struct sphere sphere = sphere_around_box(patch->bounds);
    return frustum_meets_box(&from->frustum, patch->bounds) &&
           (from->kind == VIEW_OF_SUN ? shadows_need(from, sphere)
                                      : ground_lets_see(&frame->pass->ground, from, sphere));
}

/* Without perspective the eye is endlessly far back. */
static vec2 eye_cell_of(const struct ground *ground, const struct viewpoint *from) {
    vec3 eye = from->lens.orthographic ? vec3_scale(from->forward, -1e30F)
                                       : vec3_sub(from->position, ground->bounds.min);
    return (vec2){clamp(floorf(eye.x / TERRAIN_CELL_SIZE), 0, (float)ground->width - 1),
                  clamp(floorf(eye.y / TERRAIN_CELL_SIZE), 0, (float)ground->height - 1)};
}

/* Gives their number. */
static uint32_t list_patches(const struct frame *frame, const struct viewpoint *from, vec2 eye_cell,
                             uint32_t *listed) {
    const struct terrain *terrain = &frame_ground(frame)->terrain;
    uint32_t columns = terrain->patch_columns;
    uint32_t rows = terrain->patches.count / columns;
    uint32_t eye_column = MIN((uint32_t)eye_cell.x / TERRAIN_PATCH_CELLS, columns - 1);
    uint32_t eye_row = MIN((uint32_t)eye_cell.y / TERRAIN_PATCH_CELLS, rows - 1);
    uint32_t count = 0;
    for (uint32_t j = 0; j < rows; j++)
        for (uint32_t i = 0; i < columns; i++) {
            uint32_t row = TERRAIN_FAR_TO_NEAR(j, eye_row, rows);
            const struct terrain_patch *patch =
                &terrain->patches
                     .items[row * columns + TERRAIN_FAR_TO_NEAR(i, eye_column, columns)];
            if (shows(frame, patch, from))
                listed[count++] = patch->first_column | patch->first_row << 16;
        }
    return count;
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
    constants.eye_cell = eye_cell_of(frame_ground(frame), from);
    draw.instances = list_patches(frame, from, constants.eye_cell, patches);
    gpu_unmap(frame->gpu, renderer->patch_stream);
    if (draw.instances == 0)
        return;

    draw.indices = renderer->patch_indices;
    draw.count = PATCH_INDICES;
    draw.bindings.buffers[GROUND_SLOT_INSTANCES] = renderer->patch_stream;
    if (from->kind == VIEW_OF_CAMERA && frame->terrain_comes_first)
        draw.state.depth_compare = GPU_ALWAYS;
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
