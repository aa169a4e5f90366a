#include "web/viewer.h"

#include "base/disk.h"
#include "base/table.h"
#include "base/text.h"
#include "common/options.h"
#include "common/workspace.h"

static void keep_in_log(void *user, const w3dr_diagnostic *diagnostic) {
    enum { MOST_KEPT = 2000 };
    struct viewer *viewer = user;
    if (!viewer->is_searching &&
        (viewer->log.list.count < MOST_KEPT || diagnostic->severity == W3DR_ERROR))
        findings_add(&viewer->log, diagnostic, "");
}

/* With "./" before it, no name is taken for an option. */
static char *path_of(struct viewer *viewer, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "./%s", name);
    return ARENA_STRING(&viewer->arena, path);
}

/* One model, map or scene among loose files is what was meant, and the rest are its art. Any other
 * handful is a mod. */
static char *choose_input(struct viewer *viewer, json_t *names) {
    size_t count = json_array_size(names);
    size_t drawable = 0;
    char *input = NULL;
    for (size_t i = 0; i < count; i++) {
        char *path = path_of(viewer, json_string_value(json_array_get(names, i)));
        enum input_kind kind = path ? input_kind_of(path) : INPUT_UNKNOWN;
        if (count == 1 || kind == INPUT_W3D || kind == INPUT_MAP || kind == INPUT_SCENE) {
            drawable++;
            input = path;
        }
    }
    return drawable == 1 || count == 0 ? input : ARENA_STRING(&viewer->arena, ".");
}

/* A loose file, such as a texture, is alone in its folder, which stands for it. */
static char *asset_path(struct viewer *viewer, const char *path) {
    enum input_kind kind = input_kind_of(path);
    bool is_collection = kind == INPUT_ARCHIVE || kind == INPUT_FOLDER;
    return arena_text(&viewer->arena, path,
                      is_collection ? strlen(path) : (size_t)(path_base_name(path) - path));
}

static void start_session(struct viewer *viewer, json_t *names, json_t *assets) {
    static const struct option_group *const options[] = {&general_options, NULL};
    static char words[][12] = {"w3dr", "--quiet", "--assets"};
    size_t count = json_array_size(names);
    char **argv = ARENA_NEW(&viewer->arena, char *, 3 + 2 * (count + json_array_size(assets)));
    char *input = choose_input(viewer, names);
    int argc = 0;
    if (!argv || (count > 0 && !input))
        return;
    argv[argc++] = words[0];
    argv[argc++] = words[1];
    /* A folder that comes with one model holds its art. */
    for (size_t i = 0; i < count && input_kind_of(input) != INPUT_FOLDER; i++) {
        char *path = path_of(viewer, json_string_value(json_array_get(names, i)));
        if (path && input_kind_of(path) == INPUT_FOLDER) {
            argv[argc++] = words[2];
            argv[argc++] = path;
        }
    }
    for (size_t i = 0; i < json_array_size(assets); i++) {
        argv[argc++] = words[2];
        if (!(argv[argc++] = asset_path(viewer, json_string_value(json_array_get(assets, i)))))
            return;
    }
    if (input)
        argv[argc++] = input;
    int status = EXIT_BAD_INPUT;
    if (arguments_parse(&viewer->host, argc - 1, argv + 1, options, &viewer->arguments) == W3DR_OK)
        viewer->session = session_start(argc, argv, keep_in_log, viewer, &status);
    viewer->has_failed = status != EXIT_DONE;
}

void viewer_go_home(struct viewer *viewer) {
    viewer->home = session_home(viewer->session, (float)viewer->width / (float)viewer->height, 1);
    viewer->orbit = viewer->home;
    viewer->is_steered = false;
}

/* On a map there is no subject until one is clicked. */
static void take_scene(struct viewer *viewer) {
    struct shown shown = session_shown(viewer->session);
    bool has_subject = shown.object_count > 0 && !shown.map.file;
    viewer->subject = has_subject ? session_object(viewer->session, 0) : (w3dr_object){0};
    viewer->marks.is_current = false;
    settings_forget(viewer, SCOPE_ITEM);
    viewer_go_home(viewer);
    settings_carry_over(viewer);
}

/* Hashed names of a mod's own models and maps. A collision only changes what is shown. */
struct own_files {
    const struct host *host;
    ARRAY(uint32_t) hashes;
};

static void note_own_file(void *user, const char *name) {
    struct own_files *own = user;
    (void)array_push(own->host, &own->hashes, hash_name(path_base_name(name)));
}

/* A mod with none, as one of INI files alone, is shown by its game's. */
static bool is_own(const struct own_files *own, const char *file) {
    uint32_t hash = hash_name(path_base_name(file));
    for (uint32_t i = 0; i < own->hashes.count; i++)
        if (own->hashes.items[i] == hash)
            return true;
    return own->hashes.count == 0;
}

/* Of the models it reads only a few, since most W3D files are animations, and each may cost a
 * request to a server. */
static const char *first_to_show(struct session *session, const struct own_files *own,
                                 enum entry_kind kind) {
    w3dr_assets *assets = session_shown(session).assets;
    struct matches found = catalogue_search(session, "", 1U << kind);
    uint32_t files = own->hashes.count ? own->hashes.count : found.count;
    uint32_t step = kind == ENTRY_MODEL ? files / 16 + 1 : 1;
    for (uint32_t i = 0, met = 0; i < found.count; i++) {
        const struct entry *entry = found.entries[i];
        w3dr_template_info block;
        w3dr_file_info info = {0};
        char file[PATH_SIZE];
        text_copy(file, sizeof file, entry->member);
        if (kind < ENTRY_MODEL && w3dr_assets_get_template(assets, entry->name, &block) == W3DR_OK)
            snprintf(file, sizeof file, "%s.w3d", block.model);
        if (is_own(own, file) && met++ % step == 0 &&
            (kind == ENTRY_MAP || (w3dr_assets_load(assets, file, &info) == W3DR_OK && info.model)))
            return entry->member;
    }
    return NULL;
}

/* A mod opens on something of its own: not on an empty picture, nor on a unit of its game. */
static void show_first_entry(struct viewer *viewer) {
    static const enum entry_kind kinds[] = {ENTRY_UNIT, ENTRY_BUILDING, ENTRY_MODEL, ENTRY_MAP};
    struct own_files own = {&viewer->host};
    const char *item = NULL;
    catalogue_search(viewer->session, "", 0); /* what stops the listing is for the log */
    viewer->is_searching = true;
    session_list_own(viewer->session, note_own_file, &own);
    for (size_t i = 0; i < COUNT_OF(kinds) && !item; i++)
        item = first_to_show(viewer->session, &own, kinds[i]);
    viewer->is_searching = false;
    array_free(&viewer->host, &own.hashes);
    if (item)
        session_open_member(viewer->session, item);
}

void viewer_open(struct viewer *viewer, json_t *names, json_t *assets, bool shows_first) {
    viewer_close(viewer);
    viewer->has_failed = true;
    start_session(viewer, names, assets);
    if (!viewer->session)
        return;
    const struct arguments *arguments = &viewer->arguments;
    enum input_kind kind =
        arguments->inputs.count ? input_kind_of(arguments->inputs.items[0]) : INPUT_FOLDER;
    bool is_mod =
        (kind == INPUT_FOLDER || kind == INPUT_ARCHIVE) && !session_shown(viewer->session).is_demo;
    if (shows_first && is_mod && !viewer->has_failed)
        show_first_entry(viewer);
    take_scene(viewer);
}

void viewer_show_item(struct viewer *viewer, const char *item) {
    findings_free(&viewer->log);
    viewer->has_failed = !session_open_member(viewer->session, item);
    take_scene(viewer);
}

void viewer_close(struct viewer *viewer) {
    drawing_attach(viewer, 0);
    session_end(viewer->session);
    viewer->session = NULL;
    settings_forget(viewer, SCOPE_VIEWER);
    arguments_free(&viewer->host, &viewer->arguments);
    findings_free(&viewer->log);
    arena_free(&viewer->arena);
}

bool viewer_find_unit(struct viewer *viewer, w3dr_unit_info *unit) {
    return session_find_unit(viewer->session, viewer->subject, unit);
}

struct viewer *web_create(void) {
    struct host plain = host_with_defaults(NULL);
    struct viewer *viewer = ALLOCATE(&plain, struct viewer, 1);
    if (!viewer)
        return NULL;
    viewer->host = plain;
    viewer->heard = host_with_defaults(&(w3dr_host){.report = keep_in_log, .user = viewer});
    viewer->arena.host = &viewer->heard;
    viewer->log = findings_new(&viewer->host);
    viewer->given = json_object();
    viewer->width = viewer->height = 1;
    return viewer;
}

void web_destroy(struct viewer *viewer) {
    struct host plain = viewer->host;
    viewer_close(viewer);
    json_decref(viewer->given);
    memory_free(&plain, viewer);
}
