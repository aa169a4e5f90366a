/* From any input to a scene file. */
#include "common/stage.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "common/names.h"
#include "common/options.h"
#include "common/scene_paths.h"

/* Where a beam or a tracer that is shown alone begins and ends. */
#define BEAM_START ((vec3){0, 0, 10})
#define BEAM_END ((vec3){0, 100, 10})
#define TRACER_SPEED 300.0F

static w3dr_result open_scene(struct workspace *workspace, const char *input, struct stage *stage) {
    uint8_t *bytes;
    size_t size;
    struct scene_file file;
    TRY(disk_read(&workspace->host, input, &bytes, &size));
    w3dr_result result = scene_file_parse(&workspace->host, input, bytes, size, &file);
    memory_free(&workspace->host, bytes);
    TRY(result);
    if (!file.layers) /* a scene shows what its author saw, with no stand-ins unasked */
        file.layers = W3DR_LAYER_STAND_INS - 1;
    result = scene_paths_mount(workspace, input, &file);
    if (result == W3DR_OK)
        return stage_build(workspace, input, &file, stage);
    scene_file_free(&file);
    return result;
}

static w3dr_result list_one(struct scene_file *file, struct list *list, const void *entry,
                            size_t size) {
    *list = (struct list){arena_copy(&file->arena, entry, 1, size), 1};
    return list->items ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result list_named(const struct workspace *workspace, struct named named,
                              struct scene_file *file) {
    const char *name = ARENA_STRING(&file->arena, named.name);
    const char *order = first_order(workspace->arguments);
    if (!name)
        return W3DR_ERROR_MEMORY;
    if (order && named.kind != NAME_OBJECT)
        return report(&workspace->host, DIAGNOSTIC_WRONG_FORMAT, NOWHERE,
                      "%s is for a unit, and '%s' is a%s %s; give the name of an Object block",
                      order, name, named.kind == NAME_FX_LIST ? "n" : "",
                      name_kinds[named.kind].noun);
    if (named.kind == NAME_PARTICLE_SYSTEM) {
        struct particle_system_entry entry = default_particle_system;
        entry.name = name;
        return list_one(file, &file->particle_systems, &entry, sizeof entry);
    }
    if (named.kind == NAME_FX_LIST) {
        struct fx_list_entry entry = {default_fx_list.location, name, .target = BEAM_END,
                                      .speed = TRACER_SPEED};
        return list_one(file, &file->fx_lists, &entry, sizeof entry);
    }
    w3dr_template_info info = {0};
    if (named.kind == NAME_OBJECT)
        TRY(w3dr_assets_get_template(workspace->assets, name, &info));
    if (info.class_id == W3DR_TEMPLATE_LASER) {
        struct laser_entry entry = {name, BEAM_START, BEAM_END};
        return list_one(file, &file->lasers, &entry, sizeof entry);
    }
    struct object_entry entry = default_object;
    *(named.kind == NAME_OBJECT ? &entry.template_name : &entry.model) = name;
    return list_one(file, &file->objects, &entry, sizeof entry);
}

/* `animation` is the one in a model's file, or NULL. */
static w3dr_result open_lone(struct workspace *workspace, const char *input, struct named named,
                             const char *animation, struct stage *stage) {
    struct scene_file file = scene_file_default(&workspace->host);
    file.is_lone = true;
    w3dr_result result = list_named(workspace, named, &file);
    if (result != W3DR_OK) {
        scene_file_free(&file);
        return result;
    }
    TRY(stage_build(workspace, input, &file, stage));
    if (named.kind == NAME_MODEL)
        result = stage_find_own_animation(stage, animation);
    if (result != W3DR_OK)
        stage_close(stage);
    return result;
}

static w3dr_result open_w3d(struct workspace *workspace, const char *name, bool maybe_empty,
                            struct stage *stage) {
    w3dr_file_info info;
    TRY(w3dr_assets_load(workspace->assets, name, &info));
    if (!info.model && maybe_empty)
        return W3DR_ERROR_NOT_FOUND;
    if (!info.model)
        return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
                      "there is no model in it to draw, only %s",
                      info.animation   ? "an animation; give it to --animation, with its model"
                      : info.hierarchy ? "a skeleton; open a model that uses it"
                                       : "lights or other data");
    return open_lone(workspace, name, (struct named){NAME_MODEL, info.model}, info.animation,
                     stage);
}

static w3dr_result open_map(struct workspace *workspace, const char *name, struct stage *stage) {
    struct scene_file file = scene_file_default(&workspace->host);
    file.time_ms = SETTLING_MS;
    file.map = ARENA_STRING(&file.arena, name);
    return file.map ? stage_build(workspace, name, &file, stage) : W3DR_ERROR_MEMORY;
}

w3dr_result stage_open_member(struct workspace *workspace, const char *name, bool maybe_empty,
                              struct stage *stage) {
    *stage = (struct stage){0};
    /* To read a mod's INI files again for each of its blocks would take longer than to draw them.
     */
    TRY(name_split(name).kind ? w3dr_assets_trim(workspace->assets)
                              : w3dr_assets_unload(workspace->assets));
    TRY(w3dr_assets_focus(workspace->assets, name));
    enum input_kind kind = input_kind_of_name(name);
    if (kind == INPUT_MAP)
        return open_map(workspace, name, stage);
    if (kind == INPUT_W3D)
        return open_w3d(workspace, name, maybe_empty, stage);
    if (kind != INPUT_UNKNOWN || (path_base_name(name) != name && !name_split(name).kind))
        return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
                      "there is no such file");
    struct named named;
    TRY(name_resolve(workspace, name, &named));
    TRY(open_lone(workspace, name, named, NULL, stage));
    /* A unit whose model is missing can still fire and die, but that is no picture of it. */
    box shown = stage->unit.object.generation ? stage->unit.body : stage->effects.reach;
    if (!maybe_empty || named.kind == NAME_MODEL || sphere_around_box(shown).radius > 0)
        return W3DR_OK;
    stage_close(stage);
    return W3DR_ERROR_NOT_FOUND;
}

w3dr_result stage_open(struct workspace *workspace, const char *input, struct stage *stage) {
    *stage = (struct stage){0};
    enum input_kind kind = input_kind_of(input);
    if (kind == INPUT_SCENE)
        return open_scene(workspace, input, stage);
    if (kind == INPUT_INI || kind == INPUT_TEXTURE || kind == INPUT_UNKNOWN)
        return report(&workspace->host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(input),
                      "only a .w3d, a .map, a scene .json, an archive or a folder can be drawn");
    if (kind == INPUT_NAME && !arguments_find(workspace->arguments, "--assets") &&
        !*workspace->games)
        return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input),
                      "%sto look it up in a game or a mod, add --assets FOLDER",
                      name_split(input).kind ? "" : "there is no such file; ");
    TRY(workspace_mount(workspace, input, NULL, 0));
    if (kind != INPUT_ARCHIVE && kind != INPUT_FOLDER)
        return stage_open_member(workspace, input, false, stage);
    struct scene_file empty = scene_file_default(&workspace->host);
    return stage_build(workspace, input, &empty, stage);
}

void stage_close(struct stage *stage) {
    if (stage->workspace) {
        w3dr_scene_destroy(stage->scene);
        array_free(&stage->workspace->host, &stage->actors);
        array_free(&stage->workspace->host, &stage->cues);
        scene_file_free(&stage->file);
    }
    *stage = (struct stage){0};
}
