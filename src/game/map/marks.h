/* What lies flat on the ground and comes and goes: decals, scorch marks and vehicle tracks. Decals
 * and tracks belong to the scene, so they outlast a change of map, but show only on one. */
#ifndef GAME_MAP_MARKS_H
#define GAME_MAP_MARKS_H

#include "draw/list.h"

#include <w3dr/object.h>

struct scene_map;

struct decal_desc {
    const char *texture; /* multiplies the ground; a soft blob stands in for a missing one */
    vec2 size;           /* along the object's x and y */
    vec2 offset;         /* the game's ShadowOffsetX and ShadowOffsetY */
    bool unturned;       /* keeps to the world's axes, as a tree's does */
    bool only_without_sun_shadows; /* its object casts a true shadow where there are any */
};

/* Lays a shadow decal under an object, which it follows, hides with and goes with. Tracks are
 * turned on by w3dr_object_set_tracks. */
w3dr_result marks_add_decal(w3dr_scene *scene, w3dr_object object, const struct decal_desc *desc);
void marks_remove_decals(w3dr_scene *scene, w3dr_object object);

struct shadow_decal {
    w3dr_object object;
    vec2 size, offset;
    bool unturned, only_without_sun_shadows;
};

/* The decals that share a texture. */
struct decal_group {
    struct ground_surface surface;
    ARRAY(struct shadow_decal) decals;
};

#define SCORCH_TEXTURE "EXScorch01.tga"

struct scorch {
    vec2 center;
    float radius;
    uint32_t type;
    bool is_in_file;
};

struct scorches {
    struct ground_surface surface;
    ARRAY(struct scorch) marks; /* oldest first */
};

w3dr_result scorches_build(struct scene_map *map);
/* Takes over those that the application added. */
w3dr_result scorches_inherit(struct scene_map *map, const struct scene_map *old);
void scorches_submit(const struct scorches *scorches, struct draw_list *list);

/* A line across a track. */
struct track_edge {
    vec3 left, right;
    uint64_t time_ms;
    bool visible;
    bool odd; /* the texture runs back and forth between edges */
};

struct vehicle_track {
    w3dr_object object; /* zero once it has stopped, and only fades */
    uint32_t surface;
    float width;
    bool anchored;
    vec2 anchor;                    /* where the last edge was laid */
    uint32_t unseen_edges;          /* this many of the next edges are invisible */
    ARRAY(struct track_edge) edges; /* oldest first */
};

struct marks {
    ARRAY(struct decal_group) decal_groups;
    ARRAY(struct ground_surface) track_surfaces;
    ARRAY(struct vehicle_track) tracks;
};

/* The scene's marks, made when first wanted. NULL when out of memory. */
struct marks *marks_start(w3dr_scene *scene);

/* Lays new edges, and forgets what has faded and the decals whose objects are gone. */
w3dr_result tracks_advance(w3dr_scene *scene);
void shadow_decals_advance(w3dr_scene *scene);
void shadow_decals_submit(w3dr_scene *scene, struct draw_list *list);
/* Adds the tracks as they look now. */
w3dr_result tracks_add_to_mesh(const w3dr_scene *scene, struct ground_mesh *mesh);
/* Wipes the ground clean of tracks. Their objects go on leaving new ones. */
void tracks_erase(struct marks *marks);

#endif
