/* The blocks Object and ObjectReskin, as far as they tell how a thing looks. */
#ifndef FORMATS_GAME_INI_OBJECTS_H
#define FORMATS_GAME_INI_OBJECTS_H

#include "formats/game_ini_behaviors.h"
#include "formats/game_ini_decals.h"

enum { GAME_MODULES = 64 }; /* of each kind: draws, deaths, and other behaviours that show */

enum game_kind_of {
    KIND_INFANTRY = 1 << 0,
    KIND_PROP = 1 << 1,
    KIND_STICKS_TO_SLOPE = 1 << 2,
    KIND_VEHICLE = 1 << 3,
    KIND_AIRCRAFT = 1 << 4,
    KIND_STRUCTURE = 1 << 5,
    KIND_PROJECTILE = 1 << 6,
    KIND_SUPPLY_SOURCE_ON_PREVIEW = 1 << 7,
    KIND_TECH_BUILDING = 1 << 8,
    KIND_IMMOBILE = 1 << 9,
    KIND_MINE = 1 << 10,
    KIND_SCORED = 15 << 11 /* any of the four kinds that count for a score or for victory */
};
enum game_shadow { SHADOW_DECAL = 1 << 0, SHADOW_VOLUME = 1 << 1, SHADOW_PROJECTION = 1 << 2 };
enum game_geometry { GEOMETRY_SPHERE, GEOMETRY_CYLINDER, GEOMETRY_BOX };

struct game_weapon_set {
    const char *weapons[GAME_WEAPON_SLOTS]; /* "" for none */
};

struct game_object {
    const char *name, *label, *side;
    float scale;
    uint32_t kinds, shadow, geometry; /* game_kind_of, game_shadow, game_geometry */
    float major_radius, minor_radius, height;
    const char *shadow_texture; /* a file's whole name, or "" */
    vec2 shadow_size, shadow_offset;
    const char *unknown_ancestor; /* that it is a reskin of; or NULL */
    const struct game_entry *variations;
    const char *locomotor;                        /* the first of its SET_NORMAL, or "" */
    const struct game_condition_set *weapon_sets; /* each selects a game_weapon_set */
    const struct game_draw **draws;
    const struct game_behavior **behaviors;
    float least_opacity_percent; /* while it is stealthy */
    float mass;                  /* 0 if none is given */
    bool dies_at_rest;
    const struct game_decal *decals[GAME_OBJECT_DECALS]; /* or NULL */
    uint32_t draw_count, behavior_count;
};

/* The first of its type, or NULL. */
const struct game_behavior *game_behavior_of(const struct game_object *object,
                                             enum game_behavior_type type);
const struct game_draw *game_draw_of(const struct game_object *object, enum game_draw_type type);

/* Of the circle round its footprint. */
float game_footprint_radius(const struct game_object *object);

#endif
