/* The text that players see for a label. One language's table is held at a time. */
#include "assets/assets.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "formats/string_table.h"

#include <stdio.h>
#include <string.h>
#include <w3dr/definitions.h>

#define PLAIN_TABLE "Data/Generals.str"
#define COMPILED_TABLE "generals.csf"

enum { LANGUAGE_SIZE = 64 };

struct game_text {
    char language[LANGUAGE_SIZE]; /* that was asked for */
    uint64_t stamp;               /* of the file that was last read; 0 for none */
    struct string_table table;
};

struct language_walk {
    w3dr_name_visitor visit;
    void *user;
};

static void visit_folder_of_table(void *user, const char *name) {
    const struct language_walk *walk = user;
    const char *folder = name + strlen("Data/");
    const char *base = path_base_name(name);
    char language[LANGUAGE_SIZE];
    if (!name_equals(base, COMPILED_TABLE) || folder + strcspn(folder, "/") + 1 != base)
        return;
    snprintf(language, sizeof language, "%.*s", (int)(base - 1 - folder), folder);
    walk->visit(walk->user, language);
}

w3dr_result w3dr_assets_list_languages(w3dr_assets *assets, w3dr_name_visitor visit, void *user) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    if (!visit)
        return bad_argument(&assets->host, "a listing needs a visitor");
    return search_path_list(assets->search, "Data", ".csf", visit_folder_of_table,
                            &(struct language_walk){visit, user});
}

static void prefer_english(void *chosen, const char *language) {
    if (!*(char *)chosen || name_equals(language, "English"))
        text_copy(chosen, LANGUAGE_SIZE, language);
}

static w3dr_result choose_file(w3dr_assets *assets, char name[FILE_PATH_SIZE]) {
    char language[LANGUAGE_SIZE];
    text_copy(language, sizeof language, assets->text->language);
    text_copy(name, FILE_PATH_SIZE, PLAIN_TABLE);
    if (!*language && search_path_stamp(assets->search, name, NAMED_BY_FILE))
        return W3DR_OK;
    if (!*language)
        TRY(w3dr_assets_list_languages(assets, prefer_english, language));
    snprintf(name, FILE_PATH_SIZE, "Data/%s/" COMPILED_TABLE, *language ? language : "English");
    return W3DR_OK;
}

/* A file that cannot be read is reported once, and leaves the old texts in force. */
w3dr_result game_text_reload(w3dr_assets *assets, bool *changed) {
    struct game_text *text = assets->text;
    char name[FILE_PATH_SIZE];
    if (!text)
        return W3DR_OK;
    TRY(choose_file(assets, name));
    uint64_t stamp = search_path_stamp(assets->search, name, NAMED_BY_FILE);
    if (stamp == text->stamp)
        return W3DR_OK;
    struct file file = {0};
    struct string_table fresh = {0};
    w3dr_result result =
        stamp ? search_path_read(assets->search, name, NAMED_BY_FILE, &file) : W3DR_OK;
    if (stamp && result == W3DR_OK)
        result = string_table_parse(&assets->host, file.path, file.bytes, file.size, &fresh);
    file_free(&assets->host, &file);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    text->stamp = stamp;
    if (result == W3DR_OK) {
        string_table_free(&text->table);
        text->table = fresh;
        *changed = true;
    }
    return W3DR_OK;
}

void game_text_free(w3dr_assets *assets) {
    if (assets->text)
        string_table_free(&assets->text->table);
    memory_free(&assets->host, assets->text);
    assets->text = NULL;
}

static w3dr_result need_language(w3dr_assets *assets, const char *language) {
    if (assets->text && name_equals(assets->text->language, language))
        return W3DR_OK;
    if (strlen(language) >= LANGUAGE_SIZE)
        return bad_argument(&assets->host, "the name of the language is too long");
    game_text_free(assets);
    assets->text = ALLOCATE(&assets->host, struct game_text, 1);
    if (!assets->text)
        return W3DR_ERROR_MEMORY;
    text_copy(assets->text->language, LANGUAGE_SIZE, language);
    bool changed;
    w3dr_result result = game_text_reload(assets, &changed);
    if (result != W3DR_OK)
        game_text_free(assets);
    return result;
}

w3dr_result w3dr_assets_find_text(w3dr_assets *assets, const char *label, const char *language,
                                  const char **text) {
    TRY(assets_check_name(assets, label));
    if (!text)
        return bad_argument(&assets->host, "there is no place for the text");
    *text = "";
    TRY(need_language(assets, language ? language : ""));
    const char *found = table_find(&assets->text->table.texts, label);
    if (!found)
        return W3DR_ERROR_NOT_FOUND;
    *text = found;
    return W3DR_OK;
}
