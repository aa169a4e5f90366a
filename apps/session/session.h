/* What a viewer has open: the stage of apps/common, kept in step with the files on disk. This
 * folder is all of the viewer but its face, and its headers need only the public ones:
 *
 *     catalogue.h   what there is to open        orbit.h     the camera
 *     timeline.h    the clock, and going back    pick.h      what lies under the pointer
 *     orders.h      what a unit is told          subject.h   colour, parts and animation
 *
 * In each frame a face calls timeline_advance, takes session_shown, sets the camera and draws. It
 * calls session_reload a few times a second. Failures are reported as diagnostics. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "session/orbit.h"

/* Between the folders of a game that has several, as in PATH. */
#ifdef _WIN32
#define GAME_SEPARATOR ";"
#else
#define GAME_SEPARATOR ":"
#endif

struct session;

/* It lasts until the next call that opens, reloads or moves the clock. */
struct shown {
    const char *name;
    const char *member;        /* as given to session_open_member; or empty */
    const char *input_name;    /* of what a member is shown in place of; empty for a mere folder */
    const char *game;          /* that is searched last; may be empty */
    const char *own_animation; /* that a lone model came with; or NULL */
    uint32_t serial;           /* changes whenever something was opened */
    /* Changes when the clock has gone back. The scene is then a new one, with the same handles, and
     * without what the face had set in the old one. */
    uint32_t replays;
    w3dr_assets *assets;
    w3dr_frame_desc *frame; /* holds the scene, which is never NULL */
    w3dr_map_desc map;      /* with no file, if there is none */
    w3dr_dazzle_options dazzles;
    bool wants_marks;
    w3dr_color background;
    uint32_t object_count;
    uint32_t width, height; /* of the window, if the command line says; otherwise 0 */
    bool has_camera;        /* of its own, rather than one that frames it */
    bool is_dazzle_ini, is_demo, is_lone_unit;
    w3dr_vec3 anchor; /* to which a lone unit has driven, for orbit_follow */
    bool has_motion;  /* objects with a velocity or a template, or effects */
};

static inline bool is_same_object(w3dr_object a, w3dr_object b) {
    return a.index == b.index && a.generation == b.generation;
}

typedef void (*session_listener)(void *user, const w3dr_diagnostic *diagnostic);

/* Reads the command line and opens its input, or else the demo. The program should end with
 * `*status`, and at once if this gives NULL. */
struct session *session_start(int argc, char **argv, session_listener listen, void *user,
                              int *status);
void session_end(struct session *session);

w3dr_result session_create_renderer(struct session *session, const w3dr_window *window,
                                    w3dr_renderer **renderer);
struct shown session_shown(struct session *session);
/* One of the `object_count` that the input lists. */
w3dr_object session_object(const struct session *session, uint32_t index);
/* The models and maps of the folder or archive that is open, without those of its game. */
void session_list_own(struct session *session, w3dr_name_visitor visit, void *user);
/* These two give false, with no diagnostic, for an object that is gone, or that is of no unit. */
bool session_find_object(struct session *session, w3dr_object object, w3dr_object_info *info);
bool session_find_unit(struct session *session, w3dr_object object, w3dr_unit_info *info);

/* Opens an input as the command line would; "" is the demo. On failure the last one comes back.
 */
bool session_open(struct session *session, const char *input);
/* The same for an entry of the catalogue, which is in the present asset path. "" goes back to the
 * input. */
bool session_open_member(struct session *session, const char *name);
/* Remembers a game's folder, or "" for none, and opens the input again. False if it is absent. */
bool session_set_game(struct session *session, const char *game);
/* Follows changes on disk. True if there were any that could be read. */
bool session_reload(struct session *session);
/* It counts as a replay. */
void session_set_map(struct session *session, const w3dr_map_desc *map);

/* The camera that the input asks for, or one that frames it in that share of the picture's width.
 */
struct orbit session_home(struct session *session, float aspect, float share);
/* Default lighting turns with the camera. */
void session_set_camera(struct session *session, const w3dr_camera *camera);

/* Saves a view's last frame in the working folder. Returns the file's name, or NULL. */
const char *session_screenshot(struct session *session, w3dr_view *view, uint32_t width,
                               uint32_t height);
bool session_file_exists(const char *path);

#endif
