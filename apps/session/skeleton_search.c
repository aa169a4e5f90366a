/* Nothing in a skeleton names its models, so files are opened until one fits. Artists name them
 * alike (AIRNGR_SKL, AIRNGR_SKN), so those that begin as the skeleton does are tried first. */
#include "session/skeleton_search.h"

#include "base/text.h"

#include <stdlib.h>

struct candidate {
    const char *file;
    uint32_t likeness, order;
};

struct search {
    const struct host *host;
    const char *skeleton;
    struct arena names;
    ARRAY(struct candidate) candidates;
};

static void add_candidate(void *user, const char *file) {
    struct search *search = user;
    struct candidate candidate = {ARENA_STRING(&search->names, file),
                                  .order = search->candidates.count};
    const char *name = path_base_name(file);
    for (const char *at = search->skeleton; *at && text_lower(*at) == text_lower(*name);
         at++, name++)
        candidate.likeness++;
    if (candidate.file)
        (void)array_push(search->host, &search->candidates, candidate);
}

static int likeliest_first(const void *first, const void *second) {
    const struct candidate *a = first;
    const struct candidate *b = second;
    return a->likeness != b->likeness ? (a->likeness < b->likeness ? 1 : -1)
                                      : (a->order > b->order) - (a->order < b->order);
}

static bool has_skeleton(w3dr_assets *assets, const char *file, const char *skeleton) {
    w3dr_file_info holds;
    w3dr_scene *scene = NULL;
    w3dr_object object;
    w3dr_object_info info;
    bool fits = w3dr_assets_load(assets, file, &holds) == W3DR_OK && holds.model &&
                w3dr_scene_create(assets, NULL, &scene) == W3DR_OK &&
                w3dr_object_create(scene, holds.model, &object) == W3DR_OK &&
                w3dr_object_get_info(scene, object, &info) == W3DR_OK &&
                name_equals(info.hierarchy, skeleton);
    w3dr_scene_destroy(scene);
    w3dr_assets_unload(assets);
    return fits;
}

bool find_model_with_skeleton(struct workspace *workspace, const char *skeleton,
                              char model_file[PATH_SIZE]) {
    struct search search = {&workspace->host, skeleton, .names = {&workspace->host}};
    w3dr_assets_list(workspace->assets, ".w3d", add_candidate, &search);
    struct candidate *candidates = search.candidates.items;
    if (candidates)
        qsort(candidates, search.candidates.count, sizeof *candidates, likeliest_first);
    bool found = false;
    for (uint32_t i = 0; candidates && i < search.candidates.count && !found; i++)
        found = has_skeleton(workspace->assets, candidates[i].file, skeleton) &&
                text_copy(model_file, PATH_SIZE, candidates[i].file);
    array_free(search.host, &search.candidates);
    arena_free(&search.names);
    return found;
}
