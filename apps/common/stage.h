/* An input made ready to draw: its scene, its camera and the settings of its frames.
 *
 *     stage_open(workspace, input, &stage);
 *     stage_settle(&stage, NULL);
 *     each frame: stage_advance(&stage, milliseconds); w3dr_view_draw(view, &stage.frame);
 *     stage_close(&stage);
 *
 * An input is a file, a folder, or a name as in names.h.
 */
#ifndef COMMON_STAGE_H
#define COMMON_STAGE_H

#include "base/bounds.h"
#include "common/picture.h"
#include "common/scene_file.h"
#include "common/workspace.h"

/* An object or a dazzle that the input lists. */
struct actor {
    w3dr_object object;
    const struct location *location;
    const struct object_entry *entry; /* NULL for a dazzle */
    transform made_with;              /* holds a template's Scale */
    float first_frame;                /* of its animation, while a film's poses are tried */
};

/* Something that happens at a set time. One of its pointers is set. */
struct cue {
    uint32_t at_ms, number;
    w3dr_object unit;
    const struct action_entry *action;
    const struct fx_list_entry *fx_list;
    const struct fade_entry *fade;
    const struct screen_filter_entry *filter;
    const struct water_push_entry *push;
};

/* What the viewer knows of each cell, if the input has a shroud. */
struct stage_shroud {
    w3dr_cells_desc grid;
    w3dr_shroud_colors colors;
    uint8_t *explored, *cells; /* the first is without what is in the objects' sight now */
    bool has_scouts;           /* some object has a `sight` */
};

#define MODEL_YAW_DEG (-38.0F)
#define MODEL_PITCH_DEG 24.0F

struct effect_life {
    box reach; /* of the whole scene while they play; empty if it has no effects */
    uint32_t first_ms, best_ms;
    uint32_t end_ms; /* 0 if they go on */
    bool is_alone;   /* there is no mesh beside them */
};

/* A unit that is the whole input. */
struct lone_unit {
    w3dr_object object; /* zero for any other input */
    box body;           /* before any order */
    box blast;          /* of the whole scene at the height of its death */
    float shot_height;  /* the highest that a projectile of its rises */
    vec3 travel;        /* how far it has driven; stage_advance takes `frame.camera` along */
};

enum {
    STUDIO_LIGHTS = 3,
    SETTLING_MS = 2000, /* long enough for smoke to have risen */
    ENDLESS_FILM_MS = 6000,
    /* Particles, summed over the steps of a trial. A flood is cut short there, and taken to be
       endless. */
    MOST_TRIAL_WORK = 10000000
};

struct stage {
    struct workspace *workspace;
    struct scene_file file;    /* with the command line's overrides; `size` and `map` are here */
    const char *name;          /* of the input */
    const char *own_animation; /* of a lone model that was given no other; or NULL */
    w3dr_scene *scene;
    w3dr_frame_desc frame;
    ARRAY(struct actor) actors;              /* objects, then dazzles; a lone model is the first */
    w3dr_light studio_lights[STUDIO_LIGHTS]; /* zero if the input brings its own light */
    bool has_movers;                         /* some actor has a velocity */
    ARRAY(struct cue) cues;                  /* by time */
    uint32_t next_cue;
    struct effect_life effects;
    struct lone_unit unit;
    struct stage_shroud shroud;
    float fitted_distance; /* of the camera that would just hold it all; 0 for any other camera */
    bool is_plan;          /* of its map's playable area */
    bool chose_time;       /* the input gave none */
};

/* Sets the asset path for any INPUT and makes its scene, at time 0. An archive or a folder gives an
 * empty one. Only one stage of a workspace is open at a time. On failure it is left closed. */
w3dr_result stage_open(struct workspace *workspace, const char *input, struct stage *stage);

/* As stage_open for a name, or a W3D file or map in the asset path, which stays as it is.
 * `maybe_empty` lets a file of only skeletons or animations, or a block that shows nothing, fail
 * with W3DR_ERROR_NOT_FOUND and no diagnostic. */
w3dr_result stage_open_member(struct workspace *workspace, const char *name, bool maybe_empty,
                              struct stage *stage);

/* As stage_open for a parsed file, which it takes over. The asset path stays as it is. */
w3dr_result stage_build(struct workspace *workspace, const char *name, struct scene_file *file,
                        struct stage *stage);

/* Leaves it zero. A zero stage may be closed. */
void stage_close(struct stage *stage);

/* Runs the clock to `time_ms` and aims the camera. Given a view, it draws there those of the frames
 * before that moment which leave an afterglow. */
w3dr_result stage_settle(struct stage *stage, w3dr_view *view);

/* Moves the clock on, and with it the objects that have a velocity, and plays the cues. */
w3dr_result stage_advance(struct stage *stage, uint32_t milliseconds);

/* Replaces the scene of a settled stage by a new one at time 0, in which objects have the same
 * handles unless their definitions have changed. On failure the old one stays. */
w3dr_result stage_rewind(struct stage *stage);
/* As stage_advance, for a stage that may have been rewound. */
w3dr_result stage_play_on(struct stage *stage, uint32_t milliseconds);

/* Sets `frame.camera` as the input asks, for a picture of this width / height, and suits the
 * default lighting and the floor to it. */
w3dr_result stage_aim(struct stage *stage, float aspect);

/* The same, with room for every pose of the animations, and from every side if the camera `orbits`.
 */
w3dr_result stage_aim_for_film(struct stage *stage, float aspect, bool orbits);

/* Makes it a plan from now on, and cuts `file.size` down to the area's shape. It has a map. */
w3dr_result stage_cut_to_playable(struct stage *stage);

/* Turns `frame.camera` about the vertical through its target. The default lighting goes with it. */
w3dr_result stage_orbit(struct stage *stage, float degrees);

/* Turns the default lighting, if it is in use, to suit `frame.camera`. */
w3dr_result stage_follow_camera(struct stage *stage);

/* Where a location puts a thing at the scene's present time. */
transform stage_place(const struct stage *stage, const struct location *location);
transform stage_place_actor(const struct stage *stage, const struct actor *actor);

bool stage_is_blank(const struct stage *stage, const struct picture *picture);
/* These two are for a blank `picture`, and draw over it. The first moves a camera that the input
 * left open to a side that shows something. The second reports the cause, and spoils the camera. */
w3dr_result stage_turn_to_front(struct stage *stage, w3dr_view *view, struct picture *picture);
w3dr_result stage_explain_blank(struct stage *stage, w3dr_view *view, struct picture *picture);

/* Between the files of this module. */

/* Gives the entry's animation its full name. */
w3dr_result stage_find_animation(struct stage *stage, w3dr_object object,
                                 struct object_entry *entry);
/* Sets `own_animation`, and plays it if a frame was asked for. `in_file` may be NULL. */
w3dr_result stage_find_own_animation(struct stage *stage, const char *in_file);
/* The error for an entry without a field that it needs. */
w3dr_result stage_lacks(const struct stage *stage, const char *list, uint32_t index,
                        const char *field);
/* False, with a warning, for an unknown effect in a scene that has other things to show. */
bool stage_should_play(const struct stage *stage, w3dr_definition_kind kind, const char *name);
/* Sets `cues` once the objects are made, and plays those of time 0. */
w3dr_result stage_schedule(struct stage *stage);
/* UINT32_MAX if there is none. */
uint32_t stage_ms_to_next_cue(const struct stage *stage);
/* Those that are due. */
w3dr_result stage_play_cues(struct stage *stage);
/* Sets the sky box, markers, radius decals and shroud, once the objects are made. */
w3dr_result stage_add_game_frame(struct stage *stage);
/* A fade, a filter or a push of the water. */
w3dr_result stage_play_script(const struct stage *stage, const struct cue *cue);
w3dr_result stage_start_shroud(struct stage *stage);
/* Clears the cells round the objects that have a `sight`, and leaves fog where they were. */
w3dr_result stage_scout(struct stage *stage);
bool is_ordered_about(const struct object_entry *entry);
enum { CONDITIONS_SIZE = 2048 };
w3dr_result join_conditions(const struct host *host, struct list flags, char out[CONDITIONS_SIZE]);
/* By a pattern of --hide or --show. */
bool part_name_matches(const char *name, const char *pattern);
/* Hides and shows what the entry lists. A unit's states undo that, so it is repeated for each. */
w3dr_result stage_switch_parts(const struct stage *stage, const struct actor *actor, bool warns);
/* Of all its particles now; see w3dr_particle_census. */
float stage_prominence(const struct stage *stage);
/* These two set `effects`. */
w3dr_result stage_preview_effects(struct stage *stage);
w3dr_result stage_preview_unit(struct stage *stage);
/* Sets `unit`, once its object is made, and gives its orders their defaults. */
w3dr_result stage_direct_unit(struct stage *stage);
w3dr_result stage_follow_unit(struct stage *stage);
/* What its picture needs room for, beside the unit as it stands. It may be empty. */
box stage_room_of_unit(const struct stage *stage, bool is_film);
/* Makes the scene again, and keeps the settings of `frame`. */
w3dr_result stage_rebuild(struct stage *stage);
/* A second scene with the stage's objects and effects, at time 0. Close it after a failure too. */
w3dr_result stage_build_trial(const struct stage *stage, struct stage *trial);
/* Shows pose number `pose` of `count` through each animation, while the clock stands still. Start
 * with 0; `count` itself is where they were. */
w3dr_result stage_try_pose(struct stage *stage, uint32_t pose, uint32_t count);

#endif
