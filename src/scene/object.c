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
    if (!pose_cache_reserve(scene->host, &scene->pose_cache, model->pivot_count))
        return W3DR_ERROR_MEMORY;
    scene->objects.contents.items[index] =
        (uint8_t)((model->has_meshes ? HOLDS_MESHES : 0) |
                  (model->dazzle_count ? HOLDS_DAZZLES : 0) |
                  (model->stops_projectiles ? HOLDS_BLOCKERS : 0));
    TRY(object_match_dazzles(scene, index, model->dazzle_count));
    TRY(object_apply_switches(scene, index));
    object_pose_changed(scene, index);
    return model->has_effects ? effects_add(scene, index) : W3DR_OK;
}

static w3dr_result follow_reload(w3dr_scene *scene) {
    struct objects *objects = &scene->objects;
    if (objects->model_revision == scene->assets->model_revision)
        return W3DR_OK;
    for (uint32_t i = 0; i < objects->placements.count && scene->effects; i++)
        if (objects->placements.items[i].model)
            effects_remove(scene, i);
    for (uint32_t i = 0; i < objects->placements.count; i++)
        if (objects->placements.items[i].model)
            TRY(fit_to_model(scene, i));
    objects->model_revision = scene->assets->model_revision;
    return W3DR_OK;
}

w3dr_result objects_update(w3dr_scene *scene) {
    TRY(follow_reload(scene));
    if (!scene->objects.attachments_current)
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

static void free_details(const struct host *host, struct object *object) {
    for (uint32_t i = 0; i < object->switches.count; i++)
        memory_free(host, object->switches.items[i].name);
    array_free(host, &object->switches);
    array_free(host, &object->hidden_parts);
    array_free(host, &object->controls);
}

static void release(w3dr_scene *scene, uint32_t index) {
    struct objects *objects = &scene->objects;
    if (scene->effects)
        effects_remove(scene, index);
    object_match_dazzles(scene, index, 0);
    free_details(scene->host, &objects->details.items[index]);
    objects->placements.items[index] = (struct placement){0};
    objects->contents.items[index] = 0;
    objects->attachments_current = false;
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
    object_set_world(objects, made.index, &TRANSFORM_IDENTITY);
    objects->details.items[made.index] = (struct object){.color = WHITE, .lod = W3DR_LOD_FINEST};
    w3dr_result result = fit_to_model(scene, made.index);
    if (result != W3DR_OK)
        release(scene, made.index);
    else if (object)
        *object = made;
    return result;
}

w3dr_result w3dr_object_create(w3dr_scene *scene, const char *model, w3dr_object *object) {
    if (object)
        *object = (w3dr_object){0};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    TRY(assets_check_name(scene->assets, model));
    struct model *found;
    TRY(model_require(scene->assets, model, &found));
    return object_create(scene, found, object);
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
    for (uint32_t i = 0; i < objects->details.count; i++)
        free_details(scene->host, &objects->details.items[i]);
    handles_free(scene->host, &objects->handles);
    handles_free(scene->host, &objects->dazzle_handles);
    array_free(scene->host, &objects->placements);
    array_free(scene->host, &objects->axes);
    array_free(scene->host, &objects->details);
    array_free(scene->host, &objects->contents);
    array_free(scene->host, &objects->dazzles);
    array_free(scene->host, &objects->attached);
}

void object_set_world(struct objects *objects, uint32_t object, const transform *world) {
    for (int i = 0; i < 3; i++)
        objects->axes.items[object].rows[i] =
            (vec3){world->m[i][0], world->m[i][1], world->m[i][2]};
    struct placement *placement = &objects->placements.items[object];
    placement->position = transform_origin(world);
    placement_set_flag(placement, OBJECT_SCALED, fabsf(transform_scale(world) - 1) > 1e-3F);
}

/* Moving is the call that a game makes most, and needs nothing of the model. */
static inline struct placement *begin_move(w3dr_scene *scene, uint32_t object) {
    struct placement *placement = &scene->objects.placements.items[object];
    prefetch_beyond(placement); /* games move their objects in order */
    scene->objects.attachments_current = false;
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
    scene->objects.attachments_current = false;
    return W3DR_OK;
}

w3dr_result w3dr_object_set_hidden(w3dr_scene *scene, w3dr_object object, bool hidden) {
    return set_flag(scene, object, OBJECT_HIDDEN, hidden);
}

w3dr_result w3dr_object_set_casts_shadow(w3dr_scene *scene, w3dr_object object, bool casts) {
    return set_flag(scene, object, OBJECT_CASTS_NO_SHADOW, !casts);
}

/* Rounds, so that a colour that came from bytes is those bytes again. */
static uint32_t nearest_bytes(w3dr_color color, float alpha) {
    const float half = 0.5F / 255;
    return pack_color((vec3){color.r + half, color.g + half, color.b + half}, alpha + half);
}

w3dr_result w3dr_object_set_color(w3dr_scene *scene, w3dr_object object, w3dr_color color) {
    TRY(object_check(scene, object));
    uint32_t *packed = &scene->objects.details.items[object.index].color;
    *packed = (*packed & ALPHA) | nearest_bytes(color, 0);
    return W3DR_OK;
}

w3dr_result w3dr_object_set_opacity(w3dr_scene *scene, w3dr_object object, float opacity) {
    TRY(object_check(scene, object));
    uint32_t *packed = &scene->objects.details.items[object.index].color;
    *packed = (*packed & ~ALPHA) | nearest_bytes((w3dr_color){0}, opacity);
    return W3DR_OK;
}

w3dr_result w3dr_object_set_house_color(w3dr_scene *scene, w3dr_object object, w3dr_color color) {
    TRY(object_check(scene, object));
    uint32_t packed = nearest_bytes(color, 0);
    scene->objects.details.items[object.index].house_color = packed ? packed | ALPHA : 0;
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
