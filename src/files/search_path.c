/* Every call first turns a name into a location, and then stamps or reads that. The application is
 * asked first, then memory, then the disk if the user gave the name, and last the mounts. */
#include "files/search_path.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "files/game_layout.h"
#include "files/mount_list.h"
#include "files/turns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct memory_file {
    char name[FILE_PATH_SIZE], key[FILE_PATH_SIZE];
    uint64_t stamp; /* 0 once it is removed */
    size_t size;
    uint8_t *bytes;
};

/* A file that was there and could not be read. An editor often still has it locked when its stamp
 * changes, and the end of the lock changes nothing, so the recoveries count into the stamp. */
struct locked_file {
    bool is_applications, is_waiting;
    uint32_t recoveries;
    char name[]; /* its path on disk, or the application's name for it */
};

struct search_path {
    const struct host *caller;
    struct search_path *owner; /* itself, but in a guest, which has no more than these two */
    struct turns turns;
    const struct host *host;      /* their relay */
    w3dr_assets_desc application; /* its file system */
    struct table memory_files, locked_files;
    uint64_t memory_stamp;
    struct mount_list mounts;
    bool has_missed_generals;
};

struct location {
    enum { NOWHERE_FOUND, IN_APPLICATION, IN_MEMORY, ON_DISK, IN_ARCHIVE } kind;
    char name[FILE_PATH_SIZE]; /* the application's, or a path on disk: the file's or the archive's
                                */
    uint64_t applications_stamp;
    const struct memory_file *memory;
    struct mounted_file mounted;
};

/* Where a bare name is sought among files that go by their paths in the game. */
static const char *const homes[] = {"", "Art/W3D/", "Art/Textures/", "Art/Terrain/", "Data/"};

w3dr_result search_path_create(const struct host *host, const w3dr_assets_desc *desc,
                               struct search_path **search) {
    *search = ALLOCATE(host, struct search_path, 1);
    if (!*search)
        return W3DR_ERROR_MEMORY;
    struct turns *turns = &(*search)->turns;
    **search =
        (struct search_path){host, *search, .host = &turns->relay,
                             .locked_files.case_sensitive = true, .mounts.host = &turns->relay};
    turns_start(turns, host);
    if (desc)
        (*search)->application = *desc;
    return W3DR_OK;
}

w3dr_result search_path_create_guest(struct search_path *search, const struct host *host,
                                     struct search_path **guest) {
    *guest = ALLOCATE(host, struct search_path, 1);
    if (!*guest)
        return W3DR_ERROR_MEMORY;
    **guest = (struct search_path){host, search};
    search->turns.guests++;
    return W3DR_OK;
}

/* Every call does its work between these two, on what the first gives. */
static struct search_path *enter(const struct search_path *search) {
    turn_begin(&search->owner->turns, search->caller, search != search->owner);
    return search->owner;
}

static w3dr_result leave(const struct search_path *search, w3dr_result result) {
    turn_end(&search->owner->turns, search != search->owner);
    return result;
}

void search_path_clear(struct search_path *search) {
    enter(search);
    for (uint32_t i = 0; i < search->memory_files.capacity; i++) {
        struct memory_file *file = search->memory_files.entries[i].value;
        memory_free(search->host, file ? file->bytes : NULL);
        memory_free(search->host, file);
    }
    for (uint32_t i = 0; i < search->locked_files.capacity; i++)
        memory_free(search->host, search->locked_files.entries[i].value);
    table_free(search->host, &search->memory_files);
    table_clear(&search->locked_files);
    mount_list_free(&search->mounts);
    leave(search, W3DR_OK);
}

void search_path_destroy(struct search_path *search) {
    if (!search)
        return;
    if (search == search->owner)
        search_path_clear(search);
    else
        search->owner->turns.guests--;
    table_free(search->caller, &search->locked_files);
    memory_free(search->caller, search);
}

w3dr_result search_path_add(struct search_path *search, const char *path) {
    return leave(search, mount_list_add(&enter(search)->mounts, &(w3dr_path){path, W3DR_PATH_OWN}));
}

w3dr_result search_path_add_surroundings(struct search_path *search, const char *file) {
    return leave(
        search, mount_list_add(&enter(search)->mounts, &(w3dr_path){file, W3DR_PATH_SURROUNDINGS}));
}

w3dr_result search_path_set(struct search_path *search, const w3dr_path *paths, uint32_t count) {
    return leave(search, mount_list_replace(&enter(search)->mounts, paths, count));
}

static w3dr_result add_memory(struct search_path *search, const char *name, const void *bytes,
                              size_t size) {
    const struct host *host = search->host;
    TRY(CHECK_LIMIT(host, IN_FILE(name), "bytes", size, file_bytes));
    char key[FILE_PATH_SIZE];
    file_name_key(name, key);
    struct memory_file *file = table_find(&search->memory_files, key);
    if (!file) {
        if (!table_reserve(host, &search->memory_files, search->memory_files.count + 1) ||
            !(file = ALLOCATE(host, struct memory_file, 1)))
            return W3DR_ERROR_MEMORY;
        memcpy(file->key, key, sizeof key);
        table_set(host, &search->memory_files, file->key, file);
    }
    uint8_t *copy = memory_resize(host, file->bytes, size + 1, 1);
    if (!copy)
        return W3DR_ERROR_MEMORY;
    if (size > 0)
        memcpy(copy, bytes, size);
    file_name_normalize(name, file->name);
    file->stamp = search->memory_stamp += 2; /* even, unlike any other stamp */
    file->bytes = copy;
    file->size = size;
    return W3DR_OK;
}

w3dr_result search_path_add_memory(struct search_path *search, const char *name, const void *bytes,
                                   size_t size) {
    return leave(search, add_memory(enter(search), name, bytes, size));
}

void search_path_remove_memory(struct search_path *search, const char *name) {
    char key[FILE_PATH_SIZE];
    file_name_key(name, key);
    struct memory_file *file = table_find(&enter(search)->memory_files, key);
    if (file) {
        memory_free(search->host, file->bytes);
        file->bytes = NULL;
        file->stamp = 0;
    }
    leave(search, W3DR_OK);
}

/* 0 if the application does not have it. */
static uint64_t ask_application(const struct search_path *search, const char *name) {
    const w3dr_file_source *source = &search->application.files;
    if (!source->open)
        return 0;
    if (search->application.stamp_file) {
        uint64_t stamp = search->application.stamp_file(source->user, name);
        return stamp ? (stamp ^ stamp >> 32) << 1 | 1 : 0;
    }
    const void *bytes = NULL;
    size_t size = 0;
    if (!source->open(source->user, name, &bytes, &size))
        return 0;
    uint64_t stamp = (uint64_t)hash_bytes(bytes, size) << 32 | (uint32_t)size << 1 | 1;
    if (source->close)
        source->close(source->user, bytes);
    return stamp;
}

static bool locate_in_application(const struct search_path *search, const char *home,
                                  const char *name, struct location *at) {
    snprintf(at->name, sizeof at->name, "%s%s", home, name);
    at->applications_stamp = ask_application(search, at->name);
    at->kind = at->applications_stamp ? IN_APPLICATION : NOWHERE_FOUND;
    return at->kind != NOWHERE_FOUND;
}

static bool locate_in_memory(const struct search_path *search, const char *home, const char *key,
                             struct location *at) {
    char path[FILE_PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s%s", home, key);
    at->memory = table_find(&search->memory_files, path);
    at->kind = at->memory && at->memory->stamp ? IN_MEMORY : NOWHERE_FOUND;
    return at->kind != NOWHERE_FOUND;
}

static void locate_mounted(struct mounted_file found, struct location *at) {
    at->mounted = found;
    at->kind = !found.entry ? NOWHERE_FOUND : found.entry->archived ? IN_ARCHIVE : ON_DISK;
    if (found.entry)
        text_copy(at->name, sizeof at->name, found.entry->path);
}

static void locate(struct search_path *search, const char *name, enum name_origin origin,
                   struct location *at) {
    char key[FILE_PATH_SIZE];
    file_name_key(name, key);
    at->mounted = (struct mounted_file){0};
    size_t home_count = strchr(key, '/') ? 1 : COUNT_OF(homes);
    /* An application that lists its files knows them by their paths. */
    for (size_t i = 0; i < (search->application.list_files ? home_count : 1); i++)
        if (locate_in_application(search, homes[i], name, at))
            return;
    if (locate_in_memory(search, "", key, at))
        return;
    if (origin == NAMED_BY_USER && disk_status(name).kind == DISK_FILE &&
        text_copy(at->name, sizeof at->name, name)) {
        at->kind = ON_DISK;
        return;
    }
    for (size_t i = 1; i < home_count && search->memory_files.count > 0; i++)
        if (locate_in_memory(search, homes[i], key, at))
            return;
    locate_mounted(mount_list_find(&search->mounts, key), at);
}

/* Only that very folder will do: another map's map.ini must not stand in. */
static w3dr_result locate_beside(struct search_path *search, const char *name,
                                 enum name_origin origin, const char *sibling,
                                 struct location *at) {
    locate(search, name, origin, at);
    const char *full = at->kind == IN_ARCHIVE      ? at->mounted.entry->name
                       : at->kind == IN_MEMORY     ? at->memory->name
                       : at->kind == NOWHERE_FOUND ? name
                                                   : at->name;
    char path[FILE_PATH_SIZE];
    char key[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s", (int)(path_base_name(full) - full), full,
             at->kind == ON_DISK ? "." : sibling);
    struct mount_entry *entry = NULL;
    if (at->kind == ON_DISK) {
        size_t length = strlen(path);
        if (length > 2 && path[length - 2] == '/')
            path[length - 2] = '\0';
        file_name_key(sibling, key);
        TRY(mount_list_find_in_folder(&search->mounts, path, key, &entry));
    } else {
        file_name_key(path, key);
        at->mounted = (struct mounted_file){0};
        if (locate_in_application(search, "", path, at) || locate_in_memory(search, "", key, at))
            return W3DR_OK;
        uint32_t position = 0;
        for (const struct mount *mount;
             !entry && (mount = mount_list_next(&search->mounts, &position));)
            entry = table_find(&mount->by_name, key);
    }
    locate_mounted((struct mounted_file){entry, .is_beside = true}, at);
    return W3DR_OK;
}

static uint64_t stamp_of(const struct search_path *search, const struct location *at) {
    if (at->kind == NOWHERE_FOUND || at->kind == IN_MEMORY)
        return at->kind == IN_MEMORY ? at->memory->stamp : 0;
    uint64_t stamp =
        at->kind == IN_APPLICATION ? at->applications_stamp : disk_status(at->name).stamp;
    const struct locked_file *locked = table_find(&search->locked_files, at->name);
    uint64_t offset = at->kind == IN_ARCHIVE ? at->mounted.entry->offset : 0;
    return stamp ? stamp + offset * 2 + ((uint64_t)(locked ? locked->recoveries : 0) << 40) : 0;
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

/* With no `file` it only tries whether it opens. */
static w3dr_result read_from_application(const struct search_path *search, const char *name,
                                         struct file *file) {
    const w3dr_file_source *source = &search->application.files;
    const void *bytes = NULL;
    size_t size = 0;
    if (!source->open(source->user, name, &bytes, &size))
        return file ? report(search->host, DIAGNOSTIC_CANNOT_READ, IN_FILE(name),
                             "the application has this file, but does not open it")
                    : W3DR_ERROR_IO;
    w3dr_result result = file ? make_room(search->host, bytes, size, file) : W3DR_OK;
    if (source->close)
        source->close(source->user, bytes);
    return result;
}

static w3dr_result read_entry(const struct host *host, const struct mount_entry *entry,
                              struct file *file) {
    if (!entry->archived) {
        text_copy(file->path, sizeof file->path, entry->path);
        return disk_read(host, entry->path, &file->bytes, &file->size);
    }
    snprintf(file->path, sizeof file->path, "%s:%s", entry->path, entry->name);
    TRY(make_room(host, NULL, entry->size, file));
    w3dr_result result = disk_read_part(host, entry->path, entry->offset, file->bytes, file->size);
    if (result != W3DR_OK)
        file_free(host, file);
    return result;
}

static w3dr_result note_locked(struct search_path *search, const struct location *at) {
    struct locked_file *locked = table_find(&search->locked_files, at->name);
    if (!locked) {
        size_t name_size = strlen(at->name) + 1;
        if (!table_reserve(search->host, &search->locked_files, search->locked_files.count + 1) ||
            !(locked = memory_allocate(search->host, 1, sizeof *locked + name_size)))
            return W3DR_ERROR_MEMORY;
        memcpy(locked->name, at->name, name_size);
        table_set(search->host, &search->locked_files, locked->name, locked);
    }
    locked->is_applications = at->kind == IN_APPLICATION;
    locked->is_waiting = true;
    return W3DR_ERROR_IO;
}

static w3dr_result read_location(struct search_path *search, const struct location *at,
                                 struct file *file) {
    const struct host *host = search->host;
    *file = (struct file){.stamp = stamp_of(search, at), .on_disk = at->kind == ON_DISK};
    if (at->kind == NOWHERE_FOUND)
        return W3DR_ERROR_NOT_FOUND;
    text_copy(file->path, sizeof file->path, at->kind == IN_MEMORY ? at->memory->name : at->name);
    if (at->kind == IN_MEMORY)
        return make_room(host, at->memory->bytes, at->memory->size, file);
    w3dr_result result = at->kind == IN_APPLICATION ? read_from_application(search, at->name, file)
                         : at->kind == IN_ARCHIVE
                             ? read_entry(host, at->mounted.entry, file)
                             : disk_read(host, at->name, &file->bytes, &file->size);
    return result == W3DR_ERROR_IO ? note_locked(search, at) : result;
}

/* Copies of one texture in many folders are common, and do no harm. */
static void report_rival(const struct host *host, struct mount_entry *entry,
                         const struct file *file) {
    struct host silent = *host;
    silent.report = NULL;
    struct file rival = {0};
    entry->was_reported = true;
    if (read_entry(&silent, entry->rival, &rival) == W3DR_OK &&
        (rival.size != file->size || memcmp(rival.bytes, file->bytes, file->size) != 0))
        report(host, DIAGNOSTIC_NAME_TAKEN, IN_FILE(file->path),
               "this one is used, but %s has the same name and other contents; rename one of them",
               rival.path);
    file_free(host, &rival);
}

static void note_missing_generals(struct search_path *search) {
    const struct mount *zero_hour = NULL;
    uint32_t position = 0;
    for (const struct mount *mount; (mount = mount_list_next(&search->mounts, &position));) {
        if (mount->has_generals)
            return;
        zero_hour = mount->has_zero_hour ? mount : zero_hour;
    }
    if (zero_hour && !search->has_missed_generals)
        report(search->host, DIAGNOSTIC_MISSING_GAME, IN_FILE(zero_hour->root),
               "Zero Hour takes many models from Generals, whose archives are neither in this "
               "folder nor beside it; add their folder with --assets");
    search->has_missed_generals |= zero_hour != NULL;
}

static w3dr_result read_named(struct search_path *search, const char *name, enum name_origin origin,
                              struct file *file) {
    struct location at;
    locate(search, name, origin, &at);
    if (at.kind == NOWHERE_FOUND && name_ends_with(name, ".w3d"))
        note_missing_generals(search);
    TRY(read_location(search, &at, file));
    struct mount_entry *entry = at.mounted.entry;
    if (entry && entry->rival && !entry->was_reported && !at.mounted.is_beside &&
        path_base_name(name) == name)
        report_rival(search->host, entry, file);
    else if (entry && !entry->archived && is_texture_name(name) && !at.mounted.is_beside &&
             at.mounted.mount == search->mounts.focus.holder &&
             search->mounts.focus.holder_is_last_resort)
        report(search->host, DIAGNOSTIC_STRAY_FILE, IN_FILE(file->path),
               "a model in another folder gets this texture, but would miss it if drawn alone; put "
               "it beside that model, or in Art/Textures");
    return W3DR_OK;
}

w3dr_result search_path_read(struct search_path *search, const char *name, enum name_origin origin,
                             struct file *file) {
    return leave(search, read_named(enter(search), name, origin, file));
}

w3dr_result search_path_read_beside(struct search_path *search, const char *name,
                                    enum name_origin origin, const char *sibling,
                                    struct file *file) {
    struct location at;
    *file = (struct file){0};
    w3dr_result result = locate_beside(enter(search), name, origin, sibling, &at);
    return leave(search, result == W3DR_OK ? read_location(search->owner, &at, file) : result);
}

void file_free(const struct host *host, struct file *file) {
    memory_free(host, file->bytes);
    file->bytes = NULL;
    file->size = 0;
}

uint64_t search_path_stamp(struct search_path *search, const char *name, enum name_origin origin) {
    struct location at;
    locate(enter(search), name, origin, &at);
    uint64_t stamp = stamp_of(search->owner, &at);
    leave(search, W3DR_OK);
    return stamp;
}

uint64_t search_path_stamp_beside(struct search_path *search, const char *name,
                                  enum name_origin origin, const char *sibling) {
    struct location at;
    bool is_found = locate_beside(enter(search), name, origin, sibling, &at) == W3DR_OK;
    uint64_t stamp = is_found ? stamp_of(search->owner, &at) : 0;
    leave(search, W3DR_OK);
    return stamp;
}

bool search_path_is_stray(struct search_path *search, const char *name) {
    struct location at;
    locate(enter(search), name, NAMED_BY_FILE, &at);
    leave(search, W3DR_OK);
    return at.mounted.entry && at.mounted.is_stray;
}

static w3dr_result focus(struct search_path *search, const char *name) {
    TRY(mount_list_focus(&search->mounts, NULL, (struct mounted_file){0}));
    if (!name)
        return W3DR_OK;
    struct location at;
    locate(search, name, NAMED_BY_USER, &at);
    if (at.kind == NOWHERE_FOUND) {
        char model_file[FILE_PATH_SIZE];
        snprintf(model_file, sizeof model_file, "%.*s.w3d", (int)strcspn(name, "."), name);
        locate(search, model_file, NAMED_BY_FILE, &at);
        if (at.mounted.entry && at.mounted.entry->rival) /* which reading it will report */
            return W3DR_OK;
    }
    return mount_list_focus(&search->mounts, at.kind == ON_DISK ? at.name : NULL, at.mounted);
}

w3dr_result search_path_focus(struct search_path *search, const char *name) {
    return leave(search, focus(enter(search), name));
}

w3dr_result search_path_refresh(struct search_path *search) {
    enter(search);
    for (uint32_t i = 0; i < search->locked_files.capacity; i++) {
        struct locked_file *locked = search->locked_files.entries[i].value;
        if (locked && locked->is_waiting &&
            (locked->is_applications ? read_from_application(search, locked->name, NULL) == W3DR_OK
                                     : disk_can_read(locked->name))) {
            locked->is_waiting = false;
            locked->recoveries++;
        }
    }
    return leave(search, mount_list_refresh(&search->mounts));
}

struct listing {
    const char *folder, *extension;
    struct arena copies; /* of the application's names */
    ARRAY(const char *) names;
    bool is_incomplete;
};

static bool is_wanted(const struct listing *listing, const char *name) {
    size_t length = strlen(listing->folder);
    return name_ends_with(name, listing->extension) &&
           (length == 0 || (name_starts_with(name, listing->folder) && name[length] == '/'));
}

static void add_name(struct listing *listing, const char *name) {
    if (!listing->is_incomplete && is_wanted(listing, name))
        listing->is_incomplete = !array_push(listing->copies.host, &listing->names, name);
}

static void add_applications_name(void *user, const char *name) {
    struct listing *listing = user;
    char slashed[FILE_PATH_SIZE];
    text_copy(slashed, sizeof slashed, name ? name : "");
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    if (!*slashed || listing->is_incomplete || !is_wanted(listing, slashed))
        return;
    const char *copy = ARENA_STRING(&listing->copies, slashed);
    listing->is_incomplete = !copy;
    add_name(listing, copy);
}

static void gather_names(const struct search_path *search, struct listing *listing) {
    const w3dr_assets_desc *application = &search->application;
    if (application->list_files)
        application->list_files(application->files.user, listing->folder, listing->extension,
                                add_applications_name, listing);
    for (uint32_t i = 0; i < search->memory_files.capacity; i++) {
        const struct memory_file *file = search->memory_files.entries[i].value;
        if (file && file->stamp)
            add_name(listing, file->name);
    }
    uint32_t position = 0;
    for (const struct mount *mount; (mount = mount_list_next(&search->mounts, &position));) {
        /* What is in focus is in a list of everything anyway, under its holder's names. */
        if (!*listing->folder && !mount_list_has(&search->mounts, mount))
            continue;
        for (uint32_t i = 0; i < mount->by_name.capacity; i++) {
            const struct mount_entry *entry = mount->by_name.entries[i].value;
            if (entry)
                add_name(listing, entry->name);
        }
    }
}

static int compare_names(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    int order = name_compare(a, b);
    return order ? order : strcmp(a, b);
}

w3dr_result search_path_list(struct search_path *search, const char *folder, const char *extension,
                             w3dr_name_visitor visit, void *user) {
    struct listing listing = {folder, extension, .copies.host = search->caller};
    gather_names(enter(search), &listing);
    leave(search, W3DR_OK);
    const char **names = listing.names.items;
    if (!listing.is_incomplete && names) {
        qsort(names, listing.names.count, sizeof *names, compare_names);
        for (uint32_t i = 0; i < listing.names.count; i++)
            if (i == 0 || !name_equals(names[i], names[i - 1]))
                visit(user, names[i]);
    }
    array_free(search->caller, &listing.names);
    arena_free(&listing.copies);
    return listing.is_incomplete ? W3DR_ERROR_MEMORY : W3DR_OK;
}
