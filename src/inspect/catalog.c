#include "inspect/catalog.h"

#include "base/text.h"
#include "inspect/near_miss.h"

#include <stdio.h>
#include <string.h>

const char *catalog_keep(struct catalog *catalog, const char *text) {
    const char *kept = ARENA_STRING(&catalog->arena, text);
    return catalog_had_room(catalog, kept) ? kept : "";
}

static void enter(struct catalog *catalog, struct table *table, const char *key,
                  const void *value) {
    catalog_had_room(catalog, key && table_set(catalog->arena.host, table, key, (void *)value));
}

/* W3D files */

void catalog_file_name(enum definition_kind kind, const char *name, char file[CATALOG_NAME_SIZE]) {
    const char *stem = kind == DEFINES_ANIMATION ? name_after_dot(name) : name;
    size_t length = kind == DEFINES_OBJECT ? strcspn(stem, ".") : strlen(stem);
    snprintf(file, CATALOG_NAME_SIZE, "%.*s.w3d", (int)MIN(length, CATALOG_NAME_SIZE - 5), stem);
}

struct catalog_file *catalog_add_file(struct catalog *catalog, const char *name) {
    struct catalog_file *file = ARENA_NEW(&catalog->arena, struct catalog_file, 1);
    if (!catalog_had_room(catalog, file))
        return NULL;
    *file = (struct catalog_file){.exists = true, .readable = true, .next = catalog->all_files};
    if (name)
        enter(catalog, &catalog->files, catalog_keep(catalog, name), file);
    return catalog->all_files = file;
}

struct catalog_entry *catalog_define(struct catalog *catalog, struct catalog_file *file,
                                     enum definition_kind kind, const char *name) {
    if (table_find(&file->definitions[kind], name))
        return NULL;
    struct catalog_entry *entry = ARENA_NEW(&catalog->arena, struct catalog_entry, 1);
    if (!catalog_had_room(catalog, entry))
        return NULL;
    *entry = (struct catalog_entry){kind, catalog_keep(catalog, name), .skeleton = ""};
    file->main_names[kind] = entry->name;
    enter(catalog, &file->definitions[kind], entry->name, entry);
    *(file->last ? &file->last->next : &file->first) = entry;
    return file->last = entry;
}

void catalog_add_member(struct catalog *catalog, struct catalog_entry *entry, const char *name) {
    catalog_had_room(catalog,
                     array_push(catalog->arena.host, &entry->members, catalog_keep(catalog, name)));
}

static void describe_composite(struct catalog *catalog, struct catalog_entry *model,
                               const struct w3d_composite *composite) {
    model->skeleton = catalog_keep(catalog, composite->hierarchy);
    if (composite->base)
        catalog_add_member(catalog, model, composite->base);
    for (uint32_t i = 0; i <= composite->level_count; i++) {
        const struct w3d_level *level =
            i < composite->level_count ? &composite->levels[i] : &composite->attachments;
        for (uint32_t k = 0; k < level->entry_count; k++)
            catalog_add_member(catalog, model, level->entries[k].name);
    }
}

/* Exporters write a bone's channels side by side. The root never moves. */
static void describe_animation(struct catalog *catalog, struct catalog_entry *entry,
                               const struct w3d_animation *animation) {
    entry->skeleton = catalog_keep(catalog, animation->hierarchy);
    for (uint32_t i = 0, last = 0; i < animation->channel_count; i++) {
        uint32_t bone = animation->channels[i].pivot;
        if (bone != last && bone != 0)
            catalog_had_room(catalog, array_push(catalog->arena.host, &entry->moved, bone));
        last = bone;
    }
}

static void describe(struct catalog *catalog, struct catalog_file *file,
                     const struct w3d_file *parsed) {
    for (uint32_t i = 0; i < parsed->object_count; i++) {
        const struct w3d_object *object = &parsed->objects[i];
        struct catalog_entry *model = catalog_define(catalog, file, DEFINES_OBJECT, object->name);
        if (model && object->kind == W3D_COMPOSITE)
            describe_composite(catalog, model, object->composite);
    }
    for (uint32_t i = 0; i < parsed->hierarchy_count; i++) {
        const struct w3d_hierarchy *hierarchy = &parsed->hierarchies[i];
        struct catalog_entry *skeleton =
            catalog_define(catalog, file, DEFINES_SKELETON, hierarchy->name);
        for (uint32_t k = 0; skeleton && k < hierarchy->pivot_count; k++)
            catalog_add_member(catalog, skeleton, hierarchy->pivots[k].name);
    }
    for (uint32_t i = 0; i < parsed->animation_count; i++) {
        const struct w3d_animation *animation = &parsed->animations[i];
        struct catalog_entry *entry =
            catalog_define(catalog, file, DEFINES_ANIMATION, animation->name);
        if (entry)
            describe_animation(catalog, entry, animation);
    }
}

struct catalog_file *catalog_describe(struct catalog *catalog, const struct w3d_file *parsed) {
    struct catalog_file *file = catalog_add_file(catalog, NULL);
    if (file)
        describe(catalog, file, parsed);
    return catalog->failure ? NULL : file;
}

struct catalog_file *catalog_open(struct catalog *catalog, const char *name) {
    struct catalog_file *file = table_find(&catalog->files, name);
    if (file || !(file = catalog_add_file(catalog, name)))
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
    if (catalog_had_room(catalog, result != W3DR_ERROR_MEMORY))
        describe(catalog, file, &parsed);
    w3d_free(&parsed);
    file->exists = result != W3DR_ERROR_NOT_FOUND;
    file->readable = result == W3DR_OK;
    return catalog->failure ? NULL : file;
}

static const struct catalog_file *file_of(struct catalog *catalog, enum definition_kind kind,
                                          const char *name) {
    char file_name[CATALOG_NAME_SIZE];
    catalog_file_name(kind, name, file_name);
    return catalog_open(catalog, file_name);
}

struct catalog_entry *catalog_find(struct catalog *catalog, const struct catalog_file *near,
                                   enum definition_kind kind, const char *name) {
    struct catalog_entry *found = near ? table_find(&near->definitions[kind], name) : NULL;
    const struct catalog_file *file = found || !*name ? NULL : file_of(catalog, kind, name);
    return file ? table_find(&file->definitions[kind], name) : found;
}

const struct catalog_entry *catalog_skeleton_of(struct catalog *catalog, enum definition_kind kind,
                                                const char *name) {
    const struct catalog_entry *entry = catalog_find(catalog, NULL, kind, name);
    return entry ? catalog_find(catalog, file_of(catalog, kind, name), DEFINES_SKELETON,
                                entry->skeleton)
                 : NULL;
}

/* A sub-object stands for its bone too. */
static void add_part(struct catalog *catalog, struct catalog_entry *model, enum part_kind kind,
                     const char *name) {
    for (; kind < PART_KINDS; kind++)
        enter(catalog, &model->parts[kind], name, name);
    if (name_ends_with(name, "01"))
        enter(catalog, &model->parts[PART_SERIES],
              arena_text(&catalog->arena, name, strlen(name) - 2), name);
}

/* False if something of `part` is missing. */
static bool gather_parts(struct catalog *catalog, struct catalog_entry *model,
                         const struct catalog_file *near, struct catalog_entry *part,
                         uint32_t depth) {
    if (!part || depth > catalog->arena.host->limits.nesting)
        return false;
    if (part->gathered_for == model)
        return true;
    part->gathered_for = model;
    const struct catalog_entry *skeleton =
        catalog_find(catalog, near, DEFINES_SKELETON, part->skeleton);
    bool is_whole = skeleton || !*part->skeleton;
    for (uint32_t i = 0; skeleton && i < skeleton->members.count; i++)
        add_part(catalog, model, PART_BONE, skeleton->members.items[i]);
    for (uint32_t i = 0; i < part->members.count; i++) {
        const char *name = part->members.items[i];
        add_part(catalog, model, PART_SUB_OBJECT, name);
        add_part(catalog, model, PART_SUB_OBJECT, name_after_dot(name));
        if (!strchr(name, '.') && !name_equals(name, "NULL")) /* a model, which has more */
            is_whole &= gather_parts(catalog, model, near,
                                     catalog_find(catalog, near, DEFINES_OBJECT, name), depth + 1);
    }
    return is_whole;
}

const struct table *catalog_parts(struct catalog *catalog, const char *name) {
    struct catalog_entry *model = catalog_find(catalog, NULL, DEFINES_OBJECT, name);
    if (model && model->knowledge == PARTS_UNREAD)
        model->knowledge =
            gather_parts(catalog, model, file_of(catalog, DEFINES_OBJECT, name), model, 0)
                ? PARTS_KNOWN
                : PARTS_UNCERTAIN;
    return model && model->knowledge == PARTS_KNOWN ? model->parts : NULL;
}

/* The names of files */

/* BFME has an index of its art, compiled textures, and INI files that include others. */
static enum catalog_game game_of_file(const char *name) {
    if (name_equals(name, "asset.dat") || name_starts_with(name, "Art/CompiledTextures/") ||
        (name_starts_with(name, "Data/INI/") && name_ends_with(name, ".inc")))
        return LATER_GAME;
    return name_contains(name, "Data/INI/") || name_equals(path_base_name(name), "map.ini")
               ? GENERALS
               : UNKNOWN_GAME;
}

static size_t stem_length(const char *file) {
    const char *dot = strrchr(file, '.');
    return dot ? (size_t)(dot - file) : strlen(file);
}

void catalog_note_path(struct catalog *catalog, const char *path) {
    catalog->game = MAX(catalog->game, game_of_file(path));
    bool is_model = name_ends_with(path, ".w3d");
    if (!is_model && !name_ends_with(path, ".dds") && !name_ends_with(path, ".tga") &&
        !name_ends_with(path, ".png") && !name_ends_with(path, ".jpg"))
        return;
    const char *name = catalog_keep(catalog, path_base_name(path));
    enter(catalog, &catalog->stems[is_model ? NEAR_MODEL_FILE : NEAR_TEXTURE_FILE],
          arena_text(&catalog->arena, name, stem_length(name)), name);
}

static void note_path(void *user, const char *path) {
    catalog_note_path(user, path);
}

static void list_names(struct catalog *catalog) {
    if (!catalog->names_listed)
        catalog_had_room(catalog, search_path_list(catalog->assets->search, "", "", note_path,
                                                   catalog) != W3DR_ERROR_MEMORY);
    catalog->names_listed = true;
}

enum catalog_game catalog_game(struct catalog *catalog) {
    list_names(catalog);
    return catalog->game;
}

const char *catalog_near_file(struct catalog *catalog, enum near_miss_kind kind, const char *name) {
    list_names(catalog);
    name = path_base_name(name);
    char stem[CATALOG_NAME_SIZE];
    text_copy(stem, MIN(sizeof stem, stem_length(name) + 1), name);
    const char *near = near_miss(&catalog->stems[kind], stem);
    return near ? table_find(&catalog->stems[kind], near) : NULL;
}

void catalog_free(struct catalog *catalog) {
    const struct host *host = &catalog->assets->host;
    for (struct catalog_file *file = catalog->all_files; file; file = file->next) {
        for (int kind = 0; kind < DEFINITION_KINDS; kind++)
            table_free(host, &file->definitions[kind]);
        for (struct catalog_entry *entry = file->first; entry; entry = entry->next) {
            array_free(host, &entry->members);
            array_free(host, &entry->moved);
            for (int kind = 0; kind < PART_KINDS; kind++)
                table_free(host, &entry->parts[kind]);
        }
    }
    for (int kind = 0; kind < NEAR_MISS_KINDS; kind++)
        table_free(host, &catalog->stems[kind]);
    block_index_free(host, &catalog->blocks);
    table_free(host, &catalog->listed_textures);
    table_free(host, &catalog->files);
    arena_free(&catalog->arena);
}
