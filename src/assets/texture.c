#include "assets/texture.h"

#include "base/diagnostic.h"
#include "base/table.h"
#include "base/text.h"
#include "base/vector.h"
#include "resources/stash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct stored_texture {
    struct texture texture;
    bool generated, reported;
    char name[];
};

struct texture_store {
    struct table by_name; /* of struct stored_texture */
};

static void drop_image(w3dr_assets *assets, struct texture *texture) {
    if (!texture->missing)
        image_free(&assets->host, &texture->image);
    texture->missing = true;
    texture->is_editable = false;
    texture->resource.serial = next_serial(&assets->resources);
    texture->image = (struct image){.width = 1, .height = 1, .levels = 1, .has_alpha = true};
    texture->image.bytes = assets->missing_texel;
}

/* The game tries x.dds for any name. It would not try x.tga for x.dds, but a modder expects it. */
static uint64_t choose_file(w3dr_assets *assets, const char *name, char file[FILE_PATH_SIZE]) {
    const char *dot = strrchr(path_base_name(name), '.');
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    const char *extensions[] = {".dds", name + stem, ".tga"};
    for (int take_strays = 0; take_strays < 2; take_strays++)
        for (size_t i = 0; i < COUNT_OF(extensions); i++) {
            snprintf(file, FILE_PATH_SIZE, "%.*s%s", stem, name, extensions[i]);
            uint64_t stamp = search_path_stamp(assets->search, file, NAMED_BY_FILE);
            if (stamp && (take_strays || !search_path_is_stray(assets->search, file)))
                return stamp;
        }
    /* Exporters leave the artist's own folders in names. */
    return path_base_name(name) != name ? choose_file(assets, path_base_name(name), file) : 0;
}

/* A texture that cannot be read leaves its model drawable, so its errors are only warnings. */
static void report_as_warning(void *user, const w3dr_diagnostic *diagnostic) {
    const struct host *host = user;
    if (strcmp(diagnostic->code, "out-of-memory") == 0)
        report(host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE, "%s", diagnostic->message);
    else
        report(host, DIAGNOSTIC_BAD_TEXTURE, IN_FILE(diagnostic->file), "%s", diagnostic->message);
}

static void *reallocate_for(void *user, void *memory, size_t size) {
    const struct host *host = user;
    return host->reallocate(host->user, memory, size);
}

static struct host lenient(const struct host *host) {
    return (struct host){reallocate_for, report_as_warning, (void *)host, host->limits};
}

struct host texture_lenient_host(w3dr_assets *assets) {
    return lenient(&assets->host);
}

void texture_note_misnamed(const struct host *host, const struct file *file,
                           enum image_container container) {
    if (container == IMAGE_FROM_OTHER
            ? name_ends_with(file->path, ".tga") || name_ends_with(file->path, ".dds")
            : !name_ends_with(file->path, container == IMAGE_FROM_DDS ? ".dds" : ".tga"))
        report(host, DIAGNOSTIC_MISNAMED_FORMAT, IN_FILE(file->path),
               "its contents are of another format than its name says; the game may not read it");
}

static w3dr_result read_image(w3dr_assets *assets, const char *name, uint64_t stamp,
                              struct image *image) {
    struct stash *stash = assets->resources.stash;
    char key[STASH_KEY_SIZE];
    snprintf(key, sizeof key, "image %" PRIx64 " %s", stamp, name);
    if (stash_take(stash, key, &assets->host, image, sizeof *image))
        return W3DR_OK;
    struct file file;
    TRY(search_path_read(assets->search, name, NAMED_BY_FILE, &file));
    const struct host *host = stash_is_filling(stash) ? stash_begin_thing(stash) : &assets->host;
    struct host forgiving = lenient(host);
    w3dr_result result = image_parse(&forgiving, file.path, file.bytes, file.size, image);
    file_free(&assets->host, &file);
    TRY(result);
    texture_note_misnamed(host, &file, image->container);
    if (stash_is_filling(stash) && file.stamp == stamp)
        stash_put_image(stash, key, image);
    return W3DR_OK;
}

/* Only W3DR_ERROR_MEMORY is a failure. After any other trouble the texture stays as it was. */
static w3dr_result load(w3dr_assets *assets, struct stored_texture *stored, bool *changed) {
    char name[FILE_PATH_SIZE];
    uint64_t stamp = choose_file(assets, stored->texture.name, name);
    if (stamp == stored->texture.stamp || stamp == 0)
        return W3DR_OK;
    struct image image;
    w3dr_result result = read_image(assets, name, stamp, &image);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    stored->texture.stamp = stamp;
    stored->reported = true;
    if (result != W3DR_OK)
        return W3DR_OK;
    drop_image(assets, &stored->texture);
    stored->texture.image = image;
    stored->texture.missing = false;
    *changed = true;
    return W3DR_OK;
}

static struct stored_texture *find_stored(w3dr_assets *assets, const char *name) {
    return assets->textures ? table_find(&assets->textures->by_name, name) : NULL;
}

static void clean_up(struct resource *resource) {
    struct texture *texture = (struct texture *)resource;
    if (!texture->missing)
        image_free(resource->owner->host, &texture->image);
}

/* It is missing at first. The caller holds it, and gives it to `enter`. */
static struct stored_texture *create(w3dr_assets *assets, const char *name) {
    const struct host *host = &assets->host;
    if (!assets->textures)
        assets->textures = ALLOCATE(host, struct texture_store, 1);
    struct texture_store *store = assets->textures;
    if (!store || !table_reserve(host, &store->by_name, store->by_name.count + 1))
        return NULL;
    size_t size = strlen(name) + 1;
    struct stored_texture *stored =
        resource_create(&assets->resources, RESOURCE_TEXTURE, sizeof *stored + size, clean_up);
    if (!stored)
        return NULL;
    stored->texture.name = memcpy(stored->name, name, size);
    stored->texture.missing = true;
    drop_image(assets, &stored->texture);
    stored->texture.house = name_starts_with(name, "ZHCA")   ? HOUSE_HUE
                            : name_starts_with(name, "ZHCD") ? HOUSE_PALETTE
                                                             : HOUSE_NONE;
    return stored;
}

/* From now on it is found by name, unless filling it has failed. */
static struct stored_texture *enter(w3dr_assets *assets, struct stored_texture *stored,
                                    bool filled) {
    stored->texture.resource.cached = filled;
    if (filled)
        table_set(&assets->host, &assets->textures->by_name, stored->name, stored);
    resource_drop(stored);
    return filled ? stored : NULL;
}

static struct texture *held_by(struct holdings *holder, struct stored_texture *stored) {
    return stored && holdings_add(holder, stored) ? &stored->texture : NULL;
}

struct texture *texture_find(w3dr_assets *assets, struct holdings *holder, const char *name) {
    struct stored_texture *stored = find_stored(assets, name);
    bool changed;
    if (!stored && (stored = create(assets, name)))
        stored = enter(assets, stored, load(assets, stored, &changed) == W3DR_OK);
    return held_by(holder, stored);
}

struct texture *texture_require(w3dr_assets *assets, struct holdings *holder, const char *name,
                                const char *wanted_by) {
    struct texture *texture = texture_find(assets, holder, name);
    struct stored_texture *stored = (struct stored_texture *)texture;
    if (!texture || !texture->missing || stored->reported)
        return texture;
    stored->reported = true;
    if (!assets_note_missing(assets, "textures", name))
        report(&assets->host, DIAGNOSTIC_MISSING_TEXTURE, IN_FILE(wanted_by),
               "the texture '%s' is not in the asset path, as a .dds or a .tga", name);
    return texture;
}

static bool generate(w3dr_assets *assets, struct stored_texture *stored, uint32_t side,
                     uint32_t (*paint)(float u, float v)) {
    struct image image = {IMAGE_RGBA8, IMAGE_FROM_OTHER, side, side, 1, true, true};
    if (image_allocate(&assets->host, &image) != W3DR_OK)
        return false;
    uint8_t *byte = image.bytes;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++) {
            uint32_t texel =
                paint(((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side);
            for (int c = 0; c < 4; c++)
                *byte++ = (uint8_t)(texel >> c * 8);
        }
    drop_image(assets, &stored->texture);
    stored->generated = true;
    stored->texture.missing = false;
    stored->texture.image = image;
    return true;
}

struct texture *texture_generate(w3dr_assets *assets, struct holdings *holder, const char *name,
                                 uint32_t side, uint32_t (*paint)(float u, float v)) {
    struct stored_texture *stored = find_stored(assets, name);
    if (!stored && (stored = create(assets, name)))
        stored = enter(assets, stored, generate(assets, stored, side, paint));
    else if (stored && !stored->generated && !generate(assets, stored, side, paint))
        return NULL;
    return held_by(holder, stored);
}

static struct stored_texture *next_stored(const w3dr_assets *assets, uint32_t *slot) {
    return next_cached(&assets->resources, RESOURCE_TEXTURE, slot);
}

w3dr_result textures_reload(w3dr_assets *assets, bool *changed) {
    uint32_t slot = 0;
    for (struct stored_texture *stored; (stored = next_stored(assets, &slot));)
        if (!stored->generated)
            TRY(load(assets, stored, changed));
    return W3DR_OK;
}

void textures_reindex(w3dr_assets *assets) {
    if (assets->textures)
        table_clear(&assets->textures->by_name);
    uint32_t slot = 0;
    for (struct stored_texture *stored; (stored = next_stored(assets, &slot));)
        table_set(&assets->host, &assets->textures->by_name, stored->name, stored);
}

void textures_free(w3dr_assets *assets) {
    if (assets->textures)
        table_free(&assets->host, &assets->textures->by_name);
    memory_free(&assets->host, assets->textures);
    assets->textures = NULL;
}
