/* A view's copy of a map on the GPU, shared by the files that draw its parts. */
#ifndef RENDER_MAP_MAP_RENDERER_H
#define RENDER_MAP_MAP_RENDERER_H

#include "game/map/map.h"
#include "map_constants.h"
#include "render/frame.h"

/* Both are NULL for an empty mesh. */
struct mesh_buffers {
    struct gpu_buffer *vertices, *indices;
};

/* The terrain's textures as the slices of one array. */
struct terrain_layers {
    struct gpu_texture *texture;
    uint32_t side;
    uint64_t serial; /* the newest of the map's and its textures' */
    w3dr_look look;
};

struct map_renderer {
    const struct scene_map *map; /* of this frame */
    uint64_t serial;             /* of the map that these were made from: */
    struct gpu_buffer *samples, *cells, *mappings;
    struct mesh_buffers roads, bridges, water;
    struct terrain_layers layers;

    struct gpu_buffer *patch_indices;
    /* Streams. */
    struct gpu_buffer *patches, *imprint_cells;
    struct mesh_buffers moving;
    struct ground_mesh tracks, waves;

    float mirror_level;
};

/* What every draw on the ground begins with. `draw` points to `constants`. */
void ground_draw_begin(const struct frame *frame, const struct map_renderer *renderer,
                       const struct viewpoint *from, struct ground_constants *constants,
                       struct gpu_draw *draw);
/* The game gives scorch marks and tracks the ambient light and half the sun, whatever their slope.
 */
void ground_light_as_mark(struct ground_constants *constants);
/* Adds the overlays among GROUND_CLOUDS and GROUND_MACRO that the map has. */
void ground_draw_add_overlays(struct frame *frame, const struct scene_map *map, uint32_t wanted,
                              struct ground_constants *constants, struct gpu_draw *draw);

static inline struct terrain_grid terrain_grid_of(const struct scene_map *map) {
    return (struct terrain_grid){
        {map->bounds.min.x, map->bounds.min.y}, map->file.width, map->file.height};
}

/* False after failing the frame. */
bool terrain_layers_update(struct frame *frame, const struct scene_map *map,
                           struct terrain_layers *layers);
struct gpu_buffer *terrain_make_patch_indices(struct gpu *gpu);
void terrain_draw(struct frame *frame, struct map_renderer *renderer, const struct viewpoint *from);

void roads_draw(struct frame *frame, struct map_renderer *renderer, const struct viewpoint *from);
void bridges_draw(struct frame *frame, struct map_renderer *renderer, const struct viewpoint *from);

/* These are for the main pass only. */
void tracks_draw(struct frame *frame, struct map_renderer *renderer);
void waves_draw(struct frame *frame, struct map_renderer *renderer);
void scorches_draw(struct frame *frame, struct map_renderer *renderer);
void decals_draw(struct frame *frame, struct map_renderer *renderer);

#endif
