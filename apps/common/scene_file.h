/* A scene file as checked, plain data; docs/scene-file.md explains the fields. A lone model or map
 * is described the same way. A number that is absent and has no fixed default is NaN. */
#ifndef COMMON_SCENE_FILE_H
#define COMMON_SCENE_FILE_H

#include "base/arena.h"
#include "base/vector.h"
#include "common/arguments.h"

#include <w3dr/w3dr.h>

static inline bool is_given(float number) {
    return !isnan(number);
}

#define NO_TIME UINT32_MAX
#define FIRST_WEAPON UINT32_MAX /* the first slot that is not empty */

/* The items of a JSON array. Each field says of what type. */
struct list {
    void *items;
    uint32_t count;
};

struct location {
    transform transform; /* wins, if given */
    vec3 position;       /* without z: on the ground */
    float yaw_deg;
    vec3 velocity; /* units a second */
};

/* Orders to a unit. What is absent stays as it is. */
struct action_entry {
    uint32_t at_ms;
    struct list conditions, upgrades; /* const char * */
    struct list
        from_conditions; /* that it is made in, so that the change plays; only at the start */
    float health;
    vec2 turrets_deg[W3DR_TURRETS]; /* yaw and pitch */
    w3dr_switch fire, drive;
    uint32_t weapon, shots; /* 0 shots for no end */
    vec3 target;
    float distance; /* of a shot with no target; 0 for the weapon's range */
    float speed, turn_deg;
    bool in_place, die;
    const char *death_type;
    bool flash;
    uint32_t tint;    /* a w3dr_tint, counted from 1 */
    uint32_t stealth; /* stealth_order */
    float rope_length;
};

enum stealth_order {
    STEALTH_UNCHANGED,
    STEALTH_OFF,
    STEALTH_FRIENDLY,
    STEALTH_FRIENDLY_DETECTED,
    STEALTH_ENEMY,
    STEALTH_ENEMY_DETECTED
};

struct object_entry {
    struct location location;
    const char *model, *template_name, *animation, *tracks;
    float frame, start_frame, opacity;
    bool interpolate;
    float sight;
    w3dr_marker_role marker_role;
    int32_t lod;
    w3dr_color house_color, color;
    struct list hide, show; /* const char * */
    struct action_entry start;
    struct list actions;
};

struct dazzle_entry {
    struct location location;
    const char *type;
    w3dr_dazzle_tint tint;
};

struct particle_system_entry {
    struct location location;
    const char *name;
};

struct fx_list_entry {
    struct location location;
    const char *name;
    uint32_t at_ms;
    vec3 target;
    float speed, radius;
};

struct laser_entry {
    const char *template_name;
    vec3 start, end;
};

struct file_light_entry {
    struct location location;
    const char *file;
    uint32_t index;
};

struct scorch_entry {
    vec2 position;
    float radius;
    uint32_t type;
};

struct camera_entry {
    vec3 eye, target, up;
    float hfov_deg, near_plane, far_plane;
    float yaw_deg, pitch_deg, zoom;
    float distance;  /* in place of the one that fits; or 0 */
    vec2 at;         /* the game's camera looks at this point */
    uint32_t player; /* or at this player's start */
    float height;
};

struct fog_entry {
    w3dr_color color;
    float start, end;
};

struct area_entry {
    vec2 position;
    float radius;
    w3dr_cell_state state;
};

struct shroud_entry {
    uint32_t state;   /* a w3dr_cell_state, counted from 1 */
    struct list rows; /* const char *, from the north */
    struct list areas;
    uint32_t size[2];
    float cell_size;
    vec2 origin;
    w3dr_switch clear_border;
};

struct radius_decal_entry {
    const char *name;
    vec2 position;
    w3dr_switch additive;
    w3dr_radius_decal_desc desc; /* what it gives wins over the name's */
};

struct fade_entry {
    uint32_t at_ms;
    w3dr_fade_desc desc;
};

struct screen_filter_entry {
    uint32_t at_ms;
    uint32_t type;     /* a w3dr_screen_filter_type, counted from 1; 0 ends the filter */
    uint32_t followed; /* among the objects; or UINT32_MAX */
    w3dr_screen_filter_desc desc;
};

struct water_push_entry {
    uint32_t at_ms;
    vec2 position;
    float height, speed;
};

struct scene_file {
    struct arena arena;
    uint32_t version;
    struct list assets, load; /* const char * */
    const char *dazzle_ini;
    w3dr_dazzle_style dazzle_style;
    w3dr_occlusion dazzle_occlusion;
    bool draw_dazzles;
    w3dr_look look;
    w3dr_filter filter;
    uint32_t msaa;
    w3dr_switch shadows, pixel_centers;
    bool ground, transparent, wireframe;
    uint32_t size[2];
    w3dr_color background, ambient;
    struct fog_entry fog;
    uint32_t time_ms, step_ms, seed; /* the first may be NO_TIME */
    bool is_lone; /* one model, unit or effect. It has no clock, and is shown at its best time */
    struct camera_entry camera;
    struct list directional_lights, point_lights; /* w3dr_light_desc */
    struct list file_lights, objects, dazzles, particle_systems, fx_lists, lasers, scorch_marks;
    const char *map;
    w3dr_time_of_day time_of_day;
    uint32_t layers;
    struct shroud_entry shroud;
    bool sky_box, markers;
    struct list radius_decals, fades, screen_filters, water_pushes;
};

/* What an empty file and an empty entry mean. */
struct scene_file scene_file_default(const struct host *host);
extern const struct object_entry default_object;
extern const struct action_entry default_action;
extern const struct particle_system_entry default_particle_system;
extern const struct fx_list_entry default_fx_list;
extern const struct camera_entry default_camera;

/* Reads no other file. `name` is for diagnostics. On failure there is nothing to free. */
w3dr_result scene_file_parse(const struct host *host, const char *name, const uint8_t *bytes,
                             size_t size, struct scene_file *file);
void scene_file_free(struct scene_file *file);

/* Sets the field of each option that has one. One that belongs to objects is set in them all,
 * except that orders pass models by. */
w3dr_result scene_file_override(struct scene_file *file, const struct arguments *arguments);

#endif
