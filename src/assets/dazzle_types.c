#include "assets/dazzle_types.h"

#include "assets/built_in_dazzles.h"
#include "base/array.h"
#include "base/diagnostic.h"
#include "base/table.h"
#include "base/text.h"
#include "formats/dazzle_ini.h"

#include <math.h>
#include <string.h>

#define DEFAULT_FILE "Dazzle.ini"

struct definitions {
    ARRAY(struct dazzle_type) types;
    ARRAY(w3dr_lensflare) lensflares; /* each owns its flares */
};

struct dazzle_store {
    struct definitions held;
    struct dazzle_types listed;
    struct holdings textures;
    struct table types_by_name, lensflares_by_name;

    char source[FILE_PATH_SIZE]; /* the name that is asked for */
    enum name_origin origin;
    uint64_t stamp;
    char path[FILE_PATH_SIZE]; /* empty while the types are built in */
    bool on_disk;

    struct arena arena;
    struct table warned; /* of unknown types */
};

static void free_definitions(const struct host *host, struct definitions *definitions) {
    for (uint32_t i = 0; i < definitions->lensflares.count; i++)
        memory_free(host, (void *)definitions->lensflares.items[i].flares);
    array_free(host, &definitions->lensflares);
    array_free(host, &definitions->types);
}

static bool copy_flares(const struct host *host, w3dr_lensflare *lensflare) {
    w3dr_flare *flares = ALLOCATE(host, w3dr_flare, lensflare->flare_count);
    if (flares && lensflare->flare_count > 0)
        memcpy(flares, lensflare->flares, lensflare->flare_count * sizeof *flares);
    lensflare->flares = flares;
    return flares != NULL;
}

static bool reserve_names(const struct host *host, struct dazzle_store *store, uint32_t types,
                          uint32_t lensflares) {
    return table_reserve(host, &store->types_by_name, types) &&
           table_reserve(host, &store->lensflares_by_name, lensflares);
}

/* After any change. It goes backwards, so that the first of two with one name wins. */
static void link(w3dr_assets *assets) {
    struct dazzle_store *store = assets->dazzles;
    struct definitions *held = &store->held;
    holdings_drop(&assets->host, &store->textures);
    table_clear(&store->types_by_name);
    table_clear(&store->lensflares_by_name);
    for (uint32_t i = held->lensflares.count; i-- > 0;) {
        w3dr_lensflare *lensflare = &held->lensflares.items[i];
        table_set(&assets->host, &store->lensflares_by_name, lensflare->name, lensflare);
    }
    for (uint32_t i = held->types.count; i-- > 0;) {
        struct dazzle_type *type = &held->types.items[i];
        table_set(&assets->host, &store->types_by_name, type->keys.name, type);
        type->lensflare = table_find(&store->lensflares_by_name, type->keys.lensflare);
        type->halo_texture = type->glare_texture = type->flare_texture = NULL;
    }
    store->listed = (struct dazzle_types){held->types.items, held->types.count,
                                          next_serial(&assets->resources)};
}

static bool copy_definitions(const struct host *host, const struct dazzle_ini *parsed,
                             struct definitions *copy) {
    if (!array_resize(host, &copy->types, parsed->type_count) ||
        !array_resize(host, &copy->lensflares, parsed->lensflare_count))
        return false;
    for (uint32_t i = 0; i < parsed->type_count; i++)
        copy->types.items[i].keys = parsed->types[i];
    for (uint32_t i = 0; i < parsed->lensflare_count; i++) {
        copy->lensflares.items[i] = parsed->lensflares[i];
        if (!copy_flares(host, &copy->lensflares.items[i]))
            return false;
    }
    return true;
}

static w3dr_result adopt(w3dr_assets *assets, const char *path, const void *text, size_t size) {
    const struct host *host = &assets->host;
    struct dazzle_ini parsed;
    TRY(dazzle_ini_parse(host, path, text, size, &parsed));
    struct definitions fresh = {0};
    bool copied =
        copy_definitions(host, &parsed, &fresh) &&
        reserve_names(host, assets->dazzles, parsed.type_count + 1, parsed.lensflare_count + 1);
    arena_free(&parsed.arena);
    free_definitions(host, copied ? &assets->dazzles->held : &fresh);
    if (!copied)
        return W3DR_ERROR_MEMORY;
    assets->dazzles->held = fresh;
    link(assets);
    return W3DR_OK;
}

static w3dr_result read_file(w3dr_assets *assets, const char *name, enum name_origin origin) {
    struct dazzle_store *store = assets->dazzles;
    struct file file;
    TRY(search_path_read(assets->search, name, origin, &file));
    w3dr_result result = adopt(assets, file.path, file.bytes, file.size);
    file_free(&assets->host, &file);
    TRY(result);
    memcpy(store->path, file.path, sizeof store->path);
    store->on_disk = file.on_disk;
    store->stamp = file.stamp;
    return W3DR_OK;
}

static bool make_store(w3dr_assets *assets) {
    if (!assets->dazzles && (assets->dazzles = ALLOCATE(&assets->host, struct dazzle_store, 1)))
        *assets->dazzles = (struct dazzle_store){.types_by_name.case_sensitive = true,
                                                 .lensflares_by_name.case_sensitive = true,
                                                 .warned.case_sensitive = true,
                                                 .source = DEFAULT_FILE,
                                                 .arena = {&assets->host}};
    return assets->dazzles != NULL;
}

const struct dazzle_types *dazzle_types_get(w3dr_assets *assets) {
    if (!make_store(assets))
        return NULL;
    struct dazzle_store *store = assets->dazzles;
    if (store->listed.count > 0)
        return &store->listed;
    store->stamp = search_path_stamp(assets->search, DEFAULT_FILE, NAMED_BY_FILE);
    w3dr_result result = read_file(assets, DEFAULT_FILE, NAMED_BY_FILE);
    if (result != W3DR_OK && result != W3DR_ERROR_MEMORY)
        result = adopt(assets, "", built_in_dazzle_ini, strlen(built_in_dazzle_ini));
    return result == W3DR_OK ? &store->listed : NULL;
}

w3dr_result w3dr_assets_load_dazzles(w3dr_assets *assets, const char *file) {
    TRY(assets_check_name(assets, file));
    TRY(resources_check_no_frame(&assets->resources));
    if (!make_store(assets))
        return W3DR_ERROR_MEMORY;
    w3dr_result result = read_file(assets, file, NAMED_BY_USER);
    if (result == W3DR_ERROR_NOT_FOUND)
        return report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(file),
                      "there is no such file, on disk or in the asset path");
    TRY(result);
    text_copy(assets->dazzles->source, sizeof assets->dazzles->source, file);
    assets->dazzles->origin = NAMED_BY_USER;
    return W3DR_OK;
}

w3dr_result dazzle_types_reload(w3dr_assets *assets, bool *changed) {
    struct dazzle_store *store = assets->dazzles;
    if (!store || store->listed.count == 0)
        return W3DR_OK;
    if (*changed) /* a missing sprite may have appeared */
        link(assets);
    uint64_t stamp = search_path_stamp(assets->search, store->source, store->origin);
    if (stamp == store->stamp || stamp == 0)
        return W3DR_OK;
    w3dr_result result = read_file(assets, store->source, store->origin);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    store->stamp = stamp;
    *changed |= result == W3DR_OK;
    return W3DR_OK;
}

void dazzle_types_free(w3dr_assets *assets) {
    struct dazzle_store *store = assets->dazzles;
    if (!store)
        return;
    free_definitions(&assets->host, &store->held);
    holdings_drop(&assets->host, &store->textures);
    table_free(&assets->host, &store->types_by_name);
    table_free(&assets->host, &store->lensflares_by_name);
    table_free(&assets->host, &store->warned);
    arena_free(&store->arena);
    memory_free(&assets->host, store);
    assets->dazzles = NULL;
}

uint32_t dazzle_type_index(w3dr_assets *assets, const char *name, const char *wanted_by) {
    struct dazzle_store *store = assets->dazzles;
    const struct dazzle_type *types = store->listed.items;
    const struct dazzle_type *found = table_find(&store->types_by_name, name);
    if (found)
        return (uint32_t)(found - types);
    char *kept = table_find(&store->warned, name) ? NULL : ARENA_STRING(&store->arena, name);
    if (!kept || !table_set(&assets->host, &store->warned, kept, kept))
        return 0;
    for (uint32_t i = 0; i < store->listed.count && !found; i++)
        if (name_equals(types[i].keys.name, name))
            found = &types[i];
    if (found)
        report(&assets->host, DIAGNOSTIC_MISSING_DAZZLE_TYPE, IN_FILE(wanted_by),
               "there is no dazzle type '%s', so '%s' stands in; letter case counts, and there is "
               "a '%s'",
               name, types->keys.name, found->keys.name);
    else
        report(&assets->host, DIAGNOSTIC_MISSING_DAZZLE_TYPE, IN_FILE(wanted_by),
               "the dazzle type '%s' is not in %s, so '%s' stands in", name,
               *store->path ? store->path : "the built-in types (no Dazzle.INI was found)",
               types->keys.name);
    return 0;
}

static struct texture *find_sprite(w3dr_assets *assets, const char *name,
                                   enum dazzle_sprite stand_in) {
    struct dazzle_store *store = assets->dazzles;
    struct texture *texture =
        *name ? texture_require(assets, &store->textures, name, store->path) : NULL;
    return !*name || (texture && texture->missing)
               ? built_in_sprite(assets, &store->textures, stand_in)
               : texture;
}

w3dr_result dazzle_type_load_textures(w3dr_assets *assets, struct dazzle_type *type) {
    if (type->halo_texture)
        return W3DR_OK;
    if (type->lensflare) {
        type->flare_texture = find_sprite(assets, type->lensflare->texture, SPRITE_FLARE);
        if (!type->flare_texture)
            return W3DR_ERROR_MEMORY;
        type->has_flare_atlas = name_equals(type->flare_texture->name, type->lensflare->texture);
    }
    type->glare_texture = find_sprite(assets, type->keys.glare_texture, SPRITE_GLARE);
    if (!type->glare_texture)
        return W3DR_ERROR_MEMORY;
    type->has_own_glare = name_equals(type->glare_texture->name, type->keys.glare_texture);
    type->halo_texture = find_sprite(assets, type->keys.halo_texture, SPRITE_HALO);
    return type->halo_texture ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_assets_set_dazzle_type(w3dr_assets *assets, const w3dr_dazzle_type *type) {
    if (!assets || !type)
        return assets_check_name(assets, NULL);
    TRY(CHECK_RESERVED(&assets->host, type));
    TRY(resources_check_no_frame(&assets->resources));
    if (!dazzle_type_is_sound(type))
        return bad_argument(&assets->host, "a dazzle type needs finite numbers and ended names");
    struct dazzle_type copy = {*type};
    if (!dazzle_types_get(assets))
        return W3DR_ERROR_MEMORY;
    struct dazzle_store *store = assets->dazzles;
    struct dazzle_type *same = table_find(&store->types_by_name, copy.keys.name);
    if (same) {
        *same = copy;
    } else {
        if (!reserve_names(&assets->host, store, store->listed.count + 2, 0) ||
            !array_push(&assets->host, &store->held.types, copy))
            return W3DR_ERROR_MEMORY;
        dazzle_check_beam(&assets->host, "", 0, &copy.keys);
    }
    link(assets);
    return W3DR_OK;
}

w3dr_result w3dr_assets_set_lensflare(w3dr_assets *assets, const w3dr_lensflare *flare) {
    if (!assets || !flare)
        return assets_check_name(assets, NULL);
    TRY(CHECK_RESERVED(&assets->host, flare));
    TRY(resources_check_no_frame(&assets->resources));
    if (!lensflare_is_sound(flare))
        return bad_argument(&assets->host, "a lens flare needs ended names, finite numbers and at "
                                           "most 256 flares");
    w3dr_lensflare copy = *flare;
    if (!dazzle_types_get(assets) || !copy_flares(&assets->host, &copy))
        return W3DR_ERROR_MEMORY;
    struct dazzle_store *store = assets->dazzles;
    w3dr_lensflare *same = table_find(&store->lensflares_by_name, copy.name);
    if (same) {
        memory_free(&assets->host, (void *)same->flares);
        *same = copy;
    } else if (!reserve_names(&assets->host, store, 0, store->held.lensflares.count + 2) ||
               !array_push(&assets->host, &store->held.lensflares, copy)) {
        memory_free(&assets->host, (void *)copy.flares);
        return W3DR_ERROR_MEMORY;
    }
    link(assets);
    return W3DR_OK;
}

static struct dazzle_store *loaded_store(w3dr_assets *assets) {
    return assets && dazzle_types_get(assets) ? assets->dazzles : NULL;
}

const char *w3dr_assets_dazzle_file(w3dr_assets *assets) {
    const struct dazzle_store *store = loaded_store(assets);
    return store && store->on_disk ? store->path : NULL;
}

const w3dr_dazzle_type *w3dr_assets_dazzle_type(w3dr_assets *assets, uint32_t index) {
    const struct dazzle_store *store = loaded_store(assets);
    return store && index < store->listed.count ? &store->listed.items[index].keys : NULL;
}

const w3dr_lensflare *w3dr_assets_lensflare(w3dr_assets *assets, uint32_t index) {
    const struct dazzle_store *store = loaded_store(assets);
    return store && index < store->held.lensflares.count ? &store->held.lensflares.items[index]
                                                         : NULL;
}

const w3dr_lensflare *w3dr_assets_find_lensflare(w3dr_assets *assets, const char *name) {
    const struct dazzle_store *store = loaded_store(assets);
    return store && name ? table_find(&store->lensflares_by_name, name) : NULL;
}
