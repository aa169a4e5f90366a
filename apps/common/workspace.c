#include "common/workspace.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "common/scene_file.h"
#include "files/archive.h"

#include <stdlib.h>
#include <string.h>

enum input_kind input_kind_of_name(const char *name) {
    static const struct {
        const char *extension;
        enum input_kind kind;
    } kinds[] = {{".w3d", INPUT_W3D}, {".map", INPUT_MAP},     {".json", INPUT_SCENE},
                 {".ini", INPUT_INI}, {".dds", INPUT_TEXTURE}, {".tga", INPUT_TEXTURE}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (name_ends_with(name, kinds[i].extension))
            return kinds[i].kind;
    return is_archive_name(name) ? INPUT_ARCHIVE : INPUT_UNKNOWN;
}

enum input_kind input_kind_of(const char *input) {
    enum disk_kind kind = disk_status(input).kind;
    if (kind == DISK_ABSENT)
        return INPUT_NAME;
    return kind == DISK_FOLDER ? INPUT_FOLDER : input_kind_of_name(input);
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

w3dr_result workspace_mount(struct workspace *workspace, const char *input, const char *const *more,
                            uint32_t more_count) {
    enum input_kind kind = input ? input_kind_of(input) : INPUT_NAME;
    bool is_path = kind == INPUT_ARCHIVE || kind == INPUT_FOLDER;
    /* Files of one folder share their surroundings, which are slow to index. */
    char wanted[PATH_SIZE] = "";
    if (more_count == 0)
        snprintf(wanted, sizeof wanted, "%c%.*s",
                 kind == INPUT_NAME ? '-'
                 : is_path          ? '='
                                    : '+',
                 kind == INPUT_NAME
                     ? 0
                     : (int)(is_path ? strlen(input) : (size_t)(path_base_name(input) - input)),
                 input ? input : "");
    if (*wanted && strcmp(wanted, workspace->mounted) == 0)
        return w3dr_assets_unload(workspace->assets);

    *workspace->mounted = '\0';
    TRY(w3dr_assets_reset(workspace->assets));
    if (is_path)
        TRY(w3dr_assets_add_path(workspace->assets, input));
    uint32_t position = 0;
    for (const char *path; (path = arguments_next(workspace->arguments, "--assets", &position));)
        TRY(w3dr_assets_add_path(workspace->assets, path));
    for (uint32_t i = 0; i < more_count; i++)
        TRY(w3dr_assets_add_path(workspace->assets, more[i]));
    if (more_count == 0 && kind != INPUT_NAME)
        TRY(w3dr_assets_add_surroundings(workspace->assets, input));
    memcpy(workspace->mounted, wanted, sizeof wanted);
    return W3DR_OK;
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
