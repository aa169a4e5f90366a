#include "common/workspace.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "common/scene_file.h"

#include <stdlib.h>
#include <string.h>

enum input_kind input_kind_of_name(const char *name) {
    static const struct {
        const char *extension;
        enum input_kind kind;
    } kinds[] = {{".w3d", INPUT_W3D},     {".map", INPUT_MAP},     {".json", INPUT_SCENE},
                 {".ini", INPUT_INI},     {".dds", INPUT_TEXTURE}, {".tga", INPUT_TEXTURE},
                 {".big", INPUT_ARCHIVE}, {".mix", INPUT_ARCHIVE}, {".dat", INPUT_ARCHIVE},
                 {".dbs", INPUT_ARCHIVE}, {".pkg", INPUT_ARCHIVE}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (name_ends_with(name, kinds[i].extension))
            return kinds[i].kind;
    return INPUT_UNKNOWN;
}

enum input_kind input_kind_of(const char *input) {
    enum disk_kind kind = disk_status(input).kind;
    if (kind == DISK_ABSENT)
        return INPUT_NAME;
    if (kind == DISK_FOLDER)
        return INPUT_FOLDER;
    enum input_kind by_name = input_kind_of_name(input);
    return by_name == INPUT_UNKNOWN && w3dr_archive_format_of(input) ? INPUT_ARCHIVE : by_name;
}

static w3dr_result set_limit(const struct host *host, const char *setting, w3dr_limits *limits) {
#define LIMIT(name)                                                                                \
    { #name "=", &limits->name }
    const struct {
        const char *prefix;
        uint32_t *value;
    } known[] = {LIMIT(file_bytes),  LIMIT(unpacked_bytes), LIMIT(elements),
                 LIMIT(model_parts), LIMIT(texture_side),   LIMIT(picture_side),
                 LIMIT(map_side),    LIMIT(nesting),        LIMIT(particles),
                 LIMIT(advance_ms),  LIMIT(advance_steps),  LIMIT(map_objects)};
#undef LIMIT
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        double value;
        if (name_starts_with(setting, known[i].prefix) &&
            parse_numbers(setting + strlen(known[i].prefix), &value, 1) && value >= 1 &&
            value <= UINT32_MAX) {
            *known[i].value = (uint32_t)value;
            return W3DR_OK;
        }
    }
    return report(host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                  "--limit takes a limit's name and a number, as in texture_side=16384, not '%s'",
                  setting);
}

static w3dr_result choose_backend(const struct workspace *workspace, w3dr_backend *backend) {
    static const char *const names[] = {"default", "vulkan", "d3d11", "null"};
    const char *name = arguments_find(workspace->arguments, "--backend");
    for (*backend = W3DR_BACKEND_DEFAULT; *backend <= W3DR_BACKEND_NULL; ++*backend)
        if (!name || name_equals(name, names[*backend]))
            return W3DR_OK;
    return report(&workspace->host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                  "--backend takes vulkan, d3d11 or null, not '%s'", name);
}

w3dr_result workspace_open(const w3dr_host *host, const struct arguments *arguments,
                           struct workspace *workspace) {
    w3dr_assets_desc desc = {.host = host ? *host : (w3dr_host){0}};
    *workspace = (struct workspace){host_with_defaults(host), arguments};
    uint32_t position = 0;
    for (const char *setting; (setting = arguments_next(arguments, "--limit", &position));)
        TRY(set_limit(&workspace->host, setting, &desc.host.limits));
    workspace->host = host_with_defaults(&desc.host);
    const char *games = getenv("W3DR_ASSETS");
    text_copy(workspace->games, sizeof workspace->games, games ? games : "");

    w3dr_backend backend;
    TRY(choose_backend(workspace, &backend));
    struct object_entry object = default_object;
    struct scene_file trial = scene_file_default(&workspace->host);
    trial.objects = (struct list){&object, 1};
    w3dr_result result = scene_file_override(&trial, arguments);
    scene_file_free(&trial);
    TRY(result);
    return w3dr_assets_create(&desc, &workspace->assets);
}

void workspace_close(struct workspace *workspace) {
    w3dr_assets_destroy(workspace->assets);
    workspace->assets = NULL;
}

struct path_list {
    struct arena arena;
    ARRAY(w3dr_path) paths;
    bool is_incomplete;
};

static void add_path(struct path_list *list, const char *path, w3dr_path_kind kind) {
    list->is_incomplete |=
        !path || !array_push(list->arena.host, &list->paths, (w3dr_path){path, kind});
}

static void add_games(const struct workspace *workspace, struct path_list *list) {
    const char *separator = DISK_SEPARATOR == '/' ? ":" : ";";
    for (const char *at = workspace->games; *(at += strspn(at, separator));) {
        size_t length = strcspn(at, separator);
        size_t quotes = length > 1 && at[0] == '"' && at[length - 1] == '"'; /* cmd keeps them */
        const char *game = arena_text(&list->arena, at + quotes, length - 2 * quotes);
        at += length;
        if (!game || disk_status(game).kind != DISK_ABSENT)
            add_path(list, game, W3DR_PATH_OWN);
        else if (!*workspace->mounted)
            report(&workspace->host, DIAGNOSTIC_SKIPPED_ARCHIVE, IN_FILE(game),
                   "W3DR_ASSETS names it, but there is no such folder or archive");
    }
}

static bool is_folder_of(const char *folder, const char *file) {
    char beside[PATH_SIZE];
    char real[2][DISK_PATH_SIZE];
    snprintf(beside, sizeof beside, "%.*s.", (int)(path_base_name(file) - file), file);
    return disk_full_path(folder, real[0]) && disk_full_path(beside, real[1]) &&
           strcmp(real[0], real[1]) == 0;
}

w3dr_result workspace_mount(struct workspace *workspace, const char *input, const char *const *more,
                            uint32_t more_count) {
    TRY(*workspace->mounted ? w3dr_assets_unload(workspace->assets)
                            : w3dr_assets_reset(workspace->assets));
    enum input_kind kind = input ? input_kind_of(input) : INPUT_NAME;
    bool is_collection = kind == INPUT_ARCHIVE || kind == INPUT_FOLDER;
    struct path_list list = {.arena.host = &workspace->host};
    if (is_collection)
        add_path(&list, input, W3DR_PATH_RECEIVED);
    uint32_t position = 0;
    for (const char *path; (path = arguments_next(workspace->arguments, "--assets", &position));)
        add_path(&list, path, W3DR_PATH_OWN);
    bool looks_around = more_count == 0;
    for (uint32_t i = 0; i < more_count; i++) {
        add_path(&list, more[i], W3DR_PATH_GAME_ONLY);
        looks_around |= kind != INPUT_NAME && is_folder_of(more[i], input);
    }
    if (looks_around && kind != INPUT_NAME)
        add_path(&list, input, W3DR_PATH_SURROUNDINGS);
    add_games(workspace, &list);

    w3dr_result result =
        list.is_incomplete
            ? W3DR_ERROR_MEMORY
            : w3dr_assets_set_paths(workspace->assets, list.paths.items, list.paths.count);
    array_free(&workspace->host, &list.paths);
    arena_free(&list.arena);
    TRY(result);
    /* The files of one folder share their asset path. */
    const char *shared = kind == INPUT_NAME ? "" : input;
    bool is_alone = is_collection || more_count > 0;
    snprintf(workspace->mounted, sizeof workspace->mounted, "%c%.*s",
             kind == INPUT_NAME ? '-'
             : is_alone         ? '='
                                : '+',
             (int)(is_alone ? strlen(shared) : (size_t)(path_base_name(shared) - shared)), shared);
    return W3DR_OK;
}

/* With no messages, since mounting it has given them. Destroy them after a failure too. */
static w3dr_result open_alone(const struct workspace *workspace, const char *input,
                              w3dr_assets **alone) {
    w3dr_assets_desc desc = {.host = host_to_lend(&workspace->host)};
    desc.host.report = NULL;
    TRY(w3dr_assets_create(&desc, alone));
    return w3dr_assets_set_paths(*alone, &(w3dr_path){input, W3DR_PATH_RECEIVED}, 1);
}

static w3dr_result close_alone(const struct workspace *workspace, const char *input,
                               w3dr_assets *alone, w3dr_result result) {
    w3dr_assets_destroy(alone);
    return result == W3DR_OK ? W3DR_OK
                             : report(&workspace->host, DIAGNOSTIC_CANNOT_READ, IN_FILE(input),
                                      "cannot list it: %s", w3dr_result_text(result));
}

w3dr_result workspace_list_members(const struct workspace *workspace, const char *input,
                                   w3dr_name_visitor visit, void *user) {
    w3dr_assets *alone;
    w3dr_result result = open_alone(workspace, input, &alone);
    if (result == W3DR_OK)
        result = w3dr_assets_list(alone, ".w3d", visit, user);
    if (result == W3DR_OK)
        result = w3dr_assets_list(alone, ".map", visit, user);
    return close_alone(workspace, input, alone, result);
}

w3dr_result workspace_list_definitions(const struct workspace *workspace, const char *input,
                                       const w3dr_name_visitor visitors[DEFINITION_LISTS],
                                       void *user) {
    w3dr_assets *alone;
    w3dr_result result = open_alone(workspace, input, &alone);
    for (int kind = 0; kind < DEFINITION_LISTS && result == W3DR_OK; kind++)
        if (visitors[kind])
            result = w3dr_assets_list_definitions(alone, (w3dr_definition_kind)kind, visitors[kind],
                                                  user);
    if (result != W3DR_OK) /* the mounted assets meet the same file, and say what is wrong */
        w3dr_assets_find_definition(workspace->assets, W3DR_DEFINES_OBJECT, "");
    return close_alone(workspace, input, alone, result);
}

w3dr_result workspace_create_renderer(struct workspace *workspace, const w3dr_window *window,
                                      w3dr_renderer **renderer) {
    const char *variable = getenv("W3DR_VALIDATE");
    const char *device = arguments_find(workspace->arguments, "--device");
    w3dr_renderer_desc desc = {.validate = arguments_find(workspace->arguments, "--validate") ||
                                           (variable && *variable && strcmp(variable, "0") != 0),
                               .device = device ? device : getenv("W3DR_DEVICE"),
                               .window = window};
    TRY(choose_backend(workspace, &desc.backend));
    return w3dr_renderer_create(workspace->assets, &desc, renderer);
}
