/* Which INI files the game reads, and the headings of their blocks. */
#include "inspect/catalog.h"

#include "base/text.h"
#include "formats/game_ini_reader.h"

#include <string.h>

/* Each X stands for X.ini and the folder X, in Data/INI and in its folder Default. */
static const char stems_that_are_read[] =
    "AIData Animation2D Armor AudioSettings Campaign ChallengeMode CommandButton CommandMap "
    "CommandSet ControlBarResizer ControlBarScheme Crate Credits DamageFX DrawGroupInfo Eva FXList "
    "GameData GameLOD GameLODPresets InGameUI Locomotor MappedImages MiscAudio Mouse Multiplayer "
    "Music Object ObjectCreationList ParticleSystem PlayerTemplate Rank Roads Science "
    "ShellMenuScheme SoundEffects SpecialPower Speech Terrain Upgrade Video Voice Water Weapon "
    "Weather WindowTransitions";

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* What follows the folder `name` at the start of a path, or NULL. */
static const char *after_folder(const char *path, const char *name) {
    size_t length = strlen(name);
    return name_starts_with(path, name) && is_separator(path[length]) ? path + length + 1 : NULL;
}

enum ini_standing ini_standing_of(const char *path) {
    const char *base = path_base_name(path);
    if (name_equals(base, "map.ini") || name_equals(base, "solo.ini"))
        return INI_OF_MAP;
    const char *inside = NULL;
    for (const char *at = path; *at; at++) {
        bool begins_name = at == path || is_separator(at[-1]) || at[-1] == ':';
        const char *rest = begins_name ? after_folder(at, "Data") : NULL;
        if (rest && after_folder(rest, "INI"))
            inside = after_folder(rest, "INI");
    }
    if (!inside)
        return INI_ELSEWHERE;
    if (after_folder(inside, "Default"))
        inside = after_folder(inside, "Default");
    size_t length = strcspn(inside, "/\\");
    char stem[32];
    text_copy(stem, MIN(sizeof stem, length - (inside == base ? MIN(length, 4) : 0) + 1), inside);
    return game_word_index(stems_that_are_read, stem) >= 0 ? INI_OF_GAME : INI_NEVER_READ;
}

static const char *const keywords[GAME_REFERENCES] = {
    [GAME_NAMES_PARTICLE_SYSTEM] = "ParticleSystem",
    [GAME_NAMES_FX_LIST] = "FXList",
    [GAME_NAMES_OBJECT] = "Object",
    [GAME_NAMES_WEAPON] = "Weapon",
    [GAME_NAMES_LOCOMOTOR] = "Locomotor",
    [GAME_NAMES_CREATION_LIST] = "ObjectCreationList",
    [GAME_NAMES_DAMAGE_FX] = "DamageFX",
    [GAME_NAMES_UPGRADE] = "Upgrade",
    [GAME_NAMES_IMAGE] = "MappedImage",
    [GAME_NAMES_TERRAIN] = "Terrain",
    [GAME_NAMES_ROAD] = "Road",
    [GAME_NAMES_BRIDGE] = "Bridge"};

const char *block_keyword(enum game_reference kind) {
    return keywords[kind];
}

enum game_reference block_kind_of(const char *keyword) {
    enum game_reference kind = GAME_NAMES_PARTICLE_SYSTEM;
    while (kind < GAME_REFERENCES && !name_equals(keywords[kind], keyword))
        kind++;
    return name_equals(keyword, "ObjectReskin") ? GAME_NAMES_OBJECT : kind;
}

const struct catalog_block *block_index_find(const struct block_index *index,
                                             enum game_reference kind, const char *name) {
    return table_find(kind == GAME_NAMES_IMAGE ? &index->in_any_case[kind] : &index->exact[kind],
                      name);
}

void block_index_add(struct catalog *catalog, struct block_index *index, enum game_reference kind,
                     const char *name, const char *file, uint32_t line) {
    if (block_index_find(index, kind, name))
        return;
    struct catalog_block *block = ARENA_NEW(&catalog->arena, struct catalog_block, 1);
    if (!catalog_had_room(catalog, block))
        return;
    *block = (struct catalog_block){catalog_keep(catalog, name), file, line};
    const struct host *host = catalog->arena.host;
    index->exact[kind].case_sensitive = true;
    catalog_had_room(catalog, table_set(host, &index->exact[kind], block->name, block) &&
                                  table_set(host, &index->in_any_case[kind], block->name, block));
}

struct scan {
    struct catalog *catalog;
    struct block_index *index;
    const char *file;
};

static void add_heading(void *user, const struct game_statement *heading) {
    const struct scan *scan = user;
    enum game_reference kind = block_kind_of(heading->key);
    if (kind != GAME_REFERENCES && heading->word_count > 0)
        block_index_add(scan->catalog, scan->index, kind, heading->words[0], scan->file,
                        heading->line);
}

void block_index_add_file(struct catalog *catalog, struct block_index *index,
                          const struct file *file) {
    struct host silent = catalog->assets->host;
    silent.report = NULL;
    struct scan scan = {catalog, index, catalog_keep(catalog, file->path)};
    game_ini_observe(&silent, file->path, file->bytes, file->size,
                     &(struct game_observer){.heading = add_heading, .user = &scan});
}

void block_index_free(const struct host *host, struct block_index *index) {
    for (int kind = 0; kind < GAME_REFERENCES; kind++) {
        table_free(host, &index->exact[kind]);
        table_free(host, &index->in_any_case[kind]);
    }
}

static void add_file_of_game(void *user, const char *name) {
    struct catalog *catalog = user;
    if (ini_standing_of(name) != INI_OF_GAME)
        return;
    struct file file = {0};
    w3dr_result result = search_path_read(catalog->assets->search, name, NAMED_BY_FILE, &file);
    if (catalog_had_room(catalog, result != W3DR_ERROR_MEMORY) && result == W3DR_OK)
        block_index_add_file(catalog, &catalog->blocks, &file);
    file_free(&catalog->assets->host, &file);
}

const struct block_index *catalog_blocks(struct catalog *catalog) {
    if (!catalog->blocks_listed)
        catalog_had_room(catalog, search_path_list(catalog->assets->search, "Data/INI", ".ini",
                                                   add_file_of_game, catalog) != W3DR_ERROR_MEMORY);
    catalog->blocks_listed = true;
    return &catalog->blocks;
}
