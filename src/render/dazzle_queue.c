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
    bool casts_rays, asks; /* whether the CPU must find out what shows */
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

static uint32_t add_tint(struct walk *walk, const w3dr_dazzle_tint *tint) {
    struct layer_tint made = {vec3_of_color(tint->glare), tint->scale, vec3_of_color(tint->halo),
                              tint->lensflare};
    return frame_check(walk->frame, array_push(walk->frame->host, &walk->layer->tints, made))
               ? walk->layer->tints.count - 1
               : 0;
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
        square < NEAREST * NEAREST ||
        (type->fades && square >= type->fadeout_end * fabsf(type->fadeout_end)) ||
        (type->blink_period > 0 && !dazzle_is_on(type, frame->scene->time - dazzle->birth)))
        return;

    vec3 beam = type->direction_area > 0 ? transform_vector(place, type->direction) : (vec3){0};
    uint32_t visibility = walk->asks ? visibility_of(walk, object, type, position, beam) : 255;
    uint32_t tint = flags & OBJECT_TINTED ? add_tint(walk, &dazzle->tint) : 0;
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
    struct sphere bounds = {transform_origin(&placement->world),
                            walk->types->items[type].keys.radius};
    if (placement->flags & OBJECT_TINTED)
        bounds.radius *= objects->dazzles.items[placement->first_dazzle].tint.scale;
    if (frustum_meets_sphere(&walk->frame->camera.frustum, bounds))
        queue(walk, object, placement->flags, placement->first_dazzle, type, &placement->world);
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
    bounds = (struct sphere){transform_point(&placement->world, bounds.center),
                             (bounds.radius + margin) * transform_scale(&placement->world)};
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
        transform place = transform_multiply(&placement->world, &pose.pivots[part->pivot]);
        queue(walk, object, placement->flags, index, part->dazzle_type, &place);
    }
}

static void walk_objects(struct walk *walk) {
    w3dr_scene *scene = walk->frame->scene;
    for (uint32_t i = 0; i < scene->objects.placements.count; i++) {
        const struct placement *placement = &scene->objects.placements.items[i];
        struct model *model = placement->model;
        if (!placement_shows(placement) || model->dazzle_count == 0)
            continue;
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

bool dazzles_queue(struct frame *frame) {
    w3dr_scene *scene = frame->scene;
    struct dazzle_layer *layer = &frame->renderer->dazzles;
    const struct handles *handles = &scene->objects.dazzle_handles;
    uint32_t alive = handles->generations.count - handles->unused.count;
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
    walk.asks = walk.casts_rays || scene->dazzle_options.handler;
    add_tint(&walk, &DAZZLE_UNTINTED);
    if (frame_stream(frame, &layer->dazzle_stream, GPU_BUFFER_STRUCTURED, sizeof *walk.queue))
        walk.queue = gpu_map(frame->gpu, layer->dazzle_stream, alive);
    if (!walk.queue)
        return false;
    walk_objects(&walk);
    gpu_unmap(frame->gpu, layer->dazzle_stream);
    layer->count = walk.count;
    return layer->count > 0;
}
