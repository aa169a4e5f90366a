#include "assets/assets.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "base/vector.h"

w3dr_result w3dr_assets_create(const w3dr_assets_desc *desc, w3dr_assets **assets) {
    struct host host = host_with_defaults(desc ? &desc->host : NULL);
    if (!assets)
        return bad_argument(&host, "w3dr_assets_create needs somewhere to put its result");
    *assets = NULL;
    if (desc) {
        TRY(CHECK_RESERVED(&host, desc));
        TRY(CHECK_RESERVED(&host, &desc->host));
        TRY(CHECK_RESERVED(&host, &desc->host.limits));
    }
    w3dr_assets *made = ALLOCATE(&host, w3dr_assets, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    made->host = host;
    made->resources.host = &made->host;
    w3dr_assets_set_missing_color(made, (w3dr_color){1, 0, 1});
    w3dr_result result = search_path_create(&made->host, desc, &made->search);
    if (result == W3DR_OK)
        *assets = made;
    else
        memory_free(&host, made);
    return result;
}

w3dr_result assets_create_guest(w3dr_assets *assets, const struct host *host,
                                const struct host *host_of_files, w3dr_assets **guest) {
    w3dr_assets *made = *guest = ALLOCATE(host, w3dr_assets, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    made->host = *host;
    made->resources.host = &made->host;
    return search_path_create_guest(assets->search, host_of_files, &made->search);
}

static void free_stores(w3dr_assets *assets) {
    game_data_free(assets);
    game_text_free(assets);
    library_free(assets);
    dazzle_types_free(assets);
    textures_free(assets);
    pose_buffer_free(&assets->host, &assets->poses);
    placed_parts_free(&assets->host, &assets->placed);
    array_free(&assets->host, &assets->hidden_parts);
}

void w3dr_assets_destroy(w3dr_assets *assets) {
    if (!assets)
        return;
    struct host host = assets->host;
    free_stores(assets);
    resources_free(&assets->resources);
    search_path_destroy(assets->search);
    memory_free(&host, assets);
}

w3dr_result assets_check_name(w3dr_assets *assets, const char *name) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    return name ? W3DR_OK : bad_argument(&assets->host, "a name or a path is NULL");
}

w3dr_result w3dr_assets_add_path(w3dr_assets *assets, const char *path) {
    TRY(assets_check_name(assets, path));
    return search_path_add(assets->search, path);
}

w3dr_result w3dr_assets_add_surroundings(w3dr_assets *assets, const char *file) {
    TRY(assets_check_name(assets, file));
    return search_path_add_surroundings(assets->search, file);
}

w3dr_result w3dr_assets_set_paths(w3dr_assets *assets, const w3dr_path *paths, uint32_t count) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < count; i++) {
        if (!paths || !paths[i].path || (uint32_t)paths[i].kind > W3DR_PATH_SURROUNDINGS)
            return bad_argument(&assets->host, "a path is NULL, or of no known kind");
        TRY(CHECK_RESERVED(&assets->host, &paths[i]));
    }
    return search_path_set(assets->search, paths, count);
}

w3dr_result w3dr_assets_focus(w3dr_assets *assets, const char *file) {
    return assets ? search_path_focus(assets->search, file) : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_assets_add_file(w3dr_assets *assets, const char *name, const void *bytes,
                                 size_t size) {
    TRY(assets_check_name(assets, name));
    if (!bytes && size > 0)
        return bad_argument(&assets->host, "a file's bytes are NULL");
    return search_path_add_memory(assets->search, name, bytes, size);
}

w3dr_result w3dr_assets_remove_file(w3dr_assets *assets, const char *name) {
    TRY(assets_check_name(assets, name));
    search_path_remove_memory(assets->search, name);
    return W3DR_OK;
}

w3dr_result w3dr_assets_read_file(w3dr_assets *assets, const char *name, w3dr_file *file) {
    if (file)
        *file = (w3dr_file){0};
    TRY(assets_check_name(assets, name));
    if (!file)
        return bad_argument(&assets->host, "reading a file needs somewhere to put it");
    struct file read;
    w3dr_result result = search_path_read(assets->search, name, NAMED_BY_USER, &read);
    if (result == W3DR_ERROR_NOT_FOUND)
        report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
               "there is no such file, on disk or in the asset path");
    TRY(result);
    char *path = ALLOCATE(&assets->host, char, sizeof read.path);
    if (!path) {
        file_free(&assets->host, &read);
        return W3DR_ERROR_MEMORY;
    }
    text_copy(path, sizeof read.path, read.path);
    *file = (w3dr_file){read.bytes, read.size, path};
    return W3DR_OK;
}

void w3dr_assets_free_file(w3dr_assets *assets, w3dr_file *file) {
    if (!assets || !file)
        return;
    memory_free(&assets->host, (void *)file->bytes);
    memory_free(&assets->host, (void *)file->path);
    *file = (w3dr_file){0};
}

w3dr_result w3dr_assets_list(w3dr_assets *assets, const char *extension, w3dr_name_visitor visit,
                             void *user) {
    TRY(assets_check_name(assets, extension));
    if (!visit)
        return bad_argument(&assets->host, "a listing needs a visitor");
    return search_path_list(assets->search, "", extension, visit, user);
}

void w3dr_assets_watch_reads(w3dr_assets *assets, w3dr_name_visitor visit, void *user) {
    if (!assets)
        return;
    assets->host.on_read = visit;
    assets->host.on_read_user = user;
}

void w3dr_assets_set_missing_color(w3dr_assets *assets, w3dr_color color) {
    uint32_t texel = pack_color(vec3_of_color(color), 0.5F); /* the game's is half clear too */
    for (int channel = 0; assets && channel < 4; channel++)
        assets->missing_texel[channel] = (uint8_t)(texel >> channel * 8);
}

w3dr_result w3dr_assets_reload(w3dr_assets *assets, bool *changed) {
    bool unwanted;
    if (!changed)
        changed = &unwanted;
    *changed = false;
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    TRY(resources_check_no_frame(&assets->resources));
    TRY(search_path_refresh(assets->search));
    TRY(textures_reload(assets, changed));
    TRY(dazzle_types_reload(assets, changed));
    TRY(library_reload(assets, changed));
    TRY(game_data_reload(assets, changed));
    TRY(game_text_reload(assets, changed));
    for (struct assets_watcher *next = assets->watchers; next;) {
        struct assets_watcher watcher = *next;
        next = watcher.next;
        TRY(watcher.reload(watcher.user, changed));
    }
    return W3DR_OK;
}

w3dr_result w3dr_assets_trim(w3dr_assets *assets) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    TRY(resources_check_no_frame(&assets->resources));
    resources_trim(&assets->resources);
    textures_reindex(assets);
    library_reindex(assets);
    return W3DR_OK;
}

w3dr_result w3dr_assets_unload(w3dr_assets *assets) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    if (assets->scene_count > 0)
        return bad_argument(&assets->host, "destroy every scene before unloading its assets");
    TRY(resources_check_no_frame(&assets->resources));
    free_stores(assets);
    resources_uncache(&assets->resources);
    return W3DR_OK;
}

w3dr_result w3dr_assets_reset(w3dr_assets *assets) {
    TRY(w3dr_assets_unload(assets));
    search_path_clear(assets->search);
    return W3DR_OK;
}
