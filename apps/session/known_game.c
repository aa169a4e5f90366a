#include "session/known_game.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "session/session.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { SETTINGS_VERSION = 1 };

static bool settings_path(char path[DISK_PATH_SIZE]) {
    static const char *const places[][2] = {
#ifdef _WIN32
        {"APPDATA", ""},
#else
        {"XDG_CONFIG_HOME", ""},
        {"HOME", "/.config"},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *folder = getenv(places[i][0]);
        if (folder && *folder)
            return snprintf(path, DISK_PATH_SIZE, "%s%s/w3dr/viewer.json", folder, places[i][1]) <
                   DISK_PATH_SIZE;
    }
    return false;
}

/* NULL if there is a file that this release cannot read, and so must not replace. */
static json_t *read_settings(const struct host *host, const char *path) {
    if (disk_status(path).kind == DISK_ABSENT)
        return json_pack("{si}", "version", SETTINGS_VERSION);
    uint8_t *bytes;
    size_t size;
    if (disk_read(host, path, &bytes, &size) != W3DR_OK)
        return NULL;
    size_t mark = strncmp((const char *)bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *settings = json_loadb((const char *)bytes + mark, size - mark, 0, &error);
    memory_free(host, bytes);
    if (json_integer_value(json_object_get(settings, "version")) == SETTINGS_VERSION)
        return settings;
    report(host, DIAGNOSTIC_CANNOT_READ, IN_FILE(path),
           "%s, so no game is remembered; mend or delete it",
           settings ? "its version is not 1" : error.text);
    json_decref(settings);
    return NULL;
}

static void recall(struct workspace *workspace) {
    char path[DISK_PATH_SIZE];
    json_t *settings = settings_path(path) ? read_settings(&workspace->host, path) : NULL;
    const char *games = json_string_value(json_object_get(settings, "game"));
    text_copy(workspace->games, sizeof workspace->games, games ? games : "");
    json_decref(settings);
}

static void remember(const struct workspace *workspace) {
    const struct host *host = &workspace->host;
    char path[DISK_PATH_SIZE];
    json_t *settings = settings_path(path) ? read_settings(host, path) : NULL;
    const char *before = json_string_value(json_object_get(settings, "game"));
    char *text = settings && strcmp(before ? before : "", workspace->games) != 0 &&
                         json_object_set_new(settings, "game", json_string(workspace->games)) == 0
                     ? json_dumps(settings, JSON_INDENT(2))
                     : NULL;
    if (text && disk_make_folders_for(host, path) == W3DR_OK)
        disk_write(host, path, text, strlen(text));
    free(text);
    json_decref(settings);
}

/* Gives the paths of a list that exist, in full. Returns false if some do not. */
static bool make_absolute(const char *list, char full[PATH_SIZE]) {
    bool is_whole = true;
    *full = '\0';
    for (const char *at = list; *(at += strspn(at, GAME_SEPARATOR "\""));) {
        char given[DISK_PATH_SIZE];
        char one[DISK_PATH_SIZE];
        int length = (int)strcspn(at, GAME_SEPARATOR "\"");
        snprintf(given, sizeof given, "%.*s", length, at);
        at += length;
        size_t used = strlen(full);
        if (disk_full_path(given, one) && used + strlen(one) + 1 < PATH_SIZE)
            snprintf(full + used, PATH_SIZE - used, "%s%s", used ? GAME_SEPARATOR : "", one);
        else
            is_whole = false;
    }
    return is_whole;
}

bool known_game_set(struct workspace *workspace, const char *games) {
    char full[PATH_SIZE];
    if (!make_absolute(games, full)) {
        report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(games), "there is no such folder");
        return false;
    }
    memcpy(workspace->games, full, sizeof full);
    remember(workspace);
    return true;
}

/* A mod is laid out as a game too, and must not take an installed game's place. */
enum likeness { NO_GAME, LAID_OUT, INSTALLED };

static w3dr_result judge_entry(void *user, const struct disk_entry *entry) {
    static const char *const installed[] = {"INI.big",   "W3D.big",   "Textures.big",
                                            "INIZH.big", "W3DZH.big", "TexturesZH.big",
                                            "Always.dat"};
    enum likeness *likeness = user;
    for (size_t i = 0; i < COUNT_OF(installed); i++)
        if (name_equals(entry->name, installed[i]))
            *likeness = INSTALLED;
    if (*likeness == NO_GAME &&
        (name_ends_with(entry->name, ".big") || name_equals(entry->name, "Data") ||
         name_equals(entry->name, "Art")))
        *likeness = LAID_OUT;
    return W3DR_OK;
}

static enum likeness likeness_of(const char *folder) {
    enum likeness likeness = NO_GAME;
    if (strpbrk(folder, GAME_SEPARATOR))
        return NO_GAME;
    disk_list(folder, judge_entry, &likeness);
    return likeness;
}

void known_game_notice(struct workspace *workspace, const char *input) {
    if (likeness_of(input) == INSTALLED)
        known_game_set(workspace, input);
}

void known_game_start(struct workspace *workspace) {
    char full[PATH_SIZE];
    if (*workspace->games) {
        if (make_absolute(workspace->games, full))
            known_game_set(workspace, full);
        return;
    }
    recall(workspace);
    /* A game that has moved is passed over and not forgotten: its disk may come back. */
    make_absolute(workspace->games, full);
    memcpy(workspace->games, full, sizeof full);
    enum likeness best =
        strpbrk(full, GAME_SEPARATOR) ? INSTALLED : MAX(likeness_of(full), LAID_OUT);
    const char *game = NULL;
    uint32_t position = 0;
    for (const char *path; (path = arguments_next(workspace->arguments, "--assets", &position));) {
        enum likeness likeness = likeness_of(path);
        /* Zero Hour comes before Generals, as a mod does before its game. */
        if (likeness >= best && !(game && best == INSTALLED)) {
            best = likeness;
            game = path;
        }
    }
    if (game)
        known_game_set(workspace, game);
}
