/* Finds the dazzles that may show, and settles all that takes the scene to know. */
#include "assets/dazzle_types.h"
#include "render/renderer.h"
#include "scene/dazzle.h"

#define NEAREST 0.01F

struct walk {
    struct frame *frame;
    struct dazzle_layer *layer;
    const struct dazzle_types *types;
    struct queued_dazzle *queue;
    uint32_t count;
    vec2 slope;            /* of the view's sides */
    bool casts_rays, asks; /* whether the CPU must find out what shows */
    bool follows_scale;    /* the original takes a scaled transform for a rotation */
};

static w3dr_occlusion occlusion_of(const struct frame *frame) {
    const w3dr_dazzle_options *options = &frame->scene->dazzle_options;
    const w3dr_target *target = frame->desc.target;
    /* A billboard is hidden by the depth test, pixel by pixel. */
    if (options->handler || options->style == W3DR_DAZZLE_BILLBOARD)
        return W3DR_OCCLUSION_NONE;
    w3dr_occlusion occlusion = options->occlusion;
    if (occlusion == W3DR_OCCLUSION_DEFAULT)
        occlusion =
            frame->desc.look == W3DR_LOOK_CLASSIC ? W3DR_OCCLUSION_RAY : W3DR_OCCLUSION_DEPTH;
    return occlusion == W3DR_OCCLUSION_DEPTH && target && !target->depth_is_readable
               ? W3DR_OCCLUSION_RAY
               : occlusion;
}

/* From 0 to 255. As in the original, nobody is asked about a glare that is dark anyway. */
static uint32_t visibility_of(const struct walk *walk, uint32_t object,
                              const w3dr_dazzle_type *type, vec3 position, vec3 beam) {
    const struct viewpoint *camera = &walk->frame->camera;
    const w3dr_scene *scene = walk->frame->scene;
    if (!(w3dr_dazzle_evaluate(type, camera->forward, vec3_sub(position, camera->position), beam)
              .glare > 0))
        return 0;
    if (walk->casts_rays)
        return ray_is_blocked(&walk->layer->rays, camera->position, position) ? 0 : 255;
    const w3dr_dazzle_options *options = &scene->dazzle_options;
    float share =
        options->handler(options->user, object_handle(scene, object), camera->position, position);
    return to_byte(share + 0.5F / 255);
}

static uint32_t add_tint(struct walk *walk, const w3dr_dazzle_tint *tint, float scale) {
    struct layer_tint made = {vec3_of_color(tint->glare), tint->scale * scale,
                              vec3_of_color(tint->halo), tint->lensflare};
    return frame_check(walk->frame, array_push(walk->frame->host, &walk->layer->tints, made))
               ? walk->layer->tints.count - 1
               : 0;
}

static float reach_squared(const w3dr_dazzle_type *type) {
    return type->fades ? type->fadeout_end * fabsf(type->fadeout_end) : FLT_MAX;
}

static float scale_of(const struct walk *walk, uint32_t flags, const transform *place) {
    return walk->follows_scale && flags & OBJECT_SCALED ? transform_scale(place) : 1;
}

/* `place` is the dazzle's own transform. */
static inline void queue(struct walk *walk, uint32_t object, uint32_t flags, uint32_t index,
                         uint32_t type_index, const transform *place) {
    const struct frame *frame = walk->frame;
    const struct objects *objects = &frame->scene->objects;
    const struct dazzle *dazzle = &objects->dazzles.items[index];
    const w3dr_dazzle_type *type = &walk->types->items[type_index].keys;
    vec3 position = transform_origin(place);
    vec3 offset = vec3_sub(position, frame->camera.position);
    float depth = vec3_dot(offset, frame->camera.forward);
    float square = vec3_dot(offset, offset);
    if (!(depth >= frame->desc.camera.near_plane && depth <= frame->desc.camera.far_plane) ||
        square < NEAREST * NEAREST || square >= reach_squared(type) ||
        (type->blink_period > 0 && !dazzle_is_on(type, frame->scene->time - dazzle->birth)))
        return;

    float scale = scale_of(walk, flags, place);
    if (!(scale > 0))
        return;
    vec3 beam = type->direction_area > 0
                    ? vec3_scale(transform_vector(place, type->direction), 1 / scale)
                    : (vec3){0};
    uint32_t visibility = walk->asks ? visibility_of(walk, object, type, position, beam) : 255;
    uint32_t tint =
        flags & (OBJECT_TINTED | OBJECT_SCALED) ? add_tint(walk, &dazzle->tint, scale) : 0;
    walk->queue[walk->count++] =
        (struct queued_dazzle){position,
                               -vec3_dot(frame->camera.forward, beam),
                               type_index | objects->dazzle_handles.generations.items[index] << 16,
                               index,
                               walk->layer->type_counts.items[type_index]++,
                               tint << 8 | visibility};
}

static void queue_lone(struct walk *walk, uint32_t object, const struct placement *placement) {
    const struct objects *objects = &walk->frame->scene->objects;
    uint32_t type = placement->model->parts->dazzle_type;
    struct sphere bounds = {placement->position, walk->types->items[type].keys.radius};
    if (placement->flags & OBJECT_TINTED)
        bounds.radius *= objects->dazzles.items[placement->first_dazzle].tint.scale;
    transform world = object_world(objects, object);
    bounds.radius *= scale_of(walk, placement->flags, &world);
    if (frustum_meets_sphere(&walk->frame->camera.frustum, bounds))
        queue(walk, object, placement->flags, placement->first_dazzle, type, &world);
}

/* As in the original, those inside a model are culled only with the whole of it. */
static void queue_parts(struct walk *walk, uint32_t object, const struct placement *placement) {
    w3dr_scene *scene = walk->frame->scene;
    const struct model *model = placement->model;
    struct sphere bounds = scene->objects.details.items[object].bounds;
    float margin = 0;
    for (uint32_t i = 0; i < model->dazzle_count; i++)
        margin = max_float(
            walk->types->items[model->parts[model->dazzle_parts[i]].dazzle_type].keys.radius,
            margin);
    transform world = object_world(&scene->objects, object);
    bounds = (struct sphere){transform_point(&world, bounds.center),
                             (bounds.radius + margin) * transform_scale(&world)};
    if (!frustum_meets_sphere(&walk->frame->camera.frustum, bounds))
        return;
    uint32_t lod = meshes_lod(walk->frame, object);
    uint32_t index = placement->first_dazzle;
    for (uint32_t i = 0; i < model->dazzle_count;
         i++, index = scene->objects.dazzles.items[index].next) {
        const struct part *part = &model->parts[model->dazzle_parts[i]];
        struct pose pose =
            object_pose_of_parts(scene, object); /* a handler may have asked for another */
        if (!object_part_shows(scene, object, model->dazzle_parts[i], lod, pose))
            continue;
        transform place = transform_multiply(&world, &pose.pivots[part->pivot]);
        queue(walk, object, placement->flags, index, part->dazzle_type, &place);
    }
}

/* A swarm is lone dazzles that neither blink nor have a beam or a tint. This queues a run of them,
 * with all that it needs in registers, and returns the first object that is something else. */
static uint32_t queue_simple_run(struct walk *walk, uint32_t object) {
    const struct objects *objects = &walk->frame->scene->objects;
    const struct placement *placements = objects->placements.items;
    const uint32_t *generations = objects->dazzle_handles.generations.items;
    const float *reaches = walk->layer->simple_reaches.items;
    const w3dr_camera *camera = &walk->frame->desc.camera;
    const transform view = walk->frame->camera.view;
    const float near_plane = max_float(camera->near_plane, NEAREST);
    const float far_plane = camera->far_plane;
    const vec2 slope = walk->slope;
    const uint64_t serial = walk->types->serial;
    uint32_t *counts = walk->layer->type_counts.items;
    struct queued_dazzle *next = walk->queue + walk->count;
    for (uint32_t end = objects->placements.count; object < end; object++) {
        const struct placement *placement = &placements[object];
        prefetch_beyond(placement);
        prefetch_beyond(next);
        const struct model *model = placement->model;
        if (!model || placement->flags || model->class_id != W3DR_CLASS_DAZZLE ||
            model->dazzle_types_serial != serial)
            break;
        uint32_t type = model->parts->dazzle_type;
        vec3 position = placement->position;
        vec3 at = transform_point(&view, position);
        if (!(-at.z >= near_plane && -at.z <= far_plane && fabsf(at.x) <= -at.z * slope.x &&
              fabsf(at.y) <= -at.z * slope.y && vec3_dot(at, at) < reaches[type]))
            break;
        *next++ = (struct queued_dazzle){position,
                                         0,
                                         type | generations[placement->first_dazzle] << 16,
                                         placement->first_dazzle,
                                         counts[type]++,
                                         255};
    }
    walk->count = (uint32_t)(next - walk->queue);
    return object;
}

static void walk_objects(struct walk *walk) {
    w3dr_scene *scene = walk->frame->scene;
    const struct objects *objects = &scene->objects;
    for (uint32_t i = 0; (i = objects_next(objects, i, HOLDS_DAZZLES)) < objects->placements.count;
         i++) {
        i = queue_simple_run(walk, i);
        const struct placement *placement = &objects->placements.items[i];
        if (i == objects->placements.count || !placement_shows(placement) ||
            placement->model->dazzle_count == 0)
            continue;
        struct model *model = placement->model;
        if (model->dazzle_types_serial != walk->types->serial &&
            !frame_check(walk->frame, model_find_dazzle_types(scene->assets, model) == W3DR_OK))
            return;
        if (model->class_id == W3DR_CLASS_DAZZLE &&
            !(placement->flags & (OBJECT_PARTS_SWITCHED | OBJECT_POSED)))
            queue_lone(walk, i, placement);
        else
            queue_parts(walk, i, placement);
    }
}

static bool find_simple_types(struct walk *walk) {
    const struct frame *frame = walk->frame;
    walk->slope.x = tanf(radians(frame->desc.camera.hfov_deg) / 2);
    walk->slope.y = walk->slope.x * (float)frame->height / (float)frame->width;
    if (!array_resize(frame->host, &walk->layer->simple_reaches, walk->types->count))
        return false;
    for (uint32_t i = 0; i < walk->types->count; i++) {
        const w3dr_dazzle_type *type = &walk->types->items[i].keys;
        bool simple = !walk->asks && type->blink_period <= 0 && type->direction_area <= 0;
        walk->layer->simple_reaches.items[i] = simple ? reach_squared(type) : 0;
    }
    return true;
}

bool dazzles_queue(struct frame *frame) {
    w3dr_scene *scene = frame->scene;
    struct dazzle_layer *layer = &frame->renderer->dazzles;
    uint32_t alive = handles_count(&scene->objects.dazzle_handles);
    if (alive == 0 || scene->dazzle_options.disabled)
        return false;

    w3dr_occlusion occlusion = occlusion_of(frame);
    struct walk walk = {frame, layer, dazzle_types_get(scene->assets)};
    layer->type_counts.count = layer->tints.count = 0;
    layer->tests_depth = occlusion == W3DR_OCCLUSION_DEPTH;
    if (!frame_check(frame,
                     walk.types &&
                         array_resize(frame->host, &layer->type_counts, walk.types->count) &&
                         (occlusion != W3DR_OCCLUSION_RAY || ray_index_build(&layer->rays, scene))))
        return false;
    walk.casts_rays = occlusion == W3DR_OCCLUSION_RAY && layer->rays.tree.count > 0;
    walk.follows_scale = frame->desc.look != W3DR_LOOK_CLASSIC;
    walk.asks = walk.casts_rays || scene->dazzle_options.handler;
    if (!frame_check(frame, find_simple_types(&walk)))
        return false;
    add_tint(&walk, &DAZZLE_UNTINTED, 1);
    if (frame_stream(frame, &layer->dazzle_stream, GPU_BUFFER_STRUCTURED, sizeof *walk.queue))
        walk.queue = gpu_map(frame->gpu, layer->dazzle_stream, alive);
    if (!walk.queue)
        return false;
    walk_objects(&walk);
    gpu_unmap(frame->gpu, layer->dazzle_stream);
    layer->count = walk.count;
    return layer->count > 0;
}
