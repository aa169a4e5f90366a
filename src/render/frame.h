/* One frame of one view, as everything that draws sees it. frame.c runs the passes in order.
 *
 * Drawing returns nothing. What fails, such as an allocation, calls frame_fail and gives up; the
 * frame then ends with that result. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "assets/texture.h"
#include "frame_constants.h"
#include "game/world.h"
#include "gpu/gpu.h"

enum pass_kind { PASS_SHADOW, PASS_MIRROR, PASS_MAIN };

/* What one pass looks through. In the mirror all of it is reflected, and the near plane is the
 * water's surface. */
struct viewpoint {
    enum pass_kind kind;
    vec3 position, right, up, forward;
    transform view;
    mat4 view_projection;
    struct frustum frustum;
};

struct frame {
    const struct host *host;
    struct gpu *gpu;
    w3dr_renderer *renderer;
    w3dr_view *view;
    w3dr_scene *scene;
    w3dr_frame_desc desc; /* with every default filled in, the camera's too */
    uint32_t width, height;
    struct viewpoint camera;
    struct frame_constants constants; /* of the main pass */
    struct gpu_texture *shadow_map;
};

static inline void frame_fail(const struct frame *frame, w3dr_result result) {
    gpu_fail(frame->gpu, result);
}

/* The GPU's copy, for this frame's look; made when first wanted. NULL gives NULL. */
struct gpu_texture *frame_texture(struct frame *frame, const struct texture *texture,
                                  enum texture_variant variant);
/* The frame's filter, with the texture's clamping. `texture` may be NULL. */
struct gpu_sampler frame_sampler(const struct frame *frame, const struct texture *texture);
/* Fills the slots of the shadow map and the local lights. Not for a shadow pass. */
void frame_bind_lighting(const struct frame *frame, struct gpu_bindings *bindings);

/* Memory that is not cleared, and lasts until the next call. NULL after failing the frame. */
void *frame_scratch(struct frame *frame, size_t count, size_t size);

/* The map. A view keeps one map_renderer, which is NULL at first. These are called only while the
 * scene has a map, and the draws only inside their pass. */

struct map_renderer;

/* Before any pass: makes or updates `*map`. False after failing the frame. */
bool map_prepare(struct frame *frame, struct map_renderer **map);
/* Round the ground and water that the camera sees, to fit the shadow map to. */
box map_visible_bounds(struct frame *frame, struct map_renderer *map);
/* Once a cascade, with no colour target. */
void map_draw_shadow(struct frame *frame, struct map_renderer *map, const struct viewpoint *from);
/* The level of the water in view that reflects. False if there is none. */
bool map_mirror_level(struct frame *frame, struct map_renderer *map, float *level);
/* Terrain, roads, marks and bridges: first in the mirror pass and in the main one. */
void map_draw_ground(struct frame *frame, struct map_renderer *map, const struct viewpoint *from);
/* After the opaque meshes. `reflection` is the mirror pass, to be read at the pixel's own place on
 * the screen: premultiplied, and clear where there is only sky. It is NULL without that pass. */
void map_draw_water(struct frame *frame, struct map_renderer *map, struct gpu_texture *reflection);
void map_renderer_destroy(const struct host *host, struct gpu *gpu, struct map_renderer *map);

/* These add sprites (sprites.h) for the mirror pass or the main one, if the scene has the system.
 */
void effects_queue(struct frame *frame, const struct viewpoint *from);
void game_queue(struct frame *frame, const struct viewpoint *from);

#endif
