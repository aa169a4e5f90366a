#include "assets/game_data.h"

#include "base/array.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define INI_FOLDER "Data/INI"

/* In the game's order. Each X stands for X.ini and then, as in the community's builds of the game,
 * every INI file under the folder X. The retail game does that for Object alone. */
static const struct source {
    enum game_topic topic;
    const char *stem;
} sources[] = {
    {GAME_SETTINGS, "Default/GameData"},
    {GAME_SETTINGS, "GameData"},
    {GAME_SETTINGS, "Default/Water"},
    {GAME_SETTINGS, "Water"},
    {GAME_SETTINGS, "Default/Weather"},
    {GAME_SETTINGS, "Weather"},
    {GAME_GROUND, "Default/Terrain"},
    {GAME_GROUND, "Terrain"},
    {GAME_GROUND, "Default/Roads"},
    {GAME_GROUND, "Roads"},
    {GAME_PARTICLES, "ParticleSystem"},
    {GAME_OBJECTS, "Default/FXList"},
    {GAME_OBJECTS, "FXList"},
    {GAME_OBJECTS, "Weapon"},
    {GAME_OBJECTS, "Default/ObjectCreationList"},
    {GAME_OBJECTS, "ObjectCreationList"},
    {GAME_OBJECTS, "Locomotor"},
    {GAME_OBJECTS, "Default/PlayerTemplate"},
    {GAME_OBJECTS, "PlayerTemplate"},
    {GAME_OBJECTS, "Default/Object"},
    {GAME_OBJECTS, "Object"},
    {GAME_OBJECTS, "Default/Crate"},
    {GAME_OBJECTS, "Crate"},
    {GAME_DECALS, "InGameUI"},
};

struct game_data {
    struct game_definitions definitions;
    uint32_t topics;
    uint64_t stamp; /* the sum of those of the files that were read */
    uint64_t serial;
};

struct game_overrides {
    struct file files[2];
    struct game_definitions definitions;
    uint32_t topics;
    uint64_t serial; /* of the game's definitions that these were read over */
};

/* A pass over the files of some topics. Without definitions it only adds up their stamps. */
struct walk {
    w3dr_assets *assets;
    struct game_definitions *definitions;
    enum game_topic topic;
    struct arena arena;
    ARRAY(const char *) listed; /* all under INI_FOLDER, sorted */
    uint64_t stamp, last_stamp;
    char last_name[32];
    w3dr_result result;
};

/* Mods keep a unit's particle systems in its own file, so its topic brings theirs. */
static uint32_t with_particles(uint32_t topics) {
    return topics & GAME_OBJECTS ? topics | GAME_PARTICLES : topics;
}

static void visit_file(struct walk *walk, const char *name) {
    struct search_path *search = walk->assets->search;
    uint64_t stamp = search_path_stamp(search, name, NAMED_BY_FILE);
    walk->stamp += stamp * (hash_name(name) | 1);
    /* Where the search path begins inside Data/INI, Default/X.ini can lead to X.ini. */
    bool repeated = stamp == walk->last_stamp && name_equals(path_base_name(name), walk->last_name);
    walk->last_stamp = stamp;
    text_copy(walk->last_name, sizeof walk->last_name, path_base_name(name));
    if (!stamp || repeated || !walk->definitions || walk->result != W3DR_OK)
        return;
    struct file file = {0};
    walk->result = search_path_read(search, name, NAMED_BY_FILE, &file);
    if (walk->result == W3DR_OK)
        walk->result = game_ini_parse(walk->definitions, with_particles(walk->topic), file.path,
                                      file.bytes, file.size);
    file_free(&walk->assets->host, &file);
}

static void list_file(void *user, const char *name) {
    struct walk *walk = user;
    const char *kept = ARENA_STRING(&walk->arena, name);
    if (!kept || !array_push(walk->arena.host, &walk->listed, kept))
        walk->result = W3DR_ERROR_MEMORY;
}

/* A folder's own files come before those of its sub-folders. */
static void visit_source(struct walk *walk, const struct source *source) {
    char path[64];
    walk->topic = source->topic;
    snprintf(path, sizeof path, INI_FOLDER "/%s.ini", source->stem);
    visit_file(walk, path);
    int length = snprintf(path, sizeof path, INI_FOLDER "/%s/", source->stem);
    for (int deeper = 0; deeper < 2; deeper++)
        for (uint32_t i = 0; i < walk->listed.count; i++) {
            const char *name = walk->listed.items[i];
            if (name_starts_with(name, path) && (strchr(name + length, '/') != NULL) == deeper)
                visit_file(walk, name);
        }
}

static w3dr_result walk_topics(struct walk *walk, uint32_t topics) {
    if (!topics)
        return W3DR_OK;
    walk->arena.host = &walk->assets->host;
    w3dr_result listed =
        search_path_list(walk->assets->search, INI_FOLDER, ".ini", list_file, walk);
    for (size_t i = 0; i < COUNT_OF(sources) && listed == W3DR_OK; i++)
        if (sources[i].topic & topics)
            visit_source(walk, &sources[i]);
    array_free(walk->arena.host, &walk->listed);
    arena_free(&walk->arena);
    return listed == W3DR_OK ? walk->result : listed;
}

static w3dr_result need_of_game(w3dr_assets *assets, uint32_t topics) {
    if (!assets->game) {
        assets->game = ALLOCATE(&assets->host, struct game_data, 1);
        if (!assets->game)
            return W3DR_ERROR_MEMORY;
        assets->game->definitions = game_definitions_over(&assets->host, NULL);
        assets->game->serial = next_serial(&assets->resources);
    }
    struct game_data *game = assets->game;
    struct walk walk = {assets, &game->definitions};
    w3dr_result result = walk_topics(&walk, topics & ~game->topics);
    game->topics |= topics;
    game->stamp += walk.stamp;
    if (result != W3DR_OK)
        game_data_free(assets);
    return result;
}

static w3dr_result need_of_map(w3dr_assets *assets, struct game_overrides *overrides,
                               uint32_t topics) {
    struct game_data *game = assets->game;
    if (overrides->serial != game->serial) {
        game_definitions_free(&overrides->definitions);
        overrides->definitions.below = &game->definitions;
        overrides->topics = 0;
    }
    topics &= ~overrides->topics;
    overrides->serial = 0; /* so that a failure makes the next need start again */
    for (size_t i = 0; i < COUNT_OF(overrides->files) && topics; i++) {
        const struct file *file = &overrides->files[i];
        w3dr_result result =
            game_ini_parse(&overrides->definitions, topics, file->path, file->bytes, file->size);
        if (result != W3DR_OK && overrides->topics) /* units may point into what that frees */
            game->serial = next_serial(&assets->resources);
        TRY(result);
    }
    overrides->topics |= topics;
    overrides->serial = game->serial;
    return W3DR_OK;
}

w3dr_result game_data_need(w3dr_assets *assets, struct game_overrides *overrides, uint32_t topics,
                           const struct game_definitions **definitions) {
    topics = with_particles(topics);
    TRY(need_of_game(assets, topics));
    if (overrides)
        TRY(need_of_map(assets, overrides, topics));
    *definitions = overrides ? &overrides->definitions : &assets->game->definitions;
    return W3DR_OK;
}

uint64_t game_data_serial(const w3dr_assets *assets) {
    return assets->game ? assets->game->serial : 0;
}

w3dr_result game_data_reload(w3dr_assets *assets, bool *changed) {
    struct game_data *game = assets->game;
    if (!game)
        return W3DR_OK;
    struct walk walk = {assets};
    TRY(walk_topics(&walk, game->topics));
    if (walk.stamp == game->stamp)
        return W3DR_OK;

    /* A file that cannot be read is reported once, and leaves the old definitions in force. */
    game->stamp = walk.stamp;
    struct game_definitions fresh = game_definitions_over(&assets->host, NULL);
    walk = (struct walk){assets, &fresh};
    w3dr_result result = walk_topics(&walk, game->topics);
    game_definitions_free(result == W3DR_OK ? &game->definitions : &fresh);
    if (result == W3DR_ERROR_MEMORY)
        game->stamp = 0;
    TRY(result);
    game->definitions = fresh;
    game->serial = next_serial(&assets->resources);
    *changed = true;
    return W3DR_OK;
}

void game_data_free(w3dr_assets *assets) {
    if (assets->game)
        game_definitions_free(&assets->game->definitions);
    memory_free(&assets->host, assets->game);
    assets->game = NULL;
}

w3dr_result game_overrides_read(w3dr_assets *assets, const char *map, enum name_origin origin,
                                struct game_overrides **overrides) {
    static const char *const names[] = {"map.ini", "solo.ini"};
    *overrides = NULL;
    struct game_overrides *read = ALLOCATE(&assets->host, struct game_overrides, 1);
    if (!read)
        return W3DR_ERROR_MEMORY;
    read->definitions = game_definitions_over(&assets->host, NULL);
    w3dr_result result = W3DR_OK;
    for (size_t i = 0; i < COUNT_OF(names) && result == W3DR_OK; i++) {
        result = search_path_read_beside(assets->search, map, origin, names[i], &read->files[i]);
        if (result == W3DR_ERROR_NOT_FOUND)
            result = W3DR_OK;
    }
    if (result == W3DR_OK && read->files[0].size + read->files[1].size > 0)
        *overrides = read;
    else
        game_overrides_free(assets, read);
    return result;
}

void game_overrides_free(w3dr_assets *assets, struct game_overrides *overrides) {
    if (!overrides)
        return;
    for (size_t i = 0; i < COUNT_OF(overrides->files); i++)
        file_free(&assets->host, &overrides->files[i]);
    game_definitions_free(&overrides->definitions);
    memory_free(&assets->host, overrides);
}

uint64_t w3dr_assets_game_revision(const w3dr_assets *assets) {
    return assets ? game_data_serial(assets) : 0;
}
