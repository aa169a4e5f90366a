#include "assets/library.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "resources/stash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct lookup {
    enum definition_kind kind;
    const char *name;
    uint64_t answer; /* the serial of the file that defined it; 0 for none */
};

struct w3d_library *library_of(w3dr_assets *assets) {
    if (!assets->library && (assets->library = ALLOCATE(&assets->host, struct w3d_library, 1)))
        *assets->library = (struct w3d_library){.lone_dazzles.case_sensitive = true,
                                                .listing.host = &assets->host};
    return assets->library;
}

void library_free(w3dr_assets *assets) {
    struct w3d_library *library = assets->library;
    const struct host *host = &assets->host;
    if (!library)
        return;
    struct table *tables[] = {&library->files_by_name, &library->models, &library->lone_dazzles,
                              &library->animations, &library->animation_files};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(host, tables[i]);
    for (int kind = 0; kind < DEFINITION_KINDS; kind++)
        table_free(host, &library->definitions[kind]);
    array_free(host, &library->files);
    array_free(host, &library->animation_names);
    arena_free(&library->listing);
    memory_free(host, library);
    assets->library = NULL;
}

/* For a file of loose objects: a collection of them all, named like the file. */
static const struct w3d_object *collect(struct w3d_file *parsed, const char *name) {
    struct arena *arena = &parsed->arena;
    struct w3d_object *object = ARENA_NEW(arena, struct w3d_object, 1);
    struct w3d_composite *all = ARENA_NEW(arena, struct w3d_composite, 1);
    struct w3d_level *level = ARENA_NEW(arena, struct w3d_level, 1);
    struct w3d_entry *entries = ARENA_NEW(arena, struct w3d_entry, parsed->object_count);
    if (!object || !all || !level || !entries)
        return NULL;
    for (uint32_t i = 0; i < parsed->object_count; i++)
        entries[i].name = parsed->objects[i].name;
    *level = (struct w3d_level){FLT_MAX, parsed->object_count, entries};
    *all = (struct w3d_composite){true, "", .level_count = 1, .levels = level};
    *object = (struct w3d_object){W3D_COMPOSITE, name, .composite = all};
    return object;
}

/* False when out of memory. */
static bool choose_shown(struct file_contents *contents, const char *file_name) {
    struct w3d_file *parsed = &contents->parsed;
    const char *base = path_base_name(file_name);
    const char *stem = arena_text(&parsed->arena, base, strcspn(base, "."));
    if (!stem)
        return false;
    contents->shown = parsed->object_count == 1 ? parsed->objects : NULL;
    for (uint32_t i = 0; i < parsed->object_count; i++) {
        const struct w3d_object *object = &parsed->objects[i];
        if (object->kind == W3D_COMPOSITE || name_equals(object->name, stem))
            contents->shown = object;
        if (name_equals(object->name, stem))
            break;
    }
    return contents->shown || parsed->object_count == 0 ||
           (contents->shown = collect(parsed, stem));
}

/* Also makes room for them in the tables, so that entering them cannot fail. */
static bool list_definitions(w3dr_assets *assets, struct library_file *file,
                             struct file_contents *contents) {
    struct w3d_file *parsed = &contents->parsed;
    const uint32_t counts[DEFINITION_KINDS] = {parsed->object_count + (contents->shown != NULL),
                                               parsed->hierarchy_count, parsed->animation_count};
    contents->definition_count = counts[0] + counts[1] + counts[2];
    struct definition *next = contents->definitions =
        ARENA_NEW(&parsed->arena, struct definition, contents->definition_count);
    if (!next)
        return false;
    for (uint32_t i = 0; i < counts[DEFINES_OBJECT]; i++) {
        const struct w3d_object *object =
            i < parsed->object_count ? &parsed->objects[i] : contents->shown;
        *next++ = (struct definition){DEFINES_OBJECT, object->name, .object = object, .file = file};
    }
    for (uint32_t i = 0; i < parsed->hierarchy_count; i++)
        *next++ = (struct definition){DEFINES_HIERARCHY, parsed->hierarchies[i].name,
                                      .hierarchy = &parsed->hierarchies[i], .file = file};
    for (uint32_t i = 0; i < parsed->animation_count; i++)
        *next++ = (struct definition){DEFINES_ANIMATION, parsed->animations[i].name,
                                      .animation = &parsed->animations[i], .file = file};
    for (int kind = 0; kind < DEFINITION_KINDS; kind++) {
        struct table *table = &assets->library->definitions[kind];
        if (!table_reserve(&assets->host, table, table->count + counts[kind]))
            return false;
    }
    return true;
}

static w3dr_result parse(const struct host *host, const struct file *source,
                         struct file_contents *contents) {
    TRY(w3d_parse(host, source->path, source->bytes, source->size, &contents->parsed));
    contents->path = ARENA_STRING(&contents->parsed.arena, source->path);
    return W3DR_OK;
}

static void release_stashed(const struct host *host, void *contents) {
    (void)host;
    w3d_free(&((struct file_contents *)contents)->parsed);
}

/* Sets `parsed`, and `path` unless memory runs out. */
static w3dr_result read_and_parse(w3dr_assets *assets, const struct library_file *file,
                                  uint64_t stamp, struct file_contents *contents) {
    struct stash *stash = assets->resources.stash;
    char key[STASH_KEY_SIZE];
    snprintf(key, sizeof key, "w3d %" PRIx64 " %s", stamp, file->name);
    if (stash_take(stash, key, &assets->host, contents, sizeof *contents)) {
        contents->parsed.arena.host = &assets->host;
        return W3DR_OK;
    }
    struct file source;
    TRY(search_path_read(assets->search, file->name, file->origin, &source));
    struct file_contents spare = {0}; /* a copy would point into the first */
    if (stash_is_filling(stash) && source.stamp == stamp &&
        parse(stash_begin_thing(stash), &source, &spare) == W3DR_OK)
        stash_put(stash, key, &spare, sizeof spare, release_stashed);
    w3dr_result result = parse(&assets->host, &source, contents);
    file_free(&assets->host, &source);
    return result;
}

/* On failure `contents` holds nothing. */
static w3dr_result read_contents(w3dr_assets *assets, struct library_file *file, uint64_t stamp,
                                 struct file_contents *contents) {
    *contents = (struct file_contents){.parsed.arena = {&assets->host}};
    TRY(read_and_parse(assets, file, stamp, contents));
    if (contents->path && choose_shown(contents, file->name) &&
        list_definitions(assets, file, contents))
        return W3DR_OK;
    w3d_free(&contents->parsed);
    *contents = (struct file_contents){.parsed.arena = {&assets->host}};
    return W3DR_ERROR_MEMORY;
}

static void enter_definitions(w3dr_assets *assets, const struct library_file *file) {
    for (uint32_t i = 0; i < file->contents.definition_count; i++) {
        struct definition *definition = &file->contents.definitions[i];
        struct table *table = &assets->library->definitions[definition->kind];
        if (!table_find(table, definition->name))
            table_set(&assets->host, table, definition->name, definition);
    }
}

static void enter_all_definitions(w3dr_assets *assets) {
    struct w3d_library *library = assets->library;
    for (int kind = 0; kind < DEFINITION_KINDS; kind++)
        table_clear(&library->definitions[kind]);
    for (uint32_t i = 0; i < library->files.count; i++)
        enter_definitions(assets, library->files.items[i]);
}

static void clean_up(struct resource *resource) {
    w3d_free(&((struct library_file *)resource)->contents.parsed);
}

static struct library_file *add_record(w3dr_assets *assets, const char *name,
                                       enum name_origin origin) {
    struct w3d_library *library = assets->library;
    size_t size = strlen(name) + 1;
    if (!array_reserve(&assets->host, &library->files, library->files.count + 1) ||
        !table_reserve(&assets->host, &library->files_by_name, library->files.count + 1))
        return NULL;
    struct library_file *file =
        resource_create(&assets->resources, RESOURCE_SOURCE, sizeof *file + size, clean_up);
    if (!file)
        return NULL;
    file->origin = origin;
    file->order = file->resource.serial;
    file->state = W3DR_ERROR_MEMORY;
    file->contents.parsed.arena.host = &assets->host;
    table_set(&assets->host, &library->files_by_name, memcpy(file->name, name, size), file);
    library->files.items[library->files.count++] = file;
    file->resource.cached = true;
    resource_drop(file);
    return file;
}

static w3dr_result open_file(w3dr_assets *assets, const char *name, enum name_origin origin,
                             struct library_file **opened) {
    if (!library_of(assets))
        return W3DR_ERROR_MEMORY;
    struct library_file *file = table_find(&assets->library->files_by_name, name);
    if (!file && !(file = add_record(assets, name, origin)))
        return W3DR_ERROR_MEMORY;
    *opened = file;
    bool try_again = origin == NAMED_BY_USER || file->state == W3DR_ERROR_MEMORY ||
                     file->state == W3DR_ERROR_NOT_FOUND;
    if (file->state == W3DR_OK || !try_again)
        return file->state;
    file->origin = MAX(file->origin, origin);
    file->stamp = search_path_stamp(assets->search, file->name, file->origin);
    file->state = read_contents(assets, file, file->stamp, &file->contents);
    enter_definitions(assets, file);
    return file->state;
}

static w3dr_result load(w3dr_assets *assets, const char *name, struct library_file **file) {
    TRY(assets_check_name(assets, name));
    w3dr_result result = open_file(assets, name, NAMED_BY_USER, file);
    if (result == W3DR_ERROR_NOT_FOUND)
        report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
               "there is no such file, on disk or in the asset path");
    return result;
}

w3dr_result library_load(w3dr_assets *assets, const char *name, const struct file_contents **file) {
    struct library_file *loaded;
    TRY(load(assets, name, &loaded));
    *file = &loaded->contents;
    return W3DR_OK;
}

/* One file may be loaded under two names, and then has the same stamp. */
static void check_name_is_free(w3dr_assets *assets, const struct library_file *file) {
    const struct w3d_object *shown = file->contents.shown;
    const struct definition *first =
        shown ? table_find(&assets->library->definitions[DEFINES_OBJECT], shown->name) : NULL;
    if (first && first->file->stamp != file->stamp)
        report(&assets->host, DIAGNOSTIC_NAME_TAKEN, IN_FILE(file->contents.path),
               "%s has defined '%s' already, and as in the game that one is drawn; export one of "
               "them under another name",
               definition_path(first), shown->name);
}

w3dr_result w3dr_assets_load(w3dr_assets *assets, const char *file, w3dr_file_info *info) {
    struct library_file *loaded;
    TRY(load(assets, file, &loaded));
    check_name_is_free(assets, loaded);
    const struct w3d_object *shown = loaded->contents.shown;
    const struct w3d_file *parsed = &loaded->contents.parsed;
    if (info)
        *info = (w3dr_file_info){
            .model = shown ? shown->name : NULL,
            .animation = parsed->animation_count ? parsed->animations->name : NULL,
            .hierarchy = parsed->hierarchy_count ? parsed->hierarchies->name : NULL,
            .light_count = parsed->light_count};
    return W3DR_OK;
}

/* Where the game looks for a name: TANK.TURRET in TANK.w3d, but the animation MAN.RUN in RUN.w3d.
 */
static void name_home(const struct w3d_library *library, enum definition_kind kind,
                      const char *name, char file[FILE_PATH_SIZE]) {
    const char *listed_in =
        kind == DEFINES_ANIMATION ? table_find(&library->animation_files, name) : NULL;
    const char *stem = kind == DEFINES_ANIMATION ? name_after_dot(name) : name;
    if (listed_in)
        text_copy(file, FILE_PATH_SIZE, listed_in);
    else
        snprintf(file, FILE_PATH_SIZE, "%.*s.w3d",
                 (int)strcspn(stem, kind == DEFINES_OBJECT ? "." : ""), stem);
}

static uint64_t answer_of(const struct definition *definition) {
    return definition ? definition->file->resource.serial : 0;
}

w3dr_result library_find(w3dr_assets *assets, struct build *build, enum definition_kind kind,
                         const char *name, struct definition **definition) {
    const struct table *table = &assets->library->definitions[kind];
    struct library_file *file = NULL;
    w3dr_result result = W3DR_OK;
    if (!(*definition = table_find(table, name))) {
        char home[FILE_PATH_SIZE];
        name_home(assets->library, kind, name, home);
        result = open_file(assets, home, NAMED_BY_FILE, &file);
        *definition = table_find(table, name);
    }
    struct lookup lookup = {kind, ARENA_STRING(&build->arena, name), answer_of(*definition)};
    if (!lookup.name || !array_push(&assets->host, &build->lookups, lookup) ||
        !holdings_add(build->holder, *definition ? (*definition)->file : file))
        return W3DR_ERROR_MEMORY;
    return *definition || result != W3DR_OK ? result : W3DR_ERROR_NOT_FOUND;
}

bool build_is_current(const w3dr_assets *assets, const struct build *build) {
    for (uint32_t i = 0; i < build->lookups.count; i++) {
        const struct lookup *lookup = &build->lookups.items[i];
        if (lookup->answer !=
            answer_of(table_find(&assets->library->definitions[lookup->kind], lookup->name)))
            return false;
    }
    return true;
}

void build_forget(struct build *build) {
    const struct host *host = build->arena.host;
    arena_free(&build->arena);
    array_free(host, &build->lookups);
    holdings_drop(host, build->holder);
}

/* A file that no longer parses has been reported, and keeps its last good contents. */
static w3dr_result reload_file(w3dr_assets *assets, struct library_file *file, bool *replaced) {
    uint64_t stamp = search_path_stamp(assets->search, file->name, file->origin);
    if (stamp == file->stamp || stamp == 0)
        return W3DR_OK;
    struct file_contents fresh;
    w3dr_result result = read_contents(assets, file, stamp, &fresh);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    file->stamp = stamp;
    if (result != W3DR_OK)
        return W3DR_OK;
    w3d_free(&file->contents.parsed);
    holdings_drop(&assets->host, &file->resource.uses);
    file->contents = fresh;
    file->state = W3DR_OK;
    file->resource.serial = next_serial(&assets->resources);
    *replaced = true;
    return W3DR_OK;
}

/* Each file that is read again makes room for its own names alone. */
static bool reserve_all_definitions(w3dr_assets *assets) {
    struct w3d_library *library = assets->library;
    size_t counts[DEFINITION_KINDS] = {0};
    for (uint32_t i = 0; i < library->files.count; i++) {
        const struct file_contents *contents = &library->files.items[i]->contents;
        for (uint32_t n = 0; n < contents->definition_count; n++)
            counts[contents->definitions[n].kind]++;
    }
    bool reserved = true;
    for (int kind = 0; kind < DEFINITION_KINDS; kind++) {
        table_clear(&library->definitions[kind]);
        reserved &= table_reserve(&assets->host, &library->definitions[kind], counts[kind]);
    }
    return reserved;
}

w3dr_result library_reload(w3dr_assets *assets, bool *changed) {
    struct w3d_library *library = assets->library;
    bool replaced = false;
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; library && i < library->files.count && result == W3DR_OK; i++)
        result = reload_file(assets, library->files.items[i], &replaced);
    if (!replaced)
        return result;
    *changed = true;
    if (reserve_all_definitions(assets))
        enter_all_definitions(assets);
    else
        result = W3DR_ERROR_MEMORY;
    models_clear_outdated(assets);
    animations_clear_outdated(assets);
    TRY(result);
    TRY(models_rebuild(assets));
    return animations_rebuild(assets);
}

static int by_order(const void *left, const void *right) {
    uint64_t a = (*(struct library_file *const *)left)->order;
    uint64_t b = (*(struct library_file *const *)right)->order;
    return (a > b) - (a < b);
}

void library_reindex(w3dr_assets *assets) {
    struct w3d_library *library = assets->library;
    if (!library)
        return;
    library->files.count = 0;
    table_clear(&library->files_by_name);
    uint32_t slot = 0;
    for (struct library_file *file;
         (file = next_cached(&assets->resources, RESOURCE_SOURCE, &slot));) {
        library->files.items[library->files.count++] = file;
        table_set(&assets->host, &library->files_by_name, file->name, file);
    }
    if (library->files.count > 1)
        qsort(library->files.items, library->files.count, sizeof(struct library_file *), by_order);
    enter_all_definitions(assets);
    models_reindex(assets);
    animations_reindex(assets);
}
