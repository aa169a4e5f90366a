/* The life of render objects, and their simple properties. */
#include "base/diagnostic.h"
#include "scene/scene.h"

#define WHITE UINT32_MAX
#define ALPHA 0xFF000000U

bool object_exists(const w3dr_scene *scene, w3dr_object object) {
    return handles_valid(&scene->objects.handles, object.index, object.generation);
}

w3dr_object object_handle(const w3dr_scene *scene, uint32_t object) {
    return (w3dr_object){object, scene->objects.handles.generations.items[object]};
}

/* Gives an object all that depends on what its model holds. */
static w3dr_result fit_to_model(w3dr_scene *scene, uint32_t index) {
    struct model *model = scene->objects.placements.items[index].model;
    if (!pose_buffer_reserve(scene->host, &scene->pose_cache.buffer, model))
        return W3DR_ERROR_MEMORY;
    scene->objects.contents.items[index] =
        (uint8_t)((model->has_meshes ? HOLDS_MESHES : 0) |
                  (model->dazzle_count ? HOLDS_DAZZLES : 0) |
                  (box_is_empty(model->solid_bounds) ? 0 : HOLDS_SOLIDS) |
                  (model->collisions & W3DR_COLLISION_PROJECTILE ? HOLDS_BLOCKERS : 0));
    TRY(object_match_dazzles(scene, index, model->dazzle_count));
    TRY(object_fit_parts(scene, index));
    object_measure(scene, index);
    if (model->has_effects)
        TRY(effects_add(scene, index));
    scene->objects.details.items[index].model_serial = model->resource.serial;
    return W3DR_OK;
}

static bool is_outdated(const struct objects *objects, uint32_t index) {
    const struct model *model = objects->placements.items[index].model;
    return model && model->resource.serial != objects->details.items[index].model_serial;
}

static w3dr_result follow_reload(w3dr_scene *scene) {
    struct objects *objects = &scene->objects;
    if (objects->models_rebuilt == scene->assets->resources.models_rebuilt)
        return W3DR_OK;
    for (uint32_t i = 0; i < objects->placements.count && scene->effects; i++)
        if (is_outdated(objects, i))
            effects_remove(scene, i);
    for (uint32_t i = 0; i < objects->placements.count; i++)
        if (is_outdated(objects, i))
            TRY(fit_to_model(scene, i));
        else if (objects->placements.items[i].flags & OBJECT_POSED)
            object_measure(scene, i);
    objects->models_rebuilt = scene->assets->resources.models_rebuilt;
    return W3DR_OK;
}

static void follow_edits(w3dr_scene *scene) {
    struct objects *objects = &scene->objects;
    if (objects->meshes_edited == scene->assets->resources.meshes_edited)
        return;
    for (uint32_t i = 0; i < objects->placements.count; i++)
        if (objects->placements.items[i].model &&
            objects->placements.items[i].model->is_from_memory)
            object_measure(scene, i);
    objects->meshes_edited = scene->assets->resources.meshes_edited;
}

w3dr_result objects_update(w3dr_scene *scene) {
    TRY(follow_reload(scene));
    follow_edits(scene);
    if (!(scene->objects.current & DERIVED_ATTACHMENTS))
        objects_follow_parents(scene);
    if (scene->extension)
        scene->extension->objects_moved(scene);
    return W3DR_OK;
}

w3dr_result object_check(w3dr_scene *scene, w3dr_object object) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    return object_exists(scene, object) ? follow_reload(scene)
                                        : stale_handle(scene->host, "object");
}

static void release(w3dr_scene *scene, uint32_t index) {
    struct objects *objects = &scene->objects;
    if (scene->effects)
        effects_remove(scene, index);
    object_match_dazzles(scene, index, 0);
    struct object *details = &objects->details.items[index];
    object_free_parts(scene->host, details);
    array_free(scene->host, &details->controls);
    resource_drop(details->playbacks[0].animation);
    resource_drop(details->playbacks[1].animation);
    resource_drop(objects->placements.items[index].model);
    objects->placements.items[index] = (struct placement){0};
    objects->contents.items[index] = 0;
    objects->current = 0;
    scene->pose_cache.holds_pose = false;
    handles_release(&objects->handles, index);
}

w3dr_result object_create(w3dr_scene *scene, struct model *model, w3dr_object *object) {
    struct objects *objects = &scene->objects;
    TRY(follow_reload(scene));
    TRY(model_find_dazzle_types(scene->assets, model));
    uint32_t slots = MAX(handles_next(&objects->handles) + 1, objects->placements.count);
    w3dr_object made;
    if (!array_resize(scene->host, &objects->details, slots) ||
        !array_resize(scene->host, &objects->axes, slots) ||
        !array_resize(scene->host, &objects->contents, slots) ||
        !array_resize(scene->host, &objects->placements, slots) ||
        !handles_take(scene->host, &objects->handles, &made.index, &made.generation))
        return W3DR_ERROR_MEMORY;
    objects->placements.items[made.index] = (struct placement){model, .first_dazzle = NO_DAZZLE};
    resource_hold(model);
    object_set_world(objects, made.index, &TRANSFORM_IDENTITY);
    objects->details.items[made.index] =
        (struct object){.color = WHITE, .lod = W3DR_LOD_FINEST, .scale = 1};
    w3dr_result result = fit_to_model(scene, made.index);
    if (result != W3DR_OK)
        release(scene, made.index);
    else if (object)
        *object = made;
    return result;
}

w3dr_result object_set_model(w3dr_scene *scene, uint32_t object, struct model *model) {
    TRY(follow_reload(scene));
    TRY(model_find_dazzle_types(scene->assets, model));
    if (!pose_buffer_reserve(scene->host, &scene->pose_cache.buffer, model))
        return W3DR_ERROR_MEMORY;
    struct placement *placement = &scene->objects.placements.items[object];
    struct object *details = &scene->objects.details.items[object];
    if (scene->effects)
        effects_remove(scene, object);
    object_match_dazzles(scene, object, 0);
    object_free_parts(scene->host, details);
    details->controls.count = 0;
    object_set_playbacks(scene, object, (struct playback[2]){0}, 0);
    placement->flags &= ~(uint32_t)(OBJECT_PARTS_SWITCHED | OBJECT_TINTED);
    resource_hold(model);
    resource_drop(placement->model);
    placement->model = model;
    w3dr_result result = fit_to_model(scene, object);
    if (result != W3DR_OK) /* it is not fit to be drawn */
        scene->objects.contents.items[object] = 0;
    return result;
}

w3dr_result w3dr_object_create(w3dr_scene *scene, const char *model, w3dr_object *object) {
    if (object)
        *object = (w3dr_object){0};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    TRY(assets_check_name(scene->assets, model));
    struct model *found;
    TRY(model_require(scene->assets, NULL, model, &found));
    return object_create(scene, found, object);
}

static w3dr_result copy_state(w3dr_scene *scene, uint32_t from, uint32_t to) {
    struct objects *objects = &scene->objects;
    const struct object *source = &objects->details.items[from];
    struct object *copy = &objects->details.items[to];
    if (!array_resize(scene->host, &copy->controls, source->controls.count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < source->controls.count; i++)
        copy->controls.items[i] = source->controls.items[i];
    copy->color = source->color;
    copy->house_color = source->house_color;
    copy->lod = source->lod;
    copy->scale = source->scale;
    copy->shroud_rule = source->shroud_rule;
    copy->footprint = source->footprint;
    objects->axes.items[to] = objects->axes.items[from];
    objects->placements.items[to].position = objects->placements.items[from].position;
    objects->placements.items[to].flags =
        objects->placements.items[from].flags &
        (OBJECT_INSTANCE_FLAGS | OBJECT_HIDDEN | OBJECT_TINTED | OBJECT_SCALED | OBJECT_HAS_SCALE);
    for (uint32_t a = objects->placements.items[from].first_dazzle,
                  b = objects->placements.items[to].first_dazzle;
         a != NO_DAZZLE; a = objects->dazzles.items[a].next, b = objects->dazzles.items[b].next)
        objects->dazzles.items[b].tint = objects->dazzles.items[a].tint;
    object_set_playbacks(scene, to, source->playbacks, source->blend_weight);
    return object_copy_parts(scene, from, to);
}

w3dr_result w3dr_object_clone(w3dr_scene *scene, w3dr_object object, w3dr_object *clone) {
    TRY(object_check_query(scene, object, clone));
    w3dr_object made;
    TRY(object_create(scene, scene->objects.placements.items[object.index].model, &made));
    w3dr_result result = copy_state(scene, object.index, made.index);
    if (result == W3DR_OK)
        *clone = made;
    else
        release(scene, made.index);
    return result;
}

w3dr_result w3dr_object_destroy(w3dr_scene *scene, w3dr_object object) {
    TRY(object_check(scene, object));
    if (scene->objects.details.items[object.index].has_had_children)
        objects_follow_parents(scene); /* so that they stay where they are now */
    release(scene, object.index);
    if (scene->extension)
        scene->extension->object_destroyed(scene, object.index);
    return W3DR_OK;
}

void objects_free(w3dr_scene *scene) {
    struct objects *objects = &scene->objects;
    for (uint32_t i = 0; i < objects->placements.count; i++)
        if (objects->placements.items[i].model)
            release(scene, i);
    handles_free(scene->host, &objects->handles);
    handles_free(scene->host, &objects->dazzle_handles);
    array_free(scene->host, &objects->placements);
    array_free(scene->host, &objects->axes);
    array_free(scene->host, &objects->details);
    array_free(scene->host, &objects->contents);
    array_free(scene->host, &objects->dazzles);
    array_free(scene->host, &objects->attached);
}

static transform enlarged(transform place, float scale) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            place.m[row][column] *= scale;
    return place;
}

void object_set_world(struct objects *objects, uint32_t object, const transform *world) {
    struct placement *placement = &objects->placements.items[object];
    transform scaled;
    if (placement->flags & OBJECT_HAS_SCALE) {
        scaled = enlarged(*world, objects->details.items[object].scale);
        world = &scaled;
    }
    for (int i = 0; i < 3; i++)
        objects->axes.items[object].rows[i] =
            (vec3){world->m[i][0], world->m[i][1], world->m[i][2]};
    placement->position = transform_origin(world);
    placement_set_flag(placement, OBJECT_SCALED, fabsf(transform_scale(world) - 1) > 1e-3F);
}

transform object_unscaled_world(const struct objects *objects, uint32_t object) {
    return enlarged(object_world(objects, object), 1 / objects->details.items[object].scale);
}

w3dr_result w3dr_object_set_scale(w3dr_scene *scene, w3dr_object object, float scale) {
    TRY(object_check(scene, object));
    if (!(scale >= 1e-6F && scale <= 1e6F))
        return bad_argument(scene->host, "a scale lies between a millionth and a million");
    struct objects *objects = &scene->objects;
    transform world = object_unscaled_world(objects, object.index);
    objects->details.items[object.index].scale = scale;
    placement_set_flag(&objects->placements.items[object.index], OBJECT_HAS_SCALE, scale != 1);
    object_set_world(objects, object.index, &world);
    objects->current = 0;
    return W3DR_OK;
}

/* Moving is the call that a game makes most, and needs nothing of the model. */
static inline struct placement *begin_move(w3dr_scene *scene, uint32_t object) {
    struct placement *placement = &scene->objects.placements.items[object];
    prefetch_beyond(placement); /* games move their objects in order */
    scene->objects.current = 0;
    return placement;
}

w3dr_result w3dr_object_set_transform(w3dr_scene *scene, w3dr_object object,
                                      const w3dr_transform *place) {
    if (!scene || !object_exists(scene, object))
        return object_check(scene, object);
    if (!place || !transform_is_finite(place))
        return bad_argument(scene->host, "a transform must be given, and be finite");
    if (begin_move(scene, object.index)->flags & OBJECT_ATTACHED)
        scene->objects.details.items[object.index].local = *place;
    else
        object_set_world(&scene->objects, object.index, place);
    return W3DR_OK;
}

w3dr_result w3dr_object_set_position(w3dr_scene *scene, w3dr_object object, w3dr_vec3 position) {
    if (!scene || !object_exists(scene, object))
        return object_check(scene, object);
    if (position.x * 0 + position.y * 0 + position.z * 0 != 0)
        return bad_argument(scene->host, "a position must be finite");
    struct placement *placement = begin_move(scene, object.index);
    if (placement->flags & OBJECT_ATTACHED) {
        transform *local = &scene->objects.details.items[object.index].local;
        local->m[0][3] = position.x;
        local->m[1][3] = position.y;
        local->m[2][3] = position.z;
    } else {
        placement->position = position;
    }
    return W3DR_OK;
}

static w3dr_result set_flag(w3dr_scene *scene, w3dr_object object, uint32_t flag, bool on) {
    TRY(object_check(scene, object));
    placement_set_flag(&scene->objects.placements.items[object.index], flag, on);
    scene->objects.current = 0;
    return W3DR_OK;
}

w3dr_result w3dr_object_set_hidden(w3dr_scene *scene, w3dr_object object, bool hidden) {
    return set_flag(scene, object, OBJECT_HIDDEN, hidden);
}

w3dr_result w3dr_object_set_casts_shadow(w3dr_scene *scene, w3dr_object object, bool casts) {
    return set_flag(scene, object, OBJECT_CASTS_NO_SHADOW, !casts);
}

w3dr_result w3dr_object_set_color(w3dr_scene *scene, w3dr_object object, w3dr_color color) {
    TRY(object_check(scene, object));
    uint32_t *packed = &scene->objects.details.items[object.index].color;
    *packed = (*packed & ALPHA) | nearest_bytes(vec3_of_color(color), 0);
    return W3DR_OK;
}

w3dr_result w3dr_object_set_opacity(w3dr_scene *scene, w3dr_object object, float opacity) {
    TRY(object_check(scene, object));
    uint32_t *packed = &scene->objects.details.items[object.index].color;
    *packed = (*packed & ~ALPHA) | nearest_bytes((vec3){0}, opacity);
    return W3DR_OK;
}

w3dr_result w3dr_object_set_house_color(w3dr_scene *scene, w3dr_object object, w3dr_color color) {
    TRY(object_check(scene, object));
    scene->objects.details.items[object.index].house_color = house_color_of(color);
    if (scene->extension)
        scene->extension->house_color_changed(scene, object.index);
    return W3DR_OK;
}

w3dr_result w3dr_object_set_lod(w3dr_scene *scene, w3dr_object object, int32_t lod) {
    TRY(object_check(scene, object));
    if (lod < W3DR_LOD_AUTO)
        return bad_argument(scene->host, "a detail level is 0 or more, or W3DR_LOD_AUTO");
    scene->objects.details.items[object.index].lod = lod;
    return W3DR_OK;
}

uint32_t object_lod(const w3dr_scene *scene, uint32_t object) {
    return MIN((uint32_t)scene->objects.details.items[object].lod,
               scene->objects.placements.items[object].model->lod_count - 1);
}
