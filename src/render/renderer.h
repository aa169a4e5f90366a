/* The renderer draws lists on one GPU, and knows nothing of where they come from. Each thing that
 * it draws keeps its own state here; all of it starts as zero, and makes what it needs when it
 * first draws. A view is what one stream of frames keeps for itself. */
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/afterglows.h"
#include "render/dazzles.h"
#include "render/flat.h"
#include "render/ground/ground.h"
#include "render/lights.h"
#include "render/markers.h"
#include "render/meshes.h"
#include "render/mixes.h"
#include "render/poses.h"
#include "render/screen.h"
#include "render/shadows.h"
#include "render/sorted.h"
#include "render/textures.h"
#include "render/triangle_culling.h"
#include "render/warm_up.h"

struct renderer {
    const struct host *host;
    struct resources *resources;
    struct gpu *gpu;
    ARRAY(uint8_t) scratch;
    struct copies copies;
    uint64_t textures_edited; /* of the resources, at the last frame */

    struct poses poses;
    struct meshes meshes;
    struct triangle_culling culling;
    struct light_grid lights;
    struct flat_streams flat;
    struct sorted_pool sorted;
    struct mixes mixes;
    struct dazzle_layer dazzles;
    struct ground_renderer ground;
    struct gpu_buffer *haze_stream;
};

struct view {
    struct gpu_swap_chain *window;
    struct target picture, multisampled, depth, mirror, mirror_depth;
    struct target shadow_atlas, no_shadows; /* the second only fills the slot */
    struct spares spares;
    struct afterglows afterglows;
};

/* It must be zero, and may be freed after a failure too. */
w3dr_result renderer_start(struct renderer *renderer, struct resources *resources,
                           const w3dr_renderer_desc *desc);
void renderer_free(struct renderer *renderer);
void view_free(struct renderer *renderer, struct view *view);

/* The list is finished. */
w3dr_result renderer_draw(struct renderer *renderer, struct view *view,
                          const struct draw_list *list);

#endif
