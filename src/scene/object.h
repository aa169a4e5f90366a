/* Render objects. A frame walks all of them, so what it needs of every one is half a cache line,
 * the placement; the rest lies in other arrays with the same indices. */
#ifndef SCENE_OBJECT_H
#define SCENE_OBJECT_H

#include "assets/animation.h"
#include "assets/model.h"
#include "base/handles.h"

#include <string.h>
#include <w3dr/dazzle.h>

#define NO_DAZZLE UINT32_MAX

enum object_flag {
    OBJECT_HIDDEN = 1 << 0,
    OBJECT_HIDDEN_WITH_PARENT = 1 << 1,
    OBJECT_ATTACHED = 1 << 2,
    OBJECT_POSED = 1 << 3, /* it has an animation or a controlled bone */
    OBJECT_PARTS_SWITCHED = 1 << 4,
    OBJECT_CASTS_NO_SHADOW = 1 << 5,
    OBJECT_IGNORES_LOCAL_LIGHTS = 1 << 6,
    OBJECT_INFANTRY = 1 << 7,  /* a map lights it more brightly */
    OBJECT_TINTED = 1 << 8,    /* some dazzle of it is */
    OBJECT_PLAYS_ONE = 1 << 9, /* one animation is all there is to its pose */
    OBJECT_SCALED = 1 << 10,
    OBJECT_HAS_LEFT_TRACKS = 1 << 11,
    OBJECT_UNSEEN = OBJECT_HIDDEN | OBJECT_HIDDEN_WITH_PARENT
};

struct placement {
    struct model *model; /* NULL in a free slot */
    vec3 position;
    uint32_t flags;
    uint32_t first_dazzle; /* one for each of the model's dazzle parts, in order */
};

/* The rest of an object's transform. */
struct axes {
    vec3 rows[3];
};

static inline bool placement_shows(const struct placement *placement) {
    return placement->model && !(placement->flags & OBJECT_UNSEEN);
}

static inline void placement_set_flag(struct placement *placement, uint32_t flag, bool on) {
    placement->flags = on ? placement->flags | flag : placement->flags & ~flag;
}

/* The frame is a function of the clock, so playing costs nothing until a pose is wanted. */
struct playback {
    const struct animation *animation; /* or NULL */
    uint64_t start_time;
    float start_frame, speed;
    w3dr_play_mode mode;
    bool whole_frames;
};

struct bone_control {
    uint32_t bone;
    transform offset;
};

/* Kept by name, so that it outlasts a reload. */
struct part_switch {
    char *name;
    bool hidden;
};

struct object {
    uint32_t color;       /* by pack_color, with the opacity */
    uint32_t house_color; /* the same; 0 for none */
    int32_t lod;
    struct sphere bounds; /* in model space, through any frame of what it plays */
    float blend_weight;
    struct playback playbacks[2];
    ARRAY(struct bone_control) controls; /* by rising bone */
    ARRAY(bool) hidden_parts;            /* empty until a switch changes one */
    ARRAY(struct part_switch) switches;

    w3dr_object parent;
    uint32_t parent_bone;
    bool has_had_children, is_listed_as_attached;
    transform local;
    uint64_t followed_in; /* the round of objects_follow_parents that last placed it */
};

struct dazzle {
    uint64_t birth;
    uint32_t next; /* of the same object */
    w3dr_dazzle_tint tint;
};

/* What an object's model holds. A walk for one of these reads a byte of each of the others. */
enum object_contents { HOLDS_MESHES = 1, HOLDS_DAZZLES = 2, HOLDS_BLOCKERS = 4 };

struct objects {
    struct handles handles;
    ARRAY(uint8_t) contents;
    ARRAY(struct placement) placements;
    ARRAY(struct axes) axes;
    ARRAY(struct object) details;
    struct handles dazzle_handles;
    ARRAY(struct dazzle) dazzles;
    ARRAY(w3dr_object) attached; /* may hold stale handles */
    uint64_t follow_round;
    bool attachments_current;
    uint32_t model_revision;
};

static inline transform object_world(const struct objects *objects, uint32_t object) {
    const vec3 *rows = objects->axes.items[object].rows;
    vec3 position = objects->placements.items[object].position;
    return (transform){{{rows[0].x, rows[0].y, rows[0].z, position.x},
                        {rows[1].x, rows[1].y, rows[1].z, position.y},
                        {rows[2].x, rows[2].y, rows[2].z, position.z}}};
}

/* Where something of an object's own space lies in the world. */
static inline transform object_to_world(const struct objects *objects, uint32_t object,
                                        const transform *local) {
    transform world = object_world(objects, object);
    return transform_multiply(&world, local);
}

/* The first object from `object` on that holds `contents`, or the number of slots. */
static inline uint32_t objects_next(const struct objects *objects, uint32_t object,
                                    enum object_contents contents) {
    const uint8_t *bytes = objects->contents.items;
    uint32_t end = objects->placements.count;
    for (uint64_t eight; object + sizeof eight <= end; object += sizeof eight) {
        memcpy(&eight, bytes + object, sizeof eight);
        if (eight & contents * UINT64_C(0x0101010101010101))
            break;
    }
    while (object < end && !(bytes[object] & contents))
        object++;
    return object;
}

w3dr_result object_create(w3dr_scene *scene, struct model *model, w3dr_object *object);

/* Reports a stale handle. Once this has passed, `object.index` is good for all arrays. */
w3dr_result object_check(w3dr_scene *scene, w3dr_object object);
/* Reports nothing. */
bool object_exists(const w3dr_scene *scene, w3dr_object object);
w3dr_object object_handle(const w3dr_scene *scene, uint32_t object);

/* The level that it shows unless a view chooses one. */
uint32_t object_lod(const w3dr_scene *scene, uint32_t object);
/* By its file or by a switch; a pose may hide it too. */
bool object_part_hidden(const w3dr_scene *scene, uint32_t object, uint32_t part);
/* As w3dr_object_set_sub_object_hidden with its name, but without a search. */
w3dr_result object_switch_part(w3dr_scene *scene, uint32_t object, uint32_t part, bool hidden);
/* The world's box round what shows of it now. */
box object_bounds(w3dr_scene *scene, uint32_t object);
float playback_frame(const struct playback *playback, uint64_t time);

/* Catches up with a reload, and puts attached objects where their bones are. Call it before reading
 * placements; it is free when nothing has changed. */
w3dr_result objects_update(w3dr_scene *scene);
void objects_free(w3dr_scene *scene);

/* Between the files of this module. */
bool part_answers_to(const struct part *part, const char *name);
/* Also refuses a null `result`, and updates the objects. */
w3dr_result object_check_query(w3dr_scene *scene, w3dr_object object, const void *result);
void object_set_world(struct objects *objects, uint32_t object, const transform *world);
void object_pose_changed(w3dr_scene *scene, uint32_t object);
w3dr_result object_apply_switches(w3dr_scene *scene, uint32_t object);
w3dr_result object_match_dazzles(w3dr_scene *scene, uint32_t object, uint32_t count);
void objects_follow_parents(w3dr_scene *scene);

#endif
