/* A scene as a client of the draw list: one walk over its objects, in the order of their slots. */
#include "assets/dazzle_types.h"
#include "draw/list.h"
#include "scene/effects/effects.h"

struct walk {
    w3dr_scene *scene;
    struct draw_list *list;
    uint32_t contents; /* object_contents bits that are wanted */
    struct dazzle_owner owner;
    uint32_t object, next_dazzle; /* for the owner's calls */
};

static struct dazzle_state next_dazzle_state(void *user) {
    struct walk *walk = user;
    const struct objects *objects = &walk->scene->objects;
    const struct dazzle *dazzle = &objects->dazzles.items[walk->next_dazzle];
    walk->next_dazzle = dazzle->next;
    return (struct dazzle_state){
        objects->placements.items[walk->object].flags & OBJECT_TINTED ? &dazzle->tint : NULL,
        walk->scene->time - dazzle->birth,
        afterglow_name(dazzle->afterglow.index, dazzle->afterglow.generation), 1};
}

static float ask_handler(void *user, vec3 light) {
    const struct walk *walk = user;
    const w3dr_dazzle_options *options = &walk->scene->dazzle_options;
    return options->handler(options->user, object_handle(walk->scene, walk->object),
                            walk->list->pass->camera.position, light);
}

static float cast_ray(void *user, vec3 light) {
    const struct walk *walk = user;
    const struct viewpoint *camera = &walk->list->pass->camera;
    float depth = vec3_dot(vec3_sub(light, camera->position), camera->forward);
    vec3 eye = camera->lens.orthographic ? vec3_add_scaled(light, camera->forward, -depth)
                                         : camera->position;
    bool is_blocked = false;
    list_fail(walk->list, scene_blocks_light(walk->scene, eye, light, &is_blocked));
    return is_blocked ? 0 : 1;
}

static w3dr_occlusion occlusion_of(const w3dr_dazzle_options *options,
                                   const struct draw_list *list) {
    /* A billboard is hidden by the depth test, pixel by pixel. */
    if (options->handler || list->pass->dazzles.style == W3DR_DAZZLE_BILLBOARD)
        return W3DR_OCCLUSION_NONE;
    w3dr_occlusion occlusion = options->occlusion;
    if (occlusion == W3DR_OCCLUSION_DEFAULT)
        occlusion =
            list->settings.look == W3DR_LOOK_CLASSIC ? W3DR_OCCLUSION_RAY : W3DR_OCCLUSION_DEPTH;
    return occlusion == W3DR_OCCLUSION_DEPTH && !list->pass->can_read_depth ? W3DR_OCCLUSION_RAY
                                                                            : occlusion;
}

static bool shows_dazzles(const w3dr_scene *scene) {
    return !scene->dazzle_options.disabled && handles_count(&scene->objects.dazzle_handles) > 0;
}

static void submit_dazzle_options(const w3dr_scene *scene, struct draw_list *list) {
    list->pass->dazzles.style = scene->dazzle_options.style;
    list->pass->dazzles.tests_depth =
        occlusion_of(&scene->dazzle_options, list) == W3DR_OCCLUSION_DEPTH;
}

static void want_dazzles(struct walk *walk) {
    w3dr_scene *scene = walk->scene;
    struct draw_list *list = walk->list;
    const w3dr_dazzle_options *options = &scene->dazzle_options;
    w3dr_occlusion occlusion = occlusion_of(options, list);
    bool has_blockers = false;
    if (occlusion == W3DR_OCCLUSION_RAY ||
        (occlusion == W3DR_OCCLUSION_DEPTH && !list->pass->dazzles.tests_depth))
        list_fail(list, scene_find_blockers(scene, &has_blockers));
    walk->owner = (struct dazzle_owner){next_dazzle_state,
                                        options->handler ? ask_handler
                                        : has_blockers   ? cast_ray
                                                         : NULL,
                                        walk};
    const struct dazzle_types *types = dazzle_types_get(scene->assets);
    if (list_check(list, types != NULL) && list_begin_dazzles(list, types))
        walk->contents |= HOLDS_DAZZLES;
}

/* Field by field, since to clear it and copy it would take as long as all the rest. */
static inline void describe(const w3dr_scene *scene, const struct draw_list *list, uint32_t object,
                            struct submission *submission) {
    const struct objects *objects = &scene->objects;
    const struct placement *placement = &objects->placements.items[object];
    const struct object *details = &objects->details.items[object];
    object_posture(scene, object, &submission->posture);
    submission->model = placement->model;
    submission->world = object_world(objects, object);
    submission->scale = placement->flags & OBJECT_SCALED ? transform_scale(&submission->world) : 1;
    submission->bounds = details->bounds;
    submission->hidden = object_hidden_parts(objects, object);
    submission->color = details->color;
    submission->house_color = details->house_color;
    submission->flags = placement->flags & OBJECT_INSTANCE_FLAGS;
    submission->changes = details->changes.items;
    submission->change_count = details->changes.count;
    submission->style = NULL;
    submission->lod = details->lod == W3DR_LOD_AUTO
                          ? list_choose_lod(list, placement->model, &submission->world)
                          : MIN((uint32_t)details->lod, placement->model->lod_count - 1);
}

static void submit(struct walk *walk, uint32_t object, const struct submission *submission) {
    const struct placement *placement = &walk->scene->objects.placements.items[object];
    uint32_t contents = walk->scene->objects.contents.items[object] & walk->contents;
    if (contents & HOLDS_MESHES && placement->flags & (OBJECT_HAS_STEEP_SHADOW | OBJECT_STYLED) &&
        (placement->flags & OBJECT_STYLED || walk->list->pass->shadows))
        walk->scene->extension->submit_meshes(walk->scene, walk->list, object, submission);
    else if (contents & HOLDS_MESHES)
        list_add_instance(walk->list, submission);
    if (!(contents & HOLDS_DAZZLES))
        return;
    if (placement->model->dazzle_types_serial != walk->list->dazzles.types->serial)
        list_fail(walk->list, model_find_dazzle_types(walk->scene->assets, placement->model));
    walk->object = object;
    walk->next_dazzle = placement->first_dazzle;
    if (walk->list->failure == W3DR_OK)
        list_add_model_dazzles(walk->list, submission, &walk->owner);
}

/* Few enough to be in view together as a rule, and enough to share the cost of finding that out. */
enum { SWARM_SIZE = 64 };

/* Of these objects, takes the first few that are lone dazzles and neither blink nor have a beam or
 * a tint, from their placements alone. Gives how many. */
static uint32_t submit_swarm(struct draw_list *list, const struct placement *first, uint32_t most) {
    struct dazzle_queue *queue = &list->dazzles;
    if (!LIST_ROOM(list, &queue->queued, most))
        return 0;
    const uint64_t serial = queue->types->serial;
    const float *reaches = queue->plain_reaches.items;
    uint32_t *counts = queue->counts.items + list->pass->dazzles.first_count;
    struct queued_dazzle *next = queue->queued.items + queue->queued.count;
    box bounds = BOX_EMPTY;
    float reach = FLT_MAX;
    const struct placement *placement = first;
    for (; placement < first + most; placement++) {
        prefetch_beyond(placement);
        prefetch_beyond(next);
        const struct model *model = placement->model;
        if (!model || placement->flags || model->class_id != W3DR_CLASS_DAZZLE ||
            model->dazzle_types_serial != serial || !(reaches[model->parts->dazzle_type] > 0))
            break;
        uint32_t type = model->parts->dazzle_type;
        vec3 position = placement->position;
        bounds = box_union((box){position, position}, bounds);
        reach = min_float(reach, reaches[type]);
        *next++ = (struct queued_dazzle){position.x, position.y, position.z, placement->afterglow,
                                         plain_identity(type, counts[type]++)};
    }
    uint32_t count = (uint32_t)(placement - first);
    list_add_swarm(list, &(struct swarm){count, bounds, reach});
    return count;
}

/* Gives the first object from this one on that belongs to no swarm. */
static uint32_t submit_swarms(const struct walk *walk, uint32_t object) {
    const struct objects *objects = &walk->scene->objects;
    if (walk->owner.visibility || walk->list->pass->camera.lens.orthographic)
        return object;
    uint32_t end = objects->placements.count;
    for (uint32_t taken = SWARM_SIZE; taken == SWARM_SIZE && object < end; object += taken)
        taken = submit_swarm(walk->list, objects->placements.items + object,
                             MIN(end - object, SWARM_SIZE));
    return object;
}

static w3dr_lighting lighting_in_fog(const struct pass_lights *lights, float share) {
    w3dr_lighting lighting = lighting_of_pass(lights, false);
    lighting.ambient = color_of_vec3(vec3_scale(vec3_of_color(lighting.ambient), share));
    for (w3dr_instance_light *light = lighting.lights;
         light < lighting.lights + lighting.light_count; light++)
        light->color = color_of_vec3(vec3_scale(vec3_of_color(light->color), share));
    return lighting;
}

static void submit_remembered(const struct walk *walk, uint32_t object,
                              struct submission *submission, uint64_t seen_until) {
    const struct playback *playbacks = walk->scene->objects.details.items[object].playbacks;
    for (int i = 0; i < 2; i++)
        posture_set_frame(&submission->posture, i,
                          playback_frame(&playbacks[i], MAX(seen_until, playbacks[i].start_time)),
                          playbacks[i].whole_frames);
    w3dr_lighting lighting =
        lighting_in_fog(&walk->list->pass->lights, walk->scene->shroud.light_in_fog);
    struct instance_style style = {&(w3dr_instance_style){&lighting, .no_shadow = true}};
    submission_set_style(walk->list, submission, &style);
    if (walk->scene->objects.contents.items[object] & walk->contents & HOLDS_MESHES)
        list_add_instance(walk->list, submission);
}

static void submit_under_shroud(struct walk *walk, uint32_t object) {
    uint64_t seen_until;
    enum sight sight = shroud_sight(walk->scene, object, &seen_until);
    if (sight == SIGHT_NONE)
        return;
    struct submission submission;
    describe(walk->scene, walk->list, object, &submission);
    submission.flags &= ~(uint32_t)INSTANCE_SHROUDED;
    submission.flags |= sight == SIGHT_PARTLY ? INSTANCE_SHROUDED : 0;
    if (sight == SIGHT_REMEMBERED)
        submit_remembered(walk, object, &submission, seen_until);
    else
        submit(walk, object, &submission);
}

/* Objects lie too far apart for the processor to fetch what `describe` reads of them by itself. An
 * object's controls are asked for later, once their address has come. */
static void prefetch_after(const struct objects *objects, uint32_t object) {
    enum { DETAILS_AHEAD = 12, CONTROLS_AHEAD = 6 };
    if (object + DETAILS_AHEAD >= objects->placements.count)
        return;
    const struct object *details = &objects->details.items[object];
    prefetch_bytes(&details[DETAILS_AHEAD], offsetof(struct object, changed_names));
    if (objects->placements.items[object + CONTROLS_AHEAD].flags & OBJECT_POSED)
        prefetch_bytes(details[CONTROLS_AHEAD].controls.items, sizeof(w3dr_bone_control));
}

static void submit_objects(struct walk *walk) {
    const struct objects *objects = &walk->scene->objects;
    uint32_t end = objects->placements.count;
    for (uint32_t i = 0; walk->contents && (i = objects_next(objects, i, walk->contents)) < end;
         i++) {
        if (objects->contents.items[i] == HOLDS_DAZZLES)
            i = submit_swarms(walk, i);
        if (i == end || !placement_shows(&objects->placements.items[i]))
            continue;
        prefetch_after(objects, i);
        if (walk->scene->shroud.drawn.texture) {
            submit_under_shroud(walk, i);
            continue;
        }
        struct submission submission;
        describe(walk->scene, walk->list, i, &submission);
        submit(walk, i, &submission);
    }
}

/* Particles outlast the hiding of their object. */
static void submit_effects(w3dr_scene *scene, struct draw_list *list) {
    for (uint32_t i = 0; scene->effects && i < scene->effects->by_object.count; i++)
        if (scene->effects->by_object.items[i].count > 0 && object_is_in_sight(scene, i)) {
            struct submission submission;
            describe(scene, list, i, &submission);
            effects_submit(scene, list, i, &submission);
        }
}

static void submit_environment(const w3dr_scene *scene, struct draw_list *list) {
    struct pass *pass = list->pass;
    pass->time = scene->time;
    pass->clock = scene->serial;
    pass->seed = scene->seed;
    pass->fog = (struct fog){scene->fog_color, scene->fog_start, scene->fog_end};
    if (scene->shroud.drawn.texture)
        pass->shroud = scene->shroud.drawn;
    pass->has_markers = scene->has_markers;
    pass->marker_brightness = scene->marker_brightness;
    pass->lights.ambient = scene->ambient;
    lights_submit(&scene->lights, list, scene->time);
}

void scene_submit(w3dr_scene *scene, struct draw_list *list, uint32_t contents) {
    struct walk walk = {scene, list, contents & W3DR_SCENE_OBJECTS ? HOLDS_MESHES : 0};
    if (contents & W3DR_SCENE_ENVIRONMENT)
        submit_environment(scene, list);
    if (contents & W3DR_SCENE_GROUND && scene->extension)
        scene->extension->submit_ground(scene, list);
    if (contents & W3DR_SCENE_DAZZLES && shows_dazzles(scene)) {
        submit_dazzle_options(scene, list);
        want_dazzles(&walk);
    }
    submit_objects(&walk);
    for (uint32_t i = 0; i < scene->shroud.frozen_copies.count; i++)
        submit_under_shroud(&walk, scene->shroud.frozen_copies.items[i].index);
    if (contents & W3DR_SCENE_OBJECTS)
        submit_effects(scene, list);
    if (contents & W3DR_SCENE_PARTICLES && scene->extension)
        scene->extension->submit_particles(scene, list);
}

void object_submit(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                   const struct instance_style *style) {
    const struct placement *placement = &scene->objects.placements.items[object];
    struct walk walk = {scene, list, HOLDS_MESHES};
    struct submission submission;
    describe(scene, list, object, &submission);
    if (style)
        submission_set_style(list, &submission, style);
    if (placement->model->dazzle_count > 0 && shows_dazzles(scene) &&
        !(style && style->given->no_dazzles))
        want_dazzles(&walk);
    walk.owner.fade = style ? style->given->fade : 0;
    if (placement_shows(placement))
        submit(&walk, object, &submission);
    if (placement->model->has_effects)
        effects_submit(scene, list, object, &submission);
}
