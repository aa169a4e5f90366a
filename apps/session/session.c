#include "session/state.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/options.h"
#include "common/picture.h"
#include "demo/demo.h"
#include "session/known_game.h"
#include "session/skeleton_search.h"

#include <stdlib.h>
#include <string.h>

static void pass_on(void *user, const w3dr_diagnostic *diagnostic) {
    struct session *session = user;
    if ((int)diagnostic->severity < session->muted_below)
        return;
    console_report(&session->console, diagnostic);
    session->listen(session->user, diagnostic);
}

struct demo_reader {
    struct workspace *workspace;
    struct scene_file scene;
};

static w3dr_result take_demo_file(void *user, const char *name, const void *bytes, size_t size) {
    struct demo_reader *reader = user;
    return strcmp(name, DEMO_SCENE) == 0
               ? scene_file_parse(&reader->workspace->host, name, bytes, size, &reader->scene)
               : w3dr_assets_add_file(reader->workspace->assets, name, bytes, size);
}

/* It lives in memory, so that looking at it leaves nothing on disk. */
static w3dr_result open_demo(struct workspace *workspace, struct stage *stage) {
    struct demo_reader reader = {workspace};
    char first = *workspace->games;
    *workspace->games = '\0'; /* a game's definitions would change the demo */
    w3dr_result result = workspace_mount(workspace, NULL, NULL, 0);
    *workspace->games = first;
    TRY(result);
    *workspace->mounted = '\0'; /* the next input must not find the demo's files */
    result = demo_generate(take_demo_file, &reader);
    if (result == W3DR_OK)
        return stage_build(workspace, "Demo", &reader.scene, stage);
    scene_file_free(&reader.scene);
    return result;
}

static w3dr_result open_empty(struct workspace *workspace, const char *name, const char *dazzle_ini,
                              struct stage *stage) {
    struct scene_file file = scene_file_default(&workspace->host);
    file.dazzle_ini = dazzle_ini;
    return stage_build(workspace, name, &file, stage);
}

/* A file with only an animation or a skeleton is shown on a model that has that skeleton. */
static w3dr_result open_member(struct session *session, const char *name) {
    struct workspace *workspace = &session->workspace;
    struct stage *stage = &session->stage;
    w3dr_file_info info = {0};
    if (input_kind_of_name(name) == INPUT_W3D) {
        TRY(w3dr_assets_unload(workspace->assets));
        TRY(w3dr_assets_load(workspace->assets, name, &info));
    }
    const char *held = info.animation ? info.animation : info.hierarchy;
    if (info.model || !held)
        return stage_open_member(workspace, name, false, stage);

    char skeleton[W3DR_NAME_SIZE];
    char model_file[PATH_SIZE];
    snprintf(skeleton, sizeof skeleton, "%.*s", (int)strcspn(held, "."), held);
    session->muted_below = MUTES_ALL;
    bool found = find_model_with_skeleton(workspace, skeleton, model_file);
    session->muted_below = MUTES_NOTHING;
    if (!found)
        return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
                      "it holds no model, and none in the asset path has its skeleton, %s",
                      skeleton);
    TRY(stage_open_member(workspace, model_file, false, stage));
    TRY(w3dr_assets_load(workspace->assets, name, &info));
    if (info.animation)
        ((struct object_entry *)stage->file.objects.items)->animation =
            ARENA_STRING(&stage->file.arena, info.animation);
    return W3DR_OK;
}

static bool is_demo(const struct session *session) {
    return !*session->source.input && !arguments_find(&session->arguments, "--assets");
}

static w3dr_result open_input(struct session *session) {
    struct workspace *workspace = &session->workspace;
    const char *input = session->source.input;
    if (is_demo(session))
        return open_demo(workspace, &session->stage);
    if (!*input) {
        TRY(workspace_mount(workspace, NULL, NULL, 0));
        return open_empty(workspace, "Assets", NULL, &session->stage);
    }
    known_game_notice(workspace, input);
    enum input_kind kind = input_kind_of(input);
    if (kind != INPUT_INI && kind != INPUT_W3D)
        return stage_open(workspace, input, &session->stage);
    TRY(workspace_mount(workspace, input, NULL, 0));
    return kind == INPUT_W3D ? open_member(session, input)
                             : open_empty(workspace, input, input, &session->stage);
}

/* For a unit or an effect that is shown alone: a grey on which both smoke and fire can be seen, and
 * a shadow that tells where the ground is. */
static void set_up_studio(struct session *session) {
    struct stage *stage = &session->stage;
    if (!arguments_find(&session->arguments, "--background") && !stage->file.ground) {
        stage->file.background = (w3dr_color){0.29F, 0.32F, 0.36F};
        w3dr_scene_set_background(stage->scene, stage->file.background);
    }
    if (stage->unit.object.generation && stage->frame.look == W3DR_LOOK_ENHANCED) {
        stage->frame.floor = true;
        stage->frame.shadows = stage->frame.shadows ? stage->frame.shadows : W3DR_ON;
    }
}

static bool open_source(struct session *session, const struct source *source, bool is_mounted) {
    struct stage *stage = &session->stage;
    session->source = *source;
    session->serial++;
    session->is_broken = session->catalogue.is_listed = false;
    session->stamp = disk_status(source->input).stamp;
    stage_close(stage);
    if (!is_mounted && open_input(session) != W3DR_OK)
        return false;
    if (!is_mounted)
        text_copy(session->input_name, sizeof session->input_name,
                  stage->file.map || stage->actors.count > 0 ? path_base_name(stage->name) : "");
    if (*source->member) {
        stage_close(stage);
        if (open_member(session, source->member) != W3DR_OK)
            return false;
    }
    if (stage_settle(stage, NULL) != W3DR_OK)
        return false;
    if (stage->file.is_lone && session_has_motion(session))
        set_up_studio(session);
    timeline_start(session);
    return true;
}

static void fall_back_to_nothing(struct session *session) {
    static const struct arguments none = {0}; /* an option may be what failed */
    stage_close(&session->stage);
    session->workspace.arguments = &none;
    open_empty(&session->workspace, session->source.input, NULL, &session->stage);
    session->workspace.arguments = &session->arguments;
    session->is_broken = true;
    timeline_start(session);
}

static bool replace_source(struct session *session, const struct source *source, bool is_mounted) {
    struct source last = session->source;
    if (open_source(session, source, is_mounted))
        return true;
    if (!open_source(session, &last, is_mounted && *last.member))
        fall_back_to_nothing(session);
    return false;
}

bool session_open(struct session *session, const char *input) {
    struct source source = {0};
    text_copy(source.input, sizeof source.input, input);
    return replace_source(session, &source, false);
}

bool session_open_member(struct session *session, const char *name) {
    struct source source = session->source;
    text_copy(source.member, sizeof source.member, name);
    return replace_source(session, &source, *name != '\0');
}

bool session_set_game(struct session *session, const char *game) {
    struct source source = session->source;
    if (!known_game_set(&session->workspace, game))
        return false;
    if (!open_source(session, &source, false))
        fall_back_to_nothing(session);
    return true;
}

static enum exit_status start(struct session *session, int argc, char **argv) {
    static const struct option_group *const options[] = {&mark_options, DRAWING_OPTIONS, NULL};
    const struct arguments *arguments = &session->arguments;
    w3dr_host host = {.report = pass_on, .user = session};
    session->host = host_with_defaults(&host);
    w3dr_result result =
        arguments_parse(&session->host, argc - 1, argv + 1, options, &session->arguments);
    if (result != W3DR_OK)
        return exit_status_of(result);
    bool wants_help = arguments_find(arguments, "--help") != NULL;
    if (wants_help || arguments->inputs.count > 1) {
        fputs("Usage: w3dr-view [INPUT]\n\nShows a model, a map, a scene, an archive or a folder, "
              "or else the demo. F1 lists its keys.\n",
              wants_help ? stdout : stderr);
        if (wants_help)
            print_options(stdout, options);
        return wants_help ? EXIT_DONE : EXIT_BAD_USAGE;
    }
    session->console.quiet = arguments_find(arguments, "--quiet") != NULL;
    result = workspace_open(&host, arguments, &session->workspace);
    if (result != W3DR_OK)
        return exit_status_of(result);

    known_game_start(&session->workspace);
    struct source source = {0};
    text_copy(source.input, sizeof source.input,
              arguments->inputs.count ? *arguments->inputs.items : "");
    if (open_source(session, &source, false))
        return EXIT_DONE;
    /* After a double click, only a window can say what is wrong with the file. */
    if (input_kind_of(source.input) == INPUT_NAME)
        stage_close(&session->stage);
    else
        fall_back_to_nothing(session);
    return EXIT_BAD_INPUT;
}

struct session *session_start(int argc, char **argv, session_listener listen, void *user,
                              int *status) {
    struct session *session = calloc(1, sizeof *session);
    *status = EXIT_BAD_INPUT;
    if (!session)
        return NULL;
    session->listen = listen;
    session->user = user;
    *status = (int)start(session, argc, argv);
    if (session->stage.scene)
        return session;
    session_end(session);
    return NULL;
}

void session_end(struct session *session) {
    if (!session)
        return;
    stage_close(&session->stage);
    workspace_close(&session->workspace);
    catalogue_free(&session->host, &session->catalogue);
    array_free(&session->host, &session->tape.records);
    subjects_forget(session);
    arguments_free(&session->host, &session->arguments);
    free(session);
}

static bool scene_parses(const struct host *host, const char *path) {
    uint8_t *bytes;
    size_t size;
    struct scene_file file;
    if (disk_read(host, path, &bytes, &size) != W3DR_OK)
        return false;
    bool parses = scene_file_parse(host, path, bytes, size, &file) == W3DR_OK;
    memory_free(host, bytes);
    if (parses)
        scene_file_free(&file);
    return parses;
}

bool session_has_units(const struct session *session) {
    const struct list *objects = &session->stage.file.objects;
    for (uint32_t i = 0; i < objects->count; i++)
        if (!((const struct object_entry *)objects->items)[i].model)
            return true;
    return false;
}

static bool uses_definitions(const struct session *session) {
    const struct scene_file *file = &session->stage.file;
    return session_has_units(session) || file->particle_systems.count > 0 ||
           file->fx_lists.count > 0 || file->lasers.count > 0 || session->tape.records.count > 0;
}

bool session_has_motion(const struct session *session) {
    return session->stage.has_movers || uses_definitions(session);
}

/* The assets follow their own files. That leaves a scene file, what it made from the game's
 * definitions, and an input that never opened. */
bool session_reload(struct session *session) {
    struct source source = session->source;
    w3dr_assets *assets = session->workspace.assets;
    bool is_scene = input_kind_of_name(source.input) == INPUT_SCENE && !*source.member;
    uint64_t stamp = is_scene || session->is_broken ? disk_status(source.input).stamp : 0;
    if (stamp != 0 && stamp != session->stamp) {
        session->stamp = stamp;
        if (is_scene && !scene_parses(&session->workspace.host, source.input))
            return false;
    } else {
        uint64_t definitions = w3dr_assets_game_revision(assets);
        bool changed = false;
        w3dr_assets_reload(assets, &changed);
        session->catalogue.is_listed &= !changed;
        if (definitions != w3dr_assets_game_revision(assets) && uses_definitions(session))
            timeline_replay(session);
        if (!changed || !session->is_broken)
            return changed;
    }
    if (!open_source(session, &source, false))
        fall_back_to_nothing(session);
    return true;
}

w3dr_result session_create_renderer(struct session *session, const w3dr_window *window,
                                    w3dr_renderer **renderer) {
    return workspace_create_renderer(&session->workspace, window, renderer);
}

struct shown session_shown(struct session *session) {
    struct stage *stage = &session->stage;
    const struct scene_file *file = &stage->file;
    bool has_size = arguments_find(&session->arguments, "--size") != NULL;
    struct shown shown = {
        .name = path_base_name(stage->name),
        .member = session->source.member,
        .input_name = session->input_name,
        .game = session->workspace.games,
        .own_animation = stage->own_animation,
        .serial = session->serial,
        .replays = session->replays,
        .assets = session->workspace.assets,
        .frame = &stage->frame,
        .map = {file->map, file->time_of_day, file->layers},
        .dazzles = {!file->draw_dazzles, file->dazzle_style, file->dazzle_occlusion},
        .background = file->background,
        .wants_marks = arguments_find(&session->arguments, "--marks") != NULL,
        .object_count = stage->actors.count,
        .width = has_size ? file->size[0] : 0,
        .height = has_size ? file->size[1] : 0,
        .has_camera = is_given(file->camera.eye.x),
        .has_motion = session_has_motion(session),
        .is_demo = is_demo(session),
        .is_lone_unit = stage->unit.object.generation != 0,
        .is_dazzle_ini = file->dazzle_ini == session->source.input};
    w3dr_object_info unit;
    if (shown.is_lone_unit && session_find_object(session, stage->unit.object, &unit))
        shown.anchor = (vec3){unit.transform.m[0][3], unit.transform.m[1][3], 0};
    return shown;
}

w3dr_object session_object(const struct session *session, uint32_t index) {
    return session->stage.actors.items[index].object;
}

void session_list_own(struct session *session, w3dr_name_visitor visit, void *user) {
    if (*session->source.input)
        workspace_list_members(&session->workspace, session->source.input, visit, user);
}

bool session_find_object(struct session *session, w3dr_object object, w3dr_object_info *info) {
    int before = session->muted_below;
    session->muted_below = MUTES_ALL;
    bool found = w3dr_object_get_info(session->stage.scene, object, info) == W3DR_OK;
    session->muted_below = before;
    return found;
}

bool session_find_unit(struct session *session, w3dr_object object, w3dr_unit_info *info) {
    w3dr_object_info unwanted;
    return session_find_object(session, object, &unwanted) &&
           w3dr_unit_get_info(session->stage.scene, object, info) == W3DR_OK;
}

void session_set_map(struct session *session, const w3dr_map_desc *map) {
    struct scene_file *file = &session->stage.file;
    w3dr_map_desc before = session_shown(session).map;
    file->time_of_day = map->time_of_day;
    file->layers = map->layers;
    if (timeline_replay(session))
        return;
    file->time_of_day = before.time_of_day;
    file->layers = before.layers;
}

/* A lone model gets room for every pose of the animation that it plays. */
static void aim(struct session *session, float aspect) {
    struct stage *stage = &session->stage;
    bool is_model = stage->file.is_lone && stage->actors.count > 0 && !session_has_motion(session);
    w3dr_object model = is_model ? session_object(session, 0) : (w3dr_object){0};
    struct playback playback = subject_of(session, model).playback;
    w3dr_object_info info;
    if (!is_model || !*playback.animation || !session_find_object(session, model, &info)) {
        stage_aim(stage, aspect);
        return;
    }
    struct object_entry *entry = stage->file.objects.items;
    const char *listed = entry->animation;
    entry->animation = playback.animation;
    stage_aim_for_film(stage, aspect, false);
    entry->animation = listed;
    subject_play(session, model, playback, info.frame);
}

struct orbit session_home(struct session *session, float aspect, float share) {
    const float room_for_orders = 1.45F;
    struct stage *stage = &session->stage;
    struct shown shown = session_shown(session);
    aim(session, share * aspect);
    struct orbit orbit = orbit_from(stage->scene, &stage->frame.camera,
                                    (shown.is_lone_unit ? room_for_orders : 1) / share);
    orbit.anchor = shown.anchor;
    if (shown.map.file && !shown.has_camera)
        orbit_widen_to(&orbit, 50); /* an overview has almost no perspective */
    return orbit;
}

void session_set_camera(struct session *session, const w3dr_camera *camera) {
    session->stage.frame.camera = *camera;
    stage_follow_camera(&session->stage);
}

const char *session_screenshot(struct session *session, w3dr_view *view, uint32_t width,
                               uint32_t height) {
    const struct host *host = &session->workspace.host;
    const char *name = path_base_name(session->stage.name);
    int length = (int)strcspn(name, ".:");
    char path[DISK_PATH_SIZE];
    unsigned number = 0;
    do
        snprintf(path, sizeof path, "%.*s-%u.png", length ? MIN(length, 200) : 4,
                 length ? name : "w3dr", ++number);
    while (session_file_exists(path));
    struct picture picture = {0};
    bool saved = picture_read_view(host, view, width, height, &picture) == W3DR_OK &&
                 picture_write(host, path, PICTURE_PNG, &picture) == W3DR_OK &&
                 disk_full_path(path, session->screenshot);
    memory_free(host, picture.rgba);
    return saved ? session->screenshot : NULL;
}

bool session_file_exists(const char *path) {
    return disk_status(path).kind != DISK_ABSENT;
}
