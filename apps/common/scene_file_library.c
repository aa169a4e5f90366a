/* The public face of a stage: a workspace whose command line is only --assets. */
#include <w3dr/scene_file.h>

#include "base/diagnostic.h"
#include "common/options.h"
#include "common/stage.h"

struct w3dr_scene_file {
    struct host host;
    struct arena arena;
    struct arguments arguments;
    struct workspace workspace;
    struct stage stage;
};

static w3dr_result open_stage(w3dr_scene_file *file, const char *path,
                              const w3dr_scene_file_desc *desc) {
    static const struct option_group *const options[] = {DRAWING_OPTIONS, NULL};
    char **words = ARENA_NEW(&file->arena, char *, (size_t)desc->asset_count * 2 + 1);
    const char *kept_path = ARENA_STRING(&file->arena, path);
    if (!words || !kept_path)
        return W3DR_ERROR_MEMORY;
    int count = 0;
    for (uint32_t i = 0; i < desc->asset_count; i++) {
        if (!desc->assets || !desc->assets[i])
            return bad_argument(&file->host, "a path of the assets is missing");
        if (!(words[count++] = ARENA_STRING(&file->arena, "--assets")) ||
            !(words[count++] = ARENA_STRING(&file->arena, desc->assets[i])))
            return W3DR_ERROR_MEMORY;
    }
    TRY(arguments_parse(&file->host, count, words, options, &file->arguments));
    TRY(workspace_open(&desc->host, &file->arguments, &file->workspace));
    return stage_open(&file->workspace, kept_path, &file->stage);
}

w3dr_result w3dr_scene_file_open(const char *path, const w3dr_scene_file_desc *desc,
                                 w3dr_scene_file **file) {
    static const w3dr_scene_file_desc defaults;
    desc = desc ? desc : &defaults;
    struct host host = host_with_defaults(&desc->host);
    TRY(CHECK_RESERVED(&host, desc));
    if (!path || !file)
        return bad_argument(&host, "a scene file needs a path, and a place for the result");
    *file = ALLOCATE(&host, w3dr_scene_file, 1);
    if (!*file)
        return W3DR_ERROR_MEMORY;
    (*file)->host = host;
    (*file)->arena.host = &(*file)->host;
    w3dr_result result = open_stage(*file, path, desc);
    if (result != W3DR_OK) {
        w3dr_scene_file_close(*file);
        *file = NULL;
    }
    return result;
}

void w3dr_scene_file_close(w3dr_scene_file *file) {
    if (!file)
        return;
    struct host host = file->host;
    stage_close(&file->stage);
    workspace_close(&file->workspace);
    arguments_free(&host, &file->arguments);
    arena_free(&file->arena);
    memory_free(&host, file);
}

w3dr_result w3dr_scene_file_get_info(w3dr_scene_file *file, w3dr_scene_file_info *info) {
    if (!file || !info)
        return W3DR_ERROR_ARGUMENT;
    *info = (w3dr_scene_file_info){file->workspace.assets, &file->stage.frame,
                                   file->stage.file.size[0], file->stage.file.size[1]};
    return W3DR_OK;
}

w3dr_result w3dr_scene_file_settle(w3dr_scene_file *file, w3dr_view *view) {
    return file ? stage_settle(&file->stage, view) : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_scene_file_advance(w3dr_scene_file *file, uint32_t milliseconds) {
    return file ? stage_advance(&file->stage, milliseconds) : W3DR_ERROR_ARGUMENT;
}
