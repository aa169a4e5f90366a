#include "files/search_path.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "files/mount.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct memory_file {
    char name[FILE_PATH_SIZE];
    uint64_t stamp;
    size_t size;
    uint8_t bytes[];
};

struct search_path {
    const struct host *host;
    w3dr_file_source source;
    struct table memory_files;
    uint64_t memory_stamp;
    ARRAY(struct mount) mounts;
};

/* Where a name leads. At most one of the first three is set. */
struct location {
    const char *disk_path;
    const struct memory_file *memory;
    const struct mount_entry *archived;
    bool is_stray;
};

static void normalize(const char *name, char normal[FILE_PATH_SIZE]) {
    text_copy(normal, FILE_PATH_SIZE, name);
    for (char *at = normal; (at = strchr(at, '\\'));)
        *at = '/';
}

w3dr_result search_path_create(const struct host *host, const w3dr_file_source *source,
                               struct search_path **search) {
    *search = ALLOCATE(host, struct search_path, 1);
    if (!*search)
        return W3DR_ERROR_MEMORY;
    (*search)->host = host;
    if (source)
        (*search)->source = *source;
    return W3DR_OK;
}

void search_path_clear(struct search_path *search) {
    for (uint32_t i = 0; i < search->memory_files.capacity; i++)
        memory_free(search->host, search->memory_files.entries[i].value);
    table_free(search->host, &search->memory_files);
    for (uint32_t i = 0; i < search->mounts.count; i++)
        mount_free(&search->mounts.items[i]);
    array_free(search->host, &search->mounts);
}

void search_path_destroy(struct search_path *search) {
    if (!search)
        return;
    search_path_clear(search);
    memory_free(search->host, search);
}

static w3dr_result add_mount(struct search_path *search, const char *root, enum mount_reach reach) {
    for (uint32_t i = 0; i < search->mounts.count; i++)
        if (search->mounts.items[i].reach == reach && !strcmp(search->mounts.items[i].root, root))
            return W3DR_OK;
    if (!array_reserve(search->host, &search->mounts, search->mounts.count + 1))
        return W3DR_ERROR_MEMORY;
    TRY(mount_open(search->host, root, reach, &search->mounts.items[search->mounts.count]));
    search->mounts.count++;
    return W3DR_OK;
}

w3dr_result search_path_add(struct search_path *search, const char *path) {
    return add_mount(search, path, MOUNT_WHOLE);
}

/* Cuts the last name off an absolute path, and returns it; "" at the root. */
static const char *go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash)
        return "";
    *slash = '\0';
    return slash + 1;
}

/* Cuts a folder such as GAME/Art/W3D down to GAME. False if it lies in no such place. */
static bool find_game_folder(char *folder) {
    const char *below = "";
    for (int level = 0; level < 3; level++) {
        const char *name = go_up(folder);
        bool data = name_equals(name, "Data") && (level == 0 || name_equals(below, "INI"));
        if (data || name_equals(name, "Art") || name_equals(name, "Maps")) {
            char above[DISK_PATH_SIZE];
            text_copy(above, sizeof above, folder);
            go_up(above);
            if (name_equals(name, "Art") && strcmp(go_up(above), "Data") == 0)
                folder[strlen(above)] = '\0'; /* from Data/<language>/Art */
            return folder[0] != '\0';
        }
        below = name;
    }
    return false;
}

w3dr_result search_path_add_surroundings(struct search_path *search, const char *file) {
    char folder[DISK_PATH_SIZE];
    if (!disk_full_path(file, folder))
        return report(search->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(file), "there is no such file");
    if (disk_status(folder).kind == DISK_FOLDER)
        return find_game_folder(folder) ? add_mount(search, folder, MOUNT_GAME_FOLDERS) : W3DR_OK;
    go_up(folder);

    char game[DISK_PATH_SIZE];
    text_copy(game, sizeof game, folder);
    if (!find_game_folder(game))
        return folder[0] ? add_mount(search, folder, MOUNT_GAME_FOLDERS)
                         : add_mount(search, "/", MOUNT_TOP_FILES);
    TRY(add_mount(search, folder, MOUNT_TOP_FILES));
    return add_mount(search, game, MOUNT_GAME_FOLDERS);
}

w3dr_result search_path_add_memory(struct search_path *search, const char *name, const void *bytes,
                                   size_t size) {
    TRY(CHECK_LIMIT(search->host, IN_FILE(name), "bytes", size, file_bytes));
    if (!table_reserve(search->host, &search->memory_files, search->memory_files.count + 1))
        return W3DR_ERROR_MEMORY;
    struct memory_file *file = memory_resize(search->host, NULL, 1, sizeof *file + size);
    if (!file)
        return W3DR_ERROR_MEMORY;
    normalize(name, file->name);
    file->stamp = search->memory_stamp += 2; /* even, unlike any other stamp */
    file->size = size;
    if (size > 0)
        memcpy(file->bytes, bytes, size);
    struct memory_file *old = table_find(&search->memory_files, file->name);
    table_set(search->host, &search->memory_files, file->name, file);
    memory_free(search->host, old);
    return W3DR_OK;
}

/* A bare name also finds a file that was added under its path in the game. */
static const struct memory_file *find_in_memory(struct search_path *search, const char *name) {
    static const char *const homes[] = {"Art/W3D/", "Art/Textures/", "Art/Terrain/", "Data/"};
    const struct memory_file *file = table_find(&search->memory_files, name);
    for (size_t i = 0; i < COUNT_OF(homes) && !file && !strchr(name, '/'); i++) {
        char path[FILE_PATH_SIZE + 16];
        snprintf(path, sizeof path, "%s%s", homes[i], name);
        file = table_find(&search->memory_files, path);
    }
    return file;
}

static struct location locate(struct search_path *search, const char *name,
                              enum name_origin origin) {
    if (origin == NAMED_BY_USER && disk_status(name).kind == DISK_FILE)
        return (struct location){.disk_path = name};
    char normal[FILE_PATH_SIZE];
    normalize(name, normal);
    const struct memory_file *memory = find_in_memory(search, normal);
    if (memory)
        return (struct location){.memory = memory};
    /* As in the game, the loose files around an input beat an installed game's archives. */
    struct location packed = {0};
    for (uint32_t i = 0; i < search->mounts.count; i++) {
        const struct mount *mount = &search->mounts.items[i];
        const struct mount_entry *entry = mount_find(mount, normal);
        if (!entry)
            continue;
        bool is_stray = !strchr(normal, '/') && mount_is_stray(mount, entry);
        if (packed.archived && (mount->reach == MOUNT_WHOLE || entry->archived || is_stray))
            continue;
        if (entry->archived)
            packed = (struct location){.archived = entry, .is_stray = is_stray};
        else if (disk_status(entry->path).kind == DISK_FILE)
            return (struct location){entry->path, .is_stray = is_stray};
        if (entry->archived && !mount->is_folder)
            break;
    }
    return packed;
}

static uint64_t stamp_of(struct location at) {
    if (at.memory)
        return at.memory->stamp;
    if (at.archived)
        return disk_status(at.archived->path).stamp + (uint64_t)at.archived->offset * 2;
    return at.disk_path ? disk_status(at.disk_path).stamp : 0;
}

/* Leaves the bytes to be filled in, unless they are given. */
static w3dr_result make_room(const struct host *host, const void *bytes, size_t size,
                             struct file *file) {
    TRY(CHECK_LIMIT(host, IN_FILE(file->path), "bytes", size, file_bytes));
    file->bytes = memory_resize(host, NULL, size + 1, 1);
    if (!file->bytes)
        return W3DR_ERROR_MEMORY;
    if (bytes)
        memcpy(file->bytes, bytes, size);
    file->bytes[size] = 0;
    file->size = size;
    return W3DR_OK;
}

static w3dr_result read_location(const struct host *host, struct location at, struct file *file) {
    *file = (struct file){.stamp = stamp_of(at), .on_disk = at.disk_path != NULL};
    if (at.disk_path) {
        text_copy(file->path, sizeof file->path, at.disk_path);
        return disk_read(host, at.disk_path, &file->bytes, &file->size);
    }
    if (at.memory) {
        text_copy(file->path, sizeof file->path, at.memory->name);
        return make_room(host, at.memory->bytes, at.memory->size, file);
    }
    if (!at.archived)
        return W3DR_ERROR_NOT_FOUND;
    snprintf(file->path, sizeof file->path, "%s:%s", at.archived->path, at.archived->name);
    TRY(make_room(host, NULL, at.archived->size, file));
    w3dr_result result =
        disk_read_part(host, at.archived->path, at.archived->offset, file->bytes, file->size);
    if (result != W3DR_OK)
        file_free(host, file);
    return result;
}

/* With no `file` it only stamps. W3DR_ERROR_NOT_FOUND if the application does not have it. */
static w3dr_result ask_application(struct search_path *search, const char *name, uint64_t *stamp,
                                   struct file *file) {
    const w3dr_file_source *source = &search->source;
    const void *bytes = NULL;
    size_t size = 0;
    if (!source->open || !source->open(source->user, name, &bytes, &size))
        return W3DR_ERROR_NOT_FOUND;
    *stamp = (uint64_t)hash_bytes(bytes, size) << 32 | (uint32_t)size << 1 | 1;
    w3dr_result result = W3DR_OK;
    if (file) {
        *file = (struct file){.stamp = *stamp};
        text_copy(file->path, sizeof file->path, name);
        result = make_room(search->host, bytes, size, file);
    }
    if (source->close)
        source->close(source->user, bytes);
    return result;
}

w3dr_result search_path_read(struct search_path *search, const char *name, enum name_origin origin,
                             struct file *file) {
    uint64_t stamp;
    w3dr_result result = ask_application(search, name, &stamp, file);
    return result != W3DR_ERROR_NOT_FOUND
               ? result
               : read_location(search->host, locate(search, name, origin), file);
}

uint64_t search_path_stamp(struct search_path *search, const char *name, enum name_origin origin) {
    uint64_t stamp;
    return ask_application(search, name, &stamp, NULL) == W3DR_OK
               ? stamp
               : stamp_of(locate(search, name, origin));
}

bool search_path_is_stray(struct search_path *search, const char *name) {
    return locate(search, name, NAMED_BY_FILE).is_stray;
}

static w3dr_result read_loose(const struct host *host, const struct mount *mount, const char *name,
                              struct file *file) {
    const struct mount_entry *entry = table_find(&mount->by_name, name);
    bool is_there = entry && !entry->archived && disk_status(entry->path).kind == DISK_FILE;
    return read_location(host, (struct location){is_there ? entry->path : NULL}, file);
}

static w3dr_result read_in_folder(const struct host *host, const char *folder, const char *name,
                                  struct file *file) {
    struct host silent = *host;
    silent.report = NULL;
    struct mount mount;
    w3dr_result result = mount_open(&silent, folder, MOUNT_TOP_FILES, &mount);
    if (result != W3DR_OK)
        return result == W3DR_ERROR_MEMORY ? result : W3DR_ERROR_NOT_FOUND;
    result = read_loose(host, &mount, name, file);
    mount_free(&mount);
    return result;
}

/* The mount that holds this file, under `*name`; or NULL. It spares listing the folder again. */
static const struct mount *mount_holding(const struct search_path *search, const char *path,
                                         const char **name) {
    for (uint32_t i = 0; i < search->mounts.count; i++) {
        const struct mount *mount = &search->mounts.items[i];
        size_t length = strlen(mount->root);
        if (!mount->is_folder || strncmp(path, mount->root, length) != 0 || path[length] != '/')
            continue;
        const struct mount_entry *entry = table_find(&mount->by_name, *name = path + length + 1);
        if (entry && strcmp(entry->path, path) == 0)
            return mount;
    }
    return NULL;
}

static w3dr_result read_beside_on_disk(struct search_path *search, const char *path,
                                       const char *sibling, struct file *file) {
    char full[DISK_PATH_SIZE];
    const char *name;
    const struct mount *mount = mount_holding(search, path, &name);
    if (!mount && disk_full_path(path, full))
        mount = mount_holding(search, full, &name);
    name = mount ? name : path;
    char beside[DISK_PATH_SIZE];
    snprintf(beside, sizeof beside, "%.*s%s", (int)(path_base_name(name) - name), name,
             mount ? sibling : ".");
    return mount ? read_loose(search->host, mount, beside, file)
                 : read_in_folder(search->host, beside, sibling, file);
}

w3dr_result search_path_read_beside(struct search_path *search, const char *name,
                                    enum name_origin origin, const char *sibling,
                                    struct file *file) {
    *file = (struct file){0};
    struct location at = locate(search, name, origin);
    if (at.disk_path)
        return read_beside_on_disk(search, at.disk_path, sibling, file);
    const char *full = at.archived ? at.archived->name : name;
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s", (int)(path_base_name(full) - full), full, sibling);

    /* Only that very path will do: another map's map.ini must not stand in. */
    uint64_t stamp;
    w3dr_result result = ask_application(search, path, &stamp, file);
    if (result != W3DR_ERROR_NOT_FOUND)
        return result;
    at = (struct location){.memory = table_find(&search->memory_files, path)};
    for (uint32_t i = 0; i < search->mounts.count && !at.memory; i++) {
        const struct mount_entry *entry = table_find(&search->mounts.items[i].by_name, path);
        if (entry)
            return read_location(search->host,
                                 entry->archived ? (struct location){.archived = entry}
                                                 : (struct location){.disk_path = entry->path},
                                 file);
    }
    return read_location(search->host, at, file);
}

void file_free(const struct host *host, struct file *file) {
    memory_free(host, file->bytes);
    file->bytes = NULL;
    file->size = 0;
}

w3dr_result search_path_refresh(struct search_path *search) {
    struct host silent = *search->host;
    silent.report = NULL;
    for (uint32_t i = 0; i < search->mounts.count; i++) {
        struct mount *mount = &search->mounts.items[i];
        struct mount fresh;
        if (!mount_is_outdated(mount))
            continue;
        w3dr_result result = mount_open(&silent, mount->root, mount->reach, &fresh);
        if (result == W3DR_ERROR_MEMORY)
            return result;
        if (result != W3DR_OK) /* half written, perhaps */
            continue;
        fresh.arena.host = search->host;
        mount_free(mount);
        *mount = fresh;
    }
    return W3DR_OK;
}

struct listing {
    const char *folder, *extension;
    ARRAY(const char *) names;
};

static bool add_matches(const struct host *host, const struct table *table,
                        struct listing *listing) {
    size_t length = strlen(listing->folder);
    for (uint32_t i = 0; i < table->capacity; i++) {
        const char *name = table->entries[i].name;
        if (name && name_ends_with(name, listing->extension) &&
            (length == 0 || (name_starts_with(name, listing->folder) && name[length] == '/')) &&
            !array_push(host, &listing->names, name))
            return false;
    }
    return true;
}

static int compare_names(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    int order = name_compare(a, b);
    return order ? order : strcmp(a, b);
}

w3dr_result search_path_list(struct search_path *search, const char *folder, const char *extension,
                             w3dr_name_visitor visit, void *user) {
    struct listing listing = {folder, extension};
    bool complete = add_matches(search->host, &search->memory_files, &listing);
    for (uint32_t i = 0; i < search->mounts.count && complete; i++)
        complete = add_matches(search->host, &search->mounts.items[i].by_name, &listing);
    const char **names = listing.names.items;
    if (complete && names) {
        qsort(names, listing.names.count, sizeof *names, compare_names);
        for (uint32_t i = 0; i < listing.names.count; i++)
            if (i == 0 || !name_equals(names[i], names[i - 1]))
                visit(user, names[i]);
    }
    array_free(search->host, &listing.names);
    return complete ? W3DR_OK : W3DR_ERROR_MEMORY;
}
