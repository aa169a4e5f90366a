/* Follows a name to its file as the game does, and says why that fails. */
#include "base/text.h"
#include "inspect/checker.h"
#include "inspect/near_miss.h"

#include <stdio.h>
#include <string.h>

enum { ADVICE_SIZE = 2 * CATALOG_NAME_SIZE + 128 };

bool checker_finds(struct w3dr_checker *checker, const char *name) {
    return search_path_stamp(checker->catalog.assets->search, name, NAMED_BY_FILE) != 0;
}

static void report_missing(struct w3dr_checker *checker, enum diagnostic diagnostic, uint32_t line,
                           const char *what, const char *name, const char *user,
                           const char *advice) {
    report(checker_host(checker), diagnostic, AT_LINE(checker->file, line),
           "the %s '%s'%s%s is missing; %s", what, name, user ? " of " : "", user ? user : "",
           advice);
}

static void advise_on_file(struct w3dr_checker *checker, enum near_miss_kind kind, const char *name,
                           char advice[ADVICE_SIZE]) {
    const char *near = catalog_near_file(&checker->catalog, kind, name);
    if (near)
        snprintf(advice, ADVICE_SIZE, "did you mean %s?", near);
    else
        snprintf(advice, ADVICE_SIZE, "add %.*s, or give its folder with --assets",
                 CATALOG_NAME_SIZE, name);
}

/* BFME's models lie deeper, and so do its textures. */
void warn_if_stray(struct w3dr_checker *checker, const char *name, uint32_t line) {
    struct search_path *search = checker->catalog.assets->search;
    if (search_path_is_stray(search, name) &&
        !search_path_is_stray(search, path_base_name(checker->file)))
        report(checker_host(checker), DIAGNOSTIC_GAME_DIFFERS, AT_LINE(checker->file, line),
               "Generals will not find %s where it lies; move it to Art/%s", name,
               name_ends_with(name, ".w3d") ? "W3D" : "Textures");
}

void report_missing_texture(struct w3dr_checker *checker, const char *name, uint32_t line,
                            const char *user) {
    char advice[ADVICE_SIZE];
    advise_on_file(checker, NEAR_TEXTURE_FILE, name, advice);
    report_missing(checker, DIAGNOSTIC_MISSING_TEXTURE, line, "texture", name, user, advice);
}

const struct catalog_entry *need_definition(struct w3dr_checker *checker, enum definition_kind kind,
                                            enum diagnostic diagnostic, const char *name,
                                            uint32_t line, const char *user) {
    static const char *const nouns[] = {"model", "skeleton", "animation"};
    const char *what = diagnostic == DIAGNOSTIC_MISSING_SUB_OBJECT ? "sub-object" : nouns[kind];
    char file_name[CATALOG_NAME_SIZE];
    catalog_file_name(kind, name, file_name);
    const struct catalog_file *file = catalog_open(&checker->catalog, file_name);
    if (!file)
        return NULL;
    const struct catalog_entry *found = table_find(&file->definitions[kind], name);
    if (!checker_first_mention(checker, what, name))
        return found;
    if (found) {
        warn_if_stray(checker, file_name, line);
        return found;
    }

    char advice[ADVICE_SIZE];
    const char *near = near_miss(&file->definitions[kind], name);
    if (kind == DEFINES_ANIMATION && !strchr(name, '.'))
        snprintf(advice, sizeof advice, "write it as SKELETON.ANIMATION");
    else if (kind != DEFINES_SKELETON && name_ends_with(name, ".w3d"))
        snprintf(advice, sizeof advice, "leave out the extension");
    else if (!file->exists)
        advise_on_file(checker, NEAR_MODEL_FILE, file_name, advice);
    else if (!file->readable)
        snprintf(advice, sizeof advice, "%s cannot be read", file_name);
    else if (near)
        snprintf(advice, sizeof advice, "did you mean %s?", near);
    else if (file->main_names[kind] && diagnostic != DIAGNOSTIC_MISSING_SUB_OBJECT)
        snprintf(advice, sizeof advice,
                 "%s holds '%.64s', and renaming a file does not rename what is in it", file_name,
                 file->main_names[kind]);
    else
        snprintf(advice, sizeof advice, "%s does not hold it", file_name);
    report_missing(checker, diagnostic, line, what, name, user, advice);
    return NULL;
}

static void need_block(struct w3dr_checker *checker, enum game_reference kind, const char *name,
                       uint32_t line) {
    const struct block_index *game = catalog_blocks(&checker->catalog);
    const char *keyword = block_keyword(kind);
    bool is_built_in = kind == GAME_NAMES_UPGRADE && name_starts_with(name, "Upgrade_Veterancy_");
    if (is_built_in || block_index_find(&checker->own_blocks, kind, name) ||
        block_index_find(game, kind, name) || !checker_first_mention(checker, keyword, name))
        return;
    const char *near = near_miss(&checker->own_blocks.in_any_case[kind], name);
    if (!near)
        near = near_miss(&game->in_any_case[kind], name);
    report(checker_host(checker), DIAGNOSTIC_MISSING_DEFINITION, AT_LINE(checker->file, line),
           "no INI file defines the %s '%s'; %s%s%s", keyword, name,
           near ? "did you mean " : "add it, or give the game with --assets or --names",
           near ? near : "", near ? "?" : "");
}

void need_reference(struct w3dr_checker *checker, enum game_reference kind, const char *name,
                    uint32_t line) {
    if (kind == GAME_NAMES_MODEL)
        need_definition(checker, DEFINES_OBJECT, DIAGNOSTIC_MISSING_MODEL, name, line, NULL);
    else if (kind == GAME_NAMES_ANIMATION)
        need_definition(checker, DEFINES_ANIMATION, DIAGNOSTIC_MISSING_ANIMATION, name, line, NULL);
    else if (kind == GAME_NAMES_TEXTURE)
        need_texture(checker, name, line, NULL);
    else if (kind == GAME_NAMES_TERRAIN_TEXTURE)
        need_tiled_texture(checker, name, line, 0);
    else
        need_block(checker, kind, name, line);
}
