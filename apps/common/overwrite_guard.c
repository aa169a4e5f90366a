#include "common/overwrite_guard.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <w3dr/assets.h>

enum { IDENTITY_SIZE = 40 };

static bool identify(const char *path, char text[IDENTITY_SIZE]) {
    uint64_t identity[2];
    return disk_identity(path, identity) &&
           snprintf(text, IDENTITY_SIZE, "%" PRIx64 ":%" PRIx64, identity[0], identity[1]) > 0;
}

static bool find_stem(const char *path, char stem[DISK_PATH_SIZE]) {
    char *dot = disk_full_path(path, stem) ? strrchr(stem, '.') : NULL;
    if (dot)
        *dot = '\0';
    return dot != NULL;
}

/* The same for a file that need not exist. */
static bool find_stem_in_folder(const char *path, char stem[2 * DISK_PATH_SIZE]) {
    const char *name = path_base_name(path);
    const char *dot = strrchr(name, '.');
    char folder[DISK_PATH_SIZE];
    char full[DISK_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return dot && disk_full_path(folder, full) &&
           snprintf(stem, (size_t)2 * DISK_PATH_SIZE, "%s/%.*s", full, (int)(dot - name), name) > 0;
}

static void remember(struct overwrite_guard *guard, struct table *set, const char *text) {
    if (table_find(set, text))
        return;
    char *kept = ARENA_STRING(&guard->arena, text);
    guard->is_incomplete |= !kept || !table_set(guard->arena.host, set, kept, kept);
}

void overwrite_guard_add(struct overwrite_guard *guard, const char *path) {
    char text[2 * DISK_PATH_SIZE];
    if (table_find(&guard->paths, path) || !identify(path, text))
        return;
    remember(guard, &guard->paths, path);
    remember(guard, &guard->identities, text);
    if (name_ends_with(path, ".dds") && find_stem(path, text))
        remember(guard, &guard->dds_stems, text);
    if (!name_ends_with(path, ".w3d") && find_stem_in_folder(path, text))
        remember(guard, &guard->texture_stems, text);
}

void overwrite_guard_add_textures(struct overwrite_guard *guard, w3dr_scene *scene,
                                  w3dr_object object) {
    w3dr_object_info info = {0};
    w3dr_object_get_info(scene, object, &info);
    for (uint32_t p = 0; p < info.sub_object_count; p++) {
        w3dr_sub_object_info part = {0};
        w3dr_object_get_sub_object(scene, object, p, &part);
        for (uint32_t s = 0; s < part.surface_count; s++) {
            w3dr_surface_info surface;
            if (w3dr_object_get_surface(scene, object, p, s, &surface) != W3DR_OK)
                continue;
            for (size_t t = 0; t < COUNT_OF(surface.textures); t++)
                remember(guard, &guard->texture_names, path_base_name(surface.textures[t]));
        }
    }
}

static void hear_of_read(void *user, const char *path) {
    overwrite_guard_add(user, path);
}

void overwrite_guard_listen(struct overwrite_guard *guard, struct host *host, w3dr_assets *assets) {
    if (guard)
        guard->paths.case_sensitive = true;
    host->on_read = guard ? hear_of_read : NULL;
    host->on_read_user = guard;
    w3dr_assets_watch_reads(assets, host->on_read, guard);
}

void overwrite_guard_free(struct overwrite_guard *guard) {
    table_free(guard->arena.host, &guard->paths);
    table_free(guard->arena.host, &guard->identities);
    table_free(guard->arena.host, &guard->dds_stems);
    table_free(guard->arena.host, &guard->texture_stems);
    table_free(guard->arena.host, &guard->texture_names);
    arena_free(&guard->arena);
}

/* The game prefers x.dds to the x.tga that a model names, and that one is the artist's original. */
static bool is_behind_dds(const struct overwrite_guard *guard, const char *path) {
    char stem[DISK_PATH_SIZE];
    return disk_full_path(path, stem) && name_ends_with(stem, ".tga") && find_stem(path, stem) &&
           table_find(&guard->dds_stems, stem);
}

/* A file by the name that a model gives, in any letter case, could beat the texture that was read.
 */
static bool would_be_found(const struct overwrite_guard *guard, const char *path) {
    char stem[2 * DISK_PATH_SIZE];
    return table_find(&guard->texture_names, path_base_name(path)) &&
           find_stem_in_folder(path, stem) && table_find(&guard->texture_stems, stem);
}

/* Writing makes folders, after which "new/../x.png" is x.png. */
static void skip_absent_folders(const char *given, char path[DISK_PATH_SIZE]) {
    text_copy(path, DISK_PATH_SIZE, given);
    for (char *up = path; (up = strstr(up, "/../"));) {
        *up = '\0';
        char *folder = path + (path_base_name(path) - path);
        bool is_absent = *folder && disk_status(path).kind == DISK_ABSENT;
        *up = '/';
        if (is_absent)
            memmove(folder, up + 4, strlen(up + 4) + 1);
        up = is_absent ? path : up + 1;
    }
}

w3dr_result overwrite_guard_check(const struct overwrite_guard *guard, const char *output) {
    char identity[IDENTITY_SIZE];
    char path[DISK_PATH_SIZE];
    skip_absent_folders(output, path);
    if (would_be_found(guard, path))
        return report(guard->arena.host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(output),
                      "a model of this run names such a texture, so it is an input; choose another "
                      "name or folder for the output");
    if (!identify(path, identity))
        return W3DR_OK;
    if (guard->is_incomplete)
        return W3DR_ERROR_MEMORY;
    if (table_find(&guard->identities, identity) || is_behind_dds(guard, path))
        return report(guard->arena.host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(output),
                      "it is an input of this run, so it is not replaced; choose another name or "
                      "folder for the output");
    return disk_check_writable(guard->arena.host, path);
}
