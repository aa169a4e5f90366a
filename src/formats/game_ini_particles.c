#include "formats/game_ini_particles.h"

#include "base/text.h"
#include "formats/game_ini_reader.h"

#include <string.h>

#define AT(member) offsetof(struct game_particle_system, member)
static const struct game_field fields[] = {
    {"Type", FIELD_CHOICE, AT(form), "NONE PARTICLE DRAWABLE STREAK VOLUME_PARTICLE SMUDGE"},
    {"Shader", FIELD_CHOICE, AT(blend), "NONE ADDITIVE ALPHA ALPHA_TEST MULTIPLY"},
    {"IsGroundAligned", FIELD_BOOLEAN, AT(ground_aligned)},
    {"IsEmitAboveGroundOnly", FIELD_BOOLEAN, AT(above_ground_only)},
    {"IsParticleUpTowardsEmitter", FIELD_BOOLEAN, AT(up_towards_emitter)},
    {"SystemLifetime", FIELD_COUNT, AT(system_lifetime)},
    {"InitialDelay", FIELD_RANGE, AT(initial_delay)},
    {"BurstDelay", FIELD_RANGE, AT(burst_delay)},
    {"BurstCount", FIELD_RANGE, AT(burst_count)},
    {"Lifetime", FIELD_RANGE, AT(lifetime)},
    {"Size", FIELD_RANGE, AT(size)},
    {"SizeRate", FIELD_RANGE, AT(size_rate)},
    {"SizeRateDamping", FIELD_RANGE, AT(size_damping)},
    {"StartSizeRate", FIELD_RANGE, AT(start_size_rate)},
    {"AngleZ", FIELD_RANGE, AT(angle)},
    {"AngularRateZ", FIELD_RANGE, AT(spin)},
    {"AngularDamping", FIELD_RANGE, AT(spin_damping)},
    {"VelocityDamping", FIELD_RANGE, AT(velocity_damping)},
    {"Gravity", FIELD_NUMBER, AT(gravity)},
    {"DriftVelocity", FIELD_VECTOR, AT(drift)},
    {"ColorScale", FIELD_RANGE, AT(color_scale)},
    {"VolumeType", FIELD_CHOICE, AT(volume), "NONE POINT LINE BOX SPHERE CYLINDER"},
    {"IsHollow", FIELD_BOOLEAN, AT(hollow)},
    {"VolLineStart", FIELD_VECTOR, AT(line_start)},
    {"VolLineEnd", FIELD_VECTOR, AT(line_end)},
    {"VolBoxHalfSize", FIELD_VECTOR, AT(box_half_size)},
    {"VolSphereRadius", FIELD_NUMBER, AT(sphere_radius)},
    {"VolCylinderRadius", FIELD_NUMBER, AT(cylinder_radius)},
    {"VolCylinderLength", FIELD_NUMBER, AT(cylinder_length)},
    {"VelocityType", FIELD_CHOICE, AT(velocity),
     "NONE ORTHO SPHERICAL HEMISPHERICAL CYLINDRICAL OUTWARD"},
    {"VelOrthoX", FIELD_RANGE, AT(speed_x)},
    {"VelOrthoY", FIELD_RANGE, AT(speed_y)},
    {"VelOrthoZ", FIELD_RANGE, AT(speed_z)},
    {"VelSpherical", FIELD_RANGE, AT(spherical_speed)},
    {"VelHemispherical", FIELD_RANGE, AT(hemispherical_speed)},
    {"VelCylindricalRadial", FIELD_RANGE, AT(radial_speed)},
    {"VelCylindricalNormal", FIELD_RANGE, AT(axial_speed)},
    {"VelOutward", FIELD_RANGE, AT(outward_speed)},
    {"VelOutwardOther", FIELD_RANGE, AT(other_speed)},
    {"SlaveSystem", FIELD_PARTICLE_SYSTEM, AT(slave)},
    {"SlavePosOffset", FIELD_VECTOR, AT(slave_offset)},
    {"PerParticleAttachedSystem", FIELD_PARTICLE_SYSTEM, AT(attached)},
    {"WindMotion", FIELD_CHOICE, AT(wind), "NONE Unused PingPong Circular"},
    {"WindAngleChangeMin", FIELD_NUMBER, AT(wind_step.low)},
    {"WindAngleChangeMax", FIELD_NUMBER, AT(wind_step.high)},
    {"WindPingPongStartAngleMin", FIELD_NUMBER, AT(wind_start.low)},
    {"WindPingPongStartAngleMax", FIELD_NUMBER, AT(wind_start.high)},
    {"WindPingPongEndAngleMin", FIELD_NUMBER, AT(wind_end.low)},
    {"WindPingPongEndAngleMax", FIELD_NUMBER, AT(wind_end.high)},
    {0}};

static const struct game_particle_system blank = {.texture = "",
                                                  .slave = "",
                                                  .attached = "",
                                                  .wind_step = {0.15F, 0.45F},
                                                  .wind_start = {0, PI / 4},
                                                  .wind_end = {7 * PI / 4, 2 * PI}};

bool game_particles_are_haze(const struct game_particle_system *system) {
    return system->form != FORM_DRAWABLE && strncmp(system->texture, "SMUD", 4) == 0;
}

bool game_particles_are_sprites(const struct game_particle_system *system) {
    return system->form != FORM_DRAWABLE && system->blend != PARTICLES_UNSEEN &&
           !game_particles_are_haze(system);
}

static bool read_key(struct game_reader *reader, struct game_particle_system *system) {
    char alpha[] = "Alpha1";
    char color[] = "Color1";
    for (int i = 0; i < PARTICLE_KEYS; i++, alpha[5]++, color[5]++) {
        if (game_key_is(reader, alpha)) {
            system->alphas[i].value = game_range(reader);
            system->alphas[i].tick = game_count(reader, 0);
            return true;
        }
        if (game_key_is(reader, color)) {
            system->colors[i].value = vec3_of_vec4(game_color(reader, (vec4){0}));
            system->colors[i].tick = game_count(reader, 0);
            return true;
        }
    }
    return false;
}

void game_read_particle_system(struct game_reader *reader) {
    struct game_particle_system *system =
        game_define(reader, GAME_KIND_PARTICLE_SYSTEM, game_string(reader), sizeof blank, &blank);
    uint32_t texture_line = 0;
    while (system && game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, "ParticleName")) {
            system->texture = game_keep(reader, game_name(reader));
            texture_line = reader->line;
        } else if (!read_key(reader, system) && !game_read_field(reader, fields, system)) {
            game_refuse_field(reader, "Priority IsOneShot AngleX AngleY AngularRateX AngularRateY");
        }
    }
    if (texture_line && game_particles_are_sprites(system))
        game_mention(reader, GAME_NAMES_TEXTURE, system->texture, texture_line);
}
