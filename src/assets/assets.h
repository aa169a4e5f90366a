/* The asset manager: a search path, and one store for each kind of thing that is found by name.
 * A store is made on first use. It is only an index: what it finds are cached resources, which last
 * until a trim finds them unused. So a call that finds one takes a `holder`, which then holds it,
 * and may be NULL for a use that ends before any trim. */
#ifndef ASSETS_ASSETS_H
#define ASSETS_ASSETS_H

#include "files/search_path.h"
#include "resources/ray.h"

/* Something outside the assets that is built from files, and reloads after them. */
struct assets_watcher {
    w3dr_result (*reload)(void *user, bool *changed); /* it may replace itself */
    void *user;
    struct assets_watcher *next;
};

struct w3dr_assets {
    struct host host;
    struct resources resources;
    struct search_path *search;
    struct texture_store *textures;
    struct dazzle_store *dazzles;
    struct w3d_library *library;
    struct game_data *game;
    struct game_text *text;
    struct assets_watcher *watchers;
    uint8_t missing_texel[4]; /* the whole image of every missing texture */

    uint32_t scene_count;
    /* Room for the calls that pose or test a model with no scene. */
    struct pose_buffer poses;
    struct placed_parts placed;
    ARRAY(uint32_t) hidden_parts;

    /* While this is set, what is missing goes here and is not reported. A map gives one summary. */
    void (*note_missing)(void *user, const char *kind, const char *name);
    void *note_missing_user;
};

/* Passes a missing thing to `note_missing`. False if the caller must report it. `kind` is a plural,
 * such as "textures". */
static inline bool assets_note_missing(w3dr_assets *assets, const char *kind, const char *name) {
    if (assets->note_missing)
        assets->note_missing(assets->note_missing_user, kind, name);
    return assets->note_missing != NULL;
}

/* Empty assets on the same search path, for another thread. Destroy them after a failure too. */
w3dr_result assets_create_guest(w3dr_assets *assets, const struct host *host,
                                const struct host *host_of_files, w3dr_assets **guest);

/* For a public call: refuses NULL in either. */
w3dr_result assets_check_name(w3dr_assets *assets, const char *name);

static inline void assets_watch(w3dr_assets *assets, struct assets_watcher *watcher) {
    watcher->next = assets->watchers;
    assets->watchers = watcher;
}

static inline void assets_unwatch(w3dr_assets *assets, const struct assets_watcher *watcher) {
    struct assets_watcher **link = &assets->watchers;
    while (*link != watcher)
        link = &(*link)->next;
    *link = watcher->next;
}

/* Each sets `*changed` if anything did, and never clears it. */
w3dr_result textures_reload(w3dr_assets *assets, bool *changed);
w3dr_result dazzle_types_reload(w3dr_assets *assets, bool *changed);
w3dr_result library_reload(w3dr_assets *assets, bool *changed);
w3dr_result game_data_reload(w3dr_assets *assets, bool *changed);
w3dr_result game_text_reload(w3dr_assets *assets, bool *changed);

/* After a trim, each leaves out of its index what is gone. */
void textures_reindex(w3dr_assets *assets);
void library_reindex(w3dr_assets *assets);

/* Each leaves its store NULL. */
void textures_free(w3dr_assets *assets);
void dazzle_types_free(w3dr_assets *assets);
void library_free(w3dr_assets *assets);
void game_data_free(w3dr_assets *assets);
void game_text_free(w3dr_assets *assets);

#endif
