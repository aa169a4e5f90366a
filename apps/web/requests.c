#include "web/viewer.h"

#include "session/pick.h"

static double number_of(json_t *request, const char *name) {
    return json_number_value(json_object_get(request, name));
}

static const char *text_of(json_t *request, const char *name) {
    const char *text = json_string_value(json_object_get(request, name));
    return text ? text : "";
}

static json_t *outcome_of(w3dr_result result) {
    return json_pack("{ss}", "outcome",
                     result == W3DR_OK                  ? "done"
                     : result == W3DR_ERROR_NOT_READY   ? "not-ready"
                     : result == W3DR_ERROR_DEVICE_LOST ? "device-lost"
                                                        : "failed");
}

static json_t *ask_open(struct viewer *viewer, json_t *request) {
    json_t *settings = json_object_get(request, "settings");
    viewer_open(viewer, json_object_get(request, "names"), json_object_get(request, "assets"),
                json_is_true(json_object_get(request, "showsFirst")) &&
                    !*text_of(settings, "item"));
    if (viewer->session && !viewer->has_failed)
        settings_change(viewer, settings);
    return state_describe(viewer);
}

/* A picture of another shape keeps its subject as large in it. */
static json_t *ask_resize(struct viewer *viewer, json_t *request) {
    float before = (float)viewer->width / (float)viewer->height;
    viewer->width = (uint32_t)fmax(number_of(request, "width"), 1);
    viewer->height = (uint32_t)fmax(number_of(request, "height"), 1);
    viewer->marks.is_current = false;
    float aspect = (float)viewer->width / (float)viewer->height;
    if (viewer->session && fabsf(aspect / before - 1) > 0.02F) {
        float distance = session_home(viewer->session, aspect, 1).distance;
        viewer->orbit.distance *= distance / viewer->home.distance;
        viewer->home.distance = distance;
    }
    return json_object();
}

static json_t *ask_state(struct viewer *viewer, json_t *request) {
    (void)request;
    return state_describe(viewer);
}

static json_t *ask_check(struct viewer *viewer, json_t *request) {
    (void)request;
    return viewer_check(viewer);
}

static json_t *ask_set(struct viewer *viewer, json_t *request) {
    viewer->has_failed = false;
    settings_change(viewer, json_object_get(request, "settings"));
    return state_describe(viewer);
}

static json_t *ask_command(struct viewer *viewer, json_t *request) {
    const char *name = text_of(request, "command");
    enum unit_command command = strcmp(name, "fire") == 0    ? COMMAND_FIRE
                                : strcmp(name, "drive") == 0 ? COMMAND_DRIVE
                                                             : COMMAND_DIE;
    w3dr_unit_info unit;
    if (viewer_find_unit(viewer, &unit))
        timeline_command(viewer->session, &unit, command);
    return state_describe(viewer);
}

static json_t *ask_steer(struct viewer *viewer, json_t *request) {
    struct orbit *orbit = &viewer->orbit;
    float right = (float)number_of(request, "panRight");
    float down = (float)number_of(request, "panDown");
    orbit_turn(orbit, (float)number_of(request, "turnRight"),
               (float)number_of(request, "turnDown"));
    if (right != 0 || down != 0)
        orbit_pan(orbit, session_shown(viewer->session).frame->scene, right, down);
    orbit_zoom(orbit, (float)number_of(request, "notches"));
    viewer->is_steered = true;
    return json_object();
}

static json_t *ask_camera(struct viewer *viewer, json_t *request) {
    struct shown shown = session_shown(viewer->session);
    if (strcmp(text_of(request, "camera"), "home") == 0) {
        viewer_go_home(viewer);
    } else if (shown.map.file) {
        orbit_use_game_camera(&viewer->orbit, shown.frame->scene,
                              strcmp(text_of(request, "camera"), "game") == 0);
        viewer->is_steered = true;
    }
    return state_describe(viewer);
}

/* A lone model stays the subject wherever the click falls. */
static json_t *ask_pick(struct viewer *viewer, json_t *request) {
    struct shown shown = session_shown(viewer->session);
    w3dr_camera camera = drawing_camera(viewer);
    float width = (float)viewer->width;
    float height = (float)viewer->height;
    struct pick pick = {0};
    if (shown.map.file || shown.object_count > 1) {
        pick_at(viewer->session, &camera, width, height, (float)number_of(request, "x") * width,
                (float)number_of(request, "y") * height, &pick);
        viewer->subject = pick.unit.generation ? pick.unit : pick.object;
        settings_forget(viewer, SCOPE_SUBJECT);
    }
    return state_describe(viewer);
}

static json_t *ask_search(struct viewer *viewer, json_t *request) {
    struct matches found = catalogue_search(viewer->session, text_of(request, "words"),
                                            (uint32_t)number_of(request, "kinds"));
    json_t *entries = json_array();
    json_t *counts = json_array();
    uint32_t first = (uint32_t)number_of(request, "first");
    for (uint32_t i = first; i < found.count && i - first < number_of(request, "most"); i++) {
        const struct entry *entry = found.entries[i];
        json_array_append_new(entries,
                              json_pack("{si so so so so ss}", "kind", (int)entry->kind, "item",
                                        json_name(entry->member), "name", json_name(entry->name),
                                        "title", json_name(entry->title), "side",
                                        json_name(entry->side), "species", entry->species));
    }
    for (int kind = 0; kind < ENTRY_KINDS; kind++)
        json_array_append_new(counts, json_integer(found.counts[kind]));
    return json_pack("{so so si}", "entries", entries, "counts", counts, "total", (int)found.count);
}

static json_t *ask_animations(struct viewer *viewer, json_t *request) {
    (void)request;
    json_t *names = json_array();
    w3dr_object_info info;
    if (session_find_object(viewer->session, viewer->subject, &info) && *info.hierarchy)
        w3dr_assets_list_animations(session_shown(viewer->session).assets, info.name,
                                    json_append_name, names);
    return json_pack("{so}", "names", names);
}

static json_t *ask_attach(struct viewer *viewer, json_t *request) {
    return outcome_of(drawing_attach(viewer, (uint32_t)number_of(request, "canvas")));
}

static json_t *ask_draw(struct viewer *viewer, json_t *request) {
    timeline_advance(viewer->session, (uint32_t)number_of(request, "elapsed"));
    json_t *reply = outcome_of(drawing_draw(viewer));
    json_object_set_new(reply, "moves", json_boolean(session_moves(viewer->session)));
    json_object_set_new(reply, "clock", state_describe_clock(viewer));
    if (viewer->told != state_signature(viewer))
        json_object_set_new(reply, "state", state_describe(viewer));
    return reply;
}

static json_t *ask_png(struct viewer *viewer, json_t *request) {
    return outcome_of(drawing_save_png(viewer, text_of(request, "path")));
}

static json_t *ask_glb(struct viewer *viewer, json_t *request) {
    return outcome_of(drawing_save_glb(viewer, text_of(request, "path"),
                                       json_is_true(json_object_get(request, "allAnimations"))));
}

/* With nothing open, most requests only get the state, which says why. */
static json_t *answer(struct viewer *viewer, json_t *request) {
    static const struct {
        const char *name;
        json_t *(*answer)(struct viewer *viewer, json_t *request);
        bool needs_no_session;
    } requests[] = {{"open", ask_open, true},
                    {"resize", ask_resize, true},
                    {"check", ask_check, true},
                    {"state", ask_state},
                    {"set", ask_set},
                    {"command", ask_command},
                    {"steer", ask_steer},
                    {"camera", ask_camera},
                    {"pick", ask_pick},
                    {"search", ask_search},
                    {"animations", ask_animations},
                    {"attach", ask_attach},
                    {"draw", ask_draw},
                    {"png", ask_png},
                    {"glb", ask_glb}};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        if (strcmp(text_of(request, "ask"), requests[i].name) == 0 &&
            (viewer->session || requests[i].needs_no_session))
            return requests[i].answer(viewer, request);
    return state_describe(viewer);
}

char *web_ask(struct viewer *viewer, const char *request) {
    json_t *parsed = json_loads(request, 0, NULL);
    json_t *reply = parsed ? answer(viewer, parsed) : NULL;
    char *text = reply ? json_dumps(reply, JSON_COMPACT) : NULL;
    json_decref(reply);
    json_decref(parsed);
    return text;
}
