#include "inspect/catalog.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Suggestions are a courtesy, and stop before they make a huge mod slow to check. */
enum { MOST_COMPARISONS = 50000000, LONGEST_SUGGESTION = 64 };

void catalog_file_name(enum definition_kind kind, const char *name, char file[CATALOG_NAME_SIZE]) {
    const char *stem = kind == DEFINES_ANIMATION ? name_after_dot(name) : name;
    size_t length = kind == DEFINES_OBJECT ? strcspn(stem, ".") : strlen(stem);
    snprintf(file, CATALOG_NAME_SIZE, "%.*s.w3d", (int)MIN(length, CATALOG_NAME_SIZE - 5), stem);
}

/* Gives the one that is there already, since the first of a name wins. */
static struct catalog_entry *define(struct catalog *catalog, struct catalog_file *file,
                                    enum definition_kind kind, const char *name) {
    struct catalog_entry *definition = table_find(&file->definitions[kind], name);
    if (definition)
        return definition;
    definition = ARENA_NEW(&catalog->arena, struct catalog_entry, 1);
    if (!definition)
        return NULL;
    definition->name = file->main_names[kind] = ARENA_STRING(&catalog->arena, name);
    return definition->name && table_set(catalog->arena.host, &file->definitions[kind],
                                         definition->name, definition)
               ? definition
               : NULL;
}

static bool add_child(struct catalog *catalog, struct catalog_entry *model, const char *name) {
    const char *kept = ARENA_STRING(&catalog->arena, name);
    model->children[model->child_count++] = kept ? kept : "";
    return kept != NULL;
}

static bool add_children(struct catalog *catalog, struct catalog_entry *model,
                         const struct w3d_composite *composite) {
    size_t count = 1 + (size_t)composite->attachments.entry_count;
    for (uint32_t i = 0; i < composite->level_count; i++)
        count += composite->levels[i].entry_count;
    model->children = ARENA_NEW(&catalog->arena, const char *, count);
    bool added =
        model->children && (!composite->base || add_child(catalog, model, composite->base));
    for (uint32_t i = 0; i <= composite->level_count; i++) {
        const struct w3d_level *level =
            i < composite->level_count ? &composite->levels[i] : &composite->attachments;
        for (uint32_t k = 0; added && k < level->entry_count; k++)
            added = add_child(catalog, model, level->entries[k].name);
    }
    return added;
}

struct catalog_file *catalog_describe(struct catalog *catalog, const struct w3d_file *parsed) {
    struct catalog_file *file = ARENA_NEW(&catalog->arena, struct catalog_file, 1);
    if (!file)
        return NULL;
    *file = (struct catalog_file){.exists = true, .readable = true, .next = catalog->all_files};
    catalog->all_files = file;
    for (uint32_t i = 0; i < parsed->object_count; i++) {
        const struct w3d_object *object = &parsed->objects[i];
        if (table_find(&file->definitions[DEFINES_OBJECT], object->name))
            continue;
        struct catalog_entry *model = define(catalog, file, DEFINES_OBJECT, object->name);
        if (!model ||
            (object->kind == W3D_COMPOSITE && !add_children(catalog, model, object->composite)))
            return NULL;
    }
    for (uint32_t i = 0; i < parsed->hierarchy_count; i++) {
        struct catalog_entry *skeleton =
            define(catalog, file, DEFINES_SKELETON, parsed->hierarchies[i].name);
        if (!skeleton)
            return NULL;
        if (!skeleton->bone_count)
            skeleton->bone_count = parsed->hierarchies[i].pivot_count;
    }
    for (uint32_t i = 0; i < parsed->animation_count; i++)
        if (!define(catalog, file, DEFINES_ANIMATION, parsed->animations[i].name))
            return NULL;
    return file;
}

struct catalog_file *catalog_open(struct catalog *catalog, const char *name) {
    struct catalog_file *file = table_find(&catalog->files, name);
    if (file)
        return file;
    const struct host *host = &catalog->assets->host;
    struct host silent = *host;
    silent.report = NULL;
    struct file bytes = {0};
    struct w3d_file parsed = {.arena = {&silent}};
    w3dr_result result = search_path_read(catalog->assets->search, name, NAMED_BY_FILE, &bytes);
    if (result == W3DR_OK)
        result = w3d_parse(&silent, name, bytes.bytes, bytes.size, &parsed);
    file_free(host, &bytes);
    file = result == W3DR_ERROR_MEMORY ? NULL : catalog_describe(catalog, &parsed);
    w3d_free(&parsed);
    const char *kept = file ? ARENA_STRING(&catalog->arena, name) : NULL;
    if (!kept || !table_set(host, &catalog->files, kept, file))
        return NULL;
    file->exists = result != W3DR_ERROR_NOT_FOUND;
    file->readable = result == W3DR_OK;
    return file;
}

struct near_miss {
    const char *wanted;
    size_t length, slips; /* the most that can still improve on `best` */
    const char *best;
};

static struct near_miss near_miss_of(const char *wanted, size_t length) {
    return (struct near_miss){wanted, length, length < 4 ? 0 : length < 12 ? 1 : 2};
}

static bool holds_digit(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] >= '0' && text[i] <= '9')
            return true;
    return false;
}

/* A capital among small letters, as in GunMGFlash, stands for a whole word. */
static bool is_initial(const char *name, size_t length, size_t at) {
    bool has_small = false;
    for (size_t i = 0; i < length; i++)
        has_small |= name[i] >= 'a' && name[i] <= 'z';
    return has_small && name[at] != text_lower(name[at]);
}

/* Assets come in families whose names differ on purpose: in a number, in the letters of a side at
 * the start, or in a short ending for a state, as TANK_D and TANK_E do. Those are no slips. */
static bool looks_like_slip(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t shorter = MIN(a_length, b_length);
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && text_lower(a[head]) == text_lower(b[head]))
        head++;
    while (head + tail < shorter &&
           text_lower(a[a_length - 1 - tail]) == text_lower(b[b_length - 1 - tail]))
        tail++;
    size_t a_part = a_length - head - tail;
    size_t b_part = b_length - head - tail;
    if (a_part + b_part == 0)
        return true;
    if (holds_digit(a + head, a_part) || holds_digit(b + head, b_part))
        return false;
    size_t word = head;
    while (word > 0 && a[word - 1] != '_')
        word--;
    size_t rest = MIN(strcspn(a + head + a_part, "_0123456789"), tail);
    const char *longer = a_part ? a : b;
    bool is_swap = a_part == 2 && b_part == 2 && text_lower(a[head]) == text_lower(b[head + 1]) &&
                   text_lower(a[head + 1]) == text_lower(b[head]);
    bool is_doubled = a_part + b_part == 1 && head > 0 &&
                      text_lower(longer[head]) == text_lower(longer[head - 1]);
    size_t word_length = head - word + MAX(a_part, b_part) + rest;
    if (word > 0 && word_length <= 4)
        return is_swap && word_length > 2;
    return is_swap || is_doubled ||
           (head >= 2 && rest > 0 && MAX(a_part, b_part) == 1 &&
            !(a_part == b_part && is_initial(a, a_length, head) && is_initial(b, b_length, head)));
}

static void consider(struct near_miss *miss, const char *name, size_t length) {
    for (size_t slips = 0; slips <= miss->slips && length <= LONGEST_SUGGESTION; slips++) {
        if (!within_slips(miss->wanted, miss->length, name, length, slips))
            continue;
        if (!looks_like_slip(miss->wanted, miss->length, name, length))
            return;
        if (!miss->best || slips < miss->slips || name_compare(name, miss->best) < 0)
            miss->best = name;
        miss->slips = slips;
        return;
    }
}

static bool can_afford(struct catalog *catalog, uint32_t comparisons) {
    catalog->names_compared += comparisons;
    return catalog->names_compared <= MOST_COMPARISONS;
}

const char *catalog_near_key(struct catalog *catalog, const struct table *table, const char *name) {
    struct near_miss miss = near_miss_of(name, strlen(name));
    uint32_t count = can_afford(catalog, table->capacity) ? table->capacity : 0;
    for (uint32_t i = 0; i < count; i++)
        if (table->entries[i].name)
            consider(&miss, table->entries[i].name, strlen(table->entries[i].name));
    return miss.best;
}

static size_t stem_length(const char *file) {
    const char *dot = strrchr(file, '.');
    return dot ? (size_t)(dot - file) : strlen(file);
}

/* BFME has an index of its art, compiled textures, and INI files that include others. */
static enum catalog_game game_of_file(const char *name) {
    if (name_equals(name, "asset.dat") || name_starts_with(name, "Art/CompiledTextures/") ||
        (name_starts_with(name, "Data/INI/") && name_ends_with(name, ".inc")))
        return LATER_GAME;
    return name_contains(name, "Data/INI/") || name_equals(path_base_name(name), "map.ini")
               ? GENERALS
               : UNKNOWN_GAME;
}

static void list_name(void *user, const char *name) {
    struct catalog *catalog = user;
    catalog->game = MAX(catalog->game, game_of_file(name));
    bool is_model = name_ends_with(name, ".w3d");
    if (!is_model && !name_ends_with(name, ".dds") && !name_ends_with(name, ".tga") &&
        !name_ends_with(name, ".png") && !name_ends_with(name, ".jpg"))
        return;
    enum near_miss_kind kind = is_model ? NEAR_MODEL_FILE : NEAR_TEXTURE_FILE;
    const char *kept = ARENA_STRING(&catalog->arena, path_base_name(name));
    if (kept)
        (void)array_push(catalog->arena.host, &catalog->file_names[kind], kept);
}

static void list_names(struct catalog *catalog) {
    if (!catalog->names_listed)
        search_path_list(catalog->assets->search, "", "", list_name, catalog);
    catalog->names_listed = true;
}

enum catalog_game catalog_game(struct catalog *catalog) {
    list_names(catalog);
    return catalog->game;
}

const char *catalog_near_file(struct catalog *catalog, enum near_miss_kind kind, const char *name) {
    list_names(catalog);
    name = path_base_name(name);
    struct near_miss miss = near_miss_of(name, stem_length(name));
    uint32_t count = catalog->file_names[kind].count;
    for (uint32_t i = can_afford(catalog, count) ? 0 : count; i < count; i++) {
        const char *other = catalog->file_names[kind].items[i];
        consider(&miss, other, stem_length(other));
    }
    return miss.best;
}

void catalog_free(struct catalog *catalog) {
    const struct host *host = &catalog->assets->host;
    for (struct catalog_file *file = catalog->all_files; file; file = file->next)
        for (int kind = 0; kind < DEFINITION_KINDS; kind++)
            table_free(host, &file->definitions[kind]);
    for (int kind = 0; kind < NEAR_MISS_KINDS; kind++)
        array_free(host, &catalog->file_names[kind]);
    table_free(host, &catalog->files);
    arena_free(&catalog->arena);
}
