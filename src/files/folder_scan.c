#include "files/folder_scan.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "files/archive.h"
#include "files/game_layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Away from the games' own places, a folder that the user did not name is not followed further. */
enum { MOST_LEVELS_ASTRAY = 3 };

/* What a glance at one folder shows. */
struct survey {
    bool has_game_files, has_foreign_files;
    bool has_generals, has_zero_hour;
};

struct scan {
    const struct host *host;
    struct mount *mount;
    struct found_files *found;
    bool is_installed;      /* the root is a Generals game, which reads its sub-folders' archives */
    struct arena scratch;   /* holds what the tables do */
    struct table surveys;   /* by the folder's real path */
    struct table linked_to; /* real paths */
};

struct folder {
    struct scan *scan;
    const char *path;
    char real_path[DISK_PATH_SIZE];
    uint32_t depth; /* 0 for the root */
    enum game_place place;
    bool is_linked; /* it was reached through a link */
};

static bool join(char path[DISK_PATH_SIZE], const char *folder, const char *name) {
    return snprintf(path, DISK_PATH_SIZE, "%s/%s", folder, name) < DISK_PATH_SIZE;
}

/* What Explorer and the Finder leave in folders. */
static bool is_litter(const char *name) {
    return name_starts_with(name, "._") || name_equals(name, "desktop.ini") ||
           name_equals(name, "Thumbs.db") || name_equals(name, ".DS_Store");
}

static w3dr_result add_to_survey(void *user, const struct disk_entry *entry) {
    struct survey *survey = user;
    const char *name = entry->name;
    if (entry->kind != DISK_FILE || is_litter(name))
        return W3DR_OK;
    enum file_type type = file_type_of(name);
    survey->has_game_files |= type == FILE_OF_GAMES || name_ends_with(name, ".big");
    survey->has_foreign_files |= type == FILE_PICTURE || type == FILE_OTHER;
    survey->has_generals |= is_generals_archive(name);
    survey->has_zero_hour |= is_zero_hour_archive(name);
    return W3DR_OK;
}

static struct survey survey_of(const char *folder) {
    struct survey survey = {0};
    disk_list(folder, add_to_survey, &survey);
    return survey;
}

/* Of the folder that holds a path. NULL when out of memory. */
static const struct survey *survey_around(struct scan *scan, const char *path,
                                          char folder[DISK_PATH_SIZE]) {
    text_copy(folder, MAX((size_t)(path_base_name(path) - path), 2), path);
    struct survey *survey = table_find(&scan->surveys, folder);
    if (survey)
        return survey;
    struct survey fresh = survey_of(folder);
    survey = arena_copy(&scan->scratch, &fresh, 1, sizeof fresh);
    const char *key = ARENA_STRING(&scan->scratch, folder);
    return survey && key && table_set(scan->host, &scan->surveys, key, survey) ? survey : NULL;
}

/* Other programs use TGA and INI files too. Those are a mod's in a folder that has models, maps or
 * archives, or that lies in such a one and has nothing else at all. */
static w3dr_result lies_in_mod_folder(struct scan *scan, const char *real_path, bool *does) {
    char folder[DISK_PATH_SIZE];
    char parent[DISK_PATH_SIZE];
    const struct survey *survey = survey_around(scan, real_path, folder);
    if (survey && !survey->has_game_files && !survey->has_foreign_files)
        survey = survey_around(scan, folder, parent);
    *does = survey && survey->has_game_files;
    return survey ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result belongs_to_game(struct scan *scan, const char *name, const char *real_path,
                                   bool is_outside, bool *does) {
    if (file_type_of(name) == FILE_ARCHIVE) {
        *does = !is_outside || w3dr_archive_format_of(real_path) != W3DR_ARCHIVE_NONE;
        return W3DR_OK;
    }
    enum file_type type = file_type_of(real_path);
    *does = is_game_file(real_path);
    /* A link could pass any INI file off as one that the game reads, and have it quoted. */
    bool is_in_doubt = type == FILE_TGA || (type == FILE_INI && !is_outside);
    return !*does && is_in_doubt ? lies_in_mod_folder(scan, real_path, does) : W3DR_OK;
}

enum admission { LEFT_OUT, IF_OF_A_GAME, WHATEVER_IT_IS };

static enum admission admission_of(const struct folder *folder, const char *name) {
    enum mount_reach reach = folder->scan->mount->reach;
    if (reach == MOUNT_GAME_FILES)
        return IF_OF_A_GAME;
    if (reach != MOUNT_GAME_PLACES && reach != MOUNT_TOP_AND_GAME_PLACES)
        return WHATEVER_IT_IS;
    if (folder->depth == 0)
        return reach == MOUNT_GAME_PLACES ? IF_OF_A_GAME : WHATEVER_IT_IS;
    bool is_in_its_place = folder->place == PLACE_OF_ASSETS ||
                           (folder->place == PLACE_ON_THE_WAY && is_string_table_name(name)) ||
                           (folder->place == PLACE_OF_MAPS && name_ends_with(name, ".map")) ||
                           (folder->scan->is_installed && name_ends_with(name, ".big"));
    return is_in_its_place ? IF_OF_A_GAME : LEFT_OUT;
}

static w3dr_result visit_file(const struct folder *folder, const struct disk_entry *entry,
                              const char *path) {
    struct scan *scan = folder->scan;
    struct mount *mount = scan->mount;
    enum admission admission = admission_of(folder, entry->name);
    char real_path[DISK_PATH_SIZE];
    if (admission == LEFT_OUT ||
        !(entry->is_link ? disk_full_path(path, real_path)
                         : join(real_path, folder->real_path, entry->name)))
        return W3DR_OK;
    /* A link may stay under the root, and still lead where a narrower mount would not look. */
    bool is_outside =
        (entry->is_link || folder->is_linked) && mount->reach != MOUNT_WHOLE_WITH_LINKS &&
        (mount->reach != MOUNT_WHOLE || !path_lies_under(real_path, mount->real_root));
    bool may_be_read = true;
    if (admission == IF_OF_A_GAME || is_outside)
        TRY(belongs_to_game(scan, entry->name, real_path, is_outside, &may_be_read));
    if (!may_be_read && admission == IF_OF_A_GAME)
        return W3DR_OK;
    TRY(CHECK_LIMIT(scan->host, IN_FILE(mount->root), "files", scan->found->files.count + 1,
                    elements));
    struct found_file file = {ARENA_STRING(&mount->arena, path), !may_be_read};
    return file.path && array_push(scan->host, &scan->found->files, file) ? W3DR_OK
                                                                          : W3DR_ERROR_MEMORY;
}

static bool is_within_reach(const struct folder *folder, const char *name) {
    const struct scan *scan = folder->scan;
    if (scan->mount->reach <= MOUNT_WHOLE)
        return true;
    if (scan->mount->reach == MOUNT_TOP_FILES || folder->depth > scan->host->limits.nesting)
        return false;
    bool may_stray =
        scan->mount->reach == MOUNT_GAME_FILES || (scan->is_installed && !strchr(name, '.'));
    return folder->place != PLACE_NONE || (may_stray && folder->depth <= MOST_LEVELS_ASTRAY);
}

static w3dr_result scan_folder(struct folder *folder);

/* A link to a folder is followed once, and never to a folder that holds it. */
static w3dr_result follow_link(const struct folder *parent, struct folder *folder) {
    struct scan *scan = folder->scan;
    if (!disk_full_path(folder->path, folder->real_path) ||
        table_find(&scan->linked_to, folder->real_path) ||
        path_lies_under(parent->real_path, folder->real_path))
        return W3DR_OK;
    char *kept = ARENA_STRING(&scan->scratch, folder->real_path);
    if (!kept || !table_set(scan->host, &scan->linked_to, kept, kept))
        return W3DR_ERROR_MEMORY;
    folder->is_linked = true;
    return scan_folder(folder);
}

static w3dr_result note_sub_folder(struct scan *scan, const char *name, const char *path) {
    char key[FILE_PATH_SIZE];
    file_name_key(name, key);
    const char *kept_key = ARENA_STRING(&scan->mount->arena, key);
    char *kept_path = ARENA_STRING(&scan->mount->arena, path);
    return kept_key && kept_path &&
                   table_set(scan->host, &scan->mount->sub_folders, kept_key, kept_path)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

static w3dr_result visit_folder(const struct folder *parent, const struct disk_entry *entry,
                                const char *path) {
    struct scan *scan = parent->scan;
    enum mount_reach reach = scan->mount->reach;
    if (entry->name[0] == '.')
        return W3DR_OK;
    if (parent->depth == 0 && !entry->is_link && reach == MOUNT_TOP_AND_GAME_PLACES)
        TRY(note_sub_folder(scan, entry->name, path));
    struct folder folder = {.scan = scan,
                            .path = path,
                            .depth = parent->depth + 1,
                            .place = game_place_of(path + strlen(scan->mount->root) + 1),
                            .is_linked = parent->is_linked};
    if (!is_within_reach(&folder, entry->name))
        return W3DR_OK;
    if (entry->is_link)
        return follow_link(parent, &folder);
    return join(folder.real_path, parent->real_path, entry->name) ? scan_folder(&folder) : W3DR_OK;
}

static w3dr_result visit(void *user, const struct disk_entry *entry) {
    const struct folder *folder = user;
    char path[DISK_PATH_SIZE];
    if (entry->kind == DISK_OTHER || is_litter(entry->name) ||
        !join(path, folder->path, entry->name))
        return W3DR_OK;
    return entry->kind == DISK_FOLDER ? visit_folder(folder, entry, path)
                                      : visit_file(folder, entry, path);
}

static w3dr_result scan_folder(struct folder *folder) {
    const struct host *host = folder->scan->host;
    TRY(CHECK_LIMIT(host, IN_FILE(folder->path), "nested folders", folder->depth, nesting));
    TRY(mount_add_witness(folder->scan->mount, folder->path));
    w3dr_result result = disk_list(folder->path, visit, folder);
    if (result != W3DR_ERROR_IO)
        return result;
    return folder->depth > 0 ? W3DR_OK
                             : report(host, DIAGNOSTIC_CANNOT_READ, IN_FILE(folder->path),
                                      "cannot list this folder; check its permissions");
}

static w3dr_result find_models_folder(void *user, const struct disk_entry *entry) {
    *(bool *)user |= entry->kind == DISK_FOLDER && name_equals(entry->name, "W3D");
    return W3DR_OK;
}

struct installation_test {
    const char *root;
    bool passed;
};

static w3dr_result test_for_installation(void *user, const struct disk_entry *entry) {
    struct installation_test *test = user;
    char art[DISK_PATH_SIZE];
    test->passed |= is_generals_archive(entry->name) || is_zero_hour_archive(entry->name) ||
                    name_equals(entry->name, "ZH_Generals");
    if (name_equals(entry->name, "Art") && join(art, test->root, entry->name))
        disk_list(art, find_models_folder, &test->passed);
    return W3DR_OK;
}

static int compare_files(const void *left, const void *right) {
    return compare_in_game_order(((const struct found_file *)left)->path,
                                 ((const struct found_file *)right)->path);
}

w3dr_result folder_scan(const struct host *host, struct mount *mount, struct found_files *found) {
    struct installation_test test = {mount->root};
    if (mount->reach == MOUNT_GAME_PLACES || mount->reach == MOUNT_TOP_AND_GAME_PLACES)
        disk_list(mount->root, test_for_installation, &test);
    struct scan scan = {.host = host,
                        .mount = mount,
                        .found = found,
                        .is_installed = test.passed,
                        .scratch.host = host,
                        .surveys.case_sensitive = true,
                        .linked_to.case_sensitive = true};
    struct folder root = {.scan = &scan, .path = mount->root};
    text_copy(root.real_path, sizeof root.real_path, mount->real_root);
    w3dr_result result = scan_folder(&root);
    if (found->files.count > 0)
        qsort(found->files.items, found->files.count, sizeof *found->files.items, compare_files);
    table_free(host, &scan.surveys);
    table_free(host, &scan.linked_to);
    arena_free(&scan.scratch);
    return result;
}

struct sibling_search {
    char parent[DISK_PATH_SIZE];
    char *best; /* empty until there is one */
};

/* The editions name the folder in many ways, but all with this word. */
static w3dr_result consider_sibling(void *user, const struct disk_entry *entry) {
    struct sibling_search *search = user;
    char path[DISK_PATH_SIZE];
    if (entry->kind != DISK_FOLDER || !name_contains(entry->name, "Generals") ||
        !join(path, search->parent, entry->name))
        return W3DR_OK;
    struct survey survey = survey_of(path);
    if (survey.has_generals && !survey.has_zero_hour &&
        (!*search->best || compare_in_game_order(path, search->best) < 0))
        text_copy(search->best, DISK_PATH_SIZE, path);
    return W3DR_OK;
}

bool find_generals_beside(const char *zero_hour, char generals[DISK_PATH_SIZE]) {
    struct sibling_search search = {.best = generals};
    *generals = '\0';
    const char *name = path_base_name(zero_hour);
    text_copy(search.parent, MAX((size_t)(name - zero_hour), 2), zero_hour);
    disk_list(search.parent, consider_sibling, &search);
    return *generals != '\0';
}
