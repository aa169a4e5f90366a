/* A game's names without its art, so that a mod can be checked where the game is not. The list goes
 * file by file, since a mod's file hides the game's of that name with all that it defines.
 *
 *     w3dr-names 1
 *     file Art/W3D/tank.w3d
 *     model TANK                  each line is a word, and a name that fills the rest
 *     on TANK_SKL                 the skeleton of the model or animation above
 *     has TANK.HULL               a member of the model or skeleton above
 *     animation TANK_SKL.TANK
 *     moves 3                     a bone, by its number
 *     file Data/INI/Weapon.ini
 *     Weapon TankGun
 *     end */
#include "inspect/catalog.h"

#include "base/disk.h"
#include "base/text.h"
#include "formats/game_ini_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TAG "w3dr-names"
#define VERSION "1"

static const char *const definition_words[DEFINITION_KINDS] = {"model", "skeleton", "animation"};

/* Writing */

struct writer {
    struct catalog *catalog;
    ARRAY(char) text;
    struct table written; /* W3D files, by the names that the game opens them by */
};

static void put_line(struct writer *writer, const char *word, const char *name) {
    char line[FILE_PATH_SIZE + GAME_LINE_SIZE];
    snprintf(line, sizeof line, "%s%s%s", word, *name ? " " : "", name);
    const struct host *host = writer->catalog->arena.host;
    bool has_room = true;
    for (const char *at = line; *at; at++)
        has_room &= array_push(host, &writer->text, (uint8_t)*at < ' ' ? (char)'?' : *at);
    catalog_had_room(writer->catalog, has_room && array_push(host, &writer->text, '\n'));
}

static void put_w3d(struct writer *writer, const char *path) {
    struct catalog *catalog = writer->catalog;
    const char *name = catalog_keep(catalog, path_base_name(path));
    struct catalog_file *file = catalog_open(catalog, name);
    if (!file || table_find(&writer->written, name))
        return;
    catalog_had_room(catalog, table_set(catalog->arena.host, &writer->written, name, file));
    put_line(writer, "file", path);
    for (const struct catalog_entry *entry = file->first; entry; entry = entry->next) {
        put_line(writer, definition_words[entry->kind], entry->name);
        if (*entry->skeleton)
            put_line(writer, "on", entry->skeleton);
        for (uint32_t i = 0; i < entry->members.count; i++)
            put_line(writer, "has", entry->members.items[i]);
        for (uint32_t i = 0; i < entry->moved.count; i++) {
            char number[16];
            snprintf(number, sizeof number, "%u", (unsigned)entry->moved.items[i]);
            put_line(writer, "moves", number);
        }
    }
}

static void put_heading(void *user, const struct game_statement *heading) {
    enum game_reference kind = block_kind_of(heading->key);
    if (kind != GAME_REFERENCES && heading->word_count > 0)
        put_line(user, block_keyword(kind), heading->words[0]);
}

static void put_ini(struct writer *writer, const char *path) {
    w3dr_assets *assets = writer->catalog->assets;
    struct host silent = assets->host;
    silent.report = NULL;
    struct file file = {0};
    w3dr_result result = search_path_read(assets->search, path, NAMED_BY_FILE, &file);
    catalog_had_room(writer->catalog, result != W3DR_ERROR_MEMORY);
    put_line(writer, "file", path);
    game_ini_observe(&silent, path, file.bytes, file.size,
                     &(struct game_observer){.heading = put_heading, .user = writer});
    file_free(&assets->host, &file);
}

static bool is_texture(const char *path) {
    return name_ends_with(path, ".dds") || name_ends_with(path, ".tga");
}

static void put_file(void *user, const char *path) {
    if (name_ends_with(path, ".w3d"))
        put_w3d(user, path);
    else if (name_ends_with(path, ".ini") && ini_standing_of(path) == INI_OF_GAME)
        put_ini(user, path);
    else if (is_texture(path))
        put_line(user, "file", path);
}

/* Cuts the next line that is not empty into its word and the rest, in place. */
static char *next_line(char **text, char **rest, uint32_t *number) {
    for (char *line = *text; *line; line = *text) {
        char *end = line + strcspn(line, "\r\n");
        *text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        ++*number;
        while (end > line && (uint8_t)end[-1] <= ' ')
            end--;
        *end = '\0';
        line += strspn(line, " \t");
        *rest = line + strcspn(line, " \t");
        if (**rest)
            *(*rest)++ = '\0';
        *rest += strspn(*rest, " \t");
        if (*line)
            return line;
    }
    return NULL;
}

/* Gives the file, and in `*text` what follows its first line. */
static w3dr_result open_list(const struct host *host, const char *path, uint8_t **bytes,
                             char **text, uint32_t *number) {
    size_t size;
    TRY(disk_read(host, path, bytes, &size));
    *text = (char *)*bytes + (name_starts_with((char *)*bytes, "\xEF\xBB\xBF") ? 3 : 0);
    if (memchr(*bytes, '\0', size))
        return report(host, DIAGNOSTIC_TEXT_ENCODING, IN_FILE(path),
                      "it is UTF-16, or not text, so it is neither used nor replaced");
    char *version;
    const char *tag = next_line(text, &version, number);
    if (!tag || !name_equals(tag, TAG))
        return report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(path),
                      "it is not a list of names, so it is neither used nor replaced");
    if (strcmp(version, VERSION) != 0)
        return report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(path),
                      "its version is '%s', and this w3dr reads " VERSION, version);
    return W3DR_OK;
}

w3dr_result catalog_write_names(struct catalog *catalog, const char *path) {
    const struct host *host = catalog->arena.host;
    if (disk_status(path).kind == DISK_FILE && disk_status(path).size > 0) {
        uint8_t *old = NULL;
        w3dr_result result = open_list(host, path, &old, &(char *){NULL}, &(uint32_t){0});
        memory_free(host, old);
        TRY(result);
    }
    struct writer writer = {catalog};
    put_line(&writer, TAG, VERSION);
    w3dr_result result = search_path_list(catalog->assets->search, "", "", put_file, &writer);
    put_line(&writer, "end", "");
    if (result == W3DR_OK)
        result = catalog->failure ? catalog->failure : disk_make_folders_for(host, path);
    if (result == W3DR_OK)
        result = disk_write(host, path, writer.text.items, writer.text.count);
    array_free(host, &writer.text);
    table_free(host, &writer.written);
    return result;
}

/* Reading */

/* What the lines that follow belong to. Each is NULL where the asset path has its own. */
struct listed_file {
    const char *ini;
    struct catalog_file *w3d;
    struct catalog_entry *entry;
};

static struct listed_file take_file(struct catalog *catalog, const char *path) {
    const char *name = path_base_name(path);
    bool is_ini = name_ends_with(path, ".ini");
    struct listed_file file = {0};
    catalog_note_path(catalog, path);
    if (search_path_stamp(catalog->assets->search, is_ini ? path : name, NAMED_BY_FILE))
        return file;
    const struct catalog_file *known = table_find(&catalog->files, name);
    if (is_ini) {
        file.ini = catalog_keep(catalog, path);
    } else if (is_texture(path)) {
        name = catalog_keep(catalog, name);
        catalog_had_room(
            catalog, table_set(catalog->arena.host, &catalog->listed_textures, name, (void *)name));
    } else if (!known || !known->exists) {
        file.w3d = catalog_add_file(catalog, name);
    }
    return file;
}

/* False if it means nothing. */
static bool take_line(struct catalog *catalog, struct listed_file *file, const char *word,
                      const char *name) {
    enum game_reference block = block_kind_of(word);
    enum definition_kind kind = DEFINES_OBJECT;
    while (kind < DEFINITION_KINDS && !name_equals(word, definition_words[kind]))
        kind++;
    if (name_equals(word, "file")) {
        *file = take_file(catalog, name);
    } else if (block != GAME_REFERENCES) {
        if (file->ini)
            block_index_add(catalog, &catalog->blocks, block, name, file->ini, 0);
    } else if (kind != DEFINITION_KINDS) {
        file->entry = file->w3d ? catalog_define(catalog, file->w3d, kind, name) : NULL;
    } else if (name_equals(word, "on")) {
        if (file->entry)
            file->entry->skeleton = catalog_keep(catalog, name);
    } else if (name_equals(word, "has")) {
        if (file->entry)
            catalog_add_member(catalog, file->entry, name);
    } else if (name_equals(word, "moves") && *name && !name[strspn(name, "0123456789")]) {
        if (file->entry)
            catalog_had_room(catalog, array_push(catalog->arena.host, &file->entry->moved,
                                                 (uint32_t)strtoul(name, NULL, 10)));
    } else {
        return false;
    }
    return true;
}

static w3dr_result take_lines(struct catalog *catalog, const char *path, char *text,
                              uint32_t number) {
    const struct host *host = catalog->arena.host;
    struct listed_file file = {0};
    char *name;
    for (const char *word; (word = next_line(&text, &name, &number));) {
        if (name_equals(word, "end"))
            return next_line(&text, &name, &number)
                       ? report(host, DIAGNOSTIC_DAMAGED, AT_LINE(path, number),
                                "this follows the list's end; keep each list in a file of its own")
                       : W3DR_OK;
        if (!take_line(catalog, &file, word, name))
            return report(host, DIAGNOSTIC_DAMAGED, AT_LINE(path, number),
                          "'%s %s' means nothing in a list of names; write the list again", word,
                          name);
        TRY(catalog->failure);
    }
    return report(host, DIAGNOSTIC_TRUNCATED, IN_FILE(path),
                  "the list lacks its last line, 'end'; write it again");
}

w3dr_result catalog_read_names(struct catalog *catalog, const char *path) {
    uint8_t *bytes = NULL;
    char *text = NULL;
    uint32_t number = 0;
    w3dr_result result = open_list(catalog->arena.host, path, &bytes, &text, &number);
    if (result == W3DR_OK)
        result = take_lines(catalog, path, text, number);
    memory_free(catalog->arena.host, bytes);
    return result;
}
