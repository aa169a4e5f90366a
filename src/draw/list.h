/* The draw list: all that a frame draws, as plain data. It is the one thing that passes from those
 * who know a world, be it a scene or an application, to the renderer.
 *
 * A list is steps in order: passes, 2D, clears and filters. Each kind of thing has one array for
 * the whole frame, and a pass is a range of each. Nothing is freed from frame to frame, so a steady
 * one allocates nothing. The list points to resources and does not hold them, since each outlasts
 * the frames that were open at its release.
 *
 * All that comes here is sound. What can still fail, such as memory, fails the whole list. */
#ifndef DRAW_LIST_H
#define DRAW_LIST_H

#include "draw/camera.h"
#include "draw/dazzles.h"
#include "draw/flat.h"
#include "draw/ground.h"
#include "draw/instances.h"
#include "draw/lights.h"
#include "screen_constants.h"

#include <assert.h>

enum { ALL_QUEUES = 2 * W3DR_QUEUE_SORTED - 1 };

/* With every default settled. */
struct list_settings {
    uint32_t width, height; /* of the view */
    w3dr_look look;
    w3dr_filter filter;
    uint32_t msaa;
    bool shadows, d3d8_pixel_centers, transparent, wireframe, no_batching;
    bool has_host_target;
    w3dr_target host_target;
};

/* What of a pass these queues draw now. The last one of a pass draws all that is left. */
struct flush {
    uint32_t queues;                 /* w3dr_queue bits */
    uint32_t instance_end, span_end; /* of the list's arrays */
    bool has_ground;
};

struct fog {
    vec3 color;
    float start, end; /* there is none unless end > start */
};

struct shroud {
    const struct texture *texture; /* NULL for none */
    vec2 origin;
    float cell_size;
    vec3 border;
};

static inline bool shroud_is_placed(const struct shroud *shroud) {
    return isfinite(shroud->origin.x) && isfinite(shroud->origin.y) &&
           isnormal(shroud->cell_size) && shroud->cell_size > 0;
}

struct pass {
    struct viewpoint camera;
    w3dr_rectangle viewport;
    float min_depth, max_depth;

    uint64_t time;
    uint64_t clock; /* tells one scene's time from another's; 0 for the application's */
    uint32_t seed;
    struct fog fog;
    struct shroud shroud;
    bool shadows, wireframe, floor;
    bool can_read_depth; /* of its target */
    float floor_z;
    bool has_markers;        /* of units behind buildings */
    float marker_brightness; /* multiplies their house colours */

    struct range flushes, instances, spans, hazes;
    struct pass_lights lights;
    struct pass_ground ground;
    struct pass_dazzles dazzles;
};

struct batch_2d {
    struct range vertices;
    const struct texture *texture;
    struct w3d_shader shader; /* only its blend counts */
    bool grey;
    w3dr_rectangle clip; /* within the target, and never empty */
};

struct listed_filter {
    struct screen_filter filter; /* its `center` is within the area, and it has no `pixel_size` */
    w3dr_rectangle area;
};

/* A clear belongs to a pass's viewport, or else to the whole target. */
struct step {
    enum { STEP_PASS, STEP_2D, STEP_CLEAR, STEP_FILTER } kind;
    uint32_t index;               /* of the pass, the batch or the filter */
    const struct texture *target; /* NULL for the view */
    uint32_t clear;               /* w3dr_clear bits */
    vec4 clear_color;
};

struct draw_list {
    const struct host *host;
    struct resources *resources;
    bool is_open;
    struct open_frame frame;
    w3dr_result failure;
    struct list_settings settings;

    ARRAY(struct step) steps;
    ARRAY(struct pass) passes;
    struct pass *pass; /* the open one, or NULL */
    ARRAY(struct flush) flushes;

    struct instance_store instances;
    struct flat_store flat;
    struct dazzle_queue dazzles;
    struct ground_store ground;
    ARRAY(struct local_light) local_lights;
    ARRAY(w3dr_overlay_vertex) vertices_2d;
    ARRAY(struct batch_2d) batches_2d;
    ARRAY(struct haze) hazes;
    ARRAY(struct listed_filter) filters;
};

void list_open(struct draw_list *list, struct resources *resources,
               const struct list_settings *settings);
/* Ends the last pass. The list can then be drawn, until it is closed. */
w3dr_result list_finish(struct draw_list *list);
void list_close(struct draw_list *list);
void list_free(struct draw_list *list);

static inline void list_fail(struct draw_list *list, w3dr_result result) {
    if (list->failure == W3DR_OK)
        list->failure = result;
}

/* Fails the list unless `succeeded`, which it gives back. For what can only run out of memory. */
static inline bool list_check(struct draw_list *list, bool succeeded) {
    if (!succeeded)
        list_fail(list, W3DR_ERROR_MEMORY);
    return succeeded;
}

#define LIST_PUSH(list, array, ...) list_check(list, array_push((list)->host, array, __VA_ARGS__))
#define LIST_ROOM(list, array, more)                                                               \
    list_check(list, array_reserve((list)->host, array, (size_t)(array)->count + (more)))

static inline bool switch_is_on(w3dr_switch given, bool by_default) {
    return given == W3DR_DEFAULT ? by_default : given == W3DR_ON;
}

/* Of a texture, or of the view for NULL. */
w3dr_rectangle list_whole_target(const struct draw_list *list, const struct texture *target);

/* The handles in the descriptions are not read. After a failure there is no open pass. */
void list_begin_pass(struct draw_list *list, const w3dr_pass_desc *desc,
                     const struct texture *target);
void list_flush(struct draw_list *list, uint32_t queues);
void list_add_2d(struct draw_list *list, const w3dr_2d_desc *desc, const struct texture *texture,
                 const struct texture *target);
void list_add_clear(struct draw_list *list, const struct texture *target, uint32_t clear,
                    vec4 color);
/* Filters and haze show only on a target that can be read: any but some of the host's. */
bool list_can_read(const struct draw_list *list, const struct texture *target);
void list_add_filter(struct draw_list *list, const struct listed_filter *filter,
                     const struct texture *target);
/* All haze of the open pass bends one copy of it, after its sorted triangles. */
void list_add_haze(struct draw_list *list, const struct haze *haze);

/* Steps through the viewpoints for which things that face the viewer are made: the open pass's
 * camera, and then its mirror. Start with NULL. */
static inline const struct viewpoint *list_next_viewpoint(const struct draw_list *list,
                                                          const struct viewpoint *last) {
    assert(list->pass);
    const struct pass *pass = list->pass;
    if (!last)
        return &pass->camera;
    return last == &pass->camera && pass->ground.has_mirror ? &pass->ground.mirror : NULL;
}

#endif
