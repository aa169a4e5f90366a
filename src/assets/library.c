#include "assets/library.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

struct w3d_library *library_of(w3dr_assets *assets) {
    if (!assets->library && (assets->library = ALLOCATE(&assets->host, struct w3d_library, 1)))
        *assets->library = (struct w3d_library){
            {&assets->host}, {&assets->host}, .lone_dazzles.case_sensitive = true};
    return assets->library;
}

void library_free(w3dr_assets *assets) {
    struct w3d_library *library = assets->library;
    const struct host *host = &assets->host;
    if (!library)
        return;
    for (uint32_t i = 0; i < library->files.count; i++)
        w3d_free(&library->files.items[i]->parsed);
    struct table *tables[] = {&library->files_by_name,   &library->objects,
                              &library->hierarchies,     &library->animation_sources,
                              &library->models,          &library->animations,
                              &library->animation_files, &library->lone_dazzles};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(host, tables[i]);
    array_free(host, &library->files);
    array_free(host, &library->model_list);
    array_free(host, &library->animation_names);
    arena_free(&library->derived);
    arena_free(&library->lasting);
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
static bool choose_shown(struct library_file *file) {
    struct w3d_file *parsed = &file->parsed;
    const char *base = path_base_name(file->name);
    const char *stem = arena_text(&parsed->arena, base, strcspn(base, "."));
    if (!stem)
        return false;
    file->shown = parsed->object_count == 1 ? parsed->objects : NULL;
    for (uint32_t i = 0; i < parsed->object_count; i++) {
        const struct w3d_object *object = &parsed->objects[i];
        if (object->kind == W3D_COMPOSITE || name_equals(object->name, stem))
            file->shown = object;
        if (name_equals(object->name, stem))
            break;
    }
    return file->shown || parsed->object_count == 0 || (file->shown = collect(parsed, stem));
}

/* Fills in a copy of a file's record. */
static w3dr_result read_file(w3dr_assets *assets, struct library_file *file) {
    struct file source;
    file->parsed = (struct w3d_file){.arena = {&assets->host}};
    file->stamp = search_path_stamp(assets->search, file->name, file->origin);
    TRY(search_path_read(assets->search, file->name, file->origin, &source));
    w3dr_result result =
        w3d_parse(&assets->host, source.path, source.bytes, source.size, &file->parsed);
    file_free(&assets->host, &source);
    TRY(result);
    file->path = ARENA_STRING(&file->parsed.arena, source.path);
    if (file->path && choose_shown(file))
        return W3DR_OK;
    w3d_free(&file->parsed);
    return W3DR_ERROR_MEMORY;
}

static void define(const struct host *host, struct table *table, const char *name, void *value) {
    if (!table_find(table, name))
        table_set(host, table, name, value);
}

/* All or nothing. */
static w3dr_result register_file(w3dr_assets *assets, struct library_file *file) {
    struct w3d_library *library = assets->library;
    const struct host *host = &assets->host;
    const struct w3d_file *parsed = &file->parsed;
    uint32_t count = parsed->object_count + (file->shown != NULL);
    struct definition *definitions = ARENA_NEW(&library->derived, struct definition, count);
    if (!definitions || !table_reserve(host, &library->objects, library->objects.count + count) ||
        !table_reserve(host, &library->hierarchies,
                       library->hierarchies.count + parsed->hierarchy_count) ||
        !table_reserve(host, &library->animation_sources,
                       library->animation_sources.count + parsed->animation_count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        definitions[i] =
            (struct definition){i < parsed->object_count ? &parsed->objects[i] : file->shown, file};
        define(host, &library->objects, definitions[i].object->name, &definitions[i]);
    }
    for (uint32_t i = 0; i < parsed->hierarchy_count; i++)
        define(host, &library->hierarchies, parsed->hierarchies[i].name, &parsed->hierarchies[i]);
    for (uint32_t i = 0; i < parsed->animation_count; i++)
        define(host, &library->animation_sources, parsed->animations[i].name,
               &parsed->animations[i]);
    return W3DR_OK;
}

static struct library_file *add_record(w3dr_assets *assets, const char *name,
                                       enum name_origin origin) {
    struct w3d_library *library = assets->library;
    struct library_file *file = ARENA_NEW(&library->lasting, struct library_file, 1);
    const char *kept = ARENA_STRING(&library->lasting, name);
    if (!file || !kept ||
        !array_reserve(&assets->host, &library->files, library->files.count + 1) ||
        !table_set(&assets->host, &library->files_by_name, kept, file))
        return NULL;
    *file = (struct library_file){kept, origin, .state = W3DR_ERROR_MEMORY};
    library->files.items[library->files.count++] = file;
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
    file->state = read_file(assets, file);
    if (file->state == W3DR_OK)
        file->state = register_file(assets, file);
    if (file->state != W3DR_OK) {
        w3d_free(&file->parsed);
        file->shown = NULL;
    }
    return file->state;
}

w3dr_result library_load(w3dr_assets *assets, const char *name, const struct library_file **file) {
    TRY(assets_check_name(assets, name));
    struct library_file *opened = NULL;
    w3dr_result result = open_file(assets, name, NAMED_BY_USER, &opened);
    *file = opened;
    if (result == W3DR_ERROR_NOT_FOUND)
        report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
               "there is no such file, on disk or in the asset path");
    return result;
}

/* One file may be loaded under two names, and then has the same stamp. */
static void check_name_is_free(w3dr_assets *assets, const struct library_file *file) {
    const struct definition *first =
        file->shown ? table_find(&assets->library->objects, file->shown->name) : NULL;
    if (first && first->file->stamp != file->stamp)
        report(&assets->host, DIAGNOSTIC_NAME_TAKEN, IN_FILE(file->path),
               "%s has defined '%s' already, and as in the game that one is drawn; export one of "
               "them under another name",
               first->file->path, file->shown->name);
}

w3dr_result w3dr_assets_load(w3dr_assets *assets, const char *file, w3dr_file_info *info) {
    const struct library_file *loaded;
    TRY(library_load(assets, file, &loaded));
    check_name_is_free(assets, loaded);
    const struct w3d_file *parsed = &loaded->parsed;
    if (info)
        *info = (w3dr_file_info){loaded->shown ? loaded->shown->name : NULL,
                                 parsed->animation_count ? parsed->animations->name : NULL,
                                 parsed->hierarchy_count ? parsed->hierarchies->name : NULL,
                                 parsed->light_count};
    return W3DR_OK;
}

/* Looks `name` up, after loading the file that `stem` names if that is needed. */
static w3dr_result look_up(w3dr_assets *assets, const struct table *table, const char *name,
                           const char *stem, size_t stem_length, void **found) {
    *found = table_find(table, name);
    if (*found)
        return W3DR_OK;
    char file_name[FILE_PATH_SIZE];
    struct library_file *file;
    snprintf(file_name, sizeof file_name, "%.*s.w3d", (int)stem_length, stem);
    TRY(open_file(assets, file_name, NAMED_BY_FILE, &file));
    *found = table_find(table, name);
    return *found ? W3DR_OK : W3DR_ERROR_NOT_FOUND;
}

w3dr_result library_object(w3dr_assets *assets, const char *name, struct definition **definition) {
    struct w3d_library *library = library_of(assets);
    return library ? look_up(assets, &library->objects, name, name, strcspn(name, "."),
                             (void **)definition)
                   : W3DR_ERROR_MEMORY;
}

w3dr_result library_hierarchy(w3dr_assets *assets, const char *name,
                              const struct w3d_hierarchy **hierarchy) {
    return look_up(assets, &assets->library->hierarchies, name, name, strlen(name),
                   (void **)hierarchy);
}

w3dr_result library_animation(w3dr_assets *assets, const char *name,
                              const struct w3d_animation **animation) {
    struct w3d_library *library = assets->library;
    const char *listed_in = table_find(&library->animation_files, name);
    const char *stem = listed_in ? listed_in : name_after_dot(name);
    return look_up(assets, &library->animation_sources, name, stem,
                   strlen(stem) - (listed_in ? strlen(".w3d") : 0), (void **)animation);
}

/* Whatever was built from the old contents goes at the first change. */
static w3dr_result reload_file(w3dr_assets *assets, struct library_file *file, bool *cleared) {
    uint64_t stamp = search_path_stamp(assets->search, file->name, file->origin);
    if (stamp == file->stamp || stamp == 0)
        return W3DR_OK;
    struct library_file fresh = {file->name, file->origin};
    w3dr_result result = read_file(assets, &fresh);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    file->stamp = stamp;
    if (result != W3DR_OK)
        return W3DR_OK;
    if (!*cleared) {
        struct w3d_library *library = assets->library;
        models_clear(assets);
        animations_clear(assets);
        table_clear(&library->objects);
        table_clear(&library->hierarchies);
        table_clear(&library->animation_sources);
        arena_free(&library->derived);
        assets->model_revision++;
        *cleared = true;
    }
    w3d_free(&file->parsed);
    *file = fresh;
    return W3DR_OK;
}

w3dr_result library_reload(w3dr_assets *assets, bool *changed) {
    struct w3d_library *library = assets->library;
    bool cleared = false;
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; library && i < library->files.count && result == W3DR_OK; i++)
        result = reload_file(assets, library->files.items[i], &cleared);
    if (!cleared)
        return result;
    *changed = true;
    for (uint32_t i = 0; i < library->files.count; i++)
        TRY(register_file(assets, library->files.items[i]));
    TRY(models_rebuild(assets));
    TRY(animations_rebuild(assets));
    return result;
}
