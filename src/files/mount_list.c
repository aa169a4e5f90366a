#include "files/mount_list.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "files/game_layout.h"

#include <stdio.h>
#include <string.h>

struct pooled_mount {
    struct mount mount;
    char key[];
};

static void free_pooled(const struct host *host, struct pooled_mount *pooled) {
    if (pooled)
        mount_free(&pooled->mount);
    memory_free(host, pooled);
}

void mount_list_free(struct mount_list *list) {
    for (uint32_t i = 0; i < list->pool.capacity; i++)
        free_pooled(list->host, list->pool.entries[i].value);
    table_free(list->host, &list->pool);
    array_free(list->host, &list->order);
    *list = (struct mount_list){.host = list->host};
}

/* For a folder whose faults have been told already, or are none of the user's business. */
static w3dr_result open_silently(const struct host *host, const char *root, enum mount_reach reach,
                                 struct mount *mount) {
    struct host silent = *host;
    silent.report = NULL;
    w3dr_result result = mount_open(&silent, root, reach, mount);
    mount->arena.host = host;
    return result == W3DR_ERROR_MEMORY
               ? report(host, DIAGNOSTIC_OUT_OF_MEMORY, IN_FILE(root), "out of memory")
               : result;
}

static w3dr_result obtain(struct mount_list *list, const char *root, enum mount_reach reach,
                          bool silently, struct mount **mount) {
    char key[DISK_PATH_SIZE + 1];
    snprintf(key, sizeof key, "%c%s", '0' + reach, root);
    list->pool.case_sensitive = true;
    struct pooled_mount *pooled = table_find(&list->pool, key);
    if (!pooled) {
        size_t key_size = strlen(key) + 1;
        if (!table_reserve(list->host, &list->pool, list->pool.count + 1) ||
            !(pooled = memory_allocate(list->host, 1, sizeof *pooled + key_size)))
            return W3DR_ERROR_MEMORY;
        w3dr_result result =
            (silently ? open_silently : mount_open)(list->host, root, reach, &pooled->mount);
        if (result != W3DR_OK) {
            memory_free(list->host, pooled);
            return result;
        }
        memcpy(pooled->key, key, key_size);
        table_set(list->host, &list->pool, pooled->key, pooled);
    }
    *mount = &pooled->mount;
    return W3DR_OK;
}

bool mount_list_has(const struct mount_list *list, const struct mount *mount) {
    for (uint32_t i = 0; i < list->order.count; i++)
        if (list->order.items[i] == mount)
            return true;
    return false;
}

static w3dr_result append(struct mount_list *list, const char *root, enum mount_reach reach) {
    struct mount *mount;
    TRY(obtain(list, root, reach, false, &mount));
    if (reach == MOUNT_GAME_FILES && mount->is_folder && mount->by_name.count == 0)
        report(list->host, DIAGNOSTIC_UNSAFE_NAME, IN_FILE(root),
               "it holds no game or mod, and a scene file can bring in nothing else; to use it "
               "anyway, name it with --assets");
    return mount_list_has(list, mount) || array_push(list->host, &list->order, mount)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

static void cut_to_folder(char *path) {
    char *slash = strrchr(path, '/');
    if (slash)
        slash[slash == path || slash[-1] == ':'] = '\0'; /* a root keeps its slash */
}

/* A full path in which links stay links. A launcher links a mod's files into the game, and it is
 * the game that should be found around them. */
static bool full_path_through_links(const char *path, char full[DISK_PATH_SIZE]) {
    char rest[DISK_PATH_SIZE];
    char start[DISK_PATH_SIZE];
    if (!text_copy(rest, sizeof rest, path))
        return false;
    for (char *at = rest; *at; at++)
        if (*at == DISK_SEPARATOR)
            *at = '/';
    /* Up to the last "./" or "../" only the disk knows where it leads. */
    const char *tail = rest;
    for (const char *at = rest; (at = strstr(at, "./")); at++)
        tail = at + 2;
    if (tail == rest && (rest[0] == '/' || (rest[0] && rest[1] == ':')))
        return text_copy(full, DISK_PATH_SIZE, rest);
    text_copy(start, (size_t)(tail - rest) + 1, rest);
    if (!disk_full_path(*start ? start : ".", full))
        return false;
    size_t length = strlen(full);
    length -= full[length - 1] == '/';
    return (size_t)snprintf(full + length, DISK_PATH_SIZE - length, "/%s", tail) <
           DISK_PATH_SIZE - length;
}

/* The one or two folders that lie around an input, as real paths. */
struct surroundings {
    uint32_t count;
    struct {
        char root[DISK_PATH_SIZE];
        enum mount_reach reach;
    } places[2];
};

static void add_place(struct surroundings *around, const char *folder, enum mount_reach reach) {
    around->places[around->count].reach = reach;
    around->count += disk_full_path(folder, around->places[around->count].root);
}

static struct surroundings surroundings_of(const char *full_path) {
    struct surroundings around = {0};
    bool is_folder = disk_status(full_path).kind == DISK_FOLDER;
    char folder[DISK_PATH_SIZE];
    text_copy(folder, sizeof folder, full_path);
    if (!is_folder)
        cut_to_folder(folder);
    char game[DISK_PATH_SIZE];
    text_copy(game, sizeof game, folder);
    bool is_in_game = cut_to_game_folder(game);
    if (!is_folder)
        add_place(&around, folder, MOUNT_TOP_AND_GAME_PLACES);
    if (is_in_game)
        add_place(&around, game, MOUNT_GAME_PLACES);
    return around;
}

static w3dr_result append_surroundings(struct mount_list *list, const char *input) {
    char paths[2][DISK_PATH_SIZE];
    if (!disk_full_path(input, paths[1]) || !full_path_through_links(input, paths[0]))
        return report(list->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input), "there is no such file");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct surroundings around = surroundings_of(paths[i]);
        for (uint32_t place = 0; place < around.count; place++)
            TRY(append(list, around.places[place].root, around.places[place].reach));
    }
    return W3DR_OK;
}

w3dr_result mount_list_add(struct mount_list *list, const w3dr_path *path) {
    static const enum mount_reach reaches[] = {[W3DR_PATH_OWN] = MOUNT_WHOLE_WITH_LINKS,
                                               [W3DR_PATH_RECEIVED] = MOUNT_WHOLE,
                                               [W3DR_PATH_GAME_ONLY] = MOUNT_GAME_FILES};
    return path->kind == W3DR_PATH_SURROUNDINGS ? append_surroundings(list, path->path)
                                                : append(list, path->path, reaches[path->kind]);
}

/* Without the memory for a new table the unused indexes just stay. */
static void drop_unused(struct mount_list *list) {
    struct host silent = *list->host;
    silent.report = NULL;
    struct table kept = {.case_sensitive = true};
    if (list->pool.count == list->order.count || !table_reserve(&silent, &kept, list->order.count))
        return;
    for (uint32_t i = 0; i < list->pool.capacity; i++) {
        struct pooled_mount *pooled = list->pool.entries[i].value;
        if (pooled && mount_list_has(list, &pooled->mount))
            table_set(list->host, &kept, pooled->key, pooled);
        else
            free_pooled(list->host, pooled);
    }
    table_free(list->host, &list->pool);
    list->pool = kept;
}

w3dr_result mount_list_replace(struct mount_list *list, const w3dr_path *paths, uint32_t count) {
    struct mount_list fresh = {.host = list->host, .pool = list->pool};
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; i < count && result == W3DR_OK; i++)
        result = mount_list_add(&fresh, &paths[i]);
    list->pool = fresh.pool;
    if (result != W3DR_OK) {
        array_free(list->host, &fresh.order);
        return result;
    }
    array_free(list->host, &list->order);
    *list = fresh;
    drop_unused(list);
    return W3DR_OK;
}

static bool was_named(const struct mount *mount) {
    return mount->reach <= MOUNT_GAME_FILES;
}

static w3dr_result focus_on_loose_file(struct mount_list *list, const char *path) {
    char full[DISK_PATH_SIZE];
    if (!full_path_through_links(path, full))
        return W3DR_OK;
    struct surroundings around = surroundings_of(full);
    const struct mount *holder = NULL;
    for (uint32_t i = 0; around.count > 0 && i < list->order.count && !holder; i++)
        if (list->order.items[i]->reach <= MOUNT_WHOLE &&
            path_lies_under(around.places[0].root, list->order.items[i]->real_root))
            holder = list->order.items[i];
    if (!holder)
        return W3DR_OK;
    bool holder_is_its_game =
        around.count == 2 && strcmp(around.places[1].root, holder->real_root) == 0;
    for (uint32_t i = 0; i < around.count - holder_is_its_game; i++) {
        if (!path_lies_under(around.places[i].root, holder->real_root))
            continue;
        w3dr_result result = obtain(list, around.places[i].root, around.places[i].reach, true,
                                    &list->focus.around[i]);
        if (result == W3DR_ERROR_MEMORY)
            return result;
    }
    list->focus.holder = holder;
    list->focus.holder_is_last_resort = !holder_is_its_game;
    return W3DR_OK;
}

w3dr_result mount_list_focus(struct mount_list *list, const char *path,
                             struct mounted_file archived) {
    memset(&list->focus, 0, sizeof list->focus);
    if (path)
        return focus_on_loose_file(list, path);
    if (archived.entry && mount_entry_is_astray(archived.entry)) {
        list->focus.holder = archived.mount;
        char *folder = list->focus.archive_folder;
        file_name_key(archived.entry->name, folder);
        folder[path_base_name(folder) - folder] = '\0';
    }
    return W3DR_OK;
}

struct mount *mount_list_next(const struct mount_list *list, uint32_t *position) {
    const uint32_t steps = COUNT_OF(list->focus.around) + 1;
    while (*position / steps < list->order.count) {
        struct mount *mount = list->order.items[*position / steps];
        uint32_t step = (*position)++ % steps;
        if (step == steps - 1)
            return mount;
        if (mount == list->focus.holder && list->focus.around[step])
            return list->focus.around[step];
    }
    return NULL;
}

/* An index that cannot be made again, of a half-written archive perhaps, stays as it is. */
static w3dr_result refresh(const struct host *host, struct mount *mount) {
    if (!mount_is_outdated(mount))
        return W3DR_OK;
    struct mount fresh;
    w3dr_result result = open_silently(host, mount->root, mount->reach, &fresh);
    if (result != W3DR_OK)
        return result == W3DR_ERROR_MEMORY ? result : W3DR_OK;
    mount_free(mount);
    *mount = fresh;
    return W3DR_OK;
}

w3dr_result mount_list_refresh(struct mount_list *list) {
    for (uint32_t i = 0; i < list->pool.capacity; i++) {
        struct pooled_mount *pooled = list->pool.entries[i].value;
        if (pooled)
            TRY(refresh(list->host, &pooled->mount));
    }
    return W3DR_OK;
}

static void report_withheld(const struct host *host, const struct mount *mount, const char *key) {
    struct mount_entry *link = table_find(&mount->withheld, path_base_name(key));
    if (!link || link->was_reported)
        return;
    link->was_reported = true;
    report(host, DIAGNOSTIC_UNSAFE_NAME, IN_FILE(link->path),
           "it is a link to a file that is no part of a game or a mod, so it is not read; if it is "
           "yours, name its folder with --assets");
}

w3dr_result mount_list_find_in_folder(struct mount_list *list, const char *folder, const char *key,
                                      struct mount_entry **entry) {
    struct mount *mount;
    *entry = NULL;
    w3dr_result result = obtain(list, folder, MOUNT_TOP_FILES, true, &mount);
    if (result != W3DR_OK)
        return result == W3DR_ERROR_MEMORY ? result : W3DR_OK;
    TRY(refresh(list->host, mount));
    *entry = table_find(&mount->by_name, key);
    report_withheld(list->host, mount, key);
    return W3DR_OK;
}

/* "hall+/0.tga" beside a model. Such a folder is listed only when a name asks for it, and gives
 * only the games' own kinds of texture. */
static struct mount_entry *find_in_sub_folder(struct mount_list *list, const struct mount *mount,
                                              const char *key) {
    const char *base = path_base_name(key);
    if (base == key || !is_texture_name(base) || file_type_of(base) == FILE_PICTURE)
        return NULL;
    char name[FILE_PATH_SIZE];
    text_copy(name, (size_t)(base - key), key);
    const char *folder = table_find(&mount->sub_folders, path_base_name(name));
    struct mount_entry *entry = NULL;
    if (folder)
        mount_list_find_in_folder(list, folder, base, &entry);
    return entry;
}

static struct mounted_file find_in_mount(struct mount_list *list, const struct mount *mount,
                                         const char *key) {
    bool is_holder = mount == list->focus.holder;
    bool has_own_folder = is_holder && *list->focus.archive_folder;
    struct mount_entry *entry = NULL;
    if (has_own_folder) {
        char beside[2 * FILE_PATH_SIZE];
        snprintf(beside, sizeof beside, "%s%s", list->focus.archive_folder, key);
        entry = table_find(&mount->by_name, beside);
    }
    if (!entry && !name_starts_with(key, "Art/"))
        entry = find_in_sub_folder(list, mount, key);
    if (entry)
        return (struct mounted_file){entry, mount, .is_beside = true};
    entry = mount_find(mount, key);
    if (!entry)
        report_withheld(list->host, mount, key);
    bool is_astray = entry && !strchr(key, '/') && mount_entry_is_astray(entry);
    return (struct mounted_file){entry, mount,
                                 (is_astray && (mount->has_art || has_own_folder)) ||
                                     (is_holder && list->focus.holder_is_last_resort)};
}

struct mounted_file mount_list_find(struct mount_list *list, const char *key) {
    /* As in the game, the loose files around an input beat an installed game's archives. */
    struct mounted_file packed = {0};
    uint32_t position = 0;
    for (const struct mount *mount; (mount = mount_list_next(list, &position));) {
        struct mounted_file found = find_in_mount(list, mount, key);
        const struct mount_entry *entry = found.entry;
        if (!entry || (packed.entry && (was_named(mount) || entry->archived || found.is_stray)))
            continue;
        if (entry->archived)
            packed = found;
        else if (disk_status(entry->path).kind == DISK_FILE)
            return found;
        if (entry->archived && !mount->is_folder)
            break;
    }
    return packed;
}
