/* One picture on a web page: a session, with a camera and a canvas. The script sends it requests as
 * JSON and shows what comes back; web/viewer/protocol.ts has their shapes.
 *
 *     requests.c   what each request does
 *     opening.c    from the user's files to a session
 *     settings.c   the view as names and texts: attributes, the URL and the controls alike
 *     state.c      all that the controls show
 *     drawing.c    frames, marks, and saving a PNG or a glTF file
 *     findings.c   diagnostics, and what each leads to
 */
#ifndef WEB_VIEWER_H
#define WEB_VIEWER_H

#include "common/findings.h"
#include "common/scene_file.h"
#include "session/catalogue.h"
#include "session/subject.h"
#include "session/timeline.h"

/* A number or a colour that is not set is NaN. */
struct settings {
    const char *item, *condition, *animation;
    w3dr_look look;
    w3dr_time_of_day time_of_day;
    bool wireframe, marks, transparent, paused;
    w3dr_color background, house_color;
    struct list upgrade, hide, show;
    float turret, frame, time;
    float yaw, pitch, zoom, camera_height;
    vec3 target;
};

/* A map's marks as a picture, which is painted again when the camera has moved. */
struct marks_layer {
    w3dr_image image;
    w3dr_camera camera;
    bool is_current; /* for the map and the size of the picture */
};

struct viewer {
    struct host host, heard; /* the second reports into `log` */
    struct arena arena;      /* holds the command line and the settings' texts */
    struct findings log;     /* since something was last opened */
    struct arguments arguments;
    struct session *session; /* NULL until something is opened */
    bool is_searching;       /* through files that the user did not ask for, so nothing is logged */
    bool has_failed;         /* to open what was last asked for */

    json_t *given; /* the texts of `settings` */
    struct settings settings;
    w3dr_object subject; /* that the controls are about; may be zero */
    struct orbit orbit, home;
    bool is_steered;

    uint32_t width, height;
    w3dr_renderer *renderer;
    w3dr_view *view;
    struct marks_layer marks;
    uint32_t told; /* state_signature, when the state was last sent */
};

/* The script's calls. A reply is for `free`; NULL means that memory ran out. */
struct viewer *web_create(void);
char *web_ask(struct viewer *viewer, const char *request);
void web_destroy(struct viewer *viewer);

/* `names` are in the working folder, and `assets` are paths. */
void viewer_open(struct viewer *viewer, json_t *names, json_t *assets, bool shows_first);
void viewer_show_item(struct viewer *viewer, const char *item);
void viewer_close(struct viewer *viewer);
void viewer_go_home(struct viewer *viewer);
bool viewer_find_unit(struct viewer *viewer, w3dr_unit_info *unit);

/* What a setting lasts through: any input, one item, or one subject. */
enum setting_scope { SCOPE_VIEWER, SCOPE_ITEM, SCOPE_SUBJECT };

/* `changes` has a text for each name, or null for its default. A bad one is reported. */
void settings_change(struct viewer *viewer, json_t *changes);
/* Forgets those of that scope and narrower ones, with no effect on the scene. */
void settings_forget(struct viewer *viewer, enum setting_scope scope);
/* Sets those that last in a scene that has just been opened. */
void settings_carry_over(struct viewer *viewer);
/* Those that would bring back this view. */
json_t *settings_describe(struct viewer *viewer);

/* A name from a file, which may be in Latin-1. */
json_t *json_name(const char *name);
/* A w3dr_name_visitor that appends to an array. */
void json_append_name(void *array, const char *name);
json_t *state_describe(struct viewer *viewer);
json_t *state_describe_clock(struct viewer *viewer);
/* Changes when the state does by itself, as when a unit's model gives way to its wreck. */
uint32_t state_signature(struct viewer *viewer);

/* `canvas` is a w3dr_window's handle; 0 only lets go of the last one. */
w3dr_result drawing_attach(struct viewer *viewer, uint32_t canvas);
w3dr_camera drawing_camera(struct viewer *viewer);
w3dr_result drawing_draw(struct viewer *viewer);
/* Of the last frame. It gives W3DR_ERROR_NOT_READY until the GPU has handed that over. */
w3dr_result drawing_save_png(struct viewer *viewer, const char *path);
w3dr_result drawing_save_glb(struct viewer *viewer, const char *path, bool all_animations);

/* The most urgent first. With a session, each has the item that shows what it is about. */
json_t *findings_describe(struct findings *findings, struct session *session);
json_t *viewer_check(struct viewer *viewer);

#endif
