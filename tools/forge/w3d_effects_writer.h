/* Writes W3D emitters, spheres and rings. */
#ifndef FORGE_W3D_EFFECTS_WRITER_H
#define FORGE_W3D_EFFECTS_WRITER_H

#include "forge/w3d_writer.h"
#include "formats/w3d_effects.h"

/* Keys in place: KEYS({0, {1, 0, 0}}, {2, {0, 0, 1}}) */
#define KEYS(...)                                                                                  \
    ((struct w3d_keys){(uint32_t)COUNT_OF(((struct w3d_key[]){__VA_ARGS__})),                      \
                       (struct w3d_key[]){__VA_ARGS__}})

/* Keys are timed in seconds. With none, colour, opacity and size are 1, and the rest 0. */
struct forge_emitter {
    const char *name, *texture;
    bool version_1; /* keeps the first size, the first and last colour, and each volume's x */
    struct forge_shader shader;
    enum w3d_particle_mode mode;
    uint32_t atlas_log2, burst_size, total;
    float lifetime, bursts_per_second;
    struct w3d_volume position_volume, velocity_volume;
    vec3 velocity, acceleration;
    float outward_speed, inherited_share, angle_spread;
    struct w3d_particle_property color, opacity, size, spin, frame, tail_seconds;
    struct w3d_ribbon ribbon;
};

void put_emitter(struct bytes *out, const struct forge_emitter *emitter);

/* With no keys it is white and opaque, and its scales are 1. */
struct forge_effect_shape {
    const char *name, *texture;
    struct forge_shader shader;
    bool faces_camera, loops;
    float duration;
    struct w3d_keys color, alpha;
    struct w3d_keys scale; /* a ring's outer one */

    vec3 radii; /* of a sphere */
    bool masked, mask_inverted;
    struct w3d_keys mask_direction; /* with a strength of 1 */

    vec2 inner_radii, outer_radii; /* of a ring */
    struct w3d_keys inner_scale;
    uint32_t texture_repeats;
};

void put_sphere(struct bytes *out, const struct forge_effect_shape *sphere);
void put_ring(struct bytes *out, const struct forge_effect_shape *ring);

#endif
