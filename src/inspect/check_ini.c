/* An INI file: which dialect it is in, if any, and what it names. A game's folder also holds the
 * settings of other programs, and files that the game's INI reader never opens. */
#include "base/disk.h"
#include "base/text.h"
#include "formats/game_ini_reader.h"
#include "inspect/checker.h"

#include <w3dr/dazzle.h>

#include <string.h>

static void check_dazzle_ini(struct w3dr_checker *checker, const char *name) {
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

/* What a file's lines tell of its dialect. Zero bytes are passed over, for the sake of UTF-16. */
struct dialect_signs {
    bool has_sections; /* it begins with a [Section] */
    bool has_end;      /* a line is End */
    bool has_drawn;    /* a line begins with Object, or another block that bears on a picture */
};

static struct dialect_signs read_signs(const struct file *file) {
    struct dialect_signs signs = {0};
    char word[24];
    size_t length = 0;
    bool word_done = false;
    bool any_word = false;
    for (size_t i = 0; i <= file->size; i++) {
        uint8_t c = i < file->size ? file->bytes[i] : '\n';
        if (c == '\n' || c == '\r') {
            word[length] = '\0';
            signs.has_sections |= !any_word && *word == '[';
            signs.has_end |= name_equals(word, "End");
            signs.has_drawn |= length > 0 && game_is_drawn_keyword(word);
            any_word |= length > 0;
            length = 0;
            word_done = false;
        } else if (c == ';' || (length > 0 && c != 0 && c <= ' ')) {
            word_done = true;
        } else if (!word_done && c > ' ' && c < 0x80 && length < sizeof word - 1) {
            word[length++] = (char)c;
        }
    }
    return signs;
}

/* False if it is not in the game's dialect, or the game never reads it. */
static bool is_for_the_game(struct w3dr_checker *checker, const struct file *file) {
    char full[DISK_PATH_SIZE];
    bool has_full = file->on_disk && disk_full_path(file->path, full);
    enum ini_standing standing = ini_standing_of(file->path);
    if (standing == INI_ELSEWHERE && has_full)
        standing = ini_standing_of(full);
    if (standing == INI_OF_GAME || standing == INI_OF_MAP)
        return true;
    struct dialect_signs signs = read_signs(file);
    if (standing == INI_ELSEWHERE)
        return !signs.has_sections && (signs.has_end || signs.has_drawn);
    /* Builds for developers read GameDataDebug.ini. */
    if (signs.has_drawn && signs.has_end && !name_contains(path_base_name(file->path), "Debug"))
        report(checker_host(checker), DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
               "the game never opens this file; objects belong in Data/INI/Object, and other "
               "blocks in the file that the game has for their kind");
    return false;
}

void check_ini(struct w3dr_checker *checker, const struct file *file, const char *name,
               enum name_origin origin) {
    const char *text = (const char *)file->bytes;
    if (name_equals(path_base_name(name), "Dazzle.INI") ||
        (name_contains(text, "[Dazzles_List]") && read_signs(file).has_sections))
        check_dazzle_ini(checker, name);
    else if (is_for_the_game(checker, file))
        check_definitions(checker, file, name, origin);
}
