#include "common/scene_paths.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"

#include <string.h>

/* What is not beside the scene is left as a name in the asset path. Backslashes are a Windows
 * user's slashes. */
static w3dr_result resolve(struct scene_file *file, const char *scene, const char **path) {
    char joined[PATH_SIZE];
    bool absolute = (*path)[0] == '/' || ((*path)[0] && (*path)[1] == ':');
    int folder = absolute ? 0 : (int)(path_base_name(scene) - scene);
    snprintf(joined, sizeof joined, "%.*s%s", folder, scene, *path);
    for (char *at = joined + folder; (at = strchr(at, '\\'));)
        *at = '/';
    /* Windows would log in to that machine, with the user's password hash. */
    if (DISK_SEPARATOR != '/' && strspn(*path, "/\\") >= 2)
        return report(file->arena.host, DIAGNOSTIC_CANNOT_READ, IN_FILE(scene),
                      "'%s' is on another machine, which only --assets may name", *path);
    bool is_bare = path_base_name(*path) == *path;
    if (disk_status(joined).kind != DISK_ABSENT || (!is_bare && name_starts_with(*path, ".")))
        *path = ARENA_STRING(&file->arena, joined);
    return *path ? W3DR_OK : W3DR_ERROR_MEMORY;
}

/* A reader's complaint about a file of another kind would quote some of it. */
static w3dr_result resolve_file(struct scene_file *file, const char *scene, const char *field,
                                const char *extension, const char **path) {
    const char *given = *path;
    char real[DISK_PATH_SIZE];
    if (!given)
        return W3DR_OK;
    TRY(resolve(file, scene, path));
    if (name_ends_with(given, extension) &&
        (!disk_full_path(*path, real) || name_ends_with(real, extension)))
        return W3DR_OK;
    return report(file->arena.host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(scene),
                  "'%s' takes a %s file, and '%s' is not one", field, extension, given);
}

static w3dr_result resolve_objects(struct scene_file *file, const char *scene) {
    for (uint32_t i = 0; i < file->objects.count; i++) {
        struct object_entry *entry = (struct object_entry *)file->objects.items + i;
        if (entry->model && name_ends_with(entry->model, ".w3d"))
            TRY(resolve_file(file, scene, "model", ".w3d", &entry->model));
        if (entry->animation && name_ends_with(entry->animation, ".w3d"))
            TRY(resolve_file(file, scene, "animation", ".w3d", &entry->animation));
    }
    return W3DR_OK;
}

/* Its name is free, so it goes by the list that every such file has. The games' own name will do
 * too, so that a damaged one still gets its proper message. */
static w3dr_result check_dazzle_ini(struct workspace *workspace, const char *scene,
                                    const char *path) {
    w3dr_file ini;
    char real[DISK_PATH_SIZE];
    TRY(w3dr_assets_read_file(workspace->assets, path, &ini));
    const char *name = path_base_name(disk_full_path(ini.path, real) ? real : ini.path);
    bool is_one =
        name_equals(name, "Dazzle.INI") || name_contains((const char *)ini.bytes, "[Dazzles_List]");
    w3dr_assets_free_file(workspace->assets, &ini);
    return is_one
               ? W3DR_OK
               : report(&workspace->host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(scene),
                        "'dazzle_ini' takes a file with a [Dazzles_List], and '%s' has none", path);
}

w3dr_result scene_paths_mount(struct workspace *workspace, const char *scene,
                              struct scene_file *file) {
    for (uint32_t i = 0; i < file->assets.count; i++)
        TRY(resolve(file, scene, (const char **)file->assets.items + i));
    for (uint32_t i = 0; i < file->load.count; i++)
        TRY(resolve_file(file, scene, "load", ".w3d", (const char **)file->load.items + i));
    for (uint32_t i = 0; i < file->file_lights.count; i++)
        TRY(resolve_file(file, scene, "file", ".w3d",
                         &((struct file_light_entry *)file->file_lights.items)[i].file));
    TRY(resolve_file(file, scene, "map", ".map", &file->map));
    TRY(resolve_objects(file, scene));
    if (file->dazzle_ini)
        TRY(resolve(file, scene, &file->dazzle_ini));
    TRY(workspace_mount(workspace, scene, file->assets.items, file->assets.count));
    return file->dazzle_ini && !arguments_find(workspace->arguments, "--dazzle-ini")
               ? check_dazzle_ini(workspace, scene, file->dazzle_ini)
               : W3DR_OK;
}
