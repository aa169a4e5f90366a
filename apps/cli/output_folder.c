#include "cli/output_folder.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

struct folder_item {
    bool is_link, is_listed, is_given_out;
    char path[];
};

static struct folder_item *new_item(struct output_folder *folder, const char *path) {
    size_t size = strlen(path) + 1;
    struct folder_item *item = arena_allocate(&folder->arena, 1, sizeof *item + size);
    if (!item)
        return NULL;
    memcpy(item->path, path, size);
    return table_set(folder->arena.host, &folder->items, item->path, item) ? item : NULL;
}

w3dr_result output_folder_open(const struct host *host, const char *path,
                               struct output_folder *folder) {
    *folder = (struct output_folder){.arena.host = host};
    enum disk_kind kind = disk_status(path).kind;
    if (kind != DISK_ABSENT && (kind != DISK_FOLDER || !disk_full_path(path, folder->real_root)))
        return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path), "it is not a folder");
    if (!(folder->root = new_item(folder, path)))
        return W3DR_ERROR_MEMORY;
    for (size_t end = strlen(path); end > 0 && path[end - 1] == '/'; end--)
        folder->root->path[end - 1] = end > 1 ? '\0' : '/';
    return W3DR_OK;
}

void output_folder_close(struct output_folder *folder) {
    if (folder->arena.host)
        table_free(folder->arena.host, &folder->items);
    arena_free(&folder->arena);
}

static w3dr_result find_or_add(struct output_folder *folder, const struct folder_item *parent,
                               const char *name, struct folder_item **item) {
    char path[DISK_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", parent->path, name) >= (int)sizeof path)
        return report(folder->arena.host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path),
                      "the path is too long");
    *item = table_find(&folder->items, path);
    return *item || (*item = new_item(folder, path)) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

struct listing {
    struct output_folder *folder;
    const struct folder_item *parent;
};

static w3dr_result note_present(void *user, const struct disk_entry *entry) {
    const struct listing *listing = user;
    struct folder_item *item = NULL;
    TRY(find_or_add(listing->folder, listing->parent, entry->name, &item));
    if (item)
        item->is_link |= entry->is_link;
    return W3DR_OK;
}

static w3dr_result step_into(struct output_folder *folder, const char *name,
                             struct folder_item **item) {
    struct folder_item *parent = *item;
    if (!parent->is_listed && disk_list(parent->path, note_present,
                                        &(struct listing){folder, parent}) == W3DR_ERROR_MEMORY)
        return W3DR_ERROR_MEMORY;
    parent->is_listed = true;
    TRY(find_or_add(folder, parent, name, item));
    char real[DISK_PATH_SIZE];
    if ((*item)->is_link &&
        !(disk_full_path((*item)->path, real) && path_lies_under(real, folder->real_root)))
        return report(folder->arena.host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE((*item)->path),
                      "it is a link out of the folder, so nothing is written through it");
    return W3DR_OK;
}

/* Windows opens a device for these, whatever the extension. */
static bool is_device(const char *name) {
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    size_t length = strcspn(name, ". ");
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (length == strlen(devices[i]) && name_starts_with(name, devices[i]))
            return true;
    return length == 4 && (name_starts_with(name, "COM") || name_starts_with(name, "LPT")) &&
           name[3] >= '0' && name[3] <= '9';
}

/* A leading dot would hide a file, and ".git" holds programs that get run. Windows drops a dot or a
 * space at the end, which makes ".." of ".. ". */
static void respell(const char *name, char safe[DISK_PATH_SIZE]) {
    snprintf(safe, DISK_PATH_SIZE, "%s%s", is_device(name) ? "_" : "", name);
    for (char *at = text_make_printable(safe); *at; at++)
        if (strchr("\\:*?\"<>|", *at) || (at == safe && *at == '.') ||
            (!at[1] && strchr(". ", *at)))
            *at = '_';
}

w3dr_result output_folder_place(struct output_folder *folder, const char *name, const char **path) {
    const struct host *host = folder->arena.host;
    struct folder_item *item = folder->root;
    bool is_respelled = false;
    for (const char *at = name; *(at += strspn(at, "/")); at += strcspn(at, "/")) {
        char part[DISK_PATH_SIZE - 1];
        char safe[DISK_PATH_SIZE];
        text_copy(part, MIN(strcspn(at, "/") + 1, sizeof part), at);
        if (strcmp(part, ".") == 0)
            continue;
        respell(part, safe);
        is_respelled |= strcmp(part, safe) != 0;
        TRY(step_into(folder, safe, &item));
    }
    if (item->is_given_out || item == folder->root)
        return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(item->path),
                      "'%s' would get this path too, so it is left out", name);
    item->is_given_out = true;
    *path = item->path;
    return is_respelled ? report(host, DIAGNOSTIC_UNSAFE_NAME, IN_FILE(item->path),
                                 "its own name, '%s', is hidden or not safe on every system", name)
                        : W3DR_OK;
}
