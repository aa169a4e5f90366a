#include "inspect/checker.h"

#include "base/disk.h"
#include "base/text.h"
#include "files/archive.h"
#include "files/mount.h"
#include "formats/map.h"

#include <stdio.h>
#include <string.h>

bool checker_passed(struct w3dr_checker *checker, w3dr_result result) {
    catalog_had_room(&checker->catalog, result != W3DR_ERROR_MEMORY);
    return result == W3DR_OK;
}

bool checker_first_mention(struct w3dr_checker *checker, const char *kind, const char *name) {
    char key[CATALOG_NAME_SIZE];
    snprintf(key, sizeof key, "%s %s", kind, name);
    if (table_find(&checker->asked, key))
        return false;
    char *kept = ARENA_STRING(&checker->scratch, key);
    bool added = kept && table_set(checker_host(checker), &checker->asked, kept, kept);
    return checker_passed(checker, added ? W3DR_OK : W3DR_ERROR_MEMORY);
}

const struct game_definitions *checker_definitions(struct w3dr_checker *checker,
                                                   struct game_overrides *overrides) {
    w3dr_assets *assets = checker->catalog.assets;
    struct host host = assets->host;
    const struct game_definitions *definitions = NULL;
    assets->host.report = NULL;
    checker->game_is_unreadable =
        checker->game_is_unreadable ||
        !checker_passed(checker,
                        game_data_need(assets, NULL, GAME_GROUND | GAME_OBJECTS, &definitions));
    if (definitions && overrides &&
        !checker_passed(
            checker, game_data_need(assets, overrides, GAME_GROUND | GAME_OBJECTS, &definitions)))
        definitions = NULL;
    assets->host = host;
    return definitions;
}

static void check_waves(struct w3dr_checker *checker, const struct file *file) {
    struct wak_file waves;
    checker_passed(checker,
                   wak_parse(&checker->scratch, file->path, file->bytes, file->size, &waves));
}

enum file_kind { MODEL, MAP, WAVES, INI, DDS, TGA, UNCHECKED };

static enum file_kind kind_of(const char *name) {
    static const char *const extensions[] = {".w3d", ".map", ".wak", ".ini", ".dds", ".tga"};
    enum file_kind kind = MODEL;
    while (kind < UNCHECKED && !name_ends_with(name, extensions[kind]))
        kind++;
    return kind;
}

bool is_checked_name(const char *name) {
    return kind_of(name) != UNCHECKED;
}

static w3dr_result check_file(struct w3dr_checker *checker, const char *name,
                              enum name_origin origin) {
    enum file_kind kind = kind_of(name);
    if (kind == UNCHECKED)
        return W3DR_OK;
    const struct host *host = checker_host(checker);
    struct file file = {0};
    w3dr_result result = search_path_read(checker->catalog.assets->search, name, origin, &file);
    if (result == W3DR_ERROR_NOT_FOUND)
        report(host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
               "there is no such file, on disk or in the asset path");
    checker->files_checked += result != W3DR_ERROR_NOT_FOUND;
    if (!checker_passed(checker, result))
        return checker->catalog.failure;

    checker->file = file.path;
    checker->scratch.host = host;
    if (kind == MODEL)
        check_w3d(checker, &file);
    else if (kind == MAP)
        check_map(checker, &file, name, origin);
    else if (kind == WAVES)
        check_waves(checker, &file);
    else if (kind == INI)
        check_ini(checker, &file, name, origin);
    else
        check_texture(checker, &file, host);
    checker->file = NULL;
    table_free(host, &checker->asked);
    block_index_free(host, &checker->own_blocks);
    arena_free(&checker->scratch);
    file_free(host, &file);
    return checker->catalog.failure;
}

static w3dr_result check_arguments(const w3dr_checker *checker, const char *name) {
    return checker ? assets_check_name(checker->catalog.assets, name) : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_check_file(w3dr_checker *checker, const char *file) {
    TRY(check_arguments(checker, file));
    if (is_checked_name(file))
        return check_file(checker, file, NAMED_BY_USER);
    if (search_path_stamp(checker->catalog.assets->search, file, NAMED_BY_USER))
        report(checker_host(checker), DIAGNOSTIC_WRONG_FORMAT, IN_FILE(file),
               "only models, maps, INI files, DDS and TGA textures, scene files, archives and "
               "folders can be checked");
    else
        report(checker_host(checker), DIAGNOSTIC_NOT_FOUND, IN_FILE(file),
               "there is no such file or folder");
    return W3DR_OK;
}

w3dr_result w3dr_check_model(w3dr_checker *checker, const char *model) {
    TRY(check_arguments(checker, model));
    char file_name[CATALOG_NAME_SIZE];
    catalog_file_name(DEFINES_OBJECT, model, file_name);
    TRY(check_file(checker, file_name, NAMED_BY_FILE));
    const struct catalog_file *file = catalog_open(&checker->catalog, file_name);
    if (!file)
        return W3DR_ERROR_MEMORY;
    if (file->main_names[DEFINES_OBJECT] && !table_find(&file->definitions[DEFINES_OBJECT], model))
        report(checker_host(checker), DIAGNOSTIC_NOT_FOUND, IN_FILE(file_name),
               "it holds '%s', not '%s'; renaming a file does not rename what is in it",
               file->main_names[DEFINES_OBJECT], model);
    return W3DR_OK;
}

static w3dr_result pass_over(void *user, const w3dr_entry *entry) {
    (void)user, (void)entry;
    return W3DR_OK;
}

static void check_archive_tag(struct w3dr_checker *checker, const char *path) {
    const struct host *host = checker_host(checker);
    char tag[4];
    if (w3dr_archive_format_of(path) == W3DR_ARCHIVE_BIG &&
        checker_passed(checker, disk_read_part(host, path, 0, tag, sizeof tag)) &&
        memcmp(tag, "BIG4", sizeof tag) == 0 && catalog_game(&checker->catalog) != LATER_GAME)
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(path),
               "Generals rejects a BIG4 archive, which is for later games; save it as BIGF");
}

w3dr_result w3dr_check_collection(w3dr_checker *checker, const char *path) {
    TRY(check_arguments(checker, path));
    const struct host *host = checker_host(checker);
    struct host silent = *host; /* the asset path has reported on it already */
    silent.report = NULL;
    struct mount mount;
    if (!checker_passed(checker, mount_open(&silent, path, MOUNT_WHOLE, &mount))) {
        if (!checker->catalog.failure)
            report(host, DIAGNOSTIC_CANNOT_READ, IN_FILE(path),
                   "it is no folder or archive that can be read");
        return checker->catalog.failure;
    }
    check_archive_tag(checker, path);
    const struct mount_entry **entries = mount_sorted_entries(&mount);
    checker_passed(checker, entries ? W3DR_OK : W3DR_ERROR_MEMORY);
    checker->in_collection = true;
    for (uint32_t i = 0; entries && i < mount.by_name.count && !checker->catalog.failure; i++) {
        const struct mount_entry *entry = entries[i];
        if (entry->archived) {
            check_file(checker, entry->name, NAMED_BY_FILE);
        } else if (is_archive_name(entry->name) && w3dr_archive_format_of(entry->path)) {
            checker->files_checked++;
            check_archive_tag(checker, entry->path);
            checker_passed(checker, archive_list(host, entry->path, pass_over, NULL));
        } else {
            check_file(checker, entry->path, NAMED_BY_USER);
        }
    }
    checker->in_collection = false;
    mount_free(&mount);
    return checker->catalog.failure;
}

w3dr_result w3dr_checker_add_names(w3dr_checker *checker, const char *path) {
    TRY(check_arguments(checker, path));
    return catalog_read_names(&checker->catalog, path);
}

w3dr_result w3dr_checker_write_names(w3dr_checker *checker, const char *path) {
    TRY(check_arguments(checker, path));
    return catalog_write_names(&checker->catalog, path);
}

w3dr_result w3dr_checker_create(w3dr_assets *assets, const w3dr_checker_desc *desc,
                                w3dr_checker **checker) {
    if (checker)
        *checker = NULL;
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    if (!checker)
        return bad_argument(&assets->host, "there is nowhere to put the checker");
    if (desc)
        TRY(CHECK_RESERVED(&assets->host, desc));
    *checker = ALLOCATE(&assets->host, w3dr_checker, 1);
    if (!*checker)
        return W3DR_ERROR_MEMORY;
    (*checker)->catalog = (struct catalog){.assets = assets, .arena.host = &assets->host};
    return W3DR_OK;
}

void w3dr_checker_destroy(w3dr_checker *checker) {
    if (!checker)
        return;
    const struct host *host = checker_host(checker);
    catalog_free(&checker->catalog);
    memory_free(host, checker);
}

uint32_t w3dr_checker_file_count(const w3dr_checker *checker) {
    return checker ? checker->files_checked : 0;
}
