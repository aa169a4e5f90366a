/* The entries are listed when first wanted, and again after anything was opened or reloaded. */
#include "session/state.h"

#include "base/text.h"

#include <string.h>

/* How well an entry matches, the best first. */
enum closeness { IS_THE_NAME, BEGINS_THE_NAME, HAS_THE_WORDS, NO_MATCH };

/* Latin, Greek and Cyrillic letters become small ones, which take as many bytes. */
static uint32_t small_letter(uint32_t c) {
    if ((c >= 0xC0 && c <= 0xDE && c != 0xD7) || (c >= 0x391 && c <= 0x3AB) ||
        (c >= 0x410 && c <= 0x42F))
        return c + 0x20;
    if (c >= 0x400 && c <= 0x40F)
        return c + 0x50;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E))
        return c + c % 2;
    if ((c >= 0x100 && c <= 0x177 && c != 0x138 && c != 0x149) || (c >= 0x48A && c <= 0x4BF))
        return c | 1;
    return c < 0x80 ? (uint32_t)text_lower((char)c) : c;
}

/* `to` has room for twice the bytes. Returns the end of what it wrote. */
static char *fold(char *to, const char *text) {
    while (*text)
        to = text_put_character(to, small_letter(text_next_character(&text)));
    *to = '\0';
    return to;
}

static const char *keep(struct catalogue *catalogue, const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 1;
    char *kept = arena_allocate(&catalogue->arena, size, 1);
    if (kept)
        snprintf(kept, size, "%s%s", first, second);
    return kept ? kept : "";
}

/* `prefix` makes its name a member. Out of memory it is left out, which was reported. */
static void add(struct catalogue *catalogue, const char *prefix, struct entry entry) {
    const char *name = entry.name;
    entry.member = keep(catalogue, prefix, name);
    entry.name = keep(catalogue, "", *prefix ? name : path_base_name(name));
    entry.title = keep(catalogue, "", entry.title ? entry.title : "");
    entry.side = keep(catalogue, "", entry.side ? entry.side : "");
    const char *fields[] = {entry.name, entry.title, entry.side, entry.species};
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        length += strlen(fields[i]) + 1;
    char *key = arena_allocate(&catalogue->arena, length + 1, 2);
    char *at = key;
    for (size_t i = 0; i < COUNT_OF(fields) && key; i++)
        at = fold(fold(at, fields[i]), "\n");
    if (key)
        (void)array_push(catalogue->arena.host, &catalogue->listed, (struct listed){entry, key});
}

static const char *title_of(struct session *session, const w3dr_template_info *info) {
    const char *title = "";
    if (*info->label)
        w3dr_assets_find_text(session->workspace.assets, info->label, session->catalogue.language,
                              &title);
    return title;
}

const char *catalogue_title(struct session *session, const char *object) {
    w3dr_template_info info;
    return w3dr_assets_get_template(session->workspace.assets, object, &info) == W3DR_OK
               ? title_of(session, &info)
               : "";
}

static void add_object(void *user, const char *name) {
    static const struct entry classes[] = {
        [W3DR_TEMPLATE_OTHER] = {ENTRY_PROP, .species = "object"},
        [W3DR_TEMPLATE_INFANTRY] = {ENTRY_UNIT, .species = "infantry"},
        [W3DR_TEMPLATE_VEHICLE] = {ENTRY_UNIT, .species = "vehicle"},
        [W3DR_TEMPLATE_AIRCRAFT] = {ENTRY_UNIT, .species = "aircraft"},
        [W3DR_TEMPLATE_STRUCTURE] = {ENTRY_BUILDING, .species = "building"},
        [W3DR_TEMPLATE_PROJECTILE] = {ENTRY_PROP, .species = "projectile"},
        [W3DR_TEMPLATE_LASER] = {ENTRY_EFFECT, .species = "laser"}};
    struct session *session = user;
    w3dr_template_info info;
    if (w3dr_assets_get_template(session->workspace.assets, name, &info) != W3DR_OK)
        return;
    struct entry entry = classes[info.class_id];
    entry.name = name;
    entry.title = title_of(session, &info);
    entry.side = info.side;
    add(&session->catalogue, "object:", entry);
}

static void add_fx_list(void *catalogue, const char *name) {
    add(catalogue, "fx:", (struct entry){ENTRY_EFFECT, .name = name, .species = "FX list"});
}

static void add_particles(void *catalogue, const char *name) {
    add(catalogue,
        "particles:", (struct entry){ENTRY_EFFECT, .name = name, .species = "particles"});
}

static void add_model(void *catalogue, const char *name) {
    add(catalogue, "", (struct entry){ENTRY_MODEL, .name = name, .species = "model"});
}

static void add_map(void *catalogue, const char *name) {
    add(catalogue, "", (struct entry){ENTRY_MAP, .name = name, .species = "map"});
}

static void add_language(void *user, const char *name) {
    struct catalogue *catalogue = user;
    (void)array_push(catalogue->arena.host, &catalogue->languages, keep(catalogue, "", name));
}

static void list_entries(struct session *session) {
    struct catalogue *catalogue = &session->catalogue;
    w3dr_assets *assets = session->workspace.assets;
    catalogue->arena.host = &session->host;
    arena_free(&catalogue->arena);
    catalogue->listed.count = catalogue->languages.count = 0;
    /* What the INI files get wrong is told when something that they define is opened. */
    session->muted_below = W3DR_ERROR;
    w3dr_assets_list_definitions(assets, W3DR_DEFINES_OBJECT, add_object, session);
    w3dr_assets_list_definitions(assets, W3DR_DEFINES_FX_LIST, add_fx_list, catalogue);
    w3dr_assets_list_definitions(assets, W3DR_DEFINES_PARTICLE_SYSTEM, add_particles, catalogue);
    session->muted_below = MUTES_NOTHING;
    w3dr_assets_list(assets, ".w3d", add_model, catalogue);
    w3dr_assets_list(assets, ".map", add_map, catalogue);
    w3dr_assets_list_languages(assets, add_language, catalogue);
}

/* A key is the name, the title and the rest, folded, on a line each. `words` is folded too. */
static enum closeness closeness_of(const char *key, const char *words) {
    size_t length = strlen(words);
    const char *const names[] = {key, strchr(key, '\n') + 1};
    enum closeness closeness = HAS_THE_WORDS;
    for (size_t i = 0; i < COUNT_OF(names) && length > 0; i++)
        if (strncmp(names[i], words, length) == 0)
            closeness =
                MIN(closeness, strchr("\n.", names[i][length]) ? IS_THE_NAME : BEGINS_THE_NAME);
    for (const char *at = words; *(at += strspn(at, " "));) {
        char word[2 * SEARCH_SIZE];
        at += snprintf(word, sizeof word, "%.*s", (int)strcspn(at, " "), at);
        if (!strstr(key, word))
            return NO_MATCH;
    }
    return closeness;
}

static void find_matches(struct catalogue *catalogue) {
    char words[2 * SEARCH_SIZE];
    char *end = fold(words, catalogue->words + strspn(catalogue->words, " "));
    while (end > words && end[-1] == ' ')
        *--end = '\0';
    struct matches matches = {.languages = catalogue->languages.items,
                              .language_count = catalogue->languages.count};
    struct listed *listed = catalogue->listed.items;
    for (uint32_t i = 0; i < catalogue->listed.count; i++) {
        enum closeness closeness = closeness_of(listed[i].key, words);
        enum entry_kind kind = listed[i].entry.kind;
        bool is_wanted = !catalogue->kinds || catalogue->kinds >> kind & 1;
        matches.counts[kind] += closeness != NO_MATCH;
        listed[i].rank = (is_wanted ? closeness : NO_MATCH) * ENTRY_KINDS + kind;
    }
    catalogue->found.count = 0;
    for (uint32_t rank = 0; rank < (uint32_t)NO_MATCH * ENTRY_KINDS; rank++)
        for (uint32_t i = 0; i < catalogue->listed.count; i++)
            if (listed[i].rank == rank)
                (void)array_push(catalogue->arena.host, &catalogue->found, &listed[i].entry);
    matches.entries = catalogue->found.items;
    matches.count = catalogue->found.count;
    catalogue->matches = matches;
}

struct matches catalogue_search(struct session *session, const char *words, uint32_t kinds) {
    struct catalogue *catalogue = &session->catalogue;
    if (catalogue->is_listed && kinds == catalogue->kinds && strcmp(words, catalogue->words) == 0)
        return catalogue->matches;
    if (!catalogue->is_listed)
        list_entries(session);
    catalogue->is_listed = true;
    catalogue->kinds = kinds;
    text_copy(catalogue->words, sizeof catalogue->words, words);
    find_matches(catalogue);
    return catalogue->matches;
}

void catalogue_set_language(struct session *session, const char *language) {
    text_copy(session->catalogue.language, sizeof session->catalogue.language, language);
    session->catalogue.is_listed = false;
}

void catalogue_free(const struct host *host, struct catalogue *catalogue) {
    arena_free(&catalogue->arena);
    array_free(host, &catalogue->listed);
    array_free(host, &catalogue->found);
    array_free(host, &catalogue->languages);
}
