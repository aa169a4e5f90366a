/* Whether Generals finds and reads a picture. It has two readers: one for the textures of models
 * and effects, and a simpler one that cuts ground and trees into tiles of 64 pixels. */
#include "assets/texture.h"
#include "base/text.h"
#include "inspect/checker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_SIDE = 64, MOST_TILES = 10 };

static bool is_listed(const struct w3dr_checker *checker, const char *name) {
    return table_find(&checker->catalog.listed_textures, name) != NULL;
}

static void as_dds(const char *name, char dds[FILE_PATH_SIZE]) {
    size_t length = strlen(name);
    snprintf(dds, FILE_PATH_SIZE, "%.*sdds", (int)(length - MIN(length, 3)), name);
}

struct grid {
    uint32_t columns, rows;
    bool with_alpha; /* which then weighs the colours, as encoders neglect those under it */
};

/* `image` is RGBA8, and no smaller than the grid. */
static void cell_mean(const struct image *image, struct grid grid, size_t cell, int mean[4]) {
    uint64_t sums[4] = {0};
    uint64_t total = 0;
    size_t column = cell % grid.columns;
    size_t row = cell / grid.columns;
    for (size_t y = row * image->height / grid.rows; y < (row + 1) * image->height / grid.rows; y++)
        for (size_t x = column * image->width / grid.columns;
             x < (column + 1) * image->width / grid.columns; x++) {
            const uint8_t *pixel = image->bytes + 4 * (y * image->width + x);
            for (size_t c = 0; c < 4; c++)
                sums[c] += (uint64_t)pixel[c] * (grid.with_alpha && c < 3 ? pixel[3] : UINT8_MAX);
            total += UINT8_MAX;
        }
    for (size_t c = 0; c < 4; c++)
        mean[c] = (int)(sums[c] / MAX(total, 1));
}

/* Dates do not survive git or an archive, so pictures are compared. Compression and halving keep
 * the mean of a few pixels, where a brush does not. DXT1 makes clear pixels black. */
static bool look_alike(const struct image *tga, const struct image *dds, bool with_alpha) {
    enum { CELL_SIDE = 8, TOLERANCE = 24 };
    struct grid grid = {MAX(MIN(tga->width, dds->width) / CELL_SIDE, 1),
                        MAX(MIN(tga->height, dds->height) / CELL_SIDE, 1), with_alpha};
    for (size_t cell = 0; cell < (size_t)grid.columns * grid.rows; cell++) {
        int source[4];
        int packed[4];
        cell_mean(tga, grid, cell, source);
        cell_mean(dds, grid, cell, packed);
        int channels = with_alpha ? 4 : packed[3] == UINT8_MAX ? 3 : 0;
        for (int c = 0; c < channels; c++)
            if (abs(source[c] - packed[c]) > TOLERANCE)
                return false;
    }
    return true;
}

static bool differs_from_dds(struct w3dr_checker *checker, const struct image *tga,
                             const char *name) {
    struct host silent = *checker_host(checker);
    silent.report = NULL;
    struct file file = {0};
    struct image dds = {0};
    struct image decoded = {0};
    bool differs =
        checker_passed(checker, search_path_read(checker->catalog.assets->search, name,
                                                 NAMED_BY_FILE, &file)) &&
        checker_passed(checker, image_parse(&silent, name, file.bytes, file.size, &dds)) &&
        checker_passed(checker, image_decode(&silent, &dds, &decoded)) &&
        !look_alike(tga, &decoded, dds.format == IMAGE_BC2 || dds.format == IMAGE_BC3);
    image_free(&silent, &decoded);
    image_free(&silent, &dds);
    file_free(&silent, &file);
    return differs;
}

static bool is_power_of_two(uint32_t number) {
    return (number & (number - 1)) == 0;
}

/* Ground and the previews of maps are read in other ways. */
static void check_tga(struct w3dr_checker *checker, const struct file *file,
                      const struct image *image) {
    enum { MOST_RATIO = 8 };
    const struct host *host = checker_host(checker);
    const char *in_archive = strrchr(path_base_name(file->path), ':');
    const char *name = in_archive ? in_archive + 1 : path_base_name(file->path);
    char other[FILE_PATH_SIZE];
    snprintf(other, sizeof other, "%.*smap", (int)(strlen(name) - MIN(strlen(name), 3)), name);
    if (name_matches(file->path, "*Art?Terrain?*") || checker_finds(checker, other))
        return;
    as_dds(name, other);
    if (is_listed(checker, other) ||
        (checker_finds(checker, other) && differs_from_dds(checker, image, other)))
        report(
            host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
            "the game draws %s and not this file, as a DDS always comes first; save it as that DDS",
            other);
    else if (!checker_finds(checker, other) && catalog_game(&checker->catalog) != LATER_GAME &&
             (!is_power_of_two(image->width) || !is_power_of_two(image->height) ||
              MAX(image->width, image->height) > MOST_RATIO * MIN(image->width, image->height)))
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(file->path),
               "Generals stretches a TGA of %u x %u by repeating pixels; make each side a power of "
               "two, "
               "and at most %d times the other",
               image->width, image->height, MOST_RATIO);
}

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
        !(is_power_of_two(image.width) && is_power_of_two(image.height)))
        report(host, DIAGNOSTIC_NOT_POWER_OF_TWO, IN_FILE(file->path),
               "Generals draws a DDS of %u x %u black; make each side a power of two", image.width,
               image.height);
    if (image.container == IMAGE_FROM_TGA && !image.foreign && name_ends_with(file->path, ".tga"))
        check_tga(checker, file, &image);
    image_free(host, &image);
}

/* False if there is no such file. */
static bool follow_texture(struct w3dr_checker *checker, const char *name, uint32_t line) {
    if (!checker_finds(checker, name))
        return is_listed(checker, name);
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

/* The game tries the name with "dds" for its last three letters, and then as it is. A TGA behind a
 * DDS is looked at too, since it may be the newer. */
static bool follow_spellings(struct w3dr_checker *checker, const char *name, uint32_t line) {
    char dds[FILE_PATH_SIZE];
    as_dds(name, dds);
    bool has_dds = follow_texture(checker, dds, line);
    return ((!has_dds || name_ends_with(name, ".tga")) && follow_texture(checker, name, line)) ||
           has_dds;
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
    if (!*name || is_listed(checker, name))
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
