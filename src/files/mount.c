#include "files/mount.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "files/archive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct scan {
    struct mount *mount;
    const struct host *host;
    const char *folder; /* or the archive, that is being listed */
    uint32_t depth;
    ARRAY(const char *) files;
    struct table linked_folders;
};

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

static w3dr_result add_entry(struct scan *scan, struct mount_entry given) {
    struct mount *mount = scan->mount;
    struct mount_entry *same = table_find(&mount->by_name, given.name);
    if (same) {
        /* The earlier file wins, but within one archive the later entry does. */
        if (same->path == given.path)
            same->offset = given.offset, same->size = given.size;
        return W3DR_OK;
    }
    mount->has_art |=
        name_starts_with(given.name, "Art/W3D/") || name_starts_with(given.name, "Art/Textures/");
    struct mount_entry *entry = arena_copy(&mount->arena, &given, 1, sizeof given);
    if (!entry || !table_set(scan->host, &mount->by_name, entry->name, entry))
        return W3DR_ERROR_MEMORY;
    const char *base = path_base_name(entry->name);
    const struct mount_entry *rival = table_find(&mount->by_base_name, base);
    if (rival && rank_of(rival) <= rank_of(entry))
        return W3DR_OK;
    return table_set(scan->host, &mount->by_base_name, base, entry) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static bool add_witness(struct scan *scan, const char *path) {
    struct mount_witness witness = {path, disk_status(path).stamp};
    return array_push(scan->host, &scan->mount->witnesses, witness);
}

static w3dr_result visit_archived(void *user, const struct archive_entry *entry) {
    struct scan *scan = user;
    const char *name = ARENA_STRING(&scan->mount->arena, entry->name);
    if (!name)
        return W3DR_ERROR_MEMORY;
    return add_entry(scan,
                     (struct mount_entry){name, scan->folder, true, entry->format == ARCHIVE_MIX,
                                          entry->offset, entry->size});
}

static w3dr_result add_archive(struct scan *scan, const struct host *host, const char *path) {
    scan->folder = path;
    return add_witness(scan, path) ? archive_list(host, path, visit_archived, scan)
                                   : W3DR_ERROR_MEMORY;
}

/* One bad archive must not cost a whole game folder. */
static w3dr_result add_archive_of_folder(struct scan *scan, const char *path) {
    if (archive_format_of(path) == ARCHIVE_NONE && !name_ends_with(path, ".big") &&
        !name_ends_with(path, ".mix"))
        return W3DR_OK;
    struct host silent = *scan->host;
    silent.report = NULL;
    w3dr_result result = add_archive(scan, &silent, path);
    if (result == W3DR_OK || result == W3DR_ERROR_MEMORY)
        return result;
    return report(scan->host, DIAGNOSTIC_SKIPPED_ARCHIVE, IN_FILE(path),
                  "it is not a whole BIG or MIX archive, so files in it may be missing");
}

static w3dr_result scan_folder(struct scan *scan, const char *folder);

static bool within_reach(const struct scan *scan, const char *folder_name) {
    if (folder_name[0] == '.' || scan->mount->reach == MOUNT_TOP_FILES)
        return false;
    return scan->mount->reach == MOUNT_WHOLE || scan->depth > 1 ||
           name_equals(folder_name, "Art") || name_equals(folder_name, "Data") ||
           name_equals(folder_name, "Maps");
}

/* A link to a folder is followed once, and never to a folder that holds it. */
static w3dr_result follow_link(struct scan *scan, const char *link) {
    char target[DISK_PATH_SIZE];
    char here[DISK_PATH_SIZE];
    if (!disk_full_path(link, target) || !disk_full_path(scan->folder, here) ||
        table_find(&scan->linked_folders, target))
        return W3DR_OK;
    size_t length = strlen(target);
    if (strncmp(here, target, length) == 0 && (length == 1 || !here[length] || here[length] == '/'))
        return W3DR_OK;
    char *kept = ARENA_STRING(&scan->mount->arena, target);
    if (!kept || !table_set(scan->host, &scan->linked_folders, kept, kept))
        return W3DR_ERROR_MEMORY;
    return scan_folder(scan, link);
}

/* What Explorer and the Finder leave in folders. */
static bool is_litter(const char *name) {
    return name_starts_with(name, "._") || name_equals(name, "desktop.ini");
}

static w3dr_result visit_loose(void *user, const struct disk_entry *entry) {
    struct scan *scan = user;
    char joined[DISK_PATH_SIZE];
    if (entry->kind == DISK_OTHER || is_litter(entry->name) ||
        (entry->kind == DISK_FOLDER && !within_reach(scan, entry->name)) ||
        snprintf(joined, sizeof joined, "%s/%s", scan->folder, entry->name) >= DISK_PATH_SIZE)
        return W3DR_OK;
    const char *path = ARENA_STRING(&scan->mount->arena, joined);
    if (!path)
        return W3DR_ERROR_MEMORY;
    if (entry->kind == DISK_FOLDER)
        return entry->is_link ? follow_link(scan, path) : scan_folder(scan, path);
    TRY(CHECK_LIMIT(scan->host, IN_FILE(scan->mount->root), "files", scan->files.count + 1,
                    elements));
    return array_push(scan->host, &scan->files, path) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result scan_folder(struct scan *scan, const char *folder) {
    TRY(CHECK_LIMIT(scan->host, IN_FILE(folder), "nested folders", scan->depth, nesting));
    if (!add_witness(scan, folder))
        return W3DR_ERROR_MEMORY;
    const char *parent = scan->folder;
    scan->folder = folder;
    scan->depth++;
    w3dr_result result = disk_list(folder, visit_loose, scan);
    scan->depth--;
    scan->folder = parent;
    if (result != W3DR_ERROR_IO)
        return result;
    return scan->depth > 0 ? W3DR_OK
                           : report(scan->host, DIAGNOSTIC_CANNOT_READ, IN_FILE(folder),
                                    "cannot list this folder; check its permissions");
}

/* Renegade tries these before its other archives. */
static int renegade_order(const char *path) {
    static const char *const first[] = {"Always2.dat", "Always.dbs", "Always.dat"};
    int order = 0;
    while (order < (int)COUNT_OF(first) && !name_equals(path_base_name(path), first[order]))
        order++;
    return order;
}

static int compare_paths(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    int order = renegade_order(a) - renegade_order(b);
    if (order == 0)
        order = name_compare(a, b);
    return order ? order : strcmp(a, b);
}

/* Unpacking a Windows archive elsewhere can leave backslashes in a name. */
static w3dr_result add_loose_entry(struct scan *scan, const char *name, const char *path) {
    if (strchr(name, '\\')) {
        char *normal = ARENA_STRING(&scan->mount->arena, name);
        if (!normal)
            return W3DR_ERROR_MEMORY;
        for (char *at = normal; (at = strchr(at, '\\'));)
            *at = '/';
        name = normal;
    }
    return add_entry(scan, (struct mount_entry){name, path});
}

static w3dr_result index_folder(struct scan *scan) {
    const char *root = scan->mount->root;
    TRY(scan_folder(scan, root));
    if (scan->files.count > 0)
        qsort(scan->files.items, scan->files.count, sizeof *scan->files.items, compare_paths);
    for (uint32_t i = 0; i < scan->files.count; i++) {
        const char *path = scan->files.items[i];
        TRY(add_loose_entry(scan, path + strlen(root) + 1, path));
    }
    /* The game passes over folders with a dot in their name, so their archives come last. */
    for (int dotted = 0; dotted < 2; dotted++)
        for (uint32_t i = 0; i < scan->files.count; i++) {
            const char *path = scan->files.items[i];
            if (is_archive_name(path) &&
                (strchr(path + strlen(root), '.') < path_base_name(path)) == dotted)
                TRY(add_archive_of_folder(scan, path));
        }
    return W3DR_OK;
}

w3dr_result mount_open(const struct host *host, const char *root, enum mount_reach reach,
                       struct mount *mount) {
    *mount = (struct mount){.arena = {host}, .reach = reach};
    enum disk_kind kind = disk_status(root).kind;
    if (kind == DISK_ABSENT)
        return report(host, DIAGNOSTIC_NOT_FOUND, IN_FILE(root),
                      "there is no such folder or archive");
    size_t length = strlen(root);
    while (length > 1 && root[length - 1] == '/')
        length--;
    mount->is_folder = kind == DISK_FOLDER;
    mount->root = arena_text(&mount->arena, root, length);

    struct scan scan = {mount, host, .linked_folders.case_sensitive = true};
    w3dr_result result = !mount->root          ? W3DR_ERROR_MEMORY
                         : kind == DISK_FOLDER ? index_folder(&scan)
                                               : add_archive(&scan, host, mount->root);
    array_free(host, &scan.files);
    table_free(host, &scan.linked_folders);
    if (result != W3DR_OK)
        mount_free(mount);
    return result;
}

void mount_free(struct mount *mount) {
    const struct host *host = mount->arena.host;
    table_free(host, &mount->by_name);
    table_free(host, &mount->by_base_name);
    array_free(host, &mount->witnesses);
    arena_free(&mount->arena);
}

bool mount_is_outdated(const struct mount *mount) {
    for (uint32_t i = 0; i < mount->witnesses.count; i++)
        if (disk_status(mount->witnesses.items[i].path).stamp != mount->witnesses.items[i].stamp)
            return true;
    return false;
}

const struct mount_entry *mount_find(const struct mount *mount, const char *name) {
    if (!strchr(name, '/'))
        return table_find(&mount->by_base_name, name);
    /* The mount may be a folder inside the game's, such as Data/INI. */
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        const struct mount_entry *entry = table_find(&mount->by_name, tail);
        if (entry)
            return entry;
    }
    return NULL;
}

bool mount_is_stray(const struct mount *mount, const struct mount_entry *entry) {
    enum rank rank = rank_of(entry);
    return mount->has_art && (rank == STRAY || rank == STRAY_IN_ARCHIVE);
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
