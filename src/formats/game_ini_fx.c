#include "formats/game_ini_fx.h"

#include "formats/game_ini_reader.h"

#define AT(member) offsetof(struct fx_nugget, member)
static const struct game_field particle_fields[] = {
    {"Name", FIELD_PARTICLE_SYSTEM, AT(name)},
    {"Count", FIELD_COUNT, AT(particles.count)},
    {"Offset", FIELD_VECTOR, AT(particles.offset)},
    {"Radius", FIELD_RANGE, AT(particles.radius)},
    {"Height", FIELD_RANGE, AT(particles.height)},
    {"InitialDelay", FIELD_RANGE, AT(particles.delay)},
    {"RotateX", FIELD_NUMBER, AT(particles.rotation.x)},
    {"RotateY", FIELD_NUMBER, AT(particles.rotation.y)},
    {"RotateZ", FIELD_NUMBER, AT(particles.rotation.z)},
    {"CreateAtGroundHeight", FIELD_BOOLEAN, AT(particles.at_ground)},
    {"OrientToObject", FIELD_BOOLEAN, AT(particles.oriented)},
    {"Ricochet", FIELD_BOOLEAN, AT(particles.ricochets)},
    {"AttachToObject", FIELD_BOOLEAN, AT(particles.attached)},
    {"UseCallersRadius", FIELD_BOOLEAN, AT(particles.uses_callers_radius)},
    {0}};
static const struct game_field pulse_fields[] = {
    {"Color", FIELD_COLOR, AT(pulse.color)},
    {"Radius", FIELD_NUMBER, AT(pulse.radius)},
    {"RadiusAsPercentOfObjectSize", FIELD_NUMBER, AT(pulse.percent_of_object)},
    {"IncreaseTime", FIELD_NUMBER, AT(pulse.rise_ms)},
    {"DecreaseTime", FIELD_NUMBER, AT(pulse.fall_ms)},
    {0}};
static const struct game_field scorch_fields[] = {
    {"Radius", FIELD_NUMBER, AT(scorch.radius)},
    {"Type", FIELD_CHOICE, AT(scorch.mark),
     "SCORCH_1 SCORCH_2 SCORCH_3 SCORCH_4 SHADOW_SCORCH RANDOM"},
    {0}};
static const struct game_field tracer_fields[] = {
    {"Speed", FIELD_NUMBER, AT(tracer.speed)},
    {"Length", FIELD_NUMBER, AT(tracer.length)},
    {"Width", FIELD_NUMBER, AT(tracer.width)},
    {"Color", FIELD_COLOR, AT(tracer.color)},
    {"DecayAt", FIELD_NUMBER, AT(tracer.decay_at)},
    {"Probability", FIELD_NUMBER, AT(tracer.probability)},
    {0}};
static const struct game_field bone_fields[] = {
    {"FX", FIELD_FX_LIST, AT(name)}, {"BoneName", FIELD_NAME, AT(bone)}, {0}};
static const struct game_field ray_fields[] = {
    {"Name", FIELD_OBJECT, AT(name)},
    {"PrimaryOffset", FIELD_VECTOR, AT(ray.offsets[0])},
    {"SecondaryOffset", FIELD_VECTOR, AT(ray.offsets[1])},
    {0}};
static const struct game_field shake_fields[] = {
    {"Type", FIELD_CHOICE, AT(shake), "SUBTLE NORMAL STRONG SEVERE CINE_EXTREME CINE_INSANE"}, {0}};
#undef AT

static const struct nugget_block {
    const char *key;
    const struct game_field *fields;
    const char *idle_keys; /* the game reads them to no effect */
    struct fx_nugget blank;
} blocks[] = {
    {"ParticleSystem",
     particle_fields,
     "",
     {.type = NUGGET_PARTICLES, .particles = {.count = 1, .delay = {-1, -1}}}},
    {"LightPulse", pulse_fields, "", {.type = NUGGET_LIGHT_PULSE}},
    {"TerrainScorch", scorch_fields, "", {.type = NUGGET_SCORCH, .scorch.mark = FX_RANDOM_SCORCH}},
    {"Tracer",
     tracer_fields,
     "TracerName BoneName",
     {.type = NUGGET_TRACER,
      .tracer =
          {.color = {1, 1, 1, 1}, .length = 10, .width = 1, .decay_at = 1, .probability = 1}}},
    {"FXListAtBonePos", bone_fields, "OrientToBone", {.type = NUGGET_AT_BONES, .bone = ""}},
    {"RayEffect", ray_fields, "", {.type = NUGGET_RAY}},
    {"ViewShake", shake_fields, "", {.type = NUGGET_SHAKE, .shake = 1}},
};

static struct fx_nugget *read_nugget(struct game_reader *reader, const struct nugget_block *block) {
    struct fx_nugget nugget = block->blank;
    nugget.name = "";
    while (game_next_statement(reader, CONTEXT_FLAT)) {
        if (!game_read_field(reader, block->fields, &nugget))
            game_refuse_field(reader, block->idle_keys);
        if (nugget.type == NUGGET_PARTICLES && nugget.particles.count > FX_MOST_COPIES) {
            GAME_WARN(reader, INI_BAD_VALUE, "Count is over the limit of %d, and counts as that",
                      FX_MOST_COPIES);
            nugget.particles.count = FX_MOST_COPIES;
        }
    }
    return game_copy(reader, &nugget, sizeof nugget);
}

/* Unlike other blocks, a second one of the same name replaces the first. */
void game_read_fx_list(struct game_reader *reader) {
    struct game_fx_list *list =
        game_define(reader, GAME_KIND_FX_LIST, game_string(reader), sizeof *list, NULL);
    if (!list)
        return;
    const struct fx_nugget **link = &list->first;
    *link = NULL;
    for (uint32_t count = 0; game_next_statement(reader, CONTEXT_FX_LIST);) {
        const struct nugget_block *block = blocks;
        while (block < blocks + COUNT_OF(blocks) && !game_key_is(reader, block->key))
            block++;
        if (game_opened_context(reader, CONTEXT_FX_LIST) == CONTEXT_NONE) {
            game_refuse_field(reader, "");
        } else if (block == blocks + COUNT_OF(blocks)) {
            game_skip_block(reader, CONTEXT_FLAT);
        } else if (count++ < FX_MOST_NUGGETS) {
            struct fx_nugget *nugget = read_nugget(reader, block);
            *link = nugget;
            link = nugget ? &nugget->next : link;
        } else {
            if (count == FX_MOST_NUGGETS + 1)
                GAME_WARN(reader, INI_BAD_VALUE,
                          "the list has over %d nuggets; the rest are left out", FX_MOST_NUGGETS);
            game_skip_block(reader, CONTEXT_FLAT);
        }
    }
}
