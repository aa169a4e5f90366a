#include "files/mount.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "files/archive.h"
#include "files/folder_scan.h"
#include "files/game_layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The order in which folders are tried for a bare name, the game's own first. */
enum rank { IN_ENGLISH_ART, IN_ART, AT_TOP, IN_OTHER_ART, STRAY, STRAY_IN_ARCHIVE, IN_MIX };

static enum rank rank_of(const struct mount_entry *entry) {
    const char *name = entry->name;
    size_t folder_length = (size_t)(path_base_name(name) - name);
    const char *home = name_ends_with(name, ".w3d") ? "Art/W3D/" : "Art/Textures/";
    const char *art = name + folder_length - MIN(strlen(home), folder_length);
    if (!name_starts_with(art, home))
        return entry->in_mix        ? IN_MIX
               : folder_length == 0 ? AT_TOP
               : entry->archived    ? STRAY_IN_ARCHIVE
                                    : STRAY;
    if (art == name)
        return IN_ART;
    return name_starts_with(name, "Data/english/") ? IN_ENGLISH_ART : IN_OTHER_ART;
}

bool mount_entry_is_astray(const struct mount_entry *entry) {
    enum rank rank = rank_of(entry);
    return rank == STRAY || rank == STRAY_IN_ARCHIVE;
}

/* "hall+/0.tga" of "Levels/hall+/0.tga". */
static const char *last_folder_and_base(const char *name) {
    const char *start = path_base_name(name);
    start -= start > name;
    while (start > name && start[-1] != '/')
        start--;
    return start;
}

static w3dr_result add_short_name(struct mount *mount, const char *key, struct mount_entry *entry) {
    struct mount_entry *known = table_find(&mount->by_base_name, key);
    if (known && rank_of(known) <= rank_of(entry)) {
        bool rule_decides = rank_of(known) < rank_of(entry) ||
                            (!mount_entry_is_astray(entry) && rank_of(entry) != IN_OTHER_ART) ||
                            name_starts_with(entry->name, "Data/");
        if (!rule_decides && !known->rival && !strchr(key, '/'))
            known->rival = entry;
        return W3DR_OK;
    }
    return table_set(mount->arena.host, &mount->by_base_name, key, entry) ? W3DR_OK
                                                                          : W3DR_ERROR_MEMORY;
}

/* The earlier file wins, but within one archive the later entry does. */
static w3dr_result settle_twins(const struct host *host, struct mount_entry *known,
                                const struct mount_entry *later) {
    if (known->path == later->path) {
        known->offset = later->offset;
        known->size = later->size;
    }
    if (known->archived || later->archived || file_type_of(later->name) == FILE_OTHER)
        return W3DR_OK;
    return report(host, DIAGNOSTIC_NAME_TAKEN, IN_FILE(later->path),
                  "the game ignores letter case, so %s is found in its place; rename or remove "
                  "one of them",
                  known->path);
}

static w3dr_result add_entry(struct mount *mount, struct mount_entry given, bool is_withheld) {
    const struct host *host = mount->arena.host;
    char spelling[FILE_PATH_SIZE];
    file_name_key(given.name, spelling);
    struct mount_entry *known = table_find(&mount->by_name, spelling);
    if (known)
        return settle_twins(host, known, &given);
    struct mount_entry *entry = arena_copy(&mount->arena, &given, 1, sizeof given);
    if (!entry || !(entry->name = ARENA_STRING(&mount->arena, given.name)))
        return W3DR_ERROR_MEMORY;
    const char *key =
        strcmp(spelling, entry->name) == 0 ? entry->name : ARENA_STRING(&mount->arena, spelling);
    if (!key || !(is_withheld ? table_set(host, &mount->withheld, path_base_name(key), entry)
                              : table_set(host, &mount->by_name, key, entry)))
        return W3DR_ERROR_MEMORY;
    if (is_withheld)
        return W3DR_OK;
    mount->has_art |= name_starts_with(key, "Art/W3D/") || name_starts_with(key, "Art/Textures/");
    if (mount_entry_is_astray(entry) && is_texture_name(key))
        TRY(add_short_name(mount, last_folder_and_base(key), entry));
    /* Every lightmapped model has a 0.tga, and another model's is no stand-in. */
    return lies_in_lightmap_folder(key) && is_texture_name(key)
               ? W3DR_OK
               : add_short_name(mount, path_base_name(key), entry);
}

w3dr_result mount_add_witness(struct mount *mount, const char *path) {
    struct disk_status status = disk_status(path);
    struct mount_witness witness = {ARENA_STRING(&mount->arena, path), status.stamp,
                                    status.kind == DISK_FILE && !disk_can_read(path)};
    return witness.path && array_push(mount->arena.host, &mount->witnesses, witness)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

static w3dr_result visit_archived(void *user, const w3dr_entry *entry) {
    return add_entry(user,
                     (struct mount_entry){.name = entry->name,
                                          .path = entry->path,
                                          .archived = true,
                                          .in_mix = entry->format == W3DR_ARCHIVE_MIX,
                                          .offset = (uint32_t)entry->offset,
                                          .size = (uint32_t)entry->size},
                     false);
}

/* `path` must last as long as the mount. */
static w3dr_result add_archive(struct mount *mount, const struct host *host, const char *path) {
    mount->has_generals |= is_generals_archive(path_base_name(path));
    TRY(mount_add_witness(mount, path));
    return archive_list(host, path, visit_archived, mount);
}

/* One bad archive must not cost a whole game folder. */
static w3dr_result add_archive_of_folder(struct mount *mount, const char *path) {
    struct host silent = *mount->arena.host;
    silent.report = NULL;
    w3dr_result result = add_archive(mount, &silent, path);
    bool may_be_other_data = w3dr_archive_format_of(path) == W3DR_ARCHIVE_NONE &&
                             !name_ends_with(path, ".big") && !name_ends_with(path, ".mix");
    if (result == W3DR_OK || result == W3DR_ERROR_MEMORY)
        return result;
    return may_be_other_data
               ? W3DR_OK
               : report(mount->arena.host, DIAGNOSTIC_SKIPPED_ARCHIVE, IN_FILE(path),
                        "it is not a whole BIG or MIX archive, so files in it may be missing");
}

/* The game passes over folders with a dot in their name, so their archives come last. */
static w3dr_result add_archives(struct mount *mount, const struct found_files *found,
                                size_t root_length) {
    for (int dotted = 0; dotted < 2; dotted++)
        for (uint32_t i = 0; i < found->files.count; i++) {
            const char *path = found->files.items[i].path;
            if (!is_archive_name(path) || found->files.items[i].is_withheld ||
                is_leftover_archive(path) ||
                (strchr(path + root_length, '.') < path_base_name(path)) != dotted)
                continue;
            mount->has_zero_hour |= is_zero_hour_archive(path + root_length + 1);
            const char *kept = ARENA_STRING(&mount->arena, path);
            TRY(kept ? add_archive_of_folder(mount, kept) : W3DR_ERROR_MEMORY);
        }
    return W3DR_OK;
}

/* Zero Hour reads the first game's archives after its own, and none of its loose files. */
static w3dr_result add_generals_beside(struct mount *mount) {
    const struct host *host = mount->arena.host;
    char path[DISK_PATH_SIZE];
    if (!find_generals_beside(mount->real_root, path))
        return W3DR_OK;
    struct mount generals = {
        .arena.host = host, .root = path, .real_root = path, .reach = MOUNT_GAME_PLACES};
    struct found_files found = {0};
    w3dr_result result = folder_scan(host, &generals, &found);
    if (result == W3DR_OK)
        result = add_archives(mount, &found, strlen(path));
    array_free(host, &found.files);
    mount_free(&generals);
    return result;
}

static w3dr_result index_folder(struct mount *mount, struct found_files *found) {
    TRY(folder_scan(mount->arena.host, mount, found));
    size_t root_length = strlen(mount->root);
    for (uint32_t i = 0; i < found->files.count; i++) {
        const struct found_file *file = &found->files.items[i];
        char name[FILE_PATH_SIZE];
        file_name_normalize(file->path + root_length + 1, name);
        TRY(add_entry(mount, (struct mount_entry){.name = name, .path = file->path},
                      file->is_withheld));
    }
    if (mount->reach == MOUNT_TOP_FILES)
        return W3DR_OK;
    TRY(add_archives(mount, found, root_length));
    return mount->has_zero_hour && !mount->has_generals ? add_generals_beside(mount) : W3DR_OK;
}

w3dr_result mount_open(const struct host *host, const char *root, enum mount_reach reach,
                       struct mount *mount) {
    *mount = (struct mount){.arena = {host}, .reach = reach};
    char real_root[DISK_PATH_SIZE];
    if (!disk_full_path(root, real_root))
        return report(host, DIAGNOSTIC_NOT_FOUND, IN_FILE(root),
                      "there is no such folder or archive");
    size_t length = strlen(root);
    while (length > 1 && root[length - 1] == '/')
        length--;
    mount->is_folder = disk_status(root).kind == DISK_FOLDER;
    mount->root = arena_text(&mount->arena, root, length);
    mount->real_root = ARENA_STRING(&mount->arena, real_root);

    struct found_files found = {0};
    w3dr_result result = !mount->root || !mount->real_root ? W3DR_ERROR_MEMORY
                         : mount->is_folder                ? index_folder(mount, &found)
                                                           : add_archive(mount, host, mount->root);
    array_free(host, &found.files);
    if (result != W3DR_OK)
        mount_free(mount);
    return result;
}

void mount_free(struct mount *mount) {
    const struct host *host = mount->arena.host;
    table_free(host, &mount->by_name);
    table_free(host, &mount->by_base_name);
    table_free(host, &mount->withheld);
    table_free(host, &mount->sub_folders);
    array_free(host, &mount->witnesses);
    arena_free(&mount->arena);
}

bool mount_is_outdated(const struct mount *mount) {
    for (uint32_t i = 0; i < mount->witnesses.count; i++) {
        const struct mount_witness *witness = &mount->witnesses.items[i];
        if (disk_status(witness->path).stamp != witness->stamp ||
            (witness->was_locked && disk_can_read(witness->path)))
            return true;
    }
    return false;
}

/* A model's own folder for a texture: under the games' folder of textures, or anywhere. */
static struct mount_entry *find_texture_in_folder(const struct mount *mount, const char *key) {
    char in_art[FILE_PATH_SIZE + 16];
    snprintf(in_art, sizeof in_art, "Art/Textures/%s", key);
    struct mount_entry *entry = table_find(&mount->by_name, in_art);
    if (!entry)
        entry = table_find(&mount->by_name, key);
    return entry ? entry : table_find(&mount->by_base_name, last_folder_and_base(key));
}

struct mount_entry *mount_find(const struct mount *mount, const char *key) {
    if (!strchr(key, '/'))
        return table_find(&mount->by_base_name, key);
    if (is_texture_name(key) && !name_starts_with(key, "Art/"))
        return find_texture_in_folder(mount, key);
    /* The mount may be a folder inside the game's, such as Data/INI. */
    for (const char *tail = key; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        struct mount_entry *entry = table_find(&mount->by_name, tail);
        if (entry)
            return entry;
    }
    return NULL;
}

static int compare_entries(const void *left, const void *right) {
    return name_compare((*(const struct mount_entry *const *)left)->name,
                        (*(const struct mount_entry *const *)right)->name);
}

const struct mount_entry **mount_sorted_entries(struct mount *mount) {
    const struct mount_entry **entries =
        ARENA_NEW(&mount->arena, const struct mount_entry *, mount->by_name.count);
    uint32_t count = 0;
    for (uint32_t i = 0; entries && i < mount->by_name.capacity; i++)
        if (mount->by_name.entries[i].name)
            entries[count++] = mount->by_name.entries[i].value;
    if (entries)
        qsort(entries, count, sizeof *entries, compare_entries);
    return entries;
}

static w3dr_result list_folder(struct mount *mount, w3dr_entry_visitor visit, void *user) {
    const struct mount_entry **entries = mount_sorted_entries(mount);
    if (!entries)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < mount->by_name.count; i++) {
        const struct mount_entry *entry = entries[i];
        w3dr_archive_format format = entry->in_mix ? W3DR_ARCHIVE_MIX : W3DR_ARCHIVE_BIG;
        TRY(visit(user, &(w3dr_entry){.name = entry->name,
                                      .path = entry->path,
                                      .format = entry->archived ? format : W3DR_ARCHIVE_NONE,
                                      .offset = entry->offset,
                                      .size = entry->archived ? entry->size
                                                              : disk_status(entry->path).size}));
    }
    return W3DR_OK;
}

w3dr_result w3dr_list_files(const w3dr_host *given, const char *path, w3dr_entry_visitor visit,
                            void *user) {
    struct host host = host_with_defaults(given);
    if (!path || !visit)
        return bad_argument(&host, "a listing needs a path and a visitor");
    if (disk_status(path).kind == DISK_FILE)
        return archive_list(&host, path, visit, user);
    struct mount mount;
    TRY(mount_open(&host, path, MOUNT_WHOLE, &mount));
    w3dr_result result = list_folder(&mount, visit, user);
    mount_free(&mount);
    return result;
}
