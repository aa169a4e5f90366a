/* Which animations fit a model. A file's name does not say, so every file is read once. */
#include "assets/library.h"
#include "assets/model.h"
#include "base/diagnostic.h"
#include "base/text.h"

#include <string.h>

struct survey {
    w3dr_assets *assets;
    bool out_of_memory;
};

static bool note_animation(w3dr_assets *assets, const char *animation, const char *file) {
    struct w3d_library *library = assets->library;
    if (table_find(&library->animation_files, animation))
        return true;
    const char *name = ARENA_STRING(&library->listing, animation);
    char *home = ARENA_STRING(&library->listing, file);
    return name && home && array_push(&assets->host, &library->animation_names, name) &&
           table_set(&assets->host, &library->animation_files, name, home);
}

static void note_file(struct survey *survey, const struct w3d_file *parsed, const char *name) {
    for (uint32_t i = 0; i < parsed->animation_count; i++)
        survey->out_of_memory |= !note_animation(survey->assets, parsed->animations[i].name, name);
}

static void survey_file(void *user, const char *name) {
    struct survey *survey = user;
    struct host silent = survey->assets->host;
    silent.report = NULL;
    struct file file;
    struct w3d_file parsed;
    w3dr_result result = search_path_read(survey->assets->search, name, NAMED_BY_FILE, &file);
    if (result == W3DR_OK) {
        result = w3d_parse(&silent, name, file.bytes, file.size, &parsed);
        note_file(survey, &parsed, name);
        w3d_free(&parsed);
        file_free(&silent, &file);
    }
    survey->out_of_memory |= result == W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_assets_list_animations(w3dr_assets *assets, const char *model,
                                        w3dr_name_visitor visit, void *user) {
    TRY(assets_check_name(assets, model));
    if (!visit)
        return bad_argument(&assets->host, "a listing needs a visitor");
    struct model *found;
    TRY(model_require(assets, NULL, model, &found));
    struct w3d_library *library = assets->library;
    struct survey survey = {assets};
    if (!library->animations_listed)
        TRY(search_path_list(assets->search, "", ".w3d", survey_file, &survey));
    for (uint32_t i = 0; i < library->files.count; i++) /* these may lie outside the path */
        note_file(&survey, &library->files.items[i]->contents.parsed,
                  library->files.items[i]->name);
    if (survey.out_of_memory)
        return W3DR_ERROR_MEMORY;
    library->animations_listed = true;

    size_t length = strlen(found->hierarchy);
    for (uint32_t i = 0; i < library->animation_names.count; i++) {
        const char *name = library->animation_names.items[i];
        if (name_starts_with(name, found->hierarchy) && name[length] == '.')
            visit(user, name);
    }
    return W3DR_OK;
}
