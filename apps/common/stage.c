/* From any input to a scene file. */
#include "common/stage.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "common/scene_paths.h"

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

static w3dr_result open_model(struct workspace *workspace, const char *name, const char *model,
                              const char *animation, struct stage *stage) {
    struct scene_file file = scene_file_default(&workspace->host);
    struct object_entry *entry = arena_copy(&file.arena, &default_object, 1, sizeof *entry);
    if (!entry || !(entry->model = ARENA_STRING(&file.arena, model))) {
        scene_file_free(&file);
        return W3DR_ERROR_MEMORY;
    }
    file.objects = (struct list){entry, 1};
    file.is_lone_model = true;
    TRY(stage_build(workspace, name, &file, stage));
    w3dr_result result = stage_find_own_animation(stage, animation);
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
    return open_model(workspace, name, info.model, info.animation, stage);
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
    TRY(w3dr_assets_unload(workspace->assets));
    TRY(w3dr_assets_focus(workspace->assets, name));
    enum input_kind kind = input_kind_of_name(name);
    if (kind == INPUT_MAP)
        return open_map(workspace, name, stage);
    if (kind == INPUT_W3D)
        return open_w3d(workspace, name, maybe_empty, stage);
    if (kind == INPUT_UNKNOWN && path_base_name(name) == name)
        return open_model(workspace, name, name, NULL, stage);
    return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name), "there is no such file");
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
        return report(
            &workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input),
            "there is no such file; to look it up in a game or a mod, add --assets FOLDER");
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
