/* A ground's copy on the GPU, shared by the files that draw its parts. */
#ifndef RENDER_GROUND_GPU_GROUND_H
#define RENDER_GROUND_GPU_GROUND_H

#include "map_constants.h"
#include "render/renderer.h"

/* The terrain's textures as the slices of one array. */
struct terrain_layers {
    struct gpu_texture *texture;
    uint32_t side;
    uint64_t version; /* of those textures */
};

struct gpu_ground {
    struct copy copy;
    struct gpu_buffer *samples, *cells, *mappings;
    struct mesh_buffers roads, bridges, water;
    struct terrain_layers layers[2]; /* by look */
};

static inline const struct ground *frame_ground(const struct frame *frame) {
    return frame->pass->ground.ground;
}

static inline struct terrain_grid terrain_grid_of(const struct ground *ground) {
    return (struct terrain_grid){
        {ground->bounds.min.x, ground->bounds.min.y}, ground->width, ground->height};
}

/* What every draw on the ground begins with. `draw` points to `constants`. */
void ground_draw_begin(const struct frame *frame, const struct viewpoint *from,
                       struct ground_constants *constants, struct gpu_draw *draw);
/* The game gives scorch marks and tracks the ambient light and half the sun, whatever their slope.
 */
void ground_light_as_mark(struct ground_constants *constants);
/* Adds the overlays among GROUND_CLOUDS and GROUND_MACRO that the ground has. */
void ground_draw_add_overlays(struct frame *frame, uint32_t wanted,
                              struct ground_constants *constants, struct gpu_draw *draw);

/* False after failing the frame. */
bool terrain_layers_update(struct frame *frame, struct terrain_layers *layers);
struct gpu_buffer *terrain_make_patch_indices(struct gpu *gpu);
void terrain_draw(struct frame *frame, const struct viewpoint *from);
void roads_draw(struct frame *frame, const struct viewpoint *from);
void bridges_draw(struct frame *frame, const struct viewpoint *from);

/* These are for the camera alone. `parts` are of the list's strips. */
void strips_draw(struct frame *frame, struct range parts, uint32_t flags);
void decals_draw(struct frame *frame, enum decal_kind kind);

#endif
