/* The block ParticleSystem. Times are in ticks, speeds in units a tick, and angles in radians. */
#ifndef FORMATS_GAME_INI_PARTICLES_H
#define FORMATS_GAME_INI_PARTICLES_H

#include "formats/game_ini.h"

enum particle_form { FORM_NONE, FORM_SQUARE, FORM_DRAWABLE, FORM_STREAK, FORM_VOLUME, FORM_SMUDGE };

enum particle_blend {
    PARTICLES_UNSEEN,
    PARTICLES_ADDED,
    PARTICLES_BLENDED,
    PARTICLES_ALPHA_TESTED,
    PARTICLES_MULTIPLIED
};

enum birth_volume {
    BORN_NOWHERE,
    BORN_AT_POINT,
    BORN_ON_LINE,
    BORN_IN_BOX,
    BORN_IN_SPHERE,
    BORN_IN_CYLINDER
};

enum birth_velocity {
    THROWN_NOWHERE,
    THROWN_BY_AXES,
    THROWN_ANY_WAY,
    THROWN_UPWARDS,
    THROWN_IN_CYLINDER,
    THROWN_OUTWARDS
};

enum wind_motion { WIND_NONE, WIND_UNUSED, WIND_PING_PONG, WIND_CIRCULAR };

enum { PARTICLE_KEYS = 8 };

struct game_alpha_key {
    struct game_range value;
    uint32_t tick; /* 0 in any key but the first ends the list */
};

struct game_color_key {
    vec3 value;
    uint32_t tick;
};

struct game_particle_system {
    uint32_t form, blend; /* particle_form, particle_blend */
    const char *texture;
    bool ground_aligned, above_ground_only, up_towards_emitter;

    uint32_t system_lifetime; /* 0 for ever */
    struct game_range initial_delay, burst_delay, burst_count;
    struct game_range lifetime; /* 0 until it cannot be seen */

    struct game_range size, size_rate, size_damping, start_size_rate;
    struct game_range angle, spin, spin_damping;
    struct game_range velocity_damping;
    float gravity; /* upwards */
    vec3 drift;
    struct game_alpha_key alphas[PARTICLE_KEYS];
    struct game_color_key colors[PARTICLE_KEYS];
    struct game_range color_scale; /* in 255ths */

    uint32_t volume; /* birth_volume */
    bool hollow;
    vec3 line_start, line_end, box_half_size;
    float sphere_radius, cylinder_radius, cylinder_length;

    uint32_t velocity; /* birth_velocity */
    struct game_range speed_x, speed_y, speed_z, spherical_speed, hemispherical_speed;
    struct game_range radial_speed, axial_speed, outward_speed, other_speed;

    const char *slave, *attached; /* other systems, or "" */
    vec3 slave_offset;

    uint32_t wind;                                     /* wind_motion */
    struct game_range wind_step, wind_start, wind_end; /* unlike others, these may be reversed */
};

/* By its texture's name alone, in capitals. */
bool game_particles_are_haze(const struct game_particle_system *system);
/* Heat haze bends the picture behind it, and Zero Hour does not draw a drawable. */
bool game_particles_are_sprites(const struct game_particle_system *system);

#endif
