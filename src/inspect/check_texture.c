/* Whether Generals finds and reads a picture. It has two readers: one for the textures of models
 * and effects, and a simpler one that cuts ground and trees into tiles of 64 pixels. */
#include "assets/texture.h"
#include "base/text.h"
#include "inspect/checker.h"

#include <stdio.h>
#include <string.h>

enum { TILE_SIDE = 64, MOST_TILES = 10 };

void check_texture(struct w3dr_checker *checker, const struct file *file,
                   const struct host *reader) {
    const struct host *host = checker_host(checker);
    struct image image;
    if (!checker_passed(checker, image_parse(reader, file->path, file->bytes, file->size, &image)))
        return;
    texture_note_misnamed(host, file, image.container);
    if (image.foreign)
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
               "Generals cannot read %s; save it as a TGA of 24 or 32 bits, or as a DDS with DXT "
               "compression",
               image.foreign);
    if (image.container == IMAGE_FROM_DDS &&
        (image.width & (image.width - 1) || image.height & (image.height - 1)))
        report(host, DIAGNOSTIC_NOT_POWER_OF_TWO, IN_FILE(file->path),
               "Generals draws a DDS of %u x %u black; make each side a power of two", image.width,
               image.height);
    image_free(host, &image);
}

/* False if there is no such file. */
static bool follow_texture(struct w3dr_checker *checker, const char *name, uint32_t line) {
    if (!checker_finds(checker, name))
        return false;
    warn_if_stray(checker, name, line);
    if (checker->in_collection && is_checked_name(name))
        return true;
    w3dr_assets *assets = checker->catalog.assets;
    struct host lenient = texture_lenient_host(assets);
    struct file file;
    if (checker_passed(checker, search_path_read(assets->search, name, NAMED_BY_FILE, &file))) {
        check_texture(checker, &file, &lenient);
        file_free(&assets->host, &file);
    }
    return true;
}

static void as_dds(const char *name, char dds[FILE_PATH_SIZE]) {
    size_t length = strlen(name);
    snprintf(dds, FILE_PATH_SIZE, "%.*sdds", (int)(length - MIN(length, 3)), name);
}

/* The game tries the name with "dds" for its last three letters, and then as it is. */
static bool follow_spellings(struct w3dr_checker *checker, const char *name, uint32_t line) {
    char dds[FILE_PATH_SIZE];
    as_dds(name, dds);
    return follow_texture(checker, dds, line) || follow_texture(checker, name, line);
}

void need_texture(struct w3dr_checker *checker, const char *name, uint32_t line, const char *user) {
    const char *base = path_base_name(name);
    if (*name && checker_first_mention(checker, "texture", name) &&
        !follow_spellings(checker, name, line) &&
        (base == name || !follow_spellings(checker, base, line)))
        report_missing_texture(checker, name, line, user);
}

static void check_tiles(struct w3dr_checker *checker, const struct file *file, uint32_t tiles) {
    const struct host *host = checker_host(checker);
    struct host lenient = texture_lenient_host(checker->catalog.assets);
    struct image image;
    if (!checker_passed(checker,
                        image_parse(&lenient, file->path, file->bytes, file->size, &image)))
        return;
    const char *name = path_base_name(file->path);
    if (image.foreign_to_ground)
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
               "for ground and trees, Generals cannot read %s; save %s as a plain TGA of 24 bits",
               image.foreign_to_ground, name);
    else if (MAX(image.width, image.height) / TILE_SIDE > MOST_TILES)
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
               "%s is %u x %u, and for ground and trees Generals loads nothing with a side of %d "
               "or more; make it %d at most",
               name, image.width, image.height, (MOST_TILES + 1) * TILE_SIDE,
               MOST_TILES * TILE_SIDE);
    else if (MIN(image.width, image.height) / TILE_SIDE < tiles)
        report(host, DIAGNOSTIC_BAD_TEXTURE, IN_FILE(checker->file),
               "the ground texture %s is too small: it is %u x %u, and this map needs %u pixels a "
               "side; enlarge it, or paint that ground again",
               name, image.width, image.height, tiles * TILE_SIDE);
    image_free(host, &image);
}

void need_tiled_texture(struct w3dr_checker *checker, const char *name, uint32_t line,
                        uint32_t tiles) {
    w3dr_assets *assets = checker->catalog.assets;
    char path[FILE_PATH_SIZE];
    char dds[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "Art/Terrain/%s", name);
    as_dds(name, dds);
    if (!*name)
        return;
    const char *found = checker_finds(checker, path) ? path : name;
    struct file file;
    if (checker_passed(checker, search_path_read(assets->search, found, NAMED_BY_FILE, &file))) {
        check_tiles(checker, &file, tiles);
        file_free(&assets->host, &file);
    } else if (checker_finds(checker, dds)) {
        report(&assets->host, DIAGNOSTIC_GAME_DIFFERS, AT_LINE(checker->file, line),
               "for ground and trees, Generals does not take %s for %s; add the TGA", dds, name);
    } else if (!checker_finds(checker, found)) {
        report_missing_texture(checker, name, line, NULL);
    }
}
