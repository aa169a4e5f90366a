#include "inspect/checker.h"

#include "assets/texture.h"
#include "base/text.h"
#include "files/archive.h"
#include "files/mount.h"
#include "formats/game_ini.h"
#include "formats/map.h"

#include <w3dr/dazzle.h>

#include <stdio.h>
#include <string.h>

bool checker_passed(struct checker *checker, w3dr_result result) {
    if (result == W3DR_ERROR_MEMORY)
        checker->failure = result;
    return result == W3DR_OK;
}

bool checker_first_mention(struct checker *checker, const char *kind, const char *name) {
    char key[CATALOG_NAME_SIZE];
    snprintf(key, sizeof key, "%s %s", kind, name);
    if (table_find(&checker->asked, key))
        return false;
    char *kept = ARENA_STRING(&checker->scratch, key);
    bool added = kept && table_set(checker_host(checker), &checker->asked, kept, kept);
    return checker_passed(checker, added ? W3DR_OK : W3DR_ERROR_MEMORY);
}

void check_texture(struct checker *checker, const struct file *file, const struct host *reader) {
    const struct host *host = checker_host(checker);
    struct image image;
    if (!checker_passed(checker, image_parse(reader, file->path, file->bytes, file->size, &image)))
        return;
    texture_note_misnamed(host, file, image.container);
    if (image.container == IMAGE_FROM_OTHER ||
        (image.container == IMAGE_FROM_DDS && image.format == IMAGE_RGBA8))
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
               "Generals cannot read it; save it as a TGA, or as a DDS with DXT compression");
    if (image.container == IMAGE_FROM_DDS &&
        (image.width & (image.width - 1) || image.height & (image.height - 1)))
        report(host, DIAGNOSTIC_NOT_POWER_OF_TWO, IN_FILE(file->path),
               "Generals draws a DDS of %u x %u black; make each side a power of two", image.width,
               image.height);
    image_free(host, &image);
}

static void check_waves(struct checker *checker, const struct file *file) {
    struct wak_file waves;
    checker_passed(checker,
                   wak_parse(&checker->scratch, file->path, file->bytes, file->size, &waves));
}

static void check_dazzle_ini(struct checker *checker, const char *name) {
    w3dr_assets *assets = checker->catalog.assets;
    if (checker_passed(checker, w3dr_assets_load_dazzles(assets, name))) {
        const w3dr_dazzle_type *type;
        for (uint32_t i = 0; (type = w3dr_assets_dazzle_type(assets, i)); i++) {
            need_texture(checker, type->glare_texture, 0, type->name);
            need_texture(checker, type->halo_texture, 0, type->name);
        }
        const w3dr_lensflare *flare;
        for (uint32_t i = 0; (flare = w3dr_assets_lensflare(assets, i)); i++)
            need_texture(checker, flare->texture, 0, flare->name);
    }
    /* Models go on being checked against the Dazzle.INI that the game would choose. */
    dazzle_types_free(assets);
}

static void follow_ini_reference(void *user, enum game_reference kind, const char *name,
                                 uint32_t line) {
    if (kind == GAME_NAMES_MODEL)
        need_definition(user, DEFINES_OBJECT, DIAGNOSTIC_MISSING_MODEL, name, line, NULL);
    else if (kind == GAME_NAMES_ANIMATION)
        need_definition(user, DEFINES_ANIMATION, DIAGNOSTIC_MISSING_ANIMATION, name, line, NULL);
    else if (kind == GAME_NAMES_TEXTURE)
        need_texture(user, name, line, NULL);
    else if (kind == GAME_NAMES_TERRAIN_TEXTURE)
        need_terrain_texture(user, name, line);
}

/* Other programs' settings are INI files too, with [Sections], which the game's dialect lacks. */
static void check_ini(struct checker *checker, const struct file *file, const char *name) {
    const char *text = (const char *)file->bytes;
    const char *first_word = text + strspn(text, "\xEF\xBB\xBF");
    while (*(first_word += strspn(first_word, " \t\r\n")) == ';')
        first_word += strcspn(first_word, "\n");
    if (name_equals(path_base_name(name), "Dazzle.INI") ||
        (*first_word == '[' && name_contains(text, "[Dazzles_List]")))
        check_dazzle_ini(checker, name);
    else if (*first_word != '[')
        checker_passed(checker, game_ini_check(checker_host(checker), file->path, file->bytes,
                                               file->size, follow_ini_reference, checker));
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

w3dr_result check_file(struct checker *checker, const char *name, enum name_origin origin) {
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
        return checker->failure;

    checker->file = file.path;
    checker->scratch.host = host;
    if (kind == MODEL)
        check_w3d(checker, &file);
    else if (kind == MAP)
        check_map(checker, &file, name, origin);
    else if (kind == WAVES)
        check_waves(checker, &file);
    else if (kind == INI)
        check_ini(checker, &file, name);
    else
        check_texture(checker, &file, host);
    checker->file = NULL;
    table_free(host, &checker->asked);
    arena_free(&checker->scratch);
    file_free(host, &file);
    return checker->failure;
}

w3dr_result check_name(struct checker *checker, const char *name) {
    char file_name[CATALOG_NAME_SIZE];
    catalog_file_name(DEFINES_OBJECT, name, file_name);
    TRY(check_file(checker, file_name, NAMED_BY_FILE));
    const struct catalog_file *file = catalog_open(&checker->catalog, file_name);
    if (!file)
        return W3DR_ERROR_MEMORY;
    if (file->main_names[DEFINES_OBJECT] && !table_find(&file->definitions[DEFINES_OBJECT], name))
        report(checker_host(checker), DIAGNOSTIC_NOT_FOUND, IN_FILE(file_name),
               "it holds '%s', not '%s'; renaming a file does not rename what is in it",
               file->main_names[DEFINES_OBJECT], name);
    return W3DR_OK;
}

static w3dr_result pass_over(void *user, const struct archive_entry *entry) {
    (void)user, (void)entry;
    return W3DR_OK;
}

w3dr_result check_collection(struct checker *checker, const char *path) {
    const struct host *host = checker_host(checker);
    struct host silent = *host; /* the asset path has reported on it already */
    silent.report = NULL;
    struct mount mount;
    TRY(mount_open(&silent, path, MOUNT_WHOLE, &mount));
    const struct mount_entry **entries = mount_sorted_entries(&mount);
    checker_passed(checker, entries ? W3DR_OK : W3DR_ERROR_MEMORY);
    checker->in_collection = true;
    for (uint32_t i = 0; entries && i < mount.by_name.count && !checker->failure; i++) {
        const struct mount_entry *entry = entries[i];
        if (entry->archived) {
            check_file(checker, entry->name, NAMED_BY_FILE);
        } else if (is_archive_name(entry->name) && archive_format_of(entry->path)) {
            checker->files_checked++;
            checker_passed(checker, archive_list(host, entry->path, pass_over, NULL));
        } else {
            check_file(checker, entry->path, NAMED_BY_USER);
        }
    }
    checker->in_collection = false;
    mount_free(&mount);
    return checker->failure;
}

void checker_free(struct checker *checker) {
    catalog_free(&checker->catalog);
}
