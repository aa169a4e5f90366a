/* The block FXList: nuggets that all fire at once. Times are in milliseconds, speeds in units a
 * second, angles in degrees, and an absent name is "". */
#ifndef FORMATS_GAME_INI_FX_H
#define FORMATS_GAME_INI_FX_H

#include "formats/game_ini.h"

enum { FX_MOST_NUGGETS = 256, FX_MOST_COPIES = 1000, FX_RANDOM_SCORCH = 5 };

enum fx_nugget_type {
    NUGGET_PARTICLES,
    NUGGET_LIGHT_PULSE,
    NUGGET_SCORCH,
    NUGGET_TRACER,
    NUGGET_AT_BONES,
    NUGGET_RAY,
    NUGGET_SHAKE
};

struct fx_particles {
    uint32_t count;
    vec3 offset, rotation;
    struct game_range radius, height, delay; /* a delay below 0 leaves the system's own */
    bool at_ground, oriented, ricochets, attached, uses_callers_radius;
};

struct fx_light_pulse {
    vec4 color;
    float radius, percent_of_object, rise_ms, fall_ms;
};

struct fx_scorch {
    float radius;
    uint32_t mark; /* or FX_RANDOM_SCORCH */
};

struct fx_tracer {
    vec4 color;
    float speed, length, width, decay_at, probability;
};

struct fx_ray {
    vec3 offsets[2];
};

struct fx_nugget {
    const struct fx_nugget *next;
    enum fx_nugget_type type;
    const char *name; /* of the system, list or object that it starts */
    union {
        struct fx_particles particles;
        struct fx_light_pulse pulse;
        struct fx_scorch scorch;
        struct fx_tracer tracer;
        const char *bone;
        struct fx_ray ray;
        uint32_t shake; /* less than GAME_SHAKES */
    };
};

struct game_fx_list {
    const struct fx_nugget *first; /* sounds are left out */
};

#endif
