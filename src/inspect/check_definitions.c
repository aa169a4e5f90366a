/* The definitions of one of the game's INI files, as its reader meets them: their names, their
 * modules' tags, and the way to the checks of each line and each object. */
#include "base/text.h"
#include "formats/game_ini_reader.h"
#include "inspect/checker.h"

struct ini_check {
    struct w3dr_checker *checker;
    bool of_map;
    bool edits;        /* the definition in hand is a map's, of an object that the game has */
    struct table tags; /* of its modules; each gives the line */
    const struct named_bone *bones;
    float image_size[2];
};

static void check_duplicate(struct ini_check *check, enum game_reference kind, const char *name,
                            uint32_t line) {
    struct w3dr_checker *checker = check->checker;
    const struct catalog_block *first =
        block_index_find(catalog_blocks(&checker->catalog), kind, name);
    if (first && (ini_standing_of(checker->file) != INI_OF_GAME ||
                  name_ends_with(first->file, path_base_name(checker->file)) ||
                  name_equals(name, "DefaultThingTemplate")))
        first = NULL;
    const struct catalog_block *own = block_index_find(&checker->own_blocks, kind, name);
    const char *effect =
        kind == GAME_NAMES_FX_LIST || kind == GAME_NAMES_CREATION_LIST ? "replaces" : "edits";
    if (own && own->line < line)
        report(checker_host(checker), DIAGNOSTIC_INI_DUPLICATE, AT_LINE(checker->file, line),
               "the %s '%s' is defined on line %u too, and this %s that; rename one",
               block_keyword(kind), name, (unsigned)own->line, effect);
    else if (first)
        report(checker_host(checker), DIAGNOSTIC_INI_DUPLICATE, AT_LINE(checker->file, line),
               "the %s '%s' is defined twice, and the later %s the earlier; rename this, or the "
               "one in %s",
               block_keyword(kind), name, effect, first->file);
}

static void check_parent(struct w3dr_checker *checker, const char *name, const char *parent,
                         uint32_t line) {
    need_reference(checker, GAME_NAMES_OBJECT, parent, line);
    const struct catalog_block *own =
        block_index_find(&checker->own_blocks, GAME_NAMES_OBJECT, parent);
    const struct catalog_block *first =
        block_index_find(catalog_blocks(&checker->catalog), GAME_NAMES_OBJECT, parent);
    if (own && own->line > line && (!first || first->line == own->line))
        CHECKER_STOP(checker, INI_SYNTAX, line,
                     "'%s' is a reskin of '%s', which comes later, and the game stops at that; "
                     "move it below",
                     name, parent);
}

static void see_heading(void *user, const struct game_statement *heading) {
    struct ini_check *check = user;
    struct w3dr_checker *checker = check->checker;
    enum game_reference kind = block_kind_of(heading->key);
    const char *name = heading->word_count > 0 ? heading->words[0] : "";
    table_clear(&check->tags);
    check->bones = NULL;
    check->image_size[0] = check->image_size[1] = 0;
    check->edits = check->of_map && kind == GAME_NAMES_OBJECT &&
                   block_index_find(catalog_blocks(&checker->catalog), kind, name);
    if (name_equals(heading->key, "ObjectReskin") && heading->word_count > 1)
        check_parent(checker, name, heading->words[1], heading->line);
    if (!check->of_map && kind <= GAME_NAMES_CREATION_LIST)
        check_duplicate(check, kind, name, heading->line);
}

static void check_module(struct ini_check *check, const struct game_statement *module) {
    struct w3dr_checker *checker = check->checker;
    if (check->edits && name_equals(module->block, "Object"))
        CHECKER_STOP(checker, INI_SYNTAX, module->line,
                     "the game stops at a bare %s in a map's INI file; put it inside ReplaceModule "
                     "or AddModule",
                     module->key);
    if (module->word_count < 2) {
        CHECKER_STOP(
            checker, INI_SYNTAX, module->line,
            "this %s lacks a tag, and the game stops at that; write %s = Type ModuleTag_Name",
            module->key, module->key);
        return;
    }
    const uint32_t *earlier = table_find(&check->tags, module->words[1]);
    if (earlier && *earlier) {
        CHECKER_STOP(
            checker, INI_DUPLICATE, module->line,
            "the module on line %u has the tag '%s' too, and the game stops at that; rename one",
            (unsigned)*earlier, module->words[1]);
        return;
    }
    const char *tag = ARENA_STRING(&checker->scratch, module->words[1]);
    uint32_t *line = arena_copy(&checker->scratch, &module->line, 1, sizeof *line);
    catalog_had_room(&checker->catalog,
                     tag && line && table_set(checker_host(checker), &check->tags, tag, line));
}

/* "Coords = Left:0 Top:0 Right:60 Bottom:48" follows TextureWidth and TextureHeight. */
static void check_image(struct ini_check *check, const struct game_statement *statement) {
    int side = game_word_index("TextureWidth TextureHeight", statement->key);
    if (side >= 0 && statement->word_count > 0)
        text_parse_float(statement->words[0], &check->image_size[side]);
    for (uint32_t i = 0; name_equals(statement->key, "Coords") && i + 1 < statement->word_count;
         i++) {
        float edge;
        side = game_word_index("Right Bottom", statement->words[i]);
        if (side >= 0 && check->image_size[side] > 0 &&
            text_parse_float(statement->words[i + 1], &edge) && edge > check->image_size[side])
            report(checker_host(check->checker), DIAGNOSTIC_INI_BAD_VALUE,
                   AT_LINE(check->checker->file, statement->line),
                   "%s:%g lies outside a texture that is %g pixels %s", statement->words[i],
                   (double)edge, (double)check->image_size[side], side ? "high" : "wide");
    }
}

/* It can be sought only at the object's End, when all of its models are known. */
static void note_bone(struct ini_check *check, const struct game_statement *statement) {
    struct w3dr_checker *checker = check->checker;
    const char *name = bone_named_by(statement);
    if (!name)
        return;
    struct named_bone bone = {ARENA_STRING(&checker->scratch, name), statement->line, check->bones};
    check->bones = bone.name ? arena_copy(&checker->scratch, &bone, 1, sizeof bone) : NULL;
    catalog_had_room(&checker->catalog, check->bones);
}

static void see_statement(void *user, const struct game_statement *statement) {
    struct ini_check *check = user;
    if (game_word_index(OBJECT_BLOCKS, statement->block) >= 0) {
        uint32_t *removed =
            statement->word_count > 0 &&
                    game_word_index("RemoveModule ReplaceModule", statement->key) >= 0
                ? table_find(&check->tags, statement->words[0])
                : NULL;
        if (removed)
            *removed = 0;
        if (game_word_index("Draw " MODULE_BLOCKS, statement->key) >= 0)
            check_module(check, statement);
    } else if (name_equals(statement->block, "MappedImage")) {
        check_image(check, statement);
    }
    note_bone(check, statement);
    check_words(check->checker, statement);
    check_links(check->checker, statement);
}

static void see_art(void *user, enum game_reference kind, const char *name, uint32_t line) {
    if (!block_keyword(kind))
        need_reference(((struct ini_check *)user)->checker, kind, name, line);
}

static void see_reference(void *user, enum game_reference kind, const char *name, uint32_t line) {
    need_reference(((struct ini_check *)user)->checker, kind, name, line);
}

static void see_object(void *user, const struct game_object *object) {
    const struct ini_check *check = user;
    check_states(check->checker, object, !check->edits, check->bones);
}

void check_definitions(struct w3dr_checker *checker, const struct file *file, const char *name,
                       enum name_origin origin) {
    const struct host *host = checker_host(checker);
    struct ini_check check = {checker, .of_map = ini_standing_of(name) == INI_OF_MAP,
                              .tags.case_sensitive = true};
    struct game_observer observer = {GAME_ALL_TOPICS,
                                     .stops_are_errors = true,
                                     .heading = see_heading,
                                     .statement = see_statement,
                                     .reference = see_reference,
                                     .object = see_object,
                                     .user = &check};
    /* Later games have blocks, flags and macros that are not known here. */
    if (catalog_game(&checker->catalog) == LATER_GAME)
        observer = (struct game_observer){GAME_ALL_TOPICS, .reference = see_art, .user = &check};
    block_index_add_file(&checker->catalog, &checker->own_blocks, file);
    struct file map_ini = {0};
    if (name_equals(path_base_name(name), "solo.ini") &&
        checker_passed(checker, search_path_read_beside(checker->catalog.assets->search, name,
                                                        origin, "map.ini", &map_ini)))
        block_index_add_file(&checker->catalog, &checker->own_blocks, &map_ini);
    file_free(host, &map_ini);
    checker_passed(checker, game_ini_observe(host, file->path, file->bytes, file->size, &observer));
    table_free(host, &check.tags);
}
