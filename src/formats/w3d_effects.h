/* W3D's emitters, spheres and rings, as checked plain data. */
#ifndef FORMATS_W3D_EFFECTS_H
#define FORMATS_W3D_EFFECTS_H

#include "resources/mesh_data.h"

struct w3d_key {
    float time;
    vec4 value; /* from x on, as many numbers as the property has */
};

/* At least one key, and their times never fall. */
struct w3d_keys {
    uint32_t count;
    struct w3d_key *items;
};

enum w3d_volume_kind { W3D_VOLUME_BOX, W3D_VOLUME_BALL, W3D_VOLUME_SHELL, W3D_VOLUME_CYLINDER };

struct w3d_volume {
    enum w3d_volume_kind kind;
    vec3 size; /* half extents; or a radius; or a half length along X, and a radius */
};

enum w3d_particle_mode {
    W3D_PARTICLE_TRIANGLES,
    W3D_PARTICLE_QUADS,
    W3D_PARTICLE_RIBBON,
    W3D_PARTICLE_TETRAHEDRA,
    W3D_PARTICLE_PRISMS
};

enum w3d_ribbon_mapping { W3D_RIBBON_ACROSS, W3D_RIBBON_ALONG, W3D_RIBBON_TILED };

enum { W3D_MAX_SUBDIVISIONS = 7, W3D_MAX_ATLAS_LOG2 = 4 };

struct w3d_ribbon {
    enum w3d_ribbon_mapping mapping;
    bool frozen_noise, unsorted;
    uint32_t subdivisions;
    float noise, tiling;
    vec2 uv_per_second;
};

/* Its keys are timed in milliseconds of a particle's age, from 0. */
struct w3d_particle_property {
    struct w3d_keys keys;
    vec3 spread; /* each particle adds a constant of up to this much, either way */
};

struct w3d_emitter {
    const char *texture; /* may be empty */
    struct w3d_shader shader;
    bool blend_follows_texture; /* version 1: alpha blending if it has alpha, else additive */
    enum w3d_particle_mode mode;
    uint32_t atlas_log2; /* of the cells along a side */

    uint32_t lifetime_ms, interval_ms, burst_size, capacity; /* each at least 1 */
    uint32_t total;                                          /* 0 for no end */

    struct w3d_volume position_volume, velocity_volume;
    vec3 velocity;     /* in the emitter's space */
    vec3 acceleration; /* in the world */
    float outward_speed, inherited_share;

    struct w3d_particle_property color, opacity, size, frame, tail_seconds;
    struct w3d_particle_property spin; /* x: turns a second; y: the turns made up to that key */
    float angle_spread;                /* turns */
    struct w3d_ribbon ribbon;
};

/* A sphere or a ring. Its keys are timed in fractions of the duration. */
struct w3d_shape {
    const char *texture; /* may be empty */
    struct w3d_shader shader;
    bool faces_camera, loops;
    float duration; /* seconds */
    struct w3d_keys color, alpha;

    /* Of a sphere. */
    vec3 radii;
    struct w3d_keys scale;
    bool masked, mask_inverted;
    struct w3d_keys mask_direction, mask_strength; /* a quaternion that turns +X; a number */

    /* Of a ring. */
    vec2 inner_radii, outer_radii;
    struct w3d_keys inner_scale, outer_scale;
    float texture_repeats;
};

#endif
