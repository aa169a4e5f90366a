/* Render objects. A frame walks all of them, so what it needs of every one is half a cache line,
 * the placement; the rest lies in other arrays with the same indices. */
#ifndef SCENE_OBJECT_H
#define SCENE_OBJECT_H

#include "assets/animation.h"
#include "assets/model.h"
#include "draw/instances.h"

#include <string.h>
#include <w3dr/dazzle.h>

#define NO_DAZZLE UINT32_MAX
#define ANY_PART UINT32_MAX

enum object_flag {
    OBJECT_CASTS_NO_SHADOW = INSTANCE_CASTS_NO_SHADOW,
    OBJECT_IGNORES_LOCAL_LIGHTS = INSTANCE_IGNORES_LOCAL_LIGHTS,
    OBJECT_INFANTRY = INSTANCE_INFANTRY,
    OBJECT_SHROUDED = INSTANCE_SHROUDED, /* it has a w3dr_shroud_rule */
    OBJECT_HIDDEN = 1 << 8,
    OBJECT_HIDDEN_WITH_PARENT = 1 << 9,
    OBJECT_ATTACHED = 1 << 10,
    OBJECT_POSED = 1 << 11, /* it has an animation or a controlled bone */
    OBJECT_PARTS_SWITCHED = 1 << 12,
    OBJECT_TINTED = 1 << 13,    /* some dazzle of it is */
    OBJECT_SCALED = 1 << 14,    /* its axes are, for whatever reason */
    OBJECT_HAS_SCALE = 1 << 15, /* of its own */
    OBJECT_HAS_LEFT_TRACKS = 1 << 16,
    OBJECT_CONCEALED = 1 << 17, /* by its stealth */
    OBJECT_LEAVES_NO_TRACKS = 1 << 18,
    OBJECT_HIDES_DECAL = 1 << 19,
    OBJECT_STYLED = 1 << 20, /* the extension submits its meshes, as it does for the next */
    OBJECT_HAS_STEEP_SHADOW = 1 << 23,
    OBJECT_INSTANCE_FLAGS = 0xFF,
    OBJECT_UNSEEN = OBJECT_HIDDEN | OBJECT_HIDDEN_WITH_PARENT | OBJECT_CONCEALED
};

struct placement {
    struct model *model; /* NULL in a free slot */
    vec3 position;
    uint32_t flags;
    uint32_t first_dazzle; /* one for each of the model's dazzle parts, in order */
    uint32_t afterglow;    /* of that one, so that a swarm is drawn from placements alone */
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

/* Kept by name, so that it outlasts a reload. */
struct part_switch {
    char *name;
    uint32_t part; /* the one of that name that it is for; or ANY_PART */
    bool hidden;
};

struct object {
    uint32_t color;       /* by pack_color, with the opacity */
    uint32_t house_color; /* the same; 0 for none */
    int32_t lod;
    struct sphere bounds; /* in model space, through any frame of what it plays */
    struct reach reach;   /* from which those follow, if it is posed */
    float blend_weight;
    struct playback playbacks[2];
    ARRAY(w3dr_bone_control) controls; /* by rising bone */
    ARRAY(uint32_t) hidden_parts;      /* a set; read only with OBJECT_PARTS_SWITCHED */
    ARRAY(struct part_change) changes; /* of all but what is hidden */

    ARRAY(uint32_t) changed_names; /* by hash_name, to find those parts again after a reload */
    ARRAY(struct part_switch) switches;
    uint64_t model_serial; /* to which it was fitted */
    float scale;

    uint8_t shroud_rule;
    bool is_dead;        /* so it stays longer in sight */
    float footprint;     /* its radius, or 0 for its model's */
    uint64_t seen_until; /* a while after it last touched a clear cell; 0 if it never has */

    w3dr_object parent;
    uint32_t parent_bone;
    bool has_had_children, is_listed_as_attached;
    transform local;
    uint64_t followed_in; /* the round of objects_follow_parents that last placed it */
};

struct dazzle {
    uint64_t birth;
    uint32_t next; /* of the same object */
    w3dr_afterglow afterglow;
    w3dr_dazzle_tint tint;
};

/* What an object's model holds. A walk for one of these reads a byte of each of the others. */
enum object_contents { HOLDS_MESHES = 1, HOLDS_DAZZLES = 2, HOLDS_SOLIDS = 4, HOLDS_BLOCKERS = 8 };

/* What is worked out from all objects, and is outdated by a change to any. */
enum derived { DERIVED_ATTACHMENTS = 1, DERIVED_SOLIDS = 2, DERIVED_BLOCKERS = 4 };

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
    uint32_t current;                       /* derived bits */
    uint64_t models_rebuilt, meshes_edited; /* of the resources, when they were last followed */
};

static inline transform object_world(const struct objects *objects, uint32_t object) {
    const vec3 *rows = objects->axes.items[object].rows;
    vec3 position = objects->placements.items[object].position;
    return (transform){{{rows[0].x, rows[0].y, rows[0].z, position.x},
                        {rows[1].x, rows[1].y, rows[1].z, position.y},
                        {rows[2].x, rows[2].y, rows[2].z, position.z}}};
}

/* NULL for the model's own. */
static inline const uint32_t *object_hidden_parts(const struct objects *objects, uint32_t object) {
    return objects->placements.items[object].flags & OBJECT_PARTS_SWITCHED
               ? objects->details.items[object].hidden_parts.items
               : NULL;
}

/* Where something of an object's own space lies in the world. */
static inline transform object_to_world(const struct objects *objects, uint32_t object,
                                        const transform *local) {
    transform world = object_world(objects, object);
    return transform_multiply(&world, local);
}

/* The first object from `object` on that holds any of `contents`, or the number of slots. */
static inline uint32_t objects_next(const struct objects *objects, uint32_t object,
                                    uint32_t contents) {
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

/* Keeps its handle, place and colours. Its animations, controls and changes of parts go. */
w3dr_result object_set_model(w3dr_scene *scene, uint32_t object, struct model *model);

/* Reports a stale handle. Once this has passed, `object.index` is good for all arrays. */
w3dr_result object_check(w3dr_scene *scene, w3dr_object object);
/* Reports nothing. */
bool object_exists(const w3dr_scene *scene, w3dr_object object);
w3dr_object object_handle(const w3dr_scene *scene, uint32_t object);

/* The level that it shows unless a view chooses one. */
uint32_t object_lod(const w3dr_scene *scene, uint32_t object);
/* By its file or by a switch; a pose may hide it too. */
bool object_part_hidden(const w3dr_scene *scene, uint32_t object, uint32_t part);
/* Hides or shows one part. */
w3dr_result object_switch_part(w3dr_scene *scene, uint32_t object, uint32_t part, bool hidden);
/* Sets the change's fields. It lies within the model. */
w3dr_result object_change_part(w3dr_scene *scene, uint32_t object,
                               const struct part_change *change);
/* The world's box round what shows of it now. */
box object_bounds(w3dr_scene *scene, uint32_t object);
float playback_frame(const struct playback *playback, uint64_t time);

/* Catches up with a reload, and puts attached objects where their bones are. Call it before reading
 * placements; it is free when nothing has changed. */
w3dr_result objects_update(w3dr_scene *scene);
void objects_free(w3dr_scene *scene);

/* Between the files of this module. */
/* Also refuses a null `result`, and updates the objects. */
w3dr_result object_check_query(w3dr_scene *scene, w3dr_object object, const void *result);
/* These two are before the object's own scale. */
void object_set_world(struct objects *objects, uint32_t object, const transform *world);
transform object_unscaled_world(const struct objects *objects, uint32_t object);
void object_set_playbacks(w3dr_scene *scene, uint32_t object, const struct playback playbacks[2],
                          float weight);
void object_controls_changed(w3dr_scene *scene, uint32_t object);
/* Slower: after a change of its model or its animations. */
void object_measure(w3dr_scene *scene, uint32_t object);
/* Finds its switched and changed parts in its model as it is now. */
w3dr_result object_fit_parts(w3dr_scene *scene, uint32_t object);
w3dr_result object_copy_parts(w3dr_scene *scene, uint32_t from, uint32_t to);
void object_free_parts(const struct host *host, struct object *object);
w3dr_result object_match_dazzles(w3dr_scene *scene, uint32_t object, uint32_t count);
void objects_follow_parents(w3dr_scene *scene);

#endif
