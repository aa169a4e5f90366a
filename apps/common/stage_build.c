/* From a scene file to a scene. */
#include "common/stage.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/names.h"

#include <string.h>

enum { DEFAULT_WIDTH = 1024, DEFAULT_HEIGHT = 768 };

transform stage_place(const struct stage *stage, const struct location *location) {
    bool by_matrix = is_given(location->transform.m[0][0]);
    vec3 start = by_matrix ? transform_origin(&location->transform) : location->position;
    vec3 at =
        vec3_add_scaled(start, location->velocity, (float)w3dr_scene_time(stage->scene) / 1000);
    if (!is_given(start.z))
        at.z = w3dr_ground_height(stage->scene, at.x, at.y);
    transform place = by_matrix ? location->transform : w3dr_transform_at(at, location->yaw_deg);
    place.m[0][3] = at.x;
    place.m[1][3] = at.y;
    place.m[2][3] = at.z;
    return place;
}

w3dr_result stage_lacks(const struct stage *stage, const char *list, uint32_t index,
                        const char *field) {
    return report(&stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                  "%s[%u] needs a '%s'", list, (unsigned)index, field);
}

transform stage_place_actor(const struct stage *stage, const struct actor *actor) {
    transform place = stage_place(stage, actor->location);
    return transform_multiply(&place, &actor->made_with);
}

static w3dr_result add_actor(struct stage *stage, struct actor actor) {
    w3dr_object_info info = {.transform = TRANSFORM_IDENTITY};
    if (actor.entry && actor.entry->template_name)
        TRY(w3dr_object_get_info(stage->scene, actor.object, &info));
    actor.made_with = info.transform;
    transform place = stage_place_actor(stage, &actor);
    TRY(w3dr_object_set_transform(stage->scene, actor.object, &place));
    return array_push(&stage->workspace->host, &stage->actors, actor) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

/* A model or an animation may be given as its file. */
static w3dr_result name_from_file(struct stage *stage, const char **name, bool is_model) {
    w3dr_file_info info;
    if (!*name || !name_ends_with(*name, ".w3d"))
        return W3DR_OK;
    TRY(w3dr_assets_load(stage->workspace->assets, *name, &info));
    if (!(is_model ? info.model : info.animation))
        return report(&stage->workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(*name),
                      "it holds no %s", is_model ? "model" : "animation");
    *name = ARENA_STRING(&stage->file.arena, is_model ? info.model : info.animation);
    return *name ? W3DR_OK : W3DR_ERROR_MEMORY;
}

/* One that is given orders may show nothing until they come. One that was asked for alone is
 * itself, unless it is only a choice among its variations. */
static w3dr_result create_unit(struct stage *stage, const struct object_entry *entry,
                               w3dr_object *object) {
    if (!is_ordered_about(entry) && !stage->file.is_lone)
        return w3dr_object_create_from_template(stage->scene, entry->template_name, object);
    char conditions[CONDITIONS_SIZE];
    w3dr_template_info info = {.model = ""};
    const struct action_entry *start = &entry->start;
    TRY(join_conditions(
        &stage->workspace->host,
        start->from_conditions.count > 0 ? start->from_conditions : start->conditions, conditions));
    if (stage->file.is_lone)
        w3dr_assets_get_template(stage->workspace->assets, entry->template_name, &info);
    return w3dr_unit_create(
        stage->scene, &(w3dr_unit_desc){entry->template_name, conditions, *info.model != '\0'},
        object);
}

static w3dr_result create_object(struct stage *stage, const struct object_entry *entry) {
    w3dr_object object;
    TRY(entry->model ? w3dr_object_create(stage->scene, entry->model, &object)
                     : create_unit(stage, entry, &object));
    struct actor actor = {object, &entry->location, entry};
    TRY(add_actor(stage, actor));
    return stage_switch_parts(stage, &actor, true);
}

static w3dr_result add_object(struct stage *stage, struct object_entry *entry) {
    w3dr_scene *scene = stage->scene;
    TRY(name_from_file(stage, &entry->model, true));
    TRY(name_from_file(stage, &entry->animation, false));
    TRY(create_object(stage, entry));
    w3dr_object object = stage->actors.items[stage->actors.count - 1].object;
    TRY(stage_find_animation(stage, object, entry));
    w3dr_object_set_lod(scene, object, entry->lod);
    w3dr_object_set_color(scene, object, entry->color);
    w3dr_object_set_opacity(scene, object, entry->opacity);
    w3dr_object_set_house_color(scene, object, entry->house_color);
    return entry->tracks ? w3dr_object_set_tracks(scene, object, entry->tracks) : W3DR_OK;
}

static w3dr_result add_dazzle(struct stage *stage, const struct dazzle_entry *entry) {
    const w3dr_dazzle_tint *tint = &entry->tint;
    const vec3 white = {1, 1, 1};
    w3dr_object object;
    TRY(w3dr_dazzle_create(stage->scene, entry->type, &object));
    if (vec3_distance(vec3_of_color(tint->glare), white) != 0 ||
        vec3_distance(vec3_of_color(tint->halo), white) != 0 || tint->scale != 1 ||
        tint->lensflare != 1)
        TRY(w3dr_dazzle_set_tint(stage->scene, object, NULL, tint));
    return add_actor(stage, (struct actor){object, &entry->location});
}

bool stage_should_play(const struct stage *stage, w3dr_definition_kind kind, const char *name) {
    const struct scene_file *file = &stage->file;
    uint32_t things = file->objects.count + file->dazzles.count + file->particle_systems.count +
                      file->fx_lists.count + file->lasers.count + (file->map != NULL);
    if (things == 1 || w3dr_scene_find_definition(stage->scene, kind, name) != W3DR_ERROR_NOT_FOUND)
        return true;
    const struct name_kind_info *info = &name_kinds[NAME_OBJECT];
    while (info->defines != kind)
        info++;
    report(&stage->workspace->host, DIAGNOSTIC_MISSING_DEFINITION, IN_FILE(stage->name),
           "no file of the asset path defines the %s '%s', so it is left out; letter case counts",
           info->noun, name);
    return false;
}

static w3dr_result add_effects(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    for (uint32_t i = 0; i < file->particle_systems.count; i++) {
        const struct particle_system_entry *entry =
            (const struct particle_system_entry *)file->particle_systems.items + i;
        transform place = stage_place(stage, &entry->location);
        if (!entry->name)
            return stage_lacks(stage, "particle_systems", i, "name");
        if (stage_should_play(stage, W3DR_DEFINES_PARTICLE_SYSTEM, entry->name))
            TRY(w3dr_particle_system_create(stage->scene, entry->name, &place, NULL));
    }
    for (uint32_t i = 0; i < file->lasers.count; i++) {
        const struct laser_entry *entry = (const struct laser_entry *)file->lasers.items + i;
        const char *lacking = !entry->template_name       ? "template"
                              : !is_given(entry->start.x) ? "start"
                              : !is_given(entry->end.x)   ? "end"
                                                          : NULL;
        if (lacking)
            return stage_lacks(stage, "lasers", i, lacking);
        if (stage_should_play(stage, W3DR_DEFINES_OBJECT, entry->template_name))
            TRY(w3dr_laser_create(stage->scene, entry->template_name, entry->start, entry->end,
                                  NULL));
    }
    return stage_schedule(stage);
}

static w3dr_result add_things(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    for (uint32_t i = 0; i < file->objects.count; i++) {
        struct object_entry *entry = (struct object_entry *)file->objects.items + i;
        TRY(entry->model || entry->template_name ? add_object(stage, entry)
                                                 : stage_lacks(stage, "objects", i, "model"));
    }
    for (uint32_t i = 0; i < file->dazzles.count; i++)
        TRY(add_dazzle(stage, (const struct dazzle_entry *)file->dazzles.items + i));
    if (file->is_lone && stage->actors.count > 0 && stage->actors.items->entry->template_name)
        TRY(stage_direct_unit(stage));
    TRY(add_effects(stage));
    for (uint32_t i = 0; i < file->scorch_marks.count; i++) {
        const struct scorch_entry *mark = (const struct scorch_entry *)file->scorch_marks.items + i;
        TRY(w3dr_map_add_scorch(stage->scene, mark->position.x, mark->position.y, mark->radius,
                                mark->type));
    }
    return W3DR_OK;
}

static w3dr_result add_lights(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    const struct list lists[] = {file->directional_lights, file->point_lights};
    for (size_t l = 0; l < COUNT_OF(lists); l++)
        for (uint32_t i = 0; i < lists[l].count; i++)
            TRY(w3dr_light_create(stage->scene, (const w3dr_light_desc *)lists[l].items + i, NULL));
    for (uint32_t i = 0; i < file->file_lights.count; i++) {
        const struct file_light_entry *entry =
            (const struct file_light_entry *)file->file_lights.items + i;
        transform place = stage_place(stage, &entry->location);
        w3dr_light_desc light;
        TRY(entry->file ? w3dr_light_from_file(stage->workspace->assets, entry->file, entry->index,
                                               &place, &light)
                        : stage_lacks(stage, "file_lights", i, "file"));
        TRY(w3dr_light_create(stage->scene, &light, NULL));
    }
    if (is_given(file->ambient.r))
        w3dr_scene_set_ambient(stage->scene, file->ambient);
    if (is_given(file->ambient.r) || file->map || file->directional_lights.count > 0 ||
        file->point_lights.count > 0 || file->file_lights.count > 0)
        return W3DR_OK;
    w3dr_scene_set_ambient(stage->scene, (w3dr_color){0.40F, 0.41F, 0.44F});
    for (int i = 0; i < STUDIO_LIGHTS; i++)
        TRY(w3dr_light_create(stage->scene, &(w3dr_light_desc){0}, &stage->studio_lights[i]));
    return W3DR_OK;
}

static void describe_frame(struct stage *stage) {
    struct scene_file *file = &stage->file;
    if (file->size[0] == 0 && file->size[1] == 0) {
        file->size[0] = DEFAULT_WIDTH;
        file->size[1] = DEFAULT_HEIGHT;
    }
    if (!is_given(file->background.r))
        file->background =
            file->ground ? (w3dr_color){0.60F, 0.62F, 0.66F} : (w3dr_color){0.17F, 0.19F, 0.23F};
    w3dr_scene_set_background(stage->scene, file->background);
    if (file->fog.start > 0 && !(file->fog.end > file->fog.start))
        report(&stage->workspace->host, DIAGNOSTIC_BAD_NUMBER, IN_FILE(stage->name),
               "fog.end must be beyond fog.start, so there is no fog");
    w3dr_scene_set_fog(stage->scene, file->fog.color, file->fog.start, file->fog.end);
    stage->frame =
        (w3dr_frame_desc){.scene = stage->scene,
                          .look = file->look,
                          .filter = file->filter,
                          .msaa = file->msaa,
                          .shadows = file->ground && !file->shadows ? W3DR_ON : file->shadows,
                          .d3d8_pixel_centers = file->pixel_centers,
                          .transparent = file->transparent,
                          .floor = file->ground && !file->map,
                          .wireframe = file->wireframe};
}

static w3dr_result make_scene(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    w3dr_assets *assets = stage->workspace->assets;
    TRY(w3dr_scene_create(assets, &(w3dr_scene_desc){file->seed, file->step_ms}, &stage->scene));
    describe_frame(stage);
    TRY(w3dr_scene_set_dazzle_options(
        stage->scene,
        &(w3dr_dazzle_options){!file->draw_dazzles, file->dazzle_style, file->dazzle_occlusion}));
    if (file->map)
        TRY(w3dr_scene_set_map(stage->scene,
                               &(w3dr_map_desc){file->map, file->time_of_day, file->layers}));
    TRY(add_lights(stage));
    TRY(add_things(stage));
    return stage_add_game_frame(stage);
}

static w3dr_result build(struct stage *stage) {
    struct scene_file *file = &stage->file;
    w3dr_assets *assets = stage->workspace->assets;
    TRY(scene_file_override(file, stage->workspace->arguments));
    if (file->dazzle_ini)
        TRY(w3dr_assets_load_dazzles(assets, file->dazzle_ini));
    for (uint32_t i = 0; i < file->load.count; i++)
        TRY(w3dr_assets_load(assets, ((const char **)file->load.items)[i], NULL));
    TRY(make_scene(stage));
    TRY(stage->unit.object.generation ? stage_preview_unit(stage) : stage_preview_effects(stage));
    w3dr_box bounds;
    stage->chose_time = file->time_ms == NO_TIME;
    if (stage->chose_time)
        file->time_ms =
            file->is_lone || !w3dr_scene_bounds(stage->scene, &bounds) ? stage->effects.best_ms : 0;
    return W3DR_OK;
}

w3dr_result stage_rebuild(struct stage *stage) {
    struct stage spare = *stage;
    stage->scene = NULL;
    memset(&stage->actors, 0, sizeof stage->actors);
    memset(&stage->cues, 0, sizeof stage->cues);
    stage->next_cue = 0;
    w3dr_result result = make_scene(stage);
    spare.file = stage->file;
    stage->frame = spare.frame;
    stage->frame.scene = stage->scene;
    if (result != W3DR_OK) {
        struct stage failed = *stage;
        *stage = spare;
        spare = failed;
    }
    spare.file.arena = (struct arena){stage->file.arena.host};
    stage_close(&spare);
    return result;
}

w3dr_result stage_build_trial(const struct stage *stage, struct stage *trial) {
    const struct scene_file *file = &stage->file;
    *trial = (struct stage){.workspace = stage->workspace, .file = *file, .name = stage->name};
    trial->file.arena = (struct arena){file->arena.host};
    trial->file.water_pushes.count = 0; /* it has no map */
    TRY(w3dr_scene_create(stage->workspace->assets, &(w3dr_scene_desc){file->seed, file->step_ms},
                          &trial->scene));
    for (uint32_t i = 0; i < file->objects.count; i++)
        TRY(create_object(trial, (const struct object_entry *)file->objects.items + i));
    return add_effects(trial);
}

w3dr_result stage_build(struct workspace *workspace, const char *name, struct scene_file *file,
                        struct stage *stage) {
    *stage = (struct stage){workspace, *file};
    stage->name = ARENA_STRING(&stage->file.arena, name);
    w3dr_result result = stage->name ? build(stage) : W3DR_ERROR_MEMORY;
    if (result != W3DR_OK)
        stage_close(stage);
    /* The options were checked before, so a value that the library refuses came from the file. */
    return result == W3DR_ERROR_ARGUMENT ? W3DR_ERROR_BAD_FILE : result;
}
